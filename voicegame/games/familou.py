"""Familou: lay runs together before the wolf arrives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import chapters
from . import events as e
from . import moves as m
from .cards import UNHEARD, Card, Pattern
from .game import Game, Illegal, View
from .knowledge.ledger import PILE
from .seats import Setup
from .table import Deal
from .terms import Awaits, Faces, HouseRule, Reason, Shape

WOLVES = 6
TOP = 6  # the highest number in a family
HAND_SIZES = {2: 6, 3: 5, 4: 4}


@dataclass(frozen=True)
class TeamView(View):
    """Talk is free, so each player may know every hand, though not the pile."""

    hands: Mapping[str, tuple[Card, ...]]  # clockwise from this seat
    rows: Mapping[str, tuple[int, int]]
    wolf: int
    hand_size: int
    pile: int


def _hand_size(setup: Setup) -> int:
    """A chapter's bigger hands are dealt only as far as the pack goes."""
    seats = max(len(setup.seats), 2)
    spare = max(len(setup.pack.cards) // seats - HAND_SIZES[seats], 0)
    return setup.hand_size or HAND_SIZES[seats] + min(chapters.of(setup).more_cards, spare)


class Familou(Game):
    name = "familou"
    pattern = Pattern("{family} {member}", lambda _: tuple(str(n + 1) for n in range(TOP)))
    shape = Shape.LAYING
    faces = Faces.NUMBERS
    most_seats = 4
    lone_bots = 1
    secret_hands = False
    house_rules = frozenset({HouseRule.HAND_SIZE, HouseRule.BOX, HouseRule.WOLF})
    short_families = 4

    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup, deal)
        self.rows: dict[str, tuple[int, int]] = {}
        self.chapter = chapters.of(setup)
        self.wolf = self.chapter.head_start
        self._bells = 0
        self._laid_this_turn = 0

    @classmethod
    def pile_size(cls, setup: Setup) -> int:
        return len(setup.pack.cards) - len(setup.seats) * _hand_size(setup)

    @classmethod
    def minutes(cls, setup: Setup) -> int:
        return round(len(setup.pack.cards) / 3)

    @property
    def awaits(self) -> Awaits:
        return Awaits.EXTRA if self._laid_this_turn else Awaits.MOVE

    @property
    def hand_size(self) -> int:
        return _hand_size(self.setup)

    @property
    def home(self) -> list[str]:
        return [family for family, row in self.rows.items() if row == (1, TOP)]

    @property
    def next_chapter(self) -> int | None:
        """That a win leads on to. The printed game counts as the first."""
        level = self.setup.wolf or 1
        return level + 1 if self.winners and level < chapters.LAST else None

    @property
    def _ahead_of_the_wolf(self) -> bool:
        """Is a family home, and the team at least as far through its cards as he is through his?"""
        left, path = self.ledger.in_play.total(), WOLVES - self.chapter.head_start
        return bool(self.home) and left * path <= (WOLVES - self.wolf) * TOP * len(self.families)

    def fits(self, card: Card) -> bool:
        row = self.rows.get(card.family)
        return not row or int(card.member) in (row[0] - 1, row[1] + 1)

    def choices(self, seat: str) -> list[m.Move]:
        return [m.Lay(card) for card in self.table.hand(seat) if self.fits(card)]

    def scores(self) -> dict[str, int]:
        return dict.fromkeys(self.seats, len(self.home))

    def view(self, seat: str) -> TeamView:
        hands = {other: tuple(self.table.hand(other)) for other in self.clockwise(seat)}
        return TeamView(
            **vars(super().view(seat)),
            hands=hands,
            rows=dict(self.rows),
            wolf=self.wolf,
            hand_size=self.hand_size,
            pile=self.table.pile,
        )

    def report(self) -> dict[str, Any]:
        rows = {family: list(row) for family, row in self.rows.items()}
        level = {"chapter": self.setup.wolf} if self.setup.wolf else {}
        return super().report() | {"pile": self.table.pile, "rows": rows, "wolf": self.wolf} | level

    def _begin(self) -> None:
        self._go_on(self.turn)

    def _take_stock(self) -> None:
        """Hands are made up to size, starting with whoever is to play."""
        self._laid_this_turn = 0
        if self.table.pile:
            self._emit(e.DrawBack(self.hand_size))
        for seat in self.clockwise(self.turn):
            size = self.table.size(seat)
            if size is not None and (count := min(self.hand_size - size, self.table.pile)) > 0:
                self._draw(seat, count)
        self._go_on(self.turn)

    def _take_out(self, family: str) -> None:
        self.rows.pop(family, None)
        if self.setup.real:  # the cards that will be drawn are any at all
            self._emit(e.Forgot(self.pack.cards))
        super()._take_out(family)

    def _sizes_without(self, family: str) -> dict[str, int]:
        """Real hands are known again once they are made up to size, if the pile can do that."""
        cards = sum(card.family != family for card in self.ledger.in_play)
        pile = cards - self.hand_size * len(self.seats)
        if self.deal or any(self.table.size(seat) not in range(self.hand_size + 1) for seat in self.seats):
            return super()._sizes_without(family)
        return (dict.fromkeys(self.seats, self.hand_size) if pile >= 0 else {}) | {PILE: max(pile, 0)}

    def _play(self, move: m.Move) -> None:
        match move:
            case m.Lay(card):
                self._lay(card)
            case m.Pass() if self._laid_this_turn:
                self._end_turn()
            case m.Pass():
                if self.deal:
                    raise Illegal(Reason.MUST_LAY)
                self._meet_wolf()
                self._end_turn()
            case m.Start(seat):
                if self.rows:
                    raise Illegal(Reason.STARTED)
                self._go_on(seat)
            case m.TimeUp() if self._ahead_of_the_wolf:
                self._end(self.seats, early=True)
            case m.Finish():
                self._end((), early=True)
            case m.Correction():
                self._correct(move)
            case _:
                super()._play(move)

    def _overhear(self, heard: m.Overheard) -> None:
        match heard.move:
            case m.Lay(card) if card == UNHEARD:
                self._emit(e.Counted(self.turn, max((self.table.size(self.turn) or 0) - 1, 0)))
                self._laid_this_turn += 1
                self._end_turn()
            case m.Lay(card):
                if not self.fits(card):  # the cards between were laid unheard
                    (low, high), number = self.rows[card.family], int(card.member)
                    self._mend(card.family, min(low, number + 1), max(high, number - 1))
                self._lay(card)
            case m.SetRun(family, low, high):
                self._mend(family, low, high)
                if family in self.home:
                    self._come_home(family)
                self._go_on(self.turn)
            case move:
                self._play(move)

    def _mend(self, family: str, low: int, high: int) -> None:
        self.rows[family] = low, high
        self._emit(e.RunMended(family, low, high))

    def _lay(self, card: Card) -> None:
        if card not in self.pack.cards:
            raise Illegal(Reason.NO_SUCH_CARD, card)
        if card not in self.ledger.in_play:
            raise Illegal(Reason.DOWN, card)
        if self.table.holds(self.turn, card) is False:
            raise Illegal(Reason.NOT_HELD, card, self.turn)
        if not self.fits(card):
            raise Illegal(Reason.GAP, card)
        number = int(card.member)
        low, high = self.rows.get(card.family, (number, number))
        played = e.Played(self.turn, card, min(low, number), max(high, number))
        self._witness(played, [card])
        self._emit(played)
        self.rows[card.family] = played.low, played.high
        self._laid_this_turn += 1
        if card.family in self.home:
            self._come_home(card.family)
            if self.ledger.in_play and self._may_lay(self.turn):
                return
        self._end_turn()

    def _come_home(self, family: str) -> None:
        self._emit(e.FamilyHome(family, len(self.home)))
        if self.chapter.bell and self.wolf > 1 and self.ledger.in_play:  # nothing puts him back to sleep
            self.wolf, self._bells = self.wolf - 1, self._bells + 1
            self._emit(e.WolfWent(self.wolf, self._bells))

    def _may_lay(self, seat: str) -> bool:
        return self.table.size(seat) != 0 and (not self.deal or bool(self.choices(seat)))

    def _meet_wolf(self) -> None:
        stuck = e.Stuck(self.turn, tuple(filter(self.fits, self.ledger.in_play)))
        self._witness(stuck, stuck.wanted)
        self.wolf = min(self.wolf + self.chapter.stride, WOLVES)
        self._emit(stuck, e.WolfCame(self.wolf, self._bells))

    def _end_turn(self, then: str | None = None) -> None:
        size = self.table.size(self.turn)
        short = self._laid_this_turn if size is None else self.hand_size - size
        if self._laid_this_turn and short > 0 and self.table.pile:
            self._draw(self.turn, min(short, self.table.pile))
        self._laid_this_turn = 0
        self._go_on(then or self.left_of(self.turn))

    def _go_on(self, seat: str) -> None:
        if not self.ledger.in_play:
            self._end(self.seats)
            return
        if self.followed and not any(map(self._may_lay, self.seats)):
            self._emit(e.Forgot(sizes=True))  # every hand seems empty, so they were miscounted
        if self.wolf < WOLVES and not any(map(self._may_lay, self.seats)):
            self._emit(e.Doomed(), *(e.WolfCame(n + 1, self._bells) for n in range(self.wolf, WOLVES)))
            self.wolf = WOLVES
        if self.wolf == WOLVES:
            self._end(())
            return
        self.turn = seat
        if self._may_lay(seat):
            return
        if self.table.size(seat) != 0:
            self._meet_wolf()
        self._go_on(self.left_of(seat))

    def _correct(self, move: m.Correction) -> None:
        match move:
            case m.SetRun(family, low, high) if 1 <= low <= high <= TOP:
                self._mend(family, low, high)
                self._end_turn(then=None if self._laid_this_turn else self.turn)
            case m.Count(seat, size):
                self._recount(seat, size)
                self._end_turn(then=None if self._laid_this_turn else self.turn)
            case m.SetTurn(seat):
                if self.table.size(seat) == 0:
                    self._emit(e.Forgot(sizes=True))
                self._end_turn(then=seat)
            case _:
                raise Illegal(Reason.IMPOSSIBLE)
