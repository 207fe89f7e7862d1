"""Nothing announced is ever lost, and stored data keeps opening."""

import json
import random
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from scripts.rigs.command import VOICEGAME, feed, position, run, write_deal
from scripts.rigs.table import Table
from tests.positions import shuffled, state
from voicegame.games import moves
from voicegame.games.terms import Level
from voicegame.host.setup.choices import Saved
from voicegame.store import saves, settings_file
from voicegame.store.autosave import Autosave

SAMPLES = Path(__file__).parent / "samples"
PLAY = ("play", "happy-families", "--players", "Alice,Ben,Kit")
ASK = "Ben, please may I have Mrs Bun"


@pytest.fixture
def deal(tmp_path):
    return write_deal(
        tmp_path / "deal.json",
        "happy-families",
        {"Alice": ["mr bun", "mr dip"], "Ben": ["mrs bun", "mrs dip"], "Kit": []},
    )


def start(*arguments):
    program = subprocess.Popen(
        [VOICEGAME, *map(str, arguments), "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    return program, json.loads(program.stdout.readline())


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_a_kill_at_any_moment_loses_no_announced_move(seed):
    chance = random.Random(seed)
    game = ("happy-families", "animals", "familou")[seed % 3]
    t = Table(game, "Alice,Ben", bots=1, seed=seed)
    positions = [t.position]
    for _ in range(12):
        t.type("undo") if chance.random() < 0.15 else t.play_well("easy")
        positions.append(t.position)
    program, _ = start("play", game, "--players", "Alice,Ben", "--bots", 1, "--seed", seed)
    program.stdin.write("".join(f"{line[2:]}\n" for line in t.transcript if line.startswith("> ")))
    program.stdin.flush()
    told = chance.randrange(10)
    for _ in range(told):
        program.stdout.readline()
    time.sleep(chance.random() / 300)
    program.kill()
    told += program.stdout.read().count("\n")
    program.communicate()
    assert position(feed("resume")[0]) in positions[told : told + 2]


def test_it_resumes_in_the_middle_of_a_take_back_past_a_torn_line(deal, home):
    *_, last = feed(*PLAY, "--deal", deal, lines=[ASK, "Ben, please may I have Mrs Dip"])
    (save,) = home.glob("games/*.jsonl")
    with save.open("a") as file:
        file.write('{"keep": 2, "moves": [{"is": "Wai')
    resumed, waived = feed("resume", lines=["keep it"])
    assert position(resumed) == position(last)
    assert "mrs dip" in waived["hands"]["Alice"]
    assert position(feed("resume")[0]) == position(waived)


def test_plain_voicegame_offers_it_and_a_new_game_overwrites_nothing(deal):
    *_, first = feed(*PLAY, "--deal", deal, lines=[ASK])
    feed("play", "familou", "--players", "Jo", lines=["finish the game"])
    offer, resumed = feed(lines=["yes"])
    assert "carry on" in offer["said"][0]["text"]
    assert position(resumed) == position(first)


def test_with_nothing_to_resume():
    done = run("resume", "--text")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no unfinished game" in done.stderr


def test_two_hosts_keep_out_of_each_others_games(deal):
    program, first = start(*PLAY, "--deal", deal)
    assert "another voicegame" in run("resume", "--json").stderr
    feed("play", "familou", "--players", "Jo", lines=["faster", "finish the game"])
    program.communicate("louder\n")
    assert position(feed("resume")[0]) == position(first)
    assert (settings_file.load().speed, settings_file.load().volume) == (1.2, 1.4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 4', "newer"),
        ('"Ask"', '"Ask', "damaged"),
        ('"Ask"', '"Lay"', "damaged"),
        ('["bun", "mr"]', '["bun", "mrs"]', "damaged"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_and_left_alone(deal, home, old, new, cause):
    feed(*PLAY, "--deal", deal, lines=[ASK, "thanks"])
    (save,) = home.glob("games/*.jsonl")
    save.write_text(spoilt := save.read_text().replace(old, new))
    done = run("resume", "--json")
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert cause in feed()[0]["said"][0]["text"]
    assert save.read_text() == spoilt


def test_damaged_settings_are_reported_and_left_alone(home):
    (home / "settings.json").write_text('{"version": 1, "speed": "fast"}')
    assert (
        "settings.json" in feed("play", "familou", "--players", "Jo", lines=["faster"])[0]["said"][0]["text"]
    )
    assert "fast" in (home / "settings.json").read_text()


def test_a_full_disk_is_announced_once_and_saving_picks_up_again(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    t = Table("familou", "Jo,Sam")
    keeper = Autosave(t.evening.settings)
    assert keeper.keep(t.evening) is None
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        complaints = [(t.play_well(), keeper.keep(t.evening))[1] for _ in range(3)]
    assert complaints == ["No space left on device", None, None]
    keeper.keep(t.evening)
    keeper.close()
    assert position(feed("resume")[0]) == t.position


def test_settings_given_by_flag_or_by_asking_are_remembered():
    flags = [
        "--speed",
        2.5,
        "--grace",
        7,
        "--memory-help",
        "--manners-for",
        "Kit=gentle",
        "--alias",
        "Kit=Kitty",
    ]
    feed(*PLAY, *flags, lines=["less detail", "quieter"])
    kept = settings_file.load()
    assert (kept.speed, kept.grace, kept.memory_help, kept.detail, kept.volume) == (2.5, 7, True, "less", 0.6)
    assert (kept.manners, kept.called("Kit")) == ({"kit": "gentle"}, ("kitty",))


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("save-*.jsonl")), ids=lambda path: path.stem)
def test_released_saves_still_open(sample, home):
    (home / "games").mkdir()
    shutil.copy(sample, home / "games")
    assert json.loads(sample.with_suffix(".json").read_text()).items() <= feed("resume")[0].items()


def test_the_sample_saves_hold_every_kind_of_move():
    stored = "".join(path.read_text() for path in SAMPLES.glob("save-*.jsonl"))
    kinds = [kind for kind in vars(moves).values() if isinstance(kind, type) and issubclass(kind, moves.Move)]
    assert [
        k.__name__ for k in kinds if not k.__subclasses__() and f'"is": "{k.__name__}"' not in stored
    ] == []
    assert f'"version": {saves.VERSION}' in stored


def test_released_settings_still_open(home):
    shutil.copy(SAMPLES / "settings-1.json", home / "settings.json")
    kept = settings_file.load()
    assert (kept.speed, kept.called("Sarah"), kept.last_table.game, len(kept.box)) == (
        1.2,
        ("mummy",),
        "familou",
        7,
    )


def test_a_game_with_doubts_resumes_and_only_it_takes_the_newer_version(home):
    t = Table("happy-families", "Leo,Ada,Mum", real=True)
    keeper, versions = Autosave(None), []
    for line in (
        None,
        "ada please may i have mrs bun",
        "here you are",
        "thank you",
        "mum please may i have mr [unk]",
    ):
        (t.say if line else t.type)(line or "Mum has the sweeps")
        keeper.keep(t.evening)
        (save,) = home.glob("games/*.jsonl")
        versions.append(json.loads(save.read_text().splitlines()[0])["version"])
    keeper.close()
    assert versions == [1, 2, 2, 2, 2]
    resumed, missed, undone = feed("resume", lines=["not at home", "undo"])
    assert position(resumed) == t.position
    assert (missed["turn"], undone["turn"], undone["awaits"]) == ("Mum", "Leo", "move")


@pytest.mark.parametrize(
    ("rules", "played", "version"),
    [
        ({"level": Level.HARD}, [moves.SetComputer("Ben", True)], 1),
        ({"level": Level.MATCHED}, [], 2),
        ({"draw": True}, [], 2),
        ({}, [moves.Lose("bun")], 2),
        ({}, [moves.SetLevel(Level.EASY)], 2),
        ({}, [moves.Reseat("Ben", ("Ben", "Jo"))], 2),
        ({}, [moves.Reseat("Ben", ("Jo",), name="Jo")], 3),
        ({"rounds": True}, [], 3),
        ({}, [moves.SetRounds(True)], 3),
        ({}, [moves.Rename("Ben", (("Ben", "Jo"),))], 3),
    ],
)
def test_a_save_takes_the_newer_version_only_when_it_needs_it(rules, played, version):
    match, save = shuffled("happy-families", 2, random.Random(0), **rules), saves.Save()
    for move in played:
        save.write(match, ())
        match.play(move)
    save.write(match, ())
    assert saves.parse(save.path.read_bytes())[0].version == version
    assert save.read()[0].game.rematch == match.game.rematch
    save.close()


@pytest.mark.parametrize("spoil", [b"", b"\0" * 99, b'{"version": 7}\n', b'{"version": "one"}\n'])
def test_a_save_that_cannot_be_read_is_named_and_hides_no_older_one(deal, home, spoil):
    *_, last = feed(*PLAY, "--deal", deal, lines=[ASK])
    (newest := home / "games" / "newest.jsonl").write_bytes(spoil)
    save, match, _ = saves.last_unfinished()
    save.close()
    assert match.game.report()["hands"] == last["hands"]
    assert ([str(newest) in note for note in save.passed_over], newest.read_bytes()) == ([True], spoil)


def test_a_version_in_quotes_is_read(home):
    (home / "games").mkdir()
    sample = (SAMPLES / "save-1-dealt.jsonl").read_text()
    (home / "games" / "quoted.jsonl").write_text(spoilt := sample.replace('"version": 1', '"version": "1"'))
    assert spoilt != sample
    assert feed("resume")[0]["hands"] == json.loads((SAMPLES / "save-1-dealt.json").read_text())["hands"]


def test_a_read_only_home_gives_up_its_game_and_says_that_it_cannot_save(home, monkeypatch):
    def read_only(*_, **__):
        raise OSError(30, "Read-only file system")

    (home / "games").mkdir()
    shutil.copy(SAMPLES / "save-1-dealt.jsonl", home / "games")
    monkeypatch.setattr("os.open", read_only)  # modes would not stop root
    save, match, _ = saves.last_unfinished()
    t = Table()
    t.host.start(Saved(match, ()), resume=True)
    assert Autosave(None, save).keep(t.evening) == "Read-only file system"


def test_a_new_name_survives_saving():
    match, save = shuffled("animals", 3, random.Random(0)), saves.Save()
    match.play(match.game.choices(match.game.turn)[0])
    save.write(match, ("Ben",))
    match.play(moves.Rename("Ben", (("Ben", "Benjamin"),)))
    save.write(match, ("Benjamin",))
    kept, winners = save.read()
    save.close()
    assert (state(kept), kept.game.rematch.seats, winners) == (
        state(match),
        ("Alice", "Benjamin", "Kit"),
        ("Benjamin",),
    )


def test_a_change_of_level_outlasts_an_undo():
    match = shuffled("happy-families", 2, random.Random(0))
    match.play(match.game.choices("Alice")[0])
    match.play(moves.SetLevel(Level.EASY))
    assert match.amended(0).moves == [moves.SetLevel(Level.EASY)]
