"""The one way to deal another game to the same table, as it has come to be."""

from dataclasses import replace

from ... import bots
from ...errors import BadInput
from ...games import rounds
from ...games.catalogue import GAMES
from ...games.seats import Setup
from ...language.intents import Value
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table import secrecy
from ..table.plan import check_size
from . import opening


def table(evening: Evening) -> Setup:
    """Whoever has left is not dealt to, and each guest has a seat of her own if there is room."""
    game = evening.game
    setup = replace(game.rematch, next_up=rounds.next_up(game))
    for seat in game.absent:
        setup = _without(setup, game.names[seat])
    for seat, guests in game.guests.items():
        for guest in reversed(guests):
            setup = _seated(setup, guest, game.names[seat])
    if not setup.real and (len(setup.seats) < 2 or (game.absent and game.too_few(setup))):
        people = [name for seat in game.seats for name in game.sitting(seat)]
        computer = bots.names(1, [*people, *setup.seats, *game.names.values()], setup.pack)
        setup = replace(setup, seats=(*setup.seats, *computer), bots=(*setup.bots, *computer))
    if len(setup.seats) < 2:
        raise CannotDo("company.too-few")
    # A seat that is down to one person goes by her name.
    alone = {seat: team[0] for seat, team in setup.teams.items() if len(team) == 1}
    teams = {seat: team for seat, team in setup.teams.items() if seat not in alone}
    return replace(setup, seats=tuple(alone.get(seat, seat) for seat in setup.seats), teams=teams)


def _without(setup: Setup, seat: str) -> Setup:
    return replace(
        setup,
        seats=tuple(other for other in setup.seats if other != seat),
        bots=tuple(other for other in setup.bots if other != seat),
        own_manners={other: manners for other, manners in setup.own_manners.items() if other != seat},
    )


def _seated(setup: Setup, guest: str, beside: str) -> Setup:
    """At a full table a computer player gives way. With none to do so, she goes on sharing."""
    team = [name for name in setup.teams[beside] if name != guest]
    teams = {**setup.teams, beside: team}
    place = setup.seats.index(beside) + 1
    larger = replace(setup, seats=(*setup.seats[:place], guest, *setup.seats[place:]), teams=teams)
    return next(filter(_fits, [larger, *(_without(larger, seat) for seat in setup.bots[-1:])]), setup)


def _fits(setup: Setup) -> bool:
    if len(setup.seats) > GAMES[setup.game].most_seats:
        return False
    try:
        check_size(setup)
    except BadInput:
        return False
    return True


def deal(evening: Evening, setup: Setup) -> None:
    """`setup` is the `table`, with any changes. A new seat may first need a private way to hear its hand."""
    check_size(setup)
    earphones = {evening.name(seat): device for seat, device in evening.plan.earphones.items()}
    if not secrecy.unserved(setup, replace(evening.plan, earphones=earphones)):
        opening.deal(evening, setup)
        return
    as_before = replace(setup, **{key: vars(evening.game.rematch)[key] for key in ("seats", "bots", "teams")})
    ways: dict[str | None, Setup] = {
        Value.PHONES: setup,
        Value.OPEN: replace(setup, open_hands=True),
        Value.TEAM: as_before,
    }

    def answer(said: Said) -> bool:
        if chosen := ways.get(said.intent.value):
            evening.choose(phones=said.intent.value == Value.PHONES)
            opening.deal(evening, chosen)
        return bool(chosen)

    opening.put_away(evening)
    evening.dialogue.ask(Question(Say("company.channel"), Moment.CHANNEL, otherwise=answer))
