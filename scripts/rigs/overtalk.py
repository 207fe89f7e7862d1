"""The host and a player take turns, and talk over each other, through the echo guard. No sound is played."""

import numpy as np
import soxr

from scripts.rigs.laptop import HISS, RATE, across_the_table, pcm
from scripts.rigs.speech import speech
from voicegame.audio.echo.guard import FRAME, EchoGuard
from voicegame.audio.output import chimes

BUFFERS = 0.2  # seconds that the two streams add to any lag


def rendered(voice, *parts):
    """Chimes, sentences and (sentence, character) pairs, as the loudspeaker is given them."""
    clips = []
    for part in parts:
        text, character = (part, "host") if isinstance(part, str) else part
        clip = chimes.sound(text) if text in chimes.TUNES else voice.render(text, character)
        clips += [soxr.resample(clip, chimes.RATE, RATE) * 32767, np.zeros(round(0.15 * RATE))]
    return np.concatenate(clips[:-1])


def player(text, voice, pitch=1.0, decibels=0.0, seed=1):
    """With no silence before it."""
    words = speech(text, voice).astype(float)
    loud = np.flatnonzero(np.abs(words) > 200)
    return across_the_table(soxr.resample(words[loud[0] : loud[-1]], RATE * pitch, RATE), decibels, seed)


class Overtalk:
    def __init__(self, echo, lag=0.0, hiss=HISS):
        """`echo` is an Echo, and `lag` what it was given."""
        self.echo, self._late, self._guard = echo, BUFFERS + lag, EchoGuard()
        self._hiss = hiss
        self._chance = np.random.default_rng(0)
        self._coming = np.zeros(round(BUFFERS * RATE))
        self.half_deaf = self.spoken_over = False

    def slip(self, seconds):
        """The echo comes that much later from now on."""
        self._late += seconds
        count = round(seconds * RATE)
        self._coming = np.pad(self._coming, (count, 0)) if count > 0 else self._coming[-count:]

    def scene(self, host=(), words=(), at=0.0, after=1.5):
        """What the ear is given, when a player starts `at` seconds after the host is first heard."""
        start = round((self._late + at) * RATE)
        size = max(len(host) + round(self._late * RATE), start + len(words)) + round(after * RATE)
        size += -size % FRAME
        played = pcm(np.pad(host, (0, size - len(host))))
        self._coming = np.concatenate([self._coming, self.echo(played)])
        heard, self._coming = self._coming[:size], self._coming[size:]
        heard += (
            np.pad(words, (start, size - start - len(words))) + self._chance.normal(size=size) * self._hiss
        )
        frames, self.half_deaf, self.spoken_over = [], False, False
        for pair in zip(pcm(heard).reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True):
            frames += self._guard.process(*pair)
            self.half_deaf |= self._guard.half_deaf
            self.spoken_over |= self._guard.spoken_over
        return np.concatenate(frames)
