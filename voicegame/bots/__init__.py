"""Computer players. Each move is worked out afresh from one player's view, so they keep no state."""

from dataclasses import replace
from random import Random

from ..games import events as e
from ..games import moves as m
from ..games.familou import TeamView
from ..games.game import View
from . import asking, laying
from .naming import names

__all__ = ["LEVELS", "choose", "hint", "names"]

LEVELS = ("easy", "normal", "hard")
SLIPS = 0.07  # how often an easy player forgets each courtesy


def choose(view: View, level: str, chance: Random) -> m.Move:
    """The move of the seat that the game awaits."""
    if isinstance(view, TeamView):
        return laying.choose(view, level, chance)
    if view.awaits == "claim":
        return m.Claim(please=True)
    if view.awaits == "draw":
        return m.Pass() if level == "hard" and asking.better_undrawn(view) else m.Draw()
    slips = level == "easy" and chance.random() < SLIPS
    if view.awaits == "thanks":
        forgets = slips and view.choices and not _took_back(view)
        return asking.choose(view, level, chance) if forgets else m.Thank()
    return replace(asking.choose(view, level, chance), please=not slips)


def hint(view: View, chance: Random) -> m.Move | None:
    """The best ask or lay for this seat, with nothing forgotten."""
    if not view.choices:
        return None
    return laying.best(view, chance) if isinstance(view, TeamView) else asking.best(view, chance)


def _took_back(view: View) -> bool:
    return isinstance(next(x for x in reversed(view.history) if isinstance(x, e.Handed)), e.TakenBack)
