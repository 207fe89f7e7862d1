"""Packs from files: the built-in ones and a table's own. See docs/packs.md."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from string import capwords

from ..errors import BadInput
from ..games.cards import Family, Pack
from ..games.catalogue import GAMES
from ..language.en.words import join
from ..language.wording import Wording, capital
from . import columns, families, headings, plain_lists, sheets, spellings
from .findings import Entry, Findings, Omitted, quoted
from .sheets import Row

VERSION = 1
FEWEST_FAMILIES, MOST_FAMILIES = 3, 20
FEWEST_IN_PART = 5  # a week with fewer words is not a game by itself
MOST_TOLD = 20  # of any one kind of thing; the rest are counted
MOST_TEXTS_TOLD = 6


@dataclass(frozen=True)
class Reading:
    game: str
    pack: Pack
    omitted: dict[Omitted, list[str]]
    spare: tuple[Family, ...]  # past what one game can use

    def account(self, shared_out: bool = False) -> list[str]:
        """Sentences that tell what was read, and what was passed over. `shared_out`: over several games."""
        if shared_out and self.spare:
            whole = replace(self.pack, families=(*self.pack.families, *self.spare))
            return Reading(self.game, whole, self.omitted | {Omitted.SPARE: []}, ()).account()
        wording, spelt = Wording(self.game), GAMES[self.game].pattern.spelt
        names = [family.name if spelt else _titled(family) for family in self.pack.families]
        spare = len(self.omitted.get(Omitted.SPARE, ()))
        what = wording.phrase("reading.words" if spelt else "reading.families", count=len(names) + spare)
        taken = "reading.some" if spare else "reading.all"
        return [
            wording.sentence(taken, what=what, count=len(names), names=names),
            *_omissions(self.omitted, wording),
        ]


@cache
def built_in(game: str) -> Pack:
    return reading_of(game, Path(__file__).with_name(f"{game}.csv").read_text(encoding="utf-8")).pack


def read(game: str, path: Path | str) -> Pack:
    return reading(game, path).pack


def reading(game: str, path: Path | str) -> Reading:
    """Raises BadInput, naming the file and every fault, each with its row and its cure."""
    try:
        return reading_of(game, sheets.load(Path(path)))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def reading_of(game: str, text: str) -> Reading:
    pattern, found = GAMES[game].pattern, Findings()
    rows = [row for row in sheets.rows(text, headings.sense) if not _states_version(row)]
    if (place := headings.find(rows, pattern)) is not None:
        columns.read(rows, place, pattern, found)
    elif pattern.spelt:
        spellings.read(rows, found)
    else:
        plain_lists.read(rows, pattern, found)
    made = families.make(found, pattern)
    causes = _causes(found.faults)
    if len(made) < FEWEST_FAMILIES and (made or not causes):
        causes = _causes(found.faults + found.unspellable)
        causes += [f"A pack needs at least {FEWEST_FAMILIES} families, and this has {len(made)}."]
        causes += _omissions(found.omitted | {Omitted.UNSPELLABLE: []}, Wording(game))
    if causes:
        raise BadInput(" ".join(causes))
    chosen = _playable(made, game)
    taken = {family.name for family in chosen}
    spare = tuple(family for _, family in made if family.name not in taken)
    found.omit(Omitted.SPARE, *(family.name for family in spare))
    return Reading(game, Pack(chosen, pattern.label), dict(found.omitted), spare if pattern.spelt else ())


def _states_version(row: Row) -> bool:
    text = " ".join(row.filled)
    stated = re.fullmatch(r"\W*(?:(?:voicegame|version|format)\W*(?:pack\W*)?)+(\d{1,9})[.\d]*", text)
    if stated and int(stated[1]) > VERSION:
        raise BadInput(
            f"Row {row.number}: this pack is in format {stated[1]}, and I read only format {VERSION}. "
            "Update voicegame."
        )
    return bool(stated)


def _playable(made: list[tuple[Entry, Family]], game: str) -> tuple[Family, ...]:
    """Of a long list, the first week, or as many as our own pack has.

    The choice is not left to chance, so that the cards printed from a file are the cards played with it.
    """
    if len(made) <= MOST_FAMILIES:
        return tuple(family for _, family in made)
    first = tuple(family for entry, family in made if entry.part == made[0][0].part)
    if FEWEST_IN_PART <= len(first) <= MOST_FAMILIES:
        return first
    return tuple(family for _, family in made[: len(built_in(game).families)])


def _causes(faults: list[tuple[int, str]]) -> list[str]:
    """One sentence for each cause, with every row that it is found in."""
    rows = defaultdict(list)
    for row, cause in sorted(dict.fromkeys(faults), key=lambda fault: fault[0]):
        rows[cause].append(f"row {row}")
    causes = [
        f"{capital(first)}: {cause}" + f" So too in {join(_few(others, MOST_TOLD))}." * bool(others)
        for cause, (first, *others) in rows.items()
    ]
    more = len(causes) - MOST_TOLD
    return causes[:MOST_TOLD] + [f"And {more} more, further down."] * (more > 0)


def _omissions(omitted: dict[Omitted, list[str]], wording: Wording) -> list[str]:
    lines = []
    for why in Omitted:
        if texts := list(dict.fromkeys(omitted.get(why, ()))):
            most = MOST_TEXTS_TOLD if why is Omitted.TEXT else MOST_TOLD
            shown = (
                texts if why in (Omitted.SPARE, Omitted.REPEATED) else [quoted(text, 40) for text in texts]
            )
            lines.append(wording.phrase(f"omitted.{why}", names=_few(shown, most)))
    return lines


def _titled(family: Family) -> str:
    return " the ".join(filter(None, (capwords(family.name), family.trade)))


def _few(texts: list[str], most: int) -> list[str]:
    return texts if len(texts) <= most + 1 else [*texts[:most], f"{len(texts) - most} more"]
