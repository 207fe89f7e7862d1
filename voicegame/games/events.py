"""What happens in a game. All of it is public, except a Secret."""

from dataclasses import dataclass

from .cards import Card, Odds
from .terms import Courtesy, Reason


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class Milestone(Event):
    """Bears on the result, so it is told however little else is."""


@dataclass(frozen=True)
class Secret(Event):
    """For one seat alone. It reaches neither the history nor the ledger."""

    seat: str


@dataclass(frozen=True)
class Took(Secret):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Faulted(Secret):
    """Why an ask was forfeited."""

    reason: Reason
    card: Card


# Asking.


@dataclass(frozen=True)
class Asked(Event):
    seat: str
    target: str
    card: Card
    holds_part: bool  # did the rules make sure of that?


@dataclass(frozen=True)
class Handed(Event):
    giver: str
    seat: str
    card: Card


@dataclass(frozen=True)
class Missed(Event):
    seat: str
    target: str
    card: Card


@dataclass(frozen=True)
class Laid(Milestone):
    seat: str
    family: str


@dataclass(frozen=True)
class Out(Event):
    seat: str


@dataclass(frozen=True)
class Drew(Event):
    seat: str
    count: int
    sought: Card | None = None  # the last card drawn, when all know what it is


@dataclass(frozen=True)
class Ended(Milestone):
    winners: tuple[str, ...]
    early: bool = False


# Manners.


@dataclass(frozen=True)
class Rude(Event):
    seat: str
    target: str
    card: Card


@dataclass(frozen=True)
class Reminded(Event):
    seat: str
    courtesy: Courtesy


@dataclass(frozen=True)
class Thanked(Event):
    seat: str


@dataclass(frozen=True)
class Unthanked(Event):
    seat: str
    giver: str


@dataclass(frozen=True)
class TakenBack(Handed):
    pass


@dataclass(frozen=True)
class ClaimFailed(Event):
    giver: str
    seat: str
    card: Card


@dataclass(frozen=True)
class Waived(Event):
    seat: str
    card: Card


# Happy Families.


@dataclass(frozen=True)
class PartOneWon(Milestone):
    winners: tuple[str, ...]
    count: int
    share: int


@dataclass(frozen=True)
class PartTwoBegun(Milestone):
    pass


# Animals.


@dataclass(frozen=True)
class Opened(Event):
    seat: str


@dataclass(frozen=True)
class Forfeited(Event):
    seat: str


@dataclass(frozen=True)
class Misread(Event):
    seat: str


@dataclass(frozen=True)
class Skipped(Event):
    seat: str


# Familou.


@dataclass(frozen=True)
class Played(Event):
    seat: str
    card: Card
    low: int
    high: int


@dataclass(frozen=True)
class FamilyHome(Milestone):
    family: str
    count: int


@dataclass(frozen=True)
class Stuck(Event):
    seat: str
    wanted: tuple[Card, ...]


@dataclass(frozen=True)
class Doomed(Event):
    pass


@dataclass(frozen=True)
class WolfCame(Milestone):
    count: int
    bells: int = 0  # that have rung so far, which tells one coming to a place from the next


@dataclass(frozen=True)
class WolfWent(Milestone):
    """The bell has sent him back to this card."""

    count: int
    bells: int


# Goings, and lost cards.


@dataclass(frozen=True)
class DealtRound(Event):
    """That seat has left, and its cards go round these others, one at a time."""

    seat: str
    seats: tuple[str, ...]


@dataclass(frozen=True)
class Received(Secret):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Inherited(Event):
    """A whole family is dealt round in the open, since everyone is to remember where it is."""

    seat: str
    family: str


@dataclass(frozen=True)
class Lost(Event):
    family: str
    sizes: tuple[tuple[str, int], ...] = ()  # of the hands and the pile without it, where the host can see


@dataclass(frozen=True)
class DrawBack(Event):
    """Every hand is made up to this size."""

    count: int


# The umpire's record.


@dataclass(frozen=True)
class Guessed(Event):
    """What the card of the next ask may be."""

    odds: Odds


@dataclass(frozen=True)
class Shown(Event):
    seat: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Counted(Event):
    seat: str
    count: int


@dataclass(frozen=True)
class Unlaid(Event):
    seat: str
    family: str


@dataclass(frozen=True)
class RunMended(Event):
    family: str
    low: int
    high: int


@dataclass(frozen=True)
class Forgot(Event):
    """The umpire gives up what it believed of these cards, and perhaps of the hands' sizes."""

    cards: tuple[Card, ...] = ()
    sizes: bool = False
