"""What the host knows when a line comes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from ..games.cards import UNHEARD, Card
from ..language.intents import Expect, Intent, Kind
from ..language.parser import Parser
from .heard import Heard
from .verdict import Candidate

ASKING = (Expect.MOVE, Expect.FAMILY)
_YES_NO = (Expect.YES_NO, Expect.ANSWER, Expect.CLAIM, Expect.OVER, Expect.SET_UP, Expect.OWNER)
# Short answers, and when each is awaited. At other times they are mostly scraps of talk.
ANSWERS: dict[Kind, tuple[Expect, ...]] = {
    Kind.YES: _YES_NO,
    Kind.NO: (*_YES_NO, Expect.WHICH, Expect.NAME, Expect.NUMBER, Expect.ROLL_CALL),
    Kind.NAME: (Expect.NAME, Expect.SET_UP, Expect.OWNER),
    Kind.CARD: (Expect.WHICH,),
    Kind.MEMBER: (Expect.WHICH,),
    Kind.NUMBER: (Expect.NUMBER, Expect.WHICH, Expect.SET_UP),
    Kind.THANKS: (Expect.THANKS, Expect.CLAIM, Expect.ANSWER),
    Kind.CLAIM: (Expect.CLAIM, Expect.THANKS),
    Kind.NO_THANKS: (Expect.CLAIM, Expect.THANKS),
    Kind.WAIVE: (Expect.CLAIM,),
    Kind.NOT_AT_HOME: (Expect.ANSWER,),
    Kind.HERE_YOU_ARE: (Expect.ANSWER,),
    Kind.PRESENT: (Expect.ROLL_CALL,),
    Kind.PLEASE: (),
}


@dataclass(frozen=True)
class Prior:
    """How likely the game makes each card and player to be named, where that is not 1."""

    cards: Mapping[Card, float] = field(default_factory=dict)
    names: Mapping[str, float] = field(default_factory=dict)
    bold: bool = False  # a wrong guess gives nothing away, and is easily put right
    young: bool = False  # a small child is to play

    def towards(self, move: Intent) -> float:
        return self.cards.get(move.card or UNHEARD, 1) * self.names.get(move.name or "", 1)


@dataclass(frozen=True)
class Context:
    parser: Parser
    expect: Expect
    answers: str = ""  # which table of [answers] applies
    floor: bool = False  # the host has asked something, or there is nobody else to talk to
    prior: Prior = field(default_factory=Prior)
    allows: Callable[[Candidate], bool] = lambda _: True  # could the host do anything with it just now?

    def awaits(self, kind: Kind) -> bool:
        """Is this a short answer, whose moment has come?"""
        return self.expect in ANSWERS.get(kind, ())


Reader = Callable[[Heard, Context], Iterable[Candidate]]
