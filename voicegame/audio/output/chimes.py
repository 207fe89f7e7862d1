"""Short chimes, each with a tune of its own."""

import functools

import numpy as np
from numpy.typing import NDArray

RATE = 22_050  # of all that the mouth says
Sound = NDArray[np.float32]

BELL = (1.0, 0.25, 0.08)  # the strength of each harmonic
WOOD = (1.0, 0.5, 0.1)
BASSOON = (0.6, 1.0, 0.7, 0.5, 0.3)  # rich enough for a small loudspeaker to carry

# Timbre, seconds from note to note, seconds that each rings, MIDI notes.
TUNES = {
    "hit": (BELL, 0.07, 0.16, (76, 83)),
    "miss": (WOOD, 0.09, 0.13, (62, 57)),
    "family": (BELL, 0.09, 0.35, (72, 76, 79, 84)),
    "wolf": (BASSOON, 0.19, 0.3, (45, 48, 52, 51)),
    "turn": (BELL, 0.0, 0.2, (81,)),
}


@functools.cache
def sound(name: str) -> Sound:
    timbre, step, ring, notes = TUNES[name]
    time = np.arange(round(ring * RATE)) / RATE
    envelope = np.minimum(time / 0.006, 1) * (1 - time / ring) ** 2  # no click at either end
    stride = round(step * RATE)
    tune = np.zeros(stride * (len(notes) - 1) + len(time), np.float32)
    for place, note in enumerate(notes):
        phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
        for harmonic, strength in enumerate(timbre, 1):
            tune[place * stride :][: len(time)] += strength * envelope * np.sin(harmonic * phase)
    tune *= 0.18 / np.abs(tune).max()
    return tune
