"""The public contract."""

import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from scripts.rigs.command import INTERRUPTIBLE, VOICEGAME, feed, run, write_deal
from voicegame.games.catalogue import GAMES

ROOT = Path(__file__).parent.parent
HF = ("play", "happy-families")
HANDS = {"Alice": ["mr bun", "mr dip"], "bot 1": ["mrs bun"], "bot 2": []}


def test_the_feed_has_one_line_for_each_line_read(tmp_path):
    deal = write_deal(tmp_path / "deal.json", "happy-families", HANDS)
    lines = [
        "my cards",
        "",
        "x" * 100_000,
        "\x00\x1b[2J",
        "Robin, please may I have Mrs Bun",
        "finish the game",
        "score",
    ]
    start, cards, _, long, _, hit, over, after = feed(*HF, "--players", "Alice", "--deal", deal, lines=lines)
    assert (start["turn"], start["awaits"], start["pool"], start["winners"]) == ("Alice", "move", 9, [])
    assert cards["said"][0]["to"] == "Alice"
    assert "too long" in long["said"][0]["text"]
    assert (hit["awaits"], hit["hands"]["Robin"]) == ("thanks", [])
    assert (over["over"], over["turn"], over["awaits"]) == (True, None, None)
    assert after["said"]


def test_the_same_seed_gives_the_same_game():
    one, two, other = (
        feed("play", "animals", "--players", "Alice", "--seed", n, lines=["hint"]) for n in (5, 5, 6)
    )
    assert one == two
    assert one[0]["hands"] != other[0]["hands"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play snap", "snap"),
        ("play --colour red", "--colour"),
        ("play happy-families --players Ann,ann", "repeated"),
        ("play happy-families --players Ann,,Bob", "name"),
        (f"play happy-families --players {'A' * 31}", "30"),
        ("play happy-families --players Ann --bots 0", "2 to 8"),
        ("play familou --players A,B,C --bots 2", "2 to 4"),
        ("play familou --players A,B --hand-size 30", "too few"),
        ("play animals --players A,B --hand-size 3", "hand size"),
        ("play animals --players A,B --wolf 2", "no wolf"),
        ("play familou --players A,B --wolf 6", "--wolf"),
        ("play animals --players 40", "32"),
        ("play animals --players A,B --cards real --bots 1", "cannot hold real cards"),
        ("play animals --players A,B --deal nowhere.json", "nowhere.json"),
        ("play animals --players A,B --deck nowhere.csv", "nowhere.csv"),
        ("play animals --players A,B --leave-out yak", "yak"),
        ("play animals --players A,B --speed nan", "--speed"),
        ("play animals --players A,B --audio-in a.wav", "--audio-in"),
    ],
)
@pytest.mark.slow
def test_a_bad_option_is_named(arguments, cause):
    done = run(*arguments.split(), "--text")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace('"mr dip"', '"mr bun"'), "Missing from the deal: mr dip"),
        (lambda text: text.replace("mr dip", "mr dop"), "mr dop"),
        (lambda text: text.replace("Alice", "Alicia"), "alicia"),
        (lambda text: text.replace("bot 2", "bot 1"), "twice"),
        (lambda text: text[:-9], "not JSON"),
        (lambda text: "[]", "no hands"),
    ],
)
def test_a_bad_deal_is_named(tmp_path, spoil, cause):
    deal = write_deal(tmp_path / "deal.json", "happy-families", HANDS)
    deal.write_text(spoil(deal.read_text()))
    done = run(*HF, "--players", "Alice", "--deal", deal, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_deal_as_people_type_and_save_it(tmp_path, encoding):
    deal = write_deal(tmp_path / "deal.json", "happy-families", HANDS)
    deal.write_text(deal.read_text().replace("mr bun", " Mr. Bun").replace("Alice", "ALICE"), encoding)
    assert feed(*HF, "--players", "Alice", "--deal", deal)[0]["hands"]["Alice"] == ["mr bun", "mr dip"]


def test_names_stay_text():
    name = "{0} <b>%s</b> (Al|y)"
    start, ask = feed(
        *HF, "--players", f"Zoë,{name}", "--cards", "real", lines=[f"{name}, please may I have Mr Bun"]
    )
    assert name in start["said"][0]["text"]
    assert ask["awaits"] == "answer"


@pytest.mark.parametrize(
    ("players", "seats"), [("24", 8), ("Ada,Ben,Cat,Dev,Eve,Fay,Gus,Hal,Ivy,Jon,Kim,Lee", 6)]
)
def test_a_count_or_a_long_list_of_names_makes_teams(players, seats):
    (start,) = feed("play", "animals", "--players", players)
    assert len(start["hands"]) == seats


def test_text_mode_loads_no_sound_library():
    done = run(
        "play", "familou", "--players", "Jo", "--text", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert "Jo, you have six cards" in done.stdout
    assert "voicegame.cli" in done.stderr
    assert not re.search("vosk|sounddevice|pyttsx3|numpy", done.stderr)


def test_secrets_stay_off_the_shared_screen():
    done = run(
        *HF, "--players", "Alice,Ben", "--text", "--phones-address", "127.0.0.1:0", lines=["my cards", "quit"]
    )
    assert "That is for Alice alone" in done.stdout
    assert not re.search("Mr|Miss|Master", done.stdout)


@pytest.mark.parametrize("game", GAMES)
def test_rules_and_demo(game):
    assert re.search("(?s)printed rules.*Our rulings", run("rules", game).stdout)
    assert re.search("win", run("demo", game, "--text", "--seed", 1).stdout.splitlines()[-1])


def test_ctrl_c_ends_it():
    program = subprocess.Popen(
        [*INTERRUPTIBLE, VOICEGAME, "--text"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert b"Which game" in program.stdout.readline()
    program.send_signal(signal.SIGINT)
    assert program.wait(10) == 130
    assert b"Traceback" not in program.communicate()[1]


def test_a_half_typed_line_is_noticed_in_a_terminal():
    script = """
import time
from voicegame.loop.keyboard import Keyboard
lines = []
keyboard = Keyboard(lines.append, watch=True)
print("idle", keyboard.typing, flush=True)
while not keyboard.key_pressed(): time.sleep(0.01)
print(f"typing {keyboard.typing}", flush=True)  # in one write, or the echo of the keys may split it
while not lines: time.sleep(0.01)
time.sleep(0.2)
keyboard.key_pressed()
print("got", lines[0].text, keyboard.typing, flush=True)
keyboard.close()
"""
    ours, theirs = pty.openpty()
    program = subprocess.Popen([sys.executable, "-c", script], stdin=theirs, stdout=theirs)
    screen = b""
    for wanted, keys in ((b"idle False", b"my c"), (b"typing True", b"ards\n"), (b"got my cards False", b"")):
        while wanted not in screen:
            assert select.select([ours], [], [], 20)[0], screen
            screen += os.read(ours, 1000)
        while keys and termios.tcgetattr(theirs)[3] & termios.ICANON:  # until readline has the terminal
            time.sleep(0.01)
        os.write(ours, keys)
    assert program.wait(10) == 0


def test_the_readme_game_is_a_real_one():
    command, *lines = re.search(
        r"(?s)```console\n\$ scripts/play (.*?)\n```", (ROOT / "README.md").read_text()
    )[1].splitlines()
    typed = [line[2:] for line in lines if line.startswith("> ")]
    said = run("play", *shlex.split(command), "--text", lines=typed).stdout
    assert typed
    for line in lines:
        assert line.startswith("> ") or line.strip("… ") in said


@pytest.mark.slow
def test_a_built_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    subprocess.run([sys.executable, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), tmp_path], check=True)
    script = "import voicegame.cli as cli; print(cli.__file__); cli.main()"
    for arguments in (
        "play animals --players Al --json",
        "rules familou",
        "print animals -o a.pdf",
        "play --text",
    ):
        done = subprocess.run(
            [sys.executable, "-c", script, *arguments.split()],
            cwd=tmp_path,
            input="animals\n",
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.startswith(str(tmp_path))
    assert list((tmp_path / "voicegame/phones").rglob("*.html"))


def test_hear_prints_a_line_for_each_utterance(tmp_path):
    import soundfile

    from scripts.rigs.speech import speech

    soundfile.write(tmp_path / "ask.flac", speech("ben, please may i have missus dip"), 16000)
    soundfile.write(tmp_path / "hush.wav", [0.0] * 16000, 8000)
    done = run("hear", "happy-families", "--players", "Alice,Ben", "ask.flac", "hush.wav", cwd=tmp_path)
    (line,) = map(json.loads, done.stdout.splitlines())
    wanted = {
        "file": "ask.flac",
        "intent": "ask",
        "card": "mrs dip",
        "to": "Ben",
        "please": True,
        "sure": True,
    }
    assert wanted.items() <= line.items()
