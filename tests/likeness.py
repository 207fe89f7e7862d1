"""Whether a sentence came out of the loudspeaker. Vosk hears the plain voice too poorly to say."""

from contextlib import closing

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from scripts.rigs.speech import RATE
from voicegame.audio.output import chimes
from voicegame.audio.output.voices import open_voice


def likeness(sound, sentence, voice="host", speed=1.0):
    """How like the sentence the sound is, at its likest.

    It is matched a second or so at a time, as eSpeak's timing varies with what it has said before.
    """

    def spectra(samples):
        frames = sliding_window_view(samples.astype(float), 512)[::80] * np.hanning(512)
        return np.sqrt(np.abs(np.fft.rfft(frames)))[:, :128]

    with closing(open_voice()) as speaker:
        wanted = spectra(soxr.resample(speaker.render(sentence, voice, speed), chimes.RATE, RATE))
    heard = spectra(np.pad(sound, (0, len(wanted) * 80)))

    def likest(part):
        stretches = (heard[at : at + len(part)].ravel() for at in range(len(heard) - len(part)))
        return max((np.corrcoef(part.ravel(), x)[0, 1] for x in stretches if x.any()), default=0)

    return np.mean([likest(part) for part in np.array_split(wanted, max(len(wanted) * 80 // RATE, 1))])
