"""Who sits where, and what they are called.

A seat is known throughout a game by the key that it was dealt under. What it is called is another matter, and
may change: only `names` says that.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .cards import Pack
from .terms import Level, Manners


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
    rounds: bool = False  # the turn goes round, and nobody is ever out of Part One
    wolf: int | None = None  # his level; None for the printed game
    next_up: Mapping[str, int] = field(default_factory=dict)  # the place in each team of whoever goes first


class Seats:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup  # it follows who comes and goes
        self.names = {seat: setup.names.get(seat, seat) for seat in setup.seats}  # even of those who go
        self.gone: list[str] = []  # seats whose cards have been dealt round
        self.absent: list[str] = []  # seats whose people have left them to the computer
        self.guests: dict[str, tuple[str, ...]] = {}  # by the seat that they share until the next deal
        self.computers = set(setup.bots)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.setup.seats

    @property
    def namesakes(self) -> bool:
        """Do two seats, or two people, go by one name?"""
        people = [name for seat in self.seats if seat not in self.absent for name in self.sitting(seat)]
        return any(len(set(map(str.casefold, names))) < len(names) for names in (self.names.values(), people))

    def seat_called(self, name: str) -> str | None:
        return next((seat for seat, own in self.names.items() if own == name), None)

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
