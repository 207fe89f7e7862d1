"""Who is playing: names out of a sentence, and putting one right."""

import pytest

from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from voicegame.language.en.sounds import alike_names
from voicegame.store.saves import Save

HANDS = ["mr bun, master bun, mr dip", "mrs bun, miss dip"]


def players(table):
    return ", ".join(table.evening.plan.players or ())


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Uncle Bob and Auntie Sue", "Uncle Bob, Auntie Sue"),
        ("Aunt Jo and Grandpa Ted", "Aunt Jo, Grandpa Ted"),
        ("aunt jo grandpa ted leo", "Aunt Jo, Grandpa Ted, Leo"),
        ("Great Aunt Sue and little Tom", "Great Aunt Sue, little Tom"),
        ("Mr. Smith and Mrs Jones", "Mr Smith, Mrs Jones"),
        ("Granny Alice Ben", "Granny, Alice, Ben"),
        ("Mum Dad and Granny", "Mum, Dad, Granny"),
        ("Mary Jane, Zoë and O'Brien", "Mary Jane, Zoë, O'Brien"),
        ("mary-jane & jean-luc", "Mary-Jane, Jean-Luc"),
        ("Tom Smith and Ann Jones", "Tom Smith, Ann Jones"),
        ("Tom and Ann but not Leo", "Tom, Ann"),
        ("Tom B and Tom C", "Tom B, Tom C"),
        ("A, B, C", "A, B, C"),
        ("Player 1, Player 2", "Player 1, Player 2"),
        ("Alice+Ben, Kit", "Alice+Ben, Kit"),
        ("Alice + Ben, Kit", "Alice+Ben, Kit"),
        ("Will and May will be playing", "Will, May"),
        ("Wolf, Bear and Chip", "Wolf, Bear, Chip"),
        ("小明, Søren", "小明, Søren"),
        ("Leo and Ada fancy a game", "Leo, Ada"),
        ("Leo, who is six, and Ada (8)", "Leo, Ada"),
        ("it's xiomara and kwame tonight", "Xiomara, Kwame"),
        ("OK, Leo and Ada", "Leo, Ada"),
        ("Leo and Ada, undo", "Leo, Ada"),
        ("just me", "Captain"),
        ("I'm playing on my own", "Captain"),
        ("me and my son Leo", "Captain, Leo"),
        ("Leo and I are playing", "Leo, Captain"),
        ("I'm Sue and I am playing with Leo", "Sue, Leo"),
    ],
)
def test_names_are_taken_out_of_a_line_and_read_back(line, names):
    t = Table("happy-families")
    said = t.type(line)
    assert players(t) == names
    assert all(name.casefold() in said.casefold() for name in names.split(", "))


@pytest.mark.parametrize(
    "line",
    [
        "two players",
        "three of us",
        "score",
        "my cards",
        "hint",
        "yes",
        "start",
        "me and my brother",
        "how long is it",
        "happy families",
        "?",
    ],
)
def test_no_command_or_talk_is_seated(line):
    t = Table("happy-families")
    assert t.type(line)
    assert (players(t), t.feed["awaits"]) == ("", "players")


CORRECTIONS = [
    ("Not Tim, Tom", "Tom, Hannah"),
    ("it's Tom, not Tim", "Tom, Hannah"),
    ("no, I said Harper", "Tim, Harper"),
    ("rename Tim to Thomas", "Thomas, Hannah"),
    ("change Hannah's name to Aunt Jo", "Tim, Aunt Jo"),
    ("Tim is spelt T Y M", "Tym, Hannah"),
    ("it's spelt H-A-N-A", "Tim, Hana"),
    ("H A double N A", "Tim, Hanna"),
    ("rename Hannah to Hannah Jane", "Tim, Hannah Jane"),
    ("rename Hannah to Tiger", "Tim, Tiger"),
]


@pytest.mark.parametrize(("line", "names"), CORRECTIONS)
def test_a_name_is_put_right_wherever_it_is_noticed(line, names):
    setting_up = Table("happy-families")
    assert "Real cards" in setting_up.type("Tim and Hannah", line)
    assert players(setting_up) == names

    read_back = Table("happy-families")
    assert "Is that right" in read_back.say("Tim and Hannah", line.replace(",", ""))
    read_back.say("yes")
    assert players(read_back) == names

    playing = Table("happy-families", "Tim,Hannah", bots=0)
    hands = list(playing.feed["hands"].values())
    playing.type(line)
    assert ", ".join(playing.feed["hands"]) == names
    assert list(playing.feed["hands"].values()) == hands


@pytest.mark.parametrize(
    "line",
    [
        "not Ben, Kit",
        "not Ben, silly",
        "Ben is not Spiderman at all, he is a boy",
        "I said hello",
        "no I said Kit",
        "rename Ben to Kit",
        "I C U",
    ],
)
def test_talk_renames_nobody(line):
    t = Table("happy-families", "Alice,Ben,Kit", HANDS)
    t.type("Ben, please may I have Mrs Bun", "thanks", line)
    assert list(t.feed["hands"]) == ["Alice", "Ben", "Kit"]


def test_a_rename_outlasts_undo_and_saving(tmp_path):
    t, save = Table("happy-families", "Alice,Ben,Kit", HANDS), Save(tmp_path / "game.jsonl")
    t.type("be gentle with Ben", "Ben, please may I have Mrs Bun", "thanks")
    save.write(t.evening.match, ())
    assert "Shall I change Ben to Benjamin" in t.say("rename Ben to Benjamin")
    t.say("yes")
    t.type("undo")
    assert "mrs bun" in t.hand("Benjamin")
    t.type("Benjamin, please may I have Miss Dip")
    save.write(t.evening.match, ())
    save.close()
    resumed, _ = Save(save.path).read()
    assert resumed.game.report() == t.evening.game.report()
    assert list(t.evening.settings.last_table.players) == ["Alice", "Benjamin", "Kit"]
    assert "benjamin" in t.evening.settings.manners


def test_a_player_with_no_name_may_give_it_later():
    t = Table("happy-families")
    assert "call me" in t.type("just me")
    t.type("two", "full", "call me Sam")
    assert t.people == ["Sam"]


def test_names_may_be_given_one_at_a_time_spelt_or_made_up():
    t = Table("happy-families")
    assert "play name" in t.say("Louis and Maggie", "no")
    t.say("Luna", "x i a", "Eliza", "no I said Elijah", "Dragon", "that's everyone")
    assert players(t) == "Luna, Xia, Elijah, Dragon"


@pytest.mark.parametrize(
    "pair",
    [
        "Tim Tom",
        "Ella Bella",
        "Jo Joe",
        "Ada Ava",
        "Harry Barry",
        "Sara Sarah",
        "Ellie Ella",
        "Lily Lilly",
        "Aiden Jayden",
        "Mum Mummy",
    ],
)
def test_like_names_are_warned_of(pair):
    assert alike_names(pair.split())


def test_the_warning_is_given_before_play_and_only_when_due():
    assert "Tim and Tom sound alike" in Table("familou", "Tim,Alice,Tom").opening
    assert not alike_names(["Alice", "Ben", "Kit", "Leo", "Ada", "Mum", "Dad", "Granny", "Tom"])


@pytest.mark.slow
def test_names_are_heard_and_put_right_by_ear():
    t, hearer = Table("happy-families"), Hearer()
    assert "Luna, Maisie and Elijah" in hearer.say(t, "Luna, Maisie and Elijah", "rms")
    assert "Luna, Harper and Elijah" in hearer.say(t, "Not Maisie, Harper", "rms")
    hearer.say(t, "Yes", "rms")
    t.type("you deal", "none", "full")
    hearer.say(t, "Rename Harper to Thomas", "rms")
    hearer.say(t, "Yes", "rms")
    assert t.people == ["Luna", "Thomas", "Elijah"]


def test_an_aunt_is_not_lost_as_an_and():
    t = Table("happy-families")
    assert "Aunt Jo and Aunt Sue" in t.say("and jo and and sue")


def test_whose_name_it_is_is_checked_if_the_line_does_not_say():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS)
    assert t.type("call me Batman").startswith("Who")
    t.type("Ben")
    assert t.people == ["Alice", "Batman", "Kit"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("not Leo", "Tom, Ann"),
        ("take Leo off", "Tom, Ann"),
        ("Leo isn't playing", "Tom, Ann"),
        ("we forgot Ruth", "Tom, Ann, Leo, Ruth"),
        ("Ruth is playing too", "Tom, Ann, Leo, Ruth"),
        ("no, Tom and Ann", "Tom, Ann"),
        ("Tom and Ann will deal", "Tom, Ann, Leo"),
        ("Leo does not have any cards", "Tom, Ann, Leo"),
    ],
)
def test_the_list_is_mended_in_set_up(line, names):
    t = Table("happy-families")
    t.type("Tom, Ann and Leo", line)
    assert players(t) == names


def test_a_taxi_is_no_nickname():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS)
    t.type("call Ben a taxi", "call Ben back")
    assert t.evening.settings.called("Ben") == ()
