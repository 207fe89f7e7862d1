"""The printed rules and our rulings."""

from random import Random

import pytest

from tests.positions import card, cards, hand, lay, play, position, refusal, shuffled
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.catalogue import GAMES
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.packs.decks import built_in


def table(pile="", hand_size=None, **hands):
    return position("familou", hands, pile, hand_size=hand_size)


def lay_all(match, names):
    return play(match, *map(m.Lay, cards(names)))


def wolves(events):
    return [event.count for event in events if isinstance(event, e.WolfCame)]


@pytest.fixture
def match():
    return table(
        "deer, owl, fox", 4, Alice="deer 3, deer 6, owl 1, fox 1", Ben="deer 1, deer 2, deer 4, owl 6"
    )


@pytest.fixture
def nearly():
    """Alice can finish the deer, then the owls, and then start the foxes."""
    match = table(
        "mouse",
        Alice="deer 1, deer 3, deer 5, owl 2, owl 4, deer 6, owl 6, fox 1",
        Ben="deer 2, deer 4, owl 1, owl 3, owl 5, fox",
        hand_size=3,
    )
    lay_all(match, "deer 1, deer 2, deer 3, deer 4, deer 5, owl 1, owl 2, owl 3, owl 4, owl 5")
    return match


def test_the_pack_is_seven_families_numbered_one_to_six():
    families = built_in("familou").families
    assert " ".join(family.name for family in families) == "deer mouse rabbit fox owl hedgehog squirrel"
    assert {family.members for family in families} == {tuple("123456")}
    assert (GAMES["familou"].most_seats, GAMES["familou"].lone_bots) == (4, 1)


@pytest.mark.parametrize(("seats", "chosen", "size"), [(2, None, 6), (3, None, 5), (4, None, 4), (4, 3, 3)])
def test_hands_are_dealt_and_refilled_to_the_same_size(seats, chosen, size):
    match = shuffled("familou", seats, Random(1), hand_size=chosen)
    assert [len(dealt) for dealt in match.deal.hands.values()] == [size] * seats
    match.play(match.game.choices("Alice")[0])
    assert (len(hand(match, "Alice")), match.game.table.pile) == (size, 41 - seats * size)


def test_the_table_may_pick_who_starts_until_the_first_lay(match):
    assert match.game.turn == "Alice"
    play(match, m.Start("Ben"), lay("deer 4"))
    assert refusal(match, m.Start("Ben")) == "started"


def test_every_hand_may_be_known(match):
    assert match.game.view("Ben").hands["Alice"] == cards("deer 3, deer 6, fox 1, owl 1")


@pytest.mark.parametrize("number", [3, 6])
def test_any_card_starts_a_family_and_the_turn_ends_with_a_draw(match, number):
    assert match.play(lay(f"deer {number}")) == [
        e.Played("Alice", card(f"deer {number}"), number, number),
        e.Drew("Alice", 1),
        e.Took("Alice", cards("deer 5")),
    ]
    assert match.game.turn == "Ben"


@pytest.mark.parametrize(("name", "row"), [("deer 2", (2, 3)), ("deer 4", (3, 4))])
def test_a_run_grows_at_either_end(match, name, row):
    lay_all(match, f"deer 3, {name}")
    assert match.game.rows == {"deer": row}


@pytest.mark.parametrize(
    ("name", "reason"),
    [("deer 1", "gap"), ("deer 3", "down"), ("owl 1", "not-held"), ("deer 7", "no-such-card")],
)
def test_an_illegal_card_is_refused_with_the_reason_at_no_cost(match, name, reason):
    match.play(lay("deer 3"))
    assert refusal(match, lay(name)) == reason


def test_a_run_does_not_wrap_round(match):
    match.play(lay("deer 6"))
    assert refusal(match, lay("deer 1")) == "gap"


def test_you_must_lay_if_you_can(match):
    assert refusal(match, m.Pass()) == "must-lay"


def test_a_sixth_card_earns_an_extra_play_which_chains_and_comes_before_the_refill(nearly):
    assert nearly.play(lay("deer 6"))[-1] == e.FamilyHome("deer", 1)
    assert nearly.play(lay("owl 6"))[-1] == e.FamilyHome("owl", 2)
    assert (nearly.game.awaits, nearly.game.turn) == ("extra", "Alice")
    assert e.Drew("Alice", 3) in nearly.play(lay("fox 1"))
    assert (nearly.game.awaits, nearly.game.turn) == ("move", "Ben")


def test_the_extra_play_may_be_passed_without_a_wolf(nearly):
    assert e.Drew("Alice", 1) in play(nearly, lay("deer 6"), m.Pass())
    assert (nearly.game.wolf, nearly.game.turn) == (0, "Ben")


def test_the_extra_play_is_not_offered_when_nothing_can_be_laid():
    match = table(Alice="deer 1, deer 3, deer 5, deer 6, owl 6", Ben="deer 2, deer 4, owl")
    lay_all(match, "deer 1, deer 2, deer 3, deer 4, deer 5, owl 1, deer 6")
    assert (match.game.awaits, match.game.turn, match.game.wolf) == ("move", "Ben", 0)


def test_a_stuck_player_turns_a_wolf_unasked_and_does_not_draw():
    match = table("deer", 2, Alice="deer 1, deer 2", Ben="deer 6")
    assert match.play(lay("deer 1"))[-2:] == [e.Stuck("Ben", cards("deer 2")), e.WolfCame(1)]
    assert (hand(match, "Ben"), match.game.turn) == ({card("deer 6")}, "Alice")


def test_an_empty_hand_is_skipped_with_no_wolf_and_play_outlasts_the_pile():
    match = table(Alice="deer 1", Ben="deer")
    lay_all(match, "deer 1, deer 2, deer 3")
    assert (match.game.turn, match.game.wolf) == ("Ben", 0)


def test_the_last_draw_takes_what_is_left():
    match = table("deer 6", 4, Alice="deer 1", Ben="deer")
    assert e.Drew("Alice", 1) in match.play(lay("deer 1"))


def test_all_seven_families_win_for_everyone():
    pack = built_in("familou")
    match = table(Alice=", ".join(family.name for family in pack.families), Ben="")
    events = play(match, *map(m.Lay, pack.cards))
    assert events[-2:] == [e.FamilyHome("squirrel", 7), e.Ended(("Alice", "Ben"))]


def test_the_sixth_wolf_wins():
    match = table(Alice="deer", Ben="deer 6", Kit="deer 5")
    lay_all(match, "deer 1, deer 2")
    assert (match.game.wolf, match.game.over) == (4, False)
    events = match.play(lay("deer 3"))
    assert (wolves(events), events[-1]) == ([5, 6], e.Ended(()))


def test_five_wolves_do_not_spoil_a_win():
    match = table(Alice="deer, owl", Ben="deer 6")
    lay_all(match, "deer 1, owl 1, deer 2, deer 3, deer 4, deer 5, deer 6, owl 2, owl 3, owl 4, owl 5, owl 6")
    assert (match.game.wolf, match.game.winners) == (5, ("Alice", "Ben"))


def test_if_nobody_can_lay_the_remaining_wolves_come_at_once():
    match = table("deer", 1, Alice="deer 6, deer 1", Ben="deer 2")
    events = match.play(lay("deer 6"))
    assert e.Doomed() in events
    assert (wolves(events), events[-1]) == ([1, 2, 3, 4, 5, 6], e.Ended(()))


def test_finishing_early_has_no_winner(match):
    assert match.play(m.Finish()) == [e.Ended((), early=True)]


@pytest.mark.parametrize(
    ("lays", "wolves", "won"), [(5, 0, False), (6, 0, True), (6, 1, False), (7, 1, True), (13, 2, False)]
)
def test_when_time_is_up_the_team_wins_if_it_is_ahead_of_the_wolf(lays, wolves, won):
    match = Match(Setup("familou", built_in("familou"), ("Jo", "Sam"), real=True), None)
    for one in match.game.pack.cards[:lays]:
        match.play(m.Lay(one))
    match.game.wolf = wolves
    assert match.play(m.TimeUp()) == [e.Ended(("Jo", "Sam") if won else (), early=True)]
