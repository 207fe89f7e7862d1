"""Finds the Vosk model and Piper's voices, and downloads each once if it must."""

import importlib.util
import os
import re
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs

from ..errors import BadInput, Trouble

MODEL = "vosk-model-small-en-us-0.15"
MODEL_SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
MODEL_ADDRESSES: Sequence[str] = (
    f"https://alphacephei.com/vosk/models/{MODEL}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{MODEL}.zip",
)
PIPER_VOICE = "en_US-ljspeech-medium"
PIPER_ADDRESS = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
CHECKOUT = Path(__file__).resolve().parents[2] / "models"
TIMEOUTS = (4, 20)  # seconds to connect, and to wait for more bytes

Progress = Callable[[float], object]  # is told how much of a download has come, from 0 to 1


def cache() -> Path:
    return platformdirs.user_cache_path("voicegame", appauthor=False)


def is_model(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in ("am/final.mdl", "final.mdl"))


def find_model(named: Path | None = None, *, download: bool = True) -> Path:
    for source, folder in (("--model", named), ("VOICEGAME_MODEL", os.environ.get("VOICEGAME_MODEL"))):
        if folder:
            if not is_model(path := Path(os.path.expanduser(folder))):
                raise BadInput(
                    f"{source} names {folder}, which is not a Vosk model. "
                    "Name the unzipped folder that holds am and conf."
                )
            return path
    for path in (CHECKOUT / MODEL, *sorted(CHECKOUT.glob("*")), cache() / MODEL):
        if is_model(path):
            return path
    if not download:
        raise Trouble(f"There is no speech model yet. `voicegame play` downloads it. Or: {_by_hand()}")
    return download_model(cache())


def download_model(store: Path) -> Path:
    """Unzips aside and then renames, so that a model is there whole or not at all."""
    print("Downloading the speech model, once only (41 MB).", file=sys.stderr)
    try:
        store.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=store, prefix=".download-") as scratch:
            with zipfile.ZipFile(_fetch(MODEL_ADDRESSES, Path(scratch, "zip"), MODEL_SHA256)) as archive:
                archive.extractall(scratch)
            if not is_model(store / MODEL):  # another host may have got there first
                if (store / MODEL).exists():
                    (store / MODEL).rename(Path(scratch, "broken"))
                Path(scratch, MODEL).rename(store / MODEL)
    except OSError as error:
        raise Trouble(f"The speech model could not be downloaded: {_why(error)}. {_by_hand()}") from error
    return store / MODEL


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def must_fetch(voice: str) -> bool:
    """Would this name for --voice mean a download?"""
    engine, _, name = voice.partition(":")
    try:
        if engine == "piper" and has_piper():
            find_piper_voice(name or PIPER_VOICE, download=False)
    except Trouble as trouble:
        return not isinstance(trouble, BadInput)
    return False


def find_piper_voice(name: str, *, download: bool = True, progress: Progress | None = None) -> Path:
    """With `progress`, nothing is printed: a game is going on."""
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w{1,60})-(x_low|low|medium|high)", name)
    if not parts:
        raise BadInput(f"{name!r} is not the name of a Piper voice. One is en_US-ljspeech-medium.")
    files = (f"{name}.onnx.json", f"{name}.onnx")
    for store in (CHECKOUT, cache()):
        if all((store / file).is_file() for file in files):
            return store / files[1]
    if not download:
        raise Trouble(
            f"The Piper voice {name} is not here yet. `voicegame --voice piper:{name}` downloads it."
        )
    folder = "/".join([PIPER_ADDRESS, *parts.group(2, 1, 3, 4)])
    if not progress:
        print(f"Downloading the Piper voice {name}, once only.", file=sys.stderr)
    try:
        store.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=store, prefix=".download-") as scratch:
            for file, told in zip(files, (lambda _: None, progress), strict=True):
                _fetch([f"{folder}/{file}"], Path(scratch, file), progress=told)
            for file in files:
                Path(scratch, file).replace(store / file)
    except OSError as error:
        raise Trouble(
            f"The Piper voice {name} could not be downloaded: {_why(error)}. "
            f"Check its name and the internet connection, or put its two files in {store}."
        ) from error
    return store / files[1]


class _Bar:
    """Stands in for the progress bar that pooch would draw."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._come, self.total = progress, 0, 0

    def update(self, count: int) -> None:
        self._come += count
        if self.total:
            self._progress(min(self._come / self.total, 1.0))

    def reset(self) -> None:
        self._come = 0

    def close(self) -> None:
        """There is nothing to clear away."""


def _fetch(
    addresses: Sequence[str], path: Path, sha256: str | None = None, progress: Progress | None = None
) -> Path:
    import pooch  # slow to import, and needed once in a lifetime

    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(
        progressbar=_Bar(progress) if progress else True, chunk_size=1 << 16, timeout=TIMEOUTS
    )
    failure = OSError()
    for address in addresses:
        try:
            return Path(pooch.retrieve(address, sha256, path.name, path.parent, downloader=downloader))
        except ValueError:
            failure = OSError(0, "the file arrived damaged")
        except OSError as error:
            failure = error
    raise failure


def _why(error: OSError) -> str:
    return error.strerror or "the server did not send it"


def _by_hand() -> str:
    return f"Unzip {MODEL_ADDRESSES[0]} into {cache()}, or name a model's folder with --model."
