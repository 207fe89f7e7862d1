"""Where things are kept, and how a file is replaced safely."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    named = os.environ.get("VOICEGAME_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("voicegame", appauthor=False)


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
