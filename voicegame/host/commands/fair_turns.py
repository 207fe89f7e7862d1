"""Turns that go round: choosing them, and offering them when somebody is left out."""

from dataclasses import dataclass, replace
from functools import partial

from ...games import moves as m
from ...games.rounds import GOES
from ...games.terms import Awaits, HouseRule
from ...language.intents import Kind, Value
from .. import advance
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..news import Say
from ..said import Said

LONG_WAIT = 4  # asks by the others, for each of them


@dataclass(frozen=True)
class Offered:
    why: str  # the host does not give the same reason twice running


def turns(evening: Evening, said: Said) -> None:
    wish = said.intent.value
    if evening.match and wish in (Value.ON, Value.OFFER) and not may_help(evening):
        evening.say("turns.already")
    elif wish == Value.OFFER:
        offer(evening)
    else:
        _choose(evening, wish == Value.ON)


def may_help(evening: Evening) -> bool:
    return evening.has(HouseRule.ROUNDS) and not evening.game.setup.rounds


def offer(evening: Evening) -> None:
    def yes() -> None:
        _choose(evening, True)
        evening.prompt_again()

    evening.dialogue.interrupt(
        Question(
            Say("turns.offer"),
            yes=yes,
            no=evening.never_mind,
            on={Kind.TURNS: partial(turns, evening)},  # in place of this question, and not on top of it
            claims=lambda said: said.intent.kind is Kind.TURNS,
            wait=WAIT,
        )
    )


def _choose(evening: Evening, on: bool) -> None:
    evening.choose(rounds=on)
    if last := evening.settings.last_table:
        evening.prefer(last_table=replace(last, rounds=on))
    evening.say("turns.round" if on else "turns.printed")
    if evening.has(HouseRule.ROUNDS):
        advance.play(evening, m.SetRounds(on))


def mention(evening: Evening, seat: str, why: str = "young") -> None:
    """It is a remark and not a question, so that play is not held up."""
    settled = evening.recall(Offered) == Offered(why) or evening.plan.rounds is False
    if may_help(evening) and len(evening.people) > 1 and not settled:
        evening.note(Offered(why))
        evening.say(f"turns.{why}", seat=seat)


def notice(evening: Evening) -> None:
    """Looks for somebody who is out of Part One, or has waited too long."""
    game = evening.game
    if game.over or game.whole_families or game.awaits is not Awaits.MOVE or not may_help(evening):
        return
    askers = [event.seat for event in reversed(game.history) if isinstance(event, GOES)]
    others = [seat for seat in evening.people if seat not in (*game.computers, game.turn)]
    out = [seat for seat in others if game.table.size(seat) == 0 and not game.table.pile]
    long = LONG_WAIT * max(len(game.seats) - 1, 2)
    if waiting := out or [seat for seat in others if len(askers) >= long and seat not in askers[:long]]:
        mention(evening, waiting[0], "out" if out else "waiting")
