"""Computer players that meet a lone person at her own strength, as a grown-up does a child.

They try when she is ahead, and let the turn slip when she is behind. They go by public counts alone.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import exp, log
from random import Random

from ..games import events as e
from ..games import moves as m
from ..games.cards import WHOLE, Card
from ..games.game import View
from ..games.knowledge.ledger import PILE
from .odds import odds

# Tuned by `bench hosting`. Each adds to the log-odds of trying.
USUAL = 2.8
PER_FAMILY = 2.4  # that she is ahead of this player and the leading one
PER_HIT = -0.45  # in this turn so far
POOL = 1.3  # in a game whose pool gives her cards anyway
PER_LEAN = 1.1
PART_TWO = 2.0
SEEN_BEFORE = 3  # what her memory in Part One counts for, in asks of Part Two
LAST_FEW = 2
MERCILESS = 2  # a lean
PER_SKILL = 8.0  # over a guesser's
EXPERT = 0.78  # a skill that needs no mercy
DRAGS = 45  # asks with no family laid, after which everyone tries
ENDLESS = 200  # and after which nothing is spared
FAIR_GO = 3  # asks of hers in Part Two, before anyone is put out
LONGEST_WAIT = 8  # asks of theirs in Part Two, between two of hers
MOST_SWEPT = 3  # families that she may lose between two asks of hers


@dataclass(frozen=True)
class Rival:
    seat: str
    lean: int = 0  # toward easier, below 0, or harder


def fitting(view: View, rival: Rival, asks: Sequence[m.Ask], chance: Random) -> tuple[list[m.Ask], bool]:
    """The asks that it may fairly make, and whether it tries its best among them."""
    wait = sum(isinstance(x, e.Asked) for x in _since(view, e.Laid))
    if wait > ENDLESS or rival.seat not in _playing(view):
        return list(asks), True
    part_two = asks[0].card.member == WHOLE
    keenness = _recall(view, rival) if part_two else _keenness(view, rival)
    sporting = _sporting if part_two else _leaves_a_contest
    fair = [ask for ask in asks if rival.lean >= MERCILESS or sporting(view, rival.seat, ask)]
    if part_two and rival.lean < MERCILESS and _kept_waiting(view, rival.seat):
        seen = view.ledger.holders[rival.seat].seen
        if misses := [ask for ask in fair if ask.target == rival.seat and not seen[ask.card]]:
            return misses, False  # which gives her the turn
    tries = wait > DRAGS or chance.random() * (1 + exp(-keenness)) < 1
    return fair, bool(fair) and tries


def _kept_waiting(view: View, seat: str) -> bool:
    askers = [x.seat for x in _since(view, e.Laid) if isinstance(x, e.Asked)]
    return len(askers) >= LONGEST_WAIT and seat not in askers[:LONGEST_WAIT]


def _keenness(view: View, rival: Rival) -> float:
    run = [x for x in takewhile(lambda x: not _ends_turn(x), reversed(view.history)) if type(x) is e.Handed]
    skill = _skill(view, rival.seat)
    return (
        USUAL
        + PER_LEAN * rival.lean
        + PER_HIT * len(run) * (skill < EXPERT)
        + POOL * view.fetches
        + PER_SKILL * max(skill - 0.5, 0)
        + PER_FAMILY * _lead(view, rival.seat)
    )


def _recall(view: View, rival: Rival) -> float:
    """In Part Two, the more often she forgets who has a family, the more often they do."""
    answers = [x for x in _since(view, e.Laid) if isinstance(x, e.Handed | e.Missed) and x.seat == rival.seat]
    hits = sum(isinstance(x, e.Handed) for x in answers) + SEEN_BEFORE * _skill(view, rival.seat)
    return log(hits / (len(answers) + SEEN_BEFORE - hits)) + PART_TWO + PER_LEAN * rival.lean


def half_hearted(view: View, rival: Rival, asks: Sequence[m.Ask]) -> m.Ask:
    """A long shot, at her if it can be, since a miss may give her the turn. It seldom repeats itself."""
    chances = odds(view, {ask.card.family for ask in asks})
    tried = Counter((x.target, x.card) for x in view.history if isinstance(x, e.Missed))

    def appeal(ask: m.Ask) -> float:
        hit = chances.get((ask.target, ask.card), 0)
        return 0.4 * (ask.target == rival.seat) - hit - 0.4 * tried[ask.target, ask.card]

    return max(asks, key=appeal)


def _leaves_a_contest(view: View, seat: str, ask: m.Ask) -> bool:
    """Part Two needs a family. Until she has one, her last cards and the last families are spared."""
    families = {card.family for card in view.ledger.in_play}
    has_one = any(isinstance(x, e.Laid) and x.seat == seat for x in view.history)
    last_cards = ask.target == seat and (view.ledger.size(seat) or 0) <= LAST_FEW
    if view.fetches or has_one or (len(families) > LAST_FEW and not last_cards):
        return True
    return odds(view, {ask.card.family}).get((ask.target, ask.card), 0) < 0.01


def _sporting(view: View, seat: str, ask: m.Ask) -> bool:
    """With two left no ask can miss, so putting anyone out may sweep away all that she has."""
    if not view.ledger.holders[ask.target].seen[ask.card]:
        return True
    part_two = _since(view, e.Laid)
    waited = takewhile(lambda x: not (isinstance(x, e.Asked) and x.seat == seat), part_two)
    at_risk = sum(isinstance(x, e.Handed) and x.giver == seat for x in waited) + (ask.target == seat)
    early = sum(isinstance(x, e.Asked) and x.seat == seat for x in part_two) < FAIR_GO
    if view.ledger.size(ask.target) == 1 and (ask.target == seat or len(_playing(view)) <= 3):
        if early:
            return False
        at_risk += 0 if ask.target == seat else view.ledger.size(seat) or 0
    return at_risk <= MOST_SWEPT and not (early and len(_playing(view)) == 2)


def _lead(view: View, seat: str) -> float:
    """In families. Cards in the hand count for half."""
    pack = view.ledger.pack
    size = len(pack.cards) / len(pack.families)
    standing = {
        name: (view.ledger.size(name) or 0) / size / 2 for name in view.ledger.holders if name != PILE
    }
    for event in view.history:
        if isinstance(event, e.Laid) and event.seat in standing:
            standing[event.seat] += 1
    return standing.pop(seat) - (max(standing.values()) + standing[view.seat]) / 2


def _skill(view: View, seat: str) -> float:
    """How often she asks the right player, when the table has heard something of the card. A guesser has 0.5.

    Taking back a card of her own shows little, so it does not count.
    """
    heard: set[Card] = set()
    hits = tries = 0
    for event in view.history:
        if not isinstance(event, e.Handed | e.Missed):
            continue
        if event.seat == seat and event.card in heard:
            hits, tries = hits + isinstance(event, e.Handed), tries + 1
        if isinstance(event, e.Handed) and event.giver == seat:
            heard.discard(event.card)
        else:
            heard.add(event.card)
    return (hits + 1) / (tries + 2)


def _playing(view: View) -> list[str]:
    return [name for name in view.ledger.holders if name != PILE and view.ledger.size(name) != 0]


def _since(view: View, kind: type[e.Event]) -> list[e.Event]:
    return list(takewhile(lambda event: not isinstance(event, kind), reversed(view.history)))


def _ends_turn(event: e.Event) -> bool:
    return isinstance(event, e.Missed | e.Rude | e.Forfeited | e.PartTwoBegun)
