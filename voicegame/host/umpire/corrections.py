"""Real cards: the table puts the host's record right."""

from ...games import events as e
from ...games import moves as m
from ...games.game import Illegal
from ...games.knowledge.ledger import PILE
from ...games.terms import Reason
from ..evening import Evening
from ..said import Said
from . import spoken, typed


def found(evening: Evening, said: Said) -> None:
    """A denied card has turned up. It is handed over if that was the last answer."""
    intent, steps = said.intent, evening.playing.steps
    misses = [
        (n, event)
        for n, step in enumerate(steps)
        for event in step.events
        if isinstance(event, e.Missed)
        and intent.name in (None, event.target)
        and intent.card in (None, event.card)
    ]
    if not misses:
        evening.say("repair.no-answer")
        return
    index, miss = misses[-1]
    if index == evening.playing.last(m.Answer):
        typed.mend(evening, said, m.Answer(True, misread=True), index)
        return
    typed.mend(evening, said, m.Show(miss.target, miss.card))


def wrong_card(evening: Evening, said: Said) -> None:
    index = evening.playing.last(m.Answer)
    if index is None or evening.playing.steps[index].plain != m.Answer(True):
        evening.say("repair.no-answer")
        return
    typed.mend(evening, said, m.Answer(False, misread=True), index)


def hand_size(evening: Evening, said: Said) -> None:
    game, size = evening.game, said.intent.numbers[0]
    seat = said.intent.name or said.seat or game.awaited
    just_out = (
        not said.intent.name and size == 0 and any(isinstance(event, e.Out) for event in game.history[-2:])
    )
    if game.table.size(seat) != size and not just_out:
        typed.mend(evening, said, m.Count(seat, size))


def pile_size(evening: Evening, said: Said) -> None:
    """Players tell each other that the pile has run out, so overheard it is noted in silence."""
    game, count = evening.game, m.Count(PILE, said.intent.numbers[0])
    if game.table.pile == count.size or not game.has_pile(game.setup):
        evening.prompt_again(not said.spoken)
    elif said.spoken:
        evening.playing.play(m.Overheard(count))
        spoken.stand_by(evening)
    else:
        typed.mend(evening, said, count)


def set_turn(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat
    if seat == evening.game.turn:
        evening.prompt_again(not said.spoken)
    elif evening.game.deal:
        raise Illegal(Reason.DEALT)
    else:
        typed.mend(evening, said, m.SetTurn(seat))


def run(evening: Evening, said: Said) -> None:
    family, numbers = said.intent.family, said.intent.numbers
    assert family
    if evening.game.report()["rows"].get(family) != [min(numbers), max(numbers)]:
        typed.mend(evening, said, m.SetRun(family, min(numbers), max(numbers)))


def undeclare(evening: Evening, said: Said) -> None:
    family = said.intent.family
    if family in evening.asking.laid and said.intent.name in (None, evening.asking.laid[family]):
        typed.mend(evening, said, m.Undeclare(family))
