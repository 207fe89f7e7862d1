"""What follows a person's line: any remark, the computer players' turns, and the next prompt."""

import math

from .. import bots
from ..games import events as e
from ..games.match import Match
from ..games.terms import Level
from . import between_moves, commentary, prompting, results
from .commands import coaching, fair_turns
from .evening import Evening
from .news import ComputersMoved
from .umpire import spoken

LONG_RUN = 120  # moves with no person awaited, after which the computers play their best to be done
TURN_ENDS = (e.Missed, e.Rude, e.Forfeited, e.PartTwoBegun, e.TakenBack, e.Played, e.Stuck)

Position = tuple[object, ...]


def position(match: Match | None) -> Position:
    """Differs whenever the table needs telling where the game stands."""
    if not match:
        return ()
    game = match.game
    return match, game.turn, game.awaits, len(game.history), game.awaited in game.computers


def finish(evening: Evening, before: Position) -> None:
    """Ends a reply. `before` is the position when the line came."""
    # A table that is only overheard has been told all that it needs.
    in_charge = evening.match and not spoken.following(evening)
    if in_charge and (position(evening.match) != before or _computer_due(evening)):
        _go_on(evening, before)
    elif evening.draft.reprompt:
        prompting.prompt_again(evening)


def _computer_due(evening: Evening) -> bool:
    """Has a computer player been waiting for a question that is now out of the way?"""
    game = evening.game
    return (
        bool(evening.people)
        and game.awaited in game.computers
        and not (game.over or evening.dialogue.question)
    )


def computers_play(evening: Evening, most: float = math.inf) -> bool:
    """Until a person is awaited. Returns whether any moved."""
    match, game = evening.playing, evening.game
    first = len(match.steps)
    rival = bots.Rival(evening.people[0], game.lean) if len(evening.people) == 1 else None
    while not game.over and game.awaited in game.computers and len(match.steps) - first < most:
        level = game.level if len(match.steps) - first < LONG_RUN else Level.HARD
        events = match.play(bots.choose(game.view(game.awaited), level, evening.chance(), rival))
        if e.PartTwoBegun() in events:  # the table may want to stop here
            break
    if steps := match.steps[first:]:
        evening.dialogue.drop()
        evening.tell(ComputersMoved(steps))
    return bool(steps)


def _go_on(evening: Evening, before: Position) -> None:
    if not evening.people:  # a demonstration is played one move at a time
        return
    match, game = evening.playing, evening.game
    commentary.comment(evening)
    computers_played = False
    while not (evening.dialogue.question or between_moves.ask(evening, just_made=match in before)):
        if not computers_play(evening):
            break
        computers_played = True
    if evening.dialogue.question:
        return
    commentary.comment(evening, first_chance=False)
    fair_turns.notice(evening)
    deciding = next((x for x in reversed(game.history) if isinstance(x, (e.Handed, *TURN_ENDS))), None)
    same_turn = before[:2] == (match, game.turn) and not isinstance(deciding, TURN_ENDS)
    if before and before[0] is not match:  # after an undo, say even what is usually awaited in silence
        prompting.tell_waiting(evening)
    if game.over:
        results.tell_tally(evening)
    prompting.prompt(evening, again=same_turn and not computers_played)
    if not game.over:
        coaching.coach(evening)
