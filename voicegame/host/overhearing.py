"""Real cards, spoken: a line is for the host only if it answers its question, or is plainly a command."""

from collections.abc import Sequence
from dataclasses import replace

from ..hearing.following.lines import LINES
from ..hearing.judging import Guess, Sound, judge, plainly
from ..hearing.paraphrase import Meant
from ..language.intents import Intent, Kind
from . import everyday, router
from .evening import Evening
from .moment import Moment
from .moves import courtesy
from .said import Said, Source

JUDGED = 8  # readings; a short answer needs no more, and each takes time


def overhear(evening: Evening, guesses: Sequence[Guess], sound: Sound) -> None:
    if _answered(evening, guesses, sound):
        return
    first = Said.heard(plainly(guesses[:JUDGED], sound, evening.parser))
    if meant := _reworded(evening, first, guesses, sound):
        if meant.intent.kind in LINES and meant.sure:
            first, guesses = Said(meant.plain, meant.intent, Source.VOICE), [(meant.plain, 1.0)]
        elif meant.sure and not meant.plain:
            return
        elif _for_the_host(Said("", meant.intent)) and everyday.take(evening, meant, Source.VOICE):
            evening.draft.verdict = {"text": meant.plain, "intent": meant.intent}
            return
    bystander, question = evening.stand_by(), evening.dialogue.question
    follower = bystander.consider(guesses, sound)
    opener = first.intent.kind is Kind.START and first.intent.name and not evening.playing.latest
    if not follower.played and (opener or _command(evening, first, guesses, sound)):
        evening.draft.verdict = {"text": first.text, "intent": first.intent}
        everyday.route(evening, first)
        return
    if follower.played and question and question.lapse:
        line = Said("", Intent(follower.cues[0].kind), Source.VOICE)
        with router.refusing(evening, line):
            evening.dialogue.lapse(line)
        bystander = evening.stand_by()
        follower = bystander.consider(guesses, sound)
    evening.draft.verdict = {"overheard": follower.cues}
    bystander.follow(follower)


def _answered(evening: Evening, guesses: Sequence[Guess], sound: Sound) -> bool:
    question = evening.dialogue.question
    if not question:
        return False
    verdict = evening.draft.verdict = judge(guesses[:JUDGED], evening.parser, question.moment.expect)
    said = Said.heard(verdict)
    if (meant := everyday.meaning(evening, said, guesses, sound)) and meant.sure:
        said = Said(meant.plain, meant.intent, Source.VOICE)
    if said.intent.kind in (Kind.NONE, Kind.ASK, Kind.LAY):
        return False
    if question.moment is Moment.OWNER:  # "Me"
        said = replace(said, seat=evening.stand_by().speaker(sound))
    with router.refusing(evening, said):
        if not evening.dialogue.offer(said):
            return False
        if said.intent.thanks:
            courtesy.thank(evening)
    return True


def _reworded(evening: Evening, first: Said, guesses: Sequence[Guess], sound: Sound) -> Meant | None:
    """Several speakers may share an utterance, and key words would run their lines together."""
    pieces = evening.parser.pieces(guesses[0][0]) if guesses else ()
    if sum(piece.kind in LINES for piece in pieces) > 1 or any(piece.kind is Kind.ASK for piece in pieces):
        return None
    return everyday.meaning(evening, first, guesses, sound)


def _command(evening: Evening, said: Said, guesses: Sequence[Guess], sound: Sound) -> bool:
    # "Hang on" and "who's got Mrs Bun?" are said to each other far more often than to the host.
    among_themselves = (said.intent.loose and not everyday.attention(evening).granted(guesses, sound)) or (
        said.intent.kind is Kind.WHO_ASKED and not evening.settings.memory_help
    )
    return _for_the_host(said) and not among_themselves


def _for_the_host(said: Said) -> bool:
    return router.route_of(said).sort in router.FOR_THE_HOST
