"""English plurals, for whatever words a pack holds."""

import re
from functools import lru_cache

from ...games.cards import Family

_ODD = {
    **{word: word for word in ("deer", "reindeer", "sheep", "moose", "bison", "salmon", "trout", "cod")},
    **{word: word for word in ("children", "people", "men", "women", "mice", "geese", "feet", "teeth")},
    **{word: f"{word}s" for word in ("human", "german", "roman", "shaman", "caiman", "mongoose", "monarch")},
    **{word: f"{word}es" for word in ("hero", "potato", "tomato", "echo", "volcano", "buffalo", "mosquito")},
    **{word: f"{word}es" for word in ("gas", "atlas", "canvas", "lens", "rhinoceros")},
    **{"ox": "oxen", "foot": "feet", "tooth": "teeth", "louse": "lice", "quiz": "quizzes"},
    "stomach": "stomachs",
}
# The first ending that fits is replaced.
_ENDINGS = (
    ("man", "men"),
    ("child", "children"),
    ("person", "people"),
    ("mouse", "mice"),
    ("goose", "geese"),
    ("fish", "fish"),
    ("(wi|kni|^li)fe", r"\1ves"),
    ("(wol|cal|hal|el|lea|loa|thie|scar)f", r"\1ves"),
    ("([^aeiou])y", r"\1ies"),
    ("(ss|us|is|x|z|ch|sh)", r"\1es"),
    ("s", "s"),  # a plural already
)


@lru_cache(maxsize=256)
def plural_of(noun: str) -> str:
    """Of a trade, an animal or a thing: "milkmen", "ladies in waiting"."""
    if phrase := re.fullmatch("(.+?)([ -](?:of|in)[ -].+)", noun):
        return plural_of(phrase[1]) + phrase[2]
    before, space, last = noun.rpartition(" ")
    if last in _ODD:
        return before + space + _ODD[last]
    for ending, many in _ENDINGS:
        if re.search(f"{ending}$", last):
            return before + space + re.sub(f"{ending}$", many, last)
    return f"{noun}s"


def plural(family: Family) -> str:
    """What a family is called as a whole: the Goodmans and the Wolfs, but the wolves and the tools."""
    if family.plural or family.things:
        return family.plural or family.name
    if all(len(member) == 1 for member in family.members[1:]):  # numbers or letters, so it is no surname
        return plural_of(family.name)
    return family.name + ("es" if family.name.endswith(("s", "x", "z", "ch", "sh")) else "s")
