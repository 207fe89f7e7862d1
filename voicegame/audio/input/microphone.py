"""The table's sound, at the rate that Vosk needs and without the host's own voice."""

import math
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from typing import NamedTuple

import numpy as np
import soxr

from ..devices.device import Device
from ..echo.guard import FRAME, RATE, EchoGuard, Samples
from ..notices import Fault, Post
from ..output.speaker import Speaker, WavSpeaker
from ..worker import Message

SILENT_FOR = 10.0  # seconds of nothing but zeros, from launch, that earn a hint
SETTLED = 0.03  # seconds by when the speaker has said what it played; no echo is so quick
BACKLOG = 1200  # blocks, about a minute, that are kept for a host that is busy


class Block(NamedTuple):
    samples: Samples  # mono, at 16 kHz
    ended: float  # the time.monotonic() at which it was heard, however late it is taken


class Microphone(Device):
    def __init__(self, name: str | None, post: Post, speaker: Speaker | WavSpeaker | None = None) -> None:
        self._speaker = speaker if isinstance(speaker, Speaker) else None
        self._guard = EchoGuard()
        self._blocks: SimpleQueue[Block | None] = SimpleQueue()
        self._resampler: soxr.ResampleStream | None = None
        self._spare: Samples = np.zeros(0, np.int16)  # less than a frame
        self._behind = 0.0  # seconds of sound taken in and not yet framed
        self._missed = self._spoken_over = -math.inf
        self._zeros: float | None = 0.0
        super().__init__("input", name, post)

    def blocks(self) -> Iterator[Samples]:
        """Until `close`."""
        while (block := self._blocks.get()) and not self._closed.is_set():
            yield block.samples

    def next(self, timeout: float) -> Block | None:
        try:
            return self._blocks.get(timeout=timeout)
        except Empty:
            return None

    def missed_speech_since(self, moment: float) -> bool:
        """Whether a player's words could have been lost or garbled since that time.monotonic()."""
        return self.lost or self._missed >= moment

    def spoken_over_since(self, moment: float) -> bool:
        """Whether somebody surely spoke over the host's echo, or straight after it."""
        return self._spoken_over >= moment

    @property
    def hears_host(self) -> bool:
        """With Bluetooth, the host goes on for a while after it has finished."""
        return self._guard.echoing

    def close(self) -> None:
        super().close()
        self._blocks.put(None)

    def _take(self, message: Message) -> None:
        _, start, data, overflowed = message
        samples = np.frombuffer(data, np.int16)
        self._watch_for_zeros(samples)
        if (resampler := self._resampler) is None:  # a new stream, perhaps at a new rate
            resampler = self._resampler = soxr.ResampleStream(self.rate, RATE, 1, "float32", "MQ")
            self._spare, self._behind, self._missed = self._spare[:0], 0.0, start
        start -= self._behind
        resampled = resampler.resample_chunk(samples.astype(np.float32))
        waiting = np.concatenate([self._spare, resampled.round().clip(-32768, 32767).astype(np.int16)])
        count = len(waiting) // FRAME * FRAME
        block, self._spare = waiting[:count], waiting[count:]
        self._behind += len(samples) / self.rate - count / RATE
        if self._speaker and count:
            block = self._without_echo(block, self._speaker.played(start - SETTLED, count), start)
        if overflowed or self._blocks.qsize() > BACKLOG:
            self._missed = start + count / RATE
        if len(block) and self._blocks.qsize() <= BACKLOG:
            self._blocks.put(Block(block, start + count / RATE))

    def _without_echo(self, heard: Samples, played: Samples, start: float) -> Samples:
        frames = [heard[:0]]
        for at in range(0, len(heard), FRAME):
            frames += self._guard.process(heard[at : at + FRAME], played[at : at + FRAME])
            if self._guard.half_deaf:
                self._missed = max(self._missed, start + at / RATE)
            if self._guard.spoken_over:
                self._spoken_over = start + at / RATE
        return np.concatenate(frames)

    def _watch_for_zeros(self, samples: Samples) -> None:
        if self._zeros is not None:
            self._zeros = None if samples.any() else self._zeros + len(samples) / self.rate
            if self._zeros is not None and self._zeros > SILENT_FOR:
                self._zeros = None
                self._post(Fault("microphone", "silent"))

    def _interrupted(self) -> None:
        self._resampler = None  # soxr also complains at length of any that is alive at exit
        self._guard = EchoGuard()  # it may come back as another device
