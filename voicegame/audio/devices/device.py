"""A sound device that may vanish or freeze, and is picked up again when it returns."""

import atexit
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import closing, suppress

from ...errors import BadInput, Trouble
from ..notices import Fault, Part, Post
from ..worker import GONE, Message, Worker, background
from . import system

OPENING = 8.0  # seconds allowed for it
FROZEN = 2.5  # seconds without a word from a running stream
RETRY = 1.5
WHILE_ASKED = 7  # more tries, which give somebody a minute in all to answer the system's dialog
ASKED = "Waiting for the microphone. If macOS asks whether Terminal may use it, allow that."


class NoAnswer(Trouble):
    """The device neither opened nor refused."""


def names() -> tuple[list[str], list[str]]:
    """Of the microphones, and of the loudspeakers and earphones."""
    with closing(Worker("devices.stream_worker", "names")) as worker:
        answer, *lists = worker.receive(OPENING)
    return (lists[0], lists[1]) if answer == "names" else ([], [])


class Device(ABC):
    def __init__(self, kind: str, wanted: str | None, post: Post) -> None:
        self.lost = False
        self._kind = kind
        self._post = post
        self._part: Part = "microphone" if kind == "input" else "speaker"
        self._earphone = wanted if kind == "earphone" else None
        self._closed = threading.Event()
        self._open_first(wanted or "")
        # Part of a name might match another player's earphone once this one has gone.
        self._again = self._key and (self._key, "again") if self._earphone else (wanted or "",)
        self._watcher = background(self._watch)
        atexit.register(self.close)

    @abstractmethod
    def _take(self, message: Message) -> None:
        """Deal with a message from the running stream."""

    @abstractmethod
    def _interrupted(self) -> None:
        """The stream has ended."""

    def _open_first(self, wanted: str) -> None:
        for tried in range(WHILE_ASKED if system.asks_permission(self._kind) else 0):
            with suppress(NoAnswer):
                return self._open(wanted)
            if not tried:
                print(ASKED, file=sys.stderr)
        return self._open(wanted)

    def _open(self, *wanted: str) -> None:
        self._worker = Worker("devices.stream_worker", self._kind, *wanted)
        answer, *details = self._worker.receive(OPENING)
        if answer != "open":
            self._worker.close()
            if details:
                raise (BadInput if answer == "bad" else Trouble)(details[0])
            cure = system.privacy_cure(self._kind) or "Plug it in again, or restart the sound system."
            raise NoAnswer(f"The {self._part} does not answer. {cure}")
        self.name: str = details[0]
        self.rate: int = details[1]
        self.route: str = details[2] or self.name  # where the sound really goes
        self.latency: float = details[3]
        self._key: str | None = details[4]
        self._mixer = None
        if self._kind == "input":
            from .channels import Mixer  # the doctor lists devices even if numpy is broken

            self._mixer = Mixer(details[5], self.rate)

    def _watch(self) -> None:
        while not self._closed.is_set():
            while (message := self._worker.receive(FROZEN)) is not GONE:
                self._note(lost=False)
                if self._mixer:
                    message = (*message[:2], self._mixer.mono_bytes(message[2]), *message[3:])
                self._take(message)
            self._note(lost=True)
            self._interrupted()
            self._worker.close()
            if not self._again:
                return
            while not self._closed.wait(RETRY):
                try:
                    self._open(*self._again)
                    break
                except Trouble:
                    continue
        self._worker.close()

    def _note(self, lost: bool) -> None:
        changed, self.lost = lost != self.lost, lost
        if changed and not self._closed.is_set():
            self._post(Fault(self._part, "lost" if lost else "back", self._earphone))

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        self._worker.close()
        self._watcher.join(0.5)
