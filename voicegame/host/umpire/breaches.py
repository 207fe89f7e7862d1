"""Real cards, spoken: rules on the slips that the follower is sure of, and names a culprit only if it may."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from ...follow import observations as seen
from ...games import events as e
from ...games import moves as m
from ...games.terms import Courtesy, Manners
from ...language.intents import Kind
from .. import advance, evidence
from ..evening import Evening
from ..moment import Moment
from ..news import About, Happened, ReadOut

if TYPE_CHECKING:  # it needs numpy, which a typed game does without
    from ...follow.follower import Follower

SURE_BREACH = 0.85
SURE_DENIAL = 0.7
SURE_CULPRIT = 0.98  # under this, a slip is ruled on with no name
SOUNDS_LIKE = 0.8  # beside the likeliest voice


def tell(evening: Evening, follower: "Follower", expected: Collection[str | None]) -> bool:
    """One utterance may show two: thanks that never came, and an ask with no please.

    Only a seat that was `expected` to speak is named, since a voice alone may be mistaken.
    """
    sure = {seen.NoThanks: SURE_BREACH, seen.NoPlease: SURE_BREACH, seen.Denial: SURE_DENIAL}
    breaches = [breach for kind, least in sure.items() if (breach := follower.observed(kind, least))]
    for breach in breaches:
        _tell(evening, follower, breach, _is_hers(follower, breach, expected))
    return bool(breaches)


def _tell(evening: Evening, follower: "Follower", breach: seen.Observation, named: bool) -> None:
    last = follower.best.last
    match breach:
        case seen.NoThanks(seat, giver) if named:
            _rule(evening, seat, Courtesy.THANKS, named)
            evening.tell(Happened(e.Unthanked(seat, giver)))
            if evening.moment is Moment.CLAIM:
                evening.tell(ReadOut(lambda teller: teller.prompt(again=False)))
        case seen.NoThanks(seat):
            _rule(evening, seat, Courtesy.THANKS, named)
            evening.say("aside.no-thanks")
        case seen.NoPlease(seat):
            ruled = isinstance(last, m.Ask) and not last.please
            gentle = evening.asking.manners[seat] == Manners.GENTLE
            key = "aside.no-please" if ruled or not named else "remind.please" if gentle else "aside.let-go"
            _rule(evening, seat, Courtesy.PLEASE, named)
            evening.say(key, seat=seat)
            if ruled and named:
                evening.tell(ReadOut(lambda teller: [teller.turn()]))
        case seen.Denial(handed):
            evening.say("aside.denial", seat=handed.seat, card=handed.card)
            evening.note(advance.Why(About(handed, "evidence")))


def _is_hers(follower: "Follower", breach: seen.Observation, expected: Collection[str | None]) -> bool:
    """A wrong name blames the innocent, so the voice must agree, and surely be hers alone."""
    by_anyone = follower.chance(lambda x: type(breach) in map(type, x.observations))
    by_her = follower.chance(lambda x: breach in x.observations)
    seat, likeness = getattr(breach, "seat", ""), follower.best.likeness
    if seat not in expected or by_her <= SURE_CULPRIT * by_anyone:
        return False
    agrees = likeness.get(seat, 1) >= SOUNDS_LIKE * max(likeness.values(), default=0)
    addressed = any(cue.names.get(seat, 0) > 0.5 for cue in follower.cues if cue.kind is Kind.ASK)
    muddled = (
        follower.best.voices.may_be_mistaken(seat) or follower.best.wrong_seats.chance > 1 - SURE_CULPRIT
    )
    return agrees and not (addressed or muddled)


def _rule(evening: Evening, seat: str, slip: Courtesy, named: bool) -> None:
    evening.draft.ruled = True
    evidence.rule(evening, seat, slip, named)
