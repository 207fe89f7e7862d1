"""A child who is not understood is led through her move, and it costs her nothing."""

import math
from dataclasses import replace

import pytest

from scripts.rigs.table import Table
from voicegame.understand.heard import WRITTEN

CHILD, ADULT = (replace(WRITTEN, voice=(math.log(hertz),)) for hertz in (280, 120))
MUMBLE = ("[unk] the [unk]", 1.0)
HANDS = ["mr dip, mr chip", "mrs dip, mrs chip"]


def led(*table, **choices):
    t = Table(*table, **choices)
    t.type("Ada is five", "be strict with Ada")
    assert "?" in t.hear(MUMBLE, sound=CHILD)
    assert "Which family?" in t.hear(MUMBLE, sound=CHILD)
    return t


def test_happy_families_by_family_card_and_player_with_no_please():
    t = led("happy-families", "Ada,Ben,Kit", HANDS)
    assert "dyer" not in t.public.lower()
    assert t.say("the dyers") == "Mr, Mrs, Master or Miss?"
    assert t.say("[unk]") == "Mr, Mrs, Master or Miss?"
    assert t.say("mrs") == "From whom?"
    t.say("ben")
    assert ("mrs dip" in t.hand("Ada"), t.state) == (True, ("Ada", "thanks"))


@pytest.mark.parametrize("lines", [["mrs dip", "ben"], ["dyer", "mrs", "ben"], ["ben give me mrs dip"]])
def test_she_may_answer_more_than_was_asked(lines):
    t = led("happy-families", "Ada,Ben,Kit", HANDS)
    t.say(*lines)
    assert "mrs dip" in t.hand("Ada")


def test_a_card_that_she_may_not_ask_for_costs_no_turn_and_tells_no_secret():
    t = Table("animals", "Ada,Ben", ["dog d, cat c", "all animals, dog o, pig p"], "")
    t.type("Ada, may I have the pig's G", "no", "Ada is five")
    t.hear(MUMBLE, sound=CHILD), t.hear(MUMBLE, sound=CHILD)
    t.say("the dog", "d")
    assert (t.state, "Which family?" in t.public, "dog" in t.public) == (("Ada", "which"), True, False)
    t.say("dog", "o")
    assert "dog o" in t.hand("Ada")


def test_familou_by_animal_and_number():
    t = led("familou", "Ada,Ben", ["deer 3, fox 2", "deer 4, owl 1"], "", hand_size=2)
    assert "The deer or the foxes?" in t.public
    t.say("the fox", "two")
    assert t.feed["rows"] == {"fox": [2, 2]}


def test_anyone_who_is_misheard_twice_running_is_led():
    t = Table("happy-families", "Ada,Ben,Kit", HANDS)
    for expected in ("once more", "Which family?"):
        assert "Did you" in t.say("mrs chip")
        assert expected in t.say("no")


def test_a_move_in_between_starts_the_count_again():
    t = Table("happy-families", "Ada,Ben,Kit", HANDS)
    t.say("mrs chip", "no", "ben please may i have mrs dip", "thank you", "mrs chip")
    assert "once more" in t.say("no")


@pytest.mark.parametrize(
    ("age", "words", "sound"),
    [
        ("five", MUMBLE[0], ADULT),
        ("twelve", MUMBLE[0], CHILD),
        ("five", "i think ben has got mrs bun", CHILD),
    ],
)
def test_talk_is_still_let_pass(age, words, sound):
    t = Table("happy-families", "Ada,Ben,Kit", HANDS)
    t.type(f"Ada is {age}")
    assert t.hear((words, 1.0), sound=sound) == ""
