"""The choices that make a game, as far as they have been made, and the checks on them."""

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ... import bots
from ...errors import BadInput
from ...games import blanks
from ...games.cards import Family, Pack
from ...games.catalogue import GAMES
from ...games.game import Game
from ...games.seats import Setup
from ...games.table import Deal
from ...games.terms import HouseRule, Level, Manners
from ...language.en import dictation
from ...language.en.names import COLOURS, number_of, team_of
from ...language.en.words import words
from ...language.wording import Wording
from .settings import Length, Settings

LONGEST_NAME = 30
MOST_PEOPLE = 32
UNPRINTABLE = ("Cc", "Cs")  # Unicode categories


@dataclass(frozen=True)
class Plan:
    """None means not chosen yet."""

    pack: Callable[[str], Pack]  # for a game
    own_pack: bool = False
    account: Callable[[str, bool], Sequence[str]] | None = None  # of what was read from its file
    deck: Pack | None = None  # for this game alone: last time's, or one that the table has told
    spare: tuple[Family, ...] = ()  # the rest of a long list of words, for later games
    other_box: bool = False  # the table has said that its pack is different
    game: str | None = None
    players: Sequence[str] | None = None  # a team is "Alice+Ben"
    regulars: Sequence[str] = ()  # the players of the game before
    bots: int | None = None
    level: Level | None = None
    real: bool | None = None
    manners: Manners | None = None
    hand_size: int | None = None
    open_hands: bool = False
    length: Length | None = None
    draw: bool = False
    rounds: bool | None = None
    wolf: int | None = None
    listing: bool | None = None  # of the cards that will go, if the table has overruled the chapter
    minutes: int | None = None
    spelling: bool | None = None
    leave_out: Sequence[str] = ()
    deal: Callable[[Setup], Deal] | None = None
    earphones: Mapping[str, str] = field(default_factory=dict)  # by seat
    phones: bool = False
    phoneless: bool = False  # some have taken their seats by phone, and some have not
    screen: bool = False  # a page for the whole table
    window: bool = False  # the same in this computer's browser, where it also takes clicks
    peek: bool = False  # secret hands are looked at there, in turn
    display: bool = False  # such a window could be opened, so it may be offered
    offer_voice: bool = False  # a natural voice could be had
    seeded: bool = False  # the evening must go as it did before, whatever has been won since
    refereed: bool = False  # a program reads every hand, so no private channel is needed

    @property
    def rules(self) -> type[Game]:
        assert self.game
        return GAMES[self.game]

    @property
    def teams(self) -> dict[str, list[str]]:
        """Each person's seat, with everyone who sits in it."""
        teams = [[" ".join(name.split()) for name in seat.split("+")] for seat in self.players or ()]
        return {_seat_name(team, place): team for place, team in enumerate(teams)}

    def shared(self) -> "Plan":
        """If there are more people than seats, neighbours share: in equal teams, or else in every seat.

        Turns then go round, so that everyone has a go.
        """
        names, most = self.players or (), self.rules.most_seats - (self.bots or 0) if self.game else 0
        if not len(names) > most > 0:
            return self
        each = math.ceil(len(names) / most)
        count = most if len(names) % each else len(names) // each
        ends = [math.ceil(len(names) * n / count) for n in range(count + 1)]
        seats = ["+".join(names[start:end]) for start, end in pairwise(ends)]
        return replace(self, players=seats, rounds=self.rounds is not False)

    @property
    def works(self) -> bool:
        try:
            self.check()
        except BadInput:
            return False
        return True

    def afresh(self) -> "Plan":
        """For another game: what was chosen for this one is forgotten, but not what is true of the table."""
        real = self.real if self.phones else None  # with phones, set-up does not ask
        chosen = dict.fromkeys(("game", "players", "bots", "hand_size", "length", "deal", "deck", "wolf"))
        spare = self.spare if self.own_pack else ()
        return replace(self, **chosen, real=real, leave_out=(), draw=False, spare=spare)  # type: ignore[arg-type]

    def seated(self, seats: Sequence[str]) -> "Plan":
        """With each earphone under its seat's own spelling."""
        spelt = {tuple(words(seat)): seat for seat in seats}
        for name in self.earphones:
            if tuple(words(name)) not in spelt:
                raise _cannot("plan.earphone", name=name, names=seats)
        return replace(
            self, earphones={spelt[tuple(words(name))]: device for name, device in self.earphones.items()}
        )

    def check(self) -> None:
        """Raises BadInput if the choices so far cannot make a game."""
        if self.players is not None:
            check_names([" ".join(name.split()) for seat in self.players for name in seat.split("+")])
            self.seated(list(self.teams))
        if self.real and self.bots:
            raise _cannot("plan.real-bots")
        if self.real and self.deal:
            raise _cannot("plan.real-deal")
        if self.real and self.players and len(self.players) < 2:
            raise _cannot("plan.real-alone")
        if not self.game:
            return
        title, heeds = Wording(self.game).phrase("game.title"), self.rules.house_rules
        if self.hand_size and HouseRule.HAND_SIZE not in heeds:
            raise _cannot("plan.hand-size", title=title)
        if self.length == Length.PART_ONE and HouseRule.FIRST_PART_ONLY not in heeds:
            raise _cannot("plan.part-one", title=title)
        if self.draw and HouseRule.DRAW not in heeds:
            raise _cannot("plan.draw", title=title)
        if self.wolf and HouseRule.WOLF not in heeds:
            raise _cannot("plan.wolf", title=title)
        if self.players is not None:
            self.setup(Settings())

    def setup(self, settings: Settings) -> Setup:
        """The game that this plan makes, with the defaults for whatever is not chosen."""
        rules, people = self.rules, list(self.teams)
        count = self.bots if self.bots is not None else rules.lone_bots if len(people) == 1 else 0
        seats = len(people) + count
        if not 2 <= seats <= rules.most_seats:
            key = "plan.few-seats" if seats < 2 else "plan.many-seats"
            raise _cannot(key, most=str(rules.most_seats), count=str(seats))
        pack = self._pack(settings)
        taken = [name for team in self.teams.values() for name in (*team, *settings.called(team[0]))]
        computers = tuple(bots.names(count, taken, pack))
        manners = self.manners or rules.usual_manners
        own = {
            seat: settings.manners[seat.casefold()] for seat in people if seat.casefold() in settings.manners
        }
        setup = Setup(
            rules.name,
            pack,
            (*people, *computers),
            computers,
            self.level or (Level.MATCHED if len(people) == 1 else Level.NORMAL),
            bool(self.real),
            self.open_hands,
            manners,
            own if manners != Manners.OFF else {},
            self.hand_size,
            self.length == Length.PART_ONE,
            {seat: team for seat, team in self.teams.items() if len(team) > 1},
            self.draw,
            rounds=bool(self.rounds) and HouseRule.ROUNDS in rules.house_rules,
            wolf=self.wolf,
        )
        check_size(setup)
        return setup

    def whole_pack(self, game: str, real: bool, settings: Settings) -> Pack:
        """With real cards it is the one that the table is remembered to have, unless another is given."""
        ours, own = self.pack(game), settings.boxes.get(game)
        if self.deck or self.own_pack or not real:
            return self.deck or ours
        if HouseRule.BOX not in GAMES[game].house_rules:
            return own or ours
        if own:
            return blanks.padded(own, len(ours.families), ours.families[0].members)
        return dictation.with_animals(ours, settings.box) if settings.box else ours

    def _pack(self, settings: Settings) -> Pack:
        pack = self.whole_pack(self.rules.name, bool(self.real), settings)
        for name in self.leave_out:
            if name not in pack:
                raise _cannot("plan.no-family", name=name, names=[f.name for f in pack.families])
        pack = pack.without(self.leave_out)
        if self.length == Length.SHORT and not blanks.uncounted(pack):
            by_worth = sorted(pack.families, key=lambda family: -family.points)
            pack = pack.without(family.name for family in by_worth[self.rules.short_families :])
        return pack


def _seat_name(team: Sequence[str], place: int) -> str:
    if len(team) == 1:
        return team[0]
    return team_of(COLOURS[place % len(COLOURS)] if number_of(team[0]) else team[0])


def check_size(setup: Setup) -> None:
    sizes = GAMES[setup.game].sizes(setup)
    if (
        len(setup.pack.families) < 2
        or min(sizes.values()) < 0
        or not all(sizes[seat] for seat in setup.seats)
    ):
        raise _cannot("plan.few-cards", count=str(len(setup.pack.cards)), all=str(len(setup.seats)))


def check_names(names: Sequence[str]) -> None:
    if len(names) > MOST_PEOPLE:
        raise _cannot("plan.many-people", count=str(len(names)), most=str(MOST_PEOPLE))
    seen = set()
    for name in names:
        if len(name) > LONGEST_NAME:
            raise _cannot("plan.long-name", most=str(LONGEST_NAME), name=repr(name[:12]))
        if not words(name) or any(unicodedata.category(c) in UNPRINTABLE for c in name):
            raise _cannot("plan.no-name", name=repr(name))
        if (key := tuple(words(name))) in seen:
            raise _cannot("plan.same-name", name=name)
        seen.add(key)


def _cannot(key: str, /, **fields: object) -> BadInput:
    """It is shown if an option is at fault, and said if an answer is."""
    return BadInput(Wording("set-up").phrase(key, **fields))
