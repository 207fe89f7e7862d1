"""Written positions, and whole games played at random."""

from collections import Counter

from voicegame.games import moves as m
from voicegame.games.cards import WHOLE, Card
from voicegame.games.catalogue import GAMES
from voicegame.games.game import Illegal
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.games.table import Deal
from voicegame.packs.decks import built_in

TITLES = ("mr", "mrs", "master", "miss")
SEATS = ("Alice", "Ben", "Kit", "Sam", "Jo", "Ada", "Leo", "Mum")


def card(name):
    """From "mr bun", "dog o" or "deer 3"; a bare "bun" is the whole family."""
    first, second = [*name.split(), WHOLE][:2]
    return Card(second, first) if first in TITLES else Card(first, second)


def cards(names):
    return tuple(card(name) for name in names.split(",") if name.strip())


def ask(target, name, please=True):
    return m.Ask(target, card(name), please)


def lay(name):
    return m.Lay(card(name))


def position(game, hands, pile="", **rules):
    """A game with only the families named. A bare family stands for all its cards not placed elsewhere."""
    whole = built_in(game)
    written = {seat: cards(names) for seat, names in {**hands, None: pile}.items()}
    named = [one for hand in written.values() for one in hand]
    pack = whole.without({family.name for family in whole.families} - {one.family for one in named})
    spare = list((Counter(pack.cards) - Counter(named)).elements())

    def spelt_out(hand):
        for one in hand:
            yield from [c for c in spare if c.family == one.family] if one.member == WHOLE else [one]

    dealt = {seat: tuple(spelt_out(hand)) for seat, hand in written.items()}
    placed = Counter(one for hand in dealt.values() for one in hand)
    assert placed == Counter(pack.cards + GAMES[game].pattern.extras), "the position loses or repeats a card"
    undealt = dealt.pop(None)
    return Match(Setup(game, pack, tuple(hands), **rules), Deal(dealt, undealt))


def play(match, *moves):
    """The events of the last move."""
    return [match.play(move) for move in moves][-1]


def hand(match, seat):
    return set(match.game.table.hand(seat))


def state(match):
    game = match.game
    ledger = {name: holder.copy() for name, holder in game.ledger.holders.items()}
    return game.report(), game.turn, game.awaits, game.awaited, game.winners, list(game.history), ledger


def refusal(match, move):
    """Why the move is refused, having checked that it changed nothing."""
    before = state(match), match.moves
    try:
        match.play(move)
    except Illegal as illegal:
        assert (state(match), match.moves) == before
        return illegal.reason
    raise AssertionError(f"{move} was allowed")


def shuffled(game, seats, chance, **rules):
    setup = Setup(game, built_in(game), SEATS[:seats], **rules)
    return Match(setup, GAMES[game].shuffle(setup, chance))


TABLES = [(game, seats) for game, rules in GAMES.items() for seats in range(2, rules.most_seats + 1)]
