"""A table of three that is about to quarrel."""

from dataclasses import replace

from scripts.rigs.table import Table
from voicegame.understand.heard import WRITTEN

HANDS = ["mr bun, mr dip, mr soot", "mrs bun, mrs dip, miss dip"]
POLITE, RUDE = "Ben, please may I have Mrs Dip", "Ben, can I have Mrs Dip"
CLIP = object()
CLOSE, NOISY = replace(WRITTEN, clip=CLIP), replace(WRITTEN, clearness=18, clip=CLIP)


def dealt(**choices):
    return Table("happy-families", "Alice,Ben,Kit", HANDS, **choices)


def real():
    return Table("happy-families", "Alice,Ben,Kit", real=True)


def hear(t, text, sound=CLOSE):
    return t.hear((text.lower().replace(",", ""), 1.0), sound=sound)


def clips(t):
    return [line.clip for line in t.reply.lines if line.clip]
