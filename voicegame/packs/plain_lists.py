"""Finds the families in a list that has no headings: a line for each, a line for each card, or a block."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..games.cards import Pattern
from ..language.en import layouts
from . import markup
from .findings import Entry, Findings, Omitted, quoted
from .headings import SIZES, TRADE, is_heading
from .markup import items
from .sheets import Row, tidy

_LABELLED = re.compile(r"([^:,;\t(]+?)(?::|\s[-–—=]\s|\()[\s,;]*(.+?)[).]*")


class Line(NamedTuple):
    row: int
    mark: str
    text: str
    cells: list[str]  # as written

    @property
    def said(self) -> str:
        return tidy(" ".join(self.cells))


def read(rows: list[Row], pattern: Pattern, found: Findings) -> None:
    lines = _lines(rows)
    if _labelled(lines, pattern, found) or (pattern.own_members and _blocks(lines, found)):
        return
    lines = _body(lines, found)
    if not lines or (pattern.own_members and _by_card(lines, found)):
        return
    if len(lines) == 1 or all(len(line.cells) == 1 for line in lines) or _wrapped(lines, pattern):
        found.entries += [_family(line.row, cell, pattern) for line in lines for cell in line.cells]
    elif not (pattern.own_members and _grid(lines, found)):
        for line in (line for line in lines if len(line.cells) > 1):
            cure = "Add a column with that heading, and name each row's family in it."
            found.fault(line.row, f'there are several columns, but none is headed "family". {cure}')


def _lines(rows: list[Row]) -> list[Line]:
    lines = []
    for row, (mark, text) in zip(rows, markup.unmarked([row.text for row in rows]), strict=True):
        parts = re.split(r"\t|[,;](?! the )", text, flags=re.IGNORECASE)  # "Mr Bun, the Baker" is one
        cells = [
            cell for _, cell in markup.unmarked([part.strip() for part in parts]) if cell.strip("0123456789")
        ]
        cells = [text] if len(row.filled) == 1 and text and "\t" not in text and len(rows) > 1 else cells
        if (
            len(cells) == 2
            and layouts.MEMBER_FIRST.match(tidy(cells[0]))
            and not layouts.MEMBER_FIRST.match(tidy(cells[1]))
        ):
            cells = [" the ".join(cells)]  # "Mr Bun, baker"
        if cells:
            lines.append(Line(row.number, mark, text, cells))
    return lines


def _family(row: int, text: str, pattern: Pattern) -> Entry:
    if pattern.own_members and (labelled := _LABELLED.fullmatch(text)):  # "Loaf (baker)"
        return Entry(row, tidy(labelled[1]), {TRADE: tidy(labelled[2])})
    return Entry(row, tidy(text))


def _labelled(lines: list[Line], pattern: Pattern, found: Findings) -> bool:
    """Tools: saw, drill, hammer, spanner. In a game of numbered cards, those would be the families."""
    matches = [(line, _LABELLED.fullmatch(line.text)) for line in lines]
    listed = {
        line.row: match
        for line, match in matches
        if match and len(_named(match[2])) > 1 + pattern.own_members
    }
    if len(listed) < max(2, len(lines) / 2):
        return False
    for line in lines:
        if not (match := listed.get(line.row)):
            found.omit(Omitted.TEXT, line.text)
        elif pattern.own_members:
            found.entries.append(Entry(line.row, tidy(match[1]), members=_named(match[2])))
        else:
            found.omit(Omitted.TEXT, match[1])
            found.entries += [Entry(line.row, name) for name in items(match[2])]
    return True


def _named(text: str) -> list[str]:
    """With no commas, as many words as make a family are its cards."""
    spaced = tidy(text).split()
    bare = len(spaced) in SIZES and len(items(text)) == 1 and markup.WORDS["joints"].isdisjoint(spaced)
    return spaced if bare else items(text)


def _blocks(lines: list[Line], found: Findings) -> bool:
    """Each family's name, with its members on the lines below."""
    marks = [re.sub("[a-z]+", "a", re.sub(r"\d+", "1", line.mark)) for line in lines]
    usual = max(set(marks), key=marks.count, default="")
    shown = [
        x.text.startswith("#") or x.text.endswith(":") or m != usual
        for x, m in zip(lines, marks, strict=True)
    ]
    apart = [True, *(below.row > above.row + 1 for above, below in pairwise(lines))]
    for heads in (shown, apart):
        blocks: list[list[Line]] = [[]]
        for line, head in zip(lines, heads, strict=False):
            blocks += [[]] * head
            blocks[-1].append(line)
        blocks = [block for block in blocks if block]
        titles = [title for _, title in markup.unmarked([block[0].text.strip("#: ") for block in blocks])]
        grid = [
            [title, *(x for line in b[1:] for x in line.cells)]
            for title, b in zip(titles, blocks, strict=True)
        ]
        whole = [names for names in grid if len(names) - 1 in SIZES]
        kept = [names for names in grid if len(names) >= min(SIZES)]  # one member short may be a slip
        if len(kept) > 2 and 2 * len(whole) > len(kept) and (heads is shown or _stand_out(whole)):
            for block, names in zip(blocks, grid, strict=True):
                if names in kept:
                    found.entries.append(Entry(block[0].row, tidy(names[0]), members=[*map(tidy, names[1:])]))
                else:
                    found.omit(Omitted.TEXT, *(line.text for line in block))
            return True
    return False


def _stand_out(families: list[list[str]]) -> bool:
    """Is the first of each a family's name, and unlike the rest? They might all be surnames."""
    heads, rest = [names[0] for names in families], [name for names in families for name in names[1:]]
    return (
        (all(map(markup.capital, heads)) and not any(map(markup.capital, rest)))
        or markup.kinds(heads) - markup.kinds(rest) > 0.6
        or (markup.are_people(rest) and not markup.are_people(heads))
    )


def _grid(lines: list[Line], found: Findings) -> bool:
    """A family and its members along each row, or down each column."""
    across = [line.cells for line in lines]
    down = [list(column) for column in zip(*across, strict=False)] if len(set(map(len, across))) == 1 else []
    for grid in (across, down):
        if 2 * sum(len(names) - 1 in SIZES for names in grid) > len(grid) and _stand_out(grid):
            for n, (name, *members) in enumerate(grid):
                row = lines[n if grid is across else 0].row
                found.entries.append(Entry(row, tidy(name), members=[*map(tidy, members)]))
            return True
    return False


def _wrapped(lines: list[Line], pattern: Pattern) -> bool:
    """Is this one list that runs over several lines, rather than a table without its headings?"""
    cells, widths = [cell for line in lines for cell in line.cells], {len(line.cells) for line in lines}
    alike = len(set(map(markup.capital, cells))) == 1 and len(set(map(tidy, cells))) == len(cells)
    plurals = any(x.cells[1].startswith(x.cells[0][:-1]) for x in lines if len(x.cells) > 1)
    if not pattern.own_members:
        return alike and max(widths) > 2 and not plurals
    if all(layouts.MEMBER_FIRST.match(tidy(cell)) for cell in cells):
        return True
    surnames = all(map(markup.capital, cells)) and not markup.are_people(cells) and len(lines) < 4
    return alike and surnames and max(widths) > 2 and len(widths) > 1


def _by_card(lines: list[Line], found: Findings) -> bool:
    """Cards of one family share a first or a last word: "tools saw", "Granny Leek"."""
    parts = [[*map(tidy, x.cells)] if len(x.cells) > 1 else x.said.replace(":", " ").split() for x in lines]
    if any(len(part) < 2 for part in parts) or all(layouts.MEMBER_FIRST.match(line.said) for line in lines):
        return False
    for cards in ([(p[0], p[1:]) for p in parts], [(p[-1], p[:-1]) for p in parts]):
        counts = Counter(family for family, _ in cards)
        if len(counts) > 1 and 3 * len(counts) < len(cards) and not set(counts) <= set(markup.KIN):
            for line, (family, member) in zip(lines, cards, strict=True):
                names = (name.replace("_", " ").strip(" -–()") for name in (family, " ".join(member)))
                found.entries.append(Entry(line.row, next(names), members=[*names]))
            return True
    return False


def _body(lines: list[Line], found: Findings) -> list[Line]:
    """Without its titles, heading and footers. A title is known by its words, or by the gap under it."""
    gaps = [below.row > line.row + 1 for line, below in pairwise(lines)]
    shapes = Counter(map(_shape, lines))
    narrow = 3 * sum(len(line.cells) > 1 for line in lines) < len(lines)
    start = 0
    for start, line in enumerate([*lines, Line(0, "", "", [])]):
        phrase = " " in line.said and (len(line.cells) == 1 or (narrow and line != lines[-1]))
        usual = _shape(line) and 2 * shapes[_shape(line)] > len(lines) > 2
        apart = any(gaps[start : start + 2]) and not all(gaps)
        long = len(line.said.split()) > 3 and not layouts.MEMBER_FIRST.match(line.said)
        titled = (layouts.TITLE.search(line.said) or (phrase and (apart or long))) and not usual
        if not (titled or (phrase and layouts.TITLE_WORDS.search(line.said)) or markup.is_margin(line.text)):
            break
    found.omit(Omitted.TEXT, *(line.text for line in lines[:start]))
    lines = _past_heading(lines[start:], found)
    asides = {x.row for x in lines if markup.is_margin(x.text) or any(map(markup.is_remark, x.cells[:1]))}
    titled = 2 * shapes["titled"] > len(lines)
    for line in reversed(lines):  # a parting word, or a credit
        phrase = len(line.cells) == 1 and " " in line.said and not _shape(line)
        if line.row not in asides and not (phrase and (titled or line.said.startswith("by "))):
            break
        asides.add(line.row)
    found.omit(Omitted.TEXT, *(line.text for line in lines if line.row in asides))
    return [line for line in lines if line.row not in asides]


def _shape(line: Line) -> str:
    """What a line has that a title might be known by, though a whole list may have it too."""
    if " the " in line.said or layouts.MEMBER_FIRST.match(line.said):
        return "titled"
    if line.mark or (_LABELLED.fullmatch(line.text) and not markup.is_margin(line.text)):
        return "marked" if line.mark else "labelled"
    return ""


def _past_heading(lines: list[Line], found: Findings) -> list[Line]:
    for place, line in enumerate(lines[:2]):
        if len(line.cells) == 1 and is_heading(line.text) and not line.mark:
            if place and line.row == lines[0].row + 1 and " " not in lines[0].said:
                cure = 'If it is a heading, delete the row above it; if not, put "family" at the top.'
                found.fault(line.row, f"{quoted(line.said)} may be a heading or a family. {cure}")
            found.omit(Omitted.TEXT, *(title.text for title in lines[:place]))
            return lines[place + 1 :]
    return lines
