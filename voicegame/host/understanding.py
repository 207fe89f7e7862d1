"""What the host tells the arbiter about the moment, and what it does with the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..language.en.names import is_known
from ..language.en.words import words
from ..language.intents import Expect, Intent, Kind
from ..language.wording import capital
from ..understand import arbiter, attention
from ..understand.context import Context, Reader
from ..understand.heard import Guess, Heard
from ..understand.verdict import Candidate, Verdict
from . import hooks, router, routes
from .dialogue import WAIT, Question
from .evening import Evening
from .expectations import prior
from .moment import Moment
from .news import Say
from .said import FreshLook, Said, Source

# A "yes" means something already, so no guess is offered.
HELD = (Expect.YES_NO, Expect.ANSWER, Expect.THANKS, Expect.CLAIM)


def context(evening: Evening, expect: Expect) -> Context:
    moment = Moment.YES_NO if evening.moment is Moment.EXTRA else evening.moment
    asking = evening.dialogue.question and moment is not Moment.PAUSED
    floor = bool(asking or not evening.match or evening.game.over) or len(evening.everyone) < 2
    return Context(evening.parser, expect, moment.in_feed, floor, prior(evening))


def understand(evening: Evening, heard: Heard, expect: Expect) -> Verdict:
    own: list[Reader] = [partial(read, evening) for read in hooks.READERS]
    now = replace(context(evening, expect), allows=partial(_allows, evening, heard))
    verdict = arbiter.understand(heard, now, (*own, *arbiter.READERS))
    evening.draft.verdict = None if heard.typed else verdict
    return verdict


def fresh_look(evening: Evening, now: Context) -> FreshLook:
    """For the ear: what else to read an utterance against, if anything."""
    if _any_words_answer(evening) and evening.moment not in (Moment.WORDS, Moment.YES_NO):
        return lambda _: None  # the question has its own list
    looks = [make(evening) for make in hooks.FRESH_LOOKS]

    def look(guesses: Sequence[Guess]) -> tuple[str, ...] | None:
        listed = next((phrases for look in looks if (phrases := look(guesses)) is not None), None)
        return () if listed is None and attention.worth_a_fresh_look(guesses, now) else listed

    return look


def take(evening: Evening, verdict: Verdict, heard: Heard) -> None:
    """Everyday words that are only likely are offered. Whatever they would destroy is checked first."""
    said = Said.of(verdict, Source.KEYBOARD if heard.typed else Source.VOICE)
    if verdict.reworded:
        said = replace(said, own_words=Heard(heard.sound.afresh).text or heard.text)
    if verdict.reworded and verdict.confirm:
        _offer(evening, replace(said, confirm=False))
    else:
        route(evening, replace(said, confirm=_commands(said.intent)) if verdict.reworded else said)


def route(evening: Evening, said: Said) -> None:
    """An offer binds nobody: any line but its answer goes on as if it had not been made."""
    keeps = (Kind.YES, Kind.NO, Kind.REPEAT, *[Kind.NONE] * said.spoken)
    if evening.moment is Moment.GUESS and said.intent.kind not in keeps:
        evening.dialogue.time_out()
    evening.draft.said = said
    router.route(evening, said)


def _allows(evening: Evening, heard: Heard, candidate: Candidate) -> bool:
    """Key words are easily found where none were meant, so they must suit the moment."""
    verdict, moment = candidate.verdict, evening.moment
    if not verdict.reworded:
        return True
    command = _commands(verdict.intent)
    if _any_words_answer(evening):
        said = words(heard.text)
        a_name = heard.typed and (len(said) == 1 or (moment is Moment.YES_NO and any(map(is_known, said))))
        if a_name and verdict.intent.kind is not Kind.RENAME:
            return False
        if moment is not Moment.YES_NO and (candidate.strays or not command):
            return False
    if moment is Moment.ANSWER and not command and candidate.card not in (None, evening.game.at_stake):
        return False  # "I've only got Mr Bun"
    may_offer = moment.expect not in HELD and moment not in (Moment.EXTRA, Moment.SPELLING)
    return verdict.sure or (may_offer and router.allows(evening, Said.of(verdict)))


def _any_words_answer(evening: Evening) -> bool:
    """Such as a name, or a word that is spelt."""
    return evening.dialogue.question is not None and evening.dialogue.question.phrases is not None


def _commands(intent: Intent) -> bool:
    return routes.for_the_host(intent) and intent.kind is not Kind.WITHDRAW


def _offer(evening: Evening, said: Said) -> None:
    def accept(reply: Said) -> None:
        meant = said.meaning(please=reply.intent.please or said.intent.please)
        router.route(evening, replace(meant, checked=True))

    own = f"offer.{said.intent.kind}"
    prompt = Say(
        own if own in evening.wording else "offer.other",
        words=capital(said.text).replace(" i ", " I "),
        seat=said.intent.name,
    )
    evening.dialogue.interrupt(
        Question(
            prompt,
            Moment.GUESS,
            on={Kind.YES: accept},
            no=evening.never_mind,
            wait=WAIT,
            silence=lambda: None,
        )
    )
