"""Help, hints and teaching. None of it uses more than the player may know."""

from .. import bots
from ..games import events as e
from ..games import moves as m
from ..games.manners import Mannerly
from ..language.wording import Line
from . import secrecy
from .evening import Evening, Handler, Said

LESSONS = 8  # prompts that "teach us" coaches
MISSES = 4  # in a row, before a hint is offered


def moment(evening: Evening) -> str:
    """What the host awaits, in a word that the help and the recogniser share."""
    if evening.question:
        return evening.question.awaits
    game = evening.game
    if game.over:
        return "over"
    return "family" if game.awaits == "move" and _from_memory(evening) else game.awaits


def whose(evening: Evening, said: Said) -> str:
    """Whose hand a query is about."""
    game = evening.game
    if named := said.seat or said.intent.name:
        return named
    if len(evening.people) == 1:
        return evening.people[0]
    return game.awaited if game.turn in game.computers else game.turn


def coach(evening: Evening) -> None:
    game, now = evening.game, moment(evening)
    if evening.lessons and f"coach.{now}" in evening.wording:
        first_time = not evening.used[f"coach.{now}"] or evening.lessons == LESSONS
        evening.lessons -= 1
        if first_time or game.awaits != "move":
            evening.say(f"coach.{now}")
        if game.awaits == "move" and (game.deal or first_time):
            evening.tell(_hint(evening, game.turn) if game.deal else [_example(evening, now)])
        if not evening.lessons:
            evening.say("help.taught")
    elif game.awaits == "move" and game.deal and (misses := _misses(evening)) and misses % MISSES == 0:
        evening.say("help.memory-off" if _hidden(evening) else "help.offer-hint")


def _misses(evening: Evening) -> int:
    count = 0
    for event in reversed(evening.game.history):
        if isinstance(event, e.Handed | e.Missed) and event.seat == evening.game.turn:
            if isinstance(event, e.Handed):
                break
            count += 1
    return count


def _from_memory(evening: Evening) -> bool:
    return isinstance(evening.game, Mannerly) and evening.game.whole_families


def _hidden(evening: Evening) -> bool:
    return _from_memory(evening) and not evening.settings.memory_help


def _hint(evening: Evening, seat: str) -> list[Line]:
    if seat in evening.game.setup.bots and secrecy.has_secrets(evening.game.setup):
        return [evening.line("hand.hidden", seat=seat)]
    if _hidden(evening):
        return [evening.line("help.memory-off")]
    move = None if evening.game.over else bots.hint(evening.game.view(seat), evening.chance())
    if not move:
        return [evening.line("help.no-hint", to=seat)]
    return [evening.line("help.hint", to=seat, words=evening.teller.words_for(move))]


def _example(evening: Evening, now: str) -> Line:
    """The example is any card still in play, so it tells of nobody's hand."""
    game = evening.game
    card = next(iter(game.ledger.in_play))
    move: m.Move = m.Ask(game.left_of(game.turn), card) if isinstance(game, Mannerly) else m.Lay(card)
    return evening.line(f"help.{now}", example=evening.teller.words_for(move))


def hint(evening: Evening, said: Said) -> None:
    evening.tell(_hint(evening, whose(evening, said)))


def way_on(evening: Evening) -> None:
    """Says what would do just now."""
    now = moment(evening)
    if evening.match and not evening.question and not evening.game.over:
        evening.tell([_example(evening, now)])
    elif f"help.{now}" in evening.wording:
        evening.say(f"help.{now}")
    evening.reprompt = evening.question is not None


def phrases(evening: Evening, said: Said) -> None:
    way_on(evening)
    if not evening.match:
        evening.say("help.set-up")
    elif said.intent.kind == "help" or moment(evening) in ("move", "family"):
        evening.say("help.general")


def teach(evening: Evening, said: Said) -> None:
    evening.lessons = LESSONS
    evening.say("help.teach")
    if evening.match and not evening.game.over:
        coach(evening)


def rules(evening: Evening, said: Said) -> None:
    evening.say("game.rules")


def why(evening: Evening, said: Said) -> None:
    """Explains the last ruling on a person's move, rather than on the computer moves that followed."""
    if evening.refusal:
        evening.tell(evening.refusal)
        return
    teller, felt_by_all = evening.teller, e.Unthanked | e.Stuck | e.Doomed | e.Ended
    events = [
        x
        for step in evening.playing.steps
        for x in step.events
        if step.by_person or isinstance(x, felt_by_all)
    ]
    lines = next(filter(None, (teller.about(event, "why") for event in reversed(events))), None)
    evening.tell(lines or [evening.line("why.nothing")])
    evening.tell(teller.events([event for event in events[-2:] if isinstance(event, e.Faulted)]))


HANDLERS: dict[str, Handler] = {"hint": hint, "rules": rules, "why": why}
ANY_TIME: dict[str, Handler] = {"help": phrases, "phrases": phrases, "teach": teach}
