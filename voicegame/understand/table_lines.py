"""The lines of play in one reading of an overheard utterance, however badly it was heard."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ..games.cards import WHOLE
from ..language.en.words import words
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from . import weights as w

MOVES = (Kind.ASK, Kind.LAY)
# The lines of play, and how often talk is heard as each.
LINES = {
    Kind.ASK: 0.004,
    Kind.LAY: 0.008,
    Kind.NOT_AT_HOME: 0.01,
    Kind.HERE_YOU_ARE: 0.02,
    Kind.THANKS: 0.05,
    Kind.DECLARE: 0.005,
    Kind.YES: 0.2,
    Kind.NO: 0.2,
    Kind.FOUND: 0.01,
    Kind.CLAIM: 0.02,
    Kind.WAIVE: 0.1,
    Kind.NO_THANKS: 0.01,
    Kind.NO_PLEASE: 0.01,
    Kind.HAND_SIZE: 0.05,
    Kind.SET_TURN: 0.05,
    Kind.START: 0.05,
    Kind.DREW: 0.02,
    Kind.STUCK: 0.001,
    Kind.PASS: 0.2,
    Kind.FAMILY: 0.05,
}
AND_ANOTHER = 100.0  # against leaving the other family out


def sign(listed: Sequence[str], shares: Mapping[str, float]) -> float:
    """How much of the weight has any one word of that list."""
    return max((shares.get(word, 0) for word in " ".join(listed).replace("'", "").split()), default=0)


def has_any(said: Iterable[str], listed: Sequence[str]) -> bool:
    return not {*said}.isdisjoint(words(" ".join(listed)))


def is_answer(piece: Intent, parser: Parser) -> bool:
    """Of what follows an ask: is it a line of play, or at least a word that begins an answer?"""
    talk = parser.tables.talk
    mends = piece.family or piece.member  # "Mr Bun, no, Mrs ..."
    begins = not mends and has_any(piece.stray, talk.hit_words + talk.miss_words)
    return piece.kind in LINES.keys() - {*MOVES} or begins


def lines_in(text: str, parser: Parser) -> Iterator[tuple[float, tuple[Intent, ...]]]:
    """The lines of play in one reading, in order, and how well they fit it."""
    pieces = _with_hesitant_asks(parser.pieces(text))
    scraps = [piece for piece in pieces if piece.kind not in LINES]
    loose = _merged(scraps)
    strays = sum(len(piece.stray) or piece.kind not in (Kind.NAME, Kind.CARD, Kind.NONE) for piece in scraps)
    vetoed = w.TALKED_ABOUT if parser.vetoes.intersection(loose.stray) else 1
    lines = [piece for piece in pieces if piece.kind in LINES]
    odd = 0.5 ** sum(line.oddities for line in lines)
    if moves := [line for line in lines if line.kind in MOVES]:
        # Moves that run together are one, said twice. With another line between them, they are two.
        runs = [[*run] for _, run in groupby(lines, key=lambda line: line.kind in MOVES)]
        last = next(run for run in reversed(runs) if run[0] in moves)
        move = _merged([loose, *last])
        lines = [line for run in runs for line in ([move] if run is last else run)]
        yield (
            odd * vetoed * _like_a_move(move) * max(w.OVERHEARD_STRAY_WORD**strays, 0.1),
            _with_thanks(lines),
        )
        # Its answer may follow, garbled. A "no" is often read as a closing "now", which is no stray word.
        heard = dict.fromkeys(words(text)[-(len(pieces[-1].stray) or 1) :], 1.0)
        answered = pieces[-1].stray or has_any(heard, parser.tables.talk.miss_words)
        if answered and move.kind is Kind.ASK and lines[-1] is move:
            for kind, listed in (
                (Kind.NOT_AT_HOME, parser.tables.talk.miss_words),
                (Kind.HERE_YOU_ARE, parser.tables.talk.hit_words),
            ):
                fit = 0.03 + 0.4 * sign(listed, heard)
                yield fit * _like_a_move(move), _with_thanks([*lines, Intent(kind)])
        return
    declared = any(line.kind is Kind.DECLARE for line in lines)
    # Nobody says please to lay a family. "I have the cows, please" is "I'll have the cow's O, please".
    if declared and any(x.please for x in pieces) and not (loose.verb or loose.family):
        vetoed *= w.TALKED_ABOUT
    if lines:
        yield odd * (vetoed if declared else 1) * w.OVERHEARD_STRAY_WORD**strays, _with_thanks(lines)
    elif loose.thanks:
        yield w.OVERHEARD_STRAY_WORD**strays, (Intent(Kind.THANKS),)
    if loose.family or loose.member or loose.verb or (loose.name and loose.please):
        first = pieces.index(scraps[0])
        around = (
            [x for x in pieces[:first] if x.kind in LINES],
            [x for x in pieces[first:] if x.kind in LINES],
        )
        move = replace(loose, kind=parser.move)
        yield (
            0.3 * vetoed ** (1 if move.verb else 1.5) * _like_a_move(move),
            _with_thanks([*around[0], move, *around[1]]),
        )
    if loose.family and loose.member in (None, WHOLE) and Kind.DECLARE in parser.tables.kinds:
        fit = vetoed * (0.2 if loose.member else 0.05) * (0.2 if loose.please else 1)
        if lines and lines[-1].kind is Kind.DECLARE and not strays:  # "the Buns and the Chips"
            more = [replace(lines[-1], family=x.family, thanks=False) for x in scraps if x.member == WHOLE]
            yield AND_ANOTHER, _with_thanks([*lines, *more])
        else:
            yield fit, _with_thanks([*lines, replace(loose, kind=Kind.DECLARE, name=None)])


def _with_hesitant_asks(pieces: Sequence[Intent]) -> Sequence[Intent]:
    """ "May I have, hmm, Mr Bun" is read as the claim "May I have him", and then a card."""
    for n, (claim, card) in enumerate(pairwise(pieces)):
        if claim.kind is Kind.CLAIM and card.card and not card.verb:
            return [*pieces[:n], replace(_merged([claim, card]), kind=Kind.ASK, verb=True), *pieces[n + 2 :]]
    return pieces


def _like_a_move(move: Intent) -> float:
    named = bool(move.family) + (move.member not in (None, WHOLE))
    signs = named + move.verb + bool(move.please) + bool(move.name) + (move.kind is Kind.LAY and move.verb)
    talk = move.kind is Kind.LAY and not move.verb  # cards are talked of freely where they are laid
    return (0.0, 0.03, 0.1, 0.6, 1.0)[min(signs, 4)] * (1 if named else 0.3) * (0.3 if talk else 1)


def _merged(parts: Sequence[Intent]) -> Intent:
    """The last word on each slot stands."""
    said = {slot: value for part in parts for slot, value in vars(part).items() if value}
    said["stray"] = sum((part.stray for part in parts), ())
    return Intent(**said)


def _with_thanks(lines: Iterable[Intent]) -> tuple[Intent, ...]:
    """Thanks come after a hand-over or a claim, and before anything else that shares their breath."""
    found: list[Intent] = []
    for line in lines:
        thanks = [Intent(Kind.THANKS)] * (
            line.thanks and line.kind not in (Kind.THANKS, Kind.NO, Kind.NO_THANKS)
        )
        if thanks and line.kind is Kind.DECLARE:
            line = replace(line, name=None)  # "Thanks, Ben. I have the Buns"
        found += [line, *thanks] if line.kind in (Kind.HERE_YOU_ARE, Kind.YES) else [*thanks, line]
    return tuple(next(same) for _, same in groupby(found, key=lambda line: (line.kind, line.family)))
