"""Help, hints and teaching. None of it uses more than the player may know."""

from ... import bots
from ...games import events as e
from ...games.terms import Awaits
from ...language.intents import Kind
from ...language.wording import Line
from ..evening import Evening
from ..moment import Moment
from ..said import Said
from ..table import secrecy

LESSONS = 8  # prompts that "teach us" coaches
MISSES = 4  # in a row, before a hint is offered


def coach(evening: Evening) -> None:
    game, now = evening.game, evening.moment.key
    if evening.lessons and f"coach.{now}" in evening.wording:
        first_time = not evening.used[f"coach.{now}"] or evening.lessons == LESSONS
        evening.lessons -= 1
        if first_time or game.awaits is not Awaits.MOVE:
            evening.say(f"coach.{now}")
        if game.awaits is Awaits.MOVE and (game.deal or first_time):
            evening.tell(_hint(evening, game.turn) if game.deal else _example(evening, now))
        if not evening.lessons:
            evening.say("help.taught")
    elif game.awaits is Awaits.MOVE and game.deal and (misses := _misses(evening)) and misses % MISSES == 0:
        evening.say("help.memory-off" if _hidden(evening) else "help.offer-hint")


def _misses(evening: Evening) -> int:
    count = 0
    for event in reversed(evening.game.history):
        if isinstance(event, e.Handed | e.Missed) and event.seat == evening.game.turn:
            if isinstance(event, e.Handed):
                break
            count += 1
    return count


def _hidden(evening: Evening) -> bool:
    return evening.game.whole_families and not evening.memory_help


def _hint(evening: Evening, seat: str) -> list[Line]:
    if seat in evening.game.setup.bots and secrecy.has_secrets(evening.game.setup):
        return [evening.line("hand.hidden", seat=seat)]
    if _hidden(evening):
        return [evening.line("help.memory-off")]
    move = None if evening.game.over else bots.hint(evening.game.view(seat), evening.chance())
    if not move:
        return [evening.line("help.no-hint", to=seat)]
    return [evening.line("help.hint", to=seat, words=evening.teller.words_for(move))]


def _example(evening: Evening, now: str) -> list[Line]:
    """A child will say the example, so it is a good move of her own, or else names no card."""
    game, lines = evening.game, [evening.line(f"help.{now}")]
    if evening.moment not in (Moment.MOVE, Moment.FAMILY, Moment.EXTRA):
        return lines
    if game.deal and not _hidden(evening) and (move := bots.hint(game.view(game.turn), evening.chance())):
        return [*lines, evening.line("help.example", to=game.turn, words=evening.teller.words_for(move))]
    return [*lines, evening.line("help.pattern", target=game.left_of(game.turn))]


def hint(evening: Evening, said: Said) -> None:
    evening.tell(_hint(evening, evening.whose(said)))


def way_on(evening: Evening) -> None:
    """Says what would do just now."""
    now = evening.moment.key
    if evening.match and not evening.dialogue.question and not evening.game.over:
        evening.tell(_example(evening, now))
    elif f"help.{now}" in evening.wording:
        evening.say(f"help.{now}")
    evening.prompt_again(evening.dialogue.question is not None)


def phrases(evening: Evening, said: Said) -> None:
    way_on(evening)
    if not evening.match:
        evening.say("help.set-up")
    elif said.intent.kind is Kind.HELP or evening.moment in (Moment.MOVE, Moment.FAMILY):
        evening.say("help.general")


def teach(evening: Evening, said: Said) -> None:
    evening.lessons = LESSONS
    evening.say("help.teach")
    if evening.match and not evening.game.over:
        coach(evening)


def rules(evening: Evening, said: Said) -> None:
    evening.say("game.rules")
    if evening.game.setup.draw:
        evening.say("company.draw-rules" if evening.asking.has_next_part else "company.duel-rules")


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
