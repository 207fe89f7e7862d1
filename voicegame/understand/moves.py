"""Which card a spoken move names, and from whom.

The weights are summed one part at a time, so that a doubt costs one question about the doubtful part only.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..games.cards import UNHEARD, WHOLE
from ..language.intents import Expect, Intent, Kind, Slot
from . import manners
from . import weights as w
from .context import Context
from .heard import Heard
from .readings import Reading, shares
from .soundalike import bare_twins
from .verdict import Verdict, gist


def judged(as_heard: Sequence[Reading], share: float, heard: Heard, context: Context) -> Verdict:
    """`share` of the weight says that it was a move at all. The prior settles only which move."""
    parser, prior, readings = context.parser, context.prior, _with_prior(as_heard, context)
    cards = shares(readings, lambda intent: intent.card)
    card = next(iter(cards))
    best = next(reading for reading in readings if gist(reading.intent).card == card)
    name, doubt = _name(readings)
    guessed = (Slot.NAME,) if doubt and prior.bold and doubt <= 1 - w.WORTH_A_GUESS else ()
    named = name if guessed or not doubt else None
    move = replace(gist(best.intent), name=named, please=manners.please(as_heard, share, heard))
    intent = move if gist(best.intent) is best.intent else replace(best.intent, then=move)
    verdict = Verdict(best.text, intent, likely_name=None if named else name, guessed=guessed)

    sure = w.SURE_TWIN if bare_twins(best.text, move, parser) else w.SURE_CARD
    families = _rivals(readings, lambda intent: intent.family, move.family, sure)
    members = _rivals(readings, lambda intent: intent.member, move.member, w.SURE_CARD)
    # "Pass the chips" is seldom an ask before Part Two.
    early = move.member == WHOLE and context.expect is not Expect.FAMILY
    if share < w.SURE_MOVE or len(move.stray) > 1 or (early and not parser.holds("plainly-whole", best.text)):
        return replace(verdict, confirm=True)
    allowed = prior.cards.get(card or UNHEARD, 1) >= 1 and card in parser.pack.cards
    if (families or members) and prior.bold and allowed and cards[card] >= w.WORTH_A_GUESS:
        return replace(verdict, guessed=(*guessed, Slot.FAMILY if families else Slot.MEMBER))
    if (families and members) or WHOLE in members:
        return replace(verdict, confirm=True)
    return replace(verdict, families=families, members=members)


def _with_prior(as_heard: Sequence[Reading], context: Context) -> list[Reading]:
    """With the twins that each might be, and weighted by what is likely to be named now."""
    parser, readings = context.parser, list(as_heard)
    for text, intent, weight in as_heard:
        for twin in bare_twins(text, gist(intent), parser)[1:]:
            other = replace(gist(intent), family=twin)
            other = other if gist(intent) is intent else replace(intent, then=other)
            readings.append(Reading(text, other, weight * w.TWIN))
    named = w.NAMED if parser.move is Kind.ASK and len(parser.names) > 2 else 1

    def likely(move: Intent) -> float:
        return context.prior.towards(move) * (named if move.name else 1)

    weighted = (x._replace(weight=x.weight * likely(gist(x.intent))) for x in readings)
    return sorted(weighted, key=lambda reading: -reading.weight)


def _name(readings: Sequence[Reading]) -> tuple[str | None, float]:
    """Who was asked, if anyone may have been, and the doubt of it: 0 when that is too little to matter."""
    names = shares(readings, lambda intent: intent.name)
    name = next((name for name in names if name and names[name] >= w.NAME_MAYBE), None)
    if not name or names[name] >= max(w.NAME_SAID, w.SURE_NAME * (1 - names.get(None, 0))):
        return name, 0
    return name, 1 - names[name]


def _rivals(
    readings: Sequence[Reading], part: Callable[[Intent], str | None], best: str | None, sure: float
) -> tuple[str, ...]:
    """Nothing if `best` is sure, or else it and the one or two others worth naming."""
    share = shares(readings, part)
    others = [value for value in share if value and value != best]
    if not best or not others or share[best] >= sure:
        return ()
    return (best, others[0], *(value for value in others[1:2] if share[value] > (1 - w.SURE_CARD) / 2))
