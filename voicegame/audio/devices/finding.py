"""Finds a sound device by the name that its owner knows it by. Runs in the stream's own process."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...errors import BadInput, Trouble
from . import sound_server

# These names stand for whichever device is the default just now.
ALIAS = re.compile(r"(sys)?default|pulse|pipewire|dmix|Microsoft Sound Mapper.*|Primary Sound Driver")
TO_SERVER = ("pulse", "pipewire", "default")  # PortAudio's ways to a sound server, the surest first
# Windows lists each device once for each of its sound systems. The usual one cuts names at 31 letters.
WHOLE_NAMES = "Windows WASAPI"


@dataclass(frozen=True)
class Found:
    name: str
    device: Any  # PortAudio's description of what to open
    key: str | None  # finds it again after unplugging; None if it could then be taken for its twin
    served: bool = False  # the key is a sound server's name for it


class Finder:
    def __init__(self, sounddevice: Any, side: str) -> None:
        """`side` is input or output."""
        self._side = side
        usable = [device for device in sounddevice.query_devices() if device[f"max_{side}_channels"]]
        systems = sounddevice.query_hostapis()
        whole = [device for device in usable if systems[device["hostapi"]]["name"] == WHOLE_NAMES]
        usual = [device for device in usable if device["hostapi"] == sounddevice.default.hostapi]
        self._own = _numbered(whole or usual)
        self._default = None
        if usual:
            device = next((d for d in usual if d["index"] == sounddevice.default.device[side]), usual[0])
            # It goes by the name that an earphone would, so that the two are known if they are one.
            same = systems[whole[0]["hostapi"]][f"default_{side}_device"] if whole else device["index"]
            name = next((x.name for x in self._own if x.device["index"] == same), device["name"])
            self._default = Found(name, device, None)

    def default(self) -> Found:
        if not self._default:
            noun = "microphone" if self._side == "input" else "speaker"
            raise Trouble(f"There is no {noun}. Plug one in, and check the system's sound settings.")
        return self._default

    def names(self) -> list[str]:
        served, own, _ = self._lists()
        return [found.name for found in (*served, *own)]

    def named(self, wanted: str) -> Found:
        """By its whole name, or else by part of it, or else by some of its words."""
        text, lists = wanted.casefold(), self._lists()
        tests: tuple[Callable[[str], bool], ...] = (
            lambda name: text == name,
            lambda name: text in name,
            lambda name: all(word in name for word in text.split()),
        )
        for test in tests:
            for listed in lists:
                # What people call a device counts before the server's name, which is full of stray words.
                found = [x for x in listed if test(x.name.casefold())]
                found = found or [x for x in listed if x.key and test(x.key.casefold())]
                if len(found) == 1:
                    return found[0]
                if found:
                    raise self._refusal("More than one", wanted, [x.name for x in found])
        raise self._refusal("No", wanted, self.names())

    def again(self, key: str) -> Found:
        for listed in self._lists():
            for found in listed:
                if found.key == key:
                    return found
        raise Trouble(f"{key} is unplugged.")

    def _refusal(self, count: str, wanted: str, names: list[str]) -> BadInput:
        choices = ", ".join(names) or "none; plug one in"
        return BadInput(f"{count} sound {self._side} is called {wanted!r}. The choices are: {choices}.")

    def _lists(self) -> tuple[list[Found], list[Found], list[Found]]:
        """The server's devices, PortAudio's own, and the server's taps on its outputs."""
        way = next((x.device for name in TO_SERVER for x in self._own if x.name == name), None)
        described = sound_server.devices(self._side) if way else {}
        count = Counter(described.values())
        served = [
            Found(name if count[name] == 1 else f"{name} ({key})", way, key, served=True)
            for key, name in described.items()
        ]
        taps = [found for found in served if str(found.key).endswith(".monitor")]
        return [found for found in served if found not in taps], self._own, taps


def _numbered(devices: list[Any]) -> list[Found]:
    listed = [Found(device["name"], device, device["name"]) for device in devices]
    names = [found.name for found in listed]
    return [
        found
        if names.count(found.name) == 1
        else replace(found, name=f"{found.name} #{names[: place + 1].count(found.name)}", key=None)
        for place, found in enumerate(listed)
    ]
