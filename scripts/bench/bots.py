"""Plays seeded games between computer players, and prints the tables of docs/computer-players.md.

Exits with 1 if a target is missed.
"""

import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import click

from voicegame import bots
from voicegame.games import moves as m
from voicegame.games.catalogue import GAMES
from voicegame.games.game import View
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.games.terms import STRENGTHS
from voicegame.packs.decks import built_in

ENDLESS = 5000  # moves


def at_random(view: View, chance: random.Random) -> m.Move:
    if view.awaits in ("move", "extra"):
        return chance.choice(view.choices)
    return bots.choose(view, "normal", chance)


class Bench:
    def __init__(self, games: int) -> None:
        self.games = games
        self.seconds: dict[str, list[float]] = {name: [] for name in GAMES}
        self.played = self.endless = self.missed = 0

    def play(self, game: str, levels: Sequence[str], short: bool = False, **rules: Any) -> Iterator[Match]:
        """Seat "0" has the first level, and so on. Each takes every place at the table equally often."""
        whole, count = built_in(game), len(levels)
        pack = whole.without(f.name for f in whole.families[GAMES[game].short_families :]) if short else whole
        for seed in range(self.games):
            chance = random.Random(seed)
            seats = [str((n + seed) % count) for n in range(count)]
            if seed // count % 2:
                seats.reverse()
            setup = Setup(game, pack, tuple(seats), manners=GAMES[game].usual_manners, **rules)
            match = Match(setup, GAMES[game].shuffle(setup, chance))
            while not match.game.over and len(match.steps) < ENDLESS:
                match.play(self.move(match, levels[int(match.game.awaited)], chance))
            self.played += 1
            self.endless += not match.game.over
            yield match

    def move(self, match: Match, level: str, chance: random.Random) -> m.Move:
        start = time.perf_counter()
        view = match.game.view(match.game.awaited)
        if level == "random":
            return at_random(view, chance)
        move = bots.choose(view, level, chance)
        if isinstance(move, m.Ask | m.Lay):
            self.seconds[match.setup.game].append(time.perf_counter() - start)
        return move

    def outright(self, game: str, levels: Sequence[str], **rules: Any) -> list[float]:
        """How often each seat wins alone, in per cent."""
        wins = Counter(match.game.winners for match in self.play(game, levels, **rules))
        return [100 * wins[str(n),] / self.games for n in range(len(levels))]

    def row(self, what: str, figure: str, met: bool = True) -> None:
        self.missed += not met
        print(f"{what:<62}{figure}{'' if met else '  MISSED'}", flush=True)

    def happy_families(self) -> None:
        for level, others, target in (("hard", "random", 95), ("hard", "normal", 65), ("normal", "easy", 25)):
            won = self.outright("happy-families", [level, *[others] * 3], first_part_only=True)[0]
            self.row(
                f"Part One, {level} against three {others} (target {target}%)", f"{won:.1f}%", won >= target
            )

    def animals(self) -> None:
        best_first = STRENGTHS[::-1]
        for levels, each in ((best_first[:2], 1), (best_first[1:], 1), (best_first, 1), (best_first, 2)):
            seats = self.outright("animals", levels * each)
            wins = [sum(seats[n :: len(levels)]) for n in range(len(levels))]
            what, figure = " / ".join(levels), " / ".join(f"{won:.1f}%" for won in wins)
            self.row(f"Animals, {len(seats)} seats, {what}", figure, wins == sorted(set(wins), reverse=True))

    def familou(self) -> None:
        rows = [(level, False) for level in ("hard", "normal", "random")] + [("random", True)]
        for level, small in rows:
            wins = []
            for seats in (2, 3, 4):
                games = self.play("familou", [level] * seats, hand_size=7 - seats if small else None)
                wins.append(100 * sum(bool(match.game.winners) for match in games) / self.games)
            met = level != "hard" or all(won >= aim for won, aim in zip(wins, (76, 92, 90), strict=True))
            what = f"Familou, 2/3/4 seats, {level}{', with 5/4/3 cards' if small else ''}"
            self.row(what, " / ".join(f"{won:.1f}%" for won in wins), met)

    def length(self, game: str, levels: Sequence[str], **rules: Any) -> str:
        games = islice(self.play(game, levels, **rules), -(-self.games // 5))  # a mean needs fewer
        return f"{statistics.mean(sum(isinstance(x, m.Ask | m.Lay) for x in g.moves) for g in games):.0f}"

    def lengths(self) -> None:
        """Mean asks or lays in a game."""
        for game, rules in GAMES.items():
            for level in STRENGTHS:
                self.row(f"{game}, 3 seats, {level}", self.length(game, [level] * 3))
            kinds = [{}, {"first_part_only": True}] if "first_part_only" in rules.house_rules else [{}]
            for seats in sorted({2, 3, 4, min(6, rules.most_seats), rules.most_seats}):
                figures = [
                    self.length(game, ["normal"] * seats, short=short, **kind)
                    for kind in kinds
                    for short in (False, True)
                ]
                what = "full / short" + (", then Part One only" if len(kinds) > 1 else "")
                self.row(f"{game}, {seats} seats: {what}", " / ".join(figures))

    def close(self) -> None:
        self.row("Games that ended", f"{self.played - self.endless} of {self.played}", not self.endless)
        for game, seconds in self.seconds.items():
            if seconds:
                slow = 1000 * statistics.quantiles(seconds, n=100)[-1]
                self.row(f"{game}: a move at the 99th percentile (target 50 ms)", f"{slow:.1f} ms", slow < 50)


PARTS = ("happy_families", "animals", "familou", "lengths")


@click.command(help=__doc__)
@click.option("--games", default=1000, type=click.IntRange(min=1), show_default=True, help="Games a row.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(games: int, parts: tuple[str, ...]) -> None:
    bench = Bench(games)
    for part in parts or PARTS:
        getattr(bench, part)()
    bench.close()
    sys.exit(bool(bench.missed))


if __name__ == "__main__":
    main()
