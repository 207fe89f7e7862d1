"""`voicegame doctor` in the virtual room, and its judgement of sound that is made to order."""

from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.rigs.room import Room, until
from scripts.rigs.speech import RATE, speech
from voicegame.audio import models
from voicegame.audio.input import levels
from voicegame.audio.recognise.recogniser import Recogniser
from voicegame.cli import sound_check
from voicegame.cli.doctor import examine
from voicegame.cli.findings import State

ASK = "ben please may i have mister soot"
HOST = "say an ask from where you will sit"


@pytest.mark.slow
def test_a_working_room_passes_and_the_hosts_own_example_is_not_taken_for_the_ask():
    with Room(echo=-10, ears=["ann"]) as room:
        doctor = room.start("doctor", "--voice", "pyttsx3")
        doctor.expect("Go ahead", timeout=60)
        room.play(speech(ASK) // 2)
        doctor.expect("^microphone: ok")
        doctor.expect("^ask: ok.*please may i have.*Mr Soot")
        doctor.expect(r"^level: ok.* -\d+ dB")
        doctor.expect("^noise: ok")
        doctor.expect(r"^echo: ok.* \d+ dB under your voice")
        doctor.expect("^  ear_ann")
        room.first_sound_after(room.mark())


@pytest.fixture
def report(monkeypatch, capsys):
    def report(env, model=None, **choices):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sound_check, "LISTEN_FOR", 1.0)
        passed = examine(model, aloud=False, **choices)
        return passed, dict(line.partition(": ")[::2] for line in capsys.readouterr().out.splitlines())

    return report


@pytest.mark.slow
def test_each_fault_gets_its_cure_and_silence_is_one(report, monkeypatch, tmp_path, home):
    monkeypatch.delenv("VOICEGAME_MODEL", raising=False)
    monkeypatch.setattr(models, "CHECKOUT", tmp_path)
    monkeypatch.setattr(models, "cache", lambda: tmp_path)
    (home / "settings.json").write_text("{")
    with Room() as room:
        passed, found = report(room.env | {"VOICEGAME_HOME": str(home)}, speaker="kitchen", voice="piper")
    cures = {"model": "--model", "microphone": "unmute", "speaker": "default", "voice": "downloads it"}
    for part, cure in (cures | {"settings": "Mend it"}).items():
        assert found[part].startswith("not working")
        assert cure in found[part]
    assert not passed
    assert not list(tmp_path.iterdir())


def test_missing_libraries_are_named_once(report, tmp_path):
    for library in ("sounddevice", "pyttsx3"):
        (tmp_path / f"{library}.py").write_text("raise OSError('library not found')")
    _, found = report({"PYTHONPATH": f"{tmp_path}:{models.CHECKOUT.parent}"}, model=tmp_path)
    assert "libportaudio2" in found["speaker"]
    assert found["microphone"] == "not working. See speaker, above."
    assert "espeak-ng" in found["voice"]


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(models.find_model(download=False))


@pytest.mark.parametrize(
    ("room", "faults"),
    [
        ({}, {}),
        ({"voice": 0, "hiss": 0}, {"microphone": "only silence"}),
        ({"voice": 0, "hiss": 300, "echo": 1}, {"microphone": "steady noise"}),
        ({"voice": 0.02, "hiss": 1}, {"level": "faint"}),
        ({"voice": 8}, {"level": "overloading"}),
        ({"hiss": 400}, {"noise": "Turn off"}),
        ({"echo": 2}, {"echo": "Turn the loudspeaker down"}),
        ({"echo": 0.1, "lag": 1.0}, {"echo": "1.0 seconds. That is late"}),
    ],
)
def test_what_is_wrong_with_the_sound_is_named_and_nothing_else(recogniser, room, faults):
    room = SimpleNamespace(**{"voice": 0.5, "hiss": 10, "echo": 0, "lag": 0.2} | room)
    chance, host = np.random.default_rng(0), speech(HOST, "rms")

    def recorded(sound):
        return (sound + chance.normal(0, room.hiss, len(sound))).clip(-32768, 32767).astype(np.int16)

    ringing = np.append(1, chance.normal(0, 0.03, 3000) * np.exp(-np.arange(3000) / 900))
    echo = np.pad(np.convolve(host * float(room.echo), ringing), (round(room.lag * RATE), 0))
    blocks = np.array_split(recorded(np.pad(speech(ASK) * float(room.voice), RATE)), 100)
    heard = sound_check.attempt(blocks, recogniser)
    found = {x.part: x for x in sound_check.findings("Mic", heard, levels.echo(host, recorded(echo)))}
    assert {part for part in found if found[part].state is not State.OK} - {"ask"} == set(faults), found
    assert all(words in found[part].text for part, words in faults.items()), found


def test_someone_talking_is_not_taken_for_an_echo():
    assert levels.echo(speech(HOST, "rms"), speech(f"{ASK} and thank you", "rms")).level is None


def test_the_start_of_an_ask_is_kept_while_the_ear_is_made_ready():
    coming = SimpleQueue()
    tape = sound_check.Tape(iter(coming.get, None))
    following = tape.following(0.1)
    coming.put("first word")
    until(lambda: tape._blocks)
    assert list(following) == ["first word"]
