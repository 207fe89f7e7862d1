"""Was there a please, or a thank-you? One that may have been said is never punished."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..games.terms import Courtesy
from ..language.intents import Expect, Intent, Kind
from . import weights as w
from .context import Context
from .heard import Heard
from .readings import Reading, shares, weighed
from .verdict import Candidate, Verdict


def please(readings: Sequence[Reading], share: float, heard: Heard) -> bool | None:
    """A line is ruled rude only if it was heard well: a please may hide in any word that was not."""
    said = shares(readings, lambda intent: intent.please).get(True, 0)
    if said >= w.PLEASE_SAID:
        return True
    (text, best, _), words = readings[0], heard.text.split()
    beside = best.stray or best.words  # a please may even be heard as "and pause"
    unexplained = beside or best.oddities > 1 or len(words) > len(text.split()) + 1
    blurred = share < w.SURE_MOVE and heard.guesses[0][1] < w.DISTINCT
    return None if said > w.PLEASE_MAYBE or unexplained or Courtesy.PLEASE in words or blurred else False


def read_thanks(heard: Heard, context: Context) -> Iterator[Candidate]:
    if context.expect is Expect.THANKS and _may_be_thanks(heard, context):
        yield Candidate(Verdict(heard.text, Intent(Kind.THANKS, thanks=True)), w.TALK)


def fair(verdict: Verdict, heard: Heard, context: Context) -> Intent:
    """Its intent, with the benefit of the doubt. Key words alone cannot show that there was no please."""
    intent = verdict.intent
    if (heard.sound.clipped or verdict.reworded) and not intent.please:
        intent = replace(intent, please=None)
    if context.expect in (Expect.THANKS, Expect.CLAIM) and _may_be_thanks(heard, context):
        intent = replace(intent, thanks=True)
    return intent


def _may_be_thanks(heard: Heard, context: Context) -> bool:
    thanked = shares(weighed(heard, context), lambda intent: intent.thanks).get(True, 0)
    return not heard.typed and thanked >= w.THANKS_MAYBE
