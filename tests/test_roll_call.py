"""The roll call that may end a spoken set-up."""

import json
from dataclasses import replace

import msgspec
import pytest

from scripts.rigs.table import Table
from voicegame.understand.heard import WRITTEN

LUCKY = "please may i have some lucky cards"
WOLF = "i play to beat the big bad wolf"


def voice(pitch, **more):
    return replace(WRITTEN, seconds=2.0, voice=(pitch, *[pitch / 10] * 20), **more)


ANN, BEN, KIT = voice(5.4), voice(4.7), voice(5.8)


def set_up(game="happy-families", real=False, how=Table.say):
    t = Table(game, bots=0, real=real, open_hands=not real)
    t.type("Ann, Ben and Kit")
    t.last = how(t, "a full game")
    if t.state[1] == "box":
        t.last = how(t, "the same")
    return t


@pytest.mark.parametrize(("game", "line"), [("happy-families", LUCKY), ("animals", LUCKY), ("familou", WOLF)])
@pytest.mark.parametrize("real", [False, True])
def test_each_player_says_the_line_and_then_play_begins(game, line, real):
    t = set_up(game, real)
    assert t.last.casefold().rstrip("?.").endswith(f"ann, say: {line}")
    assert t.say(line).endswith("Ben.")
    assert t.say(line).endswith("Kit.")
    assert t.say(line).startswith("Thank you, everyone. ")
    assert t.evening.dialogue.question is None


def test_it_is_not_held_for_a_typed_set_up_or_when_the_command_names_the_table():
    assert "roll call" not in set_up(how=Table.type).last
    t = Table("happy-families", "Ann,Ben", refereed=False)
    assert "roll call" not in t.say("real cards")
    assert t.state == ("Ann", "move")


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("words", ["skip", "skip it", "no thanks", "never mind"])
def test_it_can_be_skipped(real, words):
    t = set_up(real=real)
    assert t.say(words).startswith("We'll begin, then.")
    assert t.evening.dialogue.question is None


def test_a_table_that_takes_no_notice_is_asked_once():
    assert "Ann's turn" in set_up().wait()


def test_a_shy_child_is_passed_over():
    t = set_up()
    t.say(LUCKY)
    assert t.wait().startswith("Never mind. Kit, say:")


def test_a_table_that_starts_to_play_loses_no_move():
    t = set_up(real=True)
    assert t.state == ("Ann", "move")
    t.say("ben please may i have mr dip", "not at home")
    assert t.state == ("Ben", "move")
    assert t.evening.dialogue.question is None


def test_a_faint_voice_is_told_so():
    t = set_up()
    assert "far away, Ann" in t.hear((LUCKY, 1.0), sound=replace(ANN, clearness=10))
    assert "far away" not in t.hear((LUCKY, 1.0), sound=BEN)


@pytest.mark.parametrize(("held", "turn"), [(True, "Kit"), (False, "Ben")])
def test_the_voices_tell_who_really_began(held, turn):
    t = set_up("familou", real=True)
    for sound in (ANN, BEN, KIT) if held else ():
        t.hear((WOLF, 1.0), sound=sound)
    t.hear(("i play deer three", 1.0), sound=BEN)
    assert t.state[0] == turn


def test_it_can_be_asked_for_and_nothing_of_a_voice_is_kept():
    t = Table("familou", "Ann,Ben", real=True)
    before = msgspec.to_builtins(t.evening.settings)
    assert "Ann, say" in t.say("let's have a roll call")
    t.hear((WOLF, 1.0), sound=ANN)
    assert "5.4" not in json.dumps(t.feed)
    assert (msgspec.to_builtins(t.evening.settings), t.evening.playing.steps) == (before, [])


def test_with_no_microphone_there_is_none():
    assert "no need" in Table("familou", "Ann,Ben").type("roll call")
