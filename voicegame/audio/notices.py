"""What the devices and the mouth tell the rest of the program, from any thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Part = Literal["microphone", "speaker", "voice"]


@dataclass(frozen=True)
class Fault:
    """`device` is an earphone, by the name it was added under; None for anything else."""

    part: Part
    state: Literal["lost", "back", "silent"]
    device: str | None = None


Post = Callable[[Fault], object]
