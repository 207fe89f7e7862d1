"""Settings changed by asking, and names learnt by ear."""

from collections.abc import Sequence
from dataclasses import replace
from string import capwords
from typing import Any

from ..games import moves as m
from ..language.words import UNKNOWN, words
from . import courtesy, turns
from .coaching import whose
from .evening import Evening, Handler, Question, Said
from .naming import strange
from .plan import LONGEST_NAME
from .settings import DETAILS, LONGEST_GRACE, SPEEDS, VOLUMES


def change(evening: Evening, **changes: Any) -> None:
    evening.settings = replace(evening.settings, **changes)


def _stepper(setting: str, steps: Sequence[float], up: bool) -> Handler:
    def step(evening: Evening, said: Said) -> None:
        now = getattr(evening.settings, setting)
        further = [value for value in steps if (value > now if up else value < now)]
        if further:
            change(evening, **{setting: further[0 if up else -1]})
        evening.say(f"set.{said.intent.kind}" if further else "set.limit")

    return step


def detail(evening: Evening, said: Said) -> None:
    place = DETAILS.index(evening.settings.detail) + (1 if said.intent.value == "more" else -1)
    change(evening, detail=DETAILS[min(max(place, 0), len(DETAILS) - 1)])
    evening.say(f"set.{evening.settings.detail}")


def voice(evening: Evening, said: Said) -> None:
    def act() -> None:
        change(evening, voice=said.intent.value)
        evening.say("set.voice")

    evening.confirm(said, evening.line("ask.voice"), act)  # it may mean a download


def manners(evening: Evening, said: Said) -> None:
    level = said.intent.value
    seat = whose(evening, said) if said.intent.name or "me" in words(said.text) else None
    assert level
    # A level for the whole table lasts the evening; a player's own is remembered.
    own = {
        name: kept
        for name, kept in evening.settings.manners.items()
        if seat or name not in map(str.casefold, evening.people)
    }
    change(evening, manners=own | ({seat.casefold(): level} if seat else {}))
    evening.say("set.manners", level=level, who=seat or evening.wording.phrase("set.everyone"))
    turns.play(evening, m.SetManners(level, seat))


def memory(evening: Evening, said: Said) -> None:
    change(evening, memory_help=said.intent.value == "on")
    evening.say("set.memory", level=said.intent.value)


def grace(evening: Evening, said: Said) -> None:
    now = round(courtesy.grace(evening))
    seconds = (
        said.intent.numbers[0] if said.intent.numbers else now + (2 if said.intent.value == "more" else -2)
    )
    change(evening, grace=min(max(seconds, 1), LONGEST_GRACE))
    evening.say("set.grace", count=evening.settings.grace)


def nickname(evening: Evening, said: Said) -> None:
    seat, name = said.intent.name, said.intent.value
    assert seat
    assert name
    if UNKNOWN in name:
        _learn(evening, seat)
        return
    if len(name) > LONGEST_NAME or not _free(evening, name, seat):
        evening.say("set.name-taken", name=capwords(name[:LONGEST_NAME]))
        return
    change(evening, aliases=evening.settings.also_called(seat, name))
    evening.say("set.nickname", seat=seat, name=capwords(name))


def _free(evening: Evening, name: str, seat: str) -> bool:
    """Could this be the seat's name without being taken for a phrase, or for someone's own name?"""
    others = [words(other) for other in evening.game.seats if other != seat]
    return evening.parser.parse(name).kind in ("none", "name", "member") and words(name) not in others


def learn(evening: Evening, said: Said) -> None:
    if not evening.vocabulary:
        evening.say("learn.deaf")
        return
    unknown = [x for x in evening.people if strange(x, evening.vocabulary) and not evening.settings.called(x)]
    meant = [evening.game.turn] if "my" in words(said.text) else unknown
    if seat := said.intent.name or (meant[0] if len(meant) == 1 else None):
        _learn(evening, seat)
        return
    behind = evening.question

    def answer(reply: Said) -> bool:
        place = reply.intent.numbers[0] - 1 if reply.intent.kind == "number" else -1
        seat = reply.intent.name or (evening.people[place] if 0 <= place < len(evening.people) else None)
        if seat or reply.intent.kind == "no":
            evening.question = behind
            evening.reprompt = not seat
        if seat:
            _learn(evening, seat)
        return bool(seat) or reply.intent.kind == "no"

    seats = [
        evening.wording.phrase("learn.seat", count=n, seat=seat) for n, seat in enumerate(evening.people, 1)
    ]
    evening.put(Question((evening.line("learn.who", seats=seats),), "number", answer, behind=behind))


def _learn(evening: Evening, seat: str, key: str = "learn.say") -> None:
    """Whatever the open vocabulary makes of two sayings becomes the seat's other names."""
    behind = evening.question

    def answer(said: Said) -> bool:
        heard = " ".join(words(said.text))
        if not heard:
            return False
        if len(heard) <= LONGEST_NAME and _free(evening, heard, seat):
            change(evening, aliases=evening.settings.also_called(seat, heard))
        evening.question = behind
        if key == "learn.say":
            _learn(evening, seat, "learn.again")
        else:
            evening.say("learn.done", seat=seat)
            evening.reprompt = True
        return True

    evening.put(Question((evening.line(key, seat=seat),), "words", answer, phrases=(), behind=behind))


HANDLERS: dict[str, Handler] = {
    "manners": manners,
    "nickname": nickname,
    "learn": learn,
}
ANY_TIME: dict[str, Handler] = {
    "slower": _stepper("speed", SPEEDS, up=False),
    "faster": _stepper("speed", SPEEDS, up=True),
    "quieter": _stepper("volume", VOLUMES, up=False),
    "louder": _stepper("volume", VOLUMES, up=True),
    "detail": detail,
    "voice": voice,
    "memory": memory,
    "grace": grace,
}
