"""Turns news into lines. Each is worded once, as the game stands when it is reported, and never changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..games import events as e
from ..games import moves as m
from ..games.cards import Card
from ..games.match import Match
from ..games.terms import Awaits, Shape
from ..language.telling import computer_runs
from ..language.telling.asking_teller import AskingTeller
from ..language.telling.familou_teller import FamilouTeller
from ..language.telling.teller import SOUNDS, Teller
from ..language.wording import Line, Wording
from . import news as n
from .table import secrecy
from .table.settings import Detail

TELLERS: dict[Shape, Callable[[Any, Wording], Teller[Any]]] = {
    Shape.ASKING: AskingTeller,
    Shape.LAYING: FamilouTeller,
}


@dataclass(frozen=True)
class Narrator:
    match: Match | None
    wording: Wording  # it knows how much detail is wanted, and whether a screen shows the cards
    detail: Detail

    @cached_property
    def teller(self) -> Teller[Any]:
        assert self.match
        return TELLERS[self.match.game.shape](self.match.game, self.wording)

    def lines(self, news: n.News, only_for: str | None = None) -> list[Line]:
        """Each with its true audience. With `only_for`, that seat gets what it may hear, and nobody else."""
        lines = self.words(news)
        if only_for:
            lines = [replace(line, to=only_for) for line in lines if line.to in (None, only_for)]
        return [secrecy.address(line, self.match.setup) if self.match else line for line in lines]

    def words(self, news: n.News) -> Sequence[Line]:
        match news:
            case n.Say() if self.match:
                return [self.teller.line(news.key, news.to, news.sound, **news.fields)]
            case n.Say():
                return [Line(self.wording.sentence(news.key, **news.fields), news.to, news.sound)]
            case n.Moved():
                return [*self._moved(news)]
            case n.ComputersMoved(steps):
                return computer_runs.tell_run(self.teller, steps, self.detail)
            case n.Happened(event):
                return self.teller.event(event)
            case n.About(event, table):
                return self.teller.about(event, table)
            case n.Refused(illegal, to):
                return self.teller.refusal(illegal, to)
            case n.ReadOut(read):
                return read(self.teller)
            case n.Replay(seat, words, clip):
                return [
                    Line(
                        self.teller.quoted(words) + ".",
                        speaker=self.teller.game.names.get(seat or ""),
                        clip=clip,
                    )
                ]
            case n.Verbatim(lines):
                return lines
        return []

    def _moved(self, moved: n.Moved) -> Iterator[Line]:
        teller, step = self.teller, moved.step
        move, events = step.move, step.events
        if moved.unheard and isinstance(move, m.Lay):
            yield from teller.events(events, brief=True)
            return
        if moved.unheard and isinstance(move, m.Ask):
            yield teller.line("announce.Asked", seat=step.seat, target=move.target, card=move.card)
        elif moved.guessed and isinstance(move, m.Ask | m.Lay) and move.card not in map(_gained, events):
            yield teller.line("ask.guessed", card=move.card)  # so that the player can put it right
        # A card that is asked for aloud comes with only a chime and its name, so that the thanks fall in
        # silence. What more there is to say of it follows the thanks.
        if teller.game.awaits is Awaits.THANKS and events and _handed(events[-1]) and self._asked_aloud:
            yield from computer_runs.tell_step(teller, replace(step, events=events[:-1]))
            yield teller.line("thanks.hand-over", sound=SOUNDS[e.Handed], card=teller.game.at_stake)
            return
        if isinstance(move, m.Thank) and moved.awaited is Awaits.THANKS and self._asked_aloud:
            yield from self._more(next(filter(_handed, reversed(teller.game.history))))
        yield from computer_runs.tell_step(teller, step)
        for event in events:
            yield from self._more(event)

    def _more(self, event: e.Event) -> list[Line]:
        """What is added at more than the least detail."""
        card = _gained(event)
        if isinstance(event, e.Handed | e.Drew) and card and self.teller.game.deal:
            return [] if self.detail == Detail.LESS else self.teller.progress(event.seat, card)
        wanted = isinstance(event, e.Missed) and self.detail == Detail.MORE
        return self.teller.about(event, "why") if wanted else []

    @property
    def _asked_aloud(self) -> bool:
        """Was the latest ask spoken, for a card that the host holds?"""
        moves = reversed(self.match.moves if self.match and self.match.deal else [])
        return next((move.spoken for move in moves if isinstance(move, m.Ask | m.Claim)), False)


def _handed(event: e.Event) -> bool:
    return isinstance(event, e.Handed)


def _gained(event: e.Event) -> Card | None:
    """The card that was asked for, if this event is its coming, or a draw for it."""
    return event.card if isinstance(event, e.Handed) else event.sought if isinstance(event, e.Drew) else None
