"""What a line means."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..games.cards import Card


class Kind(StrEnum):
    """Each value is a key of [kinds] in hear/, and what `voicegame hear` prints."""

    # Not a phrase: table talk, and a move too garbled to take.
    NONE = "none"
    UNCLEAR = "unclear"
    # Moves.
    ASK = "ask"
    LAY = "lay"
    CARD = "card"
    TWO_CARDS = "two-cards"
    WHICH_FAMILY = "which-family"
    CLAIM = "claim"
    WAIVE = "waive"
    NO_THANKS = "no-thanks"
    PASS = "pass"
    STUCK = "stuck"
    DREW = "drew"
    START = "start"
    WITHDRAW = "withdraw"
    FAMILY = "family"
    # Short answers.
    YES = "yes"
    NO = "no"
    NAME = "name"
    MEMBER = "member"
    NUMBER = "number"
    PLEASE = "please"
    THANKS = "thanks"
    PRESENT = "present"  # the line of the roll call
    # What a table with real cards says.
    NOT_AT_HOME = "not-at-home"
    HERE_YOU_ARE = "here-you-are"
    NO_PLEASE = "no-please"
    DECLARE = "declare"
    DECLARE_SOME = "declare-some"
    UNDECLARE = "undeclare"
    FOUND = "found"
    WRONG_CARD = "wrong-card"
    HAND_SIZE = "hand-size"
    SET_TURN = "set-turn"
    RUN = "run"
    PILE_SIZE = "pile-size"
    # Questions about a hand or the table.
    HAND = "hand"
    HAVE = "have"
    NEED = "need"
    OPTIONS = "options"
    HINT = "hint"
    TURN = "turn"
    SCORE = "score"
    RECAP = "recap"
    COUNT = "count"
    TABLE = "table"
    WOLF = "wolf"
    WHO_ASKED = "who-asked"
    LOST = "lost"
    KNOW = "know"
    ASKED_FOR = "asked-for"
    SPELL = "spell"
    CALL = "call"  # "Where are you, Mr Wolf?"
    # Help and repair.
    HELP = "help"
    PHRASES = "phrases"
    TEACH = "teach"
    RULES = "rules"
    WHY = "why"
    UNDO = "undo"
    CORRECT = "correct"
    # Quarrels over manners.
    APPEAL = "appeal"
    PROTEST = "protest"
    PARDON = "pardon"
    WITNESS = "witness"
    REPLAY = "replay"
    # Speech and settings.
    REPEAT = "repeat"
    STOP = "stop"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    QUIETER = "quieter"
    DETAIL = "detail"
    VOICE = "voice"
    MANNERS = "manners"
    MEMORY = "memory"
    GRACE = "grace"
    LEVEL = "level"
    SPELLING = "spelling"
    TURNS = "turns"
    LISTING = "listing"  # of the cards that will go
    REPLAYS = "replays"
    AGE = "age"
    NICKNAME = "nickname"
    LEARN = "learn"
    RENAME = "rename"
    ROLL_CALL = "roll-call"
    # The evening.
    PAUSE = "pause"
    CARRY_ON = "carry-on"
    FINISH = "finish"
    AGAIN = "again"
    CHAPTER = "chapter"
    STORY = "story"
    TEAMS = "teams"
    TEST = "test"
    MISSPELT = "misspelt"
    LEAVE_OUT = "leave-out"
    BOX = "box"
    MISNAMED = "misnamed"
    NO_MORE = "no-more"
    WITH_PILE = "with-pile"
    LEAVE = "leave"
    JOIN = "join"
    NEW_GAME = "new-game"
    HAND_OVER = "hand-over"
    TAKE_OVER = "take-over"
    QUIT = "quit"
    MINUTES = "minutes"
    TIME_LEFT = "time-left"
    RECORDS = "records"
    FORGET = "forget"
    PHONES = "phones"
    FREE_SEAT = "free-seat"
    SHOW = "show"  # the table's screen, on this computer
    EXPLAIN = "explain"
    # Set-up.
    GAME = "game"
    CARDS = "cards"
    LENGTH = "length"
    CHANNEL = "channel"


QUARRELS = (Kind.APPEAL, Kind.PROTEST, Kind.PARDON, Kind.WITNESS, Kind.REPLAY)


class Value(StrEnum):
    """The choices that a phrase can make, besides a game, manners, a length, a voice and a nickname."""

    ON = "on"
    OFFER = "offer"
    MORE = "more"
    LESS = "less"
    MOST = "most"
    PILE = "pile"
    REAL = "real"
    PHONES = "phones"
    EARPHONES = "earphones"
    OPEN = "open"
    TEAM = "team"
    PEEK = "peek"
    FAMILIES = "families"
    BEST = "best"
    COMPUTER = "computer"
    ROUND = "round"
    USUAL = "usual"
    UNFAIR = "unfair"
    NOW = "now"


class Expect(StrEnum):
    """What the ear listens for most. Each value is a key of [expected] in hear/."""

    MOVE = "move"
    FAMILY = "family"  # an ask for a whole one
    THANKS = "thanks"
    CLAIM = "claim"
    ANSWER = "answer"
    YES_NO = "yes-no"
    NAME = "name"
    WHICH = "which"
    NUMBER = "number"
    OWNER = "owner"  # who has a family, or "not yet"
    ROLL_CALL = "roll-call"
    PAUSED = "paused"
    OVER = "over"
    SET_UP = "set-up"
    OVERHEARD = "overheard"  # anything at all, at a table with real cards


class Slot(StrEnum):
    """What a template can mean, written <slot=value>, and the keys of [asides]."""

    KIND = "kind"
    FAMILY = "family"
    MEMBER = "member"
    NAME = "name"
    TO = "to"  # a name said in passing
    NUMBER = "number"
    VALUE = "value"
    WORD = "word"
    OWN = "own"  # "me" or "my"
    PLEASE = "please"
    THANKS = "thanks"
    MENTION = "mention"
    HEDGE = "hedge"
    FILLER = "filler"
    HOST = "host"  # the host is spoken to
    VERB = "verb"
    ADDRESSED = "addressed"  # the kind that it is, given a name or a please
    CUED = "cued"
    GLOSS = "gloss"  # the slot that was said twice, as a surname and a trade both name a family
    ODD = "odd"
    RARE = "rare"
    STRAY = "stray"


@dataclass(frozen=True)
class Intent:
    kind: Kind = Kind.NONE
    family: str | None = None
    member: str | None = None
    name: str | None = None  # the seat spoken to, or of
    numbers: tuple[int, ...] = ()
    value: str | None = None  # the choice made, or the free words of a template
    please: bool | None = False  # None: it may have been said
    thanks: bool = False
    own: bool = False  # the speaker means themselves
    stray: tuple[str, ...] = ()  # words that belong to no phrase
    # Fillers and unusual turns of phrase, which a misheard line is full of.
    oddities: int = field(default=0, compare=False)
    verb: bool = field(default=False, compare=False)  # it has a phrase of asking or laying
    loose: bool = field(default=False, compare=False)  # worded as people also talk to each other
    talk: bool = field(default=False, compare=False)  # no phrase, but a whole line of common table talk
    # What the first half of a card named, if the second half disagrees: "Mr Tape the baker".
    other_family: str | None = field(default=None, compare=False)
    other_member: str | None = field(default=None, compare=False)
    then: "Intent | None" = None  # a second phrase in the same breath
    words: str = field(default="", compare=False)  # its own share of a line that has several phrases

    @staticmethod
    def of(phrases: "Sequence[Intent]") -> "Intent":
        """The first, with the others following it in this order."""
        return replace(phrases[0], then=Intent.of(phrases[1:]) if phrases[1:] else None)

    @property
    def card(self) -> Card | None:
        return Card(self.family, self.member) if self.family and self.member else None

    @property
    def phrases(self) -> "list[Intent]":
        """This one, and each that follows it in the same breath."""
        return [self, *(self.then.phrases if self.then else ())]
