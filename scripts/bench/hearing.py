"""How well the host hears, beside the stock Vosk recipe on the same sound. See docs/benchmarks.md."""

import csv
import json
import os
import pickle
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, cycle
from pathlib import Path
from typing import IO

import click
import numpy as np
import vosk

from scripts.rigs import children
from scripts.rigs.acoustics import (
    AFTER,
    BEFORE,
    NOISE_DB,
    TELEVISION,
    VOICES,
    Rooms,
    read,
    recordings,
)
from scripts.rigs.lines import CHATTER, PLAYERS, Line, lines, order_phrases, stock_phrases
from scripts.rigs.speech import spoken, trimmed
from voicegame.audio.input.recording import blocks
from voicegame.audio.models import find_model
from voicegame.audio.recognise.recogniser import RATE, Recogniser, Samples
from voicegame.cli.hear import verdicts
from voicegame.games.cards import Card, Family, Pack
from voicegame.language.intents import Expect
from voicegame.language.parser import Parser
from voicegame.packs.decks import built_in
from voicegame.understand.verdict import Verdict

MOVES = ("ask", "lay", "correct")
TELEVISIONS = {"television -20": -20, "television -12": -12}  # decibels, against the players
BY_A_TELEVISION = 60  # asks
ROOMS_A_SEED = 10_000
ROOMS_EACH = 2  # for a child's line, since there are few


@dataclass(frozen=True)
class Trial:
    line: Line
    condition: str
    heard: list[tuple[float, Verdict]]  # each with the seconds from the end of speech to the decision

    @property
    def moves(self) -> list[Verdict]:
        return [verdict for _, verdict in self.heard if verdict.intent.kind in MOVES]

    @property
    def kinds(self) -> set[str]:
        return {verdict.intent.kind for _, verdict in self.heard} - {"none"}

    @property
    def please(self) -> bool | None:
        return self.moves[0].intent.please if self.moves else None

    def right(self) -> bool:
        """The last word on the card and on the player stands."""
        names = [name for move in self.moves if (name := move.intent.name or move.likely_name)]
        if self.line.kind == "ask" and (names[-1] if names else None) != self.line.name:
            return False
        return bool(self.moves) and self.moves[-1].intent.card == self.line.card

    def at_once(self) -> bool:
        return self.right() and all(move.sure and not move.likely_name for move in self.moves)

    def wrong(self, moves: Sequence[Verdict]) -> bool:
        intents = [move.intent for move in moves if move.sure and move.intent.member != "family"]
        return any(i.card != self.line.card or i.name not in (None, self.line.name) for i in intents)

    def card_right(self) -> bool:
        return any(move.intent.card == self.line.card for move in self.moves[-1:])

    def wrong_card(self) -> bool:
        return any(move.sure and move.intent.card != self.line.card for move in self.moves)

    def within_a_second(self) -> bool:
        return self.right() and all(late <= 1 for late, x in self.heard if x.intent.kind in MOVES)

    def acted_on(self) -> bool:
        return any(move.sure for move in self.moves)

    def questioned(self) -> bool:
        return "unclear" in self.kinds or any(not move.sure for move in self.moves)


ASKS = ("polite", "rude")
# A title, the rows of lines that it counts, and what it counts in them.
FIGURES: list[tuple[str, tuple[str, ...], Callable[[Trial], bool]]] = [
    ("Card and player right", ASKS, Trial.right),
    ("Right with no question asked", ASKS, Trial.at_once),
    ("Wrong move made without asking", ASKS, lambda t: t.wrong(t.moves)),
    ("Ask met with silence", ASKS, lambda t: not t.kinds),
    ("Polite ask ruled rude", ("polite",), lambda t: t.please is False),
    ("Rude ask caught", ("rude",), lambda t: t.please is False),
    ("Tricky chatter acted on", ("chatter",), Trial.acted_on),
    ("Tricky chatter questioned", ("chatter",), Trial.questioned),
    ("Change of mind: right in the end", ("changed",), Trial.right),
    ("Change of mind: first card given out", ("changed",), lambda t: t.wrong(t.moves[:1])),
    ("Part Two asks right", ("part two",), Trial.right),
    ("Animals cards right", ("animals",), Trial.card_right),
    ("Familou lays right", ("lays",), Trial.right),
    ("Animals and Familou: wrong move", ("animals", "lays"), lambda t: t.wrong(t.moves)),
    ("Animals and Familou: no question", ("animals", "lays"), Trial.at_once),
    ("Animals and Familou: chatter acted on", ("other chatter",), Trial.acted_on),
    (
        "Chatter taken for a command",
        ("chatter", "other chatter"),
        lambda t: bool(t.kinds - {*MOVES, "unclear"}),
    ),
    ("Thank you credited", ("thanks",), lambda t: any(v.intent.thanks for _, v in t.heard)),
    ("Commands right", ("commands",), lambda t: t.line.kind in t.kinds),
    ("Replies right", ("replies",), lambda t: t.line.kind in t.kinds),
    ("By a television: right", ("television",), Trial.right),
    ("By a television: right within a second", ("television",), Trial.within_a_second),
    ("By a television: wrong move", ("television",), lambda t: t.wrong(t.moves)),
    ("By a television: polite ask ruled rude", ("television",), lambda t: t.please is False),
    ("Real children: right card", ("children",), Trial.card_right),
    ("Real children: met with silence", ("children",), lambda t: not t.kinds),
    ("Real children: wrong move", ("children",), Trial.wrong_card),
    ("Real adults' asks right", ("real asks",), Trial.right),
    ("Real adults' asks right with no question", ("real asks",), Trial.at_once),
    ("Real adults' asks: wrong move", ("real asks",), lambda t: t.wrong(t.moves)),
    ("Real chatter acted on", ("real chatter",), Trial.acted_on),
    ("Real chatter questioned", ("real chatter",), Trial.questioned),
    ("Real chatter taken for a command", ("real chatter",), lambda t: bool(t.kinds - {*MOVES, "unclear"})),
    ("Real yes and no right", ("real yes or no",), lambda t: t.kinds == {t.line.kind}),
    (
        "Real yes and no opposite",
        ("real yes or no",),
        lambda t: bool(t.kinds & {"yes", "no"} - {t.line.kind}),
    ),
]
ROWS = list(dict.fromkeys(row for _, rows, _ in FIGURES for row in rows))
Hearing = Callable[[Samples, Parser, str], Iterator[tuple[float, Verdict]]]


def ours(recogniser: Recogniser) -> Hearing:
    return lambda sound, parser, expect: verdicts(
        np.array_split(sound, len(sound) // 400), parser, Expect(expect), recogniser
    )


def stock(model_folder: Path) -> Hearing:
    """A list of whole phrases plus [unk], the top hypothesis, and the model's own endpointing."""
    model = vosk.Model(str(model_folder))

    @cache
    def decoder(parser: Parser) -> vosk.KaldiRecognizer:
        own_pack = parser.pack != built_in(parser.game)
        phrases = order_phrases(parser.pack) if own_pack else stock_phrases(parser)
        return vosk.KaldiRecognizer(model, RATE, json.dumps([*phrases, "[unk]"]))

    def hear(sound: Samples, parser: Parser, _: str) -> Iterator[tuple[float, Verdict]]:
        listener, step = decoder(parser), RATE // 20
        results = [
            (at + step, listener.Result())
            for at in range(0, len(sound), step)
            if listener.AcceptWaveform(sound[at : at + step].tobytes())
        ]
        for at, result in [*results, (len(sound), listener.FinalResult())]:
            if text := json.loads(result)["text"]:
                yield at / RATE, Verdict(text, parser.parse(text))

    return hear


@dataclass(frozen=True)
class Script:
    """A line, who says it, and which room it is put in."""

    line: Line
    source: str | Path  # a synthetic voice, or a recording
    seed: int | None  # None: as it was recorded


@cache
def some_rooms(real: Path | None) -> Rooms:
    if real:
        return Rooms(recordings(real / "chatter"), recordings(real / "noise"))
    talk = [text for text in CHATTER["happy-families"].split("|") if "{" not in text and text]
    return Rooms([spoken(text, voice) for text in talk for voice in ("awb", "slt")], [])


def synthetic(split: str, seed: int = 0) -> Iterator[Script]:
    chance = random.Random(seed or split)
    scripts = [Script(line, chance.choice(VOICES[split]), room) for room, line in enumerate(lines(split))]
    plain = [x for x in scripts if x.line.row == "polite" and "<" not in x.line.text and x.line.name]
    yield from scripts
    yield from (replace(x, line=replace(x.line, row="television")) for x in plain[:BY_A_TELEVISION])


def orders(real: Path) -> Iterator[Script]:
    """Real people's coffee orders have the shape of asks, with drinks for families."""
    with (real / "asks/manifest.tsv").open(encoding="utf-8") as manifest:
        for seed, x in enumerate(csv.DictReader(manifest, delimiter="\t"), 5000):
            line = Line("real asks", "drinks", x["transcript"], "ask", Card(x["family"], x["member"]))
            yield Script(line, real / "asks" / x["path"], seed)


def drinks(real: Path) -> Pack:
    """Every drink comes in every size and roast."""
    families, members = (
        dict.fromkeys(part) for part in zip(*(x.line.card for x in orders(real)), strict=True)
    )
    return Pack(tuple(Family(name, tuple(members)) for name in families), "{member} {family}")


def childrens(real: Path, split: str) -> Iterator[Script]:
    for n, x in enumerate(children.lines(real)):
        line = Line("children", "children", x.text, "ask", children.card(real, x.thing), x.name)
        yield from (
            Script(line, x.file, 7000 + 10 * n + room) for room in range(ROOMS_EACH) if x.split == split
        )


def recorded(real: Path) -> Iterator[Script]:
    """Real people, as they were recorded: their talk, shared among the games, and their yes and no."""
    games = cycle(CHATTER)
    with (real / "manifest.tsv").open(encoding="utf-8") as manifest:
        for clip in csv.DictReader(manifest, delimiter="\t"):
            text, file = clip["transcript"], real / clip["path"]
            if clip["set"] in ("chatter", "please", "requests"):
                yield Script(
                    Line("real chatter", "animals" if "near-" in file.name else next(games), text), file, None
                )
            elif text in ("yes", "no"):
                yield Script(
                    Line("real yes or no", "happy-families", text, text, expect="yes-no"), file, None
                )


def clips(script: Script, real: Path | None) -> Iterator[tuple[str, Samples, float]]:
    """In each of its conditions, with when the speech ends."""
    line, source, seed, rooms = script.line, script.source, script.seed, some_rooms(real)
    if seed is None:
        sound = np.concatenate([*blocks(Path(source))])
        yield "close", np.pad(sound, (0, int(AFTER * RATE))), len(sound) / RATE
        return
    speech = trimmed(read(source)) if isinstance(source, Path) else spoken(line.text, source)
    if line.row == "television":
        for condition, decibels in TELEVISIONS.items():
            yield condition, rooms.by_a_television(speech, decibels, seed), TELEVISION + len(speech) / RATE
    else:
        yield from ((x, rooms.place(speech, x, seed), BEFORE + len(speech) / RATE) for x in NOISE_DB)


@cache
def parser_for(game: str, split: str, real: Path | None) -> Parser:
    if game == "drinks":
        return Parser("happy-families", drinks(real), dict.fromkeys(PLAYERS[split][:2], ()))
    return Parser(game, built_in(game), dict.fromkeys(PLAYERS[split], ()))


def parser_of(line: Line, split: str, real: Path | None) -> Parser:
    if line.game == "children":
        return children.parser(real, children.table(real, line.name))
    return parser_for(line.game, split, real)


@cache
def recipe(name: str) -> Hearing:
    return ours(Recogniser(find_model())) if name == "voicegame" else stock(find_model())


def hear(script: Script, name: str, split: str, real: Path | None) -> list[Trial]:
    line, trials = script.line, []
    parser = parser_of(line, split, real)
    for condition, sound, end in clips(script, real):
        heard = [(at - end, verdict) for at, verdict in recipe(name)(sound, parser, line.expect)]
        trials.append(Trial(line, condition, heard))
    return trials


def column(tried: list[Trial]) -> dict[str, str]:
    """One recipe's figures, from its trials in each condition."""
    trials = {x: [t for t in tried if t.condition == x] for x in (*NOISE_DB, *TELEVISIONS)}
    figures = {}
    for title, rows, counts in FIGURES:
        groups = [[counts(t) for t in group if t.line.row in rows] for group in trials.values()]
        if groups := list(filter(None, groups)):
            shares = " / ".join(f"{100 * statistics.mean(group):.1f}" for group in groups)
            figures[f"{title}, % of {len(groups[0])}"] = shares
    waits = [
        [t.heard[-1][0] for t in group if t.line.row == "polite" and "<" not in t.line.text and t.heard]
        for group in trials.values()
    ]
    if waits := list(filter(None, waits)):
        figures["End of speech to decision, median s"] = " / ".join(
            f"{statistics.median(w):.2f}" for w in waits
        )
    return figures


@click.command(help=__doc__)
@click.option("--real", type=click.Path(exists=True, path_type=Path), help="A folder of real recordings.")
@click.option("--split", type=click.Choice(list(VOICES)), default="report", help="Which voices and wordings.")
@click.option(
    "--seed", default=0, help="Each gives the synthetic lines other voices, and all lines other rooms."
)
@click.option("--row", "rows", type=click.Choice(ROWS), multiple=True, help="Only these sorts of line.")
@click.option("--stock", "of_stock", is_flag=True, help="Measure the stock recipe instead.")
@click.option("--keep", type=click.File("wb"), help="A file for every trial, pickled.")
def main(
    real: Path | None, split: str, seed: int, rows: tuple[str, ...], of_stock: bool, keep: IO[bytes] | None
) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    scripts = [
        *synthetic(split, seed),
        *([*orders(real), *childrens(real, split), *recorded(real)] if real else []),
    ]
    scripts = [
        x if x.seed is None else replace(x, seed=x.seed + ROOMS_A_SEED * seed)
        for x in scripts
        if x.line.row in (rows or ROWS) and not (of_stock and x.line.row == "children")
    ]
    if not scripts:
        raise click.UsageError("No line is of those rows. Real ones need --real.")
    name = "Stock recipe" if of_stock else "voicegame"
    with ProcessPoolExecutor() as pool:
        trials = [*chain(*pool.map(partial(hear, name=name, split=split, real=real), scripts, chunksize=8))]
    if keep:
        pickle.dump([vars(trial) for trial in trials], keep)
    print(f"| close / room / party | {name} |\n|---|---|")
    for title, figures in column(trials).items():
        print(f"| {title} | {figures} |")


if __name__ == "__main__":
    main()
