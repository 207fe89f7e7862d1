"""Tells Familou, wolf and all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ...games import events as e
from ...games import moves as m
from ...games.blanks import is_blank
from ...games.cards import Card
from ...games.familou import TOP, WOLVES, Familou
from ...games.game import Illegal
from ...games.terms import Awaits, Reason
from ..wording import Line
from .remarks import Remark, Worth
from .teller import Teller, by_family

LULL = 7  # lays, after which the wolf is heard again
COMINGS, NEARLY_HOME, SCENES = 11, 4, 4  # one in so many of each is told


class FamilouTeller(Teller[Familou]):
    def opening(self, known: bool) -> list[Line]:
        game, level = self.game, self.game.setup.wolf
        scene, growl = (
            (f"story.opening-{level}", f"growl.opening-{level}")
            if level
            else ("story.opening", "growl.asleep")
        )
        told = self.wording.bare or (self.wording.spent(scene) if level else known)
        return [
            *[self.line("chapter.title", count=level, title=self._title(level))] * bool(level),
            *([] if told else [self.line(scene, count=len(game.families))]),
            *([] if self.wording.bare else [self._wolf(growl)]),
            *self._chapter_rule(),
        ]

    def _title(self, level: int | None) -> str:
        return self.wording.phrase(f"chapter.name-{level}") if level else ""

    def _chapter_rule(self) -> list[Line]:
        game, start = self.game, self.game.chapter.head_start
        if not game.setup.wolf:
            return []
        rule = self.line(f"chapter.rule-{game.setup.wolf}")
        return [rule, *([self.line("chapter.head-start", count=start, all=WOLVES - start)] if start else [])]

    def rules(self) -> list[Line]:
        return [self.line("rules.play"), *self._chapter_rule()]

    def what_next(self) -> list[Line]:
        if level := self.game.next_chapter:
            return [self.line("chapter.offer", count=level, title=self._title(level))]
        the_end = self.game.winners and not self.wording.bare
        return [*([self.line("chapter.the-end")] if the_end else []), *super().what_next()]

    @property
    def _seen(self) -> bool:
        """Does a screen spare the host from telling the hands and rows?"""
        return self.wording.has("shown")

    def _in_story(self, count: int, every: int) -> bool:
        """The wolf always has his say. The animals have theirs now and then, unless they can be seen."""
        return self.wording.full or (not self._seen and count % every == 0)

    @property
    def _lists(self) -> bool:
        """Does the host say which cards will go? If not, it reads the whole hand, and how each row runs."""
        return not self.wording.has("unlisted")

    @property
    def reads_hand_at_first_turn(self) -> bool:
        return self._lists and not self._seen

    def events(self, events: Sequence[e.Event], brief: bool = False) -> list[Line]:
        if e.Doomed() not in events:
            return super().events(events, brief)
        doom = events.index(e.Doomed()) + 1
        steps = [x.count for x in events[doom:] if isinstance(x, e.WolfCame) and x.count < WOLVES]
        chase = [self._wolf("growl.chase"), *(self.line(f"story.chase-{count}") for count in steps)]
        before, after = (
            super().events(events[:doom], brief),
            super().events(events[doom + len(steps) :], brief),
        )
        return before + ([] if self.wording.bare else chase) + after

    def event(self, event: e.Event, brief: bool = False) -> list[Line]:
        match event:
            case e.WolfCame(count):
                lines = [self.line(f"wolf.{count}", sound="wolf")]
                if self.wording.bare:
                    return lines
                call = [replace(self.line("story.call"), cue=True)] if count < WOLVES else []
                return [*lines, *call, self._wolf(f"growl.{count}")]
            case e.Played():
                return self._played(event, brief)
            case e.Took(_, cards) if not self.wording.full:
                # A card that joins a run will be listed at her next turn anyway.
                news = [x for x in cards if not (x.family in self.game.rows and self.game.fits(x))]
                wanted = news and self._lists and not self._seen
                return super().event(replace(event, cards=tuple(news)), brief) if wanted else []
            case e.FamilyHome(family, count) if not self.wording.bare:
                own, left = f"story.home-{family}", len(self.game.families) - count
                key = own if own in self.wording and not self.wording.spent(own) else "story.home"
                scene = [self.line(key, family=family)] if self._in_story(count - 1, SCENES) else []
                mood = (
                    "growl.last-chance" if left == 1 else "growl.cross" if count > left else "growl.put-out"
                )
                return [*super().event(event, brief), *scene, *([self._wolf(mood)] if left else [])]
        return super().event(event, brief)

    def _played(self, lay: e.Played, unheard: bool) -> list[Line]:
        """A chime is enough, unless the table must keep the rows in its head."""
        lines = [self.line("brief.lays", seat=lay.seat, card=lay.card)] if unheard and not self._seen else []
        if (lay.low, lay.high) == (1, TOP) or (lines and (lay.low == lay.high or self.wording.bare)):
            return lines
        if self.wording.full:
            return [*lines, replace(self._row(lay.card.family, lay.low, lay.high), sound="hit")]
        if self._seen or (self.game.deal and (self._lists or lay.low == lay.high)):
            return [*lines, Line("", sound="hit")]
        return [*lines, replace(self.rehearsing()._row(lay.card.family, lay.low, lay.high), sound="hit")]

    def ending(self, ended: e.Ended) -> list[Line]:
        game = self.game
        if ended.early:
            result, how = "end.in-time" if ended.winners else "end.early", "bedtime"
        elif ended.winners:
            result, how = "end.shared", "narrow-win" if game.wolf >= WOLVES - 2 else "win"
        else:
            result, how = "end.nobody", "narrow-loss" if game.ledger.in_play.total() <= TOP else "loss"
        lines = [self.line(result, sound="family" if ended.winners else None, count=len(game.home))]
        cheer = [self.line("end.cheer")] if ended.winners else []
        if self.wording.bare:
            return lines + cheer
        return [*lines, self._wolf(f"growl.{how}"), self.line(f"story.{how}"), *cheer, *self.prize_giving()]

    def remarks(self, since: int) -> Iterator[Remark]:
        """Nothing, if the wolf has only just had his say."""
        history = self.game.history
        lays = [event for event in history[since:] if isinstance(event, e.Played)]
        if not lays or any(isinstance(event, e.Milestone) for event in history[since:]):
            return
        lull = takewhile(lambda event: not isinstance(event, e.Milestone), reversed(history))
        quiet, laid = (
            sum(isinstance(x, e.Played) for x in lull),
            sum(isinstance(x, e.Played) for x in history),
        )
        last, family = lays[-1], lays[-1].card.family
        who = self.family(family, f"who-{last.card.member}")
        gait = self.wording.phrase(f"gait.{family}" if f"gait.{family}" in self.wording else "gait.other")
        if self._in_story(laid, COMINGS):
            yield Remark(f"story.comes-{last.card.member}", Worth.NOTABLE, {"who": who, "gait": gait})
        if laid == 1 and self.wording.full:
            yield Remark("story.first", Worth.NEWS, {"who": who, "gait": gait})
        if last.high - last.low == TOP - 2 and self._in_story(laid, NEARLY_HOME):
            missing = self.family(family, f"who-{1 if last.low > 1 else TOP}")
            yield Remark("story.one-more", Worth.NOTABLE, {"who": missing, "family": family})
        own = f"growl.chapter-{self.game.setup.wolf}"
        if laid - len(lays) < 2 <= laid:
            yield Remark(own if own in self.wording else "growl.stirs", Worth.NEWS)
        elif quiet // LULL > (quiet - len(lays)) // LULL:
            usual = "growl.mutters" if self.game.wolf else "growl.dreams"
            yield Remark(own if own in self.wording and not self.wording.spent(own) else usual, Worth.NEWS)

    def remark(self, remark: Remark) -> Line:
        return self._wolf(remark.key) if remark.key.startswith("growl.") else super().remark(remark)

    def answer_call(self) -> list[Line]:
        key = "growl.called" if self.game.wolf else "growl.dreams"
        return [*([] if self.wording.spent(key) else [self._wolf(key)]), *self.wolf()[:1]]

    def whereabouts(self, card: Card) -> list[Line]:
        game = self.game
        if card not in game.ledger.in_play:
            return self.table(card.family)
        if not game.deal:
            return [self.line("table.not-laid", card=card)]
        holder = next((seat for seat in game.seats if game.table.holds(seat, card)), None)
        return [self.line("table.held" if holder else "table.in-pile", seat=holder, card=card)]

    def prompt(self, again: bool) -> list[Line]:
        game, sound = self.game, "turn" if self.game.deal and not again else None
        extra = game.awaits is Awaits.EXTRA
        line = self.line("prompt.extra", None, sound, seat=game.turn) if extra else self.turn(sound=sound)
        if not game.deal or self._seen:
            return [line]
        if self._lists:
            return [line, *self.options(game.turn, unasked=True)]
        first, *rest = by_family(game.table.hand(game.turn))
        key = "hand.holds" if self.wording.untold("her hand", game.turn) else "hand.only"
        return [line, self.line(key, cards=first), *(self.line("hand.only", cards=x) for x in rest)]

    def options(self, seat: str, unasked: bool = False) -> list[Line]:
        if not self.game.deal:
            return self.needs(seat)
        cards = [card for card in self.game.table.hand(seat) if self.game.fits(card)]
        if len(cards) == len(self.game.table.hand(seat)) > 2:
            return [self.line("hand.may-lay-any")]
        key = "hand.stuck" if not cards else "hand.may-lay-unasked" if unasked else "hand.may-lay"
        # "Deer four, fox one, two or three?"
        names = [x for first, *rest in by_family(cards) for x in (self.card(first), *self.members(rest))]
        return [self.line(key, seat=seat, names=names)]

    def needs(self, seat: str, family: str | None = None) -> list[Line]:
        game = self.game
        ends = [card for card in game.ledger.in_play if card.family in game.rows and game.fits(card)]
        fresh = [
            row.name for row in game.families if row.name not in game.rows and family in (None, row.name)
        ]
        ends = [card for card in ends if family in (None, card.family)]
        lines = [self.line("table.ends", cards=ends)] if ends else []
        lines += (
            [self.line("table.fresh", families=[*dict.fromkeys(map(self.family, fresh))])] if fresh else []
        )
        return lines or self.table(family)

    def score(self) -> list[Line]:
        game = self.game
        return [self.line("score.home", count=len(game.home), all=len(game.families)), *self.wolf()]

    def wolf(self) -> list[Line]:
        count = self.game.wolf
        where = self.line(f"where.{count}")
        return [where, self.line("where.left", count=WOLVES - count)] if count < WOLVES else [where]

    def table(self, family: str | None = None) -> list[Line]:
        rows = self.game.rows
        if family in self.game.lost:
            return [self.line(f"refuse.{Reason.LOST}", family=family)]
        if family:
            return [self._row(family, *rows[family])] if family in rows else self.needs("", family)
        lines = [self._row(name, *row) for name, row in rows.items()] or [self.line("table.bare")]
        return [*lines, self.line("table.pile", count=self.game.table.pile), *self.wolf()]

    def refusal(self, illegal: Illegal, to: str | None = None) -> list[Line]:
        lines = super().refusal(illegal, to)
        if illegal.card and illegal.reason in (Reason.GAP, Reason.DOWN):
            lines += [*self.table(illegal.card.family), self.line("refuse.mend")]
        helps = self.game.deal and not self.game.over and self._lists
        return lines + self.options(self.game.turn) if helps else lines

    def buttons(self, seat: str) -> list[str]:
        game = self.game
        if game.turn != seat:
            return []
        named = [card for card in game.ledger.in_play if not is_blank(card.family)]
        cards = game.table.hand(seat) if game.deal else named
        lays = [m.Lay(card) for card in cards if game.fits(card) or (game.deal and not self._lists)]
        others = ["pass"] if game.awaits is Awaits.EXTRA else [] if game.deal else ["stuck"]
        return [*map(self.words_for, lays), *self.labels(*others)]

    def words_for(self, move: m.Move) -> str:
        assert isinstance(move, m.Lay)
        return self.line("words.lay", card=move.card).text

    def _row(self, family: str, low: int, high: int) -> Line:
        key = "home" if (low, high) == (1, TOP) else "started" if low == high else "row"
        return self.line(f"table.{key}", family=family, low=low, high=high)

    def _wolf(self, key: str) -> Line:
        return replace(self.line(key), voice="wolf", speaker=self.wording.phrase("growl.name"))
