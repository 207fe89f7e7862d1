"""Please and thank-you as they are really said: timers, doubts and claims."""

import pytest

from scripts.rigs.table import Table
from tests.test_conversation import ASK, table
from voicegame.host.table.settings import Settings
from voicegame.understand.heard import Sound


def test_thanks_share_a_breath_with_the_next_ask():
    t = table()
    t.type(ASK, "Thank you. Ben, please may I have Miss Dip")
    assert {"mrs bun", "miss dip"} <= set(t.hand("Alice"))


def test_the_grace_runs_out_and_then_the_claim_does():
    t = table()
    t.say(ASK)
    assert t.host.patience == 4
    assert "would you like her back" in t.wait()
    assert t.state == ("Alice", "claim")
    t.wait()
    assert t.state == ("Alice", "move")
    assert "mrs bun" in t.hand("Alice")
    assert t.host.patience is None


def test_the_grace_is_adjustable_and_stops_for_a_pause():
    t = table(settings=Settings(grace=9))
    t.say(ASK)
    assert t.host.patience == 9
    t.say("pause")
    assert t.host.patience is None
    t.say("carry on", "give us more time")
    assert t.host.patience == 11


def test_thanks_that_the_microphone_may_have_missed_count():
    t = table()
    t.say(ASK)
    t.deafen(spoke=True)
    assert t.host.patience < 1  # she has said it, and is waiting
    t.wait()
    assert t.state == ("Alice", "move")


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        (lambda t: t.say("thank you"), "move"),
        (lambda t: (t.deafen(spoke=True), t.wait()), "move"),
        (lambda t: (t.deafen(spoke=False), t.wait()), "claim"),
    ],
)
def test_a_host_that_cannot_tell_prompts_once_and_then_rules(answer, state):
    t = table()
    t.say(ASK)
    t.deafen(spoke=False)
    assert t.wait() == "What do we say?"
    assert t.state == ("Alice", "thanks")
    answer(t)
    assert t.state == ("Alice", state)


def test_an_ask_waits_for_the_answer_to_the_prompt():
    def prompted(ask):
        t = table()
        t.say(ASK)
        t.deafen(spoke=False)
        assert t.say(ask) == "What do we say?"
        return t

    t = prompted("Ben, please may I have Miss Dip")
    t.say("thank you")
    assert {"mrs bun", "miss dip"} <= set(t.hand("Alice"))
    assert t.state == ("Alice", "thanks")
    t = prompted("Ben, please may I have Miss Dip")
    t.wait()
    assert t.state == ("Alice", "claim")
    t = prompted("Alice, please may I have Miss Dip")  # refused, which must not stop the ruling
    t.wait()
    t.wait()
    assert t.state == ("Alice", "claim")


def test_a_doubt_about_one_card_does_not_excuse_the_next():
    t = table()
    t.say(ASK)
    t.deafen(spoke=True)
    t.say("Ben, please may I have Miss Dip")
    t.wait()
    assert t.state == ("Alice", "claim")


def test_a_spoken_hand_over_is_a_chime_and_the_cards_name():
    t = table()
    t.say(ASK)
    assert [(line.sound, line.text) for line in t.reply.lines] == [("hit", "Here's Mrs Bun.")]
    t.wait()
    assert t.say("please may I have her back") == "Mrs Bun!"


def test_the_news_of_a_card_follows_the_thanks():
    hands = ["all animals, dog d, cat c", "dog g, pig p"]
    spoken, typed = (Table("animals", "Alice,Ben", hands, "", manners="strict") for _ in range(2))
    ask = "Ben, please may I have the dog's G"
    assert "needs" in typed.type(ask)
    assert spoken.say(ask) == "Here's the dog's G."
    assert spoken.position == typed.position
    assert "needs" in spoken.say("thank you")
    assert "needs" not in typed.type("thank you")


def test_a_take_back_with_both_courtesies_in_one_breath():
    t = table()
    t.type(ASK, "You didn't say thank you", "Please may I have her back. Thank you!")
    assert t.state == ("Ben", "move")
    assert "mrs bun" in t.hand("Ben")


@pytest.mark.parametrize(
    ("answer", "owner"), [("yes please", "Ben"), ("yes", "Alice"), ("no", "Alice"), ("keep it", "Alice")]
)
def test_answers_to_the_offer_of_a_claim(answer, owner):
    t = table()
    t.type(ASK, "Kit, please may I have Miss Dip", answer)
    assert "mrs bun" in t.hand(owner)


def test_late_thanks_do_not_undo_the_offer():
    t = table()
    assert "Too late" in t.type(ASK, "You didn't say thank you", "thank you")
    assert t.state == ("Alice", "claim")


def test_a_please_that_may_have_been_said_counts():
    t = table()
    t.hear(("ben may i have miss dip", 0.7), ("ben please may i have miss dip", 0.3))
    assert t.state == ("Alice", "thanks")
    t = table()
    t.hear(("ben may i have miss dip", 1.0), sound=Sound(clipped=True))
    assert t.state == ("Alice", "thanks")


def test_a_players_own_manners_outlast_an_undo_and_are_remembered():
    t = table()
    t.type(ASK, "be gentle with Alice", "undo")
    assert "please" in t.type("Ben, give me Mrs Bun")
    assert "mrs bun" in t.hand("Alice")
    assert t.evening.settings.manners == {"alice": "gentle"}


@pytest.mark.parametrize(
    "line", ["Did you say thank you?", "say thank you Alice", "you haven't said thank you"]
)
def test_speaking_of_thanks_is_not_thanking(line):
    t = table()
    t.type(ASK, line, "Please may I have it back")
    assert "mrs bun" in t.hand("Ben")


@pytest.mark.parametrize(
    ("line", "owner"),
    [
        ("Alice, please may I have Mrs Bun", "Ben"),
        ("please", "Ben"),
        ("please give her back to me", "Ben"),
        ("let her keep it", "Alice"),
        ("you can have it", "Alice"),
    ],
)
def test_other_ways_to_claim_and_waive(line, owner):
    t = table()
    t.type(ASK, "You didn't say thank you", line)
    assert ("mrs bun" in t.hand(owner), t.state[0]) == (True, owner)
    assert t.state[1] != "claim"


@pytest.mark.parametrize(
    "line", ["Thank you, say that again", "Thanks, slower", "Thank you. Please may I have it back"]
)
def test_thanks_count_whatever_else_is_in_the_breath(line):
    t = table()
    t.type(ASK, line)
    assert t.state == ("Alice", "move")
