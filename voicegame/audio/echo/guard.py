"""Keeps the host from hearing itself, and tells whether a player spoke over it.

The echo is subtracted, but some is always left. So while it lasts, sound is let through only around a voice
that stands out from what is left, and elsewhere the hum of the room takes its place.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.fft import irfft, rfft
from numpy.typing import NDArray

from .path import FRAME, EchoPath, Spectrum, Wave, bends
from .residue import Ceiling, Residue
from .subtractor import LONGEST_DELAY, RATE, Subtractor

__all__ = ["FRAME", "RATE", "EchoGuard", "Samples"]

Samples = NDArray[np.int16]

# In frames of 32 ms.
RING = 18  # how long a room goes on sounding
STRAIGHT_AFTER = 14  # a word that is noticed by then began on the heels of the host's
SYLLABLE = 3
WORD = 6
LOOK_BACK = 9  # a word starts more softly than it goes on
HANG_ON = 11
TRIAL = 30  # a first path may be a chance likeness, or learnt while the streams settle, so is not trusted yet

# Ratios of power.
MARGIN = 6.0  # by which a pitch must exceed what is expected there
SHARE = 0.3  # of the frame, that such pitches must make up
SOFTEST = 0.01  # of the players' usual loudness: anything less is not listened to over the host
ALOUD = 0.05  # and anything less may be only the next room
OVER_NOISE = 30.0  # as may anything less than this times the room's noise
DROWNED = 0.5  # and a residue of more could hide them
HUSHED = 1.5  # times the expected residue is taken from a player's words
QUIETEST = 0.01  # the least noise that is reckoned with, in a bin
FAINT = 40.0**2  # a power too low to be speech

SPEECH = slice(10, 320)  # the bins from 150 Hz to 5 kHz
_WINDOW = np.sin(np.pi * (np.arange(2 * FRAME) + 0.5) / (2 * FRAME)).astype(np.float32)


def _spectra(frames: Wave) -> tuple[Spectrum, Wave]:
    """Of pairs of frames; and their powers, which add up to the mean square."""
    spectra = rfft(frames * _WINDOW)[..., :FRAME].astype(np.complex64, copy=False)
    return spectra, np.square(np.abs(spectra) / FRAME)


class _Table:
    """How the table sounds while the host is silent."""

    def __init__(self) -> None:
        self.players = 500.0**2  # the power of their speech
        self._spoken = 5  # frames that this is the mean of
        self._sounds: deque[Wave] = deque(maxlen=200)
        self._powers: deque[float] = deque(maxlen=200)

    def note(self, sound: Wave) -> None:
        power = float(sound.dot(sound)) / FRAME
        self._sounds.append(sound)
        self._powers.append(power)
        if power > FAINT and power > 30 * min(self._powers):
            self._spoken = min(self._spoken + 1, 150)
            self.players += (min(power, 30 * self.players) - self.players) / self._spoken

    def noise(self) -> Wave:
        """The spectrum of its quietest tenth."""
        noise, powers = np.zeros(FRAME, np.float32), np.array(self._powers)
        if len(quietest := np.argsort(powers[:-1] + powers[1:])[: len(powers) // 10]):
            pairs = [np.append(self._sounds[at], self._sounds[at + 1]) for at in quietest]
            noise += _spectra(np.array(pairs))[1].mean(axis=0)
        return noise


@dataclass
class _Run:
    """Whether something has gone on for so many frames, with only short breaks."""

    length: int
    count: float = 0

    def lasts(self, now: bool) -> bool:
        self.count = min(self.count + 1, self.length + 1) if now else max(self.count - 0.5, 0)
        return bool(now and self.count >= self.length)


class _Gate:
    """Holds frames back until it is known whether a word began in them."""

    def __init__(self) -> None:
        self.open_for = 0
        self._held: deque[tuple[Spectrum, Spectrum]] = deque()
        self._overlap: Wave | None = None

    def hold(self, if_open: Spectrum, if_shut: Spectrum) -> None:
        self._held.append((if_open, if_shut))

    def release(self, keep: int = 0) -> list[Samples]:
        frames = []
        while len(self._held) > (0 if self.open_for else keep):
            sound = irfft(self._held.popleft()[0 if self.open_for else 1], 2 * FRAME) * _WINDOW
            if self._overlap is not None:
                frames.append((self._overlap + sound[:FRAME]).round().clip(-32768, 32767).astype(np.int16))
            self._overlap = sound[FRAME:]
        return frames


class EchoGuard:
    def __init__(self) -> None:
        self.half_deaf = False  # whether the latest frame may have hidden a player's words
        self.spoken_over = False  # and whether a player surely spoke in it, over the host or straight after
        self._table, self._subtractor, self._ceiling = _Table(), Subtractor(), Ceiling()
        self._residue: Residue | None = None
        self._path: EchoPath | None = None  # the one that the residue is of
        self._on_trial = TRIAL
        self._chance = np.random.default_rng(0)
        self._silent = LONGEST_DELAY  # frames since the loudspeaker sounded
        self._asleep = 1  # frames since its echo died away

    @property
    def echoing(self) -> bool:
        """Whether something that was played is known to be still on its way."""
        return self._echoed_within(0)

    def process(self, heard: Samples, played: Samples) -> list[Samples]:
        """Takes a frame of each. Gives every frame back in order, some of them a little late."""
        self._silent = 0 if np.count_nonzero(played) else self._silent + 1
        if self._asleep and not self._silent:
            self._wake()
        if not self._asleep and self._silent <= self._subtractor.delay / FRAME + RING:
            return self._guard(heard.astype(np.float32), played.astype(np.float32))
        held = [] if self._asleep else [*self._gate.release(), self._last[0].astype(np.int16)]
        self._asleep += 1
        self.half_deaf = self.spoken_over = False
        self._table.note(heard.astype(np.float32))
        return [*held, heard]

    def _echoed_within(self, frames: int) -> bool:
        return bool(self._subtractor.path) and self._silent < self._subtractor.delay / FRAME + frames

    def _wake(self) -> None:
        self._subtractor.rest(self._asleep)
        self._asleep = self._unchecked = 0
        self._voice, self._hint, self._drowned = _Run(SYLLABLE), _Run(SYLLABLE), _Run(WORD)
        noise = self._table.noise()
        self._gate, self._noise, self._hum = _Gate(), noise + QUIETEST, np.sqrt(noise) * FRAME
        self._last = np.zeros((5, FRAME), np.float32)

    def _guard(self, heard: Wave, played: Wave) -> list[Samples]:
        echo, source = self._subtractor.process(heard, played)
        now = np.array([heard, heard - echo, echo, source, bends(source)[1:].mean(axis=0)], np.float32)
        (_, rest, *_), (whole, left, echoed, sounded, bent) = _spectra(np.hstack([self._last, now]))
        self._last, noise = now, self._noise
        residue, at_worst = self._expected(whole, left, echoed, sounded, bent)
        clear = at_worst[SPEECH].sum() < noise[SPEECH].sum()
        # A subtraction that has gone wrong can leave more than was heard.
        self._listen(np.minimum(left, whole)[SPEECH], residue[SPEECH], at_worst[SPEECH], clear)
        if self._residue:
            self._residue.learn(left, noise, pace=0.05 if self._gate.open_for or self._voice.count else 1)

        words = rest * np.sqrt(np.maximum(1 - HUSHED * residue / (left + 1e-3), 0.05))
        hum = self._chance.standard_normal(2 * FRAME, np.float32).view(np.complex64) * self._hum
        self._gate.hold(words, rest if clear else hum)
        return self._gate.release(0 if clear and not self._voice.count else LOOK_BACK)

    def _expected(
        self, whole: Wave, left: Wave, echoed: Wave, sounded: Wave, bent: Wave
    ) -> tuple[Wave, Wave]:
        """What subtraction usually leaves of the echo, and what it may at worst."""
        if (path := self._subtractor.path) and self._on_trial and path is not self._path:
            self._path, self._residue, self._on_trial = path, Residue(path.gain), TRIAL
        if self._residue:
            usual = self._residue.expect(echoed, sounded, bent)
            self._on_trial = max(self._on_trial - 1, 0)
            if not self._on_trial:
                return usual, usual + self._residue.slack(left)
        ceiling = self._ceiling.expect(whole, sounded)
        return ceiling, ceiling

    def _listen(self, left: Wave, residue: Wave, at_worst: Wave, clear: bool) -> None:
        """A voice stands out from the worst that may be left. A hint of one, only from what is usual."""
        noise, players, gate, power = self._noise[SPEECH], self._table.players, self._gate, left.sum()
        least = max(SOFTEST * players, 2 * noise.sum(), SHARE * power)
        voice, hint = (left[left > MARGIN * (x + noise)].sum() > least for x in (at_worst, residue))
        speaks, slipped = self._voice.lasts(voice), False
        self._unchecked += hint
        if self._unchecked >= SYLLABLE or (speaks and not gate.open_for):
            self._unchecked, slipped = 0, self._subtractor.realign()
        if slipped:
            self._voice.count, gate.open_for, speaks = 0, 0, False
        gate.open_for = HANG_ON if speaks else max(gate.open_for - 1, 0)
        drowned = self._drowned.lasts(residue.sum() > DROWNED * players and power > ALOUD * players)
        aloud = bool(power > ALOUD * players)
        surely = speaks and aloud and bool(power > OVER_NOISE * noise.sum())
        self.spoken_over = surely and (not clear or self._echoed_within(STRAIGHT_AFTER))
        garbled = (self._hint.lasts(bool(hint and aloud)) or surely) and not clear
        self.half_deaf = garbled or drowned or slipped
