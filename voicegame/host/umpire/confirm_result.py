"""The one question that an overheard table is asked: about a guess that the result depends on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ...follow.observations import Guessed
from ...games import events as e
from ...games import moves as m
from ...games.match import Match, Step
from ...language.intents import Kind
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import Said

if TYPE_CHECKING:  # they need numpy, which a typed game does without
    from ...follow.accounts import Account
    from ...follow.follower import Follower

SURE_OWNER = 0.8
ANSWERS = (Kind.NAME, Kind.DECLARE, Kind.YES, Kind.START, Kind.HERE_YOU_ARE)  # "Ben", "I do", "I have it"
ANSWER_WITHIN = 7.0  # seconds


def ask(evening: Evening, follower: Follower, then: Callable[[Follower], None]) -> bool:
    """Returns whether it had to. With no answer the guess stands, and no other is asked about."""
    best, question = follower.best, evening.dialogue.question
    if question and question.moment is Moment.OWNER:
        return True
    family = next((name for name in reversed(best.guessed) if _decides(best, name)), None)
    if not family or (not best.game.over and not isinstance(best.last, m.Declare)):  # Part Two is under way
        return False
    going_on = tuple(account for account in follower.accounts if not account.game.over)

    def resume(answered: Follower) -> None:
        since = evening.playing.moves[len(best.match.steps) :]  # such as a new name, while the question stood
        accounts = (x.but(earlier=x.match.after(since), moves=()) for x in answered.accounts)
        then(replace(answered, accounts=tuple(accounts)) if since else answered)

    def settle(match: Match, *families: str) -> None:
        guessed = best.guessed | dict.fromkeys(families, Guessed(1))
        settled = best.then(1 / best.weight, earlier=match, observations=(), guessed=guessed)
        resume(replace(follower, accounts=(settled, *(x.then(1e-3) for x in going_on[:1]))))

    def owner(said: Said) -> bool:
        seat = said.intent.name or said.seat
        if about_it := said.intent.family in (None, family):
            settle(_owned_by(best, family, seat) if seat else best.match, family)
        return about_it

    question = Question(
        Say("ask.closing", family=family),
        Moment.OWNER,
        on=dict.fromkeys(ANSWERS, owner),
        no=(lambda: resume(follower.among(going_on))) if going_on else None,
        wait=ANSWER_WITHIN,
        silence=lambda: settle(best.match, *best.guessed),
    )
    evening.dialogue.ask(question)
    return True


def _owner(account: Account, family: str) -> str | None:
    return next(
        (x.seat for x in account.game.milestones if isinstance(x, e.Laid) and x.family == family), None
    )


def _decides(account: Account, family: str) -> bool:
    """Could the result be another, for all that the host has heard of this family?"""
    game, guess, owner, last = account.game, account.guessed[family], _owner(account, family), account.last
    by_voice = account.voices.likeness(guess.voice, game.seats).get(owner, 0) if guess.voice and owner else 0
    if max(guess.chance, by_voice / len(game.seats)) > SURE_OWNER:
        return False
    if isinstance(last, m.Declare | m.SetRun) and last.family == family:  # it may not be over at all
        return True
    top, second = sorted(game.scores().values(), reverse=True)[:2]
    return bool(owner and top - second <= game.pack[family].points * (1 + (owner in game.leaders())))


def _owned_by(account: Account, family: str, seat: str) -> Match:
    """The match, with that family laid by this seat before the move that ended it."""
    match = account.match
    if _owner(account, family) in (seat, None):
        return match

    def declares(step: Step) -> bool:
        return isinstance(step.plain, m.Declare) and step.plain.family == family

    said, last = m.Overheard(m.Declare(seat, family)), len(match.steps) - 1
    since = range(len(account.retake.steps) if account.retake else 0, last + 1)
    at = next((n for n in since if declares(match.steps[n])), None)
    if at is None:
        return match.amended(last, [said, match.steps[last].move])
    return match.amended(at, [said], keep=lambda step: not declares(step))
