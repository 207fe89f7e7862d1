"""Finds a family or a card that the host has no name for yet, in a move that is made with it.

A blank is tried in place of each strange word, to see whether that makes a move of the line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..games import blanks
from ..games.cards import WHOLE, Family
from ..language.en import dictation
from ..language.en.sounds import likeness
from ..language.en.words import UNKNOWN, words
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from .heard import Guess

NAMING = (Kind.ASK, Kind.LAY, Kind.DECLARE)
LONGEST = 20  # words
READINGS = 6
AGREED = 0.3  # of the weight must be moves with a new name in them
SAME = 0.74  # how like a known name a new one may sound, before it is taken for that name misheard
BACKED = 0.25  # added to that likeness if the usual list heard the known name too


class NewName(NamedTuple):
    old: Family
    new: Family
    name: str  # what is new in it
    line: str


def in_line(parser: Parser, families: Sequence[Family], text: str, typed: bool = True) -> NewName | None:
    """`families` are those that the line may be about, the likeliest blank first."""
    said, plain = words(text), parser.parse(text)
    if len(said) > LONGEST or (_is_move(parser, plain) and not plain.stray):
        return None
    line = " ".join(said)
    # "May I have the biscuits" and "I've got the giggles" are talk.
    wholes = NAMING if dictation.WHOLES & set(said) else (Kind.DECLARE,) * typed
    fits = [
        (len(intent.stray), found)
        for trial, stand_in, found in (*_people(parser, families, line), *_things(families, line))
        if _is_move(parser, intent := parser.parse(trial)) and intent.family == stand_in
        if intent.member != WHOLE or intent.kind in wholes
    ]
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def in_readings(parser: Parser, families: Sequence[Family], readings: Sequence[Guess]) -> NewName | None:
    """The open vocabulary hears any word, but seldom the same way twice."""
    readings = [(dictation.as_meant(text), weight) for text, weight in readings[:READINGS]]
    finds = [
        (found, weight) for text, weight in readings if (found := in_line(parser, families, text, False))
    ]
    if not finds or sum(weight for _, weight in finds) < AGREED * sum(weight for _, weight in readings):
        return None
    if any(_is_move(parser, x := parser.parse(text)) and not x.stray for text, _ in readings):
        return None
    return max(finds, key=lambda one: sum(weight for x, weight in finds if x.name == one[0].name))[0]


def like(found: NewName, families: Sequence[Family], listed: Intent) -> str | None:
    """The known name that this one may be a mishearing of. `listed` is what the usual list made of it."""
    known = [x.name for x in families] if found.old.name != found.new.name else found.old.members
    nearness = {x: likeness(x, found.name) + BACKED * (x in (listed.family, listed.member)) for x in known}
    nearest = max(known, key=nearness.__getitem__)
    return nearest if nearness[nearest] > SAME else None


def _is_move(parser: Parser, intent: Intent) -> bool:
    return intent.kind in NAMING and (intent.member == WHOLE or intent.card in parser.pack.cards)


def _people(parser: Parser, families: Sequence[Family], line: str) -> Iterator[tuple[str, str, NewName]]:
    """Each line to try, the family that it must then be about, and what that would come to."""
    blank = next((family for family in families if blanks.is_blank(family.name)), None)
    if not blank:
        return
    talk = parser.tables.talk
    slight = {UNKNOWN, *parser.vetoes, *words(" ".join(talk.slight + talk.no_surnames))} - set(
        dictation.animals()
    )
    quartets = any(family.things for family in families)
    for found in re.finditer(r"\S+", line):
        word, before, after = found[0], line[: found.start()], line[found.end() :]
        if word in slight or not parser.parse(word).stray:
            continue
        many = replace(blank, name=dictation.singular(word), plural=word)
        options = [(f"{blank.name}s{after}", many)] if many.name != word else []
        one = replace(blank, name=dictation.animals().get(word, word) if parser.move is Kind.LAY else word)
        options.append((blank.name + after, one))
        if trade := dictation.TRADE.match(after):
            options.append((blank.name + after[trade.end() :], replace(one, trade=trade[1])))
        for rest, new in options:
            if quartets:  # only a whole one can be named without its cards
                new = Family(word, blanks.NAMES[: len(blank.members)], things=True)
            if not quartets or parser.parse(before + rest).member == WHOLE:
                yield before + rest, blank.name, NewName(blank, new, new.name, line)


def _things(families: Sequence[Family], line: str) -> Iterator[tuple[str, str, NewName]]:
    people = [x for x in families if not (x.things or blanks.is_blank(x.name))]
    found = dictation.THING_OF_SET.search(line)
    if not found or len(people) > 1 or families[0].members[0].isdecimal():
        return
    member, name = found.groups()
    stand_in = families[0]
    trial = f"{line[: found.start()]} {stand_in.members[0]} {stand_in.name} {line[found.end() :]}"
    old = next((x for x in families if name in (x.name, x.plural, *x.aliases)), None)
    old = old or next((x for x in families if blanks.is_blank(x.name)), None)
    if not old:
        return
    members = old.members if old.things else blanks.NAMES[: len(old.members)]
    if spare := next(filter(blanks.is_blank, members), None):
        new = replace(old, members=tuple(member if x == spare else x for x in members), things=True)
        fresh = not old.things
        yield (
            trial,
            stand_in.name,
            NewName(old, replace(new, name=name) if fresh else new, name if fresh else member, line),
        )
