"""Cuts a stream of sound into utterances, and reads each.

Speech is decoded as it comes. At each short pause the readings so far say how long to wait for more.
An utterance is given out once that wait is over, but speech that resumes before it is committed reopens it.
A line whose words are complete is given out as soon as another voice follows it, pause or no pause.
At a real table, what follows a pause is first read alone, and joined on only if it is more of the same line.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .activity import FRAME, TICK, Activity, Frame, measure
from .decoding import HUSH, Decoders, Decoding, Listening, Reading
from .recogniser import RATE, Guess, Recogniser, Samples, Word
from .timbre import Timbre

__all__ = ["RATE", "Ear", "Listening", "Utterance"]

# In seconds.
PAUSE = 0.25  # the quiet after which the words so far are read
# A reading that proves too early is done all over again, so only a line as long as an ask gets one sooner.
BRIEF_PAUSE = 0.15
AS_LONG_AS_AN_ASK = 1.1, 3.5
SECOND_THOUGHTS = 0.5  # further looks wait for this much quiet, since the speaker may yet go on
SIZED_UP = 0.6  # by now its loudness and pitch are roughly known
LONG_WAIT = 1.2
LONGEST_PAUSE = 3.2  # nothing is reopened after this
LOOK_AGAIN = 1.5  # after a line seemed complete, but the same voice went on
LONGEST_ASIDE = 2.6  # that a line is set aside for, while what follows it is still being said
HARD_ON = 0.15  # a voice that follows sooner may have covered the last word
LONGEST_UTTERANCE = 15.0  # longer talk is cut here, and the rest is a new utterance

BATCH = 6  # frames decoded at a time
# In decibels over the room.
FAINT = 8
CLEAR = 28  # under which a brief pause may be only a soft syllable


@dataclass(frozen=True)
class Utterance:
    guesses: Sequence[Guess]  # none, if the sound held no words
    pause: float  # since the last one that was committed
    began: float
    ended: float
    at: float  # when the wait for more is over; all three are on the ear's clock
    clearness: float  # decibels by which it stood out from the room
    voice: Timbre | None
    afresh: Sequence[Guess] = ()  # its readings by the fresh look
    talked_over: bool = False  # another voice may have hidden a soft word
    words: Sequence[Word] = ()  # of its first reading, on the ear's clock
    then: Sequence[Word] = ()  # what another voice went on to say, if that is what ended it
    joined: Sequence[Guess] = ()  # and the readings of the two together
    sound: Samples | None = field(default=None, compare=False, repr=False)


@dataclass
class _Speech:
    """The utterance in the making."""

    decoding: Decoding
    began: float
    hasty: bool  # may it still be read after a brief pause?
    quiet: float = 0.0
    reading: Reading = Reading()  # noqa: RUF009  # frozen
    patience: float | None = None  # None until the latest words are read
    weighed: bool = False  # have they had all their looks?
    given: Utterance | None = None
    looked_at: float = -math.inf  # when it was last read without a pause
    earlier: "_Speech | None" = None  # what came before a pause, until it is known whether this is more of it

    def take(self, reading: Reading, weighed: bool) -> None:
        if not weighed or reading.guesses is not self.reading.guesses:
            self.patience = min(self.decoding.listening.patience(reading.guesses), LONGEST_PAUSE)
        self.reading, self.weighed = reading, weighed


class Ear:
    def __init__(self, recogniser: Recogniser, ahead: float = 0.0) -> None:
        """An utterance is given out `ahead` seconds early, to get its reply ready in the closing quiet."""
        self._decoders, self._ahead = Decoders(recogniser), ahead
        self._listening = Listening(())
        self._lead_in: deque[Frame] = deque(maxlen=len(HUSH))
        self._speech: _Speech | None = None
        self.rewind()

    def rewind(self) -> None:
        """For another recording, in another room."""
        self.drop()
        self._activity = Activity()
        self._fed = 0
        self._rest: Samples = np.zeros(0, np.int16)
        self._committed: Utterance | None = None
        self._reopened: deque[Utterance] = deque(maxlen=32)

    @property
    def clock(self) -> float:
        """Seconds of sound fed."""
        return self._fed / RATE

    @property
    def talking(self) -> bool:
        speech = self._speech
        return speech is not None and speech.given is None

    def listen_for(self, listening: Listening) -> None:
        """Takes effect from the next utterance."""
        self._listening = listening

    def commit(self, utterance: Utterance) -> bool:
        """Call as the reply starts. False: the speaker went on, and a longer utterance will replace this."""
        if utterance in self._reopened:
            return False
        if self._committed is None or utterance.at > self._committed.at:
            self._committed = utterance
        return True

    def feed(self, block: Samples) -> list[Utterance]:
        sound = np.concatenate([self._rest, block])
        self._fed -= len(self._rest)
        whole = len(sound) // FRAME * FRAME
        heard = []
        for frame in sound[:whole].reshape(-1, FRAME):
            self._fed += FRAME
            heard += self._step(measure(frame))
        self._rest = sound[whole:]
        self._fed += len(self._rest)
        return heard

    def flush(self) -> list[Utterance]:
        """The input has ended: give out what is open."""
        speech, self._speech = self._speech, None
        if speech is None or speech.given:
            return []
        if speech.patience is None:
            speech.decoding.frames += HUSH
            self._read(speech)
        self._think_again(speech)
        return [self._utterance(x) for x in (speech.earlier, speech) if x]

    def drop(self) -> None:
        """Discard the open utterance."""
        speech, self._speech = self._speech, None
        self._lead_in.clear()
        if speech:
            speech.decoding.abandon()

    def _step(self, frame: Frame) -> list[Utterance]:
        speaking = self._activity.speaking(frame, self.talking, brisk=self._listening.far)
        self._settle(speaking)
        earlier = self._set_aside() if speaking else None
        if speaking and not self._speech:
            listening = self._listening
            lead_in = [*HUSH[len(self._lead_in) :], *self._lead_in]
            decoding = Decoding(listening, self._decoders, lead_in, self.clock - (len(lead_in) + 1) * TICK)
            self._speech = _Speech(decoding, self.clock - TICK, hasty=not listening.far, earlier=earlier)
        self._lead_in.append(frame)
        if not (speech := self._speech):
            return []
        decoding = speech.decoding
        decoding.frames.append(frame)
        if speech.earlier:
            speech.earlier.decoding.frames.append(frame)
            speech.earlier.quiet += TICK
        speech.quiet = 0 if speaking else speech.quiet + TICK
        if speaking:
            speech.patience, decoding.peak = None, max(decoding.peak, frame.level)
        if len(decoding.frames) * TICK >= LONGEST_UTTERANCE:
            self._lead_in.clear()
            return self.flush()
        if speech.patience is None:
            self._follow(speech)
            if finished := [*self._take_up_earlier(speech), *self._parted()]:
                return finished
            if self._speech is not speech:
                return []
        if speech.given or speech.patience is None:
            return []
        ahead = 0 if decoding.listening.far else self._ahead  # at a real table few lines get a reply
        if speech.quiet >= min(SECOND_THOUGHTS, speech.patience - ahead):
            self._think_again(speech)
        if speech.quiet < speech.patience - ahead:
            return []
        tail = decoding.frames[-round((speech.quiet - PAUSE) / TICK) :]
        if speech.quiet > LONG_WAIT and max(x.level for x in tail) > self._activity.room + FAINT:
            self._read(speech)  # the word that was waited for may have been too soft to count as speech
            self._think_again(speech)
        speech.given = self._utterance(speech, min(max(speech.patience - speech.quiet, 0), ahead))
        return [speech.given]

    def _follow(self, speech: _Speech) -> None:
        length, (least, most) = self.clock - speech.began, AS_LONG_AS_AN_ASK
        clear = speech.decoding.peak > self._activity.room + CLEAR
        if speech.hasty and clear and speech.quiet >= BRIEF_PAUSE and least < length - speech.quiet < most:
            speech.hasty = False
            self._read(speech)
        elif speech.quiet >= PAUSE or (speech.earlier and speech.earlier.quiet > LONGEST_ASIDE):
            self._read(speech)
        elif length > SIZED_UP and (speech.quiet or not len(speech.decoding.frames) % BATCH):
            speech.decoding.keep_up(self._activity)
            if not speech.quiet and self.clock > speech.looked_at + LOOK_AGAIN and speech.decoding.runs_on():
                speech.looked_at = self.clock
                self._read(speech)

    def _set_aside(self) -> _Speech | None:
        """Speech has resumed after a pause. Read on from the first speaker, a second is often garbled."""
        speech = self._speech
        if not (speech and speech.decoding.listening.far and speech.quiet >= PAUSE and speech.reading.words):
            return None
        self._close(speech)
        return speech

    def _take_up_earlier(self, speech: _Speech) -> list[Utterance]:
        """Once the words after the pause are read, what was set aside is given out or joined to them."""
        if not (earlier := speech.earlier) or speech.patience is None:
            return []
        after, speech.earlier = speech.reading, None
        if earlier.decoding.ends_with(earlier.reading, after):
            self._think_again(earlier)
            first = self._utterance(earlier)
            joined = [(f"{first.guesses[0][0]} {text}", weight) for text, weight in after.guesses]
            return [replace(first, then=after.words, joined=joined)]
        self._speech, earlier.quiet = earlier, speech.quiet
        earlier.decoding.peak = max(earlier.decoding.peak, speech.decoding.peak)
        self._read(earlier)
        return []

    def _parted(self) -> list[Utterance]:
        """The first line, if the words just read are two. The rest is then the utterance in the making."""
        speech = self._speech
        if not speech or speech.patience is None or not (n := speech.decoding.parting(speech.reading.words)):
            return []
        decoding, words = speech.decoding, speech.reading.words
        stops, resumes = words[n - 1].end, words[n].start
        before, after = decoding.split((stops + resumes) / 2)
        before.talked_over = after.talked_over = decoding.talked_over or resumes - stops < HARD_ON
        self._speech = _Speech(after, resumes, hasty=False, quiet=speech.quiet)
        first = _Speech(before, speech.began, hasty=False, quiet=self.clock - stops)
        self._read(first)
        self._think_again(first)
        return [replace(self._utterance(first), then=words[n:], joined=speech.reading.guesses)]

    def _read(self, speech: _Speech) -> None:
        speech.take(speech.decoding.read(self._activity), weighed=False)

    def _think_again(self, speech: _Speech) -> None:
        if not speech.weighed:
            speech.take(speech.decoding.think_again(speech.reading), weighed=True)

    def _utterance(self, speech: _Speech, early: float = 0.0) -> Utterance:
        decoding, reading = speech.decoding, speech.reading
        return Utterance(
            reading.guesses,
            pause=speech.began - self._committed.ended if self._committed else math.inf,
            began=speech.began,
            ended=self.clock - speech.quiet,
            at=self.clock + early,
            clearness=decoding.peak - self._activity.room,
            voice=reading.voice,
            afresh=reading.afresh,
            talked_over=decoding.talked_over,
            words=reading.words,
            sound=decoding.sound() if decoding.listening.keep_sound else None,
        )

    def _settle(self, speaking: bool) -> None:
        """Close or reopen an utterance that has been given out."""
        speech = self._speech
        if not (speech and speech.given):
            return
        if speech.given is self._committed or speech.quiet >= LONGEST_PAUSE:
            self._close(speech)
        elif speaking:
            self._reopened.append(replace(speech.given, sound=None))
            speech.given = None

    def _close(self, speech: _Speech) -> None:
        self._speech = None
        while len(self._lead_in) * TICK > speech.quiet:  # no word is heard twice
            self._lead_in.popleft()
