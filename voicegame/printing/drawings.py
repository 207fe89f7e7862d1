"""Reads our own drawings from art/, for the PDF and the screen alike.

A drawing lies in a square of 100, with y running down. Each line is one shape, back to front:

    PAINT [flat] [mirror] PATH
    use NAME

PAINT is a paint of the family's (main, tint, pale, dark, skin, hair), one in styles.toml, or "line" for none.
PATH is SVG's absolute M L Q C Z, with O for an ellipse (x y rx ry) and R for a box (x y width height radius).
"flat" leaves off the outline, "mirror" adds the reflection in x = 50, and "use" takes all of another drawing.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

Step = tuple[str, list[float]]

GROUPS: dict[str, dict[str, str]] = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
    for file in files(__package__).joinpath("art").iterdir()
    if file.name.endswith(".toml")
}
DRAWINGS = {name: text for group in GROUPS.values() for name, text in group.items()}
_NUMBERS_PER_STEP = {"M": 2, "L": 2, "Q": 4, "C": 6, "O": 4, "R": 5}


class Shape(NamedTuple):
    paint: str
    outlined: bool
    steps: list[Step]  # M, L, Q, C, O and Z


@cache
def shapes(name: str) -> list[Shape]:
    found = []
    for line in DRAWINGS[name].splitlines():
        paint, *words = line.split()
        if paint == "use":
            found += shapes(words[0])
            continue
        steps = list(_steps(line))
        if "mirror" in words:
            steps += [_mirrored(step) for step in steps]
        found.append(Shape(paint, "flat" not in words, steps))
    return found


def line_width(size: float) -> float:
    """For a drawing this many points or pixels across, in its own units. Small ones need a stouter line."""
    return 1.2 + 32 / size


def _steps(path: str) -> Iterator[Step]:
    for command, text in re.findall("([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in text.split()]
        count = _NUMBERS_PER_STEP.get(command, 1)
        for first in range(0, len(numbers) or 1, count):
            step = numbers[first : first + count]
            yield from _box(*step) if command == "R" else [(command, step)]


def _box(left: float, top: float, width: float, height: float, radius: float) -> Iterator[Step]:
    right, foot = left + width, top + height
    yield "M", [left + radius, top]
    for x, y, across, down in (
        (right, top, 1, 0),
        (right, foot, 0, 1),
        (left, foot, -1, 0),
        (left, top, 0, -1),
    ):
        yield "L", [x - across * radius, y - down * radius]
        if radius:
            yield "Q", [x, y, x - down * radius, y + across * radius]
    yield "Z", []


def _mirrored(step: Step) -> Step:
    command, numbers = step
    across = [0] if command == "O" else range(0, len(numbers), 2)
    return command, [100 - number if place in across else number for place, number in enumerate(numbers)]
