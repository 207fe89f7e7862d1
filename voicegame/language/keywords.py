"""Finds the plain line that an everyday wording stands for, by its key words.

A key is templates joined by " + ", each of which must occur somewhere in the line. Longer keys take their
words first, so "too quiet" is not "quiet", nor "why not" a "not". The words left over say how sure it is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from ..games.cards import Card
from .en.words import words
from .grammar import ASIDE, Grammar, Sentence
from .intents import Slot
from .tables import Keys, Mark, Phrases

MOST_WORDS = 24
MOST_STRAYS = 2  # for a guess
MOST_BESIDE_SURE = 4  # beside a key marked as sure
COMMANDS = ""  # in place of a moment
KEY = "key"
Span = frozenset[int]


@dataclass(frozen=True)
class Find:
    plain: str  # empty for a wording that is known to be only talk
    rest: tuple[str, ...]  # the words left over, but for asides
    strays: int  # how many of them are not slight
    size: int  # how many words its keys took
    sure: bool
    answers: bool  # rather than commands
    card: Card | None  # any that the line names
    for_host: bool  # nobody would say it to another player


@dataclass(frozen=True)
class _Hit:
    plain: str
    span: Span
    marks: frozenset[str]

    def outdoes(self, shorter: "_Hit") -> bool:
        """A sign of talk gives way only to a key that holds all of it."""
        crossed = not self.span.isdisjoint(shorter.span) if shorter.plain else shorter.span <= self.span
        return crossed and self.plain != shorter.plain


class Keywords:
    def __init__(self, grammar: Grammar, phrases: Phrases) -> None:
        self._grammar = grammar
        self._tables: Mapping[str, Keys] = {COMMANDS: phrases.keys, **phrases.answers}
        self._slight = set(words(" ".join(phrases.talk.slight + phrases.talk.endearments)))
        self._negations = set(words(" ".join(phrases.talk.negations)))
        self._parts: dict[str, list[tuple[str, list[str]]]] = {}

    def find(self, text: str, moment: str) -> Find | None:
        """An answer to what is awaited, or a command: whichever accounts for more of the line."""
        said = words(text)
        if not 0 < len(said) <= MOST_WORDS:
            return None
        line = Sentence(self._grammar, said)
        called = any(Slot.HOST in dict(aside[1]) for at in range(len(said)) if (aside := line.aside(at)))
        order = (COMMANDS, moment) if called else (moment, COMMANDS)  # the first wins a tie
        finds = [find for table in order if (find := self._best(line, table))]
        return min(finds, key=lambda find: (find.strays, -find.size), default=None)

    def _keys(self, table: str) -> list[tuple[str, list[str]]]:
        """Each plain line with the parts of one key. They join the grammar only when first needed."""
        if table not in self._parts:
            listed = self._tables.get(table, {})
            self._parts[table] = [(plain, key.split(" + ")) for plain in listed for key in listed[plain]]
            for part in dict.fromkeys(part for _, parts in self._parts[table] for part in parts):
                self._grammar.add(f"key {table}", part, (KEY, part), listed=False)
        return self._parts[table]

    def _hits(self, line: Sentence, table: str) -> Iterator[_Hit]:
        keys = self._keys(table)
        found: dict[str, list[tuple[Span, frozenset[str]]]] = defaultdict(list)
        for span, meaning in _occurrences(line, f"key {table}"):
            found[meaning[KEY]].append((span, frozenset(meaning)))
        for plain, parts in keys:
            for choice in product(*(found[part][:6] for part in parts)):
                spans, marks = zip(*choice, strict=True)
                if len(span := frozenset().union(*spans)) == sum(map(len, spans)):
                    yield _Hit(plain, span, frozenset().union(*marks))

    def _best(self, line: Sentence, table: str) -> Find | None:
        kept: list[_Hit] = []
        for hit in sorted(self._hits(line, table), key=lambda hit: -len(hit.span)):
            if not any(other.outdoes(hit) for other in kept):
                kept.append(hit)
        kept = [hit for hit in kept if hit.plain or Mark.BARE not in hit.marks] or kept
        plains = list(dict.fromkeys(hit.plain for hit in kept))
        if "" in plains:
            plains = [""]
        elif table != COMMANDS and len(plains) > 1:  # a yes and a no: only a bare word gives way
            plains = list({hit.plain for hit in kept if Mark.BARE not in hit.marks or len(hit.span) > 1})
            if len(plains) != 1:
                return None
        finds = (self._weigh(line, [x for x in kept if x.plain == plain], table) for plain in plains)
        return min(filter(None, finds), key=lambda find: (find.strays, -find.size), default=None)

    def _weigh(self, line: Sentence, hits: Sequence[_Hit], table: str) -> Find | None:
        taken = frozenset().union(*(hit.span for hit in hits))
        marks = frozenset().union(*(hit.marks for hit in hits))
        rest: list[str] = []
        asides: set[str] = set()
        at = 0
        while at < len(line.words):
            if at not in taken and (aside := line.aside(at)):
                at, asides = aside[0], asides | set(dict(aside[1]))
                continue
            rest += [line.words[at]] * (at not in taken)
            at += 1
        strays = sum(word not in self._slight for word in rest)
        plain, answers = _filled(hits[0].plain, line), table != COMMANDS
        opening = line.past_asides(0)[-1][0]
        leads = any(Mark.LEAD in hit.marks and min(hit.span) <= opening for hit in hits)
        bare = all(Mark.BARE in hit.marks for hit in hits)
        sure = not rest if bare else strays <= MOST_BESIDE_SURE * (leads or Mark.SURE in marks)
        sure &= Slot.HEDGE not in asides and not all(Slot.ODD in hit.marks for hit in hits)
        to_a_player = Slot.TO in asides and not answers  # "Tom, keep your voice down"
        if plain is None or not (sure or strays <= MOST_STRAYS):
            return None
        if plain and (to_a_player or self._negations.intersection(rest)):
            return None
        return Find(plain, tuple(rest), strays, len(taken), sure, answers, _card(line), Slot.HOST in marks)


def _occurrences(line: Sentence, rule: str) -> Iterator[tuple[Span, dict[str, str]]]:
    """Wherever the rule matches, but for those that only begin by skipping an aside."""
    for at in range(len(line.words)):
        aside = line.aside(at)
        for end, meaning in line.match(rule, at):
            if end > at and not (aside and meaning[:2] == (*aside[1], (ASIDE, ""))):
                yield frozenset(range(at, end)), dict(meaning)


def _card(line: Sentence) -> Card | None:
    named = (means for _, means in _occurrences(line, "card") if {Slot.FAMILY, Slot.MEMBER} <= means.keys())
    return next((Card(means[Slot.FAMILY], means[Slot.MEMBER]) for means in named), None)


def _filled(plain: str, line: Sentence) -> str | None:
    """With the line's own words for each {rule}; None if it has none, or two that differ."""
    for rule in re.findall(r"\{(.*?)\}", plain):
        found = sorted(_occurrences(line, rule), key=lambda match: -len(match[0]))
        if not found or any(span.isdisjoint(found[0][0]) and means != found[0][1] for span, means in found):
            return None
        plain = plain.replace(f"{{{rule}}}", " ".join(line.words[at] for at in sorted(found[0][0])))
    return plain
