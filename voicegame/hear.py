"""`voicegame hear`: what the host makes of recordings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .audio.ear import Ear, Listening
from .audio.recogniser import Recogniser
from .audio.recording import blocks
from .host import judging
from .language.parser import Parser


def listening(parser: Parser, expect: str, recogniser: Recogniser) -> Listening:
    """What the ear listens for while the host awaits `expect`. The live loop uses this too."""
    return Listening(
        judging.phrases(parser, expect, recogniser.knows),
        lambda guesses: judging.patience(guesses, parser, expect),
    )


def hear(
    files: Sequence[str], parser: Parser, expect: str, recogniser: Recogniser
) -> Iterator[dict[str, Any]]:
    wanted = listening(parser, expect, recogniser)
    for file in files:
        ear = Ear(recogniser)
        ear.listen_for(wanted)
        for block in (*blocks(Path(file)), None):
            for utterance in ear.flush() if block is None else ear.feed(block):
                ear.commit(utterance)
                verdict = judging.judge(utterance.guesses, parser, expect)
                intent = verdict.intent
                yield {
                    "file": file,
                    "at": round(utterance.at, 2),
                    "text": verdict.text,
                    "intent": intent.kind,
                    "card": intent.card and parser.pack.name(intent.card),
                    "to": intent.name,
                    "please": intent.please,
                    "sure": verdict.sure,
                }
