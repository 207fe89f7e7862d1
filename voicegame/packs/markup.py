"""Tells a list from what surrounds it on a page: numbers, bullets, titles and footers."""

import re
import tomllib
from collections.abc import Sequence

from ..language.en import layouts
from ..language.en.words import NUMBERS, words
from ..language.tables import ENGLISH, word_list
from .sheets import tidy

TABLES: dict[str, dict[str, str]] = tomllib.loads((ENGLISH / "lists/layouts.toml").read_text("utf-8"))
WORDS = {kind: frozenset(listed.split()) for kind, listed in TABLES["words"].items()}
KIN = {name: kin for kin, names in TABLES["kin"].items() for name in names.split(", ")}

NUMBER = r"(?:\(?\d{1,3}(?:\)|\\?\.(?!\d)\)?)|#\d{1,3}\b[.:]?)"
BULLET = r"[•·◦▪▫■□●○‣►▶➢➤→✓✔☐☑★☆❖◆♦]"
_MARK = re.compile(
    rf"(?:{NUMBER}|\d{{1,3}}(?:\.0|[a-f])?(?: ?[-–:](?= ?[^\W\d])|(?=[,;\t]|$))|{BULLET}|\[[ x]?\]"
    r"|(?:\(?(?:[a-z]|[ivx]+)\)|[-*+>–—])(?=[\s,;])|(?:[a-z]|[ivx]+)\.(?=\t)|[o§Øü](?=\t))[\s,;]*",
    re.IGNORECASE,
)
# These are marks only in a list that makes a habit of them: otherwise "12 March", "-ing" and "J. Smith".
_HABITS = [
    re.compile(r"\d{1,3}(?:st|nd|rd|th)? +(?=\D)"),
    re.compile(r"[-*–](?=\w)|o +"),
    re.compile(r"(?:[a-z]|[ivx]+|q\d+)\. +", re.IGNORECASE),
]
COUNTED = re.compile(
    rf"(?:{'|'.join(WORDS['counted'])})(?:\.? ?#?\d+[a-z]?| (?:{'|'.join(NUMBERS[1:21])}))\b", re.IGNORECASE
)


def unmarked(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Each line as its number or bullet, if it has one, and the rest."""
    habits = [mark for mark in _HABITS if sum(bool(mark.match(x)) for x in lines) >= max(3, len(lines) / 3)]
    found = []
    for line in lines:
        at = 0
        while mark := next(filter(None, (mark.match(line, at) for mark in (_MARK, *habits))), None):
            at = mark.end()
        found.append((line[:at].strip(), line[at:]))
    return found


def is_margin(text: str) -> bool:
    """Is this plainly a heading, a page number, a total or a credit, wherever it stands?"""
    return bool(layouts.MARGIN.search(text.lower()))


def is_remark(text: str) -> bool:
    """Is this a sentence, rather than a name?"""
    said = text.lower().split()
    if "\n" in text or len(said) < 3 or said[0].rstrip(".") in KIN:
        return False
    return (
        len(said) > 5 or text.endswith("!") or (text.endswith(".") and not WORDS["joints"].isdisjoint(said))
    )


def items(cell: str) -> list[str]:
    """The names in a list that is written along a line."""
    parts = [part.strip() for part in re.split(r"[,;/|\n]| and | or | & ", tidy(cell.replace("\t", ",")))]
    return [re.sub(rf"^(?:{NUMBER}|{BULLET}|- ) *(?=.)", "", part) for part in parts if part]


def is_nothing(cell: str) -> bool:
    return cell in WORDS["nothing"] or not cell.strip("-–—?. ")


def capital(text: str) -> bool:
    return next(filter(str.isalpha, text), "").isupper()


def are_people(names: Sequence[str]) -> bool:
    known = {*word_list("names"), *KIN}
    return sum(not known.isdisjoint(words(name)) for name in names) > 0.45 * len(names)


def kinds(names: Sequence[str]) -> float:
    """The share of these that name a kind of thing, as "tools" and "sea life" do and most surnames do not."""
    last = [name.lower().rpartition(" ")[2] for name in names]
    return sum(word in WORDS["kinds"] or bool(re.search("[^s]s$", word)) for word in last) / len(names)
