"""A game is its set-up, its deal and its moves. Undo, appeals and resuming are all replays."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from .catalogue import GAMES
from .events import Event
from .game import Doubt, Game, Illegal
from .moves import Insist, Move, Overheard, Standing, Upheaval
from .seats import Setup
from .table import Deal
from .terms import Reason

MARK_EVERY = 16


@dataclass(frozen=True)
class Step:
    move: Move
    seat: str  # who was awaited
    by_person: bool
    events: tuple[Event, ...]

    @property
    def plain(self) -> Move:
        """The move, whether it was overheard or the table had to insist on it."""
        return self.move.move if isinstance(self.move, Insist | Overheard) else self.move


class Match:
    """`setup` is as the cards were dealt. The game's own is as the table is now."""

    def __init__(self, setup: Setup, deal: Deal | None, moves: Iterable[Move] = ()) -> None:
        self.setup, self.deal = setup, deal
        self.game = GAMES[setup.game](setup, deal)
        self.opening = self.game.begin()
        self.steps: list[Step] = []
        self._marks: tuple[Game, ...] = ()  # the game before every so many steps, to replay from
        for move in moves:
            self.play(move, replay=True)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    @property
    def begun(self) -> bool:
        """Has a person made a move yet?"""
        return any(step.by_person and not isinstance(step.move, Standing) for step in self.steps)

    @property
    def latest(self) -> Step | None:
        """The last step of play. A change of name, manners or the like is none."""
        return next((step for step in reversed(self.steps) if not isinstance(step.move, Standing)), None)

    def play(self, move: Move, replay: bool = False) -> list[Event]:
        seat = self.game.awaited
        by_person = seat not in self.game.computers
        if len(self.steps) == len(self._marks) * MARK_EVERY:
            self._marks += (self.game.copy(),)
        events = self.game.play(move, replay)
        self.steps.append(Step(move, seat, by_person, tuple(events)))
        return events

    def after(self, moves: Iterable[Move]) -> "Match":
        """A copy that has gone on with moves that need no proof: overheard ones, or those played before."""
        twin = copy(self)
        twin.game, twin.steps = self.game.copy(), self.steps.copy()
        for move in moves:
            twin.play(move, replay=True)
        return twin

    def until(self, index: int) -> "Match":
        """A copy with only the steps before that one."""
        twin, marks = copy(self), self._marks[: index // MARK_EVERY + 1]
        start = (len(marks) - 1) * MARK_EVERY
        if marks:
            twin.game, twin.steps, twin._marks = marks[-1], self.steps[:start], marks
        return twin.after(self.moves[max(start, 0) : index])

    def amended(
        self, at: int, instead: Iterable[Move] = (), keep: Callable[[Step], bool] = lambda _: False
    ) -> "Match":
        """The one way to rewrite history: a copy with other moves in place of one step.

        Later changes of manners, names and the like still stand. So do the later steps that `keep` picks, as
        far as they are still possible. It raises as `play` does, and this match is never changed.
        """
        later = self.steps[at + 1 :]
        if any(isinstance(step.move, Upheaval) for step in later):
            raise Illegal(Reason.UPHEAVAL)
        twin = self.until(at)
        for move in instead:
            twin.play(move)
        for step in later:
            if isinstance(step.move, Standing):
                twin.play(step.move)
            elif keep(step):
                with suppress(Illegal, Doubt):
                    twin.play(step.move)
        if twin.game.namesakes and not self.game.namesakes:
            raise Illegal(Reason.NAMESAKES)
        return twin

    def last(self, *kinds: type[Move]) -> int | None:
        """Where a person last made one of these moves."""
        found = [n for n, step in enumerate(self.steps) if step.by_person and isinstance(step.plain, kinds)]
        return found[-1] if found else None
