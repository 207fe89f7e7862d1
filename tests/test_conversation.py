"""The host's side of Happy Families: questions, timers, appeals and repair."""

import pytest

from scripts.rigs.table import Table

HANDS = ["mr bun, master bun, mr dip, mr bung", "mrs bun, miss dip, mrs bung"]
ASK = "Ben, please may I have Mrs Bun the baker's wife"


def table(**choices):
    return Table("happy-families", "Alice,Ben,Kit", HANDS, **choices)


def test_a_hit_its_thanks_and_a_miss():
    t = table()
    assert "Mrs Bun" in t.type(ASK)
    assert t.state == ("Alice", "thanks")
    t.type("Thanks, Ben")
    assert t.type("Ben, Miss Bun please").startswith("Not at home.")
    assert t.state == ("Ben", "move")


def test_from_whom_is_part_of_the_ask():
    t = table()
    assert t.type("May I have Mrs Bun") == "From whom?"
    assert t.state == ("Alice", "name")
    t.type("Ben, please")
    assert "mrs bun" in t.hand("Alice")


def test_a_name_alone_does_not_supply_the_please():
    t = table()
    t.type("May I have Mrs Bun", "Ben")
    assert t.state == ("Ben", "move")
    assert "mrs bun" in t.hand("Ben")


def test_with_one_player_to_ask_no_name_is_needed():
    t = Table("happy-families", "Alice,Ben", ["mr bun, mr dip"])
    assert "play with a pile" in t.opening
    t.type("Please may I have Mrs Bun")
    assert t.state == ("Alice", "thanks")


def test_a_family_without_its_member_is_asked_about():
    t = table()
    assert "Which of the Buns" in t.type("Ben, please may I have a Bun")
    t.type("Mrs")
    assert "mrs bun" in t.hand("Alice")


def test_an_ask_that_shared_a_breath_is_dropped_when_the_turn_ends():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun, master bun, miss bun", "mrs bun, mr dip"])
    t.type(ASK, "Thank you. Kit, please may I have Mrs Dip")
    assert t.state == ("Ben", "move")
    assert "mrs dip" in t.hand("Kit")


def test_a_doubt_costs_one_question_about_the_doubtful_part():
    t = table()
    said = t.hear(("ben please may i have mrs bung", 0.55), ("ben please may i have mrs bun", 0.45))
    assert "baker" in said
    assert "brewer" in said
    t.say("baker")
    assert "mrs bun" in t.hand("Alice")


def test_table_talk_is_let_pass():
    t = table()
    before = t.position
    for line in (
        "Please may I have some juice",
        "I think Ben has Mrs Bun",
        "I have the Bun family",
        "yes",
        "not at home",
    ):
        assert t.say(line) == ""
        assert not t.reply.heeded
    assert t.position == before


def test_no_i_said_replaces_the_ask_with_the_answerers_leave():
    t = table()
    assert "Ben" in t.say(ASK, "No, I said Mrs Bung")
    t.say("yes", "brewer")
    assert "mrs bung" in t.hand("Alice")
    assert "mrs bun" in t.hand("Ben")


def test_no_i_said_after_a_void_ask_leaves_earlier_moves_alone():
    t = table()
    t.type(ASK, "thanks", "Ben, please may I have Mrs Soot", "No, I said Mrs Bung")
    assert {"mrs bun", "mrs bung"} <= set(t.hand("Alice"))


def test_undo_goes_back_as_often_as_asked_past_computer_moves():
    t = Table("happy-families", "Alice", seed=4)
    positions = []
    while len(positions) < 5:
        if t.feed["awaits"] == "move":
            positions.append(t.position)
        t.play_well()
    for position in reversed(positions):
        t.type("undo")
        assert t.position == position
    assert "nothing" in t.type("undo")


@pytest.mark.parametrize("command", ["undo", "finish the game", "quit", "play again"])
def test_spoken_destruction_is_confirmed_and_the_pending_question_survives(command):
    t = table()
    t.say(ASK, "thank you", "Please may I have Miss Dip", command)
    assert t.feed["awaits"] == "yes-no"
    assert "From whom" in t.say("no")
    t.say("Ben")
    assert "miss dip" in t.hand("Alice")


def test_a_withdrawn_reply_leaves_no_trace():
    t = table()
    before, restore = t.position, t.host.checkpoint()
    t.say("Ben, please may I have Miss Bun")
    restore()
    t.type("stop")
    assert t.position == before


def test_a_seat_may_have_several_names():
    t = table()
    t.type("Ben is also called Daddy", "Daddy, please may I have Mrs Bun")
    assert "mrs bun" in t.hand("Alice")
    t.type("Kit is also called Ben")
    assert t.evening.settings.called("Kit") == ()


def test_a_spoken_ask_forfeits_in_animals_only_once_checked():
    t = Table("animals", "Alice,Ben", ["all animals, dog d", "dog o, cat c"], pile="")
    assert "Did you ask" in t.say("Ben, may I have the dog's Z")
    t.say("no")
    assert t.state == ("Alice", "move")
    t.say("Ben, may I have the dog's Z", "yes")
    assert t.state == ("Ben", "move")


def test_animals_spells_what_is_laid_and_says_what_is_needed():
    t = Table(
        "animals", "Alice,Ben", ["all animals, dog d, dog picture, cat a", "dog o, dog g, cat c"], pile=""
    )
    assert "You need only the dog's G" in t.type("Ben, the dog's O")
    assert "D, O, G. Dog!" in t.type("Ben, dog, G for golf")


def test_in_familou_a_spoken_lay_needs_a_verb_but_a_typed_one_does_not():
    t = Table("familou", "Jo,Sam", ["deer 3, owl 1", "deer 4, fox 2"], pile="")
    assert t.say("deer three") == ""
    t.type("deer 3")
    t.say("I play deer four")
    assert t.feed["rows"] == {"deer": [3, 4]}


def test_each_wolf_turn_has_its_own_lines_and_the_wolf_his_own_voice():
    t = Table("familou", "Jo,Sam", real=True)
    t.type(
        *(f"I play {name} one" for name in ("deer", "mouse", "rabbit", "fox", "owl", "hedgehog", "squirrel"))
    )
    growls = set()
    for _ in range(6):
        t.type("I can't go")
        growls |= {line.text for line in t.reply.lines if line.voice == "wolf"}
    assert len(growls) == 7
    assert (t.feed["over"], t.feed["winners"]) == (True, [])


@pytest.mark.parametrize(
    "line",
    [
        "Ben plz can i have mrs bun",
        "Ben, can I have Mrs Bun pleeease",
        "Ben, please may I have Mrs Bun because I need her",
        "But Ben, please may I have Mrs Bun back",
        "Ben my old friend, Mrs Bun please",
        "Ben, I don't suppose you've got the mother of the Bun family, please?",
        "Ben please may I have Mrs Bung, I mean Bun",
    ],
)
def test_roundabout_asks(line):
    t = table()
    t.type(line)
    assert "mrs bun" in t.hand("Alice")


@pytest.mark.parametrize(
    "line",
    [
        "Ben got Mrs Bun",
        "I got Mrs Bun from Ben",
        "Shall I ask Ben for Mrs Bun?",
        "Next time I'll ask Ben for Mrs Bun",
        "Is Mrs Bun in this game, Ben",
        "I want Mrs Bun to win",
        "Ben, please may I have Mrs Bun and Miss Dip",
    ],
)
def test_typed_talk_of_a_card_costs_nothing(line):
    t = table()
    before = t.position
    assert t.type(line)
    assert t.position == before


@pytest.mark.parametrize(
    "line",
    [
        "Ben, play deer three",
        "Do I play deer three?",
        "Maybe play deer three",
        "I'll play deer three tomorrow",
    ],
)
def test_conferring_in_familou_lays_nothing(line):
    t = Table("familou", "Jo,Ben", ["deer 3, owl 1", "deer 4, fox 2"], pile="")
    t.type(line)
    assert t.say(line) == ""
    assert t.feed["rows"] == {}
    t.type("I play deer three so you can play the four, Ben")
    assert t.feed["rows"] == {"deer": [3, 3]}


def test_repeat_passes_over_a_line_that_was_not_understood():
    t = table()
    assert t.type("my cards") == t.type("banana", "repeat")


def test_a_confirmation_that_nobody_answers_lapses():
    t = table()
    t.say("finish the game")
    t.wait()
    t.say("yes")
    assert t.state == ("Alice", "move")


def test_undo_takes_back_a_finish_or_a_stand_ins_whole_game():
    t = Table("familou", "Jo")
    start = t.position
    t.play_well()
    later = t.position
    t.type("finish the game", "undo")
    assert t.position == later
    t.type("let the computer play for me", "undo")
    assert t.position == start


def test_a_player_may_share_a_name_with_a_family():
    t = Table("happy-families", "Alice,Chip,Kit", HANDS)
    t.type("Chip, please may I have Mrs Bun")
    assert "mrs bun" in t.hand("Alice")


def test_a_rival_that_is_laid_already_is_not_asked_about():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun, mr dip", "mrs bun"])
    assert "bung" in t.feed["sets"]["Kit"]
    t.say("Ben, please may I have Mrs Bun")
    assert t.state == ("Alice", "thanks")


def test_a_run_of_asks_in_one_family_is_questioned_only_once():
    t = table()
    assert "brewer" in t.say("Ben, please may I have Mrs Bun")
    t.say("baker", "thank you")
    assert "brewer" in t.say("Ben, please may I have Master Bung")
    assert t.say("Ben, please may I have Miss Bun").startswith("Not at home")


def test_a_garbled_answer_has_the_question_put_once_more():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr dip", "mrs dip"])
    assert t.say("please may i have mrs dip") == t.say("can") == "From whom?"
    assert t.say("can") == ""
    assert "Mrs Dip" in t.say("ben")
