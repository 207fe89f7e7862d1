"""Plain subtraction of the echo. Unlike WebRTC's suppressor it leaves a player's words whole."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.int16]

FRAMES = 300  # learnt from
SIZE = 1 << 16  # of the transforms: room for those frames and the delay
LONGEST_DELAY = 8000  # samples
BEFORE, AFTER = 64, 960  # the filter's reach about the delay


class Subtractor:
    """A Wiener filter from what is played to what is heard, fitted while no player speaks."""

    def __init__(self) -> None:
        self._played: deque[Samples] = deque(maxlen=FRAMES)
        self._heard: deque[Samples] = deque(maxlen=FRAMES)
        self._recent = np.zeros(LONGEST_DELAY + AFTER + 1000)
        self._filter, self._delay = np.zeros(BEFORE + AFTER), BEFORE
        self._frames = 0
        self._left = self._whole = 0.0

    def process(self, heard: Samples, played: Samples, learn: bool) -> Samples | None:
        """The frame less its echo; None if of late that has not taken nine tenths of it away."""
        self._recent = np.concatenate([self._recent[len(played) :], played])
        end = len(self._recent) - self._delay + BEFORE
        source = self._recent[end - len(heard) - len(self._filter) + 1 : end]
        rest = heard - np.convolve(source, self._filter, "valid")
        self._played.append(played)
        self._heard.append(heard if learn else (heard - rest).astype(np.int16))
        if learn:
            whole = float(np.square(heard, dtype=float).sum())
            self._left = 0.98 * self._left + min(rest.dot(rest), whole, self._whole / 50)
            self._whole = 0.98 * self._whole + whole
            self._frames += 1
            if self._frames % 25 == 0:
                self._fit()
        return np.asarray(rest.clip(-32768, 32767), np.int16) if self._left * 10 < self._whole else None

    def _fit(self) -> None:
        played, heard = (np.fft.rfft(np.concatenate(side), SIZE) for side in (self._played, self._heard))
        own, cross = np.fft.irfft(played * played.conj()), np.fft.irfft(heard * played.conj())
        self._delay = BEFORE + int(np.abs(cross[BEFORE:LONGEST_DELAY]).argmax())
        lags = np.arange(-1024, 1024)
        taper = np.bartlett(len(lags) + 1)[:-1]
        power = np.fft.rfft(own[lags] * taper)
        response = np.fft.rfft(cross[lags + self._delay] * taper) * power.conj()
        response /= np.abs(power) ** 2 + (np.abs(power).max() * 1e-4) ** 2 + 1
        self._filter = np.fft.irfft(response)[np.arange(-BEFORE, AFTER)]
