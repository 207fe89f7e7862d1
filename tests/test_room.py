"""The installed program in real time and from recordings: the plumbing round real sounddevice streams.

Whole conversations are in test_spoken_games.py, where the machine's speed makes no difference.
"""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr
from pypdf import PdfReader

from scripts.rigs.command import run, write_deal
from scripts.rigs.room import Room, until
from scripts.rigs.speech import RATE, speech
from tests.likeness import likeness

pytestmark = pytest.mark.slow
QUICK = ("--speed", "1.75", "--detail", "less")
HF = ("play", "happy-families")


def saved(room):
    return [path.read_text() for path in Path(room.env["VOICEGAME_HOME"]).glob("games/*.jsonl")]


def overheard(room, line, voice="slt"):
    """A move with real cards gets no answer, so this waits for it to reach the saved game."""
    room.wait_quiet(0.5)
    before = saved(room)
    room.say(line, voice)
    until(lambda: saved(room) != before, what=f"{line!r} to be followed")


def opened(room, program, line):
    program.expect(line)
    room.first_sound_after(program.started)


def test_an_ask_goes_from_microphone_to_loudspeaker(tmp_path):
    deal = write_deal(
        tmp_path / "deal.json", "happy-families", {"Alice": ["mr soot"], "Ben": ["mr dip"], "Kit": []}
    )
    with Room(hiss=True) as room:
        game = room.start(
            *HF, "--players", "Alice,Ben,Kit", "--open-hands", "--deal", deal, "--detail", "less"
        )
        opened(room, game, "Happy Families")
        until(
            lambda: np.count_nonzero(np.abs(room.sound(0)) > 200) > 1.5 * RATE, what="its echo to be learnt"
        )
        game.type("stop")
        room.wait_quiet(1)
        asked = room.say("ben, please may i have master soot")
        game.expect("Not at home")
        room.first_sound_after(asked)
        room.wait_quiet(0.5)
        assert likeness(room.sound(asked), "Not at home.") > 0.8
        assert not game.errors


def test_lines_that_are_said_while_the_program_is_held_up_are_each_heard_afterwards(tmp_path):
    deal = write_deal(tmp_path / "deal.json", "familou", {"Jo": ["deer 3", "deer 4"], "Sam": ["deer 2"]}, [])
    with Room(echo=None, hiss=True) as room:
        game = room.start(
            "play", "familou", "--players", "Jo,Sam", "--deal", deal, "--hand-size", 2, "--no-voice"
        )
        game.expect("Familou")
        game.process.send_signal(signal.SIGSTOP)
        room.say("i've got the deer four", "awb")
        time.sleep(2)
        room.say("i play deer three")
        game.process.send_signal(signal.SIGCONT)
        game.expect("Sam. Deer two")
        assert "microphone" not in "".join(game.lines)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_typing_goes_on_when_the_sound_server_fails_and_ctrl_c_leaves_nothing(blow):
    with Room(echo=None, hiss=True, near=True) as room:
        game = room.start("play", "familou", "--players", "Jo,Sam", "--cards", "real", *QUICK)
        opened(room, game, "Familou")
        os.kill(room.server_pid, blow)
        game.expect("lost the microphone")
        game.type("I play deer three")
        game.expect("deer.* three")
        if blow == signal.SIGSTOP:
            os.kill(room.server_pid, signal.SIGCONT)
            game.expect("microphone is back")
            room.wait_quiet(2)
            overheard(room, "i play fox two")
            game.type("read the table")
            game.expect("fox.* two")
            os.kill(room.server_pid, signal.SIGSTOP)
        workers = subprocess.run(
            ["pgrep", "-P", str(game.process.pid)], capture_output=True, text=True
        ).stdout.split()
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(10) == 130
        assert workers
        until(lambda: not any(_alive(pid) for pid in workers), 5, "the workers to end")


def _alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(") ")[2][0] != "Z"


def recording(path, *parts):
    """Lines, and seconds of silence."""
    sounds = [
        speech(part) if isinstance(part, str) else np.zeros(int(part * RATE), np.int16) for part in parts
    ]
    soundfile.write(path, np.concatenate(sounds), RATE)
    return path


def test_a_recording_in_and_a_file_out_with_timers_on_the_recordings_time(tmp_path):
    hands = {"Alice": ["mr soot", "mr dip"], "Ben": ["mrs soot", "mrs dip"], "Kit": []}
    deal = write_deal(tmp_path / "deal.json", "happy-families", hands)
    said = recording(
        tmp_path / "in.wav", 1, "ben, please may i have missus soot", 20, "ben, miss soot please", 2
    )
    files = ("--audio-in", said, "--audio-out", tmp_path / "out.wav")
    done = run(*HF, "--players", "Alice,Ben,Kit", "--open-hands", "--deal", deal, *files)
    assert re.search("(?s)Mrs Soot.*no thank-you.*Alice keeps Mrs Soot.*Not at home", done.stdout)
    assert done.returncode == 0
    sound, rate = soundfile.read(tmp_path / "out.wav", dtype="int16")
    assert likeness(soxr.resample(sound, rate, RATE)[-30 * RATE :], "Not at home.") > 0.8


def test_a_custom_pack_is_printed_and_played_by_voice(tmp_path):
    deck = tmp_path / "pets.csv"
    deck.write_text("Our pets;\n\nFamily;Trade\nHamster;Pilot\nTiger;Dentist\nPenguin;Farmer\n", "utf-8-sig")
    assert run("print", "happy-families", "--deck", deck, "-o", tmp_path / "pack.pdf").returncode == 0
    assert "Penguin" in "".join(page.extract_text() for page in PdfReader(tmp_path / "pack.pdf").pages)
    said = recording(
        tmp_path / "in.wav",
        1,
        "ben, please may i have the farmer's wife",
        2,
        "thank you",
        2,
        "what just happened",
        2,
    )
    done = run(
        *HF, "--players", "Alice,Ben,Kit", "--cards", "real", "--deck", deck, "--audio-in", said, "--no-voice"
    )
    assert "Alice takes Mrs Penguin from Ben" in done.stdout


def test_a_name_that_vosk_lacks_is_learnt_and_remembered(tmp_path):
    table = (*HF, "--players", "Alice,Oluwaseun,Kit", "--cards", "real", "--no-voice", "--audio-in")
    lesson = recording(tmp_path / "lesson.wav", 1, "learn a name", 2, "oluwaseun", 2, "oluwaseun", 2)
    assert re.search("(?s)new name to my ears.*remember that for Oluwaseun", run(*table, lesson).stdout)
    ask = recording(tmp_path / "ask.wav", 1, "oluwaseun, please may i have master dip", 2, "not at home", 2)
    later = run(*table, ask).stdout
    assert "new name" not in later
    assert re.search("Not at home.*Oluwaseun", later)


def test_with_no_sound_devices_it_says_so_and_plays_on_in_text(tmp_path):
    (tmp_path / "alsa.conf").write_text("")
    bare = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "PULSE_SERVER": "unix:/nowhere"}
    done = run(
        "play", "familou", "--players", "Jo,Sam", "--cards", "real", lines=["I play owl two"], env=bare
    )
    assert re.search("(?s)microphone.*typing always works.*Owl two", done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
