"""What the table's screen has on this computer, besides the public table: things to click, and one hand."""

from ...games.catalogue import GAMES
from ...games.terms import Awaits
from ...language.intents import Kind
from ...language.wording import Wording
from ..evening import Evening
from ..moment import Moment
from ..setup import word_list
from ..table import secrecy
from ..table.settings import Settings
from . import phone, screen
from .screen import Json

OWN = ("cards", "lays", "ask", "hinted", "minds_please")  # of a phone's page, and as secret as the hand


def player(evening: Evening) -> str | None:
    """The person whom a click speaks for."""
    if not evening.match or evening.game.over or evening.dialogue.paused:
        return None
    question = evening.dialogue.question
    seat = (question and question.seat) or evening.game.awaited
    return seat if seat in evening.people and seat not in evening.game.computers else None


def page(evening: Evening, prompt: int, peeking: str | None) -> Json:
    """It holds a secret only if `peeking` is the seat that is awaited."""
    seat, question = player(evening), evening.dialogue.question
    own = phone.page(evening, seat or (evening.people[0] if evening.match and evening.people else ""), prompt)
    dealt = bool(seat and evening.game.deal)
    secret = bool(seat and not evening.aloud(seat))
    may_peek = bool(seat and secret and secrecy.may_peek(seat, evening.game.setup, evening.plan))
    may_peek = (
        may_peek and evening.game.awaits in (Awaits.MOVE, Awaits.THANKS) and not screen.spelling(evening)
    )
    shown = seat and not screen.spelling(evening) and ((may_peek and peeking == seat) or not secret)
    texts = [x["text"] for x in own["buttons"] if x["text"] not in own.get("lays", {}).values()]
    return {
        "prompt": prompt,
        "own": {key: own[key] for key in OWN} | ({} if dealt else {"cards": []}) if shown else None,
        "peek": evening.wording.uncounted().phrase("window.peek", seat=seat) if may_peek else None,
        "moves": bool(seat and not question),  # otherwise the buttons are answers, which anyone may give
        "buttons": [_button(evening, text, own) for text in texts],
        "form": _form(evening) if evening.moment is Moment.PLAYERS else None,
        "games": [
            {"name": name, "title": Wording(name).phrase("game.title"), "spelt": rules.pattern.spelt}
            for name, rules in GAMES.items()
        ],
        "choosing": evening.moment is Moment.GAME,
        "controls": _controls(evening),
        "practice": "" if screen.spelling(evening) else word_list.as_text(evening.settings.words),
    }


def _button(evening: Evening, text: str, own: Json) -> Json:
    intent = evening.parser.parse(text)
    game = intent.value if intent.kind is Kind.GAME else None
    return {
        "text": text,
        "sign": own["signs"].get(text),
        "picture": own["covers"].get(text),
        "robots": intent.numbers[0] if intent.kind is Kind.NUMBER and not evening.match else None,
        "about": Wording(game).phrase("game.about") if game else None,
    }


def _form(evening: Evening) -> Json:
    """For the players' names and faces."""
    plan = evening.plan
    names = [name for party in plan.regulars for name in party.split("+")]
    return {
        "people": [(name, evening.settings.faces.get(name.casefold())) for name in names],
        "faces": screen.FACES,
        "most_bots": 0 if plan.real or plan.bots is not None else plan.rules.most_seats - 1,
        "lengths": plan.length is None and not (plan.deck or plan.own_pack or evening.clock),
    }


def _controls(evening: Evening) -> list[Json]:
    """Each is a label that is also its command, with its sign."""
    playing = bool(evening.match) and not evening.game.over
    plain = evening.settings.voice == Settings().voice
    signs = {"pause": "pause"} if not evening.dialogue.paused else {}
    signs |= {"undo": "undo"} if evening.match else {}
    signs |= {"help": "ask"} | ({"teach": "heard"} if playing else {})
    signs |= {"test": "list"} if evening.match and evening.game.pattern.spelt else {}
    signs |= {"quieter": "quieter", "louder": "louder", "natural" if plain else "plain": "voice"}
    signs |= {"phones": "phones"} if evening.moment is Moment.GAME and not evening.plan.phones else {}
    signs |= ({"finish": "full"} if playing else {}) | {"quit": "door"}
    return [
        {"text": text, "sign": sign}
        for text, sign in zip(evening.labels(*signs), signs.values(), strict=True)
    ]
