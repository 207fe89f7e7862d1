"""The options of `play`, and what they come to."""

import math
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import click

from ..errors import BadInput
from ..games.cards import Family, Pack
from ..games.catalogue import GAMES
from ..games.chapters import LAST
from ..games.terms import STRENGTHS, Manners
from ..host.table.clock import LONGEST
from ..host.table.plan import Plan, check_names
from ..host.table.settings import LONGEST_GRACE, SPEEDS, VOLUMES, Detail, Length
from ..language.en.names import counted_off
from ..loop.equipment import Channels
from ..packs import decks
from ..packs.deals import read_deal

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)
EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)
_option = click.option
_flag = partial(click.option, is_flag=True)


def _choice(choices: Iterable[str]) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def _all(*options: Callable[[F], F]) -> Callable[[F], F]:
    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add


players = _option(
    "--players",
    metavar="NAMES",
    help="The people in seating order (Alice,Ben), or how many. Alice+Ben share a seat.",
)
deck = _option("--deck", type=EXISTING, help="A CSV file of your own families.")
model = _option("--model", type=FILE, help="The Vosk model's folder.")
seed = _option("--seed", type=int, help="Gives the same deal, computer moves and wording for the same input.")
text = _flag("--text", help="Keyboard and screen only.")
audio_out = _option("--audio-out", type=FILE, help="A WAV file in place of the loudspeaker.")
voice = _option("--voice", metavar="NAME", help="pyttsx3, piper or piper:VOICE.")
devices = _all(
    _option("--microphone", metavar="NAME", help="Part of the microphone's name, or 'default'."),
    _option("--speaker", metavar="NAME", help="Part of the loudspeaker's name, or 'default'."),
)
game = _all(
    players,
    _option("--bots", type=click.IntRange(0), help="Computer players, seated after the people."),
    _option("--level", type=_choice(STRENGTHS), help="How well they play."),
    _option("--cards", type=_choice(["dealt", "real"]), help="The host deals, or umpires a real pack."),
    _option("--manners", type=_choice(Manners), help="How please and thank-you are enforced."),
    _option("--hand-size", type=click.IntRange(1), help="Familou's deal and refill."),
    _option("--turns", type=_choice(["printed", "round"]), help="With round, everybody is sure of a go."),
    _option("--wolf", type=click.IntRange(1, LAST), help="Familou's chapter: 1 is easiest."),
    _flag("--short", help="Play with fewer families."),
    _flag("--part-one", help="Happy Families ends with Part One."),
    _flag("--draw", help="Happy Families with small hands and a pile, which suits two."),
    _option("--leave-out", metavar="FAMILIES", help="Families to play without: bung,dip."),
    deck,
    _option("--deal", type=EXISTING, help="A set deal, as JSON."),
)
channels = _all(
    seed,
    _option("--minutes", type=click.IntRange(1, LONGEST), help="Picks a size that fits, and ends on time."),
    _flag("--open-hands", help="Hands may be read out to the table."),
    _option(
        "--earphone", multiple=True, metavar="NAME=DEVICE", help="Sends a player's private lines to a device."
    ),
    _flag("--phones", help="Serves each player a private page on the local network."),
    _flag("--screen", help="Serves a page for the whole table, with captions, for a laptop or television."),
    _flag(
        "--open", help="Opens that page in this computer's browser, with pictures to click. Closing it quits."
    ),
    _option("--phones-address", metavar="HOST[:PORT]", help="Where to serve them."),
    text,
    _flag("--json", help="--text, with a line of JSON for each line read. May go with --audio-in."),
    _flag("--no-mic", help="Do not listen."),
    _flag("--no-voice", help="Do not speak."),
    _flag("--no-print", help="Do not print."),
    _flag("--push-to-talk", help="Listen only after Enter."),
    _option("--audio-in", type=EXISTING, help="A recording in place of the microphone."),
    audio_out,
    _option("--log", type=FILE, help="Adds a line for each utterance: its readings and the verdict."),
    model,
    # These are remembered.
    devices,
    voice,
    _option("--speed", type=click.FloatRange(SPEEDS[0], SPEEDS[-1]), help="Of speech; 1 is usual."),
    _option("--volume", type=click.FloatRange(VOLUMES[0], VOLUMES[-1]), help="1 is usual."),
    _option("--detail", type=_choice(Detail), help="How much the host says."),
    _option("--grace", type=click.FloatRange(1, LONGEST_GRACE), help="Seconds allowed for a thank-you."),
    _option("--memory-help/--no-memory-help", default=None, help="The host tells who asked for what."),
    _option("--replay/--no-replay", default=None, help="The host may play back a disputed ask."),
    _option(
        "--manners-for", multiple=True, metavar="NAME=LEVEL", help="One player's own manners: Kit=gentle."
    ),
    _option("--alias", multiple=True, metavar="NAME=OTHER", help="Another name for a player: Sarah=Mummy."),
)


def names(option: str | None) -> list[str] | None:
    return None if option is None else [" ".join(name.split()) for name in option.split(",")]


_reading = cache(decks.reading)  # so that the pack that is told of is the pack that is played


def packs(deck: Path | None) -> Callable[[str], Pack]:
    return (lambda game: _reading(game, deck).pack) if deck else decks.built_in


def account(deck: Path | None, game: str, shared_out: bool = False) -> list[str]:
    return _reading(game, deck).account(shared_out) if deck else []


def _spare_words(deck: Path | None) -> tuple[Family, ...]:
    """The game may not be chosen yet, and the file may be no spelling list."""
    with suppress(BadInput):
        return next((_reading(name, deck).spare for name in GAMES if deck and GAMES[name].pattern.spelt), ())
    return ()


def chosen_seed(given: dict[str, Any]) -> int:
    return random.getrandbits(64) if given["seed"] is None else int(given["seed"])


def plan(given: dict[str, Any]) -> Plan:
    get = given.get
    if get("short") and get("part_one"):
        raise BadInput("Choose one of --short and --part-one.")
    earphones = _pairs(given, "earphone")
    if len({device.casefold() for _, device in earphones}) < len(earphones):
        raise BadInput("Two players cannot share an earphone. Give each a device of their own.")
    asked_for = Plan(
        packs(get("deck")),
        own_pack=bool(get("deck")),
        account=partial(account, get("deck")),
        game=get("game"),
        spare=_spare_words(get("deck")),
        players=counted_off(get("players") or "") or names(get("players")),
        bots=get("bots"),
        level=get("level"),
        real=get("cards") and given["cards"] == "real",
        manners=get("manners"),
        hand_size=get("hand_size"),
        open_hands=given["open_hands"],
        length=Length.SHORT if get("short") else Length.PART_ONE if get("part_one") else None,
        minutes=get("minutes"),
        draw=bool(get("draw")),
        rounds=get("turns") and given["turns"] == "round",
        wolf=get("wolf"),
        leave_out=[name.lower() for name in names(get("leave_out")) or ()],
        deal=partial(read_deal, given["deal"]) if get("deal") else None,
        earphones=dict(earphones),
        phones=given["phones"] or bool(given["phones_address"] and not given["screen"]),
        screen=given["screen"],
        window=given["open"],
        refereed=given["json"],
        seeded=given["seed"] is not None,
    )
    # People share seats with each other, but not to make room for computers.
    crowded = asked_for.game and len(asked_for.players or ()) > asked_for.rules.most_seats
    return asked_for.shared() if crowded else asked_for


def wiring(given: dict[str, Any]) -> Channels:
    silent = "--json" if given.get("json") else "--text" if given["text"] else None
    clashes = [
        (silent, key) for key in ("audio_in", "audio_out", "earphone", "no_print", "push_to_talk") if silent
    ]
    clashes = [clash for clash in clashes if clash != ("--json", "audio_in")]
    clashes += [("--no-voice", key) for key in ("audio_out", "earphone", "no_print") if given.get("no_voice")]
    clashes += [("--no-mic", key) for key in ("audio_in", "push_to_talk") if given.get("no_mic")]
    for flag, key in clashes:
        if given.get(key):
            raise BadInput(f"{flag} cannot be used with --{key.replace('_', '-')}. Leave one out.")
    for written in ("audio_out", "log"):
        if (
            given.get("audio_in")
            and given[written]
            and given["audio_in"].resolve() == given[written].resolve()
        ):
            raise BadInput(f"--{written.replace('_', '-')} would overwrite the recording. Name another file.")
    fields: dict[str, Any] = {key: value for key, value in given.items() if key in Channels.__annotations__}
    return replace(Channels(**fields), text=bool(silent), wishes=_wishes(given))


def _wishes(given: dict[str, Any]) -> dict[str, Any]:
    plain = ("speed", "volume", "voice", "detail", "grace", "memory_help", "replay", "microphone", "speaker")
    wishes = {key: given[key] for key in plain if given.get(key) is not None}
    wishes |= {"memory_help_alone": wishes["memory_help"]} if "memory_help" in wishes else {}
    for key, value in wishes.items():
        if isinstance(value, float) and math.isnan(value):
            raise BadInput(f"--{key} needs a number.")
    if wishes.get("voice", "piper").partition(":")[0] not in ("pyttsx3", "piper"):
        raise BadInput(f"There is no voice called {wishes['voice']!r}. Choose pyttsx3, piper or piper:VOICE.")
    manners = {name.casefold(): level.lower() for name, level in _pairs(given, "manners_for")}
    if unknown := set(manners.values()) - set(Manners):
        raise BadInput(f"--manners-for takes strict, gentle or off, not {min(unknown)!r}.")
    check_names([other for _, other in _pairs(given, "alias")])
    usual = {key: None for key in ("microphone", "speaker") if wishes.get(key) == "default"}
    return (
        wishes
        | usual
        | {
            "manners": {name: Manners(level) for name, level in manners.items()},
            "aliases": _pairs(given, "alias"),
        }
    )


def _pairs(given: dict[str, Any], key: str) -> list[tuple[str, str]]:
    pairs = []
    for option in given.get(key, ()):
        name, _, value = (part.strip() for part in option.partition("="))
        if not name or not value:
            raise BadInput(
                f"--{key.replace('_', '-')} takes a name, an equals sign and a value, not {option!r}."
            )
        pairs.append((name, value))
    return pairs
