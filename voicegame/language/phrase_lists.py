"""The phrase list for the recogniser, drawn from the parser's own templates.

Vosk learns from its list only how often one word follows another. So the list is a sample of an evening's
speech: every phrase a little, what is expected now a lot, and table talk, lest that be forced into a move.
"""

import random
from collections.abc import Callable, Iterable
from functools import lru_cache

from .en.words import UNKNOWN
from .grammar import ASIDE, expand
from .intents import Expect
from .parser import Parser

# Lines drawn.
EXPECTED = 2400
MOVES = 600  # whatever is expected
USUAL = 1100
PER_FORM = 6
TALK = 600
AS_WELL = 300
UNKNOWNS = 100


class _Sampler:
    """Deals out each rule's choices like cards, so that no card or player is favoured by luck."""

    def __init__(self, parser: Parser, knows: Callable[[str], bool]) -> None:
        self._templates = parser.grammar.templates
        self._knows = knows
        self._chance = random.Random(0)
        self._hands: dict[tuple[str, ...], list[str]] = {}
        self._sayable = lru_cache(maxsize=None)(self._forms)
        own = {word for rule in ("name", "family", "trade") for word in self.words(rule)}
        self._typed = set(" ".join(parser.tables.talk.typed_only).split()) - own

    def words(self, rule: str) -> list[str]:
        forms = (form for template in self._templates.get(rule, ()) for form in expand(template))
        return [piece for form in forms for piece in form.split() if piece[0] not in "{<"]

    def spelling(self, word: str) -> str | None:
        """Vosk lacks "sweep's" but has "sweeps", which the parser takes for the same."""
        spellings = () if word in self._typed else (word, word.replace("'", ""))
        return next(filter(self._knows, spellings), None)

    def _forms(self, template: str) -> tuple[str, ...]:
        forms = []
        for form in expand(template):
            pieces = [p if p[0] == "{" else self.spelling(p) for p in form.split() if p[0] != "<"]
            if None not in pieces:
                forms.append(" ".join(filter(None, pieces)))
        return tuple(forms)

    def _deal(self, choices: tuple[str, ...]) -> str:
        hand = self._hands.setdefault(choices, [])
        if not hand:
            hand += self._chance.sample(choices, len(choices))
        return hand.pop()

    def line(self, templates: Iterable[str]) -> str | None:
        """None if the line drawn cannot be said: a pack may have no trades, or words that Vosk lacks."""
        if not (sayable := tuple(filter(self._sayable, templates))):
            return None
        said = []
        for piece in self._deal(self._sayable(self._deal(sayable))).split():
            if piece[0] != "{":
                said.append(piece)
            elif (rule := piece.strip("{~}")) == "*":
                said.append(UNKNOWN)
            elif (part := self.line(self._templates.get(rule, ()))) is not None:
                said.append(part)
            else:
                return None
        return " ".join(filter(None, said))

    def lines(self, templates: Iterable[str], count: int) -> list[str]:
        return [line for _ in range(count) if (line := self.line(templates))]


@lru_cache(maxsize=2)
def _always(parser: Parser, knows: Callable[[str], bool]) -> list[str]:
    sampler, tables = _Sampler(parser, knows), parser.tables
    lines = sampler.lines(tables.expected.get(Expect.MOVE, ()), MOVES)
    for forms in (*tables.kinds.values(), parser.grammar.templates[ASIDE]):
        for form in forms:
            lines += sampler.lines([form], max(PER_FORM, min(len(expand(form)), 60)))
    lines += sampler.lines(tables.talk.heard, TALK)
    drawn = set(" ".join(lines).split())
    every = [word for rule in parser.grammar.templates for word in sampler.words(rule)]
    every += " ".join(tables.talk.words).split()
    lines += [word for word in dict.fromkeys(map(sampler.spelling, every)) if word and word not in drawn]
    return lines + sampler.lines(tables.talk.as_well, AS_WELL) + [UNKNOWN] * UNKNOWNS


@lru_cache(maxsize=16)
def narrow_list(parser: Parser, expect: Expect, knows: Callable[[str], bool]) -> tuple[str, ...]:
    """What is expected, and the commonest commands."""
    sampler, tables = _Sampler(parser, knows), parser.tables
    moments = tables.talk.overheard if expect is Expect.OVERHEARD else [expect]
    expected = [
        line
        for moment in moments
        for line in sampler.lines(tables.expected.get(moment, ()), EXPECTED // len(moments))
    ]
    return (*expected, *sampler.lines(tables.talk.usual, USUAL))


@lru_cache(maxsize=4)
def moves_list(parser: Parser, expect: Expect, knows: Callable[[str], bool]) -> tuple[str, ...]:
    """What is expected, and nothing else."""
    return tuple(_Sampler(parser, knows).lines(parser.tables.expected.get(expect, ()), EXPECTED))


@lru_cache(maxsize=16)
def wide_list(parser: Parser, expect: Expect, knows: Callable[[str], bool]) -> tuple[str, ...]:
    """All that may be said."""
    return (*narrow_list(parser, expect, knows), *_always(parser, knows))
