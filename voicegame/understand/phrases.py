"""Reads speech as the host's own phrases. A kind of line scores by its share of the readings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..games.cards import WHOLE
from ..language.intents import QUARRELS, Expect, Intent, Kind
from . import manners, moves
from . import weights as w
from .context import ANSWERS, ASKING, Context
from .heard import CLEAR, Heard, is_young
from .readings import Reading, of_kind, shares, weighed
from .verdict import MOVES, SCRAPS, Candidate, Verdict

LONGEST_WORD = 0.55  # seconds


def read(heard: Heard, context: Context) -> Iterator[Candidate]:
    if heard.typed or not (readings := weighed(heard, context)):
        return
    kinds = shares(readings, lambda intent: intent.kind)
    kind = next(iter(kinds))
    # Readings such as "I think Ben has it" count against a move more than their weight alone would.
    talk = sum(x.weight for x in of_kind(readings, Kind.NONE) if context.parser.vetoes & {*x.intent.stray})
    discount = 1 + w.TALK_WORD * talk / sum(reading.weight for reading in readings)
    if kind in MOVES and context.expect is not Expect.OVERHEARD:
        share = kinds[kind] / discount
        verdict = moves.judged(of_kind(readings, kind), share, heard, context)
        score, doubtful = (
            share / w.MAYBE_MOVE,
            verdict.confirm or verdict.intent.stray or kind is Kind.CORRECT,
        )
        yield Candidate(verdict, min(score, w.DOUBTFUL_MOVE) if doubtful else score)
    elif kind is not Kind.NONE:
        yield from _other(of_kind(readings, kind), kinds[kind], heard, context)
    if context.expect in ASKING:
        yield from _tried_move(readings, kinds.get(context.parser.move, 0), discount, kind, heard, context)


def _tried_move(
    readings: Sequence[Reading], share: float, discount: float, kind: Kind, heard: Heard, context: Context
) -> Iterator[Candidate]:
    """A move that has too little of the weight to be taken, but is worth a question. Most of it is `kind`."""
    parser, best = context.parser, of_kind(readings, kind)[0]
    # "Mrs Bun" may be an ask. "The baker's wife" is more often the late end of one.
    bare = kind is Kind.CARD and parser.move is Kind.ASK and best.intent.member != WHOLE
    bare = bare and not parser.holds("settled", best.text)
    young = context.prior.young or is_young(heard.sound.voice)
    childs = young and kind in (*SCRAPS, *MOVES) and share / discount >= w.CHILDS_MOVE
    shaped = kind in (Kind.NONE, *MOVES) and parser.holds("nearly", heard.text)
    if not (bare or childs or (shaped and not parser.vetoes & {*parser.parse(heard.text).stray})):
        return
    if share >= w.NEARLY_MOVE:
        verdict = moves.judged(of_kind(readings, parser.move), 0, heard, context)
    elif bare:
        asks = [x._replace(intent=replace(x.intent, kind=parser.move)) for x in of_kind(readings, kind)]
        verdict = moves.judged(asks, 0, heard, context)
        # Its first half, please and all, may have been lost as talk.
        verdict = replace(verdict, intent=replace(verdict.intent, please=None))
    else:
        verdict = Verdict(heard.text, Intent(Kind.UNCLEAR))
    yield Candidate(verdict, w.GARBLED)


def _other(readings: Sequence[Reading], share: float, heard: Heard, context: Context) -> Iterator[Candidate]:
    """A command or a short answer. All of `readings` are of its kind."""
    meaning, agreed = next(iter(shares(readings, _meaning).items()))
    best = next((x for x in readings if _meaning(x.intent) == meaning), readings[0])
    kind, score = best.intent.kind, share / _needed(best, heard, context)
    texts = {reading.text for reading in readings}
    faint = sum(weight for text, weight in heard.guesses if text in texts) < w.COMMAND_HEARD
    if (best.intent.stray or faint) and not context.awaits(kind):
        return
    if kind in SCRAPS and not context.awaits(kind):
        score = min(score, w.SCRAP)
    if context.expect in (Expect.NAME, Expect.WHICH) and kind in ANSWERS and agreed < w.SURE_ANSWER:
        yield Candidate(Verdict(heard.text, Intent(Kind.UNCLEAR)), min(score, w.GARBLED))
        return
    intent = replace(best.intent, please=manners.please(readings, share, heard))
    # The host has its own rule for when to join in a quarrel.
    sociable = (
        context.expect is Expect.OVERHEARD and kind not in QUARRELS
    ) or kind in context.parser.tables.talk.sociable
    verdict = Verdict(best.text, intent, numbers=_teen_or_ten(readings, best))
    yield Candidate(verdict, score, loose=intent.loose and sociable)


def _needed(best: Reading, heard: Heard, context: Context) -> float:
    """The share of the weight at which it is likelier than talk."""
    if context.expect is not Expect.OVERHEARD:
        return w.SURE_ANSWER if best.intent.kind in ANSWERS else w.SURE_COMMAND
    # At a real table, any scrap of talk or noise is heard as a word or two.
    size, sound = len(best.text.split()), heard.sound
    stands_out = size > 2 or (sound.clearness > CLEAR and sound.pause > 1)
    if not stands_out or sound.seconds >= (size + 1) * LONGEST_WORD:
        return float("inf")
    return w.SURE_OVERHEARD if size > 2 else w.SURE_SCRAP


def _teen_or_ten(readings: Sequence[Reading], best: Reading) -> tuple[int, ...]:
    """Both, if the line may have had either. They differ by little more than their stress."""
    said = shares(readings, lambda intent: intent.numbers)
    for pair in ((teen, (teen - 10) * 10) for teen in range(13, 20)):
        either = best.intent.numbers in [(n,) for n in pair]
        if either and min(said.get((n,), 0) for n in pair) > w.NUMBER_MAYBE:
            return pair
    return ()


def _meaning(intent: Intent) -> tuple[object, ...]:
    return intent.name, intent.family, intent.member, intent.numbers, intent.value
