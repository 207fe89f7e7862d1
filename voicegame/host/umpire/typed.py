"""Real cards, typed or touched: takes the table's answers as certain, and queries what cannot be true."""

from contextlib import suppress
from dataclasses import replace

from ...games import moves as m
from ...games.cards import WHOLE
from ...games.game import Illegal
from ...games.match import Step
from ...games.terms import Awaits, Reason
from ...language.intents import Kind
from .. import advance, courtesy
from ..dialogue import Question, Timer
from ..evening import Evening, Handler
from ..moment import Moment
from ..news import Say
from ..said import Said
from . import spoken

ANSWER_WAIT = 15.0  # seconds of quiet before the host asks what the answer was
ANSWERS = (Kind.HERE_YOU_ARE, Kind.NOT_AT_HOME)
PLAY = (*ANSWERS, Kind.ASK, Kind.LAY, Kind.STUCK, Kind.THANKS, Kind.DECLARE)
HAS = {
    Kind.HERE_YOU_ARE: True,
    Kind.YES: True,
    Kind.THANKS: True,
    Kind.FOUND: True,
    Kind.NOT_AT_HOME: False,
    Kind.NO: False,
}


def answer(evening: Evening, said: Said) -> None:
    match, has = evening.playing, HAS[said.intent.kind]
    index = match.last(m.Answer)
    if evening.game.awaits is Awaits.ANSWER:
        advance.play(evening, m.Answer(has))
    elif (
        index is not None
        and match.steps[index] is match.latest
        and match.steps[index].plain == m.Answer(not has)
    ):
        mend(evening, said, m.Answer(has, misread=True), index)  # "Not at home. Oh, here she is"
    elif not said.spoken and not match.setup.real:
        raise Illegal(Reason.NOT_NOW)


def play_on(evening: Evening, said: Said) -> Said | None:
    """A line of play lets whatever the host had asked lapse. None if it has been dealt with too."""
    if said.intent.kind not in PLAY or not evening.real or evening.game.over:
        return said
    evening.dialogue.lapse(said)
    game, kind = evening.game, said.intent.kind
    answers_held_ask = game.awaits is Awaits.CLAIM and evening.asking.debt and evening.asking.debt.held
    if (game.awaits is Awaits.CLAIM and kind is Kind.ASK) or (answers_held_ask and kind in ANSWERS):
        advance.play(evening, m.Waive())
    elif game.awaits is Awaits.DRAW and kind in (Kind.ASK, Kind.DECLARE):
        advance.play(evening, m.Pass())
    # The words are certain, but not who said them.
    if not spoken.sure_of_turn(evening) or (game.awaits is Awaits.OPENER and kind is Kind.ASK):
        spoken.follow(evening, spoken.read(evening, said))
        return None
    return said


def timer(evening: Evening) -> Timer | None:
    return (ANSWER_WAIT, lambda: missed_answer(evening)) if evening.moment is Moment.ANSWER else None


def missed_answer(evening: Evening, held: tuple[Said, Handler] | None = None) -> None:
    """`held` is the ask that came instead, and how to play it."""
    game, attempt = evening.asking, evening.recall(advance.Attempt)
    if held and attempt and (answer := attempt.said.answer):
        # A second ask with no answer shows that the question about the first was never answered either.
        advance.amend(evening, attempt.step - 1)
        for line in (attempt.said, answer, held[0]):
            spoken.take_in_silence(evening, line)
        return

    # Such answers are more likely about the ask that came instead. Nobody asks themselves.
    about_held = [Kind.HERE_YOU_ARE, Kind.THANKS] if held else []
    if held and held[0].intent.name == game.awaited:
        about_held.append(Kind.NOT_AT_HOME)

    def reply(said: Said) -> None:
        kind = said.intent.kind
        has = HAS[kind]
        advance.play(evening, m.Answer(has))
        # If the host missed the answer, it may well have missed the thanks.
        if (not has or courtesy.thank(evening)) and evening.game.awaits is Awaits.MOVE and held:
            held[1](evening, replace(held[0], answer=said if kind is Kind.NOT_AT_HOME else None))

    def lapse(_: Said) -> None:
        if held:
            spoken.take_in_silence(evening, held[0])

    prompt = Say("ask.answer", seat=game.awaited, card=game.at_stake)
    on = {kind: reply for kind in HAS if kind not in about_held}
    evening.dialogue.ask(Question(prompt, Moment.ANSWER, on=on, seat=game.awaited, lapse=lapse))


def query(evening: Evening, doubted: advance.Doubted, said: Said) -> None:
    """Suspects its own hearing, quotes it, and lets the table decide."""
    game, move = evening.game, doubted.move
    heard = [
        line.text for event in doubted.doubt.evidence for line in evening.teller.about(event, "evidence")
    ]
    because = Say("doubt.because", evidence=heard or [evening.wording.phrase("doubt.counting")])
    evening.note(advance.Why(because))

    def reply(answered: Said) -> bool:
        kind = answered.intent.kind
        if isinstance(move, m.Answer) and kind in HAS:
            if HAS[kind] == move.has:
                _insist(evening, move)
            else:
                # A spoken answer may have been misheard, so only an owned-up one is a misreading.
                advance.play(evening, m.Answer(HAS[kind], misread=kind is Kind.FOUND or not said.spoken))
            if HAS[kind] and said.intent.thanks:
                courtesy.thank(evening)
        elif kind is Kind.YES or (kind, answered.intent.card) == (said.intent.kind, said.intent.card):
            _insist(evening, move)
        elif kind is Kind.NO and isinstance(move, m.Ask):
            advance.play(evening, m.Concede(move))
        elif kind is Kind.NO:
            evening.never_mind()
        else:
            return False
        return True

    def lapse(line: Said) -> None:
        thought_better = isinstance(move, m.Ask | m.Lay | m.Pass) and line.intent.kind is evening.parser.move
        if not thought_better:
            with suppress(Illegal):
                advance.play(evening, m.Insist(move))

    denied = isinstance(move, m.Answer) and not move.has
    if isinstance(move, m.Answer):
        key, card = "doubt.denied" if denied else "doubt.handed", game.at_stake
    else:
        key, card = ("doubt.ask", move.card) if isinstance(move, m.Ask) else ("doubt.other", None)
    evening.tell(because)
    prompt = Say(key, seat=game.awaited, card=card)
    evening.dialogue.ask(
        Question(prompt, Moment.ANSWER if denied else Moment.YES_NO, otherwise=reply, lapse=lapse)
    )


def declare(evening: Evening, said: Said) -> None:
    game, family = evening.asking, said.intent.family
    assert family
    if game.asked and game.asked.card.family == family and said.intent.name in (None, game.turn):
        advance.play(evening, m.Answer(True))  # the hand-over itself went unheard
        courtesy.thank(evening)
    if game.over or (game.whole_families and not said.intent.name):
        return  # said of the last family of Part One, which the umpire had worked out already
    seat = said.intent.name or said.seat or game.declarer(family)
    move = (m.PutDown if game.followed else m.Declare)(seat, family)
    advance.play(evening, m.Insist(move) if game.awaits is Awaits.DECLARE else move)
    if said.intent.then and said.intent.then.member == WHOLE:  # "the Buns and the Chips"
        declare(evening, said.meaning(name=move.seat, family=said.intent.then.family, then=None))


def declare_some(evening: Evening, said: Said) -> None:
    def which(reply: Said) -> bool:
        if family := reply.intent.family:
            declare(evening, said.meaning(family=family))
        return bool(family)

    evening.dialogue.ask(
        Question(Say("ask.which-family"), Moment.WHICH, on={Kind.CARD: which, Kind.DECLARE: which})
    )


def mend(evening: Evening, said: Said, move: m.Move, instead_of: int | None = None) -> None:
    """A correction is the table's word already, so only the hearing of it is checked."""

    def act() -> None:
        if instead_of is None:
            _insist(evening, move)
        else:
            advance.amend(evening, instead_of, [m.Insist(move)], _told_by_table, Say("doubt.mended"))

    evening.confirm(said, Say("ask.mend", text=said.text), act)


def _told_by_table(step: Step) -> bool:
    return isinstance(step.plain, m.Declare | m.Count)


def _insist(evening: Evening, move: m.Move) -> None:
    advance.play(evening, m.Insist(move), saying=Say("doubt.mended"))
