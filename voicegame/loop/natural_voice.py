"""Keeps the natural voice from holding up the table, while it is fetched and while it makes a line."""

import time
from concurrent.futures import Future
from typing import TYPE_CHECKING

from ..audio import models
from ..audio.worker import background
from ..errors import Trouble
from ..host.host import Host
from ..host.moment import Moment
from ..host.said import Reply
from ..host.table.settings import Settings
from ..language.wording import Line

if TYPE_CHECKING:
    from ..audio.output.mouth import Mouth
    from ..audio.output.voices import Voice

STEPS = 4  # progress is told by quarters
SECONDS_APART = 5.0  # at the least


class NaturalVoice:
    def __init__(self, host: Host, mouth: "Mouth | None", patient: bool) -> None:
        """`patient`: nobody is kept waiting, so the very next line is in the new voice."""
        self._host, self._mouth, self._patient = host, mouth, patient
        self._coming: Future[Voice] | None = None
        self._name = ""
        self._share = 0.0  # of the download
        self._told, self._told_at = 0, 0.0
        self._rehearsed = -1  # the prompt

    def follow(self) -> tuple[Line, ...]:
        """Sets about getting the voice that the table has asked for. Returns what to say of it."""
        name = self._host.evening.settings.voice
        if not self._mouth or self._coming or name == self._mouth.voice.name:
            return ()
        lines = self._host.notice("voice.fetching").lines if models.must_fetch(name) else ()
        self._coming, self._name = Future(), name
        self._share, self._told, self._told_at = 0.0, 0, time.monotonic()
        opening = background(self._open, self._coming)
        if self._patient:
            opening.join()
            return lines + self._take_up(self._coming).lines
        return lines

    def tick(self, quiet: bool) -> Reply | None:
        """News waits until neither the host nor the table is speaking."""
        self._rehearse()
        if not (self._coming and quiet):
            return None
        if self._coming.done():
            return self._take_up(self._coming)
        step = int(self._share * STEPS)
        if self._wanted and self._told < step < STEPS and time.monotonic() - self._told_at > SECONDS_APART:
            self._told, self._told_at = step, time.monotonic()
            return self._host.notice("voice.progress", percent=str(100 * step // STEPS))
        return None

    def _rehearse(self) -> None:
        """Most replies open with a chime, which covers the making of their words. That to thanks has none."""
        host, evening, mouth = self._host, self._host.evening, self._mouth
        if not mouth or mouth.voice.name == Settings().voice or self._rehearsed == host.prompt:
            return
        self._rehearsed = host.prompt
        if evening.moment is Moment.THANKS and not evening.game.setup.real:
            from ..audio.output.mouth import Speech

            restore = host.checkpoint()
            lines = host.typed("thank you").lines
            restore()
            for line in lines[:1]:
                background(mouth.ready, Speech(line.text, line.voice))

    @property
    def _wanted(self) -> bool:
        return self._name == self._host.evening.settings.voice

    def _open(self, coming: "Future[Voice]") -> None:
        from ..audio.output.voices import open_voice

        try:
            coming.set_result(open_voice(self._name, progress=lambda share: setattr(self, "_share", share)))
        except Exception as error:  # raised again in the loop's own thread
            coming.set_exception(error)

    def _take_up(self, coming: "Future[Voice]") -> Reply:
        assert self._mouth
        self._coming = None
        try:
            voice = coming.result()
        except Trouble as trouble:
            if not self._wanted:
                return Reply()
            self._host.evening.prefer(voice=self._mouth.voice.name)
            return self._host.notice("voice.failed", reason=str(trouble))
        if not self._wanted:
            voice.close()
            return Reply()
        self._mouth.voice = voice
        return self._host.notice("voice.changed")
