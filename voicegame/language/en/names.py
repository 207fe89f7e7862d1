"""Takes people's names out of a line, as they were written."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import cycle
from string import ascii_lowercase
from typing import Protocol

from .. import tables
from ..intents import Intent, Kind
from .words import HOST, NUMBERS, UNKNOWN, tidied, words

_TOKEN = re.compile(r"[,;&/:!?()]|[^\s,;&/:!?()]+")
_CONTRACTION = re.compile(r"'(s|ll|re|ve|d|m)\b")
_ARTICLES = ("a", "an", "the", "some", "our")
PARENTS = ("mum", "mummy", "mom", "mommy", "dad", "daddy")
_COMMAS = (",", ";")
# "T O M", "t-o-m" and "E, double L, A".
_SPELT = re.compile(r"(?<![\w'’])(?:(?:double )?[^\W\d_](?![\w'’])[\s,.-]*){2,}", re.IGNORECASE)
# How often each sort of phrase stands in the recogniser's list.
COMMON, CARRIER, PARTNER, SHORT_ANSWER = 9, 24, 60, 400
# What else is likely to be said while names are asked for.
SAME_AGAIN = ("yes", "the same")
YES_OR_NO = ("yes", "no", "yes", "no", "yeah", "that's right", "real cards", "you deal")
NO_MORE = ("that's everyone", "that's all", "no")
NOBODY = ("nobody", "never mind")
ME = ("me",)
COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Pink", "Silver", "Gold")  # of teams with no names
RESPELT = 0.65  # how alike two spellings of one name are, at least
FEWEST_COUNTED = 5  # any fewer can give their names
COUNTS = tuple(f"{count} {of}" for count in NUMBERS[FEWEST_COUNTED:33] for of in ("children", "of us"))
_COUNT = "|".join([r"\d{3}", *sorted(NUMBERS, key=len, reverse=True)])
_HEAD_COUNT = re.compile(
    rf"(?P<bare>{_COUNT})|.*?\b(?:(?:class|group|party) of (?P<after>{_COUNT})|(?P<before>{_COUNT}) "
    r"(?:children|kids|pupils|students|boys|girls|(?P<grown>people|guests|adults|friends|players|of us)))\b.*"
)
_AGED = re.compile(
    rf"(\w+),? (?:\(|who is |who's |aged? |is )(?:only |just )?(\d\d?|{_COUNT})\b", re.IGNORECASE
)
TWO_JOIN = re.compile(r"(.+ and .+?) (?:are|want)\b", re.IGNORECASE)


class Parser(Protocol):
    """As much of the game's parser as is needed to tell a name from a command."""

    @property
    def parse(self) -> Callable[[str], Intent]: ...

    def holds(self, rule: str, text: str, at_end: bool = False) -> bool: ...

    def begins_with(self, rule: str, text: str) -> bool: ...


def _set(lists: Iterable[str]) -> frozenset[str]:
    return frozenset(words(" ".join(lists)))


class _Words:
    def __init__(self) -> None:
        phrases, listed = tables.phrases("set-up"), tables.word_list("names")
        own, talk = phrases.names, phrases.talk
        self.play_names = words(" ".join(own.play_names))
        self.titles, self.kin, self.grandparents = _set(own.titles), _set(own.kin), _set(own.grandparents)
        self.common = listed[: listed.index("mum")]
        self.children = frozenset(self.common) - _set(own.timeless)
        self.known = frozenset((*listed, *self.play_names, *self.kin, *self.grandparents))
        self.between = _set((*own.between, *talk.slight, *talk.negations, *NUMBERS)) - self.known
        self.everyday = _set((*talk.words, *talk.vetoes, *talk.endearments)) - self.known
        self.restating = _set(own.restating)
        self.verbs = {tuple(words(pair)) for pair in own.verbs}


_words = cache(_Words)


def play_names() -> list[str]:
    return [name.capitalize() for name in _words().play_names]


def is_known(word: str) -> bool:
    return word in _words().known


def is_a_question(text: str, parser: Parser) -> bool:
    """Such as "Can Granny join in later?". "Can Leo and Ada play?" and "Can, Leo and Ada" are lists."""
    first, second, *_ = (*_TOKEN.findall(text.lower()), "", "")
    offers = first in ("can", "could") and bool(re.search(r"^\w+ (we have|it be) |\bplay\W*$", text.lower()))
    opens = parser.begins_with("questioning", text) and second not in (*_COMMAS, "and") and not offers
    return opens or (text.rstrip().endswith("?") and parser.holds("questioning-too", text))


def could_be_name(text: str) -> bool:
    """Not "a taxi", as in "Call Tom a taxi", nor "back"."""
    first, *more = words(text) or [""]
    return first not in _ARTICLES and bool(more or first not in _words().between)


def names_in(text: str, parser: Parser, spoken: bool = False) -> list[str]:
    """Commas between names keep "Mary Jane" whole. Without them each word is a person, but for a title."""
    plain = re.sub(r"\s*\+\s*", "+", text.replace(UNKNOWN, " ").replace("’", "'"))
    tokens = _TOKEN.findall(_CONTRACTION.sub(" is", plain))
    places = _places(tokens, parser)
    commas = any(token in _COMMAS for token in tokens[min(places, default=0) : max(places, default=0)])
    in_a_row = spoken or "and" not in words(text)
    people: list[list[str]] = []
    for at in places:
        token, after = tokens[at].strip('."“”'), at - 1 in places
        last = tidied(tokens[at - 1])
        ended = tokens[at - 1].endswith(".") and last not in _words().titles and len(last) > 1
        closing = at > 1 and tidied(tokens[at - 2]) == "and" and at + 1 not in places
        if after and not ended and (commas or _belongs(last, tidied(token), in_a_row and not closing)):
            people[-1].append(token)
        else:
            people.append([token])
    names = [" ".join(person) for person in people]
    return [_capitalised(name) for name in names if tidied(name) not in _words().titles]


def _capitalised(name: str) -> str:
    return re.sub(r"(^|[\s+-])(\w)", lambda start: start[0].upper(), name) if name.islower() else name


def _places(tokens: Sequence[str], parser: Parser) -> list[int]:
    """Of the tokens that are names, or parts of one."""
    own, keys = _words(), [*map(tidied, tokens), ""]
    sentence = any(key in own.between - {"and"} or key in own.everyday for key in keys)
    capitals = any(token[0].isupper() and is_known(key) for token, key in zip(tokens, keys, strict=False))

    def named(at: int) -> bool:
        token, key, before, after = tokens[at], keys[at], keys[at - 1], keys[at + 1]
        if not key or {(key, after), (before, key)} & own.verbs or before in ("not", "without"):
            return False
        if key in own.titles:
            return bool(after) and named(at + 1)
        if before == "player" and key in NUMBERS:
            return after != "is" or not is_known(keys[min(at + 2, len(tokens))])
        if len(key) == 1:  # an initial
            return token.isupper() and (key not in "ai" or (after in ("", "and") and before != "and"))
        if key in own.known:
            return True
        alone = parser.parse(key)  # neither a command nor an "um" is a name
        if key in own.between or not (alone.stray or alone.kind in (Kind.NAME, Kind.GAME)):
            return False
        if key in own.everyday:
            return token[0].isupper() and (at > 0 or after in ("", "and"))
        if at == 0 and is_known(after) and "and" in keys and "," not in tokens:  # "Introducing Leo and Ada"
            return False
        return not (token.islower() and (before in _ARTICLES or (sentence and capitals)))

    places = [at for at in range(len(tokens)) if named(at)]
    taken_back = [at for at in places[:-1] if parser.begins_with("taking-back", " ".join(keys[at + 1 :]))]
    # Once a list has had its "and", a name that comes again in a sentence is only mentioned: "Max is five".
    closed = next((at for at in places if keys[at - 1] == "and"), len(keys))
    listed = [keys[at] for at in places if at <= closed]
    mentioned = [at for at in places if sentence and at > closed and keys[at] in listed]
    return [at for at in places if at not in taken_back + mentioned]


def _belongs(before: str, word: str, in_a_row: bool) -> bool:
    """Is this word more of the name before it?"""
    own = _words()
    if before in own.titles or (len(word) == 1 and len(before) > 1):
        return True
    if word in own.kin | own.grandparents | {*PARENTS}:
        return False
    if (
        not in_a_row and before in own.known and word not in own.known and before not in PARENTS
    ):  # "Tom Smith and Ann Jones"
        return True
    return before in own.kin or (before in own.grandparents and not (in_a_row and word in own.children))


def spelt_out(text: str, least: int = 3) -> tuple[str, str | None]:
    """The line without a name that is spelt in it, and that name."""
    for run in _SPELT.finditer(text):
        letters = re.sub(r"double (\w)", r"\1\1", run[0], flags=re.IGNORECASE)
        if len(name := re.sub(r"[\s,.-]", "", letters)) >= least:
            return f"{text[: run.start()]}, {text[run.end() :]}", name.capitalize()
    return text, None


@dataclass(frozen=True)
class Correction:
    old: str | None  # None if the line does not say whose name it is
    new: str
    own: bool  # the speaker's
    plain: bool  # it can only be about a name


def correction(text: str, seated: Sequence[str], parser: Parser, spoken: bool = False) -> Correction | None:
    """Such as "Not Tim, Tom", "No, I said Harper", "It's spelt T O M" and "Rename Tom to Thomas"."""
    plain = parser.holds("renaming", text)
    rest, new = spelt_out(text, 2 if plain else 3)
    rest, old = _without(rest, seated)
    denied = old and f"not {tidied(old)}" in tidied(text)
    if not (plain or new or denied or parser.holds("correcting", text)):
        return None
    others = names_in(rest, parser, spoken)
    if plain and others and tidied(whole := " ".join(others)) in tidied(text):  # "to Mary Jane"
        others = [whole]
    if not new and len(others) != 1:
        return None
    if not new and parser.holds("spelling-a-name", text) and not _respells(others[0], seated):
        return None  # "Ada spelt that beautifully"
    new = new or others[0]
    accounted = _set(others) | _words().between
    if any(word not in accounted for word in parser.parse(rest).stray):
        return None
    # Unless the line is plainly about names, any old word is no name.
    if not plain and others and not (is_known(words(new)[-1]) or new in text[1:]):
        return None
    return Correction(old, new, parser.holds("introduced", text), plain)


def amended(text: str, seated: Sequence[str], parser: Parser, spoken: bool = False) -> list[str] | None:
    """The list after "Leo isn't playing" or "We forgot Ruth", or as it is given again."""
    rest, old = _without(text, seated)
    others, own = names_in(rest, parser, spoken), _words()
    spare = set(parser.parse(rest).stray) - _set(others)
    if not spare <= own.between or parser.holds("renaming", text):
        return None
    if old and not others and parser.holds("one-fewer", text, at_end=True):
        return [name for name in seated if name != old] or None
    if others and not old and parser.holds("one-more", text):
        return [*seated, *others]
    again = names_in(text, parser, spoken)
    return again if len(again) > 1 and spare <= own.restating and any(map(is_known, words(text))) else None


def _without(text: str, seated: Sequence[str]) -> tuple[str, str | None]:
    """The line without the first of these names that it holds, and that name."""
    tokens = _TOKEN.findall(text)
    for at in range(len(tokens)):
        for name in sorted(seated, key=len, reverse=True):
            size = len(name.split())
            if tidied(re.sub("['’]s$", "", " ".join(tokens[at : at + size]))) == tidied(name):
                return " ".join([*tokens[:at], ":", *tokens[at + size :]]), name
    return text, None


def nearest(name: str, seated: Sequence[str]) -> str:
    """The one likeliest to be a mishearing of this name; of equals, the last."""
    return max(reversed(seated), key=lambda other: _likeness(name, other))


def _respells(name: str, seated: Sequence[str]) -> bool:
    return any(_likeness(name, other) >= RESPELT for other in seated)


def _likeness(name: str, other: str) -> float:
    return SequenceMatcher(None, tidied(name), tidied(other)).ratio()


def likeliest(readings: Sequence[str]) -> str:
    """Of the readings. Letters are easily misheard, so a spelling that makes a known name outranks others."""
    spelt = [spelt_out(text)[1] for text in readings]
    known = (text for text, name in zip(readings, spelt, strict=True) if name and is_known(name.lower()))
    text = next(known, readings[0]) if spelt[0] else readings[0]
    return re.sub("(^|and )and ", r"\1aunt ", text)  # where no "and" can stand


@cache
def name_list(*more: str, spelt: int = 1) -> tuple[str, ...]:
    """For the recogniser. It learns only which word follows which, so no name is ever put beside another.

    `more` are the likeliest lines of all, and `spelt` is how strongly a spelling is expected.
    """
    own = _words()
    names = [
        *sorted(own.known),
        *own.common * (COMMON - 1),
        *[*sorted(own.kin | own.grandparents), *PARENTS] * COMMON,
    ]
    carriers = tables.phrases("set-up").names.carriers
    return (
        *(phrase for name in names for phrase in (name, f"and {name}", f"{name} and")),
        *carriers * CARRIER,
        *(*ascii_lowercase, *map(" ".join, own.common)) * spelt,
        *more * SHORT_ANSWER,
        *[UNKNOWN] * CARRIER,
    )


@lru_cache(maxsize=2)
def joining_list(seats: tuple[str, ...]) -> tuple[str, ...]:
    """The same, for a line that says who is joining."""
    ends = ("is joining", "is joining us", "wants to join", "wants to play", "is playing too")
    partners = [f"is {how} {tidied(seat)}" for how in ("joining", "playing with") for seat in seats]
    common = tables.word_list("names")
    return (
        *(f"{name} {end}" for name, end in zip(common * 2, cycle(ends))),
        *(*partners, HOST, UNKNOWN) * PARTNER,
    )


def team_of(name: str) -> str:
    return f"Team {name}"


def short_for(title: str) -> list[str]:
    """What else Team Red is called."""
    return [
        x for colour in COLOURS if title == team_of(colour) for x in (colour, f"{colour}s", f"{colour} team")
    ]


def counted_off(text: str) -> list[str] | None:
    """Everyone in "twenty-four children" or "a class of 30", each called by a number."""
    said = tidied(text)
    found = _HEAD_COUNT.fullmatch(said)
    if not found or any(map(is_known, said.split())):
        return None
    count = _count(found["before"] or found["after"] or found["bare"])
    title = "Guest" if found["grown"] else "Child"
    return [f"{title} {n + 1}" for n in range(count)] if count >= FEWEST_COUNTED else None


def ages_in(text: str) -> dict[str, int]:
    """Of "Mum, Max (5) and Ella, who is eight"."""
    return {name: _count(age.lower()) for name, age in _AGED.findall(text)}


def for_whom(text: str, parser: Parser) -> list[str] | None:
    """The names in "be gentle with Kit and Ella". None if it is for the whole table."""
    found = re.search(r"\b(?:with|on|for) (?!(?:us|everyone|everybody|for)\b)(.+)", text, re.IGNORECASE)
    names = names_in(found[1], parser) if found else []
    return names if names or (found and parser.parse(found[1]).stray) else None


def without_is(word: str) -> str:
    """The name in "Ella's seven", whose apostrophe has been lost."""
    return word if is_known(word) else word.removesuffix("s") if is_known(word[:-1]) else word


def _count(said: str) -> int:
    return int(said) if said.isdecimal() else NUMBERS.index(said)


def number_of(name: str) -> int | None:
    """Of somebody who was only counted."""
    return int(found[1]) if (found := re.fullmatch(r"(?:Child|Guest) (\d+)", name)) else None
