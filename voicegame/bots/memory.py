"""What a player has in mind of each hand. Forgetting only ever drops a fact, so what is left is true."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from ..games import events as e
from ..games.deduction import Deduction, Holder
from ..games.game import View


@dataclass(frozen=True)
class Memory:
    span: int  # how many of the table's last asks it remembers
    own: float  # the chance of remembering each older ask of its own


def recall(view: View, memory: Memory, chance: Random) -> dict[str, Holder]:
    """The ledger's facts about the asks that are remembered."""
    asks = [event for event in view.history if isinstance(event, e.Asked)]
    own = [ask for ask in asks[: -memory.span] if ask.seat == view.seat and ask.card not in view.hand]
    latest = {(ask.target, ask.card): ask for ask in own}
    # Asking twice drives the answer home, so no hopeless question goes on for ever.
    times = Counter((ask.target, ask.card) for ask in own)
    kept = [ask for key, ask in latest.items() if times[key] > 1 or chance.random() < memory.own]
    return facts(view, kept + asks[-memory.span :])


def facts(view: View, asks: Iterable[e.Asked]) -> dict[str, Holder]:
    """What the ledger now says of the two players and the card in each of these asks."""
    holders = {name: Holder(holder.size) for name, holder in view.ledger.holders.items()}
    for ask in asks:
        for name in (ask.seat, ask.target):
            truth = view.ledger.holders[name]
            if truth.seen[ask.card]:
                holders[name].seen[ask.card] = truth.seen[ask.card]
            if ask.card in truth.lacks:
                holders[name].lacks.add(ask.card)
    return holders | {view.seat: _own(view)}


def deduce(view: View) -> dict[str, Holder]:
    """All that follows from the whole ledger and the player's own hand."""
    return Deduction(view.ledger.holders | {view.seat: _own(view)}, view.ledger.in_play).holders


def _own(view: View) -> Holder:
    """With real cards the view has only part of the hand, so the ledger's other facts still count."""
    public = view.ledger.holders[view.seat]
    part = public.part - {card.family for card in view.hand}
    return Holder(public.size, Counter(view.hand), set(public.lacks), part)
