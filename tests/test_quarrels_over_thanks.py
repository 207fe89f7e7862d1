"""Quarrels over a thank-you, and over the claim that follows when there was none."""

import pytest

from tests.quarrelling import POLITE, RUDE, dealt, real


@pytest.mark.parametrize(
    "line", ["but it's mine!", "please don't take it back", "no, I did say it", "no way!"]
)
def test_the_takers_plea_neither_makes_nor_waives_the_claim(line):
    t = dealt()
    t.type(POLITE, "you didn't say thank you", line)
    assert t.state == ("Alice", "claim")


def test_a_complaint_of_no_thanks_is_not_thanks():
    t = dealt()
    t.type(POLITE, "she never says thank you")
    assert t.state == ("Alice", "claim")


@pytest.mark.parametrize(
    ("line", "awaits"),
    [
        ("I did say thank you", "move"),
        ("I already said thanks", "move"),
        ("she hasn't said thank you yet", "thanks"),
    ],
)
def test_nobody_is_ruled_on_while_there_is_still_time_to_thank(line, awaits):
    t = dealt()
    t.type(POLITE)
    assert t.type(line)
    assert t.state == ("Alice", awaits)


def test_lifting_a_ruling_on_thanks_restores_the_card_and_the_held_ask():
    t = dealt()
    t.say(POLITE, "Ben, please may I have Miss Dip", "please may I have it back", "overruled")
    assert {"mrs dip", "miss dip"} <= set(t.hand("Alice"))


def test_thanks_that_may_have_been_said_are_put_to_the_table():
    t = dealt()
    t.say(POLITE, "what a lovely day")
    t.touch("Ben", "You didn't say thank you")
    assert "Did the table hear Alice say thank you?" in t.say("I did say thank you")
    t.say("yes")
    assert t.state == ("Alice", "move")


@pytest.mark.parametrize(
    "line", ["give it back, he's cheating", "I wanted Mrs Dip, it's not fair", "she peeked at my cards"]
)
def test_an_accusation_is_no_move_whatever_else_is_in_it(line):
    t = dealt()
    t.type(POLITE, "she didn't say thank you")
    assert "no thank-you from Alice" in t.type(line)
    assert t.state == ("Alice", "claim")


@pytest.mark.parametrize(
    "line",
    [
        "no thanks from Alice",
        "a thank you would be nice",
        "no thanks to you",
        "not even a thanks",
        "what happened to thank you",
        *(
            "what, no thank you?",
            "that wasn't a thank you",
            "was that a thank you?",
            "call that a thank you?",
        ),
    ],
)
def test_thanks_that_are_asked_for_are_not_given(line):
    t = dealt()
    t.type(POLITE, line)
    assert t.feed["awaits"] != "move"


@pytest.mark.parametrize(
    "lines",
    [
        ["do I have to give it back?"],
        ["please can I keep it"],
        ["please don't give it back"],
        *(["I'm keeping it"], ["please no"], ["give it back to Ben, Alice"], ["you have to give it back"]),
        ["please let me keep it", "yes it is"],
    ],
)
def test_the_taker_does_not_answer_for_the_giver(lines):
    t = dealt()
    t.type(POLITE, "she didn't say thank you")
    steps = t.evening.playing.steps
    t.type(*lines)
    assert t.evening.playing.steps == steps


def test_thanks_are_credited_before_an_ask_that_begins_with_is():
    t = dealt()
    t.type(POLITE, "thank you, is Miss Dip at home please Ben")
    assert (t.state, "miss dip" in t.hand("Alice")) == (("Alice", "thanks"), True)


def test_a_complaint_of_one_player_is_not_ruled_against_another():
    t = dealt()
    t.type(POLITE, "please may I have it back")
    assert "no thank-you from Alice" in t.type("Alice didn't say thank you")
    assert t.state == ("Ben", "thanks")


def test_the_offer_of_a_card_back_says_that_a_bare_yes_will_not_do():
    assert dealt().type(POLITE, "she didn't say thank you").endswith("Ask nicely.")


@pytest.mark.parametrize("make", [dealt, real])
def test_a_giver_who_is_let_off_makes_the_claim_once_more(make):
    t = make()
    t.type(POLITE, *["here you are"] * (make is real), "she didn't say thank you", "yes")
    assert "Once more, Ben" in t.type("oh let him off")
    assert t.state == ("Alice", "claim")
    assert "Mrs Dip goes home to Ben" in t.type("please may I have it back")


def test_not_fair_is_put_to_the_table_though_an_answer_is_awaited():
    t = real()
    t.type(POLITE, "here you are", "Kit, please may I have Miss Dip", "yes")
    assert t.state == ("Alice", "answer")
    assert t.type("that's not fair").endswith("Shall we let Ben off?")


@pytest.mark.parametrize(
    "line", ["what do you say, Alice?", "say thank you to Ben, darling", "aren't you forgetting something?"]
)
def test_a_parents_prompting_is_understood_and_is_not_the_thanks(line):
    t = dealt()
    t.type(POLITE)
    assert t.type(line) == "Say “thank you”."
    assert t.state == ("Alice", "thanks")


@pytest.mark.parametrize("line", ["let Alice keep it", "no, let her keep it"])
def test_letting_her_keep_a_card_that_has_gone_back_is_a_pardon(line):
    t = dealt()
    t.type(POLITE, "please may I have it back", line)
    assert (t.state, "mrs dip" in t.hand("Alice")) == (("Alice", "move"), True)


def test_the_witness_agrees_with_thanks_that_were_insisted_on_in_time():
    t = dealt()
    t.type(POLITE, "I did say thank you")
    assert t.type("did she say thank you?") == "I heard Alice say thank you."


@pytest.mark.parametrize(
    "line",
    [
        *("you can't keep it", "she mustn't keep it", "don't let her keep it", "rules are rules"),
        *("I'm not giving it back", "please don't take it", "did too"),
    ],
)
def test_a_remark_on_the_claim_gets_the_facts_and_the_offer_again(line):
    t = dealt()
    t.type(POLITE, "she didn't say thank you")
    assert "no thank-you from Alice" in t.type(line)
    assert "Mrs Dip goes home to Ben" in t.type("yes please")


@pytest.mark.parametrize(
    ("line", "awaits"),
    [
        ("keep your hair on", "claim"),
        ("keep still", "claim"),
        ("keep", "move"),
        ("oh just keep it then", "move"),
    ],
)
def test_only_the_card_can_be_kept(line, awaits):
    t = dealt()
    t.type(POLITE, "she didn't say thank you", line)
    assert t.state == ("Alice", awaits)


@pytest.mark.parametrize(
    ("line", "awaits"), [("let Alice off", "thanks"), ("overruled", "thanks"), ("let Ben off", "move")]
)
def test_a_pardon_that_comes_too_late_spares_nobody_elses_thanks(line, awaits):
    t = dealt()
    t.type(RUDE, "Alice, please may I have Mr Dip", line)
    assert t.state == ("Ben", awaits)


def test_the_reason_given_is_the_rulings_and_not_that_of_a_later_move():
    t = dealt()
    t.type(POLITE, "Ben, please may I have Miss Dip", "yes")
    assert t.type("that's not fair").startswith("Asking for a card back needs a please too.")


@pytest.mark.parametrize("line", ["what are we waiting for?", "please repeat the question"])
def test_a_player_who_has_lost_track_hears_who_may_claim(line):
    t = dealt()
    t.type(POLITE, "she didn't say thank you")
    assert "Ben, would you like her back?" in t.type(line)
