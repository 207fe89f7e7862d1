"""Offers the natural voice, once in the life of a home."""

from ...language.intents import Kind
from ..dialogue import Act, Question, yes_or_no
from ..evening import Evening
from ..moment import Moment
from ..said import Said

NATURAL = "piper"


def is_due(evening: Evening) -> bool:
    return evening.may_offer_voice and not evening.settings.voice_offered


def offer(evening: Evening, go_on: Act) -> None:
    """`go_on` asks the next question of set-up. Whoever answers that one in advance has declined."""

    def accept() -> None:
        evening.prefer(voice=NATURAL)
        go_on()

    def decline() -> None:
        evening.say("voice.declined")
        go_on()

    def answer(said: Said) -> bool:
        if yes_or_no(accept, decline)(said):
            return True
        if said.intent.kind is not Kind.GAME and (said.spoken or not evening.plan.game):
            return False
        before = len(evening.draft.lines)
        go_on()
        after = len(evening.draft.lines)
        if evening.dialogue.offer(said):
            del evening.draft.lines[before:after]
        return True

    evening.prefer(voice_offered=True)
    evening.dialogue.ask(Question([evening.line("voice.offer")], Moment.YES_NO, answer))
