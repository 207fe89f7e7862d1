"""Finds the host's echo in what is heard, so that it can be subtracted.

That is useless once it is half a sample late. The path follows the clocks' drift, and here the delay is
found: at first, and again whenever a stream has slipped.
"""

import numpy as np
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view

from .path import FRAME, PARTS, EchoPath, Timing, Wave

RATE = 16_000

# In samples.
LONGEST_DELAY = 40 * FRAME  # 1.3 s: Bluetooth, and both streams' buffers
LEAD = 128  # the path begins this long before the strongest echo
REACH = 16  # either side, to read between samples
SEARCHED = 32 * FRAME  # how much of what was heard the delay is first found from
COMPARED = 4 * FRAME  # and found again from
KEPT = LONGEST_DELAY + SEARCHED + (PARTS + 2) * FRAME

DISTINCT = 16.0  # times the likeness of the delays around it, that a true delay has
SLIPPED = 0.6  # the most that another delay may leave, of what the present one does

_TAPS = np.arange(-REACH, REACH + 1, dtype=np.float32)
_FADE = np.minimum(np.arange(SEARCHED, dtype=np.float32)[::-1] / 64, 1)  # or two cut ends would match
_TAPER = np.hanning(len(_TAPS) + 2)[1:-1].astype(np.float32)


def _correlate(heard: Wave, source: Wave, whiten: bool = False) -> Wave:
    """How alike they are at each delay. Both end now."""
    size = 1 << len(source).bit_length()
    cross = rfft(source, size) * rfft(heard, size).conj()
    likeness = irfft(cross / (np.abs(cross) + 1) if whiten else cross)
    return likeness[len(source) - len(heard) :: -1]


class Subtractor:
    def __init__(self) -> None:
        self.path: EchoPath | None = None  # None until an echo is found
        self._timing = Timing()
        self._played = np.zeros(KEPT, np.float32)
        self._heard = np.zeros(SEARCHED, np.float32)
        self._left = np.zeros(SEARCHED, np.float32)
        self._frames = 0
        self._suspected = -LONGEST_DELAY  # the last delay found outside the path

    @property
    def delay(self) -> float:
        """In samples; the longest there could be, until it is known."""
        return min(max(self._timing.delay, REACH), LONGEST_DELAY) if self.path else LONGEST_DELAY

    def process(self, heard: Wave, played: Wave) -> tuple[Wave, Wave]:
        """The echo in this frame, and the frame that was played to make it."""
        self._frames += 1
        if self._frames % 8 == 0 and self._left.dot(self._left) > self._heard.dot(self._heard) / 4:
            self._search()
        self._played = np.concatenate([self._played[FRAME:], played])
        self._heard = np.concatenate([self._heard[FRAME:], heard])
        echo = np.zeros_like(heard)
        if self.path:
            self._timing.run_on(1)
            source = self._source(2 * FRAME)
            echo, played = self.path.follow(heard, source, self._timing), source[FRAME:]
        self._left = np.concatenate([self._left[FRAME:], heard - echo])
        return echo, played

    def rest(self, frames: int) -> None:
        """The loudspeaker has been silent for this long, and nothing was processed."""
        self._played[:] = self._heard[:] = self._left[:] = 0
        self._suspected = -LONGEST_DELAY
        self._timing.run_on(frames)

    def realign(self) -> bool:
        """Was the latest sound only the echo, come at another time or loudness? If so, that is followed."""
        if not self.path:
            return self._search()
        # Without their bass, two voices are far less alike.
        heard = np.diff(self._heard[-COMPARED:])
        echo = np.diff(self.path.echo_of(self._played, LONGEST_DELAY + COMPARED))
        likeness, sums = _correlate(heard, echo), np.cumsum(np.square(echo, dtype=float))
        powers = (sums[len(heard) - 1 :] - np.append(0, sums[: -len(heard)]))[::-1] + 1
        whole, now = heard.dot(heard), round(self.delay)
        # The loudness may have changed or the delay, and a small slip is likelier than a great one.
        away = np.abs(np.arange(len(powers)) - now)
        gains = np.where(away <= 2, (likeness / powers).clip(0.2, 5), 1)
        costs = (whole - 2 * gains * likeness + gains**2 * powers) * (1 + away / (away + 2 * LEAD) / 2)
        best = REACH + int(costs[REACH:].argmin())
        if costs[best] >= SLIPPED * min(whole, whole - 2 * likeness[now] + powers[now]):
            return False
        if not 0.7 < gains[best] < 1.3:
            self.path.amplify(float(gains[best]))
        self._timing.jump_to(best)
        self.path.recall(sliding_window_view(self._source((PARTS + 1) * FRAME), 2 * FRAME)[::FRAME])
        self._left[:] = 0
        return True

    def _search(self) -> bool:
        """Looks for the host's voice in what is left. Where the path does not reach it, starts afresh."""
        onset = self._heard[-FRAME:]
        if not self.path and onset.dot(onset) > self._heard.dot(self._heard) / 2:  # anything would match it
            return False
        likeness = np.abs(
            _correlate(self._left * _FADE, self._played[-SEARCHED - LONGEST_DELAY :], whiten=True)
        )
        peak = REACH + int(likeness[REACH:].argmax())
        if likeness[peak] <= DISTINCT * np.median(likeness[max(peak - 1000, 0) : peak + 1000]):
            return False
        self._left[:] = 0
        if self.path and 0 <= peak - self.delay < LEAD + FRAME:
            self.path.doubt()
            return False
        suspected, self._suspected = self._suspected, peak
        if self.path and abs(peak - suspected) > LEAD:  # a path is not given up for one chance likeness
            return False
        self._timing.jump_to(max(peak - LEAD, REACH))
        source = self._source(SEARCHED + FRAME, self._timing.delay)
        self.path = EchoPath(float(self._heard.dot(self._heard) / (source.dot(source) + 1)))
        for at in range(0, SEARCHED, FRAME):  # what has been heard so far is its first lesson
            self.path.follow(self._heard[at : at + FRAME], source[at : at + 2 * FRAME], Timing())
        return True

    def _source(self, count: int, delay: float = 0) -> Wave:
        """What was played, as long ago as the delay."""
        whole = round(delay := delay or self.delay)
        between = np.sinc(_TAPS - np.float32(delay - whole)) * _TAPER
        return np.convolve(
            self._played[KEPT - whole - count - REACH : KEPT - whole + REACH], between, "valid"
        )
