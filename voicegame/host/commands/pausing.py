"""Pausing, repeating, hushing and quitting; and the pause while an earphone has failed."""

from dataclasses import dataclass

from ...language.intents import Kind
from ...understand.heard import Heard
from ..evening import Evening
from ..news import Hush, Quit, ReadOut, Say, Verbatim
from ..said import Said
from . import seating


@dataclass(frozen=True)
class Unplugged:
    """The seats whose earphones have failed."""

    seats: frozenset[str] = frozenset()
    paused_already: bool = False  # before the first of them did


@dataclass(frozen=True)
class Paused:
    overheard: bool  # one word at a table with real cards, which may have been only talk


def pause(evening: Evening, said: Said) -> None:
    evening.note(Paused(evening.real and said.spoken and len(said.text.split()) == 1))
    evening.dialogue.pause()
    evening.say("prompt.paused")


def notice_play(evening: Evening, heard: Heard) -> Heard:
    """A table that plainly plays on did not mean to pause, or has forgotten that it did."""
    if evening.dialogue.paused and evening.recall(Paused) == Paused(overheard=True) and not heard.typed:
        line = evening.parser.parse(heard.text)
        if line.kind in (Kind.ASK, Kind.LAY) and line.card and line.verb and not line.stray:
            evening.dialogue.carry_on()
    return heard


def carry_on(evening: Evening, said: Said | None = None) -> None:
    if evening.dialogue.paused:
        evening.dialogue.carry_on()
        evening.say("evening.carry-on")
    evening.prompt_again()


def quit_(evening: Evening, said: Said) -> None:
    if said.intent.name and len(evening.people) > 1 and not evening.dialogue.paused:  # "Goodnight, Tom"
        if seating.unless_gone(evening, said):
            seating.leave(evening, said.to_be_checked())
        return
    evening.confirm(said, Say("ask.quit"), lambda: evening.tell(Quit()))


def repeat(evening: Evening, said: Said) -> None:
    evening.tell(Verbatim(evening.last_said))
    evening.prompt_again(not evening.last_said)


def stop(evening: Evening, said: Said) -> None:
    evening.tell(Hush())


def earphone(evening: Evening, seat: str, working: bool) -> None:
    """Play waits for a lost earphone, since its lines may go nowhere else."""
    was = evening.noted(Unplugged)
    left = evening.match and seat in (*evening.game.gone, *evening.game.absent)
    if working != (seat in was.seats) or (left and not working):  # told already, or not missed
        return
    now = Unplugged(was.seats ^ {seat}, was.paused_already if was.seats else evening.dialogue.paused)
    evening.note(now)
    evening.say("fault.earphone-back" if working else "fault.earphone-lost", seat=seat)
    if now.seats:
        evening.note(Paused(overheard=False))
        evening.dialogue.pause()
    elif not now.paused_already:
        carry_on(evening)
    if working and evening.match and evening.game.deal:
        evening.tell(ReadOut(lambda teller: teller.hand(seat)))
