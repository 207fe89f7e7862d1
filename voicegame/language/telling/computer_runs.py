"""Tells a run of computer moves, as fully as a listener's patience allows.

However short the telling, it has every card that a person lost, in order, and every word about their manners.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ...games import events as e
from ...games import moves as m
from ...games.cards import WHOLE, Card
from ...games.match import Step
from ...games.terms import Awaits
from ..wording import Line
from .teller import Teller

MOST_WORDS = {"less": 20, "normal": 55, "more": 110}  # about three words a second
MOST_NAMED = 4  # more cards than this, passed between computer players, are only counted
CHARACTERS = 7
MILESTONES = (e.PartOneWon, e.PartTwoBegun, e.FamilyHome, e.Doomed, e.WolfCame, e.Ended)
PERSONAL = (e.Out, e.Took, e.Stuck, e.Rude, e.Unthanked, e.Reminded, e.Waived, e.ClaimFailed)


def tell_run(teller: Teller[Any], steps: Sequence[Step], detail: str) -> list[Line]:
    givers = [{x.giver for x in step.events if isinstance(x, e.TakenBack)} for step in steps]
    claims = {n for n, seats in enumerate(givers) if seats - teller.game.computers}
    claims |= {n + 1 for n in claims if steps[n + 1 :] and isinstance(steps[n + 1].move, m.Thank)}
    lines = []
    for claimed, group in groupby(enumerate(steps), key=lambda placed: placed[0] in claims):
        told = [step for _, step in group]
        lines += in_voices(teller, told) if claimed else _fitted(teller, told, detail)
    # One call is enough, and the wolf need not speak at every step.
    calls = [n for n, line in enumerate(lines) if line.cue]
    growls = [n for n, line in enumerate(lines) if line.voice == "wolf"]
    return [line for n, line in enumerate(lines) if n not in (*calls[1:], *growls[1:-1])]


def _fitted(teller: Teller[Any], steps: Sequence[Step], detail: str) -> list[Line]:
    styles = (briefly,) if teller.wording.bare else (in_voices, _last_in_voice, briefly)
    for style in styles if len(steps) < MOST_WORDS[detail] else ():
        # Only what the table hears is counted, or the style would tell of someone's hand.
        words = sum(len(line.text.split()) for line in style(teller.rehearsing(), steps) if not line.to)
        if len(steps) == 1 or words <= MOST_WORDS[detail]:
            return style(teller, steps)
    return _summary(teller, steps)


def in_voices(teller: Teller[Any], steps: Sequence[Step]) -> list[Line]:
    lines = []
    for step in steps:
        lines += [_voiced(teller, step.seat, _words(teller, step)), *tell_step(teller, step)]
        lines += _feeling(teller, step)
    return lines


def _last_in_voice(teller: Teller[Any], steps: Sequence[Step]) -> list[Line]:
    last = max((n for n, step in enumerate(steps) if isinstance(step.move, m.Ask | m.Lay)), default=0)
    return briefly(teller, steps[:last]) + in_voices(teller, steps[last:])


def character(teller: Teller[Any], seat: str) -> int:
    """Each has a voice and a manner of its own. A stand-in for a person takes one that is left."""
    bots = teller.game.setup.bots
    return (*bots, *(other for other in teller.game.seats if other not in bots)).index(seat) % CHARACTERS


def _voiced(teller: Teller[Any], seat: str, text: str) -> Line:
    return Line(text, voice=f"bot {character(teller, seat)}", speaker=teller.game.names[seat])


def _words(teller: Teller[Any], step: Step) -> str:
    who, plain = character(teller, step.seat), teller.wording.bare or step.seat not in teller.game.setup.bots
    match step.move:
        case m.Ask(target, card, please=True) if not plain and teller.wording.now_and_then(
            f"character.{who}-ask"
        ):
            return teller.line(f"character.{who}-ask", target=target, card=card).text
        case m.Lay(card) if not plain and teller.wording.now_and_then(f"character.{who}-lay"):
            return teller.line(f"character.{who}-lay", card=card).text
        case m.Thank() if not plain and teller.wording.now_and_then(f"character.{who}-thank"):
            return teller.line(f"character.{who}-thank").text
        case m.Ask() | m.Lay():
            return teller.words_for(step.move)
        case m.Thank() | m.Claim():
            return teller.line(f"words.{type(step.move).__name__}").text
    return ""


def _feeling(teller: Teller[Any], step: Step) -> list[Line]:
    """Of a family, or of every third miss. Each is said once in an evening."""
    who, last = character(teller, step.seat), step.events[-1] if step.events else None
    misses = sum(isinstance(x, e.Missed) and x.seat == step.seat for x in teller.game.history)
    glad = isinstance(last, e.Laid) and last.seat == step.seat
    key = f"character.{who}-glad" if glad else f"character.{who}-sorry"
    due = glad or (isinstance(last, e.Missed) and misses % 3 == 1)
    if not due or teller.wording.bare or teller.wording.spent(key) or step.seat not in teller.game.setup.bots:
        return []
    return [_voiced(teller, step.seat, teller.line(key).text)]


def tell_step(teller: Teller[Any], step: Step) -> list[Line]:
    """What came of a move that the table has just heard. An ask that was held up is named again."""
    asks = (
        []
        if isinstance(step.plain, m.Ask)
        else [event for event in step.events if isinstance(event, e.Asked)]
    )
    cut = step.events.index(asks[0]) if asks else 0
    named = teller.about(asks[0], "announce") if asks else []
    return teller.events(step.events[:cut]) + named + teller.events(step.events[cut:])


def briefly(teller: Teller[Any], steps: Sequence[Step]) -> list[Line]:
    return _told(teller, [x for step in steps for x in step.events if not isinstance(x, _untold(step))])


def recap(teller: Teller[Any], steps: Sequence[Step]) -> list[Line]:
    """The bare public facts of these steps, and any answer that is still awaited."""
    game, lines = teller.game, [x for x in briefly(teller.rehearsing(), steps) if x.text and not x.to]
    if game.awaits is Awaits.ANSWER:
        lines.append(teller.line("waiting.answer", seat=game.awaited, card=game.at_stake))
    return lines or [teller.line("table.nothing-yet")]


def _untold(step: Step) -> tuple[type[e.Event], ...]:
    """What the host only supposed, so as to keep up with a real table, is no news."""
    supposed = (e.Counted, e.RunMended, e.Unlaid, e.Out) if isinstance(step.move, m.Overheard) else ()
    return e.Asked, e.Thanked, *supposed


def _told(teller: Teller[Any], events: Sequence[e.Event]) -> list[Line]:
    lines = []
    for pair, group in groupby(events, key=lambda x: (x.seat, x.giver) if type(x) is e.Handed else None):
        told = list(group)
        cards = [event.card for event in told if isinstance(event, e.Handed)]
        lines += [takes(teller, *pair, cards)] if pair else teller.events(told, brief=True)
    return [replace(line, sound=line.sound if line.sound in ("family", "wolf") else None) for line in lines]


def takes(teller: Teller[Any], seat: str, giver: str, cards: list[Card]) -> Line:
    counted = len(cards) > MOST_NAMED and giver in teller.game.computers and cards[0].member != WHOLE
    key = "brief.takes-many" if counted else "brief.takes"
    return teller.line(key, seat=seat, giver=giver, names=teller.in_order(cards), count=len(cards))


def _summary(teller: Teller[Any], steps: Sequence[Step]) -> list[Line]:
    """Leaves out what passed between computer players."""
    computers, events = teller.game.computers, [event for step in steps for event in step.events]
    misses = [x for x in events if isinstance(x, e.Missed) and x.target not in computers]

    def matters(event: e.Event) -> bool:
        felt = any(
            getattr(event, role, None) in set(teller.game.seats) - computers for role in ("seat", "giver")
        )
        return (
            isinstance(event, (e.Laid, e.Played, *MILESTONES))
            or (felt and isinstance(event, (e.Handed, *PERSONAL)))
            or any(event is miss for miss in misses[-1:])
        )

    return [teller.line("brief.summary"), *_told(teller, list(filter(matters, events)))]
