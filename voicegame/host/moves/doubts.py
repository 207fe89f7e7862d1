"""One short question about just the part of a move that the host is unsure it heard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...games import moves as m
from ...games.cards import WHOLE
from ...language.en.words import number
from ...language.intents import Intent, Kind, Slot
from .. import advance
from ..dialogue import WAIT, Question
from ..evening import Evening, Handler
from ..moment import Moment
from ..news import Say
from ..said import Said, Source
from ..table import secrecy
from ..umpire import spoken
from . import step_by_step


def clear_up(evening: Evening, said: Said, retry: Handler) -> bool:
    """Puts a question if the card is in doubt, and calls `retry` with the answer worked in."""
    teller, intent = evening.teller, said.intent
    families = [teller.family(name, "rival") for name in said.families]
    if rivals := families or [teller.member(member) for member in said.members]:
        _which(evening, said, Say("ask.which", rivals=rivals), retry)
    elif said.confirm:
        check(evening, said, Say("ask.sure", card=intent.card), retry)
    else:
        return False
    return True


def which_number(evening: Evening, said: Said, go_on: Callable[[Evening, Said], bool]) -> bool:
    """A line goes on once any doubt about its number has been settled."""

    def chosen(reply: Said) -> None:
        go_on(evening, replace(said.meaning(numbers=reply.intent.numbers), numbers=()))

    def said_again(reply: Said) -> None:
        go_on(evening, replace(reply, numbers=()))

    if not said.numbers or evening.moment is Moment.NUMBER:
        return go_on(evening, said)
    question = Question(
        Say("ask.which", rivals=[*map(number, said.numbers)]),
        Moment.NUMBER,
        on={Kind.NUMBER: chosen, said.intent.kind: said_again},
        claims=lambda reply: reply.intent.kind is said.intent.kind,
        wait=WAIT,
        silence=evening.prompt_again,
    )
    evening.dialogue.interrupt(question)
    return True


def make(evening: Evening, said: Said, move: m.Ask | m.Lay) -> None:
    """Plays the move. Whatever was only guessed is named in the answer, for the player to put right."""
    unheard = said.source is Source.TOUCH or Slot.NAME in said.guessed
    advance.play(evening, move, unheard=unheard, guessed=bool(said.guessed))


def which_card(evening: Evening, said: Said, retry: Handler) -> None:
    """A family was named, but not its member."""
    family = evening.game.pack[said.intent.family or ""]
    members = evening.teller.rehearsing().members([*dict.fromkeys(family.cards)])
    prompt = Say("lead.card" if said.led else "ask.which-card", family=family.name, members=members)
    _which(evening, replace(said, members=(WHOLE,)), prompt, retry)


def _which(evening: Evening, said: Said, prompt: Say, retry: Handler) -> None:
    def take(reply: Said) -> Said | None:
        told = reply.intent
        # "Baker" by itself would also mean Mr Bun, but here it only picks the family.
        if (
            said.families
            and told.family
            and told.kind in (Kind.CARD, Kind.CORRECT, said.intent.kind)
            and _short(reply)
        ):
            return replace(said.meaning(family=told.family), families=(), confirm=False)
        if (
            not said.families
            and told.member not in (None, WHOLE)
            and told.kind in (Kind.CARD, Kind.MEMBER, Kind.CORRECT)
        ):
            return replace(
                said.meaning(family=told.family or said.intent.family, member=told.member),
                members=(),
                confirm=False,
            )
        if not said.families and told.kind is Kind.NUMBER and told.numbers:
            return replace(said.meaning(member=str(told.numbers[0])), members=(), confirm=False)
        return None

    _put(evening, said, prompt, Moment.WHICH, take, retry)


def _short(reply: Said) -> bool:
    """A whole new ask starts afresh; a family with only a please is an answer."""
    return reply.intent.name is None and len(reply.text.split()) <= 5


def check(evening: Evening, said: Said, prompt: Say, retry: Handler) -> None:
    def take(reply: Said) -> Said | None:
        again = reply.intent.kind == said.intent.kind and reply.intent.card == said.intent.card
        name = reply.intent.name or said.intent.name if again else said.intent.name
        return (
            replace(said.meaning(name=name), confirm=False, checked=True)
            if again or reply.intent.kind is Kind.YES
            else None
        )

    _put(evening, said, prompt, Moment.YES_NO, take, retry)


def whom(evening: Evening, said: Said, retry: Handler) -> None:
    def take(reply: Said) -> Said | None:
        told = reply.intent
        if told.name and told.kind in (Kind.NAME, Kind.CORRECT, Kind.PLEASE, Kind.THANKS):
            return said.meaning(name=told.name)
        return said if told.kind is Kind.PLEASE else None

    _put(evening, said, Say("ask.whom"), Moment.NAME, take, retry)


def _put(
    evening: Evening,
    said: Said,
    prompt: Say,
    moment: Moment,
    take: Callable[[Said], Said | None],
    retry: Handler,
    again: bool = False,
) -> None:
    def answer(reply: Said) -> bool:
        if whole := take(reply):
            retry(
                evening,
                replace(
                    whole.meaning(please=_either(said.intent, reply.intent)),
                    source=Source.VOICE if reply.spoken else said.source,
                ),
            )
        elif (said.led or not again) and step_by_step.is_lost(reply):
            _put(evening, said, prompt, moment, take, retry, again=True)
        else:
            return False
        return True

    def lapse(line: Said) -> None:
        if line.intent.kind in (Kind.HERE_YOU_ARE, Kind.NOT_AT_HOME, Kind.THANKS):  # so the ask stood
            spoken.take_in_silence(evening, said)

    no = partial(step_by_step.stumble, evening, "ask.once-more", retry)
    # The ask may yet be refused, and its card would then tell of a hand.
    shown = Say("phones.checking") if secrecy.has_secrets(evening.game.setup) and prompt.fields else None
    evening.dialogue.ask(
        Question(prompt, moment, no=no, otherwise=answer, seat=evening.game.turn, lapse=lapse, shown=shown)
    )


def _either(first: Intent, second: Intent) -> bool | None:
    """The answer is part of the ask, so a please in either counts."""
    pleases = (first.please, second.please)
    return True if True in pleases else None if None in pleases else False
