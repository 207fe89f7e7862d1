"""The prize-giving: something true and kind for every player, from the public events."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from ...games import events as e
from .remarks import Remark, Worth

Prize = tuple[str, str, int]  # its line, who has earned it, and with what count


def prizes(history: Sequence[e.Event], seats: Sequence[str], on_manners: Collection[str]) -> list[Remark]:
    """One each, and no two alike while there are enough to go round. `on_manners`: whose were minded."""
    played = _count(history, e.Asked) + _count(history, e.Played) + _count(history, e.Stuck)
    # To praise the giving of somebody who never had a turn would only rub it in.
    earned = [x for x in (*_bests(history), *_manners(history, on_manners), *_deeds(history)) if played[x[1]]]
    won: dict[str, Prize] = {}
    for share in (False, True):
        for prize in earned:
            if share or all(prize[0] != key for key, _, _ in won.values()):
                won.setdefault(prize[1], prize)
    given = [won.get(seat, ("prize.company", seat, 0)) for seat in seats]
    return [Remark(key, Worth.NEWS, {"seat": seat, "count": count}) for key, seat, count in given]


def longest_runs(history: Sequence[e.Event]) -> Counter[str]:
    """The most cards that each seat won in one turn."""
    answers = [x for x in history if isinstance(x, e.Handed | e.Missed | e.Rude | e.Forfeited | e.PartOneWon)]
    longest: Counter[str] = Counter()
    for seat, run in groupby(answers, key=lambda x: x.seat if type(x) is e.Handed else None):
        if seat:
            longest[seat] = max(longest[seat], len(list(run)))
    return longest


def _count(history: Sequence[e.Event], kind: type[e.Event], role: str = "seat") -> Counter[str]:
    return Counter(getattr(event, role) for event in history if isinstance(event, kind))


def _bests(history: Sequence[e.Event]) -> Iterator[Prize]:
    lays = [event for event in history if isinstance(event, e.Played)]
    shut = [
        x.seat for x, then in pairwise(history) if isinstance(x, e.Played) and isinstance(then, e.FamilyHome)
    ]
    for key, counts, least in (
        ("prize.run", longest_runs(history), 3),
        ("prize.doors", Counter(shut), 2),
        ("prize.lays", _count(history, e.Played), 2),
        ("prize.starts", Counter(lay.seat for lay in lays if lay.low == lay.high), 2),
        ("prize.giving", _count(history, e.Handed, "giver"), 3),
        ("prize.asking", _count(history, e.Asked), 5),
    ):
        (seat, most), (_, second), *_ = [*counts.most_common(2), ("", 0), ("", 0)]
        if most >= least and most > second:
            yield key, seat, most
    if laid := [event for event in history if isinstance(event, e.Laid)]:
        yield "prize.first", laid[0].seat, 1
    if lays:
        yield "prize.first-lay", lays[0].seat, 1


def _manners(history: Sequence[e.Event], on_manners: Collection[str]) -> Iterator[Prize]:
    slips = {x.seat for x in history if isinstance(x, e.Rude | e.Unthanked | e.Reminded)}
    slips |= {x.giver for x in history if isinstance(x, e.ClaimFailed)}
    for seat, asks in _count(history, e.Asked).most_common():
        if seat in on_manners and seat not in slips and asks > 1:
            yield "prize.manners", seat, asks


def _deeds(history: Sequence[e.Event]) -> Iterator[Prize]:
    for key, counts in (
        ("prize.families", _count(history, e.Laid)),
        ("prize.cards", _count(history, e.Handed)),
        ("prize.laid", _count(history, e.Played)),
        ("prize.brave", _count(history, e.Stuck)),
        ("prize.gave", _count(history, e.Handed, "giver")),
    ):
        yield from ((key, seat, count) for seat, count in counts.most_common())
