"""What may go unheard in an asking game, between one line of play and the next."""

from collections.abc import Iterator

from ..games import moves as m
from ..games.cards import UNHEARD
from ..games.knowledge.ledger import PILE
from ..games.terms import Awaits
from ..language.intents import Kind
from ..understand.cues import Cue
from . import families, guessing
from .accounts import Account

Accounts = Iterator[Account]

# Of going unheard.
LOST_ASK = 0.015
LOST_MISS = 0.07
LOST_HIT = 0.25  # a card is often handed over without a word
LOST_THANKS = 0.08
KEPT = 0.5  # a card that could have been claimed back is not, and nothing is said


def to_rest(account: Account) -> Accounts:
    """Each way to a moment when an ask is awaited, with nothing more heard."""
    game = account.game
    if game.over:
        return
    if game.asked:
        has = chance_of_hit(account)
        yield from to_rest(account.then(LOST_MISS * (1 - has), m.Answer(False)))
        for handed in hand_over(account, LOST_HIT * has):
            yield from to_rest(handed)
    elif game.debt and game.debt.forgotten:
        yield from to_rest(account.then(KEPT, m.Waive()))
    elif owes_thanks(account):
        yield from to_rest(account.then(LOST_THANKS if game.debt else 0.4, m.Thank()))
    elif game.awaits is Awaits.DRAW:  # offered after a typed miss
        yield account.then(0.5, m.Pass())
    elif game.awaits is Awaits.OPENER:
        yield from (account.then(0.4 / len(game.seats), m.Start(seat)) for seat in game.seats)
    else:
        yield account


def to_ask(account: Account) -> Accounts:
    """The same, with whatever is done in silence between one ask and the next."""
    for rested in to_rest(account):
        for drawn in _drawn(rested):
            yield from families.laid_unheard(drawn)


def _drawn(account: Account) -> Accounts:
    game = account.game
    chance = 0.0
    if game.may_draw and game.table.pile:
        chance = 0.6 * float(game.card_odds.sought @ game.card_odds.odds[:, game.card_odds.column[PILE]])
    yield account.then(1 - chance)
    if chance > 0.2:
        yield account.then(chance, m.Draw((game.table.pile + 1) // 2))


def owes_thanks(account: Account) -> bool:
    return bool(account.game.debt) or (account.last == m.Answer(True) and not account.game.over)


def chance_of_hit(account: Account) -> float:
    """The chance of a hit. Players remember more than the host has heard."""
    card_odds = account.game.card_odds
    return 0.08 + 0.86 * float(
        card_odds.sought @ card_odds.odds[:, card_odds.column[account.game.asked.target]]
    )


def hand_over(account: Account, chance: float) -> Accounts:
    for counted in families.recounted(account, account.game.asked.target, 1):
        yield counted.then(chance, m.Answer(True), retake=account.match)


def to_answer(account: Account) -> Accounts:
    """Each way for an answer to be awaited."""
    if account.game.asked:
        yield account
    elif account.weight * LOST_ASK > 1e-5:
        for ready in to_rest(account):
            yield from _asked_unheard(ready.then(LOST_ASK))


def _asked_unheard(account: Account) -> Accounts:
    game = account.game
    if not game.over:
        for chance, target, _ in guessing.asks(game, Cue(Kind.ASK), game.turn):
            yield account.then(chance, m.Ask(target, UNHEARD), retake=None)
