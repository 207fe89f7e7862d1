"""Whose voice was that? Only ever a hint: two sisters may sound the same.

Each account of the game learns its own voices, from the turns that it is sure of, and so a wrong lesson
dies with the account that taught it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..games.knowledge.card_odds import Chances
from ..understand.heard import Sound

MEMORY = 8.0  # long utterances' worth, so that a voice may drift
FAMILIAR = 2.5  # and that are enough to know it by
STRANGER = 2.5  # how far an unknown seat's voice is taken to be, where a voice is 1 from itself
TWINS = 3.5  # voices nearer than this are often taken for each other
ALIKE = 0.3  # the chance that an unknown seat sounds just like a known one
KEENNESS = 5.0  # how much a nearer voice is preferred, in a long utterance
LEAST = 0.01  # no seat is less likely than this, beside the nearest

Likeness = Mapping[str, float]  # by seat


class _Voice(NamedTuple):
    usual: Chances
    heard: float  # how much speech `usual` is the mean of
    latest: Chances  # its last long utterance


@dataclass(frozen=True)
class Voices:
    known: Mapping[str, _Voice] = field(default_factory=dict)

    def learn(self, seat: str, sound: Sound) -> "Voices":
        voice, trust = _scaled(sound), _trust(sound)
        usual, heard, latest = self.known.get(seat, (voice, 0, voice))
        usual = usual + (voice - usual) * trust**2 / (heard + trust**2)
        learnt = _Voice(usual, min(heard + trust**2, MEMORY), voice if trust > 0.6 else latest)
        return Voices({**self.known, seat: learnt})

    def likeness(self, sound: Sound, seats: Sequence[str], beside: "Voices | None" = None) -> Likeness:
        """How like each seat's voice it is. Those of `beside` average 1, so that accounts compare."""
        if not sound.voice:
            return dict.fromkeys(seats, 1.0)
        own, standard = self._distances(sound, seats), (beside or self)._distances(sound, seats)

        def likenesses(voices: Voices, distances: Chances) -> Chances:
            # Only ratios of distances count, so voices that vary more than synthetic ones count for less.
            found = (standard.min() / distances) ** (KEENNESS * _trust(sound) ** 0.5)
            return np.asarray(found.clip([LEAST if seat in voices.known else ALIKE for seat in seats], 5))

        found = likenesses(self, own) / likenesses(beside or self, standard).mean()
        return dict(zip(seats, found.tolist(), strict=True))

    def may_be_mistaken(self, seat: str) -> bool:
        """Its voice has hardly been heard yet, or is like another's."""
        if not (own := self.known.get(seat)):
            return False
        others = (voice for other, voice in self.known.items() if other != seat)
        return own.heard < FAMILIAR or any(((own.usual - x.usual) ** 2).mean() < TWINS for x in others)

    def _distances(self, sound: Sound, seats: Sequence[str]) -> Chances:
        voice = _scaled(sound)

        def distance(seat: str) -> float:
            if seat not in self.known:
                return STRANGER + 1 / _trust(sound)
            usual, heard, latest = self.known[seat]
            to_usual, to_latest = ((voice - (usual, latest)) ** 2).clip(max=40).mean(axis=1)
            return float(min(to_usual / (1 + 0.5 / (heard + 0.2)), to_latest)) + 0.3

        return np.array([*map(distance, seats)])


def _scaled(sound: Sound) -> Chances:
    """By how much one voice's pitch, and each coefficient after it, varies from line to line."""
    voice = np.array(sound.voice)
    scaled: Chances = voice / np.concatenate([[0.05], 0.2 / np.arange(1, len(voice)) ** 0.65])
    return scaled


def _trust(sound: Sound) -> float:
    """A word or two tell more of what was said than of who said it."""
    return min(max(sound.seconds / 2, 0.1), 1)
