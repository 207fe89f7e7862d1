"""A table's own spelling words: which are dealt next, and which have gone wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...errors import BadInput
from ...games.cards import Family
from ...games.catalogue import GAMES
from ...games.seats import Setup
from ...language.wording import Wording
from ..evening import Evening
from ..table.plan import check_size
from ..table.settings import Practice


@dataclass(frozen=True)
class Words:
    """As far as this evening goes by them. One with a seed starts afresh, so that it always goes alike."""

    practice: Mapping[str, Practice] = field(default_factory=dict)
    left_out: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Asked:
    word: str  # the last that anybody, or the host, was asked to spell


def words(evening: Evening) -> Words:
    return evening.recall(Words) or Words({} if evening.plan.seeded else evening.settings.words)


def practice(evening: Evening, word: str) -> Practice:
    return words(evening).practice.get(word, Practice())


def whole_list(evening: Evening, setup: Setup) -> list[Family]:
    plan = evening.plan
    listed = plan.deck or (plan.pack(setup.game) if plan.own_pack else None)
    families = {
        row.name: row for row in (*(listed or setup.pack).families, *plan.spare, *setup.pack.families)
    }
    out = (*plan.leave_out, *words(evening).left_out, *(evening.game.lost if evening.match else ()))
    return [row for name, row in families.items() if name not in out]


def next_words(evening: Evening, setup: Setup) -> Setup:
    """As many words as before: those that were missed, up to half, and then those dealt least."""
    if not rotates(evening, setup):
        return setup
    size, listed = len(setup.pack.families), whole_list(evening, setup)
    known = {row: practice(evening, row.name) for row in listed}
    if (len(listed) == size and not evening.clock) or all(x == Practice() for x in known.values()):
        return setup
    by_need = sorted(listed, key=lambda row: known[row].dealt)
    due = [row for row in by_need if known[row].due][: (size + 1) // 2]
    fresh = replace(setup, pack=replace(setup.pack, families=(*dict.fromkeys([*due, *by_need]),)[:size]))
    try:
        check_size(fresh)
    except BadInput:  # short words, and too many seats for them
        return setup
    return fresh


def rotates(evening: Evening, setup: Setup) -> bool:
    """Real cards are those that were printed."""
    own = evening.plan.own_pack or evening.plan.deck
    return bool(own) and GAMES[setup.game].pattern.spelt and not (setup.real or evening.plan.deal)


def note_dealt(evening: Evening, setup: Setup) -> bool:
    """Returns whether they were some of a longer list."""
    some = rotates(evening, setup) and len(whole_list(evening, setup)) > len(setup.pack.families)
    for row in setup.pack.families if some else ():
        _change(evening, row.name, dealt=practice(evening, row.name).dealt + 1)
    return some


def note_spelt(evening: Evening, word: str, name: str, right: bool) -> None:
    missed_by = (*evening.settings.words.get(word, Practice()).missed_by, *[name] * (not right))
    tested = practice(evening, word).tested + 1
    _change(evening, word, tested=tested, due=not right, missed_by=(*dict.fromkeys(missed_by),))


def leave_out(evening: Evening, names: Sequence[str]) -> None:
    evening.note(replace(known := words(evening), left_out=known.left_out | {*names}))


def forget(evening: Evening, names: Sequence[str] | None) -> None:
    """Who missed what. None is everyone, and the words too."""
    gone = {name.casefold() for name in names or ()}
    kept = {
        word: replace(x, missed_by=tuple(name for name in x.missed_by if name.casefold() not in gone))
        for word, x in evening.settings.words.items()
        if names
    }
    evening.prefer(words=kept)
    evening.note(replace(known := words(evening), practice={x: kept[x] for x in known.practice if x in kept}))


def _change(evening: Evening, word: str, **changes: Any) -> None:
    known, kept = words(evening), evening.settings.words
    evening.note(
        replace(known, practice={**known.practice, word: replace(practice(evening, word), **changes)})
    )
    evening.prefer(words={**kept, word: replace(kept.get(word, Practice()), **changes)})


def as_text(practised: Mapping[str, Practice]) -> str:
    """A line for each word that was missed, with who missed it."""
    phrase, missed = Wording("set-up").phrase, {word: x for word, x in practised.items() if x.missed_by}
    return "".join(
        phrase("spelling.missed-by" if x.due else "spelling.missed-once", word=word, people=x.missed_by)
        + "\n"
        for word, x in sorted(missed.items(), key=lambda pair: (not pair[1].due, pair[0]))
    )
