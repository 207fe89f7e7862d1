"""What a line is taken to mean."""

from dataclasses import dataclass, field

from ..games.cards import Card
from ..language.intents import Intent, Kind, Slot

MOVES = (Kind.ASK, Kind.LAY, Kind.CORRECT)
SCRAPS = (Kind.NONE, Kind.NAME, Kind.CARD, Kind.MEMBER, Kind.NUMBER, Kind.PLEASE)  # no line in themselves


@dataclass(frozen=True)
class Verdict:
    """An intent, and the rivals for each part of it that is in doubt, the likeliest first."""

    text: str
    intent: Intent
    families: tuple[str, ...] = ()  # "Baker or brewer?"
    members: tuple[str, ...] = ()  # "Mr or Mrs?"
    numbers: tuple[int, ...] = field(default=(), kw_only=True)  # "Fourteen or forty?"
    confirm: bool = False  # "Did you ask for Mrs Bun?"
    likely_name: str | None = None  # too doubtful to put in the intent
    guessed: tuple[Slot, ...] = ()  # in doubt, but not enough to be worth a question
    reworded: bool = False  # `text` is the host's own way to say it, which `confirm` would offer

    @property
    def sure(self) -> bool:
        return not (self.families or self.members or self.numbers or self.confirm)


@dataclass(frozen=True)
class Candidate:
    """A meaning that a reader offers."""

    verdict: Verdict
    score: float  # see weights.py
    loose: bool = False  # people also say it to each other, so it counts only while the host has the floor
    strays: int = 0  # words that its key words leave over
    card: Card | None = None  # any that the line names, beside its key words

    @property
    def kind(self) -> Kind:
        return gist(self.verdict.intent).kind


def gist(intent: Intent) -> Intent:
    """Of two phrases in one breath, the move."""
    return intent.then if intent.then and intent.then.kind in MOVES else intent
