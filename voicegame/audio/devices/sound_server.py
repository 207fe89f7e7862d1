"""PulseAudio or PipeWire, asked through pactl. Either shows PortAudio one device, however many it has."""

import os
import re
import shutil
import subprocess
import time

PATIENCE = 3.0  # seconds; a frozen server never answers
OWNER = "voicegame.process"


def pactl(*arguments: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        ["pactl", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=os.environ | {"LC_ALL": "C"},
        encoding="utf-8",
        errors="replace",
    )


def _listed(what: str) -> list[dict[str, str]]:
    """Each entry's fields and properties, and its number under "#". None if there is no server."""
    if not shutil.which("pactl"):
        return []
    with pactl("list", what) as process:
        try:
            text = process.communicate(timeout=PATIENCE)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            return []
    return [
        {"#": number, **dict(re.findall(r'^\t+([\w. ]+?)(?::| =) "?(.*?)"?$', entry, re.MULTILINE))}
        for number, entry in re.findall(r"^\S.* #(\d+)\n((?:[\t ].*\n)*)", text, re.MULTILINE)
    ]


def devices(side: str) -> dict[str, str]:
    """The description of each input or output, by the server's own name for it."""
    entries = _listed("sources" if side == "input" else "sinks")
    return {entry["Name"]: entry.get("Description", entry["Name"]) for entry in entries}


def aim_at(side: str, name: str) -> None:
    """Streams that this process opens from now on go to that device."""
    os.environ["PULSE_SOURCE" if side == "input" else "PULSE_SINK"] = name
    os.environ["PIPEWIRE_NODE"] = name.removesuffix(".monitor")


def mark(pinned: bool) -> None:
    """Labels this process's streams. PipeWire ends a pinned one rather than move it; PulseAudio cannot."""
    properties = f"{OWNER}={os.getpid()}" + " node.dont-reconnect=true" * pinned
    os.environ["PULSE_PROP"], os.environ["PIPEWIRE_PROPS"] = properties, f"{{ {properties} }}"


def route(within: float = 0.0) -> str | None:
    """The device to which our marked stream is really going. PipeWire takes a moment to connect a new one."""
    deadline = time.monotonic() + within
    while sinks := {sink["#"]: sink["Name"] for sink in _listed("sinks")}:
        for stream in _listed("sink-inputs"):
            if stream.get(OWNER) == str(os.getpid()) and stream.get("Sink") in sinks:
                return sinks[stream["Sink"]]
        if time.monotonic() >= deadline:
            break
        time.sleep(0.05)
    return None
