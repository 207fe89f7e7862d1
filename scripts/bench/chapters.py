"""How often each of the wolf's chapters is won, and how much the host says in a game of Familou."""

from statistics import mean

import click

from scripts.rigs.simulated import careless, first, good, play, talk
from voicegame import bots
from voicegame.games.chapters import CHAPTERS
from voicegame.host.table.settings import Detail, Settings

TELLINGS = {
    "By ear": {},
    "With a screen": {"screen": True},
    **{f"By ear, chapter {n}": {"wolf": n} for n in CHAPTERS},
    "With a screen, chapter 3": {"wolf": 3, "screen": True},
    "More detail": {"settings": Settings(detail=Detail.MORE)},
}


def won(wolf, seats, player, seeds, short):
    games = (play("familou", seats, player, seed, short, wolf=wolf).game for seed in seeds)
    return f"{100 * mean(bool(game.winners) for game in games):.0f}"


def wins(seeds):
    print("| Won, %: first that fits / careless / good | Two seats | Three | Four |\n|---|---|---|---|")
    for short in (False, True):
        for wolf in CHAPTERS:
            cells = [
                " / ".join(won(wolf, seats, player, seeds, short) for player in (first, careless, good))
                for seats in (2, 3, 4)
            ]
            print(f"| Chapter {wolf}{', short' * short} | {' | '.join(cells)} |", flush=True)
    lost = [x for n in seeds if not (x := play("familou", 3, careless, n, wolf=4)).game.winners]
    found = sum(bots.rescue(match) is not None for match in lost)
    print(f"A lay that would have won is found in {found} of {len(lost)} losses.")


def words(seeds):
    print("| Words: opening / each lay | Two | Two, short | Four | Four, short |\n|---|---|---|---|---|")
    for title, choices in TELLINGS.items():
        cells = []
        for players in ("Max,Ella", "Max,Ella,Mum,Dad"):
            for length in ("full", "short"):
                counts = [talk(players, n, length=length, **choices) for n in seeds[: len(seeds) // 20 or 1]]
                cells.append(
                    " / ".join(f"{mean(each):.{n}f}" for n, each in enumerate(zip(*counts, strict=True)))
                )
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


PARTS = {part.__name__: part for part in (wins, words)}


@click.command(help=__doc__)
@click.option("--games", default=200, type=click.IntRange(min=1), show_default=True, help="Games a figure.")
@click.option("--seed", default=1000, show_default=True, help="The first.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(games, seed, parts):
    for part in parts or PARTS:
        PARTS[part](range(seed, seed + games))


if __name__ == "__main__":
    main()
