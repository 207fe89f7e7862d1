"""Takes a line to whatever deals with it: the pending question, or else its handler in routes.py."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..games.game import Illegal
from ..games.terms import Reason
from ..language.intents import Kind
from . import hooks, refusals, routes
from .evening import Evening, Handler
from .moment import ASKED
from .routes import Route, Sort, When
from .said import Said, Source


def allows(evening: Evening, said: Said) -> bool:
    """Could the line have any effect just now?"""
    found = routes.of(said.intent)
    return _allowed(evening, said, found) or bool(evening.dialogue.question and found.sort is Sort.ANSWER)


def route(evening: Evening, said: Said) -> None:
    """One line, and each further phrase in the same breath."""
    evening.draft.fleeting = said.intent.kind in (Kind.REPEAT, Kind.NONE, Kind.UNCLEAR)
    with refusals.in_words(evening, said):
        dialogue, question, then = evening.dialogue, evening.dialogue.question, said.intent.then
        if not _through(hooks.AROUND_ROUTING, evening, said):
            return
        while then and then.kind is said.intent.kind and routes.of(then).together:
            then = then.then
        if not then or then.kind is Kind.CARD:
            return
        rest, undisturbed = replace(said, intent=then), dialogue.question in (None, question)
        if then.kind not in evening.parser.tables.talk.requests:
            if undisturbed and _table_may_speak(evening):
                route(evening, rest)
        elif undisturbed:
            route(evening, rest)
        else:
            dialogue.afterwards(lambda: route(evening, rest))


def _through(steps: Sequence[Callable[..., bool]], evening: Evening, said: Said) -> bool:
    if steps:
        return steps[0](evening, said, partial(_through, steps[1:]))
    _handle(evening, said)
    return True


def _handle(evening: Evening, said: Said) -> None:
    found, dialogue = routes.of(said.intent), evening.dialogue
    allowed = _allowed(evening, said, found)
    command = allowed and found.sort in (Sort.COMMAND, Sort.QUERY)
    if (not command or (dialogue.question and dialogue.question.claims(said))) and dialogue.offer(said):
        return
    if not allowed:
        evening.prompt_again(not said.spoken) if dialogue.paused else routes.UNROUTED.handler(evening, said)
        return
    for step in hooks.BEFORE_HANDLING:
        if not (changed := step(evening, said)):
            return
        said = changed
    found = routes.of(said.intent)
    if found.when is When.REAL_CARDS and not evening.real:
        if not said.spoken:
            raise Illegal(Reason.DEALT)
    elif found.sort is Sort.QUERY:
        _query(evening, said, found.handler)
    else:
        found.handler(evening, said)


def _allowed(evening: Evening, said: Said, found: Route) -> bool:
    if found.when is When.ALWAYS:
        return True
    if evening.dialogue.paused:
        return bool(evening.match) and found.sort is Sort.QUERY and not said.spoken
    return bool(evening.match) or found.when is When.UNPAUSED


def _table_may_speak(evening: Evening) -> bool:
    if not evening.match or evening.dialogue.paused:
        return False
    return evening.game.over or evening.game.awaited not in evening.game.computers


def _query(evening: Evening, said: Said, handler: Handler) -> None:
    draft, question, first = evening.draft, evening.dialogue.question, len(evening.draft.lines)
    touched = said.source is Source.TOUCH
    draft.only_for = said.seat if touched else None  # asked in silence, so answered in silence
    try:
        handler(evening, said)
    finally:
        draft.only_for = None
    if not touched and evening.dialogue.question is question:
        evening.prompt_again(bool(question) or evening.moment in ASKED)
        hearers = [line.to for line in draft.lines[first:]]
        if hearers and not evening.plan.refereed and not any(map(evening.aloud, hearers)):
            evening.say("hand.told", seat=hearers[0])  # or the table would think that it went unheard
