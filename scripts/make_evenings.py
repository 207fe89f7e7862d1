"""Writes evenings round a real table as NAME-CONDITION.flac, each with its truth in a .json beside it."""

import json
from pathlib import Path
from typing import Any

import click
import soundfile

from scripts.rigs.acoustics import NOISE_DB, Speaker, read
from scripts.rigs.evening_plans import PROGRAMME, programme
from scripts.rigs.evening_sound import place, record, rooms
from scripts.rigs.evenings import Evening
from voicegame.audio.recognise.recogniser import RATE, Samples

EXISTING = click.Path(exists=True, path_type=Path)


def save(folder: Path, name: str, sound: Samples, truth: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    soundfile.write(folder / f"{name}.flac", sound, RATE)
    (folder / f"{name}.json").write_text(json.dumps(truth, indent=0), encoding="utf-8")
    print(f"{name}: {len(sound) / RATE / 60:.1f} minutes", flush=True)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(list(PROGRAMME)), default="tune", help="Which evenings.")
@click.option("--only", default="", help="Only the evenings with this in their name.")
@click.option("--condition", "conditions", type=click.Choice(list(NOISE_DB)), multiple=True)
@click.option("--seed", default=0, help="Other deals, names and voices for the same tables.")
@click.option("--mess", default=1.0, help="0 is a tidy table.")
@click.option("--real", type=EXISTING, help="A folder of real recordings, for the noise.")
@click.option("--dry", type=EXISTING, help="Use this dry recording instead, and the .json beside it.")
def main(
    folder: Path,
    split: str,
    only: str,
    conditions: tuple[str, ...],
    seed: int,
    mess: float,
    real: Path | None,
    dry: Path | None,
) -> None:
    speaker = Speaker()
    room = rooms(speaker, real)
    if dry:
        sound, truth = read(dry), json.loads(dry.with_suffix(".json").read_text(encoding="utf-8"))
        for condition in conditions or NOISE_DB:
            save(folder, f"{dry.stem}-{condition}", place(sound, truth, condition, room, seed), truth)
        return
    for spec in programme(split, seed, mess):
        if only in spec.name:
            for condition in conditions or NOISE_DB:
                save(folder, f"{spec.name}-{condition}", *record(Evening(spec), condition, speaker, room))


if __name__ == "__main__":
    main()
