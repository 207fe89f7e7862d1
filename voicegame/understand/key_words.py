"""Reads an everyday wording, which is none of the host's own phrases, as the plain line that it comes to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..games.cards import Card
from ..language.en.words import AND, PLEASE, THANKS, UNKNOWN
from ..language.intents import QUARRELS, Expect, Intent, Kind
from ..language.joined import cuts
from ..language.parser import Parser
from . import weights as w
from .attention import with_host
from .context import ANSWERS, Context
from .heard import CLEAR, Heard
from .table_lines import LINES
from .verdict import MOVES, SCRAPS, Candidate, Verdict

READINGS = 8  # more add little, and each takes time
# "Okay, let me see" and "oh no" may be only talk; "back, please" and "why not" may be answers.
TWO_FACED = (Kind.YES, Kind.NO, Kind.UNDO, Kind.WHY)
OPENERS = (Kind.PAUSE, Kind.UNDO)  # "hang on" and "oops" may only lead up to a request
PLAYS = (*MOVES, Kind.STUCK, Kind.START)
OF_THE_GAME = (*MOVES, Kind.NAME, Kind.CARD, Kind.MEMBER)  # the open vocabulary hardly knows their words


def read(heard: Heard, context: Context) -> Iterator[Candidate]:
    if context.expect is Expect.OVERHEARD and _several_speakers(heard.text, context.parser):
        return
    text = heard.text if heard.typed else with_host(heard.text, context.parser)
    if found := _afresh(heard, context) or _reworded(text, context):
        yield found


def _several_speakers(text: str, parser: Parser) -> bool:
    """Key words would run their lines together. An ask is seldom alone for long."""
    kinds = [piece.kind for piece in parser.pieces(text)]
    return Kind.ASK in kinds or sum(kind in LINES for kind in kinds) > 1


def _afresh(heard: Heard, context: Context) -> Candidate | None:
    """The meaning that most of the open vocabulary's weight agrees on, by a phrase or by key words."""
    parser, (opening, *after) = context.parser, heard.text.split()[:2] or [""]
    weights: dict[Intent | None, float] = defaultdict(float)
    best: dict[Intent | None, Candidate | None] = {}
    for text, weight in heard.sound.afresh[:READINGS]:
        # It seldom hears "Host", so the game's own list is believed about that.
        text = with_host(text, parser, parser.addresses_host(opening) and text.split()[:1] != after)
        found = _reworded(text, context) or _as_parsed(text, parser)
        key = replace(found.verdict.intent, please=False, thanks=False, name=None) if found else None
        weights[key] += weight * max(w.OPEN_STRAY_WORD**found.strays if found else 0, w.OPEN_JUMBLE)
        best.setdefault(key, found)
    key = max(weights, key=weights.__getitem__, default=None)
    found, share = best.get(key), weights[key] / (sum(weights.values()) or 1)
    if not found or share < w.OPEN_LIKELY or found.verdict.intent.kind in OF_THE_GAME:
        return None
    # In noise, the open vocabulary makes a "no" of anything.
    return found if share >= w.OPEN_SURE and not 0 < heard.sound.clearness < CLEAR else _only_likely(found)


def _reworded(text: str, context: Context, single: bool = False) -> Candidate | None:
    """None if the line stands as the parser reads it."""
    parser = context.parser
    parsed = parser.parse(text)
    whole = parsed.kind is not Kind.NONE and not parsed.stray
    if whole and parsed.kind not in (*SCRAPS, *TWO_FACED):
        return None
    if both := not single and _both(text, context):
        return both
    find = parser.find(text, context.answers)
    if not find or (parsed.kind in MOVES and (find.strays or not find.plain)):
        return None
    if whole and (find.rest or not find.answers or (parsed.kind in (Kind.YES, Kind.NO)) == bool(find.plain)):
        return None
    courtesies = [PLEASE] * bool(parsed.please) + [THANKS] * parsed.thanks
    plain = find.plain and " ".join([find.plain, *(x for x in courtesies if x not in find.plain)])
    intent = parser.parse(plain) if plain else Intent(thanks=parsed.thanks)
    if intent.kind in PLAYS and parser.vetoes.intersection(find.rest):  # "could I put down deer three?"
        return None
    found = _sure(plain, intent, not find.for_host, find.strays, find.card)
    # Beside a word that could not be read, a key word is as likely to be some other word, misheard.
    return found if find.sure and UNKNOWN not in find.rest else _only_likely(found)


def _both(text: str, context: Context) -> Candidate | None:
    """Two requests in one line. Key words alone would find only one of them."""
    parser = context.parser

    def request(half: str, single: bool) -> Candidate | None:
        found = _reworded(half, context, single) or _as_parsed(half, parser)
        return found if found and found.verdict.sure and found.kind in parser.tables.talk.requests else None

    for cut in cuts(text):
        first = request(cut.left, single=True) if cut.marked else None
        if first and (cut.by_word or first.kind not in OPENERS):
            second = request(cut.right, single=False)
            if not second or second.kind is first.kind:
                break
            plain = f"{first.verdict.text} {AND} {second.verdict.text}"
            return _sure(plain, parser.parse(plain), first.loose and second.loose)
    return None


def _as_parsed(text: str, parser: Parser) -> Candidate | None:
    intent = parser.parse(text)
    return None if intent.kind is Kind.NONE or intent.stray else _sure(text, intent, intent.loose)


def _sure(plain: str, intent: Intent, loose: bool, strays: int = 0, card: Card | None = None) -> Candidate:
    command = intent.kind not in (*ANSWERS, *PLAYS, *QUARRELS, Kind.WITHDRAW, Kind.NONE)
    return Candidate(Verdict(plain, intent, reworded=True), w.SURE_KEY_WORDS, loose and command, strays, card)


def _only_likely(found: Candidate) -> Candidate:
    """To be offered, unless it is only talk."""
    verdict = replace(found.verdict, confirm=bool(found.verdict.text))
    return replace(found, verdict=verdict, score=w.LIKELY_KEY_WORDS, loose=True)
