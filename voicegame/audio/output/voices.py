"""Text to sound, a sentence at a time, in each character's voice."""

import io
import re
import sys
import textwrap
import threading
from collections import OrderedDict
from contextlib import suppress

import numpy as np
import soundfile
import soxr

from ...errors import BadInput, Trouble
from .. import models
from ..devices import system
from ..worker import Worker
from .characters import CHARACTERS, Character, disguise
from .chimes import RATE, Sound

CACHE_SAMPLES = 180 * RATE  # 16 MB
LOUDNESS = 0.065  # root mean square, for every voice; a louder host is harder to talk over
TRIED = "Not at home."  # to prove a voice, and to have its commonest line ready
MOST_TRIED = 6  # system voices
SYSTEM_CURES = {
    "win32": "Add an English voice in Settings, under Time & language, Speech. Or use --voice piper.",
    "darwin": "Add an English voice in System Settings, under Accessibility. Or use --voice piper.",
}

# A capital A is the article only where it opens a phrase and a noun could follow.
_ARTICLE = r"""((?:^|[.!?:;] |["“(])A(?= (?!(?:and|or|is|was|for|from|of|to|in|as)\b)\w\w))"""
_LONE_A = re.compile(_ARTICLE + r"|(?<![\w'’])A\b")


def sentences(text: str) -> list[str]:
    """The text in pieces that every engine reads as plain words."""
    # Control characters are commands to eSpeak, <> is markup on Windows, [[ ]] holds phonemes.
    text = " ".join("".join(c if c.isprintable() and c not in "<>[]" else " " for c in text).split())
    text = re.sub(r"\b(Mrs?|Ms|Dr)\.", r"\1", text)
    text = _LONE_A.sub(lambda match: match[1] or "eigh", text)
    pieces = (piece for whole in re.split(r"(?<=[.!?]) ", text) for piece in textwrap.wrap(whole, 300))
    return [piece for piece in pieces if re.search(r"\w", piece)]


def _decode(file: bytes, character: Character) -> Sound:
    samples, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)  # AIFF on macOS
    sound: Sound = soxr.resample(samples.mean(axis=1), rate, RATE)
    loud = np.flatnonzero(np.abs(sound) > 0.004)
    if not len(loud):
        return sound[:0]
    sound = disguise(sound[max(loud[0] - RATE // 200, 0) : loud[-1] + RATE // 100], character)
    sound *= LOUDNESS / np.sqrt(np.mean(sound**2))
    return sound


class Voice:
    def __init__(self, name: str, cure: str, *arguments: str, patience: float = 5.0) -> None:
        self.name = name
        self._cure = cure
        self._arguments = arguments
        self._patience = patience  # seconds for one sentence
        self._cache: OrderedDict[tuple[str, str, float], Sound] = OrderedDict()
        self._lock = threading.Lock()
        self._closed = False
        self._worker = Worker("output.voice_worker", *arguments)
        if (answer := self._worker.receive(3 * patience)) != ("ready",):
            self.close()
            if arguments[0] == "piper" and "DLL load failed" in answer[-1]:
                cure = f"It needs a newer Visual C++ runtime. {system.RUNTIME_CURE}"
            raise Trouble(f"The {name} voice will not start. {cure}")

    def speaks(self) -> bool:
        """A voice may be installed and yet make no sound. If so, it is closed."""
        with suppress(Trouble):
            if len(self.render(TRIED)):
                return True
        self.close()
        return False

    def cached(self, sentence: str, character: str, speed: float) -> Sound | None:
        return self._cache.get((sentence, character, speed))

    def render(self, sentence: str, character: str = "host", speed: float = 1.0) -> Sound:
        """One of `sentences(text)`, with no silence at either end."""
        key = (sentence, character, speed)
        with self._lock:
            if key not in self._cache:
                self._cache[key] = self._ask(sentence, CHARACTERS[character], speed)
            self._cache.move_to_end(key)
            sound = self._cache[key]
            while sum(len(kept) + 1000 for kept in self._cache.values()) > CACHE_SAMPLES:
                self._cache.popitem(last=False)
            return sound

    def _ask(self, sentence: str, character: Character, speed: float) -> Sound:
        self._worker.send(sentence, character.accent, speed * character.pace)
        while (answer := self._worker.receive(self._patience)) == ("ready",):
            pass
        if answer[0] != "sound" or answer[2]:
            self._worker.close()
            if not self._closed:
                self._worker = Worker("output.voice_worker", *self._arguments)  # ready for next time
        if answer[0] != "sound":
            raise Trouble(f"The {self.name} voice has stopped. {self._cure}")
        try:
            return _decode(answer[1], character)
        except soundfile.SoundFileError as error:
            raise Trouble(f"The {self.name} voice made no sound. {self._cure}") from error

    def close(self) -> None:
        self._closed = True
        self._worker.close()


def open_voice(
    name: str = "pyttsx3", *, download: bool = True, progress: models.Progress | None = None
) -> Voice:
    """`name` is pyttsx3, piper or piper:VOICE."""
    engine, _, speaker = name.partition(":")
    if name == "pyttsx3":
        cure = SYSTEM_CURES.get(sys.platform, "On Debian: sudo apt install espeak-ng")
        choices, patience = [str(rank) for rank in range(MOST_TRIED)], 5.0
    elif engine == "piper":
        if not models.has_piper():
            raise Trouble(
                "Piper is not installed. Add it with `scripts/play --voice piper`, or see the README."
                + " On a Mac, it needs macOS 13 or later." * (sys.platform == "darwin")
            )
        if system.lacks_runtime():  # before a download that would be of no use
            raise Trouble(f"{system.WITHOUT_RUNTIME} {system.RUNTIME_CURE}")
        path = models.find_piper_voice(speaker or models.PIPER_VOICE, download=download, progress=progress)
        cure = f"Delete {path} and it will be downloaded afresh."
        choices, patience = [str(path.resolve())], 15.0
    else:
        raise BadInput(f"There is no voice called {name!r}. Choose pyttsx3, piper or piper:VOICE.")
    for choice in choices:
        if (voice := Voice(name, cure, engine, choice, patience=patience)).speaks():
            return voice
    raise Trouble(f"The {name} voice makes no sound. {cure}")
