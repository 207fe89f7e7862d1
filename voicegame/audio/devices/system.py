"""What Windows and macOS may lack or forbid, and the cures."""

import ctypes
import sys

RUNTIME = ("msvcp140.dll", "msvcp140_1.dll", "vcomp140.dll")  # what onnxruntime and Silero load
WITHOUT_RUNTIME = (
    "Windows lacks the Visual C++ runtime, so there is no natural voice, and noise may be taken for speech."
)
RUNTIME_CURE = (
    "Install it from Microsoft, at https://aka.ms/vs/17/release/vc_redist.x64.exe, and start again."
)
PRIVACY = {
    "win32": "Windows may be forbidding it. In Settings, under Privacy, Microphone, "
    "turn on microphone access and let desktop apps use it.",
    "darwin": "macOS may be forbidding it. In System Settings, under Privacy & Security, Microphone, "
    "turn on Terminal.",
}


def lacks_runtime() -> bool:
    if sys.platform == "win32":
        try:
            for library in RUNTIME:
                ctypes.CDLL(library)
        except OSError:
            return True
    return False


def privacy_cure(side: str) -> str | None:
    """For a device that is listed and yet will not run. `side` is input for a microphone."""
    return PRIVACY.get(sys.platform) if side == "input" else None


def asks_permission(side: str) -> bool:
    """Whether opening it may wait until somebody has answered a dialog."""
    return side == "input" and sys.platform == "darwin"
