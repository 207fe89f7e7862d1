"""What someone in the room has lately seen and heard: the last things to happen, and the captions."""

import re
from itertools import count

from ...games import events as e
from ...games import moves as m
from ...games.cards import Card, Family
from ...language.en.words import UNKNOWN
from ...language.intents import Kind
from ...language.wording import capital, paragraphs
from ...understand.verdict import Verdict
from ..evening import Evening
from ..news import Moved
from ..said import Reply
from ..table import secrecy
from . import screen
from .screen import Json

KEPT = 3  # replies whose captions stay up


class Captions:
    def __init__(self, evening: Evening) -> None:
        self._evening, self._ids = evening, count(1)
        self._game: int | None = None
        self._seen = 0  # events of that game
        self._happened: Json = {"id": 0, "sights": []}
        self._lines: list[Json] = []

    def note(self, reply: Reply) -> None:
        """A reply that was for one seat alone leaves no trace."""
        self._watch()
        said = [line.written for line in paragraphs([line for line in reply.lines if not line.to])]
        heard, question = self._heard(reply), self._evening.dialogue.question
        if question and question.shown and (heard or said):
            heard, said = "", [screen.text(self._evening.quiet_narrator.words(question.shown))]
        if screen.spelling(self._evening):
            self._lines, self._happened = [], {"id": next(self._ids), "sights": []}
        if heard or said:
            self._lines = [*self._lines, {"id": next(self._ids), "heard": heard, "said": said}][-KEPT:]

    def scene(self) -> Json:
        return screen.scene(self._evening) | {"happened": self._happened}

    def page(self, scene: Json) -> Json:
        """For the table's screen."""
        return {"scene": scene, "hand": screen.open_hand(self._evening), "captions": self._lines}

    def _watch(self) -> None:
        """By the game's own history, since a move that was only overheard is seen but never told."""
        evening = self._evening
        game = evening.games if evening.match else None
        history = evening.game.history if evening.match else []
        same, seen = game == self._game, self._seen
        self._game, self._seen = game, len(history)
        events = history[seen:] if same else []
        sights = screen.Painter(evening).sights(events) if events else []
        if sights or not same or len(history) < seen:
            self._happened = {"id": next(self._ids), "sights": sights}

    def _heard(self, reply: Reply) -> str:
        """Where hands are secret, a card is named only once the table has had it as an ask.

        A refused ask, or "have I got Mr Bun?", would tell of a hand.
        """
        evening = self._evening
        words = reply.verdict.text if isinstance(reply.verdict, Verdict) else reply.heard
        if not reply.heard or not reply.heeded:
            return ""
        if evening.match and secrecy.has_secrets(evening.game.setup):
            if ask := _open_ask(reply):
                return (
                    "" if self._names_a_family(words, but=ask.card.family) else self._tidied(words, ask.card)
                )
            intent = evening.parser.parse(words)
            more = intent.family or intent.member or intent.value or intent.then or intent.stray
            if intent.kind is Kind.NONE or more or self._names_a_family(words):
                return ""
        return self._tidied(words)

    def _names_a_family(self, words: str, but: str | None = None) -> bool:
        """Key words can find a command in a line that says more, and an ask may have had a false start."""
        pack = self._evening.game.pack
        names = {name for row in pack.families for name in _names(row) if len(name) > 1}
        names -= {*_names(pack[but])} if but else set()
        return bool(re.search(rf"\b({'|'.join(map(re.escape, names))})", words, re.IGNORECASE))

    def _tidied(self, words: str, card: Card | None = None) -> str:
        """The recogniser writes in lower case."""
        evening = self._evening
        proper = [*evening.game.names.values()] if evening.match else []
        proper += screen.Painter(evening).teller.card(card).split() if card else ()
        names = {name.lower(): name for name in proper if len(name) > 1} | {"i": "I"}
        return capital(re.sub(r"\w+", lambda word: names.get(word[0], word[0]), words.replace(UNKNOWN, "…")))


def _names(family: Family) -> tuple[str, ...]:
    return family.name, family.plural, family.trade, *family.aliases, *family.members


def _open_ask(reply: Reply) -> m.Ask | None:
    """A person's ask, if the reply answers it in public."""
    steps = (news.step for news in reply.news if isinstance(news, Moved))
    step = next((x for x in steps if any(isinstance(event, e.Asked | e.Rude) for event in x.events)), None)
    return step.plain if step and step.by_person and isinstance(step.plain, m.Ask) else None
