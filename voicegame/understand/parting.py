"""Where, by its words alone, an utterance could pass from one speaker to another.

The ear parts it there only if the voice changes too. Its test of that is rough, so no place is offered where
a mistake would cut a please from its ask, or "she said" from what she said.
"""

from itertools import pairwise

from ..games.terms import Courtesy
from ..language.en.words import words
from ..language.intents import Expect, Intent, Kind
from ..language.parser import MOST_WORDS, Span
from .context import ASKING, Context
from .table_lines import LINES, is_answer

TALK_BEFORE, TALK_AFTER = 5, 2  # words, the fewest that may be somebody else's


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
