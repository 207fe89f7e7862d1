"""Saved games: one file of JSON lines for each.

The first line holds the set-up and the deal. Each later line keeps so many of the moves before it and adds
more, so that a whole reply (a move, the computer's moves after it, or an undo) is saved or torn as one.
In a timed game each also has the clock.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from ..errors import BadInput, Trouble
from ..games import moves as m
from ..games.match import Match
from ..games.seats import Setup
from ..games.table import Deal
from ..games.terms import Level
from ..host.table.clock import Clock
from ..packs.deals import check_deal
from . import home

VERSION = 3  # a game is written in the oldest version that can hold it, so that older releases open it
SINCE_1 = (m.Overheard, m.SetLevel, m.TimeUp, m.Reseat, m.Upheaval)
SINCE_2 = (m.Rename, m.PutDown, m.SetRounds)
MOST_BYTES = 20_000_000
MOST_NAMED = 3


@dataclass(frozen=True)
class _Head:
    version: int
    setup: Setup
    deal: Deal | None
    earlier_winners: tuple[str, ...]


class Save:
    """One game's file, locked against other hosts while it is open."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.jsonl"
        self._lock = FileLock(self.path.with_suffix(".lock"), blocking=False)
        self._written: list[m.Move] | None = None  # None: the file cannot safely be added to
        self._head: _Head | None = None
        self._finished = False
        self.clock: Clock | None = None  # as the file has it
        self.passed_over: list[str] = []  # why each newer save could not be resumed

    def read(self) -> tuple[Match, tuple[str, ...]]:
        """The game, and who won the evening's earlier ones. Raises Timeout if another host has it."""
        try:
            self._lock.acquire()
        except OSError:
            # In a read-only home there is no lock to take. Play goes on, and `write` says that it cannot.
            if Path(self._lock.lock_file).exists() and os.access(self._lock.lock_file, os.W_OK):
                raise
        try:
            with self.path.open("rb") as file:
                head, moves, self.clock = parse(file.read(MOST_BYTES))
            if head.deal:
                check_deal(head.setup, head.deal)
            match = Match(head.setup, head.deal, moves)
        except _Newer:
            raise BadInput(
                f"The saved game {self.path} is from a newer voicegame. Upgrade to carry it on."
            ) from None
        except Exception as error:  # a damaged move can fail anywhere in the rules
            raise BadInput(
                f"The saved game {self.path} is damaged. I have left it as it is: mend it or move it away."
            ) from error
        self._finished = match.game.over
        return match, head.earlier_winners

    def write(self, match: Match, earlier_winners: tuple[str, ...], clock: Clock | None = None) -> None:
        """Raises OSError, and may be tried again later."""
        moves, written = match.moves, self._written
        self._finished = match.game.over
        clock = clock and Clock(clock.allowed, None, round(clock.remaining), clock.called)
        head = _Head(3 if clock else _version(match.setup, moves), match.setup, match.deal, earlier_winners)
        if (moves, head, clock) == (written, self._head, self.clock):
            return
        self._written = None
        if written is None or head != self._head or not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            home.replace(self.path, _line(msgspec.to_builtins(head)) + _batch(0, moves, clock))
        else:
            keep = next(
                (n for n, (a, b) in enumerate(zip(moves, written, strict=False)) if a != b),
                min(len(moves), len(written)),
            )
            home.write(self.path, _batch(keep, moves, clock), "ab")
        self._written, self._head, self.clock = moves, head, clock

    def close(self, redealt: bool = False) -> None:
        """A finished game is not kept, nor one that was dealt again before its first move."""
        if self._lock.is_locked:
            unplayed = self._written is not None and all(isinstance(x, m.Standing) for x in self._written)
            with suppress(OSError):
                if self._finished or (redealt and unplayed):
                    self.path.unlink()
                self._lock.release()
                Path(self._lock.lock_file).unlink()


def _version(setup: Setup, moves: list[m.Move]) -> int:
    plain = [move.move if isinstance(move, m.Insist) else move for move in moves]
    renamed = setup.names or any(isinstance(x, m.Reseat) and x.name for x in plain)
    if renamed or setup.rounds or setup.wolf or any(isinstance(x, SINCE_2) for x in plain):
        return 3
    newer = setup.draw or setup.level == Level.MATCHED or any(isinstance(move, SINCE_1) for move in moves)
    return 2 if newer else 1


def folder() -> Path:
    return home.home() / "games"


def last_unfinished() -> tuple[Save, Match, tuple[str, ...]]:
    """A save that cannot be read is passed over, and named in the `passed_over` of the one that can."""
    busy = False
    faults: list[str] = []
    for path in sorted(folder().glob("*.jsonl"), key=_changed, reverse=True):
        save = Save(path)
        try:
            match, earlier_winners = save.read()
            if not match.game.over:
                save.passed_over = faults[:MOST_NAMED]
                return save, match, earlier_winners
        except Timeout:
            busy = True
        except BadInput as error:
            faults.append(str(error))
        save.close()
    if faults:
        raise BadInput(" ".join(faults[:MOST_NAMED]))
    if busy:
        raise Trouble("The unfinished game is being played in another voicegame. Quit that one first.")
    raise Trouble("There is no unfinished game to resume. Start one with: voicegame")


def _changed(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # another host has just finished it
        return 0


class _Newer(Exception):
    pass


def parse(data: bytes) -> tuple[_Head, list[m.Move], Clock | None]:
    first, *batches = data.rstrip(b"\0").split(b"\n")
    head = json.loads(first)
    head["version"] = int(head["version"])  # an editor may have put it in quotes
    if head["version"] > VERSION:
        raise _Newer
    if batches:
        try:
            json.loads(batches[-1])
        except ValueError:
            batches.pop()  # torn as it was written, so it was never announced
    moves: list[dict[str, Any]] = []
    clock = None
    for batch in map(json.loads, filter(bytes.strip, batches)):
        if batch["keep"] > len(moves):
            raise ValueError("a line is missing")
        moves[batch["keep"] :], clock = batch["moves"], batch.get("clock")
    if head["version"] == 2:
        _name_seats(head["setup"], moves)
    return (
        msgspec.convert(head, _Head),
        [*map(_move, moves)],
        msgspec.convert(clock, Clock) if clock else None,
    )


def _name_seats(setup: dict[str, Any], moves: list[dict[str, Any]]) -> None:
    """Version 2 has each seat under its latest name throughout, and notes at each change what it `was`."""
    names = setup["names"] = {}
    for move in reversed(moves):
        if was := move.get("was"):
            move["name"], names[move["seat"]] = names.get(move["seat"], move["seat"]), was


def _move(stored: dict[str, Any]) -> m.Move:
    """A move may wrap another, which is stored in the same way."""
    move: m.Move = msgspec.convert(stored, getattr(m, stored["is"]))
    return replace(move, move=_move(stored["move"])) if "move" in stored else move  # type: ignore[call-arg]


def _stored(move: m.Move) -> dict[str, Any]:
    inner = {"move": _stored(move.move)} if isinstance(move, m.Insist | m.Concede | m.Overheard) else {}
    return {"is": type(move).__name__, **msgspec.to_builtins(move), **inner}


def _batch(keep: int, moves: list[m.Move], clock: Clock | None) -> bytes:
    timed = {"clock": {"allowed": clock.allowed, "left": clock.left, "called": clock.called}} if clock else {}
    return _line({"keep": keep, "moves": [_stored(move) for move in moves[keep:]]} | timed)


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
