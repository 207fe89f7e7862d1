"""The lock, the set-up scripts and the rigs."""

import ast
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PLATFORMS = [
    ("linux", "x86_64"),
    ("linux", "aarch64"),
    ("darwin", "arm64"),
    ("darwin", "x86_64"),
    ("win32", "AMD64"),
]


def test_no_script_imports_from_the_tests():
    scripts = list((ROOT / "scripts").rglob("*.py"))
    assert ROOT / "scripts/rigs/room.py" in scripts
    for path in scripts:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or alias.name for alias in node.names]
                assert all(name.split(".")[0] != "tests" for name in names), path


def locked(group):
    """Every line must be a pin with its hashes, so none can name an index."""
    text = (ROOT / "requirements" / f"{group}.txt").read_text().replace("\\\n", "")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[^/]+( +--hash=sha256:\w{64})", line) for line in lines)
    return [Requirement(line.partition("--hash")[0]) for line in lines]


@pytest.mark.parametrize("group", ["play", "piper", "dev"])
def test_the_lock_satisfies_the_ranges(group):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    ranges = (project["optional-dependencies"] | {"play": project["dependencies"]})[group]
    pins = [pin for name in {"play", group} for pin in locked(name)]
    for system, machine in PLATFORMS:
        where = {"sys_platform": system, "platform_machine": machine}
        versions = {
            pin.name: next(iter(pin.specifier)).version
            for pin in pins
            if not pin.marker or pin.marker.evaluate(where)
        }
        for wanted in map(Requirement, ranges):
            if not wanted.marker or wanted.marker.evaluate(where):
                version = versions.get(canonicalize_name(wanted.name))
                assert version, f"{wanted} is not locked for {where}: run scripts/lock"
                assert version in wanted.specifier, f"{wanted} is locked at {version}: run scripts/lock"


class Checkout:
    """The real scripts with a home of their own, over a Python that only prints its arguments."""

    def __init__(self, folder):
        self.root, self.home, self.tools = folder / "a checkout", folder / "home", folder / "tools"
        self.link, self.program = self.home / ".local/bin/voicegame", self.root / ".venv/bin/voicegame"
        shutil.copytree(ROOT / "requirements", self.root / "requirements")
        for name in ("pyproject.toml", "scripts/play", "scripts/setup.sh", "scripts/shortcut.sh"):
            (self.root / name).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / name, self.root / name)
        self.script(self.program, "")
        self.python()
        self.script(self.tools / "python3", "")
        self.script(self.tools / "dpkg-query", r'printf "installed %s\n" "$@"')
        self.home.mkdir()

    @staticmethod
    def script(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)

    def python(self, then=""):
        self.script(self.program.with_name("python"), rf'printf "%s\n" "$@"; {then}')

    def play(self, *arguments, path=(), check=True):
        folders = os.pathsep.join(map(str, [self.tools, *path, os.defpath]))
        env = {"HOME": str(self.home), "PATH": folders, "VOICEGAME_MODEL": "unused"}
        command = [self.root / "scripts/play", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, check=check)

    def installs(self, *arguments):
        return re.findall(r"requirements/(\w+)\.txt", self.play(*arguments).stderr)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_play_passes_on_commands_and_options(checkout):
    from voicegame.cli.commands import voicegame

    commands = [[name, "--seed", "a b"] for name in voicegame.commands]
    for given in [*commands, [], ["--help"], ["-h"], ["--version"]]:
        assert checkout.play(*given).stdout.splitlines()[1:] == given
    for given in (["--text"], ["familou", "--players", "Jo Ann,Sam"]):
        assert checkout.play(*given).stdout.splitlines()[1:] == ["play", *given]


def test_play_installs_what_it_needs_and_again_when_the_lock_changes(checkout):
    assert checkout.installs() == ["play", "piper"]
    assert checkout.installs() == checkout.installs("--voice", "piper") == []
    with (checkout.root / "requirements/play.txt").open("a") as lock:
        lock.write("# changed\n")
    assert checkout.installs() == ["play", "piper"]
    assert checkout.installs() == []


def test_play_goes_on_without_piper_and_tries_again_only_when_asked(checkout):
    checkout.python('case "$*" in *piper.txt) exit 1;; esac')
    done = checkout.play("doctor")
    assert "keeps its plain voice" in done.stderr
    assert done.stdout.endswith("doctor\n")
    assert checkout.installs() == []
    assert checkout.installs("--voice", "piper") == ["piper"]


@pytest.mark.parametrize(("tool", "answer"), [("getconf", "32"), ("uname", "armv7l")])
def test_a_32_bit_pi_is_told_what_it_needs_before_anything_is_installed(checkout, tool, answer):
    checkout.script(checkout.tools / tool, f"echo {answer}")
    done = checkout.play(check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Raspberry Pi OS (64-bit)" in done.stderr
    assert "Installing" not in done.stderr


@pytest.mark.parametrize("on_path", [False, True])
def test_the_command_is_linked_and_that_is_said_once(checkout, on_path):
    said = checkout.play(path=[checkout.link.parent] * on_path).stderr
    assert checkout.link.readlink() == checkout.program
    assert "Linked" in said
    assert ("export PATH" in said) != on_path
    assert checkout.play().stderr == ""


def test_the_link_of_a_moved_checkout_is_repaired(checkout, tmp_path):
    checkout.link.parent.mkdir(parents=True)
    checkout.link.symlink_to(tmp_path / "old/.venv/bin/voicegame")
    checkout.play()
    assert checkout.link.readlink() == checkout.program


def test_another_program_is_neither_replaced_nor_hidden(checkout, tmp_path):
    checkout.script(tmp_path / "bin/voicegame", "theirs")
    checkout.play(path=[tmp_path / "bin"])
    assert not checkout.link.is_symlink()
    checkout.script(checkout.link, "theirs")
    checkout.play()
    assert "theirs" in checkout.link.read_text()
    checkout.link.unlink()
    checkout.link.symlink_to(tmp_path / "unmounted/voicegame")
    checkout.play()
    assert checkout.link.readlink() == tmp_path / "unmounted/voicegame"


def test_a_home_that_cannot_take_the_link_stops_nothing(checkout):
    (checkout.home / ".local").write_text("")
    assert "Linked" not in checkout.play().stderr
