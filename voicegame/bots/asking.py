"""Whom to ask for what, in Happy Families and Animals.

Easy and normal go by the answers they remember. Hard goes by the odds. Forgetting only ever drops a fact,
so whatever a player remembers is true.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from ..games import events as e
from ..games import moves as m
from ..games.cards import WHOLE
from ..games.game import View
from ..games.knowledge.ledger import PILE
from ..games.terms import Awaits, Level
from .matching import Rival, fitting, half_hearted
from .odds import SURE, odds

SPANS = {Level.EASY: 1, Level.NORMAL: 6}  # how many of the table's last asks are remembered
OWN_ASKS = {Level.EASY: 0.6, Level.NORMAL: 1}  # the chance of remembering each older ask of one's own
# Every family was laid in the open, so in Part Two a perfect memory would win without one miss.
PART_TWO_LAPSES = {Level.EASY: 0.25, Level.NORMAL: 0.15, Level.HARD: 0.08}
SLIPS = 0.07  # how often an easy player forgets each courtesy
FRESH = 4  # nobody forgets the last few asks of Part Two
CROWD = 5  # with this many seats blind asks drag, so everyone notices who is collecting what
NEARNESS = 0.1  # what a nearly whole family adds to the odds of a hit
BIG_PACK = 70  # kinds of card in play
NEAREST = 3  # families
LONG_FAMILY = 7  # cards
DRAW = 0.9  # a draw is almost as good as a hit, but ends the turn


def choose(view: View, level: Level, chance: Random, rival: Rival | None) -> m.Move:
    if view.awaits is Awaits.CLAIM:
        return m.Claim(please=True)
    if view.awaits is Awaits.DRAW:
        return m.Pass() if level == Level.HARD and better_undrawn(view) else m.Draw()
    slips = level == Level.EASY and chance.random() < SLIPS
    if view.awaits is Awaits.THANKS:
        forgets = slips and view.choices and not _took_back(view)
        return _ask(view, level, chance) if forgets else m.Thank()
    if rival:
        fair, tries = fitting(view, rival, asks := _shuffled(view, chance), chance)
        if fair:
            return _by_odds(view, fair) if tries else half_hearted(view, rival, fair)
        # Any ask would be unsporting, so it forgets its please, which gives the turn away.
        return replace(half_hearted(view, rival, asks), please=False)
    return replace(_ask(view, level, chance), please=not slips)


def _took_back(view: View) -> bool:
    return isinstance(next(x for x in reversed(view.history) if isinstance(x, e.Handed)), e.TakenBack)


def _ask(view: View, level: Level, chance: Random) -> m.Ask:
    asks = _shuffled(view, chance)
    if level == Level.HARD and _thrifty(view):
        return _without_waste(view, asks)
    if asks[0].card.member == WHOLE:
        if chance.random() < PART_TWO_LAPSES[level]:
            return _by_memory(view, [ask for ask in asks if ask.card == asks[0].card], _heard(view)[-FRESH:])
    elif level in SPANS:
        return _by_memory(view, asks, _remembered(view, level, chance))
    return _by_odds(view, asks)


def best(view: View, chance: Random) -> m.Ask:
    return _by_odds(view, _shuffled(view, chance))


def better_undrawn(view: View) -> bool:
    """With two seats, a draw that leaves the set unfinished only fetches it for the rival.

    The second offer is always taken, or two careful players would wait for ever.
    """
    *earlier, card = [ask.card for ask in _heard(view) if ask.seat == view.seat]
    lone_rival = len(view.ledger.holders.keys() - {view.seat, PILE}) == 1
    return lone_rival and card not in earlier and _missing(view)[card.family] > 1


def _shuffled(view: View, chance: Random) -> list[m.Ask]:
    asks = [move for move in view.choices if isinstance(move, m.Ask)]
    if len(view.ledger.in_play) > BIG_PACK:  # too many to weigh, so it keeps to the nearest few
        missing = _missing(view)
        nearest = sorted(dict.fromkeys(ask.card.family for ask in asks), key=missing.__getitem__)[:NEAREST]
        asks = [ask for ask in asks if ask.card.family in nearest]
    return chance.sample(asks, len(asks))


def _heard(view: View) -> list[e.Asked]:
    return [event for event in view.history if isinstance(event, e.Asked)]


def _remembered(view: View, level: Level, chance: Random) -> list[e.Asked]:
    """Asking twice drives the answer home, so no hopeless question goes on for ever."""
    heard = _heard(view)
    own = Counter(ask for ask in heard if ask.seat == view.seat)
    kept = [ask for ask, times in own.items() if times > 1 or chance.random() < OWN_ASKS[level]]
    return kept + heard[-SPANS[level] :]


def _by_memory(view: View, asks: list[m.Ask], remembered: list[e.Asked]) -> m.Ask:
    """A card whose place is remembered; or else one of the family most nearly whole."""
    holders, missing = view.ledger.holders, _missing(view)
    in_mind = {(name, ask.card) for ask in remembered for name in (ask.seat, ask.target) if name != view.seat}
    has = {(name, card) for name, card in in_mind if holders[name].seen[card]}
    lacks = {(name, card) for name, card in in_mind if card in holders[name].lacks}
    placed = {card for _, card in has}
    hopeful = {ask.card for ask in asks if (ask.target, ask.card) not in lacks}
    collecting = {(ask.seat, ask.card.family) for ask in remembered if len(holders.keys() - {PILE}) >= CROWD}

    def worth(ask: m.Ask) -> tuple[int, int, bool]:
        if (ask.target, ask.card) in has:
            promise = 3
        elif ask.card in placed:
            promise = 0
        elif ask.card not in hopeful:  # it is in the pool
            promise = 2 if _misses_to_draw(view, ask) else 0
        else:
            promise = (ask.target, ask.card) not in lacks
        return promise, -missing[ask.card.family], (ask.target, ask.card.family) in collecting

    return max(asks, key=worth)


def _by_odds(view: View, asks: list[m.Ask]) -> m.Ask:
    chances, missing = odds(view, {ask.card.family for ask in asks}), _missing(view)

    def worth(ask: m.Ask) -> float:
        hit = chances.get((ask.target, ask.card), 0)
        if hit == SURE:
            hit += 1  # sure cards come first, as they cannot lose the turn
        elif (pooled := chances.get((PILE, ask.card))) and (steps := _misses_to_draw(view, ask)):
            hit += DRAW * pooled / steps**2
        return round(hit + NEARNESS / missing[ask.card.family], 6) if hit > 1e-9 else 0

    return max(asks, key=worth)


def _thrifty(view: View) -> bool:
    """Among long words, keen players would only pass the same known cards round and round."""
    return max(len(family.cards) for family in view.ledger.pack.families) > LONG_FAMILY


def _without_waste(view: View, asks: list[m.Ask]) -> m.Ask:
    """Finds where all of a family is, and only then gathers it."""
    hand, holders = Counter(view.hand), view.ledger.holders
    seen = {name: holder.seen for name, holder in holders.items() if name != view.seat}
    placed = {card: hand[card] + sum(x[card] for x in seen.values()) for card in {ask.card for ask in asks}}
    loose = Counter(card.family for card, count in placed.items() if count < view.ledger.in_play[card])
    family = min((ask.card.family for ask in asks), key=loose.__getitem__)
    wanted = [
        ask
        for ask in asks
        if ask.card.family == family and bool(seen[ask.target][ask.card]) != bool(loose[family])
    ]
    unplaced = [ask for ask in wanted if placed[ask.card] < view.ledger.in_play[ask.card]]
    hopeful = [ask for ask in unplaced if ask.card not in holders[ask.target].lacks]
    if not loose[family] and wanted:
        return wanted[0]
    return (
        min(hopeful, key=lambda ask: ask.card)
        if hopeful
        else _by_odds(view, [x for x in asks if x.card.family == family])
    )


def _missing(view: View) -> Counter[str]:
    return Counter(card.family for card in (view.ledger.in_play - Counter(view.hand)).elements())


def _misses_to_draw(view: View, ask: m.Ask) -> int:
    """How many more must deny the card before it may be drawn; 0 if this ask would not help."""
    if not view.fetches:
        return 0
    others = [name for name, holder in view.ledger.holders.items() if holder.size != 0]
    to_deny = {name for name in others if ask.card not in view.ledger.denied[name]} - {view.seat, PILE}
    return len(to_deny) if ask.target in to_deny else int(not to_deny)
