"""The host as a witness, and action replays."""

import pytest

from scripts.rigs.table import Table
from tests.quarrelling import CLIP, POLITE, RUDE, clips, dealt, hear, real
from voicegame.host import evidence
from voicegame.host.views.captions import Captions


@pytest.mark.parametrize(
    "question",
    [
        *("Host, did he say please?", "did Alice say please", "what did she say?", "what did you hear?"),
        *("was there a please?", "did she actually say the magic word?", "did you hear her say please?"),
        *("host, can you tell us if Alice said please", "hang on, did she even say please?"),
    ],
)
@pytest.mark.parametrize(
    ("ask", "finding"), [(POLITE, "There was a please"), (RUDE, "No please that I can hear")]
)
def test_it_tells_what_it_heard(question, ask, finding):
    t = dealt()
    hear(t, ask)
    position = t.position
    said = t.type(question)
    assert f"I heard Alice say: {ask.replace(',', '')}. {finding}" in said
    assert t.position == position


def test_it_owns_up_to_a_doubt_and_to_a_slip_that_it_let_pass():
    t = dealt()
    t.hear(("ben may i have mrs dip", 0.95), ("ben please may i have mrs dip", 0.05))
    assert "couldn't tell" in t.say("did she say please")
    t = dealt(manners="gentle")
    t.type(RUDE)
    assert "Alice's line was: Ben, can I have Mrs Dip. It was typed, and there was no" in t.type(
        "did I say please"
    )


def test_it_bears_witness_to_thanks():
    t = dealt()
    assert "haven't heard a card change hands" in t.type("did she say thank you")
    t.say(POLITE)
    assert t.say("did she say thank you") == "Not yet."
    assert "I heard Alice say thank you" in t.say("thank you", "did she say thank you")
    t.say("Ben, please may I have Miss Dip")
    t.wait()
    assert "I heard no thank-you from Alice" in t.say("did she say thank you")


def test_an_ask_that_the_rules_refused_is_never_quoted():
    t = Table("animals", "Alice,Ben", ["all animals, dog d, cat c", "dog g, pig p"], "", manners="strict")
    t.type("Ben, please may I have the dog's G", "thank you", "Ben, please may I have the cat's C")
    assert "cat" not in t.type("what did she say")
    t = dealt()
    t.type("Ben, please may I have Mr Soot")
    assert "Soot" not in t.type("what did she say")


def test_the_facts_are_of_the_ruling_though_the_card_has_gone_back():
    t = dealt()
    t.type(POLITE, "you didn't say thank you", "please may I have it back")
    assert "no thank-you from Alice" in t.type("that's not fair")


def test_a_long_quarrel_does_not_crowd_out_the_evidence():
    t = dealt()
    t.say(RUDE, *["she's cheating"] * evidence.KEPT)
    assert "I heard Alice say" in t.say("what did she say")


def test_a_typed_line_is_its_own_evidence():
    t = dealt()
    assert "typed" in t.type(RUDE, "I did say please")
    assert t.state == ("Ben", "move")


def test_the_screen_shows_the_disputed_words():
    t = dealt(screen=True)
    captions = Captions(t.evening)
    hear(t, RUDE)
    t.say("I did say please")
    captions.note(t.reply)
    assert "Alice: Ben can I have Mrs Dip." in captions.page({})["captions"][-1]["said"]


def test_sound_is_kept_for_a_few_lines_only_and_can_be_turned_off():
    t = dealt()
    hear(t, RUDE)
    t.say("action replay")
    assert clips(t) == [CLIP]
    assert "replay is off" in t.say("turn replays off")
    said = t.say("play it back")
    assert (clips(t), "I heard Alice say" in said, t.evening.settings.replay) == ([], True, False)
    t = dealt()
    hear(t, RUDE)
    t.type(*["score"] * evidence.KEPT)
    assert all(x.clip is None for x in t.evening.noted(evidence.Evidence).exhibits)


def test_an_everyday_wording_is_quoted_as_it_was_put():
    t = dealt()
    assert "Give it back." in t.type(POLITE, "she didn't say thank you", "give it back", "that's not fair")


def test_the_witness_tells_of_the_player_who_is_asked_about_and_not_of_the_one_spoken_to():
    t = real()
    t.say("ben please may i have mr dip", "not at home", "kit give me mrs dip")
    assert "Ben say" in t.say("kit did he say please")
    assert "Ben say" not in t.say("did kit say please")


def test_thanks_after_the_ruling_are_no_evidence_against_it():
    t = dealt()
    t.type(POLITE, "she didn't say thank you", "sorry, thank you")
    assert "The ruling stands" in t.type("I did say thank you")
    assert t.state == ("Alice", "claim")


def test_the_computer_players_turns_do_not_crowd_out_the_evidence():
    t = Table("happy-families", "Alice", ["mr bun, mr dip, mr soot", "mrs dip, miss dip, mrs bun"], bots=2)
    robin = t.evening.game.seats[1]
    t.type(f"{robin}, please may I have Mrs Dip", f"{robin}, please may I have Miss Dip")
    position = t.position
    assert "no thank-you from Alice, and I was listening. The ruling stands" in t.type("I did say thank you")
    assert t.position == position


@pytest.mark.parametrize("line", ["{} didn't say please", "{} never said thanks", "did {} say please?"])
def test_a_person_is_not_accused_in_place_of_a_computer_player(line):
    t = Table("happy-families", "Alice", bots=2)
    robin = t.evening.game.seats[1]
    t.type(f"{robin}, give me Mr Bun", "let me off")
    assert t.type(line.format(robin)).startswith(f"I speak for {robin}")


def test_thanks_that_were_undone_are_not_thanks_for_the_next_card():
    t = dealt()
    t.type(POLITE, "thank you", "undo", POLITE)
    assert t.type("did she say thank you") == "Not yet."


def test_a_letter_card_is_quoted_as_it_is_written():
    t = Table("animals", "Alice,Ben,Kit", real=True, manners="strict")
    t.type("Alice", "Ben, give me the cat's c")
    assert "the cat's C." in t.type("what did you hear?")
