"""Evenings at which anything may be said. Prints each that goes wrong, and exits with 1 if any does.

Usage: .venv/bin/python -m scripts.fuzz [COUNT [FIRST_SEED]]
"""

import os
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor

from scripts.rigs.fuzzer import evening_of_anything

LINES = 100


def fault(seed):
    try:
        evening_of_anything(seed, LINES)
    except Exception as error:
        return f"Seed {seed} went wrong.\n" + "".join(traceback.format_exception(error))
    return None


def main(count=1200, first=0):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    faults = 0
    with ProcessPoolExecutor() as pool:
        for found in filter(None, pool.map(fault, range(first, first + count), chunksize=4)):
            print(found, flush=True)
            faults += 1
    print(f"{faults} of {count} evenings went wrong, at {LINES} inputs each and then played to the end.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
