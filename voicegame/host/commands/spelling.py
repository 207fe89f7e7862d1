"""Spelling a word that has been completed, or each in a test. Players are helped, and no game hangs on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, zip_longest

from ...games import events as e
from ...games.rounds import speaker
from ...language.en.letters import as_meant, letters_in, to_listen_for
from ...language.en.words import words
from ...language.intents import Kind, Value
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..setup import word_list

STUCK = (Kind.HINT, Kind.SPELL, Kind.NO)
TAKEN = (Kind.HINT, Kind.SPELL, Kind.STOP, Kind.REPEAT)  # commands that mean something else just now
SHORT_TEST = 6  # words, unless there are more people than that


@dataclass(frozen=True)
class _Go:
    name: str
    word: str
    then: Callable[[bool | None], object]  # given whether it was right first time; None if it was not tried
    skip: Callable[[], object] | None = None  # in a test, so that the word is not given away


@dataclass(frozen=True)
class Tested:
    people: int = 0  # so far this evening, so that the next test begins with the next person


def switch(evening: Evening, said: Said) -> None:
    evening.choose(spelling=said.intent.value == Value.ON)
    evening.say("spelling.set", level=said.intent.value)


def invite(evening: Evening, seat: str, family: str) -> None:
    _ask(evening, _Go(speaker(evening.game, seat, ago=1), family, lambda _: evening.prompt_again()))


def test(evening: Evening, said: Said) -> None:
    """Missed words come first. Those last laid or asked for may just have been spelt out, so come last."""
    game, done = evening.game, evening.noted(Tested).people
    recent = [event.family for event in game.milestones if isinstance(event, e.Laid)][-1:]
    recent += [asked.word] if (asked := evening.recall(word_list.Asked)) else []
    known = {word: word_list.practice(evening, word) for word in _words(evening)}
    listed = sorted(known, key=lambda x: (x in recent, not known[x].due, known[x].tested))
    people = [x for row in zip_longest(*map(game.sitting, evening.people)) for x in row if x]
    count = max(len(people), min(len(listed), SHORT_TEST))
    evening.say("spelling.test", count=count)
    goes = zip((people[(done + n) % len(people)] for n in range(count)), cycle(listed))
    _test_on(evening, [*goes], [])


def _test_on(evening: Evening, goes: Sequence[tuple[str, str]], results: Sequence[bool | None]) -> None:
    """It ends early if the table says so, or after two words that meet with silence."""
    if len(results) == len(goes) or [*results[-2:]] == [None, None]:
        _end_test(evening, results)
        return
    evening.note(Tested(evening.noted(Tested).people + 1))
    at = len(results)
    skip = partial(_test_on, evening, [*goes[:at], *goes[at + 1 :]], results)
    go = _Go(*goes[at], lambda right: _test_on(evening, goes, [*results, right]), skip)
    _ask(evening, go, stop=lambda: _end_test(evening, results))


def _end_test(evening: Evening, results: Sequence[bool | None]) -> None:
    if tried := [right for right in results if right is not None]:
        evening.say(
            "spelling.score" if any(tried) else "spelling.well-tried", count=sum(tried), all=len(tried)
        )
    evening.prompt_again()


def misspelt(evening: Evening, said: Said) -> None:
    listed = _words(evening) if evening.match else word_list.words(evening).practice
    missed = {word: x for word in listed if (x := word_list.practice(evening, word)).missed_by}
    evening.say("spelling.missed" if missed else "spelling.missed-none", names=[*missed])
    if any(x.due for x in missed.values()):
        evening.say("spelling.come-back")


def _words(evening: Evening) -> list[str]:
    if not evening.game.pattern.spelt:
        raise CannotDo("spelling.no-words")
    return [row.name for row in word_list.whole_list(evening, evening.game.setup)]


def _ask(evening: Evening, go: _Go, stop: Callable[[], None] | None = None) -> None:
    evening.note(word_list.Asked(go.word))
    _listen(evening, go, [Say("spelling.invite", name=go.name, word=go.word)], stop)


def _listen(
    evening: Evening,
    go: _Go,
    prompt: list[Say],
    stop: Callable[[], None] | None,
    so_far: str = "",
    helped: bool = False,
) -> None:
    """`stop` ends the test that it is part of."""
    word = "".join(filter(str.isalpha, go.word))

    def close(key: str, right: bool | None) -> None:
        evening.say(
            f"spelling.{key}",
            name=go.name,
            text=(evening.teller.rehearsing() if right else evening.teller).spelt(word),
        )
        if right is not None or helped:
            word_list.note_spelt(evening, go.word, go.name, bool(right))
        go.then(right)

    def help_with(key: str, start: str) -> None:
        hint = Say(f"spelling.{key}", text=evening.teller.rehearsing().spelt(start))
        _listen(evening, go, [hint], stop, start, helped=True)

    def answer_in_words(said: Said) -> bool:
        """Only a player who says that she is stuck is marked as needing help."""
        kind, says = said.intent.kind, partial(evening.parser.holds, text=said.text)
        if _is_for_the_class(evening, said):
            _listen(evening, go, [] if said.spoken else [Say("spelling.next")], stop, so_far, helped)
        elif says("skipping"):
            (go.skip or partial(close, "together", None))()
        elif kind is Kind.HINT and not helped and len(so_far) < len(word) - 1:
            help_with("clue", word[: len(so_far) + 1])
        elif kind in STUCK or says("no-idea"):
            close("together", False)
        elif kind in (Kind.STOP, Kind.CARRY_ON, Kind.FINISH) or says("enough"):
            (stop or partial(close, "together", None))()
        elif said.spoken and kind in (Kind.NONE, Kind.UNCLEAR):
            return False  # a cough, or thinking aloud
        else:
            again = Say(
                "spelling.go-on" if kind is Kind.YES else "spelling.invite", name=go.name, word=go.word
            )
            _listen(evening, go, [again], stop, so_far, helped)
        return True

    def answer(said: Said) -> bool:
        kind, game = said.intent.kind, evening.game
        if kind is Kind.ASK and game.awaited not in game.computers:
            return False  # play goes on
        if not (letters := _letters(evening, said, go.word)):
            return answer_in_words(said)
        attempts = [as_meant(x, word) if said.spoken else x for x in (so_far + letters, letters)]
        right = next(
            word[:n] for n in range(len(word), -1, -1) if any(x.startswith(word[:n]) for x in attempts)
        )
        if word in attempts:
            close("right", not helped)
        elif right in attempts:  # a child stops between letters
            _listen(evening, go, [] if said.spoken else [Say("spelling.next")], stop, right, helped)
        elif helped or right == word:
            close("good-try", False)
        else:
            help_with("hint", word[: len(right) + 1])
        return True

    def claims(said: Said) -> bool:
        one_word = words(said.text) == [go.word] and not said.spoken
        spelt = one_word or len(_letters(evening, said, go.word)) > 1 < len(words(said.text))
        gives_up = said.intent.kind is Kind.FINISH and (said.confirm or said.intent.loose)
        taken = said.intent.kind in TAKEN or bool(stop and said.intent.kind is Kind.TEST)
        return gives_up or taken or spelt or _is_for_the_class(evening, said)

    evening.dialogue.ask(
        Question(
            prompt,
            Moment.SPELLING,
            otherwise=answer,
            phrases=to_listen_for(word),
            wait=WAIT,
            silence=lambda: close("together", None),
            claims=claims,
            shown=Say("phones.spelling", name=go.name),
        )
    )


def _is_for_the_class(evening: Evening, said: Said) -> bool:
    return evening.parser.holds("to-the-class", said.words)


def _letters(evening: Evening, said: Said, word: str) -> str:
    return letters_in(said.text, word, lambda text: evening.parser.parse(text).member, said.spoken)
