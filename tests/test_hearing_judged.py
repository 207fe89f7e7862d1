"""From weighted readings to a verdict, and to how long the ear waits."""

import pytest

from voicegame.language.intents import Expect
from voicegame.language.parser import Parser
from voicegame.language.phrase_lists import wide_list
from voicegame.packs.decks import built_in
from voicegame.understand import end_of_speech
from voicegame.understand.arbiter import understand
from voicegame.understand.context import Context
from voicegame.understand.heard import Heard

NAMES = {"Alice": [], "Ben": [], "Kit": []}
FAMILIES, ANIMALS = (Parser(game, built_in(game), NAMES) for game in ("happy-families", "animals"))


def verdict(guesses, expect="move", parser=FAMILIES):
    return understand(Heard(list(guesses.items())), Context(parser, Expect(expect)))


def test_weights_are_summed_by_meaning():
    found = verdict({"ben can i have mr dip": 0.4, "ben may i have mr dip": 0.3, "ben give me mr dip": 0.3})
    assert found.sure
    assert found.intent.please is False


def test_only_the_doubtful_part_is_questioned():
    family = verdict({"ben mr bun please": 1.0})
    assert (family.families, family.members, family.confirm) == (("bun", "bung"), (), False)
    member = verdict({"ben mr dip please": 0.6, "ben master dip please": 0.4})
    assert (member.families, member.members, member.confirm) == ((), ("mr", "master"), False)
    both = verdict({"ben mr dip please": 0.6, "ben master chip please": 0.4})
    assert (both.families, both.members, both.confirm) == ((), (), True)
    name = verdict({"ben mr dip please": 0.6, "kit mr dip please": 0.4})
    assert (name.sure, name.intent.name, name.likely_name) == (True, None, "Ben")


@pytest.mark.parametrize(
    "guesses",
    [
        {"ben can i have mr dip": 0.9, "ben can i have mr dip please": 0.1},
        {"ben [unk] can i have mr dip": 1.0},
        {"mr dip": 1.0},
    ],
)
def test_a_please_that_may_have_been_said_is_not_ruled_on(guesses):
    intent = verdict(guesses).intent
    assert (intent.kind, intent.please) == ("ask", None)


def test_a_thank_you_that_may_have_been_said_counts_only_when_awaited():
    guesses = {"can you": 0.98, "thank you": 0.02}
    assert verdict(guesses, "thanks").intent.thanks
    assert not verdict(guesses, "move").intent.thanks


def test_a_garbled_ask_gets_a_prompt_and_talk_gets_none():
    assert verdict({"ben please may i have mrs [unk]": 1.0}).intent.kind == "unclear"
    assert verdict({"ben please may i have some [unk]": 1.0}).intent.kind == "none"
    assert verdict({"i think ben has mrs bun": 0.99, "ben mrs bun": 0.01}).intent.kind == "none"
    assert not verdict({"pass the chips please ben": 1.0}).sure


@pytest.mark.parametrize(
    "guesses",
    [
        {"please may i have a [unk]": 0.95, "please may i have miss soot": 0.05},
        {"don't ask for master bones": 0.9, "can i ask for master bones": 0.1},
        {"daddy": 0.9, "tally": 0.1},
        {"[unk]": 0.85, "turn manners off": 0.15},
        {"were cheated in the [unk] room": 1.0},
    ],
)
def test_talk_is_not_taken_for_the_one_tidy_line_that_it_faintly_resembles(guesses):
    assert verdict(guesses).intent.kind == "none"


def test_yes_or_no_in_doubt_is_neither():
    assert verdict({"yes": 0.6, "no": 0.4}, "yes-no").intent.kind == "none"


def test_the_pack_is_only_a_lean():
    close = verdict({"ben the dog's l": 0.6, "ben the dog's o": 0.4}, parser=ANIMALS)
    plain = verdict({"ben the dog's l": 0.999, "ben the dog's o": 0.001}, parser=ANIMALS)
    assert (close.intent.member, plain.intent.member) == ("o", "l")


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("ben please may i have mr dip", end_of_speech.AT_ONCE),
        ("ben please may i have mr bun the baker", end_of_speech.AT_ONCE),
        ("ben please may i have mr bun", end_of_speech.A_MOMENT),
        ("please may i have mr dip", end_of_speech.FOR_MORE),
        ("ben please may i have mr dip no", end_of_speech.FOR_MORE),
        ("ben may i have mr dip", end_of_speech.FOR_THE_REST),
        ("ben please may i have", end_of_speech.FOR_THE_REST),
        ("ben", end_of_speech.FOR_THE_REST),
        ("ben left", end_of_speech.FOR_THE_REST),
        ("ben please can i have a hint", end_of_speech.FOR_THE_REST),
        ("can i have a hint", end_of_speech.AT_ONCE),
    ],
)
def test_the_wait_depends_on_what_was_heard(text, seconds):
    assert end_of_speech.patience([(text, 1.0)], Context(FAMILIES, Expect.MOVE)) == seconds


def test_the_phrase_list_has_only_known_words_and_as_many_rude_asks_as_polite():
    phrases = wide_list(FAMILIES, "move", lambda word: word != "sweep's")
    words = set(" ".join(phrases).split())
    assert "sweep's" not in words
    assert {"sweeps", "alice", "ben", "kit", "[unk]"} <= words
    asks = [intent for intent in map(FAMILIES.parse, phrases) if intent.kind == "ask"]
    assert 0.35 < sum(intent.please for intent in asks) / len(asks) < 0.6
