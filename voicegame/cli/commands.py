"""The command line."""

import io
import json
import os
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from ..errors import BadInput, Trouble
from ..games.catalogue import GAMES
from ..games.terms import Level
from ..host.setup import word_list
from ..host.table.plan import Plan
from ..host.table.settings import Settings
from ..language.intents import Expect
from ..language.wording import Wording
from ..loop import wiring
from ..packs import decks
from ..store import settings_file
from . import options

GAME = click.Choice(list(GAMES), case_sensitive=False)
# An error is spoken as well as printed, unless one of these says that nobody is listening.
UNSPOKEN = {"--text", "--json", "--no-voice", "--audio-out", "hear", "print", "rules", "words"}


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="voicegame")
def voicegame() -> None:
    """An offline host for family card games, played aloud. With no command, it asks what to play."""


@voicegame.command()
@click.argument("game", type=GAME, required=False)
@options.game
@options.channels
def play(**given: Any) -> None:
    """Play a game. The host asks for whatever the options leave out."""
    plan = options.plan(given)
    plan.check()
    if plan.game and plan.players and plan.deal:
        plan.deal(plan.setup(Settings()))  # a bad file is named before any question is asked
    wiring.play(plan, options.wiring(given), options.chosen_seed(given))


@voicegame.command()
@options.channels
def resume(**given: Any) -> None:
    """Carry on the last unfinished game."""
    wiring.play(options.plan(given), options.wiring(given), options.chosen_seed(given), resume=True)


@voicegame.command()
@click.argument("game", type=GAME, default="happy-families")
@options.text
@options.seed
@options.audio_out
@options.voice
def demo(game: str, **given: Any) -> None:
    """Hear computer players play a game."""
    plan = Plan(decks.built_in, game=game, players=[], bots=3, level=Level.HARD)
    wiring.demo(plan, options.wiring(given), options.chosen_seed(given))


@voicegame.command()
@click.argument("game", type=GAME)
def rules(game: str) -> None:
    """Show the printed rules and our rulings."""
    page = (files("voicegame") / "rules" / f"{game}.md").read_text("utf-8")
    click.echo("\n".join(line.removeprefix("#").removeprefix("#").strip() for line in page.splitlines()))


@voicegame.command()
def words() -> None:
    """List the spelling words that went wrong, and who missed each."""
    nothing = Wording("set-up").phrase("spelling.missed-none")
    click.echo(word_list.as_text(settings_file.load().words).rstrip() or nothing)


@voicegame.command("print")
@click.argument("game", type=GAME)
@click.option("-o", "--output", type=options.FILE, required=True, help="The PDF file to write.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--backs", is_flag=True, help="Add the cards' backs, for printing on both sides.")
@click.option("--large-print", is_flag=True, help="Make bigger cards, four to a page.")
@options.deck
def print_(game: str, output: Path, paper: str, backs: bool, large_print: bool, deck: Path | None) -> None:
    """Make a pack to print and cut out."""
    from ..printing.pages import print_pack

    print_pack(game, options.packs(deck)(game), output, paper, backs, large_print)
    how = "at actual size, on both sides, flipped on the long edge" if backs else "at actual size"
    click.echo("\n".join([*options.account(deck, game), f"Wrote {output}. Print it {how}."]))


@voicegame.command()
@click.argument("game", type=GAME)
@click.argument("recordings", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--expect",
    type=click.Choice(["move", "family", "thanks", "claim", "answer", "yes-no", "name", "which", "number"]),
    default="move",
    help="What the host awaits.",
)
@options.players
@options.deck
@options.model
def hear(
    game: str,
    recordings: tuple[str, ...],
    expect: str,
    players: str | None,
    deck: Path | None,
    model: Path | None,
) -> None:
    """Show what the host makes of recordings, as JSON."""
    from ..audio.models import find_model
    from ..audio.recognise.recogniser import Recogniser
    from ..audio.recognise.vocabulary import Words
    from ..host.table.naming import table_parser
    from . import hear as hearing

    table = Plan(options.packs(deck), players=options.names(players))
    table.check()
    recogniser = Recogniser(find_model(model))
    parser = table_parser(game, table.pack(game), table.teams, settings_file.load(), Words(recogniser))
    for line in hearing.hear(recordings, parser, Expect(expect), recogniser):
        print(json.dumps(line), flush=True)


@voicegame.command()
@options.model
@options.devices
@options.voice
@click.option("--no-voice", is_flag=True, help="Do not speak the findings.")
def doctor(model: Path | None, no_voice: bool, **choices: str | None) -> None:
    """Check the model, voice, loudspeaker and microphone, and list the devices."""
    from .doctor import examine

    sys.exit(0 if examine(model, not no_voice, **choices) else 1)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our sums are small, and idle threads spin
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name must not crash a plain terminal. Pipes carry UTF-8, as piped input does, on Windows too.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["play", *arguments]
    try:
        sys.exit(_run(arguments))
    except (KeyboardInterrupt, click.Abort):
        sys.exit(130)


def _run(arguments: list[str]) -> int:
    try:
        voicegame(arguments, prog_name="voicegame", standalone_mode=False)
    except click.UsageError as error:
        message, status = f"{' '.join(error.format_message().split())} See --help.", 2
    except Trouble as error:
        message, status = str(error), 2 if isinstance(error, BadInput) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again as it exits
        return 1
    except OSError as error:
        message, status = f"{error}. `voicegame doctor` may name the cure.", 1
    else:
        return 0
    click.echo(f"voicegame: {message}", err=True)
    if not UNSPOKEN.intersection(argument.partition("=")[0] for argument in arguments):
        wiring.say_aloud(message)
    return status
