"""Turns a line into an intent, for one game at one table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from ..games.cards import WHOLE, Pack
from ..games.catalogue import GAMES
from . import joined, tables
from .en import own_cards
from .en.nouns import plural, plural_of
from .en.words import NOT, NUMBERS, PLAYER, UNKNOWN, number, tidied, words
from .grammar import ASIDE, Grammar, Meaning, Sentence
from .intents import Intent, Kind, Slot
from .keywords import Keywords
from .meanings import cost_of, intent_of, spoken_to, values

K = TypeVar("K")
MOST_WORDS = 40  # no phrase is this long, so a longer line is table talk
PHRASE = 0.9  # what one more phrase in an overheard line costs, in stray words


class Span(NamedTuple):
    start: int  # in words
    end: int
    intent: Intent


def _plain(text: str) -> str:
    """A player's own text, with nothing left that a template would obey."""
    return tidied(text.replace("[", " "))


@cache
def _phrases_of(game: str) -> Grammar:
    """What is the same at every table."""
    grammar, own = Grammar(), tables.phrases(game)
    add = grammar.add
    for listed, asides, parts, kinds in (
        (True, own.asides, own.parts, own.kinds),
        (False, own.rare_asides, own.rare_parts, own.rare_kinds),
    ):
        for slot, template in _each(asides):
            add(ASIDE, template, (slot, ""), listed=listed)
        for rule, template in _each(parts):
            add(rule, template, listed=listed)
        for kind, template in _each(kinds):
            add("line", template, (Slot.KIND, kind), *[(Slot.RARE, "")] * (not listed), listed=listed)
    for template in own.talk.heard:
        add("talk", template, listed=False)
    for name in GAMES if Kind.GAME in own.kinds else ():
        for title in tables.phrases(name).talk.titles:
            add("game", title, (Slot.VALUE, name))
        for title in tables.phrases(name).talk.rare_titles:
            add("game", title, (Slot.VALUE, name), listed=False)
    return grammar


class Parser:
    def __init__(
        self, game: str, pack: Pack, names: Mapping[str, Sequence[str]], titles: Sequence[str] = ()
    ) -> None:
        """`names` has each seat, in order, with its other names. `titles` are their own, if not the keys."""
        self.titles = tuple(titles or names)
        self.game, self.pack, self.names = game, pack, names
        self.tables = tables.phrases(game)
        self.grammar = Grammar(_phrases_of(game))
        self._members = {WHOLE, *(card.member for card in pack.cards)}
        self.move = Kind.ASK if Kind.ASK in self.tables.kinds else Kind.LAY
        self._add_names()
        self._add_pack()
        self.vetoes = set(words(" ".join(self.tables.talk.vetoes)))
        self.find = lru_cache(maxsize=512)(Keywords(self.grammar, self.tables).find)
        self.parse = lru_cache(maxsize=512)(lambda text: own_cards.as_in(pack, self._parse(text)))
        self._openings = lru_cache(maxsize=32)(self._phrases_that_open)
        self.spans = lru_cache(maxsize=512)(self._spans)

    def _add_names(self) -> None:
        # Own names first: they outrank another seat's nickname.
        called = list(zip(self.names, self.titles, strict=True))
        called += [(seat, other) for seat, others in self.names.items() for other in others]
        called += [(seat, f"{PLAYER} {number(n)}") for n, seat in enumerate(self.names, 1)]
        for seat, name in called:
            if name := _plain(name):
                self.grammar.add("name", name, (Slot.NAME, seat))
                self.grammar.add("name's", f"({name}'s|{name})", (Slot.NAME, seat))
                self.grammar.add(ASIDE, name, (Slot.TO, seat))

    def _add_pack(self) -> None:
        add = self.grammar.add
        for n, word in enumerate(NUMBERS):
            add("number", word, (Slot.NUMBER, str(n)), listed=n <= 60)
        for family in self.pack.families:
            meaning = (Slot.FAMILY, family.name)
            for name in map(_plain, (family.name, *family.aliases)):
                add("family", name, meaning)
                add("family's", f"({name}'s|{name})", meaning)
                add("families", f"{name}'s", meaning)
            add("families", _plain(plural(family)), meaning)
            if trade := _plain(family.trade):
                add("trade", trade, meaning)
                add("trade's", f"({trade}'s|{trade})", meaning)
                add("families", f"{trade}s", meaning)
                add("families", _plain(plural_of(family.trade)), meaning)
        for rule, members in self.tables.members.items():
            for member, template in _each(members):
                add(rule, template, (Slot.MEMBER, member))
        for card in dict.fromkeys(self.pack.cards):
            add("pack-member", _plain(card.member), (Slot.MEMBER, card.member))
        listed = self.tables.members.get(Slot.MEMBER, {})
        for member in dict.fromkeys(card.member for card in self.pack.cards if card.member not in listed):
            add("member", _plain(member), (Slot.MEMBER, member))
            add("role", _plain(member), (Slot.MEMBER, member), listed=False)
            owners = [card.family for card in self.pack.cards if card.member == member]
            if len(owners) == 1:  # a pack's only Uncle Bob needs no surname
                add("card", _plain(member), (Slot.MEMBER, member), (Slot.FAMILY, owners[0]))
        if instead := own_cards.add_phrases(add, self.pack):
            self.grammar.templates["usual-card"] = instead

    def _parse(self, text: str) -> Intent:
        said = words(text)
        if not 0 < len(said) <= MOST_WORDS:
            return Intent()
        line = Sentence(self.grammar, said)
        halves = text, self._openings, self.parse, self.tables.talk
        return (
            joined.listed(*halves)
            or self._best(line, 0, len(said))
            or self._withdrawn(line)
            or self._two_phrases(line)
            or self._changed_mind(line)
            or self._stammered(said)
            or joined.side_by_side(*halves)
            or joined.for_each(text, self.parse, self.tables.talk)
            or self._among_talk(line)
            or replace(intent_of(_loose(line, 0, len(said))), talk=_is_talk(line))
        )

    def pieces(self, text: str) -> tuple[Intent, ...]:
        """A line that may have several speakers, as its phrases and the scraps between them."""
        return tuple(span.intent for span in self.spans(text))

    def _spans(self, text: str) -> tuple[Span, ...]:
        line = Sentence(self.grammar, words(text)[:MOST_WORDS])
        # For each place, the cheapest way to get there: its cost, and the phrases with where they lie.
        ways: dict[int, tuple[float, tuple[tuple[int, int, Meaning], ...]]] = {0: (0, ())}

        def reach(end: int, cost: float, phrases: tuple[tuple[int, int, Meaning], ...]) -> None:
            if end not in ways or cost < ways[end][0]:
                ways[end] = cost, phrases

        for at in range(len(line.words)):
            cost, phrases = ways[at]
            reach(at + 1, cost + 1, phrases)
            for end, meaning in _phrases(line, at):
                if (at, end) == (0, len(line.words)) or _stands_out(meaning, end - at):
                    price = PHRASE + sum(cost_of(meaning)[:3]) / 20
                    reach(end, cost + price + self._absent(meaning) / 1000, (*phrases, (at, end, meaning)))
        spans, at = [], 0
        for start, end, meaning in (*ways[len(line.words)][1], (len(line.words), 0, ())):
            if at < start:
                spans.append(Span(at, start, own_cards.as_in(self.pack, _scrap(line, at, start))))
            if meaning:
                spans.append(Span(start, end, own_cards.as_in(self.pack, intent_of(meaning))))
            at = end
        withdrawn = [x.intent.kind is Kind.WITHDRAW for x in spans[1:]] + [False]
        return tuple(
            x for x, gone in zip(spans, withdrawn, strict=False) if not (gone and x.intent.kind is self.move)
        )

    def holds(self, rule: str, text: str, at_end: bool = False) -> bool:
        """Does this part occur anywhere in the line, whatever else is there?"""
        line = Sentence(self.grammar, words(text)[:MOST_WORDS])
        ends = [end for at in range(len(line.words)) for end, _ in line.match(rule, at)]
        return len(line.words) in ends if at_end else bool(ends)

    def begins_with(self, rule: str, text: str) -> bool:
        return any(Sentence(self.grammar, words(text)[:MOST_WORDS]).match(rule, 0))

    def addresses_host(self, text: str) -> bool:
        """As a name is used in calling someone: first or last, but for asides."""
        line = Sentence(self.grammar, words(text)[:MOST_WORDS])
        last = len(line.words)
        closing = (x for at in range(last) for end, x in line.past_asides(at) if end == last)
        return any(Slot.HOST in dict(asides) for asides in (line.past_asides(0)[-1][1], *closing))

    def _withdrawn(self, line: Sentence) -> Intent | None:
        """A move that ends in "never mind"."""
        for at in range(1, len(line.words)):
            if (end := self._best(line, at, len(line.words))) and end.kind is Kind.WITHDRAW:
                move = self.parse(" ".join(line.words[:at]))
                if move.kind in (self.move, Kind.CARD):
                    return Intent(Kind.WITHDRAW, move.family, move.member)
        return None

    def _best(self, line: Sentence, start: int, stop: int) -> Intent | None:
        """The phrase that covers just these words, with the fewest taken for asides."""
        found = [meaning for end, meaning in _phrases(line, start) if end == stop]
        found.sort(key=lambda meaning: (cost_of(meaning)[:2], self._absent(meaning), cost_of(meaning)))
        return intent_of(found[0]) if found else None

    def _phrases_that_open(self, text: str) -> dict[int, Intent]:
        line = Sentence(self.grammar, words(text))
        ends = {end for end, _ in _phrases(line, 0)}
        return {end: own_cards.as_in(self.pack, x) for end in ends if (x := self._best(line, 0, end))}

    def _absent(self, meaning: Meaning) -> bool:
        """Does it name a member that this pack lacks? "Mother Lee" is Mrs Lee only if there is no mother."""
        return not self._members.issuperset(values(meaning, Slot.MEMBER))

    def _two_phrases(self, line: Sentence) -> Intent | None:
        """Such as "Not at home. Ben, may I have...". The second begins as early as it can."""
        for cut in sorted({end for end, _ in _phrases(line, 0)}):
            first, second = self._best(line, 0, cut), self._best(line, cut, len(line.words))
            if first and second and (first.kind, second.kind) in self.tables.talk.pairs:
                return replace(first, then=second)
        return None

    def _changed_mind(self, line: Sentence) -> Intent | None:
        """Such as "You deal, no wait, real cards". A move's own templates have its second thoughts."""
        for at in range(1, len(line.words)):
            for end, _ in line.match("taking-back", at):
                first, second = self._best(line, 0, at), self._best(line, end, len(line.words))
                if first and second and self.move not in (first.kind, second.kind):
                    return second
        return None

    def _stammered(self, said: Sequence[str]) -> Intent | None:
        """A line with a word, or a few, said twice running: "stop, stop!"."""
        once = re.sub(r"(?<!\S)(\S+(?: \S+){0,3}?)(?: \1(?!\S))+", r"\1", " ".join(said))
        intent = self.parse(once) if len(once.split()) < len(said) and UNKNOWN not in once else Intent()
        return None if intent.kind is Kind.NONE or intent.stray else intent

    def _among_talk(self, line: Sentence) -> Intent | None:
        """A move with other words around it, unless they show that it was only talked about."""
        talk, size = self.tables.talk, len(line.words)
        found = []
        for start in range(size):
            for end, meaning in _phrases(line, start):
                before, after = _loose(line, 0, start), _loose(line, end, size)
                intent = intent_of(before + meaning + after)
                # "Here" and "yes you can" begin too many other sentences.
                firm = end - len(values(meaning, ASIDE)) > 2 and Slot.ODD not in dict(meaning)
                if start == 0 and intent.kind in talk.may_lead and firm and intent.stray[:1] != (NOT,):
                    found.append(intent)
                elif intent.kind in talk.may_stray and intent.member != WHOLE:
                    # After a name, a please and a card, whatever follows is only a remark.
                    plain = intent.please and intent.name
                    vetoed = self.vetoes.intersection(values(before, Slot.STRAY) if plain else intent.stray)
                    if not vetoed and (plain or Slot.VERB in dict(meaning)):
                        found.append(replace(intent, name=spoken_to(before, meaning, after)))
        return min(found, key=lambda intent: (len(intent.stray), intent.oddities), default=None)


def _each(table: Mapping[K, Sequence[str]]) -> Iterator[tuple[K, str]]:
    return ((key, template) for key, templates in table.items() for template in templates)


def _phrases(line: Sentence, start: int) -> Iterator[tuple[int, Meaning]]:
    for end, meaning in line.match("line", start):
        for stop, asides in line.past_asides(end):
            yield stop, meaning + asides


def _stands_out(meaning: Meaning, size: int) -> bool:
    """From the words around it. One word does not, and nor does "I have", which alone means "me"."""
    slots = dict(meaning)
    return Slot.THANKS in slots or (size > 1 and (slots[Slot.KIND] != Kind.NAME or Slot.NAME in slots))


def _is_talk(line: Sentence) -> bool:
    return any(line.past_asides(end)[-1][0] == len(line.words) for end, _ in line.match("talk", 0))


def _loose(line: Sentence, at: int, stop: int) -> Meaning:
    """The asides and stray words of a stretch that holds no phrase."""
    meaning: Meaning = ()
    while at < stop:
        at, more = line.aside(at) or (at + 1, ((Slot.STRAY, line.words[at]),))
        meaning += more
    return meaning


def _scrap(line: Sentence, start: int, stop: int) -> Intent:
    """Words that are no phrase, with any part of a card that they name."""
    parts = [found for at in range(start, stop) for end, found in line.match("scrap", at) if end <= stop]
    return intent_of(_loose(line, start, stop) + sum(parts, ()))
