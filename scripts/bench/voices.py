"""How long each voice keeps the table waiting for a reply, over whole dealt games.

Usage: .venv/bin/python -m scripts.bench voices [--cpu] [VOICE]...

The wait runs from the host's decision: the ear and the loudspeaker are the same for any voice.
With --cpu it is the voice's processor time (Linux only): the wait on one core, however busy the machine.
"""

import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from scripts.rigs.table import Table
from voicegame.audio.output.chimes import RATE, sound
from voicegame.audio.output.voices import open_voice, sentences
from voicegame.loop.natural_voice import NaturalVoice

TABLES = [("happy-families", "Alice"), ("happy-families", "Alice,Ben,Kit"), ("familou", "Jo,Sam")]
TABLES += [("animals", "Alice")]
QUESTIONS = ["what is the score", "whose turn is it", "read my hand", "help", "what just happened"]
MOST_LINES = 60  # of each game; one in six is a question


def processor_time(voice):
    tasks = Path(f"/proc/{voice._worker._process.pid}/task").glob("*/schedstat")
    return time.thread_time() + sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def waits(voice, clock):
    """For each reply: whether it answers a question, and seconds to its first sound and to its first word."""
    for game, players in TABLES:
        table, rehearsed = Table(game, players, open_hands=True), []
        voicing = NaturalVoice(
            table.host, SimpleNamespace(voice=voice, ready=rehearsed.append), patient=False
        )
        for count in range(1, MOST_LINES):
            if table.evening.game.over:
                break
            voicing.tick(quiet=True)
            time.sleep(0.02)
            for speech in rehearsed[-1:]:  # while the player thanks
                voice.render(sentences(speech.text)[0], speech.voice)
            question = not count % 6
            table.type(QUESTIONS[count // 6 % len(QUESTIONS)]) if question else table.play_well("normal")
            spoken = next(line for line in table.reply.lines if line.text)
            start = clock()
            voice.render(sentences(spoken.text)[0], spoken.voice)
            making, chime = clock() - start, table.reply.lines[0].sound
            yield question, 0 if chime else making, max(making, len(sound(chime)) / RATE if chime else 0)


def main(*arguments):
    for name in [x for x in arguments if x != "--cpu"] or ["pyttsx3", "piper"]:
        with closing(open_voice(name)) as voice:
            clock = (lambda voice=voice: processor_time(voice)) if "--cpu" in arguments else time.perf_counter
            found = np.array(list(waits(voice, clock)))
        for title, rows in [("moves", found[found[:, 0] == 0]), ("questions", found[found[:, 0] == 1])]:
            for column, what in enumerate(("sound", "word"), 1):
                median, most = np.percentile(rows[:, column], (50, 90))
                print(f"{name}, {len(rows)} {title}, first {what}: median {median:.2f} s, 90% {most:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
