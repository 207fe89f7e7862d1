"""A few of the fuzzer's evenings. scripts/fuzz.py runs many."""

import pytest

from scripts.rigs.fuzzer import TABLES, Fuzzed, evening_of_anything
from voicegame.host import prompting
from voicegame.host.table import secrecy

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(len(TABLES) + 12))
def test_anything_may_be_said_at_any_time(seed):
    evening_of_anything(seed)


@pytest.mark.parametrize(
    ("owner", "name", "fault", "complaint"),
    [
        (secrecy, "aloud", lambda *_: True, "private line"),
        (
            prompting,
            "prompt",
            lambda evening, again=False: evening.say("hand.only", cards=evening.game.table.hand("Kit")),
            "told to the table",
        ),
        ("voicegame.games.table.DealtTable", "hand", lambda table, seat: table._hands[seat][1:], "missing"),
        ("voicegame.host.moves.doubts", "make", lambda *_, **__: None, "not end"),
        ("voicegame.store.saves", "_batch", lambda *_: b"", "resume"),
    ],
    ids=["spoken", "addressed", "cards", "ending", "saving"],
)
def test_the_fuzzer_finds_a_fault_that_is_put_there(monkeypatch, owner, name, fault, complaint):
    monkeypatch.setattr(*((f"{owner}.{name}",) if isinstance(owner, str) else (owner, name)), fault)
    monkeypatch.setattr("scripts.rigs.fuzzer.LONGEST_GAME", 150)
    with pytest.raises(AssertionError, match=complaint):
        evening_of_anything(3, lines=40)


@pytest.mark.parametrize("seed", range(6))
def test_a_table_that_has_swapped_its_names_plays_as_one_that_was_dealt_under_them(seed):
    """So nothing takes a seat for its name. Each seat's key is the name of another."""
    game, real = ["happy-families", "animals", "familou"][seed % 3], seed % 6 > 2
    choices = {"game": game, "length": "short", "real": real, "phones": True}
    plain, swapped = (Fuzzed(seed, players=x, **choices) for x in ("Alice,Ben,Kit", "Ben,Kit,Alice"))
    swapped.type("rename Alice to Ruth", "rename Ben to Alice", "rename Kit to Ben", "rename Ruth to Kit")
    for t in (plain, swapped):
        t.evening.chance = lambda purpose="", t=t: type(t.chance)(f"{t.evening.games} {purpose}")
        t.evening.used.clear()
        t.type("score")
    for _ in range(60):
        line = plain.an_input()
        plain.do(*line), swapped.do(*line)
        assert swapped.feed == plain.feed, "\n".join(plain.transcript)
        assert swapped.pages()[1] == plain.pages()[1]
        assert swapped.pages()[0]["scene"] | {"happened": 0} == plain.pages()[0]["scene"] | {"happened": 0}
