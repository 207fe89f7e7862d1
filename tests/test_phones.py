"""The phones' server, on loopback, with no game behind it."""

import asyncio
import json
import queue
import re
import socket
import time
from types import SimpleNamespace

import aiohttp
import ifaddr
import pytest
import segno

from voicegame.errors import BadInput, Trouble
from voicegame.phones import address, routes, seating
from voicegame.phones.http import STATIC
from voicegame.phones.messages import Joined, Touch
from voicegame.phones.server import Phones

BAKERS = {"family": "Bakers", "cards": ["Master Bun", "Miss Bun"]}
SWEEPS = {"family": "Sweeps", "cards": ["Mr Soot", "Mrs Soot", "Master Soot"]}
PAGE = {
    "game": "Happy Families",
    "turn": "Your turn",
    "prompt": 17,
    "hand": [
        {"family": "Bakers", "cards": ["Mr Bun", "Mrs Bun"]},
        {"family": "Sweeps", "cards": ["Miss Soot"]},
    ],
    "reading": "Two bakers and a sweep.",
    "table": ["Ben: 9 cards, 1 family", "Kit: 4 cards"],
    "ask": {"players": ["Ben", "Kit"], "families": [BAKERS, SWEEPS]},
    "buttons": [{"label": "Thank you", "text": "thank you"}],
    "more": [{"label": "Hint", "text": "hint"}],
}


@pytest.fixture
def posted():
    return queue.Queue()


@pytest.fixture
def phones(posted, caplog):
    phones = Phones(["Ada", "Ben", "Kit"], posted.put, "127.0.0.1:0")
    yield phones
    phones.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


# The address


def interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_home_network_is_preferred_to_containers_and_tunnels(monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", tun0="192.168.9.2", wlan0="10.0.0.7")
    assert address.lan_address() == "10.0.0.7"
    interfaces(monkeypatch, lo="127.0.0.1", tun0="10.8.0.2")
    assert address.lan_address() == "10.8.0.2"
    interfaces(monkeypatch, lo="127.0.0.1")
    with pytest.raises(Trouble, match="Wi-Fi"):
        address.lan_address()


@pytest.mark.parametrize(
    "given", ["", ":80", "127.0.0.1:http", "127.0.0.1:70000", "http://127.0.0.1", "a..b"]
)
def test_a_bad_address_is_refused(given):
    with pytest.raises(BadInput, match="HOST:PORT"):
        Phones([], print, given)


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(Trouble, match="in use"):
            Phones([], print, f"127.0.0.1:{port}")
        monkeypatch.setattr(address, "EASY_PORTS", [port])
        with address.listen("127.0.0.1")[1] as found:
            assert found.getsockname()[1] != port


def test_the_qr_code_holds_the_address_and_the_code(phones, capsys):
    segno.make_qr(f"{phones.url}/#{phones.code}").terminal(compact=True)
    rows = capsys.readouterr().out.splitlines()
    assert phones.qr().splitlines() == [f"\x1b[97;40m{row}\x1b[0m" for row in rows]  # on a white terminal too


# The server


class Client:
    def __init__(self, phones, session):
        self.code, self.session = phones.code, session

    async def post(self, path, headers=None, **fields):
        async with self.session.post(path, json={"code": self.code} | fields, headers=headers) as reply:
            return reply.status, await reply.text()

    async def join(self, seat):
        return json.loads((await self.post("/join", seat=seat))[1])["token"]

    async def poll(self, path="/poll", **fields):
        status, text = await self.post(path, **fields)
        return json.loads(text) if status == 200 else status

    async def live(self, token):
        live = await self.session.ws_connect("/live")
        await live.send_json({"token": token})
        return live

    async def sit(self, seat):
        live = await self.live(await self.join(seat))
        await live.receive_json()
        return live


@pytest.fixture
def talk(phones):
    """A decorator that runs a conversation with the server there and then."""

    async def run(conversation):
        async with asyncio.timeout(30), aiohttp.ClientSession(phones.url) as session:
            await conversation(Client(phones, session))

    return lambda conversation: asyncio.run(run(conversation))


async def closed(live):
    """The code it closes with."""
    while (message := await live.receive()).type == aiohttp.WSMsgType.TEXT:
        pass
    return message.data


def test_a_seat_is_taken_once_until_it_is_freed(phones, posted, talk):
    @talk
    async def _(client):
        token = await client.join("Ada")
        for seat in ["Ada", "Nobody", ["Ben"], None]:
            assert (await client.post("/join", seat=seat))[0] == 409
        assert (posted.get_nowait(), posted.empty(), phones.joined) == (Joined("Ada"), True, {"Ada"})
        phones.tell("Ada", "Ben's turn.", private=False)
        phones.tell("Ada", "You hold no baker.", private=True)
        old = await client.live(token)
        assert len((await old.receive_json())["lines"]) == 2
        phones.free("Ada")
        assert phones.joined == set()
        assert await closed(old) == await closed(await client.live(token)) == 4401
        new = await client.live(await client.join("Ada"))
        assert [line["text"] for line in (await new.receive_json())["lines"]] == ["Ben's turn."]


def test_those_who_stay_for_the_next_game_keep_their_phones(phones, talk):
    @talk
    async def _(client):
        ada, ben = await client.sit("Ada"), await client.sit("Ben")
        phones.seat(["Zoë", "Ada"])
        phones.show("Ada", PAGE)
        assert (await ada.receive_json())["page"] == PAGE
        assert await closed(ben) == 4401
        assert await client.join("Zoë")


def test_a_phone_gets_its_own_news_only_and_acts_for_its_own_seat_only(phones, posted, talk):
    @talk
    async def _(client):
        ben = await client.sit("Ben")
        phones.show("Ada", PAGE)
        phones.tell("Ada", "You draw Mr Dip.", private=True)
        phones.show("Ben", {})
        phones.tell("Ben", "Ada draws.", private=False)
        line = {"id": 1, "text": "Ada draws.", "private": False}
        assert await ben.receive_json() == {"seat": "Ben", "page": {}, "lines": [line]}
        await ben.send_json({"seat": "Ada", "text": "pass", "prompt": 3})
        assert [posted.get(timeout=9), posted.get(timeout=9)] == [Joined("Ben"), Touch("Ben", "pass", 3)]
        for token in ["", None, "é", "x" * 43]:
            assert await closed(await client.live(token)) == 4401


def test_wrong_codes_are_limited_even_when_sent_together(talk):
    @talk
    async def _(client):
        ada = await client.join("Ada")
        replies = await asyncio.gather(*(client.post("/seats", code="0000") for _ in range(20)))
        assert sorted(status for status, _ in replies) == [403] * 5 + [429] * 15
        assert (await client.post("/join", seat="Ben"))[0] == 429
        assert (await (await client.live(ada)).receive_json())["seat"] == "Ada"


def test_one_phone_s_mistakes_stop_only_that_phone_and_not_for_long(monkeypatch):
    tally = seating.Tally(seconds=30, each=2, in_all=4)
    for who in "aa":
        tally.mark(who)
    assert (tally.spent("a"), tally.spent("b")) == (True, False)
    for who in "cd":
        tally.mark(who)
    assert tally.spent("b")
    monkeypatch.setattr(seating, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 30))
    assert not tally.spent("a")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.example", "Origin": "http://other.example"},
    ],
)
def test_other_origins_and_hosts_are_refused(phones, talk, headers):
    @talk
    async def _(client):
        assert (await client.post("/join", headers, seat="Ada"))[0] == 403
        for path in ("/poll", "/touch", "/table/poll"):
            assert await client.post(path, headers) == (403, "Please use the address that the host gave.")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.session.ws_connect("/live", headers=headers)
        assert phones.joined == set()


def test_oversized_and_malformed_messages_are_refused(posted, talk):
    @talk
    async def _(client):
        assert (await client.post("/join", seat="x" * 3000))[0] == 413
        token = await client.join("Ada")
        touches = [
            ("x" * 201, 1),
            ("", 1),
            ("pass\nquit", 1),
            ("\ud800", 1),
            (1, 1),
            ("pass", "1"),
            ("pass", True),
        ]
        malformed = ["pass", "[]", "[" * 2000, *(json.dumps({"text": t, "prompt": p}) for t, p in touches)]
        for message, code in [("x" * 3000, 1009), *((message, 1008) for message in malformed)]:
            live = await client.live(token)
            await live.send_str(message)
            assert await closed(live) == code
        for text, prompt in touches:
            assert await client.poll("/touch", token=token, text=text, prompt=prompt) == 400
        assert await client.poll("/touch", token=token, text="x" * 3000, prompt=1) == 413
        assert await client.poll(token=token, told="1") == 400
        assert list(posted.queue) == [Joined("Ada")]


def test_a_flood_of_touches_is_cut_short_but_a_quick_player_is_not(phones, posted, talk, monkeypatch):
    monkeypatch.setattr(seating, "time", SimpleNamespace(monotonic=lambda: 0))

    @talk
    async def _(client):
        ada = await client.sit("Ada")
        for _ in range(12):
            await ada.send_json({"text": "hint", "prompt": 0})
        assert ["notice" in await ada.receive_json() for _ in range(2)] == [True, True]
        assert [posted.get_nowait() for _ in range(posted.qsize())][1:] == [Touch("Ada", "hint", 0)] * 10
        for prompt in range(1, 30):
            phones.show("Ada", {"prompt": prompt})
            await ada.send_json({"text": "pass", "prompt": prompt})
            assert posted.get(timeout=9) == Touch("Ada", "pass", prompt)


def test_a_fifth_tab_closes_the_first(talk):
    @talk
    async def _(client):
        token, tabs = await client.join("Ada"), []
        for _ in range(5):
            tabs.append(await client.live(token))
            await tabs[-1].receive_json()
        assert await closed(tabs[0]) == 4409


def test_a_phone_that_stops_reading_holds_nothing_up(phones, talk):
    @talk
    async def _(client):
        stuck, ben = await client.sit("Ada"), await client.sit("Ben")
        for prompt in range(80):
            phones.show("Ada", {"prompt": prompt, "reading": "x" * 500_000})
            phones.show("Ben", {"prompt": prompt})
            assert (await ben.receive_json())["page"] == {"prompt": prompt}
        prompts = []
        while 79 not in prompts:
            prompts.append((await stuck.receive_json())["page"]["prompt"])
        assert len(prompts) < 80, "it should have skipped to the latest page"


def test_closing_delivers_the_last_line_and_gives_up_the_port(phones, talk):
    @talk
    async def _(client):
        ada = await client.sit("Ada")
        phones.tell("Ada", "Good night.", private=False)
        phones.close()
        phones.tell("Ada", "Too late.", private=False)
        assert (await ada.receive_json())["lines"][0]["text"] == "Good night."
        Phones([], print, phones.url.removeprefix("http://")).close()


def test_a_phone_that_comes_back_is_sent_its_last_fifty_lines(phones, talk):
    @talk
    async def _(client):
        token = await client.join("Ada")
        for number in range(60):
            phones.tell("Ada", str(number), private=False)
        lines = (await (await client.live(token)).receive_json())["lines"]
        assert [int(line["text"]) for line in lines] == list(range(10, 60))


def test_the_table_s_screen_gets_only_the_table_s_page_and_can_make_no_move(phones, posted, talk):
    @talk
    async def _(client):
        phones.show("Ada", PAGE)
        phones.tell("Ada", "You draw Mr Dip.", private=True)
        phones.show_table({"captions": []})
        live = await client.session.ws_connect("/table/live")
        await live.send_json({"code": phones.code})
        assert await live.receive_json() == {"page": {"captions": []}, "lines": []}
        await live.send_json({"text": "pass", "prompt": 17})
        assert (await closed(live), posted.empty()) == (1008, True)


def test_a_poll_waits_for_its_own_seat_s_news_and_a_touch_is_for_that_seat(phones, posted, talk, monkeypatch):
    @talk
    async def _(client):
        token = await client.join("Ben")
        phones.tell("Ben", "Welcome.", private=False)
        seen = (await client.poll(token=token))["seen"]
        waiting = asyncio.create_task(client.poll(token=token, seen=seen, told=1))
        phones.show("Ada", PAGE)
        phones.tell("Ada", "You draw Mr Dip.", private=True)
        assert await client.poll("/touch", token=token, seat="Ada", text="pass", prompt=3) == {}
        assert (list(posted.queue), waiting.done()) == ([Joined("Ben"), Touch("Ben", "pass", 3)], False)
        phones.tell("Ben", "Ada draws.", private=False)
        line = {"id": 2, "text": "Ada draws.", "private": False}
        assert await waiting == {"seat": "Ben", "page": {}, "lines": [line], "seen": seen}

        waiting = asyncio.create_task(client.poll(token=token, seen=seen, told=2))
        phones.show("Ben", {"prompt": 4})
        assert (news := await waiting)["page"] == {"prompt": 4}
        monkeypatch.setattr(routes, "PULSE", 0.01)
        assert await client.poll(token=token, seen=news["seen"], told=2) == {}
        phones.free("Ben")
        for dead in (token, None):
            assert await client.poll(token=dead) == 403
            assert await client.poll("/touch", token=dead, text="pass", prompt=4) == 403


def test_polls_and_sockets_share_their_limits(talk, monkeypatch):
    monkeypatch.setattr(seating, "time", SimpleNamespace(monotonic=lambda: 0))

    @talk
    async def _(client):
        token = await client.join("Ada")
        replies = [await client.poll("/touch", token=token, text="hint", prompt=0) for _ in range(11)]
        assert replies == [{}] * 10 + [routes.TOO_QUICK]
        live = await client.live(token)
        await live.receive_json()
        seen = (await client.poll(token=token))["seen"]
        polls = [asyncio.create_task(client.poll(token=token, seen=seen)) for _ in range(5)]
        assert (await closed(live), await next(asyncio.as_completed(polls))) == (4409, 409)
        await client.post("/leave", token=token)
        assert sorted(await asyncio.gather(*polls)) == [403] * 4 + [409]


def test_a_screen_that_polls_needs_the_code_and_can_make_no_move(phones, posted, talk):
    @talk
    async def _(client):
        phones.show("Ada", PAGE)
        phones.show_table({"captions": []})
        news = await client.poll("/table/poll", text="pass", prompt=17)
        assert news == {"page": {"captions": []}, "lines": [], "seen": news["seen"]}
        assert (await client.poll("/touch", text="pass", prompt=17), posted.empty()) == (403, True)
        assert [await client.poll("/table/poll", code="0") for _ in range(6)] == [403] * 5 + [429]


def test_the_table_s_screen_uses_nothing_that_a_television_s_chromium_94_lacks():
    too_new = re.compile(
        r":has\(|@container|@layer|container-type|\d(cq[a-z]+|[dsl]v(h|w|min|max))\b|color-mix|subgrid"
        r"|[{;]\s*(rotate|scale|translate)\s*:|\.(findLast|toSorted|toReversed|inert)\b"
        r"|structuredClone|AbortSignal\.|groupBy|withResolvers"
    )
    files = ["screen.html"]
    for name in files:
        text = (STATIC / name).read_text(encoding="utf-8")
        assert not too_new.search(text), name
        files += set(re.findall(r'"/([\w-]+\.(?:css|js))"', text)) - set(files)
    assert {"common.css", "scene.js"} < set(files)


@pytest.mark.parametrize("path", ["/", "/table"])
def test_a_page_may_load_nothing_from_elsewhere(talk, path):
    @talk
    async def _(client):
        async with client.session.get(path) as reply:
            assert reply.status == 200
            assert reply.headers["Content-Security-Policy"].startswith(
                "default-src 'none'; script-src 'self';"
            )
