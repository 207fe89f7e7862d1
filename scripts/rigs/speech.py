"""Synthetic players' voices. Needs flite; and sox and Piper for all but flite's own."""

import hashlib
import json
import re
import subprocess
import tempfile
import wave
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.models import find_piper_voice
from voicegame.audio.output.voice_worker import quiet_onnxruntime

RATE = 16_000
VOICES = ("awb", "rms", "slt")  # flite's, at that rate
CACHE = Path(tempfile.gettempdir()) / "voicegame-speech"


@lru_cache(maxsize=512)
def speech(text, voice="slt"):
    """`text` as int16 mono samples. "+450" after a voice raises its pitch and formants by that many cents."""
    if voice in VOICES:  # these are quick, so they leave nothing on disk
        with tempfile.TemporaryDirectory() as folder:
            return _read(_make(text, voice, Path(folder)))
    file = CACHE / f"{hashlib.sha1(f'{voice} {text}'.encode()).hexdigest()}.wav"
    if not file.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:  # another process may want the file too
            _make(text, voice, Path(folder)).replace(file)
    return _read(file)


def spoken(line, voice):
    """From -1 to 1, with no silence at either end. "<0.6>" in the line is a pause of that many seconds."""
    pieces = enumerate(re.split(r"<([\d.]+)>", line))
    return np.concatenate(
        [
            np.zeros(int(float(x) * RATE)) if n % 2 else trimmed(speech(x.strip(), voice) / 32768)
            for n, x in pieces
        ]
    )


def trimmed(sound):
    power = np.convolve(sound**2, np.ones(160), "same")
    loud = np.flatnonzero(power > power.max() / 10**3.5)
    return sound[loud[0] : loud[-1]]


def _read(file):
    samples = soundfile.read(file, dtype="int16")[0]
    samples.flags.writeable = False  # it is shared
    return samples


def _make(text, voice, folder):
    name, _, cents = voice.partition("+")
    dry, made = folder / "dry.wav", folder / "made.wav"
    if name in (*VOICES, "kal16"):  # flite would take any other name for an 8 kHz voice, without a word
        subprocess.run(["flite", "-voice", name, "-t", text, "-o", dry], check=True)
    else:
        with wave.open(str(dry), "wb") as out:
            _piper(name).synthesize_wav(text, out)
    if voice in VOICES:
        return dry
    pitch = ["pitch", cents] if cents else []
    subprocess.run(["sox", "-R", dry, made, "gain", "-6", *pitch, "rate", str(RATE)], check=True)
    return made


@cache
def _piper(name):
    onnxruntime = quiet_onnxruntime()
    from piper import PiperConfig, PiperVoice

    path, options = find_piper_voice(name), onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # benchmarks run a process a core
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_text(encoding="utf-8")))
    return PiperVoice(session=onnxruntime.InferenceSession(str(path), options), config=config)
