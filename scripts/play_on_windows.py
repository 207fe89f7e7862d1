"""The rest of "Play on Windows.bat", once there is a Python: the packages, the model and a shortcut.

It starts with only the standard library, so anything else is imported after `need_packages`.
"""

import hashlib
import importlib
import os
import signal
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).absolute().parents[1]
TOOLS = Path(sys.prefix).parent
LOCKS = (ROOT / "requirements/play.txt", ROOT / "requirements/piper.txt")


def install(*arguments: str) -> None:
    """It reinstalls, since a run that was interrupted may have left half of a package."""
    command = [
        str(TOOLS / "uv.exe"),
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--reinstall",
    ]
    # What was downloaded before is enough for a folder that has only moved.
    for options, output in ((["--offline"], subprocess.DEVNULL), ([], None)):
        done = subprocess.run(
            [*command, *options, *arguments], cwd=ROOT, stdin=subprocess.DEVNULL, stderr=output
        )
        if done.returncode == 0:
            return
    sys.exit(
        "The packages could not be installed. "
        "Check the internet connection and that the disk is not full, and try again."
    )


def need_packages() -> None:
    """They are installed again when the locks or pyproject.toml change, or the folder moves."""
    note = Path(sys.prefix, "installed")
    wanted = b"".join(file.read_bytes() for file in (*LOCKS, ROOT / "pyproject.toml"))
    state = hashlib.sha256(os.fsencode(ROOT) + wanted).digest()
    if note.exists() and note.read_bytes() == state:
        return
    note.unlink(missing_ok=True)
    print("Installing the game's packages.", flush=True)
    # These paths are relative, since uv may read brackets in a path as the names of extras.
    install("--require-hashes", *(f"-rrequirements/{lock.name}" for lock in LOCKS))
    install("--editable", ".")
    note.write_bytes(state)
    sys.path.insert(0, str(ROOT))  # ahead of wherever the folder was before
    site.addsitedir(sysconfig.get_path("purelib"))
    importlib.invalidate_caches()


def need_model() -> None:
    from voicegame.audio import models
    from voicegame.errors import Trouble

    try:
        models.find_model()
    except Trouble as trouble:
        sys.exit(f"{trouble}\nIt may be enough to check the internet connection, and try again.")


def mention_runtime() -> None:
    from voicegame.audio.devices import system

    if system.lacks_runtime():
        print(f"\n{system.WITHOUT_RUNTIME} {system.RUNTIME_CURE}\n", flush=True)


def shortcut() -> Path:
    from win32com.shell import shell, shellcon

    return Path(shell.SHGetFolderPath(0, shellcon.CSIDL_DESKTOPDIRECTORY, None, 0), "Voicegame.lnk")


def make_shortcut() -> None:
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.SetPath(str(ROOT / "scripts/Play on Windows.bat"))
    link.SetWorkingDirectory(str(Path.home()))
    link.SetDescription("Family card games, played aloud")
    link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(shortcut()), True)


def offer_shortcut(may_ask: bool) -> None:
    """It asks once. A shortcut that is still on the desktop follows the folder when that moves."""
    note, here = TOOLS / "shortcut", os.fsencode(ROOT)
    if note.exists():
        wanted = note.read_bytes() != here and shortcut().exists()
    elif may_ask:
        answer = input("Put a Voicegame shortcut on the desktop? Press Enter for yes, or type n and Enter: ")
        wanted = answer.strip().lower() in ("", "y", "yes")
    else:
        return
    note.write_bytes(here)
    if wanted:
        make_shortcut()


def main(arguments: list[str]) -> int:
    need_packages()
    need_model()
    mention_runtime()
    try:
        offer_shortcut(sys.stdin.isatty() and sys.stdout.isatty() and not arguments)
    except Exception as error:  # COM has errors of its own, and none should stop the game
        print(f"The shortcut could not be made ({error}). Start the game from this folder instead.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the game, which saves and leaves
    return subprocess.call([sys.executable, "-P", "-m", "voicegame", *(arguments or ["--open"])])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
