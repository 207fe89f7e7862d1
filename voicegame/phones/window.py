"""Serves the table's screen to this computer's own browser, where it also takes clicks.

It listens on loopback alone, and obeys only a page that came with the key of an invitation. A key works once.
"""

import asyncio
import copy
import secrets
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from ..errors import Trouble
from .http import Gallery, Server, add_headers, fields_of, picture, static
from .messages import Command, FromWindow, Move, OwnList, Peek, People
from .seating import same

MESSAGE_BYTES = 400_000  # room for the longest list that can be read
PULSE = 10  # seconds between signs of life, each way
UNINVITED = 4401  # why a socket was closed

Printer = Callable[[str, str, bool, bool], bytes]  # a pack as a PDF, by game, paper, backs and large print


class WindowServer:
    """`post` is called on the server's thread, and must not block."""

    def __init__(self, post: Callable[[FromWindow], object], printer: Printer) -> None:
        self._post, self._printer = post, printer
        listening = socket.create_server(("127.0.0.1", 0))
        self._host = f"127.0.0.1:{listening.getsockname()[1]}"
        self._keys: list[str] = []
        self._tokens: list[str] = []
        self._alarms: set[asyncio.Event] = set()  # one for each open page
        self._gallery = Gallery({})
        self._news: Mapping[str, Any] = {}  # it is replaced whole, by the host's thread
        app = web.Application(middlewares=[self._ours_only], client_max_size=1024)
        app.add_routes(static({"/": "window.html"}))
        app.router.add_post("/enter", self._enter)
        app.router.add_get("/live", self._live)
        app.router.add_get("/pictures/{gallery}/{name}.pdf", self._pack)
        app.router.add_get("/pictures/{gallery}/{name}", self._picture)
        app.on_response_prepare.append(add_headers)
        self._server = Server(app, listening)

    @property
    def watched(self) -> bool:
        return bool(self._alarms)

    def invitation(self) -> str:
        self._keys.append(key := secrets.token_urlsafe(24))
        return f"http://{self._host}/#{key}"

    def hang(self, pictures: Mapping[str, Callable[[], str]]) -> None:
        self._gallery = Gallery(pictures)

    def show(self, page: Mapping[str, Any]) -> None:
        self._send_soon(page=copy.deepcopy({**page, "pictures": self._gallery.path}))

    def show_level(self, level: int) -> None:
        """Of the microphone. It changes far more often than the page, so it travels alone."""
        if level != self._news.get("level"):
            self._send_soon(level=level)

    def close(self) -> None:
        self._server.close()

    def _send_soon(self, **news: Any) -> None:
        self._news = {**self._news, **news}
        self._server.soon(self._wake)

    def _wake(self) -> None:
        for alarm in self._alarms:
            alarm.set()

    @web.middleware
    async def _ours_only(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site that is open in the same browser can send requests here."""
        if request.host != self._host or request.headers.get("Origin") not in (None, f"http://{self._host}"):
            raise web.HTTPForbidden(text="Please use the page that the host opened.")
        return await handler(request)

    async def _enter(self, request: web.Request) -> web.Response:
        given = str(fields_of(await request.read()).get("key"))
        if not any(same(key, given) for key in self._keys):
            raise web.HTTPForbidden(text="That address has been used.")
        self._keys.remove(given)
        self._tokens.append(token := secrets.token_urlsafe(32))
        return web.json_response({"token": token})

    async def _picture(self, request: web.Request) -> web.Response:
        return picture(self._gallery, request)

    async def _pack(self, request: web.Request) -> web.Response:
        game = request.match_info["name"]
        if not same(f"{self._gallery.path}{game}.pdf", request.path):
            raise web.HTTPNotFound(text="There is no such pack.")
        wanted = request.query.get("paper", "a4"), "backs" in request.query, "large" in request.query
        try:
            pdf = await asyncio.to_thread(self._printer, game, *wanted)
        except Trouble as trouble:
            raise web.HTTPBadRequest(text=str(trouble)) from trouble
        saved = {"Content-Disposition": f'attachment; filename="{game}.pdf"'}
        return web.Response(body=pdf, content_type="application/pdf", headers=saved)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=MESSAGE_BYTES, heartbeat=PULSE, compress=False)
        await page.prepare(request)
        with suppress(TimeoutError, ConnectionError):
            given = str(fields_of((await page.receive(timeout=PULSE)).data).get("token"))
            if any(same(token, given) for token in self._tokens):
                await self._serve(page)
            else:
                await page.close(code=UNINVITED)
        return page

    async def _serve(self, page: web.WebSocketResponse) -> None:
        self._alarms.add(alarm := asyncio.Event())
        sending = asyncio.create_task(self._send(page, alarm))
        try:
            async for message in page:
                try:
                    self._post(
                        msgspec.json.decode(message.data, type=Command | Move | Peek | People | OwnList)
                    )
                except (msgspec.DecodeError, TypeError):
                    await page.send_json({"notice": "The host could not read that. It may be too long."})
        finally:
            self._alarms.discard(alarm)
            sending.cancel()
            self._post(Peek(False))

    async def _send(self, page: web.WebSocketResponse, alarm: asyncio.Event) -> None:
        """Whatever has changed, or else a sign of life, since a page's script cannot see pings."""
        sent: Mapping[str, Any] = {}
        with suppress(ConnectionError):
            while True:
                alarm.clear()
                news = self._news
                await page.send_json({key: value for key, value in news.items() if value != sent.get(key)})
                sent = news
                with suppress(TimeoutError):
                    await asyncio.wait_for(alarm.wait(), PULSE)
