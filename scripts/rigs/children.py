"""Real children's read lines that have the shape of an ask: a name, a set phrase and one of fifty things.

The host is given the phrases as ways of asking, and the things as cards. The labels come from the recordings'
own transcripts, by the pattern below.
"""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voicegame.games.cards import Card, Family, Pack
from voicegame.language.parser import Parser

DOING = "likes|loves|like|got the|got some|has a big|is from|can see the|needs new|washed the|went to see"
POINTING = "look at|by|here is"
SHAPES = (rf"(?P<name>\w+) (?:{DOING}) (?P<thing>\w+)", rf"(?:{POINTING}) (?P<name>\w+)'s (?P<thing>\w+)")
NO_NAMES = {"i", "he", "she"}
FAMILIES = "alpha beta gamma delta epsilon zeta theta iota kappa lambda sigma tau omega phi chi psi"
SEATS = 4


@dataclass(frozen=True)
class ChildsLine:
    file: Path
    text: str
    name: str | None
    thing: str
    split: str  # all of one child's lines are in the same


@cache
def lines(real: Path) -> list[ChildsLine]:
    found, splits = {}, {}
    for folder in (real, real / "children"):
        with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
            for row in csv.DictReader(manifest, delimiter="\t"):
                shaped = next(filter(None, (re.fullmatch(x, row["transcript"]) for x in SHAPES)), None)
                if shaped and row.get("child", "yes") == "yes":
                    child = row["speaker"].partition("-")[0]
                    name = None if shaped["name"] in NO_NAMES else shaped["name"].title()
                    split = splits.setdefault(child, ("tune", "report")[len(splits) % 2])
                    found[child, shaped[0]] = ChildsLine(
                        folder / row["path"], shaped[0], name, shaped["thing"], split
                    )
    return sorted(found.values(), key=lambda line: (line.name or "", line.text))


@cache
def pack(real: Path) -> Pack:
    """Every thing that either split names."""
    things = sorted({line.thing for line in lines(real)})
    families = (
        Family(name, tuple(things[n * 4 : n * 4 + 4]), things=True) for n, name in enumerate(FAMILIES.split())
    )
    return Pack(tuple(family for family in families if family.members), "{member} {family}")


def card(real: Path, thing: str) -> Card:
    return next(card for card in pack(real).cards if card.member == thing)


def table(real: Path, name: str | None) -> tuple[str, ...]:
    """Four of the names, with this one among them."""
    names = sorted({line.name for line in lines(real) if line.name})
    first = names.index(name) // SEATS * SEATS if name else 0
    return tuple((names * 2)[first : first + SEATS])


@cache
def parser(real: Path, seats: tuple[str, ...]) -> Parser:
    made = Parser("happy-families", pack(real), dict.fromkeys(seats, ()))
    for template in (f"[i|he|she] ({DOING})", f"({POINTING}) {{name's}}"):
        made.grammar.add("asking", f"{template} <verb=>")
    made.grammar.templates["usual-ask"] = [
        *[f"({DOING})"] * 3,
        f"(i|he|she) ({DOING})",
        f"({POINTING}) {{name's}}",
    ]
    return made
