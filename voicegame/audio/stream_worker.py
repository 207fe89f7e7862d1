"""The process that holds one sounddevice stream. Arguments: input, output or earphone; a device name.

It answers ("open", name, rate, route, latency), ("bad", why) or ("trouble", why), and then keeps talking for
as long as the device runs. Times are time.monotonic(), which all processes share.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from typing import Any

from voicegame.audio.worker import Message, Parent
from voicegame.errors import BadInput, Trouble

BLOCK = 0.05  # seconds; shorter blocks cost more of a core than they save in delay
LATENCY = 0.1
# These names stand for whichever device is the default just now.
ALIAS = re.compile(r"(sys)?default|pulse|pipewire|dmix|Microsoft Sound Mapper.*|Primary Sound Driver")


class Clock:
    """Times blocks by counting samples: callbacks come too unevenly to line up an echo by."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._count = 0
        self._origin = 0.0
        self._origins: deque[float] = deque(maxlen=round(1 / BLOCK))

    def stamp(self, frames: int, slipped: bool) -> float:
        if slipped:
            self._origins.clear()
        elapsed = self._count / self._rate
        self._count += frames
        self._origins.append(time.monotonic() - elapsed)
        if abs(min(self._origins) - self._origin) > 0.015:
            self._origin = min(self._origins)
        return self._origin + elapsed


class Stream:
    def __init__(self) -> None:
        self._clip: tuple[int, bytes] = (0, b"")  # the latest order; no sound means hush
        self._playing = 0
        self._played = 0
        self._reported = 0.0
        self._held = False
        self.parent = Parent(self._take)

    def _take(self, message: Message) -> None:
        self._clip = message

    def _record(self, data: Any, frames: int, _: object, status: object) -> None:
        start = self._clock.stamp(frames, bool(status)) - BLOCK
        self.parent.send("heard", start, bytes(data), bool(status))

    def _play(self, data: Any, frames: int, _: object, status: object) -> None:
        now = self._clock.stamp(frames, bool(status))
        number, sound = self._clip
        if number != self._playing:
            self._playing, self._played = number, 0
        block = b"" if self._held else sound[self._played : self._played + len(data)]
        data[:] = block.ljust(len(data), b"\0")
        began = now - self._played / 2 / self._rate
        self._played += len(block)
        if block or now - self._reported > 0.5:
            self.parent.send("playing", number if block else None, began, self._played == len(sound))
            self._reported = now

    def run(self, kind: str, wanted: str) -> None:
        try:
            import sounddevice
        except OSError as error:
            raise Trouble("PortAudio is missing. On Debian: sudo apt install libportaudio2") from error
        except Exception as error:  # its own error class is lost with the import
            raise Trouble("The sound system will not start. Restart it, or log in again.") from error
        device = choose(sounddevice, kind, wanted)
        self._rate = round(device["default_samplerate"])
        self._clock = Clock(self._rate)
        opener = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
        try:
            stream = opener(
                samplerate=self._rate,
                blocksize=round(self._rate * BLOCK),
                device=device["index"],
                channels=1,
                dtype="int16",
                latency=LATENCY,
                callback=self._record if kind == "input" else self._play,
                finished_callback=self.parent.leave,
            )
            route = server_route() if kind != "input" else None
            self.parent.send("open", device["name"], self._rate, route, stream.latency)
            stream.start()
        except sounddevice.PortAudioError as error:
            raise Trouble(
                f"{device['name']} will not open. Plug it in, and close other programs that use it."
            ) from error
        if kind == "earphone" and route:
            self._leave_if_moved(route)
        threading.Event().wait()

    def _leave_if_moved(self, route: str) -> None:
        """A sound server hands an unplugged earphone's stream to the loudspeaker, secrets and all."""
        events = pactl("subscribe")
        self.parent.tidy = events.kill
        for event in events.stdout or ():
            if "'remove' on sink #" in event or "'change' on sink-input" in event:
                self._held = True
                if server_route() != route:
                    break
                self._held = False
        self.parent.leave()


def choose(sounddevice: Any, kind: str, wanted: str) -> Any:
    side, noun = ("input", "microphone") if kind == "input" else ("output", "speaker")
    # Windows lists each device once for each of its sound systems.
    devices = [
        device
        for device in sounddevice.query_devices()
        if device[f"max_{side}_channels"] and device["hostapi"] == sounddevice.default.hostapi
    ]
    if wanted in ("", "default") and kind != "earphone":
        if not devices:
            raise Trouble(f"There is no {noun}. Plug one in, and check the system's sound settings.")
        return next((d for d in devices if d["index"] == sounddevice.default.device[side]), devices[0])
    found = [d for d in devices if wanted.casefold() == d["name"].casefold()]
    found = found or [d for d in devices if wanted.casefold() in d["name"].casefold()]
    if len(found) != 1:
        names = ", ".join(d["name"] for d in found or devices) or "none; plug one in"
        count = "More than one" if found else "No"
        raise BadInput(f"{count} sound {side} is called {wanted!r}. The choices are: {names}.")
    if kind == "earphone" and ALIAS.fullmatch(found[0]["name"]):
        raise BadInput(f"{wanted!r} may be the loudspeaker. Give the earphone's own name.")
    return found[0]


def pactl(*arguments: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        ["pactl", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=os.environ | {"LC_ALL": "C"},
        errors="replace",
    )


def server_route() -> str | None:
    """Where PulseAudio or PipeWire is sending our stream, if either is."""
    if shutil.which("pactl"):
        for entry in pactl("list", "sink-inputs").communicate()[0].split("Sink Input #"):
            if f'process.id = "{os.getpid()}"' in entry and (sink := re.search(r"Sink: \d+", entry)):
                return sink[0]
    return None


if __name__ == "__main__":
    worker = Stream()
    try:
        worker.run(*sys.argv[1:])
    except Trouble as error:
        worker.parent.send("bad" if isinstance(error, BadInput) else "trouble", str(error))
        threading.Event().wait()
