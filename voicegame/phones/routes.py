"""What a page may ask of us, and what is refused. All of it runs on the server's own event loop."""

import asyncio
import hashlib
import json
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from .http import Gallery, add_headers, fields_of, picture, static
from .messages import FromPhone, Joined, Left
from .seating import Seating, Tally, same

MESSAGE_BYTES = 2048
ONE_LINE = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{1,200}")
TABS = 4  # open at once for one seat
SCREENS = 16
PULSE = 10  # seconds between signs of life, each way
NO_SEAT, ELSEWHERE = 4401, 4409  # why a socket was closed
TOO_QUICK = {"notice": "One at a time, please. Try that again in a moment."}
UNSEATED = "This phone has no seat."
PAGES = {"/": "page.html", "/table": "screen.html", "/table/": "screen.html"}

View = Callable[[], Mapping[str, Any] | None]


class Routes:
    def __init__(self, seating: Seating, post: Callable[[FromPhone], object], host: str, code: str):
        self._seating, self._post, self._host, self._code = seating, post, host, code
        # One phone's mistakes stop that phone only; it takes six addresses to stop the table.
        self._wrong_codes = Tally(seconds=30, each=5, in_all=30)
        self._tabs: dict[asyncio.Event, str | None] = {}  # each open page's alarm and token, oldest first
        self.gallery: Gallery | None = (
            None  # this and the table's page are replaced whole, by the host's thread
        )
        self.table: Mapping[str, Any] = {}
        self.app = web.Application(middlewares=[self._ours_only], client_max_size=MESSAGE_BYTES)
        self.app.add_routes(static(PAGES))
        self.app.add_routes(
            [
                web.post("/seats", self._seats),
                web.post("/join", self._join),
                web.post("/leave", self._leave),
                web.get("/live", self._live),
                web.get("/table/live", self._watch),
                web.post("/poll", self._poll),
                web.post("/touch", self._touch),
                web.post("/table/poll", self._poll_table),
                web.get("/pictures/{gallery}/{name}", self._picture),
            ]
        )
        self.app.on_response_prepare.append(add_headers)

    def wake(self) -> None:
        for alarm in self._tabs:
            alarm.set()

    @web.middleware
    async def _ours_only(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        name = host.partition(":")[0]
        local = request.get_extra_info("sockname", [""])[0]
        # Nobody can register a .test name, so it opens no door to DNS rebinding.
        trying_out = local.startswith("127.") and (name == "localhost" or name.endswith(".test"))
        ours = name in (self._host, local) or trying_out
        if not ours or request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="Please use the address that the host gave.")
        return await handler(request)

    def _admit(self, request: web.Request, fields: Mapping[str, Any]) -> None:
        """Raises unless the right code is among the fields.

        It must not await, or guesses sent together would all pass the count.
        """
        if self._wrong_codes.spent(request.remote or ""):
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Wait half a minute, then try again.")
        if not same(self._code, str(fields.get("code"))):
            self._wrong_codes.mark(request.remote or "")
            raise web.HTTPForbidden(text="That is not the code. Please try again.")

    async def _seats(self, request: web.Request) -> web.Response:
        self._admit(request, fields_of(await request.read()))
        seats = [{"name": name, "taken": bool(holder)} for name, holder in self._seating.holders().items()]
        pictures = {"faces": self._seating.faces(), "pictures": self.gallery.path} if self.gallery else {}
        return web.json_response({"seats": seats, **pictures})

    async def _join(self, request: web.Request) -> web.Response:
        self._admit(request, fields := fields_of(await request.read()))
        name = fields.get("seat")
        if not isinstance(name, str) or not (token := self._seating.take(name)):
            raise web.HTTPConflict(text="That seat is not free. Pick another, or ask the host to free it.")
        self._post(Joined(name))
        return web.json_response({"token": token})

    async def _leave(self, request: web.Request) -> web.Response:
        view = self._seating.view(str(fields_of(await request.read()).get("token")))
        if not view:
            raise web.HTTPForbidden(text=UNSEATED)
        self._seating.free(view["seat"])
        self._post(Left(view["seat"]))
        self.wake()
        return web.json_response({})

    async def _picture(self, request: web.Request) -> web.Response:
        return picture(self.gallery, request)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        socket = await _accept(request)
        with suppress(TimeoutError, ConnectionError):
            token = str(fields_of((await socket.receive(timeout=PULSE)).data).get("token"))
            if self._seating.view(token) is None:
                await socket.close(code=NO_SEAT)
            else:
                await self._serve(
                    socket, token, partial(self._seating.view, token), self._receive(socket, token)
                )
        return socket

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        socket = await _accept(request)
        with suppress(TimeoutError, ConnectionError):
            try:
                self._admit(request, fields_of((await socket.receive(timeout=PULSE)).data))
            except web.HTTPError as refusal:
                await socket.close(code=4000 + refusal.status, message=(refusal.text or "").encode())
            else:
                await self._serve(socket, None, self._table_view, _receive_nothing(socket))
        return socket

    def _table_view(self) -> Mapping[str, Any]:
        return {"page": self.table, "lines": []}

    @contextmanager
    def _tab(self, token: str | None) -> Iterator[asyncio.Event]:
        """An open page's alarm. A screen has no token. One too many turns the oldest out of `_tabs`."""
        alarm = asyncio.Event()
        self._tabs[alarm] = token
        alike = [tab for tab, holder in self._tabs.items() if holder == token]
        for old in alike[: -TABS if token else -SCREENS]:
            del self._tabs[old]
            old.set()
        try:
            yield alarm
        finally:
            self._tabs.pop(alarm, None)

    async def _serve(
        self, socket: web.WebSocketResponse, token: str | None, view: View, receiving: Awaitable[None]
    ) -> None:
        with self._tab(token) as alarm:
            sending = asyncio.create_task(self._send(socket, view, alarm))
            try:
                await receiving
                if alarm not in self._tabs:
                    await sending  # it is telling the page why
            finally:
                sending.cancel()

    async def _receive(self, socket: web.WebSocketResponse, token: str) -> None:
        async for message in socket:
            if not _is_touch(fields := fields_of(message.data)):
                await socket.close(code=WSCloseCode.POLICY_VIOLATION)
            elif not await self._pass_on(token, fields):
                await socket.send_json(TOO_QUICK)

    async def _pass_on(self, token: str, fields: Mapping[str, Any]) -> bool:
        """False if the touch was dropped."""
        if touch := self._seating.touch(token, fields["text"], fields["prompt"]):
            self._post(touch)
        else:
            await asyncio.sleep(0.05)  # a flood must not keep the loop from the other phones
        return bool(touch)

    async def _send(self, socket: web.WebSocketResponse, look: View, alarm: asyncio.Event) -> None:
        """Nothing queues for a slow phone: when it is ready for more, it gets the latest."""
        page, told = None, 0
        with suppress(ConnectionError):
            while (view := look()) and alarm in self._tabs:
                alarm.clear()
                lines = [line for line in view["lines"] if line["id"] > told]
                if lines or view["page"] != page:
                    page, told = view["page"], lines[-1]["id"] if lines else told
                    await socket.send_json({**view, "lines": lines})
                try:
                    async with asyncio.timeout(PULSE):
                        await alarm.wait()
                except TimeoutError:
                    await socket.send_json({})  # a page's script cannot see pings
            self._tabs.pop(alarm, None)
            await socket.close(code=ELSEWHERE if view else NO_SEAT)

    # The same by plain requests, for a browser whose sockets do not open.

    async def _poll(self, request: web.Request) -> web.Response:
        fields = fields_of(await request.read())
        token = str(fields.get("token"))
        return await self._next_news(token, partial(self._seating.view, token), fields)

    async def _poll_table(self, request: web.Request) -> web.Response:
        self._admit(request, fields := fields_of(await request.read()))
        return await self._next_news(None, self._table_view, fields)

    async def _touch(self, request: web.Request) -> web.Response:
        fields = fields_of(await request.read())
        token = str(fields.get("token"))
        if not self._seating.view(token):
            raise web.HTTPForbidden(text=UNSEATED)
        if not _is_touch(fields):
            raise web.HTTPBadRequest(text="A touch is one line of text, and the number of its prompt.")
        return web.json_response({} if await self._pass_on(token, fields) else TOO_QUICK)

    async def _next_news(self, token: str | None, look: View, fields: Mapping[str, Any]) -> web.Response:
        """Waits for anything beyond the page that was `seen` and the last line `told`."""
        seen, told = fields.get("seen"), fields.get("told", 0)
        if type(told) is not int:
            raise web.HTTPBadRequest(text="Give the number of the last line that you were told.")
        if not look():  # or a dead token would be counted as a tab
            raise web.HTTPForbidden(text=UNSEATED)
        with self._tab(token) as alarm, suppress(TimeoutError):
            async with asyncio.timeout(PULSE):
                while (view := look()) and alarm in self._tabs:
                    alarm.clear()
                    lines = [line for line in view["lines"] if line["id"] > told]
                    digest = hashlib.sha256(json.dumps(view["page"]).encode()).hexdigest()
                    if lines or digest != seen:
                        return web.json_response({**view, "lines": lines, "seen": digest})
                    await alarm.wait()
            raise (
                web.HTTPConflict(text="Too many pages are open.")
                if view
                else web.HTTPForbidden(text=UNSEATED)
            )
        return web.json_response({})


def _is_touch(fields: Mapping[str, Any]) -> bool:
    text = fields.get("text")
    return isinstance(text, str) and bool(ONE_LINE.fullmatch(text)) and type(fields.get("prompt")) is int


async def _accept(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=MESSAGE_BYTES, heartbeat=PULSE, compress=False)
    await socket.prepare(request)
    return socket


async def _receive_nothing(socket: web.WebSocketResponse) -> None:
    async for _ in socket:
        await socket.close(code=WSCloseCode.POLICY_VIOLATION)
