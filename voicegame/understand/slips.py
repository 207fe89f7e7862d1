"""Whether an overheard utterance surely had no please, or surely no thank-you.

Either may hide in any word that is not accounted for, and a word that may have been said counts as said.
"""

from collections.abc import Sequence

from ..games.cards import WHOLE
from ..language.en.words import PLEASE, may_be_please, opens_with_thanks
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from . import weights as w
from .heard import Guess, Sound
from .readings import likeliest
from .table_lines import LINES, MOVES, is_answer

LATE_PLEASE = 1.6  # seconds after an ask in which one may still come, unless it has been answered
AFTERTHOUGHT = 1.15  # seconds, by when a late please or a thank-you has mostly begun
ON_ITS_OWN, SAME_BREATH, ON_ITS_HEELS = 1.5, 0.7, 0.4  # seconds between one utterance and the next
QUIET, DIN = 36, 19  # decibels by which the speaker stands out from the room
LONGEST_ANSWER = 4  # words
OPENING = 4  # words of an ask, among which thanks for the last card may still come
BRIEF = 1.2  # seconds, too few for both a hand-over and its thanks
CURT = 0.7  # and too few even if they overlap
SECONDS_A_WORD = 0.45  # a slower utterance has something in it that was not read


def no_room_for_please(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> bool:
    if not guesses or sound.clipped or _may_be_drowned(sound):
        return False
    pieces, then = parser.pieces(guesses[0][0]), parser.pieces(sound.then)
    # What was taken for the answer may have been a late please. A rebuke's, or the next ask's, is not one.
    others = sum(
        x.kind is Kind.NO_PLEASE or (x.kind is Kind.ASK and x.verb and bool(x.please)) for x in then[1:]
    )
    others += any(x.kind is Kind.NO_PLEASE for x in then[:1])
    rebukes = sum(piece.kind is Kind.NO_PLEASE for piece in pieces)
    for readings, allowed in ((guesses, rebukes), (sound.joined, rebukes + others)):
        if (
            sum(weight for text, weight in readings if text.count(PLEASE) > allowed)
            > w.OVERHEARD_PLEASE_MAYBE
        ):
            return False
    # An ask ends when another voice answers it, in any words.
    if sound.waited < LATE_PLEASE and not _is_answered(pieces, sound, parser):
        return False
    # Hard on another utterance, it may be only the second half of an ask.
    whole = sound.pause > SAME_BREATH and all(
        x.verb or (x.name and sound.pause > ON_ITS_OWN) for x in pieces if x.kind is Kind.ASK
    )
    # A garbled surname leaves no room for one, if enough of the readings make a card of the very same words.
    size = len(guesses[0][0].split())
    alike = (
        (parser.pieces(text), weight) for text, weight in likeliest(guesses) if len(text.split()) == size
    )
    tidy = sum(weight for one, weight in alike if _hides_no_please(_unanswered(one, parser), sound))
    return whole and (tidy > w.DISTINCT or _has_only_an_um(guesses[0], sound, parser))


def _has_only_an_um(reading: Guess, sound: Sound, parser: Parser) -> bool:
    """A hesitation is read as any small word: "can I have home Mr Bun"."""
    said, weight = reading[0].split(), reading[1]
    without = (said[:n] + said[n + 1 :] for n, word in enumerate(said) if not may_be_please(word))
    asks = (_unanswered(parser.pieces(" ".join(x)), parser) for x in without)
    plain = (len(x) == 1 and x[0].kind is Kind.ASK and x[0].verb and _is_tidy(x[0]) for x in asks)
    return weight > w.DISTINCT and sound.pause > ON_ITS_OWN and any(plain)


def _hides_no_please(pieces: Sequence[Intent], sound: Sound) -> bool:
    """The words that lead up to a card may be slurred ("I have" for "I'll have") if none is like a please."""
    if all(map(_is_tidy, pieces)):
        return True
    *opening, last = pieces
    slurred = all(x.kind in (Kind.NONE, Kind.NAME) and not any(map(may_be_please, x.stray)) for x in opening)
    return bool(opening and last.card) and slurred and last.oddities < 2 and sound.pause > ON_ITS_OWN


def _is_answered(pieces: Sequence[Intent], sound: Sound, parser: Parser) -> bool:
    """Talk that comes soon may cover a late please. What may be the name, badly heard, is no answer."""
    then, size = parser.pieces(sound.then), len(sound.then.split())
    opening = then if size <= LONGEST_ANSWER else then[:1]
    if len(_unanswered(pieces, parser)) < len(pieces) or any(is_answer(x, parser) for x in opening):
        return True
    named = len(parser.names) < 3 or any(piece.name for piece in pieces)
    unlike_a_please = size and not may_be_please(sound.then.split()[0])
    brief = 0 < size <= (LONGEST_ANSWER if sound.waited > SAME_BREATH or unlike_a_please else 2)
    too_late = unlike_a_please and sound.waited > AFTERTHOUGHT
    return any(x.kind is Kind.ASK and x.verb for x in then[:1]) or bool(named and (brief or too_late))


def _may_be_drowned(sound: Sound) -> bool:
    """A closing please is soft. A din can cover it without trace, and so can a quick answer in any noise."""
    on_its_heels = sound.then and sound.waited < ON_ITS_HEELS
    return sound.clearness < (QUIET if on_its_heels else DIN)


def no_room_for_thanks(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> bool:
    if not guesses or not guesses[0][0]:
        return False
    # Once the next ask has plainly begun it is too late, whatever covers its end.
    asks = _opens_an_ask(guesses[0][0], parser)
    if sound.clipped and not (asks and sound.pause > SAME_BREATH):
        return False
    # A ruling would only puzzle a player who has just said thank you for the next card.
    if _may_have_thanks(guesses, OPENING if asks else None) or _may_have_thanks(sound.joined):
        return False
    unread = sound.seconds - sound.gaps > SECONDS_A_WORD * (len(guesses[0][0].split()) + 1)
    pieces, weight = parser.pieces(guesses[0][0]), guesses[0][1]
    if unread or any(piece.thanks for piece in pieces):
        return False
    plain = sum(share for text, share in likeliest(guesses) if text and _hides_no_thanks(text, sound, parser))
    # Thanks are often garbled into some other phrase, above all with a name: "hand Molly".
    other_phrase = weight > w.SURE_SCRAP and not any(piece.stray or piece.name for piece in pieces)
    return plain > w.OVERHEARD_PLAIN or other_phrase


def no_room_for_thanks_too(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> bool:
    """If it was a hand-over. "Yes" is seldom read rightly, but is too short to hide anything."""
    brief = 0 < sound.seconds < CURT and not sound.clipped and not _may_have_thanks((*guesses, *sound.joined))
    return brief or no_room_for_thanks(guesses, sound, parser)


def covers_no_thanks(guesses: Sequence[Guess], sound: Sound) -> bool:
    """If it was somebody else's talk. Thanks would have come in the pause before it."""
    return sound.pause > AFTERTHOUGHT and not sound.clipped and not _may_have_thanks(guesses)


def _may_have_thanks(readings: Sequence[Guess], within: int | None = None) -> bool:
    thanked = (weight for text, weight in readings if any(map(opens_with_thanks, text.split()[:within])))
    return sum(thanked) > w.OVERHEARD_THANKS_MAYBE


def _hides_no_thanks(text: str, sound: Sound, parser: Parser) -> bool:
    """Thanks come after a hand-over and before an ask, so a garbled word within either is not one."""
    pieces, brief = parser.pieces(text), sound.seconds < BRIEF
    return _opens_an_ask(text, parser) or all(
        _is_tidy(x) or (x.stray and is_answer(x, parser) and (brief or len(x.stray) < 3)) for x in pieces
    )


def _opens_an_ask(text: str, parser: Parser) -> bool:
    pieces, opening = parser.pieces(text), parser.parse(text.partition(" ")[0])
    begins = opening.name or opening.please or parser.begins_with("opening", text)
    return bool(begins) and any(piece.card and piece.member != WHOLE for piece in pieces)


def _is_tidy(piece: Intent) -> bool:
    return piece.kind in LINES and piece.oddities < 2


def _unanswered(pieces: Sequence[Intent], parser: Parser) -> Sequence[Intent]:
    """Up to whatever answers the ask, after which a please is too late."""
    asked = next((n for n, piece in enumerate(pieces) if piece.kind in MOVES or piece.member), len(pieces))
    return pieces[: next((n for n, x in enumerate(pieces) if n > asked and is_answer(x, parser)), None)]
