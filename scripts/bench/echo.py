"""Are thanks enforced through a laptop's echo, is "stop" heard over it, and does the host hear itself?

Run from the checkout: .venv/bin/python -m scripts.bench echo [live] [TRIALS [DECIBELS...]]

The host is heard through scripts/rigs/laptop.py, at once and 0.8 s late. Without `live`, the echo guard, the
ear and the judging are fed directly, faster than real time. With it, the program plays in the virtual room.
No player answers "What do we say?", so thanks that are only prompted for count as denied.
"""

import itertools
import random
import re
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from scripts.rigs.command import write_deal
from scripts.rigs.laptop import RATE, Echo
from scripts.rigs.overtalk import Overtalk, player, rendered
from scripts.rigs.room import Room
from scripts.rigs.speech import VOICES, speech
from scripts.rigs.table import Table
from voicegame.audio.echo.guard import FRAME
from voicegame.audio.models import find_model
from voicegame.audio.output.voices import open_voice
from voicegame.audio.recognise.recogniser import Recogniser
from voicegame.language.intents import Kind
from voicegame.loop.listener import Recording

LAGS = (0, 0.8)
ASK = "ben, please may i have missus soot"
FAMILIES = ["soot", "bun", "grits", "bones", "dose", "block", "pots", "bung", "tape", "chip", "dip"]
HANDS = {"Alice": ["mr soot"], "Ben": [f"mrs {family}" for family in FAMILIES], "Kit": []}
OPENING = ["Happy Families, for Alice, Ben and Kit.", "Each stakes three counters.", "turn", "Alice's turn."]
HAND_OVERS = ["Here's Mrs Soot.", "Master Bun!", "Here's the dog's G.", "Miss Dip!"]
LONG = ["On your turn, ask one player for a card of a family that you hold part of."]
BAIT = [
    ["hit", ("Thank you.", "bot 0"), "Say stop, or help."],
    ["family", ("Ben, please may I have Mrs Bun?", "bot 1")],
    ["miss", "Not at home.", "Yes or no?"],
    ["wolf", ("Stop! I'm putting on my boots.", "wolf")],
]


def offline(decibels, lag, trials, counts, voice, recogniser):
    blocks = deque()
    listener = Recording(recogniser, (blocks.popleft() for _ in itertools.count()))
    chance = random.Random(f"{decibels} {lag}")
    room = Overtalk(Echo(decibels, lag, chance.choice([-60, 60]), seed=chance.randrange(99)), lag)

    def someone(text):
        pitch = chance.choice([1, 1, 1.25])  # the last stands in for a child
        return player(text, chance.choice(VOICES), pitch, chance.uniform(-4, 4), chance.randrange(99))

    def scene(table, parts, words=(), at=0.0):
        """Returns what the host made of each utterance."""
        sound = room.scene(rendered(voice, *parts), words, at, after=2)
        listener.listen_for(table.host)
        if room.half_deaf or room.spoken_over:
            table.deafen(room.spoken_over)
        blocks.extend(np.split(sound, len(sound) // FRAME))
        kinds = []
        while blocks:
            if (heard := listener.next()) and listener.stands(heard) and heard.utterance.guesses:
                table.hear(*heard.utterance.guesses, sound=replace(heard.sound, over_host=True))
                kinds.append(table.reply.verdict.intent.kind)
        return kinds

    def seated():
        return Table("happy-families", ",".join(HANDS), [", ".join(hand) for hand in HANDS.values()])

    counts["own words"] += bool(set(scene(seated(), OPENING)) - {Kind.NONE})
    for trial in range(trials):
        room.scene(words=someone(ASK), after=chance.uniform(0.5, 8))
        for when in ("forgotten", "over", "after"):
            table, parts = seated(), ["hit", chance.choice(HAND_OVERS)]
            table.say(ASK)
            length = len(rendered(voice, *parts)) / RATE
            at = chance.uniform(0, length - 0.4) if when == "over" else length + chance.uniform(0, 0.2)
            words = () if when == "forgotten" else someone(chance.choice(["thank you", "thanks"]))
            scene(table, parts, words, at)
            if table.state[1] == "thanks" and table.wait() == "What do we say?":
                counts["prompted"] += 1
                scene(table, ["What do we say?"])
                if table.state[1] == "thanks":
                    table.wait()
            counts[when] += table.state[1] == ("claim" if when == "forgotten" else "move")
        counts["stop"] += Kind.STOP in scene(seated(), LONG, someone("stop"), chance.uniform(0.2, 2.8))
        counts["own words"] += bool(set(scene(seated(), BAIT[trial % len(BAIT)])) - {Kind.NONE})


def live(decibels, lag, trials, counts):
    chance = random.Random(f"{decibels} {lag}")
    with Room(decibels, lag, hiss=True) as room, tempfile.TemporaryDirectory() as folder:
        deal, log = write_deal(Path(folder, "deal.json"), "happy-families", HANDS), Path(folder, "log")
        options = ["--players", ",".join(HANDS), "--open-hands", "--deal", deal, "--grace", 2, "--log", log]
        game = room.start("play", "happy-families", *options)
        room.first_sound_after(room.mark(), timeout=30)
        for trial in range(trials):
            voice = VOICES[trial % len(VOICES)]
            speech("thank you", voice)  # made now, so as to be said on time
            for when in ("forgotten", "over", "after"):
                room.wait_quiet(0.6 + lag)
                room.first_sound_after(room.say(ASK, voice))
                game.expect("Mrs Soot")
                first = len(game.lines)
                if when != "forgotten":
                    time.sleep(chance.uniform(0.1, 0.6)) if when == "over" else room.wait_quiet(0.2)
                    time.sleep(lag)
                    room.say("thank you", voice)
                ruled = re.search("no thank-you", game.expect("no thank-you|Alice"))
                counts[when] += bool(ruled) == (when == "forgotten")
                counts["prompted"] += "What do we say?" in game.lines[first:]
                game.type("undo")
                game.expect("taken back")
                game.type("stop")
            room.wait_quiet(0.6 + lag)
            before = log.read_text()
            game.type("explain the rules")
            room.first_sound_after(room.mark())
            time.sleep(lag + chance.uniform(2, 4))
            counts["own words"] += log.read_text() != before
            stopped = room.say("stop", voice)
            time.sleep(2.5)
            counts["stop"] += not room.sound(stopped + 2).any()
            game.type("stop")


def main(arguments):
    trials, *levels = [int(word) for word in arguments if word != "live"] or [10]
    with closing(open_voice()) as voice:
        recogniser = Recogniser(find_model())
        for decibels in levels or (-10, 0, 10):
            counts = Counter(
                dict.fromkeys(["forgotten", "over", "after", "prompted", "stop", "own words"], 0)
            )
            for lag in LAGS:
                if "live" in arguments:
                    live(decibels, lag, trials, counts)
                else:
                    offline(decibels, lag, trials, counts, voice, recogniser)
            print(f"echo {decibels:+} dB, of {trials * len(LAGS)}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
