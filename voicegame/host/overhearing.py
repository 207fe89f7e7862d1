"""Real cards, spoken: a line is for the host only if it answers its question, or is plainly a command."""

from collections.abc import Sequence
from dataclasses import replace

from ..language.intents import QUARRELS, Expect, Intent, Kind
from ..understand.heard import Heard
from ..understand.table_lines import LINES
from . import courtesy, refusals, router, routes, understanding
from .commands import quarrels
from .evening import Evening
from .moment import Moment
from .said import Said, Source
from .umpire import spoken

ANSWER_READINGS = 8  # a short answer needs no more, and each takes time
PLAIN_SHARE = 0.6  # of the weight, for an everyday wording: the fresh look may take "nah" for "yes"


def is_on(evening: Evening) -> bool:
    return evening.real and not evening.dialogue.paused and evening.moment.expect is not Expect.SET_UP


def overhear(evening: Evening, heard: Heard) -> None:
    spoken.note_sound(evening, heard.guesses, heard.sound)
    if _answered(evening, heard):
        return
    verdict = understanding.understand(evening, heard, Expect.OVERHEARD)
    intent, guesses = verdict.intent, heard.guesses
    if verdict.sure and quarrels.as_protest(evening, Said.of(verdict)).intent.kind in QUARRELS:
        understanding.take(evening, verdict, heard)  # a protest is never a move
        return
    if verdict.reworded and verdict.sure and intent.kind in LINES:
        guesses = [(verdict.text, PLAIN_SHARE), *((text, x * (1 - PLAIN_SHARE)) for text, x in guesses)]
    elif verdict.reworded and (routes.for_the_host(intent) or (verdict.sure and not verdict.text)):
        understanding.take(evening, verdict, heard)
        return
    follower, question = spoken.consider(evening, guesses, heard), evening.dialogue.question
    opener = intent.kind is Kind.START and intent.name and not evening.playing.latest
    if not follower.played and (opener or _command(evening, intent)):
        understanding.take(evening, verdict, heard)
        return
    if follower.played and question and question.lapse:
        line = Said("", Intent(follower.cues[0].kind), Source.VOICE)
        with refusals.in_words(evening, line):
            evening.dialogue.lapse(line)
        follower = spoken.consider(evening, guesses, heard)
    evening.draft.verdict, evening.draft.cues = {"overheard": follower.cues}, follower.cues
    spoken.follow(evening, follower)
    _meet(evening, [x for x in intent.phrases if x.words and evening.parser.addresses_host(x.words)])


def _answered(evening: Evening, heard: Heard) -> bool:
    if not (question := evening.dialogue.question):
        return False
    short = replace(heard, guesses=heard.guesses[:ANSWER_READINGS])
    verdict = understanding.understand(evening, short, question.moment.expect)
    said = Said.of(verdict)
    if said.intent.kind in (Kind.NONE, Kind.ASK, Kind.LAY) or (verdict.reworded and not verdict.sure):
        return False
    if question.moment is Moment.OWNER:  # "Me"
        said = replace(said, seat=spoken.speaker(evening, heard.sound))
    with refusals.in_words(evening, said):
        if not evening.dialogue.offer(said):
            return False
        if said.intent.thanks:
            courtesy.thank(evening)
    _meet(evening, said.intent.phrases[1:])
    return True


def _meet(evening: Evening, phrases: Sequence[Intent]) -> None:
    """Any requests among these phrases, which shared a breath with a line that has been dealt with."""
    if requests := [x for x in phrases if x.kind in evening.parser.tables.talk.requests]:
        router.route(evening, Said("", Intent.of(requests), Source.VOICE))


def _command(evening: Evening, intent: Intent) -> bool:
    # "Who's got Mrs Bun?" is said to each other far more often than to the host.
    return routes.for_the_host(intent) and (intent.kind is not Kind.WHO_ASKED or evening.settings.memory_help)
