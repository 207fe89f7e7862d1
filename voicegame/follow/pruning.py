"""Cuts the many accounts that an utterance gives down to a few that differ."""

from collections.abc import Hashable, Iterable

from ..games.game import Illegal
from .accounts import Account

MOST = 14  # accounts kept
MOST_ALIKE = 3  # of them with one position, so that rivals are not crowded out by old doubts
MOST_PLAYED = 40
FAINTEST = 1e-6  # beside the likeliest


def pruned(found: Iterable[Account]) -> tuple[Account, ...]:
    """The likeliest first, their weights adding up to 1. One that is dropped backs the one most like it."""
    ranked = sorted(found, key=lambda account: -account.weight)
    kept: dict[Hashable, list[Account]] = {}
    for place, account in enumerate(ranked):
        enough = place >= MOST_PLAYED or sum(map(len, kept.values())) >= MOST
        if enough or account.weight < ranked[0].weight * FAINTEST:
            break
        try:
            alike = kept.setdefault(_position(account), [])
        except Illegal:
            continue
        same = next((n for n, x in enumerate(alike) if _story(x) == _story(account)), None)
        if same is not None or len(alike) == MOST_ALIKE:
            alike[same or 0] = alike[same or 0].then(1 + account.weight / alike[same or 0].weight)
        else:
            alike.append(account)
    accounts = [account for alike in kept.values() for account in alike]
    if all(account.game.over for account in accounts):  # it may yet turn out that play goes on
        accounts += [x for x in ranked if not x.moves and not x.game.over][:1]
    total = sum(account.weight for account in accounts)
    return tuple(sorted((x.then(1 / total) for x in accounts), key=lambda account: -account.weight))


def _position(account: Account) -> Hashable:
    game = account.game
    return (
        game.turn,
        game.awaited,
        game.awaits,
        type(account.last).__name__,
        account.observations,
        game.milestones,
    )


def _story(account: Account) -> Hashable:
    return tuple(account.game.card_odds.sizes.values()), frozenset(account.game.ledger.in_play)
