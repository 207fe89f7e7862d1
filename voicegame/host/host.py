"""Takes each input, hands it to whoever deals with it, and gathers the reply."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ..errors import BadInput
from ..games.game import Illegal
from ..games.match import Match
from ..language.intents import Intent
from ..language.wording import Line
from . import (
    coaching,
    courtesy,
    occasions,
    plays,
    preferences,
    queries,
    repair,
    secrecy,
    set_up,
    touch,
    turns,
    umpire,
)
from .evening import Evening, Handler, Said
from .judging import Guess, judge

LONGEST_LINE = 500
ANY_TIME = coaching.ANY_TIME | preferences.ANY_TIME | occasions.ANY_TIME
# These leave the game where it is, so a pending question is asked again after them.
ASIDES = queries.HANDLERS | coaching.HANDLERS | preferences.HANDLERS
IN_GAME = ASIDES | plays.HANDLERS | courtesy.HANDLERS | umpire.HANDLERS | repair.HANDLERS | occasions.HANDLERS
COMMANDS = {*queries.HANDLERS, *occasions.HANDLERS, "undo", "ask", "lay"}
# In these the thanks come last, or are not thanks at all.
THANKS_AFTER = {"here-you-are", "claim", "yes"}
NOT_THANKS = {"no", "not-at-home", "no-thanks", "appeal", "waive"}
# The moments that the referee's feed, and the recogniser, know by another word.
AWAITS = {"family": "move", "extra": "move", "draw": "yes-no", "opener": "name"}
EXPECT = {"extra": "move", "draw": "yes-no", "opener": "name", "declare": "move"}


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...] = ()
    heeded: bool = True  # False for table talk, which must not interrupt the host


class Host:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._unplugged: set[str] = set()  # seats whose earphones have failed
        self.prompt = 0  # counts what has been awaited, so that a late touch can be told

    def start(self, saved: set_up.Saved | None = None, resume: bool = False) -> Reply:
        """A saved game is offered, or with `resume` taken up at once."""
        if saved and resume:
            return self._reply(lambda: set_up.resume(self.evening, saved))
        return self._reply(lambda: set_up.start(self.evening, saved))

    def typed(self, text: str) -> Reply:
        if len(text) > LONGEST_LINE:
            return self.notice("refuse.too-long", count=str(LONGEST_LINE))
        if not text.strip():
            return Reply()
        intent = self.evening.parser.parse(text)
        # A misheard move has stray words in it, but a typed one with no please is being talked about.
        talk = intent.kind in ("ask", "lay") and intent.stray and not intent.please
        return self._take(Said(text, Intent() if talk else intent))

    def heard(self, guesses: Sequence[Guess], clipped: bool = False) -> Reply:
        """`clipped`: the microphone may have missed the start, and a please with it."""
        verdict = judge(guesses, self.evening.parser, self.expect)
        said = Said(
            verdict.text, verdict.intent, True, None, verdict.families, verdict.members, verdict.confirm
        )
        return self._take(said.meaning(please=None) if clipped and not said.intent.please else said)

    def touched(self, seat: str, text: str, prompt: int) -> Reply:
        said = Said(text, self.evening.parser.parse(text), seat=seat)
        if prompt != self.prompt and said.intent.kind not in touch.QUERIES:
            return Reply((replace(self.evening.line("refuse.stale"), to=seat),), heeded=False)
        if not touch.allowed(self.evening, said):
            return Reply((replace(self.evening.line("refuse.not-yours"), to=seat),), heeded=False)
        self.evening.touching |= {seat}
        return self._take(said)

    def time_passed(self) -> Reply:
        evening = self.evening
        late: Callable[[Evening], None] = (
            umpire.missed_answer if evening.game.awaits == "answer" else courtesy.lapse
        )
        return self._reply(lambda: late(evening))

    def watch(self) -> Reply:
        """The next move of a game that computer players have to themselves."""
        return self._reply(lambda: turns.go_on(self.evening, ()), go_on=False)

    def notice(self, key: str, /, **fields: Any) -> Reply:
        return Reply((self.evening.line(key, **fields),), heeded=False)

    def earphone(self, seat: str, working: bool) -> Reply:
        """Play waits for a lost earphone, since its lines may go nowhere else."""
        evening = self.evening
        if working != (seat in self._unplugged):  # told already
            return Reply()
        self._unplugged ^= {seat}

        def act() -> None:
            evening.say("fault.earphone-back" if working else "fault.earphone-lost", seat=seat)
            (occasions.pause if self._unplugged else occasions.carry_on)(evening)
            if working and evening.match and evening.game.deal:
                evening.tell(evening.teller.hand(seat))

        return self._reply(act)

    @property
    def expect(self) -> str:
        moment = coaching.moment(self.evening)
        return (
            EXPECT.get(moment, moment) if self.evening.match or moment in ("yes-no", "paused") else "set-up"
        )

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which `time_passed` is due."""
        evening = self.evening
        if (
            not evening.match
            or evening.question
            or evening.game.over
            or evening.game.awaited in evening.touching
        ):
            return None
        awaits = evening.game.awaits
        return (
            courtesy.grace(evening)
            if awaits in ("thanks", "claim")
            else umpire.ANSWER_WAIT
            if awaits == "answer"
            else None
        )

    def feed(self, reply: Reply) -> dict[str, Any]:
        """One line of the referee's feed."""
        evening, moment = self.evening, coaching.moment(self.evening)
        said = [{"to": line.to, "text": line.written} for line in paragraphs(reply.lines)]
        feed: dict[str, Any] = {
            "said": said,
            "turn": None,
            "awaits": AWAITS.get(moment, moment),
            "hands": {},
            "over": False,
            "winners": [],
        }
        if not evening.match:
            return feed
        game = evening.game
        state = (
            {"awaits": None, "over": True, "winners": list(game.winners)}
            if game.over
            else {"turn": game.turn}
        )
        return feed | game.report() | state

    def checkpoint(self) -> Callable[[], None]:
        """Returns a way back to this moment, for a reply that is withdrawn before it is heard."""
        kept, prompt, match = copy(self.evening), self.prompt, self.evening.match
        moves = match.moves if match else []

        def restore() -> None:
            vars(self.evening).update(vars(kept))
            self.prompt = prompt
            if match and match.moves != moves:
                self.evening.match = Match(match.setup, match.deal, moves)

        return restore

    def _take(self, said: Said) -> Reply:
        evening = self.evening
        if said.spoken and evening.match:
            evening.touching -= {evening.game.awaited}
        before = self.prompt
        reply = self._reply(lambda: self._dispatch(said), said)
        heeded = bool(reply.lines) or self.prompt != before or said.intent.kind == "stop" or not said.spoken
        return replace(reply, heeded=heeded)

    def _reply(self, act: Callable[[], None], said: Said | None = None, go_on: bool = True) -> Reply:
        evening = self.evening
        evening.out, evening.reprompt = [], False
        before, question = turns.position(evening.match), evening.question
        with self._refusing(said or Said("", Intent())):
            act()
        moved = turns.position(evening.match) != before
        if evening.ended:
            pass
        elif moved and evening.match and go_on:
            turns.go_on(evening, before)
        elif evening.reprompt and evening.question:
            evening.tell(evening.question.prompt)
        elif evening.reprompt and evening.match:
            turns.prompt(evening)
        self.prompt += moved or evening.question is not question
        lines = [line for line in evening.out if line.text or line.sound]
        if evening.match:
            lines = [secrecy.address(line, evening.match.setup) for line in lines]
        fleeting = said and not moved and (said.seat or said.intent.kind in ("repeat", "none", "unclear"))
        if any(line.text for line in lines) and not (fleeting and evening.question is question):
            evening.last_said = tuple(lines)
        return Reply(tuple(lines))

    @contextmanager
    def _refusing(self, said: Said) -> Iterator[None]:
        evening, question = self.evening, self.evening.question
        try:
            yield
        except Illegal as illegal:
            turns.refuse(evening, illegal)
            if illegal.reason in ("not-now", "too-late"):
                coaching.way_on(evening)
        except turns.Doubted as doubted:
            umpire.query(evening, doubted, said)
        except BadInput as error:
            if not question and not evening.match:
                raise
            evening.say("fault.plain", reason=str(error))
            evening.question, evening.reprompt = question, True

    def _dispatch(self, said: Said) -> None:
        evening, kind = self.evening, said.intent.kind
        question = evening.question
        # At a question that takes any words, a command must be the whole line.
        if kind in ANY_TIME and not (question and question.phrases is not None and said.intent.stray):
            self._aside(ANY_TIME[kind], said, reprompt=kind not in occasions.ANY_TIME)
        elif occasions.paused(evening) and kind in ASIDES and evening.match and not said.spoken:
            self._aside(ASIDES[kind], said)
        elif kind == "undo" and not evening.match and not occasions.paused(evening):
            set_up.go_back(evening)
        elif not self._answers(said):
            self._in_game(said)
        then = said.intent.then
        if (
            then
            and then.kind != "card"
            and evening.question in (None, question)
            and not occasions.paused(evening)
            and evening.match
        ):
            game = evening.game
            if game.over or game.awaited not in game.computers:
                self._dispatch(replace(said, intent=then))

    def _answers(self, said: Said) -> bool:
        evening, question = self.evening, self.evening.question
        # A question that takes any words must not take a command for its answer.
        if not question or (question.phrases is not None and evening.match and said.intent.kind in COMMANDS):
            return False
        evening.question = None
        if question.answer(said):
            return True
        evening.question = question
        return False

    def _in_game(self, said: Said) -> None:
        evening = self.evening
        said = courtesy.in_context(evening, said)
        intent = said.intent
        if intent.kind == "unclear":
            plays.unclear(evening, said)
            return
        if not evening.match or intent.kind not in IN_GAME:
            if evening.match and intent.thanks and evening.game.awaits == "thanks":
                courtesy.thank(evening)
                return
            plays.unheeded(evening, said)
            return
        if intent.thanks and intent.kind not in THANKS_AFTER | NOT_THANKS:
            umpire.hand_over(evening, said)
            if not courtesy.thank(evening) and intent.kind == "ask":
                return
        if intent.kind in ASIDES:
            self._aside(ASIDES[intent.kind], said)
            return
        IN_GAME[intent.kind](evening, said)
        if intent.thanks and intent.kind in THANKS_AFTER and evening.match:
            courtesy.thank(evening)

    def _aside(self, handler: Handler, said: Said, reprompt: bool = True) -> None:
        evening, question = self.evening, self.evening.question
        handler(evening, said)
        if said.seat:  # asked in silence, so answered in silence
            evening.out = [replace(line, to=said.seat) for line in evening.out]
        elif reprompt and evening.question is question:
            asked = evening.match and coaching.moment(evening) in (
                "claim",
                "draw",
                "opener",
                "extra",
                "declare",
            )
            evening.reprompt |= bool(question or asked)
            setup = evening.match and evening.match.setup
            hushed = [
                line.to
                for line in evening.out
                if setup and not secrecy.aloud(secrecy.address(line, setup), setup, evening.plan)
            ]
            if hushed and len(hushed) == len(evening.out) and not evening.plan.refereed:
                evening.say("hand.told", seat=hushed[0])


def paragraphs(lines: Sequence[Line]) -> list[Line]:
    """Lines joined for reading, wherever audience and speaker stay the same."""
    groups = groupby((line for line in lines if line.text), key=lambda line: (line.to, line.speaker))
    return [
        Line(" ".join(line.text for line in group), to, speaker=speaker) for (to, speaker), group in groups
    ]
