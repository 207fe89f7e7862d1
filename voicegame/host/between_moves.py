"""Questions between moves, for which the computer players wait too. A program is never kept waiting."""

from ..games import events as e
from ..games import moves as m
from ..games.terms import Awaits
from ..language.intents import Kind
from . import advance
from .commands import spelling
from .dialogue import Question
from .evening import Evening
from .moment import Moment
from .said import Said


def begin(evening: Evening, just_made: bool) -> bool:
    """Puts the question that the last move calls for, if any, and only once. An undo is not `just_made`."""
    match, game = evening.playing, evening.game
    moves = [step for step in match.steps if not isinstance(step.move, m.Standing)]
    events = moves[-1].events if moves else match.opening
    present = set(evening.people) - game.computers
    if evening.plan.refereed or game.over or not present or evening.interlude_at == len(moves):
        return False
    evening.interlude_at = len(moves)
    words = [event for event in events if isinstance(event, e.Laid) and event.seat in present]
    if e.PartTwoBegun() in events and game.awaited in game.computers:
        _offer_to_stop(evening)
    elif words and just_made and evening.spelling and game.awaits is Awaits.MOVE:
        spelling.invite(evening, words[-1].seat, words[-1].family)
    return evening.dialogue.question is not None


def _offer_to_stop(evening: Evening) -> None:
    def stops(said: Said) -> bool:
        return said.intent.kind is Kind.STOP and not said.spoken  # spoken, it only hushes the host

    def answer(said: Said) -> bool:
        if said.intent.kind is Kind.NO or stops(said):
            advance.play(evening, m.Finish())
        elif said.intent.kind is Kind.ASK:
            evening.say("ask.not-yet", seat=evening.game.turn)
        return said.intent.kind not in (Kind.NONE, Kind.UNCLEAR, Kind.THANKS)

    evening.dialogue.ask(Question([evening.line("ask.part-two")], Moment.YES_NO, answer, claims=stops))
