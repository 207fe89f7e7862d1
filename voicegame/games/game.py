"""What every game has: seats, a table, a turn, and one way in for moves.

A refused move (Illegal or Doubt) changes nothing. Cards move only by events, through `_emit`.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import blanks
from . import events as e
from . import moves as m
from .cards import WHOLE, Card, Family, Pattern
from .knowledge import contradictions
from .knowledge.ledger import PILE, Ledger
from .seats import Seats, Setup
from .table import Deal, DealtTable, Table
from .terms import Awaits, Faces, HouseRule, Manners, Reason, Shape

if TYPE_CHECKING:
    from .knowledge.card_odds import CardOdds


@dataclass(frozen=True)
class View:
    """All that one player may know."""

    shape: Shape
    seat: str
    awaits: Awaits
    hand: tuple[Card, ...]
    choices: tuple[m.Move, ...]
    ledger: Ledger
    history: tuple[e.Event, ...]
    fetches: bool  # a miss may lead to drawing the very card that was sought


@dataclass
class Illegal(Exception):
    reason: Reason
    card: Card | None = None
    seat: str | None = None
    secret: bool = False  # the reason tells of a hand


@dataclass
class Doubt(Exception):
    """With real cards: this cannot be true if all that was heard before is."""

    evidence: Sequence[e.Event]


class Game(Seats, ABC):
    name: ClassVar[str]
    pattern: ClassVar[Pattern]
    shape: ClassVar[Shape]
    faces: ClassVar[Faces] = Faces.PEOPLE
    most_seats: ClassVar[int] = 8
    lone_bots: ClassVar[int] = 2  # how many computer players one person alone is given
    fetches: ClassVar[bool] = False  # see View
    secret_hands: ClassVar[bool] = True
    usual_manners: ClassVar[Manners] = Manners.OFF
    house_rules: ClassVar[frozenset[HouseRule]] = frozenset()
    short_families: ClassVar[int] = 6

    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup)
        self.pack, self.deal = setup.pack, deal
        self.lost: list[str] = []  # families taken out of play
        if deal:
            sizes = {seat: len(deal.hands[seat]) for seat in self.seats} | {PILE: len(deal.pile)}
            self.table: Table = DealtTable(Ledger(self.pack, sizes), deal)
        else:
            self.table = Table(Ledger(self.pack, self.sizes(setup)))
        self.turn = self.seats[0]
        self.over = False
        self.winners: tuple[str, ...] = ()
        self.level, self.lean = setup.level, 0
        self.history: list[e.Event] = []
        self.milestones: tuple[e.Milestone, ...] = ()
        self._fresh: list[e.Event] = []
        self._insisting = self._overhearing = self._replaying = False  # of the move being played
        self.followed = False  # some move has been overheard, so the ledger holds odds

    @classmethod
    @abstractmethod
    def pile_size(cls, setup: Setup) -> int:
        """How many cards are left undealt."""

    @classmethod
    @abstractmethod
    def minutes(cls, setup: Setup) -> int:
        """Roughly: moves fitted to computer players' games, at 15 seconds an ask or 20 a lay."""

    @classmethod
    def has_pile(cls, setup: Setup) -> bool:
        return True

    @classmethod
    def too_few(cls, setup: Setup) -> bool:
        """Are there too few seats to make a game of it?"""
        return len(setup.seats) < 2

    @classmethod
    def sizes(cls, setup: Setup) -> dict[str, int]:
        """Of each hand and the pile, when cards go round one at a time from the first seat."""
        pile = cls.pile_size(setup)
        dealt = len(setup.pack.cards) + len(cls.pattern.extras) - pile
        return {seat: len(range(n, dealt, len(setup.seats))) for n, seat in enumerate(setup.seats)} | {
            PILE: pile
        }

    @classmethod
    def shuffle(cls, setup: Setup, chance: random.Random) -> Deal:
        cards, pile = list(setup.pack.cards), cls.pile_size(setup)
        chance.shuffle(cards)
        dealt = [*cards[pile:], *cls.pattern.extras]
        chance.shuffle(dealt)
        hands = {seat: tuple(dealt[n :: len(setup.seats)]) for n, seat in enumerate(setup.seats)}
        return Deal(hands, tuple(cards[:pile]))

    def begin(self) -> list[e.Event]:
        self._begin()
        return self._fresh

    def play(self, move: m.Move, replay: bool = False) -> list[e.Event]:
        """`replay`: it needs no proof that it can be true, and the caller drops this game if it fails."""
        if replay:
            return self._apply(move, replay)
        before = self.copy()
        try:
            return self._apply(move, replay)
        except Exception:
            vars(self).update(vars(before))
            raise

    def _apply(self, move: m.Move, replay: bool) -> list[e.Event]:
        self._fresh, self._replaying = [], replay
        self._insisting, self._overhearing = isinstance(move, m.Insist), isinstance(move, m.Overheard)
        move = move.move if isinstance(move, m.Insist) else move
        if self.over and not isinstance(move, m.Standing | m.Leave):
            raise Illegal(Reason.OVER)
        if isinstance(move, m.Correction | m.Overheard) and not self.setup.real:
            raise Illegal(Reason.DEALT)
        if self.gone or self.lost:
            self._check_present(move.move if isinstance(move, m.Overheard | m.Concede) else move)
        match move:
            case m.Overheard():
                self.table, self.followed = Table(self.card_odds), True
                self._overhear(move)
            case m.Leave(seat, cards):
                self._leave(seat, cards)
            case m.Lose(family):
                self._lose(family)
            case _:
                self._play(move)
        return self._fresh

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update((key, x.copy()) for key, x in vars(self).items() if type(x) in (dict, list, set))
        twin.table = self.table.copy()
        return twin

    @property
    def families(self) -> list[Family]:
        """Those that the game is still played with."""
        return [family for family in self.pack.families if family.name not in self.lost]

    @property
    def card_odds(self) -> "CardOdds":
        from .knowledge.card_odds import CardOdds  # numpy is slow to load, and a typed game needs none

        return self.ledger if isinstance(self.ledger, CardOdds) else CardOdds(self.ledger, self.at_stake)

    @property
    @abstractmethod
    def awaits(self) -> Awaits: ...

    @property
    def awaited(self) -> str:
        return self.turn

    @property
    def at_stake(self) -> Card | None:
        """The card that the awaited line is about."""
        return None

    @property
    def whole_families(self) -> bool:
        """Is it families that are asked for, rather than cards?"""
        return False

    @property
    def next_chapter(self) -> int | None:
        return None

    @property
    def minds_manners(self) -> bool:
        return False

    @property
    def owes_thanks(self) -> bool:
        return False

    @property
    def rematch(self) -> Setup:
        """The set-up of another game, with whatever the table has changed during this one."""
        setup, names = self.setup, self.names
        return replace(
            setup,
            pack=self.pack.without(self.lost),
            seats=tuple(names[seat] for seat in setup.seats),
            bots=tuple(names[seat] for seat in setup.bots),
            teams={names[seat]: team for seat, team in setup.teams.items()},
            own_manners={names[seat]: level for seat, level in setup.own_manners.items()},
            names={},
            level=self.level,
        )

    def plays_on(self, seat: str, since: int) -> bool:
        """Is it still this seat's turn, in the same part, as at that point in the history?"""
        ended = any(isinstance(event, e.PartOneWon | e.Ended) for event in self.history[since:])
        return self.turn == seat and not ended

    @property
    def ledger(self) -> Ledger:
        return self.table.ledger

    @abstractmethod
    def choices(self, seat: str) -> list[m.Move]:
        """The asks or lays that this seat's known cards would allow on its turn."""

    @abstractmethod
    def scores(self) -> dict[str, int]: ...

    def view(self, seat: str) -> View:
        hand, choices = tuple(self.table.hand(seat)), tuple(self.choices(seat))
        return View(
            self.shape, seat, self.awaits, hand, choices, self.ledger, tuple(self.history), self.fetches
        )

    def report(self) -> dict[str, Any]:
        """The game's part of the referee's feed."""
        hands = {seat: [*map(self.pack.name, self.table.hand(seat))] for seat in self.seats}
        return {"hands": hands | {seat: [] for seat in self.gone}}

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _take_stock(self) -> None:
        """Every hand has changed. Whatever was under way is dropped, and play goes on."""

    def _play(self, move: m.Move) -> None:
        match move:
            case m.SetComputer(seat, playing):
                self.absent = [other for other in self.absent if playing or other != seat]
                self.computers = self.computers | {seat} if playing else self.computers - {seat}
            case m.SetLevel(level, lean):
                self.level, self.lean = level, lean
            case m.Reseat(seat, people, guests, name):
                self.names[seat] = name or self.names[seat]
                self._reseat(seat, people, guests)
            case m.Rename(seat, changes):
                self._rename(seat, dict(changes))
            case m.Standing():
                pass
            case _:
                raise Illegal(Reason.NOT_NOW)

    def _overhear(self, heard: m.Overheard) -> None:
        self._play(heard.move)

    def _check_present(self, move: m.Move) -> None:
        seat = getattr(move, "seat", None) or getattr(move, "target", None)
        if seat in self.gone:
            raise Illegal(Reason.GONE, seat=seat)
        family = getattr(getattr(move, "card", move), "family", None)
        if family in self.lost:
            raise Illegal(Reason.LOST, Card(family, WHOLE))

    def _leave(self, seat: str, cards: tuple[Card, ...]) -> None:
        others = self.clockwise(seat)[1:]
        if len(others) < 2 - self.over:
            raise Illegal(Reason.FEW_SEATS)
        if self.deal and not self.over and Counter(cards) != Counter(self.table.hand(seat)):
            raise Illegal(Reason.IMPOSSIBLE)
        self._reseat(seat, (self.names[seat],), ())
        self.setup = replace(self.setup, seats=tuple(x for x in self.seats if x != seat))
        self.gone.append(seat)
        self.turn = others[0] if self.turn == seat else self.turn
        if not self.over:
            self._deal_round(seat, others, cards)
            self._take_stock()

    def _deal_round(self, seat: str, others: tuple[str, ...], cards: tuple[Card, ...]) -> None:
        shares = {other: cards[n :: len(others)] for n, other in enumerate(others[: len(cards)])}
        self.table.deal_round(seat, shares)
        self._emit(e.DealtRound(seat, others), *(e.Received(*share) for share in shares.items()))

    def _lose(self, family: str) -> None:
        """Blank families go all together, since none of them was ever there."""
        lost = blanks.among(x for x in self.families if x.cards[0] in self.ledger.in_play)
        lost = lost if family in lost else [family]
        if len(self.families) - len(lost) < 2:
            raise Illegal(Reason.FEW_FAMILIES)
        self.lost += lost
        self.milestones = tuple(x for x in self.milestones if getattr(x, "family", None) not in lost)
        for name in lost:
            self._take_out(name)
        self._take_stock()

    def _take_out(self, family: str) -> None:
        self._emit(e.Lost(family, tuple(self._sizes_without(family).items())))

    def _sizes_without(self, family: str) -> dict[str, int]:
        return self.table.sizes_without(family)

    def _emit(self, *events: e.Event) -> None:
        for event in events:
            self._fresh.append(event)
            if not isinstance(event, e.Secret):
                self.history.append(event)
                self.table.note(event)
            if isinstance(event, e.Milestone):
                self.milestones += (event,)

    def _draw(self, seat: str, count: int, sought: Card | None = None) -> None:
        cards = self.table.peek(sought, count)
        self._emit(e.Drew(seat, count, sought), *([e.Took(seat, cards)] if cards else []))

    def _recount(self, seat: str, size: int, about: Sequence[Card] = ()) -> None:
        self._witness(e.Counted(seat, size), about)
        self._emit(e.Counted(seat, size))

    def _end(self, winners: Sequence[str], early: bool = False) -> None:
        self.over, self.winners = True, tuple(winners)
        self._emit(e.Ended(self.winners, early))

    def _witness(self, event: e.Event, about: Sequence[Card] = ()) -> None:
        """Doubts what the ledger rules out, until the table insists; then forgets as little as will do."""
        proved = self._replaying and not self._insisting
        if not self.setup.real or self._overhearing or proved or self.ledger.allows(event):
            return
        if not self._insisting:
            if isinstance(event, e.Shown):  # quote what is against it, not the cards known to be there
                about = [card for card in about if card not in self.table.hand(event.seat)] or about
            raise Doubt(contradictions.evidence(self.history, about))
        if not (repair := contradictions.least_to_forget(self.ledger, event, about)):
            raise Illegal(Reason.IMPOSSIBLE)
        self._emit(repair)
