"""A party has a clock, and small guests."""

from dataclasses import replace

from ...games import moves as m
from ...games.terms import Awaits, HouseRule, Manners
from ...language.intents import Value
from .. import advance
from ..evening import Evening
from ..moment import Moment
from ..said import Said
from ..setup import choices, next_game
from ..table.clock import Clock

YOUNG = 7  # years, or under
OVERTIME = 10.0  # seconds allowed for a card that is changing hands


def minutes(evening: Evening, said: Said) -> None:
    count = sum(said.intent.numbers)  # an hour and a half is sixty and thirty
    if not count:
        evening.clock = None
        evening.say("clock.off")
        return
    more = said.intent.value == Value.MORE
    if more and evening.clock:
        count += max(round(min(evening.clock.left, evening.clock.allowed) / 60), 0)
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
        count = round(min(clock.left, clock.allowed) / 60)
        evening.say("clock.left" if count > 0 else "clock.nearly", count=count)
    else:
        evening.say("clock.off")


def due(evening: Evening) -> bool:
    """Has the clock something to say, and is this a fair moment for it?"""
    clock = evening.clock
    if not clock or not evening.match or evening.game.over or evening.dialogue.paused:
        return False
    busy = evening.game.awaits in (Awaits.THANKS, Awaits.CLAIM, Awaits.ANSWER) and clock.left > -OVERTIME
    return not busy and (clock.left <= 0 or (clock.last_round and not clock.called))


def watch_clock(evening: Evening) -> None:
    if not due(evening) or not (clock := evening.clock):
        return
    if clock.left > 0:
        evening.clock = replace(clock, called=True)
        evening.say("clock.last-round", sound="turn")
        return
    evening.clock = None
    evening.say("clock.up")
    advance.play(evening, m.TimeUp())


def age(evening: Evening, said: Said) -> None:
    seat, young = evening.whose(said), said.intent.numbers[0] <= YOUNG
    name, settings = evening.name(seat).casefold(), evening.settings
    evening.prefer(unhurried=sorted({*settings.unhurried, name} if young else {*settings.unhurried} - {name}))
    manners = evening.asking.manners[seat] if HouseRule.MANNERS in evening.game.house_rules else None
    gentler = young and manners == Manners.STRICT
    evening.say("age.gentle" if gentler else "age.young" if young else "age.older", seat=seat)
    if gentler:
        evening.prefer(manners={**settings.manners, name: Manners.GENTLE})
        advance.play(evening, m.SetManners(Manners.GENTLE, seat))
    elif not young and name in settings.unhurried:
        evening.prefer(manners={other: kept for other, kept in settings.manners.items() if other != name})
        if manners == Manners.GENTLE:
            advance.play(evening, m.SetManners(evening.plan.manners or evening.game.usual_manners, seat))
