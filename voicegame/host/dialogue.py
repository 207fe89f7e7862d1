"""The pending questions. Nothing else pushes, answers or drops one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..errors import BadInput
from ..language.intents import Kind
from ..language.wording import Line
from .moment import Moment
from .said import Said

Act = Callable[[], object]


@dataclass(frozen=True)
class Question:
    prompt: Sequence[Line]
    moment: Moment
    answer: Callable[[Said], bool]  # False: that was no answer
    seat: str | None = None  # who is asked; None for anyone
    phrases: tuple[str, ...] | None = None  # what to listen for, if not the usual; empty for any word at all
    timer: tuple[float, Act] | None = None  # seconds of silence, and what follows them
    lapse: Callable[[Said], object] | None = None  # what to take for granted if play goes on with this line
    claims: Callable[[Said], bool] = lambda _: False  # a line that answers it, though it is also a command
    undo: Act | None = None  # strikes out the last of what this question has gathered
    buttons: tuple[str, ...] = ()  # the answers on a phone, if not the moment's usual ones


def yes_or_no(yes: Act, no: Act) -> Callable[[Said], bool]:
    def answer(said: Said) -> bool:
        if then := {Kind.YES: yes, Kind.NO: no}.get(said.intent.kind):
            then()
        return then is not None

    return answer


class Dialogue:
    def __init__(self, tell: Callable[[Sequence[Line]], None]) -> None:
        self._tell = tell
        self._stack: tuple[Question, ...] = ()  # each interrupts the one before

    @property
    def question(self) -> Question | None:
        return self._stack[-1] if self._stack else None

    @property
    def paused(self) -> bool:
        return bool(self._pause)

    def ask(self, question: Question) -> None:
        """In place of whatever was pending."""
        self.drop()
        self.interrupt(question)

    def interrupt(self, question: Question) -> None:
        """Whatever was pending is so again once this is answered."""
        self._stack += (question,)
        self._tell(question.prompt)

    def afterwards(self, act: Act) -> None:
        """Once the top question has been answered."""
        *below, question = self._stack

        def answer(said: Said) -> bool:
            if taken := question.answer(said):
                act()
            return taken

        self._stack = (*below, replace(question, answer=answer))

    def repeat(self) -> None:
        self._tell(self.question.prompt if self.question else ())

    def offer(self, said: Said) -> bool:
        """Did the top question take this line? It stays pending if not, or if its answer raises BadInput."""
        stack, question = self._stack, self.question
        if not question or question.moment is Moment.PAUSED:
            return False
        self._stack = stack[:-1]
        try:
            taken = question.answer(said)
        except BadInput:
            self._stack = stack
            raise
        if not taken:
            self._stack = stack
        return taken

    def time_out(self) -> None:
        question, self._stack = self._stack[-1], self._stack[:-1]
        if question.timer:
            question.timer[1]()

    def lapse(self, said: Said) -> None:
        """Play goes on with this line, which answers nothing."""
        question = self.question
        self.drop()
        if question and question.lapse:
            question.lapse(said)

    def drop(self) -> None:
        self._stack = self._pause

    def pause(self, prompt: Line) -> None:
        if not self.paused:
            self._stack += (Question([prompt], Moment.PAUSED, lambda _: False),)

    def carry_on(self) -> None:
        """Whatever was asked during the pause goes with it."""
        if self.paused:
            self._stack = self._stack[: self._stack.index(self._pause[0])]

    @property
    def _pause(self) -> tuple[Question, ...]:
        return tuple(question for question in self._stack if question.moment is Moment.PAUSED)
