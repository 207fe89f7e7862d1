"""Families that are laid, aloud or in silence, and hands that run out."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from ..games import events as e
from ..games import moves as m
from ..games.cards import WHOLE, Family
from ..games.knowledge.card_odds import Chances
from ..games.manners import Mannerly
from ..games.terms import Awaits
from ..understand.cues import Cue
from ..understand.heard import Sound
from . import guessing
from .accounts import Account
from .observations import Guessed

Accounts = Iterator[Account]

LAID_UNHEARD = 0.12
LATE = 0.004  # a family is declared by someone who has not just gained a card
BELIEVED = 0.0003  # whatever the host has heard of its cards
IN_TURN = 0.12  # the same, by the player whose turn it is
MISCOUNTED = 0.05
ALL_GONE = 0.3  # the same in Part Two, where it may end the game
SURELY_DOWN = 0.9


def declared(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    if game.over or game.whole_families:
        yield account.then(0.05)  # said of the last family, which had been worked out already
        return
    card_odds, families = game.card_odds, game.pack.families
    named = card_odds.kin @ guessing.heard(game.pack, _as_family(cue)) / card_odds.kin.sum(axis=1)
    speakers = guessing.speakers(account, cue)
    dealt = not any(isinstance(event, e.Asked) for event in game.history)
    fits = (
        named[:, None] * _completed(account, dealt) * [speakers[seat] * len(speakers) for seat in game.seats]
    )
    if dealt and not cue.names:  # no voice is known yet, so the owner is left for later
        fits = fits.sum(axis=1, keepdims=True)
    for place in np.argsort(-fits, axis=None)[:4]:
        row, column = divmod(int(place), fits.shape[1])
        family, seat, chance = families[row].name, game.seats[column], float(fits[row, column])
        guessed = {name: guess for name, guess in account.guessed.items() if name != family}
        if fits.shape[1] == 1:
            yield account.then(
                chance, m.Declare(seat, family), guessed=guessed | {family: Guessed(voice=sound)}
            )
        elif game.laid.get(family) == seat:
            yield account.then(chance, guessed=guessed)
        else:
            for counted in recounted(account, seat, len(families[row].cards), family):
                if (sure := chance / fits.sum()) < 0.5 or not cue.cards:
                    guessed = guessed | {family: Guessed(sure)}
                laid = counted.then(chance, m.Declare(seat, family), guessed=guessed)
                yield laid if cue.names else laid.said(seat)


def _as_family(cue: Cue) -> Cue:
    cards = {card._replace(member=""): weight for card, weight in cue.cards.items()}
    return Cue(cue.kind, cards=cards)


def _whole(game: Mannerly, astray: float) -> Chances:
    """The chance that each seat has all of each family, where any card may have reached them unheard."""
    odds = game.card_odds.odds[:, : len(game.seats)]
    chances: Chances = np.exp(game.card_odds.kin @ np.log(astray + (1 - astray) * odds))
    return chances


def _completed(account: Account, dealt: bool) -> Chances:
    """The chance that each family would be declared just now by each seat."""
    game = account.game
    card_odds = game.card_odds
    whole = _whole(game, astray=0.12)
    fresh = np.full_like(whole, 1 if dealt else LATE)
    fresh[:, card_odds.column[game.turn]] = 1 if dealt else IN_TURN
    for event in takewhile(lambda x: not isinstance(x, e.Asked), reversed(game.history)):
        if isinstance(event, e.DealtRound):  # any hand may have been completed
            fresh[:] = 1
            break
        if isinstance(event, e.Handed):
            fresh[:, card_odds.column[event.seat]] = card_odds.kin @ card_odds.sought + IN_TURN
        elif isinstance(event, e.Drew | e.Missed) and game.has_pile(game.setup):  # a draw may go unheard
            fresh[:, card_odds.column[event.seat]] = 0.5
    chances: Chances = (whole**0.7 + 0.05) * fresh + BELIEVED
    for row, family in enumerate(game.pack.families):
        if owner := game.laid.get(family.name):
            chances[row] = [
                0.02 if seat == owner or family.name in account.guessed else 3 * BELIEVED
                for seat in game.seats
            ]
        elif family.name in game.lost:
            chances[row] = 0
    return chances


def _in_play(game: Mannerly, family: Family) -> bool:
    return family.name not in game.laid and family.name not in game.lost


def _down(game: Mannerly) -> Chances:
    """The chance that each family is lying before each seat, though nobody was heard to say so."""
    card_odds = game.card_odds
    whole = _whole(game, astray=0.04)
    odds = (whole + 1e-4) / (1 - whole.sum(axis=1, keepdims=True)).clip(0.01) * LAID_UNHEARD
    odds *= np.exp(0.7 * card_odds.idle.clip(max=12))[:, None]
    chances: Chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    return chances


def laid_unheard(account: Account) -> Accounts:
    """Lays what must be whole by now, and gives a family declared at the deal to the voice that it was."""
    game = account.game
    if game.over or game.whole_families:
        yield account
        return
    for family, guess in account.guessed.items():
        if guess.voice and game.laid.get(family) in game.seats:
            likeness = account.voices.likeness(guess.voice, game.seats)
            seat = max(likeness, key=likeness.__getitem__)
            if likeness[seat] > 2 * likeness[game.laid[family]]:
                yield account.then(1, m.Declare(seat, family))
                return
    down = _down(game) * [[_in_play(game, family)] for family in game.pack.families]
    row, column = divmod(int(down.argmax()), len(game.seats))
    chance = float(down[row, column])
    yield account.then(1 - chance if chance > SURELY_DOWN else 1)
    if chance > SURELY_DOWN:
        family, seat = game.pack.families[row], game.seats[column]
        for counted in recounted(account, seat, len(family.cards), family.name):
            guessed = account.guessed | {family.name: Guessed(chance / down[row].sum())}
            yield counted.then(chance, m.Declare(seat, family.name), guessed=guessed)


def closed(account: Account, least: float = 0.0) -> Accounts:
    """The part is over, and whatever was left of it went unheard."""
    game = account.game
    if game.whole_families:
        card_odds = game.card_odds
        others = [seat for seat in game.seats if seat != game.turn and card_odds.sizes[seat]]
        chance = float(np.prod(card_odds.odds[:, card_odds.column[game.turn]] + 0.03))
        if chance > 0.005 and isinstance(account.last, m.Thank):
            yield account.then(min(chance, 1), *(m.Count(seat, 0) for seat in others))
        return
    down, moves, chance, guessed = _down(game), [], 1.0, dict(account.guessed)
    # Where few cards are left, that play has stopped is itself a sign, though not just after a miss.
    floor = 0.3 if game.awaits is Awaits.DECLARE else 0.005 if account.last == m.Answer(False) else 0.05
    for row, family in enumerate(game.pack.families):
        if _in_play(game, family):
            chance *= max(float(down[row].sum()), floor)
            moves.append(m.Declare(game.seats[int(down[row].argmax())], family.name))
            guessed[family.name] = Guessed(float(down[row].max()))
    if max(chance, least) > 0.005:
        yield account.then(max(chance, least), *moves, guessed=guessed)


def in_the_part_of(account: Account, cue: Cue) -> Accounts:
    """An ask for a whole family may show that Part One has ended unheard."""
    game = account.game
    if not game.over:
        yield account
        wholes = sum(weight for card, weight in cue.cards.items() if card.member == WHOLE)
        if wholes > 0.5 and game.has_next_part and 2 * len(game.laid) >= len(game.families):
            yield from (x for x in closed(account, least=0.006) if not x.game.over)


def empty(game: Mannerly, seat: str, but: Chances | None = None) -> float:
    """The chance that a hand is empty, going by its cards and not by the count of them."""
    held = game.card_odds.odds[:, game.card_odds.column[seat]]
    return float(np.prod(1 - 0.9 * held * (1 if but is None else 1 - but)))


def recounted(account: Account, seat: str, losing: int, family: str | None = None) -> Accounts:
    """Whether a hand is about to be emptied decides who plays next, and the count of it may be out."""
    game = account.game
    left = game.card_odds.size(seat) - losing
    if left > 2:
        yield account
        return
    lost = np.array([card.family == family for card in game.pack.cards]) if family else game.card_odds.sought
    out = empty(game, seat, lost)
    doubt = (
        (ALL_GONE if game.whole_families else MISCOUNTED) * (1 - out)
        if left <= 0
        else 2 * MISCOUNTED * out / left
    )
    yield account.then(1 - doubt)
    if doubt > 0.01:
        yield account.then(doubt, m.Count(seat, losing + (left <= 0)))
