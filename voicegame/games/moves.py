"""Everything that changes a game. Saved games store these, so their names and fields are a file format."""

from dataclasses import dataclass

from .cards import Card, Odds
from .terms import Level, Manners


@dataclass(frozen=True)
class Move:
    pass


@dataclass(frozen=True)
class Ask(Move):
    target: str
    card: Card
    please: bool = True
    spoken: bool = False  # only what was spoken can be appealed


@dataclass(frozen=True)
class Thank(Move):
    pass


@dataclass(frozen=True)
class Lapse(Move):
    """The grace has passed, or the giver says that no thanks came."""

    spoken: bool = True


@dataclass(frozen=True)
class Claim(Move):
    please: bool = True
    spoken: bool = False


@dataclass(frozen=True)
class Waive(Move):
    pass


@dataclass(frozen=True)
class Draw(Move):
    count: int | None = None  # told by the player, with real cards


@dataclass(frozen=True)
class Lay(Move):
    card: Card


@dataclass(frozen=True)
class Pass(Move):
    """Declines a draw or an extra play; with real cards, also "I can't go"."""


@dataclass(frozen=True)
class Start(Move):
    seat: str


@dataclass(frozen=True)
class Finish(Move):
    """Stops here. Whoever leads wins; a team that gives up does not."""


@dataclass(frozen=True)
class TimeUp(Finish):
    """The clock stops the game, so a team that is ahead wins too."""


# Moves that outlast an undo.


@dataclass(frozen=True)
class Standing(Move):
    pass


@dataclass(frozen=True)
class SetManners(Standing):
    level: Manners
    seat: str | None = None  # None: the whole table


@dataclass(frozen=True)
class SetComputer(Standing):
    seat: str
    playing: bool


@dataclass(frozen=True)
class SetLevel(Standing):
    level: Level
    lean: int = 0  # of a matched level, from -2 for easier to 2 for harder


@dataclass(frozen=True)
class SetRounds(Standing):
    on: bool


@dataclass(frozen=True)
class Appeal(Standing):
    """Marks that a ruling was reversed. Only the saved games of earlier releases have it."""


# Comings, goings and lost cards.


@dataclass(frozen=True)
class Reseat(Standing):
    """Who plays a hand from now on. With nobody, a computer does."""

    seat: str
    people: tuple[str, ...]
    guests: tuple[str, ...] = ()  # those of them who are to have a seat of their own at the next deal
    name: str | None = None  # the seat's from now on, if that changes


@dataclass(frozen=True)
class Rename(Standing):
    seat: str
    changes: tuple[tuple[str, str], ...]  # its own name, or that of someone in it, and what that becomes


@dataclass(frozen=True)
class Upheaval(Move):
    """It changes every hand at once, so no earlier move can be played again differently."""


@dataclass(frozen=True)
class Leave(Upheaval):
    seat: str
    cards: tuple[Card, ...] = ()  # a dealt hand, in the order that it goes round


@dataclass(frozen=True)
class Lose(Upheaval):
    family: str


# What a table with real cards tells the umpire.


@dataclass(frozen=True)
class Answer(Move):
    has: bool
    misread: bool = False  # the first answer was the other one


@dataclass(frozen=True)
class Correction(Move):
    pass


@dataclass(frozen=True)
class Declare(Correction):
    seat: str
    family: str


@dataclass(frozen=True)
class PutDown(Declare):
    """In a game that has been overheard, hands are too doubtful to work out from them that it is down."""


@dataclass(frozen=True)
class Undeclare(Correction):
    family: str


@dataclass(frozen=True)
class Show(Correction):
    """A card that was denied earlier has turned up."""

    seat: str
    card: Card


@dataclass(frozen=True)
class Count(Correction):
    seat: str
    size: int


@dataclass(frozen=True)
class SetTurn(Correction):
    seat: str


@dataclass(frozen=True)
class SetRun(Correction):
    family: str
    low: int
    high: int


@dataclass(frozen=True)
class Insist(Move):
    """The table stands by a move that the umpire doubted."""

    move: Move


@dataclass(frozen=True)
class Concede(Move):
    """The table agrees that a doubted ask broke the rules."""

    move: Move


@dataclass(frozen=True)
class Overheard(Move):
    """What the host believes that the table did. No other belief of the host's can refuse it."""

    move: Move
    odds: Odds = ()  # for the card of an ask
