"""Puts one game's cards, events and position into words."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import groupby
from string import capwords
from typing import Any, Generic, Self, TypeVar

from ...games import events as e
from ...games.blanks import is_blank
from ...games.cards import UNHEARD, WHOLE, Card
from ...games.game import Game, Illegal
from ...games.knowledge.ledger import PILE
from ...games.moves import Move
from ...games.rounds import speaker
from ..en.letters import is_word, needs_cue
from ..en.names import team_of
from ..en.nouns import plural, plural_of
from ..en.words import UNKNOWN, number
from ..wording import Line, Wording, capital
from .prizes import prizes
from .remarks import Remark

G = TypeVar("G", bound=Game)
SOUNDS = {e.Handed: "hit", e.TakenBack: "hit", e.Missed: "miss", e.Laid: "family", e.FamilyHome: "family"}


class Teller(ABC, Generic[G]):
    def __init__(self, game: G, wording: Wording) -> None:
        self.game, self.wording = game, wording
        self._hearer: str | None = None

    def rehearsing(self) -> Self:
        """A teller of the bare facts, whose words are not counted as said."""
        twin = copy(self)
        twin.wording = self.wording.plainly()
        return twin

    def for_ears_of(self, seat: str | None) -> Self:
        """What one seat is told in secret must not change how the table is told anything."""
        twin, setup = copy(self), self.game.setup
        twin._hearer = None if setup.open_hands or len(setup.seats) - len(setup.bots) < 2 else seat
        return twin

    # Names.

    def member(self, member: str, form: str = "") -> str:
        for key in (f"member.{member}{form}", f"member.{member}"):
            if key in self.wording:
                return self.wording.phrase(key)
        return number(int(member)) if member.isdecimal() else capwords(member)

    def family(self, family: str, form: str = "family", **fields: Any) -> str:
        """`form` is a key of [name] in say/."""
        row = self.game.pack[family]
        if is_blank(family):
            return self.wording.phrase("box.blank")
        if row.things and f"name.{form}-thing" in self.wording:
            form += "-thing"
        elif row.trade and f"name.{form}-trade" in self.wording:
            form += "-trade"
        if f"name.{form}-word" in self.wording and is_word(row):
            form += "-word"
        names = {"family": family, "plural": plural(row), "trade": row.trade, "trades": plural_of(row.trade)}
        names |= {key.capitalize(): capwords(name) for key, name in names.items()}
        letters = ", ".join(filter(str.isalpha, family.upper()))
        return self.wording.phrase(f"name.{form}", **names, letters=letters, **fields)

    def card(self, card: Card) -> str:
        if card == UNHEARD:
            return self.wording.phrase("name.unheard")
        if card.member == WHOLE:
            return self.family(card.family, "whole")
        form = card.member if f"name.card-{card.member}" in self.wording else ""
        return self.family(card.family, f"card-{form}".rstrip("-"), member=self._cued(card))

    def _cued(self, card: Card, form: str = "") -> str:
        if self.game.pack[card.family].things:
            return self.wording.phrase("box.blank-card") if is_blank(card.member) else card.member
        if needs_cue(card.member, self.game.pack[card.family]):
            return self._letter(card.member)
        return self.member(card.member, form)

    def _letter(self, letter: str) -> str:
        """One that sounds like another has its cue word, the first time."""
        key = f"cue.{letter}"
        cued = key in self.wording and self.wording.untold(key, self._hearer, None)
        return self.wording.phrase(key) if cued else letter.upper()

    def spelt(self, word: str) -> str:
        return ", ".join(map(self._letter, filter(str.isalpha, word)))

    def quoted(self, text: str) -> str:
        """A player's own words. The recogniser writes them in lower case."""
        proper = [*self.game.names.values(), *(self.card(card) for card in self.game.pack.cards), "I"]
        written = {word.lower(): word for name in proper for word in name.split() if word[0].isupper()}
        text = text.replace(UNKNOWN, "…")
        text = re.sub(r"(?<![\w'’])\w+", lambda word: written.get(word[0], word[0]), text)  # not "cat'S"
        return capital(text.rstrip(".?! "))

    def kin(self, cards: Sequence[Card]) -> str:
        """Cards of one family, naming it once: "Mr and Mrs Bun"."""
        if len(cards) == 1 or cards[0] == UNHEARD:
            return self.card(cards[0])
        return self.family(cards[0].family, "kin", members=self.members(cards, "-owned"))

    def members(self, cards: Sequence[Card], form: str = "") -> list[str]:
        return [self._cued(card, form) for card in cards]

    def cards(self, cards: Iterable[Card]) -> list[str]:
        return self.in_order(self.game.pack.sorted(cards))

    def in_order(self, cards: Iterable[Card]) -> list[str]:
        return [self.kin(group) for group in by_family(cards)]

    def groups(self, seat: str) -> list[list[Card]]:
        """A hand by family, the nearest to complete first."""
        in_play = self.game.ledger.in_play

        def missing(group: list[Card]) -> tuple[int, int]:
            return sum(n for card, n in in_play.items() if card.family == group[0].family) - len(group), -len(
                group
            )

        return sorted(by_family(self.game.table.hand(seat)), key=missing)

    # Lines.

    def line(self, key: str, /, to: str | None = None, sound: str | None = None, **fields: Any) -> Line:
        """Fields named card, cards and family are put into the game's words."""
        # A question about what was heard turns on the very letter, so it always has the cue word.
        namer = self.rehearsing() if key.startswith("ask.") else self.for_ears_of(to)
        if card := fields.get("card"):
            pronoun = f"pronoun.{card.member}"
            fields["him"] = self.wording.phrase(pronoun if pronoun in self.wording else "pronoun.other")
            fields["card"] = namer.card(card)
            fields.setdefault("family", card.family)
        if family := fields.get("family"):
            fields |= {form: self.family(family, form) for form in ("family", "one", "whole", "spelt")}
        if "cards" in fields:
            fields["cards"] = namer.cards(fields["cards"])
        return Line(self.wording.sentence(key, **fields), to, sound)

    def about(self, event: e.Event, table: str) -> list[Line]:
        """The event's line in that table of say/, if it has one."""
        key = f"{table}.{type(event).__name__}"
        if key not in self.wording:
            return []
        return [self.line(key, event.seat if isinstance(event, e.Secret) else None, **vars(event))]

    def event(self, event: e.Event, brief: bool = False) -> list[Line]:
        if isinstance(event, e.Secret) and event.seat in self.game.computers:
            return []
        if isinstance(event, e.Faulted):
            return self.refusal(Illegal(event.reason, event.card), event.seat)
        if isinstance(event, e.Reminded):
            return [self.line(f"remind.{event.courtesy}", seat=event.seat)]
        if isinstance(event, e.Lost) and is_blank(event.family):
            return []
        if isinstance(event, e.Counted) and event.seat == PILE:
            return [self.line("table.pile", count=event.count)]
        if isinstance(event, e.Ended):
            return self.ending(event)
        lines = (brief and self.about(event, "brief")) or self.about(event, "event")
        return [Line(line.text, line.to, SOUNDS.get(type(event))) for line in lines if line.text]

    def events(self, events: Sequence[e.Event], brief: bool = False) -> list[Line]:
        return [line for event in events for line in self.event(event, brief)]

    def ending(self, ended: e.Ended) -> list[Line]:
        how = "nobody" if not ended.winners else "shared" if len(ended.winners) > 1 else "won"
        return [
            self.line(f"end.{how}", sound="family" if ended.winners else None, winners=ended.winners),
            *self.score(),
            *self.prize_giving(),
        ]

    def opening(self, known: bool) -> list[Line]:
        """What sets the scene, before the first move. `known`: the table has played this game before."""
        return []

    def turn(self, key: str = "move", sound: str | None = None) -> Line:
        """Whose go it is. Of a team, that is each of its people in turn."""
        game = self.game
        if len(game.sitting(game.turn)) > 1 and game.turn not in game.computers:
            name = speaker(game, game.turn)
            key = "captain" if game.names[game.turn] == team_of(name) else "team"
            return self.line(f"prompt.{key}", None, sound, seat=game.turn, name=name)
        return self.line(f"prompt.{key}", None, sound, seat=game.turn)

    def what_next(self) -> list[Line]:
        """Once the game is over."""
        return [self.line("prompt.over")]

    @property
    def reads_hand_at_first_turn(self) -> bool:
        return True

    def remark(self, remark: Remark) -> Line:
        return self.line(remark.key, **remark.fields)

    def prize_giving(self, on_manners: Collection[str] = ()) -> list[Line]:
        game = self.game
        if self.wording.bare or not any(isinstance(x, e.Asked | e.Played) for x in game.history):
            return []
        sure = [] if game.followed else game.history  # a prize for an overheard deed might be untrue
        return [self.line("prize.giving-begins"), *map(self.remark, prizes(sure, game.seats, on_manners))]

    def refusal(self, illegal: Illegal, to: str | None = None) -> list[Line]:
        return [
            self.line(
                f"refuse.{illegal.reason}",
                to,
                card=illegal.card,
                seat=illegal.seat,
                pile=self.game.table.pile,
            )
        ]

    def hand(self, seat: str, family: str | None = None) -> list[Line]:
        groups = [group for group in self.groups(seat) if family in (None, group[0].family)]
        if family and not groups:
            return [self.line("hand.none-of", seat, family=family)]
        size = "hand.size-other" if seat in self.game.setup.bots else "hand.size"
        lines = [] if family else [self.line(size, seat, seat=seat, count=sum(map(len, groups)))]
        for group in groups:
            if len(group) > 1:
                kind = self.family(group[0].family, "kind")
                lines.append(self.line("hand.group", seat, cards=group, count=len(group), kind=kind))
        if singles := [group[0] for group in groups if len(group) == 1]:
            lines.append(
                self.line("hand.rest" if len(singles) < len(groups) else "hand.only", seat, cards=singles)
            )
        return lines

    def sizes(self, seats: Sequence[str]) -> list[Line]:
        sizes = {seat: self.game.table.size(seat) for seat in seats}
        return [
            self.line("table.uncounted" if n is None else "table.size", seat=seat, count=n)
            for seat, n in sizes.items()
        ]

    def wolf(self) -> list[Line]:
        return [self.line("table.no-wolf")]

    def answer_call(self) -> list[Line]:
        return self.wolf()

    def whereabouts(self, card: Card) -> list[Line]:
        """Where a card is, in a game whose hands are no secret."""
        return self.table(card.family)

    def progress(self, seat: str, card: Card) -> list[Line]:
        """Anything worth telling a player who has just gained this card."""
        return []

    def labels(self, *buttons: str) -> list[str]:
        return [self.wording.phrase(f"button.{button}") for button in buttons]

    @abstractmethod
    def rules(self) -> list[Line]:
        """In brief, and only those that this game is played by."""

    @abstractmethod
    def remarks(self, since: int) -> Iterable[Remark]:
        """What a narrator might say of the history from there on."""

    @abstractmethod
    def buttons(self, seat: str) -> list[str]:
        """The lines that this seat's phone offers, besides asks."""

    @abstractmethod
    def prompt(self, again: bool) -> list[Line]:
        """Says what the game awaits. `again`: the same player has the turn as before."""

    @abstractmethod
    def options(self, seat: str) -> list[Line]:
        """What this seat can ask for or lay."""

    @abstractmethod
    def needs(self, seat: str, family: str | None = None) -> list[Line]: ...

    @abstractmethod
    def score(self) -> list[Line]: ...

    @abstractmethod
    def table(self, family: str | None = None) -> list[Line]: ...

    @abstractmethod
    def words_for(self, move: Move) -> str:
        """What a player says to make this move."""


def by_family(cards: Iterable[Card]) -> list[list[Card]]:
    return [list(group) for _, group in groupby(cards, key=lambda card: card.family)]
