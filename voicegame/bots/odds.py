"""Where the cards are likely to be, from the whole ledger and the player's own hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import prod

from ..games import events as e
from ..games.cards import Card
from ..games.game import View
from ..games.knowledge.deduction import Deduction, Holder

SURE = 1.0
KEEN = 4  # players ask in the families they hold most of, so an asker is this much likelier to have more

Odds = dict[tuple[str, Card], float]


def odds(view: View, families: Iterable[str]) -> Odds:
    """The chance that each holder has each card of these families."""
    known = Deduction(view.ledger.holders | {view.seat: _own(view)}, view.ledger.in_play)
    keen = {(x.seat, x.card.family) for x in view.history if isinstance(x, e.Asked) and x.holds_part}
    shares = {name: _share(holder, known.loose) for name, holder in known.holders.items()}
    found: Odds = {}
    for family in families:
        cards = [card for card in known.loose.elements() if card.family == family]
        weights = {name: share * (KEEN if (name, family) in keen else 1) for name, share in shares.items()}
        owed = [name for name, holder in known.holders.items() if family in holder.part]
        found |= _within_family([(card, known.places(card)) for card in cards], weights, owed)
    return found | {(name, card): SURE for name, holder in known.holders.items() for card in holder.seen}


def _own(view: View) -> Holder:
    """With real cards the view has only part of the hand, so the ledger's other facts still count."""
    public = view.ledger.holders[view.seat]
    part = public.part - {card.family for card in view.hand}
    return Holder(public.size, Counter(view.hand), public.lacks, part)


def _share(holder: Holder, loose: Counter[Card]) -> float:
    """The chance of holding any one card that it is not known to lack."""
    options = sum(count for card, count in loose.items() if card not in holder.lacks)
    return (1 if holder.room is None else holder.room) / max(options, 1)


def _within_family(
    places: list[tuple[Card, list[str]]], weights: Mapping[str, float], owed: list[str]
) -> Odds:
    """Weighs every way of placing the cards that gives one to each player known to hold part.

    By inclusion and exclusion: all ways, less those that leave one such player out, plus two, and so on.
    """
    found: Odds = {}
    total = 0.0
    for count in range(len(owed) + 1):
        for left_out in combinations(owed, count):
            rest = [(card, [name for name in names if name not in left_out]) for card, names in places]
            sums = [sum(weights[name] for name in names) for _, names in rest]
            if ways := (-1) ** count * prod(sums):
                total += ways
                for (card, names), whole in zip(rest, sums, strict=True):
                    for name in names:
                        found[name, card] = found.get((name, card), 0) + ways * weights[name] / whole
    # The odds of two alike cards add up, though never to a certainty.
    return {key: min(ways / total, 0.99) for key, ways in found.items()} if total > 0 else {}
