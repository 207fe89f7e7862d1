"""Whatever a page offers can be done, and a game needs nothing else."""

import random

import pytest

from scripts.rigs.table import Table
from voicegame.games import blanks
from voicegame.host.views import phone, screen
from voicegame.loop import page_pictures
from voicegame.packs import decks

QUARTETS = (
    "Tools: saw, drill, hammer, spanner\nFruit: apple, pear, plum, fig\nPets: cat, dog, hamster, goldfish\n"
)
SIXES = "family,members\nLee,grandfather;grandmother;father;mother;son;daughter\nKay,\nO'Neill,\n"
WORDS = "mud\nsun\nball\nship\n"


def offered(page):
    """Each line that the page could send, with the card that it is for."""
    asks = page["ask"] or {"families": [], "players": []}
    ghosts = {card["name"] for group in page["cards"] for card in group["cards"] if card["ghost"]}
    wanted = [card for family in asks["families"] for card in family["cards"]]
    assert set(wanted) <= ghosts
    lines = [f"{player}, please may I have {card}" for card in wanted for player in asks["players"]]
    return [button["text"] for button in page["buttons"]] or lines


@pytest.mark.parametrize(
    ("game", "players", "deck", "choices"),
    [
        ("happy-families", "Score,Mr Bun,Please", QUARTETS, {}),
        ("happy-families", "Ada,Ben+Jo", SIXES, {"bots": 1}),
        ("happy-families", "Ada,Ben", None, {"draw": True, "length": "short"}),
        ("animals", "Ada,Ben", WORDS, {"spelling": True, "manners": "gentle"}),
        ("familou", "Ada,Ben", None, {"length": "short"}),
    ],
    ids=["quartets and awkward names", "sixes", "a pile", "words", "laying"],
)
def test_a_whole_game_by_touch_alone(tmp_path, game, players, deck, choices):
    if deck:
        (tmp_path / "deck.csv").write_text(deck)
        choices = choices | {"pack": lambda name: decks.read(name, tmp_path / "deck.csv"), "own_pack": True}
    t, chance = Table(game, players, phones=True, refereed=False, **choices), random.Random(1)
    pictures = page_pictures.pictures(game, t.evening.game.pack)
    for _ in range(400):
        if t.feed["over"]:
            break
        pages = {seat: phone.page(t.evening, seat, t.host.prompt, too_soon=True) for seat in t.evening.people}
        for seat, page in pages.items():
            held = [card for group in page["cards"] for card in group["cards"] if not card["ghost"]]
            assert len(held) == len(t.evening.game.table.hand(seat))
            assert all(card["picture"] in pictures for card in held)
            assert {x["text"] for x in page["buttons"]} == {*page["signs"], *page["lays"].values()}
        seat, line = chance.choice([(seat, line) for seat, page in pages.items() for line in offered(page)])
        before = t.host.prompt, len(t.evening.playing.steps)
        answer = t.touch(seat, line)
        assert (t.host.prompt, len(t.evening.playing.steps)) != before, (line, answer)
        assert "against the rules" not in answer
    assert screen.scene(t.evening)["ending"]["heading"].endswith("!")


def test_cards_that_the_table_has_not_named_are_neither_offered_nor_drawn():
    def pack(game):
        ours = decks.built_in(game)
        return blanks.padded(ours.without(row.name for row in ours.families[3:]), 7, ours.families[0].members)

    for game in ("happy-families", "familou"):
        t = Table(game, "Ada,Ben,Kit", pack=pack, own_pack=True, real=True, phones=True)
        page = phone.page(t.evening, "Ada", t.host.prompt)
        assert len(page["cards"] or screen.scene(t.evening)["rows"]) == 3
        assert len(page["ask"]["families"]) == 3 if page["ask"] else len(page["buttons"]) == 3 * 6 + 1
