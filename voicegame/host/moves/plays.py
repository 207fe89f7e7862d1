"""Turns what a player said into an ask, a lay or a draw."""

from dataclasses import dataclass
from functools import partial

from ...games import events as e
from ...games import moves as m
from ...games.cards import WHOLE, Card
from ...games.game import Illegal
from ...games.terms import Awaits, Reason
from ...language.en.words import PLEASE, mentions
from ...language.intents import Kind
from .. import advance, courtesy, hints
from ..dialogue import Question
from ..evening import Evening, GameNote
from ..moment import Moment
from ..news import Say
from ..said import Said, Source
from ..umpire import typed
from . import doubts, step_by_step


@dataclass(frozen=True)
class Begun(GameNote):
    """An ask broke off before its card, at this step of the game."""

    step: int
    name: str | None
    please: bool
    verb: bool  # so a line with another is a new ask


def ask(evening: Evening, said: Said) -> None:
    begun = evening.recall(Begun)
    if begun and begun.step == len(evening.playing.steps) and not (begun.verb and said.intent.verb):
        said = said.meaning(please=begun.please or said.intent.please, name=said.intent.name or begun.name)
    game, intent = evening.asking, said.intent
    assert intent.card
    if game.over:
        raise Illegal(Reason.OVER)
    if game.asked:
        if (intent.card, intent.name or game.asked.target) != (game.asked.card, game.asked.target):
            typed.missed_answer(evening, (said, ask))
        return
    if game.awaits not in (Awaits.MOVE, Awaits.THANKS, Awaits.DECLARE):
        raise Illegal(Reason.NOT_NOW)
    if not courtesy.lets_ask(evening, said, ask):
        return
    evening.note(advance.Attempt(len(evening.playing.steps), said))
    targets = game.targets(game.turn)
    if doubts.clear_up(evening, said, ask):
        return
    if intent.member == WHOLE and not game.whole_families:
        doubts.which_card(evening, said, ask)
        return
    if not intent.name and len(targets) != 1:
        doubts.whom(evening, said, ask)
        return
    made = m.Ask(intent.name or targets[0], intent.card, intent.please is not False, said.spoken)
    fault = game.fault(made)
    if said.led and fault:
        advance.refuse(evening, fault)
        step_by_step.ask_family(evening, ask)
        return
    if said.spoken and not said.checked and fault and game.forfeits(fault):
        doubts.check(evening, said, Say("ask.sure", card=intent.card), ask)
        return
    doubts.make(evening, said, made)
    if game.asked and said.source is Source.TOUCH:
        evening.say("waiting.answer", seat=game.awaited, card=game.at_stake)


def lay(evening: Evening, said: Said) -> None:
    assert said.intent.card
    if evening.game.over:
        raise Illegal(Reason.OVER)
    if said.intent.name not in (None, evening.game.turn) and not said.intent.own:
        if not said.spoken:  # "Ben, play deer three" is advice
            evening.say("table.turn", seat=evening.game.turn)
        return
    evening.note(advance.Attempt(len(evening.playing.steps), said))
    if doubts.clear_up(evening, said, lay):
        return
    if said.intent.member != WHOLE:
        doubts.make(evening, said, m.Lay(said.intent.card))
    elif only := _only_one(evening, said.intent.family):
        advance.play(evening, m.Lay(only), unheard=True)
    else:
        doubts.which_card(evening, said, lay)


def _only_one(evening: Evening, family: str | None) -> Card | None:
    """ "I play my deer" is enough from a player who holds just one."""
    game = evening.game
    held = [card for card in game.table.hand(game.turn) if card.family == family]
    return held[0] if game.deal and len(held) == 1 else None


def card(evening: Evening, said: Said) -> None:
    """A card by itself is a move when typed. Spoken, it is only talk."""
    if not said.spoken:
        move(evening, said.meaning(kind=evening.parser.move))


def move(evening: Evening, said: Said) -> None:
    (ask if said.intent.kind is Kind.ASK else lay)(evening, said)


def yes(evening: Evening, said: Said) -> None:
    match evening.game.awaits:
        case Awaits.ANSWER:
            typed.answer(evening, said)
        case Awaits.CLAIM:
            courtesy.claim(evening, said)
        case Awaits.DRAW if evening.game.deal:
            advance.play(evening, m.Draw())
        case Awaits.DRAW:
            _how_many(evening)
        case Awaits.EXTRA if (
            len(choices := evening.game.choices(evening.game.turn)) == 1 and evening.game.deal
        ):
            advance.play(evening, choices[0], unheard=True)
        case Awaits.EXTRA:
            evening.say("ask.which-lay")
        case _:
            unheeded(evening, said)


def no(evening: Evening, said: Said) -> None:
    match evening.game.awaits:
        case Awaits.ANSWER:
            typed.answer(evening, said)
        case Awaits.CLAIM:
            advance.play(evening, m.Waive())
        case Awaits.DRAW | Awaits.EXTRA:
            advance.play(evening, m.Pass())
        case _:
            unheeded(evening, said)


def name(evening: Evening, said: Said) -> None:
    if evening.game.awaits is Awaits.OPENER:
        start(evening, said)
    else:
        unheeded(evening, said)


def start(evening: Evening, said: Said) -> None:
    game = evening.game
    if said.spoken and (any(isinstance(event, e.Played | e.Opened) for event in game.history)):
        return
    advance.play(evening, m.Start(said.intent.name or said.seat or game.turn))


def pass_(evening: Evening, said: Said) -> None:
    game, stuck = evening.game, said.intent.name if said.intent.kind is Kind.STUCK else None
    if game.awaits is Awaits.EXTRA and stuck == game.left_of(game.turn) and not game.deal:
        advance.play(evening, m.Pass())  # the extra lay was let go in silence
    if stuck in (None, game.turn):
        advance.play(evening, m.Pass())
    else:
        unheeded(evening, said)


def drew(evening: Evening, said: Said) -> None:
    if evening.game.awaits is Awaits.DRAW or (said.intent.kind is Kind.DREW and evening.asking.may_draw):
        advance.play(evening, m.Draw(said.intent.numbers[0]))
    elif said.intent.kind is Kind.NUMBER:
        unheeded(evening, said)


def _how_many(evening: Evening) -> None:
    game, on = evening.game, dict.fromkeys((Kind.NUMBER, Kind.DREW), partial(drew, evening))
    counts = [str(n + 1) for n in range(game.table.pile)]
    evening.dialogue.ask(Question(Say("ask.drawn"), Moment.NUMBER, on=on, seat=game.turn, choices=counts))


def family(evening: Evening, said: Said) -> None:
    if any(isinstance(event, e.FamilyHome) for event in evening.game.history[-8:]):
        if not evening.draft.lines:  # if the lay came in the same breath, the host has cheered already
            evening.say("end.cry")
    else:
        unheeded(evening, said)


def unheeded(evening: Evening, said: Said) -> None:
    """Table talk is let pass in silence, but a typed line was meant for the host."""
    please, verb = mentions(said.text, PLEASE), evening.parser.holds("broken-off", said.text, at_end=True)
    broken_off = evening.match and (verb or (please and said.intent.kind is Kind.NAME))
    if broken_off and (please or not said.spoken):
        evening.note(Begun(len(evening.playing.steps), said.intent.name, please, verb))
    if said.intent.kind is Kind.UNCLEAR:
        step_by_step.stumble(evening, "refuse.unclear", move)
    elif said.spoken or said.intent.then or (said.intent.kind is Kind.NONE and said.intent.thanks):
        return
    elif broken_off and evening.moment is Moment.MOVE:
        evening.say("refuse.broken-off")
    elif said.intent.kind is Kind.NONE:
        evening.say("refuse.nonsense")
        hints.way_on(evening)
    else:
        hints.way_on(evening)


def one_card(evening: Evening, said: Said) -> None:
    evening.say(f"refuse.{said.intent.kind}")
