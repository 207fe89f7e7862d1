"""Carries each line to those who may hear it: terminal, loudspeaker and earphones."""

import json
from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, cast

from ..host.host import Host
from ..host.said import Reply
from ..host.views.feed import feed
from ..language.wording import Line, paragraphs
from .inputs import Spoken
from .log import Log

if TYPE_CHECKING:  # --text loads no sound library
    from ..audio.output.mouth import Mouth, Speech
    from ..audio.recognise.recogniser import Samples


class Screen(Enum):
    TEXT = auto()
    JSON = auto()


class Outlets:
    def __init__(
        self, host: Host, mouth: "Mouth | None", screen: Screen | None, log: Log | None = None
    ) -> None:
        self._evening = host.evening
        self.mouth, self.screen, self._log = mouth, screen, log
        self._position: dict[str, object] = {}  # the feed's last line, without its words
        self.silenced: set[str] = set()  # the broken parts that keep the loudspeaker quiet

    def send(self, reply: Reply, at: float | None = None, overheard: bool = False) -> None:
        """`at` is the time in a recording. What is overheard reaches the feed only if it is news."""
        if self.screen is Screen.JSON:
            news = feed(self._evening, reply.lines)
            if news != self._position or not overheard:
                print(json.dumps(news if at is None else news | {"at": round(at, 2)}), flush=True)
            self._position = news | {"said": []}
        elif self.screen or not self.mouth or self.silenced:
            for line in paragraphs([line for line in reply.lines if self._evening.aloud(line.to)]):
                print(line.written, flush=True)
        if self.mouth:
            settings = self._evening.settings
            self.mouth.speed, self.mouth.volume = settings.speed, settings.volume
            self.mouth.say(self._speeches(reply.lines))

    def log(self, heard: Spoken, reply: Reply) -> None:
        if self._log:
            self._log.note(heard, reply)

    def ready(self, reply: Reply) -> None:
        """Waits until the reply could start at once."""
        if self.mouth and (speeches := self._speeches(reply.lines)) and not speeches[0].sound:
            self.mouth.ready(speeches[0])

    def _speeches(self, lines: Sequence[Line]) -> "list[Speech]":
        from ..audio.output.mouth import Speech

        earphones = self._evening.plan.earphones
        return [
            Speech(
                line.text,
                line.voice,
                line.sound,
                earphones.get(line.to or ""),
                cast("Samples | None", line.clip),
            )
            for line in lines
            if self._evening.aloud(line.to) or line.to in earphones
        ]
