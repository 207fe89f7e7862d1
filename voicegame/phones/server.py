"""The phones as the host sees them. They have a thread of their own, and no method waits for one."""

import copy
import io
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import segno

from .address import listen
from .http import Gallery, Server
from .messages import FromPhone, Sitting
from .routes import Routes
from .seating import Seating

WHITE_ON_BLACK, AS_BEFORE = "\x1b[97;40m", "\x1b[0m"


class Phones:
    """Serves the page from now until `close`. `post` is called on the server's thread and must not block."""

    def __init__(
        self,
        seats: Sequence[str],
        post: Callable[[FromPhone], object],
        address: str | None = None,
        earlier: Sitting | None = None,
    ) -> None:
        host, listening = listen(address, earlier.port if earlier else None)
        self._port: int = listening.getsockname()[1]
        self.url = f"http://{host}:{self._port}"
        self.code = earlier.code if earlier else str(1000 + secrets.randbelow(9000))
        self._seating = Seating(seats, earlier.holders if earlier else {})
        self._routes = Routes(self._seating, post, host, self.code)
        self._server = Server(self._routes.app, listening)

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
        # It is drawn in the text's colour, and scans only if that is the lighter.
        return "".join(f"{WHITE_ON_BLACK}{row}{AS_BEFORE}\n" for row in drawing.getvalue().splitlines())

    def hang(self, pictures: Mapping[str, Callable[[], str]]) -> None:
        """The SVG that later pages may name, each drawn on the server's thread when it is asked for."""
        self._routes.gallery = Gallery({**pictures, "square": self.square_svg})

    def show(self, seat: str, page: Mapping[str, Any]) -> None:
        self._seating.show(seat, self._illustrated(page))
        self._server.soon(self._routes.wake)

    def show_table(self, page: Mapping[str, Any]) -> None:
        """For the table's screen, which anyone with the code may see."""
        self._routes.table = copy.deepcopy(self._illustrated(page))
        self._server.soon(self._routes.wake)

    def tell(self, seat: str, text: str, private: bool) -> None:
        self._seating.tell(seat, text, private)
        self._server.soon(self._routes.wake)

    def free(self, seat: str) -> None:
        """Turn the seat's phone away and forget its private lines, so that another may pick it."""
        self._seating.free(seat)
        self._server.soon(self._routes.wake)

    def seat(self, seats: Sequence[str], faces: Mapping[str, str] | None = None) -> None:
        """Change who is playing. Those who remain keep their phones."""
        self._seating.arrange(seats, faces or {})
        self._server.soon(self._routes.wake)

    def rename(self, old: str, new: str) -> None:
        """The seat keeps its phone, unless another holds the new name."""
        self._seating.rename(old, new)

    def close(self) -> None:
        self._server.close()

    def _illustrated(self, page: Mapping[str, Any]) -> Mapping[str, Any]:
        gallery = self._routes.gallery
        return {**page, "pictures": gallery.path} if gallery else page

    def _square(self) -> segno.QRCode:
        return segno.make_qr(f"{self.url}/#{self.code}")

    def square_svg(self) -> str:
        drawing = io.BytesIO()
        self._square().save(drawing, kind="svg", light="white", border=3, omitsize=True)
        return drawing.getvalue().decode()
