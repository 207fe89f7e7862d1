"""Offers the natural voice, once in the life of a home."""

from ...language.intents import Kind
from ..dialogue import Act, Question
from ..evening import Evening
from ..news import Say
from ..said import Said

NATURAL = "piper"


def is_due(evening: Evening) -> bool:
    return evening.plan.offer_voice and not evening.settings.voice_offered


def offer(evening: Evening, go_on: Act) -> None:
    """`go_on` asks the next question of set-up. Whoever answers that one in advance has declined."""

    def accept() -> None:
        evening.prefer(voice=NATURAL)
        go_on()

    def decline() -> None:
        evening.say("voice.declined")
        go_on()

    def answer_ahead(said: Said) -> bool:
        if said.intent.kind is not Kind.GAME and (said.spoken or not evening.plan.game):
            return False
        with evening.silently():
            go_on()
        if not evening.dialogue.offer(said):
            evening.dialogue.repeat()
        return True

    evening.prefer(voice_offered=True)
    evening.dialogue.ask(Question(Say("voice.offer"), yes=accept, no=decline, otherwise=answer_ahead))
