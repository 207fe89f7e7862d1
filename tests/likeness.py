"""Whether a sentence came out of the loudspeaker. Vosk hears the plain voice too poorly to say."""

from contextlib import closing

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from scripts.rigs.speech import RATE
from voicegame.audio.output import chimes
from voicegame.audio.output.voices import open_voice


def likeness(sound, sentence, voice="host", speed=1.0):
    """How like the sentence the likest stretch of the sound is."""

    def spectra(samples):
        frames = sliding_window_view(samples.astype(float), 512)[::80] * np.hanning(512)
        return np.sqrt(np.abs(np.fft.rfft(frames)))[:, :128]

    with closing(open_voice()) as speaker:
        wanted = spectra(soxr.resample(speaker.render(sentence, voice, speed), chimes.RATE, RATE))
    heard = spectra(np.pad(sound, (0, len(wanted) * 80)))
    stretches = (heard[at : at + len(wanted)].ravel() for at in range(len(heard) - len(wanted)))
    return max(
        (np.corrcoef(wanted.ravel(), stretch)[0, 1] for stretch in stretches if stretch.any()), default=0
    )
