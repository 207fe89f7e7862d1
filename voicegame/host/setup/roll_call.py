"""Before play, each person says one line. It checks the microphone, and shows how a move is put.

With real cards it also teaches the host whose voice is whose, for this evening only. Nobody has to answer:
a move ends it, and so does silence.
"""

from collections.abc import Sequence

from ...language.intents import Kind
from ...understand.heard import MUDDY
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said
from ..umpire import spoken

WAIT = 6.0  # seconds
MOST = 8  # people; more would take longer than it is worth
DECLINES = (Kind.NO, Kind.STOP, Kind.PASS, Kind.WITHDRAW, Kind.CARRY_ON)

Person = tuple[str, str]  # a seat, and somebody in it


def offer(evening: Evening) -> None:
    """At the end of a set-up that was spoken."""
    if evening.draft.heard and 1 < len(_people(evening)) <= MOST and not evening.used["roll-call.begin"]:
        hold(evening)


def hold(evening: Evening, said: Said | None = None) -> None:
    if evening.game.over or not (evening.draft.heard or evening.vocabulary):
        evening.say("roll-call.not-now")
        return
    evening.say("roll-call.begin")
    _call(evening, _people(evening), "first")


def _people(evening: Evening) -> list[Person]:
    return [(seat, name) for seat in evening.people for name in evening.game.sitting(seat)]


def _call(evening: Evening, waiting: Sequence[Person], key: str, answered: bool = False) -> None:
    """`key` is how the first of them is called. `answered`: the one before did."""
    if not waiting:
        _end(evening, "done")
        return
    (seat, name), *rest = waiting

    def present(_: Said) -> None:
        _listen(evening, seat, name)
        _call(evening, rest, "next", answered=True)

    def silence() -> None:
        """A shy child is passed over. If it happens twice running, or at once, the table is not listening."""
        _call(evening, rest, "instead") if answered else _end(evening, "skipped")

    question = Question(
        Say(f"roll-call.{key}", name=name, words=evening.wording.phrase("roll-call.words")),
        Moment.ROLL_CALL,
        on={Kind.PRESENT: present} | dict.fromkeys(DECLINES, lambda _: _end(evening, "skipped")),
        claims=lambda said: said.intent.kind in DECLINES,
        wait=WAIT,
        silence=silence,
        choices=evening.labels("skip"),
    )
    evening.dialogue.ask(question)


def _listen(evening: Evening, seat: str, name: str) -> None:
    if not (heard := evening.draft.heard):
        return
    if 0 < heard.sound.clearness < MUDDY:
        evening.say("roll-call.faint", name=name)
    if evening.real:
        spoken.learn_voice(evening, seat, heard.sound)


def _end(evening: Evening, key: str) -> None:
    evening.say(f"roll-call.{key}")
    evening.prompt_again()
