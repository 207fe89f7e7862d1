"""Finds a table's row of headings, and tells what each column holds."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from ..games.cards import Pattern
from ..language.en import layouts
from ..language.en.words import NUMBERS, words
from . import markup
from .findings import Findings
from .sheets import Row

FAMILY, MEMBERS, ALIASES, POINTS, TRADE = "family", "members", "also called", "points", "trade"
SIZES = (4, 6)  # of a family that names its own members
MOST_TITLES = 200  # rows that may stand above the headings


class Column(NamedTuple):
    name: str
    rank: int = 0  # of a column for one member
    kin: str = ""


UNREAD = Column("")  # one of the table's own, such as "notes"


def _listed(table: str) -> dict[str, Column]:
    return {
        heading + ending: Column(column)
        for column, headings in markup.TABLES[table].items()
        for heading in headings.split(", ")
        for ending in ("", "s", " s")
    }


_RANKS = {kin: rank for rank, kin in enumerate(markup.TABLES["kin"], 1)}
_KNOWN = _listed("columns") | {
    heading: Column(MEMBERS, _RANKS["father"] + n)
    for n, nth in enumerate(layouts.NTH)
    for heading in (f"{nth} member", *(f"{x} {NUMBERS[n + 1]}" for x in layouts.NUMBERED))
}
_SPARE = _listed("spare-columns")
_OTHERS = markup.WORDS["columns"] | (markup.WORDS["fields"] - {"name"})


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    """Any remark in brackets, such as "(optional)", is passed over."""
    return " ".join(words(heading.partition("(")[0]))


def _column(heading: str) -> Column:
    key = _key(heading)
    kin = markup.KIN.get(key) or markup.KIN.get(re.sub("( ?s)?( name)?( one| two| three| four)?$", "", key))
    return _KNOWN.get(key) or (Column(MEMBERS, _RANKS[kin], kin) if kin else UNREAD)


def _spare(heading: str) -> str:
    return _SPARE.get(_key(heading), UNREAD).name


def is_heading(text: str) -> bool:
    """Might this head a column of families?"""
    return _KNOWN.get(_key(text)) == Column(FAMILY)


def sense(row: Row) -> int:
    """How much this looks like a row of headings."""
    if any(map(is_heading, row.filled)):
        return 2 * sum(bool(_column(cell).name) for cell in row.filled)
    if len({_column(cell).kin for cell in row.cells[1:]} - {""}) > 2 and not row.cells[0]:
        return 1  # the corner is left empty
    return int(FAMILY in map(_spare, row.filled) and not markup.COUNTED.search(row.text))


def find(rows: list[Row], pattern: Pattern) -> int | None:
    """The place of the row that heads several columns, if one does."""
    likely = [n for n, row in enumerate(rows[:MOST_TITLES]) if sense(row) and _heads(rows, n, pattern)]
    return max(likely, key=lambda n: (sense(rows[n]) > 1, _known(rows[n], pattern)), default=None)


def turned(rows: list[Row]) -> list[Row] | None:
    """A table that has its headings down the side, with them along the top."""
    side = Row(rows[0].number, [row.written[0] for row in rows])
    if sense(rows[0]) > 2 or sense(side) < 2 * len(rows) or len(rows) < 5:
        return None
    return [
        Row(side.number, list(cells)) for cells in zip_longest(*(row.written for row in rows), fillvalue="")
    ]


def _known(row: Row, pattern: Pattern) -> int:
    return sum(bool(x.name) and (pattern.own_members or not x.kin) for x in map(_column, row.filled))


def _heads(rows: list[Row], place: int, pattern: Pattern) -> bool:
    row, below = rows[place], rows[place + 1 : place + 9]
    lettered = [cell for cell in row.filled if re.search(r"[^\W\d]", cell)]
    if markup.unmarked([row.text])[0][0] or (len(lettered) < 2 and len(row.filled) - 1 not in SIZES):
        return False
    if not below:  # a form that nobody filled in, or a list typed along one line
        return 2 * _known(row, pattern) > max(2, len(row.filled))
    if sense(row) == 1:  # a spare heading may be a title, unless the rows below are as wide
        return sum(len(other.filled) > 1 for other in below) > 1
    if not pattern.spelt or len({_column(cell).name for cell in row.filled} - {"", MEMBERS}) > 1:
        return True
    # A spelling list may hold the very words that head columns, and a form may ask for a name.
    sections = [cell for cell in row.filled if "word" in cell and markup.WORDS["sections"] & set(words(cell))]
    if sum(map(is_heading, row.filled)) + len(sections) > 1:
        return False
    keys = {form for key in map(_key, row.filled) for form in (key, key.removesuffix("s"))}
    usual = any(key in _OTHERS or key == "spelling" or (" " in key and key in _SPARE) for key in keys)
    above = rows[place - 1].filled if place else []
    if len(above) >= len(row.filled) and all(map(str.isalpha, above)) and not usual:
        return False
    at = next(n for n, cell in enumerate(row.cells) if is_heading(cell))
    form = "name" in row.cells[at] and re.search("[:_]|date", row.text.lower())
    if form or re.search("word|animal", row.cells[at]):
        return not form
    if usual and sum(other.cell(at).isalpha() for other in below) > len(below) / 2:
        return len(row.filled) == 2 or len(above) < 2 or not all(map(str.isalpha, above))
    beside = [cell for other in below for n, cell in enumerate(other.cells) if cell and n != at]
    unlike = len(set(beside)) < len(beside) or 2 * sum(map(str.isalpha, beside)) <= len(beside)
    filled_in = below[0].cell(at) in _OTHERS and len(below[-1].filled) < 2  # "Name, Ada" and "Class, Oak"
    plain = all(map(str.isalpha, row.filled)) and all(other.cell(at).isalpha() for other in below[:3])
    return plain and (unlike or (len(row.filled) == 2 and len(above) < 2)) and not filled_in


def columns(head: Row, body: list[Row], pattern: Pattern, found: Findings) -> dict[int, Column]:
    """By place. A column with no heading is not among them."""
    columns = {n: _column(heading) for n, heading in enumerate(head.cells) if heading}
    if Column(FAMILY) not in columns.values():
        columns[next((n for n in columns if _spare(head.cells[n]) == FAMILY), 0)] = Column(FAMILY)
    if pattern.own_members:
        _choose_kin(head, columns)
        _choose_cards(head, body, columns)
    else:
        columns |= {n: UNREAD for n, column in columns.items() if column.kin}
    _check(head, columns, pattern, found)
    return columns


def _choose_kin(head: Row, columns: dict[int, Column]) -> None:
    """Columns for one member each. Beside a family that is whole without them, more kin are only notes."""
    members = [n for n, column in columns.items() if column.name == MEMBERS]
    plain = [n for n in members if columns[n].kin in ("", *layouts.FOUR)]
    if len(members) not in SIZES and (len(members) == 1 or len(plain) in (1, *SIZES)):
        columns |= {n: UNREAD for n in members if n not in plain}
    numbered = [n for n in columns if re.fullmatch("[1-6a-f]", head.cells[n])]
    if not members and len(numbered) in SIZES:
        columns |= dict.fromkeys(numbered, Column(MEMBERS))


def _choose_cards(head: Row, body: list[Row], columns: dict[int, Column]) -> None:
    """Where there is a row for each card, "name" is the card's, and its family is the column that repeats."""
    cards = [n for n in columns if _spare(head.cells[n]) == MEMBERS]
    kinds = [n for n in columns if n not in cards and columns[n].name == FAMILY]
    for n in kinds or [n for n in columns if _spare(head.cells[n]) == FAMILY]:
        counts = Counter(row.cell(n) for row in body if len(row.cell(n)) > 1)
        whole = 2 * sum(count in SIZES for count in counts.values()) > len(counts) > 2
        if cards and (whole or (kinds and (2 * len(counts) < len(body) or columns[cards[0]].name == FAMILY))):
            columns |= {other: UNREAD for other, column in columns.items() if column.name == MEMBERS}
            columns |= {n: Column(FAMILY), cards[0]: Column(MEMBERS)}
            return


def _check(head: Row, columns: dict[int, Column], pattern: Pattern, found: Findings) -> None:
    seen = set()
    near = [name for name in markup.TABLES["columns"] if not pattern.spelt or name not in (TRADE, MEMBERS)]
    for n, column in columns.items():
        heading = head.cells[n]
        if column.name in seen and column.name not in ("", MEMBERS, ALIASES):
            found.fault(head.number, f'"{heading}" is a second {column.name} column. Delete or rename it.')
        seen.add(column.name)
        known = column.name or _column(heading).name or heading in _OTHERS
        if not known and (meant := get_close_matches(heading, near, 1, 0.8)):
            cure = f'Change it to "{meant[0]}", or to "notes" to have it passed over.'
            found.fault(head.number, f'I do not know the heading "{heading}". {cure}')
