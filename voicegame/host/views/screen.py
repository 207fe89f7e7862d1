"""The table as anyone in the room may see it: all of the table's screen, and the public part of each phone.

It is built from public events and lines alone. A hand is read only where the game has no secrets.
Pictures go by name, and the loop finds the drawings.
"""

from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

from ...games import events as e
from ...games import moves as m
from ...games.blanks import is_blank
from ...games.cards import WHOLE, Card, Pack
from ...games.terms import Awaits
from ...language.wording import Line, capital
from .. import hints
from ..evening import Evening
from ..moment import Moment
from ..table import secrecy

FACES = 8
WOLF_PATH = ("moon", "pine", "pine", "stream", "paw", "gate", "house")  # from his bed to the door
FACE_DOWN = {"name": "", "picture": "back"}

Json = dict[str, Any]


def named(card: Card) -> bool:
    """A real pack may hold cards that the table has not named yet."""
    return not any(map(is_blank, card))


def card_pictures(pack: Pack) -> dict[Card, str]:
    cards = dict.fromkeys([*pack.cards, *(Card(family.name, WHOLE) for family in pack.families)])
    return {card: f"card-{n}" for n, card in enumerate(cards) if named(card)}


def faces(evening: Evening) -> dict[str, str]:
    """No two are alike. They go by name and not by place, so that a child keeps hers from game to game."""
    game, chosen = evening.game, dict[str, int]()
    wishes = {seat: evening.settings.faces.get(game.names[seat].casefold()) for seat in game.seats}
    for seat in sorted(game.seats, key=lambda x: (x in game.setup.bots, wishes[x] is None, game.names[x])):
        first = crc32(game.names[seat].encode()) % FACES if (wish := wishes[seat]) is None else wish
        free = (n % FACES for n in range(first, first + FACES) if n % FACES not in chosen.values())
        chosen[seat] = next(free, first)
    return {seat: f"{'robot' if seat in game.computers else 'face'}-{n}" for seat, n in chosen.items()}


def text(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines if line.text and not line.to)


class Painter:
    """Names and pictures for one game. Using it does not move the wording's rotation on."""

    def __init__(self, evening: Evening) -> None:
        self.game, self.teller = evening.game, evening.quiet_narrator.teller
        self.wording = self.teller.wording
        self._pictures = card_pictures(self.game.pack)

    def card(self, card: Card, ghost: bool = False) -> Json:
        """`called` is its name in the middle of a sentence."""
        called, picture = self.teller.card(card), self._pictures.get(card, FACE_DOWN["picture"])
        return {"name": capital(called), "called": called, "picture": picture, "ghost": ghost}

    def group(self, family: str, held: Iterable[Card], ghosts: bool = True) -> Json:
        """A family's cards in their places, with a ghost for each that is missing."""
        left, cards = list(held), []
        for card in self.game.ledger.pack[family].cards:
            if card in left:
                left.remove(card)
                cards.append(self.card(card))
            elif ghosts and named(card):
                cards.append(self.card(card, ghost=True))
        return {"name": capital(self.teller.family(family)), "cards": cards}

    def hand(self, seat: str) -> list[Json]:
        held = self.game.table.hand(seat)
        return [self.group(name, held, ghosts=False) for name in dict.fromkeys(x.family for x in held)]

    def sights(self, events: Sequence[e.Event]) -> list[Json]:
        """What there is to see of these events. An ask is shown by its answer, once it has one."""
        answered = [x for x in events[:-1] if not isinstance(x, e.Asked)]
        return [sight for event in (*answered, *events[-1:]) if (sight := self._sight(event))]

    def _sight(self, event: e.Event) -> Json | None:
        def sight(kind: str, source: str | None, to: str | None, *cards: Card) -> Json:
            names = self.game.names
            ends = {"from": source and names[source], "to": to and names[to]}
            return {"kind": kind, **ends, "cards": [self.card(card) for card in cards]}

        match event:
            case e.Asked(seat, target, card):
                return sight("ask", seat, target, card)
            case e.Handed(giver, seat, card):
                return sight("pass", giver, seat, card)
            case e.Missed(seat, target, card):
                return sight("miss", seat, target, card)
            case e.Rude(seat, target, card):
                return sight("rude", seat, target, card)
            case e.Played(seat, card):
                return sight("pass", seat, None, card)
            case e.Laid(seat, family):
                return sight("family", None, seat, *self.game.pack[family].cards)
            case e.FamilyHome(family):
                return sight("family", None, None, *self.game.pack[family].cards)
            case e.WolfCame():
                return sight("wolf", None, None)
        return None


def heading(evening: Evening, seat: str | None = None) -> str:
    """Who is awaited, as this seat or else the table would put it."""
    phrase = evening.wording.uncounted().phrase
    if evening.dialogue.paused:
        return phrase("phones.paused")
    if not evening.match:
        return phrase("phones.choosing" if evening.plan.game or evening.games else "phones.welcome")
    game = evening.game
    if game.over:
        return phrase("phones.over")
    if game.awaits is Awaits.OPENER:
        return phrase("phones.who-begins")
    if game.awaited != game.turn:
        return phrase("phones.your-answer" if game.awaited == seat else "phones.answer", seat=game.awaited)
    return phrase("phones.your-turn" if game.turn == seat else "phones.turn", seat=game.turn)


def scene(evening: Evening) -> Json:
    question = evening.dialogue.question
    news = ([question.shown] if question.shown else question.news) if question else ()
    asked = [line for item in news for line in evening.quiet_narrator.words(item)]
    frame = {"heading": heading(evening), "question": text(asked)}
    if not evening.match:
        return frame | {"game": evening.wording.uncounted().phrase("phones.no-game")}
    painter, game = Painter(evening), evening.game
    phrase = painter.wording.phrase
    report = game.report()  # it has every hand, so pick from it with care
    wolf = report.get("wolf")
    return frame | {
        "game": phrase("game.title"),
        "seats": _seats(evening, painter, report),
        "rows": _rows(painter, report["rows"]) if "rows" in report else [],
        "wolf": None
        if wolf is None
        else {"at": wolf, "path": WOLF_PATH, "words": text(painter.teller.wolf())},
        "heaps": [
            {"picture": picture, "count": report[key], "words": phrase(words, count=report[key])}
            for key, picture, words in (("pool", "counter", "phones.pool"), ("pile", "back", "phones.pile"))
            if report.get(key)
        ],
        "from_memory": _from_memory(evening),
        "spelling": spelling(evening),
        "asked": painter.card(game.at_stake) if game.at_stake and game.awaits is Awaits.ANSWER else None,
        "ending": _ending(painter, wolf == len(WOLF_PATH) - 1)
        if game.over and not spelling(evening)
        else None,
    }


def open_hand(evening: Evening) -> list[Json]:
    """The cards of whoever is to play, where the host reads them out to all and nobody has a phone."""
    if not evening.match or evening.plan.phones or secrecy.has_secrets(evening.game.setup):
        return []
    game = evening.game
    if not game.deal or game.over or game.whole_families or spelling(evening):
        return []
    painter, hand = Painter(evening), Painter(evening).hand(game.turn)
    lays = game.choices(game.turn) if evening.listing else []
    fits = {painter.card(x.card)["picture"] for x in lays if isinstance(x, m.Lay)}
    return [x | {"cards": [card | {"fits": card["picture"] in fits} for card in x["cards"]]} for x in hand]


def spelling(evening: Evening) -> bool:
    """A word is being spelt from memory, so no card may show it."""
    return evening.moment is Moment.SPELLING


def spelling_lines(evening: Evening) -> Sequence[Line]:
    """What is written meanwhile, in place of all that is said."""
    question = evening.dialogue.question
    return evening.quiet_narrator.words(question.shown) if question and question.shown else ()


def _from_memory(evening: Evening) -> bool:
    return hints.from_memory(evening) and not evening.game.over


def _seats(evening: Evening, painter: Painter, report: Json) -> list[Json]:
    game, phrase, pictures = evening.game, painter.wording.phrase, faces(evening)
    from_memory = _from_memory(evening) or spelling(evening)
    idle = game.over or evening.dialogue.paused or game.awaits is Awaits.OPENER
    seats = []
    for seat in game.seats:
        families = report.get("sets", {}).get(seat, [])
        counts = {
            "cards": game.table.size(seat) if game.deal and not game.whole_families else None,
            "families": len(families) or None,
            "counters": report.get("counters", {}).get(seat) or None,
        }
        words = [phrase(f"phones.holds-{key}", count=n) for key, n in counts.items() if n is not None]
        words += [phrase("phones.computer")] * (seat in game.computers)
        seats.append(
            counts
            | {
                "name": game.names[seat],
                "face": pictures[seat],
                "words": ", ".join(words),
                "awaited": seat == game.awaited and not idle,
                "winner": seat in game.winners,
                "families": [FACE_DOWN if from_memory else painter.card(Card(x, WHOLE)) for x in families],
            }
        )
    return seats


def _rows(painter: Painter, runs: dict[str, list[int]]) -> list[Json]:
    rows = []
    for family in painter.game.families:
        low, high = runs.get(family.name, (1, 0))
        if not is_blank(family.name):
            rows.append(painter.group(family.name, family.cards[low - 1 : high]))
    return rows


def _ending(painter: Painter, wolf_won: bool) -> Json:
    game, phrase = painter.game, painter.wording.phrase
    if not game.winners:
        key = "phones.wolf-wins" if wolf_won else "phones.over"
    elif len(game.winners) == 1:
        key = "phones.wins"
    else:
        key = "phones.all-win" if len(game.winners) == len(game.seats) else "phones.share"
    return {"heading": phrase(key, winners=game.winners), "wolf": wolf_won}
