"""What comes in, and what goes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from ..language.intents import Intent, Slot
from ..language.wording import Line
from ..understand.cues import Cue
from ..understand.heard import Guess, Heard
from ..understand.verdict import Verdict
from .news import News

# Given an utterance's readings: the phrases to read it against afresh, () for any word, or None for no need.
FreshLook = Callable[[Sequence[Guess]], tuple[str, ...] | None]


class Source(Enum):
    KEYBOARD = auto()
    VOICE = auto()
    TOUCH = auto()


@dataclass(frozen=True)
class Said:
    """One line from a player, with whatever about it is in doubt."""

    text: str
    intent: Intent
    source: Source = Source.KEYBOARD
    seat: str | None = None  # whose line it is, where that is known
    families: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    confirm: bool = False
    guessed: tuple[Slot, ...] = ()  # the parts of a move that are only nearly sure
    numbers: tuple[int, ...] = ()
    checked: bool = False  # the player has agreed that this is what was said
    led: bool = False  # the host has led the player through it, so it costs her no turn
    answer: "Said | None" = None  # came after this ask, but was taken to be about the one before
    own_words: str = ""  # if `text` is only the plain line that they stand for

    @classmethod
    def of(cls, verdict: Verdict, source: Source = Source.VOICE) -> "Said":
        doubts = verdict.families, verdict.members, verdict.confirm, verdict.guessed, verdict.numbers
        return cls(verdict.text, verdict.intent, source, None, *doubts)

    @property
    def spoken(self) -> bool:
        return self.source is Source.VOICE

    @property
    def words(self) -> str:
        """As the player put it."""
        return self.own_words or self.text

    def to_be_checked(self) -> "Said":
        """It may not have been meant to go so far, so it is checked even if it was typed."""
        return replace(self, confirm=True, checked=False)

    def meaning(self, **changes: Any) -> "Said":
        return replace(self, intent=replace(self.intent, **changes))


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...] = ()
    news: tuple[News, ...] = ()  # what the lines tell of, and any orders for the loop
    heeded: bool = True  # False for table talk, which must not interrupt the host
    verdict: object = None  # what was made of an utterance, for the log
    heard: str = ""  # the line that was typed or spoken, for the captions; it may hold a secret
    gives_way: bool = False  # it is said from the side of a real table, and stops for whoever speaks next


@dataclass
class Draft:
    """The reply in the making. Only `Evening.tell` adds to its news and lines, and nothing takes any away."""

    news: list[News] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    only_for: str | None = None  # the one seat that is to hear what is told just now
    heard: Heard | None = None  # the utterance that it answers, if it answers one
    said: Said | None = None  # the line that was routed
    cues: Sequence[Cue] | None = None  # or else the lines of play that were overheard in it
    ruled: bool = False  # on an overheard slip
    verdict: object = None
    reprompt: bool = False  # end by saying again what is awaited
    cued: bool = False  # the table was to join in, and what follows that is still to be said
    fleeting: bool = False  # "repeat" passes over it
    gives_way: bool = False
