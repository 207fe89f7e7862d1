"""The host's hearing: a microphone or a recording, through the ear.

The ear runs in the loop's own thread, and gets no further until each utterance has been answered. So a busy
machine hears just what a quick one does, only later.
"""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from ..audio.devices.stream_worker import BLOCK
from ..audio.input.microphone import Microphone
from ..audio.recognise.ear import Ear, Listening
from ..audio.recognise.recogniser import Recogniser, Samples
from ..host import understanding
from ..host.host import Host
from ..host.umpire import spoken  # noqa: F401  # loaded now, or the first utterance would wait for it
from ..language.en.words import UNKNOWN
from ..language.intents import Kind
from .inputs import Silence, Spoken
from .listening import listening, sound_of

AHEAD = 0.25  # seconds of the closing quiet in which a reply is worked out and rendered
TICK = 0.05  # seconds that the keyboard and the phones wait while the microphone gives nothing
STALLED = 1.0  # seconds that a reply waits for a microphone that gives nothing
PUSHED_FOR = 8.0  # seconds that Enter keeps the microphone open for speech to start
LEVELS = (2, 200, 600, 1800, 5400)  # the peak that lights each bar of the meter; any hiss lights the first
CLIPPED_WITHIN = 0.6  # a deaf spell this long before an utterance may have hidden its start


class Listener(ABC):
    def __init__(self, recogniser: Recogniser, ahead: float = 0.0) -> None:
        self._recogniser = recogniser
        self.ear = Ear(recogniser, ahead)
        self.ended = False
        self.may_replay = False  # there is a loudspeaker, rather than a file or nothing
        self.heard_until = 0.0  # the moment that the ear has got to, by the loop's clock
        self._heard: deque[Spoken | Silence] = deque()

    def next(self) -> Spoken | Silence | None:
        """Takes in a little more sound, and gives any utterance that it completes."""
        if not self._heard:
            self._listen(TICK)
        heard = self._heard.popleft() if self._heard else None
        self.ended = isinstance(heard, Silence)
        return heard

    def stands(self, heard: Spoken) -> bool:
        """Listens on until its reply is due. False if the speaker has gone on by then."""
        while self.ear.clock + BLOCK < heard.utterance.at and not self.ear.talking and self._listen(STALLED):
            pass
        return self.ear.commit(heard.utterance)

    @abstractmethod
    def _listen(self, timeout: float) -> bool:
        """Feeds the ear one block, if one comes in time."""

    def listen_for(self, host: Host) -> None:
        evening, question = host.evening, host.evening.dialogue.question
        context = understanding.context(evening, host.expect)
        if question and question.phrases is not None:
            knows = self._recogniser.knows
            wanted = Listening(
                tuple(x for x in question.phrases if x == UNKNOWN or all(map(knows, x.split()))),
                lambda _: 1.0,
            )
        else:
            game = evening.match and evening.game
            manners, speaker = (game.minds_manners, game.awaited) if game else (False, None)
            wanted = listening(context, self._recogniser, manners, speaker, host.leisure)
        keep = (
            self.may_replay
            and evening.settings.replay
            and evening.parser.move is Kind.ASK
            and bool(evening.match)
        )
        self.ear.listen_for(
            replace(wanted, fresh_look=understanding.fresh_look(evening, context), keep_sound=keep)
        )


class Recording(Listener):
    """Read as fast as it can be heard. Its own time is the clock."""

    def __init__(self, recogniser: Recogniser, blocks: Iterator[Samples]) -> None:
        super().__init__(recogniser)
        self._blocks = blocks

    def _listen(self, timeout: float) -> bool:
        block = next(self._blocks, None)
        utterances = self.ear.flush() if block is None else self.ear.feed(block)
        self._heard += (Spoken(utterance, sound_of(utterance)) for utterance in utterances)
        self._heard += [Silence()] * (block is None)
        self.heard_until = self.ear.clock
        return block is not None


class Live(Listener):
    def __init__(self, recogniser: Recogniser, microphone: Microphone, push_to_talk: bool) -> None:
        super().__init__(recogniser, AHEAD)
        self.microphone, self.push_to_talk = microphone, push_to_talk
        self.level = 0  # how loud the latest sound was, from 0 to 5
        self._open: tuple[float, float] = 0.0, 0.0  # from and until when speech may start

    def push(self, now: float) -> None:
        self._open = now, now + PUSHED_FOR

    def _listen(self, timeout: float) -> bool:
        if not (block := self.microphone.next(timeout)):
            return False
        self.level = bisect(LEVELS, int(block.samples.max()))
        self.heard_until, (opened, until) = block.ended, self._open
        if self.push_to_talk and not self.ear.talking and not opened <= block.ended <= until:
            self.ear.drop()
            return False
        for utterance in self.ear.feed(block.samples):
            began = block.ended - (self.ear.clock - utterance.began)
            sound, missed = sound_of(utterance), self.microphone.missed_speech_since(began - CLIPPED_WITHIN)
            sound = replace(sound, clipped=sound.clipped or missed, missed=missed)
            # With the microphone shut between lines, any soft word may be lost.
            self._heard.append(Spoken(utterance, replace(sound, clearness=0) if self.push_to_talk else sound))
            if utterance.guesses:  # a moment's grace, in case the speaker goes on
                self._open = opened, min(until, block.ended + 0.5)
        return True
