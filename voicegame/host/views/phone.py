"""A phone's side of the game: what its page shows, and what its seat may say."""

import re
from collections.abc import Iterable, Sequence

from ...games.cards import Card
from ...games.terms import Awaits, Manners
from ...language.intents import Intent, Kind
from ...language.wording import capital
from .. import evidence, hints, routes
from ..dialogue import USUAL_CHOICES, Question
from ..evening import Evening
from ..moment import Moment
from ..said import Said
from ..setup import word_list
from ..table import secrecy
from . import screen
from .screen import Json, Painter

# The form in which a page sends an ask. Released programs send it too, so it is the same in any language.
ASK = re.compile("(?P<player>.+?), (?P<please>please )?may I have (?P<card>.+)")
TABLE_WIDE = ("undo", "pause", "finish")  # the buttons that act on everyone's game
# The sign on a button, for those who cannot read it: one of the page's own.
SIGNS = {
    Kind.YES: "yes",
    Kind.NO: "no",
    Kind.THANKS: "thanks",
    Kind.CLAIM: "please",
    Kind.NO_THANKS: "tut",
    Kind.WAIVE: "gift",
    Kind.HERE_YOU_ARE: "gift",
    Kind.NOT_AT_HOME: "door",
    Kind.PASS: "on",
    Kind.STUCK: "no",
    Kind.START: "on",
    Kind.CARRY_ON: "on",
    Kind.TAKE_OVER: "on",
    Kind.CHAPTER: "on",
    Kind.AGAIN: "again",
    Kind.NEW_GAME: "cards",
    Kind.UNDO: "back",
    Kind.STOP: "on",
}


def meaning(evening: Evening, seat: str, text: str) -> Intent:
    """An ask that the page put together is taken as it stands, however odd the names in it."""
    ask = ASK.fullmatch(text)
    target = ask and evening.match and evening.game.seat_called(ask["player"])
    if ask and target and _may_ask(evening, seat) and target in evening.game.seats:
        painter = Painter(evening)
        for card in evening.game.ledger.in_play:
            if painter.card(card)["name"] == ask["card"]:
                return Intent(Kind.ASK, *card, target, please=bool(ask["please"]), verb=True)
    return evening.parser.parse(text)


def allowed(evening: Evening, said: Said) -> bool:
    """A phone may ask after its own hand, or make a move that its own page offers."""
    seat, intent = said.seat, said.intent
    assert seat
    if evening.match and seat not in evening.people:
        return False
    buttons = _buttons(evening, seat)
    only_names = evening.moment is Moment.PLAYERS and not any(map(routes.for_the_host, intent.phrases))
    if said.text in buttons or only_names:
        return True
    if evening.match and said.text in evening.labels(*TABLE_WIDE):
        return True
    if intent.then or not evening.match or intent.kind is Kind.TAKE_OVER:
        return False
    if routes.of(intent).by_phone:
        return intent.name in (None, seat) and not intent.thanks
    offered = {evening.parser.parse(text).kind for text in buttons}
    if intent.thanks and Kind.THANKS not in offered:
        return False
    return intent.kind in offered or (intent.kind is Kind.ASK and _may_ask(evening, seat))


def pounces(evening: Evening, text: str) -> bool:
    """Would this touch cut short the time for thanks?"""
    owed = bool(evening.match) and evening.game.awaits is Awaits.THANKS
    return owed and evening.parser.parse(text).kind is Kind.NO_THANKS


def page(evening: Evening, seat: str, prompt: int, too_soon: bool = False) -> Json:
    """Holds this seat's own hand and what the whole table knows, and nothing else.

    `too_soon`: whoever was just given a card has not had a fair moment to thank.
    """
    phrase = evening.wording.uncounted().phrase
    buttons = [text for text in _buttons(evening, seat) if not (too_soon and pounces(evening, text))]
    intents = {text: evening.parser.parse(text) for text in buttons}
    page = blank(phrase("phones.no-game"), screen.heading(evening, seat), prompt) | {
        "buttons": [{"label": text, "text": text} for text in buttons],
        "signs": {text: sign for text, intent in intents.items() if (sign := _sign(intent))},
        "covers": {text: f"game-{x.value}" for text, x in intents.items() if x.kind is Kind.GAME},
        "names": evening.moment is Moment.PLAYERS,
    }
    if not evening.match or _gives_away_spelling(evening, seat):
        return page
    game, painter = evening.game, Painter(evening)
    teller, wanted, may_ask = painter.teller, _wanted(evening, seat), _may_ask(evening, seat)
    lays = {x.card: text for text, x in intents.items() if x.kind is Kind.LAY and x.card}

    def grouped(groups: Iterable[Sequence[Card]]) -> list[Json]:
        return [
            {"family": capital(teller.family(g[0].family)), "cards": [capital(teller.card(c)) for c in g]}
            for g in groups
            if g
        ]

    families = ([card for card in wanted if card.family == row.name] for row in game.pack.families)
    more = ("hint", "score", "recap", *(("know",) if game.secret_hands and evening.memory_help else ()))
    if ruling := evidence.ruling(evening):
        more += ("witness", "pardon") if ruling.seat != seat or len(evening.people) == 1 else ("witness",)
    more += () if game.over else TABLE_WIDE
    hinted = hints.hinted_card(evening, seat)
    return page | {
        "game": phrase("game.title"),
        "own": evening.name(seat),
        "real": not game.deal,
        "minds_please": may_ask and evening.asking.manners[seat] != Manners.OFF,
        "hinted": painter.card(hinted)["picture"] if hinted else None,
        "hand": grouped(teller.groups(seat)) if game.deal else [],
        "reading": " ".join(line.text for line in teller.hand(seat)) if game.deal else "",
        "table": [] if screen.spelling(evening) else [line.text for line in teller.table()],
        "ask": {"players": [*map(evening.name, evening.asking.targets(seat))], "families": grouped(families)}
        if may_ask
        else None,
        "more": [{"label": text, "text": text} for text in teller.labels(*more)],
        "cards": _cards(evening, painter, seat, wanted),
        "lays": {painter.card(card)["picture"]: text for card, text in lays.items()},
        "note": " ".join(_notes(evening, seat, bool(lays))),
    }


def blank(game: str, turn: str, prompt: int) -> Json:
    nothing: Json = {"hand": [], "reading": "", "table": [], "ask": None, "buttons": [], "more": []}
    return {"game": game, "turn": turn, "prompt": prompt} | nothing


def _wanted(evening: Evening, seat: str) -> list[Card]:
    game = evening.game
    if evening.parser.move is not Kind.ASK or game.over:
        return []
    if game.deal:
        return evening.asking.wanted(seat)
    return list(filter(screen.named, game.ledger.in_play)) if _may_ask(evening, seat) else []


def _cards(evening: Evening, painter: Painter, seat: str, wanted: Sequence[Card]) -> list[Json]:
    """In the pack's order, so that a family stays where a child last saw it."""
    game = evening.game
    held = game.table.hand(seat) if game.deal else []
    shown = {card.family for card in (*held, *wanted)}
    return [painter.group(row.name, held, bool(wanted)) for row in game.pack.families if row.name in shown]


def _notes(evening: Evening, seat: str, may_lay: bool) -> list[str]:
    """What to do, and whatever about this table would otherwise be a puzzle."""
    game, phrase = evening.game, evening.wording.uncounted().phrase
    if game.over or evening.dialogue.paused:
        return []
    if seat in game.computers:
        return [phrase("phones.away")]
    notes = [phrase("phones.tap-to-lay")] * may_lay + [phrase("phones.tap-to-ask")] * _may_ask(evening, seat)
    if not game.deal:
        notes.append(phrase("phones.real"))
    elif not game.table.size(seat):
        notes.append(phrase("phones.no-cards"))
    elif secrecy.alone(game.setup):
        key = "phones.alone" if game.secret_hands else "phones.helped"
        notes.append(phrase(key, seats=game.setup.bots))
        if secrecy.has_secrets(game.setup) and evening.aloud(seat):
            notes.append(phrase("phones.aloud"))
    return notes


def _sign(intent: Intent) -> str | None:
    if intent.kind in (Kind.LENGTH, Kind.CARDS, Kind.CHANNEL):
        return intent.value
    return "grab" if intent.kind is Kind.CLAIM and not intent.please else SIGNS.get(intent.kind)


def _gives_away_spelling(evening: Evening, seat: str) -> bool:
    held = {word_list.Asked(card.family) for card in evening.game.table.hand(seat)}
    return screen.spelling(evening) and evening.recall(word_list.Asked) in held


def _may_ask(evening: Evening, seat: str) -> bool:
    game = evening.game
    question = evening.dialogue.question
    idle = evening.parser.move is Kind.ASK and not game.over and (not question or question.seat == seat)
    return idle and game.turn == seat and game.awaits in (Awaits.MOVE, Awaits.THANKS)


def _buttons(evening: Evening, seat: str) -> list[str]:
    question, wording = evening.dialogue.question, evening.wording.uncounted()
    if question:
        return _answers(evening, question) if question.seat in (None, seat) else []
    teller = evening.quiet_narrator.teller
    if evening.game.over:
        return teller.labels(*["next-chapter"] * bool(evening.game.next_chapter), "again", "new-game")
    if seat in evening.game.computers:
        return [wording.phrase("button.back", seat=seat)]
    return teller.buttons(seat)


def _answers(evening: Evening, question: Question) -> list[str]:
    usual = evening.labels(*USUAL_CHOICES.get(question.moment, ()))
    back = evening.labels("go-back") if evening.plan.game and not evening.match else []
    return [*(usual if question.choices is None else question.choices), *back]
