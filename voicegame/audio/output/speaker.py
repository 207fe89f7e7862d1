"""Where sound goes: a loudspeaker, an earphone or a WAV file. Each plays one clip at a time."""

import threading
import time
import wave
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from ...errors import BadInput
from ..devices.device import Device
from ..devices.stream_worker import BLOCK
from ..echo import guard
from ..notices import Post
from ..worker import Message
from .chimes import RATE, Sound

NEWS_WITHIN = 1.0  # seconds


def _pcm(sound: Sound, rate: int) -> NDArray[np.int16]:
    return np.asarray(soxr.resample(sound, RATE, rate).clip(-1, 1) * 32767, np.int16)


@dataclass
class Clip:
    number: int
    samples: NDArray[np.int16]  # at the echo guard's rate
    sent: float = 0.0
    began: float = 0.0  # until the device says
    blocks: int = 0  # that it has taken
    hushed: bool = False
    begun: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)


class Speaker(Device):
    """The stream stays open between clips, or a Bluetooth speaker would swallow each first word."""

    def __init__(self, name: str | None, post: Post, *, earphone: bool = False) -> None:
        self._clips = deque([Clip(0, np.zeros(0, np.int16))], maxlen=32)
        super().__init__("earphone" if earphone else "output", name, post)

    def play(self, sound: Sound) -> threading.Event:
        """Start playing. The event is set when the device has taken it all, is hushed or is lost."""
        clip = Clip(self._clips[-1].number + 1, _pcm(sound, guard.RATE), time.monotonic())
        self._clips.append(clip)
        if self.lost:
            self._interrupted()
        else:
            self._worker.send(clip.number, _pcm(sound, self.rate).tobytes())
        return clip.done

    def hush(self) -> None:
        self._worker.send(0, b"")
        self._interrupted()

    def played(self, start: float, count: int) -> NDArray[np.int16]:
        """What was given to the device from that time on, for the echo guard."""
        samples = np.zeros(count, np.int16)
        for clip in self._clips.copy():
            # On a busy machine its echo can be here before the news that it has begun.
            if clip.number and not clip.hushed and clip.sent + BLOCK < start:
                clip.begun.wait(NEWS_WITHIN)
                clip.begun.set()
            offset = round((start - clip.began) * guard.RATE)
            if -count < offset < len(clip.samples):
                sounded = clip.samples[: round(clip.blocks * BLOCK * guard.RATE) if clip.hushed else None]
                part = sounded[max(offset, 0) : offset + count]
                samples[max(-offset, 0) :][: len(part)] = part
        return samples

    def _take(self, message: Message) -> None:
        _, number, began, finished = message
        for clip in self._clips.copy():
            if clip.number == number:
                clip.began, clip.blocks = began, clip.blocks + 1
                clip.begun.set()
                if finished:
                    clip.done.set()

    def _interrupted(self) -> None:
        if not (clip := self._clips[-1]).done.is_set():
            clip.hushed = True
            clip.done.set()


class WavSpeaker:
    """Takes sound as fast as it comes. The file is a whole WAV after every clip."""

    latency = 0.0
    lost = False
    route = ""

    def __init__(self, path: Path | str) -> None:
        try:
            self._file = open(path, "wb", buffering=0)  # noqa: SIM115
            self._wav = wave.open(self._file, "wb")  # noqa: SIM115
            self._wav.setparams((1, 2, RATE, 0, "NONE", ""))
            self._wav.writeframes(b"")
            self._file.seek(0, 1)
        except OSError as error:
            self.close()
            raise BadInput(f"Cannot write {path}: {error.strerror}. Name another file.") from error

    def play(self, sound: Sound) -> threading.Event:
        self._wav.writeframes(_pcm(sound, RATE).tobytes() + bytes(RATE // 10 * 2))
        done = threading.Event()
        done.set()
        return done

    def hush(self) -> None:
        """What is written stays written."""

    def close(self) -> None:
        with suppress(OSError, AttributeError, ValueError), self._file:  # full, never opened or closed
            self._wav.close()
