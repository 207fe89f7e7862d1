"""Comings and goings, and a card that is lost: the game in hand goes on."""

import random

import pytest

from scripts.rigs.real_table import RealTable
from scripts.rigs.table import Table
from tests.positions import ask, hand, play, position, refusal
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.cards import WHOLE, Card
from voicegame.games.catalogue import GAMES
from voicegame.host.news import Quit
from voicegame.host.setup.choices import Saved
from voicegame.store import saves
from voicegame.store.autosave import Autosave

FOUR = "Alice,Ben,Tom,Kit"


def begun(game="happy-families", players=FOUR, moves=4, **choices):
    t = Table(game, players, **choices)
    while moves > 0 or t.feed["awaits"] != "move":
        t.play_well()
        moves -= 1
    return t


def real(game="happy-families", players=FOUR):
    t = Table(game, players, real=True)
    t.type({"animals": "Alice starts", "familou": "I play deer 3"}.get(game, "score"))
    if game != "familou":
        t.type(
            f"Ben, please may I have {'the dog picture' if game == 'animals' else 'Mr Bun'}", "not at home"
        )
    return t


def held(t):
    return sorted(card for cards in t.feed["hands"].values() for card in cards)


def to_the_end(t):
    while not t.feed["over"]:
        assert t.feed["turn"] not in (*t.evening.game.gone, *t.evening.game.absent)
        t.play_well()
    return t


def resumed(t):
    keeper = Autosave(None)
    keeper.keep(t.evening)
    keeper.close()
    save, match, winners = saves.last_unfinished()
    save.close()
    again = Table()
    again._note(again.host.start(Saved(match, winners), resume=True))
    return again


@pytest.mark.parametrize("game", GAMES)
def test_a_leavers_cards_go_round_and_the_game_is_saved_undone_and_played_out(game):
    t = begun(game, length="short", hand_size=3 if game == "familou" else None)
    before, toms = t.position, t.hand("Tom")
    t.type("Tom is leaving")
    assert (t.hand("Tom"), t.evening.games) == ([], 1)
    laid = [family for families in t.feed.get("sets", {}).values() for family in families]
    assert all(card in held(t) or any(family in card for family in laid) for card in toms)
    assert resumed(t).position == t.position
    t.type("undo")
    assert t.position == before
    t.type("Tom has to go to bed")
    assert "Tom" not in to_the_end(t).feed["winners"]
    t.type("play again")
    assert set(t.feed["hands"]) == {"Alice", "Ben", "Kit"}


@pytest.mark.parametrize("game", ["happy-families", "animals"])
def test_each_hears_only_their_own_share_and_it_is_shuffled(game):
    firsts = set()
    for seed in range(4):
        t = begun(game, seed=seed, moves=0, refereed=False, phones=True)
        rules, teller = t.evening.game, t.evening.teller
        toms, before = rules.table.hand("Tom"), {seat: rules.table.hand(seat) for seat in rules.seats}
        t.type("Tom is leaving")
        aloud = " ".join(line.text for line in t.reply.lines if t.evening.aloud(line.to))
        assert not any(teller.family(card.family, "one").lower() in aloud.lower() for card in toms)
        shares = {x.seat: x.cards for x in t.evening.playing.steps[-1].events if isinstance(x, e.Received)}
        assert sorted(card for cards in shares.values() for card in cards) == sorted(toms)
        for seat, cards in shares.items():
            assert sorted(rules.table.hand(seat)) == sorted([*before[seat], *cards])
            assert teller.line("event.Received", seat, seat=seat, cards=cards) in t.reply.lines
        assert not any(holder.seen for holder in rules.ledger.holders.values())
        firsts.add(toms.index(shares["Kit"][0]))
    assert len(firsts) > 1


@pytest.mark.parametrize("way", ["type", "say"])
@pytest.mark.parametrize("table", [begun, real])
def test_nobody_can_ask_an_empty_chair(table, way):
    t = table()
    if way == "say":
        assert t.say("tom is leaving") == "Is Tom leaving the game?"
    getattr(t, way)("yes" if way == "say" else "Tom is leaving")
    before = t.position
    assert getattr(t, way)("Tom please may I have Mrs Dip") == "Tom has left the table."
    assert t.position == before


def test_a_spoken_leaving_that_is_not_confirmed_changes_nothing():
    t = real()
    t.say("tom is leaving", "no")
    assert t.evening.game.seats == tuple(FOUR.split(","))


@pytest.mark.parametrize(
    ("game", "players", "line"),
    [
        ("happy-families", "Alice,Ben,Tom", "Tom is leaving"),  # between two, no ask could miss
        ("familou", "Alice,Tom", "Tom is leaving"),
        ("animals", FOUR, "Tom is leaving, let the computer play for him"),
    ],
)
def test_a_computer_takes_over_when_it_is_needed_or_asked_for(game, players, line):
    t = begun(game, players, length="short")
    assert "The computer will play that hand" in t.type(line)
    assert resumed(t).evening.game.absent == ["Tom"]
    to_the_end(t).type("play again")
    assert "Tom" not in t.feed["hands"]
    assert not t.evening.game.too_few(t.evening.game.setup)


def test_the_last_two_with_real_cards_are_told_the_ways_on_and_the_last_person_quits():
    t = real(players="Alice,Ben")
    before = t.position
    assert "nobody to play with" in t.type("Ben is leaving")
    assert t.position == before
    assert "saved" in begun(players="Alice").type("I'm leaving")


def test_who_is_leaving_is_asked_and_never_guessed():
    t = begun()
    assert t.type("I have to go") == "Who is leaving?"
    t.type("Kit")
    assert t.evening.game.gone == ["Kit"]


def test_a_ruling_from_before_the_cards_went_round_stands():
    t = real()
    t.type("Tom is leaving")
    before = t.position
    assert "must stand" in t.type("I had it after all")
    assert t.position == before


def test_families_laid_by_a_leaver_stay_down_and_win_nothing():
    match = position("happy-families", {"Alice": "mr bun", "Ben": "bun", "Tom": "dip, soot", "Kit": "chip"})
    play(match, m.Leave("Tom"), *(ask("Ben", f"{member} bun") for member in ("mrs", "master", "miss")))
    assert match.game.report()["sets"] == {
        "Alice": ["bun"],
        "Ben": [],
        "Kit": ["chip"],
        "Tom": ["soot", "dip"],
    }
    assert refusal(match, ask("Tom", "dip")) == "gone"
    assert (match.game.part, match.game.counters["Tom"]) == (2, 0)


def test_in_part_two_whole_families_go_round_in_the_open():
    match = position("happy-families", {"Alice": "bun", "Ben": "chip", "Tom": "dip, soot"})
    events = match.play(m.Leave("Tom", (Card("dip", WHOLE), Card("soot", WHOLE))))
    assert events[1:] == [e.Inherited("Alice", "dip"), e.Inherited("Ben", "soot")]
    assert hand(match, "Ben") == {Card("chip", WHOLE), Card("soot", WHOLE)}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("table", [begun, real])
def test_a_partner_shares_at_once_and_either_may_leave(game, table):
    t = table(game, "Alice,Ben,Tom")
    before = t.position
    assert "Zoë" in t.type("Zoë is joining Tom")
    assert (t.position, resumed(t).evening.parser.parse("Zoë").name) == (before, "Tom")
    t.type("Tom is leaving")
    assert (tuple(t.feed["hands"]), t.hand("Zoë")) == (("Alice", "Ben", "Zoë"), before["hands"]["Tom"])
    t.type("undo")
    assert (t.position, t.evening.game.sitting("Tom")) == (before, ("Tom", "Zoë"))
    t.type("Zoë is leaving")
    assert (t.position, t.evening.game.setup.teams) == (before, {})


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_takes_a_computers_seat(game):
    t = begun(game, "Alice,Ben", bots=1)
    before = t.position
    t.type("Aunt Jo is joining")
    assert (t.hand("Aunt Jo"), t.evening.game.computers) == (before["hands"]["Robin"], set())
    assert resumed(t).people == ["Alice", "Ben", "Aunt Jo"]
    t.type("undo")
    assert (t.position, t.evening.game.computers) == (before, {"Robin"})
    t.type("can Ruth play too?", "play again")
    assert set(t.evening.people) == {"Alice", "Ben", "Ruth"}


@pytest.mark.parametrize("game", GAMES)
def test_with_real_cards_a_newcomer_has_a_partner_and_then_a_seat(game):
    t = real(game, "Alice,Ben,Tom")
    assert t.say("[unk] is joining") == "Who is joining? Say just the name."
    assert "next deal" in t.say("ruth", "yes")
    t = resumed(t)
    t.type("play again")
    assert (set(t.feed["hands"]), t.evening.game.setup.teams) == ({"Alice", "Ben", "Tom", "Ruth"}, {})


def test_at_a_full_table_she_goes_on_sharing():
    t = real("familou")
    t.type("Ruth is joining", "play again")
    assert (len(t.feed["hands"]), t.evening.parser.parse("Ruth").kind) == (4, "name")


@pytest.mark.parametrize(("answer", "seats"), [("open hands", 4), ("phones", 4), ("one team", 3)])
def test_nobody_is_given_a_secret_hand_that_only_the_loudspeaker_could_read(answer, seats):
    t = begun(players="Alice", refereed=False)
    t.type("Ruth is joining")
    assert t.evening.game.sitting("Alice") == ("Alice", "Ruth")
    assert "can't keep" in t.type("play again")
    t.type(answer)
    assert len(t.feed["hands"]) == seats


@pytest.mark.parametrize("line", ["Ben is joining", "who is joining", "nobody is joining", "quit is joining"])
def test_only_a_new_name_is_seated(line):
    t = begun()
    t.type(line)
    assert t.evening.game.setup == t.evening.playing.setup


def test_coming_back():
    t = begun()
    t.type("Tom is leaving", "Tom is back", "play again")
    assert set(t.feed["hands"]) == set(FOUR.split(","))
    t = begun(players="Alice,Ben,Tom")
    t.type("Tom is leaving", "Tom is back")
    assert (t.evening.game.computers, t.evening.game.absent) == (set(), [])


def test_between_games_the_result_stands_and_the_next_deal_changes():
    t = begun()
    t.type("finish the game")
    winners = t.feed["winners"]
    t.type("Tom is leaving", "Ruth is joining")
    assert t.feed["winners"] == winners
    t.type("play again")
    assert set(t.feed["hands"]) == {"Alice", "Ben", "Kit", "Ruth"}


@pytest.mark.parametrize(
    ("game", "line", "family"),
    [
        ("happy-families", "Mr Dip is missing", "dip"),
        ("animals", "we've lost the goat's G", "goat"),
        ("familou", "we can't find owl two", "owl"),
    ],
)
def test_a_missing_card_takes_out_its_family_and_nothing_else(game, line, family):
    t = begun(game)
    before, cards = t.position, held(t)
    t.type(line)
    assert {card for card in cards if family not in card} <= set(held(t))
    assert (t.feed["turn"], any(family in card for card in held(t))) == (before["turn"], False)
    assert resumed(t).position == t.position
    t.type("undo")
    assert t.position == before
    t.type(line, "play again")
    assert family not in t.evening.game.pack


def test_spoken_a_loss_is_checked_and_the_real_game_keeps_its_record():
    t = real()
    t.say("tom please may i have mr soot", "here you are", "thank you")
    assert t.say("we have lost mr dip") == "Take the Dip family out of this game?"
    assert "play on" in t.say("yes")
    assert (t.state, t.hand("Ben"), t.evening.game.lost) == (("Ben", "move"), ["mr soot"], ["dip"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_typed_real_table_ends_rightly_through_goings_and_losses(game, seed):
    table = RealTable(game, 4, seed, upheavals=0.1 if game == "familou" else 0.04).play()
    assert table.game.gone or table.game.lost
    assert table.agrees


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_comings_and_goings_can_be_undone_to_the_deal(seed):
    chance, t = random.Random(seed), Table("happy-families", FOUR, bots=1, length="short", seed=seed)
    start = t.position
    for _ in range(25):
        name = chance.choice(["Tom", "Kit", "Ruth", "Robin"])
        lines = [f"{name} is leaving", f"{name} is joining", f"{name} is joining Ben", "Mr Bun is lost"]
        t.type(chance.choice(lines)) if chance.random() < 0.4 else t.feed["over"] or t.play_well()
    while "nothing to take back" not in t.type("undo"):
        pass
    assert (t.position, t.evening.game.setup) == (start, t.evening.playing.setup)


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("I lost Mrs Dip", "Take the Dip family out"),
        ("Goodnight Tom", "Is Tom leaving"),
        ("play with a pile", "Leave this"),
    ],
)
def test_a_typed_line_that_may_not_mean_so_much_is_checked(line, question):
    t = begun()
    before = t.position
    assert question in t.type(line)
    t.type("no")
    assert (t.position, Quit() in t.reply.news) == (before, False)


def test_a_waiting_ask_is_said_to_be_withdrawn():
    assert "Please ask again" in real().type("Alice, please may I have Mr Dip", "Tom is leaving")


def test_two_come_or_go_together_and_a_computers_hand_can_go_round_after_all():
    t = begun("animals")
    t.type("Tom and Kit are leaving", "Jo and Ted are joining", "play again")
    assert set(t.feed["hands"]) == {"Alice", "Ben", "Jo", "Ted"}
    t = begun(players="Alice,Ben,Tom")
    t.type("Tom is leaving", "deal them round")
    assert (t.evening.game.gone, t.evening.game.absent) == (["Tom"], [])
    assert t.type("I'm missing a card") == "Which card is missing?"


@pytest.mark.parametrize("opening", ["Host,", "um"])
def test_a_word_to_the_host_is_no_part_of_a_newcomers_name(opening):
    t = Table("happy-families", "Alice,Ben,Kit", real=True)
    t.type(f"{opening} Ruth is joining Ben")
    assert "Ruth" in t.public
    assert not any(word in t.public for word in ("Host", "Um"))
