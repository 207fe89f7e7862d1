"""`--log`: a line of JSON for each utterance, so that a mishearing can be reported.

It holds no sound, no voice print, and no line that was for one player alone.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path

from ..errors import BadInput
from ..games.cards import Card
from ..host.said import Reply
from .inputs import Spoken


class Log:
    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("a", encoding="utf-8")
        except OSError as error:
            raise BadInput(f"Cannot write the log {path}: {error.strerror}. Name another file.") from error

    def note(self, heard: Spoken, reply: Reply) -> None:
        entry = {
            "at": heard.utterance.at,
            "seconds": heard.sound.seconds,
            "clearness": heard.sound.clearness,
            "readings": [guess for guess in heard.utterance.guesses if guess[1] > 1e-4],
            "words": heard.utterance.words,
            "verdict": reply.verdict,
            "said": [line.written for line in reply.lines if line.text and not line.to],
        }
        with suppress(OSError):  # a full disk must not stop the game
            print(json.dumps(_plain(entry)), file=self._file, flush=True)

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


def _plain(value: object) -> object:
    match value:
        case Card():
            return " ".join(value).strip()
        case float():
            return round(value, 4)
        case Mapping():
            return {_plain(key): _plain(x) for key, x in value.items()}
        case list() | tuple():
            return [*map(_plain, value)]
    return _plain(vars(value)) if is_dataclass(value) else value
