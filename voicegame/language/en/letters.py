"""Words that are spelt, and letters that are hard to tell apart by ear."""

from ...games.cards import Family
from ..tables import word_list

ALIKE = ("bdptv", "mn", "fs")


def is_word(family: Family) -> bool:
    """Is it a word on a spelling list, rather than an animal?"""
    return family.name not in {entry.partition(":")[0] for entry in word_list("animals")} | {"ass"}


def needs_cue(letter: str, family: Family) -> bool:
    """The animals are familiar, so their letters need one only to tell two in the same name apart."""
    alike = next((set(group) for group in ALIKE if letter in set(group)), set())
    return bool(alike) and (is_word(family) or len(alike & set(family.name)) > 1)
