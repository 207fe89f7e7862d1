"""The course of the evening: pausing, finishing, playing again, leaving and coming back."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from ...games import moves as m
from ...games.cards import Pack
from ...games.game import Illegal, Setup
from ...games.terms import HouseRule, Reason
from ...language.intents import Kind, Value
from .. import advance
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..said import Hush, Quit, Said, SeatFreed
from ..setup import choices, dictate_pack, next_game, opening
from ..table.plan import check_size
from . import seating


def pause(evening: Evening, said: Said) -> None:
    prompt = evening.line("prompt.paused")
    evening.dialogue.pause(prompt)
    evening.tell([prompt])


def carry_on(evening: Evening, said: Said | None = None) -> None:
    if evening.dialogue.paused:
        evening.dialogue.carry_on()
        evening.say("evening.carry-on")
    evening.prompt_again()


def quit_(evening: Evening, said: Said) -> None:
    if said.intent.name and len(evening.people) > 1 and not evening.dialogue.paused:  # "Goodnight, Tom"
        if not seating.empty_chair(evening, said):
            seating.leave(evening, _unsure(said))
        return
    evening.confirm(said, evening.line("ask.quit"), lambda: evening.draft.happenings.append(Quit()))


def repeat(evening: Evening, said: Said) -> None:
    evening.tell(evening.last_said)
    evening.prompt_again(not evening.last_said)


def stop(evening: Evening, said: Said) -> None:
    evening.draft.happenings.append(Hush())


def finish(evening: Evening, said: Said) -> None:
    if evening.game.over:
        raise Illegal(Reason.OVER)
    evening.confirm(said, evening.line("ask.finish"), lambda: advance.play(evening, m.Finish()))


def _restart(evening: Evening, said: Said, setup: Setup) -> None:
    check_size(setup)
    _leave(evening, said, lambda: next_game.deal(evening, setup))


def _leave(evening: Evening, said: Said, act: Callable[[], None]) -> None:
    """A game that is under way is not left without a check."""
    if evening.game.over:
        act()
    else:
        evening.confirm(said, evening.line("ask.again"), act)


def _unsure(said: Said) -> Said:
    """It may not have been meant to go so far, so it is checked even if it was typed."""
    return replace(said, confirm=True, checked=False)


def again(evening: Evening, said: Said) -> None:
    setup = next_game.table(evening)
    _restart(evening, said, replace(setup, seats=(*setup.seats[1:], setup.seats[0])))


def with_pile(evening: Evening, said: Said) -> None:
    if HouseRule.DRAW not in evening.game.house_rules or (evening.game.setup.draw and not evening.game.over):
        raise Illegal(Reason.NO_DRAW)
    setup = replace(next_game.table(evening), draw=True)
    if evening.playing.begun:
        _restart(evening, _unsure(said), setup)
    else:
        next_game.deal(evening, setup)


def leave_out(evening: Evening, said: Said) -> None:
    """A game that is under way goes on without those families. Any other is dealt afresh."""

    def which(reply: Said) -> bool:
        if named := reply.intent.family and reply.intent.kind in (Kind.CARD, Kind.LEAVE_OUT):
            leave_out(evening, reply)
        evening.prompt_again(reply.intent.kind is Kind.NO)
        return bool(named) or reply.intent.kind is Kind.NO

    if said.intent.own:  # "I lost Mrs Bun" is also said when she is taken
        said = _unsure(said)
    named = takewhile(lambda intent: intent.kind is said.intent.kind, said.intent.phrases)
    if not (families := [*dict.fromkeys(intent.family for intent in named if intent.family)]):
        evening.dialogue.ask(Question([evening.line("ask.which-lost")], Moment.WHICH, which))
    elif evening.playing.begun and not evening.game.over:
        seating.lose(evening, said, families)
    else:
        setup = next_game.table(evening)
        _restart(evening, said, replace(setup, pack=setup.pack.without(families)))


def other_box(evening: Evening, said: Said) -> None:
    if not evening.match and said.intent.value == Value.USUAL:
        if evening.plan.game:
            dictate_pack.remember(evening, evening.plan.game, None)
        evening.choose(other_box=False, deck=None)
        choices.ask_next(evening)
        return
    if not evening.match:  # it is asked about last, once the game is known
        real = True if evening.moment is Moment.CARDS else evening.plan.real
        evening.choose(other_box=True, real=real)
        evening.say("box.later")
        choices.ask_next(evening)
        return
    setup = next_game.table(evening)

    def deal(pack: Pack) -> None:
        evening.choose(deck=pack)
        dictate_pack.keep_for_next_time(evening, setup)
        next_game.deal(evening, replace(setup, pack=pack))

    def act() -> None:
        if said.intent.value == Value.USUAL:
            dictate_pack.remember(evening, setup.game, None)
            deal(evening.plan.pack(setup.game))
        else:
            dictate_pack.ask(evening, setup, deal)

    if evening.playing.begun:
        _leave(evening, _unsure(said), act)
    else:
        act()


def new_game(evening: Evening, said: Said) -> None:
    def act() -> None:
        opening.put_away(evening)
        evening.choose(**vars(evening.plan.afresh()))
        choices.ask_next(evening)

    _leave(evening, said, act)


def hand_over(evening: Evening, said: Said) -> None:
    game, seat = evening.game, evening.whose(said)
    if game.setup.real:
        evening.say("evening.no-computer")
        return

    def act() -> None:
        evening.say("evening.computer", seat=seat)
        advance.play(evening, m.SetComputer(seat, True))

    evening.confirm(said, evening.line("ask.hand-over", seat=seat), act)


def take_over(evening: Evening, said: Said) -> None:
    if said.intent.name and said.intent.name in evening.game.gone:
        seating.welcome(evening, evening.name(said.intent.name))
        return
    away = [
        seat for seat in evening.people if seat in evening.game.computers and said.intent.name in (None, seat)
    ]
    if away:
        evening.say("evening.back", seat=away[0])
        advance.play(evening, m.SetComputer(away[0], False))
    else:
        evening.say("evening.never-left", name=evening.name(evening.whose(said)))


def phones(evening: Evening, said: Said) -> None:
    evening.tell(evening.invitation or [evening.line("phones.off")])


def free_seat(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat

    def act() -> None:
        evening.draft.happenings.append(SeatFreed(seat))
        evening.say("phones.freed", seat=seat)

    if evening.invitation:
        evening.confirm(said, evening.line("ask.free", seat=seat), act)
    else:
        evening.say("phones.off")
