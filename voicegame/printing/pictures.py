"""Puts drawings together into the picture on a card."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..games.cards import Family
from .paints import Paints, paints
from .styles import FIGURES, Look, drawing_of, figures

TALL = 1.18  # from the top of a figure's square to its foot, for its width
PERSON = "body {clothes} BEHIND ears {head} cheeks eyes OVER {nose} {hat}"
HAND, HELD = 20, 39  # the middle and size of what a person holds up
GREY_HAIR = "#eceef1"
SPOTS = ("5", "37", "357", "1379", "13579", "134679")  # on a die's faces, numbered like a telephone's keys


class Layer(NamedTuple):
    """Drawings, one over another, in a square with its middle at x and its top at y."""

    names: tuple[str, ...]
    paints: Paints
    x: float = 50
    y: float = 0
    size: float = 100


Picture = list[Layer]  # in a square of 100, back to front


def drawn(names: str, paints: Paints) -> Picture:
    return [Layer(tuple(names.split()), paints)]


def placed(picture: Iterable[Layer], x: float, y: float, size: float) -> Picture:
    """The picture, in a square with its middle at x and its top at y."""
    scale = size / 100
    return [
        layer._replace(x=x + (layer.x - 50) * scale, y=y + layer.y * scale, size=layer.size * scale)
        for layer in picture
    ]


def emblem(look: Look) -> Picture:
    return drawn(look.emblem, look.paints)


def portrait(family: Family, member: str, look: Look) -> Picture:
    """The member alone. A thing that we cannot draw is told from the rest of its set by a die."""
    if family.things:
        name = drawing_of(member)
        return drawn(name, look.paints) if name else die(family.members.index(member) + 1)
    return [_figure(figures(family)[member], look, 50, 84 if look.animal else 80)]


def at_work(family: Family, member: str, look: Look) -> Picture:
    """As `portrait`, but a person holds up something of the trade, or else the emblem."""
    if family.things or look.animal:
        return portrait(family, member, look)
    person = _figure(figures(family)[member], look, 64, 74)
    arm = person._replace(x=HAND + 0.61 * person.size)  # children reach further, to clear their hair
    top = arm.y + 0.92 * arm.size - 0.95 * HELD
    held = Layer((look.holds.get(member, look.emblem),), look.paints, HAND, top, HELD)
    return [arm._replace(names=("arm",)), person, held, arm._replace(names=("hand",))]


def die(number: int) -> Picture:
    plain = paints("grey")
    keys = [divmod(int(key) - 1, 3) for key in SPOTS[(number - 1) % len(SPOTS)]]
    spots = [Layer(("spot",), plain, 27 + 23 * column, 18 + 23 * row, 18) for row, column in keys]
    return drawn("die", plain) + spots


def crowd(looks: Iterable[Look]) -> Picture:
    """Every family's emblem, in rows."""
    emblems = [emblem(look) for look in looks]
    across = math.ceil(math.sqrt(len(emblems)))
    step = 100 / across
    top = (100 - step * math.ceil(len(emblems) / across)) / 2
    picture = []
    for place, one in enumerate(emblems):
        row, column = divmod(place, across)
        in_row = min(across, len(emblems) - row * across)
        picture += placed(one, 50 + (column - (in_row - 1) / 2) * step, top + row * step, step * 0.92)
    return picture


def wolf_coming(step: int) -> Picture:
    """From far away, at step 1, to the door, at step 6."""
    gold, green, grey = map(paints, ("yellow", "green", "grey"))
    if step == 6:
        return [Layer(("door",), paints("navy")), Layer(("body", "wolf"), grey, 50, 100 - 68 * TALL, 68)]
    pines = ((33, 2, 30), (67, 2, 30), (13, 8, 48), (87, 8, 48))
    size, foot = ((15, 29), (24, 44), (34, 72), (48, 86), (60, 92))[step - 1]
    return [
        Layer(("path",), gold),
        *(Layer(("pine",), green, *place) for place in pines),
        *([Layer(("stream",), grey, 50, 14)] if step == 3 else []),
        Layer(("body", "wolf"), grey, 50, foot - size * TALL, size),
        *([Layer(("gate",), grey, 50, 52, 62)] if step == 5 else []),
    ]


def _figure(name: str, look: Look, x: float, size: float) -> Layer:
    """Standing on the foot of the square."""
    figure = FIGURES[name]
    size *= figure.get("size", 1)
    if look.animal:
        parts = f"body {look.emblem} {name}"
    else:
        parts = PERSON.replace("BEHIND", figure.get("behind", "")).replace("OVER", figure["over"])
    colours = look.paints | ({"hair": GREY_HAIR} if figure.get("grey") else {})
    return Layer(tuple(parts.format(**look.traits).split()), colours, x, 100 - size * TALL, size)
