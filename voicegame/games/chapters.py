"""The wolf's five levels, which are our own. Each is a chapter of the story, with a rule of its own."""

from dataclasses import dataclass, replace

from .seats import Setup

FIRST_HARD, LAST = 3, 5
WHOLE_PACK = 7  # families


@dataclass(frozen=True)
class Chapter:
    more_cards: int = 0  # in each hand
    head_start: int = 0  # wolf cards that are turned before play
    stride: int = 1  # wolf cards that are turned for a player who cannot go
    bell: bool = False  # each family that comes home turns one back


CHAPTERS = {
    1: Chapter(more_cards=2),
    2: Chapter(),  # the printed game, but the host keeps quiet about which cards will go
    3: Chapter(head_start=3, bell=True),
    4: Chapter(stride=2),
    5: Chapter(head_start=5),
}


def of(setup: Setup) -> Chapter:
    """A small pack is far easier, above all for two, so the later chapters deal fewer of its cards."""
    level, missing = setup.wolf or 0, WHOLE_PACK - len(setup.pack.families)
    chapter, last = CHAPTERS.get(level, Chapter()), level == LAST
    if level < FIRST_HARD:
        return chapter
    if missing <= 0:
        return replace(chapter, more_cards=1 if last else 0)
    return replace(chapter, more_cards=1 - missing if len(setup.seats) <= 2 else 0 if last else -1)
