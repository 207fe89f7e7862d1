"""What an overheard utterance may have been: a few versions of it, each with a weight.

Nothing here knows the position. A version's weight says how well it fits the sound, beside table talk's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..games.cards import Card
from ..language.en.words import words
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from . import weights as w
from .heard import CLEAR, Guess, Sound
from .readings import likeliest
from .slips import no_room_for_please
from .soundalike import bare_twins
from .table_lines import LINES, lines_in, sign
from .verdict import SCRAPS

MOST_VERSIONS = 5


@dataclass(frozen=True)
class Cue:
    """One line of play. The weights of each part add up to 1 or less; the rest is for "not heard"."""

    kind: Kind
    names: Mapping[str, float] = field(default_factory=dict)
    cards: Mapping[Card, float] = field(default_factory=dict)  # a part not heard is empty
    please: bool | None = None  # False only if it is sure that there was none
    number: int | None = None
    thankless: bool = False  # no thanks can have come with it


class Version(NamedTuple):
    weight: float
    cues: tuple[Cue, ...]  # none, for table talk


class _Reading(NamedTuple):
    weight: float
    text: str
    lines: tuple[Intent, ...]


def versions(guesses: Sequence[Guess], sound: Sound, parser: Parser, thankless: bool) -> list[Version]:
    shapes: dict[tuple[Kind, ...], list[_Reading]] = defaultdict(list)
    talk = jumble = 0.0
    heard: Counter[str] = Counter()
    for text, weight in likeliest(guesses) or [("", 1.0)]:
        weight **= w.OVERHEARD_MODESTY
        for fit, lines in lines_in(text, parser):
            shapes[tuple(line.kind for line in lines)].append(_Reading(weight * fit, text, lines))
            talk += weight * fit * min(LINES[line.kind] for line in lines)
        pieces = parser.pieces(text)
        # A lone word in place of an answer is more often that answer, garbled.
        meant = len(text.split()) > 1 or (weight > 0.97 and sound.pause > 1.5 and sound.clearness > CLEAR)
        if len(pieces) == 1 and pieces[0].kind not in (*LINES, *SCRAPS) and meant:
            talk += weight  # it is for the host
        elif not pieces or any(piece.kind not in LINES for piece in pieces):
            jumble += weight * w.OVERHEARD_JUMBLE
            talk += weight * w.TIDY_TALK * parser.parse(text).talk
        heard.update(dict.fromkeys(words(text), weight))
    everything = sum(weight**w.OVERHEARD_MODESTY for _, weight in likeliest(guesses)) or 1
    shares = {word: weight / everything for word, weight in heard.items()}
    please = False if no_room_for_please(guesses, sound, parser) else None
    manners = Cue(Kind.NONE, please=please, thankless=thankless)
    found = [
        Version(
            sum(x.weight for x in group), tuple(_cue(group, n, parser, manners) for n in range(len(shape)))
        )
        for shape, group in shapes.items()
    ]
    # "Oh no, here", and "yeah, sorry".
    doubt = {
        Kind.NO: sign(parser.tables.talk.hit_words, shares),
        Kind.YES: sign(parser.tables.talk.miss_words, shares),
    }
    found = [x._replace(weight=x.weight * (1 - 0.9 * doubt.get(x.cues[0].kind, 0))) for x in found]
    found = sorted(found, key=lambda version: -version.weight)[:MOST_VERSIONS]
    total = sum(version.weight for version in found) + jumble + talk
    garbled = [
        Version(chance * (jumble + total / 200), tuple(replace(manners, kind=kind) for kind in kinds))
        for chance, kinds in _garbled(sound, shares, parser)
    ]
    return [Version(weight / total, cues) for weight, cues in (*found, *garbled, (talk + jumble, ()))]


def _garbled(sound: Sound, shares: Mapping[str, float], parser: Parser) -> Iterator[tuple[float, list[Kind]]]:
    """With no phrase caught, its length and a stray word or two are all that tell what a line was."""
    short = 1 if sound.seconds < 1.4 else 0.4 if sound.seconds < 2.2 else 0.1
    long = 1 if sound.seconds > 1.2 or not sound.seconds else 0.05
    murk = 0.2 if sound.clearness > CLEAR else 0.6
    long *= 1 - 0.85 * sign(parser.tables.talk.vetoes, shares) * (sound.clearness > CLEAR)
    hit, miss = (
        1 + 6 * sign(parser.tables.talk.hit_words, shares),
        1 + 12 * sign(parser.tables.talk.miss_words, shares),
    )
    for chance, kinds in (
        (0.2 * long, [Kind.ASK]),
        (0.12 * long, [Kind.LAY]),
        (0.4 * short * miss, [Kind.NOT_AT_HOME]),
        (0.6 * short * hit, [Kind.HERE_YOU_ARE]),
        (1.0 * short, [Kind.THANKS]),
        (0.4 * long * hit, [Kind.HERE_YOU_ARE, Kind.THANKS]),
        (0.02 * long * miss * (sound.seconds > 3), [Kind.ASK, Kind.NOT_AT_HOME]),
        (0.3 * short, [Kind.DECLARE]),
        (0.02 * short * miss, [Kind.STUCK]),
    ):
        if chance and all(kind in parser.tables.kinds for kind in kinds):
            yield chance * murk, kinds


def _cue(readings: Sequence[_Reading], place: int, parser: Parser, manners: Cue) -> Cue:
    total = sum(reading.weight for reading in readings) or 1
    names: dict[str, float] = defaultdict(float)
    cards: dict[Card, float] = defaultdict(float)
    for weight, text, lines in readings:
        line, share = lines[place], weight / total
        if line.name:
            names[line.name] += share
        if line.family or line.member:
            family, *twins = bare_twins(text, line, parser) or (line.family or "",)
            cards[Card(family, line.member or "")] += share * (1 - w.OVERHEARD_TWIN * bool(twins))
            for twin in twins:
                cards[Card(twin, line.member or "")] += share * w.OVERHEARD_TWIN / len(twins)
    best = max(readings, key=lambda x: x.weight).lines[place]
    said = sum(weight for weight, _, lines in readings if lines[place].please) / total
    please = said > 0.5 or manners.please
    return Cue(best.kind, names, cards, please, next(iter(best.numbers), None), manners.thankless)
