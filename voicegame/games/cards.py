"""Cards, families and packs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

WHOLE = "family"  # the "member" that stands for a whole family, as asked for in Part Two


class Card(NamedTuple):
    family: str
    member: str


UNHEARD = Card("", "")  # some card, which the host did not catch
Odds = tuple[tuple[Card, float], ...]  # the likeliest cards and their chances; any other has the rest


@dataclass(frozen=True)
class Family:
    """One row of a pack. Every word is in lower case."""

    name: str
    members: tuple[str, ...]  # alike cards repeat, as the ass's S does
    trade: str = ""
    plural: str = ""
    aliases: tuple[str, ...] = ()
    points: int = 1
    colour: str = ""
    emblem: str = ""
    things: bool = False  # its cards are things with names of their own, as the saw is of the tools
    kin: tuple[str, ...] = ()  # what each member is to the rest ("father"), where the pack says so

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(self.name, member) for member in self.members)


@dataclass(frozen=True)
class Pattern:
    """What every pack for one game has in common."""

    label: str  # how a card is written, from {family} and {member}
    members: Callable[[str], tuple[str, ...]]  # of a family with this name
    own_members: bool = False  # may a pack name the members itself?
    extras: tuple[Card, ...] = ()  # dealt, but in no family

    @property
    def spelt(self) -> bool:
        """Do a family's cards spell its name?"""
        return self.members("a") != self.members("b")


@dataclass(frozen=True)
class Pack:
    families: tuple[Family, ...]
    label: str

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for family in self.families for card in family.cards)

    @cached_property
    def _by_name(self) -> dict[str, Family]:
        return {family.name: family for family in self.families}

    @cached_property
    def _places(self) -> dict[Card, int]:
        return {card: n for n, card in enumerate(self.cards)}

    def __getitem__(self, name: str) -> Family:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def name(self, card: Card) -> str:
        if card.member == WHOLE:
            return f"{card.family} {WHOLE}"
        return self.label.format(family=card.family, member=card.member)

    def sorted(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=lambda card: (self._places.get(card, -1), card))

    def swapped(self, old: Family, new: Family) -> "Pack":
        return replace(self, families=tuple(new if family == old else family for family in self.families))

    def without(self, names: Iterable[str]) -> "Pack":
        gone = set(names)
        return replace(self, families=tuple(f for f in self.families if f.name not in gone))
