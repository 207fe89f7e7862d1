"""The course of the evening: pausing, finishing, playing again, leaving and coming back."""

from collections.abc import Callable
from dataclasses import replace
from statistics import mode

from ..games import moves as m
from ..games.game import Illegal, Setup
from ..games.manners import Mannerly
from . import opening, seating, set_up, turns
from .coaching import whose
from .evening import Evening, Handler, Question, Said
from .plan import Plan, check_size


def pause(evening: Evening, said: Said | None = None) -> None:
    """A pause is a question that only "carry on" answers, so whatever was pending waits behind it."""

    prompt = (evening.line("prompt.paused"),)

    def answer(said: Said) -> bool:
        evening.question = question
        evening.reprompt = not said.spoken
        return True

    question = Question(prompt, "paused", answer, behind=evening.question)
    if not paused(evening):
        evening.question = question
    if said:
        evening.tell(prompt)


def paused(evening: Evening) -> bool:
    return evening.question is not None and evening.question.awaits == "paused"


def carry_on(evening: Evening, said: Said | None = None) -> None:
    if evening.question and paused(evening):
        evening.question = evening.question.behind
        evening.say("evening.carry-on")
    evening.reprompt = True


def quit_(evening: Evening, said: Said) -> None:
    def act() -> None:
        evening.ended = True
        unfinished = evening.match and not evening.game.over
        evening.say("evening.saved" if unfinished and evening.saved else "evening.goodbye")

    evening.confirm(said, evening.line("ask.quit"), act)


def repeat(evening: Evening, said: Said) -> None:
    evening.tell(evening.last_said)
    evening.reprompt = not evening.last_said


def stop(evening: Evening, said: Said) -> None:
    """Any command stops the host's speech, so this one has nothing left to do."""


def finish(evening: Evening, said: Said) -> None:
    if evening.game.over:
        raise Illegal("over")
    evening.confirm(said, evening.line("ask.finish"), lambda: turns.play(evening, m.Finish()))


def _restart(evening: Evening, said: Said, setup: Setup) -> None:
    game = evening.game
    if isinstance(game, Mannerly):
        usual = mode(game.manners.values())
        setup = replace(
            setup, manners=usual, own_manners={s: x for s, x in game.manners.items() if x != usual}
        )
    check_size(setup)
    _leave(evening, said, lambda: opening.deal(evening, setup))


def _leave(evening: Evening, said: Said, act: Callable[[], None]) -> None:
    """A game that is under way is not left without a check."""
    if evening.game.over:
        act()
    else:
        evening.confirm(said, evening.line("ask.again"), act)


def again(evening: Evening, said: Said) -> None:
    game = evening.game
    _restart(evening, said, replace(game.setup, seats=game.clockwise(game.seats[1])))


def leave_out(evening: Evening, said: Said) -> None:
    setup = evening.game.setup
    _restart(evening, said, replace(setup, pack=setup.pack.without([said.intent.family or ""])))


def box(evening: Evening, said: Said) -> None:
    setup = evening.game.setup
    pack = evening.plan.pack(setup.game)

    def deal(names: list[str]) -> None:
        opening.deal(evening, replace(setup, pack=seating.boxed(pack, names)))

    _leave(evening, said, lambda: seating.ask_box(evening, pack, deal))


def new_game(evening: Evening, said: Said) -> None:
    def act() -> None:
        old = evening.plan
        evening.earlier_winners += evening.game.winners
        evening.plan = Plan(
            old.pack, old.own_pack, level=old.level, earphones=old.earphones, refereed=old.refereed
        )
        evening.match = evening.question = None
        set_up.ask_next(evening)

    _leave(evening, said, act)


def hand_over(evening: Evening, said: Said) -> None:
    game, seat = evening.game, whose(evening, said)
    if game.setup.real:
        evening.say("evening.no-computer")
        return

    def act() -> None:
        evening.say("evening.computer", seat=seat)
        turns.play(evening, m.SetComputer(seat, True))

    evening.confirm(said, evening.line("ask.hand-over", seat=seat), act)


def take_over(evening: Evening, said: Said) -> None:
    away = [
        seat for seat in evening.people if seat in evening.game.computers and said.intent.name in (None, seat)
    ]
    if away:
        evening.say("evening.back", seat=away[0])
        turns.play(evening, m.SetComputer(away[0], False))


def phones(evening: Evening, said: Said) -> None:
    evening.tell(evening.invitation or [evening.line("phones.off")])


def free_seat(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat

    def act() -> None:
        evening.freed += (seat,)
        evening.say("phones.freed", seat=seat)

    if evening.invitation:
        evening.confirm(said, evening.line("ask.free", seat=seat), act)
    else:
        evening.say("phones.off")


HANDLERS: dict[str, Handler] = {
    "finish": finish,
    "again": again,
    "leave-out": leave_out,
    "box": box,
    "new-game": new_game,
    "hand-over": hand_over,
    "take-over": take_over,
    "phones": phones,
    "free-seat": free_seat,
}
ANY_TIME: dict[str, Handler] = {
    "pause": pause,
    "carry-on": carry_on,
    "quit": quit_,
    "repeat": repeat,
    "stop": stop,
}
