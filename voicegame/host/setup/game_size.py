"""How big a game is to be: its computer players, its length, and whether it has a pile."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...games.terms import STRENGTHS
from ...language.intents import Kind
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said
from ..table.settings import Length

Choose = Callable[..., None]  # takes fields of the plan, and goes on to the next question


def may_be_short(evening: Evening) -> bool:
    return not (evening.plan.deal or evening.clock) and replace(evening.plan, length=Length.SHORT).works


def choose_unasked(evening: Evening) -> None:
    """A short game, with a pile if there are too few players for one without."""
    plan = evening.plan
    if plan.length is None and not (plan.real or plan.deck or plan.own_pack) and may_be_short(evening):
        evening.say("window.short")
        evening.choose(length=Length.SHORT)
    if plan.rules.too_few(plan.setup(evening.settings)) and replace(evening.plan, draw=True).works:
        evening.choose(draw=True)


def ask_bots(evening: Evening, choose: Choose) -> None:
    people = len(evening.plan.teams)
    least, most = int(people == 1), evening.plan.rules.most_seats - people

    def answer(said: Said) -> None:
        usual, kind = min(evening.plan.rules.lone_bots, most), said.intent.kind
        count = usual if kind is Kind.YES else 0 if kind is Kind.NO else (*said.intent.numbers, 0)[0]
        evening.choose(level=next((x for x in STRENGTHS if x == said.intent.value), evening.plan.level))
        choose(bots=count)

    prompt = Say("set-up.bots" if least else "set-up.bots-or-none", most=most)
    on, counts = dict.fromkeys((Kind.YES, Kind.NO, Kind.NUMBER), answer), map(str, range(least, most + 1))
    evening.dialogue.ask(
        Question(prompt, Moment.NUMBER, on=on, choices=[*counts], explanation=Say("help.bots"))
    )


def ask_length(evening: Evening, choose: Choose) -> None:
    plan = evening.plan
    plans = {length: replace(plan, length=length) for length in Length}
    minutes: dict[str, Any] = {
        key.split("-")[0]: plan.rules.minutes(x.setup(evening.settings))
        for key, x in plans.items()
        if x.works
    }
    if plan.rules.too_few(plan.setup(evening.settings)) and replace(plan, draw=True).works:
        _offer_draw(evening, choose)
        return
    prompt = Say(
        "set-up.length-parts" if plans[Length.PART_ONE].works and not plan.draw else "set-up.length",
        **minutes,
    )
    on = {Kind.LENGTH: lambda said: choose(length=Length(said.intent.value or ""))}
    choices = evening.labels(*(length for length, x in plans.items() if x.works))
    evening.dialogue.ask(Question(prompt, Moment.LENGTH, on=on, choices=choices))


def _offer_draw(evening: Evening, choose: Choose) -> None:
    """In place of the question of length, whose answers still give the printed game."""
    plan, holds = evening.plan, evening.parser.holds

    def answer(said: Said) -> bool:
        kind, text = said.intent.kind, said.text
        printed = kind is Kind.NO or holds("no-pile", text)
        draw = not printed and (kind is Kind.YES or holds("a-pile", text))
        if kind is Kind.LENGTH:
            choose(length=Length(said.intent.value or ""), draw=draw)
        elif printed or draw:
            choose(length=Length.SHORT if holds("shorter", text) else Length.FULL, draw=draw)
        return kind is Kind.LENGTH or printed or draw

    minutes = plan.rules.minutes(replace(plan, draw=True).setup(evening.settings))
    prompt = Say("company.offer-draw", full=minutes)
    evening.dialogue.ask(
        Question(
            prompt,
            Moment.LENGTH,
            otherwise=answer,
            choices=evening.labels("yes", "no"),
            explanation=Say("help.draw-offer"),
        )
    )
