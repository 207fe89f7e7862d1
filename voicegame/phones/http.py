"""What the phones' server and the window's share: a thread, the files, the pictures and the headers."""

import asyncio
import json
import logging
import re
import secrets
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from typing import Any

from aiohttp import web

from .seating import same

STATIC = files("voicegame.phones") / "static"
KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
FILES = {f"/{file.name}": file.name for file in STATIC.iterdir() if file.name.rpartition(".")[2] in KINDS}

# A phone that tries HTTPS first must not put a traceback on the table's screen.
log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Server:
    """Serves an application on a thread of its own, from now until `close`."""

    def __init__(self, app: web.Application, listening: socket.socket) -> None:
        self._app, self._socket = app, listening
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    def soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(action)

    def close(self) -> None:
        self.soon(self._closing.set)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(self._app, access_log=None, logger=log, shutdown_timeout=0.05)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._closing.wait()
        await runner.cleanup()


@dataclass(frozen=True)
class Gallery:
    """Its path cannot be guessed, so a table's own deck is seen only by those who gave the code."""

    pictures: Mapping[str, Callable[[], str]]
    path: str = field(default_factory=lambda: f"/pictures/{secrets.token_hex(12)}/")


def picture(gallery: Gallery | None, request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if not gallery or name not in gallery.pictures or not same(gallery.path + name, request.path):
        raise web.HTTPNotFound(text="There is no such picture.")
    keep = {"Cache-Control": "private, max-age=86400, immutable"}
    return web.Response(text=gallery.pictures[name](), content_type=KINDS["svg"], headers=keep)


def static(pages: Mapping[str, str]) -> list[web.RouteDef]:
    """Every file under its own name, and these pages at these paths."""
    return [web.get(path, partial(_file, name)) for path, name in {**FILES, **pages}.items()]


def fields_of(data: Any) -> dict[str, Any]:
    """A JSON object's fields; anything else has none."""
    try:
        fields = json.loads(data)
    except (TypeError, ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


async def _file(name: str, request: web.Request) -> web.Response:
    kind = KINDS[name.rpartition(".")[2]]
    return web.Response(body=(STATIC / name).read_bytes(), content_type=kind, charset="utf-8")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a page's own WebSocket as 'self', so it is named too.
    own = f" ws://{request.host}" if re.fullmatch(r"[\w.-]+:\d+", request.host) else ""
    response.headers["Content-Security-Policy"] = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
        f"form-action 'none'; frame-ancestors 'none'; connect-src 'self'{own}"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
