"""The process that holds one sounddevice stream. It plays mono, and sends every channel that it hears.

Its arguments are input, output or earphone; a device's name; and "again" if that is the key of one opened
before. It answers ("open", name, rate, route, latency, key, channels), ("bad", why) or ("trouble", why), and
then keeps talking for as long as the device runs. Times are time.monotonic(), which all processes share.

With the one argument "names" it answers ("names", inputs, outputs).
"""

import sys
import threading
import time
from array import array
from collections import deque
from contextlib import suppress
from typing import Any

from ...errors import BadInput, Trouble
from ..worker import Message, Parent
from . import sound_server, system
from .finding import ALIAS, TO_SERVER, Finder, Found

BLOCK = 0.05  # seconds; shorter blocks cost more of a core than they save in delay
LATENCY = 0.1
CONNECTING = 1.5  # seconds that a sound server may take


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
        self._open = False  # the stream is started first, since PipeWire routes it only then
        self._channels = 1
        self.parent = Parent(self._take)

    def _take(self, message: Message) -> None:
        self._clip = message

    def _record(self, data: Any, frames: int, _: object, status: object) -> None:
        start = self._clock.stamp(frames, bool(status)) - BLOCK
        if self._open:
            self.parent.send("heard", start, bytes(data), bool(status))

    def _play(self, data: Any, frames: int, _: object, status: object) -> None:
        now = self._clock.stamp(frames, bool(status))
        number, sound = self._clip
        if number != self._playing:
            self._playing, self._played = number, 0
        block = b"" if self._held else sound[self._played : self._played + 2 * frames]
        data[:] = _spread(block.ljust(2 * frames, b"\0"), self._channels)
        began = now - self._played / 2 / self._rate
        self._played += len(block)
        if self._open and (block or now - self._reported > 0.5):
            self.parent.send("playing", number if block else None, began, self._played == len(sound))
            self._reported = now

    def run(self, kind: str, wanted: str = "", again: str = "") -> None:
        try:
            import sounddevice
        except OSError as error:
            raise Trouble("PortAudio is missing. On Debian: sudo apt install libportaudio2") from error
        except Exception as error:  # its own error class is lost with the import
            raise Trouble("The sound system will not start. Restart it, or log in again.") from error
        if kind == "names":
            self.parent.send("names", *(Finder(sounddevice, side).names() for side in ("input", "output")))
            return
        side = "input" if kind == "input" else "output"
        finder = Finder(sounddevice, side)
        if wanted in ("", "default") and kind != "earphone":
            found = finder.default()
        else:
            found = finder.again(wanted) if again else finder.named(wanted)
        if kind == "earphone" and ALIAS.fullmatch(found.name):
            raise BadInput(f"{wanted!r} may be the loudspeaker. Give the earphone's own name.")
        if found.served and found.key:
            sound_server.aim_at(side, found.key)
        sound_server.mark(pinned=kind == "earphone")
        self._stream = self._start(sounddevice, side, found)
        wait = CONNECTING if found.device["name"] in TO_SERVER else 0
        route = sound_server.route(wait) if side == "output" else None
        if kind == "earphone" and found.served and route != found.key:
            raise Trouble(f"The sound system will not send to {found.name} alone. Connect it again.")
        self.parent.send(
            "open", found.name, self._rate, route, self._stream.latency, found.key, self._channels
        )
        self._open = True
        if kind == "earphone" and route:
            self._leave_if_moved(route)

    def _start(self, sounddevice: Any, side: str, found: Found) -> Any:
        self._rate = round(found.device["default_samplerate"])
        self._clock = Clock(self._rate)
        most = found.device[f"max_{side}_channels"]
        opener = sounddevice.RawInputStream if side == "input" else sounddevice.RawOutputStream
        # Asked for mono, the system would add a microphone's channels together, though they be opposed.
        for channels in dict.fromkeys((min(2, most) if side == "input" else 1, 1, min(2, most), most)):
            self._channels = channels
            with suppress(sounddevice.PortAudioError):
                stream = opener(
                    samplerate=self._rate,
                    blocksize=round(self._rate * BLOCK),
                    device=found.device["index"],
                    channels=self._channels,
                    dtype="int16",
                    latency=LATENCY,
                    callback=self._record if side == "input" else self._play,
                    finished_callback=self.parent.leave,
                )
                stream.start()
                return stream
        if cure := system.privacy_cure(side):
            raise Trouble(f"{found.name} will not open. {cure} Or close other programs that use it.")
        raise Trouble(f"{found.name} will not open. Plug it in, and close other programs that use it.")

    def _leave_if_moved(self, route: str) -> None:
        """A sound server hands an unplugged earphone's stream to the loudspeaker, secrets and all."""
        events = sound_server.pactl("subscribe")
        self.parent.tidy = events.kill
        for event in events.stdout or ():
            if "'remove' on sink #" in event or "'change' on sink-input" in event:
                self._held = True
                if sound_server.route() != route:
                    break
                self._held = False
        self.parent.leave()


def _spread(mono: bytes, channels: int) -> bytes:
    samples = array("h", mono)
    spread = samples * channels
    for channel in range(channels):
        spread[channel::channels] = samples
    return spread.tobytes()


if __name__ == "__main__":
    worker = Stream()
    try:
        worker.run(*sys.argv[1:])
    except Trouble as error:
        worker.parent.send("bad" if isinstance(error, BadInput) else "trouble", str(error))
    threading.Event().wait()
