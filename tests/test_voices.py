"""Real pyttsx3 and real Piper, heard by real Vosk."""

import itertools
import json
import os
import signal
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from scripts.rigs.room import transcribe, until
from voicegame.audio import models
from voicegame.audio.notices import Fault
from voicegame.audio.output import chimes, voices
from voicegame.audio.output.characters import CHARACTERS
from voicegame.audio.output.mouth import Mouth, Speech
from voicegame.audio.output.speaker import WavSpeaker
from voicegame.audio.output.voices import open_voice, sentences
from voicegame.errors import BadInput, Trouble

PHRASES = ["not at home", "here you are", "thank you", "your turn", "the wolf is coming"]


@pytest.fixture(scope="module")
def voice():
    with closing(open_voice()) as voice:
        yield voice


@pytest.fixture(scope="module")
def piper():
    with closing(open_voice("piper", download=False)) as voice:
        yield voice


def hear(sound):
    return transcribe((soxr.resample(sound, chimes.RATE, 16_000) * 30_000).astype(np.int16), PHRASES)


def pitch(sound):
    """By the cepstrum, which is not how the host finds it."""
    windows = np.lib.stride_tricks.sliding_window_view(sound, 1536)[::256] * np.hanning(1536)
    loud = windows[windows.std(axis=1) > windows.std()]
    spectra = np.abs(np.fft.rfft(loud, 4096))
    ripples = np.fft.irfft(np.log(spectra + spectra.max(axis=1, keepdims=True) / 30))
    return chimes.RATE / np.median(45 + ripples[:, 45:420].argmax(axis=1))


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Not at home. Mrs. Bun?  Yes!", ["Not at home.", "Mrs Bun?", "Yes!"]),
        ("C, A, T.", ["C, eigh, T."]),
        ("A wolf has the cat's A now.", ["A wolf has the cat's eigh now."]),
        ("A and T. A, please.", ["eigh and T.", "eigh, please."]),
        ("\x0150S <silence/> [[h@]]", ["50S silence/ h@"]),
        (" ... \n", []),
    ],
)
def test_text_reaches_the_engine_as_plain_sentences(text, spoken):
    assert sentences(text) == spoken


@pytest.mark.parametrize("engine", ["voice", "piper"])
def test_every_character_is_understood_and_no_two_sound_alike(engine, request):
    voice = request.getfixturevalue(engine)
    said = {who: voice.render("Here you are, the wolf is coming.", who) for who in CHARACTERS}
    assert {who: text for who, sound in said.items() if "is coming" not in (text := hear(sound))} == {}
    pitches = {who: pitch(sound) for who, sound in said.items()}
    assert min(pitches, key=pitches.get) == "wolf"
    if engine == "piper":  # whose own pitch varies from one saying to the next
        assert pitches["bot 6"] < pitches.pop("host") < pitches["bot 0"]
    assert np.diff(12 * np.log2(sorted(pitches.values()))).min() > 2, pitches  # semitones


def test_speed_and_trimming(voice):
    slow, usual, fast = (voice.render("Robin, may I have the baker?", "host", s) for s in (0.5, 1.0, 3.0))
    assert len(slow) / 1.7 > len(usual) > len(fast) * 2.5
    assert min(np.abs(usual[:400]).max(), np.abs(usual[-400:]).max()) > 0.002


def test_the_cache_is_bounded(voice, monkeypatch):
    monkeypatch.setattr(voices, "CACHE_SAMPLES", 3 * chimes.RATE)
    for number in range(10):
        voice.render(f"Card {number}.")
    assert voice.cached("Card 9.", "host", 1.0) is not None
    assert voice.cached("Card 0.", "host", 1.0) is None


def test_the_chimes_are_short_and_unlike():
    made = [chimes.sound(name) for name in ("hit", "miss", "family", "wolf", "turn")]
    assert all(len(chime) < chimes.RATE and abs(chime[0]) + abs(chime[-1]) < 0.001 for chime in made)
    spectra = [np.abs(np.fft.rfft(chime, chimes.RATE)) for chime in made]
    assert all(np.corrcoef(*pair)[0, 1] < 0.7 for pair in itertools.combinations(spectra, 2))


def test_a_wav_file_gets_it_all_in_order_and_unclipped(tmp_path):
    posted = []
    with closing(Mouth(open_voice(), WavSpeaker(tmp_path / "out.wav"), posted.append)) as mouth:
        mouth.volume = 2.0
        mouth.ready(Speech("Thank you."))
        mouth.say([Speech("Not at home. Here you are."), Speech("Thank you.", "bot 0")])
        mouth.wait()
        sound, rate = soundfile.read(tmp_path / "out.wav")  # whole before it is closed
    assert (rate, posted) == (chimes.RATE, [])
    assert hear(sound) == "not at home here you are thank you"
    assert 0.4 < np.abs(sound).max() < 0.96


def test_a_hung_voice_is_reported_and_replaced(tmp_path):
    posted = []
    with closing(Mouth(open_voice(), WavSpeaker(tmp_path / "out.wav"), posted.append)) as mouth:
        patience, mouth.voice._patience = mouth.voice._patience, 0.2
        hung = mouth.voice._worker
        os.kill(hung._process.pid, signal.SIGSTOP)
        mouth.say([Speech("Thank you.")])
        until(lambda: hung._outbox.empty() and hung._process.poll() is not None)
        mouth.voice._patience = patience
        mouth.wait()
        mouth.say([Speech("Here you are.")])
        mouth.wait()
    assert posted == [Fault("voice", "lost"), Fault("voice", "back")]
    assert hear(soundfile.read(tmp_path / "out.wav")[0]).endswith("here you are")


def test_bad_names_are_refused(tmp_path):
    with pytest.raises(BadInput, match="pyttsx3, piper"):
        open_voice("parrot")
    with pytest.raises(BadInput, match="Cannot write"):
        WavSpeaker(tmp_path / "nowhere" / "out.wav")


def test_a_damaged_piper_voice_names_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "CHECKOUT", tmp_path)
    for end in (".onnx", ".onnx.json"):
        (tmp_path / f"{models.PIPER_VOICE}{end}").write_text("<html>")
    with pytest.raises(Trouble, match=f"Delete {tmp_path}"):
        open_voice("piper")


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """pyttsx3's real driver for Windows, over made-up voices. Gives each saying's process and voice."""

    def install(*voices):
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "sapi"), prepend=os.pathsep)
        monkeypatch.setenv("SAPI_VOICES", json.dumps(voices))
        monkeypatch.setenv("SAPI_LOG", str(tmp_path / "log"))
        return lambda: [line.split(" ", 1) for line in (tmp_path / "log").read_text().splitlines()]

    return install


def test_windows_gets_an_english_voice_that_sounds_from_one_process(windows):
    sayings = windows(
        ["Hedda", "407", "good"],
        ["Hazel", "809", "mute"],
        ["Zira", "409", "broken"],
        ["Odd", "", "good"],
        ["Anna", "409;9", "good"],
    )
    with closing(open_voice()) as voice:
        before = len(sayings())
        heard = [hear(voice.render(text)) for text in ("Here you are.", "Thank you.", "Your turn.")]
    assert heard == ["here you are", "thank you", "your turn"]
    assert sayings()[before:] == [[sayings()[-1][0], "Anna"]] * 3


def test_windows_with_no_english_voice_makes_do_and_with_no_sound_says_so(windows):
    sayings = windows(["Hedda", "407", "good"])
    open_voice().close()
    assert sayings()[-1][1] == "Hedda"
    windows(["Zira", "409", "mute"])
    with pytest.raises(Trouble, match="pyttsx3 voice"):
        open_voice()
