"""Tells Happy Families and Animals."""

from collections import Counter
from collections.abc import Collection, Iterable

from ...games import events as e
from ...games import moves as m
from ...games.cards import Card
from ...games.manners import Mannerly
from ...games.terms import Awaits, Manners
from ..en.letters import is_word
from ..wording import Line
from . import remarks
from .teller import Teller

NEAREST = 3  # how many families "what do I need?" covers


class AskingTeller(Teller[Mannerly]):
    def event(self, event: e.Event, brief: bool = False) -> list[Line]:
        if isinstance(event, e.PartOneWon):
            key = "end.part-one-shared" if len(event.winners) > 1 else "end.part-one"
            return [self.line(key, sound="family", **vars(event))]
        if isinstance(event, e.Drew) and event.sought:
            return [self.line("event.drew-for", seat=event.seat, count=event.count, card=event.sought)]
        if isinstance(event, e.Out) and self._may_judge(event.seat):
            return [*super().event(event, brief), self.line("turns.judge", seat=event.seat)]
        return super().event(event, brief)

    def _may_judge(self, seat: str) -> bool:
        """Somebody who is out is given a job, if there are people left whose manners are minded."""
        game = self.game
        playing = [x for x in game.seats if x not in game.computers and game.table.size(x) != 0]
        minded = any(game.manners[x] == Manners.STRICT for x in playing)
        quiet = self.wording.bare or game.followed
        return minded and seat not in game.computers and not quiet and len(game.targets(seat)) > 1

    def rules(self) -> list[Line]:
        game = self.game
        holds = {"play": True, "turn": True, "forfeits": True, "manners": game.minds_manners}
        holds |= {"draw": game.setup.draw, "parts": game.has_next_part, "win": not game.has_next_part}
        keys = [key for key in holds if holds[key] and f"rules.{key}" in self.wording]
        kind = "word" if any(map(is_word, game.families)) else "animal"
        lines = [self.line(f"rules.{key}", kind=self.wording.phrase(f"rules.{kind}")) for key in keys]
        dear = [row for row in game.families if row.points > 1]
        return lines + [
            self.line("rules.points", family=row.name, count=row.points) for row in dear[:NEAREST]
        ]

    def remarks(self, since: int) -> Iterable[remarks.Remark]:
        lost = [event.family for event in self.game.history if isinstance(event, e.Lost)]
        return remarks.remarks(self.game.history, since, self.game.pack.without(lost))

    def prize_giving(self, on_manners: Collection[str] = ()) -> list[Line]:
        return super().prize_giving(
            [seat for seat, level in self.game.manners.items() if level != Manners.OFF]
        )

    def prompt(self, again: bool) -> list[Line]:
        game = self.game
        fresh = game.awaits is Awaits.MOVE and not again
        if game.awaits is Awaits.MOVE:
            turn = self.turn("move" if fresh else "again", "turn" if fresh and game.deal else None)
            back_in = game.setup.rounds and game.table.size(game.turn) == 0
            return [turn, *[self.line("turns.any-card")] * back_in]
        missing = [card.family for card in game.ledger.in_play] if game.awaits is Awaits.DECLARE else []
        families = [*dict.fromkeys(map(self.family, missing))]
        return [self.line(f"prompt.{game.awaits}", seat=game.awaited, card=game.at_stake, families=families)]

    def hand(self, seat: str, family: str | None = None) -> list[Line]:
        if not self.game.whole_families:
            return super().hand(seat, family)
        families = [self.family(name) for name in self.game.sets(seat)]
        return [
            self.line("hand.families" if families else "hand.no-families", seat, seat=seat, families=families)
        ]

    def options(self, seat: str) -> list[Line]:
        if self.game.whole_families:
            return self.needs(seat)
        if not self.game.must_hold_part(seat):
            return [self.line("hand.anything")]
        families = [self.family(group[0].family) for group in self.groups(seat)]
        return (
            [self.line("hand.may-ask", seat, families=families), *self.needs(seat, most=1)]
            if families
            else self.hand(seat)
        )

    def needs(self, seat: str, family: str | None = None, most: int = NEAREST) -> list[Line]:
        if self.game.whole_families:
            families = [self.family(card.family) for card in self.game.wanted(seat)]
            return [self.line("hand.lacks", seat, families=families)]
        groups = [group for group in self.groups(seat) if family in (None, group[0].family)]
        lines = [self.need(seat, group[0].family) for group in groups[:most]]
        return [line for line in lines if line] or self.hand(seat, family)

    def need(self, seat: str, family: str, counted: bool = False) -> Line | None:
        hand = Counter(self.game.table.hand(seat))
        missing = list((Counter(self.game.pack[family].cards) - hand).elements())
        if not missing or not any(card.family == family for card in hand):
            return None
        if counted:
            return self.line("hand.needs-so-many", seat, family=family, count=len(missing))
        if len(missing) == 1:
            return self.line("hand.needs-only", seat, family=family, cards=missing)
        return self.line("hand.needs", seat, family=family, members=self.for_ears_of(seat).members(missing))

    def progress(self, seat: str, card: Card) -> list[Line]:
        """What a set still needs once a card has come, in a spelling game.

        The letters are only counted if she will soon be asked to spell the word.
        """
        line = self.need(seat, card.family, self.wording.has("spelling")) if self.game.spelling else None
        return [line] if line else []

    def score(self) -> list[Line]:
        game, phrase, lines = self.game, self.wording.phrase, []
        scores = sorted(game.scores().items(), key=lambda score: -score[1])
        if tallies := [phrase("score.seat", seat=seat, count=count) for seat, count in scores if count]:
            lines.append(self.line("score.seats", tallies=tallies))
        elif not game.over:
            lines.append(self.line("score.none"))
        if won := [phrase("score.counters", seat=seat, count=n) for seat, n in game.counters.items() if n]:
            lines.append(self.line("score.won", tallies=won))
        if not game.over:
            lines.append(self.line("score.pool", count=game.pool or game.table.pile))
        return lines

    def table(self, family: str | None = None) -> list[Line]:
        game = self.game
        if game.whole_families:  # a memory game: counts only
            return self.score()
        lines = self.sizes(game.seats)
        for seat in game.seats:
            if families := [self.family(name) for name in game.sets(seat)]:
                lines.append(self.line("table.laid", seat=seat, families=families))
        pile = [self.line("table.pile", count=game.table.pile)] * game.setup.draw
        return lines + pile + self.score()[-1:]

    def buttons(self, seat: str) -> list[str]:
        game, debt = self.game, self.game.debt
        if debt and debt.giver == seat:
            return self.labels("claim", "rude-claim", "waive") if debt.forgotten else self.labels("no-thanks")
        if game.awaits is Awaits.OPENER:
            return self.labels("opener")
        answers = {Awaits.DRAW: ("yes", "no"), Awaits.ANSWER: ("here-you-are", "not-at-home")}
        own = answers.get(game.awaits, ("thanks",) if game.owes_thanks else ())
        return self.labels(*own) if game.awaited == seat else []

    def words_for(self, move: m.Move) -> str:
        assert isinstance(move, m.Ask)
        return self.line(
            "words.ask" if move.please else "words.rude", target=move.target, card=move.card
        ).text
