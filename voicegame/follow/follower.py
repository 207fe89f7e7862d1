"""Keeps the few likeliest accounts of a game, and lets later talk settle them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Protocol

from ..games import events as e
from ..games.game import Illegal
from ..games.match import Match
from ..games.terms import Awaits, Shape
from ..language.intents import Kind
from ..understand.cues import Cue, Version
from ..understand.heard import MUDDY, Sound
from ..understand.table_lines import LINES, MOVES
from . import asks, lays
from .accounts import Account
from .observations import Observation
from .pruning import pruned
from .voices import Voices
from .wrong_seats import WrongSeats

FAINT = 3e-4  # not worth explaining
IDLE_TALK = 0.5
CURT = 0.9  # seconds
IN_PLACE_OF_AN_ANSWER = 0.4  # talk so curt is seldom what follows an ask, however it was read
UNLIKE_THANKS = 0.1  # that words with no trace of thanks were just that, garbled
BEGINS = 0.05  # that any one utterance is the first of the game: dealing takes a while
NOBODY = ""  # the speaker of a line of play whose voice tells nothing
MOST_WORK = 60  # short lines explained for one utterance, which bounds its time
MOVE_WORK = 3


class Flow(Protocol):
    """How one kind of game goes, as a listener meets it."""

    TALK: float  # how many of the table's utterances are not play

    def explain(self, account: Account, cue: Cue, sound: Sound) -> Iterable[Account]:
        """Each way that this account could have come to that line, with whatever went unheard before it."""

    def lull(self, account: Account, count: int) -> Iterable[Account]:
        """What may have happened unheard, by the `count`th lull since the last line of play."""


FLOWS: dict[Shape, Flow] = {Shape.ASKING: asks, Shape.LAYING: lays}


@dataclass(frozen=True)
class Follower:
    flow: Flow
    accounts: tuple[Account, ...]  # the likeliest first, their weights adding up to 1
    lulls: int = 0  # since the last line of play
    cues: tuple[Cue, ...] = ()  # what the latest utterance sounded most like; none for talk

    @classmethod
    def of(cls, match: Match, earlier: "Follower | None" = None) -> "Follower":
        """From a position that is certain, with the voices learnt and the guesses that still stand."""
        account = Account(match.after(()))
        if earlier:
            still = {
                x.family
                for x in match.game.milestones
                if isinstance(x, e.Laid) and x in earlier.best.game.milestones
            }
            guessed = {family: guess for family, guess in earlier.best.guessed.items() if family in still}
            own = set(match.game.seats) - set(match.game.setup.teams)
            voices = Voices({seat: x for seat, x in earlier.best.voices.known.items() if seat in own})
            account = account.but(voices=voices, guessed=guessed)
        if match.game.awaits is Awaits.OPENER and not account.voices.known:
            account = account.but(wrong_seats=WrongSeats.unopened(match.game.seats))
        return cls(FLOWS[match.game.shape], (account,))

    @cached_property
    def best(self) -> Account:
        """The likeliest of those that agree with most on whose turn it is."""
        return max(self.accounts, key=lambda one: self.chance(lambda other: _turn(other) == _turn(one)))

    def chance(self, holds: Callable[[Account], object]) -> float:
        return sum(account.weight for account in self.accounts if holds(account))

    def agreed(self, event: e.Milestone) -> float:
        """How sure it is. The end of a part is agreed on by every account in which it has ended."""
        if isinstance(event, e.PartOneWon | e.Ended):
            return self.chance(lambda account: type(event) in map(type, account.game.milestones))
        return self.chance(lambda account: event in account.game.milestones)

    def observed(self, kind: type[Observation], least: float) -> Observation | None:
        """The likeliest of this kind, if enough of the accounts have one."""
        found = [
            (x.weight, observation)
            for x in self.accounts
            for observation in x.observations
            if isinstance(observation, kind)
        ]
        return found[0][1] if sum(weight for weight, _ in found) > least else None

    def among(self, accounts: Iterable[Account]) -> "Follower":
        """The table has ruled the others out."""
        return replace(self, accounts=pruned(accounts), lulls=self.lulls + 4)

    def told_voice(self, seat: str, sound: Sound) -> "Follower":
        """That was certainly this seat's voice."""
        taught = (_taught(x.but(speaker=seat, wrong_seats=WrongSeats()), sound) for x in self.accounts)
        return replace(self, accounts=tuple(taught))

    def deaf(self) -> "Follower":
        """The silence since the last hand-over proves nothing."""
        return replace(self, accounts=tuple(x.then(1, unthanked=0) for x in self.accounts))

    def hear(self, versions: Sequence[Version], sound: Sound, thankless: bool) -> "Follower":
        """`thankless`: nothing in the utterance can have been a thank-you."""

        before = [
            x.but(unthanked=min(x.unthanked, sound.clearness) * thankless) for x in self._compared(sound)
        ]
        talk = sum(weight for weight, cues in versions if not cues)
        found = [x.then(talk * self._talk(x, sound)) for x in before]
        lines = [
            x._replace(weight=x.weight * (UNLIKE_THANKS if _unlike_thanks(x) else 1))
            for x in versions
            if x.cues
        ]
        pairs = [(x.then(weight * (1 if x.last else BEGINS)), cues) for weight, cues in lines for x in before]
        pairs.sort(key=lambda pair: -pair[0].weight)
        best, work = max(account.weight for account in found), 0
        for account, cues in pairs:
            work += sum(MOVE_WORK if cue.kind in MOVES else 1 for cue in cues) * len(cues)
            if account.weight > best * FAINT and (work < MOST_WORK or account is pairs[0][0]):
                found += (explained := self._explained(account, cues, sound))
                best = max([best, *(x.weight for x in explained)])
        heard = replace(self, accounts=tuple(_taught(x, sound).then(1) for x in pruned(found)))
        if not heard.played:
            return replace(heard, cues=())
        cues = max(lines, key=lambda version: version.weight).cues
        accounts = tuple(x.then(1, wrong_seats=x.wrong_seats.after(cues, x.likeness)) for x in heard.accounts)
        if real := accounts[0].wrong_seats.real_seats(accounts[0].game.seats):
            accounts = (accounts[0].straightened(real),)
        return Follower(self.flow, accounts, cues=cues)

    def _compared(self, sound: Sound) -> list[Account]:
        """Each account, ready for an utterance. Many share their voices, which are compared only once."""
        first, known = self.accounts[0], {id(x.voices): x.voices for x in self.accounts}
        likenesses = {
            key: voices.likeness(sound, first.game.seats, first.voices) for key, voices in known.items()
        }
        return [
            x.then(1, observations=(), speaker=None, likeness=likenesses[id(x.voices)]) for x in self.accounts
        ]

    @property
    def played(self) -> bool:
        """Was the latest utterance a line of play?"""
        return self.chance(lambda account: account.speaker is not None) > 0.5

    def _talk(self, account: Account, sound: Sound) -> float:
        """How likely it is to be only talk, against a line of play that is awaited."""
        # What comes hard on another utterance is often only the end of it: "Thanks ... Ben".
        talk = IDLE_TALK if self.lulls > 2 or sound.pause < 0.6 else self.flow.TALK
        if account.game.awaits is Awaits.ANSWER and sound.seconds < CURT:
            talk *= IN_PLACE_OF_AN_ANSWER
        background = sound.clearness < MUDDY and sound.seconds < 3
        return talk * (5 if background else 1) * fmean(account.likeness.values())

    def _explained(self, account: Account, cues: Sequence[Cue], sound: Sound) -> list[Account]:
        """Of several lines in one utterance, the voice is taken to be the move's, as that is the longest."""
        voiced = cues[0] if len(cues) == 1 else next((cue for cue in cues if cue.kind in MOVES), None)
        likeness = {seat: x ** (1 if len(cues) == 1 else 0.5) for seat, x in account.likeness.items()}
        anyone = dict.fromkeys(likeness, 1.0)
        accounts = [account if voiced else account.then(fmean(likeness.values()))]
        for cue in cues:
            likeliest = sorted(accounts, key=lambda x: -x.weight)[:3]
            accounts = [
                x.but(weight=x.weight * self.flow.TALK * LINES[cue.kind]) for x in likeliest if len(cues) > 1
            ]
            for earlier in likeliest:
                ready = earlier.but(likeness=likeness if cue is voiced else anyone)
                accounts += _lawful(self.flow.explain(ready, cue, sound))
        return [x if x.speaker and len(cues) == 1 else x.but(speaker=NOBODY) for x in accounts]

    def lull(self) -> "Follower":
        found = [
            x
            for old in self.accounts
            for x in _lawful(self.flow.lull(old.then(1, observations=()), self.lulls + 1))
        ]
        return replace(self, accounts=pruned(found), lulls=self.lulls + 1)


def _unlike_thanks(version: Version) -> bool:
    return any(cue.kind is Kind.THANKS and cue.thankless for cue in version.cues)


def _lawful(accounts: Iterable[Account]) -> Iterator[Account]:
    """A guess that the rules refuse, such as a move after the end, is no account of the game."""
    with suppress(Illegal):
        yield from accounts


def _taught(account: Account, sound: Sound) -> Account:
    if not (account.speaker and sound.voice) or sound.clearness < MUDDY:
        return account
    if account.speaker in account.game.setup.teams:  # it has several, so any may be its own
        return account
    return account.then(1, voices=account.voices.learn(account.speaker, sound))


def _turn(account: Account) -> str | None:
    return None if account.game.over else account.game.turn
