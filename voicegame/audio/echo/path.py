"""The way from the loudspeaker to the microphone: its timing, the loudspeaker's distortion and the room.

Each is a Kalman filter, so it learns quickly while it is unsure, and hardly at all while a player speaks.
The room's works on blocks of the spectrum.
"""

from typing import Any

import numpy as np
from numpy.fft import irfft, rfft
from numpy.typing import NDArray

Wave = NDArray[np.floating[Any]]  # kept at 32 bits, for speed
Spectrum = NDArray[np.complexfloating[Any, Any]]

FRAME = 512  # samples
PARTS = 12  # frames of the room's ringing

CHANGE = 4e-4  # the share of the room that may change in a frame
DRIFT = 1e-4 * FRAME  # samples a frame by which two clocks are likely to differ
WANDER = np.diag([2e-4, 8e-10])  # the variance gained in a frame by the delay and by its drift
CAUTION = 6  # samples of speech that tell no more than one of noise would
LOUD = 8000  # a sample that would strain a small loudspeaker

_TURN = (-1j * np.linspace(0, np.pi, FRAME + 1)).astype(np.complex64)  # of each bin, by a sample's delay
_SHAPE = np.outer(0.5 ** np.arange(PARTS), np.ones(FRAME + 1)).astype(np.float32)  # of most rooms' power


def bends(sound: Wave) -> Wave:
    """A sound, and the two things that a strained loudspeaker may add to it."""
    loudness = sound / LOUD
    return np.array([sound, sound * np.abs(loudness), sound * loudness])


def _power(spectrum: Spectrum) -> Wave:
    return np.square(np.abs(spectrum))


def _variance(rest: Wave) -> float:
    return (float(rest.dot(rest)) / FRAME + 1) * CAUTION


class Timing:
    def __init__(self) -> None:
        self.delay = 0.0  # in samples
        self._drift = 0.0
        self._doubt = np.diag([0.0, DRIFT**2])  # the covariance of the two

    def run_on(self, frames: int) -> None:
        step = np.array([[1, frames], [0, 1]])
        self._doubt = step @ self._doubt @ step.T + WANDER * frames
        self.delay += self._drift * frames

    def jump_to(self, delay: int) -> None:
        self.delay, self._doubt = delay, np.diag([0.3, self._doubt[1, 1]])

    def correct(self, rest: Wave, later: Wave) -> float:
        """How much later the echo has come, given how it would change by coming a sample later."""
        slope = float(later.dot(later)) + 1
        late = float(rest.dot(later)) / slope
        error = _variance(rest - late * later) / slope
        # A clock that jumps about must be followed more closely than one that only drifts.
        self._doubt[0, 0] = max(self._doubt[0, 0], min(late**2 - error, 1))
        gain = self._doubt[0] / (self._doubt[0, 0] + error)
        self._doubt -= gain[:, None] * self._doubt[0]
        shift, drift = (gain * min(max(late, -2), 2)).tolist()
        self.delay += shift
        self._drift = min(max(self._drift + drift, -10 * DRIFT), 10 * DRIFT)
        return float(shift)


class EchoPath:
    def __init__(self, gain: float) -> None:
        self.gain = gain  # the echo's power against what was played, when it was found
        self._room = np.zeros((PARTS, FRAME + 1), np.complex64)
        self._unsure = gain * _SHAPE
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._blend = np.array([1, 0, 0], np.float32)  # of the bends
        self._blend_known = np.eye(3) * 100
        self._sources = np.zeros((3, PARTS, FRAME + 1), np.complex64)  # the bends' spectra, newest first

    def follow(self, heard: Wave, source: Wave, timing: Timing) -> Wave:
        """The echo in a frame, given the last two frames of its source."""
        self._sources[:, 1:] = self._sources[:, :-1]
        self._sources[:, 0] = rfft(bends(source))
        spectra = (self._sources * self._room).sum(axis=1)
        waves = irfft(np.vstack([spectra, spectra[0] * _TURN]))[:, FRAME:]
        echoes, later = waves[:3], waves[3]
        echo: Wave = self._blend @ echoes
        shift = timing.correct(heard - echo, later)
        self._sources *= np.exp(_TURN * shift)
        echo += shift * later
        self._learn_blend(heard - echo, echoes)
        self._learn_room(heard - echo)
        return echo

    def echo_of(self, played: Wave, count: int) -> Wave:
        """The last of it, with no delay."""
        taps = irfft(self._room)[:, :FRAME].ravel()
        sound = self._blend @ bends(played[-count - len(taps) :])
        size = 1 << len(sound).bit_length()
        return irfft(rfft(sound, size) * rfft(taps, size))[len(taps) : len(sound)]

    def recall(self, sources: Wave) -> None:
        """What `follow` would have been given, oldest first, had the delay been right."""
        self._sources = rfft(bends(sources[::-1])).astype(np.complex64)

    def amplify(self, gain: float) -> None:
        self._room *= gain
        self._unsure *= gain**2

    def doubt(self) -> None:
        """The room has changed."""
        self._unsure = np.maximum(self._unsure, self.gain / 4 * _SHAPE)

    def _learn_blend(self, rest: Wave, echoes: Wave) -> None:
        weighted = echoes / _variance(rest)
        self._blend_known += weighted @ echoes.T - (self._blend_known - np.eye(3) * 100) / 150
        # The plain sound's share is fitted, so that the others do not stand in for it, but is the room's.
        self._blend[1:] += np.linalg.solve(self._blend_known, weighted @ rest)[1:]

    def _learn_room(self, rest: Wave) -> None:
        plain, odd, even = self._sources
        sources = plain + self._blend[1] * odd + self._blend[2] * even
        error = rfft(np.concatenate([np.zeros_like(rest), rest]))
        self._noise += (_power(error) - self._noise) / 2
        doubts = self._unsure * _power(sources)
        share = 1 / (doubts.sum(axis=0) + 1.5 * self._noise + FRAME)
        change = irfft(self._unsure * sources.conj() * (share * error))
        self._room += rfft(change[:, :FRAME], 2 * FRAME)
        self._unsure *= 1 - CHANGE - doubts * (share / 4)
        self._unsure += CHANGE * _power(self._room)
