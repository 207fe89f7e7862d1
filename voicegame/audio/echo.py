"""Keeps the host from hearing itself.

WebRTC's canceller leaks while it settles and after every hiccup, so it is never trusted alone. While the
host speaks, sound is let through only around moments that are clearly louder than its echo could be. With
little echo that is whenever a player speaks; with much, or before the echo is measured, it is taking turns.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray
from pywebrtc_audio import EchoCanceller

Samples = NDArray[np.int16]

RATE = 16_000
FRAME = 160  # 10 ms; the counts below are in frames
LONGEST_DELAY = 50  # from our speaker stream to our microphone stream; Bluetooth needs most of it
JITTER = 5
RING = 25  # how long a room goes on sounding
DECAY = 0.87  # a frame: 60 dB in half a second
SETTLED = 50  # loud frames of the host's that it takes to measure the echo
LOOK_BACK = 20  # a word starts more softly than it goes on
HANG_ON = 35
MARGIN = 2.0  # how much louder than the echo a player must be
FAINT = 60.0  # a level too low to be speech
LOUD = 1000.0


def _level(frame: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(frame, dtype=np.float32))))


class EchoGuard:
    def __init__(self) -> None:
        self.half_deaf = False  # whether the latest frame may have hidden a player's words
        self._canceller = EchoCanceller(RATE)
        self._played = deque([0.0] * (LONGEST_DELAY + RING), maxlen=LONGEST_DELAY + RING)  # newest first
        self._history: deque[tuple[float, float]] = deque(maxlen=800)  # levels played and heard
        self._frames = 0
        self._coupling: float | None = None  # the echo's level over the host's
        self._reach = self._reach_for(0, LONGEST_DELAY - JITTER)
        self._held: deque[Samples] = deque()
        self._loud_run = 0
        self._open_for = 0
        self._idle = LONGEST_DELAY + RING
        self._players = 2000.0  # the level of their vowels

    def process(self, heard: Samples, played: Samples) -> list[Samples]:
        """Takes a frame of each. Gives every frame back in order, some of them a little late."""
        self._idle = 0 if played.any() else self._idle + 1
        level = _level(heard)
        self.half_deaf = False
        if self._idle > LONGEST_DELAY + RING:
            return self._pass(heard, level)
        self._played.appendleft(_level(played))
        self._measure(level)
        cleaned = self._canceller.process(heard, played)
        source = float(np.max(self._reach * self._played))
        if not source:
            return self._pass(heard, level)
        echo = source * self._coupling if self._coupling is not None else np.inf
        self._loud_run = self._loud_run + 1 if level > max(MARGIN * echo, FAINT) else 0
        self._open_for = HANG_ON if self._loud_run >= 3 else max(self._open_for - 1, 0)
        # The canceller mangles a player's words too, so it is left out where it is not needed.
        clear = echo < FAINT or echo * 6 < level
        self._held.append(heard if clear else cleaned)
        drowned = MARGIN * echo > self._players
        garbled = self._open_for > 0 and echo * 6 > self._players
        self.half_deaf = level > FAINT and (drowned or garbled)
        if self._open_for or echo < FAINT > level:
            return [self._held.popleft() for _ in range(len(self._held))] if self._open_for else self._age()
        return self._age()

    def _age(self) -> list[Samples]:
        return [self._held.popleft() * 0] if len(self._held) > LOOK_BACK else []

    def _pass(self, heard: Samples, level: float) -> list[Samples]:
        if level > max(self._players / 3, 5 * FAINT) or level > 5 * FAINT:
            self._players += (level - self._players) * (0.02 if level > self._players else 0.005)
        self._open_for = max(self._open_for - 1, 0)
        return [*(self._held.popleft() * 0 for _ in range(len(self._held))), heard]

    @staticmethod
    def _reach_for(soonest: int, latest: int) -> NDArray[np.float64]:
        """How much of what was played so many frames ago may be in the microphone now."""
        age = np.arange(LONGEST_DELAY + RING)
        ringing = np.maximum(age - latest - JITTER, 0)
        return np.where((age >= soonest - JITTER) & (ringing < RING), DECAY**ringing, 0)

    def _measure(self, level: float) -> None:
        """Find the echo's delay and strength from how the two levels rise and fall together."""
        self._history.append((self._played[0], level))
        self._frames += 1
        if self._frames % 10 or len(self._history) < LONGEST_DELAY + 20:
            return
        played, heard = np.array(self._history).T
        delayed = np.lib.stride_tricks.sliding_window_view(heard, len(heard) - LONGEST_DELAY)
        played = played[:-LONGEST_DELAY]
        loud = played > max(played.max() / 4, FAINT)
        if loud.sum() < SETTLED // 2:
            return
        spread = (delayed.std(axis=1) * played.std() + 1) * len(played)
        likeness = (delayed * (played - played.mean())).sum(axis=1) / spread
        delay = int(likeness.argmax())
        ratios = delayed[:, loud] / played[loud]
        if likeness[delay] > 0.6:
            self._reach = self._reach_for(delay, delay)
        # The median is not moved by a player who talks over a part of it.
        self._coupling = float(np.median(ratios, axis=1).max())
