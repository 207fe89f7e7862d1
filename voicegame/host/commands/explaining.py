"""A newcomer's questions: what each game and each choice is, and which families there are."""

from ...games.blanks import is_blank
from ...games.catalogue import GAMES
from ...language.intents import Value
from ...language.wording import Line, Wording
from ..evening import Evening
from ..news import Verbatim
from ..said import Said

YOUNG = 6  # years old, and under


def explain(evening: Evening, said: Said) -> None:
    topic, ages = said.intent.value or "", said.intent.numbers
    if topic in GAMES:
        evening.tell(Verbatim([Line(Wording(topic).phrase("game.about"))]))
    elif topic == Value.FAMILIES:
        _families(evening)
    elif topic == Value.BEST and ages:
        evening.say("about.best-young" if ages[0] <= YOUNG else "about.best-older")
    else:
        evening.say(f"about.{topic}")


def _families(evening: Evening) -> None:
    plan = evening.plan
    if evening.match:
        names = [evening.teller.family(x.name) for x in evening.game.families if not is_blank(x.name)]
    elif plan.game:
        pack = plan.whole_pack(plan.game, bool(plan.real), evening.settings)
        names = [x.name.title() for x in pack.families if not is_blank(x.name)]
    else:
        evening.say("about.families-later")
        return
    if names:
        evening.say("about.families", families=names)
    else:
        evening.say("about.no-families")
