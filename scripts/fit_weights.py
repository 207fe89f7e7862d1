"""Fits the weights in voicegame/understand/weights.py to the tuning split. See docs/benchmarks.md.

The ear hears each line once. Then one weight at a time is moved, and the move is kept if it lowers the cost
of the mistakes by more than chance would.
"""

import os
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain
from pathlib import Path

import click
import numpy as np

from scripts.bench import hearing as bench
from scripts.rigs.lines import Line
from voicegame.audio.models import find_model
from voicegame.audio.recognise.recogniser import Recogniser
from voicegame.cli.hear import context, utterances
from voicegame.language.intents import Expect
from voicegame.language.parser import Parser
from voicegame.understand import readings, weights
from voicegame.understand.arbiter import understand
from voicegame.understand.heard import Heard

# What one line costs each time it counts towards a figure. A question costs 1.
COSTS = {
    "Card and player right": -3,
    "Right with no question asked": -1,
    "Wrong move made without asking": 8,
    "Ask met with silence": 2,
    "Polite ask ruled rude": 50,
    "Rude ask caught": -2,
    "Tricky chatter acted on": 12,
    "Tricky chatter questioned": 1.5,
    "Change of mind: right in the end": -3,
    "Part Two asks right": -3,
    "Animals cards right": -3,
    "Familou lays right": -3,
    "Animals and Familou: wrong move": 8,
    "Animals and Familou: no question": -1,
    "Animals and Familou: chatter acted on": 12,
    "Chatter taken for a command": 6,
    "Thank you credited": -8,
    "Commands right": -2,
    "Replies right": -2,
    "By a television: right": -3,
    "By a television: wrong move": 8,
    "By a television: polite ask ruled rude": 50,
    "Real children: right card": -3,
    "Real children: met with silence": 2,
    "Real children: wrong move": 8,
}
STEPS = (-0.7, -0.3, 0.3, 0.7)  # in the logarithm of a weight, or of its odds if it is a share
WORTH_KEEPING = 30  # less is the luck of two or three lines
PASSES = 2

Recorded = tuple[Line, str, list[tuple[float, Heard]]]  # a line, its condition, and what the ear made of it

recogniser = cache(lambda: Recogniser(find_model()))


def record(script: bench.Script, real: Path) -> list[Recorded]:
    now = context(bench.parser_of(script.line, "tune", real), Expect(script.line.expect))
    found = []
    for condition, sound, end in bench.clips(script, real):
        heard = utterances(np.array_split(sound, len(sound) // 400), now, recogniser())
        found.append((script.line, condition, [(at - end, x) for at, x in heard]))
    return found


@cache
def remembering(parser: Parser) -> Parser:
    """The same lines are parsed for every try, and there are more than its own caches hold."""
    for method in ("parse", "find", "holds", "addresses_host"):
        setattr(parser, method, cache(getattr(parser, method)))
    return parser


def cost(values: dict[str, float], recorded: list[Recorded], real: Path) -> float:
    vars(weights).update(values)
    readings._weighed.cache_clear()
    total = 0.0
    for line, condition, heard in recorded:
        parser = remembering(bench.parser_of(line, "tune", real))
        now = context(parser, Expect(line.expect))
        trial = bench.Trial(line, condition, [(late, understand(x, now)) for late, x in heard])
        total += sum(
            COSTS.get(title, 0) for title, rows, counts in bench.FIGURES if line.row in rows and counts(trial)
        )
    return total


def stepped(value: float, step: float) -> float:
    moved = value * np.exp(step)
    return float(f"{moved / (1 - value + moved) if value < 1 else moved:.2g}")


def fit(recorded: list[Recorded], real: Path) -> dict[str, float]:
    values = {name: getattr(weights, name) for name in weights.__annotations__}
    least = cost(values, recorded, real)
    print(f"The cost is {least:.0f}.")
    for name in [*values] * PASSES:
        tried = [values | {name: stepped(values[name], step)} for step in STEPS]
        lowest, n = min((cost(x, recorded, real), n) for n, x in enumerate(tried))
        if lowest <= least - WORTH_KEEPING:
            print(
                f"{name} goes from {values[name]} to {tried[n][name]}, for a cost of {lowest:.0f}.",
                flush=True,
            )
            least, values = lowest, tried[n]
    return values


@click.command(help=__doc__)
@click.option("--real", type=click.Path(exists=True, path_type=Path), required=True, help="Real recordings.")
@click.option("--keep", type=click.Path(path_type=Path), help="A file for what the ear heard, to use again.")
def main(real: Path, keep: Path | None) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if keep and keep.exists():
        recorded = pickle.loads(keep.read_bytes())
    else:
        scripts = [*bench.synthetic("tune"), *bench.childrens(real, "tune")]
        with ProcessPoolExecutor() as pool:
            recorded = [*chain(*pool.map(partial(record, real=real), scripts, chunksize=8))]
    if keep:
        keep.write_bytes(pickle.dumps(recorded))
    file = Path(weights.__file__)
    text = file.read_text(encoding="utf-8")
    for name, value in fit(recorded, real).items():
        text = re.sub(rf"(?m)(?<=^{name}: Fitted = )[\d.]+", str(value), text)
    file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
