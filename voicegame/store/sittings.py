"""How the phones reached each recent game, so that they find their seats again when it is resumed."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..games.match import Match
from ..phones.messages import Sitting
from . import home

VERSION = 1
KEPT = 20  # games


@dataclass(frozen=True)
class _Stored:
    version: int
    sittings: Mapping[str, Sitting]  # by game, oldest first


def path() -> Path:
    return home.home() / "sittings.json"


def name(match: Match) -> str:
    """The same whenever this game is taken up."""
    return hashlib.sha256(msgspec.json.encode([match.setup.game, match.setup.seats, match.deal])).hexdigest()


def keep(game: str, sitting: Sitting) -> None:
    """A disk that refuses costs only a second scan of the square, so that is let pass."""
    with suppress(OSError), home.locked(path()):
        others = [pair for pair in load().items() if pair[0] != game]
        home.replace(path(), msgspec.json.encode(_Stored(VERSION, dict([*others, (game, sitting)][-KEPT:]))))


def load() -> Mapping[str, Sitting]:
    stored = home.read(path(), VERSION, _Stored)
    return stored.sittings if stored else {}
