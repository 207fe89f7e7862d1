"""Help, hints and teaching. None of it uses more than the player may know."""

from dataclasses import dataclass

from ...games import events as e
from ...games.terms import Awaits
from ...language.intents import Kind, Value
from .. import advance, hints
from ..evening import Evening
from ..moment import Moment
from ..news import About, Happened, ReadOut, Say
from ..said import Said

LESSONS = 8  # prompts that "teach us" coaches
MISSES = 4  # in a row, before a hint is offered


@dataclass(frozen=True)
class Lessons:
    left: int = 0


def coach(evening: Evening) -> None:
    game, now, left = evening.game, evening.moment.key, evening.noted(Lessons).left
    if left and f"coach.{now}" in evening.wording:
        first_time = not evening.used[f"coach.{now}"] or left == LESSONS
        evening.note(Lessons(left - 1))
        if first_time or game.awaits is not Awaits.MOVE:
            evening.say(f"coach.{now}")
        if game.awaits is Awaits.MOVE and (game.deal or first_time):
            evening.tell(hints.hint(evening, game.turn)) if game.deal else hints.give_example(evening)
        if left == 1:
            evening.say("help.taught")
    elif game.awaits is Awaits.MOVE and game.deal and (misses := _misses(evening)) and misses % MISSES == 0:
        evening.say("help.memory-off" if hints.from_memory(evening) else "help.offer-hint")


def _misses(evening: Evening) -> int:
    count = 0
    for event in reversed(evening.game.history):
        if isinstance(event, e.Handed | e.Missed) and event.seat == evening.game.turn:
            if isinstance(event, e.Handed):
                break
            count += 1
    return count


def hint(evening: Evening, said: Said) -> None:
    evening.tell(hints.hint(evening, seat := evening.whose(said)))
    evening.note(hints.Hinted(seat, len(evening.playing.steps)))


def phrases(evening: Evening, said: Said) -> None:
    """ "What do I do?" wants only the next step, and "What can I say?" the commands too."""
    hints.way_on(evening)
    between_moves = evening.moment in (Moment.MOVE, Moment.FAMILY)
    if not evening.match:
        evening.say("help.set-up")
    elif said.intent.kind is Kind.HELP or (between_moves and said.intent.value != Value.NOW):
        evening.say("help.general")


def teach(evening: Evening, said: Said) -> None:
    evening.note(Lessons(LESSONS))
    evening.say("help.teach")
    if evening.match and not evening.game.over:
        coach(evening)


def rules(evening: Evening, said: Said) -> None:
    evening.tell(ReadOut(lambda teller: teller.rules()))


def why(evening: Evening, said: Said) -> None:
    """Explains the last ruling on a person's move, rather than on the computer moves that followed."""
    if (why := evening.recall(advance.Why)) and why.reason:
        evening.tell(why.reason)
        return
    felt_by_all = e.Unthanked | e.Stuck | e.Doomed | e.Ended
    events = [
        x
        for step in evening.playing.steps
        for x in step.events
        if step.by_person or isinstance(x, felt_by_all)
    ]
    ruling = next((x for x in reversed(events) if f"why.{type(x).__name__}" in evening.wording), None)
    evening.tell(About(ruling, "why") if ruling else Say("why.nothing"))
    evening.tell(*(Happened(event) for event in events[-2:] if isinstance(event, e.Faulted)))
