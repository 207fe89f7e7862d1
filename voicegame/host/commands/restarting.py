"""Finishing a game, and dealing another: the same again, another game, or another pack."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from ...games import moves as m
from ...games.cards import Pack
from ...games.game import Illegal
from ...games.seats import Setup
from ...games.terms import HouseRule, Reason
from ...language.intents import Kind, Value
from .. import advance
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said
from ..setup import choices, dictate_pack, next_game, opening, word_list
from ..table.plan import check_size


def finish(evening: Evening, said: Said) -> None:
    if evening.game.over:
        raise Illegal(Reason.OVER)
    evening.confirm(said, Say("ask.finish"), lambda: advance.play(evening, m.Finish()))


def _restart(evening: Evening, said: Said, setup: Setup, without: Sequence[str] = ()) -> None:
    def deal() -> None:
        word_list.leave_out(evening, [*without, *evening.game.lost])
        next_game.deal(evening, setup)

    check_size(setup)
    _leave(evening, said, deal)


def _leave(evening: Evening, said: Said, act: Callable[[], None]) -> None:
    """A game that is under way is not left without a check."""
    if evening.game.over:
        act()
    else:
        evening.confirm(said, Say("ask.again"), act)


def again(evening: Evening, said: Said) -> None:
    setup = word_list.next_words(evening, next_game.table(evening))
    _restart(evening, said, replace(setup, seats=(*setup.seats[1:], setup.seats[0])))


def with_pile(evening: Evening, said: Said) -> None:
    if not evening.has(HouseRule.DRAW) or (evening.game.setup.draw and not evening.game.over):
        raise Illegal(Reason.NO_DRAW)
    setup = replace(next_game.table(evening), draw=True)
    if evening.playing.begun:
        _restart(evening, said.to_be_checked(), setup)
    else:
        next_game.deal(evening, setup)


def leave_out(evening: Evening, said: Said) -> None:
    """A game that is under way goes on without those families. Any other is dealt afresh."""

    def which(reply: Said) -> bool:
        if reply.intent.family:
            leave_out(evening, reply)
        return bool(reply.intent.family)

    if said.intent.own:  # "I lost Mrs Bun" is also said when she is taken
        said = said.to_be_checked()
    named = takewhile(lambda intent: intent.kind is said.intent.kind, said.intent.phrases)
    if not (families := [*dict.fromkeys(intent.family for intent in named if intent.family)]):
        on = {Kind.CARD: which, Kind.LEAVE_OUT: which}
        evening.dialogue.ask(Question(Say("ask.which-lost"), Moment.WHICH, on=on, no=evening.prompt_again))
    elif evening.playing.begun and not evening.game.over:
        _lose(evening, said, families)
    else:
        setup = next_game.table(evening)
        _restart(evening, said, replace(setup, pack=setup.pack.without(families)), without=families)


def _lose(evening: Evening, said: Said, families: Sequence[str]) -> None:
    def act() -> None:
        for family in families:
            advance.upheave(evening, m.Lose(family))
        game = evening.game
        if not game.over and any(game.ledger.holders[seat].size is None for seat in game.seats):
            evening.say("company.uncounted")

    if gone := set(families).intersection(evening.game.lost):
        raise Illegal(Reason.LOST, evening.game.pack[min(gone)].cards[0])
    evening.playing.after([m.Lose(family) for family in families])  # so that all of them go, or none
    names = [evening.teller.family(family, "whole") for family in families]
    evening.confirm(said, Say("ask.lose", names=names), act)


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
        _leave(evening, said.to_be_checked(), act)
    else:
        act()


def new_game(evening: Evening, said: Said) -> None:
    def act() -> None:
        opening.put_away(evening)
        evening.choose(**vars(evening.plan.afresh()))
        choices.ask_next(evening)

    _leave(evening, said, act)
