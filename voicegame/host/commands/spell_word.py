"""One player's go at spelling a word. She is helped, and is never marked wrong for the host's ears."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ...language.en.letters import as_meant, letters_in, to_listen_for
from ...language.en.words import words
from ...language.intents import Kind
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said
from ..setup import word_list

STUCK = (Kind.HINT, Kind.SPELL, Kind.NO)
TAKEN = (Kind.HINT, Kind.SPELL, Kind.STOP, Kind.REPEAT)  # commands that mean something else just now
POSSIBLE = 0.002  # if more of the readings than this spell it rightly, it is heard again


@dataclass(frozen=True)
class Go:
    name: str
    word: str
    then: Callable[[bool | None], object]  # given whether it was right first time; None if it was not tried
    # In a test: how to go on without giving the word away, and how to end the test.
    skip: Callable[[], object] | None = None
    stop: Callable[[], object] | None = None
    so_far: str = ""
    helped: bool = False
    doubted: bool = False

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, self.word))


def ask(evening: Evening, go: Go) -> None:
    evening.note(word_list.Asked(go.word))
    _listen(evening, go, "invite")


def _listen(evening: Evening, go: Go, prompt: str | None, **fields: str) -> None:
    evening.dialogue.ask(
        Question(
            [Say(f"spelling.{prompt}", name=go.name, word=go.word, **fields)] if prompt else [],
            Moment.SPELLING,
            otherwise=partial(_answer, evening, go),
            phrases=to_listen_for(go.letters),
            wait=WAIT,
            silence=lambda: _close(evening, go, "together", None),
            claims=partial(_claims, evening, go),
            shown=Say("phones.spelling", name=go.name),
        )
    )


def _claims(evening: Evening, go: Go, said: Said) -> bool:
    kind, one_word = said.intent.kind, words(said.text) == [go.word] and not said.spoken
    spelt = one_word or len(_letters(evening, go, said.text, said.spoken)) > 1 < len(words(said.text))
    gives_up = kind is Kind.FINISH and (said.confirm or said.intent.loose)
    taken = kind in TAKEN or bool(go.stop and kind is Kind.TEST)
    return gives_up or taken or spelt or _is_for_the_class(evening, said)


def _answer(evening: Evening, go: Go, said: Said) -> bool:
    if said.intent.kind is Kind.ASK and evening.game.awaited not in evening.game.computers:
        return False  # play goes on
    if not (attempts := _attempts(evening, go, said.text, said.spoken)):
        return _answer_in_words(evening, go, said)
    word, readings = go.letters, evening.draft.heard.guesses if said.spoken and evening.draft.heard else ()
    right = next(word[:n] for n in range(len(word), -1, -1) if any(x.startswith(word[:n]) for x in attempts))
    share = sum(weight for text, weight in readings if word in _attempts(evening, go, text, spoken=True))
    if word in attempts:
        _close(evening, go, "right", not go.helped)
    elif right in attempts:  # a child stops between letters
        _listen(evening, replace(go, so_far=right), None if said.spoken else "next")
    elif share > POSSIBLE or (said.spoken and word[1:] in attempts):  # a first letter is easily lost
        _doubt(evening, go)
    elif go.helped or right == word:
        _close(evening, go, "good-try", False)
    else:
        _help(evening, go, "hint", word[: len(right) + 1])
    return True


def _answer_in_words(evening: Evening, go: Go, said: Said) -> bool:
    """Only a player who says that she is stuck is marked as needing help."""
    kind, says = said.intent.kind, partial(evening.parser.holds, text=said.text)
    together = partial(_close, evening, go, "together", None)
    if _is_for_the_class(evening, said):
        _listen(evening, go, None if said.spoken else "next")
    elif says("skipping"):
        (go.skip or together)()
    elif kind is Kind.HINT and not go.helped and len(go.so_far) < len(go.letters) - 1:
        _help(evening, go, "clue", go.letters[: len(go.so_far) + 1])
    elif kind in STUCK or says("no-idea"):
        _close(evening, go, "together", False)
    elif kind in (Kind.STOP, Kind.CARRY_ON, Kind.FINISH) or says("enough"):
        (go.stop or together)()
    elif said.spoken and kind in (Kind.NONE, Kind.UNCLEAR):
        return False  # a cough, or thinking aloud
    else:
        _listen(evening, go, "go-on" if kind is Kind.YES else "invite")
    return True


def _doubt(evening: Evening, go: Go) -> None:
    if go.doubted:
        _close(evening, go, "together", None)
    else:
        _listen(evening, replace(go, so_far="", doubted=True), "once-more")


def _help(evening: Evening, go: Go, key: str, start: str) -> None:
    _listen(
        evening, replace(go, so_far=start, helped=True), key, text=evening.teller.rehearsing().spelt(start)
    )


def _close(evening: Evening, go: Go, key: str, right: bool | None) -> None:
    teller = evening.teller.rehearsing() if right else evening.teller
    evening.say(f"spelling.{key}", name=go.name, text=teller.spelt(go.letters))
    if right is not None or go.helped:
        word_list.note_spelt(evening, go.word, go.name, bool(right))
    go.then(right)


def _is_for_the_class(evening: Evening, said: Said) -> bool:
    return evening.parser.holds("to-the-class", said.words)


def _attempts(evening: Evening, go: Go, text: str, spoken: bool) -> list[str]:
    """She may be going on from where she stopped, or beginning again."""
    letters = _letters(evening, go, text, spoken)
    return [as_meant(x, go.letters) if spoken else x for x in (go.so_far + letters, letters) if letters]


def _letters(evening: Evening, go: Go, text: str, spoken: bool) -> str:
    return letters_in(text, go.word, lambda name: evening.parser.parse(name).member, spoken)
