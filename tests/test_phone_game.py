"""The pages in real Chromium, with the real program behind them.

scripts/play_in_browser.py plays every game at full length, and visits every state.
"""

import json
import re
from contextlib import closing

import pytest

from scripts.rigs.browser import Phone, Television, chromium
from scripts.rigs.party import Program
from scripts.rigs.room import Room, until

pytestmark = pytest.mark.slow
HANDS = {
    "Alice": ["mr soot", "mrs soot", "mr dip"],
    "Ben": ["master soot", "mrs dip", "master dip"],
    "Kit": ["miss soot", "miss dip"],
}
# Headless Chromium has no voices and nothing to shake, so the page is given some that only take notes.
SENSES = """
    window.spoken = [], window.felt = [];
    window.voices = [{ name: "cloud", lang: "en-GB", localService: false }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ voice, text }) => spoken.push(`${voice.name}: ${text}`);
    navigator.vibrate = (pattern) => felt.push(pattern);
    window.moved = [];
    addEventListener("animationstart", ({ animationName }) => moved.push(animationName));
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def small_game(tmp_path):
    (tmp_path / "deal.json").write_text(json.dumps({"hands": HANDS}))
    others = "bun,grits,bones,dose,block,pots,bung,chip,tape"
    options = ["--players", ",".join(HANDS), "--deal", tmp_path / "deal.json", "--leave-out", others]
    return ["play", "happy-families", *options, "--phones"]


@pytest.fixture
def phone(browser):
    phones = []

    def make(url, **device):
        phones.append(Phone(browser, url, **device))
        phones[-1].page.add_init_script(SENSES)
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
        assert phone.errors == []


def test_two_phones_and_the_screen_play_to_the_winner_with_one_move_spoken(browser, phone, small_game):
    with Room(hiss=True, near=True) as room:
        game = room.start(*small_game, "--phones-address", "127.0.0.1:0", "--no-voice", "--grace", 60)
        url, code = re.search(r"go to (\S+) and give the code ([\d ]+)", game.expect("by phone")).groups()
        code = code.replace(" ", "")
        alice, ben = phone(url).join(code, "Alice"), phone(url, reduced_motion="reduce").join(code, "Ben")
        with closing(Television(browser, url, reduced_motion="reduce")) as table:
            table.type_code(code)
            table.sees(code, "#join")
            assert alice.hand == ["Mr Soot", "Mrs Soot", "Mr Dip"]
            assert alice.askable == ["Master Soot", "Miss Soot", "Mrs Dip", "Master Dip", "Miss Dip"]

            def takes(phone, giver, card):
                phone.ask(giver, card)
                phone.press("Thank you")

            room.say("ben, please may i have master soot")
            table.sees("Ben, please may I have Master Soot", "#said")
            alice.press("Thank you")
            takes(alice, "Kit", "Miss Soot")
            table.page.get_by_alt_text("The Soot family").wait_for()
            alice.ask("Ben", "Mrs Dip", please=False)
            ben.sees("Your turn", "#turn")
            assert [page.violations() + page.overflowing() for page in (ben, table)] == [[], []]
            assert "Mr Dip" not in "".join(table.received) + "".join(game.lines)

            takes(ben, "Alice", "Mr Dip")
            takes(ben, "Kit", "Miss Dip")
            for page in (alice, ben, table):
                page.sees("Alice's turn" if page is not alice else "Your turn", "#turn")
            takes(alice, "Ben", "The Dip family")
            for page in (alice, ben, table):
                page.sees("Alice wins!", "#turn")
                assert page.overflowing() + page.broken_pictures() + page.errors == []
        assert "pass" in alice.page.evaluate("moved")
        assert ben.page.evaluate("moved") == []
        assert len({str(pattern) for pattern in ben.page.evaluate("felt")}) == 4  # turn, card, family, win


def test_a_double_tap_lays_one_card(phone):
    with Program("play", "familou", "--players", "Ada", "--seed", 1, "--short", "--phones") as program:
        ada = phone(program.url, reduced_motion="reduce").join(program.code, "Ada")
        card = ada.page.locator("#hand .fits").first

        def tap():
            """Where a card that fits is now, whether or not the page is ready for it."""
            box = until(card.bounding_box, what="the card, which has none while it is being redrawn")
            ada.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

        card.hover()  # waits out the guard after picking the seat
        # However slow the machine, the second tap comes after the host's answer and before any timer.
        ada.page.clock.install(time=0)
        ada.page.clock.pause_at(3600)
        program.after(tap)
        ada.sees("Ada lays", "#said")
        tap()
        ada.page.clock.resume()
        program.type("whose turn")
        assert program.said.count("Ada lays") == 1
        program.after(card.tap)
        assert program.said.count("Ada lays") == 2


def test_a_phone_puts_a_wrong_seat_right_follows_the_log_and_comes_back_after_a_resume(phone):
    name = "<img src=x onerror=alert(1)>"
    with Program("play", "happy-families", "--players", f"Ada,{name},Kit", "--short", "--phones") as program:
        mine = phone(program.url, color_scheme="dark", reduced_motion="reduce")
        mine.type_code("0000")
        mine.sees("That is not the code", "#notice")
        assert mine.page.evaluate("isSecureContext") is False
        mine.type_code(" ".join(program.code))
        mine.pick("Ada")
        wrong = mine.hand
        mine.press("Not me: this is Ada’s seat", "Give up this seat")
        mine.sees("Which seat is yours?")
        assert not any(card in mine.page.content() for card in wrong)
        assert mine.violations() == []
        mine.pick(name)
        hand = mine.hand
        assert mine.page.locator("img[src=x]").count() == 0
        program.type("rules", "my cards", "help", "whose turn")
        mine.sees("It's Ada's turn", "#said")
        assert mine.page.evaluate("said.scrollHeight - said.scrollTop - said.clientHeight") < 2
    mine.sees("the game is saved", "#stage")
    with Program("resume", "--phones"):
        mine.sees("Welcome back", "#said")
        assert (mine.hand, mine.turn, mine.names("#notice")) == (hand, "Ada's turn", [])
        mine.reload()
        assert mine.hand == hand


def test_an_ask_by_keyboard_survives_news_and_a_secret_is_spoken_only_on_request(phone, small_game):
    def focused():
        return alice.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")

    with Program(*small_game) as program:
        alice = phone(program.url, reduced_motion="reduce").join(program.code, "Alice")
        alice.press("Mr Dip", "Say Mr Dip")
        alice.sees("no voice of its own", "#notice")
        alice.page.evaluate("voices.push({ name: 'own', lang: 'en-US', localService: true })")
        alice.press("Back", "Mr Soot", "Back", "Mrs Soot", "Say Mrs Soot", "Back")
        assert (alice.page.evaluate("spoken"), focused()) == (["own: Mrs Soot"], "Mrs Soot")

        alice.button("Ask for Miss Soot").press("Enter")
        assert focused() == "Who has Miss Soot?"
        for key in ("Tab", "Tab", "Tab"):
            alice.page.keyboard.press(key)
        program.type("my cards", "whose turn")
        alice.sees("It's Alice's turn", "#said")
        assert focused() == "Kit"
        for key in ("Enter", "Tab", "Tab"):
            alice.page.keyboard.press(key)
        program.after(alice.page.keyboard.press, "Enter")
        assert "miss soot" in program.now["hands"]["Alice"]
        alice.sees("Thank you", "#buttons")

        alice.press("More")
        alice.page.get_by_label("Read my private lines").tap()
        program.type("whose turn", "do I have Mr Dip")
        alice.sees("you have Mr Dip", "#said")
        assert alice.page.evaluate("spoken")[1:] == [
            "own: I shall read your private lines.",
            "own: Yes, you have Mr Dip.",
        ]
