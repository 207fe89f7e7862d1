"""Real cards, spoken: the players run the game, and the host keeps up and speaks only when it is worth it.

The match is the follower's best account. Whatever else changes the match (a typed line, an undo) is certain,
and the following starts afresh from there.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from ...follow import observations as seen
from ...games import events as e
from ...games import moves as m
from ...games.match import Match
from ...language.intents import Kind
from ...understand.cues import Version, versions
from ...understand.heard import WRITTEN, Guess, Heard, Sound
from ...understand.slips import covers_no_thanks, no_room_for_thanks, no_room_for_thanks_too, overtaken
from .. import courtesy, prompting, results
from ..dialogue import Timer
from ..evening import Evening
from ..moment import Moment
from ..news import Happened, ReadOut
from ..said import Said
from . import breaches, confirm_result

if TYPE_CHECKING:  # it needs numpy, which a typed game does without
    from ...follow.follower import Follower

# How sure the host must be before it speaks.
SURE_TURN = 0.9
SURE_NEWS = 0.85
STALE = 2  # asks
ANOTHER_VOICE = 0.35  # beside the average one
SURE_VOICE = 0.7
OVERDUE = 2.1  # seconds, by when an answer has most likely gone unheard
PAUSES = (5.0, 5.0)  # after the grace for thanks, in which a game may be seen to have ended


@dataclass(frozen=True)
class Following:
    follower: "Follower"
    place: tuple[Match, int]  # the match as the follower left it, and how many steps it had
    told: frozenset[e.Milestone]


def following(evening: Evening) -> Following | None:
    """None if anything else has changed the match since."""
    kept, match = evening.recall(Following), evening.match
    return kept if kept and match and kept.place == (match, len(match.steps)) else None


def stand_by(evening: Evening) -> Following:
    """Begins to follow, if need be. The voices of the same table are kept."""
    from ...follow.follower import Follower

    if kept := following(evening):
        return kept
    earlier, match = evening.recall(Following), evening.playing
    same_table = earlier and set(earlier.follower.best.game.seats) & set(match.game.seats)
    follower = Follower.of(match, earlier.follower if earlier and same_table else None)
    evening.note(begun := Following(follower, (match, len(match.steps)), frozenset(match.game.milestones)))
    return begun


def sure_of_turn(evening: Evening) -> bool:
    game, kept = evening.game, following(evening)
    now = game.turn, game.awaited
    if not kept:
        return True
    agreed = kept.follower.chance(lambda x: (x.game.turn, x.game.awaited) == now)
    return agreed * (1 - kept.follower.best.wrong_seats.chance) > SURE_TURN


def timer(evening: Evening) -> Timer | None:
    """Each lull tells the follower something. After the last there is nothing to wait for."""
    latest = evening.playing.latest
    if not (following(evening) or (latest and isinstance(latest.move, m.Overheard))):
        return None
    waits = (OVERDUE, max(courtesy.grace(evening) - OVERDUE, 0), *PAUSES)[stand_by(evening).follower.lulls :]
    return (*waits, math.inf)[0], lambda: follow(evening, _fair(evening).lull())


def speaker(evening: Evening, sound: Sound) -> str | None:
    """Whose voice that surely was."""
    seats = evening.game.seats
    likeness = stand_by(evening).follower.best.voices.likeness(sound, seats)
    return next((seat for seat in seats if likeness[seat] / len(seats) > SURE_VOICE), None)


def learn_voice(evening: Evening, seat: str, sound: Sound) -> None:
    kept = stand_by(evening)
    evening.note(replace(kept, follower=kept.follower.told_voice(seat, sound)))


def note_sound(evening: Evening, guesses: Sequence[Guess], sound: Sound) -> None:
    """Whatever an utterance is taken for, a command even, it may have been thanks."""
    if (kept := following(evening)) and not _thankless(evening, guesses, sound):
        evening.note(replace(kept, follower=kept.follower.deaf()))


def _thankless(evening: Evening, guesses: Sequence[Guess], sound: Sound) -> bool:
    """Of a card that was handed over before this utterance."""
    if overtaken(Heard(guesses).text, sound, evening.parser):
        return False
    best = stand_by(evening).follower.best
    another = best.unthanked and best.voices.likeness(sound, best.game.seats)[best.game.turn] < ANOTHER_VOICE
    if another and covers_no_thanks(guesses, sound):
        return True
    return no_room_for_thanks(guesses, sound, evening.parser)


def consider(evening: Evening, guesses: Sequence[Guess], heard: Heard) -> "Follower":
    """The follower as it would be after this utterance. `guesses` may be a plainer wording of it."""
    sound, parser = heard.sound, evening.parser
    found = versions(guesses, sound, parser, no_room_for_thanks_too(heard.guesses, sound, parser))
    asks = [cue for cue in max(found, key=lambda x: x.weight).cues if cue.kind is Kind.ASK]
    for seat in evening.game.gone:
        if any(cue.names.get(seat, 0) > SURE_NEWS for cue in asks):  # nobody asks an empty chair
            evening.say("refuse.gone", seat=seat)
            found = [Version(1.0, ())]
    return _fair(evening).hear(found, sound, _thankless(evening, heard.guesses, sound))


def read(evening: Evening, said: Said) -> "Follower":
    """The same for a typed line. It is surely a line of play, though whose it was may be in doubt."""
    thankless = no_room_for_thanks([(said.text, 1.0)], WRITTEN, evening.parser)
    *lines, talk = versions([(said.text, 1.0)], WRITTEN, evening.parser, thankless)
    return stand_by(evening).follower.hear([*lines[:1], talk._replace(weight=1e-9)], WRITTEN, thankless)


def take_in_silence(evening: Evening, said: Said) -> None:
    """A line whose question was never answered."""
    _adopt(evening, read(evening, said), stand_by(evening).told)


def follow(evening: Evening, follower: "Follower", untold: Sequence[e.Milestone] = ()) -> None:
    """Takes up its best account, and says whatever is worth saying."""
    expected = evening.game.turn, evening.game.awaited
    _adopt(evening, follower, stand_by(evening).told - {*untold})
    if breaches.tell(evening, follower, expected):
        evening.draft.gives_way = False
        return
    if evening.moment in (Moment.ANSWER, Moment.THANKS):  # the next ask is under way
        return
    passed = follower.observed(seen.TurnPassed, SURE_TURN) and sure_of_turn(evening)
    if passed and (latest := evening.playing.latest) and isinstance(latest.plain, m.Answer):
        missed, *then = latest.events
        draws = [x for x in then[:1] if isinstance(x, e.Drew) and evening.game.setup.draw]
        evening.tell(*map(Happened, [missed, *draws]))
    _tell_milestones(evening, follower)
    evening.draft.gives_way = not evening.game.over and not evening.dialogue.question
    if passed and evening.draft.gives_way:
        evening.tell(ReadOut(lambda teller: [teller.turn()]))


def _fair(evening: Evening) -> "Follower":
    """Silence proves nothing if the microphone was deaf."""
    follower = stand_by(evening).follower
    return follower.deaf() if courtesy.maybe_thanked(evening) else follower


def _adopt(evening: Evening, follower: "Follower", told: frozenset[e.Milestone]) -> None:
    if follower.best.match.steps != evening.playing.steps:
        evening.take_up(follower.best.match.after(()))
    evening.note(Following(follower, (evening.playing, len(evening.playing.steps)), told))


def _tell_milestones(evening: Evening, follower: "Follower") -> None:
    """Families, the wolf and the result, each once it is sure."""
    game, told = evening.game, stand_by(evening).told
    if not game.over:  # a later line can reopen a game that seemed over
        told = frozenset(x for x in told if not isinstance(x, e.Ended))
    untold = [x for x in game.milestones if x not in told]
    for place, event in enumerate(untold):
        sure = follower.agreed(event) > SURE_NEWS
        if isinstance(event, e.PartOneWon | e.Ended):
            lulls_to_come = follower.lulls < 2 + len(PAUSES)
            resume = partial(follow, evening, untold=untold[place:])
            if (lulls_to_come and not sure) or confirm_result.ask(evening, follower, resume):
                break
        elif not sure:
            continue
        _tell_milestone(evening, follower, event, told)
        told |= {event}
    evening.note(replace(stand_by(evening), told=told))


def _is_stale(evening: Evening, event: e.Milestone) -> bool:
    """A family that it is sure of only long after was hardly heard. Nobody's asking for it proves little."""
    since = takewhile(lambda x: x != event, reversed(evening.game.history))
    return isinstance(event, e.Laid) and sum(isinstance(x, e.Asked) for x in since) > STALE


def _tell_milestone(
    evening: Evening, follower: "Follower", event: e.Milestone, told: frozenset[e.Milestone]
) -> None:
    family = getattr(event, "family", "")
    guess = follower.best.guessed.get(family)
    if not guess and not _is_stale(evening, event):
        evening.tell(Happened(event))
    elif guess and guess.voice and not any(getattr(x, "family", "") == family for x in told):
        evening.say("aside.down", family=family)
    if isinstance(event, e.Ended):
        results.tell_tally(evening)
    if isinstance(event, e.Ended | e.PartTwoBegun) and not follower.observed(seen.TurnPassed, SURE_TURN):
        prompting.prompt(evening)
