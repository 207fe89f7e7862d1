"""Runs one benchmark: .venv/bin/python -m scripts.bench NAME [ARGUMENT...]"""

import os
import pkgutil
import sys

from scripts import bench

NAMES = [module.name for module in pkgutil.iter_modules(bench.__path__) if module.name != "__main__"]

if sys.argv[1:2] not in [[name] for name in NAMES]:
    sys.exit(f"{__doc__}\nNAME is one of {', '.join(NAMES)}.")
# As a program of its own, so that its worker processes can import it.
os.execv(sys.executable, [sys.executable, "-m", f"scripts.bench.{sys.argv[1]}", *sys.argv[2:]])
