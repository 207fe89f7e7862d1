"""What an everyday wording comes to, when it is none of the host's own phrases."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..games.cards import Card
from ..language.intents import Intent, Kind
from ..language.parser import AND, Parser
from ..language.words import words
from .judging import MOVES, SCRAPS, Guess

READINGS = 8  # more add little, and each takes time
JUMBLE = 0.1  # how a reading that means nothing counts, against one that means something
STRAY_WORD = 0.3
SURE = 0.7  # shares of the weight
LIKELY = 0.4
# "Okay, let me see" and "oh no" may be only talk; "back, please" and "why not" may be answers.
TWO_FACED = (Kind.YES, Kind.NO, Kind.UNDO, Kind.WHY)
PLAYS = (*MOVES, Kind.STUCK, Kind.START)


@dataclass(frozen=True)
class Meant:
    plain: str  # the line in the host's own words; empty if it is only talk
    intent: Intent
    sure: bool = True
    strays: int = 0
    card: Card | None = None  # any that the line names
    loose: bool = False  # worded as people also talk to each other


def reword(text: str, parser: Parser, moment: str) -> Meant | None:
    """None if the line stands as the parser reads it."""
    parsed = parser.parse(text)
    whole = parsed.kind is not Kind.NONE and not parsed.stray
    if whole and parsed.kind not in (*SCRAPS, *TWO_FACED):
        return None
    if both := _both(text, parser, moment):
        return both
    find = parser.find(text, moment)
    if not find or (parsed.kind in MOVES and (find.strays or not find.plain)):
        return None
    if whole and (find.rest or not find.answers or (parsed.kind in (Kind.YES, Kind.NO)) == bool(find.plain)):
        return None
    plain = find.plain and " ".join(
        [find.plain, *["please"] * bool(parsed.please), *["thanks"] * parsed.thanks]
    )
    intent = parser.parse(plain)
    if intent.kind in PLAYS and parser.vetoes.intersection(find.rest):  # "could I put down deer three?"
        return None
    if not plain:
        intent = Intent(thanks=parsed.thanks)
    return Meant(plain, intent, find.sure, find.strays, find.card, not find.for_host)


def _both(text: str, parser: Parser, moment: str) -> Meant | None:
    """Two requests in one line. Key words alone would find only one of them."""
    halves = " ".join(words(text)).split(f" {AND} ", 1)
    found = [reword(x, parser, moment) or _as_parsed(x, parser) for x in halves] if len(halves) > 1 else []
    sure = [x for x in found if x and x.sure and x.intent.kind in parser.tables.talk.requests]
    if len(sure) < 2 or sure[0].intent.kind is sure[1].intent.kind:
        return None
    plain = f" {AND} ".join(x.plain for x in sure)
    return Meant(plain, parser.parse(plain), loose=all(x.loose for x in sure))


def reword_heard(readings: Sequence[Guess], parser: Parser, moment: str) -> Meant | None:
    """The meaning that most of the weight agrees on, whether by a phrase or by key words."""
    weights: dict[Intent | None, float] = defaultdict(float)
    best: dict[Intent | None, Meant | None] = {}
    for text, weight in readings[:READINGS]:
        meant = reword(text, parser, moment) or _as_parsed(text, parser)
        key = replace(meant.intent, please=False, thanks=False, name=None) if meant else None
        weights[key] += weight * (max(STRAY_WORD**meant.strays, JUMBLE) if meant else JUMBLE)
        best.setdefault(key, meant)
    key = max(weights, key=weights.__getitem__)
    meant, share = best[key], weights[key] / sum(weights.values())
    return replace(meant, sure=meant.sure and share >= SURE) if meant and share >= LIKELY else None


def _as_parsed(text: str, parser: Parser) -> Meant | None:
    intent = parser.parse(text)
    return None if intent.kind is Kind.NONE or intent.stray else Meant(text, intent, loose=intent.loose)
