"""Computer players. Each move is worked out afresh from one player's view, so they keep no state."""

from random import Random
from typing import Any, Protocol

from ..games import moves as m
from ..games.game import View
from ..games.terms import Level, Shape
from . import asking, laying
from .hindsight import rescue
from .matching import Rival
from .naming import names

__all__ = ["Rival", "choose", "hint", "names", "rescue"]


class _Player(Protocol):
    def choose(self, view: Any, level: Level, chance: Random, rival: Rival | None) -> m.Move: ...

    def best(self, view: Any, chance: Random) -> m.Move: ...


_PLAYERS: dict[Shape, _Player] = {Shape.ASKING: asking, Shape.LAYING: laying}


def choose(view: View, level: Level, chance: Random, rival: Rival | None = None) -> m.Move:
    """The move of the seat that the game awaits. The matched level needs a `rival` to match."""
    if level != Level.MATCHED or not rival or rival.seat == view.seat:
        level, rival = Level.NORMAL if level == Level.MATCHED else level, None
    return _PLAYERS[view.shape].choose(view, level, chance, rival)


def hint(view: View, chance: Random) -> m.Move | None:
    """The best ask or lay for this seat, with nothing forgotten."""
    return _PLAYERS[view.shape].best(view, chance) if view.choices else None
