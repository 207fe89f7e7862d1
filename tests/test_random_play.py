"""Seeded games of every kind and size, with bad moves and bad manners thrown in."""

from collections import Counter
from random import Random

import pytest

from tests.positions import TABLES, shuffled, state
from voicegame import bots
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.cards import Card
from voicegame.games.game import Illegal
from voicegame.games.knowledge.ledger import PILE
from voicegame.games.match import Match
from voicegame.games.terms import STRENGTHS, Manners

PLAIN_MOVES = (m.Thank(), m.Lapse(), m.Claim(), m.Claim(please=False), m.Waive(), m.Draw(), m.Pass())


def any_move(game, chance):
    """Mostly sensible, or eight seats would take thousands of asks to finish."""
    roll, seat = chance.random(), game.awaited
    if roll < 0.1:
        return chance.choice(PLAIN_MOVES)
    if roll < 0.2:
        card = chance.choice(
            [*game.pack.cards, *game.ledger.pack.cards, Card(game.pack.cards[0].family, "z")]
        )
        return chance.choice([m.Lay(card), m.Ask(chance.choice(game.seats), card, chance.random() < 0.5)])
    if roll < 0.4 and (choices := game.choices(seat)):
        return chance.choice(choices)
    return bots.choose(game.view(seat), chance.choice(STRENGTHS), chance)


def any_upheaval(game, chance):
    seat = chance.choice([*game.seats, *game.gone])
    hand = [] if seat in game.gone else game.table.hand(seat)
    return chance.choice(
        [
            m.Leave(seat, tuple(chance.sample(hand, len(hand)))),
            m.Lose(chance.choice(game.pack.families).name),
            m.Reseat(seat, chance.choice([(), (seat,), (seat, "Ruth")])),
        ]
    )


def holdings(match):
    game = match.game
    undealt = [card for card in match.deal.pile if card.family not in game.lost]
    pile = undealt[len(undealt) - game.table.pile :]
    return {seat: Counter(game.table.hand(seat)) for seat in game.seats} | {PILE: Counter(pile)}


def check_nothing_is_lost(match):
    game, report = match.game, match.game.report()
    found = sum(holdings(match).values(), Counter())
    if report.get("part") == 2:
        owned = [family for families in report["sets"].values() for family in families]
        assert sorted(owned) == sorted(family.name for family in game.families)
    else:
        for families in report.get("sets", {}).values():
            found.update(card for family in families for card in game.pack[family].cards)
        for family, (low, high) in report.get("rows", {}).items():
            found.update(game.pack[family].cards[low - 1 : high])
        assert found == Counter(game.pack.without(game.lost).cards)
    if "pool" in report:
        assert report["pool"] >= 0
        assert report["pool"] + sum(report["counters"].values()) == 3 * len(match.setup.seats)


def check_the_ledger_is_true(match):
    ledger = match.game.ledger
    for name, held in holdings(match).items():
        assert not ledger.denied[name] & set(held)
        for holder in (ledger.holders[name], ledger.known.holders[name]):
            unseen = held - holder.seen
            assert holder.size == held.total()
            assert holder.seen <= held
            assert not holder.lacks & set(unseen)
            assert holder.part <= {card.family for card in unseen}


def play_at_random(name, seats, seed, upheavals=0.0, **rules):
    chance = Random(f"{name} {seats} {seed}")
    match = shuffled(name, seats, chance, manners=list(Manners)[seed % len(Manners)], **rules)
    for _ in range(5000):
        if match.game.over:
            return match
        upheaval = upheavals and chance.random() < upheavals
        before, move = state(match), (any_upheaval if upheaval else any_move)(match.game, chance)
        try:
            match.play(move)
        except Illegal:
            assert state(match) == before
        else:
            check_nothing_is_lost(match)
            check_the_ledger_is_true(match)
            if isinstance(move, m.Upheaval):
                assert state(match.amended(len(match.steps) - 1)) == before
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("name", "seats"), TABLES)
@pytest.mark.slow
def test_a_whole_game(name, seats, seed):
    match = play_at_random(name, seats, seed)
    assert isinstance(match.game.history[-1], e.Ended)
    assert not any(isinstance(event, e.Secret) for event in match.game.history)
    assert state(Match(match.setup, match.deal, match.moves)) == state(match)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "seats", "draw"),
    [
        ("happy-families", 2, True),
        ("happy-families", 4, True),
        ("happy-families", 5, False),
        ("animals", 4, False),
        ("familou", 4, False),
    ],
)
def test_a_whole_game_with_goings_and_lost_cards(name, seats, draw, seed):
    match = play_at_random(name, seats, seed, upheavals=(0.15, 0.04, 0.02)[seed % 3], draw=draw)
    assert not any(isinstance(event, e.Secret) for event in match.game.history)
    assert not set(match.game.winners) & set(match.game.gone)
    assert state(Match(match.setup, match.deal, match.moves)) == state(match)
