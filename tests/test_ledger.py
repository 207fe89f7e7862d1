"""What the table knows, and what follows from it."""

from tests.positions import ask, card, cards, position, refusal
from voicegame.games import events as e
from voicegame.games.knowledge.ledger import PILE, Ledger
from voicegame.packs.decks import built_in


def ledger(game, families, pile=0, **sizes):
    pack = built_in(game)
    return Ledger(pack.without({f.name for f in pack.families} - set(families.split())), sizes | {PILE: pile})


def three_hands():
    return ledger("happy-families", "bun chip dip", Alice=4, Ben=4, Kit=4)


def asked(seat, target, name, has):
    answer = e.Handed(target, seat, card(name)) if has else e.Missed(seat, target, card(name))
    return [e.Asked(seat, target, card(name), holds_part=True), answer]


def seen(book, seat):
    return set(book.known.holders[seat].seen)


def test_a_card_handed_over_is_followed_from_hand_to_hand():
    book = three_hands().after(asked("Alice", "Ben", "mr bun", True) + asked("Kit", "Alice", "mr bun", True))
    assert [seat for seat in book.holders if card("mr bun") in seen(book, seat)] == ["Kit"]
    assert [holder.size for holder in book.holders.values()] == [4, 3, 5, 0]


def test_an_asker_holds_part_of_the_family_but_not_the_card():
    alice = three_hands().after(asked("Alice", "Ben", "mr bun", False)).holders["Alice"]
    assert (alice.part, alice.lacks) == ({"bun"}, {card("mr bun")})


def test_a_privileged_ask_shows_no_part():
    book = three_hands().after([e.Asked("Alice", "Ben", card("mr bun"), holds_part=False)])
    assert not book.holders["Alice"].part


def test_a_card_that_all_but_one_lack_is_with_that_one():
    assert seen(three_hands().after(asked("Alice", "Ben", "mr bun", False)), "Kit") == {card("mr bun")}


def test_whoever_asks_for_three_of_a_family_holds_the_fourth():
    events = [x for name in ("mr bun", "mrs bun", "miss bun") for x in asked("Alice", "Ben", name, False)]
    assert seen(three_hands().after(events), "Alice") == {card("master bun")}


def test_a_hand_of_one_card_holds_only_the_family_it_asks_for():
    book = ledger("happy-families", "bun chip", Alice=1, Ben=3, Kit=4).after(
        asked("Alice", "Ben", "mr bun", False)
    )
    assert book.known.places(card("mr chip")) == ["Ben", "Kit"]


def test_what_cannot_be_true_is_not_allowed():
    book = three_hands().after(asked("Alice", "Ben", "mr bun", False))
    assert book.allows(*asked("Alice", "Kit", "mr bun", True))
    assert not book.allows(*asked("Alice", "Kit", "mr bun", False))
    assert not book.allows(*asked("Alice", "Ben", "mr bun", True))


def test_trying_events_leaves_the_ledger_as_it_was():
    book = three_hands()
    book.after([*asked("Alice", "Ben", "mr bun", True), e.Laid("Kit", "dip")])
    fresh = three_hands()
    assert (book.holders, book.in_play, book.denied) == (fresh.holders, fresh.in_play, fresh.denied)


def test_forgetting_a_fact_forgets_what_followed_from_it():
    book = three_hands().after([*asked("Alice", "Ben", "mr bun", False), e.Forgot(cards("mr bun"))])
    assert book.known.places(card("mr bun")) == ["Alice", "Ben", "Kit"]


def test_a_card_nobody_has_is_in_the_pool_until_someone_draws_unseen():
    book = ledger("animals", "cat dog", pile=4, Alice=2, Ben=2).after(asked("Alice", "Ben", "cat t", False))
    assert seen(book, PILE) == {card("cat t")}
    book = book.after([e.Drew("Ben", 1)])
    assert book.known.places(card("cat t")) == ["Ben", PILE]
    assert (book.denied["Alice"], book.denied["Ben"]) == ({card("cat t")}, set())


def test_whoever_asks_for_an_s_may_hold_the_other():
    book = ledger("animals", "ass cat", pile=2, Alice=3, Ben=3).after(asked("Alice", "Ben", "ass s", False))
    assert book.known.places(card("ass s")) == ["Alice", PILE]


def test_refused_forfeited_and_rude_asks_never_enter_it():
    hands = {"Alice": "all animals, cat c", "Ben": "cat a, dog d", "Kit": "dog"}
    match = position("animals", hands, "cat", manners="strict")
    refusal(match, ask("Alice", "cat a"))
    match.play(ask("Ben", "cat c"))
    match.play(ask("Kit", "dog o", please=False))
    assert not any(
        holder.seen or holder.lacks or holder.part for holder in match.game.ledger.holders.values()
    )
