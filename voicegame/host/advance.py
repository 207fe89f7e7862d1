"""Plays a move and tells it; then lets the computer players go, and says what is awaited."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .. import bots
from ..games import events as e
from ..games import moves as m
from ..games.game import Doubt, Illegal
from ..games.match import Match, Step
from ..games.terms import Awaits, Level
from ..language.telling import computer_runs
from ..language.wording import Line
from . import between_moves, commentary
from .commands import coaching, records
from .evening import Evening
from .moves import hand_over
from .table.settings import Detail

LONG_RUN = 120  # moves with no person awaited, after which the computers play their best to be done
TURN_ENDS = (e.Missed, e.Rude, e.Forfeited, e.PartTwoBegun, e.TakenBack, e.Played, e.Stuck)


@dataclass
class Doubted(Exception):
    move: m.Move
    doubt: Doubt


def play(evening: Evening, move: m.Move, announce: bool = False) -> None:
    """Raises Illegal or Doubted. `announce` tells the table of a move that it did not hear made."""
    since = len(evening.game.history)
    try:
        events = evening.playing.play(move)
    except Doubt as doubt:
        raise Doubted(move, doubt) from None
    step = evening.playing.steps[-1]
    if isinstance(move, m.Standing) and not events:
        return
    if not isinstance(move, m.Thank) or not evening.game.plays_on(step.seat, since):
        evening.dialogue.drop()
    _tell(evening, step, announce)


def amend(
    evening: Evening,
    at: int,
    instead: Sequence[m.Move] = (),
    keep: Callable[[Step], bool] = lambda _: False,
    saying: Line | None = None,
) -> None:
    """Rewrites history, as `Match.amended` does, and tells what comes of that after `saying`.

    If it is refused, nothing is changed or said.
    """
    was = evening.playing
    evening.take_up(match := was.amended(at, instead, keep))
    evening.tell([saying] if saying else [])
    for step in match.steps[at:]:
        if not isinstance(step.move, m.Overheard):  # the table saw those for itself
            _tell(evening, step)
    for step in filter(keep, was.steps[at + 1 :]):  # nothing that the table said is dropped in silence
        if isinstance(said := step.plain, m.Declare) and said.family not in evening.asking.laid:
            evening.tell(evening.teller.event(e.Unlaid(said.seat, said.family)))


def _tell(evening: Evening, step: Step, announce: bool = False) -> None:
    teller, move, events = evening.teller, step.move, step.events
    evening.explain()
    hand_over.tell_news(evening, move)
    first = len(evening.draft.lines)
    if announce and isinstance(move, m.Lay):
        evening.tell(teller.events(events, brief=True))
        return
    if announce and isinstance(move, m.Ask):
        evening.tell([evening.line("announce.Asked", seat=step.seat, target=move.target, card=move.card)])
    evening.tell(computer_runs.tell_step(teller, step))
    for event in events:
        gained = (
            event.card if isinstance(event, e.Handed) else event.sought if isinstance(event, e.Drew) else None
        )
        if (
            isinstance(event, e.Handed | e.Drew)
            and gained
            and evening.game.deal
            and evening.settings.detail != Detail.LESS
        ):
            evening.tell(teller.progress(event.seat, gained))
        if isinstance(event, e.Missed) and evening.settings.detail == Detail.MORE:
            evening.tell(teller.about(event, "why"))
    hand_over.shorten(evening, first)


def refuse(evening: Evening, illegal: Illegal) -> None:
    """A reason that tells of a hand goes to its owner; the table hears the same words whatever it was."""
    game = evening.game
    lines = evening.teller.refusal(illegal, game.turn if illegal.secret else None)
    evening.explain(lines)
    if illegal.secret:
        evening.say("refuse.secret")
    evening.tell(lines)


def position(match: Match | None) -> tuple[object, ...]:
    """Differs whenever the table needs telling where the game stands."""
    if not match:
        return ()
    game = match.game
    return match, game.turn, game.awaits, len(game.history), game.awaited in game.computers


def computer_due(evening: Evening) -> bool:
    """Has a computer player been waiting for a question that is now out of the way?"""
    game = evening.game
    return (
        not (game.over or evening.dialogue.question)
        and game.awaited in game.computers
        and bool(evening.people)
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
        evening.tell(computer_runs.tell_run(evening.teller, steps, evening.settings.detail))
    return bool(steps)


def go_on(evening: Evening, before: tuple[object, ...]) -> None:
    if not evening.people:  # a demonstration is played one move at a time
        return
    match, game = evening.playing, evening.game
    commentary.comment(evening)
    computers_played = False
    while not (evening.dialogue.question or between_moves.begin(evening, match in before)) and computers_play(
        evening
    ):
        computers_played = True
    if evening.dialogue.question:
        return
    commentary.comment(evening, first_chance=False)
    deciding = next((x for x in reversed(game.history) if isinstance(x, (e.Handed, *TURN_ENDS))), None)
    same_turn = before[:2] == (match, game.turn) and not isinstance(deciding, TURN_ENDS)
    if before and before[0] is not match:  # after an undo, say even what is usually awaited in silence
        tell_waiting(evening)
    if game.over:
        tell_tally(evening)
    prompt(evening, again=same_turn and not computers_played)
    if not game.over:
        coaching.coach(evening)


def prompt(evening: Evening, again: bool = False) -> None:
    game = evening.game
    if game.over:
        evening.say("prompt.over")
        return
    lines, hand = evening.teller.prompt(again), []
    if game.deal and game.awaits is Awaits.MOVE and game.turn not in evening.hands_read:
        evening.hands_read |= {game.turn}
        hand = evening.teller.hand(game.turn)
    # The table is not left wondering while a hand is read into one ear.
    evening.tell(hand + lines if all(map(evening.aloud, hand)) else lines + hand)


def prompt_again(evening: Evening) -> None:
    if evening.dialogue.question:
        evening.dialogue.repeat()
    else:
        prompt(evening)


def tell_waiting(evening: Evening) -> None:
    game = evening.game
    if not game.over and f"waiting.{game.awaits}" in evening.wording:
        evening.say(f"waiting.{game.awaits}", seat=game.awaited, card=game.at_stake)


def tell_tally(evening: Evening) -> None:
    records.enter(evening)
    if evening.earlier_winners:
        winners = [*evening.earlier_winners, *map(evening.name, evening.game.winners)]
        wins = sorted(
            ((winners.count(seat), seat) for seat in dict.fromkeys(winners)), key=lambda win: -win[0]
        )
        evening.say(
            "score.tally", tallies=[evening.wording.phrase("score.wins", name=s, count=n) for n, s in wins]
        )
