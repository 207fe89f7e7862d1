"""Lays cards out on pages, with cut marks, and saves the PDF whole or not at all."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from ..errors import BadInput
from ..games.cards import Pack
from .faces import Face, back, faces
from .pen import HEIGHT, REGULAR, WIDTH, Pen, load_fonts
from .styles import check_wishes

PAPERS = {"a4": A4, "letter": LETTER}
SPREAD = 3  # a page holds this many poker cards each way, or two large ones in the same space
TICK = 8  # points

Page = dict[tuple[int, int], Face]  # by row and column


def print_pack(
    game: str, pack: Pack, path: Path, paper: str, backs: bool = False, large_print: bool = False
) -> None:
    if paper not in PAPERS:
        raise BadInput(f'There is no paper called "{paper}". Choose {" or ".join(PAPERS)}.')
    check_wishes(pack)
    load_fonts()
    pdf = io.BytesIO()
    canvas = Canvas(pdf, PAPERS[paper], initialFontName=REGULAR, lang="en-GB")
    canvas.setTitle(f"{game.replace('-', ' ').title()}: a pack to cut out")
    canvas.setAuthor("voicegame")
    canvas.setViewerPreference("PrintScaling", "None")
    if backs:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    across = 2 if large_print else SPREAD
    pages = list(_pages(list(faces(game, pack)), across, backs))
    advice = "on both sides, flipped on the long edge" if backs else "and cut from cross to cross"
    for number, page in enumerate(pages, 1):
        note = f"Page {number} of {len(pages)}. Print at actual size, {advice}."
        _draw(canvas, PAPERS[paper], page, across, note)
    canvas.save()
    _save(pdf.getvalue(), path)


def _pages(cards: list[Face], across: int, backs: bool) -> Iterator[Page]:
    for first in range(0, len(cards), across**2):
        page = {divmod(place, across): face for place, face in enumerate(cards[first : first + across**2])}
        yield page
        if backs:  # turning the sheet over swaps left and right
            yield {(row, across - 1 - column): back for row, column in page}


def _draw(canvas: Canvas, paper: tuple[float, float], page: Page, across: int, note: str) -> None:
    canvas.translate((paper[0] - SPREAD * WIDTH) / 2, (paper[1] + SPREAD * HEIGHT) / 2)
    for (row, column), face in page.items():
        canvas.saveState()
        canvas.scale(SPREAD / across, SPREAD / across)
        canvas.translate(column * WIDTH, -row * HEIGHT)
        if face is not back:  # crosses there would show on the cards if the two sides slipped
            _cut_marks(canvas)
        face(Pen(canvas))
        canvas.restoreState()
    # Up the side: Letter paper leaves no margin at the foot.
    canvas.rotate(90)
    canvas.setFont(REGULAR, 7)
    canvas.drawString(-HEIGHT + 2 * TICK, 5, note)
    canvas.showPage()


def _cut_marks(canvas: Canvas) -> None:
    """A cross at each corner, since marks in the margin alone are lost with the first cut."""
    canvas.setLineWidth(0.4)
    for x, y in product((0, WIDTH), (0, -HEIGHT)):
        canvas.lines([(x - TICK, y, x + TICK, y), (x, y - TICK, x, y + TICK)])


def _save(pdf: bytes, path: Path) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".voicegame-{os.getpid()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInput(f"{path} is not a file that I may replace. Choose another name, such as pack.pdf.")
        draft.write_bytes(pdf)
        draft.replace(target)
    except OSError as error:
        raise BadInput(
            f"Cannot write {path} ({error.strerror}). Choose a folder that exists and has room, "
            "and close the file if it is open."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
