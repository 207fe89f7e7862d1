"""What every handler shares: the table's choices, the game in play, and the reply in the making.

A feature keeps its own state in a note, which is a frozen value of a class of its own. So any moment can be
returned to by keeping a shallow copy of the evening.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeVar, cast

from ..games.cards import Pack
from ..games.game import Game
from ..games.manners import Mannerly
from ..games.match import Match
from ..games.terms import HouseRule
from ..language.en.letters import is_word
from ..language.parser import Parser
from ..language.telling.teller import Teller
from ..language.wording import Line, Wording
from .dialogue import WAIT, Act, Dialogue, Question
from .moment import Moment
from .narrator import Narrator
from .news import News, Say
from .said import Draft, Said, Source
from .table import secrecy
from .table.clock import Clock
from .table.naming import Vocabulary, table_parser
from .table.plan import Plan
from .table.records import Book
from .table.settings import Detail, Settings

N = TypeVar("N")


class DealNote:
    """A note about one game. It is forgotten at a new deal."""


class GameNote(DealNote):
    """A note about the game as it stands. It is also forgotten when history is rewritten."""


@dataclass(frozen=True)
class InPlay:
    """All that belongs to one game. A new deal or an undo replaces it whole."""

    match: Match
    taken_up_at: int  # how many events its history had by then
    notes: Mapping[type, DealNote] = field(default_factory=dict)


@dataclass
class Evening:
    plan: Plan
    settings: Settings
    seed: int
    vocabulary: Vocabulary | None = None  # None when nobody is listened to
    in_play: InPlay | None = None
    games: int = 0  # how many have been dealt
    earlier_winners: tuple[str, ...] = ()  # by name
    book: Book = field(default_factory=lambda: Book({}))
    draft: Draft = field(default_factory=Draft)
    last_said: tuple[Line, ...] = ()
    used: Counter[str] = field(default_factory=Counter)  # how often each line has been said
    _notes: Mapping[type, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.dialogue = Dialogue(self.tell)
        self.clock = Clock(60 * self.plan.minutes) if self.plan.minutes else None

    # Where things stand.

    @property
    def match(self) -> Match | None:
        return self.in_play.match if self.in_play else None

    @property
    def playing(self) -> Match:
        assert self.in_play
        return self.in_play.match

    @property
    def game(self) -> Game:
        return self.playing.game

    @property
    def asking(self) -> Mannerly:
        """The game, for the phrases that only the asking games have."""
        return cast(Mannerly, self.game)

    @property
    def real(self) -> bool:
        """Is a game being played with real cards?"""
        return bool(self.match) and self.game.setup.real

    def has(self, rule: HouseRule) -> bool:
        return bool(self.match) and rule in self.game.house_rules

    @property
    def moment(self) -> Moment:
        return self.dialogue.question.moment if self.dialogue.question else Moment.of(self.game)

    @property
    def people(self) -> list[str]:
        """The seats that were not dealt to computer players."""
        return [seat for seat in self.game.seats if seat not in self.game.setup.bots]

    @property
    def everyone(self) -> list[str]:
        """Each person's name, teams and all."""
        if not self.match:
            return [name for team in self.plan.teams.values() for name in team]
        return [name for seat in self.people for name in self.game.sitting(seat)]

    @property
    def memory_help(self) -> bool:
        alone = secrecy.alone(self.game.setup) and self.settings.memory_help_alone
        return alone or self.settings.memory_help

    @property
    def childs_turn(self) -> bool:
        """Is the awaited player one who is known to be small?"""
        return bool(self.match) and self.name(self.game.awaited).casefold() in self.settings.unhurried

    @property
    def spelling(self) -> bool:
        """Is whoever completes a word invited to spell it? Neither a program nor a table in full flow is."""
        game, wanted = self.game, self.plan.spelling
        if not getattr(game, "spelling", False) or self.plan.refereed or game.followed:
            return False
        return self.plan.own_pack or any(map(is_word, game.pack.families)) if wanted is None else wanted

    @property
    def listing(self) -> bool:
        """Is the table told which cards will go?"""
        wanted = self.plan.listing
        return (self.game.setup.wolf or 1) == 1 if wanted is None else wanted

    @property
    def shown(self) -> bool:
        """Can everybody see the dealt cards? Whoever has an earphone is taken to play by ear."""
        plan = self.plan
        seen = plan.window or (not plan.phoneless if plan.phones else plan.screen)
        return bool(seen and self.game.deal and not plan.earphones)

    def name(self, seat: str) -> str:
        """What a seat is called. Before the deal there is nothing to a seat but its name."""
        return self.game.names.get(seat, seat) if self.match else seat

    def whose(self, said: Said) -> str:
        """Whose hand or seat a line is about."""
        if named := said.seat or said.intent.name:
            return named
        if len(self.people) == 1:
            return self.people[0]
        return self.game.awaited if self.game.turn in self.game.computers else self.game.turn

    def chance(self, purpose: str = "") -> Random:
        """The same position always gives the same luck, so that undo cannot re-roll it."""
        return Random(f"{self.seed} {self.games} {purpose or len(self.playing.steps)}")

    # Changes.

    def recall(self, kind: type[N]) -> N | None:
        notes = self.in_play.notes if self.in_play and issubclass(kind, DealNote) else self._notes
        return cast(N | None, notes.get(kind))

    def noted(self, kind: type[N]) -> N:
        """The note of that kind, or else a new one."""
        return self.recall(kind) or kind()

    def note(self, note: object) -> None:
        if not isinstance(note, DealNote):
            self._notes = {**self._notes, type(note): note}
        elif self.in_play:
            self.in_play = replace(self.in_play, notes={**self.in_play.notes, type(note): note})

    def choose(self, **choices: Any) -> None:
        self.plan = replace(self.plan, **choices)

    def prefer(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def take_up(self, match: Match | None, fresh: bool = False) -> None:
        """Another history of this game, or with `fresh` another game."""
        notes = self.in_play.notes if self.in_play and not fresh else {}
        kept = {kind: note for kind, note in notes.items() if not isinstance(note, GameNote)}
        self.in_play = InPlay(match, len(match.game.history), kept) if match else None
        if fresh or not match:
            self.book = replace(self.book, before=None)
        elif not match.game.over:
            self.book = self.book.unentered()
        self.dialogue.drop()

    def checkpoint(self) -> Act:
        """Returns a way back to this moment. Only the match and the objects copied here change in place."""
        kept = vars(self) | {"dialogue": copy(self.dialogue), "used": copy(self.used)}
        steps = len(self.playing.steps) if self.in_play else 0

        def restore() -> None:
            vars(self).update(kept)
            if self.in_play and len(self.playing.steps) != steps:
                self.in_play = replace(self.in_play, match=self.playing.until(steps))

        return restore

    # Words.

    @property
    def wording(self) -> Wording:
        if not self.match:
            return Wording("set-up", used=self.used)
        game = self.game
        moods = {
            "real": self.real,
            "rounds": game.setup.rounds,
            "spelling": self.spelling,
            "unlisted": not self.listing,
            self.settings.detail: True,
            "shown": self.shown and self.settings.detail != Detail.MORE,
        }
        return Wording(game.name, [x for x in moods if moods[x]], self.used, self.seed, game.names)

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.match, self.wording, self.settings.detail)

    @property
    def quiet_narrator(self) -> Narrator:
        """For words that are shown rather than said, and so do not use up a turn of phrase."""
        return Narrator(self.match, self.wording.uncounted(), self.settings.detail)

    @property
    def teller(self) -> Teller[Any]:
        """For the names of cards and families, as fields of a line."""
        return self.narrator.teller

    @property
    def parser(self) -> Parser:
        if not self.match:
            return table_parser("set-up", Pack((), ""), self.plan.teams, self.settings, None)
        setup, names = self.game.setup, self.game.names
        seats = {seat: setup.teams.get(seat, ()) for seat in setup.seats}
        seats |= {seat: () for seat in self.game.gone if not any(names[seat] in x for x in seats.values())}
        return table_parser(setup.game, setup.pack, seats, self.settings, self.vocabulary, names)

    def labels(self, *buttons: str) -> list[str]:
        return [self.wording.uncounted().phrase(f"button.{button}") for button in buttons]

    def aloud(self, to: str | None) -> bool:
        """May what is for that seat reach the loudspeaker?"""
        return secrecy.aloud(to, self.game.setup if self.match else None, self.plan)

    def tell(self, *news: News) -> None:
        for item in news:
            self.draft.news.append(item)
            self.draft.lines += self.narrator.lines(item, self.draft.only_for)

    def say(self, key: str, /, **fields: Any) -> None:
        self.tell(Say(key, **fields))

    @contextmanager
    def silently(self) -> Iterator[None]:
        """Whatever is told meanwhile is left out of the reply."""
        draft, self.draft = self.draft, Draft(heard=self.draft.heard)
        try:
            yield
        finally:
            self.draft = draft

    def prompt_again(self, wanted: bool = True) -> None:
        self.draft.reprompt |= wanted

    def never_mind(self) -> None:
        """What a "no" does to a question that was only an offer."""
        self.say("ask.as-you-were")
        self.prompt_again()

    def confirm(self, said: Said, prompt: Say, act: Act, seat: str | None = None) -> None:
        """Unless plainly typed, whatever destroys is checked first. A "no" returns to the question before."""

        def no() -> None:
            self.say("ask.as-you-were")
            self.dialogue.repeat()

        if (said.source is not Source.KEYBOARD or said.confirm) and (seat or not said.checked):
            self.dialogue.interrupt(Question(prompt, yes=act, no=no, seat=seat, wait=WAIT))
        else:
            act()


Handler = Callable[[Evening, Said], None]
