"""Posts typed lines, and notices when someone is in the middle of one."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from .inputs import Typed

ABANDONED = 10.0  # seconds after which a half-typed line is only a brushed key
MOST_BYTES = 4096  # of a line; the rest is dropped unread, and the host refuses what is left


class Keyboard:
    def __init__(self, post: Callable[[Typed], object], watch: bool) -> None:
        """`watch`: also follow a half-typed line, where the terminal allows."""
        self._readline: Any = None
        self._restore: Callable[[], object] = lambda: None
        self._reading, self._half, self._pressed_at = False, "", 0.0
        self._terminal = os.isatty(0)
        if watch and self._terminal and os.isatty(1) and sys.platform != "win32":
            with suppress(ImportError):
                import readline
                import termios

                modes = termios.tcgetattr(0)
                self._readline, self._restore = readline, lambda: termios.tcsetattr(0, termios.TCSANOW, modes)
        threading.Thread(target=self._read, args=(post,), daemon=True).start()

    def key_pressed(self) -> bool:
        """Has a half-typed line changed since the last look?"""
        before, self._half = self._half, self._readline.get_line_buffer() if self._reading else ""
        if pressed := self._half not in ("", before):
            self._pressed_at = time.monotonic()
        return pressed

    @property
    def typing(self) -> bool:
        return bool(self._half) and time.monotonic() - self._pressed_at < ABANDONED

    def close(self) -> None:
        self._restore()

    def _read(self, post: Callable[[Typed], object]) -> None:
        with suppress(OSError, EOFError, ValueError):
            for line in (
                self._edited() if self._readline or (self._terminal and sys.platform == "win32") else _raw()
            ):
                post(Typed(line))
        post(Typed(None))

    def _edited(self) -> Iterator[str]:
        while True:
            self._reading = self._readline is not None
            line = input()
            self._reading = False
            yield line


def _raw() -> Iterator[str]:
    """Reads beneath sys.stdin, whose lock a waiting thread would hold as the program exits."""
    rest = b""
    while chunk := os.read(0, 65536):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line[:MOST_BYTES].decode(errors="replace") for line in lines)
        rest = rest[:MOST_BYTES]
    if rest:
        yield rest.decode(errors="replace")
