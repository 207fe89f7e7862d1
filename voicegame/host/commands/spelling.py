"""Who is asked to spell what: a word that has been completed, or each in a test. No game hangs on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, zip_longest

from ...games import events as e
from ...games.rounds import speaker
from ...language.intents import Value
from ..evening import Evening
from ..news import CannotDo
from ..said import Said
from ..setup import word_list
from .spell_word import Go, ask

SHORT_TEST = 6  # words, unless there are more people than that


@dataclass(frozen=True)
class Tested:
    people: int = 0  # so far this evening, so that the next test begins with the next person


def switch(evening: Evening, said: Said) -> None:
    evening.choose(spelling=said.intent.value == Value.ON)
    evening.say("spelling.set", level=said.intent.value)


def invite(evening: Evening, seat: str, family: str) -> None:
    ask(evening, Go(speaker(evening.game, seat, ago=1), family, lambda _: evening.prompt_again()))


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
    stop = partial(_end_test, evening, results)
    ask(evening, Go(*goes[at], lambda right: _test_on(evening, goes, [*results, right]), skip, stop))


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
