"""Says what is awaited, and reads each hand out once."""

from dataclasses import dataclass

from ..games.terms import Awaits
from .evening import DealNote, Evening
from .news import News, ReadOut, Say


@dataclass(frozen=True)
class HandsRead(DealNote):
    seats: frozenset[str] = frozenset()


def read_again(evening: Evening, *seats: str) -> None:
    """These hands have changed, or changed owner, so each is read out at its next turn."""
    evening.note(HandsRead(evening.noted(HandsRead).seats - {*seats}))


def prompt(evening: Evening, again: bool = False) -> None:
    """`again`: the same player has the turn as before."""
    game, read = evening.game, evening.noted(HandsRead).seats
    if game.over:
        evening.tell(ReadOut(lambda teller: teller.what_next()))
        return
    news: list[News] = [ReadOut(lambda teller: teller.prompt(again))]
    due = game.awaits is Awaits.MOVE and game.turn not in read and evening.teller.reads_hand_at_first_turn
    if game.deal and due:
        evening.note(HandsRead(read | {game.turn}))
        hand: list[News] = [ReadOut(lambda teller: teller.hand(game.turn))]
        if evening.plan.peek and not evening.aloud(game.turn):
            news.append(Say("window.look-away", seat=game.turn))
        # The table is not left wondering while a hand is read into one ear.
        news = hand + news if evening.aloud(game.turn) else news + hand
    evening.tell(*news)


def prompt_again(evening: Evening) -> None:
    if not (question := evening.dialogue.question):
        prompt(evening)
    elif evening.draft.news[-len(question.news) :] != [*question.news]:  # or it has only just been asked
        evening.dialogue.repeat()


def tell_waiting(evening: Evening) -> None:
    game = evening.game
    if not game.over and f"waiting.{game.awaits}" in evening.wording:
        evening.say(f"waiting.{game.awaits}", seat=game.awaited, card=game.at_stake)
