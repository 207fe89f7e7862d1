"""The wolf's chapters: going on to the next, making him harder or easier, and whether cards are listed."""

from dataclasses import replace

from ...games.chapters import LAST
from ...games.terms import HouseRule
from ...language.intents import Kind, Value
from ..evening import Evening
from ..news import CannotDo, Say
from ..said import Said
from ..setup import next_game

STEPS: dict[str | None, int] = {Value.LESS: -1, Value.MORE: 1}


def in_context(evening: Evening, said: Said) -> Said:
    """Where there is a wolf, "harder" is about him. After a win, so is "yes"."""
    if not evening.has(HouseRule.WOLF):
        return said
    kind = said.intent.kind
    if (kind is Kind.LEVEL and said.intent.value in STEPS) or (
        kind is Kind.YES and evening.game.next_chapter
    ):
        return said.meaning(kind=Kind.CHAPTER)
    return said


def chapter(evening: Evening, said: Said) -> None:
    game, wanted = evening.game, _wanted(evening, said)
    if not 1 <= wanted <= LAST:
        raise CannotDo("chapter.first" if wanted < 1 else "chapter.last")
    setup = next_game.table(evening)

    def deal() -> None:
        evening.choose(listing=None)
        next_game.deal(evening, replace(setup, wolf=wanted))

    if game.over or not evening.playing.begun:
        deal()
    else:
        evening.confirm(said.to_be_checked(), Say("chapter.change", count=wanted), deal)


def _wanted(evening: Evening, said: Said) -> int:
    """The printed game is harder than the first chapter, and has the cards of the second."""
    game, intent = evening.game, said.intent
    if intent.numbers:
        return intent.numbers[0]
    if step := STEPS.get(intent.value):
        return game.setup.wolf + step if game.setup.wolf else 1 + (step > 0)
    return game.setup.wolf + 1 if game.setup.wolf else evening.book.chapter(evening.everyone, game.name) or 2


def listing(evening: Evening, said: Said) -> None:
    evening.choose(listing=said.intent.value == Value.ON)
    evening.say(f"chapter.listing-{said.intent.value}")
    evening.prompt_again(not evening.game.over)


def which_chapter(evening: Evening, said: Said) -> None:
    if level := evening.game.setup.wolf:
        evening.say("chapter.title", count=level, title=evening.wording.phrase(f"chapter.name-{level}"))
    evening.say(f"chapter.rule-{level}" if level else "chapter.printed")
