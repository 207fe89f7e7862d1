"""Who holds which seat, and what each has been shown. Shared by the host's thread and the server's.

A seat's page and lines leave here only against its token, and nothing in them counts or
numbers what other seats were told.
"""

import copy
import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .messages import Touch

BACKLOG = 50


class Tally:
    """What was done lately, and by whom."""

    def __init__(self, seconds: float, each: int, in_all: int) -> None:
        self._seconds, self._each = seconds, each
        self._marks: deque[tuple[float, str]] = deque(maxlen=in_all)

    def mark(self, who: str) -> None:
        self._marks.append((time.monotonic(), who))

    def spent(self, who: str) -> bool:
        recent = [name for when, name in self._marks if time.monotonic() - when < self._seconds]
        return recent.count(who) >= self._each or len(recent) == self._marks.maxlen


@dataclass
class Seat:
    name: str
    holder: str | None = None  # the digest of its token, which is safe to store
    face: str | None = None
    page: Mapping[str, Any] = field(default_factory=dict)
    lines: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    told: int = 0
    answered: int | None = None
    touches: Tally = field(default_factory=lambda: Tally(seconds=5, each=10, in_all=10))


class Seating:
    """Names with no seat here, such as computer players', are passed over."""

    def __init__(self, names: Sequence[str], holders: Mapping[str, str]) -> None:
        self._lock = threading.Lock()
        self._seats = {name: Seat(name, holders.get(name)) for name in (*names, *holders)}

    def arrange(self, names: Sequence[str], faces: Mapping[str, str]) -> None:
        with self._lock:
            self._seats = {name: self._seats.get(name) or Seat(name) for name in names}
            for seat in self._seats.values():
                seat.face = faces.get(seat.name)

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            if old in self._seats and not self._seats.get(new, Seat(new)).holder:
                seat = self._seats[new] = self._seats.pop(old)
                seat.name = new

    def holders(self) -> dict[str, str | None]:
        with self._lock:
            return {name: seat.holder for name, seat in self._seats.items()}

    def faces(self) -> dict[str, str]:
        with self._lock:
            return {name: seat.face for name, seat in self._seats.items() if seat.face}

    def take(self, name: str) -> str | None:
        """A token for the seat, unless it is taken."""
        with self._lock:
            seat = self._seats.get(name)
            if seat is None or seat.holder:
                return None
            token = secrets.token_urlsafe(32)
            seat.holder = _digest(token)
            return token

    def free(self, name: str) -> None:
        with self._lock:
            if seat := self._seats.get(name):
                seat.holder = None
                seat.lines = deque((line for line in seat.lines if not line["private"]), BACKLOG)

    def show(self, name: str, page: Mapping[str, Any]) -> None:
        with self._lock:
            if seat := self._seats.get(name):
                seat.page = copy.deepcopy(page)

    def tell(self, name: str, text: str, private: bool) -> None:
        with self._lock:
            if seat := self._seats.get(name):
                seat.told += 1
                seat.lines.append({"id": seat.told, "text": text, "private": private})

    def view(self, token: str) -> dict[str, Any] | None:
        """All that this token may see; None once it is dead."""
        with self._lock:
            seat = self._holder(token)
            return {"seat": seat.name, "page": seat.page, "lines": list(seat.lines)} if seat else None

    def touch(self, token: str, text: str, prompt: int) -> Touch | None:
        """None for a dead token or a flood. The first answer to a prompt is never too quick."""
        with self._lock:
            seat = self._holder(token)
            if seat is None:
                return None
            if prompt == seat.page.get("prompt") and prompt != seat.answered:
                seat.answered = prompt
            elif seat.touches.spent(seat.name):
                return None
            else:
                seat.touches.mark(seat.name)
            return Touch(seat.name, text, prompt)

    def _holder(self, token: str) -> Seat | None:
        digest = _digest(token)
        return next((seat for seat in self._seats.values() if seat.holder == digest), None)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same(secret: str, guess: str) -> bool:
    return guess.isascii() and secrets.compare_digest(secret, guess)
