"""Gives every family a colour and an emblem of its own, and every member a figure."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, getAllNamedColors

from ..errors import BadInput
from ..games.cards import Family, Pack
from .pen import DRAWINGS, SHAPES

CARDS = tomllib.loads(files(__package__).joinpath("cards.toml").read_text("utf-8"))
COLOURS: dict[str, str] = CARDS["colours"]
EMBLEMS = [*DRAWINGS["general"], *DRAWINGS["animals"], *DRAWINGS["trades"]]
HATS = ("crowned", "party-hat", "bobble-hat", "sailor-hat")  # for members whose names tell us nothing


class Look(NamedTuple):
    colour: Color
    emblem: str


def looks(pack: Pack) -> dict[str, Look]:
    """What the pack asks for comes first, then a drawing of the family's name or trade, then a spare."""
    emblems = _chosen_emblems(pack)
    for family in pack.families:
        apt = [name for name in (family.name, *family.aliases, family.trade) if name in EMBLEMS]
        if free := _unused(apt, emblems.values()):
            emblems.setdefault(family.name, free[0])
    spare_emblems = iter(_unused(EMBLEMS, emblems.values()))
    spare_colours = iter(_unused(COLOURS, (family.colour for family in pack.families)))
    return {
        family.name: Look(
            _colour(family.colour or next(spare_colours), family),
            emblems.get(family.name) or next(spare_emblems),
        )
        for family in pack.families
    }


def figures(family: Family) -> dict[str, str]:
    """No two members share one."""
    chosen: dict[str, str] = {}
    for member in family.members:
        said = set(re.findall(r"\w+", member))
        apt = [figure for figure, names in CARDS["figures"].items() if said & set(names.split())]
        chosen[member] = _unused([*apt, *HATS], chosen.values())[0]
    return chosen


def portrait(figure: str, head: str = "person") -> str:
    """The drawings that make up this figure, back to front."""
    person = [f"{figure}-back", "body", head, f"{figure}-hair", figure]
    return " ".join(
        name for name in (person if head == "person" else ["body", head, figure]) if name in SHAPES
    )


def _unused(names: Iterable[str], used: Iterable[str]) -> list[str]:
    taken = set(used)
    return [name for name in names if name not in taken]


def _chosen_emblems(pack: Pack) -> dict[str, str]:
    owners: dict[str, str] = {}
    for family in (family for family in pack.families if family.emblem):
        if family.emblem not in EMBLEMS:
            raise BadInput(
                f'The row for "{family.name}" asks for the emblem "{family.emblem}", which I cannot draw. '
                f"Leave it empty, or choose from: {', '.join(sorted(EMBLEMS))}."
            )
        if (other := owners.setdefault(family.emblem, family.name)) != family.name:
            raise BadInput(
                f'The rows for "{other}" and "{family.name}" both have the emblem "{family.emblem}". '
                "Change one, so that the cards can be sorted by picture."
            )
    return {name: emblem for emblem, name in owners.items()}


def _colour(name: str, family: Family) -> Color:
    if code := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", COLOURS.get(name, name)):
        return HexColor(f"#{code[1]}", htmlOnly=True)
    if colour := getAllNamedColors().get(re.sub("[ -]", "", name)):
        return colour
    raise BadInput(
        f'The row for "{family.name}" asks for the colour "{name}", which I do not know. '
        f"Use a code such as #3c7fd6, or one of: {', '.join(COLOURS)}."
    )
