"""Please and thank-you, step by step."""

import pytest

from tests.positions import ask, card, hand, play, position, refusal
from voicegame.games import events as e
from voicegame.games import moves as m

HANDS = {"Alice": "mr bun, mr chip", "Ben": "miss bun, chip, mr dip", "Kit": "mrs bun, master bun, dip"}
MRS_BUN = card("mrs bun")
HIT, NEXT = ask("Kit", "mrs bun"), ask("Ben", "miss bun")
SETTLINGS = [m.Claim(please=False), m.Waive(), m.Lapse()]


def table(hands=HANDS, manners="strict", **rules):
    return position("happy-families", hands, manners=manners, **rules)


def awaits(match):
    return match.game.awaits, match.game.awaited


@pytest.fixture
def owing():
    """Alice has just had Mrs Bun from Kit."""
    match = table()
    match.play(HIT)
    return match


@pytest.mark.parametrize("name", ["mrs bun", "miss bun"])
def test_without_please_there_is_no_answer_and_the_player_asked_has_the_turn(name):
    match = table()
    before = match.game.report()
    assert match.play(ask("Kit", name, please=False)) == [e.Rude("Alice", "Kit", card(name))]
    assert (match.game.report(), match.game.turn) == (before, "Kit")


def test_the_receiver_holds_the_card_and_owes_thanks(owing):
    assert MRS_BUN in hand(owing, "Alice")
    assert awaits(owing) == ("thanks", "Alice")
    assert owing.play(m.Thank()) == [e.Thanked("Alice")]
    assert awaits(owing) == ("move", "Alice")


def test_a_miss_needs_no_thanks():
    match = table()
    match.play(ask("Kit", "miss bun"))
    assert awaits(match) == ("move", "Kit")


@pytest.mark.parametrize("instead", [NEXT, m.Lapse()])
def test_another_ask_or_the_grace_passing_forgets_the_thanks(owing, instead):
    assert owing.play(instead) == [e.Unthanked("Alice", "Kit")]
    assert awaits(owing) == ("claim", "Kit")
    assert refusal(owing, m.Thank()) == "too-late"


def test_an_illegal_ask_does_not_forget_the_thanks(owing):
    assert refusal(owing, ask("Ben", "mr dip")) == "no-part"
    assert awaits(owing) == ("thanks", "Alice")


def test_the_giver_may_claim_unprompted(owing):
    assert owing.play(m.Claim())[-1] == e.TakenBack("Alice", "Kit", MRS_BUN)


def test_once_thanks_are_given_a_claim_is_refused(owing):
    owing.play(m.Thank())
    assert refusal(owing, m.Claim()) == "no-claim"


def test_a_claim_returns_the_card_and_the_turn_and_drops_the_held_ask(owing):
    play(owing, NEXT, m.Claim())
    assert MRS_BUN in hand(owing, "Kit") - hand(owing, "Alice")
    assert awaits(owing) == ("thanks", "Kit")
    owing.play(m.Thank())
    assert awaits(owing) == ("move", "Kit")
    assert NEXT.card in hand(owing, "Ben")


def test_the_giver_owes_thanks_on_the_same_terms(owing):
    assert play(owing, m.Claim(), m.Lapse()) == [e.Unthanked("Kit", "Alice")]
    play(owing, m.Claim(), m.Thank())
    assert MRS_BUN in hand(owing, "Alice")
    assert awaits(owing) == ("move", "Alice")


@pytest.mark.parametrize("settling", SETTLINGS)
def test_a_rude_or_waived_claim_leaves_card_and_turn_with_the_receiver(owing, settling):
    play(owing, m.Lapse(), settling)
    assert MRS_BUN in hand(owing, "Alice")
    assert awaits(owing) == ("move", "Alice")
    assert refusal(owing, m.Claim()) == "no-claim"


@pytest.mark.parametrize("settling", SETTLINGS)
def test_the_held_ask_is_then_played(owing, settling):
    assert play(owing, NEXT, settling)[-1] == e.Handed("Ben", "Alice", NEXT.card)
    assert awaits(owing) == ("thanks", "Alice")


def test_a_held_ask_still_needs_its_please(owing):
    events = play(owing, ask("Ben", "miss bun", please=False), m.Waive())
    assert events[-1] == e.Rude("Alice", "Ben", NEXT.card)


def test_a_held_ask_is_dropped_if_settling_ends_the_askers_turn():
    hands = {"Alice": "all animals, cat", "Ben": "cow w", "Kit": "cat t, cow"}
    match = position("animals", hands, manners="strict")
    events = play(match, ask("Kit", "cat t"), ask("Ben", "cow w"), m.Waive())
    assert events[1:] == [e.Laid("Alice", "cat"), e.Out("Alice")]
    assert awaits(match) == ("move", "Ben")


def test_a_family_and_an_empty_hand_wait_for_the_thanks():
    match = table({"Alice": "bun", "Ben": "mr chip", "Kit": "mrs bun", "Sam": "chip"})
    assert match.play(HIT)[-1] == e.Handed("Kit", "Alice", MRS_BUN)
    since = len(match.game.history)
    assert match.play(m.Thank())[1:] == [e.Laid("Alice", "bun"), e.Out("Alice"), e.Out("Kit")]
    assert not match.game.plays_on("Alice", since)  # so an ask in the same breath is dropped


def test_an_ask_in_the_breath_that_ends_part_one_is_dropped():
    match = table({"Alice": "bun, dip", "Kit": "mrs bun, chip"})
    match.play(HIT)
    since = len(match.game.history)
    match.play(m.Thank())
    assert (match.game.part, match.game.turn) == (2, "Alice")
    assert not match.game.plays_on("Alice", since)


def test_the_card_that_would_complete_a_family_can_be_taken_back():
    match = table({"Alice": "bun", "Kit": "mrs bun"})
    play(match, HIT, m.Lapse(), m.Claim(), m.Thank())
    assert (match.game.laid, hand(match, "Kit"), match.game.turn) == ({}, {MRS_BUN}, "Kit")


def test_manners_hold_in_part_two_and_the_win_waits_for_the_thanks():
    match = table({"Alice": "bun, dip", "Kit": "chip"})
    match.play(ask("Kit", "chip", please=False))
    assert awaits(match) == ("move", "Kit")
    play(match, ask("Alice", "bun"), m.Thank(), ask("Alice", "dip"))
    assert not match.game.over
    assert match.play(m.Thank())[-1] == e.Ended(("Kit",))


def test_gentle_manners_remind_and_cost_nothing():
    match = table(manners="gentle")
    assert e.Reminded("Alice", "please") in match.play(ask("Kit", "mrs bun", please=False))
    assert refusal(match, m.Claim()) == "no-claim"
    assert e.Reminded("Alice", "thanks") in match.play(NEXT)
    assert e.Reminded("Alice", "thanks") not in play(match, m.Thank(), ask("Ben", "mrs chip"))
    assert {MRS_BUN, NEXT.card} <= hand(match, "Alice")


def test_with_manners_off_nothing_is_said():
    match = table(manners="off")
    play(match, ask("Kit", "mrs bun", please=False), NEXT)
    assert [type(event) for event in match.game.history] == [e.Asked, e.Handed] * 2


def test_a_player_may_have_a_level_of_their_own():
    match = table(own_manners={"Kit": "gentle"})
    play(match, ask("Kit", "mrs bun", please=False), ask("Alice", "mr bun", please=False))
    assert card("mr bun") in hand(match, "Kit")
    assert awaits(match) == ("move", "Kit")


def test_a_gentle_givers_claim_needs_no_please():
    match = table(own_manners={"Kit": "gentle"})
    play(match, HIT, m.Claim(please=False))
    assert MRS_BUN in hand(match, "Kit")


def test_easing_a_players_manners_lets_them_off_the_thanks_owed(owing):
    owing.play(m.SetManners("gentle", "Alice"))
    assert awaits(owing) == ("move", "Alice")
    assert owing.game.manners == {"Alice": "gentle", "Ben": "strict", "Kit": "strict"}
