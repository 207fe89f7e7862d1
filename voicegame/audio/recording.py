"""A recording, read as if it came from the microphone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ..errors import BadInput
from .recogniser import RATE, Samples

LONGEST_HOURS = 6
RATES = range(4_000, 384_001)
CURE = "Give a WAV, FLAC or Ogg recording."


def blocks(path: Path) -> Iterator[Samples]:
    """16 kHz mono blocks of about 30 ms. A bad file is refused here, before the first block is asked for."""
    if not path.is_file():
        raise BadInput(f"There is no file {path}. {CURE}")
    try:
        file = soundfile.SoundFile(path)
    except (soundfile.SoundFileError, OSError, TypeError) as error:  # TypeError: a headerless .raw
        raise BadInput(f"Cannot read {path} as sound. {CURE}") from error
    if file.samplerate not in RATES:
        file.close()
        raise BadInput(f"{path} has {file.samplerate} samples a second. Save it again at {RATE}.")
    if file.frames > LONGEST_HOURS * 3600 * file.samplerate:
        file.close()
        raise BadInput(f"{path} is over {LONGEST_HOURS} hours long, or was cut off. Save a shorter part.")
    return _read(file, path)


def _read(file: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
    size, last = file.samplerate // 32, False
    with file:
        while not last:
            try:
                block = file.read(size, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise BadInput(f"{path} is damaged part of the way through. Save it again.") from error
            last = len(block) < size
            mono = np.nan_to_num(block).clip(-1, 1).mean(axis=1)
            if file.samplerate != RATE:
                mono = resampler.resample_chunk(mono, last)
            yield (mono * 32768).clip(-32768, 32767).astype(np.int16)
