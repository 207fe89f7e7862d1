"""The process that turns text into sound.

Its arguments are "piper" and a voice's file, or "pyttsx3" and a number: 0 for the voice likeliest to speak
good English, 1 for the next. It answers ("ready",) or ("trouble", why). Then each (text, accent, speed) gets
("sound", file, spent): the bytes of an audio file, and whether a new process is needed.
"""

import io
import json
import os
import shutil
import sys
import tempfile
import threading
import wave
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from ..worker import Message, Parent

WORDS_A_MINUTE = 165
WINDOWS_ENGLISH = 9
# Windows' and macOS's plain speakers, the British first. A Mac also has English voices that sing or bleat.
FAVOURITES = ("Daniel", "Hazel", "George", "Susan", "Samantha", "Zira", "David", "Alex", "Karen", "Moira")


class SystemVoice:
    def __init__(self, parent: Parent, rank: int) -> None:
        import pyttsx3

        self._parent = parent
        self._engine = pyttsx3.init()
        self._driver: str = self._engine.driver_name
        voices = ["en"] if self._driver == "espeak" else [key for *_, key in sorted(self._installed())]
        self._engine.setProperty("voice", voices[rank])
        if self._driver == "sapi5":
            # After runAndWait it goes silent. In a loop of our own, each order is carried out as it is given.
            self._engine.startLoop(False)
            self._engine.iterate()

    def _installed(self) -> Iterator[tuple[bool, int, str]]:
        """Whether each voice is foreign, its place among our favourites, and its id."""
        if self._driver != "sapi5":
            for voice in self._engine.getProperty("voices"):
                yield not str(voice.languages[0]).startswith("en"), _place(voice.name), voice.id
            return
        # pyttsx3's own list fails as a whole if one voice has two languages, or no age.
        for token in self._engine.proxy._driver._tts.GetVoices():
            with suppress(Exception):
                language = int(token.GetAttribute("Language").split(";")[0], 16) & 0x3FF
                yield language != WINDOWS_ENGLISH, _place(token.GetDescription()), token.Id

    def render(self, text: str, accent: str, speed: float) -> Message:
        if self._driver == "espeak":
            self._engine.setProperty("voice", accent)
        self._engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        with tempfile.TemporaryDirectory(prefix="voicegame-") as folder:
            self._parent.tidy = lambda: shutil.rmtree(folder, ignore_errors=True)
            path = Path(folder, "line.wav")
            self._engine.save_to_file(text, str(path))  # say() would go round our speaker
            if self._driver == "espeak":
                # runAndWait may return before the file is whole, or cancel the rate we have just set.
                self._engine.proxy.startLoop(True)
            elif self._driver == "sapi5":
                self._engine.iterate()
            else:
                self._engine.runAndWait()
            return path.read_bytes(), self._driver == "nsss"  # used twice, it hangs on macOS


def _place(name: str) -> int:
    return next((n for n, favourite in enumerate(FAVOURITES) if favourite in name), len(FAVOURITES))


def quiet_onnxruntime() -> Any:
    """Left to itself, it reports to Microsoft and stores an id. Call this before importing Piper."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for its older Windows builds, which do not read that variable
    return onnxruntime


class PiperVoice:
    def __init__(self, path: Path) -> None:
        onnxruntime = quiet_onnxruntime()
        import piper

        onnxruntime.set_seed(0)  # it speaks with some noise, and a seeded evening should sound the same
        options = onnxruntime.SessionOptions()
        # Its idle threads would spin, and starve the ear.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        # On Windows its eSpeak cannot open a path with an accent, as a user's name may have.
        os.chdir(Path(piper.__file__).parent)
        self._voice = piper.PiperVoice(session, config, espeak_data_dir=Path("espeak-ng-data"))
        self._settings: Any = piper.SynthesisConfig

    def render(self, text: str, accent: str, speed: float) -> Message:
        file = io.BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(text, self._settings(length_scale=1 / speed)):
                wav.writeframes(chunk.audio_int16_bytes)
        return file.getvalue(), False


def main(engine: str, which: str) -> None:
    orders: SimpleQueue[Message] = SimpleQueue()
    parent = Parent(orders.put)
    try:
        voice = PiperVoice(Path(which)) if engine == "piper" else SystemVoice(parent, int(which))
        parent.send("ready")
        while True:
            parent.send("sound", *voice.render(*orders.get()))
    except Exception as error:  # each engine fails in its own way
        parent.send("trouble", str(error))
        threading.Event().wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
