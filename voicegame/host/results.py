"""When a game ends: what might have won it, the records that fell, and the evening's tally."""

from collections import Counter

from .. import bots
from ..games import events as e
from ..games.terms import HouseRule
from .advance import Why
from .evening import Evening
from .news import Say
from .table.records import Record, players

MOST_TOLD = 3  # records


def tell_tally(evening: Evening) -> None:
    _enter(evening)
    if evening.earlier_winners:
        wins = Counter([*evening.earlier_winners, *map(evening.name, evening.game.winners)]).most_common()
        tallies = [evening.wording.phrase("score.wins", name=name, count=count) for name, count in wins]
        together = evening.has(HouseRule.WOLF) and wins[0][1] == wins[-1][1]
        evening.say("score.tally-together" if together else "score.tally", tallies=tallies, count=wins[0][1])


def _enter(evening: Evening) -> None:
    game, old = evening.game, evening.book
    if not game.over or old.before is not None:  # it has been entered already
        return
    if e.Ended(()) in game.milestones and evening.people and not evening.wording.bare:
        evening.tell(tip := _if_only(evening))
        evening.note(Why(tip))
    new = evening.book = old.entered(game)
    if not (old.shut or evening.wording.bare or game.next_chapter):  # the next chapter is news enough
        news = [_record(x, old.of(x, game.name), new.of(x, game.name)) for x in players(game)]
        evening.tell(*[*filter(None, news)][:MOST_TOLD])


def _if_only(evening: Evening) -> Say:
    """The wolf has won. Where the host knows no better lay, it gives the tip that suits the game."""
    game = evening.game
    if found := game.deal and bots.rescue(evening.playing):
        return Say("chapter.if-only", card=found.card, second=evening.teller.card(found.instead_of))
    lays = [event for event in game.history if isinstance(event, e.Played)][: 2 * len(game.families)]
    hasty = sum(lay.low == lay.high for lay in lays) >= len(game.families) - 1
    return Say("chapter.save-starts" if hasty else "chapter.talk-more")


def _record(name: str, was: Record, now: Record) -> Say | None:
    if now.run > was.run > 0:
        return Say("record.run", name=name, count=now.run, most=was.run)
    if now.families > was.families > 0:
        return Say("record.families", name=name, count=now.families, most=was.families)
    if now.wins > was.wins and was.played:
        return Say("record.wins" if was.wins else "record.first-win", name=name, count=now.wins)
    return None
