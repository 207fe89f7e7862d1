"""What the ear asks at each pause: has the speaker finished, and is this worth a second look?"""

from collections.abc import Sequence
from itertools import takewhile

from ..games.cards import WHOLE
from ..language.intents import Expect, Kind
from ..language.parser import Parser
from . import phrases
from .arbiter import understand
from .context import ANSWERS, ASKING, Context
from .heard import Guess, Heard
from .manners import read_thanks
from .readings import shares, weighed
from .soundalike import bare_twins
from .table_lines import is_answer
from .verdict import MOVES, SCRAPS, Verdict, gist

# Seconds of quiet.
AT_ONCE = 0.19
A_BEAT = 0.3
A_BREATH = 0.4
A_MOMENT = 0.7  # also parts table talk from a move that follows it
FOR_MORE = 1.1
FOR_THE_REST = 1.5  # half an ask, or one that still lacks its please
FOR_A_PLEASE = 1.8  # where nobody is waiting for the host

SHORT = 3  # words


def _so_far(guesses: Sequence[Guess], context: Context) -> Verdict:
    """Key words are left out, since the first few words of anything may be some."""
    return understand(Heard(guesses), context, (phrases.read, read_thanks))


def patience(guesses: Sequence[Guess], context: Context, manners: bool = True) -> float:
    """The seconds of quiet to wait for more words."""
    parser, expect = context.parser, context.expect
    if expect is Expect.OVERHEARD:
        return _overheard(guesses, parser, manners)
    verdict = _so_far(guesses, context)
    intent = gist(verdict.intent)
    if intent.kind in MOVES:
        if manners and not intent.please and intent.kind in parser.tables.talk.needs_please:
            return FOR_THE_REST
        if parser.holds("unfinished", verdict.text, at_end=True):
            return FOR_MORE
        unnamed = intent.kind is Kind.ASK and not intent.name and len(parser.names) > 2
        if unnamed:  # the name may come last, and without one there is only a question to come
            return FOR_MORE
        return AT_ONCE if verdict.sure and not verdict.guessed else A_MOMENT
    if expect is Expect.SET_UP:  # names come in a row
        return FOR_MORE if intent.kind in (Kind.NONE, Kind.NAME) else A_MOMENT
    claims = intent.kind is Kind.CLAIM or (intent.kind is Kind.YES and expect is Expect.CLAIM)
    if claims and not intent.please:
        return FOR_MORE
    if intent.kind is Kind.CARD and expect is Expect.WHICH:
        return A_MOMENT if bare_twins(verdict.text, intent, parser) else AT_ONCE
    if intent.kind not in (Kind.NONE, Kind.UNCLEAR) and expect in ANSWERS.get(intent.kind, (expect,)):
        if intent.kind is Kind.HAND and intent.family:  # "Ben, dog ... G"
            return FOR_THE_REST
        begun = len(verdict.text.split()) < SHORT or parser.holds("opening", verdict.text)
        if expect in ASKING and intent.name and begun:
            return FOR_THE_REST  # "Ben, let ..." is heard as "Ben left", and "can I have, um" as "a hint"
        return FOR_MORE if expect in ASKING and _may_be_a_name(guesses) else AT_ONCE
    heard = parser.parse(verdict.text)
    if intent.kind is Kind.NONE and len(heard.stray) > 3 * SHORT:  # long talk is not worth decoding again
        return A_MOMENT if parser.holds("opening", verdict.text, at_end=True) else A_BEAT
    if len(heard.stray) > SHORT and parser.vetoes.intersection(heard.stray):
        return A_MOMENT
    if heard.please or heard.name or intent.kind is Kind.UNCLEAR or parser.holds("opening", verdict.text):
        return FOR_THE_REST
    if intent.kind in (Kind.THANKS, Kind.NOT_AT_HOME, Kind.HERE_YOU_ARE):
        return FOR_MORE if len(verdict.text.split()) == 1 else A_BEAT
    return FOR_MORE if len(verdict.text.split()) <= SHORT else A_MOMENT


def _may_be_a_name(guesses: Sequence[Guess]) -> bool:
    """A lone word, badly heard, may be the start of an ask."""
    return " " not in guesses[0][0] and guesses[0][1] < 0.8


def _overheard(guesses: Sequence[Guess], parser: Parser, manners: bool) -> float:
    """With real cards few lines need a reply, but the next speaker comes soon."""
    text = guesses[0][0] if guesses else ""
    pieces = parser.pieces(text)
    if not pieces:
        return A_MOMENT
    last, please = pieces[-1], any(piece.please for piece in pieces)
    if parser.holds("hesitation", text, at_end=True):
        return FOR_THE_REST
    if last.kind not in (*SCRAPS, *MOVES, Kind.CLAIM):
        return A_BEAT
    answered = len(pieces) > 1 and pieces[-2].kind is Kind.ASK and is_answer(last, parser)
    if answered or any(parser.vetoes.intersection(piece.stray) for piece in pieces):
        return A_BREATH
    unanswered = takewhile(lambda piece: piece.kind in (*SCRAPS, *MOVES, Kind.CLAIM), reversed(pieces))
    if manners and not please and any(x.kind in (Kind.ASK, Kind.CLAIM) or x.member for x in unanswered):
        return FOR_A_PLEASE
    if last.kind in MOVES:
        return A_BREATH if last.name or last.kind is Kind.LAY else A_MOMENT
    if last.family or last.member:
        return A_MOMENT
    cut_short = parser.holds("opening", text) or parser.holds("unfinished", text, at_end=True)
    begun = last.verb or last.please or last.name or cut_short
    return FOR_THE_REST if begun else A_BREATH


def clarity(guesses: Sequence[Guess], context: Context) -> float:
    """The share of the weight that agrees on one move."""
    meant = shares(weighed(Heard(guesses), context), lambda intent: intent.kind in MOVES and intent.card)
    return next((share for card, share in meant.items() if card), 0.0)


def deserves_second_look(guesses: Sequence[Guess], context: Context) -> bool:
    """Is there a doubt about what may be a move, an answer or a command?"""
    parser, expect = context.parser, context.expect
    if not guesses or expect in (Expect.SET_UP, Expect.PAUSED):
        return False
    if expect is Expect.OVERHEARD:
        pieces = parser.pieces(guesses[0][0])
        if sum(len(piece.stray) for piece in pieces) > 3 * SHORT:  # long talk is not worth decoding again
            return False
        return (
            guesses[0][1] < 0.35
            or not pieces
            or any(x.stray or x.member == WHOLE or x.kind is Kind.CARD for x in pieces)
        )
    verdict, text = _so_far(guesses, context), guesses[0][0]
    intent, size = gist(verdict.intent), len(text.split())
    if intent.kind in MOVES:
        unruled = intent.please is None and intent.kind in parser.tables.talk.needs_please
        return not verdict.sure or bool(verdict.likely_name or verdict.guessed or intent.stray or unruled)
    if expect not in ASKING:
        return size <= 2 * SHORT and expect not in ANSWERS.get(intent.kind, ())
    if intent.kind not in (*SCRAPS, Kind.UNCLEAR) or size > 5 * SHORT:
        return size <= SHORT and guesses[0][1] < 0.7
    if len(parser.parse(text).stray) > 2 * SHORT + 1:  # plainly talk
        return False
    return (
        size <= SHORT
        or parser.parse(text).please
        or any(parser.holds("telling", text) for text, _ in guesses[:3])
    )
