"""Nobody needs a compiler: each locked package has a wheel for each computer and Python that we claim."""

import itertools
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parent.parent
PURE_PYTHON = {"srt"}  # published only as source
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PYTHONS = [minor for minor in range(30) if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])]


def linux(machine):
    """With Debian 12's C library."""
    return [f"manylinux{age}_{machine}" for age in ("2010", "2014", *(f"_2_{n}" for n in range(5, 37)))]


COMPUTERS = {
    ("win32", "AMD64"): ["win_amd64"],
    ("darwin", "arm64"): list(tags.mac_platforms((14, 0), "arm64")),
    ("darwin", "x86_64"): list(tags.mac_platforms((13, 0), "x86_64")),
    ("linux", "aarch64"): linux("aarch64"),
    ("linux", "x86_64"): linux("x86_64"),
}


@pytest.fixture(scope="module")
def packages():
    """The lock, with the files that the index has of each. Only the first run needs the network."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--universal", "--no-deps"]
    command += ["--python-version", "3.11", "--format", "pylock.toml", "play.txt", "piper.txt"]
    for options in (["--offline"], []):
        done = subprocess.run([*command, *options], cwd=ROOT / "requirements", capture_output=True, text=True)
        if not done.returncode:
            return tomllib.loads(done.stdout)["packages"]
    pytest.fail(done.stderr)


def lacking(packages, system, machine, platforms, minor, release="23.0.0"):
    version, abi = (3, minor), f"cp3{minor}"
    usable = {*tags.cpython_tags(version, [abi], platforms), *tags.compatible_tags(version, abi, platforms)}
    where = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    where |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"}
    return {
        package["name"]
        for package in packages
        if "marker" not in package or Marker(package["marker"]).evaluate(where)
        if not any(
            usable & parse_wheel_filename(wheel.get("name") or wheel["url"].rpartition("/")[2])[3]
            for wheel in package.get("wheels", ())
        )
    } - PURE_PYTHON


def test_every_package_has_a_wheel_everywhere(packages):
    assert PYTHONS == [11, 12, 13, 14]
    for (computer, platforms), minor in itertools.product(COMPUTERS.items(), PYTHONS):
        assert not lacking(packages, *computer, platforms, minor), (computer, minor)


@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
def test_macos_12_is_asked_for_nothing_that_it_cannot_have(packages, machine):
    platforms = list(tags.mac_platforms((12, 0), machine))
    for minor in PYTHONS:
        assert not lacking(packages, "darwin", machine, platforms, minor, release="21.6.0")
    assert "onnxruntime" in lacking(packages, "darwin", machine, platforms, 13, release="22.1.0")


def test_a_32_bit_pi_is_refused_with_reason(packages):
    assert "numpy" in lacking(packages, "linux", "armv7l", [*linux("armv7l"), "linux_armv7l"], 11)
