"""A recording, read as if it came from the microphone."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import numpy as np
import soundfile
import soxr

from ...errors import BadInput
from ..devices.channels import Mixer
from ..recognise.recogniser import RATE, Samples

LONGEST_HOURS = 6
RATES = range(4_000, 384_001)
MOST_PIPED = 1_000_000_000  # bytes
HEADERS = (b"RIFF", b"RF64", b"FORM", b"fLaC", b"OggS", b"ID3", b"\xff")
CURE = "Give a WAV, FLAC or Ogg recording."


def blocks(path: Path) -> Iterator[Samples]:
    """16 kHz mono blocks of about 30 ms. A bad file is refused here, before the first block is asked for.

    The path may be a pipe, or "-" for standard input.
    """
    with ExitStack() as stack:
        source: Path | IO[bytes] = path
        if str(path) == "-" or path.is_fifo():
            source = stack.enter_context(tempfile.TemporaryFile())
            _drain(path, source)
        elif not path.is_file():
            raise BadInput(f"There is no file {path}. {CURE}")
        try:
            file = stack.enter_context(soundfile.SoundFile(source, "r"))
        except (soundfile.SoundFileError, OSError, TypeError) as error:  # TypeError: a headerless .raw
            raise BadInput(f"Cannot read {path} as sound. {CURE}") from error
        if file.samplerate not in RATES:
            raise BadInput(f"{path} has {file.samplerate} samples a second. Save it again at {RATE}.")
        if file.frames > LONGEST_HOURS * 3600 * file.samplerate:
            cure = "Save a shorter part." if source is path else "Save it as a file, or pipe it as WAV."
            raise BadInput(f"{path} is over {LONGEST_HOURS} hours long, or does not give its length. {cure}")
        return _read(file, path, stack.pop_all())


def _drain(path: Path, copy: IO[bytes]) -> None:
    """A sound file is read out of order, which a pipe does not allow."""
    with open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb") as pipe:
        chunk = b"" if pipe.isatty() else pipe.read(4)
        if not chunk.startswith(HEADERS):
            raise BadInput(f"{'No sound file' if chunk else 'Nothing'} came through the pipe {path}. {CURE}")
        while chunk:
            copy.write(chunk)
            if copy.tell() > MOST_PIPED:
                raise BadInput(
                    f"Over {MOST_PIPED / 1e9:g} GB came through the pipe {path}. Save it as a file."
                )
            chunk = pipe.read(1 << 20)
    copy.seek(0)


def _read(file: soundfile.SoundFile, path: Path, opened: ExitStack) -> Iterator[Samples]:
    mixer = Mixer(file.channels, file.samplerate)
    resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
    size, last = file.samplerate // 32, False
    with opened:
        while not last:
            try:
                block = file.read(size, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise BadInput(f"{path} is damaged part of the way through. Save it again.") from error
            last = len(block) < size
            mono = mixer.mono(np.nan_to_num(block).clip(-1, 1))
            if file.samplerate != RATE:
                mono = resampler.resample_chunk(mono, last)
            yield (mono * 32768).clip(-32768, 32767).astype(np.int16)
