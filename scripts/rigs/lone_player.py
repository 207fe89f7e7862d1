"""A person alone against computer players, with as much memory as she is given."""

from random import Random

from voicegame import bots
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.catalogue import GAMES
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.games.terms import Level
from voicegame.packs.decks import built_in

HER = "Alice"


def forgetful(view, chance):
    return chance.choice(view.choices)


def vengeful(view, chance):
    """Remembers only who took which card from her."""
    taken = {}
    for event in view.history:
        if isinstance(event, e.Handed) and event.giver == view.seat:
            taken[event.card] = event.seat
        elif isinstance(event, e.Asked) and event.seat == view.seat:
            taken.pop(event.card, None)
    return chance.choice([ask for ask in view.choices if taken.get(ask.card) == ask.target] or view.choices)


PLAYERS = {
    "remembers nothing": forgetful,
    "remembers what was taken from her": vengeful,
    "plays as normal does": lambda view, chance: bots.choose(view, Level.NORMAL, chance),
    "plays as hard does": lambda view, chance: bots.choose(view, Level.HARD, chance),
}


def alone(game, player, seed, level=Level.MATCHED, lean=0, count=2, short=False, **rules):
    computers = tuple(bots.names(count, [HER], built_in(game)))
    pack = built_in(game)
    pack = pack.without(row.name for row in pack.families[GAMES[game].short_families :] if short)
    setup = Setup(game, pack, (HER, *computers), computers, level, **rules)
    chance = Random(seed)
    match = Match(setup, GAMES[game].shuffle(setup, chance))
    while not match.game.over:
        view = match.game.view(match.game.awaited)
        if view.seat == HER and view.awaits == "move":
            match.play(player(view, chance))
        else:
            match.play(bots.choose(view, level, chance, bots.Rival(HER, lean)))
    return match


def her_asks(match):
    """How many she made in each part."""
    cards = [x.move.card for x in match.steps if x.seat == HER and isinstance(x.move, m.Ask)]
    whole = sum(card.member == "family" for card in cards)
    return len(cards) - whole, whole


def worst_sweep(match):
    """The most families that she lost between two of her asks."""
    worst = lost = 0
    for event in match.game.history:
        if isinstance(event, e.Asked) and event.seat == HER:
            lost = 0
        lost += isinstance(event, e.Handed) and event.giver == HER and event.card.member == "family"
        worst = max(worst, lost)
    return worst
