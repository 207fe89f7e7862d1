"""What is offered before set-up: the natural voice, and the screen. Neither is offered once declined."""

from dataclasses import dataclass
from functools import partial

from ...language.intents import Kind
from ..dialogue import Act, Question
from ..evening import Evening
from ..news import OpenWindow, Say
from ..said import Said

NATURAL = "piper"


@dataclass(frozen=True)
class Offered:
    """The screen has been, this evening."""


def make(evening: Evening, go_on: Act) -> bool:
    """Whether one was due. `go_on` asks the next question of set-up."""
    plan, settings = evening.plan, evening.settings
    if plan.window:  # a first game starts in as few answers as can be, and the screen has a voice button
        return False
    if plan.offer_voice and not settings.voice_offered:
        evening.prefer(voice_offered=True)
        yes, no = partial(evening.prefer, voice=NATURAL), partial(evening.say, "voice.declined")
        _offer(evening, Say("voice.offer"), Say("help.voice"), yes, no, go_on)
        return True
    offered = evening.recall(Offered)
    if plan.display and not (settings.window_declined or evening.games or offered):
        evening.note(Offered())
        yes, no = partial(_show, evening), partial(_do_without, evening)
        _offer(evening, Say("window.offer"), Say("window.about"), yes, no, go_on)
        return True
    return False


def _show(evening: Evening) -> None:
    evening.choose(window=True)
    evening.tell(OpenWindow())


def _do_without(evening: Evening) -> None:
    evening.prefer(window_declined=True)
    evening.say("window.declined")


def _offer(evening: Evening, prompt: Say, explanation: Say, yes: Act, no: Act, go_on: Act) -> None:
    """Whoever answers the next question in advance has passed this one over."""

    def answer_ahead(said: Said) -> bool:
        if said.intent.kind is not Kind.GAME and (said.spoken or not evening.plan.game):
            return False
        with evening.silently():
            go_on()
        if not evening.dialogue.offer(said):
            evening.dialogue.repeat()
        return True

    evening.dialogue.ask(
        Question(
            prompt,
            yes=lambda: (yes(), go_on()),
            no=lambda: (no(), go_on()),
            otherwise=answer_ahead,
            explanation=explanation,
        )
    )
