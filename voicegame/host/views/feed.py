"""The referee's feed: what was said and where the game stands, ready for JSON."""

from collections.abc import Sequence
from typing import Any

from ...language.wording import Line, paragraphs
from ..evening import Evening

BY_SEAT = {"hands", "sets", "counters"}


def feed(evening: Evening, lines: Sequence[Line]) -> dict[str, Any]:
    game, now = evening.match and evening.match.game, evening.moment
    over = bool(game and game.over)
    name, report = evening.name, game.report() if game else {"hands": {}}
    for key in report.keys() & BY_SEAT:
        report[key] = {name(seat): value for seat, value in report[key].items()}
    return {
        "said": [{"to": line.to and name(line.to), "text": line.written} for line in paragraphs(lines)],
        "turn": name(game.turn) if game and not over else None,
        "awaits": None if over else now.in_feed,
        **report,
        "over": over,
        "winners": [*map(name, game.winners)] if game else [],
    }
