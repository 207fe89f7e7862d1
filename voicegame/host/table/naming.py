"""All the ways that a table's players and families may be named, and heard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from ...games.blanks import is_blank
from ...games.cards import Pack
from ...language import tables
from ...language.en.names import short_for
from ...language.en.words import words
from ...language.intents import Kind
from ...language.parser import Parser
from .settings import Settings


class Vocabulary(Protocol):
    def knows(self, word: str) -> bool: ...

    def sounds_like(self, text: str) -> tuple[str, ...]:
        """Known words that the recogniser takes this text for."""


def strange(name: str, vocabulary: Vocabulary | None) -> bool:
    return vocabulary is not None and not all(map(vocabulary.knows, words(name)))


def table_parser(
    game: str,
    pack: Pack,
    seats: Mapping[str, Sequence[str]],
    settings: Settings,
    vocabulary: Vocabulary | None,
    titles: Mapping[str, str] | None = None,
) -> Parser:
    """`seats` has the people who share each, and `titles` what each is called, if not by its key.

    A strange word also goes by what it sounds like.
    """
    own = tuple((titles or {}).get(seat, seat) for seat in seats)

    def sounds(*names: str) -> list[str]:
        heard = [
            x
            for name in names
            if vocabulary and strange(name, vocabulary) and not is_blank(name)
            for x in vocabulary.sounds_like(name)
        ]
        return [
            text
            for text in heard
            if _means_nothing(text, _parser(game, pack, tuple((seat, ()) for seat in seats), own))
        ]

    people = [*own, *(name for team in seats.values() for name in team)]
    taken = {other.casefold() for name in people for other in (name, *settings.called(name))}
    # With both a Papa and a Daddy at the table, "Dad" is neither.
    taken |= {x for x, count in Counter(x for name in {*people} for x in _alike(name)).items() if count > 1}
    names = []
    for title, (seat, team) in zip(own, seats.items(), strict=True):
        called = [
            *team,
            *short_for(title),
            *(other for name in (title, *team) for other in settings.called(name)),
        ]
        called += [x for name in (title, *team) for x in _alike(name) if x not in taken]
        names.append((seat, (*called, *sounds(title, *called))))
    families = tuple(replace(row, aliases=(*row.aliases, *sounds(row.name))) for row in pack.families)
    return _parser(game, replace(pack, families=families), tuple(names), own)


def _alike(name: str) -> list[str]:
    """Mummy for Mum, and Granny Jo for Gran Jo."""
    first, *rest = words(name) or [""]
    groups = (group.split() for group in tables.phrases("set-up").names.alike)
    return [" ".join([other, *rest]) for group in groups if first in group for other in group]


def _means_nothing(text: str, parser: Parser) -> bool:
    """A stand-in name must not be a phrase, a courtesy, another name, or a word as slight as "the"."""
    intent = parser.parse(text)
    return (
        len(text) > 4
        and intent.kind is Kind.NONE
        and bool(intent.stray)
        and not (intent.please or intent.thanks or intent.name)
    )


@lru_cache(maxsize=6)
def _parser(
    game: str, pack: Pack, names: tuple[tuple[str, tuple[str, ...]], ...], titles: tuple[str, ...]
) -> Parser:
    return Parser(game, pack, dict(names), titles)
