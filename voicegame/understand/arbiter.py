"""Gives a line its meaning. Each reader offers scored candidates, and the best one wins.

A new way of speaking is a new reader. Typed, spoken and overheard lines all come here, and so do the
recordings of `voicegame hear`.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..language.intents import Intent
from . import attention, key_words, manners, phrases
from . import weights as w
from .context import Context, Reader
from .heard import Heard
from .verdict import Candidate, Verdict
from .word_doubts import checked

READERS: tuple[Reader, ...] = (phrases.read, manners.read_thanks, key_words.read)


def understand(heard: Heard, context: Context, readers: Sequence[Reader] = READERS) -> Verdict:
    """Where readers agree on the kind of line, the earliest supplies its details and its doubts."""
    offered = [x for read in readers for x in read(heard, context) if _counts(x, heard, context)]
    offered.append(Candidate(_at_face_value(heard, context), w.TALK))
    best = max(offered, key=lambda candidate: candidate.score)
    agreeing = (x.verdict for x in offered if x.kind is best.kind)
    verdict = next(x for x in agreeing if best.verdict.confirm or not x.confirm)
    if not verdict.reworded:
        verdict = checked(verdict, heard, context.parser)
    return verdict if heard.typed else replace(verdict, intent=manners.fair(verdict, heard, context))


def _counts(candidate: Candidate, heard: Heard, context: Context) -> bool:
    if candidate.score < w.TALK or not context.allows(candidate):
        return False
    return not candidate.loose or attention.has_the_floor(heard, context)


def _at_face_value(heard: Heard, context: Context) -> Verdict:
    """A typed line is what it says. A spoken one that no reader vouches for is table talk."""
    return Verdict(heard.text, context.parser.parse(heard.text) if heard.typed else Intent())
