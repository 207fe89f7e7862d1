"""How a game of laying cards in runs goes, as a listener meets it."""

from collections.abc import Iterator

import numpy as np

from ..games import moves as m
from ..games.cards import UNHEARD, Card
from ..games.familou import TOP, Familou
from ..games.terms import Awaits
from ..language.intents import Kind
from ..understand.cues import Cue
from ..understand.heard import Sound
from . import guessing
from .accounts import Account
from .observations import Guessed

Accounts = Iterator[Account]

TALK = 0.35
LOST_LAY = 0.05
UNACCOUNTED = 0.008  # a card is down, though no turn seems to have been spent on it
# Only known voices can show that every turn is one seat out. Without them, the host's word stands.
OTHER_OPENER, KNOWN_OPENER = 0.002, 0.2
NO_EXTRA = 0.4  # the extra lay is let go in silence
DOWN = 0.01  # a card is laid that seemed to be down already
STUCK = 0.08


def explain(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    if game.over:
        yield account.then(0.2 if cue.kind is Kind.FAMILY else 0.01)
    elif cue.kind is Kind.FAMILY:
        yield from _family(account)
    elif cue.kind is Kind.PASS and game.awaits is Awaits.EXTRA:
        yield account.then(account.likeness[game.turn], m.Pass()).said(game.turn)
    elif cue.kind in (Kind.START, Kind.SET_TURN):
        for seat, chance in guessing.speakers(account, cue).items():
            moves = [m.SetTurn(seat)] * (seat != game.turn)
            yield account.then(chance * (0.1 if moves and game.rows else 0.3), *moves)
    elif cue.kind is Kind.HAND_SIZE:
        for seat, chance in guessing.speakers(account, cue).items():
            gap = abs(game.card_odds.size(seat) - (cue.number or 0))
            yield account.then(
                chance * (0.05 / gap**2 if gap else 0.5), *[m.Count(seat, cue.number or 0)] * bool(gap)
            )
    elif cue.kind in (Kind.LAY, Kind.STUCK, Kind.PASS):
        for ready in _turns(account, len(game.seats)):
            yield from _lay(ready, cue, sound) if cue.kind is Kind.LAY else _stuck(ready, cue, sound)


def lull(account: Account, count: int) -> Accounts:
    game = account.game
    yield account.then(1 if game.over else 0.6)
    if not game.over and count > 1:
        missing, unnamed = game.ledger.in_play.total(), max(game.card_odds.unnamed, 0)
        chance = 0.5 ** min(missing, unnamed) * (3 * LOST_LAY) ** max(missing - unnamed, 0)
        if chance > 0.01:
            rest = [row.name for row in game.families if row.name not in game.home]
            yield account.then(
                chance, *(m.SetRun(x, 1, TOP) for x in rest), guessed=dict.fromkeys(rest, Guessed())
            )


def _turns(account: Account, most: int) -> Accounts:
    """This turn, and each that could have come since with nothing heard."""
    game = account.game
    if game.over or not most:
        return
    if game.awaits is Awaits.EXTRA:
        yield account.then(1 - NO_EXTRA)
        yield from _turns(account.then(NO_EXTRA, m.Pass()), most)
        return
    yield account
    if account.weight > 1e-4:
        # Until the first card is down, anyone may begin.
        unheard = m.Lay(UNHEARD) if game.rows else m.SetTurn(game.left_of(game.turn))
        chance = LOST_LAY if game.rows else KNOWN_OPENER if account.voices.known else OTHER_OPENER
        yield from _turns(account.then(chance, unheard), most - 1)


def _lay(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    prior = np.array([_likely(game, card) for card in game.pack.cards])
    fits = prior / prior.sum() * guessing.heard(game.pack, cue)
    chance, seat = (1 - STUCK) * account.likeness[game.turn], game.turn
    for n in np.argsort(-fits)[:3]:
        if fits[n] > fits.sum() / 20 and game.pack.cards[n] in game.ledger.in_play and cue.cards:
            yield account.then(chance * fits[n], m.Lay(game.pack.cards[n]), retake=account.match).said(seat)
            fits[n] = 0
    # An unknown card fits whatever comes later, so it must not win too cheaply over one that was named.
    chance *= 0.3 if cue.cards else 1
    yield account.then(chance * fits.sum(), m.Lay(UNHEARD), retake=account.match).said(seat)


def _likely(game: Familou, card: Card) -> float:
    if card not in game.ledger.in_play:
        return DOWN
    if card.family not in game.rows:
        return 0.3
    (low, high), number = game.rows[card.family], int(card.member)
    gap = max(low - number, number - high) - 1
    owed = min(gap, max(game.card_odds.unnamed, 0))  # cards known to have been laid, but not which
    return float(0.25**owed * UNACCOUNTED ** (gap - owed))


def _stuck(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    if game.awaits is Awaits.EXTRA:
        yield account.then(0.3 * account.likeness[game.turn], m.Pass()).said(game.turn)
        return
    # While a family is yet to be begun, almost any hand has a card that will go.
    fresh = len(game.families) - len(game.rows)
    chance = guessing.speakers(account, cue)[game.turn] * len(game.seats) * 2 * STUCK * max(0.5**fresh, 0.25)
    stuck = account.then(chance * (1 if cue.kind is Kind.STUCK else 0.1), m.Pass())
    yield stuck.said(game.turn)  # nobody is named in this game, so the turn is never sure enough to say


def _family(account: Account) -> Accounts:
    """A cry of "Family!" shows that a row is whole, whatever was heard of it."""
    game, last = account.game, account.last
    if isinstance(last, m.Lay) and last.card.family in game.home:
        yield account
        return
    unnamed = max(game.card_odds.unnamed, 0)
    for family, (low, high) in game.rows.items():
        if missing := TOP - (high - low + 1):
            owed = min(missing, unnamed)
            chance = 0.3**owed * LOST_LAY ** (missing - owed)
            first, *_, top = game.pack[family].cards
            card, earlier = first if low > 1 else top, account.match
            if isinstance(last, m.Lay) and last.card in (UNHEARD, first, top) and account.retake:
                card, earlier = card if last.card == UNHEARD else last.card, account.retake
            else:  # its last card was laid in silence, and took a turn
                chance *= 0.3
            rest = m.SetRun(family, 2, TOP) if card == first else m.SetRun(family, 1, TOP - 1)
            yield account.then(chance, rest, m.Lay(card), earlier=earlier)
