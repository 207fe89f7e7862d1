"""An error that nobody foresaw costs one line, and never the evening. These faults are put in on purpose."""

import json

import pytest

from scripts.rigs.command import feed, position, write_deal
from scripts.rigs.stepped_room import SteppedRoom
from tests.likeness import likeness
from voicegame.store import errors_file

pytestmark = pytest.mark.slow
ASK = "ben, please may i have missus soot"
SORRY = "something went wrong.*errors.log"


def broken(*_, **__):
    raise ZeroDivisionError("put in on purpose")


def details():
    """Taken away, since any other test fails if it leaves the file."""
    text = errors_file.path().read_text()
    errors_file.path().unlink()
    return text


@pytest.fixture
def table(tmp_path):
    deal = write_deal(
        tmp_path / "deal.json", "happy-families", {"Alice": ["mr soot"], "Ben": ["mrs soot"], "Kit": []}
    )
    return "play", "happy-families", "--players", "Alice,Ben,Kit", "--deal", deal, "--open-hands"


@pytest.fixture
def room(table):
    with SteppedRoom() as room:
        room.start(*table, "--detail", "less")
        room.wait(3)
        room.type("stop")
        room.wait_quiet()
        yield room


@pytest.mark.parametrize(
    "where",
    [
        "voicegame.understand.end_of_speech.patience",  # in the ear
        "voicegame.games.manners.Mannerly._receive",  # half way through the move
        "voicegame.host.prompting.prompt",  # after it
    ],
)
def test_it_says_so_aloud_goes_back_and_plays_on(room, monkeypatch, where):
    with monkeypatch.context() as patch:
        patch.setattr(where, broken)
        asked = room.say(ASK)
        assert str(errors_file.path()) in room.expect(SORRY)
    room.wait_quiet()
    assert likeness(room.sound(asked), "We'll play on.") > 0.8
    assert room.loop.host.evening.playing.moves == []
    logged = details()
    assert "ZeroDivisionError: put in on purpose" in logged
    assert "voice=" not in logged
    room.say(ASK)
    room.expect("Mrs Soot")


def test_a_timer_that_keeps_failing_is_owned_up_to_once(room, monkeypatch):
    monkeypatch.setattr("voicegame.host.courtesy._lapse", broken)
    room.type(ASK)
    room.wait(40)
    assert sum("went wrong" in line for line in room.lines) == details().count("Traceback") == 1
    room.type("thank you")
    room.expect("Alice")


def test_a_program_still_gets_one_line_for_each_and_the_save_goes_back_too(table, monkeypatch):
    with SteppedRoom() as room:
        room.start(*table, "--json")
        with monkeypatch.context() as patch:
            patch.setattr("voicegame.language.telling.asking_teller.AskingTeller.prompt", broken)
            room.type(ASK)
            room.type(ASK)
        first, *failed = map(json.loads, room.lines)
    assert [position(line) for line in failed] == [position(first)] * 2
    assert details().count("Traceback") == 2
    assert position(feed("resume")[0]) == position(first)


def test_with_nowhere_to_write_it_still_plays_on(table, monkeypatch):
    errors_file.path().mkdir()
    with SteppedRoom() as room:
        room.start(*table, "--text")
        monkeypatch.setattr("voicegame.host.host.Host.typed", broken)
        room.type(ASK)
        assert "couldn't write the details" in room.lines[-1]
        assert room.loop.running
    errors_file.path().rmdir()
