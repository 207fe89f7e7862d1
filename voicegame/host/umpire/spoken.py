"""Real cards, spoken: the players run the game, and the host keeps up and speaks only when it is worth it.

The match is the follower's best account. Whatever else changes the match (a typed line, an undo) is certain,
and a new bystander starts from there.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...follow import accounts as a
from ...follow.follower import Follower
from ...games import events as e
from ...games import moves as m
from ...games.terms import Manners
from ...language.intents import Kind
from ...understand.cues import Version, versions
from ...understand.heard import WRITTEN, Guess, Sound
from .. import advance, courtesy
from ..dialogue import Act
from ..evening import Evening
from ..moment import Moment
from ..said import Said
from . import last_doubt

# How sure the host must be before it speaks.
SURE_TURN = 0.9
SURE_NEWS = 0.85
SURE_BREACH = 0.85
SURE_DENIAL = 0.7
SURE_VOICE = 0.7
OVERDUE = 2.1  # seconds, by when an answer has most likely gone unheard
PAUSES = (5.0, 5.0)  # after the grace for thanks, in which a game may be seen to have ended


class Bystander:
    _follower: Follower

    def __init__(self, evening: Evening) -> None:
        earlier = evening.bystander
        same_table = earlier and set(earlier._follower.best.game.seats) & set(evening.game.seats)
        self._evening = evening
        self._follower = Follower.of(evening.playing, earlier._follower if earlier and same_table else None)
        self._place = evening.playing, len(evening.playing.steps)
        self._told = frozenset(evening.game.milestones)

    @property
    def in_step(self) -> bool:
        match = self._evening.match
        return match is not None and self._place == (match, len(match.steps))

    @property
    def sure_of_turn(self) -> bool:
        game = self._evening.game
        return (
            self._follower.chance(lambda x: (x.game.turn, x.game.awaited) == (game.turn, game.awaited))
            > SURE_TURN
        )

    @property
    def timer(self) -> tuple[float, Act] | None:
        lulls = (OVERDUE, max(courtesy.grace(self._evening) - OVERDUE, 0), *PAUSES)[self._follower.lulls :]
        return (lulls[0], lambda: self.follow(self._fair().lull())) if lulls else None

    def speaker(self, sound: Sound) -> str | None:
        """Whose voice that surely was."""
        seats = self._evening.game.seats
        lean = self._follower.best.voices.lean(sound, seats)
        return next((seat for seat in seats if lean[seat] / len(seats) > SURE_VOICE), None)

    def learn_voice(self, seat: str, sound: Sound) -> None:
        self._follower = self._follower.told_voice(seat, sound)

    def consider(self, guesses: Sequence[Guess], sound: Sound) -> Follower:
        found = versions(guesses, sound, self._evening.parser)
        asks = [cue for cue in max(found, key=lambda x: x.weight).cues if cue.kind is Kind.ASK]
        for seat in self._evening.game.gone:
            if any(cue.names.get(seat, 0) > SURE_NEWS for cue in asks):  # nobody asks an empty chair
                self._evening.say("refuse.gone", seat=seat)
                found = [Version(1.0, ())]
        return self._fair().hear(found, sound)

    def read(self, said: Said) -> Follower:
        """A typed line is surely a line of play, though whose it was may be in doubt."""
        *lines, talk = versions([(said.text, 1.0)], WRITTEN, self._evening.parser)
        return self._follower.hear([*lines[:1], talk._replace(weight=1e-9)], WRITTEN)

    def note(self, said: Said) -> None:
        """In silence, a line whose question was never answered."""
        self._adopt(self.read(said))

    def follow(self, follower: Follower) -> None:
        self._adopt(follower)
        evening, lines = self._evening, self._evening.draft.lines
        if self._tell_breach() or evening.moment in (
            Moment.ANSWER,
            Moment.THANKS,
        ):  # the next ask is under way
            return
        first, passed = len(lines), follower.remark(a.TurnPassed, SURE_TURN) and self.sure_of_turn
        if passed and (latest := evening.playing.latest) and isinstance(latest.plain, m.Answer):
            missed, *then = latest.events
            draws = [x for x in then[:1] if isinstance(x, e.Drew) and evening.game.setup.draw]
            evening.tell(evening.teller.events([missed, *draws]))
        self._tell_news()
        if not evening.game.over and not evening.dialogue.question:
            if passed:
                evening.say("prompt.move", seat=evening.game.turn)
            lines[first:] = [replace(line, aside=True) for line in lines[first:]]

    def _fair(self) -> Follower:
        """Silence proves nothing if the microphone was deaf."""
        return self._follower.deaf() if courtesy.maybe_thanked(self._evening) else self._follower

    def _adopt(self, follower: Follower) -> None:
        evening = self._evening
        if follower.best.match.steps != evening.playing.steps:
            evening.take_up(follower.best.match.after(()))
        self._follower, self._place = follower, (evening.playing, len(evening.playing.steps))
        evening.bystander = self  # another takes over if the match changes while our question stands

    def _tell_breach(self) -> bool:
        evening, follower, last = self._evening, self._follower, self._follower.best.last
        remark = (
            follower.remark(a.NoThanks, SURE_BREACH)
            or follower.remark(a.NoPlease, SURE_BREACH)
            or follower.remark(a.Denial, SURE_DENIAL)
        )
        named = follower.chance(lambda x: remark in x.remarks) > SURE_BREACH
        match remark:
            case a.NoThanks(seat, giver) if named:
                evening.tell(evening.teller.event(e.Unthanked(seat, giver)))
                evening.tell(evening.teller.prompt(again=False) if evening.moment is Moment.CLAIM else ())
            case a.NoPlease(seat):
                ruled = isinstance(last, m.Ask) and not last.please
                gentle = evening.asking.manners[seat] == Manners.GENTLE
                key = (
                    "aside.no-please" if ruled or not named else "remind.please" if gentle else "aside.let-go"
                )
                evening.say(key, seat=seat)
                if ruled and named:
                    evening.say("prompt.move", seat=evening.game.turn)
            case a.Denial(handed):
                evening.say("aside.denial", seat=handed.seat, card=handed.card)
                evening.explain(evening.teller.about(handed, "evidence"))
            case _:
                return False
        return True

    def _tell_news(self) -> None:
        """Families, the wolf and the result, each once it is sure."""
        evening, follower = self._evening, self._follower
        if not evening.game.over:  # it may have seemed to be
            self._told = frozenset(x for x in self._told if not isinstance(x, e.Ended))
        for event in [x for x in evening.game.milestones if x not in self._told]:
            sure = follower.agreed(event) > SURE_NEWS
            if isinstance(event, e.PartOneWon | e.Ended):
                due = sure or not self.timer  # no more lulls are coming to settle it
                if not due or last_doubt.ask(evening, follower, self.follow):
                    return
            elif not sure:
                continue
            self._tell(event)
            self._told |= {event}

    def _tell(self, event: e.Milestone) -> None:
        evening, family = self._evening, getattr(event, "family", "")
        guess = self._follower.best.guessed.get(family)
        if not guess:
            evening.tell(evening.teller.event(event))
        elif guess.voice and not any(getattr(x, "family", "") == family for x in self._told):
            evening.say("aside.down", family=family)
        if isinstance(event, e.Ended):
            advance.tell_tally(evening)
        if isinstance(event, e.Ended | e.PartTwoBegun) and not self._follower.remark(a.TurnPassed, SURE_TURN):
            advance.prompt(evening)
