"""What the keyboard and the ear post to the loop."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..understand.heard import Sound

if TYPE_CHECKING:
    from ..audio.recognise.ear import Utterance


@dataclass(frozen=True)
class Typed:
    text: str | None  # None: the input has ended


@dataclass(frozen=True)
class Spoken:
    utterance: "Utterance"
    sound: Sound


class Silence:
    """A recording has ended."""
