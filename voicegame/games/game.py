"""What every game has: seats, a table, a turn, and one way in for moves.

A refused move (Illegal or Doubt) changes nothing. Cards move only by events, through `_emit`.

A seat is known throughout a game by the key that it was dealt under. What it is called is another matter, and
may change: only `Game.names` says that.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import blanks
from . import events as e
from . import moves as m
from .cards import WHOLE, Card, Family, Pack, Pattern
from .knowledge.ledger import PILE, Ledger
from .table import Deal, DealtTable, Table
from .terms import Awaits, Faces, HouseRule, Level, Manners, Reason, Shape

if TYPE_CHECKING:
    from .knowledge.card_odds import CardOdds


@dataclass(frozen=True)
class Setup:
    game: str
    pack: Pack
    seats: tuple[str, ...]  # clockwise; the first opens
    bots: tuple[str, ...] = ()
    level: Level = Level.NORMAL
    real: bool = False
    open_hands: bool = False
    manners: Manners = Manners.OFF
    own_manners: Mapping[str, Manners] = field(default_factory=dict)
    hand_size: int | None = None
    first_part_only: bool = False
    teams: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the people who share a seat
    draw: bool = False  # small hands, and a pile to draw from after a miss
    names: Mapping[str, str] = field(default_factory=dict)  # of any seats that are not called by their keys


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


class Game(ABC):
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
        self.setup, self.pack, self.deal = setup, setup.pack, deal  # `setup` follows who comes and goes
        self.names = {seat: setup.names.get(seat, seat) for seat in setup.seats}  # even of those who go
        self.gone: list[str] = []  # seats whose cards have been dealt round
        self.absent: list[str] = []  # seats whose people have left them to the computer
        self.guests: dict[str, tuple[str, ...]] = {}  # by the seat that they share until the next deal
        self.lost: list[str] = []  # families taken out of play
        if deal:
            sizes = {seat: len(deal.hands[seat]) for seat in self.seats} | {PILE: len(deal.pile)}
            self.table: Table = DealtTable(Ledger(self.pack, sizes), deal)
        else:
            self.table = Table(Ledger(self.pack, self.sizes(setup)))
        self.turn = self.seats[0]
        self.over = False
        self.winners: tuple[str, ...] = ()
        self.computers = set(setup.bots)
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
    def seats(self) -> tuple[str, ...]:
        return self.setup.seats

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

    @property
    def namesakes(self) -> bool:
        """Do two seats, or two people, go by one name?"""
        people = [name for seat in self.seats if seat not in self.absent for name in self.sitting(seat)]
        return any(len(set(map(str.casefold, names))) < len(names) for names in (self.names.values(), people))

    def seat_called(self, name: str) -> str | None:
        return next((seat for seat, own in self.names.items() if own == name), None)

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

    def sitting(self, seat: str) -> tuple[str, ...]:
        """The people in a seat."""
        return () if seat in self.setup.bots else tuple(self.setup.teams.get(seat, [self.names[seat]]))

    def parties(self) -> Iterator[tuple[str, ...]]:
        """The people who are still here, as they would sit for another game."""
        for seat in self.seats:
            guests = self.guests.get(seat, ())
            if seat not in (*self.absent, *self.setup.bots):
                yield tuple(name for name in self.sitting(seat) if name not in guests)
                yield from ((guest,) for guest in guests)

    def left_of(self, seat: str) -> str:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def clockwise(self, seat: str) -> tuple[str, ...]:
        """Every seat, this one first."""
        first = self.seats.index(seat)
        return self.seats[first:] + self.seats[:first]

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

    def _reseat(self, seat: str, people: tuple[str, ...], guests: tuple[str, ...]) -> None:
        teams = {other: team for other, team in self.setup.teams.items() if other != seat}
        shared = {} if people in ((), (self.names[seat],)) else {seat: people}
        bots = tuple(other for other in self.setup.bots if other != seat)
        self.setup = replace(self.setup, bots=bots, teams=teams | shared)
        self.computers = self.computers - {seat} if people else self.computers | {seat}
        self.absent = [other for other in self.absent if other != seat] + ([] if people else [seat])
        self.guests[seat] = guests

    def _rename(self, seat: str, changes: Mapping[str, str]) -> None:
        def renamed(groups: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
            return {
                key: tuple(changes.get(x, x) if key == seat else x for x in groups[key]) for key in groups
            }

        self.names[seat] = changes.get(self.names[seat], self.names[seat])
        self.setup, self.guests = replace(self.setup, teams=renamed(self.setup.teams)), renamed(self.guests)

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
            raise Doubt(self._evidence(about))
        kin = tuple(card for card in self.ledger.pack.cards if card.family in {c.family for c in about})
        everything = e.Forgot(self.ledger.pack.cards, sizes=True)
        repairs = [e.Forgot(tuple(about)), e.Forgot(kin), e.Forgot((), True), e.Forgot(kin, True), everything]
        repair = next((repair for repair in repairs if self.ledger.allows(repair, event)), None)
        if not repair:
            raise Illegal(Reason.IMPOSSIBLE)
        self._emit(repair)

    def _evidence(self, about: Sequence[Card]) -> list[e.Event]:
        """The last things heard of these cards, or else of their families."""
        families = {card.family for card in about}
        heard = [
            event for event in self.history if isinstance(event, e.Asked | e.Handed | e.Missed | e.Stuck)
        ]
        if heard and isinstance(heard[-1], e.Asked):
            heard.pop()  # the ask now being answered
        exact = [x for x in heard if set(x.wanted if isinstance(x, e.Stuck) else [x.card]) & set(about)]
        near = [x for x in heard if not isinstance(x, e.Stuck) and x.card.family in families]
        answers = [x for x in exact or near if not isinstance(x, e.Asked)] or exact or near
        return list(answers[-1:] if answers and isinstance(answers[-1], e.Handed) else answers[-2:])
