"""The recogniser's readings, parsed and weighted again by how likely anyone is to say each now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

from ..games.cards import WHOLE
from ..language.intents import Expect, Intent, Kind
from ..language.parser import Parser
from . import weights as w
from .context import ANSWERS, Context
from .heard import Guess, Heard
from .verdict import gist

Part = TypeVar("Part")

MOST_WORDS = 150  # in all the readings of an overheard utterance
OVERHEARD_READINGS = 8  # a command needs no more, and each takes time


class Reading(NamedTuple):
    text: str
    intent: Intent
    weight: float


def likeliest(guesses: Sequence[Guess]) -> list[Guess]:
    """As many readings as there is time to parse."""
    counts = accumulate(len(text.split()) for text, _ in guesses)
    return list(guesses[: max(sum(count <= MOST_WORDS for count in counts), 1)])


def weighed(heard: Heard, context: Context) -> list[Reading]:
    """The weightiest first."""
    most = OVERHEARD_READINGS if context.expect is Expect.OVERHEARD else None
    return _weighed(tuple(heard.guesses[:most]), context.parser, context.expect)


@lru_cache(maxsize=1)
def _weighed(guesses: tuple[Guess, ...], parser: Parser, expect: Expect) -> list[Reading]:
    readings = []
    for text, weight in guesses:
        intent = parser.parse(text)
        size = (
            0 if expect is Expect.SET_UP else len(text.split())
        )  # there, a word too many is a player too many
        if weight := weight**w.MODESTY * w.EACH_WORD**size * _likelihood(intent, parser, expect):
            readings.append(Reading(text, intent, weight))
    return sorted(_without_stray_requests(readings, parser), key=lambda reading: -reading.weight)


def _without_stray_requests(readings: Sequence[Reading], parser: Parser) -> Iterator[Reading]:
    """Noise after a line may read as "and pause", so a further request needs its own share of the weight."""
    talk = parser.tables.talk

    def stands(first: Intent, phrase: Intent) -> bool:
        if phrase.kind not in talk.requests:
            return True
        if phrase.loose and phrase.kind in talk.sociable and first.kind not in talk.requests:
            return False  # "Not at home, and hang on" is said to the table
        found = (x.weight for x in readings if any(phrase.kind is y.kind for y in x.intent.phrases))
        return sum(found) >= w.SURE_COMMAND * sum(x.weight for x in readings)

    for reading in readings:
        first, *rest = reading.intent.phrases
        kept = [phrase for phrase in rest if stands(first, phrase)]
        yield reading if kept == rest else reading._replace(intent=Intent.of([first, *kept]))


def _likelihood(intent: Intent, parser: Parser, expect: Expect) -> float:
    if intent.kind is Kind.NONE:
        if intent.thanks and expect is Expect.THANKS:
            return w.STRAY_WORD
        return w.TIDY_TALK if intent.talk else w.JUMBLE
    if intent.kind in ANSWERS:
        likely = 1 if expect in ANSWERS[intent.kind] else w.UNAWAITED
    elif intent.kind in (Kind.ASK, Kind.LAY):
        likely = 1 if (intent.member == WHOLE) == (expect is Expect.FAMILY) else w.WRONG_PART
        likely *= 1 if intent.verb or intent.please else w.CURT
    else:
        likely = (
            1 if expect is Expect.SET_UP and intent.value else w.COMMAND * (w.LOOSE if intent.loose else 1)
        )
    if intent.card and intent.member != WHOLE and intent.card not in parser.pack.cards:
        likely *= w.NO_SUCH_CARD
    if intent.then:
        likely = w.ODDITY * min(likely, _likelihood(intent.then, parser, expect))
    return likely * w.STRAY_WORD ** len(intent.stray) * w.ODDITY**intent.oddities


def shares(readings: Iterable[Reading], part: Callable[[Intent], Part]) -> dict[Part, float]:
    """Each value that a part takes and its share of the weight, the greatest first."""
    weights: dict[Part, float] = defaultdict(float)
    for reading in readings:
        weights[part(gist(reading.intent))] += reading.weight
    total = sum(weights.values()) or 1
    return {value: weights[value] / total for value in sorted(weights, key=lambda value: -weights[value])}


def of_kind(readings: Iterable[Reading], kind: Kind) -> list[Reading]:
    return [reading for reading in readings if gist(reading.intent).kind is kind]
