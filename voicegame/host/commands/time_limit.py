"""A time limit: setting it, calling the last round, and stopping on time."""

from dataclasses import replace

from ...games import moves as m
from ...language.intents import Value
from .. import advance
from ..evening import Evening
from ..moment import Moment
from ..said import Said
from ..setup import choices, next_game
from ..table.clock import Clock


def minutes(evening: Evening, said: Said) -> None:
    count = sum(said.intent.numbers)  # an hour and a half is sixty and thirty
    if not count:
        evening.clock = None
        evening.say("clock.off")
        return
    more = said.intent.value == Value.MORE
    if more and evening.clock:
        count += max(round(evening.clock.remaining / 60), 0)
    clock = evening.clock = Clock(60 * count)
    if evening.match and not evening.playing.begun:
        setup = next_game.table(evening)
        if clock.fitted(setup) != setup:
            next_game.deal(evening, setup)
            return
    evening.say("clock.set", count=count)
    if evening.moment is Moment.LENGTH:
        choices.ask_next(evening)


def time_left(evening: Evening, said: Said) -> None:
    if clock := evening.clock:
        count = round(clock.remaining / 60)
        evening.say("clock.left" if count > 0 else "clock.nearly", count=count)
    else:
        evening.say("clock.off")


def watch(evening: Evening) -> None:
    clock = evening.clock
    if not (clock and evening.match and clock.due(evening.game)) or evening.dialogue.paused:
        return
    if not clock.up:
        evening.clock = replace(clock, called=True)
        evening.say("clock.last-round", sound="turn")
        return
    evening.clock = None
    evening.say("clock.up")
    advance.play(evening, m.TimeUp())
