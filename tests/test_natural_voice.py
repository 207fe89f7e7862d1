"""The offer of the natural voice, and its real download from a server on loopback."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import soundfile
import soxr

from scripts.rigs.command import run
from scripts.rigs.room import transcribe, until
from scripts.rigs.table import Table
from voicegame.audio import models
from voicegame.audio.output.mouth import Mouth
from voicegame.audio.output.speaker import WavSpeaker
from voicegame.audio.output.voices import open_voice, sentences
from voicegame.host.evening import Evening
from voicegame.host.host import Host
from voicegame.host.table.plan import Plan
from voicegame.host.table.settings import Settings
from voicegame.loop import natural_voice
from voicegame.loop.equipment import Channels, Equipment
from voicegame.packs.decks import built_in
from voicegame.store import settings_file

OFFER = "a more natural voice"


def words(lines):
    return " ".join(line.text for line in lines)


def offered(**plan):
    host = Host(Evening(Plan(built_in, offer_voice=True, **plan), Settings(), 0))
    assert OFFER in words(host.start().lines)
    return host


@pytest.mark.parametrize(("answer", "voice"), [("yes please", "piper"), ("no thank you", "pyttsx3")])
def test_set_up_goes_on_after_either_answer(answer, voice):
    host = offered()
    assert OFFER in words(host.typed("slower").lines)
    assert not host.heard([("pass the cake", 1.0)]).lines
    assert "Which game" in words(host.heard([(answer, 1.0)]).lines)
    assert host.evening.settings.voice == voice
    assert OFFER not in words(host.typed("go back").lines)


@pytest.mark.parametrize(("plan", "line"), [({}, "familou"), ({"game": "familou"}, "Jo and Sam")])
def test_an_answer_to_the_next_question_is_taken_as_it_always_was(plan, line):
    host, plain = offered(**plan), Host(Evening(Plan(built_in, **plan), Settings(), 0))
    plain.start()
    assert host.typed(line).lines == plain.typed(line).lines
    plain.evening.choose(offer_voice=True)
    assert (host.evening.plan, host.evening.settings.voice) == (plain.evening.plan, "pyttsx3")


@pytest.mark.parametrize(
    ("plan", "channels", "expected"),
    [
        ({"game": "familou"}, {}, True),
        ({"game": "familou", "players": ["Jo"]}, {}, False),
        ({}, {"text": True}, False),
        ({}, {"wishes": {"voice": "pyttsx3"}}, False),
    ],
)
def test_it_is_offered_only_where_set_up_is_spoken(tmp_path, plan, channels, expected):
    evening = Evening(Plan(built_in, **plan), Settings(), 0)
    with ExitStack() as stack:
        Equipment(evening, Channels(audio_out=tmp_path / "out.wav", **channels), stack).open_mouth()
    assert evening.plan.offer_voice is expected


def test_it_is_offered_once_and_yes_brings_the_real_piper(tmp_path):
    options = ["--no-mic", "--audio-out", tmp_path / "out.wav"]
    assert OFFER in run(*options, lines=["yes"]).stdout
    sound, rate = soundfile.read(tmp_path / "out.wav", dtype="int16")
    # With its whole vocabulary, Vosk cannot follow the plain voice.
    assert "this is my new voice" in transcribe(soxr.resample(sound, rate, 16_000))
    assert settings_file.load().voice == "piper"
    kept = settings_file.load()
    settings_file.update(kept, replace(kept, voice="pyttsx3"))
    assert run(*options).stdout.startswith("Which game")


@pytest.fixture
def download(monkeypatch, tmp_path):
    """A table that has asked for a voice whose download stops halfway, until its gate is opened."""
    real, gate = models.find_piper_voice(models.PIPER_VOICE, download=False), threading.Event()

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            data = real.with_name(self.path.rpartition("/")[2]).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: len(data) * 3 // 5])
            if self.path.endswith(".json") or (gate.wait(30) and not gate.cut):
                self.wfile.write(data[len(data) * 3 // 5 :])

    server = ThreadingHTTPServer(("127.0.0.1", 0), Files)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(models, "PIPER_ADDRESS", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(models, "CHECKOUT", tmp_path / "checkout")
    monkeypatch.setattr(models, "cache", lambda: tmp_path / "cache")
    monkeypatch.setattr(natural_voice, "SECONDS_APART", 0)
    evening = Evening(Plan(built_in), Settings(voice="piper"), 0)
    with closing(Mouth(open_voice(), WavSpeaker(tmp_path / "out.wav"), print)) as mouth:
        yield natural_voice.NaturalVoice(Host(evening), mouth, patient=False), evening, mouth, gate
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(("cut", "end", "voice"), [(False, "new voice", "piper"), (True, "keep", "pyttsx3")])
def test_progress_is_told_while_play_goes_on(download, cut, end, voice):
    changer, evening, mouth, gate = download
    assert "fetching" in words(changer.follow())
    until(lambda: (news := changer.tick(quiet=True)) and "50 per cent" in words(news.lines))
    assert (changer.follow(), changer.tick(quiet=True), mouth.voice.name) == ((), None, "pyttsx3")
    gate.cut = cut
    gate.set()
    assert changer.tick(quiet=False) is None
    until(lambda: (news := changer.tick(quiet=True)) and end in words(news.lines), 60)
    assert mouth.voice.name == evening.settings.voice == voice
    assert len(list(models.cache().iterdir())) == (0 if cut else 2)


def test_the_reply_to_thanks_is_made_beforehand_and_the_game_is_none_the_wiser(tmp_path):
    table, unrehearsed = (Table("happy-families", "Alice,Ben", bots=1, length="short") for _ in range(2))
    with closing(Mouth(open_voice("piper"), WavSpeaker(tmp_path / "out.wav"), print)) as mouth:
        rehearser, openings = natural_voice.NaturalVoice(table.host, mouth, patient=False), []
        while not table.evening.game.over:
            rehearser.tick(quiet=True)
            thanking = table.state[1] == "thanks"
            assert table.play_well() == unrehearsed.play_well()
            openings += sentences(table.reply.lines[0].text)[:1] * thanking
        assert len(openings) > 3
        until(lambda: all(mouth.voice.cached(text, "host", 1.0) is not None for text in openings), 60)
    assert table.evening.book == unrehearsed.evening.book
