"""Plays a move, rewrites history or refuses, and reports what came of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..games import events as e
from ..games import moves as m
from ..games.game import Doubt, Illegal
from ..games.match import Step
from ..games.terms import Awaits
from .evening import Evening, GameNote
from .news import Happened, Moved, News, Refused, Say
from .said import Said


@dataclass
class Doubted(Exception):
    """No deal of the real cards could explain this move."""

    move: m.Move
    doubt: Doubt


@dataclass(frozen=True)
class Attempt(GameNote):
    """The last ask or lay that was tried, for "No, I said ..." to change."""

    step: int
    said: Said


@dataclass(frozen=True)
class Why(GameNote):
    """What "why?" is to say, if not the last ruling."""

    reason: News | None = None


def play(
    evening: Evening, move: m.Move, saying: Say | None = None, unheard: bool = False, guessed: bool = False
) -> None:
    """Reports `saying` and then the move, as `Moved`. Raises Illegal or Doubted if it cannot be made."""
    since, awaited = len(evening.game.history), evening.game.awaits
    try:
        events = evening.playing.play(move)
    except Doubt as doubt:
        raise Doubted(move, doubt) from None
    step = evening.playing.steps[-1]
    if isinstance(move, m.Standing) and not events:
        return
    if not isinstance(move, m.Thank) or not evening.game.plays_on(step.seat, since):
        evening.dialogue.drop()
    evening.note(Why())
    evening.tell(*filter(None, [saying]), Moved(step, awaited, unheard, guessed))


def upheave(evening: Evening, move: m.Move) -> None:
    """A player leaves or a card is lost, which may cancel an ask that awaited its answer."""
    game = evening.game
    asker = game.turn if game.awaits is Awaits.ANSWER else None
    play(evening, move)
    if asker == game.turn and not game.over and game.awaits is not Awaits.ANSWER:
        evening.say("company.ask-again", seat=asker)


def amend(
    evening: Evening,
    at: int,
    instead: Sequence[m.Move] = (),
    keep: Callable[[Step], bool] = lambda _: False,
    saying: Say | None = None,
) -> None:
    """Rewrites history, as `Match.amended` does, and tells what comes of that after `saying`.

    If it is refused, nothing is changed or said.
    """
    was = evening.playing
    evening.take_up(match := was.amended(at, instead, keep))
    # The table saw its overheard moves for itself.
    replayed = [Moved(step) for step in match.steps[at:] if not isinstance(step.move, m.Overheard)]
    evening.tell(*filter(None, [saying]), *replayed)
    for step in filter(keep, was.steps[at + 1 :]):  # nothing that the table said is dropped in silence
        if isinstance(said := step.plain, m.Declare) and said.family not in evening.asking.laid:
            evening.tell(Happened(e.Unlaid(said.seat, said.family)))


def refuse(evening: Evening, illegal: Illegal) -> None:
    """A reason that tells of a hand goes to its owner; the table hears the same words whatever it was."""
    refused = Refused(illegal, evening.game.turn if illegal.secret else None)
    evening.note(Why(refused))
    if illegal.secret:
        evening.say("refuse.secret")
    evening.tell(refused)
