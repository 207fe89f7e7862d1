"""Opens a page in this computer's browser."""

import os
import subprocess
import sys

OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"


def has_display() -> bool:
    """With none, Python would start a text browser in the game's own terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")


def open_page(url: str) -> "subprocess.Popen[bytes] | None":
    """In a process of its own, since a browser may print, or not return until it is closed."""
    if not has_display():
        return None
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-I", "-c", OPEN, url]
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
