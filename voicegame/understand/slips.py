"""Whether an overheard utterance surely had no please, or surely no thank-you.

Either may hide in any word that is not accounted for, and a word that may have been said counts as said.
"""

import math
from collections.abc import Sequence

from ..games.cards import WHOLE
from ..language.en.words import PLEASE, may_be_please, opens_with_thanks, words
from ..language.intents import Intent, Kind
from ..language.parser import Parser
from . import weights as w
from .heard import Guess, Sound
from .readings import likeliest
from .table_lines import LINES, MOVES, has_any, is_answer
from .word_doubts import may_ask_nothing

LATE_PLEASE = 1.6  # seconds after an ask in which one may still come, unless it has been answered
AFTERTHOUGHT = 1.15  # seconds, by when a late please or a thank-you has mostly begun
ON_ITS_OWN, SAME_BREATH, ON_ITS_HEELS = 1.5, 0.7, 0.35  # seconds between one utterance and the next
QUIET, NOISY, DIN = 36, 26, 21  # decibels by which the speaker stands out from the room
LONGEST_ANSWER, SLURRED, ASKING = 4, 2, 3  # words
OPENING = 4  # words of an ask, among which thanks for the last card may still come
A_WORD = 0.3  # seconds
BRIEF = 0.9  # seconds, too few for a hand-over and two words of thanks, though they overlap
CURT = 0.7  # and too few for any thanks
SECONDS_A_WORD = 0.45  # a slower utterance has something in it that was not read
PARTS_OF_AN_ASK = (Kind.ASK, Kind.CLAIM, Kind.CARD, Kind.MEMBER, Kind.NAME, Kind.NONE)


def no_room_for_please(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> bool:
    if not guesses or may_ask_nothing(guesses[0][0], parser) or parser.holds("advice", guesses[0][0]):
        return False
    pieces, then = parser.pieces(guesses[0][0]), parser.pieces(sound.then)
    cut_off = sound.missed or (sound.clipped and not any(is_answer(x, parser) for x in then[:1]))
    if cut_off or _may_be_drowned(pieces, sound, parser):
        return False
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
    # A garbled surname leaves no room for one, if enough of the readings make a card of about as many words.
    size = len(guesses[0][0].split())
    alike = ((text, weight) for text, weight in likeliest(guesses) if abs(len(text.split()) - size) <= 1)
    whole = (weight for text, weight in alike if _is_whole(_unanswered(parser.pieces(text), parser), sound))
    return sum(whole) > w.DISTINCT


def _is_whole(pieces: Sequence[Intent], sound: Sound) -> bool:
    """A word or two before the card may be slurred ("while have"). More is talk, which may hide a please."""
    # A closing please is soft, so any word after the card may be one, or cover one, unless it is a name.
    end = next((x for x in reversed(pieces) if x.kind is not Kind.NAME or x.stray), Intent())
    if not (end.card or end.kind is Kind.CLAIM):
        return False
    # Talk over its opening or its middle may be read as a phrase of its own, which leaves no stray word.
    if any(x.kind not in PARTS_OF_AN_ASK for x in pieces):
        return False
    if pieces[-1].thanks:  # so there was an answer, which was not read
        return False
    if _unexplained(pieces) > SLURRED or any(x.oddities > 1 and x.kind in LINES for x in pieces):
        return False
    if pieces[0].stray and not any(x.name for x in pieces):  # "Everybody wants Mrs Chip" asks nobody
        return False
    # In noise, a soft one leaves only a gap: "may I ... have". A name or a hesitation would explain that.
    if sound.clearness < QUIET and sound.gaps > A_WORD and not any(x.name or x.oddities for x in pieces):
        return False
    # Hard on another utterance, it may be only the second half of an ask.
    if any(x.verb for x in pieces):
        return sound.pause > SAME_BREATH
    # "Thanks, Ada" can be heard as "The tailors, Ada".
    return sound.pause > ON_ITS_OWN and bool(pieces[0].name or pieces[1:]) and end.member != WHOLE


def _unexplained(pieces: Sequence[Intent]) -> float:
    """How many words are stray."""
    if any(may_be_please(word) for x in pieces for word in x.stray):
        return math.inf
    # An ask has one name and one card. A second is talk, or a please that was talked over.
    if sum(bool(x.name) for x in pieces) > 1 or sum(bool(x.member) for x in pieces) > 1:
        return math.inf
    # A hesitation that is misheard parts an ask from its card, and then its opening words are all stray.
    return sum(max(len(x.stray) - ASKING * x.verb, 0) for x in pieces)


def _is_answered(pieces: Sequence[Intent], sound: Sound, parser: Parser) -> bool:
    """Talk that comes soon may cover a late please. What may be the name, badly heard, is no answer."""
    then, size = parser.pieces(sound.then), len(sound.then.split())
    # A whole sentence is no answer for having a "there" or a "not" in it.
    opening = then if size <= LONGEST_ANSWER else [x for x in then[:1] if len(x.stray) <= LONGEST_ANSWER]
    if len(_unanswered(pieces, parser)) < len(pieces) or any(is_answer(x, parser) for x in opening):
        return True
    named = len(parser.names) < 3 or any(piece.name for piece in pieces)
    unlike_a_please = size and not may_be_please(sound.then.split()[0])
    garbled = bool(unlike_a_please and any(x.stray for x in then))  # "harry you are", not "what's the score"
    brief = 0 < size <= (LONGEST_ANSWER if garbled or sound.waited > SAME_BREATH else SLURRED)
    too_late = unlike_a_please and (sound.waited > AFTERTHOUGHT or any(x.thanks for x in then))
    return bool(too_late or (named and brief))


def _may_be_drowned(pieces: Sequence[Intent], sound: Sound, parser: Parser) -> bool:
    """A closing please is soft. A din covers it without trace, as does talk, or a quick answer in any noise.

    A whole phrase would have been garbled by a please under it, so one that is read cleanly covers none,
    unless the noise was enough by itself.
    """
    ask = _unanswered(pieces, parser)
    within, fluent = pieces[len(ask) :], not any(x.oddities or x.stray for x in ask)
    # The gaps of a hesitant ask tell nothing of how soon it was answered.
    answer, gap = (within, sound.gaps * fluent) if within else (parser.pieces(sound.then), sound.waited)
    clean = all(x.kind in (Kind.HERE_YOU_ARE, Kind.NOT_AT_HOME) and not x.stray for x in answer[:1])
    if (clean and sound.clearness > NOISY) or gap >= ON_ITS_HEELS:
        return sound.clearness < DIN
    talk = sum(len(x.stray) for x in answer) > LONGEST_ANSWER or any(x.member and not x.verb for x in answer)
    return talk or sound.clearness < QUIET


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
    needed = SECONDS_A_WORD * len(guesses[0][0].split())
    after_a_gap = not asks and sound.gaps > A_WORD and sound.seconds > needed  # "Here you are. (Thanks)"
    unread = after_a_gap or sound.seconds - sound.gaps > needed + SECONDS_A_WORD
    pieces, weight = parser.pieces(guesses[0][0]), guesses[0][1]
    # Garbled words and a long gap may be thanks, and then the next ask.
    two_lines = sound.gaps > SAME_BREATH and any(piece.stray for piece in pieces[:1])
    if unread or two_lines or any(piece.thanks for piece in pieces):
        return False
    plain = sum(share for text, share in likeliest(guesses) if text and _hides_no_thanks(text, sound, parser))
    # Thanks are often garbled into some other phrase, above all with a name: "hand Molly".
    other_phrase = weight > w.SURE_SCRAP and not any(piece.stray or piece.name for piece in pieces)
    return plain > w.OVERHEARD_PLAIN or other_phrase


def no_room_for_thanks_too(guesses: Sequence[Guess], sound: Sound, parser: Parser) -> bool:
    """If it was a hand-over. "Yes" is seldom read rightly, but is too short to hide anything."""
    if _may_be_a_refusal(guesses, parser):  # for which none are owed
        return False
    if guesses and _runs_on(guesses[0][0], parser):
        return False
    brief = 0 < sound.seconds < CURT and not sound.clipped and not _may_have_thanks((*guesses, *sound.joined))
    return brief or no_room_for_thanks(guesses, sound, parser)


def covers_no_thanks(guesses: Sequence[Guess], sound: Sound) -> bool:
    """If it was somebody else's talk. Thanks would have come in the pause before it."""
    return sound.pause > AFTERTHOUGHT and not sound.clipped and not _may_have_thanks(guesses)


def overtaken(text: str, sound: Sound, parser: Parser) -> bool:
    """Has the table gone on past this ask? A ruling on the card before would be taken for one on this."""
    return _opens_an_ask(text, parser) and (_runs_on(text, parser) or _opens_an_ask(sound.then, parser))


def _runs_on(text: str, parser: Parser) -> bool:
    """An ask may be one utterance with its answer and garbled thanks, or with talk of another card."""
    pieces = parser.pieces(text)
    return sum(len(x.stray) for x in pieces[1:]) >= SLURRED or sum(bool(x.member) for x in pieces) > 1


def _may_have_thanks(readings: Sequence[Guess], within: int | None = None) -> bool:
    thanked = (weight for text, weight in readings if any(map(opens_with_thanks, text.split()[:within])))
    return sum(thanked) > w.OVERHEARD_THANKS_MAYBE


def _may_be_a_refusal(readings: Sequence[Guess], parser: Parser) -> bool:
    refusals = (weight for text, weight in readings if has_any(words(text), parser.tables.talk.miss_words))
    return sum(refusals) > w.OVERHEARD_REFUSAL_MAYBE


def _hides_no_thanks(text: str, sound: Sound, parser: Parser) -> bool:
    """Thanks come after a hand-over and before an ask, so a garbled word within either is not one."""
    pieces, brief = parser.pieces(text), sound.seconds < BRIEF
    return _opens_an_ask(text, parser) or all(
        _is_tidy(x) or (x.stray and is_answer(x, parser) and (brief or len(x.stray) < 2)) for x in pieces
    )


def _opens_an_ask(text: str, parser: Parser) -> bool:
    pieces, opening = parser.pieces(text), parser.parse(text.partition(" ")[0])
    begins = opening.name or opening.please or parser.begins_with("opening", text)
    return bool(begins) and any(x.verb or (x.card and x.member != WHOLE) for x in pieces)


def _is_tidy(piece: Intent) -> bool:
    # "Thanks, Ada" can be heard as "The tailors, Ada", which only its name makes an ask of.
    only_named = piece.kind is Kind.ASK and not (piece.verb or piece.please)
    return piece.kind in LINES and piece.oddities < 2 and not only_named


def _unanswered(pieces: Sequence[Intent], parser: Parser) -> Sequence[Intent]:
    """Up to whatever answers the ask, after which a please is too late."""
    asked = next((n for n, piece in enumerate(pieces) if piece.kind in MOVES or piece.member), len(pieces))
    # Stray words that lead up to a name are talk over the end of the ask, whatever is among them.
    answers = (n for n, x in enumerate(pieces) if is_answer(x, parser) and (x.kind in LINES or not x.name))
    return pieces[: next((n for n in answers if n > asked), None)]
