"""`voicegame hear`: what the host makes of recordings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from ..audio.input.recording import blocks
from ..audio.recognise.ear import Ear
from ..audio.recognise.recogniser import Recogniser, Samples
from ..language.intents import Expect, Intent
from ..language.parser import Parser
from ..loop.listening import listening, sound_of
from ..understand.arbiter import understand
from ..understand.context import Context
from ..understand.heard import Heard
from ..understand.verdict import Verdict

ASKED = (Expect.YES_NO, Expect.NAME, Expect.WHICH, Expect.NUMBER)  # by the host itself
_ear = lru_cache(maxsize=1)(Ear)  # its decoders are slow to build


def context(parser: Parser, expect: Expect) -> Context:
    """A moment in a game of which nothing else is known."""
    return Context(parser, expect, expect, floor=expect in ASKED)


def utterances(
    sound: Iterable[Samples], now: Context, recogniser: Recogniser
) -> Iterator[tuple[float, Heard]]:
    """What a fresh ear makes of one recording, and how far into it each was given out."""
    ear = _ear(recogniser)
    ear.rewind()
    ear.listen_for(listening(now, recogniser))
    for block in chain(sound, [None]):
        for utterance in ear.flush() if block is None else ear.feed(block):
            ear.commit(utterance)
            if utterance.guesses:
                yield utterance.at, Heard(utterance.guesses, sound_of(utterance))


def verdicts(
    sound: Iterable[Samples], parser: Parser, expect: Expect, recogniser: Recogniser
) -> Iterator[tuple[float, Verdict]]:
    now = context(parser, expect)
    for at, heard in utterances(sound, now, recogniser):
        verdict = understand(heard, now)
        as_said = (heard.sound.afresh or heard.guesses)[0][0]
        yield at, replace(verdict, text=as_said) if verdict.reworded else verdict


def hear(
    files: Sequence[str], parser: Parser, expect: Expect, recogniser: Recogniser
) -> Iterator[dict[str, Any]]:
    for file in files:
        for at, verdict in verdicts(blocks(Path(file)), parser, expect, recogniser):
            intent: Intent | None = verdict.intent
            while intent:  # one breath may hold two phrases
                yield {
                    "file": file,
                    "at": round(at, 2),
                    "text": verdict.text,
                    "intent": intent.kind,
                    "card": intent.card and parser.pack.name(intent.card),
                    "to": intent.name or verdict.likely_name,
                    "please": intent.please,
                    "sure": verdict.sure and not verdict.likely_name,
                }
                intent = intent.then
