"""Reads a table that has a row of headings: a row for each family, or a row for each card."""

import re
from dataclasses import replace

from ..games.cards import Pattern
from ..language.en import layouts
from . import headings, markup, spellings
from .findings import Entry, Findings, Omitted, quoted
from .headings import FAMILY, MEMBERS, POINTS, UNREAD, Column
from .sheets import Row


def read(rows: list[Row], place: int, pattern: Pattern, found: Findings) -> None:
    """Whatever is above the headings is a title."""
    head, *body = (pattern.own_members and headings.turned(rows[place:])) or rows[place:]
    found.omit(Omitted.TEXT, *(row.text for row in rows[:place]))
    found.of_things = bool(layouts.OF_THINGS.search(head.text.lower()))
    columns = headings.columns(head, body, pattern, found)
    used = sorted({n for row in body for n, cell in enumerate(row.cells) if re.search(r"\w", cell)})
    found.omit(Omitted.COLUMN, *(head.written[n] for n in used if columns.get(n) == UNREAD))
    named = next(n for n, column in columns.items() if column.name == FAMILY)
    if pattern.spelt and not layouts.OF_WORDS.search(head.cells[named]) and UNREAD in columns.values():
        found.omit(Omitted.HEADING, head.written[named])  # it may have been the first word of a list
    weeks = [n for n in columns if head.cells[n] in markup.WORDS["counted"] and n != named]
    # A list may run on past its heading, as it does under a merged cell.
    runs_on = (Column(MEMBERS), Column(FAMILY) if pattern.spelt else None)
    for n in sorted({n for row in body for n, cell in enumerate(row.cells) if not cell.isdigit()}):
        if n not in columns and columns.get(n - 1, UNREAD) in runs_on:
            columns[n] = columns[n - 1]
    part, week = 0, ""
    for row, (_, name) in zip(body, markup.unmarked([row.cell(named) for row in body]), strict=True):
        if row.filled == head.filled:  # repeated on each page
            part += 1
        elif _is_aside(row, name, columns, pattern) or (
            row is body[-1] and _is_total(row, name, found.entries)
        ):
            found.omit(Omitted.TEXT, row.text)
            part += 1
        else:
            if weeks and row.cell(weeks[0]) not in ("", week):
                part, week = part + 1, row.cell(weeks[0])
            entry = _entry(row, Entry(row.number, name, part=part), named, columns, found)
            names = spellings.words_in(entry.name) if pattern.spelt else [entry.name]
            found.entries += [replace(entry, name=name) for name in names]


def _is_aside(row: Row, name: str, columns: dict[int, Column], pattern: Pattern) -> bool:
    """A footer, or the heading of a part."""
    if not name:
        unread = all(columns.get(n, UNREAD) == UNREAD for n, cell in enumerate(row.cells) if cell)
        return unread or markup.is_margin(row.text)
    if pattern.spelt and name.isalpha():
        return False
    if len(row.filled) > 1:
        return markup.is_margin(name) and bool(pattern.spelt or re.search("total|:|^#", name))
    return markup.is_margin(name) or markup.is_remark(name)


def _is_total(row: Row, name: str, above: list[Entry]) -> bool:
    """ "Total" is a word to learn, unless it stands by a sum."""
    points = sum(int(cell) for x in above if re.fullmatch("[0-9]{1,2}", cell := x.details.get(POINTS, "")))
    return name in layouts.TOTALS and any(str(n) in row.filled[1:] for n in (points, len(above)))


def _entry(row: Row, entry: Entry, named: int, columns: dict[int, Column], found: Findings) -> Entry:
    members = []
    for n, cell in enumerate(row.cells):
        column = columns.get(n, UNREAD)
        if markup.is_nothing(cell) or n == named:
            continue
        if column.name == MEMBERS:
            members += [(column, item) for item in markup.items(cell)]
        elif column.name == FAMILY:
            entry.name += f", {cell}"
        elif column.name:
            entry.details[column.name] = f"{entry.details.get(column.name, '')}\n{cell}".strip()
        elif n not in columns and markup.unmarked([f"{cell} "])[0][1].strip("0123456789 "):  # not numbering
            cure = "Add a heading, or put quotation marks round a cell that holds commas."
            found.fault(row.number, f"{quoted(cell)} is in a column with no heading. {cure}")
    members.sort(key=lambda member: member[0].rank)
    entry.members, entry.kin = [item for _, item in members], [column.kin for column, _ in members]
    return entry
