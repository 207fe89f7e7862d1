"""Whole tables of simulated people, careless or good, playing by the rules alone or against the host."""

from random import Random

from scripts.rigs.table import Table
from voicegame import bots
from voicegame.games import moves as m
from voicegame.games import rounds
from voicegame.games.catalogue import GAMES
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.games.terms import Level
from voicegame.packs.decks import built_in

NAMES = ("Max", "Ella", "Mum", "Dad", "Gran", "Tom", "Ruth", "Leo")


def first(game, chance):
    return game.choices(game.turn)[0]


def careless(game, chance):
    return chance.choice(game.choices(game.turn))


def good(game, chance):
    return bots.choose(game.view(game.turn), Level.HARD, chance)


def lucky(game, chance):
    """Never misses while there is a card to be had."""
    hits = [ask for ask in game.choices(game.turn) if game.table.holds(ask.target, ask.card)]
    return hits[0] if hits else good(game, chance)


def play(name, seats, player, seed, short=False, **rules):
    """Up to the end of Part One, in a game that has two."""
    pack, chance = built_in(name), Random(seed)
    pack = pack.without(row.name for row in pack.families[GAMES[name].short_families :] if short)
    setup = Setup(name, pack, NAMES[:seats], **rules)
    game = (match := Match(setup, GAMES[name].shuffle(setup, chance))).game
    while not (game.over or game.whole_families):
        match.play(m.Draw() if game.awaits == "draw" else player(game, chance))
    return match


def fewest_asks(match):
    return min(rounds.goes(match.game)[seat] for seat in match.game.seats)


def words_in(lines):
    return sum(len(line.text.split()) for line in lines)


def talk(players, seed, **choices):
    """The words of a Familou's opening, and of each lay on average, the ending included."""
    t, chance = Table("familou", players, seed=seed, refereed=False, **choices), Random(seed)
    opening, said = words_in(t.reply.lines), 0
    while not t.feed["over"]:
        t.type(t.evening.quiet_narrator.teller.words_for(careless(t.evening.game, chance)))
        said += words_in(t.reply.lines)
    return opening, said / rounds.goes(t.evening.game).total()
