"""A phone's side of the game: what its page shows, and what its seat may say."""

from typing import Any

from ..games import moves as m
from ..games.familou import Familou
from ..games.manners import Mannerly
from ..language.wording import capital
from .evening import Evening, Said

QUERIES = {
    "hand",
    "have",
    "need",
    "options",
    "hint",
    "score",
    "recap",
    "turn",
    "table",
    "count",
    "wolf",
    "why",
}


def allowed(evening: Evening, said: Said) -> bool:
    """A phone may ask after its own hand, or make a move that its own page offers."""
    seat, intent = said.seat, said.intent
    assert seat
    if intent.then or not evening.match or seat not in evening.people:
        return False
    if intent.kind in QUERIES:
        return intent.name in (None, seat) and not intent.thanks
    offered = {evening.parser.parse(text).kind for text in _buttons(evening, seat)}
    if intent.thanks and "thanks" not in offered:
        return False
    return intent.kind in offered or (intent.kind == "ask" and _may_ask(evening, seat))


def page(evening: Evening, seat: str, prompt: int) -> dict[str, Any]:
    """Holds this seat's own hand and what the whole table knows, and nothing else."""
    game, wording = evening.game, evening.wording.aside()
    teller = evening.teller_with(wording)
    turn = "over" if game.over else "your-turn" if game.turn == seat else "turn"

    def grouped(groups: Any) -> list[dict[str, Any]]:
        return [
            {"family": capital(teller.family(g[0].family)), "cards": [capital(teller.card(c)) for c in g]}
            for g in groups
        ]

    ask = None
    if isinstance(game, Mannerly) and _may_ask(evening, seat):
        wanted = game.wanted(seat) if game.deal else list(game.ledger.in_play)
        families = [[card for card in wanted if card.family == row.name] for row in game.pack.families]
        ask = {"players": game.targets(seat), "families": grouped(filter(None, families))}
    return {
        "game": wording.phrase("game.title"),
        "turn": wording.phrase(f"phones.{turn}", seat=game.turn),
        "prompt": prompt,
        "hand": grouped(teller.groups(seat)) if game.deal else [],
        "reading": " ".join(line.text for line in teller.hand(seat)) if game.deal else "",
        "table": [line.text for line in teller.table()],
        "ask": ask,
        "buttons": [{"label": text, "text": text} for text in _buttons(evening, seat)],
        "more": [
            {"label": text, "text": text}
            for text in (wording.phrase(f"button.{key}") for key in ("hint", "score", "recap"))
        ],
    }


def _may_ask(evening: Evening, seat: str) -> bool:
    game = evening.game
    idle = not game.over and (not evening.question or evening.question.seat == seat)
    return idle and game.turn == seat and game.awaits in ("move", "thanks")


def _buttons(evening: Evening, seat: str) -> list[str]:
    game, question, wording = evening.game, evening.question, evening.wording.aside()
    keys: list[str] = []
    lays: list[str] = []
    if question:
        if question.seat in (None, seat):
            keys = {"yes-no": ["yes", "no"], "answer": ["yes", "no"], "paused": ["carry-on"]}.get(
                question.awaits, []
            )
            if question.awaits == "number" and game.awaits == "draw":
                lays = [str(n + 1) for n in range(game.table.pile)]
    elif game.over:
        keys = ["again"]
    elif isinstance(game, Mannerly):
        if game.debt and game.debt.giver == seat:
            keys = ["claim", "rude-claim", "waive"] if game.debt.forgotten else ["no-thanks"]
        elif game.awaits == "opener":
            keys = ["opener"]
        elif game.awaited == seat:
            keys = {
                "thanks": ["thanks"],
                "draw": ["yes", "no"],
                "answer": ["here-you-are", "not-at-home"],
            }.get(game.awaits, [])
            if not keys and game.to_remind == seat:
                keys = ["thanks"]
    elif isinstance(game, Familou) and game.turn == seat:
        moves = (
            game.choices(seat)
            if game.deal
            else [m.Lay(card) for card in game.ledger.in_play if game.fits(card)]
        )
        lays = [evening.teller_with(wording).words_for(move) for move in moves]
        keys = ["pass"] if game.awaits == "extra" else [] if game.deal else ["stuck"]
    return lays + [wording.phrase(f"button.{key}") for key in keys]
