"""Deals a game, or takes one up again, and says what the table needs to know first."""

from dataclasses import replace

from ...games import blanks
from ...games.catalogue import GAMES
from ...games.knowledge.ledger import PILE
from ...games.match import Match
from ...games.seats import Setup
from ...games.table import Deal
from ...games.terms import HouseRule, Level
from ...language.telling import computer_runs
from ...language.wording import Line
from ...understand.soundalike import alike, unknown_details, unknown_words
from .. import prompting
from ..evening import Evening
from ..news import ReadOut, Verbatim
from ..table.naming import strange
from . import players


def deal(evening: Evening, setup: Setup, given: Deal | None = None) -> None:
    first = not evening.games and not evening.match
    again = evening.match and evening.match.setup.game == setup.game
    put_away(evening)
    evening.games += 1
    asked_for, clock = setup, evening.clock
    setup = clock.fitted(setup) if clock and not given else setup
    cards = None if setup.real else given or GAMES[setup.game].shuffle(setup, evening.chance("deal"))
    evening.take_up(Match(setup, cards), fresh=True)
    game, wording = evening.game, evening.wording
    evening.say("open.table", title=wording.phrase("game.title"), seats=setup.seats)
    for seat, people in setup.teams.items():
        evening.say("company.team" if seat in people else "open.team", seat=seat, people=people)
    if evening.plan.account and not again:
        evening.tell(Verbatim([*map(Line, evening.plan.account(setup.game))]))
    if first and not wording.bare:
        for seat in setup.bots:
            evening.say(f"character.{computer_runs.character(evening.teller, seat)}-enters", seat=seat)
    if first and setup.level == Level.MATCHED and game.secret_hands:
        evening.say("level.offer")
    if clock and (first or setup != asked_for):
        minutes, size = max(round(min(clock.left, clock.allowed) / 60), 1), len(setup.pack.families)
        evening.say("clock.set" if setup == asked_for else "clock.fitted", count=minutes, all=size)
        if setup != asked_for and evening.plan.own_pack:
            evening.say(
                "clock.these", families=[evening.teller.family(x.name, "one") for x in setup.pack.families]
            )
    full = evening.plan.whole_pack(setup.game, setup.real, evening.settings)
    if setup.real and set(setup.pack.families) < set(full.families):
        teller = replace(evening.narrator, match=Match(replace(setup, pack=full), None)).teller
        gone = [teller.family(row.name) for row in full.families if row.name not in setup.pack]
        evening.say("open.leave-out", families=gone)
    evening.tell(ReadOut(lambda teller: teller.opening()))
    sizes = game.sizes(setup)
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
    if f"open.manners-{setup.manners}" in wording and evening.people:
        evening.say(f"open.manners-{setup.manners}")
    for seat, level in setup.own_manners.items():
        if first and level != setup.manners and HouseRule.MANNERS in game.house_rules:
            evening.say("set.manners", level=level, who=seat)
    if first and evening.people:
        _warn(evening)
        evening.say("open.help")
    evening.tell(ReadOut(lambda teller: teller.events(evening.playing.opening)))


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


def resume(evening: Evening, match: Match, earlier_winners: tuple[str, ...]) -> None:
    evening.earlier_winners = earlier_winners
    evening.take_up(match, fresh=True)
    evening.say("open.resumed", title=evening.wording.phrase("game.title"), seats=match.game.seats)
    evening.tell(ReadOut(lambda teller: teller.score()))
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
