"""The conversation before a game: asks for whatever the plan still lacks, then deals."""

import math
from dataclasses import fields, replace
from functools import partial
from typing import Any

from ...errors import BadInput
from ...games.cards import Pack
from ...games.catalogue import GAMES
from ...games.match import Match
from ...games.seats import Setup
from ...games.terms import STRENGTHS, HouseRule
from ...language.intents import Kind, Value
from ...language.wording import Wording
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table import secrecy
from ..table.plan import Plan
from ..table.settings import LastTable, Length
from . import dictate_pack, opening, players, roll_call, voice_offer

Saved = tuple[Match, tuple[str, ...]]  # an unfinished game, and who won the evening's earlier ones


def start(evening: Evening, unfinished: Saved | None = None) -> None:
    plan, last = evening.plan, evening.settings.last_table
    if plan.game and plan.players is not None:
        _seat(evening, talking=False)
        return
    if unfinished and not plan.game and not plan.players:
        setup = unfinished[0].game.rematch
        prompt = Say("set-up.resume", title=_title(setup.game), seats=setup.seats)
        evening.dialogue.ask(
            Question(prompt, yes=lambda: resume(evening, unfinished), no=lambda: start(evening))
        )
        return
    if last and not plan.players and plan.game in (None, last.game) and (same := _as_before(plan, last)):
        ways = [
            evening.wording.phrase(f"with.{way}")
            for way in ("real", "deck", "draw", "open_hands", "phones")
            if getattr(same, way)
        ]
        seats = same.setup(evening.settings).seats
        prompt = Say("set-up.same", title=_title(last.game), seats=seats, ways="".join(ways))

        def again() -> None:
            evening.choose(**vars(same))
            _seat(evening, talking=False)
            if evening.match and same.real:  # no voice is kept from the last time
                roll_call.offer(evening)

        evening.dialogue.ask(Question(prompt, yes=again, no=lambda: ask_next(evening)))
        return
    ask_next(evening)


def _as_before(plan: Plan, last: LastTable) -> Plan | None:
    """The last table, under any options given now; None if they do not go together."""
    blank = Plan(plan.pack)
    last = replace(last, deck=None) if plan.own_pack else last
    same = replace(
        plan, **{key: value for key, value in vars(last).items() if getattr(plan, key) == getattr(blank, key)}
    )
    return same if last.game in GAMES and _can(same) else None


def resume(evening: Evening, saved: Saved) -> None:
    match, earlier = saved

    by_name = evening.plan.seated(match.game.rematch.seats).earphones
    evening.choose(earphones={match.game.seat_called(name): device for name, device in by_name.items()})

    def take_up(open_hands: bool) -> None:
        opened = open_hands and Match(replace(match.setup, open_hands=True), match.deal, match.moves)
        opening.resume(evening, opened or match, earlier)

    def channel(said: Said) -> bool:
        if said.intent.value == Value.PHONES:
            evening.choose(phones=True)
        if chosen := said.intent.value in (Value.PHONES, Value.OPEN):
            take_up(said.intent.value == Value.OPEN)
        return chosen

    unserved = set(secrecy.unserved(match.game.setup, evening.plan)) - set(match.game.absent)
    if unserved and not evening.plan.open_hands:
        evening.dialogue.ask(Question(Say("set-up.channel-resumed"), Moment.CHANNEL, otherwise=channel))
    else:
        take_up(evening.plan.open_hands)


def ask_next(evening: Evening) -> None:
    plan = evening.plan
    if voice_offer.is_due(evening):
        voice_offer.offer(evening, lambda: ask_next(evening))
    elif not plan.game:
        prompt = Say("set-up.game", games=[Wording(name).phrase("game.offered") for name in GAMES])
        on = {Kind.GAME: lambda said: _choose(evening, game=said.intent.value)}
        evening.dialogue.ask(Question(prompt, Moment.GAME, on=on, choices=[*map(_title, GAMES)]))
    elif plan.players is None:
        players.ask_players(evening, lambda names: _take_players(evening, names))
    elif (
        plan.real is None
        and len(plan.players) > 1
        and not (plan.bots or plan.deal or plan.open_hands or plan.phones or plan.earphones)
    ):
        on = {Kind.CARDS: lambda said: _choose(evening, real=said.intent.value == Value.REAL)}
        evening.dialogue.ask(Question(Say("set-up.cards"), Moment.CARDS, on=on))
    elif plan.bots is None and not plan.real and len(plan.players) < plan.rules.most_seats:
        _ask_bots(evening)
    elif (
        plan.length is None and not (plan.deal or evening.clock) and _can(replace(plan, length=Length.SHORT))
    ):
        _ask_length(evening)
    else:
        _seat(evening, talking=True)


def go_back(evening: Evening) -> None:
    """Asks again for the latest choice."""
    for choice in ("length", "bots", "real", "players", "game"):
        if getattr(evening.plan, choice) is not None:
            evening.choose(**{choice: None})
            break
    ask_next(evening)


def _choose(evening: Evening, **choices: Any) -> None:
    replace(evening.plan, **choices).check()
    evening.choose(**choices)
    ask_next(evening)


def _can(plan: Plan) -> bool:
    try:
        plan.check()
    except BadInput:
        return False
    return True


def _take_players(evening: Evening, names: list[str]) -> None:
    most, here = evening.plan.rules.most_seats - (evening.plan.bots or 0), {name.casefold() for name in names}
    if len(names) > most > 0:
        evening.say("set-up.teams")
        size = math.ceil(len(names) / most)
        names = ["+".join(names[n : n + size]) for n in range(0, len(names), size)]
    earphones = {name: device for name, device in evening.plan.earphones.items() if name.casefold() in here}
    _choose(evening, players=names, earphones=earphones)


def _ask_bots(evening: Evening) -> None:
    people = len(evening.plan.teams)
    least, most = int(people == 1), evening.plan.rules.most_seats - people

    def answer(said: Said) -> None:
        usual, kind = min(evening.plan.rules.lone_bots, most), said.intent.kind
        count = usual if kind is Kind.YES else 0 if kind is Kind.NO else (*said.intent.numbers, 0)[0]
        evening.choose(level=next((x for x in STRENGTHS if x == said.intent.value), evening.plan.level))
        _choose(evening, bots=count)

    prompt = Say("set-up.bots" if least else "set-up.bots-or-none", most=most)
    on, counts = dict.fromkeys((Kind.YES, Kind.NO, Kind.NUMBER), answer), map(str, range(least, most + 1))
    evening.dialogue.ask(Question(prompt, Moment.NUMBER, on=on, choices=[*counts]))


def _ask_length(evening: Evening) -> None:
    plan = evening.plan
    plans = {length: replace(plan, length=length) for length in Length}
    minutes: dict[str, Any] = {
        key.split("-")[0]: plan.rules.minutes(x.setup(evening.settings))
        for key, x in plans.items()
        if _can(x)
    }
    if plan.rules.too_few(plan.setup(evening.settings)) and _can(replace(plan, draw=True)):
        _offer_draw(evening)
        return
    prompt = Say(
        "set-up.length-parts" if _can(plans[Length.PART_ONE]) and not plan.draw else "set-up.length",
        **minutes,
    )
    on = {Kind.LENGTH: lambda said: _choose(evening, length=Length(said.intent.value or ""))}
    evening.dialogue.ask(Question(prompt, Moment.LENGTH, on=on))


def _offer_draw(evening: Evening) -> None:
    """In place of the question of length, whose answers still give the printed game."""
    plan, holds = evening.plan, evening.parser.holds

    def answer(said: Said) -> bool:
        kind, text = said.intent.kind, said.text
        printed = kind is Kind.NO or holds("no-pile", text)
        draw = not printed and (kind is Kind.YES or holds("a-pile", text))
        if kind is Kind.LENGTH:
            _choose(evening, length=Length(said.intent.value or ""), draw=draw)
        elif printed or draw:
            _choose(evening, length=Length.SHORT if holds("shorter", text) else Length.FULL, draw=draw)
        return kind is Kind.LENGTH or printed or draw

    minutes = plan.rules.minutes(replace(plan, draw=True).setup(evening.settings))
    prompt = Say("company.offer-draw", full=minutes)
    evening.dialogue.ask(
        Question(prompt, Moment.LENGTH, otherwise=answer, choices=evening.labels("yes", "no"))
    )


def _seat(evening: Evening, talking: bool) -> None:
    """The last things before the deal: a private channel, the table's own box, and the earphones."""
    evening.choose(earphones=evening.plan.seated(list(evening.plan.teams)).earphones)
    plan = evening.plan
    setup = plan.setup(evening.settings)
    if secrecy.unserved(setup, plan):
        _ask_channel(evening, setup, talking)
        return
    boxed = setup.real and HouseRule.BOX in plan.rules.house_rules
    known = plan.own_pack or plan.deck or evening.settings.box or setup.game in evening.settings.boxes
    if plan.other_box or (boxed and talking and not known):
        dictate_pack.ask(evening, setup, lambda pack: _seat_with(evening, pack, talking))
        return
    _test_earphones(evening, setup, list(plan.earphones) if secrecy.has_secrets(setup) else [], talking)


def _seat_with(evening: Evening, pack: Pack, talking: bool) -> None:
    still_there = [name for name in evening.plan.leave_out if name in pack]
    evening.choose(deck=pack, other_box=False, leave_out=still_there)
    _seat(evening, talking)


def _ask_channel(evening: Evening, setup: Setup, talking: bool) -> None:
    plan = evening.plan
    ways: dict[str | None, dict[str, Any]] = {
        Value.PHONES: {"phones": True},
        Value.OPEN: {"open_hands": True},
        Value.REAL: {"real": True},
        Value.TEAM: {"players": ["+".join(plan.players or ())], "bots": plan.bots or None, "earphones": {}},
    }

    def answer(said: Said) -> bool:
        if said.intent.value == Value.EARPHONES:
            raise CannotDo("set-up.earphones")
        if way := ways.get(said.intent.value):
            replace(plan, **way).check()
            evening.choose(**way)
            _seat(evening, talking)
        return bool(way)

    evening.dialogue.ask(
        Question(
            Say("set-up.channel-bots" if setup.bots else "set-up.channel"), Moment.CHANNEL, otherwise=answer
        )
    )


def _test_earphones(evening: Evening, setup: Setup, seats: list[str], talking: bool) -> None:
    if talking and seats:
        greeting = Say("open.earphone", to=seats[0], seat=seats[0])

        def unheard() -> None:
            evening.say("set-up.earphone-unheard")
            _test_earphones(evening, setup, seats, talking)

        prompt = [greeting, Say("set-up.earphone", seat=seats[0])]
        heard = partial(_test_earphones, evening, setup, seats[1:], talking)
        evening.dialogue.ask(Question(prompt, yes=heard, no=unheard))
        return
    evening.tell(*(Say("open.earphone", to=seat, seat=seat) for seat in seats))
    if seats:
        evening.say("open.earphones", seats=seats)
    plan = evening.plan
    if plan.players:
        evening.prefer(last_table=LastTable(*(getattr(plan, f.name) for f in fields(LastTable))))
        dictate_pack.keep_for_next_time(evening, setup)
    opening.deal(evening, setup, plan.deal(setup) if plan.deal else None)
    evening.choose(deal=None)
    if talking:
        roll_call.offer(evening)


def _title(game: str) -> str:
    return Wording(GAMES[game].name).phrase("game.title")
