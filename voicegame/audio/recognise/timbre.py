"""What a voice is like: its pitch, and the shape of its mean spectrum. Never stored."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .activity import FRAME, TICK, Frame
from .recogniser import RATE

Timbre = tuple[float, ...]  # the logarithm of the pitch, then cepstral coefficients

LOWEST, HIGHEST = 70, 450  # hertz
PERIODIC = 0.5  # how like itself a frame must be, a period later, to have a pitch
LOUD = 15  # decibels under the peak
PAUSE = 0.45  # seconds
BANDS, COEFFICIENTS = 32, 20
FEWEST = 3  # frames with a pitch

HEARD_OUT = round(1 / TICK)  # frames that are compared, on each side of a change of voice
OTHER_PITCH = 0.3  # between the logarithms: about five semitones
OTHER_LOUDNESS = 9  # decibels

_WINDOW = np.hanning(FRAME)
_TAPER = np.correlate(_WINDOW, _WINDOW, "full")[FRAME - 1 :] / (_WINDOW @ _WINDOW)
_LAGS = np.arange(RATE // HIGHEST, RATE // LOWEST)
_MELS = np.log1p(np.fft.rfftfreq(2 * FRAME, 1 / RATE) / 700)
_CENTRES, _STEP = np.linspace(np.log1p(100 / 700), np.log1p(5000 / 700), BANDS, retstep=True)
_FILTERS = (1 - abs(_MELS[:, None] - _CENTRES) / _STEP).clip(0)
_COSINES = np.cos(np.pi / BANDS * np.outer(np.arange(BANDS) + 0.5, np.arange(1, COEFFICIENTS + 1))) / BANDS


def timbre(frames: Sequence[Frame]) -> Timbre | None:
    """Of the longest stretch between pauses, as another speaker may follow. None if it has no pitch."""
    loud = _loud(frames)
    stretch = max(np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE / TICK) + 1), key=len)
    pitches, power = _voiced([frames[n] for n in stretch])
    if len(pitches) < FEWEST:
        return None
    shape = np.log(power @ _FILTERS).mean(axis=0) @ _COSINES
    return (float(np.median(pitches)), *shape.tolist())


def changes(frames: Sequence[Frame], at: int, resumes: int) -> bool:
    """Is the voice that `resumes` at one frame another than the one that stopped `at` an earlier?

    In a word or two, the shape of the spectrum tells what was said rather than who said it. So this goes by
    pitch and loudness alone, which find about two changes in three, and one in twenty where there is none.
    """
    sides = frames[max(at - HEARD_OUT, 0) : at], frames[resumes : resumes + HEARD_OUT]
    if not all(sides):
        return False
    before, after = (max(frame.level for frame in side) for side in sides)
    if abs(before - after) > OTHER_LOUDNESS:
        return True
    one, other = (_voiced([side[n] for n in _loud(side)])[0] for side in sides)
    enough = min(len(one), len(other)) >= FEWEST
    return enough and bool(abs(np.median(one) - np.median(other)) > OTHER_PITCH)


def _loud(frames: Sequence[Frame]) -> NDArray[np.intp]:
    levels = np.array([frame.level for frame in frames])
    return np.flatnonzero(levels > levels.max() - LOUD)


def _voiced(frames: Sequence[Frame]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Of those that have a pitch: its logarithm, and their spectrum."""
    power = abs(np.fft.rfft([frame.samples * _WINDOW for frame in frames], 2 * FRAME)) ** 2 + 1
    echoes = np.fft.irfft(power)
    likeness = echoes[:, _LAGS] / echoes[:, :1] / np.sqrt(_TAPER[_LAGS])
    voiced = likeness.max(axis=1) > PERIODIC
    return np.log(RATE / _LAGS[likeness[voiced].argmax(axis=1)]), power[voiced]
