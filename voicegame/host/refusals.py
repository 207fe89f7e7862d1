"""Turns whatever the rules or the plan will not have into words."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import BadInput
from ..games.game import Illegal
from ..games.terms import Reason
from ..language.intents import Intent
from . import advance, hints
from .evening import Evening
from .news import CannotDo, Say
from .said import Said, Source
from .umpire import typed

NO_LINE = Said("", Intent(), Source.VOICE)  # as when a timer runs out


@contextmanager
def in_words(evening: Evening, said: Said = NO_LINE) -> Iterator[None]:
    try:
        yield
    except Illegal as illegal:
        advance.refuse(evening, illegal)
        if illegal.reason in (Reason.NOT_NOW, Reason.TOO_LATE):
            hints.way_on(evening)
    except advance.Doubted as doubted:
        typed.query(evening, doubted, said)
    except BadInput as error:
        evening.tell(error.reason if isinstance(error, CannotDo) else Say("fault.plain", reason=str(error)))
        evening.prompt_again()
