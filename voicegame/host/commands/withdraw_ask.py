"""An ask is taken back with "never mind". Once it has been answered, the table must agree."""

from dataclasses import replace

from ...games import moves as m
from ...games.terms import Awaits
from ...language.intents import Kind
from .. import advance, courtesy
from ..evening import Evening
from ..moment import Moment
from ..moves import plays
from ..news import Say
from ..said import Said
from . import repair


def withdraw(evening: Evening, said: Said) -> None:
    no = said.meaning(kind=Kind.NO, family=None, member=None)
    if evening.moment is not Moment.ANSWER and not said.intent.card and evening.dialogue.offer(no):
        return
    awaits = evening.match and not evening.dialogue.paused and evening.game.awaits
    if awaits is Awaits.ANSWER and (index := evening.playing.last(m.Ask)) is not None:
        advance.amend(evening, index, saying=Say("withdrawn.ask"))
    elif awaits is Awaits.THANKS and evening.game.deal:
        repair.undo(evening, replace(said, confirm=True))
        courtesy.excuse(evening)  # the host may have answered before she had finished
    elif awaits in (Awaits.CLAIM, Awaits.DRAW, Awaits.EXTRA) and not said.intent.card:
        plays.no(evening, no)
    elif said.intent.card or not said.spoken:
        evening.never_mind()
