"""Scores the host's `--json` feed against an evening's truth. It needs nothing of the product."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from scripts.rigs.evening_remarks import Line, Remark, Truth


@dataclass
class Score:
    hits: Counter[str] = field(default_factory=Counter)  # by measure, out of its tries
    tries: Counter[str] = field(default_factory=Counter)
    delays: list[tuple[str, float]] = field(default_factory=list)  # from the end of each slip that was caught
    faults: list[tuple[float, str, str]] = field(default_factory=list)  # when, why, and the host's words

    def count(self, measure: str, hits: int, tries: int = 1) -> None:
        self.hits[measure] += hits
        self.tries[measure] += tries

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.hits + other.hits,
            self.tries + other.tries,
            self.delays + other.delays,
            self.faults + other.faults,
        )


def score(truth: dict[str, Any], feed: Sequence[Line]) -> Score:
    """`feed` begins with the host's opening, which is not judged."""
    known, result = Truth(truth), Score()
    _words(known, feed, result)
    _turns(known, feed, result)
    last = feed[-1]
    _families("families", known.owners, last, result)
    if second := next((move for move in known.moves if move["part"] == 2), None):
        _families("part one", known.laid, _position(feed, second["start"]), result)
    if "rows" in truth:
        for family in truth["rows"].keys() | last["rows"].keys():
            result.count("rows", truth["rows"].get(family) == last["rows"].get(family))
        result.count("wolf", truth["wolf"] == last["wolf"])
    result.count("winner", last["over"] and set(last["winners"]) == known.winners)
    return result


def _position(feed: Sequence[Line], at: float) -> Line:
    return next((line for line in reversed(feed) if line["at"] <= at), feed[0])


def _words(truth: Truth, feed: Sequence[Line], result: Score) -> None:
    caught, told_off, over_a_move = [], 0, 0
    for line in feed[1:]:
        if line["said"] and all(line["at"] > x["start"] for x in truth.of("roll call")):
            at = line["at"]
            remark = Remark(truth, at, [said["text"] for said in line["said"]])
            if why := remark.fault():
                result.faults.append((at, why, remark.text))
            result.delays += [(x["slip"], at - x["end"]) for x in remark.caught if x not in caught]
            caught += remark.caught
            told_off += remark.told_off
            over_a_move += any(move["start"] < at < move["end"] for move in truth.moves)
    result.count("faults", len(result.faults), len(truth.moves))
    result.count("interrupted", over_a_move, len(truth.moves))
    result.count("told off", told_off)
    for line in truth.lines:
        if "slip" in line:
            result.count(line["slip"], line in caught)


def _turns(truth: Truth, feed: Sequence[Line], result: Score) -> None:
    since_lost = 2  # moves since one that nobody could have heard
    for line in truth.lines:
        if line["kind"] in ("ask", "lay") and line["text"]:
            right = _position(feed, line["start"])["turn"] == line["who"]
            result.count("turn", right)
            if since_lost >= 2:
                result.count("turn in the clear", right)
            since_lost += 1
        silent = not line["text"] and line["kind"] in ("miss", "rebuke", "lay", "pass", "opener")
        if silent or line.get("buried"):
            since_lost = 0


def _families(measure: str, owners: dict[str, str], position: Line, result: Score) -> None:
    for family, seat in owners.items():
        result.count(measure, family in position["sets"].get(seat, ()))
