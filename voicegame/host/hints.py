"""What a player could say just now. None of it uses more than she may know."""

from dataclasses import dataclass

from .. import bots
from ..games.cards import Card
from .evening import Evening, GameNote
from .moment import Moment
from .news import Say
from .table import secrecy


@dataclass(frozen=True)
class Hinted(GameNote):
    seat: str
    steps: int  # the length of the game at the time


def hinted_card(evening: Evening, seat: str) -> Card | None:
    """The card that this seat's hint named, until the next move."""
    if evening.recall(Hinted) != Hinted(seat, len(evening.playing.steps)) or from_memory(evening):
        return None
    move = None if evening.game.over else bots.hint(evening.game.view(seat), evening.chance())
    return getattr(move, "card", None)


def from_memory(evening: Evening) -> bool:
    """In Part Two, who has which family is for the players to remember."""
    return evening.game.whole_families and not evening.memory_help


def hint(evening: Evening, seat: str) -> Say:
    if seat in evening.game.setup.bots and secrecy.has_secrets(evening.game.setup):
        return Say("hand.hidden", seat=seat)
    if from_memory(evening):
        return Say("help.memory-off")
    move = None if evening.game.over else bots.hint(evening.game.view(seat), evening.chance())
    if not move:
        return Say("help.no-hint", to=seat)
    return Say("help.hint", to=seat, words=evening.teller.rehearsing().words_for(move))


def give_example(evening: Evening) -> None:
    """A child will say the example, so it is a good move of her own, or else names no card."""
    game = evening.game
    evening.say(f"help.{evening.moment.key}")
    if evening.moment not in (Moment.MOVE, Moment.FAMILY, Moment.EXTRA):
        return
    if game.deal and not from_memory(evening) and (move := bots.hint(game.view(game.turn), evening.chance())):
        evening.say("help.example", to=game.turn, words=evening.teller.rehearsing().words_for(move))
    else:
        evening.say("help.pattern", target=game.left_of(game.turn))


def way_on(evening: Evening) -> None:
    """Says what would do just now."""
    question, usual = evening.dialogue.question, f"help.{evening.moment.key}"
    if question and question.explanation:
        evening.tell(question.explanation)
    elif not question and not evening.game.over:
        give_example(evening)
    elif usual in evening.wording:
        evening.say(usual)
    evening.prompt_again(question is not None)
