"""One table: each kind of line, when it is allowed, and who handles it."""

from dataclasses import dataclass
from enum import Enum, auto

from ..language.intents import Intent, Kind
from . import courtesy
from .commands import (
    coaching,
    explaining,
    fair_turns,
    memory,
    nicknames,
    pausing,
    phones,
    preferences,
    quarrels,
    queries,
    records,
    renaming,
    repair,
    restarting,
    seating,
    spelling,
    story,
    time_limit,
    withdraw_ask,
    witness,
)
from .evening import Handler
from .moves import plays
from .setup import learn_pack, roll_call
from .umpire import corrections, typed


class When(Enum):
    ALWAYS = auto()  # even in a pause
    UNPAUSED = auto()
    IN_GAME = auto()  # and not paused, but for a query that is typed
    REAL_CARDS = auto()  # the same; with dealt cards it is only table talk


class Sort(Enum):
    ANSWER = auto()  # a move, or an answer; any pending question has first claim on it
    MEND = auto()  # puts something right; a question has first claim, but it is never table talk
    COMMAND = auto()
    QUERY = auto()  # leaves the game where it is, so the pending question is asked again


@dataclass(frozen=True)
class Route:
    handler: Handler
    sort: Sort
    when: When = When.IN_GAME
    by_phone: bool = False  # a phone may send it at any time, though its page has no button for it
    together: bool = False  # the handler takes all the phrases of its kind that come in a row


ROUTES = {
    Kind.ASK: Route(plays.ask, Sort.ANSWER),
    Kind.LAY: Route(plays.lay, Sort.ANSWER),
    Kind.STUCK: Route(plays.pass_, Sort.ANSWER),
    Kind.HERE_YOU_ARE: Route(typed.answer, Sort.ANSWER),
    Kind.NOT_AT_HOME: Route(typed.answer, Sort.ANSWER),
    Kind.THANKS: Route(courtesy.thanks, Sort.ANSWER),
    Kind.DECLARE: Route(typed.declare, Sort.ANSWER, When.REAL_CARDS),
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
    Kind.NO_THANKS: Route(quarrels.call_thanks, Sort.ANSWER),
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
    Kind.APPEAL: Route(quarrels.appeal, Sort.MEND),
    Kind.PROTEST: Route(quarrels.protest, Sort.MEND),
    Kind.PARDON: Route(quarrels.pardon, Sort.COMMAND, by_phone=True),
    Kind.NO_PLEASE: Route(quarrels.call_please, Sort.MEND),
    Kind.WITNESS: Route(witness.witness, Sort.QUERY, by_phone=True),
    Kind.REPLAY: Route(witness.replay, Sort.QUERY),
    Kind.REPLAYS: Route(witness.switch, Sort.QUERY, When.ALWAYS),
    Kind.WITHDRAW: Route(withdraw_ask.withdraw, Sort.MEND, When.ALWAYS),
    Kind.UNDO: Route(repair.undo, Sort.COMMAND, When.UNPAUSED),
    Kind.HAND: Route(queries.hand, Sort.QUERY, by_phone=True),
    Kind.HAVE: Route(queries.have, Sort.QUERY, by_phone=True),
    Kind.NEED: Route(queries.need, Sort.QUERY, by_phone=True),
    Kind.OPTIONS: Route(queries.options, Sort.QUERY, by_phone=True),
    Kind.TURN: Route(queries.turn, Sort.QUERY, by_phone=True),
    Kind.SCORE: Route(queries.score, Sort.QUERY, by_phone=True),
    Kind.RECAP: Route(queries.recap, Sort.QUERY, by_phone=True),
    Kind.COUNT: Route(queries.count, Sort.QUERY, by_phone=True),
    Kind.TABLE: Route(queries.table, Sort.QUERY, by_phone=True),
    Kind.WOLF: Route(queries.wolf, Sort.QUERY, by_phone=True),
    Kind.WHO_ASKED: Route(memory.who_asked, Sort.QUERY),
    Kind.LOST: Route(memory.lost, Sort.QUERY, by_phone=True),
    Kind.KNOW: Route(memory.know, Sort.QUERY, by_phone=True),
    Kind.ASKED_FOR: Route(memory.asked_for, Sort.QUERY),
    Kind.CALL: Route(queries.call, Sort.QUERY),
    Kind.RECORDS: Route(records.tell, Sort.QUERY, When.ALWAYS),
    Kind.TIME_LEFT: Route(time_limit.time_left, Sort.QUERY, When.ALWAYS),
    Kind.SPELL: Route(queries.spell, Sort.QUERY),
    Kind.HINT: Route(coaching.hint, Sort.QUERY, by_phone=True),
    Kind.WHY: Route(coaching.why, Sort.QUERY, by_phone=True),
    Kind.RULES: Route(coaching.rules, Sort.QUERY),
    Kind.EXPLAIN: Route(explaining.explain, Sort.QUERY, When.ALWAYS),
    Kind.HELP: Route(coaching.phrases, Sort.QUERY, When.ALWAYS),
    Kind.PHRASES: Route(coaching.phrases, Sort.QUERY, When.ALWAYS),
    Kind.TEACH: Route(coaching.teach, Sort.QUERY, When.ALWAYS),
    Kind.MANNERS: Route(preferences.manners, Sort.QUERY, When.UNPAUSED),
    Kind.NICKNAME: Route(nicknames.nickname, Sort.QUERY),
    Kind.RENAME: Route(renaming.rename, Sort.QUERY, When.UNPAUSED),
    Kind.LEARN: Route(nicknames.learn, Sort.QUERY),
    Kind.SLOWER: Route(preferences.slower, Sort.QUERY, When.ALWAYS),
    Kind.FASTER: Route(preferences.faster, Sort.QUERY, When.ALWAYS),
    Kind.QUIETER: Route(preferences.quieter, Sort.QUERY, When.ALWAYS),
    Kind.LOUDER: Route(preferences.louder, Sort.QUERY, When.ALWAYS),
    Kind.DETAIL: Route(preferences.detail, Sort.QUERY, When.ALWAYS),
    Kind.VOICE: Route(preferences.voice, Sort.QUERY, When.ALWAYS),
    Kind.MEMORY: Route(preferences.memory, Sort.QUERY, When.ALWAYS),
    Kind.GRACE: Route(preferences.grace, Sort.QUERY, When.ALWAYS),
    Kind.LEVEL: Route(preferences.level, Sort.QUERY, When.UNPAUSED),
    Kind.SPELLING: Route(spelling.switch, Sort.QUERY, When.ALWAYS),
    Kind.TEST: Route(spelling.test, Sort.COMMAND),
    Kind.MISSPELT: Route(spelling.misspelt, Sort.QUERY, When.UNPAUSED),
    Kind.TURNS: Route(fair_turns.turns, Sort.QUERY, When.UNPAUSED),
    Kind.LISTING: Route(story.listing, Sort.QUERY),
    Kind.STORY: Route(story.which_chapter, Sort.QUERY),
    Kind.TEAMS: Route(seating.teams, Sort.QUERY),
    Kind.CHAPTER: Route(story.chapter, Sort.COMMAND),
    Kind.AGE: Route(preferences.age, Sort.QUERY, When.UNPAUSED),
    Kind.MINUTES: Route(time_limit.minutes, Sort.QUERY, When.UNPAUSED),
    Kind.ROLL_CALL: Route(roll_call.hold, Sort.COMMAND),
    Kind.FORGET: Route(records.forget, Sort.COMMAND, When.ALWAYS),
    Kind.PAUSE: Route(pausing.pause, Sort.COMMAND, When.ALWAYS),
    Kind.CARRY_ON: Route(pausing.carry_on, Sort.MEND, When.ALWAYS),
    Kind.QUIT: Route(pausing.quit_, Sort.COMMAND, When.ALWAYS),
    Kind.REPEAT: Route(pausing.repeat, Sort.COMMAND, When.ALWAYS),
    Kind.STOP: Route(pausing.stop, Sort.COMMAND, When.ALWAYS),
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
    Kind.HAND_OVER: Route(seating.hand_over, Sort.COMMAND),
    Kind.TAKE_OVER: Route(seating.take_over, Sort.COMMAND),
    Kind.SHOW: Route(phones.show, Sort.QUERY, When.ALWAYS),
    Kind.PHONES: Route(phones.invite, Sort.COMMAND, When.UNPAUSED),
    Kind.FREE_SEAT: Route(phones.free_seat, Sort.COMMAND),
}
# Table talk, and the words that only ever answer a question.
UNROUTED = Route(plays.unheeded, Sort.ANSWER)


def of(intent: Intent) -> Route:
    return ROUTES.get(intent.kind, UNROUTED)


def for_the_host(intent: Intent) -> bool:
    """Rather than a line of play, or an answer."""
    return of(intent).sort is not Sort.ANSWER
