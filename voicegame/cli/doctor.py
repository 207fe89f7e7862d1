"""Tries each part that speech needs, and says how to mend it. It downloads nothing.

Each check imports for itself, so that one broken library hides no other.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..audio import models
from ..audio.devices import device, system
from ..errors import Trouble
from ..host.table.settings import Settings
from ..loop import wiring
from ..store import settings_file
from .findings import FROZEN, Finding, State, each_cure_once

if TYPE_CHECKING:
    from ..audio.output.chimes import Sound
    from ..audio.output.speaker import Speaker
    from ..audio.output.voices import Voice
    from ..audio.recognise.recogniser import Recogniser

INVITATION = "Say an ask from where you will sit, such as: Ben, please may I have Mrs Bun? Go ahead."


def examine(model: Path | None, aloud: bool, **choices: str | None) -> bool:
    """Is everything working? `choices` are a microphone, speaker and voice, in place of those remembered."""
    with ExitStack() as stack:
        doctor = Doctor(model, {key: name for key, name in choices.items() if name}, aloud, stack)
        findings = []
        for finding in each_cure_once(doctor.findings()):
            click.echo(finding)
            findings.append(finding)
        for title, names in zip(("Microphones", "Speakers and earphones"), device.names(), strict=True):
            if names:
                click.echo("\n  ".join([f"{title}:", *names]))
        if aloud:
            told = [f"{x.part}: {x.text}" for x in findings if x.state is not State.OK or x.part == "ask"]
            well = all(finding.state is State.OK for finding in findings)
            doctor.say(" ".join(told + ["All is well."] * well))
    return all(finding.state is not State.BROKEN for finding in findings)


class Doctor:
    def __init__(self, model: Path | None, choices: dict[str, str], aloud: bool, stack: ExitStack) -> None:
        self._model, self._choices, self._aloud, self._stack = model, choices, aloud, stack
        self._settings = Settings().merged(choices)
        self._recogniser: Recogniser | None = None
        self._speaker: Speaker | None = None
        self._voice: Voice | None = None

    def findings(self) -> Iterator[Finding]:
        checks: dict[str, Callable[[], Iterator[Finding]]] = {
            "settings": self._check_settings,
            "runtime": self._check_runtime,
            "model": self._check_model,
            "voice": self._check_voice,
            "speaker": self._check_speaker,
            "microphone": self._check_microphone,
        }
        for part, check in checks.items():
            try:
                yield from check()
            except Trouble as error:
                yield Finding(part, State.BROKEN, str(error))
            except (ImportError, OSError) as error:
                cure = "Install voicegame again. On a Raspberry Pi, first: sudo apt install libatomic1"
                yield Finding(part, State.BROKEN, f"A library will not load ({error}). {cure}")

    def say(self, text: str) -> None:
        if not (self._voice and self._speaker):
            wiring.say_aloud(text)
            return
        with suppress(Trouble):
            self._play(self._speech(text))

    def _check_settings(self) -> Iterator[Finding]:
        self._settings = settings_file.load().merged(self._choices)
        yield from ()  # they are mentioned only if damaged

    def _check_runtime(self) -> Iterator[Finding]:
        if system.lacks_runtime():
            yield Finding("runtime", State.POOR, f"{system.WITHOUT_RUNTIME} {system.RUNTIME_CURE}")

    def _check_model(self) -> Iterator[Finding]:
        folder = models.find_model(self._model, download=False)
        from ..audio.recognise.recogniser import Recogniser

        if not (recogniser := Recogniser(folder)).knows("please"):
            raise Trouble(f"{folder} is not an English model. Use {models.MODEL}.")
        self._recogniser = recogniser
        yield Finding("model", State.OK, f"{folder} loads.")

    def _check_voice(self) -> Iterator[Finding]:
        from ..audio.output.voices import open_voice

        name = self._settings.voice
        try:
            self._voice = self._stack.enter_context(closing(open_voice(name, download=False)))
        except Trouble:
            if name != Settings().voice:
                with suppress(Trouble):
                    self._voice = self._stack.enter_context(closing(open_voice()))
            raise
        if name.endswith("-high"):
            yield Finding("voice", State.POOR, f"{name} speaks, but is slow to answer. Try a medium one.")
        else:
            yield Finding("voice", State.OK, f"{name} speaks.")

    def _check_speaker(self) -> Iterator[Finding]:
        from ..audio.output.chimes import sound
        from ..audio.output.speaker import Speaker

        speaker = self._stack.enter_context(closing(Speaker(self._settings.speaker, lambda _: None)))
        if not speaker.play(sound("family")).wait(4) or speaker.lost:
            raise Trouble(f"{speaker.name} {FROZEN}")
        self._speaker = speaker
        text = (
            f"{speaker.name} played four rising notes. If you heard none, turn it up or choose another with "
            "--speaker. If the first were missing, turn off its power saving (Bluetooth), or use a cable."
        )
        yield Finding("speaker", State.OK, text)

    def _check_microphone(self) -> Iterator[Finding]:
        from ..audio.input.microphone import Microphone
        from ..audio.output.chimes import sound
        from . import sound_check

        with closing(Microphone(self._settings.microphone, lambda _: None)) as microphone:
            tape, echo = sound_check.Tape(microphone.blocks()), None
            if self._speaker:
                probe = self._speech(INVITATION) if self._aloud and self._voice else sound("wolf")
                echo = tape.echo(probe, self._play)
            click.echo(INVITATION)  # only now, or a quick reader would talk over the echo's test
            heard = sound_check.attempt(tape.following(sound_check.LISTEN_FOR), self._recogniser)
        yield from sound_check.findings(microphone.name, heard, echo)

    def _speech(self, text: str) -> "Sound":
        import numpy as np

        from ..audio.output.chimes import RATE
        from ..audio.output.voices import sentences

        assert self._voice
        said = [self._voice.render(piece, speed=self._settings.speed) for piece in sentences(text)]
        return np.concatenate([np.pad(piece, (RATE // 5, 0)) for piece in said])

    def _play(self, sound: "Sound") -> None:
        import numpy as np

        from ..audio.output.chimes import RATE

        assert self._speaker
        tail = np.pad(sound * self._settings.volume, (0, round(self._speaker.latency * RATE)))
        self._speaker.play(tail).wait(len(tail) / RATE + 4)
