"""The table's screen on the host's own computer: the real program, in Chromium, from an empty home."""

import json
import random
import urllib.error
import urllib.request
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from scripts.rigs.browser import chromium
from scripts.rigs.command import VOICEGAME
from scripts.rigs.room import Program, until
from scripts.rigs.window import Window, stand_in_browser
from voicegame.games.match import Match
from voicegame.store import home, saves

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def opened(tmp_path):
    with stand_in_browser(tmp_path) as opened:
        yield opened


@pytest.fixture
def start(opened, browser):
    with ExitStack() as stack:

        def start(*arguments, ask=None):
            program = Program([VOICEGAME, *arguments, "--text", "--seed", "3"], None)
            stack.callback(program.close)
            if ask:
                program.type(ask)
            window = Window(browser, opened())
            stack.callback(
                lambda: (window.page.context.close(), window.errors == [] or pytest.fail(window.errors[0]))
            )
            return program, window

        yield start


def game():
    (path,) = home.home().glob("games/*.jsonl")
    head, moves, _ = saves.parse(path.read_bytes())
    return Match(head.setup, head.deal, moves).game


def test_from_an_empty_home_to_the_end_of_a_familou(start):
    program, window = start("--open")
    window.click("Familou")
    window.page.get_by_label("Change player 1’s face").click()
    face = window.page.locator("#names img").first.get_attribute("src").rpartition("/")[2]
    window.seat("Mary Ann", "<b>Ben")
    window.click("You deal")
    window.sees("Mary Ann's turn", "#turn")
    assert window.page.locator("#turn-face img").get_attribute("src").endswith(face)
    window.sees("<b>Ben", "#seats")
    assert Axe().run(window.page).response["violations"] == []
    window.click("Finish the game")
    window.move_on(window.page.locator("#buttons").get_by_role("button", name="No", exact=True).click)
    while not window.page.locator("#ending").is_visible():
        window.move_on(window.page.locator("#hand button, #buttons button").first.click)
    window.sees("Play again", "#buttons")
    window.click("Quit")
    window.sees("Thank you for playing")
    assert program.process.wait(10) == 0


def test_a_whole_happy_families_with_secret_hands_on_one_laptop(start):
    _, window = start("--open", "--leave-out", "bun,grits,bones,dose,block,pots,bung")
    window.click("Happy Families")
    window.seat("Ada", "Ben", "Kit")
    window.click("Look away")
    window.sees("look away", "#peek-words")
    assert window.hand == []
    assert not any(
        f'"{card}"' in "".join(window.received) for card in ("Mr Tape", "Mrs Chip", "Miss Dip", "Mr Soot")
    )
    window.page.locator("#hold").hover()
    window.page.mouse.down()
    until(lambda: window.hand)
    assert sorted(map(str.lower, window.hand)) == sorted(map(game().pack.name, game().table.hand("Ada")))
    window.page.mouse.up()
    assert window.hand == []
    chance = random.Random(1)
    while not window.page.locator("#ending").is_visible():
        window.ask_or_answer(game(), chance)
        assert window.hand == []
    window.sees("win", "#turn")


def test_a_person_alone_sees_her_hand_and_a_plain_start_opens_nothing_until_asked(start, tmp_path):
    program, window = start("play", "happy-families", "--players", "Ada", ask="can we see the cards?")
    program.expect("coming up on the screen")
    until(lambda: window.hand)
    assert sorted(map(str.lower, window.hand)) == sorted(map(game().pack.name, game().table.hand("Ada")))
    window.sees("Not listening", "#microphone")
    window.page.close()
    program.expect("still listening")
    assert program.process.poll() is None
    assert len((tmp_path / "opened").read_text().splitlines()) == 1


def test_a_list_is_read_back_corrected_printed_and_played(start, tmp_path):
    _, window = start("--open")
    window.click("Our own list")
    (words := tmp_path / "words.txt").write_bytes(
        "Week 3\r\ngarden\r\nwindow\r\npencil\r\nrabbit\r\n".encode("utf-16")
    )
    window.page.get_by_label("Or pick a file").set_input_files(words)
    window.sees('"Week 3"', "#list-account")
    window.page.get_by_role("checkbox", name="window").uncheck()
    window.click("Play with these")
    window.sees("Who is playing")
    window.click("Print a pack")
    window.page.get_by_label("With backs").check()
    with window.page.expect_download() as download:
        window.page.get_by_role("link", name="Animals").click()
    printed = "".join(page.extract_text() for page in PdfReader(download.value.path()).pages).lower()
    assert ("garden" in printed, "window" in printed, "both sides" in printed) == (True, False, True)
    window.page.keyboard.press("Escape")
    window.seat("Ada")
    until(lambda: window.hand)
    assert [family.name for family in game().pack.families] == ["garden", "pencil", "rabbit"]


def test_only_the_page_that_the_host_opened_is_obeyed_and_closing_it_stops_the_host(start, opened, browser):
    program, window = start("play", "happy-families", "--players", "Ada", "--open")
    until(lambda: window.hand)
    window.page.reload()
    until(lambda: window.hand)
    address = urlsplit(opened())
    assert address.hostname == "127.0.0.1"
    for url in (opened(), f"http://{address.netloc}/"):
        other = Window(browser, url)
        other.sees("The host did not open this page")
        assert other.received == []
        other.page.context.close()
    foreign = urllib.request.Request(
        f"http://{address.netloc}/enter",
        json.dumps({"key": ""}).encode(),
        {"Origin": "http://elsewhere.test"},
    )
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(foreign)
    window.page.close()
    program.expect("stop listening")
    assert program.process.wait(10) == 0
    assert not game().over
