"""Templates, and the matching of words against them.

A template is words with `(this|that)`, `[optional]`, `{rule}` (another rule), `{~rule}` (the same, but its
meaning is dropped), `{*}` (any one word) and `<slot=value>` (a meaning with no words).
Asides (names, courtesies, "um") may stand before any word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from .en.words import words

Meaning = tuple[tuple[str, str], ...]  # slots and their values, in the order said
Match = tuple[int, Meaning]  # where it ends, and what it means
ASIDE = "aside"
ANY = "*"


@lru_cache(maxsize=256)  # to keep them all would take 8 MB
def expand(template: str) -> tuple[str, ...]:
    """Every way to read the brackets of a template."""
    group = re.search(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]", template)
    if not group:
        return (" ".join(template.split()),)
    choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
    before, after = template[: group.start()], template[group.end() :]
    return tuple(dict.fromkeys(one for choice in choices for one in expand(f"{before} {choice} {after}")))


@dataclass(slots=True)
class _Node:
    owner: object = None  # the grammar that may change it; others share it
    words: dict[str, "_Node"] = field(default_factory=dict)
    rules: dict[str, "_Node"] = field(default_factory=dict)
    ends: list[Meaning] = field(default_factory=list)


class Grammar:
    def __init__(self, base: "Grammar | None" = None) -> None:
        """It begins with all that `base` has, which is slow to build, and leaves that as it is."""
        self.templates: dict[str, list[str]] = (
            {x: [*own] for x, own in base.templates.items()} if base else {}
        )
        self.roots: dict[str, _Node] = dict(base.roots) if base else {}
        self.openings = cache(self._openings)  # for use once every template has been added

    def add(self, rule: str, template: str, *meaning: tuple[str, str], listed: bool = True) -> None:
        """Only what is `listed` goes towards the recogniser's phrase list."""
        if listed:
            self.templates.setdefault(rule, []).append(template)
        for phrase in expand(template):
            node, fixed = self._own(self.roots, rule), list(meaning)
            for piece in phrase.split():
                if piece[0] == "<":
                    slot, value = piece[1:-1].split("=")
                    fixed.append((slot, value))
                elif piece[0] == "{":
                    node = self._own(node.rules, piece[1:-1])
                else:
                    for word in _words(piece):
                        node = self._own(node.words, word)
            if tuple(fixed) not in node.ends:
                node.ends.append(tuple(fixed))

    def _own(self, nodes: dict[str, _Node], key: str) -> _Node:
        node = nodes.get(key) or _Node()
        if node.owner is not self:
            node = nodes[key] = _Node(self, dict(node.words), dict(node.rules), list(node.ends))
        return node

    def _openings(self, rule: str) -> frozenset[str]:
        """The words that a rule can begin with, or ANY among them."""
        root = self.roots.get(rule.lstrip("~"), _Node())
        if rule.lstrip("~") == ANY or root.ends:
            return frozenset([ANY])
        return frozenset(root.words).union(*map(self.openings, root.rules))


_words = cache(words)


class Sentence:
    """One line's words, with every match remembered."""

    def __init__(self, grammar: Grammar, said: Sequence[str]) -> None:
        self._roots, self._openings, self.words = grammar.roots, grammar.openings, said
        self._matches: dict[tuple[str, int], list[Match]] = {}
        self._asides: dict[int, list[Match]] = {len(said): [(len(said), ())]}
        for at in reversed(range(len(said))):
            self._asides[at] = [(at, ())]
            if aside := self.aside(at):
                end, meaning = aside
                self._asides[at] += [(to, (*meaning, (ASIDE, ""), *more)) for to, more in self._asides[end]]
        # The words that a phrase could begin with at each place. Most rules are ruled out by these alone.
        self._next = {
            at: {ANY, *(said[to] for to, _ in ways if to < len(said))} for at, ways in self._asides.items()
        }

    def aside(self, at: int) -> Match | None:
        """The longest aside that starts here."""
        node, found = self._roots[ASIDE], None
        while at < len(self.words) and self.words[at] in node.words:
            node, at = node.words[self.words[at]], at + 1
            found = (at, node.ends[0]) if node.ends else found
        return found

    def past_asides(self, at: int) -> list[Match]:
        """Each place reached by skipping none, one or more asides."""
        return self._asides[at]

    def match(self, rule: str, at: int) -> list[Match]:
        if rule == ANY:
            return [(at + 1, (("word", self.words[at]),))] if at < len(self.words) else []
        if rule[0] == "~":
            return [(end, ()) for end in {end for end, _ in self.match(rule[1:], at)}]
        if (rule, at) not in self._matches:
            found = self._walk(self._roots[rule], at, ()) if rule in self._roots else ()
            self._matches[rule, at] = list(dict.fromkeys(found))
        return self._matches[rule, at]

    def _walk(self, node: _Node, at: int, meaning: Meaning) -> Iterator[Match]:
        for fixed in node.ends:
            yield at, meaning + fixed
        for to, skipped in self._asides[at]:
            if to < len(self.words) and (child := node.words.get(self.words[to])):
                yield from self._walk(child, to + 1, meaning + skipped)
        for rule, child in node.rules.items():
            if not self._next[at].isdisjoint(self._openings(rule)):
                for end, more in self.match(rule, at):
                    yield from self._walk(child, end, meaning + more)
