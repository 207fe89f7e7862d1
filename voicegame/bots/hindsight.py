"""What might have saved a lost game of Familou. It looks at the pile, which is fair once the game is over."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..games import moves as m
from ..games.cards import Card
from ..games.game import Game
from ..games.match import Match
from . import laying

MOST_MOVES = 500  # played out, so that the table is not kept waiting


class Rescue(NamedTuple):
    seat: str
    card: Card
    instead_of: Card


def rescue(match: Match) -> Rescue | None:
    """The latest lay of a person's for which another, followed by good play, would have won."""
    budget = MOST_MOVES
    for found, game in _other_lays(match):
        chance = Random(0)
        while not game.over and budget > 0:
            game.play(laying.best(game.view(game.turn), chance), replay=True)  # type: ignore[arg-type]
            budget -= 1
        if game.winners or budget <= 0:
            return found if game.winners else None
    return None


def _other_lays(match: Match) -> Iterator[tuple[Rescue, Game]]:
    """Each with the game as it would then have been."""
    for index, step in reversed([*enumerate(match.steps)]):
        if isinstance(step.move, m.Upheaval):
            return
        if isinstance(step.move, m.Lay) and step.by_person:
            before = match.until(index)
            for lay in before.game.choices(step.seat):
                if isinstance(lay, m.Lay) and lay != step.move:
                    yield Rescue(step.seat, lay.card, step.move.card), before.after([lay]).game
