"""Animals as a spelling game."""

import pytest

from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from voicegame.games.cards import Family, Pack
from voicegame.games.catalogue import GAMES

WORDS = Pack(
    tuple(
        Family(x, GAMES["animals"].pattern.members(x)) for x in ("mud", "their", "boxes", "because", "friend")
    ),
    "{family} {member}",
)
HANDS = ["all animals, mud picture, mud m, mud u, their e", "mud d, their t, boxes picture", "friend f"]


def completed(**choices):
    t = Table(
        "animals",
        "Alice,Ben,Kit",
        HANDS,
        "",
        pack=lambda _: WORDS,
        **{"refereed": False, "open_hands": True} | choices,
    )
    t.type("Ben, may I have the D of mud")
    return t


def test_words_are_spoken_of_as_words_and_like_letters_get_a_cue():
    t = completed()
    assert "the D for door in the word mud" in t.public
    said = t.type("Ben's cards")
    assert "the picture for the word boxes" in said
    assert "their's" not in said


def test_whatever_the_host_calls_a_card_is_understood():
    t = completed()
    for card in WORDS.cards:
        assert t.evening.parser.parse(f"Ben, may I have {t.evening.teller.card(card)}").card == card


@pytest.mark.parametrize("attempt", ["m u d", "M-U-D", "mud", "em you dee", "M for moon, U, D"])
def test_a_right_spelling_is_praised(attempt):
    t = completed()
    assert t.public.endswith("can you spell mud?")
    assert "M, U, D" not in t.public
    assert "Good try" not in t.type(attempt)
    assert (t.evening.used["spelling.right"], t.state) == (1, ("Alice", "move"))


def test_a_child_may_stop_between_letters_and_is_not_blamed_for_the_hosts_ears():
    t = completed()
    assert t.say("n") == t.say("[unk]") == t.say("u") == ""
    t.say("b")
    assert t.evening.used["spelling.right"] == 1


def test_a_wrong_spelling_is_helped_and_costs_nothing():
    t = completed()
    before = t.feed["hands"], t.feed["sets"]
    assert "It begins M for moon, U." in t.type("m o d")
    assert "It goes M, U, D." in t.type("m o t")
    assert (t.feed["hands"], t.feed["sets"], t.state) == (*before, ("Alice", "move"))


@pytest.mark.parametrize("line", ["I don't know", "no", "carry on", "skip", "dunno", "I give up", None])
def test_the_host_spells_it_for_whoever_would_rather_not(line):
    t = completed()
    assert "together: M, U, D" in (t.type(line) if line else t.wait())


def test_a_recap_does_not_give_the_spelling_away():
    said = completed().type("what just happened")
    assert said.endswith("Alice lays the word mud. Alice, can you spell mud?")


def test_play_may_simply_go_on():
    t = completed()
    t.type("Ben, may I have the T of their")
    assert "their t" in t.hand("Alice")


def test_a_program_is_not_kept_waiting_and_the_table_may_turn_it_off_or_on():
    assert completed(refereed=True).state == completed(spelling=False).state == ("Alice", "move")
    for lines, awaits in (((), "move"), (("spelling on",), "spelling")):
        hands = ["all animals, cat picture, cat c, cat a, dog d", "cat t, dog o"]
        t = Table("animals", "Alice,Ben", hands, "", refereed=False, open_hands=True)
        t.type(*lines, "Ben, may I have the cat's T")
        assert t.feed["awaits"] == awaits


def test_an_undo_does_not_ask_for_the_word_before():
    t = completed()
    t.type("m u d", "Ben, may I have the T of their", "undo")
    assert t.state == ("Alice", "move")


def test_letters_may_be_typed_one_to_a_line():
    t = completed()
    t.type("m", "u", "d")
    assert (t.evening.used["spelling.right"], t.evening.used["spelling.hint"]) == (1, 0)


@pytest.mark.parametrize("word", ["quit", "undo", "help", "stop"])
def test_the_word_being_spelt_is_no_command(word):
    pack = Pack((Family(word, GAMES["animals"].pattern.members(word)), *WORDS.families), WORDS.label)
    hands = [", ".join(["all animals, mud m", *(f"{word} {x}" for x in word)]), f"{word} picture, mud u"]
    t = Table("animals", "Alice,Ben", hands, "", pack=lambda _: pack, refereed=False, open_hands=True)
    t.type(f"Ben, may I have the {word} picture", word)
    assert t.evening.used["spelling.right"] == 1


@pytest.mark.parametrize("readings", [[("m a d", 0.9), ("m u d", 0.1)], [("u d", 1.0)]])
def test_a_spelling_that_may_have_been_right_is_heard_again_and_is_never_marked_wrong(readings):
    t = completed()
    assert "Once more" in t.hear(*readings)
    assert "together: M, U, D" in t.hear(*readings)
    assert not any(word.missed_by for word in t.evening.settings.words.values())


def test_a_spelling_that_is_surely_wrong_is_helped_and_talk_heard_as_letters_is_let_pass():
    t = completed()
    assert t.say("k i help w") == ""
    assert "Good try" in t.say("m a d")


def test_a_spelling_is_heard_by_the_real_ear():
    t, hearer = completed(), Hearer()
    assert hearer.say(t, "Well done.", "rms") == ""
    hearer.say(t, "em <0.6> you <0.6> dee", "slt")
    assert t.evening.used["spelling.right"] == 1
