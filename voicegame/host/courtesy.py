"""Thanks, claims and the grace time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..games import moves as m
from ..games.game import Illegal
from ..games.terms import Awaits, HouseRule, Reason
from ..language.en.words import opens_with_thanks
from ..language.intents import QUARRELS, Kind
from . import advance
from .dialogue import Act, Timer
from .evening import Evening, GameNote, Handler
from .moment import Moment
from .said import Said, Source

GRACE = 4.0
REAL_GRACE = 8.0  # a real card has to cross the table
SPOKEN_OVER = 0.6  # the quiet after which words lost under the host's are taken for thanks
SHOWS_HAND_OVER = (Kind.THANKS, Kind.ASK, Kind.DECLARE)
MOVES_A_CARD = (Kind.HERE_YOU_ARE, Kind.FOUND, Kind.CLAIM, Kind.YES, Kind.THANKS)


@dataclass(frozen=True)
class Unheard(GameNote):
    """Thanks are owed, and the microphone may have missed them."""

    step: int
    spoke: bool = False  # somebody did speak over the host; otherwise it cannot tell
    prompted: bool = False
    ask: Act | None = None  # made instead of thanks, and held up by the prompt


def grace(evening: Evening) -> float:
    return evening.settings.grace or (REAL_GRACE if evening.real else GRACE)


def in_context(evening: Evening, said: Said) -> Said:
    """Whether "may I have Mrs Bun back" is a claim or an ask depends on what has just changed hands."""
    intent = said.intent
    if not evening.has(HouseRule.MANNERS):
        return said
    debt = evening.asking.debt
    at_stake = debt is not None and intent.card in (None, debt.card)
    if intent.kind is Kind.CLAIM and intent.card and not at_stake:
        return said.meaning(kind=Kind.ASK)
    if debt and debt.forgotten and at_stake and intent.kind in (Kind.ASK, Kind.CARD, Kind.PLEASE):
        return said.meaning(kind=Kind.CLAIM) if intent.kind is not Kind.CARD or intent.please else said
    if debt and debt.forgotten and intent.kind is Kind.HERE_YOU_ARE and intent.verb:
        return said.meaning(kind=Kind.WAIVE)  # "you can have it"
    return said


def with_thanks(evening: Evening, said: Said, handle: Callable[[Evening, Said], bool]) -> bool:
    """Settles a line's thanks, before or after the rest of it is handled. False: the rest came too late."""
    kind, thanked = said.intent.kind, evening.match and said.intent.thanks and not evening.dialogue.paused
    if thanked and _thanks_first(said):
        unheard = _unheard(evening)
        if kind is Kind.THANKS and said.source is Source.TOUCH and evening.game.awaits is not Awaits.CLAIM:
            evening.say("announce.Thanked", seat=said.seat)
        if not _credit(evening, kind):
            if kind is Kind.ASK:
                return False
        elif kind is Kind.THANKS and unheard and unheard.ask:
            unheard.ask()
            return True
    handle(evening, said)
    if thanked and kind in MOVES_A_CARD:  # "Here you are. Thank you"
        _credit(evening, kind)
    return True


def _credit(evening: Evening, kind: Kind) -> bool:
    # The asker's thanks, by itself or with the next move, shows that a real card was handed over.
    if (
        evening.match
        and evening.moment is Moment.ANSWER
        and not evening.dialogue.question
        and kind in SHOWS_HAND_OVER
    ):
        advance.play(evening, m.Answer(True))
    return not evening.match or thank(evening)


def _thanks_first(said: Said) -> bool:
    if said.intent.kind is Kind.CLAIM:
        return opens_with_thanks(said.text)
    return said.intent.kind not in (Kind.NO, Kind.NOT_AT_HOME, Kind.NO_THANKS, Kind.WAIVE, *QUARRELS)


def thank(evening: Evening) -> bool:
    """Settles any thanks owed. Returns whether the same player may go straight on."""
    game = evening.game
    seat, since = game.turn, len(game.history)
    if game.owes_thanks and (evening.asking.to_remind or seat) not in game.computers:
        advance.play(evening, m.Thank())
    return game.plays_on(seat, since)


def may_have_been_missed(evening: Evening, spoke: bool) -> None:
    if evening.match and evening.game.awaits is Awaits.THANKS:
        unheard = _unheard(evening) or Unheard(len(evening.playing.steps))
        evening.note(replace(unheard, spoke=unheard.spoke or spoke))


def excuse(evening: Evening) -> None:
    """The thanks that are owed will be taken as said."""
    may_have_been_missed(evening, spoke=True)


def maybe_thanked(evening: Evening) -> bool:
    """Was the microphone deaf at any time since the card was handed over?"""
    return _unheard(evening) is not None


def _unheard(evening: Evening) -> Unheard | None:
    unheard = evening.recall(Unheard)
    since = evening.playing.steps[unheard.step :] if unheard else ()
    return unheard if all(isinstance(step.move, m.Standing) for step in since) else None


def timer(evening: Evening) -> Timer | None:
    """How long thanks or a claim are waited for, and what follows."""
    if evening.moment not in (Moment.THANKS, Moment.CLAIM):
        return None
    unheard = _unheard(evening)
    return SPOKEN_OVER if unheard and unheard.spoke else grace(evening), lambda: _lapse(evening)


def _lapse(evening: Evening) -> None:
    unheard = _unheard(evening)
    if unheard and unheard.spoke:
        if thank(evening) and unheard.ask:
            unheard.ask()
    elif unheard and not unheard.prompted:
        _prompt(evening, unheard)
    elif unheard and unheard.ask:
        evening.note(replace(unheard, ask=None))  # it may be refused, and is tried only once
        unheard.ask()
    else:
        advance.play(evening, m.Lapse())


def lets_ask(evening: Evening, said: Said, ask: Handler) -> bool:
    """An ask has come with no thanks. Any doubt about them is settled first."""
    unheard = _unheard(evening)
    if unheard and (unheard.spoke or not evening.game.deal):  # a real table is not questioned
        return thank(evening)
    if unheard and not unheard.prompted and said.spoken:
        _prompt(evening, replace(unheard, ask=lambda: ask(evening, said)))
        return False
    return True


def _prompt(evening: Evening, unheard: Unheard) -> None:
    evening.note(replace(unheard, prompted=True))
    evening.say("thanks.prompt")


def thanks(evening: Evening, said: Said) -> None:
    """The thanks have been credited already, whatever the line; this is for those that came too late."""
    if evening.game.awaits is Awaits.CLAIM:
        raise Illegal(Reason.TOO_LATE)


def claim(evening: Evening, said: Said) -> None:
    if _giver_is_a_person(evening):
        advance.play(evening, m.Claim(said.intent.please is not False, said.spoken))
    else:
        raise Illegal(Reason.NO_CLAIM)


def no_thanks(evening: Evening, said: Said) -> None:
    if not _giver_is_a_person(evening):
        raise Illegal(Reason.NO_CLAIM)
    if evening.game.awaits is Awaits.THANKS:
        advance.play(evening, m.Lapse(said.spoken))
    evening.prompt_again(not evening.draft.lines)


def waive(evening: Evening, said: Said) -> None:
    if _giver_is_a_person(evening):
        advance.play(evening, m.Waive())
    elif not said.spoken:
        raise Illegal(Reason.NO_CLAIM)


def _giver_is_a_person(evening: Evening) -> bool:
    debt = evening.asking.debt
    return debt is not None and debt.giver not in evening.game.computers
