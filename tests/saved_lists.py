"""What the tests of spelling lists and of family lists share."""

from pathlib import Path

LISTS = Path(__file__).with_name("lists")
FAMILIES = "happy-families"
LONG = (LISTS / "twenty-four-words.txt").read_text().split()


def names(read):
    return [family.name for family in read.pack.families]


def told(read):
    return " ".join(read.account())
