"""Evenings at which features meet: no card, name, pack, record or game is lost."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.rigs.command import feed, position
from scripts.rigs.table import Table
from tests.positions import state
from voicegame.games import moves as m
from voicegame.games.cards import Card
from voicegame.games.game import Illegal
from voicegame.games.terms import Manners
from voicegame.host.table.records import Record
from voicegame.host.table.settings import Settings
from voicegame.store import records_file, saves, settings_file, sittings
from voicegame.store.autosave import Autosave

HERE = Path(__file__).parent
HF, THREE = "happy-families", "Alice,Ben,Kit"
NINE = "Plod, Bacon, Field, Green, Smith, Brown, Jones, Baker, Wood"


def play(t, *lines):
    """A line with a ~ is spoken. Returns the answer to the last."""
    for line in lines:
        said = t.wait() if line == "(timer)" else t.say(line[1:]) if line[0] == "~" else t.type(line)
    return said


# Seats and names.


def test_an_undo_that_would_give_two_seats_one_name_is_refused():
    lines = [
        "Ben, please may I have Mrs Soot?",
        "Kit is leaving",
        "Ruth is joining",
        "Rename Ben to Kit",
        "Undo",
    ]
    *_, before, after = feed("play", HF, "--players", THREE, "--seed", 1, lines=lines)
    assert "same name" in after["said"][0]["text"]
    assert position(after) == position(before) == position(feed("resume")[0])
    assert (list(after["hands"]), sum(map(len, after["hands"].values()))) == (["Alice", "Kit", "Ruth"], 44)
    assert list(feed("resume", lines=["rename Kit to Ben", "undo"])[-1]["hands"]) == THREE.split(",")


def test_a_new_name_changes_no_earlier_move_and_keeps_the_earphone():
    t = Table(HF, THREE, refereed=False, earphones={"Alice": "a", "Ben": "b", "Kit": "c"})
    t.play_well()
    moves = t.evening.playing.moves
    t.type("rename Ben to Tom")
    assert t.evening.playing.moves[:-1] == moves
    t.type("play again")
    assert t.evening.plan.earphones == {"Alice": "a", "Tom": "b", "Kit": "c"}


def test_a_computer_is_not_handed_over_to_the_computer():
    t = Table(HF, "Alice", refereed=False)
    assert "already" in t.type("Robin is leaving, let the computer play for him")
    t.type("my cards")
    assert "you have fifteen cards" in " ".join(x.text for x in t.reply.lines if t.evening.aloud(x.to))


# History.


def test_a_refused_move_changes_nothing():
    match = Table(HF, THREE, real=True).evening.playing
    before = state(match), type(match.game.ledger), match.game.followed
    with pytest.raises(Illegal):
        match.play(m.Overheard(m.Answer(True)))
    assert (state(match), type(match.game.ledger), match.game.followed) == before


def test_an_amendment_is_made_whole_or_not_at_all():
    t = Table(HF, THREE, ["mr soot", "mrs soot"])
    t.type("Ben, please may I have Mrs Soot?", "be gentle with Ben")
    match, before = t.evening.playing, state(t.evening.playing)
    with pytest.raises(Illegal):
        match.amended(0, [m.Ask("Alice", Card("soot", "miss"))])
    other = m.Ask("Ben", Card("soot", "miss"))
    assert match.amended(0, [other]).moves == [other, m.SetManners(Manners.GENTLE, "Ben")]
    assert state(match) == before


def test_a_correction_that_contradicts_a_later_line_says_what_it_undoes():
    t = Table(HF, THREE, real=True)
    play(t, "~ben please may i have master soot", "here you are", "Ben has the Pots family")
    assert "Pots can't be down" in t.type("No, I said Mrs Pots")
    assert (t.hand("Alice"), t.feed["sets"]["Ben"]) == (["mrs pots"], [])


def test_a_correction_leaves_the_later_lines_that_agree_with_it():
    t = Table(HF, THREE, real=True)
    play(
        t,
        "~ben please may i have master soot",
        "here you are",
        "Ben has the Pots family",
        "No, I said Mrs Dip",
    )
    assert (t.hand("Alice"), t.feed["sets"]["Ben"]) == (["mrs dip"], ["pots"])


# A family that is typed at a table that has been overheard.


def test_a_typed_family_is_laid_though_the_hand_seemed_too_small():
    t = Table(HF, THREE, real=True)
    play(t, "~ben please may i have mr soot", "not at home", "Kit has two cards", "Kit has the Dip family")
    assert t.feed["sets"]["Kit"] == ["dip"]
    t = Table("animals", THREE, real=True, length="short")
    play(t, "~alice has the all animals card", "~ben please may i have the cat picture", "not at home")
    t.type("Ben has the lion", "Ben has the dog")
    assert t.feed["sets"]["Ben"] == ["lion", "dog"]


def test_the_last_family_of_a_muddled_game_ends_it():
    t = Table("animals", "Alice+Jo,Ben,Kit", seed=36, real=True, length="short", refereed=False)
    t.host.listening = True
    for line in (HERE / "wordings/muddled-animals.txt").read_text().splitlines():
        if not t.feed["over"] and (line != "(timer)" or t.host.patience is not None):
            play(t, line)
    assert t.feed["over"]


# The next game, and the table's pack.


def test_a_clock_deals_again_to_the_table_as_it_is_now():
    t = Table(HF, THREE)
    t.type("Kit is leaving", "We have two minutes")
    assert "Kit" not in t.feed["hands"]
    t = Table(HF, "Alice", refereed=False)
    assert "phones" in t.type("Ruth is joining", "We have two minutes")
    t.type("open hands")
    assert t.people == ["Alice", "Ruth"]


@pytest.mark.parametrize("shorter", [{"length": "short"}, {"leave_out": ["wood"]}, {"minutes": 2}])
def test_the_remembered_pack_is_never_the_shortened_one(shorter):
    first = Table(HF, THREE, real=True)
    first.type("our pack is different", NINE)
    t = Table(HF, THREE, real=True, settings=first.evening.settings, **shorter)
    assert "wood" not in t.evening.game.pack
    t.type("It's Blog, not Plod")
    kept = [family.name for family in t.evening.settings.boxes[HF].families]
    assert kept == NINE.replace("Plod", "Blog").lower().split(", ")


def test_a_lost_family_stays_in_the_remembered_pack():
    t = Table(HF, THREE, real=True)
    t.type("our pack is different", NINE, "leave out the Woods", "It's Blog, not Plod")
    assert len(t.evening.settings.boxes[HF].families) == 9


def test_a_box_that_is_too_small_is_refused_and_play_goes_on():
    table = "--players", "Alice,Ben", "--cards", "real", "--leave-out", "deer,mouse,rabbit,fox,owl"
    *_, refused, then = feed(
        "play", "familou", *table, lines=["our pack is different", "I play badger three", "quit"]
    )
    assert "three to twenty" in refused["said"][0]["text"]
    assert "saved" in then["said"][0]["text"]


# Two hosts on one home.


def test_two_hosts_keep_each_others_names_and_wins():
    hosts = [
        (Table("familou", "Alice,Ben", length="short", seed=3), Autosave(Settings(), None, {})) for _ in "AB"
    ]
    lines = [("Alice is also called Mummy", "Alice is five"), ("Ben is also called Dad", "Ben is six")]
    for (t, keeper), own in zip(hosts, lines, strict=True):
        t.type(*own, f"Alice is also called {'Ally' if 'Dad' in own[0] else 'Al'}")
        while not t.feed["over"]:
            t.play_well()
        assert keeper.keep(t.evening) is None
    kept = settings_file.load()
    assert (kept.called("Alice"), kept.called("Ben")) == (("mummy", "al", "ally"), ("dad",))
    assert set(kept.unhurried) == {"alice", "ben"}
    assert records_file.load()["alice"]["familou"] == Record(played=2, wins=2, families=4)
    t.type("undo")
    keeper.keep(t.evening)
    assert records_file.load()["alice"]["familou"] == Record(played=1, wins=1, families=4)


def test_what_one_host_takes_away_stays_away():
    both = Settings(manners={"kit": Manners.GENTLE}, aliases={"ben": ["dad"]})
    settings_file.update(Settings(), both)
    settings_file.update(both, replace(both, manners={}, aliases=both.also_called("Alice", "dad")))
    settings_file.update(both, replace(both, manners={**both.manners, "jo": Manners.OFF}))
    kept = settings_file.load()
    assert (kept.manners, kept.called("Ben"), kept.called("Alice")) == ({"jo": Manners.OFF}, (), ("dad",))


@pytest.mark.parametrize("stored", ['{"version":9,"games":[1]}', '{"version": 1, "sittings": '])
def test_a_newer_or_damaged_file_of_sittings_is_reported_and_left_alone(stored):
    sittings.path().write_text(stored)
    first, _ = feed("play", HF, "--players", THREE, "--phones-address", "127.0.0.1:0", lines=["quit"])
    assert str(sittings.path()) in first["said"][0]["text"]
    assert sittings.path().read_text() == stored


def test_a_home_of_the_second_release_opens_whole(home):
    shutil.copytree(HERE / "samples/home-966381d", home, dirs_exist_ok=True)
    settings = settings_file.load()
    assert (len(settings.boxes[HF].families), settings.called("Alice"), *settings.unhurried) == (
        4,
        ("mummy",),
        "kit",
    )
    assert records_file.load()["ben"]["familou"] == Record(played=1, wins=1, families=4)
    save, match, _ = saves.last_unfinished()
    save.close()
    assert [sitting.code for sitting in sittings.load().values()][-1] == sittings.load()[
        sittings.name(match)
    ].code
    resumed, *undone = feed("resume", lines=["undo"] * 4)
    assert position(resumed) == json.loads((home / "position.json").read_text())
    assert [", ".join(line["hands"]) for line in undone] == [
        "Jo, Benjamin, Ruth",
        "Jo, Benjamin, Ruth",
        "Team Alice, Benjamin, Ruth",
        "Team Alice, Benjamin, Robin",
    ]
