"""A whole evening as one track, in the conditions of acoustics.py."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from scripts.rigs.acoustics import NOISE_DB, VOICES, Rooms, Sound, recordings, reverberate, unit
from scripts.rigs.evening_words import WORDS
from scripts.rigs.evenings import LAUGH, Evening, Line
from scripts.rigs.speech import spoken
from voicegame.audio.recognise.recogniser import RATE, Samples

LEAD_IN, LEAD_OUT = 25 * RATE, 20 * RATE  # for the host's opening, and for its last timers
STRETCH = 20 * RATE  # of noise with the same talkers in it
ECHO = int(0.4 * RATE)


def rooms(real: Path | None) -> Rooms:
    if real:
        return Rooms(recordings(real / "chatter"), recordings(real / "noise"))
    talk = [text for text in WORDS["tune"]["talk"] if "{" not in text]
    return Rooms([spoken(text, voice) for text in talk for voice in ("awb", "slt")], [])


def cast(evening: Evening) -> dict[str, str]:
    """A voice for each seat. At a table of three or more, two are a semitone apart."""
    spec, seats = evening.spec, len(evening.players)
    chance = random.Random(f"voices {spec.split} {spec.name}")
    quick = [voice for voice in VOICES[spec.split] if "-high" not in voice]
    voices = chance.sample(quick, max(2, seats - 1))
    if seats > 2:
        name, _, cents = voices[0].partition("+")
        voices.append(f"{name}+{int(cents or 0) + 100}")
    chance.shuffle(voices)
    return dict(zip(evening.players, voices, strict=True))


class Track:
    """Sound is added ahead of the point that has been taken, so it can be made as it is heard."""

    def __init__(self, players: Sequence[str], condition: str, room: Rooms, seed: int) -> None:
        self._players, self._noise_db, self._room, self._seed = list(players), NOISE_DB[condition], room, seed
        self._chance = np.random.default_rng(seed)
        self._level = self._chance.uniform(-38, -24)  # leaves headroom for laughter
        self._seat_db = self._chance.permutation(np.linspace(-2.5, 2.5, len(players)))
        self._ahead: Sound = np.zeros(0)
        self.taken = 0

    def add(self, who: str, speech: Sound, start: int, db: float = 0.0) -> None:
        seat, sound = self._players.index(who), np.pad(speech, (0, ECHO))
        if self._noise_db is not None:  # the same seed gives a seat the same echoes all evening
            sound = reverberate(sound, np.random.default_rng([self._seed, seat]))
        sound *= 10 ** ((self._seat_db[seat] + db) / 20) / np.sqrt(np.mean(sound[: len(speech)] ** 2))
        at = start - self.taken
        self._reach(at + len(sound))
        self._ahead[at : at + len(sound)] += sound

    def take(self, until: int) -> Samples:
        size = max(0, until - self.taken)
        self._reach(size)
        sound, self._ahead = self._ahead[:size], self._ahead[size:]
        self.taken += size
        return (sound * 32768 * 10 ** (self._level / 20)).clip(-32768, 32767).astype(np.int16)

    def _reach(self, size: int) -> None:
        while len(self._ahead) < size:
            if self._noise_db is None:
                noise = self._chance.normal(size=STRETCH) * 10 ** (-50 / 20)
            else:
                noise = self._room.noise(STRETCH, self._chance) * 10 ** (self._noise_db / 20)
            self._ahead = np.concatenate([self._ahead, noise])


class Stage:
    """Speaks an evening's lines onto a track, and notes when."""

    def __init__(self, evening: Evening, condition: str, room: Rooms) -> None:
        self._evening, self._voices = evening, cast(evening)
        self._chance = random.Random(f"stage {evening.spec.split} {evening.spec.name}")
        self.track = Track(evening.players, condition, room, self._chance.getrandbits(32))
        self.lines: list[Line] = []
        self.quiet_from = LEAD_IN

    def start_of(self, line: Line) -> int:
        latest = self.lines[-1]["start"] if self.lines else 0
        return max(self.quiet_from + int(line["gap"] * RATE), latest, self.track.taken)

    def speak(self, line: Line) -> None:
        start, size = self.start_of(line), 0
        if line["kind"] == "laugh":
            size = int(LAUGH * RATE)
            for who in (self._evening.players * 2)[: max(4, len(self._voices))]:
                self.track.add(who, self._laughter(who, size), start)
        elif line["text"]:
            # Both engines read a lone A as the article.
            text = re.sub(r"(?<= )A\b", "eigh", line.get("say", line["text"]))
            speech = spoken(text, self._voices[line["who"]])
            size = len(speech)
            self.track.add(line["who"], speech, start, self._chance.uniform(-1.5, 1.5))
        self.lines.append(line | {"start": start, "end": start + size})
        self.quiet_from = max(self.quiet_from, start + size)

    def truth(self) -> dict[str, Any]:
        return {"voices": self._voices} | self._evening.truth(self.lines)

    def _laughter(self, who: str, size: int) -> Sound:
        texts = self._chance.choices(WORDS["both"]["laugh"], k=8)
        return np.resize(np.concatenate([unit(spoken(x, self._voices[who])) for x in texts]), size)
