"""Says things in order, each on its own device. One thread renders and another plays."""

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import soxr
from numpy.typing import NDArray

from ...errors import BadInput, Trouble
from ..notices import Fault, Post
from ..worker import background
from .chimes import RATE, Sound, sound
from .speaker import Speaker, WavSpeaker
from .voices import Voice, sentences

BREATH = 0.2  # seconds between sentences
CLIP_RATE = 16_000
READY_WITHIN = 2.0
OVERDUE = 5.0  # seconds past its end, after which a device that has not finished a sound is given up on
SILENCE: Sound = np.zeros(0, np.float32)


@dataclass(frozen=True)
class Speech:
    """`sound` plays before the text. `device` is an earphone, or None for the loudspeaker."""

    text: str
    voice: str = "host"
    sound: str | None = None
    device: str | None = None
    clip: NDArray[np.int16] | None = field(default=None, compare=False)  # from the ear, in place of the text


@dataclass(eq=False)
class _Piece:
    """A sentence, or a chime if it has no text."""

    speech: Speech
    text: str = ""
    sound: Sound | None = None


def _amplify(samples: Sound, volume: float) -> Sound:
    """Peaks are rounded off, not clipped."""
    rounded: Sound = 0.95 * np.tanh(samples * (volume / 0.95))
    return rounded


class Mouth:
    """Owns its voice and its speakers, and closes them. `speed` is 0.5 to 3, `volume` 0.1 to 2."""

    def __init__(self, voice: Voice, speaker: Speaker | WavSpeaker, post: Post) -> None:
        self.speed = 1.0
        self.volume = 1.0
        self._voice = voice
        self._post = post
        self._outputs: dict[str | None, Speaker | WavSpeaker] = {None: speaker}
        self._queue: deque[_Piece] = deque()  # the first is being said
        self._ahead: deque[_Piece] = deque(maxlen=100)
        self._changed = threading.Condition()
        self._mute = self._unwritable = self._closed = False
        background(self._render_all)
        background(self._play_all)

    @property
    def voice(self) -> Voice:
        return self._voice

    @voice.setter
    def voice(self, voice: Voice) -> None:
        old, self._voice = self._voice, voice
        if old is not voice:
            old.close()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def replaying(self) -> bool:
        with self._changed:
            return bool(self._queue) and self._queue[0].speech.clip is not None

    def add_earphone(self, device: str) -> None:
        if not device.strip():
            raise BadInput("An earphone needs a device name. Give part of it, as in Ben=USB.")
        if device in self._outputs:
            return
        earphone = Speaker(device, self._post, earphone=True)
        if earphone.route == self._outputs[None].route:
            earphone.close()
            raise BadInput(f"{device!r} is the loudspeaker itself. Name another device as the earphone.")
        self._outputs = self._outputs | {device: earphone}

    def say(self, speeches: Iterable[Speech]) -> None:
        with self._changed:
            for speech in speeches:
                if speech.sound:
                    self._queue.append(_Piece(speech, sound=sound(speech.sound)))
                self._queue.extend(self._pieces(speech))
            self._changed.notify_all()

    def ready(self, speech: Speech) -> None:
        """Wait, but not for long, until this could start at once."""
        first = self._pieces(speech)[:1]
        with self._changed:
            self._ahead.extendleft(first)
            self._changed.notify_all()
            self._changed.wait_for(
                lambda: self._mute or all(piece.sound is not None for piece in first), READY_WITHIN
            )

    def stop(self) -> None:
        with self._changed:
            self._queue.clear()
            for output in self._outputs.values():
                output.hush()
            self._changed.notify_all()

    def wait(self) -> None:
        """Until all is said. A stuck device or voice is given up on within seconds."""
        with self._changed:
            while self._queue and not self._closed:
                self._changed.wait(0.5)  # Windows sees Ctrl-C only between waits

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._queue.clear()
            self._changed.notify_all()
        for part in (*self._outputs.values(), self._voice):
            part.close()

    def _pieces(self, speech: Speech) -> list[_Piece]:
        if speech.clip is not None:
            clip = speech.clip.astype(np.float32) / max(np.abs(speech.clip.astype(np.float32)).max(), 1)
            return [_Piece(speech, speech.text, soxr.resample(clip * np.float32(0.8), CLIP_RATE, RATE))]
        return [
            _Piece(speech, text, self._voice.cached(text, speech.voice, self.speed))
            for text in sentences(speech.text)
        ]

    def _render_all(self) -> None:
        while True:
            with self._changed:
                piece = next((piece for piece in self._queue if piece.sound is None), None)
                if self._closed:
                    return
                if piece is None and not self._ahead:
                    self._changed.wait()
                    continue
                piece = piece or self._ahead.popleft()
            self._render(piece)

    def _render(self, piece: _Piece) -> None:
        voice, mute = self._voice, False
        try:
            piece.sound = voice.render(piece.text, piece.speech.voice, self.speed)
        except Trouble:
            if voice is not self._voice or self._closed:
                return
            mute = True
        if mute != self._mute:
            self._post(Fault("voice", "lost" if mute else "back"))
        with self._changed:
            if mute and self._mute:  # twice running: do not wait out every sentence
                self._ahead.clear()
                for waiting in self._queue:
                    waiting.sound = SILENCE if waiting.sound is None else waiting.sound
            self._mute = mute
            self._changed.notify_all()

    def _play_all(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closed or (self._queue and self._queue[0].sound is not None)
                )
                if self._closed:
                    return
                piece = self._queue[0]
            self._play(piece)
            with self._changed:
                if not self._current(piece):
                    continue
                self._queue.popleft()
                self._changed.notify_all()

    def _current(self, piece: _Piece) -> bool:
        return bool(self._queue) and self._queue[0] is piece

    def _play(self, piece: _Piece) -> None:
        device = piece.speech.device
        output = self._outputs.get(device)
        if output is None or (device is not None and (output.lost or self._is_loudspeaker(output))):
            self._post(Fault("speaker", "lost", device))
            return
        if piece.sound is None or not len(piece.sound) or output.lost or self._unwritable:
            return
        with self._changed:  # so that `stop` comes wholly before or wholly after
            if not self._current(piece):
                return
            # A device goes on sounding what it has taken, so the pause lasts at least that long.
            # A WAV file has its own pauses.
            breath = BREATH / self.speed if piece.text and len(self._queue) > 1 else 0
            pause = max(output.latency, breath) if output.latency else 0
            try:
                done = output.play(np.pad(_amplify(piece.sound, self.volume), (0, round(pause * RATE))))
            except OSError:  # a file on a full disk
                self._unwritable = True
                self._post(Fault("speaker", "lost"))
                return
        done.wait(len(piece.sound) / RATE + OVERDUE)

    def _is_loudspeaker(self, earphone: Speaker | WavSpeaker) -> bool:
        loudspeaker = self._outputs[None]
        return earphone.route == loudspeaker.route and not loudspeaker.lost
