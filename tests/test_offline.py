"""With every optional part on, nothing reaches for another machine or writes outside our own folders."""

import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from scripts.rigs.command import VOICEGAME
from scripts.rigs.room import ROOT, Room
from scripts.rigs.sealed import reached, sealed, traced, written
from voicegame.audio import models

pytestmark = pytest.mark.slow
# PortAudio tries each: the devices, JACK's shared memory, and the key to the room's sound server.
SOUND_SYSTEM = r"/dev/(dsp|snd/|shm/jack)|/tmp/room\.\w+(/cookie)?$"


def an_evening(folder):
    """Runs sealed off. Only the program is traced, and not its room or its players."""
    folder, under = Path(folder), traced(Path(folder, "trace"))
    (deck := folder / "out/pets.csv").write_text(
        "Family,Trade\nHamster,Pilot\nTiger,Dentist\nPenguin,Farmer\n"
    )
    with Room(echo=None, ears=["alice"], hiss=True, near=True) as room:
        env = room.env | {"VOICEGAME_HOME": str(folder / "user/.local/share/voicegame")}
        parts = (
            "--voice",
            "piper",
            "--phones",
            "--screen",
            "--earphone",
            "Alice=ear_alice",
            "--log",
            folder / "out/log",
        )
        table = "--players", "Alice,Oluwaseun", "--bots", 1, "--deck", deck, "--minutes", 5
        game = room.start("play", "happy-families", *table, *parts, env=env, under=under)
        url = re.search(r"http://[\d.:]+", game.expect("by phone", timeout=90))[0]
        for page in ("/", "/table"):
            urllib.request.urlopen(url + page, timeout=30).close()
        game.type("stop")
        room.wait_quiet(0.5)
        room.say("what is the score")
        game.expect("No family is down|Robin one|Alice one|Oluwaseun one", timeout=60)
        game.type("quit")
        assert game.process.wait(90) == 0
        pack = "print", "happy-families", "--deck", deck, "--backs", "-o", folder / "out/pack.pdf"
        subprocess.run([*under, VOICEGAME, *pack], env=env, check=True)


def at_home(folder):
    """The environment of a user who has downloaded the model and the voice, and nothing else."""
    voice = models.find_piper_voice(models.PIPER_VOICE, download=False)
    for name in ("out", "tmp", "user/.cache/voicegame"):
        (folder / name).mkdir(parents=True)
    for file in (voice, Path(f"{voice}.json")):
        (folder / "user/.cache/voicegame" / file.name).symlink_to(file)
    # CI=true and the like would hide a library's reporting, as would our own switch for it.
    kept = {name: os.environ[name] for name in ("PATH", "LANG", "OPENBLAS_CORETYPE") if name in os.environ}
    own = {
        "HOME": folder / "user",
        "TMPDIR": folder / "tmp",
        "VOICEGAME_MODEL": models.find_model(download=False),
    }
    return kept | {name: str(path) for name, path in own.items()} | {"PYTHONPATH": str(ROOT)}


def test_an_evening_with_everything_on_keeps_to_itself(tmp_path):
    script = f"from tests.test_offline import an_evening; an_evening({str(tmp_path)!r})"
    done = sealed([sys.executable, "-c", script], at_home(tmp_path))
    assert done.returncode == 0, done.stderr
    assert reached(tmp_path / "trace") == []
    paths = written(tmp_path / "trace")
    assert {tmp_path / "out/pack.pdf", tmp_path / "out/log"} <= paths
    own = f"{tmp_path}/(out/|tmp/|user/.local(/share(/voicegame.*)?)?$)|/dev/null$|.*/__pycache__"
    assert sorted(str(path) for path in paths if not re.match(f"{own}|{SOUND_SYSTEM}", str(path))) == []
    assert list((tmp_path / "tmp").iterdir()) == []


def test_the_watch_catches_a_library_that_reports_home(tmp_path):
    script = (
        "import pathlib, socket; (pathlib.Path.home() / 'device-id').touch();"
        "socket.socket().connect_ex(('192.0.2.1', 443)); socket.socket().connect_ex(('127.0.0.1', 443))"
    )
    done = sealed([*traced(tmp_path / "trace"), sys.executable, "-c", script], at_home(tmp_path))
    assert done.returncode == 0, done.stderr
    assert ["192.0.2.1" in line for line in reached(tmp_path / "trace")] == [True]
    assert tmp_path / "user/device-id" in written(tmp_path / "trace")
