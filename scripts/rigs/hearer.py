"""Speaks to a table through the real ear, with no sound device."""

import re

import numpy as np

from scripts.rigs.acoustics import Rooms
from scripts.rigs.speech import spoken
from voicegame.audio.models import find_model
from voicegame.audio.recognise.recogniser import RATE, Recogniser
from voicegame.loop.inputs import Spoken
from voicegame.loop.listener import Recording

# flite reads these as abbreviations.
SPELT_OUT = {r"\bMr\b": "Mister", r"\bMrs\b": "Missus", r"\bMiss\b": "miss", r"\bok\b": "okay"}


class Hearer:
    def __init__(self, recogniser=None):
        self.recogniser = recogniser or Recogniser(find_model())
        self._rooms = Rooms([np.ones(1)], [])
        self.heard = []  # the best readings of the last line

    def say(self, table, text, voice):
        """Close up. Returns all that the host said."""
        for short, full in SPELT_OUT.items():
            text = re.sub(short, full, text)
        sound = self._rooms.place(spoken(text, voice), "close", len(text))
        listener = Recording(self.recogniser, iter(np.array_split(sound, len(sound) * 10 // RATE)))
        said, self.heard = [], []
        while not listener.ended:
            listener.listen_for(table.host)
            if isinstance(heard := listener.next(), Spoken):
                utterance = heard.utterance
                if listener.ear.commit(utterance) and utterance.guesses:
                    self.heard.append([x[0][0] for x in (utterance.guesses, utterance.afresh) if x])
                    said.append(table.hear(*utterance.guesses, sound=heard.sound))
        return " ".join(filter(None, said))
