"""The pack's drawings as SVG text, for phones and the table's screen.

Each is whole in itself, with no id, style, script or link, so a page may hold any number of them inline.
They are hidden from screen readers: the page names what they show. A card is 100 by 140; the rest are square.
"""

import re
from functools import cache
from html import escape
from typing import NamedTuple

from ..games.cards import WHOLE, Card, Family, Pack
from ..games.catalogue import GAMES
from ..games.terms import Faces
from . import pictures
from .drawings import Step, line_width, shapes
from .paints import INK, LOOKS, WHITE, Paints, paints
from .pictures import Picture, drawn, placed
from .styles import MARKS, Look, looks
from .words import capitals

CARD = "0 0 100 140"
ROOM = 86  # for a line of words


class Face(NamedTuple):
    """What a card shows on a screen."""

    picture: Picture
    corner: Picture
    lines: tuple[str, ...] = ()
    sign: str = ""  # a number or a letter


def card(game: str, pack: Pack, card: Card, small: bool = False) -> str:
    """Legible at 70 pixels wide, or at 30 if `small` and wordless. An unknown card is face down."""
    everyone = looks(game, pack)
    if card in GAMES[game].pattern.extras:
        return _card(paints("yellow"), Face(pictures.crowd(everyone.values()), [], card), small)
    if card.family not in pack or card.member not in (WHOLE, *pack[card.family].members):
        return back()
    family, look = pack[card.family], everyone[card.family]
    if card.member == WHOLE:
        name = (card.family,) if GAMES[game].faces is Faces.LETTERS else card  # a word is no family
        return _card(look.paints, Face(pictures.emblem(look), [], name), small)
    return _card(look.paints, _FACES[GAMES[game].faces](family, card.member, look, small), small)


def back() -> str:
    navy = paints("navy")
    return _svg(CARD, _ground(WHITE, navy) + _draw(drawn("back", navy)))


def emblem(game: str, pack: Pack, family: str) -> str:
    return _square(pictures.emblem(looks(game, pack)[family]))


def colour(game: str, pack: Pack, family: str) -> str:
    return looks(game, pack)[family].paints["main"]


def wolf() -> str:
    return drawing("wolf", "grey")


def seat(number: int) -> str:
    """A face for each of eight seats, from 0."""
    faces = list(LOOKS["seats"].items())
    return drawing(*faces[number % len(faces)])


def computer(number: int) -> str:
    """A robot, in the colour of its seat."""
    colours = list(LOOKS["seats"].values())
    return drawing("robot", colours[number % len(colours)])


def drawing(name: str, colour: str = "") -> str:
    """Any drawing in art/, such as house, pine, paw, moon, star, crown or counter."""
    usual = {"house": "red", "pine": "green", "paw": "grey"}.get(name, "yellow")
    return _square(drawn(name, paints(colour or usual)))


def _relative(family: Family, member: str, look: Look, small: bool) -> Face:
    picture = (pictures.portrait if small else pictures.at_work)(family, member, look)
    if family.things:
        picture = placed(picture, 56, 24, 72)
    elif small:
        picture = placed(picture, 54, -20, 120)
    return Face(picture, pictures.emblem(look), (member, family.name))


def _numbered(family: Family, member: str, look: Look, small: bool) -> Face:
    picture = pictures.emblem(look) if small else pictures.at_work(family, member, look)
    return Face(picture, [], (family.name,), member)


def _spelling(family: Family, member: str, look: Look, small: bool) -> Face:
    picture = pictures.emblem(look)
    if member != family.members[0]:
        return Face(picture if small else placed(picture, 50, 36, 62), [], (family.name,), member.upper())
    if look.emblem in MARKS:
        picture = drawn("frame", look.paints) + placed(picture, 50, 25, 50)
    return Face(picture, [], (family.name,))


def _card(colours: Paints, face: Face, small: bool) -> str:
    if small and face.sign:
        inside = _draw(placed(face.picture, 50, 68, 66)) + _text(face.sign, 50, 64, 72)
    elif small:
        inside = _draw(
            placed(face.picture, 50, 46 if face.corner else 25, 90) + placed(face.corner, 27, 6, 42)
        )
    else:
        foot = 138 - 18 * len(face.lines)
        size = 84 if face.sign else 92
        top = foot - size - (0 if face.corner or face.sign else (foot - size - 4) / 2)
        inside = f'<path fill="{WHITE}" d="M4 {foot}H96V129q0 7-7 7H11q-7 0-7-7"/>'
        inside += _draw(placed(face.picture, 50, top - 1, size) + placed(face.corner, 20, 6, 27))
        if face.sign:
            inside += _text(face.sign, *((19, 37, 40) if face.sign.isdigit() else (50, 58, 66)))
        for place, line in enumerate(face.lines):
            inside += _text(capitals(line), 50, foot + 14 + 16.5 * place, 16)
    return _svg(CARD, _ground(colours["pale"], colours, 8 if small else 4) + inside)


def _ground(fill: str, colours: Paints, edge: float = 4) -> str:
    return (
        f'<rect x="{edge / 2:g}" y="{edge / 2:g}" width="{100 - edge}" height="{140 - edge}" rx="9" '
        f'fill="{fill}" stroke="{colours["main"]}" stroke-width="{edge}"/>'
    )


def _square(picture: Picture) -> str:
    return _svg("-2 -2 104 104", _draw(picture))


def _svg(box: str, inside: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" aria-hidden="true" stroke-linejoin="round" '
        f'stroke-linecap="round" font-family="system-ui,sans-serif" font-weight="700" text-anchor="middle">'
        f"{inside}</svg>"
    )


def _text(text: str, x: float, y: float, size: float) -> str:
    """The page's font is unknown, so a line that might not fit is given its length."""
    text = re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)  # which XML cannot hold
    ems = sum(0.36 if c in "fijlrtI '’." else 1.05 if c in "mwMW" or c > "\u2e7f" else 0.7 for c in text)
    fit = f' textLength="{ROOM}" lengthAdjust="spacingAndGlyphs"' if ems * size > ROOM else ""
    size = min(size, 1.3 * ROOM / (ems or 1))
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}" fill="{INK}"{fit}>{escape(text)}</text>'


def _draw(picture: Picture) -> str:
    parts = []
    for names, colours, x, y, size in picture:
        parts.append(
            f'<g transform="translate({x - size / 2:.4g} {y:.4g})scale({size / 100:.3g})" '
            f'stroke="{INK}" stroke-width="{line_width(size * 0.35):.2g}">'
        )
        for paint, outlined, path in (shape for name in names for shape in _paths(name)):
            fill = "none" if paint == "line" else colours[paint]
            parts.append(f'<path fill="{fill}"{"" if outlined else _NO_LINE} d="{path}"/>')
        parts.append("</g>")
    return "".join(parts)


@cache
def _paths(name: str) -> list[tuple[str, bool, str]]:
    return [(paint, outlined, "".join(map(_step, steps))) for paint, outlined, steps in shapes(name)]


def _step(step: Step) -> str:
    command, numbers = step
    if command == "O":
        x, y, across, down = numbers
        arc = f"a{across:g} {down:g} 0 1 0"
        return f"M{x - across:g} {y:g}{arc} {2 * across:g} 0{arc} {-2 * across:g} 0"
    return command + " ".join(f"{number:g}" for number in numbers)


_NO_LINE = ' stroke="none"'
_FACES = {Faces.PEOPLE: _relative, Faces.NUMBERS: _numbered, Faces.LETTERS: _spelling}
