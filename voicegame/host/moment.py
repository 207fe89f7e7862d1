"""The states of the conversation: what the host awaits.

These hold between any two inputs.

1. There is exactly one moment. It is the top question's, if any is pending, and otherwise the game's.
2. With no game, a question is always pending.
3. No computer player is awaited, unless a question is pending or there are no people at all.
4. While a pause is pending, at any depth, no line makes a move. With real cards, a move may first end it.
5. A move other than thanks drops every question but a pause. So nobody need answer the host to play on.
6. A refused line changes nothing but the thanks that it gave, and what "why?" explains.
"""

from enum import Enum

from ..games.game import Game
from ..games.terms import Awaits
from ..language.intents import Expect


class Moment(Enum):
    """Each has its key in the wording, what the ear listens for, and any other word for it in the feed."""

    # What a game awaits.
    MOVE = "move", Expect.MOVE
    FAMILY = "family", Expect.FAMILY, "move"  # an ask for a whole family
    EXTRA = "extra", Expect.MOVE, "move"
    THANKS = "thanks", Expect.THANKS
    CLAIM = "claim", Expect.CLAIM
    ANSWER = "answer", Expect.ANSWER
    DRAW = "draw", Expect.YES_NO, "yes-no"
    OPENER = "opener", Expect.NAME, "name"
    DECLARE = "declare", Expect.MOVE
    OVER = "over", Expect.OVER
    # The host's own questions. It also asks for an ANSWER that it missed.
    YES_NO = "yes-no", Expect.YES_NO
    GUESS = "guess", Expect.YES_NO, "yes-no"  # an offer, which any other line sweeps away
    NAME = "name", Expect.NAME
    WHICH = "which", Expect.WHICH
    NUMBER = "number", Expect.NUMBER
    OWNER = "owner", Expect.OWNER
    SPELLING = "spelling", Expect.WHICH
    ROLL_CALL = "roll-call", Expect.ROLL_CALL, "move"
    PAUSED = "paused", Expect.PAUSED
    # Those of set-up. The last two may also be asked in a game.
    GAME = "game", Expect.SET_UP
    PLAYERS = "players", Expect.SET_UP
    CARDS = "cards", Expect.SET_UP
    LENGTH = "length", Expect.SET_UP
    CHANNEL = "channel", Expect.SET_UP
    BOX = "box", Expect.SET_UP
    WORDS = "words", Expect.SET_UP

    def __init__(self, key: str, expect: Expect, in_feed: str | None = None) -> None:
        self.key, self.expect, self.in_feed = key, expect, in_feed or key

    @classmethod
    def of(cls, game: Game) -> "Moment":
        if game.over:
            return cls.OVER
        return cls.FAMILY if game.awaits is Awaits.MOVE and game.whole_families else cls[game.awaits.name]


# The game puts these as questions, so they are asked again after an aside.
ASKED = {Moment.CLAIM, Moment.DRAW, Moment.OPENER, Moment.EXTRA, Moment.DECLARE}
