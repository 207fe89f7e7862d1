"""What the phones and the window post to the host, and what is kept of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

Words = Annotated[str, msgspec.Meta(max_length=200)]
Face = Annotated[int, msgspec.Meta(ge=0, le=7)]


@dataclass(frozen=True)
class FromPhone:
    seat: str  # vouched for


@dataclass(frozen=True)
class Touch(FromPhone):
    """Words sent by touch. The text and the prompt are only the phone's word."""

    text: str
    prompt: int


class Joined(FromPhone):
    """A phone has picked this seat. One that merely wakes or reloads does not join again."""


class Left(FromPhone):
    """A phone has given this seat up."""


@dataclass(frozen=True)
class Sitting:
    """What a later server needs to take over from this one. The fields are a file format."""

    code: str
    port: int
    holders: Mapping[str, str]  # each taken seat, and the digest of its token


class FromWindow(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Command(FromWindow, frozen=True):
    """As if typed."""

    text: Words
    prompt: int | None = None  # what it answers, if it is an answer


class Move(FromWindow, frozen=True):
    """For whoever is awaited."""

    text: Words
    prompt: int


class Peek(FromWindow, frozen=True):
    looking: bool


class People(FromWindow, frozen=True):
    faces: Annotated[list[tuple[Words, Face]], msgspec.Meta(max_length=99)]
    bots: Annotated[int, msgspec.Meta(ge=0, le=9)] | None = None
    length: Literal["full", "short"] | None = None


class OwnList(FromWindow, frozen=True):
    game: Words
    data: bytes
    without: tuple[Words, ...] = ()
    use: bool = False  # rather than only read it back
