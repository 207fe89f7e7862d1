"""Reads a line that holds a request and something else: "slower and louder", "Familou, and speak up"."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from .en.words import HOST, JOINERS, each_of, tidied, words
from .intents import Intent, Kind
from .tables import Talk

Parse = Callable[[str], Intent]
Openings = Callable[
    [str], Mapping[int, Intent]
]  # each phrase that a text may begin with, by its size in words

MOST_WORDS = 24  # each piece is parsed afresh, which would be slow for a long speech
_MOVES = (Kind.ASK, Kind.LAY)
_SCRAPS = (Kind.NONE, Kind.NAME, Kind.CARD, Kind.MEMBER, Kind.PLEASE)
_TOKEN = re.compile(r"[^\s,;&]+[,;]?|&")
_MARKS = (*",;.!?",)
_ANY_JOIN = re.compile(rf"[&{''.join(_MARKS)}].*\w|\b({'|'.join((*JOINERS, HOST))})\b", re.IGNORECASE)


class Cut(NamedTuple):
    """A place at which one phrase may end and the next begin."""

    left: str
    right: str
    by_word: bool  # rather than by a comma, or by nothing

    @property
    def marked(self) -> bool:
        return self.by_word or self.left.endswith(_MARKS)


def cuts(text: str) -> Iterator[Cut]:
    """Speech has no commas, so a list may be cut anywhere before its "and", and so may a line to the host."""
    tokens = _TOKEN.findall(text) if _ANY_JOIN.search(text) else []
    if len(tokens) > MOST_WORDS:
        return
    joins = [token == "&" or tidied(token) in JOINERS for token in tokens]
    to_host = HOST in map(tidied, tokens)
    for at in range(1, len(tokens)):
        if not joins[at - 1] and (to_host or any(joins[at:]) or tokens[at - 1].endswith(_MARKS)):
            yield Cut(" ".join(tokens[:at]), " ".join(tokens[at + joins[at] :]), joins[at])


def listed(text: str, openings: Openings, parse: Parse, talk: Talk) -> Intent | None:
    """One request for several, whose shared words are said once: "be gentle with Ann and Ben"."""
    for cut in cuts(text):
        first, shared = openings(text).get(len(words(cut.left))), cut.left.split()
        if not first or first.kind not in talk.requests:
            continue
        for size in range(len(shared) - 1, 0, -1):
            both = " ".join(shared[:size])
            rest = f"{both} {cut.right}"
            # Only a list that goes on is parsed further, or the ways to cut it would multiply.
            goes_on = any(_is_another(first, x) for x in openings(rest).values())
            fresh = goes_on and not (first.name and parse(both).name)  # the first one's name is not shared
            if fresh and _is_another(first, second := _phrase(rest, parse)):
                return replace(first, words=cut.left, then=second)
    return None


def for_each(text: str, parse: Parse, talk: Talk) -> Intent | None:
    """The same, with the names first: "Ann and Ben are both four"."""
    each = [_phrase(one, parse) for one in each_of(text)]
    about_people = each and all(x.kind in talk.requests and (x.name or x.numbers) for x in each)
    return Intent.of(each) if about_people else None


def side_by_side(text: str, openings: Openings, parse: Parse, talk: Talk) -> Intent | None:
    """Phrases that are whole in themselves."""
    for cut in cuts(text):
        first = openings(text).get(len(words(cut.left)))
        if first and (cut.by_word or first.kind in talk.requests + talk.with_requests):
            first, second = replace(first, words=cut.left), _phrase(cut.right, parse)
            if all(_go_together(first, x, cut.by_word, talk) for x in second.phrases):
                idle = not cut.by_word and _leads_up(first, second, talk)
                return second if idle else _as_one([first, *second.phrases])
    return None


def _phrase(text: str, parse: Parse) -> Intent:
    intent = parse(text)
    return Intent() if intent.stray else replace(intent, words=intent.words or text)


def _subject(intent: Intent) -> str | None:
    return intent.name or intent.family


def _is_another(first: Intent, second: Intent) -> bool:
    return second.kind is first.kind and _subject(second) not in (None, first.name, first.family)


def _go_together(first: Intent, second: Intent, by_word: bool, talk: Talk) -> bool:
    if first.kind in talk.requests and second.kind in talk.requests:
        return True
    request, other = (first, second) if first.kind in talk.requests else (second, first)
    if request.kind not in talk.requests or other.kind in _SCRAPS:
        return False
    if request.kind is Kind.UNDO:  # anything else beside it is more likely to say what went wrong
        return request is first and other.kind in _MOVES
    return by_word or other.kind in talk.with_requests


def _leads_up(first: Intent, second: Intent, talk: Talk) -> bool:
    """Rather than asking for anything of its own."""
    if first.kind is second.kind:  # "Undo, take that back"
        return _subject(first) in (None, _subject(second))
    before_play = first.kind in talk.requests and second.kind not in talk.requests  # "What? Not at home"
    return first.loose and (first.kind is Kind.PAUSE or before_play)  # "Hang on, whose turn is it?"


def _as_one(phrases: list[Intent]) -> Intent:
    """A move comes first, as the phrase that matters most, and has any courtesy in the line."""
    if move := next((x for x in phrases if x.kind in _MOVES), None):
        polite = replace(move, please=any(x.please for x in phrases), thanks=any(x.thanks for x in phrases))
        phrases = [polite, *(replace(x, thanks=False) for x in phrases if x is not move)]
    return Intent.of(phrases)
