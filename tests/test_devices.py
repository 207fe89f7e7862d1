"""Real sounddevice in the virtual room."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

from scripts.rigs.room import Program, Room, transcribe, until
from scripts.rigs.speech import speech
from voicegame.audio.input import microphone as microphone_module
from voicegame.audio.input.microphone import Microphone
from voicegame.audio.notices import Fault
from voicegame.audio.output.mouth import Mouth, Speech
from voicegame.audio.output.speaker import Speaker
from voicegame.audio.output.voices import open_voice
from voicegame.errors import BadInput

pytestmark = pytest.mark.slow
PHRASES = ["not at home", "here you are", "thank you", "stop", "you hold the baker"]
LONG = "You hold the baker. " * 20


class Table:
    def __init__(self, room, stack):
        self.room, self.posted, self.blocks = room, [], [np.zeros(0, np.int16)]
        speaker = Speaker(None, self.posted.append)
        self.mouth = stack.enter_context(closing(Mouth(open_voice(), speaker, self.posted.append)))
        self.microphone = stack.enter_context(closing(Microphone(None, self.posted.append, speaker)))
        threading.Thread(target=self.blocks.extend, args=[self.microphone.blocks()], daemon=True).start()

    def say(self, *speeches):
        self.mouth.say(speeches)
        self.mouth.wait()

    def expect(self, *notices):
        until(lambda: set(notices) <= set(self.posted), 20, notices)

    def heard(self):
        return transcribe(np.concatenate(self.blocks), PHRASES)

    def pactl(self, *arguments):
        return subprocess.check_output(["pactl", *arguments], text=True)


@pytest.fixture
def sit_down(monkeypatch):
    with ExitStack() as stack:

        def sit_down(**options):
            room = stack.enter_context(Room(near=True, **options))
            for name, value in room.env.items():
                monkeypatch.setenv(name, value)
            return Table(room, stack)

        yield sit_down


def test_the_host_hears_a_player_and_not_itself(sit_down, capfd):
    table = sit_down(echo=0)
    start = table.room.mark()
    table.say(Speech("Not at home. Here you are."))
    assert table.microphone.missed_speech_since(start)
    table.room.wait_quiet(0.3)
    quiet = table.room.mark()
    table.room.play(speech("thank you"))  # close up, since plain Vosk is the judge
    table.room.wait_quiet(0.5)
    assert table.room.heard(start, PHRASES) == "not at home here you are"
    assert table.heard() == "thank you"
    assert not table.microphone.missed_speech_since(quiet + 0.5)
    assert table.posted == []
    assert not capfd.readouterr().err


def test_stop_is_at_once_and_drops_the_queue(sit_down):
    table = sit_down()
    start = table.room.mark()
    table.mouth.say([Speech(LONG), Speech("Thank you.")])
    table.room.first_sound_after(start)
    table.mouth.stop()
    assert not table.mouth.busy
    table.say(Speech("Not at home."))
    table.room.wait_quiet(0.3)
    heard = table.room.heard(start, PHRASES)
    assert heard.endswith("at home")
    assert heard.count("baker") < 2


def test_an_earphone_keeps_its_secret_even_if_its_stream_is_moved(sit_down):
    table = sit_down(ears=["ann", "ben"])
    for name, complaint in [("kitchen", "ear_ann, ear_ben"), ("ear", "More than one"), ("default", "loud")]:
        with pytest.raises(BadInput, match=complaint):
            table.mouth.add_earphone(name)
    table.mouth.add_earphone("ANN")
    start = table.room.mark()
    table.say(Speech("You hold the baker.", device="ANN"), Speech("Stop.", device="never added"))
    assert Fault("speaker", "lost", "never added") in table.posted
    stream = table.pactl("list", "short", "sink-inputs").splitlines()[-1].split()[0]
    table.pactl("move-sink-input", stream, "speaker")  # as a server does when an earphone is unplugged
    table.expect(Fault("speaker", "lost", "ANN"))
    table.say(Speech("Thank you.", device="ANN"))
    table.expect(Fault("speaker", "back", "ANN"))
    assert table.room.heard(start, PHRASES, "ann").startswith("you hold the baker")
    assert not table.room.sound(start).any()
    assert not table.room.sound(start, "ben").any()


def test_frozen_devices_are_reported_and_picked_up_again(sit_down, monkeypatch):
    monkeypatch.setattr(microphone_module, "SILENT_FOR", 0.3)
    table = sit_down(echo=None)
    table.expect(Fault("microphone", "silent"))
    os.kill(table.room.server_pid, signal.SIGSTOP)
    table.say(Speech(LONG))
    table.expect(Fault("speaker", "lost"), Fault("microphone", "lost"))
    assert table.microphone.missed_speech_since(time.monotonic())
    os.kill(table.room.server_pid, signal.SIGCONT)
    table.expect(Fault("speaker", "back"), Fault("microphone", "back"))
    start = table.room.play(speech("stop"))
    table.say(Speech("Not at home."))
    table.room.wait_quiet(0.3)
    assert table.room.heard(start, PHRASES).endswith("at home")
    assert table.heard() == "stop"
    assert table.posted.count(Fault("microphone", "silent")) == 1
    table.posted.clear()
    os.kill(table.room.server_pid, signal.SIGKILL)
    table.expect(Fault("speaker", "lost"), Fault("microphone", "lost"))


def test_no_worker_outlives_a_killed_program_even_with_the_server_frozen():
    script = (
        "from voicegame.audio.input.microphone import *; from voicegame.audio.output.voices import *;"
        "parts = Microphone(None, print), Speaker('ann', print, earphone=True), open_voice();"
        "print('up', flush=True); input()"
    )

    def family(pid):
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return [p for file in lists for child in file.read_text().split() for p in (child, *family(child))]

    def running(pid):
        try:
            return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return False

    with (
        Room(None, ears=["ann"]) as room,
        closing(Program([sys.executable, "-c", script], room.env)) as program,
    ):
        program.expect("up")
        workers = family(program.process.pid)
        assert len(workers) >= 3
        os.kill(room.server_pid, signal.SIGSTOP)
        program.process.kill()
        until(lambda: not any(map(running, workers)), what="the workers to leave")
