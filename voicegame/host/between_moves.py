"""Questions between moves, for which the computer players wait too. None is put under `--json`."""

from dataclasses import dataclass

from ..games import events as e
from ..games import moves as m
from ..games.terms import Awaits
from ..language.intents import Kind
from . import advance
from .commands import spelling
from .dialogue import Question
from .evening import Evening, GameNote
from .news import Say
from .said import Said


@dataclass(frozen=True)
class Asked(GameNote):
    move: int  # the last that has had its chance of a question


def ask(evening: Evening, just_made: bool) -> bool:
    """Puts the question that the last move calls for, if any, and only once. An undo is not `just_made`."""
    match, game = evening.playing, evening.game
    moves = [step for step in match.steps if not isinstance(step.move, m.Standing)]
    events = moves[-1].events if moves else match.opening
    present = set(evening.people) - game.computers
    if evening.plan.refereed or game.over or not present or evening.recall(Asked) == Asked(len(moves)):
        return False
    evening.note(Asked(len(moves)))
    words = [event for event in events if isinstance(event, e.Laid) and event.seat in present]
    if e.PartTwoBegun() in events and game.awaited in game.computers:
        _offer_to_stop(evening)
    elif words and just_made and evening.spelling and game.awaits is Awaits.MOVE:
        spelling.invite(evening, words[-1].seat, words[-1].family)
    return evening.dialogue.question is not None


def _offer_to_stop(evening: Evening) -> None:
    def stops(said: Said) -> bool:
        return said.intent.kind is Kind.STOP and not said.spoken  # spoken, it only hushes the host

    def finish() -> None:
        advance.play(evening, m.Finish())

    def go_on(said: Said) -> bool:
        if stops(said):
            finish()
        return said.intent.kind not in (Kind.NONE, Kind.UNCLEAR, Kind.THANKS)

    too_soon = {Kind.ASK: lambda _: evening.say("ask.not-yet", seat=evening.game.turn)}
    evening.dialogue.ask(Question(Say("ask.part-two"), no=finish, on=too_soon, otherwise=go_on, claims=stops))
