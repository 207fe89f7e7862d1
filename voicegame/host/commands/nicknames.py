"""Other names for a seat, told or learnt by ear."""

from string import capwords

from ...language.en.names import could_be_name
from ...language.en.words import UNKNOWN, tidied, words
from ...language.intents import Kind
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..moves import plays
from ..news import Say
from ..said import Said
from ..table.naming import strange
from ..table.plan import LONGEST_NAME


def nickname(evening: Evening, said: Said) -> None:
    seat, name = said.intent.name, said.intent.value
    assert seat
    assert name
    if UNKNOWN in name:
        _learn(evening, seat)
        return
    if not could_be_name(name):
        plays.unheeded(evening, said.meaning(kind=Kind.NONE))
        return
    if len(name) > LONGEST_NAME or not _free(evening, name, seat):
        evening.say("set.name-taken", name=capwords(name[:LONGEST_NAME]))
        return
    evening.prefer(aliases=evening.settings.also_called(evening.name(seat), name))
    evening.say("set.nickname", seat=seat, name=capwords(name))


def _free(evening: Evening, name: str, seat: str) -> bool:
    """Could this be the seat's name without being taken for a phrase, or for someone's own name?"""
    others = [words(evening.name(other)) for other in evening.game.seats if other != seat]
    return (
        evening.parser.parse(name).kind in (Kind.NONE, Kind.NAME, Kind.MEMBER) and words(name) not in others
    )


def learn(evening: Evening, said: Said) -> None:
    if not evening.vocabulary:
        evening.say("learn.deaf")
        return
    names = {seat: evening.name(seat) for seat in evening.people}
    unknown = [
        x for x in names if strange(names[x], evening.vocabulary) and not evening.settings.called(names[x])
    ]
    meant = [evening.game.turn] if said.intent.own else unknown
    if seat := said.intent.name or (meant[0] if len(meant) == 1 else None):
        _learn(evening, seat)
        return

    def named(reply: Said) -> bool:
        place = reply.intent.numbers[0] - 1 if reply.intent.kind is Kind.NUMBER else -1
        if seat := reply.intent.name or (evening.people[place] if 0 <= place < len(evening.people) else None):
            _learn(evening, seat)
        return bool(seat)

    seats = [
        evening.wording.phrase("learn.seat", count=n, seat=seat) for n, seat in enumerate(evening.people, 1)
    ]
    evening.dialogue.interrupt(
        Question(Say("learn.who", seats=seats), Moment.NUMBER, no=evening.prompt_again, otherwise=named)
    )


def _learn(evening: Evening, seat: str, again: bool = False) -> None:
    """Whatever the open vocabulary makes of two sayings becomes the seat's other names."""

    def answer(said: Said) -> bool:
        heard = tidied(said.text)
        if not heard or said.intent.kind in (Kind.ASK, Kind.LAY):
            return False
        if len(heard) <= LONGEST_NAME and _free(evening, heard, seat):
            evening.prefer(aliases=evening.settings.also_called(evening.name(seat), heard))
        if not again:
            _learn(evening, seat, again=True)
        else:
            evening.say("learn.done", seat=seat)
            evening.prompt_again()
        return True

    prompt = Say("learn.again" if again else "learn.say", seat=seat)
    evening.dialogue.interrupt(Question(prompt, Moment.WORDS, otherwise=answer, phrases=()))
