"""Takes the pictures of the phones and the table's screen in docs/pictures/, from real games in Chromium.

Usage: .venv/bin/python -m scripts.picture_pages
"""

import io
import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image, ImageDraw

from scripts.rigs.browser import chromium
from scripts.rigs.party import Party, Program
from scripts.rigs.room import Room
from scripts.rigs.table import Table
from scripts.rigs.window import Window, stand_in_browser

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEED = 3
BEZEL, GAP, BACKGROUND = 8, 20, "white"


def shot(page):
    assert not page.broken_pictures()
    return Image.open(io.BytesIO(page.page.screenshot())).convert("RGB")


@contextmanager
def game_at(browser, game, players, far_enough):
    """The first moves are typed, as a rehearsal with the same seed made them."""
    rehearsal = Table(game, players, seed=SEED)
    while not far_enough(rehearsal.feed):
        rehearsal.play_well("normal")
    with (
        Program("play", game, "--players", players, "--seed", SEED, "--phones") as program,
        closing(Party(browser, program, [rehearsal.feed["turn"]], reduced_motion="reduce")) as party,
    ):
        program.type(*(line.removeprefix("> ") for line in rehearsal.transcript if line.startswith("> ")))
        party.catch_up()
        (phone,) = party.phones.values()
        phone.reload()  # which puts away the pictures of those moves
        yield party, phone


def happy_families(browser):
    def far_enough(now):
        return all(now["sets"].values()) and now["awaits"] == "move"

    with game_at(browser, "happy-families", "Ada,Ben,Granny", far_enough) as (party, phone):
        hands, phones = party.program.now["hands"], [shot(phone)]
        card, giver = next((x, other) for x in phone.askable for other in hands if x.lower() in hands[other])
        for label in (f"Ask for {card}", giver):
            phone.press(label)
            phones.append(shot(phone))
        party.program.type(f"{giver}, please may I have {card}")
        party.catch_up()
        party.table.reload()
        return phones, shot(party.table)


def familou(browser):
    with game_at(browser, "familou", "Ada,Ben", lambda now: now["pile"] <= 15) as (
        _,
        phone,
    ):
        return shot(phone)


def own_screen(browser):
    """In the virtual room, so that the microphone is alive."""
    pictures = []

    def take(window):
        window.page.wait_for_timeout(1500)
        pictures.append(Image.open(io.BytesIO(window.page.screenshot())).convert("RGB").resize((800, 450)))

    for game in ("Happy Families", "Familou"):
        with (
            tempfile.TemporaryDirectory() as folder,
            stand_in_browser(folder) as opened,
            Room(hiss=True) as room,
        ):
            room.start("--open", "--seed", SEED)
            window = Window(browser, opened())
            if game == "Familou":
                window.click(game)
                window.seat("Ada", "Ben")
                window.click("You deal")
                for _ in range(7):
                    window.move_on(window.page.locator("#hand button, #buttons button").first.click)
            else:
                take(window)
                window.click(game)
                for place, name in enumerate(("Ada", "Ben", "Granny"), 1):
                    window.page.get_by_label(f"Player {place}’s name").fill(name)
                take(window)
                for button in ("That’s everyone", "Look away", "Pick a card"):
                    window.click(button)
            take(window)
    top, bottom = side_by_side(pictures[:2]), side_by_side(pictures[2:])
    sheet = Image.new("RGB", (top.width, 2 * top.height + GAP), BACKGROUND)
    sheet.paste(top, (0, 0))
    sheet.paste(bottom, (0, top.height + GAP))
    return sheet


def side_by_side(pictures):
    width, height = (side + 2 * BEZEL for side in pictures[0].size)
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), BACKGROUND)
    for n, picture in enumerate(pictures):
        left = n * (width + GAP)
        ImageDraw.Draw(sheet).rounded_rectangle((left, 0, left + width - 1, height - 1), 2 * BEZEL, "#2e2118")
        sheet.paste(picture, (left + BEZEL, BEZEL))
    return sheet


def save(picture, name):
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / name, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["VOICEGAME_HOME"] = home
        phones, table = happy_families(browser)
        save(side_by_side([*phones, familou(browser)]), "phones.png")
        save(side_by_side([table]), "table.png")
        save(own_screen(browser), "screen.png")


if __name__ == "__main__":
    main()
