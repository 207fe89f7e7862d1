"""The conversation before a game: asks for whatever the plan still lacks, then deals."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple

from ...games.cards import Family, Pack
from ...games.catalogue import GAMES
from ...games.match import Match
from ...games.seats import Setup
from ...games.terms import HouseRule
from ...language.intents import Kind, Value
from ...language.wording import Wording
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table import secrecy
from ..table.clock import Clock
from ..table.plan import Plan
from ..table.settings import LastTable
from . import dictate_pack, game_size, offers, opening, players, roll_call, secret_hands, word_list


class Saved(NamedTuple):
    """An unfinished game."""

    match: Match
    earlier_winners: tuple[str, ...]
    clock: Clock | None = None


def start(evening: Evening, unfinished: Saved | None = None) -> None:
    plan, last = evening.plan, evening.settings.last_table
    if plan.game and plan.players is not None:
        _seat(evening, talking=False)
        return
    if unfinished and not plan.game and not plan.players:
        setup = unfinished.match.game.rematch
        prompt = Say("set-up.resume", title=_title(setup.game), seats=setup.seats)
        evening.dialogue.ask(
            Question(
                prompt,
                yes=lambda: resume(evening, unfinished),
                no=lambda: start(evening),
                explanation=Say("help.resume"),
            )
        )
        return
    if last and not plan.players and plan.game in (None, last.game) and (same := _as_before(plan, last)):
        ways = [
            evening.wording.phrase(f"with.{way}")
            for way in ("real", "deck", "draw", "open_hands", "phones", "peek")
            if getattr(same, way)
        ]
        seats, wolf = same.setup(evening.settings).seats, _chapter(evening, same)
        level = evening.wording.phrase("with.chapter", count=wolf) if wolf else ""
        prompt = Say("set-up.same", title=_title(last.game), level=level, seats=seats, ways="".join(ways))

        def again() -> None:
            evening.choose(**vars(same))
            _suit_the_table(evening)
            _seat(evening, talking=False)
            if evening.match and same.real:  # no voice is kept from the last time
                roll_call.offer(evening)

        evening.dialogue.ask(
            Question(prompt, yes=again, no=lambda: ask_next(evening), explanation=Say("help.same"))
        )
        return
    ask_next(evening)


def _as_before(plan: Plan, last: LastTable) -> Plan | None:
    """The last table, under any options given now; None if they do not go together."""
    blank = Plan(plan.pack)
    last = replace(last, deck=None, spare=()) if plan.own_pack else last
    last = replace(last, peek=last.peek and plan.window)  # no window is opened unasked
    same = replace(
        plan, **{key: value for key, value in vars(last).items() if getattr(plan, key) == getattr(blank, key)}
    )
    return same if last.game in GAMES and same.works else None


def resume(evening: Evening, saved: Saved) -> None:
    match = saved.match
    by_name = evening.plan.seated(match.game.rematch.seats).earphones
    evening.choose(earphones={match.game.seat_called(name): device for name, device in by_name.items()})

    def take_up() -> None:
        opened = evening.plan.open_hands and Match(
            replace(match.setup, open_hands=True), match.deal, match.moves
        )
        opening.resume(evening, opened or match, saved.earlier_winners, saved.clock)

    unserved = set(secrecy.unserved(match.game.setup, evening.plan)) - set(match.game.absent)
    if unserved and not evening.plan.open_hands and evening.plan.window:
        evening.choose(peek=True)
    elif unserved and not evening.plan.open_hands:
        secret_hands.ask_again(evening, take_up)
        return
    take_up()


def ask_next(evening: Evening) -> None:
    plan, quick = evening.plan, _is_quick(evening)
    if offers.make(evening, lambda: ask_next(evening)):
        return
    if not plan.game:
        _ask_game(evening)
    elif plan.players is None:
        players.ask_players(evening, lambda names: _take_players(evening, names))
    elif plan.real is None and len(plan.players) > 1 and not _implies_dealing(plan, quick):
        _ask_cards(evening, quick)
    elif quick:
        game_size.choose_unasked(evening)
        _suit_the_table(evening)
        _seat(evening, talking=True)
    elif plan.bots is None and not plan.real and len(plan.players) < plan.rules.most_seats:
        game_size.ask_bots(evening, partial(_choose, evening))
    elif plan.length is None and game_size.may_be_short(evening):
        game_size.ask_length(evening, partial(_choose, evening))
    else:
        _suit_the_table(evening)
        _seat(evening, talking=True)


def _suit_the_table(evening: Evening) -> None:
    """Chooses from what is known of these people. Options alone always give the printed game."""
    plan = evening.plan
    small = [name for name in evening.everyone if name.casefold() in evening.settings.unhurried]
    if small and plan.rounds is None and len(plan.teams) > 1 and HouseRule.ROUNDS in plan.rules.house_rules:
        evening.say("turns.for-child", people=small)
        evening.choose(rounds=True)
    evening.choose(wolf=_chapter(evening, plan))


def _chapter(evening: Evening, plan: Plan) -> int | None:
    if plan.wolf or HouseRule.WOLF not in plan.rules.house_rules or plan.deal:
        return plan.wolf
    return evening.book.chapter([name for team in plan.teams.values() for name in team], plan.rules.name)


def fill_in(evening: Evening, names: Sequence[str], faces: Mapping[str, int], **choices: Any) -> None:
    """The screen's form for the players, which may also choose computer players and a length."""
    if evening.moment is not Moment.PLAYERS:
        raise CannotDo("refuse.stale")
    if not names:
        raise CannotDo("names.none")
    replace(evening.plan, players=names, **choices).shared().check()
    evening.prefer(faces={**evening.settings.faces, **{name.casefold(): n for name, n in faces.items()}})
    evening.choose(**choices)
    _take_players(evening, [*names])


def use_list(evening: Evening, game: str, pack: Pack, spare: tuple[Family, ...]) -> None:
    """A table's own list, from the screen."""
    if evening.moment is not Moment.GAME:
        raise CannotDo("refuse.stale")
    evening.say("window.list")
    _choose(evening, game=game, deck=pack, spare=spare)


def _is_quick(evening: Evening) -> bool:
    """At the screen, the evening's first game asks only what it must."""
    return evening.plan.window and not evening.games


def _implies_dealing(plan: Plan, quick: bool) -> bool:
    private = plan.phones or plan.earphones or (quick and plan.peek)
    return bool(plan.bots or plan.deal or plan.open_hands or private)


def _ask_game(evening: Evening) -> None:
    def phones(said: Said) -> bool:
        if wanted := said.intent.value == Value.PHONES:  # so that they can answer the rest
            _choose(evening, phones=True)
        return wanted

    prompt = Say("set-up.game", games=[Wording(name).phrase("game.offered") for name in GAMES])
    on = {Kind.GAME: lambda said: _choose(evening, game=said.intent.value), Kind.CHANNEL: phones}
    evening.dialogue.ask(Question(prompt, Moment.GAME, on=on, choices=[*map(_title, GAMES)]))


def _ask_cards(evening: Evening, quick: bool) -> None:
    if quick and evening.plan.rules.secret_hands:
        secret_hands.ask_with_cards(evening, lambda: ask_next(evening))
        return
    on = {Kind.CARDS: lambda said: _choose(evening, real=said.intent.value == Value.REAL)}
    evening.dialogue.ask(Question(Say("set-up.cards"), Moment.CARDS, on=on))


def go_back(evening: Evening) -> None:
    """Asks again for the latest choice."""
    for choice in ("length", "bots", "real", "players", "game"):
        if getattr(evening.plan, choice) is not None:
            evening.choose(**{choice: None})
            break
    ask_next(evening)


def _choose(evening: Evening, **choices: Any) -> None:
    chosen = replace(evening.plan, **choices)
    (plan := chosen.shared()).check()
    if plan != chosen:
        evening.say("set-up.teams")
    evening.choose(**vars(plan))
    ask_next(evening)


def _take_players(evening: Evening, names: list[str]) -> None:
    here = {name.casefold() for name in names}
    earphones = {name: device for name, device in evening.plan.earphones.items() if name.casefold() in here}
    _choose(evening, players=names, earphones=earphones)


def _seat(evening: Evening, talking: bool) -> None:
    """The last things before the deal: a private channel, the table's own box, and the earphones."""
    evening.choose(earphones=evening.plan.seated(list(evening.plan.teams)).earphones)
    plan = evening.plan
    setup = plan.setup(evening.settings)
    if secrecy.unserved(setup, plan):
        secret_hands.ask(evening, setup, lambda: _seat(evening, talking))
        return
    boxed = setup.real and HouseRule.BOX in plan.rules.house_rules
    known = plan.own_pack or plan.deck or evening.settings.box or setup.game in evening.settings.boxes
    if plan.other_box or (boxed and talking and not known and not _is_quick(evening)):
        dictate_pack.ask(evening, setup, lambda pack: _seat_with(evening, pack, talking))
        return
    _test_earphones(evening, setup, list(plan.earphones) if secrecy.has_secrets(setup) else [], talking)


def _seat_with(evening: Evening, pack: Pack, talking: bool) -> None:
    still_there = [name for name in evening.plan.leave_out if name in pack]
    evening.choose(deck=pack, other_box=False, leave_out=still_there)
    _seat(evening, talking)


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
    plan, newcomers = evening.plan, talking and not evening.settings.last_table
    if plan.players:
        evening.prefer(last_table=LastTable(*(getattr(plan, f.name) for f in fields(LastTable))))
        dictate_pack.keep_for_next_time(evening, setup)
    opening.deal(evening, word_list.next_words(evening, setup), plan.deal(setup) if plan.deal else None)
    evening.choose(deal=None)
    if newcomers:
        evening.say("open.lesson")
    if talking:
        roll_call.offer(evening)


def _title(game: str) -> str:
    return Wording(GAMES[game].name).phrase("game.title")
