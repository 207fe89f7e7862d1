"""Rows of tidy cells from a CSV or text file, whichever program saved it. Knows nothing of packs."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import BadInput

MOST_BYTES = 100_000
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
SEPARATORS = ",;\t|"
# How workbooks and documents begin: .xlsx, .docx, .ods and .numbers; .xls and .doc; PDF; rich text.
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
SAVE_AS_TEXT = "Choose Save As, then CSV UTF-8 in a spreadsheet, or Plain Text in a word processor."

_WEB_PAGE = re.compile(r"\s*<(!doctype|\?xml|html|head|meta|body|div|table|[uo]l|li|p|h\d)\b", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~+:|`─-╿— \t]{3,}")  # drawn across a page, or under a Markdown table's headings
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)([^\W_][^*_`\n]{0,200})\1(?![\w*])")


@dataclass(frozen=True)
class Row:
    number: int  # counting empty rows, as a spreadsheet does
    written: list[str]  # the cells, with their capitals and their spacing
    separator: str = "\t"

    @cached_property
    def cells(self) -> list[str]:
        return [tidy(cell) for cell in self.written]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def text(self) -> str:
        """As one line, for a list that is no table."""
        return {",": ", ", ";": "; "}.get(self.separator, "\t").join(filter(None, self.written))


def rows(text: str, sense: Callable[[Row], int]) -> list[Row]:
    """The rows with anything in them, split at the separator that makes most `sense`."""
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", text)
    if _WEB_PAGE.match(text):
        raise BadInput("It is a web page. Open it, and copy the list into a text file.")
    declared = re.match(r'\s*"?sep=(.).*', text, re.IGNORECASE)
    if declared and declared[1] in SEPARATORS:
        return _split(text[declared.end() :], declared[1])
    readings = [_split(text, mark) for mark in SEPARATORS if mark in text or mark == SEPARATORS[0]]
    return max(readings, key=lambda r: (max(map(sense, r), default=0), sum(len(row.cells) for row in r)))


def tidy(cell: str) -> str:
    """In lower case. Line breaks are kept: they part the items of a list."""
    return "\n".join(" ".join(line.split()) for line in cell.lower().splitlines() if line.strip())


def load(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"It cannot be read ({error.strerror}). Give the name of a CSV file.") from error
    return text_of(data)


def text_of(data: bytes) -> str:
    if data.startswith(NOT_TEXT):
        raise BadInput(f"It is a workbook or a document, not a CSV or text file. {SAVE_AS_TEXT}")
    if len(data) > MOST_BYTES:
        raise BadInput(f"It is over {MOST_BYTES // 1000} kB. Copy just the families to a new CSV file.")
    return decode(data)


def decode(data: bytes) -> str:
    """A few names are too little to tell Windows' old code from the Mac's, but only the Mac ends lines so."""
    import chardet  # it takes 7 MB, which a game with a built-in pack can do without

    older = "mac-roman" if b"\r" in data and b"\n" not in data else "cp1252"
    encoding = chardet.detect(data, include_encodings=(*UNICODE, older), no_match_encoding=older)["encoding"]
    if not encoding:
        raise BadInput(f"It is not text that I can read. {SAVE_AS_TEXT}")
    return data.decode(encoding, "replace")


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    found = (Row(number, [*map(_plain, cells)], separator) for number, cells in enumerate(reader, 1))
    return [row for row in found if row.filled and not _RULE.fullmatch(row.text)]


def _plain(cell: str) -> str:
    cell = unicodedata.normalize(
        "NFKC", re.sub("[’‘\xb4\u02bc]", "'", cell).replace("\uf0b7", "•")
    )  # Word's bullet
    cell = re.sub(r"\[([^\[\]]+)\]\([^()\s]+\)", r"\1", cell)  # a Markdown link
    return _EMPHASIS.sub(r"\2", "".join(c for c in cell if c.isprintable() or c.isspace())).strip()
