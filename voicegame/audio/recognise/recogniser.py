"""Vosk: sound in, weighted readings out."""

import json
import math
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import chdir, suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import Trouble

# Vosk imports `requests`, at 16 MB, only for a downloader of its own that we never use. It gets an empty one.
_empty = ModuleType("requests")
sys.modules.setdefault("requests", _empty)
import vosk  # noqa: E402

if sys.modules["requests"] is _empty:
    del sys.modules["requests"]

RATE = 16_000
Samples = NDArray[np.int16]
Guess = tuple[str, float]  # words and their weight; a list of them is best first, and sums to 1
Scores = dict[str, float]  # words and their log likelihood, comparable for the same sound

ALTERNATIVES = 60
# The stock beams keep too few rivals to show what is in doubt. Wider ones than these gain nothing.
SETTINGS = {"beam": 12, "lattice-beam": 6, "max-active": 3000, "frames-per-chunk": 51}
# Vosk lets any word follow any other, at little cost. Words that nobody can say, added to a list in this
# proportion, take most of that chance away. It then hears the list's own phrases better, and sooner.
BALLAST, UNSAYABLE = 15, "<s>"
RUN_OUT = 0.75  # seconds that Vosk must be fed past the last word, if it is not told that the sound has ended
NEEDED = (
    *("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "ivector/final.ie", "ivector/splice.conf"),
    *("graph/HCLr.fst", "graph/Gr.fst", "graph/phones/word_boundary.int"),
)
# Vosk reports any other file that was cut short, but crashes on HCLr.fst. In our model, these are the sizes.
GRAPH_BYTES = {24_013_795: 22_416_994}  # of Gr.fst, and so of HCLr.fst


class Word(NamedTuple):
    text: str
    start: float  # seconds
    end: float


class Decoded(NamedTuple):
    scores: Scores
    words: tuple[Word, ...]  # of the best reading, timed from the start of the stretch


class Decoder:
    """Reads one stretch of speech after another, against one phrase list."""

    def __init__(self, model: vosk.Model, phrases: tuple[str, ...]) -> None:
        # An empty list would crash Vosk.
        grammar = [json.dumps(phrases, ensure_ascii=False)] if phrases else []
        self._vosk = vosk.KaldiRecognizer(model, RATE, *grammar)
        self._vosk.SetMaxAlternatives(ALTERNATIVES)
        self._vosk.SetWords(True)
        self._quiet = np.zeros(1, np.int16)
        self._fed = self._begun = 0  # samples: Vosk's clock runs on from one stretch to the next

    def feed(self, samples: Samples) -> None:
        self._vosk.AcceptWaveform(samples.tobytes())
        self._quiet, self._fed = samples[-RATE // 8 :], self._fed + len(samples)

    def so_far(self) -> str:
        """The likeliest words, about half a second behind the sound."""
        return str(json.loads(self._vosk.PartialResult()).get("partial", ""))

    def finish(self, remember: bool = False) -> Decoded:
        """The readings of all that was fed. The next stretch starts afresh, or else adapted to this voice."""
        if remember:
            self.feed(np.resize(self._quiet, int(RUN_OUT * RATE)))
        result = self._vosk.Result() if remember else self._vosk.FinalResult()
        readings = json.loads(result).get("alternatives", [])
        begun, self._begun = self._begun / RATE, self._fed
        best = readings[0].get("result", ()) if readings else ()
        return Decoded(
            {reading["text"].strip(): reading["confidence"] for reading in reversed(readings)},
            tuple(Word(x["word"], x["start"] - begun, x["end"] - begun) for x in best),
        )


def weigh(scores: Scores) -> list[Guess]:
    if not any(scores):
        return []
    best = max(scores.values())
    weights = {text: math.exp(score - best) for text, score in scores.items()}
    total = sum(weights.values())
    return sorted(((text, weight / total) for text, weight in weights.items()), key=lambda guess: -guess[1])


def blend(*lists: Sequence[Guess]) -> list[Guess]:
    """The scores of different sounds do not compare, so each list has an equal say."""
    weights: Counter[str] = Counter()
    for guesses in filter(None, lists):
        weights.update(dict(guesses))
    best = weights.most_common(ALTERNATIVES)
    total = sum(weight for _, weight in best)
    return [(text, weight / total) for text, weight in best]


class Recogniser:
    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-3)
        cure = "Delete it to download it again, or name a small Vosk model with --model."
        for name in NEEDED:
            if not _size(model_folder / name):
                raise Trouble(f"The speech model in {model_folder} has no {name}. {cure}")
        if _size(model_folder / "graph/HCLr.fst") < GRAPH_BYTES.get(_size(model_folder / "graph/Gr.fst"), 0):
            raise Trouble(f"The speech model in {model_folder} was cut short. {cure}")
        try:
            with tempfile.TemporaryDirectory(prefix="voicegame-", ignore_cleanup_errors=True) as private:
                _mirror(model_folder.resolve(), Path(private))
                with chdir(private):  # on Windows, Kaldi cannot open a path with an accent
                    self._model = vosk.Model(".")
        except Exception as error:  # Vosk raises nothing narrower
            raise Trouble(f"The speech model in {model_folder} would not load. {cure}") from error
        self.knows = lru_cache(maxsize=4096)(self._knows)

    def _knows(self, word: str) -> bool:
        return word.isprintable() and bool(self._model.vosk_model_find_word(word) > 0)

    def decoder(self, phrases: tuple[str, ...], strict: bool = False) -> Decoder:
        """With no phrases, the open vocabulary. A `strict` one seldom strays from its phrases."""
        if strict and phrases and self.knows(UNSAYABLE):
            size = sum(phrase.count(" ") + 2 for phrase in phrases)
            phrases = (*phrases, (f"{UNSAYABLE} " * (BALLAST * size)).rstrip())
        return Decoder(self._model, phrases)

    def transcribe(self, samples: Samples) -> list[Guess]:
        """With the open vocabulary, for learning names."""
        decoder = self.decoder(())
        decoder.feed(samples)
        return weigh(decoder.finish().scores)


def _size(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def _mirror(model: Path, private: Path) -> None:
    """Vosk takes its settings only from the model's folder, which is not ours to change."""
    for part in model.iterdir():
        if part.name in ("am", "graph", "ivector"):
            with suppress(OSError):  # Windows allows links only to some users
                (private / part.name).symlink_to(part, target_is_directory=True)
            if not (private / part.name).is_dir():
                shutil.copytree(part, private / part.name, copy_function=shutil.copyfile)
    (private / "conf").mkdir()
    for file in (model / "conf").iterdir():
        shutil.copyfile(file, private / "conf" / file.name)
    with (private / "conf/model.conf").open("a") as conf:
        conf.writelines(f"\n--{name}={value}" for name, value in SETTINGS.items())
