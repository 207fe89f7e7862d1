"""What the phones post to the host."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Touch:
    """Words sent by touch. The seat is vouched for; the text and the prompt are only the phone's word."""

    seat: str
    text: str
    prompt: int


@dataclass(frozen=True)
class Joined:
    """A phone has picked this seat. One that merely wakes or reloads does not join again."""

    seat: str
