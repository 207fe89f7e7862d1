"""Finds the words in a spelling list, however the page was laid out.

No line is judged alone. What most lines do (their capitals, their numbers, how many words they hold) is the
list's habit, and a line that breaks it is a title or a remark.
"""

import re
from collections import Counter
from dataclasses import dataclass

from ..language.en import layouts
from ..language.en.words import words
from . import markup
from .findings import Entry, Findings, Omitted
from .headings import is_heading
from .markup import WORDS, capital
from .sheets import Row, tidy

_GAP = re.compile(rf"\s*(?:[,;\t|]|  |(?<=\w\w)/(?=\w\w)| / |-?->|=>|{markup.BULLET})\s*")
_LABELLED = re.compile(r"([^:,;\t]+?)(?::|\s[-–—=]\s|[–—])[\s,;]*(.*)")
_BLANK = re.compile(r"_{2,}|\.{4,}|(?:_ ){2,}_?")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\](?=.*\w)|(?<=\w )\[[^\[\]]*\]| (?:n|v|adj|adv)\.$")
_SCHOOL = WORDS["school"] | WORDS["fields"] | WORDS["counted"] | WORDS["sections"]


@dataclass
class Line:
    row: int
    written: str
    mark: str  # its number or bullet
    text: str  # without that, or blanks to fill in, or remarks in brackets
    opens: bool  # a block: there is a gap above it
    closes: bool

    @property
    def lone(self) -> bool:
        return bool(re.fullmatch(r"[^\s,;:/]+", self.text))


def read(rows: list[Row], found: Findings) -> None:
    lines = _lines(rows)
    page = Page(lines)
    part, across, headed = 0, 0, False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        top = not found.entries
        sure = headed and (top or not page.odd(line.text))  # under "word", a word is a word
        listed: list[str] = []
        if line.lone and not line.mark and not sure and page.is_heading(line, below, top):
            plain = (
                tidy(line.text) in WORDS["titles"] | {"word", *layouts.BARE_TITLES} or not line.text.isalpha()
            )
            found.omit(Omitted.TEXT if plain else Omitted.HEADING, line.text)
            headed |= is_heading(line.text) and tidy(line.text) not in layouts.BARE_TITLES
        else:
            listed, rest = page.split(line, top)
            listed = [] if top and not line.mark and _are_patterns(listed, line, lines) else listed
            found.omit(Omitted.TEXT, rest if listed else line.written)
            found.omit(Omitted.TEXT, *(_REMARK.findall(line.written) if listed else ()))
        if not listed:  # a new part begins, or one for each column that is headed
            part, across = part + across + 1, len(_cells(line.text))
        elif markup.COUNTED.match(line.text) and len(listed) > 2:
            part, across = part + across + 1, 0
        for n, word in enumerate(filter(None, listed)):
            found.entries.append(Entry(line.row, word, part=part + n * (len(listed) == across)))


def _are_patterns(listed: list[str], line: Line, lines: list[Line]) -> bool:
    """Spellings such as "ee, oa, igh" that head a list are found inside its words. "Hop" only begins one."""
    rest = " ".join(x.text for x in lines if x.row > line.row).lower()
    inside = (("" if not re.search("[aeiouy]", x) else r"\w") + re.escape(x) for x in map(tidy, listed))
    return len(listed) > 1 and all(re.search(pattern, rest) for pattern in inside)


def words_in(cell: str) -> list[str]:
    """Those of a cell that is known to hold words."""
    cells = [cell for line in cell.splitlines() for cell in _cells(_REMARK.sub("", line))]
    spaced = [text.split() if len(text.split()) > 2 and not _prose(text) else [text] for text in cells]
    return [_bare(word) for listed in spaced for word in listed] or [cell]


def _lines(rows: list[Row]) -> list[Line]:
    texts = [(row.number, piece) for row in rows for text in row.text.splitlines() for piece in _pieces(text)]
    numbers = {row.number for row in rows}
    close = sum(number + 1 in numbers for number in numbers)
    spaced = 2 * close < max(1, len(numbers) - 3)  # gaps everywhere mean nothing
    blanks = 2 * sum(bool(_BLANK.search(text)) for _, text in texts) > len(texts)
    lines = []
    for (row, written), (mark, text) in zip(texts, markup.unmarked([text for _, text in texts]), strict=True):
        if mark.isdigit():  # "1 cat 6 dog"
            text = re.sub(r"\s\d{1,3} ", "\t", text)
        text = text.rpartition("= ")[2] if " + " in text else text  # "hop + ing = hopping"
        text = re.sub(r"^([^\t,;:]+)\t(?=[^\t]*,[^\t]*$)", r"\1: ", text)  # a label, and a list in one cell
        text = layouts.LEAD_IN.sub(r"\g<0>:", text)
        text = _REMARK.sub("", _BLANK.sub("\t" if blanks or mark else ":", text)).strip(" \t,;")
        opens, closes = (not spaced and row + step not in numbers for step in (-1, 1))
        lines.append(Line(row, written, mark, text, opens, closes))
    return [line for line in lines if line.text or line.written != line.mark]


def _pieces(text: str) -> list[str]:
    """A numbered list may be in columns, or have lost its line ends: "Unit 2 1. cat 2. dog Unit 3 1. pig"."""
    numbered = re.compile(rf"(?<!\S){markup.NUMBER}")
    if len(numbered.findall(text)) > 1:
        text = markup.COUNTED.sub(r"\n\g<0>", numbered.sub(r"\n\g<0>", text))
    return [piece.strip() for piece in text.splitlines() if piece.strip()]


def _cells(text: str) -> list[str]:
    cells = [cell for cell in _GAP.split(text) if re.search(r"[^\W\d_]", cell)]
    if len(cells) > 1 and (last := re.fullmatch(r"(?:(\S+) )?(?:and|&) (\S+)", cells[-1])):
        cells[-1:] = filter(None, last.groups())
    return cells


def _bare(word: str) -> str:
    """Without stars, ticks or quotation marks. A hyphen stays, since "-ing" is no word."""
    word = re.sub(r"^[^\w'-]+|(?<=[\w'-])[^\w'-]+$", "", word)
    return word[1:-1] if re.fullmatch("'.+'", word) else word


def _is_word(cell: str) -> bool:
    return " " not in _bare(cell) and not re.search(r"[\d:]", cell)


class Page:
    """The habits of one list, and what each line is in the light of them."""

    def __init__(self, lines: list[Line]) -> None:
        body = [x for x in lines if x.text and not markup.is_margin(x.text)]
        plain = [x.text for x in body if _prose(x.text) < 2]
        self.last = lines[-1] if lines else None
        self.wordy = len(plain) < len(body) or any(map(_prose, plain))  # there are sentences about
        # Capitals and numbers.
        cells = [cell for x in body for cell in _cells(x.text.rpartition(":")[2] or x.text)]
        cells = [x for x in cells if _is_word(x) or (not _prose(x) and _SCHOOL.isdisjoint(words(x)))]
        self.lower = 2 * sum(map(capital, cells)) <= len(cells)
        self.marked = 2 * sum(bool(x.mark) for x in body) > len(body)
        self.first_mark = next((x.mark for x in body if x.mark), "")
        # What a line usually holds: "cat"; "cat dog pig"; "cat, dog"; "cat, 2"; "cat: a pet"; "cat, noun".
        self.lone = sum(x.lone for x in body)
        rows = [text for text in plain if " " in text and not _GAP.search(text) and not self.odd(text)]
        parted = sum(len(_cells(x.text)) > 1 for x in body)
        self.widths = Counter(len(text.split()) for text in rows if len(rows) > max(self.lone, parted))
        self.paired = parted >= max(2, self.lone)
        self.scored = 2 * sum(bool(re.search(r"[,;\s]\d+$", x.text)) for x in body) > len(body)
        self.labelled = sum(bool(_LABELLED.fullmatch(x.text)) for x in body) > max(2, self.lone)
        beside = Counter(pair for x in body for pair in enumerate(_cells(x.text)) if pair[0])
        self.tags = {cell for (_, cell), count in beside.items() if count > max(2, len(body) / 5)}
        # Does each block open with a word that has a capital, as no other has?
        blocks = [x for x in body if x.opens and not x.closes]
        capitals = [x for x in body if x.lone and self.odd(x.text)]
        self.headed_blocks = 1 < len(blocks) <= len(body) / 3 and capitals == blocks

    def odd(self, text: str) -> bool:
        """Has it a capital, in a list that has few?"""
        return self.lower and capital(text)

    def is_heading(self, line: Line, below: Line | None, top: bool) -> bool:
        """Of a word that has a line to itself, and no number."""
        word, odd = tidy(line.text), self.odd(line.text)
        if top and below and (word in layouts.BARE_TITLES or is_heading(word)):
            return True
        if below and self.marked and (top or line.opens or odd):
            mark = self.first_mark if top else below.mark
            if mark and re.sub(r"\D", "", mark) in ("", "1"):
                return True
        if top and below and is_heading(below.text) and not below.mark:
            return line.closes or (odd and capital(below.text))
        if word in WORDS["titles"]:
            return odd or (top and capital(line.text) and (line.closes or word.endswith("s")))
        if word in WORDS["sections"] and below and not top:
            return odd or (line.opens and capital(line.text))
        alone = line.opens and line.closes and not word.endswith("day")
        return odd and (alone or self.headed_blocks or (top and line.text.isupper() and len(word) > 3))

    def split(self, line: Line, top: bool) -> tuple[list[str], str]:
        """The words to learn, and whatever else the line holds."""
        text = line.text
        if line.lone and (line.mark or _is_word(text)) and not re.match(r"#|www\.|\W+$", text):
            return [_bare(text)], ""
        scored = self.scored and line is not self.last and re.fullmatch(r"\w+[,;\t] ?\d+", text)
        if self.scored and re.fullmatch(r"\w+ \d\d?", text) and not markup.COUNTED.match(text):
            text = text.replace(" ", "\t")
        short = not scored and not re.search(r"[\s,;:]\w+[\s,;]+\w", text)
        if (short and markup.is_margin(text)) or text.startswith("#"):
            return [], ""
        if layouts.DRILL.search(text) or re.search(r"©|https?:|www\.", text):
            return [], ""
        if re.fullmatch(r"(\S+ [-–] ){2,}\S+", text):
            text = re.sub(" [-–] ", "\t", text)
        counted = markup.COUNTED.match(text)
        if labelled := _LABELLED.fullmatch(text):
            return self._after_label(line, labelled[1].strip(), labelled[2])
        if counted and not self._is_row(text):
            return self._after_label(line, counted[0], text[counted.end() :].lstrip(" \t,;.)"))
        return self._listed(line, text, top)

    def _is_row(self, text: str) -> bool:
        return not re.search(r"\d", text) and self.widths[len(text.split())] > 1 and not self.odd(text)

    def _after_label(self, line: Line, label: str, rest: str) -> tuple[list[str], str]:
        """ "Week 1: cat, dog, pig" lists words; "cat: a pet" explains one; "Name: Ada" does neither."""
        said, cells = set(words(label)), _cells(rest.rpartition(":")[2])
        if len(cells) == 1 and not _prose(cells[0]) and not self.odd(cells[0]):
            cells = cells[0].split() if len(cells[0].split()) > 2 or _is_word(cells[0]) else []
        count = sum(map(_is_word, cells))
        several = count > 1 and 2 * count > len(cells)
        counted = bool(markup.COUNTED.match(label))
        field = not counted and said & WORDS["fields"] and not said & {"words", "spellings"}
        heads = said & (WORDS["fields"] | WORDS["sections"] | WORDS["titles"]) and self.odd(label)
        if _is_word(label) and not heads and (line.mark[:1].isdigit() or (self.labelled and not several)):
            return ([_bare(label)], rest) if rest.strip(":") or line.mark else ([], "")
        invites = said & WORDS["sections"] or (counted and not self.lone and not self.odd(rest))
        if not field and ((several and (count > 2 or not self.lone)) or (invites and count == len(cells))):
            return [*map(_bare, cells)], label
        return [], ""

    def _listed(self, line: Line, text: str, top: bool) -> tuple[list[str], str]:
        cells = _cells(text)
        if not cells:
            return [], ""
        first, rest = cells[0], text.partition(cells[0])[2].lstrip(" \t,;")
        if not line.mark and self._heads_columns(line, cells, rest, top):
            return [], ""
        if len(cells) > 1 and " " in first and text.endswith((".", "!", "?")):
            return [], ""
        if len(cells) == 1:
            return ([_bare(first)], rest) if _is_word(first) else self._spaced(line, first)
        phrases = [cell for cell in cells if not _is_word(cell)]
        if _is_word(first) and any(_prose(cell) or len(cell.split()) > 2 for cell in cells[1:3]):
            explained = line.mark or self.paired or "\t" in text or tidy(first) in words(rest)
            if len(cells) - len(phrases) < 3:
                return ([_bare(first)], rest) if explained and not self.odd(first) else ([], "")
        talk = [cell for cell in phrases if _prose(cell) or self.odd(cell) or re.search(r"\d", cell)]
        remark = talk and not line.mark and (len(cells) < 4 or first in talk)
        if remark or 2 * len(phrases) > len(cells) + (not talk):
            return [], ""
        tags = [cell for cell in cells[1:] if cell in self.tags]
        return [_bare(cell) for cell in cells if cell not in tags], " ".join(tags)

    def _heads_columns(self, line: Line, cells: list[str], rest: str, top: bool) -> bool:
        """Or fills in a form: "Total, 10"."""
        said = [tidy(cell) for cell in cells]
        if said[0] in WORDS["fields"] and len(cells) < 3 and rest and not (self.scored and len(cells) < 2):
            return not self.paired or self.odd(cells[0]) or not re.search("[a-z]", rest)
        if len(cells) < 2 or line is self.last or not (top or line.opens):
            return False
        titled = (said[0] in WORDS["titles"] and capital(cells[0])) or said.count("word") > 1
        known = sum(word in _SCHOOL or word in WORDS["columns"] or word.endswith("day") for word in said)
        return all(map(self.odd, cells)) or (top and titled) or (top and line.closes and known == len(said))

    def _spaced(self, line: Line, text: str) -> tuple[list[str], str]:
        """Words parted only by spaces: a row of the list, a sentence, or one thing like "ice cream"."""
        first, *others = tokens = text.split()
        example = " ".join(others)  # "giant The giant is tall."
        if capital(example) and example.endswith((".", "!", "?")) and tidy(first) in words(example):
            return ([], "") if self.odd(first) else ([_bare(first)], example)
        schooled = not _SCHOOL.isdisjoint(words(text))
        against = _prose(text) + schooled + (len(tokens) == 2) + (self.marked and not line.mark)
        against += self.odd(text) * (2 + all(map(capital, tokens)))
        against += not self.widths and ((len(tokens) == 3 and self.wordy) or (line.opens and line.closes))
        habit = bool(self.widths) + (self.widths[len(tokens)] > 1)
        if against <= habit and not (line.mark and len(tokens) == 2):
            return [*map(_bare, tokens)], ""
        one_thing = len(tokens) < 4 and not _prose(text) and (line.mark or not (schooled or self.odd(text)))
        return ([_bare(text)] if one_thing else []), ""


def _prose(text: str) -> int:
    """The weight of the signs that these words are a sentence or a title."""
    said = words(text)
    if len(text.split()) < 2:
        return 0
    joints = 5 * sum(word in WORDS["joints"] for word in said) >= len(said)
    stop = text.endswith((".", "!", "?"))
    return joints + 2 * stop + 2 * bool(WORDS["titles"] & set(said)) + 3 * bool(re.search(r"\d", text))
