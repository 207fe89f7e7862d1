"""A player who is not understood twice running is led through her move, by one easy choice at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...games.cards import WHOLE
from ...language.intents import Intent, Kind
from ...understand import weights as w
from ...understand.context import Context
from ...understand.heard import Heard, is_young
from ...understand.verdict import SCRAPS, Candidate, Verdict
from ..dialogue import Question
from ..evening import Evening, GameNote, Handler
from ..moment import Moment
from ..news import Say
from ..said import Said, Source
from ..table import secrecy

TRIES = 2
SHORT = 4  # words; more than that may be a parent's coaching


@dataclass(frozen=True)
class Stumbles(GameNote):
    """How often a player has not been understood, at one step of the game."""

    step: int
    count: int


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    """A child's voice on her own turn is a try at a move, unless it is plainly talk or something better."""
    if evening.moment not in (Moment.MOVE, Moment.FAMILY) or not is_young(heard.sound.voice):
        return
    said = heard.text.replace("'", "").split()
    talk = len(said) > SHORT and context.parser.vetoes.intersection(said)
    hers = evening.game.deal and (evening.childs_turn or secrecy.alone(evening.game.setup))
    if hers and not (talk or context.parser.parse(heard.text).thanks):
        yield Candidate(Verdict(heard.text, Intent(Kind.UNCLEAR)), w.CHILDS_TRY)


def stumble(evening: Evening, again: str, retry: Handler) -> None:
    """A move was not understood. `again` is the line that asks for it once more, and `retry` plays one."""
    if not (
        evening.match and evening.game.deal and evening.moment in (Moment.MOVE, Moment.FAMILY, Moment.EXTRA)
    ):
        evening.say(again)
        return
    step, last = len(evening.playing.steps), evening.recall(Stumbles)
    count = last.count + 1 if last and last.step == step else 1
    evening.note(Stumbles(step, count))
    if count < TRIES:
        evening.say(again)
    else:
        evening.say("lead.begin", seat=evening.game.turn)
        ask_family(evening, retry)


def ask_family(evening: Evening, retry: Handler) -> None:
    """The usual questions follow, for the card and the player. No please is needed in any answer."""
    game, teller = evening.game, evening.teller
    cards = [getattr(move, "card", None) for move in game.choices(game.turn)]
    families = [teller.family(name) for name in dict.fromkeys(card.family for card in cards if card)]

    def answer(said: Said) -> bool:
        told = said.intent
        if told.family and told.kind not in (Kind.ASK, Kind.LAY):
            # "Baker" would also mean Mr Bun, but here it only picks the family.
            member = (
                told.member if evening.parser.holds("member", said.text) and not game.whole_families else None
            )
            move = Intent(evening.parser.move, told.family, member or WHOLE, please=None)
            retry(
                evening, replace(said, intent=move, source=Source.VOICE, confirm=False, members=(), led=True)
            )
        elif told.kind in (Kind.ASK, Kind.LAY):
            retry(evening, replace(said.meaning(please=told.please or None), led=True))
        elif is_lost(said):
            ask_family(evening, retry)
        else:
            return False
        return True

    prompt = [Say("lead.family"), Say("lead.choices", to=game.turn, families=families)]
    evening.dialogue.ask(
        Question(
            prompt,
            Moment.WHICH,
            no=evening.prompt_again,
            otherwise=answer,
            seat=game.turn,
            claims=_names_a_family,
        )
    )


def is_lost(said: Said) -> bool:
    """Was this a try at an answer, which came to nothing?"""
    return said.spoken and said.intent.kind in (*SCRAPS, Kind.UNCLEAR) and bool(said.text) and _short(said)


def _names_a_family(said: Said) -> bool:
    return bool(said.intent.family) and said.intent.kind is Kind.HAND  # "my bakers"


def _short(said: Said) -> bool:
    return len(said.text.split()) <= SHORT
