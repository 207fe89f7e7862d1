"""One account of a game: a match as it may have gone, and how likely that is."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from ..games import moves as m
from ..games.game import Illegal
from ..games.match import Match, Step
from .observations import Guessed, Observation
from .voices import Likeness, Voices
from .wrong_seats import WrongSeats

_after = lru_cache(maxsize=256)(Match.after)  # each version of an utterance tries the same unheard moves


@dataclass(frozen=True)
class Account:
    """Its newest moves are played only when `match` is needed, since most accounts are dropped unplayed."""

    earlier: Match
    moves: tuple[m.Move, ...] = ()
    weight: float = 1.0
    observations: tuple[Observation, ...] = ()
    voices: Voices = field(default_factory=Voices)
    wrong_seats: WrongSeats = field(default_factory=WrongSeats)
    likeness: Likeness = field(default_factory=dict)  # whose voice the latest utterance sounds like
    speaker: str | None = None  # and whose it was; None if it was only talk
    retake: Match | None = None  # before the latest ask or answer, which may be said again differently
    pleased: bool = False  # a please was heard in the latest ask, so it need not be said again with it
    # A card was handed over, and nothing since can have been a thank-you: how clearly all that was heard.
    unthanked: float = 0.0
    guessed: dict[str, Guessed] = field(default_factory=dict)  # by family

    @cached_property
    def match(self) -> Match:
        return _after(self.earlier, self.moves) if self.moves else self.earlier

    @property
    def game(self) -> Any:
        return self.match.game

    @property
    def last(self) -> m.Move | None:
        step = self.match.latest
        return step.plain if step else None

    def then(self, chance: float, *moves: m.Move, **changes: Any) -> "Account":
        heard = tuple(x if isinstance(x, m.Overheard) else m.Overheard(x) for x in moves)
        return self.but(**{"earlier": self.match, "moves": heard, "weight": self.weight * chance} | changes)

    def but(self, **changes: Any) -> "Account":
        """As `dataclasses.replace`, which is too slow for the hundreds made at each utterance."""
        twin = object.__new__(Account)
        vars(twin).update(vars(self), **changes)
        vars(twin).pop("match", None)
        return twin

    def said(self, seat: str, *observations: Observation) -> "Account":
        return self.but(speaker=seat, observations=(*self.observations, *observations))

    def straightened(self, real: Mapping[str, str]) -> "Account":
        """The same game, with all that was put down to one voice put down to its real seat."""
        steps = self.match.steps
        first = next((n for n, step in enumerate(steps) if isinstance(step.move, m.Overheard)), len(steps))
        match = self.match.until(first)
        for step in steps[first:]:
            for move in _moved_round(step, real, match.game.turn):
                with suppress(Illegal):
                    match.play(m.Overheard(move, getattr(step.move, "odds", ())))
        voices = Voices({real[seat]: voice for seat, voice in self.voices.known.items()})
        return Account(match, voices=voices, guessed=self.guessed)


def _moved_round(step: Step, real: Mapping[str, str], turn: str) -> list[m.Move]:
    """Whoever was asked was named, and so stands. Counts of hands were only supposed, and go."""
    match step.plain:
        case m.Ask(target) as ask:
            asker = real[step.seat]
            ask = replace(ask, target=step.seat if target == asker else target)
            return [ask] if turn == asker else [m.SetTurn(asker), ask]
        case m.Start(seat) | m.Declare(seat) | m.SetTurn(seat) as move:
            return [replace(move, seat=real[seat])]
        case move:
            return [] if isinstance(move, m.Count) else [move]
