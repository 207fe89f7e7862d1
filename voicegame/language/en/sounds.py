"""Which words sound alike, as guessed from their spelling.

Metaphone and Soundex will not do: they drop the vowels, and so take cat, coat and kite for one word.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from .words import words

# Words that break the rules below, respelt to keep them.
_RESPELT = dict(
    pair.split("=")
    for pair in (  # noqa: SIM905
        "bear=bair pear=pair wear=wair there=thair their=thair where=wair were=wur heir=air one=wun won=wun "
        "son=sun none=nun some=sum two=too to=too do=doo who=hoo you=yoo ewe=yoo shoe=shoo through=throo "
        "eye=igh i=igh aisle=ile isle=ile hour=our flour=flower sour=sower know=no grown=groan thrown=throan "
        "tow=toe row=roe sow=so sew=so dough=doe though=tho great=grait break=braik steak=staik "
        "bread=bred head=hed would=wood whole=hole heard=herd key=kee bury=berry warn=worn war=wor "
        "soul=sole roll=role are=ar give=giv leigh=lee weather=wether whose=hooz whos=hooz "
        "accept=except affect=effect cereal=serial"
    ).split()
)

# In order. A capital is a sound that has no letter: AEIOU are the long vowels, W is "ow", Y is "oy",
# 3 is "er", and C, S, T and N are "ch", "sh", "th" and "ng".
_RULES = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("^[kg]n", "n"), ("^wr", "r"), ("^wh", "w"), ("m[bn]$", "m"), ("ph", "f"), ("t?ch", "C"), ("sh", "S"),
        ("th", "T"), ("s?c(?=[eiy])", "s"), ("dge|(?<!g)ge(?=s?$)", "je"), ("ck|c|q", "k"), ("x", "ks"),
        ("(?<=k)u(?=[aeio])", "w"), ("^gu(?=[aeiy])", "g"), ("z", "s"), ("ng", "N"),
        ("eigh|aigh|eig(?=n)", "A"), ("igh", "I"), ("[ao]ugh(?=t)", "aw"), ("ough$", "uf"),
        ("^([^aeiouy]+)(?:ie|ye|uy|y)(?=s?$)", r"\1I"), ("^([^aeiouy]+)e$", r"\1E"),
        ("^([^aeiou]+)ey$", r"\1A"), ("(?<=[^aeiou])y", "i"),
        ("(ss|k|C|S)ed$", r"\1t"), ("(?<=.w)ed$", "d"), ("(?<=[^aeiou])(?:le|el|al)$(?<=.....)", "3l"),
        ("oar|oor|our(?<=..ur)|ore$", "or"), ("ower|our", "Wr"), ("a[iy]|ei(?=[nl])", "A"),
        ("ee|ea|ie|ei", "E"), ("oa|oe|o$|(?<=[ln])ow$|o(?=ld)", "O"), ("oo|ew|ue|ui", "U"), ("ou|ow", "W"),
        ("o[iy]", "Y"), ("a[uw]|a(?=lls?$)", "or"), ("ey$", "i"),
        *((f"{vowel}([^aeiouwAEIOUWY3])e(?=s?$)", rf"{vowel.upper()}\1") for vowel in "aeiou"),
        ("(?<=..)e$", ""), ("[eiu]r(?![aeiour])", "3"), (r"(.)\1", r"\1"),
    )
]  # fmt: skip

# A microphone takes one of a group for another; at the start of a word, only those of the first kind.
_CLOSE_ANYWHERE = ("pb", "td", "kg", "fv", "fT", "mnN", "CS", "Cj")
_CLOSE_LATER = ("ptk", "bdg", "fsT")


def alike_names(names: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs that are one sound apart, or less: Tim and Tom, Ella and Bella."""
    return [pair for pair in combinations(names, 2) if _one_apart(*map(_name_sounds, pair))]


def _name_sounds(name: str) -> str:
    """Spelling says little of a name's last vowel, but for the "ee" of Ellie and Billy."""
    return re.sub("(?<=..)[EI]$", "i", sounds_of(re.sub("(?<=[aeiou])h$", "", name)))


def _one_apart(one: str, other: str) -> bool:
    def blanked(sounds: str) -> set[str]:
        """With a blank in place of one sound, or between two."""
        return {f"{sounds[:n]}_{sounds[n + gone :]}" for n in range(len(sounds) + 1) for gone in (0, 1)}

    return min(len(one), len(other)) > 1 and not blanked(one).isdisjoint(blanked(other))


def sounds_of(name: str) -> str:
    sounds = ""
    for word in words(name):
        word = _RESPELT.get(word, word)
        for spelling, sound in _RULES:
            word = spelling.sub(sound, word)
        sounds += word
    return sounds


def close(one: str, other: str) -> bool:
    """The same but for a last S, or for one consonant that is easily misheard."""
    if one.removesuffix("s") == other.removesuffix("s"):
        return True
    if len(one) != len(other):
        return False
    first, *more = [place for place in range(len(one)) if one[place] != other[place]]
    groups = _CLOSE_ANYWHERE + (_CLOSE_LATER if first else ())
    return not more and any(one[first] in group and other[first] in group for group in groups)


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    return SequenceMatcher(None, sounds_of(one), sounds_of(other)).ratio()
