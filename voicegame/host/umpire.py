"""Real cards: takes the table's answers and corrections, and queries what cannot be true."""

from collections.abc import Callable
from contextlib import suppress

from ..games import events as e
from ..games import moves as m
from ..games.cards import WHOLE
from ..games.familou import Familou
from ..games.game import Illegal
from ..language.wording import Line
from . import courtesy, doubts, turns
from .evening import Evening, Handler, Question, Said

ANSWER_WAIT = 15.0  # seconds of quiet before the host asks what the answer was
HAS = {"here-you-are": True, "yes": True, "thanks": True, "found": True, "not-at-home": False, "no": False}


def answer(evening: Evening, said: Said) -> None:
    match, has = evening.playing, HAS[said.intent.kind]
    index = match.last(m.Answer)
    if evening.game.awaits == "answer":
        turns.play(evening, m.Answer(has))
    elif (
        index is not None and index == len(match.steps) - 1 and match.steps[index].plain == m.Answer(not has)
    ):
        _mend(evening, said, m.Answer(has, misread=True), index)  # "Not at home. Oh, here she is"
    elif not said.spoken and not match.setup.real:
        raise Illegal("not-now")


def hand_over(evening: Evening, said: Said) -> bool:
    """The asker's thanks, by itself or with the next move, shows that the card was handed over."""
    if shown := evening.game.awaits == "answer" and said.intent.kind in ("thanks", "ask", "declare"):
        turns.play(evening, m.Answer(True))
    return shown


def missed_answer(evening: Evening, then: Callable[[], None] = lambda: None) -> None:
    game = evening.asking

    def reply(said: Said) -> bool:
        if said.intent.kind not in HAS:
            return False
        has = HAS[said.intent.kind]
        turns.play(evening, m.Answer(has))
        # If the host missed the answer, it may well have missed the thanks.
        if (not has or courtesy.thank(evening)) and evening.game.awaits == "move":
            then()
        return True

    prompt = evening.line("ask.answer", seat=game.awaited, card=game.at_stake)
    evening.put(Question((prompt,), "answer", reply, game.awaited))


def query(evening: Evening, doubted: turns.Doubted, said: Said) -> None:
    """Suspects its own hearing, quotes it, and lets the table decide."""
    game, move = evening.game, doubted.move
    heard = [line.text for event in doubted.doubt.evidence for line in _quoted(evening, event)]
    because = evening.line("doubt.because", evidence=heard or [evening.wording.phrase("doubt.counting")])
    evening.refusal = (because,)

    def reply(answered: Said) -> bool:
        kind = answered.intent.kind
        if isinstance(move, m.Answer) and kind in HAS:
            if HAS[kind] == move.has:
                _insist(evening, move)
            else:
                # A spoken answer may have been misheard, so only an owned-up one is a misreading.
                turns.play(evening, m.Answer(HAS[kind], misread=kind == "found" or not said.spoken))
            if HAS[kind] and (said.intent.thanks or answered.intent.thanks):
                courtesy.thank(evening)
        elif kind == "yes" or (kind, answered.intent.card) == (said.intent.kind, said.intent.card):
            _insist(evening, move)
        elif kind == "no" and isinstance(move, m.Ask):
            turns.play(evening, m.Concede(move))
        elif kind == "no":
            evening.say("ask.as-you-were")
            evening.reprompt = True
        else:
            return False
        return True

    if isinstance(move, m.Answer):
        key, card = "doubt.handed" if move.has else "doubt.denied", evening.asking.at_stake
    else:
        key, card = ("doubt.ask", move.card) if isinstance(move, m.Ask) else ("doubt.other", None)
    evening.tell([because])
    prompt = evening.line(key, seat=game.awaited, card=card)
    evening.put(Question((prompt,), "answer" if key == "doubt.denied" else "yes-no", reply))


def _quoted(evening: Evening, event: e.Event) -> list[Line]:
    return [Line(line.text.rstrip(".")) for line in evening.teller.about(event, "evidence")]


def declare(evening: Evening, said: Said) -> None:
    game, family = evening.asking, said.intent.family
    assert family
    if game.asked and game.asked.card.family == family and said.intent.name in (None, game.turn):
        turns.play(evening, m.Answer(True))  # the hand-over itself went unheard
        courtesy.thank(evening)
    if game.over or (game.whole_families and not said.intent.name):
        return  # said of the last family of Part One, which the umpire had worked out already
    said = said.meaning(name=said.intent.name or said.seat or game.declarer(family))
    if not doubts.clear_up(evening, said, declare, "ask.sure-declare"):
        assert said.intent.name
        move = m.Declare(said.intent.name, family)
        turns.play(evening, m.Insist(move) if game.awaits == "declare" else move)
        if said.intent.then and said.intent.then.member == WHOLE:  # "the Buns and the Chips"
            declare(evening, said.meaning(family=said.intent.then.family, then=None))


def declare_some(evening: Evening, said: Said) -> None:
    def which(reply: Said) -> bool:
        if reply.intent.family and reply.intent.kind in ("card", "declare"):
            declare(evening, said.meaning(family=reply.intent.family))
            return True
        return False

    evening.put(Question((evening.line("ask.which-family"),), "which", which))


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
        _mend(evening, said, m.Answer(True, misread=True), index)
        return
    _mend(evening, said, m.Show(miss.target, miss.card))


def wrong_card(evening: Evening, said: Said) -> None:
    index = evening.playing.last(m.Answer)
    if index is None or evening.playing.steps[index].plain != m.Answer(True):
        evening.say("repair.no-answer")
        return
    _mend(evening, said, m.Answer(False, misread=True), index)


def hand_size(evening: Evening, said: Said) -> None:
    game, size = evening.game, said.intent.numbers[0]
    seat = said.intent.name or said.seat or game.awaited
    just_out = (
        not said.intent.name and size == 0 and any(isinstance(event, e.Out) for event in game.history[-2:])
    )
    if game.table.size(seat) != size and not just_out:
        _mend(evening, said, m.Count(seat, size))


def set_turn(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat
    if seat == evening.game.turn:
        evening.reprompt = not said.spoken
    elif evening.game.deal:
        raise Illegal("dealt")
    else:
        _mend(evening, said, m.SetTurn(seat))


def run(evening: Evening, said: Said) -> None:
    family, numbers = said.intent.family, said.intent.numbers
    assert family
    assert isinstance(evening.game, Familou)
    if evening.game.rows.get(family) != (min(numbers), max(numbers)):
        _mend(evening, said, m.SetRun(family, min(numbers), max(numbers)))


def undeclare(evening: Evening, said: Said) -> None:
    family = said.intent.family
    if family in evening.asking.laid and said.intent.name in (None, evening.asking.laid[family]):
        _mend(evening, said, m.Undeclare(family))


def _mend(evening: Evening, said: Said, move: m.Move, instead_of: int | None = None) -> None:
    """A correction is the table's word already, so only the hearing of it is checked."""

    def act() -> None:
        later = [] if instead_of is None else evening.playing.steps[instead_of:]
        if instead_of is not None:
            turns.rewind(evening, instead_of)
        _insist(evening, move)
        for step in later:  # what the table has said since still stands
            if isinstance(step.plain, m.Declare | m.Count):
                with suppress(Illegal, turns.Doubted):
                    turns.play(evening, step.move)

    evening.confirm(said, evening.line("ask.mend", text=said.text), act)


def _insist(evening: Evening, move: m.Move) -> None:
    first = len(evening.out)
    turns.play(evening, m.Insist(move))
    evening.out.insert(first, evening.line("doubt.mended"))


def _real_only(handler: Handler) -> Handler:
    """With dealt cards these phrases are only table talk."""

    def guarded(evening: Evening, said: Said) -> None:
        if evening.game.setup.real:
            handler(evening, said)
        elif not said.spoken:
            raise Illegal("dealt")

    return guarded


HANDLERS: dict[str, Handler] = {
    "here-you-are": answer,
    "not-at-home": answer,
    "set-turn": set_turn,
    "declare": _real_only(declare),
    "declare-some": _real_only(declare_some),
    "undeclare": _real_only(undeclare),
    "found": _real_only(found),
    "wrong-card": _real_only(wrong_card),
    "hand-size": _real_only(hand_size),
    "run": _real_only(run),
}
