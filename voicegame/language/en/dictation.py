"""The families of a table's own pack, out of the words that it lists them in."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle

from ...games.cards import Family, Pack
from .. import tables
from .nouns import plural_of
from .words import NUMBERS, UNKNOWN, words

SIX = ("grandfather", "grandmother", "father", "mother", "son", "daughter")
TITLES = {"mr", "mister", "mrs", "missus", "master", "miss"}
WHOLES = {"family", "set"}
AS_THEY_COME, SIXES = "as they come", "families of six"
CLOSING_WORDS, FINISHED = {"thats", "all"}, {"everyone", "done"}
DENIALS = words("no not nope wrong undo back i said meant it's")
CLOSING = re.compile(r"\b(that'?s?|done|finished|no more)\b.*", re.IGNORECASE)
THING_OF_SET = re.compile(r"\b(?:the|an?|your) (\w+(?: \w+)?) (?:of|from|in) the (\w+)(?: family| set)?")
TRADE = re.compile(r" the (\w+?)(?:s (?:wife|son|daughter))?\b")  # after a surname
_LEAD = re.compile(r"^\W*(?:we have(?: got)?|we've got|(?:ours|they|there|(?:our|the) \w+) are|it has)\b\W*")
_OWN_CARDS = re.compile(r"(?:the )?([^,:]+?)(?: family)?(?::| are | has | have | is | with )(.+)")
_BETWEEN = re.compile(r"[,;&/.]|\band\b")


@cache
def animals() -> dict[str, str]:
    """The common ones, by each of their forms."""
    names = [entry.partition(":")[0] for entry in tables.word_list("animals")]
    return {form: name for name in names for form in (plural_of(name), name)}


def to_listen_for(lays: bool) -> tuple[str, ...]:
    """While a box of animals is listed. `lays`: the table may start to play instead."""
    plays = (f"i play {name} {n}" for name, n in zip(animals().values(), cycle(NUMBERS[1:7])))
    others = ("and", "the same", "that's all", AS_THEY_COME, "no", "quit", "help", "repeat", UNKNOWN)
    return (*animals(), *animals(), *(plays if lays else ()), *others)


def as_meant(text: str) -> str:
    """The open vocabulary seldom hears "Miss" before a name."""
    return re.sub(r"\bmis(t|sed)\b", "miss", text)


def with_animals(pack: Pack, names: Sequence[str]) -> Pack:
    """The pack, with these families in place of its own."""
    members = pack.families[0].members
    return replace(pack, families=tuple(pack[x] if x in pack else Family(x, members) for x in names))


def singular(word: str) -> str:
    guesses = (re.sub("(?<=ss|ch|sh|.x)es$|(?<=nes)es$|s$", "", word), re.sub("men$", "man", word))
    return animals().get(word) or next((guess for guess in guesses if guess != word), word)


def after_count(text: str) -> str:
    """What follows "we have seven families" or "families of six"."""
    return re.sub(
        r"^.*?\b(?:families|sets|quartets|animals)\b(?: of (?:six|6)\b)?(?: are| called)?\W*",
        "",
        text,
        flags=re.I,
    )


def names_in(text: str, slight: Collection[str]) -> list[str]:
    """Of a plain list: "badgers, otters and the red deer". `slight` words name nothing."""
    return [animals().get(name, name) for item in _items(_plain(text)) if (name := _without(item, slight))]


def families_in(text: str, members: tuple[str, ...], slight: Collection[str]) -> list[Family]:
    """Such as "Plod the policeman and the Bacons", or "the tools are the saw, the drill, ..."."""
    statements = [_OWN_CARDS.fullmatch(x.strip()) for x in re.split(r"[;.]", _plain(text)) if x.strip()]
    if statements and all(statements):
        return [_with_cards(found[1], found[2]) for found in statements if found]
    text = _plain(text)
    pieces = _BETWEEN.split(text) if "," in text else _cut(words(text), slight)
    found = [_read(piece, slight) for piece in pieces if _without(piece, slight)]
    plurals = sum(name.endswith("s") for name, _, _ in found) > max(len(found) * 0.75, 2)
    return [
        Family(singular(name), members, trade, plural=name)
        if (many or plurals) and singular(name) != name
        else Family(name, members, trade)
        for name, trade, many in found
        if name
    ]


def _plain(text: str) -> str:
    text = " ".join(text.lower().replace("’", "'").replace(UNKNOWN, " ").split())
    text = re.sub(r"\b(mrs?)\.", r"\1", text)
    led = _LEAD.sub("", text)
    return text if re.match(r"the (?!families|animals|words|names|sets)", text) else led


def _items(text: str) -> list[str]:
    if "," in text:
        return _BETWEEN.split(text)
    marked = re.split(r"\b(?:and|the|an?)\b", text)
    return marked if len(re.findall(r"\b(?:the|an?)\b", text)) > 2 else _BETWEEN.sub(" ", text).split()


def _without(text: str, slight: Collection[str]) -> str:
    kept = (word for word in re.findall(r"[^\W\d_][\w'-]*", text) if word not in ("the", "a", "an", "and"))
    return " ".join(word for word in kept if word.replace("'", "") not in slight)


def _cut(said: list[str], slight: Collection[str]) -> Iterator[str]:
    """With no commas, a name ends at its trade, or else at the next word."""
    pattern = r"\bthe \w+(?: family)?|\b(?!and\b)\w+(?: the \w+)?"
    said = ["the" if x == "a" else x for x in said]  # as it is often heard
    kept = (x for x in said if x in ("the", "and", "family") or x not in {*slight, *TITLES})
    return (found[0] for found in re.finditer(pattern, " ".join(kept)))


def _read(piece: str, slight: Collection[str]) -> tuple[str, str, bool]:
    """A name, any trade, and whether the name is a plural."""
    piece = piece.strip()
    name, _, trade = piece.removeprefix("the ").partition(" the ")
    many = piece.startswith("the ") and not name.endswith(" family")
    return _without(name, {*slight, *TITLES, "family"}), _without(trade, slight), many


def _with_cards(name: str, listed: str) -> Family:
    members = tuple(member for item in _items(listed) if (member := _without(item, ())))
    known = {*tables.word_list("names"), *TITLES, *SIX}
    people = sum(member.split()[0] in known for member in members) * 2 > len(members)
    return Family(_without(name, ()), members, things=not people)
