"""`voicegame hear`: what the host makes of recordings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from ..audio.ear import Ear
from ..audio.recogniser import Recogniser, Samples
from ..audio.recording import blocks
from ..hearing import judging
from ..hearing.attention import Attention
from ..language.intents import Expect, Intent
from ..language.parser import Parser
from ..loop.listening import listening, sound_of

ASKED = (Expect.YES_NO, Expect.NAME, Expect.WHICH, Expect.NUMBER)  # by the host itself
_ear = lru_cache(maxsize=1)(Ear)  # its decoders are slow to build


def verdicts(
    sound: Iterable[Samples], parser: Parser, expect: Expect, recogniser: Recogniser
) -> Iterator[tuple[float, judging.Verdict]]:
    """What a fresh ear makes of one recording, and how far into it each was decided."""
    ear = _ear(recogniser)
    ear.rewind()
    heed = Attention(parser, expect, floor=expect in ASKED)
    ear.listen_for(replace(listening(parser, expect, recogniser), fresh_look=heed.fresh_look))
    for block in chain(sound, [None]):
        for utterance in ear.flush() if block is None else ear.feed(block):
            ear.commit(utterance)
            if utterance.guesses:
                heard = sound_of(utterance)
                verdict = judging.judge(utterance.guesses, parser, expect, sound=heard)
                if meant := heed.meaning(verdict.intent, verdict.confirm, utterance.guesses, heard):
                    said = replace(meant.intent, please=meant.intent.please or None)
                    text = (utterance.afresh or utterance.guesses)[0][0]
                    verdict = judging.Verdict(text, said, confirm=not meant.sure)
                yield utterance.at, verdict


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
