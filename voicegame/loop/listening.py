"""Tells the ear what to listen for, and how long to wait; and tells the host what it sounded like."""

from collections.abc import Sequence

from ..audio.ear import Listening, Utterance
from ..audio.recogniser import Recogniser
from ..audio.timbre import Timbre
from ..hearing import waiting
from ..hearing.judging import NO_LEAN, Guess, Lean, Sound, is_young
from ..language.intents import Expect
from ..language.listening import moves_list, narrow_list, wide_list
from ..language.parser import Parser


def listening(
    parser: Parser,
    expect: Expect,
    recogniser: Recogniser,
    manners: bool = True,
    speaker: str | None = None,
    lean: Lean = NO_LEAN,
    leisure: float = 1.0,
) -> Listening:
    """What the ear listens for while the host awaits `expect` of `speaker`, who may be given `leisure`."""
    overheard = expect is Expect.OVERHEARD
    wide = wide_list(parser, expect, recogniser.knows)
    again = narrow_list(parser, expect, recogniser.knows) if overheard else wide

    def patience(guesses: Sequence[Guess]) -> float:
        if overheard:
            return waiting.overheard(guesses, parser, manners)
        seconds = waiting.patience(guesses, parser, expect, lean, manners)
        return seconds * leisure if seconds >= waiting.FOR_MORE else seconds

    def closer_look(voice: Timbre | None) -> tuple[str, ...]:
        wanted = expect in waiting.ASKING and (lean.young or is_young(voice))
        return moves_list(parser, expect, recogniser.knows) if wanted else ()

    return Listening(
        wide,
        patience,
        lambda guesses: again if waiting.deserves_second_look(guesses, parser, expect, lean) else (),
        closer_look,
        strict=expect not in (Expect.OVERHEARD, Expect.SET_UP),
        far=overheard,
        speaker=speaker if expect in waiting.ASKING else None,  # a word or two teach too little
    )


def sound_of(utterance: Utterance) -> Sound:
    seconds, waited = utterance.ended - utterance.began, utterance.at - utterance.ended
    heard = utterance.clearness, utterance.voice, utterance.talked_over, utterance.afresh
    return Sound(seconds, utterance.pause, waited, *heard)
