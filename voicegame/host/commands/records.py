"""Wins and records: telling of them and forgetting them."""

from string import capwords

from ...games.catalogue import GAMES
from ...language.en.words import mentions
from ...language.wording import Wording
from ..evening import Evening
from ..news import Say
from ..said import Said
from ..setup import word_list
from ..table.records import players

MOST_LISTED = 6


def _meant(evening: Evening, said: Said) -> list[str] | None:
    """The names that the line is about, whether or not they are playing. None is everyone."""
    intent, here = said.intent, players(evening.game) if evening.match else {}
    known = {name: capwords(name) for name in evening.book.records} | {x.casefold(): x for x in here}
    named = [name for name in known.values() if mentions(said.text, name)]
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
        Say(
            "record.standing" if record.run else "record.standing-no-run",
            name=name,
            title=Wording(game).phrase("game.title"),
            count=record.wins,
            all=record.played,
            most=record.run,
        )
        for name, game, record in standings[:MOST_LISTED]
    ]
    evening.tell(*[Say("record.shut")] if book.shut else lines or [Say("record.none")])


def forget(evening: Evening, said: Said) -> None:
    names = _meant(evening, said)
    who = names or [evening.wording.phrase("set.everyone")]

    def act() -> None:
        evening.book = evening.book.without(names)
        word_list.forget(evening, names)
        evening.say("record.forgotten", who=who)
        evening.prompt_again(evening.dialogue.question is not None)

    if names == []:
        evening.say("record.unknown")
        evening.prompt_again(evening.dialogue.question is not None)
    else:
        evening.confirm(said, Say("record.forget", who=who), act)
