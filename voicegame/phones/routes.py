"""What a phone may ask of us, and what is refused. All of it runs on the server's own event loop."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from voicegame.phones.messages import Joined, Touch
from voicegame.phones.seating import Seating, Tally, same

MESSAGE_BYTES = 2048
ONE_LINE = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{1,200}")
TABS = 4  # open at once for one seat
PULSE = 10  # seconds between signs of life, each way
NO_SEAT, ELSEWHERE = 4401, 4409  # why a socket was closed
FILES = {
    "/": ("page.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


class Routes:
    def __init__(self, seating: Seating, post: Callable[[Touch | Joined], object], host: str, code: str):
        self._seating, self._post, self._host, self._code = seating, post, host, code
        # One phone's mistakes stop that phone only; it takes six addresses to stop the table.
        self._wrong_codes = Tally(seconds=30, each=5, in_all=30)
        self._tabs: dict[asyncio.Event, str] = {}  # each open page's alarm and token, oldest first
        self.app = web.Application(middlewares=[self._ours_only], client_max_size=MESSAGE_BYTES)
        self.app.add_routes([web.get(path, _file) for path in FILES])
        self.app.add_routes(
            [web.post("/seats", self._seats), web.post("/join", self._join), web.get("/live", self._live)]
        )
        self.app.on_response_prepare.append(_add_headers)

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

    async def _admit(self, request: web.Request) -> dict[str, Any]:
        """The request's fields, if the right code is among them."""
        fields = _fields(await request.read())
        # No await from here on, or guesses sent together would all pass the count.
        if self._wrong_codes.spent(request.remote or ""):
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Wait half a minute, then try again.")
        if not same(self._code, str(fields.get("code"))):
            self._wrong_codes.mark(request.remote or "")
            raise web.HTTPForbidden(text="That is not the code. Please try again.")
        return fields

    async def _seats(self, request: web.Request) -> web.Response:
        await self._admit(request)
        seats = [{"name": name, "taken": taken} for name, taken in self._seating.taken().items()]
        return web.json_response({"seats": seats})

    async def _join(self, request: web.Request) -> web.Response:
        name = (await self._admit(request)).get("seat")
        if not isinstance(name, str) or not (token := self._seating.take(name)):
            raise web.HTTPConflict(text="That seat is not free. Pick another, or ask the host to free it.")
        self._post(Joined(name))
        return web.json_response({"token": token})

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=MESSAGE_BYTES, heartbeat=PULSE, compress=False)
        await socket.prepare(request)
        with suppress(TimeoutError, ConnectionError):
            token = str(_fields((await socket.receive(timeout=PULSE)).data).get("token"))
            if self._seating.view(token) is None:
                await socket.close(code=NO_SEAT)
                return socket
            alarm = self._open_tab(token)
            sending = asyncio.create_task(self._send(socket, token, alarm))
            try:
                await self._receive(socket, token)
                if alarm not in self._tabs:
                    await sending  # it is telling the phone why
            finally:
                self._tabs.pop(alarm, None)
                sending.cancel()
        return socket

    def _open_tab(self, token: str) -> asyncio.Event:
        alarm = asyncio.Event()
        self._tabs[alarm] = token
        for old in [tab for tab, holder in self._tabs.items() if holder == token][:-TABS]:
            del self._tabs[old]
            old.set()
        return alarm

    async def _receive(self, socket: web.WebSocketResponse, token: str) -> None:
        async for message in socket:
            fields = _fields(message.data)
            text, prompt = fields.get("text"), fields.get("prompt")
            if not (isinstance(text, str) and ONE_LINE.fullmatch(text) and type(prompt) is int):
                await socket.close(code=WSCloseCode.POLICY_VIOLATION)
            elif touch := self._seating.touch(token, text, prompt):
                self._post(touch)
            else:
                await socket.send_json({"notice": "One at a time, please. Try that again in a moment."})
                await asyncio.sleep(0.05)  # a flood must not keep the loop from the other phones

    async def _send(self, socket: web.WebSocketResponse, token: str, alarm: asyncio.Event) -> None:
        """Nothing queues for a slow phone: when it is ready for more, it gets the latest."""
        page, told = None, 0
        with suppress(ConnectionError):
            while (view := self._seating.view(token)) and alarm in self._tabs:
                alarm.clear()
                lines = [line for line in view["lines"] if line["id"] > told]
                if lines or view["page"] != page:
                    page, told = view["page"], lines[-1]["id"] if lines else told
                    await socket.send_json(view | {"lines": lines})
                try:
                    async with asyncio.timeout(PULSE):
                        await alarm.wait()
                except TimeoutError:
                    await socket.send_json({})  # a page's script cannot see pings
            self._tabs.pop(alarm, None)
            await socket.close(code=ELSEWHERE if view else NO_SEAT)


def _fields(data: Any) -> dict[str, Any]:
    """A JSON object's fields; anything else has none."""
    try:
        fields = json.loads(data)
    except (TypeError, ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


async def _file(request: web.Request) -> web.Response:
    name, kind = FILES[request.path]
    body = (files("voicegame.phones") / "static" / name).read_bytes()
    return web.Response(body=body, content_type=kind, charset="utf-8")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a page's own WebSocket as 'self', so it is named too.
    socket = f" ws://{request.host}" if re.fullmatch(r"[\w.-]+:\d+", request.host) else ""
    response.headers["Content-Security-Policy"] = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
        f"form-action 'none'; frame-ancestors 'none'; connect-src 'self'{socket}"
    )
    response.headers.update({"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"})
