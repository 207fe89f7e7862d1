"""The details of errors that nobody foresaw, for whoever mends them."""

import time
import traceback
from importlib.metadata import version
from pathlib import Path

from . import home

MOST_BYTES = 1_000_000  # past which it starts afresh


def path() -> Path:
    return home.home() / "errors.log"


def add(error: Exception, doing: str) -> None:
    """Raises OSError."""
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, voicegame {version('voicegame')}: {doing}"
    entry = "".join([heading, "\n", *traceback.format_exception(error), "\n"])
    path().parent.mkdir(parents=True, exist_ok=True)
    full = path().exists() and path().stat().st_size > MOST_BYTES
    home.write(path(), entry.encode(errors="replace"), "wb" if full else "ab")
