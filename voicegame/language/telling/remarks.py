"""Notices what a person watching an asking game would. It reads public events alone, so it tells no secret.

Nor does any remark say where a card is now: that is for the players to remember.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import takewhile
from typing import Any

from ...games import events as e
from ...games.cards import UNHEARD, WHOLE, Pack

Answer = e.Handed | e.Missed


class Worth(IntEnum):
    SMALL_TALK = 1
    NOTABLE = 2
    NEWS = 3


@dataclass(frozen=True)
class Remark:
    key: str
    worth: Worth
    fields: Mapping[str, Any] = field(default_factory=dict)


def remarks(history: Sequence[e.Event], since: int, pack: Pack) -> Iterator[Remark]:
    """All that might be said of the events from `since` on, and is still true."""
    answers = [event for event in history if isinstance(event, Answer) and event.card != UNHEARD]
    fresh = any(isinstance(event, Answer) and event.card != UNHEARD for event in history[since:])
    if any(isinstance(event, e.PartOneWon) for event in history[since:]):
        return
    # A card taken back for want of thanks was not won, and is nothing to crow over.
    fresh = fresh and not isinstance(answers[-1], e.TakenBack)
    if fresh and isinstance(last := answers[-1], e.Handed):
        yield from _of_a_card(last, answers[:-1])
    eventful = any(isinstance(event, e.Milestone) for event in history[since:])
    for remark in _of_a_run(answers, history) if fresh else ():
        if remark.worth > Worth.SMALL_TALK or not eventful:
            yield remark
    for event in history[since:]:
        if isinstance(event, e.Laid):
            yield from _of_a_family(event, answers, pack)
        elif isinstance(event, e.Drew) and event.count >= 4:
            yield Remark("colour.deep-draw", Worth.NOTABLE, {"seat": event.seat, "count": event.count})
    yield from _of_the_score(history, since, pack)


def _of_a_card(handed: e.Handed, earlier: Sequence[Answer]) -> Iterator[Remark]:
    moves = [x for x in earlier if isinstance(x, e.Handed) and x.card == handed.card]
    who = {"seat": handed.seat, "giver": handed.giver}
    if len(moves) >= 2:
        key = "colour.family-to-and-fro" if handed.card.member == WHOLE else "colour.to-and-fro"
        yield Remark(key, Worth.NOTABLE, {"card": handed.card, "count": len(moves) + 1})
    elif (
        moves
        and type(moves[-1]) is e.Handed
        and (moves[-1].giver, moves[-1].seat) == (handed.seat, handed.giver)
    ):
        yield Remark("colour.revenge", Worth.NOTABLE, who)


def _of_a_run(answers: Sequence[Answer], history: Sequence[e.Event]) -> Iterator[Remark]:
    *earlier, last = answers
    own = [x for x in earlier if x.seat == last.seat]
    hits = _in_a_row(earlier, e.Handed, last.seat)
    misses, who = _in_a_row(own, e.Missed), {"seat": last.seat}
    if isinstance(last, e.Handed):
        if hits + 1 in (3, 5, 8, 12):
            yield Remark("colour.run", Worth.NEWS if hits > 2 else Worth.NOTABLE, who | {"count": hits + 1})
        if misses >= 3:
            yield Remark("colour.at-last", Worth.NOTABLE, who)
        yield Remark("colour.hit", Worth.SMALL_TALK, who | {"giver": last.giver})
        return
    if hits >= 4:
        yield Remark("colour.run-ended", Worth.NOTABLE, who | {"count": hits})
    if misses + 1 in (3, 5):
        yield Remark("colour.unlucky", Worth.NOTABLE, who | {"count": misses + 1})
    if (drought := _in_a_row(answers, e.Missed)) in (4, 7):
        yield Remark("colour.drought", Worth.NOTABLE, {"count": drought})
    calls = [x for x in answers if x.card == last.card]
    drawn = any(isinstance(x, e.Drew) and x.sought == last.card for x in history)
    if _in_a_row(calls, e.Missed) == len(calls) >= 3 and not drawn:
        yield Remark("colour.sought-after", Worth.NOTABLE, {"card": last.card, "count": len(calls)})
    yield Remark("colour.miss", Worth.SMALL_TALK, who | {"target": last.target, "card": last.card})


def _in_a_row(answers: Sequence[Answer], kind: type[Answer], seat: str | None = None) -> int:
    return len(list(takewhile(lambda x: type(x) is kind and seat in (None, x.seat), reversed(answers))))


def _of_a_family(laid: e.Laid, answers: Sequence[Answer], pack: Pack) -> Iterator[Remark]:
    """A near thing: someone else was seen to hold all of it but one card."""
    if laid.family not in pack:
        return
    handed = [x for x in answers if isinstance(x, e.Handed) and x.card.family == laid.family]
    last = list(takewhile(lambda x: (x.seat, x.giver) == (laid.seat, handed[-1].giver), reversed(handed)))
    if len(last) == len(pack[laid.family].cards) - 1 > 1:
        who = {"seat": laid.seat, "giver": last[0].giver, "family": laid.family}
        yield Remark("colour.snatched", Worth.NEWS, who)


def _of_the_score(history: Sequence[e.Event], since: int, pack: Pack) -> Iterator[Remark]:
    scores: Counter[str] = Counter()
    behind: Counter[str] = Counter()  # the furthest that each has been
    owners: dict[str, str] = {}
    before, down = scores, 0
    for place, event in enumerate(history):
        if isinstance(event, e.Laid | e.Inherited):
            owners[event.family] = event.seat
        elif isinstance(event, e.Handed) and event.card.member == WHOLE:
            owners[event.card.family] = event.seat
        elif isinstance(event, e.Unlaid | e.Lost):
            owners.pop(event.family, None)
        else:
            continue
        last, scores = scores, Counter()
        for family, seat in owners.items():
            scores[seat] += pack[family].points if family in pack else 0
        for seat in scores:
            behind[seat] = max(behind[seat], max(last.values(), default=0) - last[seat])
        if place < since:
            before, down = scores, len(owners)
    if scores == before or not scores:
        return
    leaders, led = _leaders(scores), _leaders(before)
    if len(owners) == len(pack.families) - 1 > down:
        yield Remark("colour.last-family", Worth.NEWS)
    elif len(owners) == 1 > down:
        yield Remark("colour.first-family", Worth.NOTABLE, {"seat": leaders[0]})
    elif len(leaders) == 1 and led and leaders != led:
        comeback = behind[leaders[0]] >= 2
        key, worth = ("colour.comeback", Worth.NEWS) if comeback else ("colour.lead", Worth.NOTABLE)
        yield Remark(key, worth, {"seat": leaders[0], "count": behind[leaders[0]]})
    elif len(leaders) > len(led) and scores[leaders[0]] > 1:
        yield Remark("colour.level", Worth.NOTABLE, {"seats": leaders})


def _leaders(scores: Counter[str]) -> list[str]:
    return [seat for seat, score in scores.items() if score == max(scores.values())]
