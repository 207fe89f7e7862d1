"""The process that turns text into sound. Its argument is a Piper voice's file; with none it uses pyttsx3.

It answers ("ready",) or ("trouble", why). Then each (text, character, speed) gets ("sound", file, pitch,
spent): the bytes of an audio file, how much faster to play them, and whether a new process is needed.
"""

import io
import shutil
import sys
import tempfile
import threading
import wave
from pathlib import Path
from queue import SimpleQueue

from voicegame.audio.worker import Message, Parent

WORDS_A_MINUTE = 165
# Each character's eSpeak voice and pitch, then its pitch where one voice must do for all.
CHARACTERS = {
    "host": ("en", 1.0, 1.0),
    "wolf": ("en-gb-x-rp+m1", 0.82, 0.72),
    "bot 0": ("en-us+f3", 1.0, 1.22),
    "bot 1": ("en-gb-scotland+m3", 1.28, 0.85),
    "bot 2": ("en-gb-x-rp+f4", 1.3, 1.36),
    "bot 3": ("en-us+m2", 0.88, 0.79),
    "bot 4": ("en+f2", 0.9, 1.14),
    "bot 5": ("en-029+m7", 1.16, 1.45),
    "bot 6": ("en-gb-x-gbclan+f5", 1.18, 1.29),
}


class SystemVoice:
    def __init__(self, parent: Parent) -> None:
        import pyttsx3

        self._parent = parent
        self._engine = pyttsx3.init()
        self._espeak = sys.platform not in ("win32", "darwin")
        if not self._espeak:
            for voice in self._engine.getProperty("voices"):
                if any(name in voice.name for name in ("Daniel", "Hazel", "George")):  # British
                    self._engine.setProperty("voice", voice.id)

    def render(self, text: str, character: str, speed: float) -> Message:
        accent, espeak_pitch, pitch = CHARACTERS[character]
        if self._espeak:
            self._engine.setProperty("voice", accent)
            pitch = espeak_pitch
        self._engine.setProperty("rate", round(WORDS_A_MINUTE * speed / pitch))
        with tempfile.TemporaryDirectory(prefix="voicegame-") as folder:
            self._parent.tidy = lambda: shutil.rmtree(folder, ignore_errors=True)
            path = Path(folder, "line.wav")
            self._engine.save_to_file(text, str(path))  # say() would go round our speaker
            if self._espeak:
                # runAndWait may return before the file is whole, or cancel the rate we have just set.
                self._engine.proxy.startLoop(True)
            else:
                self._engine.runAndWait()
            # Used twice, an engine goes silent on Windows and hangs on macOS.
            return path.read_bytes(), pitch, not self._espeak


class PiperVoice:
    def __init__(self, path: str) -> None:
        import piper

        self._voice = piper.PiperVoice.load(path)
        self._settings = piper.SynthesisConfig

    def render(self, text: str, character: str, speed: float) -> Message:
        pitch = CHARACTERS[character][2]
        file = io.BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(text, self._settings(length_scale=pitch / speed)):
                wav.writeframes(chunk.audio_int16_bytes)
        return file.getvalue(), pitch, False


def main(piper_file: str | None = None) -> None:
    orders: SimpleQueue[Message] = SimpleQueue()
    parent = Parent(orders.put)
    try:
        voice = PiperVoice(piper_file) if piper_file else SystemVoice(parent)
        parent.send("ready")
        while True:
            parent.send("sound", *voice.render(*orders.get()))
    except Exception as error:  # each engine fails in its own way
        parent.send("trouble", str(error))
        threading.Event().wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
