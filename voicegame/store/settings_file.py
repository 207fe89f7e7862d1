"""Settings on disk, as JSON."""

import json
from dataclasses import fields, replace
from pathlib import Path

import msgspec
from filelock import FileLock

from ..errors import BadInput
from ..host.settings import Settings
from . import home

VERSION = 1


def path() -> Path:
    return home.home() / "settings.json"


def load() -> Settings:
    try:
        stored = json.loads(path().read_bytes())
        if stored["version"] > VERSION:
            raise BadInput(f"{path()} is from a newer voicegame. Upgrade to use it.")
        return msgspec.convert(stored, Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput(f"{path()} cannot be read ({error}). Mend it or move it away.") from error


def update(old: Settings, new: Settings) -> None:
    """Writes only what has changed, so that two hosts keep each other's changes."""
    changes = {
        f.name: getattr(new, f.name) for f in fields(new) if getattr(old, f.name) != getattr(new, f.name)
    }
    home.home().mkdir(parents=True, exist_ok=True)
    with FileLock(path().with_suffix(".lock"), timeout=2):
        stored = {"version": VERSION} | msgspec.to_builtins(replace(load(), **changes))
        home.replace(path(), json.dumps(stored, indent=1).encode())
