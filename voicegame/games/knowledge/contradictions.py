"""With real cards, a table may say something that cannot be true if all that it said before is."""

from collections.abc import Sequence

from .. import events as e
from ..cards import Card
from .ledger import Ledger


def evidence(history: Sequence[e.Event], about: Sequence[Card]) -> list[e.Event]:
    """The last things heard of these cards, or else of their families."""
    families = {card.family for card in about}
    heard = [event for event in history if isinstance(event, e.Asked | e.Handed | e.Missed | e.Stuck)]
    if heard and isinstance(heard[-1], e.Asked):
        heard.pop()  # the ask now being answered
    exact = [x for x in heard if set(x.wanted if isinstance(x, e.Stuck) else [x.card]) & set(about)]
    near = [x for x in heard if not isinstance(x, e.Stuck) and x.card.family in families]
    answers = [x for x in exact or near if not isinstance(x, e.Asked)] or exact or near
    return list(answers[-1:] if answers and isinstance(answers[-1], e.Handed) else answers[-2:])


def least_to_forget(ledger: Ledger, event: e.Event, about: Sequence[Card]) -> e.Forgot | None:
    """So that the event can be true: these cards, then their families, then the sizes of the hands."""
    kin = tuple(card for card in ledger.pack.cards if card.family in {c.family for c in about})
    everything = e.Forgot(ledger.pack.cards, sizes=True)
    repairs = [e.Forgot(tuple(about)), e.Forgot(kin), e.Forgot((), True), e.Forgot(kin, True), everything]
    return next((repair for repair in repairs if ledger.allows(repair, event)), None)
