"""The doctor's trial of the microphone: the host speaks, and then a player says an ask."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import soxr

from ..audio.input import levels
from ..audio.input.levels import RATE, Samples
from ..audio.output import chimes
from ..audio.worker import background
from ..host.table.naming import table_parser
from ..host.table.settings import Settings
from ..language.en.words import UNKNOWN
from ..language.intents import Expect, Kind
from ..packs.decks import built_in
from ..understand.verdict import Verdict
from .findings import FROZEN, Finding, State

if TYPE_CHECKING:
    from ..audio.recognise.recogniser import Recogniser

GAME = "happy-families"
LISTEN_FOR = 10.0  # seconds, unless an ask comes sooner
SHORTEST_PROBE = 1.6  # seconds, for a late echo to come back in
LATE = 0.8  # seconds
# In decibels.
SILENT = -70
FAINT = -42
STANDS_OUT = 8  # over the room, for it to be anybody at all
CLEAR = 20

CLOSER = "Move the microphone closer to the players."
UNMUTE = (
    "If you spoke, unmute it and turn it up, or choose another with --microphone. On macOS and Windows, "
    "let your terminal use it, in the privacy settings. A Bluetooth microphone needs its headset profile."
)


class Tape:
    """All that a microphone gives, echo included."""

    def __init__(self, blocks: Iterable[Samples]) -> None:
        self._blocks: list[Samples] = []
        background(self._blocks.extend, blocks)

    def following(self, seconds: float) -> Iterator[Samples]:
        """What comes in so long. It ends on time even if the microphone freezes."""
        return self._from(len(self._blocks), seconds)  # from now, however late it is first read

    def _from(self, place: int, seconds: float) -> Iterator[Samples]:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            time.sleep(0.02)
            blocks = self._blocks[place:]
            place += len(blocks)
            yield from blocks

    def echo(self, probe: chimes.Sound, play: Callable[[chimes.Sound], None]) -> levels.Echo:
        probe = np.pad(probe, (0, max(0, round(SHORTEST_PROBE * chimes.RATE) - len(probe))))
        next(self.following(2), None)  # until the stream has begun
        first = len(self._blocks)
        play(probe)
        played = (soxr.resample(probe, chimes.RATE, RATE) * 32767).astype(np.int16)
        echo = levels.echo(played, np.concatenate([played[:0], *self._blocks[first:]]))
        time.sleep(echo.lag)  # or the host's last words would pass for the player's
        return echo


@dataclass(frozen=True)
class Attempt:
    sound: Samples
    verdict: Verdict | None  # None if no word was made out
    recognised: bool  # False if there was no model to try


def attempt(blocks: Iterable[Samples], recogniser: "Recogniser | None") -> Attempt:
    """Listens as a game would, until there is an ask."""
    sound, verdict = [np.zeros(0, np.int16)], None

    def kept() -> Iterator[Samples]:
        for block in blocks:
            sound.append(block)
            yield block

    if recogniser:
        from .hear import verdicts

        parser = table_parser(GAME, built_in(GAME), {"Alice": (), "Ben": ()}, Settings(), None)
        for _, verdict in verdicts(kept(), parser, Expect.MOVE, recogniser):
            if verdict.intent.kind is Kind.ASK:
                break
    else:
        sound += blocks
    return Attempt(np.concatenate(sound), verdict, bool(recogniser))


def findings(name: str, heard: Attempt, echo: levels.Echo | None) -> Iterator[Finding]:
    """Of the microphone with that name. `echo` is None if there was no loudspeaker to try it with."""
    if len(heard.sound) < RATE // 2:
        yield Finding("microphone", State.BROKEN, f"{name} {FROZEN}")
        return
    level, noise = levels.speech(heard.sound), levels.noise(heard.sound)
    if level - noise < STANDS_OUT and not (heard.verdict and heard.verdict.intent.kind is Kind.ASK):
        gave = "silence" if level < SILENT else f"a steady noise, at {level:.0f} dB"
        yield Finding("microphone", State.BROKEN, f"{name} gave only {gave}. {UNMUTE}")
        return
    if heard.recognised and not heard.verdict:
        yield Finding("microphone", State.BROKEN, f"{name} gave sounds, but no words. {UNMUTE}")
    else:
        yield Finding("microphone", State.OK, f"{name} is listening.")
    if heard.verdict:
        yield _of_ask(heard.verdict)
    yield _judged(
        "level",
        f"Your voice is at {level:.0f} dB, where 0 is the most.",
        (levels.clipped(heard.sound), "It is overloading: turn the microphone's level down."),
        (level < FAINT, f"That is faint: turn the microphone's level up. {CLOSER}"),
    )
    yield _judged(
        "noise",
        f"The room is {level - noise:.0f} dB under your voice.",
        (level - noise < CLEAR, f"Turn off any music or fan. {CLOSER}"),
    )
    if echo:
        yield _of_echo(echo, level)


def _of_ask(verdict: Verdict) -> Finding:
    text, card = f'I heard "{verdict.text.replace(UNKNOWN, "something")}"', verdict.intent.card
    if verdict.intent.kind is not Kind.ASK or not card:
        return Finding("ask", State.POOR, f"{text}, which is no ask. Say it whole, at your usual pace.")
    text += f", an ask for {built_in(GAME).name(card).title()}."
    return _judged("ask", text, (not verdict.sure, f"In a game I would have had to check. {CLOSER}"))


def _of_echo(echo: levels.Echo, voice: float) -> Finding:
    if echo.level is None:
        return Finding("echo", State.OK, "I do not hear myself.")
    side = "under" if echo.level < voice else "over"
    return _judged(
        "echo",
        f"I hear myself {abs(voice - echo.level):.0f} dB {side} your voice, after {echo.lag:.1f} seconds.",
        (echo.lag > LATE, "That is late: use a cable in place of Bluetooth."),
        (echo.level > voice, "Turn the loudspeaker down, or move it away from the microphone."),
    )


def _judged(part: str, text: str, *faults: tuple[bool, str]) -> Finding:
    cures = [cure for found, cure in faults if found]
    return Finding(part, State.POOR if cures else State.OK, " ".join([text, *cures]))
