"""Which card to lay in Familou. Talk is free, so every hand is known, though not the pile."""

from collections.abc import Mapping
from random import Random

from ..games import moves as m
from ..games.cards import Card
from ..games.familou import TOP, TeamView

CARE = {"easy": 0, "normal": 0.6, "hard": 1}  # how often it looks ahead before laying
FADE = 0.8  # each lay that a player has in store is worth this much of the one before
HELD = 0.9  # what is left of a card's worth for each card in its way that somebody holds
UNDRAWN = 0.3  # and for each that is still in the pile
OPEN_END = 0.2  # a run that can grow gives the cards yet to be drawn somewhere to go

Rows = Mapping[str, tuple[int, int]]


def choose(view: TeamView, level: str, chance: Random) -> m.Move:
    """The extra play is always taken: it brings one more card from the pile."""
    return best(view, chance) if chance.random() < CARE[level] else chance.choice(view.choices)


def best(view: TeamView, chance: Random) -> m.Lay:
    lays = [move for move in view.choices if isinstance(move, m.Lay)]
    return max(chance.sample(lays, len(lays)), key=lambda lay: _outlook(view, lay.card))


def _outlook(view: TeamView, laid: Card) -> float:
    """How well placed the team is to keep laying, after this card. The next to play counts most."""
    number = int(laid.member)
    low, high = view.rows.get(laid.family, (number, number))
    low, high = min(low, number), max(high, number)
    rows = {**view.rows, laid.family: (low, high)}
    held = {card for hand in view.hands.values() for card in hand}
    mine, *others = view.hands.values()
    worth = OPEN_END * ((low > 1) + (high < TOP))
    if laid.family not in view.rows:
        worth -= 1  # a family not yet started takes any card, so it is best saved
    for wait, hand in enumerate([*others, mine]):
        chances = sorted((_nearness(card, rows, held) for card in hand if card != laid), reverse=True)
        worth += sum(near * FADE**n for n, near in enumerate(chances))
        if wait == 0 and chances and chances[0] < 1:
            worth -= 1  # the wolf would come
    return worth


def _nearness(card: Card, rows: Rows, held: set[Card]) -> float:
    """1 for a card that can be laid now, and less for each card in its way."""
    number = int(card.member)
    low, high = rows.get(card.family, (number, number))
    near = 1.0
    for between in (*range(number + 1, low), *range(high + 1, number)):
        near *= HELD if Card(card.family, str(between)) in held else UNDRAWN
    return near
