"""The sound of the wolf and of each computer player, made from whatever one voice there is.

Speech is cut into its single pulses, which are laid out again at another pitch (the method is called PSOLA).
So the pitch and the size of the throat are chosen apart, and a character is the same with any engine.
"""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

from .chimes import RATE, Sound

HOP = RATE // 100
WINDOW = 1024
PITCHES = (55, 420)  # Hz, of any voice that we start from
UNVOICED_STEP = RATE // 200


@dataclass(frozen=True)
class Character:
    accent: str  # eSpeak's name for a voice
    pitch: float | None = None  # Hz; None leaves the voice as it is
    throat: float = 1.0  # how high it resonates: a man's is 1, a woman's 1.15
    pace: float = 1.0
    lilt: float = 1.0  # how far the pitch rises and falls
    quaver: float = 0.0  # as a share of the pitch
    growl: float = 0.0  # how much weaker every other pulse is


# The pitches are three semitones or more apart, and leave room for a host near 100 Hz or 210 Hz.
CHARACTERS = {
    "host": Character("en"),
    "wolf": Character("en-gb-x-rp+m1", 62, throat=0.86, pace=0.86, growl=0.35),
    "bot 0": Character("en-gb-x-gbclan+m3", 298, throat=1.22, pace=1.08),  # a cheeky lad
    "bot 1": Character("en-gb-x-rp+f4", 250, throat=1.1, pace=0.93, lilt=1.5, quaver=0.045),  # a grand lady
    "bot 2": Character("en+f2", 176, throat=1.24, pace=0.84, lilt=0.55),  # a sleepy dreamer
    "bot 3": Character("en-gb-scotland+m3", 81, throat=0.95, pace=0.96),  # an old sea captain
    "bot 4": Character("en-us+f3", 355, throat=1.33, pace=1.15, lilt=1.2),  # an excitable girl
    "bot 5": Character("en-us+m2", 120, throat=1.03, pace=1.12, lilt=0.8),  # a professor
    "bot 6": Character("en-029+f5", 148, throat=1.09, pace=0.9, lilt=0.8, quaver=0.03),  # a fortune-teller
}


def pitches(sound: Sound) -> NDArray[np.float64]:
    """In Hz, for each hundredth of a second. It is 0 where the sound has none."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, WINDOW // 2), WINDOW)[::HOP]
    taper = np.hanning(WINDOW)
    shortest, longest = RATE // PITCHES[1], RATE // PITCHES[0]

    def likeness(windows: NDArray[np.float64]) -> NDArray[np.float64]:
        power = np.abs(np.fft.rfft(windows, 2 * WINDOW)) ** 2
        power[..., 2 * WINDOW * 1200 // RATE :] = 0  # the hiss of consonants
        alike = np.fft.irfft(power)[..., :longest]
        return np.asarray(alike / (alike[..., :1] + 1e-3))

    lags = np.arange(shortest, longest)
    alike = (likeness(frames * taper) / likeness(taper))[:, shortest:]
    best = (alike - 0.06 * np.log2(lags)).argmax(axis=1)  # two periods are as alike as one
    voiced = alike[np.arange(len(best)), best] > 0.55
    if voiced.any():  # again, now that a leap of an octave can be told
        best = (alike - 0.25 * np.abs(np.log2(lags / np.median(lags[best[voiced]])))).argmax(axis=1)
    return np.where(voiced, RATE / lags[best], 0.0)


def disguise(sound: Sound, character: Character) -> Sound:
    """The same words, taking the same time."""
    track = pitches(sound) if character.pitch else np.zeros(0)
    if not character.pitch or not track.any():
        return sound
    usual = float(np.median(track[track > 0]))
    shrink = character.throat / (usual / 100) ** 0.19  # a higher voice comes from a smaller throat already
    source = np.pad(soxr.resample(sound, RATE * shrink, RATE), WINDOW)
    pulses = np.round(_pulses(sound, track) / shrink).astype(int) + WINDOW
    made = np.zeros(len(sound) + 2 * WINDOW, np.float32)
    at, count = 0.0, 0
    while at < len(sound):
        here = round(at / shrink) + WINDOW
        if pitch := track[round(at) // HOP]:
            here, reach = pulses[np.abs(pulses - here).argmin()], round(RATE / pitch / shrink)
            tune = np.clip((pitch / usual) ** character.lilt, 0.7, 1.5)
            step = RATE / (character.pitch * tune * (1 + character.quaver * np.sin(at / RATE * 38)))
            strength = np.sqrt(step / reach) * (1 - character.growl * (count % 2))
            reach = min(reach, round(1.5 * step))
        else:
            reach, step, strength = UNVOICED_STEP, UNVOICED_STEP, 1.0
        grain = source[here - reach : here + reach] * np.hanning(2 * reach)
        made[WINDOW + round(at) - reach :][: 2 * reach] += strength * grain
        at, count = at + step, count + 1
    return made[WINDOW:-WINDOW]


def _pulses(sound: Sound, track: NDArray[np.float64]) -> NDArray[np.int64]:
    """Where each period has its peak."""
    smooth = np.convolve(sound, np.hanning(25), "same")
    smooth *= np.sign(np.sum(smooth**3))
    found: list[int] = []
    at = 0
    while at < len(sound):
        if pitch := track[at // HOP]:
            period = round(RATE / pitch)
            following = bool(found) and at - found[-1] < period
            found.append(at + int(smooth[at : at + (period // 2 if following else period)].argmax()))
            at = found[-1] + period * 3 // 4
        else:
            at += HOP // 2
    return np.array(found or [0])
