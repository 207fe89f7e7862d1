"""A virtual room for tests and scripts: speak into its microphone, and listen to what comes out.

with Room(echo=10, ears=["ben"]) as room:
    program = room.start("play", "happy-families", "--players", "Alice")
    program.expect("Alice")
    room.wait_quiet()
    asked = room.say("robin please may i have missus bun")
    room.first_sound_after(asked)
    room.wait_quiet()
    assert "not at home" in room.heard(asked, ["not at home", "here you are"])

Every moment is a time.monotonic(). Sound is int16 mono at 16 kHz.
"""

import functools
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from scripts.rigs.command import INTERRUPTIBLE, VOICEGAME
from scripts.rigs.laptop import RAW, across_the_table, pcm
from scripts.rigs.speech import RATE, speech
from voicegame.audio.models import find_model

ROOT = Path(__file__).resolve().parents[2]
AUDIBLE = 200
RINGING = 0.2  # seconds of it that follow a player's words
REPORT = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"


def until(condition, timeout=15, what="the condition"):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(0.02)
    return result


def without_closing_silence(samples):
    loud = np.flatnonzero(np.abs(samples.astype(int)) > AUDIBLE)
    return samples[: loud[-1] + 1] if len(loud) else samples


@functools.cache
def _model():
    import vosk

    vosk.SetLogLevel(-1)
    return vosk.Model(str(find_model(download=False)))


def transcribe(samples, phrases=None):
    """What plain Vosk hears, choosing among the words of `phrases` if there are any."""
    import vosk

    grammar = [json.dumps([*(phrase.lower() for phrase in phrases), "[unk]"])] if phrases else []
    recogniser = vosk.KaldiRecognizer(_model(), RATE, *grammar)
    padded = np.pad(samples, RATE // 3)
    results = [
        recogniser.Result()
        for start in range(0, len(padded), 4000)
        if recogniser.AcceptWaveform(padded[start : start + 4000].tobytes())
    ]
    return " ".join(filter(None, (json.loads(r)["text"] for r in [*results, recogniser.FinalResult()])))


class Program:
    """A running command. `lines` is its standard output so far, and `errors` its standard error."""

    def __init__(self, command, env):
        pipe = subprocess.PIPE
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [*INTERRUPTIBLE, *command], env=env, stdin=pipe, stdout=pipe, stderr=pipe, text=True
        )
        self.lines, self.errors = [], []
        self._next = 0
        self._readers = [
            threading.Thread(target=self._collect, args=pair, daemon=True)
            for pair in ((self.process.stdout, self.lines), (self.process.stderr, self.errors))
        ]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(stream, lines):
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def expect(self, pattern, timeout=20):
        """The next line that matches, in any letter case. Lines before it are passed over."""
        deadline, first = time.monotonic() + timeout, self._next
        while True:
            running = self._readers[0].is_alive()
            for number, line in enumerate(self.lines[first:], first):
                if re.search(pattern, line, re.IGNORECASE):
                    self._next = number + 1
                    return line
            if not running or time.monotonic() > deadline:
                report = [*self.lines[:first][-8:], "-- looked from here --", *self.lines[first:]]
                report += [f"-- exit status {self.process.poll()}; standard error --", *self.errors]
                raise AssertionError(f"no line matched {pattern!r}:\n" + "\n".join(report))
            time.sleep(0.02)

    def rendering(self):
        """Whether its voice is making a sentence, or waiting for a processor on which to."""
        with suppress(OSError):  # a process or thread that has just ended
            for children in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
                for child in (Path("/proc", pid) for pid in children.read_text().split()):
                    if b"voice_worker" in (child / "cmdline").read_bytes() and any(
                        stat.read_text().rpartition(") ")[2][0] in "RD" for stat in child.glob("task/*/stat")
                    ):
                        return True
        return False

    def close(self):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


class _Tape:
    def __init__(self, source, env):
        self.process = subprocess.Popen(
            ["parec", "-d", source, *RAW, "--latency-msec=30"], env=env, stdout=subprocess.PIPE
        )
        self.blocks = []  # (when it began, samples)
        self.last_sound = 0.0
        threading.Thread(target=self._record, daemon=True).start()

    def _record(self):
        with self.process.stdout as stream:
            while data := stream.read(RATE // 50 * 2):
                samples = np.frombuffer(data, np.int16)
                self.blocks.append((time.monotonic() - 0.02, samples))
                if samples.max() > AUDIBLE:
                    self.last_sound = time.monotonic()


class Room:
    """`ears=["ben"]` adds the device ear_ben. `env` has a VOICEGAME_HOME of the room's own.

    `echo` is in decibels over the players, or None for no echo at all; `lag` is in seconds.
    `near` puts the players at the microphone, for a test of something other than hearing.

    `hiss` gives the microphone the faintest noise, as a real one has. Without it, ten seconds in which
    nobody speaks make the host break in to say that the microphone is silent.
    """

    def __init__(self, echo=0, lag=0, ears=(), hiss=False, near=False):
        self._hiss, self._near = hiss, near
        self._options = [] if echo is None else ["--echo", str(echo), "--lag", str(lag)]
        self._options += [word for ear in ears for word in ("--ear", ear)]
        self._programs = []

    def __enter__(self):
        command = [ROOT / "scripts/virtual-room", *self._options, sys.executable, "-c", REPORT]
        env = os.environ | {"PYTHON": sys.executable}
        self._room = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        report = self._room.stdout.readline()
        assert report, "the virtual room did not start"
        self._home = tempfile.TemporaryDirectory()
        self.env = json.loads(report) | {"VOICEGAME_HOME": self._home.name}
        self.server_pid = int(self.env["ROOM_PID"])
        self._tapes = {ear: _Tape(f"{ear}.monitor", self.env) for ear in self.env["ROOM_EARS"].split()}
        self._tapes[None] = _Tape(self.env["ROOM_SPEAKER"], self.env)
        if self._hiss:
            command = ["pacat", "-d", self.env["ROOM_MIC"], *RAW, "--latency-msec=2000", "--volume=2600"]
            self._programs.append(Program([*command, "/dev/urandom"], self.env))
        until(lambda: all(tape.blocks for tape in self._tapes.values()), what="the recorders")
        return self

    def __exit__(self, *_):
        for program in self._programs:
            program.close()
        for tape in self._tapes.values():
            tape.process.kill()
            tape.process.wait()
        with suppress(ProcessLookupError):
            os.kill(self.server_pid, signal.SIGCONT)
        self._room.communicate()
        errors = Path(self._home.name, "errors.log")
        unforeseen = errors.exists() and errors.read_text()
        self._home.cleanup()
        assert not unforeseen, unforeseen

    def start(self, *arguments, env=None, under=()):
        command = [*under, VOICEGAME, *map(str, arguments)]
        self._programs.append(Program(command, self.env | {k: str(v) for k, v in (env or {}).items()}))
        return self._programs[-1]

    def say(self, text, voice="slt"):
        """From a metre away. Returns the moment that the words ended, which is before the room is still."""
        words = without_closing_silence(speech(text, voice))
        if self._near:
            return self._send(words)
        heard = pcm(across_the_table(words))[: len(words) + round(RINGING * RATE)]
        return self._send(heard) - RINGING

    def play(self, samples):
        """Into the microphone, without its closing silence. Returns the moment that it ended."""
        return self._send(without_closing_silence(samples))

    def _send(self, samples):
        # The server is given seconds in hand, or a busy machine would put gaps into the words.
        command = [
            "paplay",
            "-d",
            self.env["ROOM_MIC"],
            *RAW,
            "--latency-msec=4000",
            "--process-time-msec=10",
        ]
        subprocess.run(command, input=samples.tobytes(), env=self.env, check=True, timeout=120)
        return time.monotonic()

    def mark(self):
        return time.monotonic()

    def _tape(self, device):
        return self._tapes[device if device in self._tapes else f"ear_{device}"]

    def sound(self, since, device=None):
        blocks = [samples for at, samples in self._tape(device).blocks[:] if at >= since]
        return np.concatenate([np.zeros(0, np.int16), *blocks])

    def first_sound_after(self, moment, device=None, timeout=15):
        """Waits for a sound, and returns the moment that it began."""
        tape = self._tape(device)
        until(lambda: tape.last_sound > moment + 0.03, timeout, "a sound")
        return next(at for at, samples in tape.blocks[:] if at >= moment and samples.max() > AUDIBLE)

    def wait_quiet(self, quiet=0.7, timeout=90):
        """Until no device has sounded for `quiet` seconds, counted from now at the earliest.

        On a busy machine the gap between two sentences can be any length, so time that a program spends
        making the next one is not quiet. Nor is time that has yet to reach the tapes.
        """
        start, tapes = time.monotonic(), self._tapes.values()

        def is_quiet():
            nonlocal start
            if any(program.rendering() for program in self._programs):
                start = time.monotonic()
            recorded = min(tape.blocks[-1][0] for tape in tapes)
            return recorded - max(start, *(tape.last_sound for tape in tapes)) > quiet

        until(is_quiet, timeout, "quiet")

    def heard(self, since, phrases=None, device=None):
        return transcribe(self.sound(since, device), phrases)
