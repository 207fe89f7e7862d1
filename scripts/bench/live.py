"""Live in the virtual room: how soon the host answers, beside the stock recipe, and what it costs.

Usage: .venv/bin/python -m scripts.bench live [ASKS|quarter]      (Linux only: costs are read from /proc)
"""

import json
import os
import queue
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from scripts.rigs.room import Program, Room
from scripts.rigs.speech import VOICES
from voicegame.audio.models import find_model
from voicegame.packs.decks import built_in

CARDS = [card for card in built_in("happy-families").cards if not card.family.startswith("bun")]
CHATTER = [
    "i think we should have some tea after this game",
    "did you see the dog in the garden this morning",
]


def ask(card):
    return f"ben please may i have {card.member} {card.family}"


def stock():
    """A phrase list, the model's own endpointing, and pyttsx3 rendering each answer."""
    import pyttsx3
    import sounddevice
    import soundfile
    import vosk

    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(
        vosk.Model(str(find_model())), 16000, json.dumps([*map(ask, CARDS), "[unk]"])
    )
    engine, blocks = pyttsx3.init(), queue.Queue()
    with (
        tempfile.NamedTemporaryFile(suffix=".wav") as file,
        sounddevice.RawInputStream(
            16000, 800, channels=1, dtype="int16", callback=lambda data, *_: blocks.put(bytes(data))
        ),
    ):
        print("ready", flush=True)
        while True:
            if recogniser.AcceptWaveform(blocks.get()) and json.loads(recogniser.Result())["text"]:
                engine.save_to_file("Not at home.", file.name)
                engine.proxy.startLoop(True)
                sounddevice.play(*soundfile.read(file.name))


def delays(room, asks, between=lambda: None):
    found = []
    for n in range(asks):
        room.wait_quiet(1)
        ended = room.say(ask(CARDS[n * 7 % len(CARDS)]).replace("mrs", "missus"), VOICES[n % len(VOICES)])
        found.append(room.first_sound_after(ended) - ended)
        room.wait_quiet(0.5)
        between()
    return statistics.median(found)


def family(pid):
    return [pid, *map(int, subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split())]


def cores(pid, during):
    def used():
        stats = [Path(f"/proc/{p}/stat").read_text().rpartition(") ")[2].split() for p in family(pid)]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    before, start = used(), time.monotonic()
    during()
    return (used() - before) / (time.monotonic() - start)


def megabytes(pid):
    lines = [line for p in family(pid) for line in Path(f"/proc/{p}/status").read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


@contextmanager
def held_to_a_quarter(pid):
    """All its processes share one core, and are stopped for 30 ms in every 40."""
    pids, done = family(pid), threading.Event()
    for thread in (x for p in pids for x in Path(f"/proc/{p}/task").iterdir()):
        os.sched_setaffinity(int(thread.name), {max(os.sched_getaffinity(0))})

    def hold():
        while not done.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.03), (signal.SIGCONT, 0.01)):
                for p in pids:
                    os.kill(p, sign)
                time.sleep(seconds)

    holder = threading.Thread(target=hold)
    holder.start()
    try:
        yield
    finally:
        done.set()
        holder.join()


def start(room):
    """The program, and a way to take back an ask."""
    launched = time.monotonic()
    game = room.start("play", "happy-families", "--players", "Alice,Ben,Kit", "--open-hands", "--seed", 1)
    game.expect("Happy Families")
    print(f"listening after {time.monotonic() - launched:.1f} s")
    room.first_sound_after(launched)
    game.type("less detail")

    def back():
        game.type("undo")
        game.type("stop")

    return game, back


def quarter(asks=10):
    """If it fell behind, the later asks would be answered later."""
    with Room(echo=-10) as room:
        game, back = start(room)
        with held_to_a_quarter(game.process.pid):
            first, last = delays(room, asks, back), delays(room, asks, back)
    print(f"on a quarter of a core, median of {asks}: {first:.2f} s to first sound, and then {last:.2f} s")


def main(asks=20):
    with Room(echo=-10) as room:
        game, back = start(room)
        ours, pid = delays(room, asks, back), game.process.pid
        print(f"silence: {cores(pid, lambda: time.sleep(20)):.3f} of a core")

        def talk():
            for n in range(12):
                room.say([*CHATTER, ask(CARDS[n])][n % 3], VOICES[n // 3 % len(VOICES)])
                time.sleep(0.5)

        print(f"talk: {cores(pid, talk):.3f} of a core; memory: {megabytes(pid):.0f} MB")
    with Room(echo=None) as room:  # or the stock recipe would answer itself
        program = Program([sys.executable, "-m", "scripts.bench.live", "stock"], room.env)
        program.expect("ready")
        theirs = delays(room, asks)
        program.close()
    print(f"end of speech to first sound, median of {asks}: {ours:.2f} s; the stock recipe {theirs:.2f} s")


if __name__ == "__main__":
    part = {"stock": stock, "quarter": quarter}.get(sys.argv[-1])
    part() if part else main(*map(int, sys.argv[1:]))
