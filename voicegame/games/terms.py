"""The games' own words for their states, choices and rulings. Saved games and the wording use the values."""

from enum import Enum, StrEnum, auto


class Awaits(StrEnum):
    """The kind of line that a game needs next."""

    MOVE = "move"
    THANKS = "thanks"
    CLAIM = "claim"  # the giver may ask for the card back
    ANSWER = "answer"  # real cards: has the player asked got it?
    DECLARE = "declare"  # real cards: no ask is possible, yet some family is not accounted for
    OPENER = "opener"  # real cards: who begins?
    DRAW = "draw"
    EXTRA = "extra"  # a free lay, for finishing a family


class Reason(StrEnum):
    """Why a move is refused."""

    OVER = "over"
    NOT_NOW = "not-now"
    DEALT = "dealt"
    IMPOSSIBLE = "impossible"
    NO_SUCH_CARD = "no-such-card"
    GONE = "gone"
    LOST = "lost"
    FEW_SEATS = "few-seats"
    FEW_FAMILIES = "few-families"
    UPHEAVAL = "upheaval"
    NAMESAKES = "namesakes"
    NO_DRAW = "no-draw"
    # Asking.
    SELF = "self"
    OUT = "out"
    LAID = "laid"
    OWN_CARD = "own-card"
    OWN_FAMILY = "own-family"
    NO_PART = "no-part"
    WHOLE_FAMILY = "whole-family"
    CONCEDED = "conceded"
    NO_CLAIM = "no-claim"
    TOO_LATE = "too-late"
    DRAW_COUNT = "draw-count"
    # Laying.
    DOWN = "down"
    NOT_HELD = "not-held"
    GAP = "gap"
    MUST_LAY = "must-lay"
    STARTED = "started"


class Manners(StrEnum):
    STRICT = "strict"
    GENTLE = "gentle"
    OFF = "off"


class Courtesy(StrEnum):
    PLEASE = "please"
    THANKS = "thanks"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    MATCHED = "matched"  # meets a lone person at her own strength


STRENGTHS = (Level.EASY, Level.NORMAL, Level.HARD)


class HouseRule(Enum):
    """A choice of set-up that a game may heed."""

    MANNERS = auto()
    FIRST_PART_ONLY = auto()
    HAND_SIZE = auto()
    BOX = auto()
    DRAW = auto()
    ROUNDS = auto()
    WOLF = auto()


class Shape(Enum):
    """What a turn is. Each shape has its own teller, computer player and way of being followed by ear."""

    ASKING = auto()
    LAYING = auto()


class Faces(Enum):
    """What a printed card shows."""

    PEOPLE = auto()
    NUMBERS = auto()
    LETTERS = auto()
