"""Which card and which player: what was heard, weighed by what would make sense."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..games.cards import WHOLE, Card, Odds, Pack
from ..games.game import Game
from ..games.knowledge.card_odds import Chances
from ..understand.cues import Cue
from .accounts import Account

MISHEARD_PART = 0.04  # the family or the member, but not both
MISHEARD_WHOLE = 0.02
MISHEARD_NAME = 0.03
SLIP = 0.02  # an ask that the rules forbid, or that only seems so
REMEMBERED = 3.0  # how much a player prefers to ask where the card is
MOST_CARDS = 4


def heard(pack: Pack, cue: Cue) -> Chances:
    """How well each card of the pack fits the cue; 1 for all, if none was heard."""
    return _heard(pack.cards, tuple(cue.cards.items()))


@lru_cache(maxsize=16)
def _heard(cards: tuple[Card, ...], named: Odds) -> Chances:
    families, members = np.array(cards).T
    fits = np.full(len(cards), max(1 - sum(weight for _, weight in named), 0) + MISHEARD_WHOLE)
    for (family, member), weight in named:
        kin, like = families == family, members == member
        whole = member == WHOLE and not like.any()  # "the Buns", where a card was due
        both = (kin | (not family)) & (like | (not member) | whole)
        for fit, share in ((both, 0.1 if whole else 1), (kin, MISHEARD_PART), (like, MISHEARD_PART)):
            fits += fit * (weight * share * len(cards) / max(fit.sum(), 1))
    return fits


def asks(game: Game, cue: Cue, seat: str) -> Iterator[tuple[float, str, Odds]]:
    """Each player that this seat may have asked, with how well that fits and the odds on the card."""
    card_odds = game.card_odds
    targets = [other for other in game.seats if other != seat]
    columns = [card_odds.column[other] for other in targets]
    present = np.array([1 if card_odds.sizes[other] else SLIP for other in targets])
    live = card_odds.odds.any(axis=1)
    wishes = card_odds.wishes[:, card_odds.column[seat]] + SLIP * (live + 0.4)
    prior = wishes[:, None] * (1 + REMEMBERED * card_odds.odds[:, columns]) * present
    unnamed = max(1 - sum(cue.names.values()), 0) + MISHEARD_NAME
    named = [cue.names.get(other, 0) * (len(game.seats) - 1) + unnamed for other in targets]
    fits = prior / prior.sum() * heard(card_odds.pack, cue)[:, None] * named
    chances = fits.sum(axis=0)
    for n in np.flatnonzero(chances > chances.max() / 100):
        yield float(chances[n]), targets[n], likeliest(card_odds.pack, fits[:, n] / chances[n])


def likeliest(pack: Pack, chances: Chances) -> Odds:
    odds: dict[Card, float] = {}
    for n in np.argsort(-chances)[:MOST_CARDS]:
        if chances[n] > 0.05:
            odds[pack.cards[n]] = odds.get(pack.cards[n], 0) + float(chances[n])
    return tuple((card, round(chance - 0.0005, 3)) for card, chance in odds.items())


def speakers(account: Account, cue: Cue) -> dict[str, float]:
    """Of whom a line such as "I'm out" or "Ben is out" was said."""
    unnamed = max(1 - sum(cue.names.values()), 0)
    return {
        x: cue.names.get(x, 0) + unnamed * account.likeness[x] / len(account.likeness)
        for x in account.likeness
    }
