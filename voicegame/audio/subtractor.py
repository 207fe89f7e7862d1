"""Plain subtraction of the echo. Unlike WebRTC's suppressor it leaves a player's words whole.

It works where the echo comes mostly straight from the speaker, and knows when it does not.
"""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Samples = NDArray[np.int16]

# In samples.
LONGEST_DELAY = 8000
BEFORE, TAPS = 24, 64  # the filter's reach about the delay
SIZE = 1 << 15  # of the transforms that find the delay
# In frames.
HEARD, PLAYED = 40, 40 + 51  # fitted to; what was played goes back by the longest delay more
REFIT = 15
TRUSTED_FOR = 100  # loud frames since the last that it cancelled well

WELL = 0.01  # the share of a frame's power that may be left
LOUD = 100.0**2


class Subtractor:
    def __init__(self) -> None:
        self._played: deque[Samples] = deque(maxlen=PLAYED)
        self._heard: deque[Samples] = deque(maxlen=HEARD)
        self._filter, self._delay = np.zeros(TAPS), BEFORE
        self._failures = TRUSTED_FOR

    def process(self, heard: Samples, played: Samples) -> Samples | None:
        """The frame less its echo, or None if subtraction is not working."""
        if not self._played:
            self._played.extend([np.zeros_like(played)] * PLAYED)
        self._played.append(played)
        self._heard.append(heard)
        rest = heard - self._source(len(heard), self._delay) @ self._filter
        if (power := np.square(heard, dtype=float).mean()) > LOUD:
            self._failures = 0 if np.square(rest).mean() < WELL * power else self._failures + 1
            if self._failures % REFIT == REFIT - 1:
                self._fit()
        return np.asarray(rest.clip(-32768, 32767), np.int16) if self._failures < TRUSTED_FOR else None

    def _source(self, count: int, delay: int) -> NDArray[np.float64]:
        """For each of the last samples heard, the played ones that it may echo."""
        played = np.concatenate(self._played)
        end = len(played) - delay + BEFORE
        return sliding_window_view(played[end - count - TAPS + 1 : end].astype(float), TAPS)

    def _fit(self) -> None:
        """Least squares. A fit spoilt by a player's voice is not taken up."""
        heard, played = np.concatenate(self._heard).astype(float), np.concatenate(self._played)
        likeness = np.fft.irfft(np.fft.rfft(played, SIZE) * np.fft.rfft(heard, SIZE).conj())
        by_delay = likeness[len(played) - len(heard) - np.arange(BEFORE, LONGEST_DELAY)]
        delay = BEFORE + int(np.abs(by_delay).argmax())
        source = self._source(len(heard), delay).copy()
        own = source.T @ source
        fitted = np.linalg.solve(own + np.eye(TAPS) * (own[0, 0] * 1e-6 + 1), source.T @ heard)
        if np.square(heard - source @ fitted).sum() < WELL * np.square(heard).sum():
            self._filter, self._delay = fitted, delay
