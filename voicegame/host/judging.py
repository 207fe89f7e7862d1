"""Decides what was said, from the recogniser's weighted readings.

Each reading is parsed and weighted again by how likely anyone is to say that now. The weights are then summed by
meaning, one part at a time (is it a move, which card, from whom, was there a please), so that a doubt costs one
question about the doubtful part only.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from ..games.cards import WHOLE
from ..language.intents import Intent
from ..language.parser import Parser
from ..language.words import words

Guess = tuple[str, float]
Part = TypeVar("Part", bound=Hashable)

MOVES = ("ask", "lay", "correct")
# Short answers, and when each is awaited. At other times they are mostly scraps of talk.
ANSWERS = {
    "yes": ("yes-no", "answer", "claim", "over", "set-up"),
    "no": ("yes-no", "answer", "claim", "over", "set-up", "which", "name", "number"),
    "name": ("name", "which", "set-up"),
    "card": ("which",),
    "member": ("which",),
    "number": ("number", "which", "set-up"),
    "thanks": ("thanks", "claim", "answer"),
    "claim": ("claim", "thanks"),
    "waive": ("claim",),
    "not-at-home": ("answer",),
    "here-you-are": ("answer",),
    "please": (),
}

# How likely each sort of reading is, against a tidy move or an awaited answer.
TALK = 0.002  # a jumble that parses as nothing
TALK_OF_A_MOVE = 0.05  # one with a word such as "think" or "don't"
COMMAND = 0.02
UNAWAITED = 0.004
STRAY_WORD = 0.05
ODDITY = 0.25

# Shares of the weight.
SURE_MOVE = 0.9
SURE_CARD = 0.85
SURE_NAME = 0.9
SURE_COMMAND = 0.7
RIVAL = 0.05
PLEASE_SAID = 0.5
PLEASE_FORGOTTEN = 0.01
THANKS_SAID = 0.02

# Seconds of quiet.
AT_ONCE = 0.3
IN_DOUBT = 0.6
FOR_MORE = 1.1
FOR_THE_CARD = 1.6


@dataclass(frozen=True)
class Verdict:
    """An intent, and the rivals for each part of it that is in doubt, the likeliest first."""

    text: str
    intent: Intent
    families: tuple[str, ...] = ()  # "Baker or brewer?"
    members: tuple[str, ...] = ()  # "Mr or Mrs?"
    confirm: bool = False  # "Did you ask for Mrs Bun?"
    likely_name: str | None = None  # too doubtful to put in the intent

    @property
    def sure(self) -> bool:
        return not (self.families or self.members or self.confirm)


class _Reading(NamedTuple):
    text: str
    intent: Intent
    weight: float

    @property
    def gist(self) -> Intent:
        """The move, if the breath held one."""
        return self.intent.then if self.intent.then and self.intent.then.kind in MOVES else self.intent


def _likelihood(intent: Intent, parser: Parser, expect: str) -> float:
    if intent.kind == "none":
        return TALK_OF_A_MOVE if parser.vetoes.intersection(intent.stray) else TALK
    if intent.kind in ANSWERS:
        likely = 1 if expect in ANSWERS[intent.kind] else UNAWAITED
    elif intent.kind in ("ask", "lay"):
        likely = 1 if (intent.member == WHOLE) == (expect == "family") else COMMAND
    else:
        likely = COMMAND
    if intent.then:
        likely = ODDITY * min(likely, _likelihood(intent.then, parser, expect))
    return max(likely * STRAY_WORD ** len(intent.stray) * ODDITY**intent.oddities, TALK)


def _shares(readings: Iterable[_Reading], part: Callable[[Intent], Part]) -> dict[Part, float]:
    """Each value that a part takes and its share of the weight, the greatest first."""
    weights: Counter[Part] = Counter()
    for reading in readings:
        weights[part(reading.gist)] += reading.weight
    total = sum(weights.values())
    return {value: weight / total for value, weight in weights.most_common()}


def judge(guesses: Sequence[Guess], parser: Parser, expect: str) -> Verdict:
    """For spoken lines. `expect` is what the host awaits."""
    readings = [
        _Reading(text, intent, weight * _likelihood(intent, parser, expect))
        for text, weight in guesses
        if weight and (intent := parser.parse(text))
    ]
    if not readings:
        return Verdict("", Intent())
    readings.sort(key=lambda reading: -reading.weight)
    kind, share = next(iter(_shares(readings, lambda intent: intent.kind).items()))
    alike = [reading for reading in readings if reading.gist.kind == kind]
    if kind in MOVES:
        return _move(alike, share)
    if kind == "none" or share < SURE_COMMAND:
        return Verdict(guesses[0][0], Intent())
    return Verdict(alike[0].text, alike[0].intent)


def _move(readings: Sequence[_Reading], share: float) -> Verdict:
    cards = _shares(readings, lambda intent: intent.card)
    card = next(iter(cards))
    best = next(reading for reading in readings if reading.gist.card == card)
    please = _shares(readings, lambda intent: intent.please).get(True, 0)
    names = _shares(readings, lambda intent: intent.name)
    name = next(filter(None, names), None)
    named = name if names.get(name, 0) >= SURE_NAME else None
    intent = replace(best.gist, name=named, please=True if please >= PLEASE_SAID else False if please <= PLEASE_FORGOTTEN else None)
    return Verdict(best.text, intent, confirm=share < SURE_MOVE or cards[card] < SURE_CARD, likely_name=None if named else name)


def deserves_second_look(guesses: Sequence[Guess], parser: Parser, expect: str) -> bool:
    if not guesses or patience(guesses, parser, expect) == AT_ONCE:
        return False
    return len(words(guesses[0][0])) > 1 or expect != "move"


def patience(guesses: Sequence[Guess], parser: Parser, expect: str) -> float:
    """The seconds of quiet to wait for more words."""
    verdict = judge(guesses, parser, expect)
    intent = verdict.intent
    whole = intent.kind not in ("none", "name", "card", "member", "please") and (intent.kind != "ask" or bool(intent.please and intent.name))
    return AT_ONCE if verdict.sure and whole else FOR_MORE
