"""How many common children's names set-up hears, three in a breath. See docs/benchmarks.md."""

import random
from itertools import cycle

import click

from scripts.rigs.acoustics import VOICES
from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from voicegame.language.en.sounds import alike_names
from voicegame.language.tables import word_list


@click.command(help=__doc__)
@click.option("--split", type=click.Choice(list(VOICES)), default="report", help="Which voices.")
@click.option("--most", default=1000, help="How many names to try.")
@click.option("--show", is_flag=True, help="List the failures.")
def main(split: str, most: int, show: bool) -> None:
    listed = word_list("names")
    names = [name.capitalize() for name in listed[: listed.index("mum")]]
    random.Random(split).shuffle(names)
    names = names[: min(most, len(names)) // 3 * 3]
    hearer, right, near = Hearer(), 0, 0
    for at, voice in zip(range(0, len(names), 3), cycle(VOICES[split])):
        table, three = Table("happy-families"), names[at : at + 3]
        hearer.say(table, "{}, {} and {}.".format(*three), voice)
        table.type("yes")
        seated = table.evening.plan.players or ()
        missed = [name for name in three if name not in seated]
        right += 3 - len(missed)
        near += sum(any(alike_names([name, other]) for other in seated) for name in missed)
        if show and missed:
            print(voice, three, hearer.heard)
    print(f"Of {len(names)} names, {right} were seated as spelt, and {near} more within one sound.")


if __name__ == "__main__":
    main()
