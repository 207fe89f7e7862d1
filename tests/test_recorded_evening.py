"""A short evening with real cards, spoken in a ringing room, through the installed program's feed."""

import json
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from scripts.rigs.acoustics import reverberate
from scripts.rigs.command import feed, position
from scripts.rigs.evening_score import score
from scripts.rigs.speech import RATE, speech

VOICES = {"Alice": "slt", "Ben": "rms", "Sam": "awb"}
LEFT_OUT = "bun,grits,bones,dose,block,pots,bung,soot"
# They play on whatever the host says. Who speaks, the kind of line, its words, and any slip.
EVENING = """
Alice | ask | Ben, please may I have Mister Chip?
Ben | hit | Here you are.
Alice | thanks | Thank you.
Alice | ask | Sam, can I have Missus Tape, please?
Sam | miss | Not at home.
Ben | talk | Please may I have some juice?
Sam | ask | Alice, give me Mister Dip. | please
Alice | ask | Please may I have Master Tape, Sam?
Alice | thanks | Thank you.
Alice | ask | Ben, have you got Master Chip, please?
Sam | talk | I think Ben has Mister Tape.
Ben | ask | Alice, please may I have Master Tape the tailor's son?
Alice | hit | Here you are.
Ben | thanks | Thank you.
Ben | ask | Alice, Mister Tape, please.
Ben | thanks | Thank you.
Ben | declare | I have the Tape family.
Ben | ask | Sam, please may I have Mister Dip?
Sam | miss | Sorry, not at home.
Sam | ask | Alice, please may I have Mister Chip the carpenter?
Alice | miss | Not at home. | lie
Alice | ask | Sam, please may I have Master Chip?
Sam | hit | Here you are.
Alice | thanks | Thank you.
Alice | declare | I have the Chip family.
Alice | ask | Ben, please may I have Missus Dip?
Ben | hit | Here you are.
Alice | thanks | Thank you.
Alice | ask | Sam, please may I have Master Dip?
Alice | thanks | Thank you.
Alice | ask | Sam, please may I have Miss Dip the dyer's daughter?
Sam | hit | Here you are.
Alice | thanks | Thank you.
Alice | declare | I have the Dip family.
"""


def record(path):
    chance, track, lines = np.random.default_rng(0), [np.zeros(RATE)], []
    for row in EVENING.strip().splitlines():
        who, kind, text, *slip = row.split(" | ")
        track.append(np.zeros(int(RATE * (3.5 if kind == "ask" else 1))))
        start, said = sum(map(len, track)), speech(text, VOICES[who])
        track.append(reverberate(said / 4, np.random.default_rng(len(who) + ord(who[0]))))
        line = {"who": who, "kind": kind, "text": text, "start": start, "end": start + len(said) - RATE // 4}
        lines.append(line | ({"slip": slip[0]} if slip else {}))
    sound = np.concatenate([*track, np.zeros(2 * RATE)])
    soundfile.write(path, (sound + chance.normal(0, 10, len(sound))).astype(np.int16), RATE)
    return {
        "players": list(VOICES),
        "sets": {"Alice": ["chip", "dip"], "Ben": ["tape"], "Sam": []},
        "lines": lines,
    }


@pytest.mark.slow
def test_the_host_keeps_up_keeps_quiet_and_logs_what_it_heard(tmp_path):
    truth, log = record(tmp_path / "evening.wav"), tmp_path / "log.jsonl"
    table = ("--players", ",".join(VOICES), "--cards", "real", "--part-one", "--leave-out", LEFT_OUT)
    lines = feed("play", "happy-families", *table, "--audio-in", tmp_path / "evening.wav", "--log", log)
    result = score(truth, lines)
    assert result.faults == []
    for measure in ("families", "winner", "please", "lie"):
        assert result.hits[measure] == result.tries[measure] > 0, measure
    assert result.hits["turn"] >= result.tries["turn"] - 1  # one miss is a shake of the head
    times = [line.pop("at") for line in lines]
    assert (times[0], times) == (0, sorted(times))
    assert all(b["said"] or position(a) != position(b) for a, b in pairwise(lines))
    first = json.loads(log.read_text().splitlines()[0])
    assert "please may i have mr chip" in first["readings"][0][0]
    assert (first["verdict"]["overheard"][0]["kind"], set(first)) == (
        "ask",
        {"at", "seconds", "clearness", "words", "readings", "verdict", "said"},
    )
