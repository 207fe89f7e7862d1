"""How to reach the pages, and freeing a seat for another phone."""

from dataclasses import dataclass

from ...language.en.words import words
from ..evening import Evening
from ..news import FreeSeat, OpenWindow, Say
from ..said import Said


@dataclass(frozen=True)
class Invitations:
    """Noted by the loop, as it opens each page."""

    news: tuple[Say, ...] = ()


def invitations(evening: Evening) -> tuple[Say, ...]:
    return evening.noted(Invitations).news


def invite(evening: Evening, said: Said) -> None:
    evening.tell(*invitations(evening) or [Say("phones.off")])


def show(evening: Evening, said: Said) -> None:
    evening.tell(OpenWindow())


def free_seat(evening: Evening, said: Said) -> None:
    seat = said.intent.name
    assert seat
    named = {word.removesuffix("s") for word in words(said.text)} | {*words(said.text)}
    partner = next((name for name in evening.game.sitting(seat)[1:] if named.issuperset(words(name))), None)

    def act() -> None:
        evening.tell(FreeSeat(seat, partner))
        evening.say("phones.freed", seat=partner or seat)

    if invitations(evening):
        evening.confirm(said, Say("ask.free", seat=partner or seat), act)
    else:
        evening.say("phones.off")
