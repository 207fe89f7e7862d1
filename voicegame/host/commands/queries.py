"""Questions about a hand or the table. None of them changes anything."""

from collections.abc import Callable

from ...games import events as e
from ...games import moves as m
from ...games.cards import UNHEARD, WHOLE
from ...games.terms import Awaits
from ...language.intents import Kind, Value
from ...language.telling import computer_runs
from .. import prompting, results
from ..evening import Evening, Handler
from ..news import News, ReadOut, Say
from ..said import Said
from ..setup import word_list
from ..table import secrecy

MOST_RECAP = 10


def _of_a_hand(lines: Callable[[Evening, Said, str], News]) -> Handler:
    def handler(evening: Evening, said: Said) -> None:
        setup, seat = evening.game.setup, evening.whose(said)
        if seat in setup.bots and secrecy.has_secrets(setup):
            evening.say("hand.hidden", seat=seat)
        elif setup.real and evening.game.secret_hands:
            evening.say("hand.real")
            if said.intent.kind is Kind.OPTIONS:
                evening.say("coach.family" if evening.game.whole_families else "coach.move")
            if evening.memory_help and (cards := evening.game.table.hand(seat)):
                evening.say("hand.known", seat=seat, cards=cards)
        else:
            evening.tell(lines(evening, said, seat))

    return handler


def _hand(evening: Evening, said: Said, seat: str) -> News:
    return (
        ReadOut(lambda teller: teller.hand(seat, said.intent.family))
        if evening.game.deal
        else Say("hand.real")
    )


def _have(evening: Evening, said: Said, seat: str) -> News:
    card = said.intent.card
    if (
        not evening.game.deal
        or card not in evening.game.ledger.pack.cards
        or not card
        or card.member == WHOLE
    ):
        return _hand(evening, said, seat)
    return Say("hand.yes" if evening.game.table.holds(seat, card) else "hand.no", to=seat, card=card)


def _need(evening: Evening, said: Said, seat: str) -> News:
    return ReadOut(lambda teller: teller.needs(seat, said.intent.family))


def _options(evening: Evening, said: Said, seat: str) -> News:
    return ReadOut(lambda teller: teller.options(seat))


hand, have, need, options = map(_of_a_hand, (_hand, _have, _need, _options))


def turn(evening: Evening, said: Said) -> None:
    game = evening.game
    if game.over:
        evening.say("refuse.over")
        return
    team = len(game.sitting(game.turn)) > 1 and game.awaits is Awaits.MOVE
    evening.tell(ReadOut(lambda teller: [teller.turn()]) if team else Say("table.turn", seat=game.turn))
    prompting.tell_waiting(evening)


def score(evening: Evening, said: Said) -> None:
    evening.tell(ReadOut(lambda teller: teller.score()))
    results.tell_tally(evening)


def recap(evening: Evening, said: Said) -> None:
    steps = evening.playing.steps
    starts = [n for n, step in enumerate(steps) if isinstance(step.plain, m.Ask | m.Lay)] or [0]
    count = said.intent.numbers[0] if said.intent.numbers else 1
    latest = steps[starts[-min(max(count, 1), MOST_RECAP, len(starts))] :]
    evening.tell(ReadOut(lambda teller: computer_runs.recap(teller, latest)))


def count(evening: Evening, said: Said) -> None:
    game = evening.game
    seats = [evening.whose(said)] if said.intent.own else [said.intent.name] if said.intent.name else []
    if said.intent.value != Value.PILE:
        evening.tell(ReadOut(lambda teller: teller.sizes(seats or game.seats)))
    if not seats and (game.table.pile or said.intent.value == Value.PILE):
        evening.say("table.pile", count=game.table.pile)


def table(evening: Evening, said: Said) -> None:
    evening.tell(ReadOut(lambda teller: teller.table(said.intent.family)))


def wolf(evening: Evening, said: Said) -> None:
    evening.tell(ReadOut(lambda teller: teller.wolf()))


def call(evening: Evening, said: Said) -> None:
    """If the host has just led the call, the answer is waiting already."""
    if not evening.draft.cued:
        evening.tell(ReadOut(lambda teller: teller.answer_call()))


def spell(evening: Evening, said: Said) -> None:
    """The family named, or else the last one that the host spoke of; to whoever heard that."""
    pack = evening.game.pack
    if said.intent.family:
        _spell(evening, said.intent.family)
        return
    for line in reversed(evening.last_said):
        if named := [
            (line.text.lower().rfind(row.name), row.name)
            for row in pack.families
            if row.name in line.text.lower()
        ]:
            _spell(evening, max(named)[1], line.to)
            return
    if heard := [
        x.card for x in evening.game.history if isinstance(x, e.Asked | e.Played) and x.card != UNHEARD
    ]:
        _spell(evening, heard[-1].family)
        return
    evening.say("help.nothing-to-spell")


def _spell(evening: Evening, family: str, to: str | None = None) -> None:
    evening.note(word_list.Asked(family))
    evening.say("help.spell", to=to, family=family, text=evening.teller.rehearsing().spelt(family))
