"""When the narrator may speak: between the verdict and the prompt, in about one reply of four."""

from dataclasses import dataclass

from ..games.terms import Awaits
from ..language.telling.remarks import Worth
from .evening import Evening, GameNote
from .news import ReadOut
from .table.settings import Detail

# How many replies must have passed since the last remark.
GAPS = {Worth.NEWS: 1, Worth.NOTABLE: 3, Worth.SMALL_TALK: 4}
REAL_GAPS = {Worth.NEWS: 6, Worth.NOTABLE: 12, Worth.SMALL_TALK: 24}  # the table makes its own fun


@dataclass(frozen=True)
class Noticed(GameNote):
    events: int  # how much of the history has had its chance of a remark


@dataclass(frozen=True)
class Quiet:
    replies: int = 3  # since the last remark


def comment(evening: Evening, first_chance: bool = True) -> None:
    assert evening.in_play
    game, wording = evening.game, evening.wording
    noticed = evening.recall(Noticed) or Noticed(evening.in_play.taken_up_at)
    quiet = evening.noted(Quiet).replies + first_chance
    evening.note(Quiet(quiet))
    if game.over or game.awaits not in (Awaits.MOVE, Awaits.EXTRA) or game.owes_thanks:
        return
    gaps = REAL_GAPS if game.setup.real else GAPS
    eager = quiet * (2 if evening.settings.detail == Detail.MORE else 1)
    remarks = [
        remark
        for remark in ([] if wording.bare or game.followed else evening.teller.remarks(noticed.events))
        if eager >= gaps[remark.worth] and not wording.spent(remark.key)
    ]
    evening.note(Noticed(len(game.history)))
    if remarks:
        best = max(reversed(remarks), key=lambda remark: remark.worth)
        evening.tell(ReadOut(lambda teller: [teller.remark(best)]))
        evening.note(Quiet(0))
