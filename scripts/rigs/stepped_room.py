"""A room in which time passes only as sound does, so that a conversation goes the same way on any machine.

with SteppedRoom(echo=0) as room:
    room.start("play", "happy-families", "--players", "Alice")
    room.wait_quiet()
    asked = room.say("robin please may i have missus bun")
    room.expect("not at home")

The program runs in this process, whole but for its sounddevice streams and its keyboard: the real loop, ear,
echo guard and voice. The room makes a block of sound whenever the program asks for one. Making a reply takes
none of the room's time. Every moment is in seconds on the room's clock, and sound is int16 mono at 16 kHz.
"""

import io
import re
import time
from contextlib import ExitStack, redirect_stdout
from types import SimpleNamespace
from unittest import mock

import numpy as np

from scripts.rigs.laptop import HISS, RATE, Echo, across_the_table, pcm
from scripts.rigs.overtalk import BUFFERS
from scripts.rigs.room import AUDIBLE, transcribe, without_closing_silence
from scripts.rigs.speech import speech
from voicegame.audio.devices import stream_worker
from voicegame.audio.devices.device import Device
from voicegame.audio.input.microphone import Microphone
from voicegame.audio.output import mouth
from voicegame.cli.commands import voicegame
from voicegame.loop import wiring
from voicegame.loop.inputs import Typed

BLOCK = round(stream_worker.BLOCK * RATE)  # samples
NO_KEYS = SimpleNamespace(typing=False, key_pressed=lambda: False, close=lambda: None)


class _Stream:
    """In place of the process that holds a device's stream."""

    def __init__(self, device):
        self.device, self.number, self.rest, self.began = device, 0, np.zeros(0, np.int16), None

    def send(self, number, sound):
        self.number, self.began, self.rest = number, None, np.frombuffer(sound, np.int16)

    def play(self, now):
        block, number = self.rest[:BLOCK], self.number
        if len(block):
            self.rest, self.began = self.rest[BLOCK:], self.began or now
            self.device._take(("playing", number, self.began, not len(self.rest)))
        return np.pad(block, (0, BLOCK - len(block)))

    def close(self):
        pass


class SteppedRoom:
    """`echo` is in decibels over the players, or None for none, and `lag` in seconds.

    An earphone is any name that is given to --earphone. `lines` is what the program has printed.
    """

    def __init__(self, echo=0, lag=0.0, seed=0):
        self._echo = Echo(-200 if echo is None else echo, BUFFERS + lag, seed=seed)
        self._chance = np.random.default_rng(seed)
        self._coming = np.zeros(0)  # to the microphone, from now on
        self._echoing = np.zeros(0)
        self._tapes = {}  # by device: each block's moment and samples
        self._blocks, self._last_sound = 0, 0.0
        self._patches, self._program = ExitStack(), ExitStack()

    def __enter__(self):
        take = Microphone.next

        def next_block(microphone, timeout):
            while not (block := take(microphone, 0)):
                self._pass_a_block()
            return block

        for owner, name, stand_in in (
            (Device, "_open", lambda device, *wanted: self._open(device, wanted[0])),
            (Device, "_watch", lambda device: None),
            (Microphone, "next", next_block),
            (wiring, "Keyboard", lambda *_, **__: NO_KEYS),
            (wiring, "play", self._assemble),
            (mouth, "OVERDUE", 3600),
        ):
            self._patches.enter_context(mock.patch.object(owner, name, stand_in))
        return self

    def __exit__(self, *_):
        with self._patches:
            self._program.close()

    # The program.

    def start(self, *arguments):
        """Any program that is running is closed first."""
        self._program.close()
        self._streams, self._microphone, self._printed, self._read = {}, None, io.StringIO(), 0
        with redirect_stdout(self._printed):
            voicegame([*map(str, arguments)] or ["play"], standalone_mode=False)

    def _assemble(self, plan, channels, seed, resume=False):
        self.loop, opening = wiring.assemble(plan, channels, seed, resume, self._program)
        self.loop.clock = lambda: self.now
        self.loop.begin(opening)

    def _open(self, device, wanted):
        device.name = device.route = wanted or device._kind
        device.rate, device.latency, device._key = RATE, stream_worker.LATENCY, None
        device._worker = _Stream(device)
        if device._kind == "input":
            self._microphone = device
        else:
            self._streams[wanted or None] = device._worker

    @property
    def lines(self):
        return self._printed.getvalue().splitlines()

    def type(self, line):
        self.loop.inbox.put(Typed(line))
        self._step()

    def expect(self, pattern, within=10):
        """The next line that matches, in any letter case. Lines before it are passed over."""

        def found():
            unread = enumerate(self.lines[self._read :], self._read + 1)
            return next(((n, x) for n, x in unread if re.search(pattern, x, re.IGNORECASE)), None)

        self.until(found, within, f"a line like {pattern!r}, after line {self._read}")
        self._read, line = found()
        return line

    # Time.

    @property
    def now(self):
        return 1 + self._blocks * BLOCK / RATE

    def wait(self, seconds):
        end = self.now + seconds
        self.until(lambda: self.now >= end, seconds + 1)

    def wait_quiet(self, quiet=0.5, within=180):
        """Until the host has finished, and no device has sounded for so long."""
        start = self.now
        self.until(
            lambda: not self._speaking and self.now - max(start, self._last_sound) > quiet, within, "quiet"
        )

    def until(self, condition, within, what="the condition"):
        deadline = self.now + within
        while not condition():
            assert self.now < deadline, "\n".join([f"waited {within} s for {what}:", *self.lines])
            self._step()

    def stall(self, seconds):
        """Sound goes on, but the program's loop is kept waiting, as it is on a busy machine."""
        for _ in range(round(seconds * RATE / BLOCK)):
            self._pass_a_block()

    def _step(self):
        if self.loop.running:
            with redirect_stdout(self._printed):
                self.loop.step()
        else:
            self._pass_a_block()

    @property
    def _speaking(self):
        return bool(self.loop.outlets.mouth and self.loop.outlets.mouth.busy)

    def _wait_for_the_voice(self):
        deadline = time.monotonic() + 120
        while self._speaking and not (
            any(len(stream.rest) for stream in self._streams.values())
            and all(piece.sound is not None for piece in self.loop.outlets.mouth._queue.copy())
        ):
            assert time.monotonic() < deadline, "the voice is stuck"
            time.sleep(0.001)

    def _pass_a_block(self):
        self._wait_for_the_voice()
        start, played = self.now, {name: stream.play(self.now) for name, stream in self._streams.items()}
        self._blocks += 1
        for name, block in played.items():
            self._tapes.setdefault(name, []).append((start, block))
            self._last_sound = self.now if block.max() > AUDIBLE else self._last_sound
        self._echoing = np.concatenate([self._echoing, self._echo(played.get(None, np.zeros(BLOCK)))])
        heard = self._chance.normal(size=BLOCK) * HISS
        for source in (self._coming[:BLOCK], self._echoing[:BLOCK]):
            heard[: len(source)] += source
        self._coming, self._echoing = self._coming[BLOCK:], self._echoing[BLOCK:]
        if self._microphone:
            self._microphone._take(("heard", start, pcm(heard).tobytes(), False))
        self._wait_for_the_voice()

    # The players.

    def begin_to_say(self, text, voice="slt"):
        """From a metre away. Returns the moment at which the words will end."""
        words = without_closing_silence(speech(text, voice))
        self.begin_to_play(across_the_table(words))
        return self.now + len(words) / RATE

    def begin_to_play(self, sound):
        self._coming = np.pad(self._coming, (0, max(len(sound) - len(self._coming), 0)))
        self._coming[: len(sound)] += sound

    def say(self, text, voice="slt"):
        ended = self.begin_to_say(text, voice)
        self.wait(ended - self.now)
        return ended

    def sound(self, since, device=None):
        return np.concatenate([np.zeros(0, np.int16), *(x for at, x in self._tapes[device] if at >= since)])

    def heard(self, since, phrases=None, device=None):
        return transcribe(self.sound(since, device), phrases)
