"""Wins and records: entering them, telling of them and forgetting them."""

import re
from string import capwords

from ...games.catalogue import GAMES
from ...language.en.words import words
from ...language.wording import Line, Wording
from ..evening import Evening
from ..said import Said
from ..table.records import Record, players

MOST_TOLD = 3  # at the end of a game
MOST_LISTED = 6


def enter(evening: Evening) -> None:
    """Once, when a game is over."""
    game, old = evening.game, evening.book
    if not game.over or old.before is not None:
        return
    new = evening.book = old.entered(game)
    if not (old.shut or evening.wording.bare):
        news = [_news(evening, x, old.of(x, game.name), new.of(x, game.name)) for x in players(game)]
        evening.tell([line for line in news if line][:MOST_TOLD])


def _news(evening: Evening, name: str, was: Record, now: Record) -> Line | None:
    if now.run > was.run > 0:
        return evening.line("record.run", name=name, count=now.run, most=was.run)
    if now.families > was.families > 0:
        return evening.line("record.families", name=name, count=now.families, most=was.families)
    if now.wins > was.wins and was.played:
        return evening.line("record.wins" if was.wins else "record.first-win", name=name, count=now.wins)
    return None


def _meant(evening: Evening, said: Said) -> list[str] | None:
    """The names that the line is about, whether or not they are playing. None is everyone."""
    intent, here = said.intent, players(evening.game) if evening.match else {}
    line = f" {' '.join(words(said.text))} "
    known = {name: capwords(name) for name in evening.book.records} | {x.casefold(): x for x in here}
    named = [name for name in known.values() if re.search(f" {re.escape(' '.join(words(name)))}s? ", line)]
    if named or not (intent.name or intent.own or intent.value):
        return named or None
    return [name for name, seat in here.items() if seat == evening.whose(said) and not intent.value]


def tell(evening: Evening, said: Said) -> None:
    book, names = evening.book, _meant(evening, said)
    if names is None:
        names = [*players(evening.game)] if evening.match else [*map(capwords, book.records)]
    standings = [
        (name, game, record)
        for name in names
        for game, record in book.records.get(name.casefold(), {}).items()
        if game in GAMES
    ]
    standings.sort(key=lambda standing: not evening.match or standing[1] != evening.game.name)
    lines = [
        evening.line(
            "record.standing" if record.run else "record.standing-no-run",
            name=name,
            title=Wording(game).phrase("game.title"),
            count=record.wins,
            all=record.played,
            most=record.run,
        )
        for name, game, record in standings[:MOST_LISTED]
    ]
    evening.tell([evening.line("record.shut")] if book.shut else lines or [evening.line("record.none")])


def forget(evening: Evening, said: Said) -> None:
    names = _meant(evening, said)
    who = names or [evening.wording.phrase("set.everyone")]

    def act() -> None:
        evening.book = evening.book.without(names)
        evening.say("record.forgotten", who=who)
        evening.prompt_again(evening.dialogue.question is not None)

    if names == []:
        evening.say("record.unknown")
        evening.prompt_again(evening.dialogue.question is not None)
    else:
        evening.confirm(said, evening.line("record.forget", who=who), act)
