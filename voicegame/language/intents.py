"""What a line means."""

from dataclasses import dataclass, field

from ..games.cards import Card


@dataclass(frozen=True)
class Intent:
    kind: str = "none"  # a key of [kinds] in hear/, or "none" for table talk
    family: str | None = None
    member: str | None = None
    name: str | None = None  # the seat spoken to, or of
    numbers: tuple[int, ...] = ()
    value: str | None = None  # the choice made, or the free words of a template
    please: bool | None = False  # None: it may have been said
    thanks: bool = False
    stray: tuple[str, ...] = ()  # words that belong to no phrase
    # Fillers and unusual turns of phrase, which a misheard line is full of.
    oddities: int = field(default=0, compare=False)
    then: "Intent | None" = None  # a second phrase in the same breath

    @property
    def card(self) -> Card | None:
        return Card(self.family, self.member) if self.family and self.member else None
