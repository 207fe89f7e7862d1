"""Where, by its words alone, an utterance could pass from one speaker to another.

The ear parts it there only if the voice changes too. Its test of that is rough, so no place is offered where
a mistake would cut a please from its ask, or "she said" from what she said.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..games.cards import WHOLE
from ..games.terms import Courtesy
from ..language.en.words import words
from ..language.intents import Expect, Intent, Kind
from ..language.parser import MOST_WORDS, Span
from . import weights as w
from .context import ASKING, Context
from .heard import Guess
from .readings import OVERHEARD_READINGS
from .table_lines import LINES, MOVES, is_answer

TALK_BEFORE, TALK_AFTER = 5, 2  # words, the fewest that may be somebody else's
LONG_PAUSE = 0.85  # seconds, which few people leave within a line unless they are choosing a card


def partings(text: str, context: Context) -> list[tuple[int, bool]]:
    """The place of each word that could begin another's line or talk, and whether it answers an ask."""
    said = words(text)
    if (
        context.expect not in (*ASKING, Expect.OVERHEARD)
        or not 2 < len(said) == len(text.split()) < MOST_WORDS
    ):
        return []
    found, overheard = [], context.expect is Expect.OVERHEARD
    for before, after in pairwise(context.parser.spans(text)):
        lines = _is_line(before, context), _is_line(after, context)
        begins = lines[0] or (before.intent.stray and before.end - before.start >= TALK_BEFORE)
        goes_on = lines[1] or (len(after.intent.stray) >= TALK_AFTER and not _mends(after.intent))
        asked = overheard and lines[0] and before.intent.kind is Kind.ASK
        answers = asked and is_answer(after.intent, context.parser)
        goes_on = goes_on or answers or (asked and bool(after.intent.stray) and not _mends(after.intent))
        late_please = Courtesy.PLEASE in said[after.start :][:TALK_AFTER] and lines[0] and not lines[1]
        if any(lines) and begins and goes_on and not late_please:
            found.append((after.start, answers))
    return found


def two_lines(first: Sequence[Guess], second: Sequence[Guess], pause: float, context: Context) -> bool | None:
    """Of the words on each side of a pause at a real table. None: they are two only if the voice changes."""
    parser, text = context.parser, first[0][0]
    before, after = parser.spans(text), parser.spans(second[0][0])
    if not (before and after):
        return False
    last, following = before[-1].intent, after[0].intent
    moved = any(x.intent.kind in MOVES and x.intent.card for x in before)
    whole = (moved or _is_line(before[-1], context)) and not parser.holds("unfinished", text, at_end=True)
    if following.kind in MOVES and following.verb:
        # A name, a please or a false start may lead into it.
        short = before[-1].end <= TALK_AFTER and not following.name and last.member != WHOLE
        return whole or not (short or any(Courtesy.PLEASE in reading for reading, _ in first))
    begun = not moved and (before[-1].end <= TALK_AFTER or parser.holds("opening", text))
    ends_it = _mends(following) and not following.stray
    ends_it |= moved and (_may_have_please(second) or bool(following.name and not _is_named(before, context)))
    if pause > LONG_PAUSE and not (begun or ends_it or parser.holds("unfinished", text, at_end=True)):
        return True
    answer = _may_answer(second, context)
    if moved and not _is_named(before, context) and after[-1].end <= TALK_AFTER:
        return None if answer else False  # it may be the name, badly heard, and a please may yet follow
    if answer:
        return whole or before[-1].end > TALK_AFTER or None
    if last.kind is Kind.CLAIM and _mends(following):  # "I'd like um" is heard as "I'd like them"
        return False
    if not whole or (moved and Courtesy.PLEASE in second[0][0].split()[:TALK_AFTER]):
        return False
    if following.kind is Kind.NAME and following.name:
        return last.kind is not Kind.THANKS  # "Thanks ... Ben"
    # A lone word may be a please, badly heard.
    return None if (moved and _mends(following)) or after[-1].end < TALK_AFTER else True


def _may_answer(guesses: Sequence[Guess], context: Context) -> bool:
    """A curt answer is seldom the first reading of itself: "yes" is mostly read as "us"."""
    openings = ((context.parser.pieces(text)[:1], weight) for text, weight in guesses[:OVERHEARD_READINGS])
    answers = (weight for pieces, weight in openings if any(is_answer(x, context.parser) for x in pieces))
    return sum(answers) > w.OVERHEARD_PLAIN * guesses[0][1]


def _may_have_please(guesses: Sequence[Guess]) -> bool:
    return any(Courtesy.PLEASE in text.split()[:TALK_AFTER] for text, _ in guesses[:OVERHEARD_READINGS])


def _is_named(spans: Sequence[Span], context: Context) -> bool:
    return len(context.parser.names) < 3 or any(x.intent.name or x.intent.kind is Kind.LAY for x in spans)


def _is_line(span: Span, context: Context) -> bool:
    """With dealt cards only a move is, and it must be whole."""
    intent = span.intent
    if intent.kind not in (Kind.ASK, Kind.LAY):
        return context.expect is Expect.OVERHEARD and intent.kind in LINES
    meant = intent.name or intent.please or intent.kind is Kind.LAY or len(context.parser.names) < 3
    return bool(intent.card and intent.verb and meant)


def _mends(scrap: Intent) -> bool:
    """It may be the rest of a move, or a change of mind."""
    return bool(scrap.family or scrap.member)
