"""Whether an utterance is meant for the host."""

from collections.abc import Sequence

from ..language.en.words import HOST
from ..language.intents import Expect, Kind
from ..language.parser import Parser
from . import weights as w
from .context import Context
from .heard import Guess, Heard
from .verdict import MOVES

LONGEST_LOOK = 14  # words
CURT_LINES = (Kind.HERE_YOU_ARE, Kind.NOT_AT_HOME, Kind.THANKS, Kind.STUCK)  # of play


def has_the_floor(heard: Heard, context: Context) -> bool:
    """May a line that people also say to each other be taken as said to the host?"""
    if heard.typed or context.floor or heard.sound.over_host:
        return True
    return addressed(heard.guesses, context.parser) or addressed(heard.sound.afresh, context.parser)


def addressed(guesses: Sequence[Guess], parser: Parser) -> bool:
    calls = (weight for text, weight in guesses[:20] if parser.addresses_host(with_host(text, parser)))
    return sum(calls) >= w.ADDRESSING


def with_host(text: str, parser: Parser, surely: bool = False) -> str:
    """The line with "host" for a first word that is only that, misheard."""
    first, _, rest = text.partition(" ")
    return f"{HOST} {rest}" if rest and (surely or parser.holds("host-misheard", first)) else text


def worth_a_fresh_look(guesses: Sequence[Guess], context: Context) -> bool:
    """The game's phrase list cannot hear a wording that it lacks. The open vocabulary can, but is dear."""
    parser, text = context.parser, Heard(guesses).text
    intent, size = parser.parse(text), len(text.split())
    tidy = intent.kind is not Kind.NONE and not intent.stray
    plain = intent.kind in MOVES or (context.expect is Expect.OVERHEARD and intent.kind in CURT_LINES)
    if not 0 < size <= LONGEST_LOOK or (tidy and (size == 1 or plain)):
        return False
    expected = context.floor or context.answers in (Expect.ANSWER, Expect.CLAIM)
    return expected or addressed(guesses, parser) or parser.holds("worth-a-look", text)
