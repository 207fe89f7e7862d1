"""Set-up, queries, help, and the course of an evening."""

import re
from pathlib import Path

import pytest

from scripts.rigs.table import Table
from voicegame.games.catalogue import GAMES
from voicegame.host.table.settings import Settings
from voicegame.language import tables

TRANSCRIPTS = Path(__file__).parent / "transcripts"
EVERYTHING_ELSE = re.split(
    r"\s*[·\n]\s*",
    """My cards · Ben's cards · What do I need? · What can I ask for? · What can I play? · Whose turn is it?
    What's the score? · What just happened? · Last three moves · How many cards has Ben? · Read the table
    How's the wolf? · Help · What can I say? · Teach us · Explain the rules · Why? · Hint · Repeat · Slower
    Faster · Louder · Quieter · Less detail · More detail · Spell it · Memory help on · Give us more time""",
)
PENDING = {
    "happy-families": (["mr bun, mr dip", "mrs bun, mrs dip"], None, "Please may I have Mrs Bun", "Ben"),
    "animals": (["all animals, dog d", "dog o", "cat c"], "", "May I have the dog's O", "Ben"),
    "familou": (["deer 1, deer 2", "owl 1", "fox 1"], "", "I play the deer", "two"),
}


@pytest.mark.parametrize("game", GAMES)
def test_everything_else_works_without_losing_the_pending_question(game):
    hands, pile, move, answer = PENDING[game]
    t = Table(game, "Alice,Ben,Kit", hands, pile)
    question = t.type(move)
    before = t.position
    for line in EVERYTHING_ELSE:
        said = t.type(line)
        assert said.endswith(question), line
        assert said != question
        assert "didn't follow" not in said, line
        assert "don't know that" not in said, line
        assert t.position == before
    assert "paused" in t.type("Pause", answer)
    t.type("Carry on", answer)
    assert t.feed["hands"] != before["hands"]


def test_a_new_table_is_set_up_by_talking_and_comes_back_in_one_answer():
    t = Table()
    t.say("animals", "alice ben and granny", "yes", "you deal", "one", "a short game")
    assert list(t.feed["hands"]) == ["Alice", "Ben", "Granny", "Robin"]
    assert len(t.evening.game.pack.families) == 6
    assert "lion" in t.evening.game.pack
    again = Table(settings=t.evening.settings)
    assert "Same as last time" in again.opening
    again.say("yes")
    assert again.evening.game.setup == t.evening.game.setup


def test_any_name_can_be_given_one_at_a_time():
    t = Table("familou")
    t.say("alice ben", "no", "x i a", "ben", "that's everyone", "you deal", "none", "full")
    assert list(t.feed["hands"]) == ["Xia", "Ben"]


def test_a_bad_answer_in_set_up_is_explained_and_asked_again():
    t = Table("familou")
    assert "repeated" in t.type("Jo, jo")
    assert "2 to 4 seats" in t.type("Jo", "seven")
    assert "minute" in t.type("one")


def test_a_party_of_twelve_shares_seats():
    t = Table("happy-families")
    t.type(", ".join(f"Guest {letter}" for letter in "ABCDEFGHIJKL"), "real cards", "full")
    assert len(t.feed["hands"]) == 6
    t.type("Guest D, please may I have Mr Bun")
    assert t.evening.game.awaited == "Team Guest C"


def test_a_real_familou_box_is_asked_about_once():
    t = Table("familou")
    assert "seven animals" in t.type("Jo and Sam", "real cards", "full")
    assert "I need seven" in t.say("bear duck")
    t.say("bear duck frog geese mice deer and badger", "yes", "I play goose two")
    assert t.feed["rows"] == {"goose": [2, 2]}
    later = Table("familou", "Jo,Sam", real=True, settings=t.evening.settings)
    later.type("I play badger six")
    assert later.feed["rows"] == {"badger": [6, 6]}


def test_play_again_moves_the_deal_round_and_keeps_the_tally():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun", "mr dip"])
    t.type("finish the game", "play again")
    assert t.state == ("Ben", "move")
    assert "Games won this evening: Kit one" in t.type("score")


def test_the_computer_can_stand_in_and_give_the_seat_back():
    t = Table("familou", "Jo,Sam")
    t.type("Let the computer play for Jo")
    assert (t.state, len(t.feed["rows"])) == (("Sam", "move"), 1)
    t.type("Jo is back")
    t.play_well()
    assert t.state == ("Jo", "move")


def test_why_explains_the_persons_ruling_not_the_computers_later_moves():
    t = Table("happy-families", "Alice", ["mr bun, mr dip, mr soot, mr tape", "mrs bun, mr chip"])
    assert "needs a please" in t.type("Robin, give me Mrs Bun", "Why?")


def test_teaching_coaches_the_next_turns():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun, mr dip", "mrs bun"])
    assert "Try this" in t.type("Teach us")
    assert "thank you" in t.type("Ben, please may I have Mrs Bun")


def test_a_long_run_of_misses_brings_the_offer_of_a_hint():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun", "mr dip"])
    said = [t.type("Ben, Mrs Bun please", "Alice, Mrs Dip please") for _ in range(4)]
    assert ["hint" in line for line in said] == [False, False, False, True]


def test_part_two_is_from_memory_unless_memory_help_is_on():
    whole = "mr {0}, mrs {0}, master {0}, miss {0}".format
    t = Table("happy-families", "Alice,Ben,Kit", [whole("bun"), whole("dip")])
    assert "finish the game" in t.opening
    for query in ("hint", "read the table", "score", "who has the dyers"):
        assert "Dip" not in t.type(query)
    assert "Ben" in t.type("memory help on", "who has the dyers")


def test_hands_are_read_grouped_and_nearest_first():
    t = Table("happy-families", "Alice,Ben", ["mr bun, mr dip, mrs dip, miss dip, mr soot, miss soot"])
    assert t.type("my cards") == (
        "Alice, you have six cards. Three dyers: Mr, Mrs and Miss Dip. "
        "Two sweeps: Mr and Miss Soot. And Mr Bun."
    )


@pytest.mark.parametrize("game", GAMES)
def test_nobody_sits_through_a_minute_of_computer_talk(game):
    for seed in range(6):
        t = Table(game, "Alice", bots=GAMES[game].most_seats - 1, level="easy", seed=seed)
        while not t.feed["over"]:
            assert len(t.play_well().partition("And now, the prizes")[0].split()) < 180


@pytest.mark.parametrize("game", [*GAMES, "set-up"])
def test_whatever_the_host_tells_us_to_say_is_understood(game):
    parsers = [Table(name, "Alice,Ben").evening.parser for name in GAMES if game in (name, "set-up")]
    parsers += [Table().evening.parser] * (game == "set-up")
    quoted = {
        q for lines in tables.lines(game).values() for line in lines for q in re.findall("“(.*?)”", line)
    }
    assert len(quoted) > 10
    set_up_words = {"phones", "real cards", "open hands", "one team"} if game != "set-up" else set()
    assert [q for q in quoted - set_up_words if all(p.parse(q).kind == "none" for p in parsers)] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_reads_as_stored(game):
    """To accept a change of wording, delete the transcript and run this once."""
    t = Table(game, "Alice,Ben", bots=1, seed=2)
    while not t.feed["over"]:
        t.play_well()
    stored, played = TRANSCRIPTS / f"{game}.txt", "\n".join(t.transcript) + "\n"
    if not stored.exists():
        stored.write_text(played, "utf-8")
        pytest.fail(f"wrote {stored}: read it, and run again")
    assert played == stored.read_text("utf-8")


def test_set_up_wants_real_names_and_can_go_back():
    t = Table("animals")
    assert "own name" in t.type("Three of us")
    assert t.type("Mary Jane and Tom").startswith("Three players: Mary, Jane and Tom.")
    t.type("go back", "Mary Jane, Tom", "real cards", "full")
    assert list(t.feed["hands"]) == ["Mary Jane", "Tom"]


@pytest.mark.parametrize("real", [False, True])
def test_no_move_gets_through_a_pause_whatever_is_asked_during_it(real):
    t = Table("happy-families", "Alice,Ben,Kit", ["mr dip", "mrs dip"] if not real else None, real=real)
    before = t.position
    t.say("pause the game", "quit the game", "Ben, please may I have Mrs Dip", "no")
    t.type("Ben, please may I have Mrs Dip", "be gentle with Kit")
    assert t.position == before | {"awaits": "paused"}
    t.say("quit the game", "carry on")
    assert t.position == before


def test_a_new_game_keeps_what_is_true_of_the_table():
    t = Table("happy-families", "Alice,Ben", phones=True, manners="gentle", length="short", refereed=False)
    assert "How many computer players" in t.type("new game", "animals", "Alice, Ben, Kit")
    t.type("none", "full")
    setup = t.evening.game.setup
    assert (t.evening.plan.phones, setup.manners, len(setup.pack.families)) == (True, "gentle", 11)


def test_another_box_keeps_a_short_game_short():
    t = Table("familou", "Jo,Sam", real=True, length="short")
    assert "Which four animals" in t.type("our box is different")
    assert "I need four" in t.type("bear, cat")
    t.type("bear, cat, dog, fox")
    assert [family.name for family in t.evening.game.pack.families] == ["bear", "cat", "dog", "fox"]
    later = Table("familou", "Jo,Sam", real=True, settings=t.evening.settings)
    assert len(later.evening.game.pack.families) == 7


def test_familou_takes_manners_as_an_option_but_never_announces_them():
    t = Table("familou", "Jo,Sam", manners="strict", settings=Settings(manners={"jo": "gentle"}))
    assert "no rules about please" in t.type("be strict with Jo")
    t.type("play again")
    assert "Manners" not in " ".join(t.transcript)
    assert t.evening.settings.manners == {"jo": "gentle"}


def test_a_return_by_someone_who_never_left_gets_a_reply():
    assert Table("familou", "Jo,Tom").type("Tom is back") == "Tom is playing already."


@pytest.mark.parametrize(
    ("line", "count"), [("last turn", 1), ("last few turns", 3), ("the last turns", 3), ("last two turns", 2)]
)
def test_a_recap_tells_as_many_turns_as_were_asked_for(line, count):
    t = Table("familou", "Jo,Sam")
    for _ in range(4):
        t.play_well()
    assert t.type(line).count(" lays ") == count
