"""An evening as the phones' routes show it: a real server and host, with no browser and our own clock."""

import asyncio
import json
import queue
from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import aiohttp
import ifaddr
import pytest

from scripts.rigs.command import run
from scripts.rigs.table import Table
from voicegame.host.commands import renaming
from voicegame.host.evening import Evening
from voicegame.host.host import Host
from voicegame.host.setup.choices import Saved
from voicegame.loop import web
from voicegame.packs import decks
from voicegame.phones.messages import Touch
from voicegame.store import sittings

SEATS = "Ada,Ben,Kit"
HANDS = ["mr bun, mr dip", "mrs bun, miss dip, mrs soot"]
CLAIM = "You didn't say thank you"


class Served(Table):
    def __init__(self, *arguments, address="127.0.0.1:0", **choices):
        self.web, self.inbox, self.tokens = None, queue.Queue(), {}
        super().__init__(*arguments, **{"phones": True, "refereed": False} | choices)
        self.web = web.Web(self.host, self.inbox.put, address, False, None)
        self.opening = self._note(self.reply)

    def _note(self, reply):
        if self.web:
            reply = replace(reply, lines=self.web.open(first=False) + reply.lines)
            self.web.send(reply)
        return super()._note(reply)

    def resume(self, at_once=True):
        """As another run of the program would."""
        self.web.close()
        saved, self.evening = (
            self.evening.match,
            Evening(self.evening.plan.afresh(), self.evening.settings, 9),
        )
        self.host = Host(self.evening)
        self.web = web.Web(self.host, self.inbox.put, "127.0.0.1:0", False, saved)
        return self._note(self.host.start(Saved(saved, ()), resume=at_once))

    def _call(self, conversation):
        async def call():
            async with asyncio.timeout(30), aiohttp.ClientSession(self.web.server.url) as session:
                return await conversation(session)

        return asyncio.run(call())

    def request(self, path, **fields):
        async def conversation(session):
            async with session.request("POST" if fields else "GET", path, json=fields or None) as reply:
                return await reply.text() if reply.ok else reply.status

        return self._call(conversation)

    def news(self, path, **hello):
        """The first message, or the code that the socket closed with."""

        async def conversation(session):
            async with session.ws_connect(path) as live:
                await live.send_json(hello)
                message = await live.receive()
                return message.json() if message.type == aiohttp.WSMsgType.TEXT else message.data

        return self._call(conversation)

    def join(self, *seats):
        for seat in seats:
            self.tokens[seat] = json.loads(self.request("/join", code=self.web.server.code, seat=seat))[
                "token"
            ]
            self._note(self.web.take(self.inbox.get(timeout=9)))

    def phone(self, seat):
        return self.news("/live", token=self.tokens[seat])

    def page(self, seat):
        return self.phone(seat)["page"]

    def buttons(self, seat):
        return [button["text"] for button in self.page(seat)["buttons"]]

    def touch(self, seat, *texts):
        return [self._note(self.web.take(Touch(seat, text, self.host.prompt))) for text in texts][-1]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(web, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def serve():
    tables = []
    yield lambda *arguments, **choices: tables.append(Served(*arguments, **choices)) or tables[-1]
    for table in tables:
        table.web.close()


def test_a_new_game_is_chosen_by_touch_and_the_phones_carry_on(serve, clock):
    t = serve("happy-families", SEATS)
    t.join("Ada", "Ben")
    clock.now += 600
    assert t.web.tick(speaking=False) is None
    t.type("finish the game")
    t.touch("Ada", "New game")
    assert (t.page("Ben")["turn"], t.page("Ben")["hand"]) == ("A new game", [])
    assert "Which game" in t.phone("Ben")["lines"][-1]["text"]
    t.touch("Ben", "quit", "Ada, Ben")
    assert t.state == (None, "game")
    t.touch("Ben", "The New Game of Animals")
    while not t.evening.match:
        t.touch("Ada", t.buttons("Ada")[0])
    assert "secret" not in " ".join(t.transcript)
    assert t.evening.game.seats == ("Ada", "Ben", "Kit")
    assert t.page("Ben")["game"] == "The New Game of Animals"
    assert sum(len(family["cards"]) for family in t.page("Ben")["hand"]) == len(t.hand("Ben"))


def test_other_players_for_a_new_game_do_not_inherit_a_phone(serve):
    t = serve("happy-families", SEATS)
    t.join("Ada", "Kit")
    t.type("new game", "animals", "Ada, Ben, Jo", "none", "full")
    assert (t.phone("Ada")["seat"], t.phone("Kit")) == ("Ada", 4401)


def test_a_phone_follows_its_player_into_a_team(serve):
    t = serve("happy-families", "Ada,Ben,Kit,Jo,Sam")
    t.join("Ada", "Sam")
    t.type("new game", "familou", "the same", "none", "full")
    assert [t.phone(seat)["seat"] for seat in t.tokens] == ["Team Ada", "Sam"]


def test_phones_follow_comings_and_goings_but_never_into_another_s_hand(serve):
    t = serve("happy-families", "Ada,Ben,Kit,Jo")
    t.join("Ada", "Ben", "Jo")
    renaming.in_play(t.evening, "Ada", "Adelaide")
    t.type("score", "Jo is leaving")
    assert (t.phone("Ada")["seat"], t.phone("Jo")) == ("Adelaide", 4401)
    assert sum(len(family["cards"]) for family in t.page("Ben")["hand"]) == len(t.hand("Ben"))
    t.type("Ben is leaving", "Sam is joining")
    assert t.phone("Ben") == 4401
    t.join("Sam")
    assert [seat["name"] for seat in t.page("Sam")["scene"]["seats"]] == ["Adelaide", "Sam", "Kit"]


def test_two_players_can_take_the_offer_of_a_pile_by_touch(serve):
    t = serve("familou", "Ada,Ben")
    t.join("Ada")
    t.type("new game")
    t.touch("Ada", "Happy Families", "Yes", "0")
    assert t.buttons("Ada") == ["Yes", "No", "Go back"]
    t.touch("Ada", "Yes")
    assert t.page("Ada")["scene"]["heaps"][-1]["count"] == t.feed["pile"] > 0


def test_the_giver_may_claim_only_when_the_receiver_has_had_a_fair_moment(serve, clock):
    t = serve("happy-families", SEATS, HANDS)
    t.join("Ada", "Ben")
    t.touch("Ada", "Ben, please may I have Mrs Bun")
    for seconds, speaking in ((0, False), (30, True), (4, False)):
        clock.now += seconds
        t.web.tick(speaking)
        assert (t.buttons("Ada"), t.buttons("Ben")) == (["Thank you"], [])
        for text in (CLAIM, "please may I have it back", "no"):
            t.touch("Ben", text)
            assert (t.state, t.public) == (("Ada", "thanks"), "")
    clock.now += 2
    t.web.tick(speaking=False)
    assert t.buttons("Ben") == [CLAIM]
    t.touch("Ben", CLAIM, "Please may I have it back")
    assert (t.state, t.buttons("Ada")) == (("Ben", "thanks"), [])


def test_taking_and_giving_up_a_seat_are_said_to_the_table(serve):
    t = serve("happy-families", SEATS)
    t.join("Ben")
    assert "Ben's phone" in t.public
    assert t.request("/leave", token="Ben") == 403
    t.request("/leave", token=t.tokens["Ben"])
    t._note(t.web.take(t.inbox.get(timeout=9)))
    assert "given up Ben's seat" in t.public
    assert t.phone("Ben") == 4401
    t.join("Ben")


def test_a_resumed_game_keeps_its_address_code_and_seats_and_stores_no_token(serve, clock):
    t = serve("happy-families", SEATS, HANDS)
    t.join("Ada")
    door, hand = (t.web.server.url, t.web.server.code), t.page("Ada")["hand"]
    for _ in range(2):
        assert "find their seats" in t.resume()
        assert (t.web.server.url, t.web.server.code, t.page("Ada")["hand"]) == (*door, hand)
    clock.now += 600
    assert t.web.tick(speaking=False) is None
    assert t.request("/join", code=door[1], seat="Ada") == 409
    assert t.tokens["Ada"] not in sittings.path().read_text()


@pytest.mark.parametrize("screen", [False, True])
def test_a_saved_game_that_is_turned_down_gives_no_phone_a_seat(serve, screen):
    t = serve("happy-families", SEATS, screen=screen)
    t.join("Ada")
    t.resume(at_once=False)
    t.type("no", "yes")
    assert (t.evening.games, t.phone("Ada")) == (1, 4401)


@pytest.mark.parametrize("stored", [b"", b"[", b"\xff", b'{"version": 1}', b'{"version": 2, "sittings": {}}'])
def test_an_unreadable_record_of_the_phones_is_reported_and_left_alone(serve, stored):
    t = serve("familou", SEATS)
    t.join("Ada")
    sittings.path().write_bytes(stored)
    assert t.resume().count(str(sittings.path())) == 1
    assert t.phone("Ada") == 4401
    t.join("Ada")
    assert sittings.path().read_bytes() == stored


@pytest.mark.parametrize(
    ("game", "players", "choices", "note"),
    [
        ("happy-families", SEATS, {"real": True}, "real cards"),
        ("familou", SEATS, {"real": True}, "real cards"),
        (
            "happy-families",
            "Ada",
            {},
            "against the computer, as Robin and Matilda. Your cards are read aloud",
        ),
        ("familou", "Ada", {}, "plays with you"),
    ],
)
def test_the_page_says_what_sort_of_table_it_is(serve, game, players, choices, note):
    t = serve(game, players, **choices)
    t.join("Ada")
    assert note in t.page("Ada")["note"]


def test_a_player_whom_the_computer_stands_in_for_comes_back_by_touch(serve):
    t = serve("happy-families", SEATS)
    t.join("Ben")
    t.type("let the computer play for Ben")
    t.touch("Kit", "Ben is back")
    assert "computer is playing for you" in t.page("Ben")["note"]
    t.touch("Ben", *t.buttons("Ben"))
    assert not t.evening.game.computers


def test_a_screen_alone_opens_before_the_game_needs_the_code_and_offers_no_seat(serve):
    t = serve(phones=False, screen=True)
    code = t.web.server.code
    assert f"{t.web.server.url}/table" in t.opening
    assert "Which game" in json.dumps(t.news("/table/live", code=code)["page"]["captions"])
    t.type("familou", "Ada, Ben", "real cards", "full", "the same")
    page = t.news("/table/live", code=code)["page"]
    assert (page["scene"]["heading"], page["join"], t.web.playable) == ("Ada's turn", None, False)
    assert t.request("/join", code=code, seat="Ada") == 409
    assert [t.news("/table/live", code="0") for _ in range(6)] == [4403] * 5 + [4429]


def test_a_screen_does_without_a_network(serve, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    assert "http://127.0.0.1:" in serve("familou", SEATS, phones=False, screen=True, address=None).opening


def test_every_card_of_a_table_s_own_deck_is_drawn_but_only_for_those_with_the_code(serve, tmp_path):
    (tmp_path / "deck.csv").write_text("family,trade\nO'Neill,plumber\nMoon,astronaut\nVan Dyke,painter\n")
    t = serve("happy-families", SEATS, pack=lambda game: decks.read(game, tmp_path / "deck.csv"))
    t.join("Ada")
    page = t.page("Ada")
    cards = [card for group in page["cards"] for card in group["cards"]]
    drawings = {t.request(page["pictures"] + card["picture"]) for card in cards}
    assert len(drawings) == len(cards) >= 8
    assert all(ElementTree.fromstring(x).tag.endswith("svg") for x in drawings)
    assert t.request(f"/pictures/{'0' * 24}/{cards[0]['picture']}") == 404
    assert t.request(page["pictures"] + "nothing") == 404


def test_with_only_a_screen_the_program_ends_when_its_input_does():
    options = [
        "--players",
        "Ada,Ben",
        "--cards",
        "real",
        "--text",
        "--screen",
        "--phones-address",
        "127.0.0.1:0",
    ]
    done = run("play", "familou", *options, lines=["I play fox three"])
    assert (done.returncode, done.stderr) == (0, "")
    assert "/table#" in done.stdout
    assert "phone" not in done.stdout
