"""How many everyday wordings are understood, typed and spoken. See docs/benchmarks.md."""

from collections import Counter
from itertools import cycle
from pathlib import Path

import click

from scripts.rigs.acoustics import VOICES
from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from scripts.rigs.wordings import Case, outcome, read_cases, table_at
from voicegame.host import routes

FRESH = Path(__file__).with_name("fresh_wordings.tsv")
OUTCOMES = ("right", "offered", "missed", "answered", "wrong")


def aloud(case: Case) -> str:
    """In play, a command is addressed to the host, as it must be at a table of several."""
    if case.moment not in ("move", "familou") or not case.means:
        return case.said
    intent = table_at(case.moment).evening.parser.parse(case.means)
    return f"Host, {case.said}" if routes.for_the_host(intent) else case.said


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), default=FRESH)
@click.option("--spoken", is_flag=True, help="In synthetic voices, close up, instead of typed.")
@click.option("--split", type=click.Choice(list(VOICES)), default="report", help="Which voices.")
@click.option(
    "--show", is_flag=True, help="List the failures. Never for the fresh list, or it is fresh no more."
)
def main(file: Path, spoken: bool, split: str, show: bool) -> None:
    hearer, counts = spoken and Hearer(), {"Wordings": Counter(), "Talk": Counter()}
    for case, voice in zip(read_cases(file), cycle(VOICES[split])):

        def utter(table, text, case=case, voice=voice):
            return hearer.say(table, aloud(case), voice) if hearer else table.type(text)

        result = outcome(case, utter, Table.say if spoken and case.moment == "familou" else Table.type)
        counts["Wordings" if case.means else "Talk"][result] += 1
        if show and result != "right":
            print(
                result, case.moment, case.said, f"= {case.means}", hearer.heard if hearer else "", sep=" | "
            )
    print(f"| | Lines | {' | '.join(OUTCOMES)} |\n|---|---|{'---|' * len(OUTCOMES)}")
    for row, count in counts.items():
        print(f"| {row} | {count.total()} | {' | '.join(str(count[x]) for x in OUTCOMES)} |")


if __name__ == "__main__":
    main()
