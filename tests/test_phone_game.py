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
OTHERS = "bun,grits,bones,dose,block,pots,bung,chip,tape"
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
# As some Safaris do: it neither opens nor fails.
DEAD_SOCKETS = "window.WebSocket = class { static OPEN = 1; close() {} }"
CROWD = (
    "Muhammad Ali,Muhammad Omar,Wilhelmina Montgomery-Smythe,Alexandra,Alexander,"
    "Grandma Josephine,Grandma Georgina,Christopher"
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def small_game(tmp_path):
    (tmp_path / "deal.json").write_text(json.dumps({"hands": HANDS}))
    options = ["--players", ",".join(HANDS), "--deal", tmp_path / "deal.json", "--leave-out", OTHERS]
    return ["play", "happy-families", *options, "--phones"]


@pytest.fixture
def table(browser):
    tables = []

    def make(url):
        tables.append(Television(browser, url, reduced_motion="reduce"))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
        assert table.errors == []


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
            table.sees("Ben please may I have Master Soot", "#said")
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
            kit = phone(url, reduced_motion="reduce").join(code, "Kit")  # who is out, and holds nothing
            assert (kit.hand, kit.style("#hand img", "opacity")) == ([], {"0.42"})
            alice.press("Ask for The Dip family")
            alice.sees("Ask Ben for the Dip family", "#stage")
            alice.press("Please", "Thank you")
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

        def laid():
            return sum(high - low + 1 for low, high in program.now["rows"].values())

        card.hover()  # waits out the guard after picking the seat
        # However slow the machine, the second tap comes after the host's answer and before any timer.
        ada.page.clock.install(time=0)
        ada.page.clock.pause_at(3600)
        program.after(tap)
        ada.page.locator("#rows img").first.wait_for()
        tap()
        ada.page.clock.resume()
        program.type("whose turn")
        assert laid() == 2  # Robin has laid one too
        program.after(card.tap)
        assert laid() == 4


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
        alice.page.evaluate(
            "() => { speechSynthesis.speak = (x) => x.onerror({ error: 'voice-unavailable' }) }"
        )
        alice.press("Read my hand")
        alice.sees("could not speak", "#notice")


def test_a_crowd_keeps_its_names_a_hint_marks_its_card_and_back_goes_one_step(phone, table):
    with Program("play", "happy-families", "--players", CROWD, "--seed", 3, "--phones") as program:
        ali = phone(program.url, reduced_motion="reduce").join(program.code, "Muhammad Ali")
        screen = table(program.url).scan(program.code)
        screen.sees("Muhammad Ali's turn", "#turn")
        for page in (ali, screen):
            assert page.cut_short() + page.overflowing() == []
            assert page.style(".awaited .tally", "background-color") == {"rgb(13, 46, 34)"}

        ali.press("More", "Hint")
        ali.page.locator("#hand .hinted").wait_for()
        (hinted,) = ali.names(".hinted")
        ali.sees(f"may I have {hinted.removeprefix('Ask for ')}?", "#said")
        ali.press("Open what was said")
        assert (ali.hand, ali.violations()) == ([], [])
        ali.press("Close what was said", hinted)
        assert ali.cut_short() + ali.overflowing() == []
        ali.press("Wilhelmina Montgomery-Smythe")
        assert ali.overflowing() == []
        for sheet in ("#whom", "#board"):
            ali.page.go_back()
            ali.page.locator(sheet).wait_for()
        ali.ask("Wilhelmina Montgomery-Smythe", ali.askable[0], please=False)
        for page in (ali, screen):
            page.sees("Smythe's turn", "#turn")
            assert page.cut_short() + page.overflowing() == []
        ali.page.wait_for_function(
            "() => !history.state"
        )  # a finished ask leaves no steps to go back through


def test_a_phone_helps_to_set_up_and_is_then_asked_to_pick_its_seat(phone):
    with Program("play", "--phones") as program:
        mine = phone(program.url, reduced_motion="reduce").join(program.code, "Help choose the game")
        mine.press("Happy Families")
        mine.page.get_by_label("Type the names").fill("Ada, Ben, Kit")
        assert mine.violations() == []
        mine.press("Send the names", "0")
        mine.sees("A short game", "#buttons")
        assert mine.overflowing() == []
        mine.press("A short game")
        mine.sees("Now pick your seat", "#notice")
        mine.pick("Kit")
        assert mine.hand


def test_pages_whose_sockets_never_open_say_so_and_play_on_and_an_ask_has_no_needless_step(phone, table):
    options = ["--players", "Ada+Ruth,Ben", "--seed", 3, "--short", "--manners", "off", "--phones"]
    with Program("play", "animals", *options) as program:
        ruth, screen = phone(program.url, reduced_motion="reduce"), table(program.url)
        for page in (ruth, screen):
            page.page.add_init_script(DEAD_SOCKETS)
            page.page.clock.install()
            page.scan(program.code)
        with ruth.page.expect_response("**/join"):
            ruth.press("Ruth")
        for page in (ruth, screen):
            until(
                lambda page=page: page.page.clock.fast_forward(5000) or page.names("#notice"), what="a notice"
            )
            page.sees("slower", "#notice")
            page.sees("Ben's turn", "#turn")
        program.type("Ada, may I have the fox picture", "no")
        ruth.sees("Your turn", "#turn")
        assert ruth.names(".mine #turn") == ["Your turn"]  # though the seat is called after her partner
        program.after(ruth.press, "Ask for The cat's C")
        ruth.sees("the cat's C", "#said")
        assert "cat c" in program.now["hands"]["Team Ada"]
        screen.page.locator("#sight .pass").wait_for()


def test_the_screen_marks_the_cards_that_fit_and_shows_a_long_reply_from_its_start(table):
    with Program("play", "familou", "--players", "Ada,Ben", "--seed", 3, "--screen") as program:
        screen = table(program.url)
        screen.page.clock.install()
        screen.scan(program.code).page.set_viewport_size({"width": 640, "height": 360})
        program.type("rules")
        screen.sees("Rules", "#said")
        assert screen.style("#said", "font-size") == {"16px"}
        assert screen.page.evaluate("[said.scrollTop, said.scrollHeight > said.clientHeight]") == [0, True]
        screen.page.clock.run_for(60_000)
        assert screen.page.evaluate("said.scrollHeight - said.scrollTop - said.clientHeight") < 2

        screen.page.set_viewport_size({"width": 1280, "height": 720})
        for _ in range(3):
            fitting = screen.names("#hand .fits img")
            program.type(f"I play {fitting[0]}")
            screen.sees(f"{program.now['turn']}'s turn", "#turn")
        assert screen.style("#hand .fits", "opacity") == {"1"}
        assert screen.style("#hand .card:not(.fits)", "opacity") == {"0.55"}
        assert "none" not in screen.style("#hand .fits", "box-shadow") | screen.style("#hand", "border-style")


def test_in_part_two_an_ask_stays_on_the_screen_until_it_is_answered(table):
    options = ["--players", "Ada,Ben,Kit", "--cards", "real", "--leave-out", OTHERS, "--screen"]
    with Program("play", "happy-families", *options) as program:
        screen = table(program.url)
        screen.page.clock.install()
        program.type("Ada has the Soot family", "yes", "Ben has the Dip family")
        screen.scan(program.code).sees("Part Two", "#said")
        program.type("Ben, please may I have the Dip family")
        screen.sees("Ben to answer", "#turn")
        screen.page.clock.run_for(9000)
        assert screen.names("#sight .ask .name") == ["Ada", "Ben"]
