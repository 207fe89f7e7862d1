"""Doubts that lie in a line's own words, however well they were heard."""

from dataclasses import replace

from ..language.en.words import PLEASE, words
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from .heard import Heard
from .soundalike import alike
from .verdict import Verdict

CLASHING = 0.6  # of the weight must have a surname with another family's trade


def checked(verdict: Verdict, heard: Heard, parser: Parser) -> Verdict:
    """Talk of a card is no move at all."""
    intent, text = verdict.intent, verdict.text
    if intent.kind is Kind.QUIT and intent.name:  # "Bye, Tom"
        return replace(verdict, confirm=True)
    if intent.kind not in (Kind.ASK, Kind.LAY, Kind.CARD):
        return verdict
    if intent.stray:
        # A misheard move has stray words in it, but a typed one with no please is being talked about.
        fond = set(intent.stray) <= set(words(" ".join(parser.tables.talk.endearments)))
        bare = not (intent.verb or fond)
        if heard.typed and (not intent.please or (bare and not parser.holds("wishing", text))):
            return Verdict(text, Intent())
        # A second card among the stray words may be a change of mind.
        unsure = bare or parser.holds("not-quite", text) or parser.holds("card", " ".join(intent.stray))
        verdict = replace(verdict, confirm=verdict.confirm or unsure)
    if intent.kind is Kind.ASK and may_ask_nothing(text, parser):
        verdict = replace(verdict, confirm=True)
    if intent.other_family and _clash(intent, heard, parser):
        return replace(verdict, families=(intent.other_family, intent.family or ""))
    if intent.other_member and intent.member and heard.typed:  # aloud, Mr, Mrs and Miss sound too alike
        return replace(verdict, members=(intent.other_member, intent.member))
    return verdict


def may_ask_nothing(text: str, parser: Parser) -> bool:
    """ "Give Mr Bun back", "Can I ask Ada for Mr Bun?" and "Say: may I have ..." have only an ask's shape."""
    return parser.holds("for-another", text) or (PLEASE not in text and parser.holds("about-a-card", text))


def _clash(intent: Intent, heard: Heard, parser: Parser) -> bool:
    """ "Mrs Bun the brewer's wife" is none, since only the trade tells Bun from Bung."""
    if any({x.name for x in pair} == {intent.other_family, intent.family} for pair in alike(parser.pack)):
        return False
    return sum(weight for text, weight in heard.guesses if parser.parse(text).other_family) >= CLASHING
