"""How often somebody at the table hardly gets to ask, with the printed turns and with turns that go round."""

from statistics import mean

import click

from scripts.rigs.simulated import careless, fewest_asks, good, lucky, play
from voicegame.games.rounds import goes


@click.command(help=__doc__)
@click.option("--games", default=100, type=click.IntRange(min=1), show_default=True, help="Games a figure.")
@click.option("--seed", default=1000, show_default=True, help="The first.")
def main(games, seed):
    print("| Short games: somebody asks less than twice, % (mean asks) | Printed | Round |\n|---|---|---|")
    for name in ("happy-families", "animals"):
        for seats in (3, 5, 8):
            for player in (careless, good, lucky):
                cells = []
                for rounds in (False, True):
                    played = [play(name, seats, player, seed + n, True, rounds=rounds) for n in range(games)]
                    short, asks = (
                        mean(fewest_asks(x) < 2 for x in played),
                        mean(goes(x.game).total() for x in played),
                    )
                    cells.append(f"{100 * short:.0f} ({asks:.0f})")
                print(f"| {name}, {seats} seats, {player.__name__} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
