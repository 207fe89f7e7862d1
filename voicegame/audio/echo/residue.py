"""How much of the host's voice subtraction may leave, at each pitch. Whatever is well above that is a player.

It is learnt from what has been left so far, so where subtraction fails it grows to the whole echo.
All the arrays are power spectra.
"""

from collections import deque

import numpy as np

from .path import FRAME, PARTS, Wave
from .subtractor import LONGEST_DELAY

BAND = 16  # bins that are learnt together
WIDE = 64  # and that are judged together in a single frame
FADE = 0.52  # the power that still rings after a frame: 60 dB in two thirds of a second
LEARNING = 0.12
SURPRISE = 4.0  # more than this many times what was expected teaches no more, since it may be a player
SLACK = (0.01, 0.5)  # the least and the most, as shares of the echo


class Residue:
    """The sum of five causes: the echo, what was played, two kinds of distortion, and a long ringing."""

    def __init__(self, gain: float) -> None:
        at_first = [0.3, gain, gain / 10, gain / 100, 0.003]
        self._weights = np.outer(at_first, np.ones(FRAME // BAND)).astype(np.float32)
        self._causes = np.zeros((len(at_first), FRAME), np.float32)
        self._parts = self._causes.copy()

    def expect(self, echo: Wave, played: Wave, bent: Wave) -> Wave:
        """`bent` is what a strained loudspeaker would add to what was played."""
        causes = self._causes
        causes[:4] *= FADE
        np.maximum(causes[0], echo, out=causes[0])
        causes[1] += (1 - FADE) * played
        causes[2] += (1 - FADE) * bent
        causes[3] += (1 - FADE) * bent.mean()
        causes[4] += (echo - causes[4]) / 4
        self._parts = causes * self._weights.repeat(BAND, axis=1)
        expected: Wave = self._parts.sum(axis=0)
        return expected

    def slack(self, left: Wave) -> Wave:
        """More that may be left just now. Where the echo is strongest shows how well it is subtracted."""
        echo = self._causes[0].reshape(-1, WIDE)
        share = (left.reshape(-1, WIDE) * echo).sum(axis=1) / (np.square(echo).sum(axis=1) + 1)
        slack: Wave = (echo * share.clip(*SLACK)[:, None]).ravel()
        return slack

    def learn(self, left: Wave, noise: Wave, pace: float) -> None:
        expected = self._parts.sum(axis=0) + noise
        blame = self._parts * ((np.minimum(left / expected, SURPRISE) - 1) / expected)
        self._weights *= np.exp(pace * LEARNING * blame.reshape(len(blame), -1, BAND).mean(axis=2))
        np.maximum(self._weights, 1e-6, out=self._weights)


class Ceiling:
    """The most that an echo can be whose delay is unknown: at first anything, and with earphones nothing."""

    def __init__(self) -> None:
        self._powers: deque[tuple[float, float]] = deque(maxlen=LONGEST_DELAY // FRAME + PARTS // 2)
        self._gain = 1000.0

    def expect(self, heard: Wave, played: Wave) -> Wave:
        self._powers.append((float(heard.sum()), float(played.sum())))
        loudest_heard, loudest_played = map(max, zip(*self._powers, strict=True))
        # However late it comes, the echo of the oldest frame has been heard by now.
        if len(self._powers) == self._powers.maxlen and (oldest := self._powers[0][1]) > loudest_played / 4:
            self._gain = min(self._gain * 1.02, (loudest_heard + 1) / oldest)
        # A player must be several times what is expected, and this is already the most.
        expected: Wave = heard * (self._gain * loudest_played / 3 / (heard.sum() + 1))
        return expected
