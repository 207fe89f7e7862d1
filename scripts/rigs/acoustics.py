"""The benchmarks' voices, and the seeded noise and reverberation that they are heard in."""

import io
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from scripts.rigs.laptop import convolve
from voicegame.audio.recognise.recogniser import RATE, Samples

Sound = NDArray[np.float64]
# "+450" raises pitch and formants by that many cents: a stand-in for a child.
VOICES = {
    "tune": [
        "slt",
        "awb",
        "en_US-john-medium",
        "kal16",
        "en_US-ljspeech-medium+600",
        "en_US-john-medium+500",
    ],
    "report": [
        *("rms", "en_US-ljspeech-medium", "en_GB-cori-high", "awb+300"),
        *("rms+500", "en_US-ljspeech-medium+450", "en_GB-cori-high+350"),
    ],
}
NOISE_DB = {"close": None, "room": -20, "party": -10}  # mean power, against the speech
TELEVISION = 4.0  # seconds of it before and after a line
BEFORE, AFTER = 1.0, 2.5  # seconds of room around each line


def read(file: Path | io.BytesIO) -> Sound:
    sound, rate = soundfile.read(file, always_2d=True)
    return np.asarray(soxr.resample(sound.mean(axis=1), rate, RATE))


def without_pauses(sound: Sound) -> Sound:
    power = np.convolve(sound**2, np.ones(1600), "same")
    return sound[power > power.max() / 10**2.5]


def unit(sound: Sound) -> Sound:
    return sound / float(np.sqrt(np.mean(sound**2)))


def reverberate(sound: Sound, chance: np.random.Generator) -> Sound:
    """0.4 s to fall by 60 dB, with half as much power in the echoes as in the direct sound."""
    time = np.arange(int(0.4 * RATE)) / RATE
    response = chance.normal(size=len(time)) * 10 ** (-3 * time / 0.4) * (time > 0.005)
    response /= np.sqrt(2 * np.sum(response**2))
    response[0] = 1
    return convolve(sound, response)[: len(sound)]


class Rooms:
    def __init__(self, talk: Sequence[Sound], noises: Sequence[Sound]) -> None:
        self._talk = np.concatenate([unit(sound) for sound in talk])
        self._noises = [unit(sound) for sound in noises]
        self._talkers = talk

    def place(self, speech: Sound, condition: str, seed: int) -> Samples:
        """The speech in a room, at a loudness anywhere within 24 dB."""
        chance = np.random.default_rng(seed)
        start = int(BEFORE * RATE)
        sound = np.pad(speech, (start, int(AFTER * RATE)))
        noise_db = NOISE_DB[condition]
        if noise_db is None:
            noise, noise_db = chance.normal(size=len(sound)), -50
        else:
            sound, noise = reverberate(sound, chance), self.noise(len(sound), chance)
        sound /= np.sqrt(np.mean(sound[start : start + len(speech)] ** 2))
        sound += noise * 10 ** (noise_db / 20)
        return (sound * 32768 * 10 ** (chance.uniform(-42, -18) / 20)).clip(-32768, 32767).astype(np.int16)

    @cached_property
    def _reading(self) -> Sound:
        return np.concatenate([unit(without_pauses(sound)) for sound in self._talkers])

    def by_a_television(self, speech: Sound, decibels: float, seed: int) -> Samples:
        """Close up, while somebody across the room reads aloud with no pause, so much under the speech."""
        chance, start = np.random.default_rng(seed), int(TELEVISION * RATE)
        sound = np.pad(unit(speech), start)
        reading = self._reading.take(np.arange(len(sound)) + chance.integers(len(self._reading)), mode="wrap")
        sound += unit(reverberate(reading, chance)) * 10 ** (decibels / 20)
        return (sound * 32768 * 10 ** (chance.uniform(-36, -20) / 20)).clip(-32768, 32767).astype(np.int16)

    def noise(self, size: int, chance: np.random.Generator) -> Sound:
        """Three to eight people talking at once, and a recording of dishes or the like."""

        def stretch(sound: Sound) -> Sound:
            return sound.take(np.arange(size) + chance.integers(len(sound)), mode="wrap")

        talkers = sum((stretch(self._talk) for _ in range(chance.integers(3, 9))), np.zeros(size))
        noise = unit(reverberate(talkers, chance))
        if self._noises:
            noise += 0.7 * unit(stretch(self._noises[chance.integers(len(self._noises))]))
        return unit(noise)


def recordings(folder: Path) -> list[Sound]:
    return [read(file) for file in sorted(folder.glob("*.flac"))]
