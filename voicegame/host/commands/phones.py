"""How to reach the pages, and freeing a seat for another phone."""

from dataclasses import dataclass

from ..evening import Evening
from ..news import FreeSeat, Say
from ..said import Said


@dataclass(frozen=True)
class Invitations:
    """Noted by the loop, as it opens each page."""

    news: tuple[Say, ...] = ()


def invitations(evening: Evening) -> tuple[Say, ...]:
    return (evening.recall(Invitations) or Invitations()).news


def invite(evening: Evening, said: Said) -> None:
    evening.tell(*invitations(evening) or [Say("phones.off")])


def free_seat(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat

    def act() -> None:
        evening.tell(FreeSeat(seat))
        evening.say("phones.freed", seat=seat)

    if invitations(evening):
        evening.confirm(said, Say("ask.free", seat=seat), act)
    else:
        evening.say("phones.off")
