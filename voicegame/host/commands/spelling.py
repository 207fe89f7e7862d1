"""A player who completes a word is invited to spell it. They are helped, and nothing hangs on it."""

from ...language.en.letters import as_meant, letters_in, to_listen_for
from ...language.en.words import words
from ...language.intents import Kind, Value
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said

STUCK = (Kind.HINT, Kind.SPELL, Kind.STOP)


def switch(evening: Evening, said: Said) -> None:
    evening.choose(spelling=said.intent.value == Value.ON)
    evening.say("spelling.set", level=said.intent.value)


def invite(evening: Evening, seat: str, family: str) -> None:
    _listen(evening, seat, family, [Say("spelling.invite", seat=seat, family=family)])


def _listen(
    evening: Evening, seat: str, family: str, prompt: list[Say], so_far: str = "", helped: bool = False
) -> None:
    word = "".join(filter(str.isalpha, family))
    text = evening.teller.spelt(word)

    def close(line: Say | None = None) -> None:
        evening.tell(line or Say("spelling.together", text=text))
        evening.prompt_again()

    def answer(said: Said) -> bool:
        kind, game = said.intent.kind, evening.game
        if kind is Kind.ASK and game.awaited not in game.computers:
            return False  # play goes on
        letters = _letters(evening, said, family)
        if said.spoken and not letters and kind in (Kind.NONE, Kind.UNCLEAR):
            return False  # a cough, or thinking aloud
        attempts = [as_meant(x, word) if said.spoken else x for x in (so_far + letters, letters)]
        right = next(
            word[:n] for n in range(len(word), -1, -1) if any(x.startswith(word[:n]) for x in attempts)
        )
        if not letters and kind is Kind.YES:
            _listen(evening, seat, family, [Say("spelling.go-on")], so_far, helped)
        elif not letters:
            close()
        elif word in attempts:
            close(Say("spelling.right", seat=seat, text=text))
        elif right in attempts:  # a child stops between letters
            _listen(evening, seat, family, [] if said.spoken else [Say("spelling.next")], right, helped)
        elif helped or right == word:
            close(Say("spelling.good-try", seat=seat, text=text))
        else:
            hint = Say("spelling.hint", text=evening.teller.spelt(word[: len(right) + 1]))
            _listen(evening, seat, family, [hint], word[: len(right) + 1], helped=True)
        return True

    def claims(said: Said) -> bool:
        one_word = words(said.text) == [family] and not said.spoken
        spelt = one_word or len(_letters(evening, said, family)) > 1 < len(words(said.text))
        gives_up = said.intent.kind is Kind.FINISH and (said.confirm or said.intent.loose)
        return gives_up or said.intent.kind in STUCK or spelt

    evening.dialogue.ask(
        Question(
            prompt,
            Moment.SPELLING,
            otherwise=answer,
            phrases=to_listen_for(word),
            wait=WAIT,
            silence=close,
            claims=claims,
            shown=Say("phones.spelling", seat=seat),
        )
    )


def _letters(evening: Evening, said: Said, family: str) -> str:
    return letters_in(said.text, family, lambda text: evening.parser.parse(text).member, said.spoken)
