"""A player who completes a word is invited to spell it. They are helped, and nothing hangs on it."""

from difflib import SequenceMatcher
from string import ascii_lowercase

from ...language.en.letters import ALIKE
from ...language.en.words import UNKNOWN, words
from ...language.intents import Kind, Value
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said

CUE, DOUBLE = "for", "double"
STUCK = (Kind.HINT, Kind.SPELL, Kind.STOP)
NEAR = 0.55  # how like the word a typed one must be, to be a try at it
OTHER_PHRASES = ("i don't know", "no", "yes", "pass", "help", "repeat", "carry on", DOUBLE, UNKNOWN)


def switch(evening: Evening, said: Said) -> None:
    evening.choose(spelling=said.intent.value == Value.ON)
    evening.say("spelling.set", level=said.intent.value)


def invite(evening: Evening, seat: str, family: str) -> None:
    _listen(evening, seat, family, [Say("spelling.invite", seat=seat, family=family)])


def _listen(
    evening: Evening, seat: str, family: str, prompt: list[Say], so_far: str = "", helped: bool = False
) -> None:
    word = "".join(filter(str.isalpha, family))
    text = evening.teller.spelt(word)

    def close(line: Say | None = None) -> None:
        evening.tell(line or Say("spelling.together", text=text))
        evening.prompt_again()

    def answer(said: Said) -> bool:
        kind, game = said.intent.kind, evening.game
        if kind is Kind.ASK and game.awaited not in game.computers:
            return False  # play goes on
        letters = _letters(evening, said, family)
        if said.spoken and not letters and kind in (Kind.NONE, Kind.UNCLEAR):
            return False  # a cough, or thinking aloud
        attempts = [_as_meant(x, word) if said.spoken else x for x in (so_far + letters, letters)]
        right = next(
            word[:n] for n in range(len(word), -1, -1) if any(x.startswith(word[:n]) for x in attempts)
        )
        if not letters and kind is Kind.YES:
            _listen(evening, seat, family, [Say("spelling.go-on")], so_far, helped)
        elif not letters:
            close()
        elif word in attempts:
            close(Say("spelling.right", seat=seat, text=text))
        elif right in attempts:  # a child stops between letters
            _listen(evening, seat, family, [] if said.spoken else [Say("spelling.next")], right, helped)
        elif helped or right == word:
            close(Say("spelling.good-try", seat=seat, text=text))
        else:
            hint = Say("spelling.hint", text=evening.teller.spelt(word[: len(right) + 1]))
            _listen(evening, seat, family, [hint], word[: len(right) + 1], helped=True)
        return True

    def claims(said: Said) -> bool:
        one_word = words(said.text) == [family] and not said.spoken
        spelt = one_word or len(_letters(evening, said, family)) > 1 < len(words(said.text))
        gives_up = said.intent.kind is Kind.FINISH and (said.confirm or said.intent.loose)
        return gives_up or said.intent.kind in STUCK or spelt

    endings = (" ".join(word[n:]) for n in range(len(word)))
    phrases = (*endings, " ".join(word), *ascii_lowercase, *OTHER_PHRASES)
    evening.dialogue.ask(
        Question(
            prompt,
            Moment.SPELLING,
            otherwise=answer,
            phrases=phrases,
            wait=WAIT,
            silence=close,
            claims=claims,
        )
    )


def _letters(evening: Evening, said: Said, family: str) -> str:
    """As in "C A T", "see ay tee", "double S", "M for moon" or, typed, "cat". Empty if it is no spelling."""
    said_words, letters, others = words(said.text), "", []
    for before, word in zip(["", *said_words], said_words, strict=False):
        letter = word if len(word) == 1 else evening.parser.parse(f"letter {word}").member or ""
        if len(letter) == 1 and before != CUE:
            letters += letter * (2 if before == DOUBLE else 1)
        elif CUE not in (before, word) and word not in (DOUBLE, family):
            others.append(word)
    if len(said_words) == 1 and not said.spoken and len(said_words[0]) > 1:
        near = SequenceMatcher(None, said_words[0], family).ratio() > NEAR
        return said_words[0] if near else letters
    return letters if len(letters) > len(others) else ""


def _as_meant(letters: str, word: str) -> str:
    """Nobody is marked wrong for a letter that the host may have misheard."""
    meant = [
        right if any({heard, right} <= set(x) for x in ALIKE) else heard
        for heard, right in zip(letters, word, strict=False)
    ]
    return "".join(meant) + letters[len(word) :]
