"""How an asking game goes, as a listener meets it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..games import events as e
from ..games import moves as m
from ..games.cards import UNHEARD
from ..games.knowledge.ledger import PILE
from ..games.terms import Awaits, Manners
from ..language.intents import Kind
from ..understand.cues import Cue
from ..understand.heard import Sound
from . import families, guessing, unheard
from .accounts import Account
from .observations import Denial, NoPlease, NoThanks, TurnPassed
from .unheard import LOST_HIT, LOST_MISS, LOST_THANKS

Accounts = Iterator[Account]

TALK = 0.15
OUT_OF_TURN = 0.004  # for each seat: a whole ask and its miss went unheard
SAID_AGAIN = 0.03
CHANGED_ASK = 0.1  # against that, for another player or family: more likely the answer went unheard
CHANGED_ANSWER = 0.004
STOPS = 0.2  # that a table breaks off an ask, to claim back the card before
STALE = 6.5  # seconds into an utterance, after which the slip before it is too long ago to bring up
SURE_CARD = 0.8
# Decibels over the room. Under these, a mumbled thank-you may be lost without trace.
HUSHED = 26  # for a ruling on silence alone
HEARD_WELL = 19  # for one on going straight on, which leaves far less time to lose it in


def explain(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if not account.game.over and cue.kind in _LINES:
        yield from _LINES[cue.kind](account.then(1), cue, sound)
    elif cue.kind is Kind.THANKS and isinstance(account.last, m.Answer):
        yield account.then(0.5)


def lull(account: Account, count: int) -> Accounts:
    game, hushed = account.game, account.unthanked > (HEARD_WELL if count == 1 else HUSHED)
    if game.over:
        yield account
    elif game.asked:
        yield account.then(0.01 if count == 1 else 0.3)
        yield from unheard.to_rest(account)
    elif game.debt and hushed and count == 2:
        yield account.then(1, m.Lapse(), observations=(NoThanks(game.turn, game.debt.giver),), unthanked=0)
    elif game.debt:
        yield account.then(0.5 if hushed else LOST_THANKS)
        yield from unheard.to_rest(account) if not hushed else ()
    else:
        yield account.then(0.5 if count == 1 else 0.3)
        yield from families.closed(account) if count > 1 else ()


def _ask(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    if account.retake and isinstance(account.last, m.Ask):  # said again, or in two halves
        halves = sound.pause < 1.2
        chance = SAID_AGAIN * (10 if halves else CHANGED_ASK ** _changes(account.last, cue))
        again = account.then(chance, earlier=account.retake)
        please = account.pleased or cue.please or (None if halves else cue.please)
        whole = replace(cue, names=cue.names or {account.last.target: 0.7}, please=please)
        yield from _asked(again, whole, sound, again.game.turn)
    if _goes_on_without_thanks(account, cue, sound):  # the table may stop for the claim, or play on
        account = _unthanked(account)
        stopped = account.then(STOPS * LOST_THANKS * account.likeness[game.turn], m.Lapse())
        yield stopped.said(game.turn, *_slips(account, cue, game.turn))
    for rested in unheard.to_ask(account):
        for ready in families.in_the_part_of(rested, cue):
            turn = ready.game.turn
            yield from _asked(ready, cue, sound, turn)
            for seat in ready.game.seats:
                if seat != turn and ready.weight * account.likeness[seat] > 2e-3:
                    yield from _asked(_given_the_turn(ready, seat), cue, sound, seat)


def _changes(ask: m.Ask, cue: Cue) -> float:
    """How many of the player and the family are others now."""
    names = sum(share for name, share in cue.names.items() if name != ask.target)
    families = sum(share for card, share in cue.cards.items() if card.family not in ("", ask.card.family))
    return names + families * (ask.card != UNHEARD)


def _goes_on_without_thanks(account: Account, cue: Cue, sound: Sound) -> bool:
    heard = min(account.unthanked, sound.clearness) > HEARD_WELL
    return bool(account.game.debt and cue.cards) and heard and sound.seconds + sound.waited < STALE


def _unthanked(account: Account) -> Account:
    """No thanks went unheard, so the account pays nothing for supposing that they did."""
    game = account.game
    return account.then(0.5 / LOST_THANKS, observations=(NoThanks(game.turn, game.debt.giver),), unthanked=0)


def _given_the_turn(account: Account, seat: str) -> Account:
    game = account.game
    if game.card_odds.size(seat) == 0 and game.must_hold_part(seat):
        return account.then(OUT_OF_TURN, m.Count(seat, 2), m.SetTurn(seat))
    empty = families.empty(game, game.turn) * 0.5 ** game.card_odds.size(game.turn)
    if seat == game.left_of(game.turn) and empty > OUT_OF_TURN:
        return account.then(empty, m.Count(PILE, 0), m.Count(game.turn, 0), m.SetTurn(seat))
    return account.then(OUT_OF_TURN, m.SetTurn(seat))


def _slips(account: Account, cue: Cue, seat: str) -> list[NoPlease]:
    return [NoPlease(seat)] if cue.please is False and account.game.manners[seat] != Manners.OFF else []


def _asked(account: Account, cue: Cue, sound: Sound, seat: str) -> Accounts:
    game = account.game
    if game.over:
        return
    strict = game.manners[seat] == Manners.STRICT
    observations = _slips(account, cue, seat)
    # A table may let a missing please go, or pounce on one that the host thought it might have heard.
    pounces = 0 if cue.please or not strict else 0.6 if observations and not sound.then else 0.03
    for chance, target, odds in guessing.asks(game, cue, seat):
        card = odds[0][0] if odds and odds[0][1] > 0.5 else UNHEARD
        counted = [m.Count(target, 1)] * (game.card_odds.size(target) == 0)
        for please, share in ((True, 1 - pounces), (False, pounces)):
            if share:
                ask = m.Overheard(m.Ask(target, card, please, spoken=True), odds)
                heard = account.then(
                    chance * share * account.likeness[seat], *counted, ask, retake=account.match
                )
                yield heard.but(unthanked=0, pleased=bool(cue.please)).said(seat, *observations)


def _miss(account: Account, cue: Cue, sound: Sound) -> Accounts:
    for asked in unheard.to_answer(account):
        target = asked.game.asked.target
        chance = (1 - LOST_MISS) * (1 - unheard.chance_of_hit(asked)) * account.likeness[target]
        missed = asked.then(chance, m.Answer(False), retake=asked.match)
        handed = _surely_handed(asked)
        observation = Denial(handed) if handed else TurnPassed()
        yield missed.said(target, observation)
        # An empty hand draws, unless draws that went unheard have emptied the pile.
        if asked.game.table.pile and not asked.game.card_odds.size(asked.game.left_of(asked.game.turn)):
            yield asked.then(chance / 2, m.Count(PILE, 0), m.Answer(False), retake=asked.match).said(
                target, observation
            )
    yield from _second_answer(account, False, sound)


def _surely_handed(account: Account) -> e.Handed | None:
    game, ask = account.game, account.game.asked
    sure = game.card_odds.sought[game.card_odds.rows.get(ask.card, [])].sum() > SURE_CARD
    if not sure or ask.card not in game.table.hand(ask.target):
        return None
    past = reversed(game.history)
    last = next((x for x in past if isinstance(x, e.Handed) and x.card == ask.card), None)
    next((x for x in past if isinstance(x, e.Asked)), None)
    guess = next(past, None)  # there is none before an ask that was typed
    heard = not isinstance(guess, e.Guessed) or guess.odds[0][1] > SURE_CARD
    return last if last and last.seat == ask.target and heard else None


def _hit(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if cue.kind is Kind.FOUND and cue.cards:  # it may be about any earlier ask, so it is for the host
        return
    for asked in unheard.to_answer(account):
        target = asked.game.asked.target
        for handed in unheard.hand_over(
            asked, (1 - LOST_HIT) * unheard.chance_of_hit(asked) * account.likeness[target]
        ):
            yield handed.but(unthanked=sound.clearness * cue.thankless).said(target)
    yield from _second_answer(account, True, sound, owned_up=cue.kind is Kind.FOUND)


def _second_answer(account: Account, has: bool, sound: Sound, owned_up: bool = False) -> Accounts:
    """ "Yes ... here you are", or "Not at home. Oh wait, here she is"."""
    before = account.then(1, earlier=account.retake or account.match, unthanked=0)
    if not (isinstance(account.last, m.Answer) and before.game.asked):
        return
    target = before.game.asked.target
    queried = not account.last.has and _surely_handed(before)
    if account.last.has == has:
        observations = [TurnPassed()] if queried else []
        yield account.then((0.5 if queried else 0.15) * account.likeness[target]).said(target, *observations)
    else:
        chance = 1 if queried or owned_up else CHANGED_ANSWER
        observations = [] if has else [TurnPassed()]
        yield before.then(chance * account.likeness[target], m.Answer(has)).said(target, *observations)


def _thanks(account: Account, cue: Cue, sound: Sound) -> Accounts:
    game = account.game
    if game.debt and game.debt.forgotten:  # late, but the table may accept them
        yield account.then(0.3, m.Waive())
    elif unheard.owes_thanks(account):
        seat = game.to_remind or game.turn  # gentle manners hold nothing up, so the turn may have passed
        yield account.then(account.likeness[seat], m.Thank(), unthanked=0).said(seat)
    else:
        for asked in unheard.to_answer(account):
            seat = asked.game.turn
            for handed in unheard.hand_over(
                asked, LOST_HIT * unheard.chance_of_hit(asked) * account.likeness[seat]
            ):
                yield handed.then(1, *[m.Thank()] * (not handed.game.over)).said(seat)


def _declare(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if _goes_on_without_thanks(account, cue, sound):
        account = _unthanked(account)
    for rested in unheard.to_rest(account) if account.game.awaits is not Awaits.OPENER else [account]:
        yield from families.declared(rested, cue, sound)


def _claim(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if debt := account.game.debt:
        chance = (1 if debt.forgotten else 0.1) * account.likeness[debt.giver]
        move = m.Claim(spoken=True) if cue.kind is Kind.CLAIM else m.Lapse()
        moves = [move] if cue.kind is Kind.CLAIM or not debt.forgotten else []
        yield account.then(chance, *moves, unthanked=0).said(debt.giver)


def _waive(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if (debt := account.game.debt) and debt.forgotten:
        yield account.then(account.likeness[debt.giver], m.Waive()).said(debt.giver)


def _yes(account: Account, cue: Cue, sound: Sound) -> Accounts:
    debt = account.game.debt
    yield from (
        _claim(account, Cue(Kind.CLAIM), sound) if debt and debt.forgotten else _hit(account, cue, sound)
    )


def _no(account: Account, cue: Cue, sound: Sound) -> Accounts:
    yield from _waive(account, cue, sound)
    yield from _miss(account.then(1 if account.game.asked else 0.5), cue, sound)


def _no_please(account: Account, cue: Cue, sound: Sound) -> Accounts:
    """The table's own ruling."""
    ask = account.last
    if isinstance(ask, m.Ask) and not ask.please:
        yield account.said(ask.target)


def _hand_size(account: Account, cue: Cue, sound: Sound) -> Accounts:
    for rested in unheard.to_rest(account):
        for seat, chance in guessing.speakers(rested, cue).items():
            size, said = rested.game.card_odds.size(seat), cue.number or 0
            if not rested.game.over:
                likely = 0.5 if size == said else 0.05 / abs(size - said) ** 2
                yield rested.then(likely * chance, *[m.Count(seat, said)] * (size != said))


def _set_turn(account: Account, cue: Cue, sound: Sound) -> Accounts:
    for rested in unheard.to_rest(account):
        for seat, chance in cue.names.items() if not rested.game.over else ():
            moves = [m.SetTurn(seat)] * (seat != rested.game.turn)
            yield rested.then(
                chance * (0.1 if moves else 0.3), *moves, observations=(TurnPassed(),) * len(moves)
            )


def _start(account: Account, cue: Cue, sound: Sound) -> Accounts:
    if account.game.awaits is Awaits.OPENER:
        for seat, chance in guessing.speakers(account, cue).items():
            opened = account.then(chance, m.Start(seat))
            yield opened if cue.names else opened.said(seat)


def _drew(account: Account, cue: Cue, sound: Sound) -> Accounts:
    for rested in unheard.to_rest(account):
        if (miss := rested.game.may_draw) and cue.number:
            yield rested.then(0.2 * account.likeness[miss.seat], m.Draw(cue.number)).said(miss.seat)


_LINES: dict[Kind, Callable[[Account, Cue, Sound], Accounts]] = {
    Kind.ASK: _ask,
    Kind.NOT_AT_HOME: _miss,
    Kind.HERE_YOU_ARE: _hit,
    Kind.FOUND: _hit,
    Kind.YES: _yes,
    Kind.NO: _no,
    Kind.THANKS: _thanks,
    Kind.DECLARE: _declare,
    Kind.CLAIM: _claim,
    Kind.NO_THANKS: _claim,
    Kind.WAIVE: _waive,
    Kind.NO_PLEASE: _no_please,
    Kind.HAND_SIZE: _hand_size,
    Kind.SET_TURN: _set_turn,
    Kind.START: _start,
    Kind.DREW: _drew,
}
