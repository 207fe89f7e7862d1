"""The host as the loop sees it: each input gives one reply."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..language.intents import Expect
from ..language.wording import Line
from ..understand.heard import WRITTEN, Guess, Heard, Sound
from . import hooks, overhearing, refusals, routes, turns, understanding
from .dialogue import Act, Timer
from .evening import Evening
from .news import Hush, Order, Quit, Say
from .said import Draft, Reply, Said, Source
from .setup import choices
from .umpire import spoken
from .views import phone

LONGEST_LINE = 500
CUE_WAIT = 3.5  # seconds for the table to join in
LEISURE = 2.0  # how much longer a small child is given


class Host:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self.prompt = 0  # counts what has been awaited, so that a late touch can be told
        self.saving = True  # False while the disk refuses
        self.listening = False  # the table is heard and timed, so it can be waited for
        self._after_cue: tuple[Line, ...] = ()
        self._touching: frozenset[str] = frozenset()  # seats that play by phone, and so are never timed

    def start(self, saved: choices.Saved | None = None, resume: bool = False) -> Reply:
        """A saved game is offered, or with `resume` taken up at once."""
        evening = self.evening
        return self._answer(
            lambda: choices.resume(evening, saved) if saved and resume else choices.start(evening, saved)
        )

    # The three sources of a line.

    def typed(self, text: str) -> Reply:
        if len(text) > LONGEST_LINE:
            return self.notice("refuse.too-long", count=str(LONGEST_LINE))
        if not text.strip():
            return Reply()
        return replace(self._reply(lambda: self._take(Heard.from_keyboard(text))), heeded=True, heard=text)

    def heard(self, guesses: Sequence[Guess], sound: Sound = WRITTEN) -> Reply:
        heard, prompt = Heard(guesses, sound), self.prompt
        awaited = self.evening.match and self.evening.game.awaited
        reply = self._reply(lambda: self._take(heard))
        if self.prompt != prompt:
            self._touching -= {awaited}
        return replace(reply, heard=heard.text)

    def touched(self, seat: str, text: str, prompt: int) -> Reply:
        evening, said = self.evening, Said(text, phone.meaning(self.evening, seat, text), Source.TOUCH, seat)
        if prompt != self.prompt and not routes.of(said.intent).by_phone:
            return self.notice("refuse.stale", to=seat)
        if not phone.allowed(evening, said):
            return self.notice("refuse.not-yours", to=seat)
        self._touching |= {seat}
        return replace(self._reply(lambda: understanding.route(evening, said), fleeting=True), heeded=True)

    def _take(self, heard: Heard) -> None:
        evening = self.evening
        evening.draft.heard = None if heard.typed else heard
        for prepare in hooks.BEFORE_UNDERSTANDING:
            heard = prepare(evening, heard)
        if overhearing.is_on(evening) and not heard.typed:
            overhearing.overhear(evening, heard)
        else:
            understanding.take(
                evening, understanding.understand(evening, heard, evening.moment.expect), heard
            )

    @property
    def expect(self) -> Expect:
        """What the ear is to listen for most."""
        expect = self.evening.moment.expect
        return (
            Expect.OVERHEARD if overhearing.is_on(self.evening) and expect is not Expect.ROLL_CALL else expect
        )

    # Time.

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which `time_passed` is due."""
        timer = self._timer()
        return timer[0] * self.leisure if timer else None

    @property
    def leisure(self) -> float:
        """How many times the usual the awaited player may take."""
        return LEISURE if self.evening.childs_turn else 1.0

    def clock_reads(self, now: float, may_speak: bool) -> Reply | None:
        """What a time limit has to say. If it may not speak now, it does so in the next reply."""
        evening = self.evening
        evening.clock = evening.clock and evening.clock.at(now)
        due = (
            evening.clock
            and evening.match
            and evening.clock.due(evening.game)
            and not evening.dialogue.paused
        )
        return self._reply(lambda: None) if may_speak and due else None

    def time_passed(self) -> Reply:
        timer = self._timer()
        return self._reply(timer[1]) if timer else Reply(heeded=False)

    def _timer(self) -> Timer | None:
        evening = self.evening
        if self._after_cue:
            return CUE_WAIT, lambda: None
        if question := evening.dialogue.question:
            return (question.wait, evening.dialogue.time_out) if question.wait else None
        if evening.game.awaited in self._touching:
            return None
        timer = next(filter(None, (timer(evening) for timer in hooks.TIMERS)), None)
        return timer if timer and timer[0] < math.inf else None

    def silence_fell(self) -> Reply:
        """A recording has ended. A game that was only waiting to be sure of its end now has it."""
        lines, self._after_cue, self.listening = list(self._after_cue), (), False
        evening, restore, owed = self.evening, self.checkpoint(), tuple(lines)
        while spoken.following(evening) and self.patience is not None:
            told, question = self.time_passed().lines, evening.dialogue.question
            asked = (
                [x for news in question.news for x in evening.quiet_narrator.lines(news)] if question else []
            )
            lines += [line for line in told if line not in asked]  # nobody is there to answer
        if lines and evening.game.over:
            return Reply(tuple(lines))
        restore()
        return Reply(owed, heeded=bool(owed))

    def watch(self) -> Reply:
        """The next move of a game that computer players have to themselves."""
        return self._reply(lambda: turns.computers_play(self.evening, most=1))

    # What befalls the equipment.

    def notice(self, key: str, /, **fields: Any) -> Reply:
        """A line that changes nothing."""
        return Reply(tuple(self.evening.narrator.words(Say(key, **fields))), heeded=False)

    def react(self, act: Callable[[Evening], object]) -> Reply:
        """To something other than a line or a silence, such as an earphone that has failed."""
        return self._reply(lambda: act(self.evening))

    def checkpoint(self) -> Act:
        """Returns a way back to this moment, for a reply that is withdrawn before it is heard."""
        restore, own = self.evening.checkpoint(), dict(vars(self))
        return lambda: (restore(), vars(self).update(own))

    def _reply(self, act: Act, fleeting: bool = False) -> Reply:
        """Once the evening has begun, nothing that is refused may end it."""
        return self._answer(refusals.in_words(self.evening)(act), fleeting)

    def _answer(self, act: Act, fleeting: bool = False) -> Reply:
        """Lets `act` have its say, then plays the computers' turns and says what is awaited."""
        evening = self.evening
        draft = evening.draft = Draft(cued=bool(self._after_cue))
        before, question = turns.position(evening.match), evening.dialogue.question
        act()
        for step in hooks.AFTER_LINE:
            step(evening)
        turns.finish(evening, before)
        moved = turns.position(evening.match) != before
        for step in hooks.AFTER_MOVE if moved and evening.match else ():
            step(evening)
        if Quit() in draft.news:
            unfinished = evening.match and not evening.game.over
            evening.say("evening.saved" if unfinished and self.saving else "evening.goodbye")
        changed = moved or evening.dialogue.question is not question
        self.prompt += changed
        lines = tuple(line for line in draft.lines if line.text or line.sound)
        if any(line.text for line in lines) and (changed or not (fleeting or draft.fleeting)):
            evening.last_said = lines
        lines = self._up_to_cue(lines if moved or Hush() in draft.news else self._after_cue + lines)
        heeded = bool(lines) or changed or any(isinstance(news, Order) for news in draft.news)
        return Reply(lines, tuple(draft.news), heeded, draft.verdict, gives_way=draft.gives_way)

    def _up_to_cue(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        """Stops where the table may join in ("Where are you, Mr Wolf?"). The rest opens the next reply."""
        cut = next((n + 1 for n, line in enumerate(lines) if line.cue and self.listening), len(lines))
        self._after_cue = lines[cut:]
        return lines[:cut]
