"""Turns that go round, which is our own rule, and whose go it is within a team."""

from collections import Counter

from . import events as e
from .game import Game

FIRST_ASKS = 2  # that every seat makes, one at a time, before anybody may have a run
GOES = (e.Asked, e.Rude, e.Forfeited, e.Played)


def goes(game: Game) -> Counter[str]:
    """How many asks or lays each seat has tried."""
    return Counter(event.seat for event in game.history if isinstance(event, GOES))


def last_to_go(game: Game) -> str:
    return next((event.seat for event in reversed(game.history) if isinstance(event, GOES)), game.turn)


def speaker(game: Game, seat: str, ago: int = 0) -> str:
    """The people of a team take its goes in turn. With `ago` at 1, who took its last."""
    people = game.sitting(seat) or (game.names[seat],)
    return people[(game.setup.next_up.get(seat, 0) + goes(game)[seat] - ago) % len(people)]


def next_up(game: Game) -> dict[str, int]:
    """For another game, so that those who were not called on in this one come first."""
    teams = game.setup.teams
    return {game.names[seat]: teams[seat].index(speaker(game, seat)) for seat in game.seats if seat in teams}


def one_ask_each(game: Game) -> bool:
    """Has any seat yet to ask twice, or anybody in a team yet to ask at all?"""
    made = goes(game)
    return any(made[seat] < max(FIRST_ASKS, len(game.sitting(seat))) for seat in game.seats)


def next_seat(game: Game, seat: str) -> str:
    """The one to the left, though anybody who has not had a go comes first."""
    made, order = goes(game), game.clockwise(game.left_of(seat))
    return next((x for x in order if made[x] < max(len(game.sitting(x)), 1)), order[0])
