"""The phones as the host sees them. They have a thread of their own, and no method waits for one."""

import asyncio
import copy
import io
import logging
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import segno
from aiohttp import web

from .address import listen
from .messages import FromPhone, Sitting
from .routes import Gallery, Routes
from .seating import Seating

# A phone that tries HTTPS first must not put a traceback on the table's screen.
log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Phones:
    """Serves the page from now until `close`. `post` is called on the server's thread and must not block."""

    def __init__(
        self,
        seats: Sequence[str],
        post: Callable[[FromPhone], object],
        address: str | None = None,
        earlier: Sitting | None = None,
    ) -> None:
        host, self._socket = listen(address, earlier.port if earlier else None)
        self._port: int = self._socket.getsockname()[1]
        self.url = f"http://{host}:{self._port}"
        self.code = earlier.code if earlier else str(1000 + secrets.randbelow(9000))
        self._seating = Seating(seats, earlier.holders if earlier else {})
        self._routes = Routes(self._seating, post, host, self.code)
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def joined(self) -> set[str]:
        """The seats that a phone holds, awake or not."""
        return set(self.sitting.holders)

    @property
    def sitting(self) -> Sitting:
        holders = {name: holder for name, holder in self._seating.holders().items() if holder}
        return Sitting(self.code, self._port, holders)

    def qr(self) -> str:
        """The address and the code, as a QR code to print in a terminal."""
        drawing = io.StringIO()
        self._square().terminal(drawing, compact=True)
        return drawing.getvalue()

    def hang(self, pictures: Mapping[str, Callable[[], str]]) -> None:
        """The SVG that later pages may name, each drawn on the server's thread when it is asked for."""
        self._routes.gallery = Gallery({**pictures, "square": self._square_svg})

    def show(self, seat: str, page: Mapping[str, Any]) -> None:
        self._seating.show(seat, self._illustrated(page))
        self._soon(self._routes.wake)

    def show_table(self, page: Mapping[str, Any]) -> None:
        """For the table's screen, which anyone with the code may see."""
        self._routes.table = copy.deepcopy(self._illustrated(page))
        self._soon(self._routes.wake)

    def tell(self, seat: str, text: str, private: bool) -> None:
        self._seating.tell(seat, text, private)
        self._soon(self._routes.wake)

    def free(self, seat: str) -> None:
        """Turn the seat's phone away and forget its private lines, so that another may pick it."""
        self._seating.free(seat)
        self._soon(self._routes.wake)

    def seat(self, seats: Sequence[str], faces: Mapping[str, str] | None = None) -> None:
        """Change who is playing. Those who remain keep their phones."""
        self._seating.arrange(seats, faces or {})
        self._soon(self._routes.wake)

    def rename(self, old: str, new: str) -> None:
        """The seat keeps its phone, unless another holds the new name."""
        self._seating.rename(old, new)

    def close(self) -> None:
        self._soon(self._closing.set)
        self._thread.join(timeout=1)

    def _illustrated(self, page: Mapping[str, Any]) -> Mapping[str, Any]:
        gallery = self._routes.gallery
        return {**page, "pictures": gallery.path} if gallery else page

    def _square(self) -> segno.QRCode:
        return segno.make_qr(f"{self.url}/#{self.code}")

    def _square_svg(self) -> str:
        drawing = io.BytesIO()
        self._square().save(drawing, kind="svg", light="white", border=3, omitsize=True)
        return drawing.getvalue().decode()

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(action)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(self._routes.app, access_log=None, logger=log, shutdown_timeout=0.05)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._closing.wait()
        await runner.cleanup()
