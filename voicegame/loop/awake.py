"""Keeps the computer awake, since a spoken game touches no key. Where the system will not, play goes on."""

from contextlib import ExitStack, suppress
from queue import SimpleQueue
from threading import Thread

from ..audio.worker import background

ABANDONED = 30 * 60  # seconds with nothing for the host to say, after which the computer may sleep


class Awake:
    """It has its own thread: the system may be slow to answer, and Windows ties the request to a thread."""

    def __init__(self) -> None:
        self._wanted = False, False
        self._orders: SimpleQueue[tuple[bool, bool] | None] = SimpleQueue()
        self._thread: Thread | None = None

    def keep(self, computer: bool, screen: bool = False) -> None:
        if (computer, screen) != self._wanted:
            self._wanted = computer, screen
            self._orders.put(self._wanted)
            self._thread = self._thread or background(self._obey)

    def close(self) -> None:
        self._orders.put(None)
        if self._thread:
            self._thread.join(1)

    def _obey(self) -> None:
        with suppress(Exception):  # each system fails in its own way
            from wakepy import keep

            order = self._orders.get()
            while order:
                with ExitStack() as held:
                    for mode, wanted in zip((keep.running, keep.presenting), order, strict=True):
                        if wanted:
                            held.enter_context(mode(on_fail="pass"))
                    order = self._orders.get()
