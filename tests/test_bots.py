"""Computer players. How strong they are is for scripts/bench/bots.py."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.positions import SEATS, ask, card, lay, play, position, shuffled
from voicegame import bots
from voicegame.audio.models import find_model
from voicegame.audio.recognise.recogniser import Recogniser
from voicegame.bots.naming import NAMES
from voicegame.errors import BadInput
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.cards import Family, Pack
from voicegame.games.catalogue import GAMES
from voicegame.games.game import Illegal
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.games.table import Deal
from voicegame.games.terms import STRENGTHS
from voicegame.packs.decks import built_in

BUNS = {
    "Alice": "mr bun, mr chip",
    "Ben": "mrs bun, chip",
    "Kit": "master bun, mr dip",
    "Sam": "miss bun, dip",
}


def choice(match, level, seed=0):
    return bots.choose(match.game.view(match.game.awaited), level, Random(seed))


def choices(match, level):
    """What it does, over many throws of the dice."""
    return [choice(match, level, seed) for seed in range(100)]


def played_out(name, seats, level, seed=0):
    chance = Random(seed)
    match = shuffled(name, seats, chance, manners="strict")
    while not match.game.over and len(match.steps) < 1500:
        match.play(bots.choose(match.game.view(match.game.awaited), level, chance))
    return match


def unseen_cards_shuffled(match, chance):
    """The same game so far, but with cards that the awaited seat has never seen dealt elsewhere."""
    seat, places = match.game.awaited, {**match.deal.hands, None: match.deal.pile}
    known = set(match.game.seats) if not match.game.secret_hands else {seat}
    hidden = [one for name, held in places.items() if name not in known for one in held]
    for _ in range(60):
        first, second = chance.sample(hidden, 2)
        swap = {first: second, second: first}
        trial = {name: tuple(swap.get(one, one) for one in held) for name, held in places.items()}
        deal = Deal({name: trial[name] for name in match.game.seats}, trial[None])
        if any(one not in match.game.pack.cards or match.game.pack.cards.count(one) > 1 for one in swap):
            continue
        try:
            other = Match(match.setup, deal, match.moves)
        except Illegal:
            continue
        same_hands = all(other.game.table.hand(name) == match.game.table.hand(name) for name in known)
        if same_hands and other.game.history == match.game.history:
            match, places = other, trial
    return match


@pytest.mark.parametrize("level", STRENGTHS)
@pytest.mark.parametrize("name", GAMES)
def test_a_choice_does_not_change_when_unseen_cards_are_shuffled(name, level):
    whole = played_out(name, 4, level)
    for moves in (0, 6, 15):
        match = whole.until(moves)
        other = unseen_cards_shuffled(match, Random(moves))
        assert other.deal != match.deal
        assert [choice(other, level, n) for n in range(5)] == [choice(match, level, n) for n in range(5)]


@pytest.mark.parametrize("level", STRENGTHS)
@pytest.mark.parametrize("name", GAMES)
def test_games_end_with_no_illegal_move(name, level):
    for seats in (2, 3, GAMES[name].most_seats):
        game = played_out(name, seats, level).game
        assert game.over
        assert not any(isinstance(event, e.Forfeited) for event in game.history)


def test_the_same_seed_gives_the_same_game_in_any_process():
    script = (
        "from tests.test_bots import *\n"
        "print([played_out(name, 4, level).moves for name in GAMES for level in STRENGTHS])"
    )
    root, command = Path(__file__).parent.parent, [sys.executable, "-c", script]
    games = [subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"]
    assert games[0] == games[1]


@pytest.mark.parametrize("level", STRENGTHS)
def test_it_always_claims_with_both_courtesies(level):
    match = position("happy-families", BUNS, manners="strict")
    play(match, ask("Ben", "mrs bun"), m.Lapse())
    assert set(choices(match, level)) == {m.Claim(please=True)}
    match.play(m.Claim())
    assert set(choices(match, level)) == {m.Thank()}


@pytest.mark.parametrize("level", STRENGTHS)
def test_only_easy_forgets_its_manners_and_only_now_and_then(level):
    match = position("happy-families", BUNS, manners="strict")
    slips = range(1, 20) if level == "easy" else [0]
    assert sum(not move.please for move in choices(match, level)) in slips
    match.play(ask("Ben", "mrs bun"))
    assert sum(isinstance(move, m.Ask) for move in choices(match, level)) in slips


def test_easy_gives_thanks_when_it_has_nothing_left_to_ask():
    match = position("happy-families", {"Alice": "bun", "Ben": "mrs bun"}, manners="strict")
    match.play(ask("Ben", "mrs bun"))
    assert set(choices(match, "easy")) == {m.Thank()}


def test_normal_remembers_a_recent_ask_that_easy_forgets():
    match = position("happy-families", BUNS)
    play(match, ask("Ben", "mrs bun"), ask("Sam", "mrs chip"), ask("Ben", "mr dip"), ask("Kit", "mr chip"))
    assert set(choices(match, "normal")) == {ask("Alice", "mrs bun")}
    assert len({move.card for move in choices(match, "easy")}) > 1


def test_hard_deduces_who_must_hold_a_card():
    hands = {"Alice": "bun", "Ben": "mr chip", "Kit": "miss bun", "Sam": "mr bun, mrs bun, chip"}
    match = position("happy-families", hands)
    match.play(ask("Sam", "miss bun"))  # so the Bun that Alice holds can only be Master Bun
    assert set(choices(match, "hard")) == {ask("Alice", "master bun")}


@pytest.mark.parametrize("level", STRENGTHS)
def test_a_hopeless_question_is_given_up(level):
    match = position("happy-families", {"Alice": "bun", "Ben": "mr chip", "Kit": "miss bun, chip"})
    play(match, *[ask("Ben", "miss bun"), ask("Alice", "mrs chip")] * 2)
    assert {move.target for move in choices(match, level)} == {"Kit"}


@pytest.mark.parametrize("level", STRENGTHS)
@pytest.mark.parametrize("name", ["cat t", "ass s"])
def test_it_finds_its_way_to_the_pool_among_people_who_never_help(level, name):
    others = {seat: f"horse {letter}" for seat, letter in zip(SEATS[1:6], "horse", strict=True)}
    match = position("animals", {"Alice": f"all animals, {name[:3]}", **others}, f"{name}, horse")
    match.play(ask("Ben", "horse z"))
    for seed in range(6 * 12):
        match.play(choice(match, level, seed) if match.game.turn == "Alice" else ask("Alice", "horse z"))
        if match.game.sets("Alice"):
            break
    assert e.Drew("Alice", 1, card(name)) in match.game.history


def test_against_one_rival_hard_declines_a_draw_that_finishes_nothing_but_only_once():
    match = position("animals", {"Alice": "all animals, cat c", "Ben": "cat a"}, "cat")
    match.play(ask("Ben", "cat t"))
    assert (choice(match, "hard"), choice(match, "normal")) == (m.Pass(), m.Draw())
    play(match, m.Pass(), ask("Alice", "cat z"), ask("Ben", "cat t"))
    assert choice(match, "hard") == m.Draw()


@pytest.mark.parametrize("level", STRENGTHS)
def test_everyone_forgets_a_little_in_part_two_but_a_hint_does_not(level):
    match = position("happy-families", {"Alice": "bun, soot", "Ben": "chip", "Kit": "dip", "Sam": "tape"})
    right = {ask("Ben", "chip"), ask("Kit", "dip"), ask("Sam", "tape")}
    assert 0 < sum(replace(move, please=True) not in right for move in choices(match, level)) < 30
    assert {bots.hint(match.game.view("Alice"), Random(seed)) for seed in range(100)} == right


def test_hard_lays_the_card_that_keeps_the_wolf_from_its_partner():
    hands = {"Alice": "deer 3, deer 2, deer 4", "Ben": "owl 1, deer 5"}
    match = position("familou", hands, "owl 6, owl, deer", hand_size=2)
    play(match, lay("deer 3"), lay("owl 1"))
    assert set(choices(match, "hard")) == {lay("deer 4")}
    assert set(choices(match, "easy")) == {lay("deer 2"), lay("deer 4")}
    assert bots.hint(match.game.view("Alice"), Random(0)) == lay("deer 4")


def test_a_hint_with_real_cards_goes_by_the_cards_known():
    match = Match(Setup("happy-families", built_in("happy-families"), SEATS[:3], real=True), None)
    assert bots.hint(match.game.view("Alice"), Random(0)) is None
    play(match, ask("Ben", "mr bun"), m.Answer(True), ask("Ben", "mrs bun"), m.Answer(False))
    assert bots.hint(match.game.view("Alice"), Random(0)) == ask("Kit", "mrs bun")


@pytest.mark.parametrize("name", GAMES)
def test_robin_comes_first_and_seven_names_differ(name):
    names = bots.names(7, SEATS, built_in(name))
    assert (names[0], len(set(names))) == ("Robin", 7)


@pytest.mark.parametrize("player", ["robin", "Robyn", "Rob", "Robert", "Uncle Robbie", "Corbin"])
def test_no_name_sounds_like_a_players(player):
    assert "Robin" not in bots.names(7, [player], built_in("animals"))


def test_no_name_sounds_like_a_card():
    birds = Pack((Family("wren", ("mr",), aliases=("robins",)), Family("mathilde", ("mr",))), "")
    assert not {"Robin", "Matilda"} & set(bots.names(7, [], birds))


def test_running_out_of_names_is_a_clear_error():
    with pytest.raises(BadInput, match="Rename"):
        bots.names(1, NAMES, built_in("animals"))


def test_the_speech_model_knows_every_name():
    recogniser = Recogniser(find_model(download=False))
    assert [name for name in NAMES if not recogniser.knows(name.lower())] == []
