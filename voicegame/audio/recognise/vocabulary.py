"""Which words the recogniser knows, and what it would make of one that it lacks."""

from contextlib import closing, suppress

import numpy as np
import soxr

from ...errors import Trouble
from ..output import chimes
from ..output.voices import open_voice, sentences
from .recogniser import RATE, Recogniser

CHARACTERS = ("host", "bot 0", "bot 1")


class Words:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._heard: dict[str, tuple[str, ...]] = {}

    def knows(self, word: str) -> bool:
        return self._recogniser.knows(word)

    def sounds_like(self, text: str) -> tuple[str, ...]:
        """The host says it to itself, in a few voices, and notes what it hears."""
        if text not in self._heard:
            found: list[str] = []
            with suppress(Trouble), closing(open_voice()) as voice:
                for character in CHARACTERS:
                    for sentence in sentences(text)[:1]:
                        sound = soxr.resample(voice.render(sentence, character, 0.9), chimes.RATE, RATE)
                        guesses = self._recogniser.transcribe(
                            (np.pad(sound, RATE // 3) * 20000).astype(np.int16)
                        )
                        found += [guess for guess, _ in guesses[:2]]
            self._heard[text] = tuple(filter(None, dict.fromkeys(found)))
        return self._heard[text]
