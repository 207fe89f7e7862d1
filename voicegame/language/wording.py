"""Fills in the host's lines from say/.

In a line, `{count:card}` gives "one card" or "two cards" (`{count:family/families}` for an odd plural),
and `{rivals:or}` joins a list with "or". A key ending `@real` or `@less` replaces the plain key with real
cards, or at less detail, and `@shown` when a screen or phones show the cards. A list of lines is used in
rotation: in a story, in an order of the evening's own. An empty line is not said.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby
from random import Random
from string import Formatter
from typing import Any

from . import tables
from .en.words import AND, counted, join, number

STORIES = ("colour.", "character.", "growl.", "story.")
FACTS = ("@real", "@rounds", "@spelling")  # the moods that are not a matter of style
SEATS = ("seat", "seats", "target", "giver", "winners")  # these fields are given seats, and say their names


@dataclass(frozen=True)
class Line:
    text: str
    to: str | None = None  # the one seat that may hear it; None for the table
    sound: str | None = None  # played first
    voice: str = "host"
    speaker: str | None = None  # whose voice it is, when not the host's
    clip: object = field(default=None, compare=False, repr=False)  # a player's own voice, played instead
    cue: bool = False  # the table may join in, so what follows waits a moment

    @property
    def written(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Prose(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, int):
            return counted(value, *spec.split("/")) if spec else number(value).replace(" ", "-")
        return join(value, spec or AND) if isinstance(value, list | tuple) else str(value)


class Wording:
    def __init__(
        self,
        game: str,
        moods: Sequence[str] = (),
        used: Counter[str] | None = None,
        seed: int = 0,
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`names` says what each seat is called."""
        self._seed, self._names = seed, names or {}
        self._lines = tables.lines(game)
        self._moods = [*(f"@{mood}" for mood in moods), ""]
        self._used = Counter() if used is None else used
        self._counting = True

    def uncounted(self) -> "Wording":
        """The same wording, but using it does not move the rotation on."""
        twin = copy(self)
        twin._used, twin._counting = Counter(), False
        return twin

    def plainly(self) -> "Wording":
        """As the bare referee would put it, and without moving the rotation on."""
        plain = self.uncounted()
        plain._moods = [*(mood for mood in self._moods if mood in FACTS), "@less", ""]
        return plain

    @property
    def bare(self) -> bool:
        """The referee alone, with no colour or story."""
        return self.has("less")

    @property
    def full(self) -> bool:
        """Everything is said, even what a screen shows or has been said before."""
        return self.has("more")

    def has(self, mood: str) -> bool:
        return f"@{mood}" in self._moods

    def untold(self, matter: str, *hearers: str | None) -> bool:
        """Is it new this evening to all of these? The first of them is now taken to have been told."""
        fresh = not any(self._used[f"{matter} told {hearer}"] for hearer in hearers)
        self._used[f"{matter} told {hearers[0]}"] += 1
        return fresh or self.full or not self._counting

    def spent(self, key: str) -> bool:
        """Has every variant been said this evening?"""
        return self._used[key] >= len(self._variants(key))

    def now_and_then(self, key: str) -> bool:
        """Is a turn of phrase welcome? Once each has been heard, only one time in four."""
        self._used[f"{key} wanted"] += 1
        return not self.spent(key) or self._used[f"{key} wanted"] % 4 == 0

    def __contains__(self, key: str) -> bool:
        return any(key + mood in self._lines for mood in self._moods)

    def phrase(self, key: str, /, **fields: Any) -> str:
        variants = self._variants(key)
        self._used[key] += 1
        named = {field: self._named(fields[field]) for field in SEATS if fields.get(field)}
        return _Prose().format(variants[(self._used[key] - 1) % len(variants)], **fields | named)

    def _named(self, seats: str | Sequence[str]) -> str | list[str]:
        return (
            self._names.get(seats, seats)
            if isinstance(seats, str)
            else [self._names.get(x, x) for x in seats]
        )

    def _variants(self, key: str) -> list[str]:
        variants = next(self._lines[key + mood] for mood in self._moods if key + mood in self._lines)
        return (
            Random(f"{self._seed} {key}").sample(variants, len(variants))
            if key.startswith(STORIES)
            else variants
        )

    def sentence(self, key: str, /, **fields: Any) -> str:
        return re.sub(
            r"(^|[.!?] )([a-z])", lambda start: start[1] + start[2].upper(), self.phrase(key, **fields)
        )


def paragraphs(lines: Sequence[Line]) -> list[Line]:
    """Lines joined for reading, wherever audience and speaker stay the same."""
    groups = groupby((line for line in lines if line.text), key=lambda line: (line.to, line.speaker))
    return [
        Line(" ".join(line.text for line in group), to, speaker=speaker) for (to, speaker), group in groups
    ]
