"""Tells the ear what to listen for, and how long to wait; and tells the host what it sounded like."""

from collections.abc import Sequence
from itertools import pairwise

from ..audio.recognise.ear import Listening, Utterance
from ..audio.recognise.recogniser import Recogniser
from ..audio.recognise.timbre import Timbre
from ..language.intents import Expect
from ..language.phrase_lists import moves_list, narrow_list, wide_list
from ..understand import end_of_speech
from ..understand.attention import worth_a_fresh_look
from ..understand.context import ASKING, Context
from ..understand.heard import Guess, Sound, is_young
from ..understand.speaker_change import partings, two_lines


def listening(
    context: Context,
    recogniser: Recogniser,
    manners: bool = True,
    speaker: str | None = None,
    leisure: float = 1.0,
) -> Listening:
    """What the ear listens for while the host awaits `speaker`, who may be given `leisure`."""
    parser, expect = context.parser, context.expect
    overheard = expect is Expect.OVERHEARD
    wide = wide_list(parser, expect, recogniser.knows)
    again = narrow_list(parser, expect, recogniser.knows) if overheard else wide

    def patience(guesses: Sequence[Guess]) -> float:
        seconds = end_of_speech.patience(guesses, context, manners)
        return seconds * leisure if seconds >= end_of_speech.FOR_MORE and not overheard else seconds

    def closer_look(voice: Timbre | None) -> tuple[str, ...]:
        wanted = expect in ASKING and (context.prior.young or is_young(voice))
        return moves_list(parser, expect, recogniser.knows) if wanted else ()

    return Listening(
        wide,
        patience,
        lambda guesses: again if end_of_speech.deserves_second_look(guesses, context) else (),
        closer_look,
        lambda guesses: () if worth_a_fresh_look(guesses, context) else None,
        lambda text: partings(text, context),
        lambda first, second, pause: two_lines(first, second, pause, context),
        lambda guesses: end_of_speech.clarity(guesses, context),
        strict=expect not in (Expect.OVERHEARD, Expect.SET_UP),
        far=overheard,
        speaker=speaker if expect in ASKING else None,  # a short answer is too little to learn a voice from
    )


def sound_of(utterance: Utterance) -> Sound:
    quiet_until = utterance.then[0].start if utterance.then else utterance.at
    seconds, waited = utterance.ended - utterance.began, quiet_until - utterance.ended
    heard = utterance.clearness, utterance.voice, utterance.talked_over, utterance.afresh
    then = " ".join(word.text for word in utterance.then)
    gaps = sum(word.start - before.end for before, word in pairwise(utterance.words))
    return Sound(seconds, utterance.pause, waited, *heard, then, utterance.sound, utterance.joined, gaps)
