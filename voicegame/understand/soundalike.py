"""What the host will find hard to hear in a pack, so that it can say so before the game."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations, product

from ..games.cards import Family, Pack
from ..language.en.sounds import close, sounds_of
from ..language.en.words import words
from ..language.intents import Intent
from ..language.parser import Parser


def unknown_words(pack: Pack, knows: Callable[[str], bool]) -> list[Family]:
    """The families with no name or alias that the recogniser knows every word of."""
    return [
        family
        for family in pack.families
        if not any(all(map(knows, words(name))) for name in (family.name, *family.aliases))
    ]


def unknown_details(pack: Pack, knows: Callable[[str], bool]) -> list[tuple[Family, str]]:
    """The trades, and the members' own names, that have a word the recogniser lacks."""
    return [
        (family, name)
        for family in pack.families
        for name in (family.trade, *family.members)
        if not all(map(knows, words(name)))
    ]


def alike(pack: Pack) -> list[tuple[Family, Family]]:
    """The pairs in which a name, alias or trade of one sounds like one of the other's."""
    sounds = {
        family: [sounds_of(name) for name in (family.name, *family.aliases, family.trade) if name]
        for family in pack.families
    }
    return [
        (one, other)
        for one, other in combinations(pack.families, 2)
        if any(close(*pair) for pair in product(sounds[one], sounds[other]))
    ]


def bare_twins(text: str, intent: Intent, parser: Parser) -> tuple[str, ...]:
    """The family named and those that sound like it, unless a trade was given that settles it."""
    twins = _twins(parser.pack).get(intent.family, ())
    return () if not twins or parser.holds("settled", text) else twins


@lru_cache(maxsize=2)
def _twins(pack: Pack) -> dict[str | None, tuple[str, ...]]:
    """Only those with trades: without one, the answer would be as hard to hear as the ask."""
    twins: dict[str | None, tuple[str, ...]] = {}
    for pair in alike(pack):
        for one, other in (pair, pair[::-1]):
            if one.trade and other.trade:
                twins[one.name] = (*twins.get(one.name, (one.name,)), other.name)
    return twins
