"""The one rule of secrecy: who may hear a line."""

from dataclasses import replace

from ...games.catalogue import GAMES
from ...games.seats import Setup
from ...language.wording import Line
from .plan import Plan


def has_secrets(setup: Setup) -> bool:
    """With real cards the host knows only what the whole table has heard."""
    return GAMES[setup.game].secret_hands and not setup.open_hands and not setup.real


def alone(setup: Setup) -> bool:
    return len(setup.seats) - len(setup.bots) == 1


def unserved(setup: Setup, plan: Plan) -> list[str]:
    """The people who have secrets and no way to hear them."""
    if not has_secrets(setup) or alone(setup) or plan.phones or plan.peek or plan.refereed:
        return []
    return [seat for seat in setup.seats if seat not in (*setup.bots, *plan.earphones)]


def may_peek(seat: str, setup: Setup, plan: Plan) -> bool:
    """May this computer's own screen show that seat its secret hand? Not if it has a more private way."""
    return seat not in (*setup.bots, *plan.earphones) and (plan.peek or not plan.phones)


def address(line: Line, setup: Setup) -> Line:
    """The line with its true audience: the table, unless it is a secret."""
    return line if has_secrets(setup) else replace(line, to=None)


def aloud(to: str | None, setup: Setup | None, plan: Plan) -> bool:
    """May what is for this seat, or with None for the table, reach the loudspeaker and the shared screen?"""
    if to is None or not setup:
        return to is None
    return not has_secrets(setup) or (alone(setup) and to not in (*setup.bots, *plan.earphones))
