"""One table: each kind of line, when it is allowed, and who handles it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..errors import BadInput
from ..games.game import Illegal
from ..games.terms import Reason
from ..language.intents import Intent, Kind
from . import advance, courtesy
from .commands import (
    coaching,
    memory,
    nicknames,
    preferences,
    queries,
    records,
    renaming,
    repair,
    restarting,
    seating,
    spelling,
    time_limit,
    withdrawing,
)
from .evening import Evening, Handler
from .moment import ASKED
from .moves import doubts, plays
from .said import Said, Source
from .setup import learn_pack, roll_call
from .umpire import corrections, typed


class When(Enum):
    ALWAYS = auto()  # even in a pause
    UNPAUSED = auto()
    IN_GAME = auto()  # and not paused, but for an aside that is typed
    REAL_CARDS = auto()  # the same; with dealt cards it is only table talk


class Sort(Enum):
    PLAY = auto()  # the pending question may take it; if not, play goes on and the question lapses
    ANSWER = auto()  # the pending question may take it
    MEND = auto()  # the same, but it is always meant for the host
    COMMAND = auto()
    ASIDE = auto()  # leaves the game where it is, so the pending question is asked again


@dataclass(frozen=True)
class Route:
    handler: Handler
    sort: Sort
    when: When = When.IN_GAME
    by_phone: bool = False  # a phone may send it at any time, though its page has no button for it
    together: bool = False  # the handler takes all the phrases of its kind that come in a row


ROUTES = {
    Kind.ASK: Route(plays.ask, Sort.PLAY),
    Kind.LAY: Route(plays.lay, Sort.PLAY),
    Kind.STUCK: Route(plays.pass_, Sort.PLAY),
    Kind.HERE_YOU_ARE: Route(typed.answer, Sort.PLAY),
    Kind.NOT_AT_HOME: Route(typed.answer, Sort.PLAY),
    Kind.THANKS: Route(courtesy.thanks, Sort.PLAY),
    Kind.DECLARE: Route(typed.declare, Sort.PLAY, When.REAL_CARDS),
    Kind.CARD: Route(plays.card, Sort.ANSWER),
    Kind.YES: Route(plays.yes, Sort.ANSWER),
    Kind.NO: Route(plays.no, Sort.ANSWER),
    Kind.NAME: Route(plays.name, Sort.ANSWER),
    Kind.START: Route(plays.start, Sort.ANSWER),
    Kind.PASS: Route(plays.pass_, Sort.ANSWER),
    Kind.DREW: Route(plays.drew, Sort.ANSWER),
    Kind.NUMBER: Route(plays.drew, Sort.ANSWER),
    Kind.FAMILY: Route(plays.family, Sort.ANSWER),
    Kind.TWO_CARDS: Route(plays.one_card, Sort.ANSWER),
    Kind.WHICH_FAMILY: Route(plays.one_card, Sort.ANSWER),
    Kind.CLAIM: Route(courtesy.claim, Sort.ANSWER),
    Kind.NO_THANKS: Route(courtesy.no_thanks, Sort.ANSWER),
    Kind.WAIVE: Route(courtesy.waive, Sort.ANSWER),
    Kind.DECLARE_SOME: Route(typed.declare_some, Sort.ANSWER, When.REAL_CARDS),
    Kind.SET_TURN: Route(corrections.set_turn, Sort.ANSWER),
    Kind.HAND_SIZE: Route(corrections.hand_size, Sort.ANSWER, When.REAL_CARDS),
    Kind.FOUND: Route(corrections.found, Sort.MEND, When.REAL_CARDS),
    Kind.WRONG_CARD: Route(corrections.wrong_card, Sort.MEND, When.REAL_CARDS),
    Kind.UNDECLARE: Route(corrections.undeclare, Sort.MEND, When.REAL_CARDS),
    Kind.RUN: Route(corrections.run, Sort.MEND, When.REAL_CARDS),
    Kind.PILE_SIZE: Route(corrections.pile_size, Sort.MEND, When.REAL_CARDS),
    Kind.CORRECT: Route(repair.correct, Sort.MEND),
    Kind.APPEAL: Route(repair.appeal, Sort.MEND),
    Kind.WITHDRAW: Route(withdrawing.withdraw, Sort.MEND, When.ALWAYS),
    Kind.UNDO: Route(repair.undo, Sort.COMMAND, When.UNPAUSED),
    Kind.HAND: Route(queries.hand, Sort.ASIDE, by_phone=True),
    Kind.HAVE: Route(queries.have, Sort.ASIDE, by_phone=True),
    Kind.NEED: Route(queries.need, Sort.ASIDE, by_phone=True),
    Kind.OPTIONS: Route(queries.options, Sort.ASIDE, by_phone=True),
    Kind.TURN: Route(queries.turn, Sort.ASIDE, by_phone=True),
    Kind.SCORE: Route(queries.score, Sort.ASIDE, by_phone=True),
    Kind.RECAP: Route(queries.recap, Sort.ASIDE, by_phone=True),
    Kind.COUNT: Route(queries.count, Sort.ASIDE, by_phone=True),
    Kind.TABLE: Route(queries.table, Sort.ASIDE, by_phone=True),
    Kind.WOLF: Route(queries.wolf, Sort.ASIDE, by_phone=True),
    Kind.WHO_ASKED: Route(memory.who_asked, Sort.ASIDE),
    Kind.LOST: Route(memory.lost, Sort.ASIDE, by_phone=True),
    Kind.KNOW: Route(memory.know, Sort.ASIDE, by_phone=True),
    Kind.ASKED_FOR: Route(memory.asked_for, Sort.ASIDE),
    Kind.CALL: Route(queries.call, Sort.ASIDE),
    Kind.RECORDS: Route(records.tell, Sort.ASIDE, When.ALWAYS),
    Kind.TIME_LEFT: Route(time_limit.time_left, Sort.ASIDE, When.ALWAYS),
    Kind.SPELL: Route(queries.spell, Sort.ASIDE),
    Kind.HINT: Route(coaching.hint, Sort.ASIDE, by_phone=True),
    Kind.WHY: Route(coaching.why, Sort.ASIDE, by_phone=True),
    Kind.RULES: Route(coaching.rules, Sort.ASIDE),
    Kind.HELP: Route(coaching.phrases, Sort.ASIDE, When.ALWAYS),
    Kind.PHRASES: Route(coaching.phrases, Sort.ASIDE, When.ALWAYS),
    Kind.TEACH: Route(coaching.teach, Sort.ASIDE, When.ALWAYS),
    Kind.MANNERS: Route(preferences.manners, Sort.ASIDE),
    Kind.NICKNAME: Route(nicknames.nickname, Sort.ASIDE),
    Kind.RENAME: Route(renaming.rename, Sort.ASIDE, When.UNPAUSED),
    Kind.LEARN: Route(nicknames.learn, Sort.ASIDE),
    Kind.SLOWER: Route(preferences.slower, Sort.ASIDE, When.ALWAYS),
    Kind.FASTER: Route(preferences.faster, Sort.ASIDE, When.ALWAYS),
    Kind.QUIETER: Route(preferences.quieter, Sort.ASIDE, When.ALWAYS),
    Kind.LOUDER: Route(preferences.louder, Sort.ASIDE, When.ALWAYS),
    Kind.DETAIL: Route(preferences.detail, Sort.ASIDE, When.ALWAYS),
    Kind.VOICE: Route(preferences.voice, Sort.ASIDE, When.ALWAYS),
    Kind.MEMORY: Route(preferences.memory, Sort.ASIDE, When.ALWAYS),
    Kind.GRACE: Route(preferences.grace, Sort.ASIDE, When.ALWAYS),
    Kind.LEVEL: Route(preferences.level, Sort.ASIDE, When.UNPAUSED),
    Kind.SPELLING: Route(spelling.switch, Sort.ASIDE, When.ALWAYS),
    Kind.AGE: Route(time_limit.age, Sort.ASIDE),
    Kind.MINUTES: Route(time_limit.minutes, Sort.ASIDE, When.UNPAUSED),
    Kind.ROLL_CALL: Route(roll_call.hold, Sort.COMMAND),
    Kind.FORGET: Route(records.forget, Sort.COMMAND, When.ALWAYS),
    Kind.PAUSE: Route(restarting.pause, Sort.COMMAND, When.ALWAYS),
    Kind.CARRY_ON: Route(restarting.carry_on, Sort.MEND, When.ALWAYS),
    Kind.QUIT: Route(restarting.quit_, Sort.COMMAND, When.ALWAYS),
    Kind.REPEAT: Route(restarting.repeat, Sort.COMMAND, When.ALWAYS),
    Kind.STOP: Route(restarting.stop, Sort.COMMAND, When.ALWAYS),
    Kind.FINISH: Route(restarting.finish, Sort.COMMAND),
    Kind.AGAIN: Route(restarting.again, Sort.COMMAND),
    Kind.LEAVE_OUT: Route(restarting.leave_out, Sort.COMMAND, together=True),
    Kind.BOX: Route(restarting.other_box, Sort.COMMAND, When.UNPAUSED),
    Kind.MISNAMED: Route(learn_pack.misnamed, Sort.MEND, When.REAL_CARDS),
    Kind.NO_MORE: Route(learn_pack.no_more, Sort.MEND, When.REAL_CARDS),
    Kind.WITH_PILE: Route(restarting.with_pile, Sort.COMMAND),
    Kind.LEAVE: Route(seating.leave, Sort.COMMAND),
    Kind.JOIN: Route(seating.join, Sort.COMMAND),
    Kind.NEW_GAME: Route(restarting.new_game, Sort.COMMAND),
    Kind.HAND_OVER: Route(restarting.hand_over, Sort.COMMAND),
    Kind.TAKE_OVER: Route(restarting.take_over, Sort.COMMAND),
    Kind.PHONES: Route(restarting.phones, Sort.COMMAND),
    Kind.FREE_SEAT: Route(restarting.free_seat, Sort.COMMAND),
}
# Table talk, and the words that only ever answer a question.
UNROUTED = Route(plays.unheeded, Sort.ANSWER)
NO_LINE = Said("", Intent(), Source.VOICE)  # as when a timer runs out


def route_of(said: Said) -> Route:
    return ROUTES.get(said.intent.kind, UNROUTED)


def for_the_host(intent: Intent) -> bool:
    """Rather than a line of play, or an answer."""
    return ROUTES.get(intent.kind, UNROUTED).sort in (Sort.MEND, Sort.COMMAND, Sort.ASIDE)


def allows(evening: Evening, said: Said) -> bool:
    """Could the line have any effect just now?"""
    found = route_of(said)
    return _allowed(evening, said, found) or bool(evening.dialogue.question and found.sort is Sort.ANSWER)


def route(evening: Evening, said: Said) -> None:
    """One line, and each further phrase in the same breath."""
    evening.draft.fleeting = said.intent.kind in (Kind.REPEAT, Kind.NONE, Kind.UNCLEAR)
    with refusing(evening, said):
        dialogue, question, then = evening.dialogue, evening.dialogue.question, said.intent.then
        if doubts.which_number(evening, said, route) or not courtesy.with_thanks(evening, said, _route):
            return
        while then and then.kind is said.intent.kind and route_of(said).together:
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


def _route(evening: Evening, said: Said) -> None:
    found, dialogue = route_of(said), evening.dialogue
    allowed = _allowed(evening, said, found)
    command = allowed and found.sort in (Sort.COMMAND, Sort.ASIDE)
    if (not command or (dialogue.question and dialogue.question.claims(said))) and dialogue.offer(said):
        return
    if not allowed:
        evening.prompt_again(not said.spoken) if dialogue.paused else plays.unheeded(evening, said)
        return
    if seating.empty_chair(evening, said):
        return
    found = route_of(said := courtesy.in_context(evening, said))
    if found.when is When.REAL_CARDS and not evening.game.setup.real:
        if not said.spoken:
            raise Illegal(Reason.DEALT)
    elif found.sort is Sort.ASIDE:
        _aside(evening, said, found.handler)
    elif found.sort is not Sort.PLAY or not typed.plays_on(evening, said):
        found.handler(evening, said)


def _allowed(evening: Evening, said: Said, found: Route) -> bool:
    if found.when is When.ALWAYS:
        return True
    if evening.dialogue.paused:
        return bool(evening.match) and found.sort is Sort.ASIDE and not said.spoken
    return bool(evening.match) or found.when is When.UNPAUSED


def _table_may_speak(evening: Evening) -> bool:
    if not evening.match or evening.dialogue.paused:
        return False
    return evening.game.over or evening.game.awaited not in evening.game.computers


def _aside(evening: Evening, said: Said, handler: Handler) -> None:
    draft, question, first = evening.draft, evening.dialogue.question, len(evening.draft.lines)
    handler(evening, said)
    lines = draft.lines[first:]
    if said.source is Source.TOUCH:  # asked in silence, so answered in silence
        draft.lines[first:] = [replace(line, to=said.seat) for line in lines if line.to in (None, said.seat)]
    elif evening.dialogue.question is question:
        evening.prompt_again(bool(question) or evening.moment in ASKED)
        if lines and not evening.plan.refereed and not any(map(evening.aloud, lines)):
            evening.say("hand.told", seat=lines[0].to)


@contextmanager
def refusing(evening: Evening, said: Said = NO_LINE) -> Iterator[None]:
    """Turns whatever the rules or the plan will not have into words."""
    try:
        yield
    except Illegal as illegal:
        advance.refuse(evening, illegal)
        if illegal.reason in (Reason.NOT_NOW, Reason.TOO_LATE):
            coaching.way_on(evening)
    except advance.Doubted as doubted:
        typed.query(evening, doubted, said)
    except BadInput as error:
        evening.say("fault.plain", reason=str(error))
        evening.prompt_again()
