"""A card that is asked for aloud comes with a chime and its name, so that the thanks fall in silence.

Whatever else there is to say of it follows the thanks.
"""

from ...games import events as e
from ...games import moves as m
from ...games.terms import Awaits
from ...language.telling.teller import SOUNDS
from ..evening import Evening

CHIME = SOUNDS[e.Handed]


def shorten(evening: Evening, first: int) -> None:
    """Call once a move has been told, in the draft's lines from `first` on."""
    game, lines = evening.game, evening.draft.lines
    if game.awaits is not Awaits.THANKS or not game.deal or not _asked_aloud(evening):
        return
    chimes = [n for n in range(first, len(lines)) if lines[n].sound == CHIME]
    if chimes and isinstance(game.history[-1], e.Handed):
        evening.news = tuple(lines[chimes[-1] + 1 :])
        lines[chimes[-1] :] = [evening.line("thanks.hand-over", sound=CHIME, card=game.at_stake)]


def tell_news(evening: Evening, move: m.Move) -> None:
    """Call before a move is told. Without thanks the card may not stay, and the news is stale."""
    news, evening.news = evening.news, ()
    if isinstance(move, m.Thank):
        evening.tell(news)


def _asked_aloud(evening: Evening) -> bool:
    moves = (step.move for step in reversed(evening.playing.steps))
    return next((move.spoken for move in moves if isinstance(move, m.Ask | m.Claim)), False)
