"""The Mac launcher and scripts/play over stand-ins, and what is said of Windows' and macOS's own faults.

The Windows launcher is run by tests/launcher_under_wine.py.
"""

import ctypes
import hashlib
import io
import os
import pty
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from configparser import RawConfigParser
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from tests.test_checkout import ROOT, Checkout, locked
from voicegame.audio import models
from voicegame.audio.devices import device
from voicegame.audio.input.microphone import Microphone
from voicegame.audio.output import voices
from voicegame.audio.output.speaker import Speaker
from voicegame.audio.worker import GONE
from voicegame.cli.doctor import Doctor
from voicegame.cli.findings import State
from voicegame.errors import Trouble

MAC = "scripts/Play on Mac.command"
QUESTION = "shortcut on the desktop?"
# Its environment's Python prints its arguments, and then in a terminal a line of its input.
UV = r"""#!/bin/bash
echo "$*" >>"$HOME/uv.log"
[[ -f $HOME/uv-fails && $* == *$(<"$HOME/uv-fails")* ]] && exit 1
[[ $2 == venv ]] || exit 0
venv=${!#}
mkdir -p "$venv/bin"
echo "uv = 1" >"$venv/pyvenv.cfg"
cat >"$venv/bin/python" <<'PYTHON'
#!/bin/sh
shift
echo "game: $*"
if [ -t 1 ]; then read line; echo "read: $line"; fi
PYTHON
chmod +x "$venv/bin/python"
"""


def pinned(computer):
    """The SHA-256 and the place of its uv."""
    lines = (ROOT / "requirements/uv-wheels").read_text().splitlines()
    return next(line.split()[1:] for line in lines if line.startswith(f"{computer} "))


class Mirror(HTTPServer):
    def __init__(self, folder):
        class Handler(SimpleHTTPRequestHandler):
            def log_message(handler, *_):
                self.asked.append(handler.path)

        super().__init__(("127.0.0.1", 0), lambda *given: Handler(*given, directory=folder))
        self.folder, self.asked, self.address = folder, [], f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def put(self, place, content):
        (self.folder / place).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / place).write_bytes(content)

    def server_close(self):
        self.shutdown()
        super().server_close()


class Computer(Checkout):
    """One whose Python is too old, and whose readlink takes no options."""

    def __init__(self, folder, mirror, system):
        super().__init__(folder)
        self.mirror = mirror
        shutil.rmtree(self.root / ".venv")
        shutil.copy(ROOT / MAC, self.root / MAC)
        self.move("Zoë's games & $toys (1) [new]")
        self.script(self.tools / "uname", f'[ "$1" = -s ] && echo {system} || echo x86_64')
        self.script(self.tools / "readlink", f'[ $# = 1 ] && exec {shutil.which("readlink")} "$1"')
        for name in (
            "apt-get",
            "gio",
            "xdg-user-dir",
            "python3.11",
            "python3.12",
            "python3.13",
            "python3.14",
        ):
            self.script(self.tools / name, "exit 1")
        self.script(self.tools / "python3", '[ "$2" = "import ensurepip" ]')
        if system == "Darwin":
            self.script(self.tools / "python3", "")  # it would do, and must not be used
        with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
            archive.writestr("uv-1.data/scripts/uv", UV)
        self.wheel = wheel.getvalue()
        mirror.put("uv.whl", self.wheel)
        pin = f"{system}-x86_64 {hashlib.sha256(self.wheel).hexdigest()} uv.whl\n"
        (self.root / "requirements/uv-wheels").write_text(pin)
        (self.home / "Desktop").mkdir()
        self.env = {"HOME": str(self.home), "PATH": f"{self.tools}:{os.defpath}", "DISPLAY": "unused"}
        self.env |= {"VOICEGAME_MODEL": "unused", "VOICEGAME_UV_MIRROR": mirror.address}

    def move(self, name):
        self.root = self.root.rename(self.root.with_name(name))

    def run(self, program, *arguments, cwd=None):
        pipes = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run([self.root / program, *arguments], env=self.env, cwd=cwd, text=True, **pipes)

    def in_terminal(self, program, *arguments, answer="", ahead=""):
        """All that it shows. The question gets `answer`, and the game gets "help"."""
        ours, its = pty.openpty()
        os.write(ours, ahead.encode())
        replies, shown = {QUESTION: answer, "game: ": "help", "Press Return": ""}, b""
        with subprocess.Popen(
            [self.root / program, *arguments], env=self.env, stdin=its, stdout=its, stderr=its
        ):
            os.close(its)
            with open(ours, "r+b", buffering=0) as terminal, pytest.raises(OSError, match="Input/output"):  # noqa: PT012
                while True:
                    shown += terminal.read(1000)
                    for cue in [cue for cue in replies if cue.encode() in shown]:
                        terminal.write(f"{replies.pop(cue)}\n".encode())
        return shown.decode()

    def uv_runs(self):
        log = self.home / "uv.log"
        return log.read_text().splitlines() if log.exists() else []


@pytest.fixture
def mirror(tmp_path):
    with Mirror(tmp_path / "mirror") as mirror:
        yield mirror


@pytest.fixture
def mac(tmp_path, mirror):
    return Computer(tmp_path, mirror, "Darwin")


@pytest.fixture
def ubuntu(tmp_path, mirror):
    return Computer(tmp_path, mirror, "Linux")


def test_each_pinned_uv_is_the_one_in_the_lock():
    version = next(str(pin.specifier)[2:] for pin in locked("dev") if pin.name == "uv")
    for computer in ("Darwin-arm64", "Darwin-x86_64", "Linux-aarch64", "Linux-x86_64", "Windows"):
        sha256, place = pinned(computer)
        assert f"/uv-{version}-" in place, "bring requirements/uv-wheels up to date"
        assert f"sha256:{sha256}" in (ROOT / "requirements/dev.txt").read_text()


def test_the_batch_file_is_plain_and_has_windows_line_endings():
    text = (ROOT / "scripts/Play on Windows.bat").read_bytes()
    assert text.isascii()
    assert text.count(b"\n") == text.count(b"\r\n")


def test_a_mac_is_set_up_once_and_then_only_plays(mac):
    assert mac.run(MAC).stdout.endswith("game: play --open\n")
    assert any("--require-hashes -r requirements/play.txt" in run for run in mac.uv_runs())
    before = mac.uv_runs()
    assert mac.run(MAC).stdout == "game: play --open\n"
    assert (mac.uv_runs(), mac.mirror.asked) == (before, ["/uv.whl"])


def test_a_moved_folder_is_installed_again_with_no_download(mac):
    mac.run(MAC)
    before = len(mac.uv_runs())
    mac.move("elsewhere")
    assert mac.run(MAC).stdout.endswith("game: play --open\n")
    assert {"--offline" in run for run in mac.uv_runs()[before:]} == {True}


def test_each_failure_is_named_and_the_next_start_goes_on_from_it(mac):
    (mac.mirror.folder / "uv.whl").unlink()
    assert "uv could not be downloaded. Check the internet" in mac.run(MAC).stdout
    mac.mirror.put("uv.whl", mac.wheel + b"!")
    assert "uv arrived damaged" in mac.run(MAC).stdout
    assert not mac.uv_runs()
    mac.mirror.put("uv.whl", mac.wheel)
    for step, said in [("--managed-python", "Python could not"), ("play.txt", "packages could not")]:
        (mac.home / "uv-fails").write_text(step)
        shown = mac.in_terminal(MAC)
        assert said in shown
        assert "Press Return" in shown
    (mac.home / "uv-fails").write_text("piper.txt")
    assert mac.run(MAC).stdout.endswith("game: play --open\n")
    (mac.home / "uv-fails").unlink()
    assert "Installing the natural voice" in mac.run(MAC).stdout


def test_a_launcher_with_no_folder_round_it_says_to_unzip(mac):
    (mac.root / "scripts/play").unlink()
    done = mac.run(MAC)
    assert (done.returncode, "inside the zip" in done.stdout) == (1, True)


def test_an_old_ubuntu_gets_a_python_through_links_and_opens_nothing_unasked(ubuntu):
    (ubuntu.home / "first").symlink_to(ubuntu.root / "scripts/play")
    (ubuntu.home / "second").symlink_to("first")
    assert ubuntu.run(ubuntu.home / "second").stdout.endswith("game: \n")
    assert "--managed-python" in ubuntu.uv_runs()[0]


def test_linux_installs_the_whole_lock_but_for_what_pip_may_choke_on(ubuntu):
    ubuntu.run("scripts/play")
    whole, copy = (
        set((ubuntu.root / folder / "play.txt").read_text().replace("\\\n", "").splitlines())
        for folder in ("requirements", ".venv/requirements")
    )
    assert copy == {line for line in whole if "platform_release" not in line}
    assert all("and sys_platform == 'darwin'" in line for line in whole - copy)


def test_a_macs_shortcut_is_offered_once_and_follows_the_folder(mac):
    shown = mac.in_terminal(MAC)
    assert QUESTION in shown
    assert "read: help" in shown
    shortcut = mac.home / "Desktop/Voicegame.command"
    assert mac.run(shortcut).stdout == "game: play --open\n"
    mac.move("elsewhere")
    assert "has moved" in mac.run(shortcut).stdout
    assert QUESTION not in mac.in_terminal(MAC)
    assert mac.run(shortcut).stdout == "game: play --open\n"
    shortcut.unlink()
    mac.move("once more")
    mac.run(MAC)
    assert not shortcut.exists()


def test_a_linux_shortcut_opens_the_screen(ubuntu):
    ubuntu.in_terminal("scripts/play", answer="y")
    for folder in ("Desktop", ".local/share/applications"):
        (file := RawConfigParser()).read(ubuntu.home / folder / "voicegame.desktop", "utf-8")
        entry = file["Desktop Entry"]
        done = ubuntu.run("/usr/bin/env", *shlex.split(entry["Exec"]), cwd=entry["Path"])
        assert done.stdout == "game: play --open\n"


def test_no_is_taken_for_an_answer(ubuntu):
    assert QUESTION in ubuntu.in_terminal("scripts/play", answer="n")
    assert QUESTION not in ubuntu.in_terminal("scripts/play")
    assert not list(ubuntu.home.rglob("*.desktop"))


def test_the_question_waits_for_a_time_when_it_is_in_nobodys_way(ubuntu):
    assert QUESTION not in ubuntu.run("scripts/play").stdout
    for argument in ("--text", "--json", "doctor"):
        assert QUESTION not in ubuntu.in_terminal("scripts/play", argument)
    assert "read: familou" in ubuntu.in_terminal("scripts/play", ahead="familou\n")
    del ubuntu.env["DISPLAY"]
    assert QUESTION not in ubuntu.in_terminal("scripts/play")
    ubuntu.env["WAYLAND_DISPLAY"] = "unused"
    assert QUESTION in ubuntu.in_terminal("scripts/play")


def test_a_missing_runtime_is_named_by_the_doctor_and_for_the_voice(monkeypatch):
    monkeypatch.setattr(models, "has_piper", lambda: True)
    monkeypatch.setattr(sys, "platform", "win32")  # and its libraries are not here
    doctor = Doctor(None, {}, False, None)
    (finding,) = doctor._check_runtime()
    assert (finding.state, "vc_redist.x64.exe" in finding.text) == (State.POOR, True)
    with pytest.raises(Trouble, match="vc_redist"):
        voices.open_voice("piper", download=False)
    monkeypatch.setattr(ctypes, "CDLL", str)
    assert not list(doctor._check_runtime())


def workers(*answers):
    """In place of Worker. Each that is started gives the next answer, and then nothing."""
    waiting = list(answers)

    def start(*_):
        mine = [waiting.pop(0)] if waiting else []
        return SimpleNamespace(receive=lambda _: mine.pop() if mine else GONE, close=lambda: None)

    return start


@pytest.mark.parametrize(("why", "cure"), [("DLL load failed", "vc_redist"), ("bad protobuf", "Delete it")])
def test_a_voice_is_blamed_only_if_its_libraries_load(monkeypatch, why, cure):
    monkeypatch.setattr(voices, "Worker", workers(("trouble", why)))
    with pytest.raises(Trouble, match=cure):
        voices.Voice("piper", "Delete it.", "piper", "file")


def test_only_a_macs_microphone_is_waited_for(monkeypatch, capsys):
    def slowly(system, kind, silences):
        monkeypatch.setattr(sys, "platform", system)
        opened = ("open", "Built-in", 16000, None, 0.1, None, 1)
        monkeypatch.setattr(device, "Worker", workers(*[GONE] * silences, opened))
        kind(None, lambda _: None).close()

    slowly("darwin", Microphone, 3)
    assert capsys.readouterr().err.count("allow") == 1
    for *case, cure in [
        ("darwin", Microphone, 20, "Privacy & Security"),
        ("darwin", Speaker, 1, "Plug it in"),
        ("linux", Microphone, 1, "Plug it in"),
    ]:
        with pytest.raises(Trouble, match=cure):
            slowly(*case)


REFUSING = """
import sys, types
sys.platform = {!r}
PortAudioError = KeyError
default = types.SimpleNamespace(hostapi=0, device=dict(input=0))
query_hostapis = lambda: [dict(name="MME")]
query_devices = lambda: [dict(name="Mic", index=0, hostapi=0, max_input_channels=1, default_samplerate=16000)]
def RawInputStream(**_): raise PortAudioError
"""


@pytest.mark.parametrize(
    ("system", "cure"), [("win32", "desktop apps"), ("darwin", "Privacy & Security"), ("linux", "Plug it in")]
)
def test_a_forbidden_microphone_gets_its_systems_cure(monkeypatch, tmp_path, system, cure):
    (tmp_path / "sounddevice.py").write_text(REFUSING.format(system))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT}")
    with pytest.raises(Trouble, match=cure):
        Microphone(None, print)
