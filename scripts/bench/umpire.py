"""Simulated tables with hidden hands play through the umpire's text interface.

Usage: .venv/bin/python -m scripts.bench umpire [GAMES]
"""

import random
import sys

from scripts.rigs.real_table import RealTable
from voicegame.games.catalogue import GAMES


def main(games: int) -> bool:
    passed = True
    for name, rules in GAMES.items():
        tables = (RealTable(name, 2 + seed % (rules.most_seats - 1), seed).play() for seed in range(games))
        results = [(len(table.alarms), table.agrees) for table in tables]
        alarms, right = map(sum, zip(*results, strict=True))
        print(f"{name}: {games} honest games, {alarms} false alarms, {right} right results", flush=True)
        passed &= not alarms and right == games
    results, seed = [], 0
    while len(results) < games:
        seed += 1
        table = RealTable("happy-families", 4, seed, lie_at=random.Random(seed).randint(1, 45)).play()
        if table.lied:
            results.append((table.caught_at_once, table.alarms[:1] == [1], table.agrees))
    at_once, in_time, right = map(sum, zip(*results, strict=True))
    print(f"{games} games with a lie: {at_once} caught at once, {in_time} in Part One, {right} right results")
    return passed and at_once * 2 >= games == in_time == right


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1000))
