"""How loud things are at the microphone, in decibels below the most that it can take."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
FRAME = RATE // 20
FLOOR = -96.0  # of 16-bit sound
LONGEST_LAG = 1.5  # seconds
ALIKE = 0.25  # a correlation that talk and noise do not reach by chance

Samples = NDArray[np.int16]


@dataclass(frozen=True)
class Echo:
    level: float | None = None  # None: there is none
    lag: float = 0.0  # seconds


def _frames(samples: Samples) -> NDArray[np.float64]:
    whole = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) / 32768
    return np.asarray(10 * np.log10(whole.var(axis=1) + 10 ** (FLOOR / 10)))


def speech(samples: Samples) -> float:
    """Of the loudest second, which need not be all of a piece."""
    return float(np.median(np.sort(_frames(samples))[-RATE // FRAME :]))


def noise(samples: Samples) -> float:
    return float(np.percentile(_frames(samples), 15))


def clipped(samples: Samples) -> bool:
    return bool(np.count_nonzero(np.abs(samples.astype(int)) > 32_000) > RATE // 100)


def echo(played: Samples, heard: Samples) -> Echo:
    """What there is of `played` in `heard`. Both begin together."""
    if len(heard) < RATE:
        return Echo()
    size = len(played) + len(heard)
    likeness = np.abs(np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(played, size).conj(), size))
    lag = int(likeness[: min(round(LONGEST_LAG * RATE), len(heard) - RATE // 2)].argmax())
    came = heard[lag : lag + len(played)]
    sent = played[: len(came)]
    if likeness[lag] <= ALIKE * np.linalg.norm(sent) * np.linalg.norm(came):
        return Echo()
    loud = _frames(sent) > _frames(sent).max() - 10
    return Echo(float(np.median(_frames(came)[loud])), lag / RATE)
