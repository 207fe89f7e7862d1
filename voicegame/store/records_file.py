"""Wins and bests on disk, as JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..host.table.records import Record, Records
from . import home

VERSION = 2  # written as 1 until a chapter is reached, so that older releases open it


@dataclass(frozen=True)
class _Stored:
    version: int
    players: dict[str, dict[str, Record]]


def path() -> Path:
    return home.home() / "records.json"


def load() -> Records:
    stored = home.read(path(), VERSION, _Stored, strict=False)
    return stored.players if stored else {}


def update(old: Records, new: Records) -> None:
    """Writes only this host's change from `old` to `new`, so that two hosts keep each other's games."""
    with home.locked(path()):
        kept, was, now = map(_by_game, (load(), old, new))
        players: dict[str, dict[str, Record]] = {}
        for key in {*kept, *now}:
            record = kept.get(key, Record()).changed(was.get(key, Record()), now.get(key, Record()))
            if record.played:
                players.setdefault(key[0], {})[key[1]] = record
        version = 2 if any(x.chapter for own in players.values() for x in own.values()) else 1
        stored = {"version": version, "players": msgspec.to_builtins(players, order="sorted")}
        home.replace(path(), json.dumps(stored, indent=1).encode())


def _by_game(records: Records) -> dict[tuple[str, str], Record]:
    return {(name, game): x for name, own in records.items() for game, x in own.items()}
