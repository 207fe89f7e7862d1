"""Devices by name: behind a real sound server, and as Windows lists them."""

import subprocess
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.rigs.room import RAW, Room, transcribe, until
from scripts.rigs.speech import speech
from voicegame.audio.devices import device
from voicegame.audio.devices.finding import Finder
from voicegame.audio.input.microphone import Microphone
from voicegame.audio.notices import Fault
from voicegame.audio.output.chimes import sound
from voicegame.audio.output.speaker import Speaker
from voicegame.errors import BadInput, Trouble


@pytest.fixture
def room(monkeypatch):
    with Room(echo=None, near=True) as room:
        for name, value in room.env.items():
            monkeypatch.setenv(name, value)
        yield room


def pactl(*arguments):
    return subprocess.check_output(["pactl", *arguments], text=True).strip()


def plug(name, description, *options):
    """A device that, like a Bluetooth one, only the sound server knows."""
    described = f"sink_properties='device.description=\"{description}\"'"
    return pactl("load-module", "module-null-sink", f"sink_name={name}", "norewinds=1", described, *options)


def sounds_in(sink, speaker=None):
    """Does any sound come? The speaker, if there is one, is given a note to play."""
    command = ["timeout", "30", "parec", "-d", f"{sink}.monitor", *RAW, "--latency-msec=30"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as tape:
        tape.stdout.read(2)
        done = speaker and speaker.play(np.pad(sound("turn"), (0, 11_025)))
        heard = any(any(block) for block in iter(lambda: tape.stdout.read(640), b""))
        tape.terminate()
    return heard and (not done or done.wait(10))


@pytest.mark.slow
def test_bluetooth_devices_go_by_name_and_an_earphone_never_changes_hands(room):
    plug("bluez_sink.AA_01", "JBL Tune")
    bens = plug("bluez_sink.AA_02", "JBL Tune")
    plug("bluez_sink.BB_01", "Zoë’s Boom")
    assert {"Zoë’s Boom", "JBL Tune (bluez_sink.AA_02)"} <= set(device.names()[1])
    posted, start = [], room.mark()
    with pytest.raises(BadInput, match=r"More than one.*AA_01.*AA_02"):
        Speaker("jbl", posted.append, earphone=True)
    with closing(Speaker("zoë", posted.append)) as loudspeaker:
        assert sounds_in("bluez_sink.BB_01", loudspeaker)
    with closing(Speaker("jbl 02", posted.append, earphone=True)) as earphone:
        assert sounds_in("bluez_sink.AA_02", earphone)
        pactl("unload-module", bens)
        until(lambda: Fault("speaker", "lost", "jbl 02") in posted)
        plug("bluez_sink.AA_02", "JBL Tune")
        until(lambda: Fault("speaker", "back", "jbl 02") in posted)
        assert sounds_in("bluez_sink.AA_02", earphone)
    assert not room.sound(start).any()


@pytest.mark.slow
def test_a_microphone_with_opposed_channels_is_heard_and_found_before_its_own_headphones(room):
    plug("headset", "Table Set", "channels=2", "rate=48000")
    described = "source_properties='device.description=\"Table Set Microphone\"'"
    pactl("load-module", "module-remap-source", "master=headset.monitor", "source_name=usb", described)
    blocks, voice = [], np.pad(speech("thank you"), 8000) // 2
    with closing(Microphone("table set", lambda _: None)) as microphone:
        assert microphone.name == "Table Set Microphone"
        threading.Thread(target=blocks.extend, args=[microphone.blocks()], daemon=True).start()
        play = ["paplay", "-d", "headset", *RAW, "--channels=2", "--latency-msec=3000"]
        subprocess.run(play, input=np.stack([voice, -voice], axis=1).tobytes(), check=True)
    assert transcribe(np.concatenate(blocks), ["thank you", "not at home"]) == "thank you"


STEREO_ONLY = """
import sys
sys.path.remove({folder!r})
del sys.modules["sounddevice"]
import sounddevice

def fussy(opener):
    def open_stream(**options):
        if options["channels"] != 2:
            raise sounddevice.PortAudioError("Invalid number of channels")
        return opener(**options)
    return open_stream

sounddevice.RawInputStream = fussy(sounddevice.RawInputStream)
sounddevice.RawOutputStream = fussy(sounddevice.RawOutputStream)
"""


@pytest.mark.slow
def test_devices_that_refuse_mono_work(room, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text(STEREO_ONLY.format(folder=str(tmp_path)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    blocks, start = [], room.mark()
    with closing(Microphone(None, print)) as microphone, closing(Speaker(None, print)) as speaker:
        threading.Thread(target=blocks.extend, args=[microphone.blocks()], daemon=True).start()
        until(lambda: len(blocks) > 5, what="the microphone")
        speaker.play(sound("turn"))
        room.say("thank you")
        room.wait_quiet(0.3)
    assert transcribe(np.concatenate(blocks), ["thank you", "not at home"]) == "thank you"
    assert np.abs(np.fft.rfft(room.sound(start), 160_000)).argmax() / 10 == pytest.approx(880, abs=5)


def windows(*names):
    """PortAudio's list there: each device once for each sound system. The first is the default."""
    listed = [(0, name[:31]) for name in ("Microsoft Sound Mapper - Output", *names)]
    listed += [(1, name) for name in names]
    devices = [
        {"index": index, "hostapi": system, "name": name, "max_output_channels": 2}
        for index, (system, name) in enumerate(listed)
    ]
    systems = [{"name": "MME"}, {"name": "Windows WASAPI", "default_output_device": len(names) + 1}]
    default = SimpleNamespace(hostapi=0, device={"output": 1})
    return Finder(
        SimpleNamespace(query_devices=lambda: devices, query_hostapis=lambda: systems, default=default),
        "output",
    )


def test_windows_names_are_whole_and_the_default_is_known_by_its_own():
    names = ["Speakers (Realtek High Definition Audio)"]
    names += [f"Headphones (Soundcore Life Q30 of {who})" for who in ("Ann", "Anna")]
    finder = windows(*names)
    assert finder.names() == names
    assert finder.named("anna").name == names[2]
    assert finder.named(names[0][:31]).name == finder.default().name == names[0]
    with pytest.raises(Trouble, match="unplugged"):
        windows("Speakers", "USB Audio 2").again("USB Audio")


def test_twins_are_numbered_and_have_no_key_to_be_confused_by():
    finder = windows("Speakers", "Headphones (USB Audio)", "Headphones (USB Audio)")
    with pytest.raises(BadInput, match=r"More than one.*Audio\) #1, .*Audio\) #2"):
        finder.named("usb")
    first, second = finder.named("usb #1"), finder.named("usb #2")
    assert first.device != second.device
    assert first.key is second.key is None
