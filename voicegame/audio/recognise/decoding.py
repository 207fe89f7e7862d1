"""Reads one utterance: once as it comes, and again if the first look leaves a doubt.

The sound goes to Vosk with only its loudness changed, and a high voice lowered. Suppressing noise or
reverberation gains nothing, and nor does pre-emphasis.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import soxr

from .activity import FRAME, TICK, Activity, Frame, measure
from .recogniser import RATE, Decoder, Guess, Recogniser, Samples, Scores, Word, blend, weigh
from .slowing import Slowing
from .timbre import Timbre, changes, timbre

LEAD_IN = 0.5  # seconds kept from before speech was noticed
CLOSE_LEAD_IN = 0.4  # where another voice would fill them
# Vosk loses a word that has no quiet beside it, as at the ends of a recording.
HUSH = [measure(np.zeros(FRAME, np.int16))] * round(LEAD_IN / TICK)
A_GAP = 0.2  # seconds
SHORT = 6.5  # seconds

LOUDNESS = 85  # decibels: the loudest frame is brought to this, since Vosk hears faint speech badly
HEADROOM = 6  # speech that grows by more than this is decoded again from its start
CLOSEST = 12  # readings that are kept from a closer look
MISJUDGED = 0.1  # a first look whose speed was out by this much is taken again
UNSETTLED = 256  # the last samples of a resampled sound, which change when more follows


@dataclass(frozen=True)
class Listening:
    phrases: tuple[str, ...]  # none: the open vocabulary
    # Given the readings so far, the seconds of quiet that end the utterance.
    patience: Callable[[Sequence[Guess]], float] = lambda _: 0.7
    # Given the readings so far, the list to try the same sound against, if that is worth while.
    second_look: Callable[[Sequence[Guess]], tuple[str, ...]] = lambda _: ()
    # Given the voice, the few lines that a doubtful utterance could be, to try with no talk to compete.
    closer_look: Callable[[Timbre | None], tuple[str, ...]] = lambda _: ()
    # Another list for a short utterance, to be read apart from the first. Empty: the open vocabulary.
    fresh_look: Callable[[Sequence[Guess]], tuple[str, ...] | None] = lambda _: None
    # Given the words so far, the places among them where another speaker's line could begin. Each says
    # whether the words make that so plain that a gap will do, where the voices cannot be told apart.
    partings: Callable[[str], Sequence[tuple[int, bool]]] = lambda _: ()
    # Given the readings on each side of a pause, and its seconds, whether they are two lines. None: only if
    # the voice changes.
    two_lines: Callable[[Sequence[Guess], Sequence[Guess], float], bool | None] = lambda *_: False
    # How plainly the readings make one move, from 0 to 1. The speaker's best speed is found by it.
    clarity: Callable[[Sequence[Guess]], float] = lambda _: 0.0
    strict: bool = False  # whole phrases are expected, rather than their words in any order
    far: bool = False  # nobody speaks up for the host, or repeats themselves, so it takes more trouble
    keep_sound: bool = False  # each utterance is given out with its own
    speaker: str | None = None  # who is likeliest to speak: each second look at them teaches it their voice


@dataclass(frozen=True)
class Reading:
    guesses: Sequence[Guess] = ()  # none, if the sound held no words
    voice: Timbre | None = None
    words: Sequence[Word] = ()  # of the first look
    afresh: Sequence[Guess] = ()  # by the fresh look


class Decoders:
    """One for each list, and for each speaker that is being learnt. They are slow to build."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.for_anyone = lru_cache(maxsize=10)(recogniser.decoder)
        self.slowings: defaultdict[str | None, Slowing] = defaultdict(Slowing)  # by speaker
        self._for_one = lru_cache(maxsize=8)(lambda phrases, _: recogniser.decoder(phrases, True))

    def for_one(self, phrases: tuple[str, ...], speaker: str) -> Decoder:
        return self._for_one(phrases, speaker)


class Decoding:
    """The frames of one utterance, and how far Vosk has got with them."""

    def __init__(self, listening: Listening, decoders: Decoders, frames: list[Frame], zero: float) -> None:
        """`zero` is the time of the first frame."""
        self.listening, self.frames, self._zero = listening, frames, zero
        self.peak = 0.0  # the level of its loudest speech
        self.talked_over = False  # by a voice that never stops, under which a soft word may be lost
        self._decoders, self._slowing = decoders, decoders.slowings[listening.speaker]
        self._first = decoders.for_anyone(listening.phrases, listening.strict)
        self._fed = 0  # samples
        self._scores: Scores = {}
        self._read = 0  # the frames that those are of
        # These are fixed as decoding begins.
        self._start, self._scaled_for, self._speed = 0, 0.0, 1.0

    def abandon(self) -> None:
        if self._fed:
            self._first.finish()
            self._fed = 0

    def keep_up(self, activity: Activity) -> None:
        """Decodes what has come, so that little is left for the end."""
        # Beside a louder voice, what opened the utterance may turn out to be background.
        onset, lead_in = activity.onset(self.peak), CLOSE_LEAD_IN if activity.unbroken else LEAD_IN
        start = max(0, next(n for n, x in enumerate(self.frames) if x.level >= onset) - round(lead_in / TICK))
        self.talked_over |= bool(activity.unbroken)
        if self.peak > self._scaled_for + HEADROOM or (
            activity.unbroken and start > self._start + len(HUSH) / 3
        ):
            self.abandon()
        if not self._fed:
            self._start, self._scaled_for = start, self.peak
            self._speed = self._slowing.speed(timbre(self.frames))
        sound = self._sound(self._speed)[:-UNSETTLED]
        self._first.feed(sound[self._fed :])
        self._fed = len(sound)

    def read(self, activity: Activity) -> Reading:
        """The first look at all that has come."""
        voice = timbre(self.frames)
        if abs(self._speed - self._slowing.speed(voice)) > MISJUDGED:
            self.abandon()
        self.keep_up(activity)
        (self._scores, words), self._fed, self._read = self._first.finish(), 0, len(self.frames)
        begun, speed = self._zero + self._start * TICK, self._speed
        timed = [Word(text, begun + start * speed, begun + end * speed) for text, start, end in words]
        return Reading(weigh(self._scores), voice, timed)

    def runs_on(self) -> bool:
        """May a line be complete already, though the sound goes on?"""
        return bool(self._fed and self.listening.partings(self._first.so_far()))

    def parting(self, words: Sequence[Word]) -> int | None:
        """Which of the words is the first to begin another line in another voice."""
        for n, plain in self.listening.partings(" ".join(word.text for word in words)):
            stops, resumes = words[n - 1].end, words[n].start
            if (plain and resumes - stops > A_GAP) or changes(
                self.frames, self._frame(stops), self._frame(resumes)
            ):
                return n
        return None

    def ends_with(self, first: Reading, after: Reading) -> bool:
        """Is what came after a pause another line, rather than the rest of this one?"""
        if not after.words:
            return False
        stops, resumes = first.words[-1].end, after.words[0].start
        two = self.listening.two_lines(first.guesses, after.guesses, resumes - stops)
        return changes(self.frames, self._frame(stops), self._frame(resumes)) if two is None else two

    def split(self, time: float) -> "tuple[Decoding, Decoding]":
        """Each speaker's own stretch, to be read at its own loudness and speed."""
        at, listening, decoders = self._frame(time), self.listening, self._decoders
        before = Decoding(listening, decoders, self.frames[:at] + HUSH, self._zero)
        after = Decoding(listening, decoders, HUSH + self.frames[at:], self._zero + (at - len(HUSH)) * TICK)
        for decoding in (before, after):
            decoding.peak = max(frame.level for frame in decoding.frames)
        return before, after

    def _frame(self, time: float) -> int:
        return round((time - self._zero) / TICK)

    def think_again(self, first: Reading) -> Reading:
        """Whatever further looks the first calls for."""
        listening, guesses = self.listening, first.guesses
        if phrases := listening.second_look(guesses):
            guesses = self._second_look(phrases, first)
        if self._read * TICK > SHORT or (other := listening.fresh_look(guesses)) is None:
            return replace(first, guesses=guesses)
        fresh = self._decoders.for_anyone(other, False)
        fresh.feed(self._sound(self._speed, self._read))
        return replace(first, guesses=guesses, afresh=weigh(fresh.finish().scores))

    def _second_look(self, phrases: tuple[str, ...], first: Reading) -> list[Guess]:
        decoders, speaker = self._decoders, self.listening.speaker
        if self.listening.far:  # the very same sound against another list, so the scores compare
            second = decoders.for_anyone(phrases, False)
            second.feed(self._sound(self._speed, self._read))
            return weigh(self._scores | second.finish().scores)
        guesses = first.guesses
        if few := self.listening.closer_look(first.voice):
            closer = decoders.for_anyone(few, True)
            closer.feed(self._sound(self._speed, self._read)[:-UNSETTLED])
            guesses = weigh(dict(Counter(closer.finish().scores).most_common(CLOSEST)) | self._scores)
        second = decoders.for_one(phrases, speaker) if speaker else decoders.for_anyone(phrases, True)
        second.feed(self._sound(self._slowing.another(first.voice)))
        again = weigh(second.finish(remember=bool(speaker)).scores)
        if speaker:
            self._slowing.learn(self.listening.clarity(again) - self.listening.clarity(first.guesses))
        return blend(guesses, again)

    def sound(self) -> Samples:
        """As it was heard, but for its loudness."""
        return self._sound(1.0, self._read)

    def _sound(self, speed: float, stop: int | None = None) -> Samples:
        gain = 10 ** ((LOUDNESS - self._scaled_for) / 20)
        sound = np.concatenate([frame.samples for frame in self.frames[self._start : stop]]) * np.float32(
            gain
        )
        if speed != 1:
            sound = soxr.resample(sound, RATE, RATE / speed, "MQ")
        return sound.clip(-32768, 32767).astype(np.int16)
