"""Everything that the conversation remembers, and the few ways it speaks."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any, cast

from ..games.cards import Pack
from ..games.game import Game
from ..games.manners import Mannerly
from ..games.match import Match
from ..games.terms import Shape
from ..language.en.letters import is_word
from ..language.parser import Parser
from ..language.telling.asking_teller import AskingTeller
from ..language.telling.familou_teller import FamilouTeller
from ..language.telling.teller import Teller
from ..language.wording import Line, Wording
from .dialogue import Act, Dialogue, Question, yes_or_no
from .moment import Moment
from .said import Draft, Said
from .table import secrecy
from .table.clock import Clock
from .table.naming import Vocabulary, table_parser
from .table.plan import Plan
from .table.records import Book
from .table.settings import Settings

if TYPE_CHECKING:
    from .courtesy import Unheard
    from .umpire.spoken import Bystander

CONFIRM_WITHIN = 10.0  # or a misheard "quit" would lie in wait for any later "yes"
TELLERS: dict[Shape, Callable[[Any, Wording], Teller[Any]]] = {
    Shape.ASKING: AskingTeller,
    Shape.LAYING: FamilouTeller,
}


@dataclass(frozen=True)
class Commentary:
    noticed: int = 0  # how much of the history has had its chance
    quiet: int = 3  # replies since the last remark


@dataclass
class Evening:
    """A field is written by the methods here, or else only by the module named beside it."""

    plan: Plan
    settings: Settings
    seed: int
    vocabulary: Vocabulary | None = None  # None when nobody is listened to
    may_offer_voice: bool = False  # a natural one could be had: equipment
    match: Match | None = None
    games: int = 0  # how many have been dealt: opening
    earlier_winners: tuple[str, ...] = ()  # by name: opening
    draft: Draft = field(default_factory=Draft)  # host
    last_said: tuple[Line, ...] = ()  # host
    invitation: tuple[Line, ...] = ()  # how to reach the pages: loop/web
    hands_read: frozenset[str] = frozenset()  # advance
    stumbles: tuple[int, int] = 0, 0  # at which step a player was not understood, and how often: leading
    lessons: int = 0  # turns still to coach: coaching
    unheard: "Unheard | None" = None  # thanks that may have been missed: courtesy
    news: tuple[Line, ...] = ()  # kept until the thanks: hand_over
    attempt: tuple[int, Said] | None = None  # the last ask or lay tried, and at which step: plays
    refusal: tuple[Line, ...] = ()  # why it failed, if it did: see `explain`
    bystander: "Bystander | None" = None  # see `stand_by`
    commentary: Commentary = field(default_factory=Commentary)  # commentary
    interlude_at: int | None = None  # the move that has had its question: interludes
    clock: Clock | None = None  # party, and the host as time passes
    book: Book = field(default_factory=lambda: Book({}))  # honours
    used: Counter[str] = field(default_factory=Counter)  # how often each line has been said: Wording

    def __post_init__(self) -> None:
        self.dialogue = Dialogue(self.tell)
        self.clock = Clock(60 * self.plan.minutes) if self.plan.minutes else None

    # Where things stand.

    @property
    def moment(self) -> Moment:
        return self.dialogue.question.moment if self.dialogue.question else Moment.of(self.game)

    @property
    def playing(self) -> Match:
        assert self.match
        return self.match

    @property
    def game(self) -> Game:
        return self.playing.game

    @property
    def asking(self) -> Mannerly:
        """The game, for the phrases that only the asking games have."""
        return cast(Mannerly, self.game)

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.game.setup.bots]

    @property
    def following(self) -> "Bystander | None":
        """The bystander, if the match is as it left it."""
        return self.bystander if self.bystander and self.bystander.in_step else None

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

    def choose(self, **choices: Any) -> None:
        self.plan = replace(self.plan, **choices)

    def prefer(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def take_up(self, match: Match | None, fresh: bool = False) -> None:
        """Another match, or another account of this one. `fresh`: it is another game."""
        self.match, self.attempt, self.refusal, self.unheard, self.news = match, None, (), None, ()
        self.commentary = replace(self.commentary, noticed=len(match.game.history) if match else 0)
        self.interlude_at, self.stumbles = None, (0, 0)
        if fresh or not match:
            self.book = replace(self.book, before=None)
        elif not match.game.over:
            self.book = self.book.unentered()
        self.dialogue.drop()
        if fresh:
            self.hands_read = frozenset()

    def explain(self, lines: Sequence[Line] = ()) -> None:
        """What "why?" is to say, if not the last ruling."""
        self.refusal = tuple(lines)

    def stand_by(self) -> "Bystander":
        from .umpire.spoken import Bystander  # it needs numpy, which a typed game does without

        self.bystander = self.following or Bystander(self)
        return self.bystander

    def checkpoint(self) -> Act:
        """Returns a way back to this moment. Only the match and the objects copied here change in place."""
        kept = vars(self) | {name: copy(getattr(self, name)) for name in ("dialogue", "bystander", "used")}
        match, steps = self.match, len(self.match.steps) if self.match else 0

        def restore() -> None:
            vars(self).update(kept)
            if match and len(match.steps) != steps:
                self.match = match.until(steps)

        return restore

    # Words.

    @property
    def wording(self) -> Wording:
        if not self.match:
            return Wording("set-up", used=self.used)
        moods = ["real"] * self.game.setup.real + ["spelling"] * self.spelling + [self.settings.detail]
        return Wording(self.game.name, moods, self.used, self.seed, self.game.names)

    @property
    def teller(self) -> Teller[Any]:
        return self.teller_with(self.wording)

    def teller_with(self, wording: Wording, game: Game | None = None) -> Teller[Any]:
        return TELLERS[self.game.shape](game or self.game, wording)

    @property
    def parser(self) -> Parser:
        if not self.match:
            return table_parser("set-up", Pack((), ""), self.plan.teams, self.settings, None)
        setup, names = self.game.setup, self.game.names
        seats = {seat: setup.teams.get(seat, ()) for seat in setup.seats}
        seats |= {seat: () for seat in self.game.gone if not any(names[seat] in x for x in seats.values())}
        return table_parser(setup.game, setup.pack, seats, self.settings, self.vocabulary, names)

    def aloud(self, line: Line) -> bool:
        return secrecy.aloud(line, self.game.setup if self.match else None, self.plan)

    def line(self, key: str, /, **fields: Any) -> Line:
        return self.teller.line(key, **fields) if self.match else Line(self.wording.sentence(key, **fields))

    def say(self, key: str, /, **fields: Any) -> None:
        self.tell([self.line(key, **fields)])

    def tell(self, lines: Sequence[Line]) -> None:
        self.draft.lines += lines

    def prompt_again(self, wanted: bool = True) -> None:
        self.draft.reprompt |= wanted

    def ask_yes_no(self, prompt: Sequence[Line], yes: Act, no: Act, seat: str | None = None) -> None:
        self.dialogue.ask(Question(prompt, Moment.YES_NO, yes_or_no(yes, no), seat))

    def confirm(self, said: Said, prompt: Line, act: Act, seat: str | None = None) -> None:
        """Unless plainly typed, whatever destroys is checked first. A "no" returns to the question before."""

        def no() -> None:
            self.say("ask.as-you-were")
            self.dialogue.repeat()

        if (said.spoken or said.confirm) and (seat or not said.checked):
            timer = CONFIRM_WITHIN, no
            self.dialogue.interrupt(Question([prompt], Moment.YES_NO, yes_or_no(act, no), seat, timer=timer))
        else:
            act()


Handler = Callable[[Evening, Said], None]
