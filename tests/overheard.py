"""A table with real cards whose lines are given as readings, with no sound."""

from scripts.rigs.table import Table
from voicegame.understand.heard import Sound

GARBLED = "[unk] [unk]"


def table(game="happy-families", players="Leo,Ada,Mum", **choices):
    return Table(game, players, real=True, **choices)


def take(t, giver, *cards):
    return " ".join(
        t.say(f"{giver} please may i have {card}", "here you are", "thank you") for card in cards
    ).strip()


def voice(pitch, seconds=2.0):
    return Sound(seconds, voice=(pitch, *[pitch / 10] * 20))


def lull(t):
    said = []
    while t.host.patience is not None:
        said.append(t.wait())
    return " ".join(filter(None, said))
