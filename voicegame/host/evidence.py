"""What the host can bear witness to: the last few lines of play, and its latest ruling on manners.

All of it is in memory only, and goes with the game.
"""

from dataclasses import dataclass, field, replace

from ..games import events as e
from ..games import moves as m
from ..games.match import Step
from ..games.terms import Awaits, Courtesy
from ..language.intents import QUARRELS, Kind
from ..understand.heard import CLEAR, WRITTEN
from . import advance
from .evening import DealNote, Evening
from .news import Moved

KEPT = 10  # lines


@dataclass(frozen=True)
class Exhibit:
    """One line of a player's."""

    words: str
    spoken: bool
    clear: bool  # it was understood, and stood well out from the room
    hand_overs: int  # how many cards had changed hands, by the end of it
    clip: object = field(default=None, compare=False, repr=False)
    asker: str | None = None  # if it was an ask or a claim that the whole table knows of
    please: bool | None = None
    thanks_for: int | None = None  # which hand-over


@dataclass(frozen=True)
class Ruling:
    seat: str
    courtesy: Courtesy
    steps: int  # the length of the game just after it, so that an undo lifts it
    named: bool = True  # False if the voice may have been another's
    replayed: bool = False


@dataclass(frozen=True)
class Evidence(DealNote):
    exhibits: tuple[Exhibit, ...] = ()
    ruling: Ruling | None = None


def ruling(evening: Evening) -> Ruling | None:
    """The latest, until the next ask."""
    latest = evening.noted(Evidence).ruling
    return latest if latest and latest.steps <= len(evening.playing.steps) else None


def set_ruling(evening: Evening, latest: Ruling | None) -> None:
    evening.note(replace(evening.noted(Evidence), ruling=latest))


def rule(evening: Evening, seat: str, courtesy: Courtesy, named: bool = True) -> None:
    set_ruling(evening, Ruling(seat, courtesy, len(evening.playing.steps), named))


def is_unnamed(evening: Evening, seat: str | None) -> bool:
    """A quarrel must not blame a player whom the ruling itself would not."""
    latest = ruling(evening)
    return bool(latest and latest.seat == seat and not latest.named)


def called(evening: Evening, seat: str | None) -> str | None:
    return evening.wording.phrase("quarrel.unnamed") if is_unnamed(evening, seat) else seat


def last_ask(evening: Evening, seat: str | None = None) -> Exhibit | None:
    return next((x for x in reversed(_exhibits(evening)) if x.asker and seat in (None, x.asker)), None)


def since_hand_over(evening: Evening) -> list[Exhibit]:
    """From the line that brought the latest card."""
    return [x for x in _exhibits(evening) if x.hand_overs == _hand_overs(evening) > 0]


def thanked(evening: Evening) -> bool:
    return any(x.thanks_for == _hand_overs(evening) for x in _exhibits(evening))


def keep(evening: Evening) -> None:
    """Notes the line that has just been dealt with, and any ruling that came of it."""
    draft = evening.draft
    if not evening.match or Kind.ASK is not evening.parser.move:
        return
    made = [news.step for news in draft.news if isinstance(news, Moved) and news.awaited]
    if draft.cues is None:
        _forget_undone(evening)
    exhibit = _overheard(evening) if draft.cues is not None else _taken(evening, made)
    if exhibit:
        evening.note(replace(evening.noted(Evidence), exhibits=(*_exhibits(evening), exhibit)[-KEPT:]))
    claimed = any(isinstance(step.plain, m.Claim) for step in made)
    asked = any(isinstance(step.plain, m.Ask) and step.by_person for step in made)  # though against the rules
    moved_on = exhibit and (asked or exhibit.asker or _thanks_for_another(evening, exhibit))
    if moved_on and not (draft.ruled or claimed):
        set_ruling(evening, None)
    for event in (event for step in made for event in step.events):
        if isinstance(event, e.Rude | e.ClaimFailed):
            rule(evening, event.giver if isinstance(event, e.ClaimFailed) else event.seat, Courtesy.PLEASE)
        elif isinstance(event, e.Unthanked):
            rule(evening, event.seat, Courtesy.THANKS)


def _forget_undone(evening: Evening) -> None:
    """Thanks for a card that was taken back by an undo are not thanks for the next."""
    now = _hand_overs(evening)
    kept = (
        replace(x, hand_overs=0, thanks_for=None) if x.hand_overs > now else x for x in _exhibits(evening)
    )
    evening.note(replace(evening.noted(Evidence), exhibits=tuple(kept)))


def _thanks_for_another(evening: Evening, exhibit: Exhibit) -> bool:
    """A real table that has gone on to the next card is no longer disputing the last."""
    latest = ruling(evening)
    since = (x for step in evening.playing.steps[latest.steps :] for x in step.events) if latest else ()
    return exhibit.thanks_for is not None and any(type(event) is e.Handed for event in since)


def _taken(evening: Evening, made: list[Step]) -> Exhibit | None:
    """A line that went through the router. A long quarrel must not crowd out what it is about."""
    if not (said := evening.draft.said):
        return None
    credited = any(isinstance(step.plain, m.Thank) for step in made[:1])
    if said.intent.kind is Kind.APPEAL and credited and not ruling(evening):
        said = said.meaning(kind=Kind.THANKS, thanks=True)  # "I did say thank you", while there was time
    if said.intent.kind in QUARRELS:
        return None
    understood = said.intent.kind not in (Kind.NONE, Kind.UNCLEAR)
    exhibit = _heard(evening, said.words, said.spoken, understood)
    # An ask that broke the rules tells of a hand, so it is not quoted.
    open_steps = (x for x in made if not any(isinstance(event, e.Forfeited) for event in x.events))
    step = next((x for x in open_steps if isinstance(x.plain, m.Ask | m.Claim)), None)
    brought = bool(
        step and isinstance(step.plain, m.Ask) and any(isinstance(x, e.Handed) for x in step.events)
    )
    # Thanks that share a breath with an ask are for the card before. Those after a ruling are too late.
    if said.intent.thanks and evening.game.awaits is not Awaits.CLAIM:
        exhibit = replace(exhibit, thanks_for=exhibit.hand_overs - brought)
    if not step:
        return exhibit
    attempt = evening.recall(advance.Attempt)
    ask = attempt.said if attempt and isinstance(step.plain, m.Ask) else said
    # If the host had to put a question, the ask itself was an earlier line.
    earlier = (x for x in reversed(_exhibits(evening)) if ask.words != said.words and x.words == ask.words)
    first = next(earlier, exhibit)
    claimers = (
        x.giver for x in step.events if isinstance(x, e.Unthanked) and isinstance(step.plain, m.Claim)
    )
    asker = next(claimers, step.seat)  # a claim may come before the giver is awaited
    return replace(
        exhibit, words=first.words, clip=first.clip, clear=first.clear, asker=asker, please=ask.intent.please
    )


def _overheard(evening: Evening) -> Exhibit | None:
    heard, cues = evening.draft.heard, evening.draft.cues or ()
    if not heard:
        return None
    exhibit = _heard(evening, heard.text, spoken=True, understood=bool(cues))
    if any(cue.kind is Kind.THANKS for cue in cues):
        exhibit = replace(exhibit, thanks_for=exhibit.hand_overs)
    ask, index = next((cue for cue in cues if cue.kind is Kind.ASK), None), evening.playing.last(m.Ask)
    if ask and index is not None:
        return replace(exhibit, asker=evening.playing.steps[index].seat, please=ask.please)
    return exhibit


def _heard(evening: Evening, words: str, spoken: bool, understood: bool) -> Exhibit:
    sound = evening.draft.heard.sound if evening.draft.heard else WRITTEN
    clear = not spoken or (understood and sound.clearness > CLEAR and not sound.clipped)
    return Exhibit(words, spoken, clear, _hand_overs(evening), sound.clip)


def _exhibits(evening: Evening) -> tuple[Exhibit, ...]:
    return evening.noted(Evidence).exhibits


def hand_overs(evening: Evening) -> list[e.Handed]:
    """To people. The computer players' turns may come between a slip and the quarrel over it."""
    game = evening.game
    return [x for x in game.history if isinstance(x, e.Handed) and x.seat not in game.computers]


def _hand_overs(evening: Evening) -> int:
    return len(hand_overs(evening))


def forget_sound(evening: Evening) -> None:
    exhibits = tuple(replace(x, clip=None) for x in _exhibits(evening))
    evening.note(replace(evening.noted(Evidence), exhibits=exhibits))
