"""The clock, small guests, and the record book."""

import json
import shutil
from pathlib import Path

import pytest

from scripts.rigs.command import feed, run
from scripts.rigs.table import Table
from voicegame.errors import BadInput
from voicegame.games.catalogue import GAMES
from voicegame.host.table.records import Book, Record
from voicegame.packs.decks import built_in
from voicegame.store import records_file
from voicegame.store.autosave import Autosave

SAMPLE = Path(__file__).parent / "samples" / "records-1.json"
OTHERS = [family.name for family in built_in("happy-families").families if family.name != "bun"]
HANDS = [", ".join(["mr bun, mrs bun", *(f"mr {name}" for name in OTHERS)]), "master bun, miss bun, mrs dip"]


def clock_says(t, now, may_speak=True):
    reply = t.host.clock_reads(now, may_speak)
    return t._note(reply) if reply else ""


@pytest.mark.parametrize("game", GAMES)
def test_the_game_is_cut_to_fit_the_time(game):
    sizes = [Table(game, "Alice,Ben,Kit,Sam", minutes=n).evening.game for n in (1, 10, 60)]
    assert [len(x.pack.families) for x in sizes][::2] == [
        3,
        len(Table(game, "A,B").evening.game.pack.families),
    ]
    assert sizes[1].minutes(sizes[1].setup) <= 10


def test_the_time_may_be_said_in_set_up_or_before_the_first_move_but_later_it_deals_nothing():
    t = Table("happy-families")
    t.type("Alice, Ben, Kit, Sam", "real cards", "we have ten minutes")
    assert len(t.evening.game.pack.families) < 11
    t = Table("happy-families", "Alice,Ben,Kit,Sam")
    t.say("we have ten minutes")
    assert len(t.evening.game.pack.families) < 11
    t.play_well()
    before = t.position
    t.type("we've only got two minutes")
    assert t.position == before


def test_the_last_round_is_called_once_and_the_game_ends_on_time():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS, minutes=10)
    assert [clock_says(t, now) for now in (100, 500, 620, 630)] == ["", "", "Last round, everyone!", ""]
    t.type("Ben, Master Bun please", "thank you", "Ben, Miss Bun please")
    assert clock_says(t, 701, may_speak=True) == ""  # a card is changing hands
    assert "Time's up" in t.type("thank you")
    assert (t.feed["over"], t.feed["winners"]) == (True, ["Alice"])
    t.type("play again")
    assert not t.feed["over"]


def test_the_clock_is_saved_with_the_game_and_does_not_run_meanwhile():
    t, keeper = Table("happy-families", "Alice,Ben,Kit", HANDS, minutes=10), Autosave(None)
    for now in (0, 420):
        clock_says(t, now)
        keeper.keep(t.evening)
    keeper.close()
    start, asked = feed("resume", lines=["how long is left"])
    assert ["three minutes" in str(x["said"]).lower() for x in (start, asked)] == [True, True]


@pytest.mark.slow
def test_the_hosts_own_talk_uses_up_the_time(tmp_path):
    play = "play", "familou", "--players", "Jo,Sam", "--minutes", 1, "--no-mic"
    done = run(*play, "--audio-out", tmp_path / "out.wav", lines=["explain the rules"] * 2 + ["score"])
    assert "Time's up" in done.stdout


def test_the_clock_does_not_end_a_game_during_a_pause():
    t = Table("familou", "Jo,Sam", minutes=5)
    clock_says(t, 0)
    t.type("pause")
    assert (clock_says(t, 400), t.feed["over"]) == ("", False)
    t.type("carry on")
    assert t.feed["over"]


def test_a_small_child_gets_gentle_manners_and_more_time():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS)
    assert "gentle" in t.say("Alice is only five")
    assert t.host.leisure > 1
    t.type("Ben, give me Master Bun")
    assert "master bun" in t.hand("Alice")
    assert "gentle" not in t.type("play again")
    assert (t.evening.game.manners["Alice"], t.evening.game.manners["Ben"], t.host.leisure) == (
        "gentle",
        "strict",
        1,
    )


def won(book):
    t = Table("happy-families", "Alice,Ben,Kit", HANDS)
    t.evening.book = book
    t.type("Ben, Master Bun please", "thank you", "Ben, Miss Bun please", "thank you", "finish the game")
    return t


@pytest.fixture
def stored():
    records_file.path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLE, records_file.path())
    return records_file.load()


def test_a_record_is_mentioned_when_it_falls_and_is_kept(stored):
    t = won(Book(stored))
    assert "A new record for Alice: two cards in a row" in t.public
    t.type("score")
    Autosave(None, None, stored).keep(t.evening)
    assert records_file.load()["alice"] == {"happy-families": Record(played=4, wins=3, run=2, families=1)}
    assert "Alice has three wins in four games" in t.type("what are the records")


def test_a_chapter_that_was_reached_is_kept_in_version_2(home):
    records_file.path().write_bytes(SAMPLE.with_stem("records-2").read_bytes())
    kept = records_file.load()
    assert Book(kept).chapter(["Ella"], "familou") == 3
    records_file.update(kept, kept)
    assert json.loads(records_file.path().read_text())["version"] == 2


def test_an_ending_that_is_undone_is_not_a_win(stored):
    t = won(Book(stored))
    t.type("undo")
    assert t.evening.book.records == stored


def test_with_a_seed_the_evening_goes_the_same_whatever_has_been_won(stored):
    assert won(Book(stored, shut=True)).transcript == won(Book({}, shut=True)).transcript


def test_the_host_forgets_one_player_or_all(stored):
    t, keeper = won(Book(stored)), Autosave(None, None, stored)
    t.type("forget Alice's wins")
    keeper.keep(t.evening)
    assert set(records_file.load()) == {"ben", "kit"}
    assert t.say("forget the records").endswith("?")
    t.say("yes")
    t.type("undo")
    keeper.keep(t.evening)
    assert records_file.load() == {}


@pytest.mark.parametrize(("text", "cause"), [(json.dumps({"version": 3}), "newer"), ("[1", "cannot be read")])
def test_a_record_book_that_cannot_be_read_is_named(stored, text, cause):
    records_file.path().write_text(text)
    with pytest.raises(BadInput, match=cause):
        records_file.load()


def test_one_of_a_team_or_someone_absent_is_forgotten_by_name():
    book = Book({name: {"familou": Record(1, 1)} for name in ("ann", "bo", "mary jane")})
    t = Table("familou", "Ann+Bo,Cy")
    t.evening.book = book
    assert "no records under" in t.type("forget Zed's records")
    t.type("forget Bo's records", "forget Mary Jane's wins")
    assert set(t.evening.book.records) == {"ann"}


def test_an_age_or_a_level_does_not_stop_the_game_being_cut_to_fit():
    t = Table("happy-families", "Alice,Ben,Kit", real=True)
    t.type("Kit is only four and a half", "we only have 5 mins")
    assert (len(t.evening.game.pack.families) < 11, t.evening.game.manners["Kit"]) == (True, "gentle")
    t.type("Kit is nine")
    assert (t.evening.game.manners["Kit"], t.evening.settings.manners) == ("strict", {})
