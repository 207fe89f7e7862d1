"""How many slips of manners the umpire catches at a brisk table that notices none, and whom it wrongs."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from scripts.bench.evenings import play
from scripts.rigs.acoustics import NOISE_DB
from scripts.rigs.evening_plans import NAMES, Spec
from scripts.rigs.evening_score import Score, score


def evenings(split: str, seeds: range) -> list[Spec]:
    return [
        Spec("happy-families", 4, "part-one", pace=0.6, careless=True, split=split, seed=x) for x in seeds
    ]


def figures(total: Score) -> dict[str, str]:
    def caught(slip: str) -> str:
        return f"{total.hits[slip]} of {total.tries[slip]}"

    def delay(slip: str) -> str:
        return f"{statistics.median([x for kind, x in total.delays if kind == slip] or [0]):.1f}"

    return {
        "Forgotten pleases caught": caught("please"),
        "From the end of the ask to the ruling, median s": delay("please"),
        "Forgotten thanks caught": caught("thanks"),
        "From the hand-over to the ruling, median s": delay("thanks"),
        "Polite players told off": str(total.hits["told off"]),
        "Asks": str(total.tries["faults"]),
        "Questions": str(sum(why == "question" for _, why, _ in total.faults)),
        "`turn` right as each ask begins, %": f"{100 * total.hits['turn'] / total.tries['turn']:.0f}",
        "Families with their true owner": caught("families"),
    }


@click.command(help=__doc__)
@click.option("--split", type=click.Choice(list(NAMES)), default="report", help="Which voices and wordings.")
@click.option("--seed", default=0, help="That of the first evening.")
@click.option("--count", default=5, help="How many evenings.")
@click.option("--condition", "conditions", type=click.Choice(list(NOISE_DB)), multiple=True)
@click.option("--real", type=click.Path(exists=True, path_type=Path), help="A folder of real recordings.")
def main(split: str, seed: int, count: int, conditions: tuple[str, ...], real: Path | None) -> None:
    conditions, specs = conditions or tuple(NOISE_DB), evenings(split, range(seed, seed + count))
    plan = [(spec, condition) for condition in conditions for spec in specs]
    totals = dict.fromkeys(conditions, Score())
    with ProcessPoolExecutor() as pool:
        for played in pool.map(partial(play, real=real, answering=False), *zip(*plan, strict=True)):
            totals[played.condition] += score(played.truth, played.feed)
    columns = [figures(total) for total in totals.values()]
    print(f"| | {' | '.join(conditions)} |\n|---|{'---|' * len(columns)}")
    for title in columns[0]:
        print(f"| {title} | {' | '.join(column[title] for column in columns)} |")


if __name__ == "__main__":
    main()
