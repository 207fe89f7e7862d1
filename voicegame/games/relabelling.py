"""Gives a family of real cards another name, as if it had gone by that from the deal."""

from dataclasses import fields, replace
from typing import Any

from .cards import WHOLE, Card, Family
from .match import Match
from .moves import Move

NAMING = {"card", "cards", "family", "odds", "move"}  # the fields of a move that may name a card or a family


def relabelled(match: Match, old: Family, new: Family) -> Match:
    """One family for another of the same size, card for card."""
    names: dict[Any, Any] = {old.name: new.name, Card(old.name, WHOLE): Card(new.name, WHOLE)}
    names |= zip(old.cards, new.cards, strict=True)

    def swapped(value: Any) -> Any:
        if isinstance(value, Move):
            naming = [field.name for field in fields(value) if field.name in NAMING]
            return replace(value, **{name: swapped(getattr(value, name)) for name in naming})
        return tuple(map(swapped, value)) if type(value) is tuple else names.get(value, value)

    return Match(
        replace(match.setup, pack=match.setup.pack.swapped(old, new)), None, map(swapped, match.moves)
    )
