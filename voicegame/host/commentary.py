"""When the narrator may speak: between the verdict and the prompt, in about one reply of four."""

from ..games.terms import Awaits
from ..language.telling.remarks import Worth
from .evening import Commentary, Evening
from .table.settings import Detail

# How many replies must have passed since the last remark.
GAPS = {Worth.NEWS: 1, Worth.NOTABLE: 3, Worth.SMALL_TALK: 4}
REAL_GAPS = {Worth.NEWS: 6, Worth.NOTABLE: 12, Worth.SMALL_TALK: 24}  # the table makes its own fun


def comment(evening: Evening, first_chance: bool = True) -> None:
    game, wording, was = evening.game, evening.wording, evening.commentary
    quiet = was.quiet + first_chance
    if game.over or game.awaits not in (Awaits.MOVE, Awaits.EXTRA) or game.owes_thanks:
        evening.commentary = Commentary(was.noticed, quiet)
        return
    gaps = REAL_GAPS if game.setup.real else GAPS
    eager = quiet * (2 if evening.settings.detail == Detail.MORE else 1)
    remarks = [
        remark
        for remark in ([] if wording.bare or game.followed else evening.teller.remarks(was.noticed))
        if eager >= gaps[remark.worth] and not wording.spent(remark.key)
    ]
    if remarks:
        evening.tell([evening.teller.remark(max(reversed(remarks), key=lambda remark: remark.worth))])
    evening.commentary = Commentary(len(game.history), 0 if remarks else quiet)
