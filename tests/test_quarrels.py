"""Protests, and the table as the court."""

import pytest

from scripts.rigs.table import Table
from tests.quarrelling import CLIP, HANDS, NOISY, POLITE, RUDE, clips, dealt, hear, real
from voicegame.host.views import phone

PROTESTS = [
    *(
        "I did!",
        "yes I did",
        "no he didn't",
        "no she didn't",
        "that's not fair",
        "it was my turn",
        "she's cheating",
    ),
    *("he's cheating!", "that is so unfair", "did he say thank you?", "did she say please?", "I did say it"),
    *("no, don't let him off", "no don't overrule it", "no, Ben never did", "no I didn't"),
]


@pytest.mark.parametrize("make", [dealt, real])
def test_the_quarrel_from_the_ruling_to_the_pardon(make):
    t = make()
    assert "no please" in hear(t, RUDE).lower()
    said = t.say("i did say please")
    assert ("Let's listen" in said, "No please that I can hear" in said, clips(t)) == (True, True, [CLIP])
    assert t.state == ("Ben", "move")
    assert t.say("no she didn't").startswith("No please that I can hear.")
    assert (t.state, clips(t)) == (("Ben", "move"), [])
    assert t.say("oh let her off").startswith("Very well. Once more, Alice, and nicely.")
    assert t.state == ("Alice", "move")
    assert "no ruling" in t.say("host overruled")


@pytest.mark.parametrize("how", [Table.type, Table.say])
@pytest.mark.parametrize("line", PROTESTS)
@pytest.mark.parametrize("before", [[RUDE], [POLITE], [POLITE, "You didn't say thank you"], []])
def test_a_protest_is_answered_and_is_never_a_move(how, line, before):
    t = dealt()
    t.type(*before or ["score"])
    moves = t.evening.playing.moves
    said = how(t, line)
    assert t.evening.playing.moves == moves
    assert said
    assert not any(x in said for x in ("didn't follow", "know that one", "joining"))


@pytest.mark.parametrize("line", PROTESTS)
def test_a_real_table_is_answered_only_if_it_names_the_host_or_disputes_its_ruling(line):
    t = real()
    t.say("ben please may i have mr dip", "not at home")
    moves = t.evening.playing.moves
    assert t.say(line) == ""
    assert t.say(f"host {line}")
    assert t.evening.playing.moves == moves
    t.say("kit give me mrs dip")
    assert t.say(line)


@pytest.mark.parametrize("line", PROTESTS)
def test_a_protest_answers_no_ask_at_a_real_table(line):
    t = real()
    t.say("ben please may i have mr dip")
    moves = t.evening.playing.moves
    t.say(line)
    assert t.evening.playing.moves == moves


@pytest.mark.parametrize(
    ("answer", "state"), [("yes", "thanks"), ("no she didn't", "move"), ("yes she did", "thanks")]
)
def test_real_doubt_is_put_to_the_table(answer, state):
    t = dealt()
    hear(t, RUDE, NOISY)
    assert t.say("I did say please").endswith("Did the table hear Alice say please?")
    t.say(answer)
    assert t.state[1] == state
    assert ("mrs dip" in t.hand("Alice")) == (state == "thanks")


@pytest.mark.parametrize("make", [dealt, real])
@pytest.mark.parametrize("retort", ["I did!", "yes I did", "yes she did"])
def test_insisting_is_not_the_tables_pardon(make, retort):
    t = make()
    t.type(RUDE, "that's not fair")
    assert t.type(retort).endswith("Shall we let Alice off?")
    assert t.state == ("Ben", "yes-no")
    assert "Once more" in t.type("yes")


@pytest.mark.parametrize(
    "retort", ["no he didn't", "yes he did", "I did!", "no, that's not fair", "no, ask nicely"]
)
def test_a_retort_does_not_answer_an_ask_for_a_real_card(retort):
    t = real()
    t.type(POLITE, "did she say please?", retort)
    assert t.state == ("Alice", "answer")


@pytest.mark.parametrize(
    "line",
    [
        *(
            "I said it really quietly",
            "why is it Ben's go?",
            "are you sure?",
            "she never said it",
            "don't let her off",
        ),
        *("But I said Ben please can I have Mrs Dip", "you never listen to me", "Ben's a big cheater"),
        *("I really really did", "I hate you, you stupid computer", "you need your ears cleaning out"),
        *("it's still Alice's turn", "she should not be overruled", "but I only wanted Mrs Dip"),
    ],
)
def test_any_dispute_of_a_ruling_gets_the_facts(line):
    t = dealt()
    t.type(RUDE)
    assert "there was no please" in t.type(line)
    assert t.state == ("Ben", "move")


@pytest.mark.parametrize(
    "line", ["go on, give Alice her turn back", "she's only five, let it go", "we'll let that one slide"]
)
def test_a_pardon_may_come_with_other_words(line):
    t = dealt()
    t.type(RUDE, line)
    assert t.state == ("Alice", "move")


@pytest.mark.parametrize(
    "line", ["Why do you always let her off?", "we let her off last time", "should we let her off?"]
)
def test_talk_of_letting_off_is_put_to_the_table(line):
    t = dealt()
    assert t.type(RUDE, line).endswith("Shall we let Alice off?")
    assert t.state == ("Ben", "yes-no")


def test_a_spoken_dispute_gets_the_facts_and_not_fair_still_gets_the_vote():
    t = dealt()
    hear(t, RUDE)
    assert "No please that I can hear" in t.say("host you never listen to me")
    assert t.say("host that's not fair").endswith("Shall we let Alice off?")


def test_familou_answers_a_protest_too():
    assert "Steady on" in Table("familou", "Alice,Ben").type("that's not fair")


def test_i_did_still_answers_a_question():
    t = dealt()
    assert "Did you ask" in t.say("mrs dip")
    assert t.say("yes I did") == "From whom?"


def test_a_person_alone_is_her_own_court():
    t = Table("happy-families", "Alice", HANDS)
    hear(t, "Robin, give me Mrs Dip", NOISY)
    assert "I beg your pardon" in t.say("I did say please")
    t.say("thank you")
    hear(t, "Robin, give me Miss Dip")
    assert "unless you say “let me off”" in t.say("I did say please")
    t.say("let me off")
    assert (t.state, "mr soot" in t.hand("Alice")) == (("Alice", "move"), True)


def test_not_fair_gets_the_reason_and_the_table_has_its_say():
    t = dealt()
    said = t.say(RUDE, "that's not fair")
    assert ("An ask needs a please" in said, said.endswith("Shall we let Alice off?")) == (True, True)
    t.say("yes")
    assert t.state == ("Alice", "move")


def test_a_player_may_call_a_slip_that_the_host_let_pass():
    t = dealt()
    t.hear(("ben may i have mrs dip", 0.95), ("ben please may i have mrs dip", 0.05))
    assert "Does the table agree" in t.say("you didn't say please")
    t.say("yes")
    assert (t.state, "mrs dip" in t.hand("Ben")) == (("Ben", "move"), True)
    t = dealt()
    t.say(POLITE)
    t.deafen(spoke=True)
    t.wait()
    assert "Does the table agree" in t.say("you didn't say thank you")
    t.say("yes")
    assert t.state == ("Alice", "claim")


def test_a_slip_cannot_be_called_against_the_evidence():
    t = dealt()
    assert "There was a please" in t.say(POLITE, "you didn't say please")
    assert "I heard Alice say thank you" in t.say("thank you", "you didn't say thank you")
    assert t.state == ("Alice", "move")


def test_a_ruling_does_not_outlast_an_undo_or_the_next_ask():
    for line in ("undo", "Alice, please may I have Miss Bun"):
        assert "no ruling" in dealt().type(RUDE, line, "let her off")


def test_phones_can_ask_and_pardon_but_not_for_themselves():
    t = dealt(phones=True)
    t.touch("Alice", "Ben, may I have Mrs Dip")
    more = {seat: [x["text"] for x in phone.page(t.evening, seat, 0)["more"]] for seat in ("Alice", "Ben")}
    assert ("Let them off" in more["Alice"], "Let them off" in more["Ben"]) == (False, True)
    assert "no please" in t.touch("Ben", "What did you hear?")
    assert "for the others" in t.touch("Alice", "Let them off")
    t.touch("Ben", "Let them off")
    assert t.state == ("Alice", "move")


def test_talk_that_only_one_weak_reading_makes_an_ask_of_is_not_ruled_on():
    t = real()
    readings = [("player have master bones doctor", 0.6), ("may i have master bones doctor", 0.2)]
    assert "please" not in t.hear(*readings, ("player has master bones doctor", 0.2))


def test_a_real_table_in_play_is_not_offered_a_new_name_unless_it_calls_the_host():
    t = real()
    t.say("ben please may i have mr dip", "not at home")
    assert t.say("rename kit to nova") == ""
    assert "Nova?" in t.say("host rename kit to nova")


def test_a_protest_before_any_move_gets_a_short_answer():
    assert dealt().type("that's not fair") == "Steady on! Nobody has played yet. It's Alice's turn."


def test_insisting_that_he_has_it_hands_nothing_over():
    t = real()
    assert "Steady on" in t.type(POLITE, "yes you have")
    assert t.state == ("Alice", "answer")


@pytest.mark.parametrize(
    "lines",
    [
        ["no manners!"],
        ["that's not fair", "yes it is"],
        ["that's not fair", "yeah right"],
        ["that's not fair", "yeah right, as if"],
        ["let Kit off"],
        ["give me my turn back"],
        ["let me off"],
    ],
)
def test_backing_a_ruling_or_pardoning_another_does_not_lift_it(lines):
    t = dealt()
    t.type(RUDE)
    steps = t.evening.playing.steps
    t.type(*lines)
    assert t.evening.playing.steps == steps


def test_the_reason_is_the_rulings_and_not_that_of_a_refusal_since():
    assert dealt().type(RUDE, RUDE, "that's not fair").count("An ask needs a please") == 1


@pytest.mark.parametrize(
    "line",
    [
        *("no, you have to say please", "sorry, no please", "I've got it but you didn't say please"),
        *("you can have it when you say please", "sorry, I didn't hear a please"),
    ],
)
def test_a_demand_for_a_please_answers_no_ask(line):
    t = real()
    assert "There was a please" in t.type(POLITE, line)
    assert t.state == ("Alice", "answer")


@pytest.mark.parametrize("how", [Table.type, Table.say])
@pytest.mark.parametrize(
    "line", ["aw come on, she's only five", "she is just learning", "but I'm only little"]
)
def test_a_plea_of_youth_is_put_to_the_table(how, line):
    t = dealt()
    t.type(RUDE)
    assert how(t, f"host, {line}").endswith("Shall we let Alice off?")
    assert t.state == ("Ben", "yes-no")


@pytest.mark.parametrize(
    "line",
    [
        *("give her one more chance", "oh go on, let her have her turn back", "Alice can keep her turn"),
        *("give her the benefit of the doubt", "I'll let you off"),
    ],
)
def test_a_pardon_in_everyday_words_gives_the_turn_back(line):
    t = dealt()
    t.type(RUDE, line)
    assert t.state == ("Alice", "move")


@pytest.mark.parametrize("line", ["sorry, please may I have Mrs Dip", "but I want Mrs Dip", "go easy on her"])
def test_a_second_try_or_a_plea_is_put_to_the_table_and_is_not_the_next_players_ask(line):
    t = dealt()
    t.type(RUDE)
    assert t.type(line) == "Shall we let Alice off?"
    t.type("yes")
    assert t.state == ("Alice", "move")


def test_a_ruling_does_not_outlast_an_ask_that_is_against_the_rules():
    t = Table("animals", "Ann,Bob", seed=2, manners="strict")
    t.type("can I have the goat's O")
    assert "against the rules" in t.type("please may I have the goat's O")
    assert "no ruling" in t.type("let him off")


@pytest.mark.parametrize("line", ["you've got it, I know you have", "you do have her"])
def test_saying_that_he_has_it_is_not_his_answer(line):
    t = real()
    t.type(POLITE, line)
    assert t.state == ("Alice", "answer")


def test_the_next_player_may_ask_somebody_else_for_the_same_card():
    t = real()
    t.type(RUDE, "sorry Kit, please may I have Mrs Dip")
    assert t.state == ("Ben", "answer")
