"""Undo, and "No, I said Mrs Bung"."""

from dataclasses import replace

from ..games import events as e
from ..games import moves as m
from ..games.match import Step
from . import plays, turns
from .evening import Evening, Handler, Said


def undo(evening: Evening, said: Said) -> None:
    match = evening.playing
    made = [n for n, step in enumerate(match.steps) if step.by_person and _undoable(step)]
    index = made[-1] if made else match.last(m.Start, m.Correction)
    if index is None:
        evening.say("repair.nothing")
        return
    move, mover = match.steps[index].plain, match.steps[index].seat

    def act() -> None:
        turns.rewind(evening, index)
        if mover in evening.game.computers:  # or their stand-in would play straight on
            turns.play(evening, m.SetComputer(mover, False))
        if isinstance(move, m.Ask | m.Lay):
            evening.say("repair.undone", seat=mover, card=move.card)
        else:
            evening.say("repair.rewound")

    seat = _answerer(evening, index)
    evening.confirm(said, evening.line("ask.undo-answered" if seat else "ask.undo", seat=seat), act, seat)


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
    if not evening.attempt:
        if not said.spoken:
            evening.say("repair.no-attempt")
        return
    (index, first), told = evening.attempt, said.intent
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
        checked=False,
    )

    def act() -> None:
        if played:
            turns.rewind(evening, index)
            evening.say("repair.rewound")
        evening.question = None
        plays.HANDLERS[first.intent.kind](evening, meant)

    seat = _answerer(evening, index)
    key = "ask.change-answered" if seat else "ask.change" if told.card else "ask.change-name"
    prompt = evening.line(key, seat=seat, card=meant.intent.card, name=told.name)
    if played:
        evening.confirm(said, prompt, act, seat)
    else:
        act()


HANDLERS: dict[str, Handler] = {"undo": undo, "correct": correct}
