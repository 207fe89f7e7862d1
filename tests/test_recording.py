"""Recordings as they really come: in stereo, and through pipes."""

import json
import os
import subprocess
import threading
from contextlib import suppress

import numpy as np
import pytest
import soundfile

from scripts.rigs.command import VOICEGAME
from scripts.rigs.speech import RATE, speech
from voicegame.audio.input import recording
from voicegame.errors import BadInput

ASK = "ben please may i have mister soot"


def read(path):
    return np.concatenate(list(recording.blocks(path))).astype(float)


@pytest.mark.parametrize("gains", [(1, 1), (1, -1), (-0.6, 1), (0, 1), (0, 1, -1, 1), (1, -1, -1, 1, 0, 0)])
def test_channels_add_up_however_they_are_wired(tmp_path, gains):
    voice = np.pad(speech(ASK), RATE) / 2
    hiss = np.random.default_rng(0).normal(0, 20, (len(voice), len(gains)))
    soundfile.write(tmp_path / "a.wav", (np.outer(voice, gains) + hiss + 300).astype(np.int16), RATE)
    heard = read(tmp_path / "a.wav")
    assert abs(heard @ voice) / (voice @ voice) == pytest.approx(np.abs(gains).mean(), rel=0.02)


def test_two_microphones_far_apart_are_simply_added(tmp_path):
    pair = np.random.default_rng(0).normal(0, 2000, (3 * RATE, 2)).astype(np.int16)
    soundfile.write(tmp_path / "a.wav", pair, RATE)
    assert np.abs(read(tmp_path / "a.wav") - pair.mean(axis=1)).max() <= 1


def piped(tmp_path, data):
    def write():
        with suppress(BrokenPipeError):
            (tmp_path / "pipe").write_bytes(data)

    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=write, daemon=True).start()
    return tmp_path / "pipe"


@pytest.mark.parametrize("kind", ["wav", "flac", "ogg"])
def test_a_pipe_reads_the_same_as_a_file(tmp_path, kind):
    soundfile.write(file := tmp_path / f"a.{kind}", speech(ASK), RATE)
    assert np.array_equal(read(piped(tmp_path, file.read_bytes())), read(file))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "Nothing came"), (bytes(9), "No sound file"), (b"RIFFs", "Cannot read"), (b"RIFF" * 99, "Over")],
)
def test_a_pipe_of_anything_else_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(recording, "MOST_PIPED", 100)
    with pytest.raises(BadInput, match=cause):
        recording.blocks(piped(tmp_path, data))


def test_opposed_stereo_is_heard_from_a_program_that_cannot_know_its_length():
    convert = f"sox -V0 -t s16 -r {RATE} -c 1 - -t wav -r 44100 - remix 1v0.7 1v-0.7"
    command = f"{convert} | '{VOICEGAME}' hear happy-families --players Alice,Ben -"
    heard = json.loads(subprocess.check_output(command, shell=True, input=speech(ASK).tobytes()))
    assert (heard["card"], heard["to"]) == ("mr soot", "Ben")
