"""Gives every family a look of its own, and every member a figure."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from ..errors import BadInput
from ..games.cards import Family, Pack
from ..games.catalogue import GAMES
from ..games.terms import Faces
from .drawings import GROUPS
from .paints import COLOURS, LOOKS, Paints, code, paints

EMBLEMS = [name for group in ("general", "animals", "trades", "things") for name in GROUPS[group]]
MARKS = list(GROUPS["marks"])
FIGURES: dict[str, dict[str, Any]] = LOOKS["figures"] | LOOKS["spare-figures"]
SPARES: dict[str, list[str]] = {trait: kinds.split() for trait, kinds in LOOKS["spares"].items()}
TRADES: dict[str, dict[str, Any]] = {
    word: trade
    for name, trade in LOOKS["trades"].items()
    for word in (name, *trade.get("called", "").split())
}


class Look(NamedTuple):
    paints: Paints
    emblem: str
    traits: dict[str, str]  # a kind for each of SPARES
    holds: dict[str, str]  # by member; any other holds the emblem
    animal: bool  # the emblem is their face


@lru_cache(8)
def looks(game: str, pack: Pack) -> dict[str, Look]:
    """No two families share an emblem, nor a spare colour or hat."""
    faces = GAMES[game].faces
    codes = list(COLOURS.values())
    colours = _share_out(
        {f.name: code(f.colour) or COLOURS.get(f.name) for f in pack.families}, codes[:10], codes
    )
    emblems = _emblems(pack, spelling=faces is Faces.LETTERS)
    trades = {family.name: _trade(family) for family in pack.families}
    traits = {
        trait: _share_out({name: trade.get(trait) for name, trade in trades.items()}, kinds)
        for trait, kinds in SPARES.items()
    }
    found = {}
    for family in pack.families:
        name, trade = family.name, trades[family.name]
        namesake = faces is Faces.NUMBERS or emblems[name] in map(drawing_of, (name, *family.aliases))
        found[name] = Look(
            paints(colours[name], **trade.get("paints", {})),
            emblems[name],
            {trait: given[name] for trait, given in traits.items()},
            _holds(family, trade.get("holds", "").split()),
            animal=emblems[name] in GROUPS["animals"] and namesake and not trade,
        )
    return found


def figures(family: Family) -> dict[str, str]:
    """No two members share one."""
    chosen: dict[str, str] = {}
    for member, kin in zip(family.members, family.kin or family.members, strict=True):
        said = set(re.findall(r"\w+", kin.replace("-", "")))
        apt = [name for name, figure in FIGURES.items() if said & set(figure.get("called", "").split())]
        chosen[member] = (_unused([*apt, *LOOKS["spare-figures"], *FIGURES], chosen.values()) or ["scarf"])[0]
    return chosen


def drawing_of(word: str) -> str | None:
    """Our drawing of what this word names, if we have one. A plural will do."""
    for form in (word, word.removesuffix("s"), re.sub("(?<=[sxh])es$", "", word)):
        if (name := LOOKS["drawn-as"].get(form, form)) in EMBLEMS:
            return str(name)
    return None


def check_wishes(pack: Pack) -> None:
    """A screen makes do with a spare colour or emblem. Paper is worth a word first."""
    owners: dict[str, str] = {}
    for family in pack.families:
        if family.colour and not code(family.colour):
            raise BadInput(
                f'The row for "{family.name}" asks for the colour "{family.colour}", which I do not know. '
                f"Use a code such as #3c7fd6, or one of: {', '.join(COLOURS)}."
            )
        if family.emblem and family.emblem not in EMBLEMS:
            raise BadInput(
                f'The row for "{family.name}" asks for the emblem "{family.emblem}", which I cannot draw. '
                f"Leave it empty, or choose from: {', '.join(sorted(EMBLEMS))}."
            )
        if family.emblem and (other := owners.setdefault(family.emblem, family.name)) != family.name:
            raise BadInput(
                f'The rows for "{other}" and "{family.name}" both have the emblem "{family.emblem}". '
                "Change one, so that the cards can be sorted by picture."
            )


def _trade(family: Family) -> dict[str, Any]:
    words = (*family.trade.split()[-1:], family.name, family.emblem)  # a chimney sweep is a sweep
    return next((TRADES[word] for word in words if word in TRADES), {})


def _holds(family: Family, things: list[str]) -> dict[str, str]:
    """The things are listed for these four. What one of them is not there to hold goes to someone else."""
    meant = dict(zip(("father", "mother", "son", "daughter"), things, strict=False))
    held = {member: meant[figure] for member, figure in figures(family).items() if figure in meant}
    return held | dict(zip(_unused(family.members, held), _unused(things, held.values()), strict=False))


def _emblems(pack: Pack, spelling: bool) -> dict[str, str]:
    """What the pack asks for comes first, then a drawing of the family's trade or name, then a spare."""
    wishes: list[tuple[Family, str | None]] = [(family, family.emblem) for family in pack.families]
    for family in pack.families:
        wishes += [] if spelling else [(family, _trade(family).get("emblem"))]
        wishes += [(family, drawing_of(word)) for word in (family.name, *family.aliases, family.trade)]
    given: dict[str, str | None] = dict.fromkeys(family.name for family in pack.families)
    for family, wish in wishes:
        if wish in EMBLEMS and not given[family.name] and wish not in given.values():
            given[family.name] = wish
    # A star may stand for the Smiths, but on the word "because" it would be read as its meaning.
    if spelling or any(family.things for family in pack.families):
        return _share_out(given, MARKS[::4], MARKS)
    return _share_out(given, list(GROUPS["general"]), EMBLEMS)


def _share_out(
    wishes: dict[str, str | None], best: Sequence[str], rest: Sequence[str] = ()
) -> dict[str, str]:
    """Each family gets its wish, or a spare chosen by its name, so leaving one out changes few others."""
    given = {name: wish for name, wish in wishes.items() if wish}
    for name in (name for name in wishes if name not in given):
        free = _unused(best, given.values()) or _unused(rest, given.values()) or best
        given[name] = min(free, key=lambda spare: crc32(ascii((spare, name)).encode()))
    return given


def _unused(names: Iterable[str], used: Iterable[str]) -> list[str]:
    taken = set(used)
    return [name for name in names if name not in taken]
