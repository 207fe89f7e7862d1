"""What the host remembers from one evening to the next. The fields are a file format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, TypeVar

from ...games.cards import Family, Pack
from ...games.terms import Level, Manners

T = TypeVar("T")
SPEEDS = (0.5, 0.65, 0.8, 1.0, 1.2, 1.45, 1.75, 2.1, 2.5, 3.0)
VOLUMES = (0.1, 0.2, 0.35, 0.6, 1.0, 1.4, 2.0)
LONGEST_GRACE = 60


class Detail(StrEnum):
    LESS = "less"
    NORMAL = "normal"
    MORE = "more"


class Length(StrEnum):
    FULL = "full"
    SHORT = "short"
    PART_ONE = "part-one"


@dataclass(frozen=True)
class LastTable:
    """The fields of a Plan that "same as last time" brings back."""

    game: str
    players: Sequence[str]
    bots: int | None
    level: Level | None
    real: bool | None
    manners: Manners | None
    hand_size: int | None
    open_hands: bool
    length: Length | None
    phones: bool
    draw: bool = False
    deck: Pack | None = None  # kept whole, since its file may have gone
    peek: bool = False
    rounds: bool | None = None
    spare: tuple[Family, ...] = ()


@dataclass(frozen=True)
class Practice:
    """How a word of a spelling list has gone."""

    dealt: int = 0  # games that it has been in
    tested: int = 0
    missed_by: tuple[str, ...] = ()
    due: bool = False  # it has not been spelt right since it was missed


@dataclass(frozen=True)
class Settings:
    speed: float = 1.0
    volume: float = 1.0
    voice: str = "pyttsx3"
    microphone: str | None = None
    speaker: str | None = None
    detail: Detail = Detail.NORMAL
    grace: float | None = None  # None: the rules' own
    memory_help: bool = False
    memory_help_alone: bool = True  # for one person against computer players
    unhurried: Sequence[str] = ()  # those given more time, in lower case
    manners: Mapping[str, Manners] = field(default_factory=dict)  # by name, in lower case
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # likewise
    box: Sequence[str] = ()  # the families of the table's real Familou
    boxes: Mapping[str, Pack] = field(default_factory=dict)  # its other real packs, by game
    last_table: LastTable | None = None
    voice_offered: bool = False
    window_declined: bool = False
    faces: Mapping[str, int] = field(default_factory=dict)  # those that were chosen, by name, in lower case
    replay: bool = True  # the sound of the last few moves is kept in memory, to settle a quarrel
    words: Mapping[str, Practice] = field(default_factory=dict)

    def __post_init__(self) -> None:
        in_range = SPEEDS[0] <= self.speed <= SPEEDS[-1] and VOLUMES[0] <= self.volume <= VOLUMES[-1]
        if not in_range:
            raise ValueError("the speed or volume is out of range")

    def merged(self, wishes: Mapping[str, Any]) -> "Settings":
        """With these changes. Manners and aliases are added to those known."""
        merged = self
        for seat, other in wishes.get("aliases", ()):
            merged = replace(merged, aliases=merged.also_called(seat, other.casefold()))
        manners = {**self.manners, **wishes.get("manners", {})}
        return replace(self, **{**wishes, "manners": manners, "aliases": merged.aliases})

    def changed(self, was: "Settings", now: "Settings") -> "Settings":
        """With the changes from `was` to `now`, which another host has made without knowing of these."""
        keys = [field.name for field in fields(self)]
        merged = replace(self, **{key: x for key in keys if (x := getattr(now, key)) != getattr(was, key)})
        names = {*self.aliases, *now.aliases}
        aliases = {x: _list(self.called(x), was.called(x), now.called(x)) for x in sorted(names)}
        return replace(
            merged,
            unhurried=_list(self.unhurried, was.unhurried, now.unhurried),
            manners=_table(self.manners, was.manners, now.manners),
            faces=_table(self.faces, was.faces, now.faces),
            boxes=_table(self.boxes, was.boxes, now.boxes),
            words=_table(self.words, was.words, now.words),
            aliases=aliases,
        )

    def called(self, seat: str) -> tuple[str, ...]:
        return tuple(self.aliases.get(seat.casefold(), ()))

    def also_called(self, seat: str, *names: str) -> dict[str, Sequence[str]]:
        """The aliases with these added. A name means one person, so it is taken from any other."""
        others = {key: [name for name in known if name not in names] for key, known in self.aliases.items()}
        return {**others, seat.casefold(): [*others.get(seat.casefold(), ()), *dict.fromkeys(names)]}


def _table(kept: Mapping[str, T], was: Mapping[str, T], now: Mapping[str, T]) -> dict[str, T]:
    changes = {key: value for key, value in now.items() if value != was.get(key)}
    return {key: value for key, value in kept.items() if key in now or key not in was} | changes


def _list(kept: Sequence[str], was: Sequence[str], now: Sequence[str]) -> list[str]:
    return list(_table(*(dict.fromkeys(names, True) for names in (kept, was, now))))
