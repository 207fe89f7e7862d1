"""The host as the loop sees it: each input gives one reply."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..games.moves import Overheard
from ..language.intents import Expect
from ..language.wording import Line
from ..understand.heard import WRITTEN, Guess, Heard, Sound
from . import advance, courtesy, overhearing, router, understanding
from .commands import restarting, time_limit
from .dialogue import Act
from .evening import Evening
from .moment import Moment
from .said import Draft, Hush, Quit, Reply, Said, Source
from .setup import choices, learn_pack
from .table import secrecy
from .umpire import typed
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
        self._unplugged: set[str] = set()  # seats whose earphones have failed
        self._paused_already = False  # before the first of them did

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

        def act() -> None:
            learn_pack.typed(self.evening, text)
            verdict = understanding.understand(
                self.evening, Heard.from_keyboard(text), self.evening.moment.expect
            )
            understanding.take(self.evening, verdict, Source.KEYBOARD)

        return replace(self._reply(act), heeded=True, heard=text)

    def heard(self, guesses: Sequence[Guess], sound: Sound = WRITTEN) -> Reply:
        evening, prompt = self.evening, self.prompt
        awaited = evening.match and evening.game.awaited

        def act() -> None:
            heard = evening.draft.heard = Heard(guesses, sound)
            named = learn_pack.heard(evening, guesses, sound)
            if self._overhearing:
                overhearing.overhear(evening, Heard(named, sound))
                return
            evening.draft.verdict = verdict = understanding.understand(evening, heard, self.expect)
            understanding.take(evening, verdict, Source.VOICE)

        reply = self._reply(act)
        if self.prompt != prompt:
            self._touching -= {awaited}
        return replace(reply, heard=guesses[0][0] if guesses else "")

    def touched(self, seat: str, text: str, prompt: int) -> Reply:
        evening, said = self.evening, Said(text, phone.meaning(self.evening, seat, text), Source.TOUCH, seat)
        if prompt != self.prompt and not router.route_of(said).by_phone:
            return Reply((replace(evening.line("refuse.stale"), to=seat),), heeded=False)
        if not phone.allowed(evening, said):
            return Reply((replace(evening.line("refuse.not-yours"), to=seat),), heeded=False)
        self._touching |= {seat}
        return replace(self._reply(lambda: understanding.route(evening, said), fleeting=True), heeded=True)

    @property
    def expect(self) -> Expect:
        """What the ear is to lean toward."""
        expect = self.evening.moment.expect
        return Expect.OVERHEARD if self._overhearing and expect is not Expect.ROLL_CALL else expect

    @property
    def _overhearing(self) -> bool:
        evening = self.evening
        real = evening.match and evening.match.setup.real and not evening.dialogue.paused
        return bool(real) and evening.moment.expect is not Expect.SET_UP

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
        """What a party's clock has to say. If it may not speak now, it does so in the next reply."""
        evening = self.evening
        evening.clock = evening.clock and evening.clock.at(now)
        return self._reply(lambda: None) if may_speak and time_limit.due(evening) else None

    def time_passed(self) -> Reply:
        timer = self._timer()
        return self._reply(timer[1]) if timer else Reply(heeded=False)

    def _timer(self) -> tuple[float, Act] | None:
        evening = self.evening
        if self._after_cue:
            return CUE_WAIT, lambda: None
        if question := evening.dialogue.question:
            return question.timer and (question.timer[0], evening.dialogue.time_out)
        if evening.game.awaited in self._touching:
            return None
        latest = evening.playing.latest
        if evening.following or (latest and isinstance(latest.move, Overheard)):
            return evening.stand_by().timer
        if evening.moment is Moment.ANSWER:
            return typed.ANSWER_WAIT, lambda: typed.missed_answer(evening)
        if evening.moment in (Moment.THANKS, Moment.CLAIM):
            return courtesy.timer(evening)
        return None

    def silence_fell(self) -> Reply:
        """A recording has ended. A game that was only waiting to be sure of its end now has it."""
        lines, self._after_cue, self.listening = list(self._after_cue), (), False
        evening, restore, owed = self.evening, self.checkpoint(), tuple(lines)
        while evening.following and self.patience is not None:
            told, question = self.time_passed().lines, evening.dialogue.question
            lines += [line for line in told if not (question and line in question.prompt)]  # nobody is there
        if lines and evening.game.over:
            return Reply(tuple(lines))
        restore()
        return Reply(owed, heeded=bool(owed))

    def watch(self) -> Reply:
        """The next move of a game that computer players have to themselves."""
        return self._reply(lambda: advance.computers_play(self.evening, most=1))

    # What befalls the equipment.

    def notice(self, key: str, /, **fields: Any) -> Reply:
        return Reply((self.evening.line(key, **fields),), heeded=False)

    def was_deaf(self, spoke: bool = True) -> None:
        """The microphone may have missed words since the last prompt. `spoke`: somebody surely said some."""
        courtesy.may_have_been_missed(self.evening, spoke)

    def earphone(self, seat: str, working: bool) -> Reply:
        """Play waits for a lost earphone, since its lines may go nowhere else."""
        evening = self.evening
        left = evening.match and seat in (*evening.game.gone, *evening.game.absent)
        if working != (seat in self._unplugged) or (left and not working):  # told already, or not missed
            return Reply()
        if not self._unplugged:
            self._paused_already = evening.dialogue.paused
        self._unplugged ^= {seat}

        def act() -> None:
            evening.say("fault.earphone-back" if working else "fault.earphone-lost", seat=seat)
            if self._unplugged:
                evening.dialogue.pause(evening.line("prompt.paused"))
            elif not self._paused_already:
                restarting.carry_on(evening)
            if working and evening.match and evening.game.deal:
                evening.tell(evening.teller.hand(seat))

        return self._reply(act)

    def checkpoint(self) -> Act:
        """Returns a way back to this moment, for a reply that is withdrawn before it is heard."""
        restore, own = self.evening.checkpoint(), dict(vars(self))
        return lambda: (restore(), vars(self).update(own))

    def _reply(self, act: Act, fleeting: bool = False) -> Reply:
        """Once the evening has begun, nothing that is refused may end it."""
        return self._answer(router.refusing(self.evening)(act), fleeting)

    def _answer(self, act: Act, fleeting: bool = False) -> Reply:
        """Lets `act` have its say, then plays the computers' turns and says what is awaited."""
        evening = self.evening
        draft = evening.draft = Draft(cued=bool(self._after_cue))
        before, question = advance.position(evening.match), evening.dialogue.question
        act()
        time_limit.watch_clock(evening)
        moved = advance.position(evening.match) != before
        # A bystander has said all that it will.
        if evening.match and not evening.following and (moved or advance.computer_due(evening)):
            advance.go_on(evening, before)
            moved = advance.position(evening.match) != before
        elif draft.reprompt:
            advance.prompt_again(evening)
        if moved and evening.match:
            learn_pack.ask_if_all(evening)
        if Quit() in draft.happenings:
            unfinished = evening.match and not evening.game.over
            evening.say("evening.saved" if unfinished and self.saving else "evening.goodbye")
        changed = moved or evening.dialogue.question is not question
        self.prompt += changed
        lines = tuple(line for line in draft.lines if line.text or line.sound)
        if evening.match:
            lines = tuple(secrecy.address(line, evening.match.setup) for line in lines)
        if any(line.text for line in lines) and (changed or not (fleeting or draft.fleeting)):
            evening.last_said = lines
        lines = self._up_to_cue(lines if moved or Hush() in draft.happenings else self._after_cue + lines)
        return Reply(
            lines, tuple(draft.happenings), bool(lines or changed or draft.happenings), draft.verdict
        )

    def _up_to_cue(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        """The rest waits for any sound from the table, or a short silence. A move makes it stale."""
        cut = next((n + 1 for n, line in enumerate(lines) if line.cue and self.listening), len(lines))
        self._after_cue = lines[cut:]
        return lines[:cut]
