"""Which card to lay in Familou. Talk is free, so every hand is known, though not the pile."""

from collections.abc import Mapping
from random import Random

from ..games import moves as m
from ..games.cards import Card
from ..games.familou import TeamView

CARE = {"easy": 0, "normal": 0.6, "hard": 1}  # how often it looks ahead before laying
FADE = 0.6  # each lay that a player has in store is worth this much of the one before
LATER = 0.5  # and a card, for each that must be laid before it
UNDRAWN = 0.3  # or this much, if that one is still in the pile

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
    rows = {**view.rows, laid.family: (min(low, number), max(high, number))}
    held = {card for hand in view.hands.values() for card in hand}
    mine, *others = view.hands.values()
    worth = 0.0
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
        near *= LATER if Card(card.family, str(between)) in held else UNDRAWN
    return near
