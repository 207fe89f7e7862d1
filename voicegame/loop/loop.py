"""The one loop: take an input, let the host answer, save, then speak."""

import gc
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from ..audio.notices import Fault
from ..errors import Trouble
from ..host import courtesy
from ..host.commands import pausing
from ..host.host import Host
from ..host.news import Quit
from ..host.said import Reply
from ..phones.messages import FromPhone, FromWindow
from ..store import errors_file
from ..store.autosave import Autosave
from .awake import ABANDONED, Awake
from .inputs import Silence, Spoken, Typed
from .keyboard import Keyboard
from .natural_voice import NaturalVoice
from .outlets import Outlets, Screen
from .web import Web
from .window import Window

if TYPE_CHECKING:
    from .listener import Live, Recording

TICK = 0.1  # seconds between looks at the timers, when nothing is listened to
GIVE_WAY = 0.5  # seconds of talk that are more than a cough or an "oh"
LATEST_ECHO = 1.3  # seconds, as with Bluetooth
WORDS_A_SECOND = 2.8  # a recording cannot hear the host, so its talk is allowed for by estimate


@dataclass
class Loop:
    host: Host
    inbox: SimpleQueue[object]
    outlets: Outlets
    web: Web
    window: Window
    natural_voice: NaturalVoice
    autosave: Autosave
    keyboard: Keyboard
    awake: Awake
    live: "Live | None" = None
    recording: "Recording | None" = None
    patient: bool = False  # the speaker is a file, so each reply is finished before the next input
    clock: Callable[[], float] = time.monotonic  # the one that the sound devices keep
    _keyboard_open: bool = True
    _ended: bool = False
    _deaf: bool = False
    _quiet_since: float = 0.0
    _awaited_since: float = 0.0
    _giving_way: bool = False  # what the host is saying gives way to the next ask
    _silent_at: float = 0.0
    _spoke_at: float = 0.0  # when the host was last seen speaking
    _replayed_at: float = -math.inf  # and playing back a player's voice
    _replied_at: float = 0.0
    _unclocked: float = 0.0  # seconds of the host's talk that went into a file, and so took no time
    _prompt: int = -1
    _apologised: bool = False  # for an error since the last line

    def run(self, opening: Reply) -> None:
        self.begin(opening)
        while self.running:
            self.step()
        if self.outlets.mouth:
            self.outlets.mouth.wait()

    def begin(self, opening: Reply) -> None:
        self._deliver(opening, first=True)

    @property
    def running(self) -> bool:
        listener = self.live or self.recording
        return not self._ended and (
            self._keyboard_open
            or self.web.playable
            or self.window.in_use
            or bool(listener and not listener.ended)
        )

    def step(self) -> None:
        """Takes one input, or a moment of sound, and then looks at the timers."""
        if item := self._next():
            self._apologised = False
            with self._playing_on(item):
                self._take(item)
        with self._playing_on("time passed"):
            self._tick()

    def _next(self) -> object:
        listener = self.live or self.recording
        with self._playing_on("listening"), suppress(Empty):
            if listener and not listener.ended and self.inbox.empty():
                return listener.next()
            return self.inbox.get(timeout=TICK)
        return None

    @contextmanager
    def _playing_on(self, cause: object) -> Iterator[None]:
        """An error that nobody foresaw costs only the line that met it."""
        restore = self.host.checkpoint()
        try:
            yield
        except (Trouble, BrokenPipeError):
            raise
        except Exception as error:
            restore()
            if listener := self.live or self.recording:
                listener.ear.drop()
            if not self._apologised:  # a timer would meet it again and again
                self._apologised = True
                self._apologise(error, cause)

    def _apologise(self, error: Exception, cause: object) -> None:
        try:
            # An utterance also holds a print of the voice, which is never stored.
            errors_file.add(error, repr(cause.utterance.guesses[:3] if isinstance(cause, Spoken) else cause))
            details = self.host.notice("fault.details", text=str(errors_file.path()))
        except OSError as refusal:
            details = self.host.notice("fault.no-details", reason=refusal.strerror)
        self._deliver(Reply(self.host.notice("fault.unforeseen").lines + details.lines))

    def _take(self, item: object) -> None:
        match item:
            case Typed(None):
                self._keyboard_open = False
            case Typed(str(text)):
                self._hush()
                if self.live and not text.strip():
                    self.live.push(self.clock())
                self._deliver(self.host.typed(text))
            case FromPhone():
                self._deliver(self.web.take(item))
            case FromWindow() if (clicked := self.window.take(item)).heeded:
                self._hush()
                self._deliver(clicked)
            case Fault():
                self.window.note(item)
                self._fault(item)
            case Spoken():
                self._hear(item)
            case Silence() if (last := self.host.silence_fell()).heeded:
                self._deliver(last, overheard=True)

    def _hear(self, heard: Spoken) -> None:
        """Decides early, but withdraws if the speaker has gone on by the time the reply is due."""
        listener = self.live or self.recording
        assert listener
        self._note_deafness()
        sound = heard.sound
        if listener.heard_until - sound.waited - sound.seconds < self._replayed_at + LATEST_ECHO:
            listener.stands(heard)  # it may be the replay's echo, which would sound like a move
            return
        if self.live and listener.heard_until - self._spoke_at < sound.seconds + sound.waited:
            sound = replace(sound, over_host=True)
        restore = self.host.checkpoint()
        gc.disable()  # a full collection takes longer than the judging itself, and can wait
        try:
            reply = self.host.heard(heard.utterance.guesses, sound)
        finally:
            gc.enable()
        self.outlets.ready(reply)
        if not listener.stands(heard):
            restore()
            return
        self.outlets.log(heard, reply)
        if reply.heeded:
            self._hush()
            self._deliver(reply, overheard=True)

    def _fault(self, fault: Fault) -> None:
        if fault.device:
            for seat, device in self.host.evening.plan.earphones.items():
                if device == fault.device:
                    self._deliver(
                        self.host.react(partial(pausing.earphone, seat=seat, working=fault.state == "back"))
                    )
            return
        if fault.part == "microphone":
            self._deaf = fault.state == "lost"
        elif fault.state == "lost":
            self.outlets.silenced.add(fault.part)
        self._deliver(self.host.notice(f"fault.{fault.part}-{fault.state}"))
        if fault.state == "back":
            self.outlets.silenced.discard(fault.part)

    def _hush(self) -> None:
        if self.outlets.mouth:
            self.outlets.mouth.stop()

    def _deliver(self, reply: Reply, first: bool = False, overheard: bool = False) -> None:
        """`overheard`: it answers an utterance or a timer, rather than a line that was sent to the host."""
        evening = self.host.evening
        before = self.natural_voice.follow() + self.window.open(reply, first) + self.web.open(first)
        if failure := self.autosave.keep(evening):
            before += self.host.notice("fault.disk", reason=failure).lines
        self.host.saving = not self.autosave.failing
        self._ended |= Quit() in reply.news
        reply = replace(reply, lines=before + reply.lines)
        self.outlets.send(reply, self._now() if self.recording else None, overheard)
        self.web.send(reply)
        self.window.send(reply)
        if listener := self.live or self.recording:  # only now, as a new phrase list takes a while
            listener.listen_for(self.host)
        if reply.lines:
            self._giving_way = reply.gives_way and not before
        self._quiet_since = self._replied_at = self._now()
        talk = sum(len(x.text.split()) for x in reply.lines) / WORDS_A_SECOND / evening.settings.speed
        self._quiet_since += talk * bool(self.recording)
        self.host.clock_reads(self._now() + self._unclocked, may_speak=False)  # a new clock starts now
        self._unclocked += talk * (self.patient and not self.recording)
        if self._prompt != self.host.prompt:
            self._prompt, self._awaited_since = self.host.prompt, self.clock()
        if self.outlets.mouth and (self.patient or self.recording):
            self.outlets.mouth.wait()

    def _now(self) -> float:
        return self.recording.ear.clock if self.recording else self.clock()

    def _note_deafness(self) -> None:
        if self.live:
            spoke = self.live.microphone.spoken_over_since(self._awaited_since)
            if spoke or self.live.microphone.missed_speech_since(self._awaited_since):
                courtesy.may_have_been_missed(self.host.evening, spoke)

    def _tick(self) -> None:
        listener, mouth = self.live or self.recording, self.outlets.mouth
        if mouth and mouth.busy:
            self._spoke_at = self.clock()
            self._replayed_at = self._spoke_at if mouth.replaying else self._replayed_at
        talking = bool(listener and listener.ear.talking)
        idle = not talking and not (mouth and mouth.busy)
        in_use = (
            bool(listener or self.web.server or self.window.in_use)
            and self._now() - self._replied_at < ABANDONED
        )
        self.awake.keep(in_use, screen=in_use and (self.host.evening.plan.screen or self.window.in_use))
        line_for_line = self.outlets.screen is Screen.JSON and not self.recording
        if news := self.host.clock_reads(self._now() + self._unclocked, may_speak=idle and not line_for_line):
            self._deliver(news, overheard=True)
        if not (self.live and talking):
            self._silent_at = self.clock()
        if self.keyboard.key_pressed() or (self._giving_way and self.clock() - self._silent_at > GIVE_WAY):
            self._hush()
        if news := self.web.tick(speaking=bool(mouth and mouth.busy)):
            self._deliver(news)
        if news := self.window.tick(self.live.level if self.live and not self._deaf else 0):
            self._deliver(news)
        busy = talking or self.keyboard.typing or (mouth and mouth.busy)
        if news := self.natural_voice.tick(quiet=not busy):
            self._deliver(news)
        self._note_deafness()
        patience = self.host.patience
        # Nobody is timed who may not be heard, or may not have heard the host.
        hampered = self._deaf or self.outlets.silenced or (self.live and self.live.push_to_talk)
        if not listener or patience is None or hampered:
            return
        if busy or not self.inbox.empty() or (self.live and self.live.microphone.hears_host):
            self._quiet_since = max(self._quiet_since, self._now())
        elif listener.heard_until - self._quiet_since >= patience:  # by the ear's time, as it may be behind
            self._deliver(self.host.time_passed(), overheard=True)
