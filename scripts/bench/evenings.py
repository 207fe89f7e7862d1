"""How well the umpire follows whole evenings round a table with real cards, and how much it butts in."""

import io
import json
import os
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from scripts.rigs.acoustics import NOISE_DB, Rooms
from scripts.rigs.evening_answers import perform
from scripts.rigs.evening_plans import PROGRAMME, Spec, programme
from scripts.rigs.evening_score import Score, score
from scripts.rigs.evening_sound import Stage, rooms
from scripts.rigs.evenings import Evening, Line
from voicegame.audio.recognise.recogniser import Samples
from voicegame.games.catalogue import GAMES

# A title, the measure that it shows, and how.
ROWS = [
    ("Questions, refusals and false rulings, in 100 asks or lays", "faults", "{share:.1f}"),
    ("`turn` right as each ask or lay begins, %", "turn", "{share:.1f}"),
    ("The same, but for the two after a silent or buried move, %", "turn in the clear", "{share:.1f}"),
    ("Families with their true owner at the end", "families", "{hits} of {tries}"),
    ("Families with their true owner as Part Two begins", "part one", "{hits} of {tries}"),
    ("Rows right at the end", "rows", "{hits} of {tries}"),
    ("Wolf right at the end", "wolf", "{hits} of {tries}"),
    ("Right winner", "winner", "{hits} of {tries}"),
    ("Polite players told off, in a game", "told off", "{mean:.1f}"),
    ("A forgotten please caught", "please", "{hits} of {tries}"),
    ("A forgotten thank-you caught", "thanks", "{hits} of {tries}"),
    ('A false "Not at home" caught at once', "lie", "{hits} of {tries}"),
    ("Host lines begun during an ask or lay, in 100", "interrupted", "{share:.1f}"),
]


@dataclass(frozen=True)
class Played:
    spec: Spec
    condition: str
    truth: dict[str, Any]
    feed: list[Line]
    seconds: list[float]  # of each utterance, beyond decoding


class Feed(io.StringIO):
    """Stands in for the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []

    def write(self, text: str) -> int:
        self.lines += [json.loads(line) for line in text.splitlines() if line]
        return len(text)


def run_host(arguments: Sequence[str], sound: Iterator[Samples]) -> list[float]:
    """Runs the program on sound that is in no file, timing `Host.heard`. Only this knows its insides."""
    from voicegame.cli.commands import voicegame
    from voicegame.host.host import Host

    heard, seconds = Host.heard, []

    def timed(*args: Any, **kwargs: Any) -> Any:
        start = time.thread_time()
        reply = heard(*args, **kwargs)
        seconds.append(time.thread_time() - start)
        return reply

    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, VOICEGAME_HOME=home),
        patch("voicegame.audio.input.recording.blocks", lambda _: sound),
        patch.object(Host, "heard", timed),
    ):
        stand_in = Path(home, "evening.flac")
        stand_in.touch()
        voicegame.main([*arguments, "--json", "--audio-in", str(stand_in)], standalone_mode=False)
    return seconds


@cache
def equipment(real: Path | None) -> Rooms:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # or the host would wait for the keyboard
    return rooms(real)


def play(spec: Spec, condition: str, real: Path | None, answering: bool) -> Played:
    evening, feed = Evening(spec), Feed()
    stage = Stage(evening, condition, equipment(real))
    sound = perform(evening, stage, feed.lines if answering else None)
    table = ["play", spec.game, "--players", ",".join(evening.players), "--cards", "real", *spec.options]
    with redirect_stdout(feed):
        seconds = run_host(table, sound)
    deque(sound, maxlen=0)  # the table plays on, even if the host has left
    return Played(spec, condition, stage.truth(), feed.lines, seconds)


def column(groups: Sequence[Sequence[Played]]) -> dict[str, str]:
    """One game's figures, from its evenings in each condition."""
    totals = [sum((score(x.truth, x.feed) for x in group), Score()) for group in groups]
    figures = {}
    for title, measure, form in ROWS:
        counts = [(total.hits[measure], total.tries[measure]) for total in totals]
        figures[title] = " / ".join(
            form.format(hits=hits, tries=tries, mean=hits / tries, share=100 * hits / tries) if tries else "-"
            for hits, tries in counts
        )
    times = [sorted(seconds for x in group for seconds in x.seconds) or [0.0] for group in groups]
    for title, rank in (("worst", 1.0), ("99th percentile", 0.99)):
        figures[f"An utterance beyond decoding, {title}, ms"] = " / ".join(
            f"{1000 * x[round(rank * (len(x) - 1))]:.0f}" for x in times
        )
    return figures | {"Asks or lays": " / ".join(str(total.tries["faults"]) for total in totals)}


def keep(folder: Path, played: Played) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    faults = score(played.truth, played.feed).faults
    record = {"faults": faults, "truth": played.truth, "feed": played.feed}
    file = folder / f"{played.spec.name}-{played.condition}.json"
    file.write_text(json.dumps(record, indent=0), encoding="utf-8")


@click.command(help=__doc__)
@click.option("--split", type=click.Choice(list(PROGRAMME)), default="report", help="Which evenings.")
@click.option("--game", "games", type=click.Choice(list(GAMES)), multiple=True)
@click.option("--only", default="", help="Only the evenings with this in their name.")
@click.option("--condition", "conditions", type=click.Choice(list(NOISE_DB)), multiple=True)
@click.option("--answering", is_flag=True, help="The players answer the host's questions.")
@click.option("--roll-call", is_flag=True, help="They begin with one, and answer the host throughout.")
@click.option("--seed", default=0, help="Other deals, names and voices for the same tables.")
@click.option("--mess", default=1.0, help="0 is a tidy table.")
@click.option("--real", type=click.Path(exists=True, path_type=Path), help="A folder of real recordings.")
@click.option("--keep", "folder", type=click.Path(path_type=Path), help="For each feed, truth and fault.")
@click.option("--jobs", type=click.IntRange(1), default=2, help="How many processes.")
def main(
    split: str,
    games: tuple[str, ...],
    only: str,
    conditions: tuple[str, ...],
    answering: bool,
    roll_call: bool,
    seed: int,
    mess: float,
    real: Path | None,
    folder: Path | None,
    jobs: int,
) -> None:
    specs = [x for x in programme(split, seed, mess) if x.game in (games or GAMES) and only in x.name]
    specs, answering = [replace(x, roll_call=roll_call) for x in specs], answering or roll_call
    if not specs:
        raise click.UsageError("No evening is of that game and name.")
    conditions, evenings = conditions or tuple(NOISE_DB), []
    # A condition at a time, so that two processes do not synthesise the same lines.
    plan = [(spec, condition) for condition in conditions for spec in specs]
    with ProcessPoolExecutor(jobs) as pool:
        for played in pool.map(partial(play, real=real, answering=answering), *zip(*plan, strict=True)):
            click.echo(f"{played.spec.name}, {played.condition}", err=True)
            evenings.append(played)
            if folder:
                keep(folder, played)
    columns = {
        game: column([[x for x in evenings if (x.spec.game, x.condition) == (game, c)] for c in conditions])
        for game in dict.fromkeys(spec.game for spec in specs)
    }
    print(f"| {' / '.join(conditions)} | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for title in next(iter(columns.values())):
        print(f"| {title} | {' | '.join(figures[title] for figures in columns.values())} |")


if __name__ == "__main__":
    main()
