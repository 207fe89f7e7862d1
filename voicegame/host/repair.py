"""Undo, and "No, I said Mrs Bung"."""

from dataclasses import replace

from ..games import events as e
from ..games import moves as m
from . import plays, turns
from .evening import Evening, Handler, Said


def undo(evening: Evening, said: Said) -> None:
    match = evening.playing
    # With real cards, "I can't go" takes the place of a lay.
    made = [
        n
        for n, step in enumerate(match.steps)
        if step.by_person
        and (isinstance(step.plain, m.Ask | m.Lay | m.Concede) or _stuck(step.plain, step.events))
    ]
    index = made[-1] if made else match.last(m.Start, m.Correction, m.Finish)
    if index is None:
        evening.say("repair.nothing")
        return
    move = match.steps[index].plain

    def act() -> None:
        turns.rewind(evening, index)
        if isinstance(move, m.Ask | m.Lay):
            evening.say("repair.undone", seat=match.steps[index].seat, card=move.card)
        else:
            evening.say("repair.rewound")

    seat = _answerer(evening, index)
    evening.confirm(said, evening.line("ask.undo-answered" if seat else "ask.undo", seat=seat), act, seat)


def _stuck(move: m.Move, events: tuple[e.Event, ...]) -> bool:
    return (
        isinstance(move, m.Pass) and bool(events) and any(isinstance(event, e.Stuck) for event in events[:2])
    )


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
    played = index < len(evening.playing.steps)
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
