"""What a handler reports. It says what happened, and leaves the words to the narrator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import BadInput
from ..games.events import Event
from ..games.game import Illegal
from ..games.match import Step
from ..games.terms import Awaits
from ..language.telling.teller import Teller
from ..language.wording import Line


class News:
    pass


class Say(News):
    """One of the host's own remarks: its key in say/, and its fields. `to` keeps it for one seat."""

    def __init__(self, key: str, /, to: str | None = None, sound: str | None = None, **fields: Any) -> None:
        self.key, self.to, self.sound, self.fields = key, to, sound, fields


@dataclass(frozen=True)
class Moved(News):
    """A person has made a move, or one has been played again after an undo."""

    step: Step
    awaited: Awaits | None = None  # before the move
    unheard: bool = False  # the table did not hear it made, as when it is touched on a phone
    guessed: bool = False  # the host was only nearly sure of the card


@dataclass(frozen=True)
class ComputersMoved(News):
    steps: Sequence[Step]


@dataclass(frozen=True)
class Happened(News):
    """An event by itself, apart from the move that it came of."""

    event: Event


@dataclass(frozen=True)
class About(News):
    """An earlier event, as one table of say/ has it: "why" or "recall"."""

    event: Event
    table: str


@dataclass(frozen=True)
class Refused(News):
    illegal: Illegal
    to: str | None = None


@dataclass(frozen=True)
class ReadOut(News):
    """Part of the game as it stands, such as a hand or the score."""

    read: Callable[[Teller[Any]], Sequence[Line]]


@dataclass(frozen=True)
class Replay(News):
    """What a player said aloud, in her own voice. `seat` is None if the host does not know whose it was."""

    seat: str | None
    words: str
    clip: object


@dataclass(frozen=True)
class Verbatim(News):
    """Lines that have their words already, such as those to be repeated."""

    lines: Sequence[Line]


@dataclass(frozen=True)
class Order(News):
    """Something that the loop must do. It has no words."""


class Quit(Order):
    pass


class Hush(Order):
    pass


@dataclass(frozen=True)
class FreeSeat(Order):
    seat: str
    partner: str | None = None  # if it is only the phone of one who shares it


class OpenWindow(Order):
    """The table's screen, in this computer's browser."""


class CannotDo(BadInput):
    """A wish that the host turns down. Any question that it answered is asked again."""

    def __init__(self, key: str, /, **fields: Any) -> None:
        super().__init__(key)
        self.reason = Say(key, **fields)
