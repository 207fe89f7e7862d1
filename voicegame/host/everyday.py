"""Lines as people really put them: takes what is sure, offers what is likely, and lets the rest pass."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..hearing.attention import Attention
from ..hearing.judging import Guess, Sound
from ..hearing.paraphrase import Meant, reword
from ..hearing.soundalike import alike
from ..language.intents import Expect, Intent, Kind
from ..language.names import is_known
from ..language.parser import Parser
from ..language.wording import capital
from ..language.words import words
from . import router
from .commands import renaming
from .dialogue import Question
from .evening import CONFIRM_WITHIN, Evening
from .moment import Moment
from .moves import christening, leading
from .said import Said, Source
from .setup import newcomers, players

CLASHING = 0.6  # of the weight must have a surname with another family's trade
# A "yes" means something already, so no guess is offered.
HELD = (Expect.YES_NO, Expect.ANSWER, Expect.THANKS, Expect.CLAIM)


def attention(evening: Evening) -> Attention:
    moment = Moment.YES_NO if evening.moment is Moment.EXTRA else evening.moment
    asking = (
        not evening.match or evening.game.over or (evening.dialogue.question and moment is not Moment.PAUSED)
    )
    return Attention(evening.parser, moment.in_feed, bool(asking) or len(renaming.seated(evening)) < 2)


def fresh_look(evening: Evening) -> Callable[[Sequence[Guess]], tuple[str, ...] | None]:
    """For the ear: what else to read an utterance against, if anything."""
    if _any_words_answer(evening) and evening.moment not in (Moment.WORDS, Moment.YES_NO):
        return lambda _: None  # the question has its own list
    heed = attention(evening)
    names = renaming.fresh_look(evening, heed)
    learning, joining = christening.due(evening), newcomers.fresh_look(evening)

    def look(guesses: Sequence[Guess]) -> tuple[str, ...] | None:
        long = bool(guesses) and len(guesses[0][0].split()) > 2
        return names(guesses) or joining(guesses) or (() if learning and long else heed.fresh_look(guesses))

    return look


def typed(evening: Evening, text: str) -> None:
    meant = renaming.asked(evening, text)
    naming = evening.moment is Moment.YES_NO and any(map(is_known, words(text)))
    if not meant and not (_any_words_answer(evening) and (naming or len(words(text)) == 1)):
        meant = reword(text, evening.parser, attention(evening).awaited)
    if not (meant and take(evening, meant, Source.KEYBOARD)):
        route(evening, _checked(evening.parser, Said(text, evening.parser.parse(text))))


def heard(evening: Evening, said: Said, guesses: Sequence[Guess], sound: Sound) -> None:
    """`said` is what the judging made of the utterance."""
    if text := players.names_heard(evening, guesses, sound):
        route(evening, Said(text, Intent(), Source.VOICE))
        return
    if (meant := meaning(evening, said, guesses, sound)) and take(evening, meant, Source.VOICE):
        return
    loose = said.intent.loose and said.intent.kind in evening.parser.tables.talk.sociable
    if loose and not attention(evening).granted(guesses, sound):
        said = replace(said, intent=Intent())
    if leading.may_be_her_move(evening, said, sound):
        said = replace(said, intent=Intent(Kind.UNCLEAR))
    if said.intent.other_family and _share_clashing(evening.parser, guesses) < CLASHING:
        said = said.meaning(other_family=None)
    route(evening, _checked(evening.parser, said.meaning(other_member=None)))  # Mr, Mrs and Miss sound alike


def meaning(evening: Evening, said: Said, guesses: Sequence[Guess], sound: Sound) -> Meant | None:
    heed = attention(evening)
    return renaming.heard(evening, heed, guesses, sound) or heed.meaning(
        said.intent, said.confirm, guesses, sound
    )


def take(evening: Evening, meant: Meant, source: Source) -> bool:
    """False if it is too doubtful even to offer."""
    said, moment = Said(meant.plain, meant.intent, source), evening.moment
    if (
        _any_words_answer(evening)
        and moment is not Moment.YES_NO
        and (meant.strays or not _commands(meant.intent))
    ):
        return False
    if (
        moment is Moment.ANSWER
        and not _commands(meant.intent)
        and meant.card not in (None, evening.game.at_stake)
    ):
        return False  # "I've only got Mr Bun"
    if said.spoken and not said.intent.please:
        said = said.meaning(please=None)
    if meant.sure or not meant.plain:
        route(evening, replace(said, confirm=_commands(meant.intent)))
    elif router.allows(evening, said) and moment.expect not in HELD and moment is not Moment.EXTRA:
        _offer(evening, said)
    else:
        return False
    return True


def route(evening: Evening, said: Said) -> None:
    """An offer binds nobody: any line but its answer goes on as if it had not been made."""
    keeps = (Kind.YES, Kind.NO, Kind.REPEAT, *[Kind.NONE] * said.spoken)
    if evening.moment is Moment.GUESS and said.intent.kind not in keeps:
        evening.dialogue.time_out()
    router.route(evening, said)


def _any_words_answer(evening: Evening) -> bool:
    """Such as a name, or a word that is spelt."""
    return evening.dialogue.question is not None and evening.dialogue.question.phrases is not None


def _share_clashing(parser: Parser, guesses: Sequence[Guess]) -> float:
    return sum(weight for text, weight in guesses if parser.parse(text).other_family)


def _commands(intent: Intent) -> bool:
    return router.route_of(Said("", intent)).sort in router.FOR_THE_HOST and intent.kind is not Kind.WITHDRAW


def _offer(evening: Evening, said: Said) -> None:
    def answer(reply: Said) -> bool:
        if reply.intent.kind is Kind.YES:
            router.route(
                evening, replace(said.meaning(please=reply.intent.please or said.intent.please), checked=True)
            )
        elif reply.intent.kind is Kind.NO:
            evening.say("ask.as-you-were")
            evening.prompt_again()
        return reply.intent.kind in (Kind.YES, Kind.NO)

    own = f"offer.{said.intent.kind}"
    prompt = evening.line(
        own if own in evening.wording else "offer.other", words=capital(said.text), seat=said.intent.name
    )
    evening.dialogue.interrupt(Question([prompt], Moment.GUESS, answer, timer=(CONFIRM_WITHIN, lambda: None)))


def _checked(parser: Parser, said: Said) -> Said:
    """A line, with a doubt on it if its words leave room for one. Talk of a card is no move at all."""
    intent, text = said.intent, said.text
    if intent.kind is Kind.QUIT and intent.name:  # "Bye, Tom"
        return replace(said, confirm=True)
    if intent.kind not in (Kind.ASK, Kind.LAY, Kind.CARD):
        return said
    if intent.stray:
        # A misheard move has stray words in it, but a typed one with no please is being talked about.
        bare = not intent.verb and not set(intent.stray) <= set(
            words(" ".join(parser.tables.talk.endearments))
        )
        if not said.spoken and (not intent.please or (bare and not parser.holds("wishing", text))):
            return replace(said, intent=Intent())
        said = replace(said, confirm=said.confirm or bare or parser.holds("not-quite", text))
    if intent.kind is Kind.ASK and parser.holds("for-another", text):
        said = replace(said, confirm=True)
    # "Mrs Bun the brewer's wife" is plain enough, since only the trade tells Bun from Bung.
    rivals = (intent.other_family or "", intent.family or "")
    if intent.other_family and not any({x.name for x in pair} == set(rivals) for pair in alike(parser.pack)):
        return replace(said, families=rivals)
    if intent.other_member and intent.member:
        return replace(said, members=(intent.other_member, intent.member))
    return said
