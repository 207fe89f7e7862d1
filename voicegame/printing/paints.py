"""Colours, as codes such as #3c7fd6."""

import re
import tomllib
from importlib.resources import files

LOOKS = tomllib.loads(files(__package__).joinpath("styles.toml").read_text("utf-8"))
COLOURS: dict[str, str] = LOOKS["colours"]
INK, WHITE = LOOKS["paints"]["ink"], LOOKS["paints"]["white"]

Paints = dict[str, str]


def code(name: str) -> str | None:
    """The colour that a pack means by this name or code, if we know it."""
    if digits := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", COLOURS.get(name, name)):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    if not name:
        return None
    from reportlab.lib.colors import getAllNamedColors  # slow to load, and seldom needed

    named = getAllNamedColors().get(re.sub("[ -]", "", name))
    return f"#{named.hexval()[2:]}" if named else None


def paints(colour: str, **others: str) -> Paints:
    """Every paint that a drawing may name, for a family of this colour."""
    main = COLOURS.get(colour, colour)
    shades = {"tint": _mix(main, WHITE, 0.6), "pale": _mix(main, WHITE, 0.87), "dark": _mix(main, INK, 0.4)}
    own = {"main": main, "skin": WHITE, "hair": shades["dark"]} | shades | others
    fixed: Paints = LOOKS["paints"]
    return fixed | own | {"blush": _mix(own["skin"], fixed["red"], 0.3)}


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
