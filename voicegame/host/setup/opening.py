"""Deals a game, or takes one up again, and says what the table needs to know first."""

from dataclasses import replace

from ...games import blanks
from ...games.catalogue import GAMES
from ...games.knowledge.ledger import PILE
from ...games.match import Match
from ...games.seats import Setup
from ...games.table import Deal
from ...games.terms import HouseRule, Level
from ...language.en.names import number_of
from ...language.telling import computer_runs
from ...language.wording import Line
from ...understand.soundalike import alike, unknown_details, unknown_words
from .. import prompting
from ..evening import Evening
from ..news import ReadOut, Verbatim
from ..table.clock import Clock
from ..table.naming import strange
from . import players, word_list


def deal(evening: Evening, setup: Setup, given: Deal | None = None) -> None:
    first = not evening.games and not evening.match
    again = bool(evening.match and evening.match.setup.game == setup.game)
    same_teams = again and [*evening.game.rematch.teams.values()] == [*setup.teams.values()]
    put_away(evening)
    evening.games += 1
    asked_for, clock = setup, evening.clock
    setup = clock.fitted(setup) if clock and not given else setup
    cards = None if setup.real else given or GAMES[setup.game].shuffle(setup, evening.chance("deal"))
    evening.take_up(Match(setup, cards), fresh=True)
    known = (again or evening.book.knows(evening.everyone, setup.game)) and not evening.wording.full
    evening.say("open.table", title=evening.wording.phrase("game.title"), seats=setup.seats)
    if not same_teams:
        tell_teams(evening, setup)
    if evening.plan.account and not again:
        account = evening.plan.account(setup.game, word_list.rotates(evening, setup))
        evening.tell(Verbatim([*map(Line, account)]))
    if first and not known:
        _introduce_computers(evening)
    _tell_pack(evening, first, setup != asked_for)
    evening.tell(ReadOut(lambda teller: teller.opening(known)))
    _tell_deal(evening, first, known)
    if setup.rounds and not again:
        evening.say("turns.round")
    _tell_manners(evening, first, known)
    if first and evening.people:
        _warn(evening)
        if not known:
            evening.say("open.help")
    if first and not setup.wolf and (reached := _chapter_reached(evening)):
        evening.say("chapter.reached", count=reached)
    evening.tell(ReadOut(lambda teller: teller.events(evening.playing.opening)))


def _chapter_reached(evening: Evening) -> int | None:
    game = evening.game
    return evening.book.chapter(evening.everyone, game.name) if evening.has(HouseRule.WOLF) else None


def tell_teams(evening: Evening, setup: Setup) -> None:
    if numbers := [*filter(None, map(number_of, evening.everyone))]:
        evening.say("open.count-off", count=max(numbers))
    for seat, people in setup.teams.items():
        if len(people) > 2 and all(numbers := [number_of(name) or 0 for name in people]):
            evening.say("open.numbers", seat=seat, low=numbers[0], high=numbers[-1])
        else:
            evening.say("company.team" if seat in people else "open.team", seat=seat, people=people)


def _introduce_computers(evening: Evening) -> None:
    setup = evening.game.setup
    for seat in () if evening.wording.bare else setup.bots:
        evening.say(f"character.{computer_runs.character(evening.teller, seat)}-enters", seat=seat)
    if setup.level == Level.MATCHED and evening.game.secret_hands:
        evening.say("level.offer")


def _tell_pack(evening: Evening, first: bool, fitted: bool) -> None:
    """Which of its families are played with. `fitted`: the clock has made it smaller."""
    setup, clock, plan = evening.game.setup, evening.clock, evening.plan
    if clock and (first or fitted):
        minutes = max(round(clock.remaining / 60), 1)
        evening.say("clock.fitted" if fitted else "clock.set", count=minutes, all=len(setup.pack.families))
    names = [evening.teller.family(row.name, "one") for row in setup.pack.families]
    if word_list.note_dealt(evening, setup):
        evening.say("spelling.these", names=names)
    elif fitted and plan.own_pack:
        evening.say("clock.these", families=names)
    full = plan.whole_pack(setup.game, setup.real, evening.settings)
    if setup.real and set(setup.pack.families) < set(full.families):
        teller = replace(evening.narrator, match=Match(replace(setup, pack=full), None)).teller
        evening.say(
            "open.leave-out",
            families=[teller.family(x.name) for x in full.families if x.name not in setup.pack],
        )


def _tell_deal(evening: Evening, first: bool, known: bool) -> None:
    """Real cards always need dealing."""
    game, setup = evening.game, evening.game.setup
    sizes = game.sizes(setup)
    if setup.real or not (known or setup.wolf) or setup.draw:
        evening.say(
            "open.with-pile" if setup.draw else "open.deal",
            seat=game.seats[0],
            pile=sizes[PILE] if setup.real else game.table.pile,
            hand=sizes[game.seats[0]],
        )
    if setup.real and not evening.plan.own_pack:
        _tell_box(evening, first)
    if game.too_few(setup) and evening.people:
        evening.say("open.too-few")


def _tell_manners(evening: Evening, first: bool, known: bool) -> None:
    setup = evening.game.setup
    if f"open.manners-{setup.manners}" in evening.wording and evening.people and not known:
        evening.say(f"open.manners-{setup.manners}")
    for seat, level in setup.own_manners.items():
        if first and level != setup.manners and evening.has(HouseRule.MANNERS):
            evening.say("set.manners", level=level, who=seat)


def _tell_box(evening: Evening, first: bool) -> None:
    game = evening.game
    named = [row.name for row in game.pack.families if not blanks.is_blank(row.name)]
    if len(named) < len(game.pack.families):
        evening.say("box.as-they-come")
    elif "open.box" in evening.wording:
        evening.say("open.box", families=named)
    elif first and (game.name in evening.settings.boxes or evening.plan.deck):
        evening.say("box.yours", family=named[0])
    elif first:
        evening.say("box.ours", card=game.pack.cards[0])


def resume(evening: Evening, match: Match, earlier_winners: tuple[str, ...], clock: Clock | None) -> None:
    evening.earlier_winners, evening.clock = earlier_winners, evening.clock or clock
    evening.take_up(match, fresh=True)
    evening.say("open.resumed", title=evening.wording.phrase("game.title"), seats=match.game.seats)
    evening.tell(ReadOut(lambda teller: teller.score()))
    if clock and evening.clock is clock:
        evening.say("clock.left" if (count := round(clock.left / 60)) > 0 else "clock.nearly", count=count)
    prompting.tell_waiting(evening)


def put_away(evening: Evening) -> None:
    if evening.match:
        evening.earlier_winners += tuple(map(evening.name, evening.game.winners))
        evening.choose(earphones={evening.name(seat): x for seat, x in evening.plan.earphones.items()})
        evening.choose(regulars=["+".join(party) for party in evening.game.parties()])
        evening.take_up(None)


def _warn(evening: Evening) -> None:
    """Of words that the host may mishear."""
    game, vocabulary = evening.game, evening.vocabulary
    for place, seat in enumerate(game.seats, 1):
        if strange(seat, vocabulary) and not evening.settings.called(seat):
            evening.say("open.new-name", name=seat, place=place)
    players.warn_of_alike(evening)
    if evening.plan.own_pack or evening.plan.deck:
        pack = game.pack.without(blanks.among(game.pack.families))
        for row in unknown_words(pack, vocabulary.knows) if vocabulary else ():
            evening.say("open.new-word", word=row.name)
        for _, word in unknown_details(pack, vocabulary.knows) if vocabulary else ():
            evening.say("open.new-member", word=word)
        for first, second in alike(pack):
            evening.say("open.alike", first=first.name, second=second.name)
