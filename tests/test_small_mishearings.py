"""Stammers, pet names, teens, and changes of mind."""

import json
from pathlib import Path

import pytest

from scripts.rigs.command import feed, run
from scripts.rigs.table import Table
from voicegame.host.news import Hush
from voicegame.host.table.settings import SPEEDS, VOLUMES

HF = "happy-families"
SOUNDS = Path(__file__).parent / "sounds"
DEALT = (HF, "--players", "Alice,Ben,Kit", "--deal", SOUNDS / "deal.json", "--open-hands")
HANDS = ["mr dip, mr chip", "mrs dip, mrs chip"]


@pytest.mark.parametrize(
    ("seat", "line"),
    [
        ("Søren", "Soren, please may I have Mrs Dip"),
        ("Lukasz", "Łukasz, please may I have Mrs Dip"),
        ("Mum", "Mummy, please may I have Mrs Dip"),
        ("Granny Jo", "Gran Jo, please may I have Mrs Dip"),
        ("Ben", "Ben, you don't happen to have Mrs Dip, do you, please"),
        ("Ben", "Ben, you haven't got Mrs Dip, have you, please"),
        ("Ben", "Ben, please may I, may I have Mrs, Mrs Dip"),
        ("Ben", "Ben, I wonder if you might possibly have Mrs Dip, please"),
        ("Ben", "Ben, if it's not too much trouble, could I please have Mrs Dip"),
        ("Ben", "Ben, please may I have Mrs Dip, since Kit hasn't"),
        ("Ben", "Ben, please may I have Mrs Dip instead of Miss Dip"),
    ],
)
def test_an_ask_reaches_its_player(seat, line):
    t = Table(HF, f"Ann,{seat},Kit", HANDS)
    t.type(line)
    assert "mrs dip" in t.hand("Ann")


def test_a_pet_name_that_is_somebody_elses_own_stays_theirs():
    t = Table(HF, "Ann,Granny,Gran", HANDS)
    assert "Not at home" in t.type("Gran, please may I have Mrs Dip")


def test_you_havent_got_is_no_ask_without_its_question():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.say("ben you haven't got mrs dip")
    assert t.evening.playing.moves == []


@pytest.mark.parametrize(
    ("span", "minutes"),
    [
        ("an hour and a half", 90),
        ("ninety minutes", 90),
        ("an hour and ten minutes", 70),
        ("two and a half hours", 150),
        ("one hour twenty", 80),
        ("an hour and three quarters", 105),
        ("to stop in half an hour", 30),
        ("another half hour", 30),
    ],
)
def test_a_long_time_is_understood(span, minutes):
    t = Table("familou", "Ann,Ben")
    t.type(f"we have {span}")
    assert t.evening.clock.allowed == 60 * minutes


@pytest.mark.parametrize(
    "lines", [("max volume", "as slowly as you can"), ("turn it all the way up", "as slow as you can go")]
)
def test_the_loudest_and_the_slowest_are_reached_at_once(lines):
    t = Table("familou", "Ann,Max")
    t.type(*lines)
    assert (t.evening.settings.volume, t.evening.settings.speed) == (VOLUMES[-1], SPEEDS[0])


@pytest.mark.parametrize("line", ["stop, stop!", "stop stop stop", "be quiet, be quiet"])
@pytest.mark.parametrize("how", [Table.type, Table.say])
def test_a_command_that_is_said_twice_is_said_once(line, how):
    t = Table(HF, "Ann,Ben,Kit")
    how(t, line)
    assert Hush() in t.reply.news


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(("answer", "minutes"), [("fourteen", 14), ("we have sixteen minutes", 16)])
def test_a_teen_that_may_be_a_ten_is_asked_about(real, answer, minutes):
    t = Table("familou", "Ann,Ben", real=real)
    assert t.hear(("we have forty minutes", 0.88), ("we have fourteen minutes", 0.12)) == "Fourteen or forty?"
    t.say(answer)
    assert (t.evening.clock.allowed, t.evening.dialogue.question) == (60 * minutes, None)


@pytest.mark.parametrize("answer", ["yes", "no", None])
def test_a_change_of_mind_after_the_card_has_come_costs_no_thanks(answer):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.say("ben please may i have mrs dip")
    assert "take that move back" in t.say("no never mind")
    t.say(answer) if answer else t.wait()
    while t.host.patience:
        t.wait()
    assert (t.state, "mrs dip" in t.hand("Ann")) == (("Ann", "move"), answer != "yes")
    assert "no thank-you" not in " ".join(t.transcript)


def test_undo_strikes_out_the_last_name():
    t = Table("familou")
    t.say("tom and ruth", "no", "john", "ruth")
    assert t.say("undo").startswith("Not Ruth, then. John.")
    t.say("undo that", "sam", "kit", "that's everyone")
    assert t.evening.plan.players == ["Sam", "Kit"]


def recorded(name, *table):
    """What the host says to a synthetic recording, after its opening, and when."""
    lines = feed("play", *table, "--audio-in", SOUNDS / f"{name}.flac")[1:]
    return [(line["at"], " ".join(x["text"] for x in line["said"])) for line in lines]


@pytest.mark.slow
def test_an_ask_beside_a_television_is_answered_within_a_second():
    at, said = recorded("television", *DEALT)[0]
    assert (at < 7, "Master Soot" in said) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "table", "answers"),
    [
        ("cancel-after-pause", DEALT, ["Master Chip", "take that move back"]),
        ("teens", ("familou", "--players", "Jo"), ["Fourteen or forty", "Sixteen minutes"]),
        ("undo-a-name", ("familou",), ["Tom and Ruth", "first name", "John", "Ruth", "Not Ruth", "Not John"]),
    ],
)
def test_by_ear(name, table, answers):
    said = [text for _, text in recorded(name, *table)]
    assert [answer in text for answer, text in zip(answers, said, strict=True)] == [True] * len(answers), said


@pytest.mark.slow
def test_stop_stop_by_ear():
    assert json.loads(run("hear", HF, SOUNDS / "stop-twice.flac").stdout)["intent"] == "stop"


@pytest.mark.parametrize(
    "lines",
    [
        ["Ben, please may I have Mr Dip", "no wait, Mrs Dip"],
        ["Ben, please may I have Mr Dip", "hang on, make that Mrs Dip"],
        ["Ben, please may I have Mr Dip, no, his wife"],
    ],
)
def test_a_change_of_mind_is_followed_until_the_ask_is_answered(lines):
    t = Table(HF, "Alice,Ben,Kit", real=True)
    t.type(*lines, "here you are")
    assert t.hand("Alice") == ["mrs dip"]


@pytest.mark.parametrize(
    "words",
    ["oh hang on", "I meant to say", "whoops, wrong one", "silly me", "no, not Miss Dip", "hold on, make it"],
)
def test_a_change_of_mind_may_be_put_in_many_ways(words):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.type(f"Ben, please may I have Miss Dip, {words}, Mrs Dip")
    assert "mrs dip" in t.hand("Ann")


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Ben, please may I have Miss Dip, what am I saying, Mrs Dip", "Did you ask for Miss Dip?"),
        ("Ben, since Kit hasn't got her, please may I have Mrs Dip", "From whom?"),
        ("Ben, as you're ahead of Kit, please may I have Mrs Dip", "From whom?"),
    ],
)
def test_an_ask_with_a_second_card_or_name_in_its_talk_is_checked(line, question):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    assert (t.type(line), t.evening.playing.moves) == (question, [])


def test_a_pet_name_that_fits_two_players_is_neithers():
    t = Table(HF, "Ann,Papa,Daddy")
    t.type("be gentle with Dad")
    assert set(t.evening.game.manners.values()) == {"strict"}


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("let the computer play for Ben and Kit", "Ann Jo"),
        ("Ben is leaving and Kit is leaving", "Ann Jo"),
        ("Ben is leaving and Sam is joining", "Ann Jo Kit Sam"),
        ("Ben is leaving and Sam is playing with Kit", "Ann Jo Kit Sam"),
        ("Sam is joining and Ben is leaving", "Ann Jo Kit Sam"),
        ("Ben is leaving and be gentle with Kit", "Ann Jo Kit"),
        ("be gentle with Kit and Sam is joining", "Ann Ben Jo Kit Sam"),
    ],
)
def test_a_coming_or_going_may_share_its_line_with_another_request(line, people):
    t = Table(HF, "Ann,Ben,Kit,Jo")
    t.type(line)
    game = t.evening.game
    playing = (x for seat in game.seats if seat not in game.computers for x in game.sitting(seat))
    assert sorted(playing) == people.split()


@pytest.mark.parametrize(
    "line",
    [
        "redo",
        "settings",
        "would Granny like it?",
        "Mummy, are you playing?",
        "it's the one with Mr Bun, isn't it?",
    ],
)
def test_a_command_or_a_question_seats_nobody(line):
    t = Table(HF)
    assert t.type(line).endswith("Give the names in seating order.")


def test_two_may_be_named_when_the_host_asks_who_is_leaving():
    t = Table(HF, "Ann,Ben,Kit,Jo,Sam")
    t.type("I'm leaving", "Ben and Kit")
    assert t.evening.game.seats == ("Ann", "Jo", "Sam")
