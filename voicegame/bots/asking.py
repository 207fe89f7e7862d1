"""Whom to ask for what, in Happy Families and Animals."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import prod
from random import Random

from ..games import events as e
from ..games import moves as m
from ..games.cards import WHOLE, Card
from ..games.deduction import Holder
from ..games.game import View
from ..games.ledger import PILE
from .memory import Memory, deduce, facts, recall

MEMORIES = {"easy": Memory(span=2, own=0.7), "normal": Memory(span=6, own=1)}
# Every family was laid in the open, so in Part Two a perfect memory would win without one miss.
PART_TWO_LAPSES = {"easy": 0.25, "normal": 0.15, "hard": 0.08}
FRESH = 4  # nobody forgets the last few asks of Part Two
NEARNESS = 0.3  # what a nearly whole family is worth, against a sure card's 1
DRAW = 0.9  # a draw brings the card too, but ends the turn

Odds = dict[tuple[str, Card], float]


def choose(view: View, level: str, chance: Random) -> m.Ask:
    asks = _asks(view)
    if asks[0].card.member == WHOLE:
        family = chance.choice(asks).card
        asks = [ask for ask in asks if ask.card == family]
        if chance.random() < PART_TWO_LAPSES[level]:
            fresh = [event for event in view.history if isinstance(event, e.Asked)][-FRESH:]
            return _likeliest(view, asks, facts(view, fresh), chance)
    elif level in MEMORIES:
        return _likeliest(view, asks, recall(view, MEMORIES[level], chance), chance)
    return _likeliest(view, asks, deduce(view), chance)


def best(view: View, chance: Random) -> m.Ask:
    return _likeliest(view, _asks(view), deduce(view), chance)


def _asks(view: View) -> list[m.Ask]:
    return [move for move in view.choices if isinstance(move, m.Ask)]


def _likeliest(view: View, asks: list[m.Ask], holders: Mapping[str, Holder], chance: Random) -> m.Ask:
    odds = _odds(holders, view.ledger.in_play, {ask.card.family for ask in asks})
    held = Counter(card.family for card in view.hand)
    targets = {ask.target for ask in asks}

    def worth(ask: m.Ask) -> float:
        hit = odds.get((ask.target, ask.card), 0)
        if hit > 0.999:
            return 2 + held[ask.card.family]  # sure cards first: they cannot lose the turn
        # A card in the pool can be drawn only once everyone has denied it.
        to_deny = {name for name in targets if ask.card not in view.ledger.denied[name]}
        if to_deny <= {ask.target}:
            hit += DRAW * odds.get((PILE, ask.card), 0)
        elif ask.target in to_deny:
            hit += DRAW * odds.get((PILE, ask.card), 0) / len(to_deny) ** 2
        missing = len(view.ledger.pack[ask.card.family].cards) - held[ask.card.family]
        return round(hit + NEARNESS / missing, 6) if hit > 1e-9 else 0

    return max(chance.sample(asks, len(asks)), key=worth)


def _odds(holders: Mapping[str, Holder], in_play: Counter[Card], families: set[str]) -> Odds:
    """The chance that each holder has each card of these families."""
    loose = in_play - sum((holder.seen for holder in holders.values()), Counter[Card]())
    shares = {}  # the chance of holding any one card that it is not known to lack
    for name, holder in holders.items():
        options = sum(count for card, count in loose.items() if card not in holder.lacks)
        shares[name] = (1 if holder.room is None else holder.room) / max(options, 1)
    odds: Odds = {}
    for family in families:
        odds |= _family_odds(holders, shares, [card for card in loose.elements() if card.family == family])
    return odds | {(name, card): 1 for name, holder in holders.items() for card in holder.seen}


def _family_odds(holders: Mapping[str, Holder], shares: Mapping[str, float], cards: list[Card]) -> Odds:
    """Weighs every way of placing the cards that gives one to each player known to hold part.

    By inclusion and exclusion: all ways, less those that leave one such player out, plus two, and so on.
    """
    owed = [name for name, holder in holders.items() if cards and cards[0].family in holder.part]
    odds: Odds = {}
    total = 0.0
    for count in range(len(owed) + 1):
        for left_out in combinations(owed, count):
            places = [
                [name for name in holders if name not in left_out and card not in holders[name].lacks]
                for card in cards
            ]
            sums = [sum(shares[name] for name in names) for names in places]
            if ways := (-1) ** count * prod(sums):
                total += ways
                for card, names, whole in zip(cards, places, sums, strict=True):
                    for name in names:
                        odds[name, card] = odds.get((name, card), 0) + ways * shares[name] / whole
    # Two alike cards add up, though never to a certainty.
    return {key: min(ways / total, 0.99) for key, ways in odds.items()} if total > 0 else {}
