"""Decides what was said, from the recogniser's weighted readings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..language.intents import Intent
from ..language.listening import phrase_list
from ..language.parser import Parser

Guess = tuple[str, float]


@dataclass(frozen=True)
class Verdict:
    """An intent, and the rivals for each part of it that is in doubt, the likeliest first."""

    text: str
    intent: Intent
    families: tuple[str, ...] = ()  # "Baker or brewer?"
    members: tuple[str, ...] = ()  # "Mr or Mrs?"
    confirm: bool = False  # "Did you ask for Mrs Bun?"

    @property
    def sure(self) -> bool:
        return not (self.families or self.members or self.confirm)


def judge(guesses: Sequence[Guess], parser: Parser, expect: str) -> Verdict:
    """For spoken lines. `expect` is what the host awaits."""
    weights: dict[Intent, float] = defaultdict(float)
    for text, weight in guesses:
        weights[parser.parse(text)] += weight
    best = max(weights, key=weights.__getitem__, default=Intent())
    please = sum(weight for intent, weight in weights.items() if intent.please)
    same = sum(weight for intent, weight in weights.items() if intent.card == best.card)
    best = replace(best, please=True if please >= 0.5 else False if please <= 0.02 else None)
    return Verdict(guesses[0][0] if guesses else "", best, confirm=bool(best.card) and same < 0.8)


def phrases(parser: Parser, expect: str, knows: Callable[[str], bool]) -> tuple[str, ...]:
    """What to listen for."""
    return phrase_list(parser, expect, knows)


def patience(guesses: Sequence[Guess], parser: Parser, expect: str) -> float:
    """The seconds of quiet to wait for more words."""
    verdict = judge(guesses, parser, expect)
    intent = verdict.intent
    whole = intent.kind != "none" and (intent.kind != "ask" or bool(intent.please and intent.name))
    return 0.0 if verdict.sure and whole else 1.1
