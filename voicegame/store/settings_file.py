"""Settings on disk, as JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

from ..games.terms import Level
from ..host.table.settings import Settings
from . import home

VERSION = 3  # settings are written as the lowest version that can hold them, so that older releases open them
# The fields of version 1. The first release passes over the last three, and no harm is done.
FIELDS_1 = (
    *("speed", "volume", "voice", "microphone", "speaker", "detail", "grace", "memory_help", "manners"),
    *("aliases", "box", "last_table", "voice_offered", "memory_help_alone", "window_declined"),
)
TABLE_1 = (
    "game",
    "players",
    "bots",
    "level",
    "real",
    "manners",
    "hand_size",
    "open_hands",
    "length",
    "phones",
)
TABLE_3 = ("peek", "rounds", "spare")


def path() -> Path:
    return home.home() / "settings.json"


def load() -> Settings:
    return home.read(path(), VERSION, Settings) or Settings()


def update(old: Settings, new: Settings) -> None:
    """Writes only what has changed, so that two hosts keep each other's changes."""
    with home.locked(path()):
        stored = msgspec.to_builtins(load().changed(old, new))
        home.replace(path(), json.dumps({"version": _version(stored)} | stored, indent=1).encode())


def _version(stored: dict[str, Any]) -> int:
    """An older release drops the fields that it does not know, so it must keep off a file that uses them."""
    table = stored["last_table"] or {}
    if not stored["replay"] or stored["faces"] or stored["words"] or any(map(table.get, TABLE_3)):
        return 3
    older = {key: value for key, value in stored.items() if key in FIELDS_1}
    if table:
        if table["level"] == Level.MATCHED:
            return 2
        older["last_table"] = {key: table[key] for key in TABLE_1}
    kept, whole = (msgspec.json.encode(asdict(msgspec.convert(x, Settings))) for x in (older, stored))
    return 1 if kept == whole else 2
