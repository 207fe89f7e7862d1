"""Whole dealt games by voice, in one room: how often a move goes through, and at what cost in questions."""

import random
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path

import click

from scripts.bench_lines import PLAYERS, answer, spoken
from scripts.rigs.acoustics import NOISE_DB, VOICES, Rooms, Speaker
from scripts.rigs.evening_sound import Track, rooms
from scripts.rigs.table import Table
from voicegame import bots
from voicegame.audio.models import find_model
from voicegame.audio.recognise.recogniser import RATE, Recogniser, Samples
from voicegame.games import moves as m
from voicegame.games.catalogue import GAMES
from voicegame.loop.listener import Recording

PLAIN = {m.Thank: "Thank you", m.Claim: "Please may I have it back", m.Draw: "Yes", m.Pass: "Pass"}
LONGEST_WAIT = 2 * RATE
ROWS = ("at once", "after a question", "said again", "wrong, and put right", "wrong", "typed in the end")


class Game:
    def __init__(
        self, table: Table, voices: list[str], track: Track, speaker: Speaker, recogniser: Recogniser
    ) -> None:
        self._table, self._track, self._speaker = table, track, speaker
        self._voices = dict(zip(table.evening.people, voices, strict=False))
        self._listener = Recording(recogniser, self._blocks())
        self._chance = random.Random(table.evening.seed)

    def _blocks(self) -> Iterator[Samples]:
        while True:
            yield self._track.take(self._track.taken + 512)

    def _say(self, seat: str, text: str) -> str:
        """Returns the host's answer."""
        speech, start = self._speaker.say(text, self._voices[seat]), self._track.taken + RATE
        self._track.add(seat, speech, start)
        end, said = start + len(speech), []
        while self._track.taken < end + (0 if said else LONGEST_WAIT) or self._listener.ear.talking:
            self._listener.listen_for(self._table.host)
            if heard := self._listener.next():
                self._listener.ear.commit(heard.utterance)
                if heard.utterance.guesses:
                    said += filter(None, [self._table.hear(*heard.utterance.guesses, sound=heard.sound)])
        return " ".join(said)

    def _make(self, seat: str, move: m.Ask | m.Lay) -> str:
        """One move, and which of ROWS it came to."""
        evening, step, outcome = self._table.evening, len(self._table.evening.playing.steps), ROWS[0]

        def played() -> bool | None:
            made = [x.plain for x in evening.playing.steps[step:] if isinstance(x.plain, m.Ask | m.Lay)]
            aim = getattr(move, "target", None)
            return (made[0].card, getattr(made[0], "target", None)) == (move.card, aim) if made else None

        for _ in range(3):
            reply = self._say(seat, spoken(evening.game.name, move, self._chance))
            for _ in range(3):
                if played() is None and evening.dialogue.question:
                    outcome = max(outcome, ROWS[1], key=ROWS.index)
                    reply = self._say(seat, answer(evening, reply, move))
            if played() is False:
                self._say(seat, f"No, {spoken(evening.game.name, move, self._chance, bare=True)}")
                return ROWS[3] if played() else ROWS[4]
            if played():
                return outcome
            outcome = ROWS[2]
        self._table.type(evening.teller.words_for(move))
        return ROWS[5]

    def play(self) -> list[str]:
        evening, outcomes = self._table.evening, []
        while not (game := evening.game).over:
            seat, steps = game.awaited, len(evening.playing.steps)
            if evening.dialogue.question:  # left over, or about something that nobody said
                self._table.type("no")
                evening.dialogue.drop()
                continue
            move = bots.choose(game.view(seat), "normal", self._chance)
            if isinstance(move, m.Ask | m.Lay):
                outcomes.append(self._make(seat, move))
                continue
            self._say(seat, PLAIN[type(move)])
            if len(evening.playing.steps) == steps:
                self._table.type(PLAIN[type(move)])
        return outcomes


def play(
    name: str, condition: str, seed: int, open_hands: bool, kit: tuple[str, Speaker, Rooms, Recogniser]
) -> Game:
    split, speaker, room, recogniser = kit
    players = PLAYERS[split][:3]
    short = {"first_part_only": True} if name == "happy-families" else {}
    table = Table(name, ",".join(players), seed=seed, open_hands=open_hands, **short)
    voices = deque(voice for voice in VOICES[split] if "-high" not in voice)
    voices.rotate(-3 * seed)
    return Game(table, list(voices), Track(players, condition, room, seed), speaker, recogniser)


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(list(GAMES)), multiple=True)
@click.option("--condition", "conditions", type=click.Choice(list(NOISE_DB)), multiple=True)
@click.option("--split", type=click.Choice(list(VOICES)), default="report", help="Which voices and names.")
@click.option("--seeds", default=2, help="How many games of each.")
@click.option("--open-hands", is_flag=True, help="So that the host may lean on the hands, and guess.")
@click.option("--real", type=click.Path(exists=True, path_type=Path), help="A folder of real recordings.")
def main(
    games: tuple[str, ...],
    conditions: tuple[str, ...],
    split: str,
    seeds: int,
    open_hands: bool,
    real: Path | None,
) -> None:
    speaker = Speaker()
    kit = split, speaker, rooms(speaker, real), Recogniser(find_model())
    print(f"| Game | Moves | {' | '.join(ROWS)} |\n|---|---|{'---|' * len(ROWS)}")
    for name in games or GAMES:
        for condition in conditions or NOISE_DB:
            counts = Counter(
                x for seed in range(seeds) for x in play(name, condition, seed, open_hands, kit).play()
            )
            shares = " | ".join(f"{100 * counts[row] / counts.total():.0f}%" for row in ROWS)
            print(f"| {name}, {condition} | {counts.total()} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
