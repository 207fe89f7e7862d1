"""A please that is refused, coached, begged or parted from its card."""

import pytest

from tests.overheard import table
from tests.quarrelling import dealt


@pytest.mark.parametrize(
    "refusal", ["I'm not saying please", "I never say please", "No please for you", "You don't get a please"]
)
def test_refusing_to_say_please_is_not_saying_it(refusal):
    assert "no please" in table().type(f"Ada, may I have Mr Dip? {refusal}")


@pytest.mark.parametrize(
    ("lines", "ruled"),
    [
        (["Ada, please may I have", "Mr Dip", "Ada"], False),
        (["Ada, please may I have, um", "Mr Dip, Ada"], False),
        (["Ada, may I have", "Mr Dip"], True),
        (["please may I have some juice", "Ada, Mr Dip"], True),
        (["Ada, please may I have", "Ada, give me Mr Dip"], True),
    ],
)
def test_an_ask_that_breaks_off_keeps_its_please_for_the_card_that_ends_it(lines, ruled):
    assert ("no please" in table().type(*lines)) is ruled


@pytest.mark.parametrize(
    "line",
    [
        "Ada, it's may I have Mr Dip please",
        "Say: Ada, may I have Mr Dip, please",
        "ask Ada for Mr Dip, darling",
        "now ask Ada for Mr Dip, and remember to say please",
    ],
)
def test_words_that_a_player_is_told_to_say_are_not_played_unasked(line):
    t = table()
    t.type(line)
    assert not t.host.evening.playing.steps


@pytest.mark.parametrize(
    "plea", ["oops sorry, please", "I forgot, can I try again?", "can I have another go"]
)
def test_a_plea_for_another_try_is_put_to_the_table(plea):
    t = table()
    assert t.type("Ada, give me Mr Dip", plea).endswith("Shall we let Leo off?")
    t.type("go on then")
    assert t.state == ("Leo", "move")


def test_a_typed_ask_that_breaks_off_is_asked_for_its_card_and_keeps_its_player():
    t = dealt()
    assert t.type("Ben, please may I have") == "Which card?"
    t.type("Mrs Dip")
    assert "mrs dip" in t.hand("Alice")


@pytest.mark.parametrize(
    "lines", [("Ben, please", "can I have Mrs Dip"), ("Ben, can I have", "Mrs Dip, please")]
)
def test_an_ask_may_be_typed_in_two_halves(lines):
    t = dealt()
    t.type(*lines)
    assert "mrs dip" in t.hand("Alice")
