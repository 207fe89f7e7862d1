"""Takes a line to whatever deals with it: the pending question, or else its handler in routes.py."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from ..games.game import Illegal
from ..games.terms import Reason
from ..language.intents import Intent, Kind
from ..understand.verdict import MOVES
from . import hooks, refusals, routes
from .evening import Evening, Handler
from .moment import ASKED, Moment
from .routes import Route, Sort, When
from .said import Said, Source


def allows(evening: Evening, said: Said) -> bool:
    """Could the line have any effect just now?"""
    found = routes.of(said.intent)
    return _allowed(evening, said, found) or bool(evening.dialogue.question and found.sort is Sort.ANSWER)


def route(evening: Evening, said: Said) -> None:
    """One line, and each further phrase in the same breath."""
    intent = _in_order(evening, said)
    first = replace(said, intent=intent, text=intent.words or said.text)
    question, in_time = evening.dialogue.question, False
    mover = evening.game.turn if evening.match and intent.kind in MOVES else None
    evening.draft.fleeting = intent.kind in (Kind.REPEAT, Kind.NONE, Kind.UNCLEAR)
    with refusals.in_words(evening, first):
        in_time = _through(hooks.AROUND_ROUTING, evening, first)
    then = intent.then
    while then and then.kind is intent.kind and routes.of(then).together:
        then = then.then
    if not then or then.kind is Kind.CARD:
        return
    requests = evening.parser.tables.talk.requests
    speaker = said.seat or (mover if then.kind in requests and not then.name else None)  # who "me" is
    go_on = partial(_go_on, evening, replace(said, intent=then, seat=speaker))
    undisturbed = evening.dialogue.question in (None, question) or evening.moment is Moment.PAUSED
    if intent.kind not in requests and then.kind not in requests:
        if in_time and undisturbed and _table_may_speak(evening):  # it may be the next speaker's line
            go_on()
    elif undisturbed:
        go_on()
    else:
        evening.dialogue.afterwards(go_on)


def _go_on(evening: Evening, said: Said) -> None:
    """The line so far may have dealt again, without a family or a player that the rest of it names."""
    pack, seats = evening.parser.pack, (None, *evening.parser.names)
    left = [x for x in said.intent.phrases if x.name in seats and (not x.family or x.family in pack)]
    if left:
        route(evening, replace(said, intent=Intent.of(left)))


def _in_order(evening: Evening, said: Said) -> Intent:
    """Settings apply to the rest of their line. A pause comes last, or it would shut out the rest."""

    def early(request: Intent) -> bool:
        found = routes.of(request)
        return found.when in (When.ALWAYS, When.UNPAUSED) and _allowed(evening, said, found)

    phrases = said.intent.phrases
    first = [*takewhile(early, (x for x in phrases if x.kind in evening.parser.tables.talk.requests))]
    phrases = first + [x for x in phrases if x not in first]
    return Intent.of(sorted(phrases, key=lambda phrase: phrase.kind in (Kind.PAUSE, Kind.QUIT)))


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
