"""Where things are kept, and how a file is read and replaced safely."""

import json
import os
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs
from filelock import FileLock

from ..errors import BadInput

T = TypeVar("T")


def home() -> Path:
    named = os.environ.get("VOICEGAME_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("voicegame", appauthor=False)


def read(path: Path, newest: int, shape: type[T], strict: bool = True) -> T | None:
    """A JSON file with a version, or None if there is none. One that is damaged or newer raises BadInput."""
    try:
        stored = json.loads(path.read_bytes())
        given = str(stored.get("version")) if isinstance(stored, dict) else ""
        version = int(given) if given.isdecimal() else 0  # an editor may have put it in quotes
        if not version:
            raise ValueError('it needs a version that is a whole number, as in "version": 1')
        if version > newest:
            raise BadInput(f"{path} is from a newer voicegame. Upgrade to use it.")
        return msgspec.convert(stored | {"version": version}, shape, strict=strict)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput(f"{path} cannot be read ({error}). Mend it or move it away.") from error


def locked(path: Path) -> FileLock:
    """Held while a file is read, changed and replaced, since another host may share the home."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_suffix(".lock"), timeout=2)


def write(path: Path, data: bytes, mode: str = "wb") -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace(path: Path, data: bytes) -> None:
    """Leaves the old contents or the new, never a mixture."""
    draft = path.with_suffix(".draft")
    try:
        write(draft, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
