"""Decides what was said, from the recogniser's weighted readings.

Each reading is parsed, and weighted again by how likely anyone is to say that now. The weights are then
summed by meaning, one part at a time (is it a move, which card, from whom, was there a please), so that a
doubt costs one question about the doubtful part only. The numbers come from scripts/bench_hearing.py.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..games.cards import UNHEARD, WHOLE, Card, Pack
from ..games.terms import Courtesy
from ..language.intents import Expect, Intent, Kind, Slot
from ..language.parser import Parser
from .soundalike import alike

Guess = tuple[str, float]
Part = TypeVar("Part")

MOVES = (Kind.ASK, Kind.LAY, Kind.CORRECT)
SCRAPS = (Kind.NONE, Kind.NAME, Kind.CARD, Kind.MEMBER, Kind.NUMBER, Kind.PLEASE)  # no line in themselves
# Short answers, and when each is awaited. At other times they are mostly scraps of talk.
ANSWERS: dict[Kind, tuple[Expect, ...]] = {
    Kind.YES: (Expect.YES_NO, Expect.ANSWER, Expect.CLAIM, Expect.OVER, Expect.SET_UP, Expect.OWNER),
    Kind.NO: (
        Expect.YES_NO,
        Expect.ANSWER,
        Expect.CLAIM,
        Expect.OVER,
        Expect.SET_UP,
        Expect.WHICH,
        Expect.NAME,
        Expect.NUMBER,
        Expect.OWNER,
    ),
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
    Kind.PLEASE: (),
}

# Vosk is too sure of itself, and in noise it drops words sooner than it invents them.
MODESTY = 0.7  # the power that its weights are raised to
EACH_WORD = 2.0

# How likely each sort of reading is, against a tidy move or an awaited answer.
JUMBLE = 0.025  # words that parse as nothing
PLAIN_JUMBLE = 0.1  # the same, at a table that is not talking to the host
COMMAND = 0.4
LOOSE = 0.3  # worded as people also talk to each other
UNAWAITED = 0.08
WRONG_PART = 0.02  # a whole family in Part One, or a card in Part Two
NO_SUCH_CARD = 0.03  # the dog's Z: only a lean, since a child may well ask for it
STRAY_WORD = 0.2
ODDITY = 0.25
CURT = 0.3  # no verb and no please
NAMED = 7.0  # where there is a choice of whom to ask
TWIN = 0.1  # Bun is heard as Bung with full confidence, so each always has this much of the other's weight
TALK = 3  # against a move, a jumble counts this much more if it has a word such as "think" or "don't"

# Shares of the weight.
SURE_MOVE = 0.83
MAYBE_MOVE = 0.4
CHILDS_MOVE = 0.1  # enough from a child, who is heard far worse
NEARLY_MOVE = 0.03  # enough, if the jumble itself sounded like a move
SURE_CARD = 0.85
SURE_TWIN = 0.93
WORTH_A_GUESS = 0.6
SURE_NAME = 0.8  # against the other names
NAME_SAID = 0.6  # against no name at all
NAME_MAYBE = 0.25
SURE_OTHER = 0.55
SURE_ANSWER = 0.7
PLAINLY = 0.9
PLEASE_SAID = 0.5
PLEASE_FORGOTTEN = 0.015
DISTINCT = 0.25  # of the recogniser's own first reading
THANKS_MAYBE = 0.05
NUMBER_MAYBE = 0.01

CHILDS_PITCH = 210  # hertz, and up
LONGEST_WORD = 0.55  # seconds
CLEAR = 24  # decibels over the room, under which a word or two may be anything


@dataclass(frozen=True)
class Verdict:
    """An intent, and the rivals for each part of it that is in doubt, the likeliest first."""

    text: str
    intent: Intent
    families: tuple[str, ...] = ()  # "Baker or brewer?"
    members: tuple[str, ...] = ()  # "Mr or Mrs?"
    numbers: tuple[int, ...] = field(default=(), kw_only=True)  # "Fourteen or forty?"
    confirm: bool = False  # "Did you ask for Mrs Bun?"
    likely_name: str | None = None  # too doubtful to put in the intent
    guessed: tuple[Slot, ...] = ()  # in doubt, but not enough to be worth a question

    @property
    def sure(self) -> bool:
        return not (self.families or self.members or self.numbers or self.confirm)


@dataclass(frozen=True)
class Lean:
    """How likely the game makes each card and player to be named, where that is not 1."""

    cards: Mapping[Card, float] = field(default_factory=dict)
    names: Mapping[str, float] = field(default_factory=dict)
    bold: bool = False  # a wrong guess gives nothing away, and is easily put right
    young: bool = False  # a small child is to play

    def towards(self, move: Intent) -> float:
        return self.cards.get(move.card or UNHEARD, 1) * self.names.get(move.name or "", 1)


NO_LEAN = Lean()


@dataclass(frozen=True)
class Sound:
    """What the ear can tell of an utterance besides its words. The defaults are for a written one."""

    seconds: float = 0.0
    pause: float = 2.0  # since the one before
    waited: float = 2.0  # the quiet after it, before it was given out
    clearness: float = 60.0
    voice: tuple[float, ...] | None = None
    clipped: bool = False  # a soft word of it may have been missed
    afresh: Sequence[Guess] = ()  # its readings by the fresh look
    over_host: bool = False  # the host was speaking


WRITTEN = Sound()


class _Reading(NamedTuple):
    text: str
    intent: Intent
    weight: float


def is_young(voice: Sequence[float] | None) -> bool:
    """Some women's voices are as high, which costs them only a question now and then."""
    return bool(voice and math.exp(voice[0]) > CHILDS_PITCH)


def gist(intent: Intent) -> Intent:
    """Of two phrases in one breath, the move."""
    return intent.then if intent.then and intent.then.kind in MOVES else intent


def judge(
    guesses: Sequence[Guess], parser: Parser, expect: Expect, lean: Lean = NO_LEAN, sound: Sound = WRITTEN
) -> Verdict:
    """For spoken lines. `expect` is what the host awaits."""
    readings = [_weigh(text, weight, parser, expect) for text, weight in guesses if weight]
    if not readings:
        return Verdict("", Intent())
    readings.sort(key=lambda reading: -reading.weight)
    verdict = _judge(
        readings, guesses, parser, expect, replace(lean, young=lean.young or is_young(sound.voice))
    )
    if sound.clipped and not verdict.intent.please:
        verdict = replace(verdict, intent=replace(verdict.intent, please=None))
    # A thank-you that may have been said counts as said.
    thanked = _shares(readings, lambda intent: intent.thanks).get(True, 0)
    if expect in (Expect.THANKS, Expect.CLAIM) and thanked >= THANKS_MAYBE:
        lost = expect is Expect.THANKS and verdict.intent.kind in (Kind.NONE, Kind.UNCLEAR)
        return replace(verdict, intent=replace(Intent(Kind.THANKS) if lost else verdict.intent, thanks=True))
    return verdict


def plainly(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> Verdict:
    """The one phrase that an overheard utterance is, if that is beyond doubt."""
    parsed = (_Reading(text, parser.parse(text), weight) for text, weight in guesses)
    readings = [x._replace(weight=x.weight * (PLAIN_JUMBLE if x.intent.stray else 1)) for x in parsed]
    best = max(readings, key=lambda reading: reading.weight, default=None)
    if not best or best.intent.stray:
        return Verdict("", Intent())
    share = _shares(readings, lambda intent: intent.kind)[gist(best.intent).kind]
    size = len(best.text.split())
    # A word or two is what any scrap of talk or noise is heard as.
    stands_out = size > 2 or (share > PLAINLY and sound.clearness > CLEAR and sound.pause > 1)
    sure = share > SURE_ANSWER and stands_out and sound.seconds < (size + 1) * LONGEST_WORD
    return (
        Verdict(best.text, best.intent, numbers=_numbers(readings, best))
        if sure
        else Verdict(best.text, Intent())
    )


def _weigh(text: str, weight: float, parser: Parser, expect: Expect) -> _Reading:
    intent = parser.parse(text)
    words = 0 if expect is Expect.SET_UP else len(text.split())  # where a word too many is a player too many
    return _Reading(text, intent, weight**MODESTY * EACH_WORD**words * _likelihood(intent, parser, expect))


def _likelihood(intent: Intent, parser: Parser, expect: Expect) -> float:
    if intent.kind is Kind.NONE:
        return STRAY_WORD if intent.thanks and expect is Expect.THANKS else JUMBLE
    if intent.kind in ANSWERS:
        likely = 1 if expect in ANSWERS[intent.kind] else UNAWAITED
    elif intent.kind in (Kind.ASK, Kind.LAY):
        likely = 1 if (intent.member == WHOLE) == (expect is Expect.FAMILY) else WRONG_PART
        likely *= 1 if intent.verb or intent.please else CURT
    else:
        likely = 1 if expect is Expect.SET_UP and intent.value else COMMAND * (LOOSE if intent.loose else 1)
    if intent.card and intent.member != WHOLE and intent.card not in parser.pack.cards:
        likely *= NO_SUCH_CARD
    if intent.then:
        likely = ODDITY * min(likely, _likelihood(intent.then, parser, expect))
    return likely * STRAY_WORD ** len(intent.stray) * ODDITY**intent.oddities


def _shares(readings: Iterable[_Reading], part: Callable[[Intent], Part]) -> dict[Part, float]:
    """Each value that a part takes and its share of the weight, the greatest first."""
    weights: dict[Part, float] = defaultdict(float)
    for reading in readings:
        weights[part(gist(reading.intent))] += reading.weight
    total = sum(weights.values()) or 1
    return {value: weights[value] / total for value in sorted(weights, key=lambda value: -weights[value])}


def _judge(
    readings: list[_Reading], guesses: Sequence[Guess], parser: Parser, expect: Expect, lean: Lean
) -> Verdict:
    def move(readings: list[_Reading], share: float) -> Verdict:
        return _move(readings, share, guesses[0], parser, expect, lean)

    def of(kind: Kind) -> list[_Reading]:
        return [reading for reading in readings if gist(reading.intent).kind == kind]

    kinds = _shares(readings, lambda intent: intent.kind)
    kind, heard = next(iter(kinds)), guesses[0][0]
    talk = sum(r.weight for r in of(Kind.NONE) if parser.vetoes.intersection(r.intent.stray))
    discount = 1 + TALK * talk / (sum(reading.weight for reading in readings) or 1)
    if kind in MOVES and (share := kinds[kind] / discount) >= MAYBE_MOVE:
        return move(of(kind), share)
    if expect in (Expect.MOVE, Expect.FAMILY):
        # "Mrs Bun" may be an ask. "The baker's wife" is more often the late end of one.
        bare = kind is Kind.CARD and parser.move is Kind.ASK and of(kind)[0].intent.member != WHOLE
        bare = bare and not parser.holds("settled", of(kind)[0].text)
        childs = (
            lean.young and kind in (*SCRAPS, *MOVES) and kinds.get(parser.move, 0) / discount >= CHILDS_MOVE
        )
        if bare or childs or (kind in (Kind.NONE, *MOVES) and nearly_a_move(guesses, parser)):
            if kinds.get(parser.move, 0) >= NEARLY_MOVE:
                return move(of(parser.move), 0)
            if bare:
                verdict = move([r._replace(intent=replace(r.intent, kind=parser.move)) for r in of(kind)], 0)
                # Its first half, please and all, may have been lost as talk.
                return replace(verdict, intent=replace(verdict.intent, please=None))
            return Verdict(heard, Intent(Kind.UNCLEAR))
    if kind in (Kind.NONE, *MOVES) or kinds[kind] < (SURE_ANSWER if kind in ANSWERS else SURE_OTHER):
        return Verdict(heard, Intent())
    meanings = _shares(of(kind), _meaning)
    best = next(reading for reading in of(kind) if _meaning(reading.intent) == next(iter(meanings)))
    if best.intent.stray and expect not in ANSWERS.get(kind, ()):
        return Verdict(heard, Intent())
    if expect in (Expect.NAME, Expect.WHICH) and kind in ANSWERS and max(meanings.values()) < SURE_ANSWER:
        return Verdict(heard, Intent(Kind.UNCLEAR))
    intent = replace(best.intent, please=_please(of(kind), guesses[0], kinds[kind]))
    return Verdict(best.text, intent, numbers=_numbers(readings, best))


def _numbers(readings: Sequence[_Reading], best: _Reading) -> tuple[int, ...]:
    """A teen and its ten, if the line may have had either. They differ by little more than their stress."""
    shares = _shares((x for x in readings if x.intent.kind is best.intent.kind), lambda x: x.numbers)
    for pair in ((teen, (teen - 10) * 10) for teen in range(13, 20)):
        if (
            best.intent.numbers in [(n,) for n in pair]
            and min(shares.get((n,), 0) for n in pair) > NUMBER_MAYBE
        ):
            return pair
    return ()


def _meaning(intent: Intent) -> tuple[object, ...]:
    return intent.name, intent.family, intent.member, intent.numbers, intent.value


def nearly_a_move(guesses: Sequence[Guess], parser: Parser) -> bool:
    """Do the likeliest words have the shape of a move, and nothing to show that it was only talked about?"""
    text = guesses[0][0]
    return parser.holds("nearly", text) and not parser.vetoes.intersection(parser.parse(text).stray)


def _please(readings: Sequence[_Reading], guess: Guess, share: float) -> bool | None:
    """A line is ruled rude only if it was heard well: a please may hide in any word that was not."""
    said = _shares(readings, lambda intent: intent.please).get(True, 0)
    if said >= PLEASE_SAID:
        return True
    (text, best, _), heard = readings[0], guess[0].split()
    unexplained = (
        best.stray or best.oddities > 1 or len(heard) > len(text.split()) + 1 or Courtesy.PLEASE in heard
    )
    blurred = share < SURE_MOVE and guess[1] < DISTINCT
    return None if said > PLEASE_FORGOTTEN or unexplained or blurred else False


def _move(
    heard: list[_Reading], share: float, guess: Guess, parser: Parser, expect: Expect, lean: Lean
) -> Verdict:
    """The lean settles which move it was, but never whether it was one."""
    readings = _leant(heard, parser, lean)
    cards = _shares(readings, lambda intent: intent.card)
    card = next(iter(cards))
    best = next(reading for reading in readings if gist(reading.intent).card == card)
    name, doubt = _name(readings)
    guessed = (Slot.NAME,) if doubt and lean.bold and doubt <= 1 - WORTH_A_GUESS else ()
    named = name if guessed or not doubt else None
    move = replace(gist(best.intent), name=named, please=_please(heard, guess, share))
    intent = move if gist(best.intent) is best.intent else replace(best.intent, then=move)
    verdict = Verdict(best.text, intent, likely_name=None if named else name, guessed=guessed)

    sure = SURE_TWIN if bare_twins(best.text, move, parser) else SURE_CARD
    families = _rivals(readings, lambda intent: intent.family, move.family, sure)
    members = _rivals(readings, lambda intent: intent.member, move.member, SURE_CARD)
    # "Pass the chips" is seldom an ask before Part Two.
    vague = (
        move.member == WHOLE and expect is not Expect.FAMILY and not parser.holds("plainly-whole", best.text)
    )
    if share < SURE_MOVE or vague or len(move.stray) > 1:
        return replace(verdict, confirm=True)
    allowed = lean.cards.get(card or UNHEARD, 1) >= 1 and card in parser.pack.cards
    if (families or members) and lean.bold and allowed and cards[card] >= WORTH_A_GUESS:
        return replace(verdict, guessed=(*guessed, Slot.FAMILY if families else Slot.MEMBER))
    if (families and members) or WHOLE in members:
        return replace(verdict, confirm=True)
    return replace(verdict, families=families, members=members)


def _leant(heard: Sequence[_Reading], parser: Parser, lean: Lean) -> list[_Reading]:
    """With the twins that each might be, and weighted by what is likely to be named now."""
    readings = list(heard)
    for text, intent, weight in heard:
        for twin in bare_twins(text, gist(intent), parser)[1:]:
            other = replace(gist(intent), family=twin)
            other = other if gist(intent) is intent else replace(intent, then=other)
            readings.append(_Reading(text, other, weight * TWIN))
    named = NAMED if parser.move is Kind.ASK and len(parser.names) > 2 else 1
    leant = [
        x._replace(weight=x.weight * lean.towards(gist(x.intent)) * (named if gist(x.intent).name else 1))
        for x in readings
    ]
    return sorted(leant, key=lambda reading: -reading.weight)


def _name(readings: Sequence[_Reading]) -> tuple[str | None, float]:
    """Who was asked, if anyone may have been, and the doubt of it: 0 when that is too little to matter."""
    names = _shares(readings, lambda intent: intent.name)
    name = next((name for name in names if name and names[name] >= NAME_MAYBE), None)
    if not name or names[name] >= max(NAME_SAID, SURE_NAME * (1 - names.get(None, 0))):
        return name, 0
    return name, 1 - names[name]


def _rivals(
    readings: Sequence[_Reading], part: Callable[[Intent], str | None], best: str | None, sure: float
) -> tuple[str, ...]:
    """Nothing if `best` is sure, or else it and the one or two others worth naming."""
    shares = _shares(readings, part)
    others = [value for value in shares if value and value != best]
    if not best or not others or shares[best] >= sure:
        return ()
    return (best, others[0], *(value for value in others[1:2] if shares[value] > (1 - SURE_CARD) / 2))


def bare_twins(text: str, intent: Intent, parser: Parser) -> tuple[str, ...]:
    """The family named and those that sound like it, unless a trade was given that settles it."""
    twins = _twins(parser.pack).get(intent.family, ())
    return () if not twins or parser.holds("settled", text) else twins


@lru_cache(maxsize=2)
def _twins(pack: Pack) -> dict[str | None, tuple[str, ...]]:
    """Only those with trades: without one, the answer would be as hard to hear as the ask."""
    twins: dict[str | None, tuple[str, ...]] = {}
    for pair in alike(pack):
        for one, other in (pair, pair[::-1]):
            if one.trade and other.trade:
                twins[one.name] = (*twins.get(one.name, (one.name,)), other.name)
    return twins
