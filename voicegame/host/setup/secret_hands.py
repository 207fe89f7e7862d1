"""Asks how the hands are to be kept secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...games.seats import Setup
from ...language.intents import Kind, Value
from ..dialogue import Act, Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, OpenWindow, Say
from ..said import Said


def ask(evening: Evening, setup: Setup, then: Act) -> None:
    ways = [Value.PHONES, *[Value.REAL] * (not setup.bots), Value.OPEN, Value.TEAM]
    if _has_a_screen(evening):
        prompt = Say("set-up.channel-screen-bots" if setup.bots else "set-up.channel-screen")
    else:
        prompt = Say("set-up.channel-bots" if setup.bots else "set-up.channel")
    _ask(evening, prompt, Moment.CHANNEL, ways, then)


def ask_again(evening: Evening, then: Act) -> None:
    """For a saved game, whose cards and seats cannot change."""
    prompt = Say("set-up.channel-screen-resumed" if _has_a_screen(evening) else "set-up.channel-resumed")
    _ask(evening, prompt, Moment.CHANNEL, [Value.PHONES, Value.OPEN], then)


def ask_with_cards(evening: Evening, then: Act) -> None:
    """At the screen, one question settles both who deals and how the hands are seen."""
    _ask(evening, Say("set-up.how"), Moment.CARDS, [Value.REAL, Value.PHONES, Value.OPEN, Value.TEAM], then)


def _has_a_screen(evening: Evening) -> bool:
    return evening.plan.window or evening.plan.display


def _ask(evening: Evening, prompt: Say, moment: Moment, ways: Sequence[Value], then: Act) -> None:
    plan, ways = evening.plan, [Value.PEEK] * _has_a_screen(evening) + [*ways]
    changes: dict[str | None, dict[str, Any]] = {
        Value.PEEK: {"peek": True, "window": True},
        Value.PHONES: {"phones": True},
        Value.OPEN: {"open_hands": True},
        Value.REAL: {"real": True},
        Value.TEAM: {"players": ["+".join(plan.players or ())], "bots": plan.bots or None, "earphones": {}},
    }

    def answer(said: Said) -> bool:
        kind, way = said.intent.kind, said.intent.value
        if moment is Moment.CARDS and (kind is Kind.YES or (kind is Kind.CARDS and way != Value.REAL)):
            way = Value.PEEK
        if way == Value.EARPHONES:
            raise CannotDo("set-up.earphones")
        if way == Value.REAL:  # if that cannot be, the table is told why
            replace(plan, real=True).check()
        if way not in ways:
            return False
        replace(plan, **changes[way]).check()
        evening.tell(*[OpenWindow()] * (way == Value.PEEK and not evening.plan.window))
        evening.choose(**changes[way])
        then()
        return True

    explanation = Say("help.channel-screen") if Value.PEEK in ways else None
    choices = evening.labels(*ways)
    evening.dialogue.ask(Question(prompt, moment, otherwise=answer, choices=choices, explanation=explanation))
