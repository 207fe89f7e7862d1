"""What there is to understand: a line's readings, and how it sounded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

Guess = tuple[str, float]  # words and their weight

CHILDS_PITCH = 210  # hertz, and up
CLEAR = 24  # decibels over the room, under which a word or two may be anything
MUDDY = 14  # and under which a voice is too mixed with others to learn


@dataclass(frozen=True)
class Sound:
    """What the ear can tell of an utterance besides its words. The defaults are for a written one."""

    seconds: float = 0.0
    pause: float = 2.0  # since the one before
    waited: float = 2.0  # the quiet after it, before it was given out
    clearness: float = 60.0
    voice: tuple[float, ...] | None = None
    clipped: bool = False  # a soft word of it may have been lost, mostly under another voice
    afresh: Sequence[Guess] = ()  # its readings by the fresh look
    then: str = ""  # what another voice went on to say, if that is what ended it
    clip: object = field(default=None, compare=False, repr=False)  # the sound itself, for an action replay
    joined: Sequence[Guess] = ()  # the readings of it and `then` together
    gaps: float = 0.0  # the seconds of quiet between its words
    over_host: bool = False  # the host was speaking
    missed: bool = False  # it is clipped because the microphone lost some of it


WRITTEN = Sound()


@dataclass(frozen=True)
class Heard:
    guesses: Sequence[Guess]  # the best first
    sound: Sound = WRITTEN
    typed: bool = False

    @classmethod
    def from_keyboard(cls, text: str) -> "Heard":
        return cls([(text, 1.0)], typed=True)

    @property
    def text(self) -> str:
        return self.guesses[0][0] if self.guesses else ""


def is_young(voice: Sequence[float] | None) -> bool:
    """Some women's voices are as high, which costs them only a question now and then."""
    return bool(voice and math.exp(voice[0]) > CHILDS_PITCH)
