"""Words that are spelt, and letters that are hard to tell apart by ear."""

from collections.abc import Callable
from difflib import SequenceMatcher
from string import ascii_lowercase

from ...games.cards import Family
from ..tables import word_list
from .words import UNKNOWN, words

ALIKE = ("bdptv", "mn", "fs")
MISHEARD = ("bdegptv", "ejk", "mn", "fs")  # for each other, by the host
CUE, DOUBLE = "for", "double"
NEAR = 0.55  # how like the word a typed one must be, to be a try at it
LIKE = 0.5  # the share of its letters that the word must have, if it may be only talk
OTHER_PHRASES = (
    "i don't know",
    "no",
    "yes",
    "pass",
    "help",
    "a clue",
    "repeat",
    "carry on",
    "stop",
    "skip",
    DOUBLE,
    UNKNOWN,
)


def is_word(family: Family) -> bool:
    """Is it a word on a spelling list, rather than an animal?"""
    return family.name not in {entry.partition(":")[0] for entry in word_list("animals")} | {"ass"}


def needs_cue(letter: str, family: Family) -> bool:
    """The animals are familiar, so their letters need one only to tell two in the same name apart."""
    alike = next((set(group) for group in ALIKE if letter in set(group)), set())
    return bool(alike) and (is_word(family) or len(alike & set(family.name)) > 1)


def to_listen_for(word: str) -> tuple[str, ...]:
    """While the word is being spelt."""
    endings = (" ".join(word[n:]) for n in range(len(word)))
    return (*endings, " ".join(word), *ascii_lowercase, *OTHER_PHRASES)


def letters_in(text: str, family: str, member: Callable[[str], str | None], spoken: bool) -> str:
    """As in "C A T", "see ay tee", "double S", "M for moon" or, typed, "cat". Empty if it is no spelling."""
    said_words, letters, others = words(text), "", []
    for before, word in zip(["", *said_words], said_words, strict=False):
        letter = word if len(word) == 1 else member(f"letter {word}") or ""
        if len(letter) == 1 and before != CUE:
            letters += letter * (2 if before == DOUBLE else 1)
        elif CUE not in (before, word) and word not in (DOUBLE, family):
            others.append(word)
    if len(said_words) == 1 and not spoken and len(said_words[0]) > 1:
        near = SequenceMatcher(None, said_words[0], family).ratio() > NEAR
        return said_words[0] if near else letters
    # "Oh, I see" names three letters, and any talk may be heard as some.
    may_be_talk = spoken or len(letters) < len("".join(said_words))
    unlike = may_be_talk and sum(letter in family for letter in letters) <= len(letters) * LIKE
    return letters if len(letters) > len(others) and not (unlike and len(letters) > 1) else ""


def as_meant(letters: str, word: str) -> str:
    """Nobody is marked wrong for a letter that the host may have misheard."""
    meant = [
        right if any({heard, right} <= set(x) for x in MISHEARD) else heard
        for heard, right in zip(letters, word, strict=False)
    ]
    return "".join(meant) + letters[len(word) :]
