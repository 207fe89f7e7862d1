"""The settings file keeps its promise to older and newer releases."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
import pytest

from scripts.rigs.command import feed, run
from voicegame.errors import BadInput
from voicegame.games.terms import Level
from voicegame.host.table.settings import Settings
from voicegame.store import settings_file

SAMPLES = Path(__file__).parent / "samples"
Manners1 = Literal["strict", "gentle", "off"]


class Table1(msgspec.Struct):
    game: Literal["happy-families", "familou", "animals"]
    players: list[str]
    bots: int | None
    level: Literal["easy", "normal", "hard"] | None
    real: bool | None
    manners: Manners1 | None
    hand_size: int | None
    open_hands: bool
    length: Literal["full", "short", "part-one"] | None
    phones: bool


class Settings1(msgspec.Struct):
    """What the first release can make sense of. It passes over any other field."""

    version: Literal[1]
    speed: float = 1
    volume: float = 1
    voice: str = "pyttsx3"
    microphone: str | None = None
    speaker: str | None = None
    detail: Literal["less", "normal", "more"] = "normal"
    grace: float | None = None
    memory_help: bool = False
    manners: dict[str, Manners1] = {}
    aliases: dict[str, list[str]] = {}
    box: list[str] = []
    last_table: Table1 | None = None


def open_sample(home, version):
    (home / "settings.json").write_bytes((SAMPLES / f"settings-{version}.json").read_bytes())
    return settings_file.load()


@pytest.mark.parametrize("table", [["Alice"], ["Alice,Ben", "--cards", "real"]])
def test_an_ordinary_evening_leaves_settings_that_the_first_release_opens(home, table):
    feed("play", "happy-families", "--players", *table, lines=["faster", "less detail"])
    kept = msgspec.json.decode((home / "settings.json").read_bytes(), type=Settings1)
    assert (kept.speed, kept.detail, kept.last_table.players[0]) == (1.2, "less", "Alice")


@pytest.mark.parametrize("level", Level)
def test_a_level_that_it_lacks_makes_the_file_newer_until_that_is_gone(home, level):
    old = open_sample(home, 1)
    new = replace(old, last_table=replace(old.last_table, level=level))
    settings_file.update(old, new)
    assert settings_file.load().last_table.level is level
    stored = json.loads((home / "settings.json").read_bytes())
    assert stored["version"] == 2 if level is Level.MATCHED else msgspec.convert(stored, Settings1)
    settings_file.update(new, old)
    assert msgspec.json.decode((home / "settings.json").read_bytes(), type=Settings1).speed == 1.2


def test_a_field_that_it_would_drop_makes_the_file_newer_only_once_used(home, monkeypatch):
    monkeypatch.setattr(settings_file, "FIELDS_1", set(settings_file.FIELDS_1) - {"box"})
    for change, version in [({"speed": 0.8}, 1), ({"box": ("bear",)}, 2), ({"replay": False}, 3)]:
        settings_file.update(Settings(), Settings(**change))
        assert json.loads((home / "settings.json").read_bytes())["version"] == version


def test_a_version_in_quotes_is_read(home):
    (home / "settings.json").write_text('{"version": "1", "speed": 2}')
    assert settings_file.load().speed == 2


def test_version_3_opens(home):
    (home / "settings.json").write_bytes((SAMPLES / "settings-3.json").read_bytes())
    assert (settings_file.load().replay, settings_file.load().speed) == (False, 1.0)


def test_chosen_faces_and_peeking_need_version_3(home):
    (home / "settings.json").write_bytes((SAMPLES / "settings-3-screen.json").read_bytes())
    settings = settings_file.load()
    assert (settings.faces, settings.last_table.peek) == ({"ada": 5, "ben": 0, "kit": 2}, True)
    settings_file.update(settings, replace(settings, speed=1.2))
    assert json.loads((home / "settings.json").read_text())["version"] == 3


def test_words_and_turns_that_go_round_need_version_3(home):
    (home / "settings.json").write_bytes((SAMPLES / "settings-3-words.json").read_bytes())
    settings = settings_file.load()
    assert (settings.last_table.rounds, len(settings.last_table.spare)) == (True, 13)
    assert run("words").stdout == "said: Ada\n"
    settings_file.update(settings, replace(settings, speed=1.2))
    assert json.loads((home / "settings.json").read_text())["version"] == 3


def test_version_2_opens(home):
    assert open_sample(home, 2).last_table.level is Level.MATCHED


@pytest.mark.parametrize("version", ['"one"', "null", "true", "1.5", "0", "[1]", "NaN"])
def test_a_version_that_is_no_whole_number_is_named_and_the_file_left(home, version):
    (home / "settings.json").write_text(text := f'{{"version": {version}, "speed": 2}}')
    for attempt in (settings_file.load, lambda: settings_file.update(Settings(), Settings(speed=0.8))):
        with pytest.raises(BadInput, match=r"settings\.json.*version that is a whole number"):
            attempt()
    assert (home / "settings.json").read_text() == text


@pytest.mark.parametrize(
    ("text", "cause"), [("[]", "version"), ("{}", "version"), ('{"version": 4}', "newer")]
)
def test_other_files_are_refused_with_their_cause(home, text, cause):
    (home / "settings.json").write_text(text)
    with pytest.raises(BadInput, match=cause):
        settings_file.load()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(home, encoding):
    clean = open_sample(home, 1)
    text = (home / "settings.json").read_text()
    (home / "settings.json").write_text(text, encoding, newline="\r\n")
    assert settings_file.load() == clean
