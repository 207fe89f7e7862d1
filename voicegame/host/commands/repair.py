"""Undo, and "No, I said Mrs Bung"."""

from dataclasses import replace

from ...games import events as e
from ...games import moves as m
from ...games.cards import UNHEARD
from ...games.match import Step
from ...language.intents import Slot
from .. import advance, prompting
from ..evening import Evening
from ..expectations import out_in_the_open
from ..moves import plays
from ..news import Say
from ..said import Said
from ..setup import choices
from ..table import secrecy


def undo(evening: Evening, said: Said) -> None:
    if (question := evening.dialogue.question) and question.undo:
        question.undo()
        return
    if not evening.match:
        choices.go_back(evening)
        return
    match = evening.playing
    made = [
        n
        for n, step in enumerate(match.steps)
        if (step.by_person and _undoable(step)) or isinstance(step.move, m.Upheaval | m.Reseat)
    ]
    index = made[-1] if made else match.last(m.Start, m.Correction)
    if index is None:
        evening.say("repair.nothing")
        return
    move, mover = match.steps[index].plain, match.steps[index].seat
    # The table was never told the card of an ask that broke the rules.
    forfeited = any(isinstance(event, e.Forfeited) for event in match.steps[index].events)
    secret = forfeited and secrecy.has_secrets(match.game.setup)

    def act() -> None:
        if isinstance(move, m.Upheaval | m.Reseat):
            _take_back(evening, index)
            return
        advance.amend(evening, index)
        if mover in evening.game.computers:  # or their stand-in would play straight on
            advance.play(evening, m.SetComputer(mover, False))
        if isinstance(move, m.Ask | m.Lay) and not secret:
            evening.say("repair.undone", seat=mover, card=move.card)
        else:
            evening.say("repair.rewound")

    seat = _answerer(evening, index)
    evening.confirm(said, Say("ask.undo-answered" if seat else "ask.undo", seat=seat), act, seat)


def _take_back(evening: Evening, index: int) -> None:
    """Undoes the coming, going or loss at that step."""
    move = evening.playing.moves[index]
    advance.amend(evening, index)
    game = evening.game
    match move:
        case m.Leave(seat):
            evening.say("company.unleft", seat=seat)
        case m.Lose(family):
            evening.say("company.unlost", family=family)
        case m.Reseat():
            people = [name for seat in game.seats for name in game.sitting(seat) or [game.names[seat]]]
            evening.say("company.unseated", people=people)
    if isinstance(move, m.Upheaval):
        prompting.read_again(evening, *game.names)


def _undoable(step: Step) -> bool:
    # With real cards, "I can't go" takes the place of a lay.
    stuck = any(isinstance(event, e.Stuck) and event.seat == step.seat for event in step.events[:2])
    return stuck or isinstance(step.plain, m.Ask | m.Lay | m.Concede | m.Finish)


def _answerer(evening: Evening, index: int) -> str | None:
    """The person who answered the ask at that step: undoing it cannot unsay their secret."""
    for step in evening.playing.steps[index:]:
        for event in step.events:
            if isinstance(event, e.Handed | e.Missed):
                seat = event.giver if isinstance(event, e.Handed) else event.target
                return seat if seat in evening.people and len(evening.people) > 1 else None
    return None


def correct(evening: Evening, said: Said) -> None:
    index, attempt = evening.playing.last(m.Ask, m.Lay), evening.recall(advance.Attempt)
    if not attempt and index is not None and isinstance(evening.playing.steps[index].move, m.Overheard):
        _correct_overheard(evening, said, index)
        return
    if not attempt:
        if not said.spoken:
            evening.say("repair.no-attempt")
        return
    index, first, told = attempt.step, attempt.said, said.intent
    meant = first.meaning(
        family=told.family or first.intent.family,
        member=told.member or first.intent.member,
        name=told.name or first.intent.name,
        please=told.please or first.intent.please,
        then=None,
    )
    played = any(map(_undoable, evening.playing.steps[index : index + 1]))
    if played and (meant.intent.card, meant.intent.name) == (first.intent.card, first.intent.name):
        if not said.spoken:
            evening.say("repair.as-heard")
        return
    meant = replace(
        meant,
        families=said.families,
        members=said.members,
        confirm=said.confirm and not played,
        guessed=(Slot.MEMBER,) if said.spoken else (),
        checked=False,
    )

    def act() -> None:
        if played:
            advance.amend(evening, index, saying=Say("repair.rewound"))
        evening.dialogue.drop()
        plays.move(evening, meant)

    seat = _answerer(evening, index)
    key = "ask.change-answered" if seat else "ask.change" if told.card else "ask.change-name"
    prompt = Say(key, seat=seat or told.name, card=meant.intent.card)
    if played and (said.confirm or not out_in_the_open(evening.game.setup)):
        evening.confirm(said, prompt, act, seat)
    else:
        act()


def _correct_overheard(evening: Evening, said: Said, index: int) -> None:
    """The table played the move that was meant, so all that has followed it stands."""
    told, first = said.intent, evening.playing.steps[index]
    meant = first.plain
    assert isinstance(meant, m.Ask | m.Lay)
    card = told.card if told.card in evening.game.ledger.pack.cards and told.card else meant.card
    if isinstance(meant, m.Ask) and told.name not in (None, first.seat):
        meant = replace(meant, target=told.name or meant.target)
    move = m.Overheard(replace(meant, card=card), () if card == UNHEARD else ((card, 1.0),))
    advance.amend(evening, index, [move], keep=lambda _: True, saying=Say("repair.changed"))
