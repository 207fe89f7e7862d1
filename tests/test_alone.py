"""One person, with no screen, against computer players."""

from itertools import groupby
from random import Random

import pytest

from scripts.rigs.lone_player import HER, PLAYERS, alone, her_asks, vengeful
from scripts.rigs.table import Table
from tests.test_bots import unseen_cards_shuffled
from voicegame import bots
from voicegame.bots.matching import LONGEST_WAIT
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.host.table.settings import Settings
from voicegame.language.telling import computer_runs

HANDS = ["mr bun, mr dip, mr soot, mr tape", "mrs bun, mr chip"]
WHOLE = "mr {0}, mrs {0}, master {0}, miss {0}".format


@pytest.mark.parametrize(
    ("players", "choices", "level"),
    [("Alice", {}, "matched"), ("Alice", {"level": "easy"}, "easy"), ("Alice,Ben", {"bots": 1}, "normal")],
)
def test_only_a_lone_person_who_names_no_level_is_matched(players, choices, level):
    assert Table("happy-families", players, **choices).evening.game.level == level


def test_a_player_who_remembers_little_gets_a_game():
    matches = [alone("happy-families", vengeful, seed, first_part_only=True) for seed in range(8)]
    assert sum(her_asks(match)[0] for match in matches) >= 15 * len(matches)
    assert 0 < sum(HER in match.game.winners for match in matches) < len(matches)


@pytest.mark.parametrize("player", PLAYERS)
def test_whatever_her_strength_she_has_three_asks_in_part_two(player):
    asks = [
        her_asks(alone("happy-families", PLAYERS[player], seed, manners="strict"))[1] for seed in range(5)
    ]
    assert min(asks) >= 3


@pytest.mark.parametrize("player", PLAYERS)
def test_they_do_not_pass_the_families_between_them_while_she_waits(player):
    for seed in range(5):
        history = alone("happy-families", PLAYERS[player], seed).game.history
        askers = [x.seat for x in history[history.index(e.PartTwoBegun()) :] if isinstance(x, e.Asked)]
        waits = [len([*run]) for hers, run in groupby(askers, HER.__eq__) if not hers]
        assert max(waits[:-1], default=0) <= LONGEST_WAIT + 1


@pytest.mark.parametrize("game", ["happy-families", "animals"])
def test_a_matched_player_does_not_peek(game):
    whole = alone(game, vengeful, 0)
    for index in [n for n, step in enumerate(whole.steps) if step.seat != HER][:12:4]:
        match = whole.until(index)
        views = [x.game.view(x.game.awaited) for x in (match, unseen_cards_shuffled(match, Random(index)))]
        one, other = (
            [bots.choose(x, "matched", Random(n), bots.Rival(HER)) for n in range(5)] for x in views
        )
        assert one == other


def test_easier_and_harder_step_a_named_level_and_lean_the_matched_one():
    t = Table("happy-families", "Alice", HANDS, level="normal")
    assert "easy" in t.type("easier")
    assert "as far as" in t.type("easier")
    t.type("harder", "harder", "play again")
    assert t.evening.game.level == "hard"
    t = Table("happy-families", "Alice", HANDS)
    t.say("easier")
    assert (t.evening.game.level, t.evening.game.lean) == ("matched", -1)
    assert "No computer" in Table("happy-families", "Alice,Ben").type("harder")


def test_set_up_offers_a_level():
    t = Table("happy-families")
    assert "easy" in t.type("Alice")
    t.type("three easy", "full")
    assert (len(t.evening.game.seats), t.evening.game.level) == (4, "easy")


@pytest.mark.parametrize("detail", ["less", "normal"])
@pytest.mark.parametrize("game", ["happy-families", "animals"])
def test_every_card_that_she_loses_is_told_in_order(game, detail):
    t, chance, told = Table(game, HER, level="hard", bots=4, settings=Settings(detail=detail)), Random(1), 0
    while not t.feed["over"]:
        now, since = t.evening.game, len(t.evening.game.history)
        teller = t.evening.teller.rehearsing()
        said = (
            t.type(teller.words_for(vengeful(now.view(HER), chance)))
            if now.awaits == "move"
            else t.play_well()
        )
        lost = [x for x in now.history[since:] if isinstance(x, e.Handed) and x.giver == HER]
        rest = said.lower()
        for event in lost:
            word = (
                event.card.family
                if event.card.member == "family"
                else teller.member(event.card.member).lower()
            )
            assert event.card.family in said.lower()
            rest = rest[rest.index(word.removeprefix("the ")) + 1 :]
        told += len(lost)
    assert told > 5


@pytest.mark.parametrize("detail", ["less", "normal"])
def test_a_take_back_is_heard_in_full_however_long_the_run(detail, monkeypatch):
    monkeypatch.setitem(computer_runs.MOST_WORDS, detail, 0)
    t = Table("happy-families", "Alice", HANDS, level="hard", settings=Settings(detail=detail))
    said = t.type("Robin, please may I have Mrs Bun", "Robin, please may I have Mrs Dip").lower()
    order = [
        said.index(x) for x in ("no thank-you from alice", "robin: please may i have it back", "goes home")
    ]
    assert order == sorted(order)
    assert "thank" in said[order[-1] :]


def lost_a_card():
    t = Table("happy-families", "Alice", HANDS)
    for move in (
        m.Ask("Robin", ("dip", "mrs")),
        m.Ask("Alice", ("bun", "mr")),
        m.Thank(),
        m.Ask("Alice", ("chip", "mrs")),
    ):
        card = getattr(move, "card", None)
        t.evening.playing.play(m.Ask(move.target, e.Card(*card)) if card else move)
    return t


def test_she_can_ask_what_she_lost_what_she_knows_and_what_was_asked_for():
    t = lost_a_card()
    assert t.type("What did I lose?") == "Robin took Mr Bun from Alice."
    assert t.type("What do I know?") == "Robin hasn't got Mrs Dip."
    assert t.type("What has Robin asked for?") == "Robin has asked for Mr Bun and Mrs Chip."


def test_memory_help_is_on_for_her_until_she_turns_it_off():
    t = lost_a_card()
    t.type("memory help off")
    for question in ("What do I know?", "What has Robin asked for?"):
        assert "for you to remember" in t.type(question)
    assert "Mr Bun" in t.type("What did I lose?")
    assert "for you to remember" in Table("happy-families", "Alice,Ben").type("What do I know?")


@pytest.mark.parametrize("seed", range(5))
def test_the_example_in_help_is_an_ask_that_she_may_make(seed):
    t = Table("animals", "Alice", seed=seed)
    while t.feed["awaits"] != "move" or not t.evening.game.must_hold_part(HER):
        t.play_well()
    t.type("help")
    example = next(line for line in t.reply.lines if line.text.startswith("Like this"))
    ask = t.evening.parser.parse(example.text.partition(":")[2])
    assert example.to == HER
    assert m.Ask(ask.name, ask.card) in t.evening.game.choices(HER)


def at_part_two(**choices):
    return Table("happy-families", "Alice", [WHOLE("bun"), WHOLE("dip")], level="hard", **choices)


@pytest.mark.parametrize(
    ("answer", "stops"),
    [("no", 1), ("finish the game", 1), ("stop", 1), ("yes", 0), ("keep going", 0), ("carry on", 0)],
)
def test_the_offer_to_stop_before_part_two_waits_for_her(answer, stops):
    t = at_part_two(refereed=False)
    t.type("score", "my cards")
    t.say("is there any more cake")
    assert (t.evening.playing.steps, t.feed["awaits"], t.host.patience) == ([], "yes-no", None)
    t.type(answer)
    assert any(isinstance(x, e.Asked) for x in t.evening.game.history) != stops


def test_an_ask_in_place_of_the_answer_is_not_played_for_the_computer():
    t = at_part_two(refereed=False)
    t.type("Robin, please may I have the Dips")
    assert not any(step.by_person for step in t.evening.playing.steps)


def test_a_program_is_not_asked():
    assert at_part_two().evening.playing.steps
