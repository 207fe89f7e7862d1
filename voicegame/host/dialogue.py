"""The pending questions. Nothing else pushes, answers or drops one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from ..errors import BadInput
from ..language.intents import Kind
from .moment import Moment
from .news import News, Say
from .said import Said

Act = Callable[[], object]
Answer = Callable[[Said], bool | None]  # False: that line was no answer after all
Timer = tuple[float, Act]  # seconds of silence, and what follows them

WAIT = 10.0  # seconds; any longer, and a misheard "quit" would lie in wait for some later "yes"
# The buttons of a question that names no choices of its own.
USUAL_CHOICES = {
    Moment.YES_NO: ("yes", "no"),
    Moment.ANSWER: ("yes", "no"),
    Moment.PAUSED: ("carry-on",),
    Moment.SPELLING: ("carry-on",),
    Moment.CARDS: ("dealt", "real"),
    Moment.LENGTH: ("full", "short"),
    Moment.BOX: ("same",),
}


@dataclass(frozen=True)
class Question:
    """What is asked, and what each answer does. A line that is no answer is routed as if none were asked."""

    prompt: News | Sequence[News]
    moment: Moment = Moment.YES_NO
    _: KW_ONLY
    yes: Act | None = None
    no: Act | None = None
    on: Mapping[Kind, Answer] = field(default_factory=dict)
    otherwise: Answer | None = None  # for every other kind of line
    wait: float | None = None  # seconds; None is for ever
    silence: Act | None = None  # what follows the wait, if not what follows a "no"
    seat: str | None = None  # who is asked; None for anyone
    choices: Sequence[str] | None = None  # what its buttons say
    explanation: Say | None = None  # what "help" says of it, if not the usual for its moment
    shown: Say | None = None  # what the screens show in its place, if its words would give something away
    phrases: tuple[str, ...] | None = None  # what to listen for, if not the usual; empty for any word at all
    lapse: Callable[[Said], object] | None = None  # what to take for granted if play goes on with this line
    claims: Callable[[Said], bool] = lambda _: False  # a line that answers it, though it is also a command
    undo: Act | None = None  # strikes out the last of what this question has gathered

    @property
    def news(self) -> Sequence[News]:
        return [self.prompt] if isinstance(self.prompt, News) else self.prompt

    def take(self, said: Said) -> bool:
        kind = said.intent.kind
        if act := {Kind.YES: self.yes, Kind.NO: self.no}.get(kind):
            act()
            return True
        answer = self.on.get(kind, self.otherwise)
        return answer is not None and answer(said) is not False


class Dialogue:
    def __init__(self, tell: Callable[..., None]) -> None:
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
        self.repeat()

    def afterwards(self, act: Act) -> None:
        """Once the top question has been answered."""
        *below, question = self._stack

        def answer(said: Said) -> bool:
            if taken := question.take(said):
                act()
            return taken

        silence = question.silence or question.no
        self._stack = (*below, replace(question, yes=None, no=None, on={}, otherwise=answer, silence=silence))

    def repeat(self) -> None:
        self._tell(*self.question.news if self.question else ())

    def offer(self, said: Said) -> bool:
        """Did the top question take this line? It stays pending if not, or if its answer raises BadInput."""
        stack, question = self._stack, self.question
        if not question or question.moment is Moment.PAUSED:
            return False
        self._stack = stack[:-1]
        try:
            taken = question.take(said)
        except BadInput:
            self._stack = stack
            raise
        if not taken:
            self._stack = stack
        return taken

    def time_out(self) -> None:
        question, self._stack = self._stack[-1], self._stack[:-1]
        if act := question.silence or question.no:
            act()

    def lapse(self, said: Said) -> None:
        """Play goes on with this line, which answers nothing."""
        question = self.question
        self.drop()
        if question and question.lapse:
            question.lapse(said)

    def drop(self) -> None:
        self._stack = self._pause

    def pause(self) -> None:
        if not self.paused:
            self._stack += (Question(Say("prompt.paused"), Moment.PAUSED),)

    def carry_on(self) -> None:
        """Whatever was asked during the pause goes with it."""
        if self.paused:
            self._stack = self._stack[: self._stack.index(self._pause[0])]

    @property
    def _pause(self) -> tuple[Question, ...]:
        return tuple(question for question in self._stack if question.moment is Moment.PAUSED)
