"""Each player's wins and bests, from one evening to the next. The fields of Record are a file format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...games import events as e
from ...games.game import Game
from ...language.en.names import number_of
from ...language.telling.prizes import longest_runs


@dataclass(frozen=True)
class Record:
    """One player's, at one game."""

    played: int = 0
    wins: int = 0
    run: int = 0  # the most cards won in one turn
    families: int = 0  # the most laid, or brought home, in one game
    chapter: int = 0  # of the wolf's story, that is to be played next; 0 until one has been played

    def changed(self, was: "Record", now: "Record") -> "Record":
        """With the change from `was` to `now`, which another host has made without knowing of this one."""
        if self == was:
            return now
        return Record(
            max(self.played + now.played - was.played, 0),
            max(self.wins + now.wins - was.wins, 0),
            max(self.run, now.run),
            max(self.families, now.families),
            self.chapter if now.chapter == was.chapter else now.chapter,
        )


Records = Mapping[str, Mapping[str, Record]]  # by name in lower case, then by game


@dataclass(frozen=True)
class Book:
    records: Records
    before: Records | None = None  # as they stood before the present game, once that is entered
    shut: bool = False  # written but never read out, so that a seed gives the same evening

    def entered(self, game: Game) -> "Book":
        records = dict(self.records)
        # A run that was only overheard might be a false record.
        runs, played = longest_runs([] if game.followed else game.history), _families(game)
        for name, seat in players(game).items() if any(played.values()) or game.winners else ():
            was = self.of(name, game.name)
            now = Record(
                was.played + 1,
                was.wins + (seat in game.winners and played[seat] > 0),
                max(was.run, runs[seat]),
                max(was.families, played[seat]),
                (game.next_chapter or game.setup.wolf) if game.setup.wolf else was.chapter,
            )
            records[name.casefold()] = {**records.get(name.casefold(), {}), game.name: now}
        return replace(self, records=records, before=self.records)

    def of(self, name: str, game: str) -> Record:
        return self.records.get(name.casefold(), {}).get(game, Record())

    def knows(self, names: Sequence[str], game: str) -> bool:
        """Have all of these played it before?"""
        return bool(names) and not self.shut and all(self.of(name, game).played for name in names)

    def chapter(self, names: Sequence[str], game: str) -> int | None:
        """Where they have got to, newcomers aside. A win at the printed game leads to the second."""
        records = [self.of(name, game) for name in names]
        reached = [x.chapter or 2 * bool(x.wins) for x in records if x.played and not self.shut]
        return min(reached, default=0) or None

    def unentered(self) -> "Book":
        """The game's end was taken back."""
        return self if self.before is None else replace(self, records=self.before, before=None)

    def without(self, names: Sequence[str] | None) -> "Book":
        """None is everyone."""

        def rest(records: Records) -> Records:
            return {key: own for key, own in records.items() if names and key not in map(str.casefold, names)}

        return replace(self, records=rest(self.records), before=self.before and rest(self.before))


def players(game: Game) -> dict[str, str]:
    """Each person who has a name, and their seat."""
    seats = [seat for seat in game.seats if seat not in game.setup.bots]
    return {name: seat for seat in seats for name in game.sitting(seat) if not number_of(name)}


def _families(game: Game) -> dict[str, int]:
    home = sum(isinstance(event, e.FamilyHome) for event in game.milestones)
    laid = [event.seat for event in game.milestones if isinstance(event, e.Laid)]
    return {seat: home + laid.count(seat) for seat in game.seats}
