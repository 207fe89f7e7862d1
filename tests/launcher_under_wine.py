"""The Windows launcher, with the real uv and packages. Only scripts/test-windows runs these.

Wine has no curl or certutil, so small programs stand in for them. uv and Python come from a server of ours.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.test_launchers import ROOT, Mirror, pinned
from voicegame.audio import models

PYTHON = Path(os.environ["WINDOWS_PYTHON"])
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
SYSTEM, USER = DRIVE / "windows/system32", DRIVE / "users/Zoë"
TOOLS, SHORTCUT = USER / "AppData/Local/voicegame/tools", USER / "Desktop/Voicegame.lnk"
LAUNCHER = "Play on Windows.bat"
STAND_INS = {
    "curl": "import sys, urllib.request; urllib.request.urlretrieve(sys.argv[-1], sys.argv[-2])",
    "certutil": "import sys, hashlib; print(hashlib.sha256(open(sys.argv[2], 'rb').read()).hexdigest())",
}


@pytest.fixture(scope="module", autouse=True)
def windows(tmp_path_factory):
    for name, source in STAND_INS.items():  # made as pip makes a command
        stub = (PYTHON / "Lib/site-packages/pip/_vendor/distlib/t64.exe").read_bytes()
        (SYSTEM / f"{name}.exe").write_bytes(stub + f'#!"Z:{PYTHON}/python.exe"\n'.encode())
        with zipfile.ZipFile(script := tmp_path_factory.mktemp(name) / "script.zip", "w") as archive:
            archive.writestr("__main__.py", source)
        with (SYSTEM / f"{name}.exe").open("ab") as program:
            program.write(script.read_bytes())
    shutil.copy(os.environ["WINDOWS_TAR"], SYSTEM / "tar.exe")
    # uv wants one function that Wine 8 knows only by an older name.
    exports = tmp_path_factory.mktemp("random") / "random.def"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
    library = SYSTEM / "bcryptprimitives.dll"
    subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e", "0", exports, "-o", library], check=True)
    shutil.copytree(
        models.find_model(download=False), TOOLS.parent / "Cache" / models.MODEL, dirs_exist_ok=True
    )
    if SHORTCUT.parent.is_symlink():  # to the real desktop
        SHORTCUT.parent.unlink()
    SHORTCUT.parent.mkdir(exist_ok=True)


@pytest.fixture
def mirror(tmp_path):
    shutil.rmtree(TOOLS, ignore_errors=True)
    SHORTCUT.unlink(missing_ok=True)
    with Mirror(tmp_path / "mirror") as mirror:
        yield mirror


@pytest.fixture
def folder(tmp_path):
    """The game is a stand-in that prints its arguments, with the real one beside it."""
    folder = tmp_path / "Zoë's games & toys (1) [new]!"
    for name in ("scripts", "requirements", "voicegame"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    main = folder / "voicegame/__main__.py"
    main.write_text(
        f"import sys\nif '--open' in sys.argv: print(sys.argv[1:]); sys.exit()\n{main.read_text()}"
    )
    return folder


def wine(*command, cwd, without="", **env):
    """It presses Enter. `without` is a library that will not load."""
    env["WINEDLLOVERRIDES"] = f"{os.environ['WINEDLLOVERRIDES']};certutil.exe=n;{without}="
    env = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VOICEGAME_MODEL")
    } | env
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["wine", *command], cwd=cwd, env=env, input="\n", errors="replace", **pipes)
    return done.returncode, done.stdout


def click(folder, mirror, *arguments, **env):
    env |= {
        "VOICEGAME_UV_MIRROR": mirror.address,
        "UV_PYTHON_DOWNLOADS_JSON_URL": f"{mirror.address}/pythons",
    }
    return wine("cmd", "/c", LAUNCHER, *arguments, cwd=folder / "scripts", **env)


def offer_uv(mirror):
    wheel = mirror.folder / pinned("Windows")[1]
    wanted = ["--platform", "win_amd64", "--no-deps", "uv==" + wheel.name.split("-")[1]]
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "-d", wheel.parent, *wanted], check=True)


def offer_python(mirror):
    def bare(member):
        return None if "/site-packages/" in member.name or member.name.endswith(".pdb") else member

    mirror.put("mend.py", b"import _winapi; del _winapi.CopyFile2")  # Wine 8 has none
    with tarfile.open(mirror.folder / "python.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(PYTHON, "python", filter=bare)
        archive.add(mirror.folder / "mend.py", "python/Lib/sitecustomize.py")
    python = {
        "name": "cpython",
        "major": 3,
        "minor": 13,
        "patch": 0,
        "url": f"{mirror.address}/python.tar.gz",
    }
    python |= {"os": "windows", "libc": "none", "arch": {"family": "x86_64"}}
    (mirror.folder / "pythons").write_text(json.dumps({"cpython-3.13.0-windows-x86_64-none": python}))


def test_inside_a_zip_it_says_so_and_waits(mirror, tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / LAUNCHER, tmp_path / "scripts")
    status, said = click(tmp_path, mirror)
    assert (status, mirror.asked) == (1, [])
    assert "Extract All" in said
    assert "Press any key" in said


def test_a_damaged_uv_is_not_used(mirror, folder):
    mirror.put(pinned("Windows")[1], b"<html>Sign in</html>")
    assert "uv arrived damaged" in click(folder, mirror)[1]
    assert not (TOOLS / "uv.exe").exists()


def test_from_a_first_run_that_keeps_failing_to_a_folder_that_has_moved(mirror, folder):
    assert "uv could not be downloaded" in click(folder, mirror)[1]
    offer_uv(mirror)
    assert "Python could not be fetched" in click(folder, mirror)[1]
    offer_python(mirror)
    assert "packages could not be installed" in click(folder, mirror, UV_DEFAULT_INDEX=mirror.address)[1]
    status, said = click(folder, mirror)
    assert (status, said.splitlines()[-1]) == (0, "['--open']"), said

    mirror.asked.clear()
    assert click(folder, mirror, UV_DEFAULT_INDEX=mirror.address) == (0, "['--open']\n")
    assert not mirror.asked
    assert "Happy Families" in click(folder, mirror, "rules", "happy-families")[1]
    said = click(folder, mirror, without="msvcp140")[1]
    assert "vc_redist.x64.exe" in said
    assert "['--open']" in said

    # Pipes are no console, so the question is put directly.
    ask = [TOOLS / "venv/Scripts/python.exe", "-c", "import play_on_windows as p; p.offer_shortcut(True)"]
    assert "shortcut" in wine(*ask, cwd=folder / "scripts")[1]
    assert wine(*ask, cwd=folder / "scripts") == (0, "")
    assert folder.name.encode("utf-16-le") in SHORTCUT.read_bytes()

    moved = folder.rename(folder.with_name("Moved games"))
    status, said = click(moved, mirror, UV_OFFLINE="1")
    assert (status, said.splitlines()[-1]) == (0, "['--open']"), said
    assert moved.name.encode("utf-16-le") in SHORTCUT.read_bytes()
