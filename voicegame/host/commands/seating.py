"""Comings and goings. The game in hand goes on through all of them."""

from dataclasses import replace

from ...games import moves as m
from ...games.game import Illegal
from ...games.terms import Reason
from ...language.en.words import mentions, words
from ...language.intents import Kind, Value
from .. import advance, prompting
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Quit, Say
from ..said import Said
from ..setup import newcomers_name, opening
from ..table import secrecy
from . import phones


def unless_gone(evening: Evening, said: Said) -> Said | None:
    """None for a line to or about somebody who has left. A move, or a typed line, is told so."""
    kind, seat = said.intent.kind, said.intent.name
    if not evening.match or seat not in evening.game.gone or kind in (Kind.JOIN, Kind.TAKE_OVER):
        return said
    if kind is Kind.ASK or not said.spoken:
        advance.refuse(evening, Illegal(Reason.GONE, seat=seat))
    return None


# Goings.


def leave(evening: Evening, said: Said) -> None:
    """Several who leave together are checked as one, and go one by one."""
    names = [name for name in _people(evening) if _names(evening, said, name)]
    # A second name may only be that of whoever is told: "Ben is leaving, Mum".
    listed = said.intent.kind is not Kind.LEAVE or evening.parser.holds("two-names", said.text)
    if len(names) < 2 or not listed:
        _leave(evening, said)
        return

    def act() -> None:
        for name in names:
            _leave(evening, replace(said.meaning(name=_people(evening)[name]), text=name, checked=True))

    evening.confirm(said, Say("ask.several-leave", people=names), act)


def _leave(evening: Evening, said: Said) -> None:
    game, here = evening.game, _people(evening)
    if said.intent.value == Value.ROUND and not said.intent.name and game.absent:  # "Deal them round"
        said = said.meaning(name=game.absent[-1])
    seat = said.intent.name or said.seat or (next(iter(here.values())) if len(here) == 1 else None)
    if not seat:
        _ask_who(evening, said)
        return
    sitting, called = game.sitting(seat), game.names[seat]
    # One of a team may leave by herself, unless the team is named.
    named = [] if called not in sitting and _names(evening, said, called) else sitting
    person = next((name for name in named if _names(evening, said, name)), None)
    if not person and len(sitting) > 1 and not said.intent.name:
        _ask_who(evening, said)
    elif person and len(sitting) > 1:
        evening.confirm(said, Say("ask.leave", name=person), lambda: _part(evening, seat, person))
    elif seat in (*game.setup.bots, *game.absent) and said.intent.value == Value.COMPUTER:
        evening.say("company.computer-already", seat=seat)
    elif set(here.values()) == {seat}:
        evening.confirm(said, Say("ask.quit"), lambda: evening.tell(Quit()))
    else:
        going = _going(evening, seat, said.intent.value)
        evening.confirm(said, Say("ask.leave", name=called), lambda: _go(evening, going))


def _people(evening: Evening) -> dict[str, str]:
    """Everyone at the table, with their seats."""
    game = evening.game
    return {name: seat for seat in game.seats if seat not in game.absent for name in game.sitting(seat)}


def _names(evening: Evening, said: Said, name: str) -> bool:
    return any(mentions(said.text, called) for called in (name, *evening.settings.called(name)))


def _ask_who(evening: Evening, said: Said) -> None:
    def named(reply: Said) -> bool:
        if seated := reply.intent.name in evening.game.seats:
            leave(evening, reply.meaning(value=said.intent.value))
        return seated

    evening.dialogue.interrupt(
        Question(Say("ask.who-leaves"), Moment.NAME, on={Kind.NAME: named}, no=evening.never_mind, wait=WAIT)
    )


def _part(evening: Evening, seat: str, person: str) -> None:
    """The seat takes the name of whoever stays, if it went by the one who goes."""
    game = evening.game
    staying = tuple(name for name in game.sitting(seat) if name != person)
    guests = tuple(name for name in game.guests.get(seat, ()) if name in staying[1:])
    evening.say("company.parts", name=person, people=staying)
    called = game.names[seat]
    keeps_name = (called != person and len(staying) > 1) or staying[0] in game.names.values()
    advance.play(evening, m.Reseat(seat, staying, guests, None if keeps_name else staying[0]))
    evening.prompt_again(not keeps_name)


def _going(evening: Evening, seat: str, wish: str | None) -> m.Leave | m.Reseat:
    """The cards go round, unless a computer is asked for, or is needed to make a game of it."""
    game = evening.game
    without = replace(game.setup, seats=tuple(other for other in game.seats if other != seat))
    if game.over:
        return m.Leave(seat)
    if game.setup.real and wish == Value.COMPUTER:
        raise CannotDo("evening.no-computer")
    needed = game.too_few(without) and wish != Value.ROUND and seat not in game.setup.bots
    if game.deal and (needed or wish == Value.COMPUTER):
        return m.Reseat(seat, ())
    if len(without.seats) < 2:
        raise Illegal(Reason.FEW_SEATS)
    hand = game.table.hand(seat) if game.deal else []
    return m.Leave(seat, tuple(evening.chance().sample(hand, len(hand))))


def _go(evening: Evening, going: m.Leave | m.Reseat) -> None:
    evening.say("company.goodbye" if isinstance(going, m.Leave) else "company.stand-in", seat=going.seat)
    advance.upheave(evening, going)
    evening.prompt_again()


# Comings.


def join(evening: Evening, said: Said) -> None:
    partner = said.intent.name if said.intent.name in evening.game.seats else None
    both = newcomers_name.pair(evening, said)

    def act() -> None:
        for name in both:
            welcome(evening, name, partner)

    if both:
        evening.confirm(said, Say("ask.several-join", people=both), act)
    else:
        newcomers_name.name(evening, said, lambda name: welcome(evening, name, partner))


def welcome(evening: Evening, name: str, partner: str | None = None) -> None:
    game, here = evening.game, _people(evening)
    name = next((x for x in (*game.names.values(), *here) if words(x) == words(name)), name)
    own = game.seat_called(name)
    if own and own in game.computers and own not in game.setup.bots:
        evening.say("evening.back", seat=own)
        advance.play(evening, m.SetComputer(own, False))
        return
    if name in here or own in game.seats:
        evening.say("evening.never-left", name=name)
        return
    newcomers_name.check(evening, name, list(here))
    free = [x for x in game.seats if x in (*game.absent, *game.setup.bots) and partner in (None, x)]
    seat = next((x for x in free if _could_take(evening, x, name)), None)
    if seat:
        evening.say("company.takes-over", name=name, seat=seat)
        evening.tell(*phones.invitations(evening) if evening.plan.phones else ())
        advance.play(evening, m.Reseat(seat, (name,), name=name))
        prompting.read_again(evening, seat)
        evening.prompt_again()
        return
    own_seat = partner not in here.values()
    if not partner or own_seat:  # with whoever could most use the help
        partner = min(here.values(), key=lambda x: (len(game.sitting(x)), game.scores()[x]))
    key = "company.shares" if not own_seat else "company.next-deal" if game.over else "company.shares-for-now"
    evening.say(key, name=name, seat=partner)
    guests = (*game.guests.get(partner, ()), *[name] * own_seat)
    advance.play(evening, m.Reseat(partner, (*game.sitting(partner), name), guests))
    evening.prompt_again()


def _could_take(evening: Evening, seat: str, name: str) -> bool:
    """Not if a secret would be left with no private way to its owner, nor a win given to the wrong name."""
    game = evening.game
    hers = replace(game.setup, bots=tuple(other for other in game.setup.bots if other != seat))
    return not (game.over or game.seat_called(name) or secrecy.unserved(hers, evening.plan))


# The computer stands in.


def hand_over(evening: Evening, said: Said) -> None:
    game, seat = evening.game, evening.whose(said)
    if game.setup.real:
        evening.say("evening.no-computer")
        return

    def act() -> None:
        evening.say("evening.computer", seat=seat)
        advance.play(evening, m.SetComputer(seat, True))

    evening.confirm(said, Say("ask.hand-over", seat=seat), act)


def take_over(evening: Evening, said: Said) -> None:
    if said.intent.name and said.intent.name in evening.game.gone:
        welcome(evening, evening.name(said.intent.name))
        return
    away = [
        seat for seat in evening.people if seat in evening.game.computers and said.intent.name in (None, seat)
    ]
    if away:
        evening.say("evening.back", seat=away[0])
        advance.play(evening, m.SetComputer(away[0], False))
    else:
        evening.say("evening.never-left", name=evening.name(evening.whose(said)))


def teams(evening: Evening, said: Said) -> None:
    setup = evening.game.rematch
    opening.tell_teams(evening, setup)
    if not setup.teams:
        evening.say("company.no-teams")
