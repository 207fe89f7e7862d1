"""Takes a newcomer's name."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import dropwhile
from string import capwords

from ...language.en import names
from ...language.en.words import UNKNOWN, words
from ...language.intents import Intent, Kind
from ...understand import key_words
from ...understand.context import Context
from ...understand.heard import Guess, Heard
from ...understand.verdict import Candidate
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import FreshLook, Said
from ..table.plan import check_names


def name(evening: Evening, said: Said, then: Callable[[str], None]) -> None:
    """From the line, or else by asking."""
    *before, last = (said.intent.value or "").split() or [""]
    named = dropwhile(lambda word: evening.parser.parse(word) == Intent(), before)  # "Host", or "um"
    found = _as_written(" ".join([*named, last]), said.text)
    if not found or UNKNOWN in found or not _sounds_like_a_name(evening, found):
        _ask_name(evening, then)
    elif said.spoken:
        _check_name(evening, found, then)
    else:
        evening.confirm(said, Say("ask.join", name=found), lambda: then(found))


def pair(evening: Evening, said: Said) -> list[str]:
    """The names in "Jo and Ted are joining"."""
    found = names.TWO_JOIN.search(said.text)
    both = names.names_in(found[1], evening.parser, said.spoken) if found else []
    return both if len(both) == 2 else []


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    """Only the fresh look can have heard a newcomer's name, so its version comes before the game's list's."""
    if heard.sound.afresh:
        yield from (x for x in key_words.read(heard, context) if x.kind is Kind.JOIN)


def fresh_look(evening: Evening) -> FreshLook:
    """For the ear: a line about joining is read again, against every name that the host knows."""
    parser = evening.parser

    def look(guesses: Sequence[Guess]) -> tuple[str, ...] | None:
        heard = any(parser.holds("of-joining", text) for text, _ in guesses[:3])
        return names.joining_list(parser.titles) if heard and parser.names else None

    return look


def _as_written(plain: str, text: str) -> str:
    """With its own capitals, accents and hyphens."""
    tokens = [token.strip(".,;:!?") for token in re.split(r"[\s,]+", text)]
    runs = (" ".join(tokens[n : n + size]) for size in (1, 2, 3) for n in range(len(tokens)))
    written = next((run for run in runs if plain and words(run) == words(plain)), plain)
    return capwords(written) if written.islower() and UNKNOWN not in written else written


def _sounds_like_a_name(evening: Evening, text: str) -> bool:
    parser = evening.parser
    return parser.parse(text).kind in (Kind.NONE, Kind.NAME, Kind.MEMBER) and not parser.holds("anyone", text)


def _check_name(evening: Evening, heard: str, then: Callable[[str], None]) -> None:
    yes, no = partial(then, heard), partial(_ask_name, evening, then)
    evening.dialogue.interrupt(
        Question(Say("ask.join", name=heard), yes=yes, no=no, wait=WAIT, silence=evening.never_mind)
    )


def _ask_name(evening: Evening, then: Callable[[str], None]) -> None:
    def answer(said: Said) -> bool:
        found = _as_written(" ".join(word for word in words(said.text) if word != UNKNOWN), said.text)
        if evening.parser.holds("nobody", said.text):
            evening.never_mind()
        elif not (0 < len(words(found)) <= 3 and _sounds_like_a_name(evening, found)):
            return False
        elif said.spoken:
            _check_name(evening, found, then)
        else:
            then(found)
        return True

    phrases = names.name_list(*evening.settings.aliases, *names.NOBODY)
    evening.dialogue.interrupt(
        Question(
            Say("ask.who-joins"),
            Moment.WORDS,
            no=evening.never_mind,
            otherwise=answer,
            phrases=phrases,
            wait=WAIT,
        )
    )


def check(evening: Evening, newcomer: str, here: Sequence[str]) -> None:
    check_names([*here, newcomer])
    meant = evening.parser.parse(newcomer)
    if meant.kind is Kind.NAME and meant.name in evening.game.seats:
        raise CannotDo("set.name-taken", name=newcomer)
