"""Turns that go round, so that every child has a go."""

import pytest

from scripts.rigs import simulated
from scripts.rigs.table import Table
from tests.overheard import table as overheard
from voicegame.games import rounds
from voicegame.host.table.settings import Settings

HANDS = ["mr bun, mrs bun, mr dip", "master bun", "mrs dip, mr soot"]


def table(hands=HANDS, **choices):
    return Table("happy-families", "Max,Ella,Mum,Dad", hands, **choices)


def take(t, giver, card):
    return t.type(f"{giver}, please may I have {card}", "thank you")


@pytest.mark.parametrize("game", ["happy-families", "animals"])
@pytest.mark.parametrize("player", [simulated.careless, simulated.good, simulated.lucky])
@pytest.mark.parametrize("seats", [3, 5])
def test_everyone_asks_twice_whatever_the_others_luck(game, player, seats):
    for seed in range(3):
        assert simulated.fewest_asks(simulated.play(game, seats, player, seed, short=True, rounds=True)) >= 2


def test_the_printed_turns_can_leave_somebody_out():
    assert simulated.fewest_asks(simulated.play("happy-families", 5, simulated.lucky, 0, short=True)) == 0


def test_the_deal_is_the_same_either_way():
    hands = [Table("happy-families", "Max,Ella,Mum", rounds=on).feed["hands"] for on in (None, True)]
    assert hands[0] == hands[1]


def test_it_is_one_ask_each_for_two_rounds_and_then_a_hit_plays_on():
    t, turns = table(rounds=True), []
    while len(turns) < 10:
        turns.append(t.feed["turn"])
        ask = simulated.lucky(t.evening.game, t.evening.chance())
        take(t, ask.target, t.evening.game.pack.name(ask.card))
    assert turns == [*["Max", "Ella", "Mum", "Dad"] * 2, "Dad", "Dad"]


def test_a_player_with_no_cards_keeps_her_turn_and_may_ask_for_any():
    t = table(rounds=True)
    assert "no cards, so ask for any card" in take(t, "Ella", "Master Bun")
    take(t, "Mum", "Mr Soot")
    assert (t.hand("Ella"), t.state) == (["mr soot"], ("Mum", "move"))


def test_a_miss_passes_the_turn_left_and_not_to_whoever_was_asked():
    t = table(rounds=True)
    t.type("Mum, please may I have Miss Bun")
    assert t.state == ("Ella", "move")


def test_an_ask_in_place_of_thanks_is_played_for_nobody():
    t = table(rounds=True)
    t.type("Ella, please may I have Master Bun")
    before = t.position
    assert "thank you" in t.type("Mum, please may I have Mrs Dip")
    assert t.position == before
    t.type("Thank you. Mum, please may I have Mrs Dip")
    assert (t.state, t.hand("Ella")) == (("Ella", "move"), [])


def test_taking_a_card_back_does_not_jump_the_queue():
    t = table(rounds=True)
    t.type("Mum, please may I have Mrs Dip", "please may I have it back", "thank you")
    assert (t.state, "mrs dip" in t.hand("Mum")) == (("Ella", "move"), True)


def test_real_cards_go_round_whether_typed_or_overheard():
    for t, say in ((overheard(rounds=True), Table.type), (overheard(rounds=True), Table.say)):
        say(t, "mum please may i have mr dip", "here you are", "thank you")
        assert t.state == ("Ada", "move")
        say(t, "leo please may i have mr soot", "not at home")
        assert t.state == ("Mum", "move")


def test_it_is_offered_once_when_somebody_goes_out_and_brings_her_back():
    t = table()
    said = take(t, "Ella", "Master Bun")
    assert ("Be my judge, Ella" in said, "Say “take turns”, and Ella can come back in" in said) == (
        True,
        True,
    )
    assert "take turns" not in take(t, "Mum", "Mrs Dip")
    t.type("take turns", "Dad, please may I have Mr Bun")
    t.type("Mum, please may I have Miss Bun")
    assert t.state == ("Ella", "move")


@pytest.mark.parametrize(
    "line",
    [
        "Ella hasn't had a turn",
        "Ella never gets a go",
        "I haven't had a turn yet",
        "Ella is being left out",
        "poor Ella keeps getting left out",
    ],
)
def test_it_is_offered_when_the_host_is_told(line):
    t = table()
    assert "Shall we take turns" in t.type(line)
    t.type("yes", "undo")
    assert t.evening.game.setup.rounds
    t.type("play again")
    assert t.evening.game.setup.rounds


def test_set_up_chooses_it_for_a_small_child_and_says_so_but_options_alone_do_not():
    t = Table("happy-families")
    said = t.type("Max, Ella and Mum", "Max is seven", "you deal", "none", "short")
    assert ("So that Max can be sure of a go" in said, t.evening.game.setup.rounds) == (True, True)
    assert not table(settings=t.evening.settings).evening.game.setup.rounds
    older = Table("happy-families", settings=Settings())
    older.type("Max, Ella and Mum", "Max is eight", "you deal", "none", "short")
    assert not older.evening.game.setup.rounds


def test_somebody_who_never_asked_is_not_praised_for_giving():
    t = table(["mr bun", "mrs bun, master bun, miss bun", "mr dip"])
    for card in ("Mrs Bun", "Master Bun", "Miss Bun"):
        take(t, "Ella", card)
    said = t.type("finish the game")
    assert ("prizes" in said, "gave most" in said, "handed over" in said) == (True, False, False)
    assert rounds.goes(t.evening.game)["Ella"] == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["Mum, Dad and Ella who is five"],
        ["Mum, Ella (6), Dad"],
        ["Ella's just turned seven", "Mum, Dad, Ella"],
    ],
)
def test_an_age_counts_however_it_comes_with_the_names(lines):
    t = Table("happy-families", refereed=False)
    t.type(*lines, "real cards", "short")
    assert (sorted(t.feed["hands"]), t.evening.game.setup.rounds) == (["Dad", "Ella", "Mum"], True)


def test_one_answer_settles_the_offer_however_often_it_was_made():
    t = table()
    t.type("Ella never gets a go", "Ella never gets a go", "no")
    assert not t.evening.dialogue.question
    t.type("Ella never gets a go", "can everyone have a turn")
    assert (t.evening.dialogue.question, t.evening.game.setup.rounds) == (None, True)
    t.type("can we stop taking turns")
    assert not t.evening.game.setup.rounds
