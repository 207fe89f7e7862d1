"""Opens whatever sound equipment there is, and notes what is missing."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from ..audio import models
from ..audio.devices import system
from ..errors import BadInput, Trouble
from ..host.evening import Evening
from ..host.table.settings import Settings

# Sound libraries are imported only as each part is opened: --text needs none, and any may be broken.
if TYPE_CHECKING:
    from ..audio.output.mouth import Mouth
    from ..audio.output.speaker import Speaker, WavSpeaker
    from ..audio.output.voices import Voice
    from .listener import Live, Recording

T = TypeVar("T")


@dataclass(frozen=True)
class Channels:
    """The input and output options."""

    text: bool = False
    json: bool = False
    no_mic: bool = False
    no_voice: bool = False
    no_print: bool = False
    push_to_talk: bool = False
    audio_in: Path | None = None
    audio_out: Path | None = None
    log: Path | None = None
    model: Path | None = None
    phones_address: str | None = None
    wishes: Mapping[str, Any] = field(default_factory=dict)  # settings given as options


class Equipment:
    def __init__(self, evening: Evening, channels: Channels, stack: ExitStack) -> None:
        self._evening, self._channels, self._stack = evening, channels, stack
        self.inbox: SimpleQueue[object] = SimpleQueue()
        self.missing: list[str] = []
        self.speaker: Speaker | WavSpeaker | None = None
        self.mouth: Mouth | None = None
        self.live: Live | None = None
        self.recording: Recording | None = None

    def _try(self, open_part: Callable[[], None]) -> None:
        """A bad option stops the program. A missing part does not."""
        try:
            open_part()
        except BadInput:
            raise
        except Trouble as trouble:
            self.missing.append(str(trouble))
        except (ImportError, OSError) as error:
            self.missing.append(
                f"A sound library will not load ({error}). `voicegame doctor` names the cure."
            )

    def _remembered(self, setting: str, open_part: Callable[[Any], T]) -> T:
        """Opens the chosen device or voice, or the usual one if a choice remembered from before has gone."""
        chosen, usual = getattr(self._evening.settings, setting), getattr(Settings(), setting)
        try:
            return open_part(chosen)
        except Trouble as trouble:
            if chosen == usual or (isinstance(trouble, BadInput) and setting in self._channels.wishes):
                raise
            self.missing.append(str(trouble))
            if setting == "voice":
                self._evening.prefer(voice=usual)
            return open_part(usual)

    def open_mouth(self, patient: bool = True) -> None:
        """Unless `patient`, the plain voice stands in for one that has yet to be downloaded."""
        if not (self._channels.text or self._channels.no_voice):
            self._try(lambda: self._open_mouth(patient))
        if not self.mouth:
            self._evening.choose(earphones={})

    def _open_mouth(self, patient: bool) -> None:
        from ..audio.output.mouth import Mouth
        from ..audio.output.speaker import Speaker, WavSpeaker
        from ..audio.output.voices import open_voice

        def voice(name: str) -> "Voice":
            if not patient and models.must_fetch(name):
                with suppress(Trouble):
                    return open_voice()
            return open_voice(name)

        out, post = self._channels.audio_out, self.inbox.put
        speaker = WavSpeaker(out) if out else self._remembered("speaker", lambda name: Speaker(name, post))
        self._stack.callback(speaker.close)
        self.mouth, self.speaker = Mouth(self._remembered("voice", voice), speaker, post), speaker
        self._stack.callback(self.mouth.close)
        for device in self._evening.plan.earphones.values():
            self.mouth.add_earphone(device)
        evening, channels = self._evening, self._channels
        chosen = evening.settings.voice != Settings().voice or "voice" in channels.wishes
        at_once = evening.plan.game and evening.plan.players is not None
        # A recording could not answer.
        evening.choose(offer_voice=models.has_piper() and not (chosen or at_once or channels.audio_in))

    def open_ears(self) -> None:
        if self._channels.audio_in or not (self._channels.text or self._channels.no_mic):
            self._try(self._open_ears)
            self.missing += [f"{system.WITHOUT_RUNTIME} {system.RUNTIME_CURE}"] * system.lacks_runtime()

    def _open_ears(self) -> None:
        from ..audio.input.microphone import Microphone
        from ..audio.input.recording import blocks
        from ..audio.recognise.recogniser import Recogniser
        from ..audio.recognise.vocabulary import Words
        from .listener import Live, Recording

        channels = self._channels
        sound = blocks(channels.audio_in) if channels.audio_in else None
        recogniser = Recogniser(self._model())
        if sound:
            self.recording = Recording(recogniser, sound)
        else:  # after the model, or the stream would overflow while it loads
            microphone = self._remembered(
                "microphone", lambda name: Microphone(name, self.inbox.put, self.speaker)
            )
            self._stack.callback(microphone.close)
            self.live = Live(recogniser, microphone, channels.push_to_talk)
            self.live.may_replay = bool(self.mouth) and not channels.audio_out
        self._evening.vocabulary = Words(recogniser)

    def _model(self) -> Path:
        from ..audio.output.mouth import Speech

        try:
            return models.find_model(self._channels.model, download=False)
        except BadInput:
            raise
        except Trouble:
            if self.mouth:  # the progress bar is no use to someone with no screen
                self.mouth.say([Speech(self._evening.wording.sentence("fault.fetching"))])
            return models.find_model()
