"""The drawing behind each picture that a page names. They are the printed pack's own."""

from collections.abc import Callable
from functools import partial

from ..games.cards import Pack
from ..games.catalogue import GAMES
from ..host.views import screen
from ..packs.decks import built_in
from ..printing import svg

SCENERY = ("moon", "star", "crown", "counter", *screen.WOLF_PATH)


def pictures(game: str = "", pack: Pack | None = None) -> dict[str, Callable[[], str]]:
    """Nothing is drawn until a page asks, so the host never waits for it."""
    cards = screen.card_pictures(pack).items() if pack else ()
    return {
        "back": svg.back,
        "wolf": svg.wolf,
        **{name: partial(svg.drawing, name) for name in SCENERY},
        **{f"face-{n}": partial(svg.seat, n) for n in range(screen.FACES)},
        **{f"robot-{n}": partial(svg.computer, n) for n in range(screen.FACES)},
        **{f"game-{name}": partial(_cover, name) for name in GAMES},
        **{name: partial(svg.card, game, pack, card) for card, name in cards if pack},
        **{f"{name}-small": partial(svg.card, game, pack, card, small=True) for card, name in cards if pack},
    }


def _cover(game: str) -> str:
    pack = built_in(game)
    return svg.card(game, pack, pack.families[1].cards[0])
