"""Settings changed by asking."""

from collections.abc import Sequence
from string import capwords

from ...games import moves as m
from ...games.terms import STRENGTHS, HouseRule, Level, Manners
from ...language.en.names import ages_in, could_be_name, for_whom, without_is
from ...language.en.words import join
from ...language.intents import Kind, Value
from ...understand.heard import Heard
from .. import advance, courtesy
from ..evening import Evening, Handler
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table.settings import LONGEST_GRACE, SPEEDS, VOLUMES, Detail, Settings
from . import fair_turns

MOST_LEAN = 2
YOUNG = 7  # years, or under


def in_context(evening: Evening, said: Said) -> Said:
    """ "Slow down, Kit" is for Kit."""
    of_a_voice = said.intent.kind in (Kind.SLOWER, Kind.FASTER, Kind.LOUDER, Kind.QUIETER)
    return said.meaning(kind=Kind.NONE) if of_a_voice and said.intent.name else said


def _stepper(setting: str, steps: Sequence[float], up: bool) -> Handler:
    def step(evening: Evening, said: Said) -> None:
        now = getattr(evening.settings, setting)
        further = [value for value in steps if (value > now if up else value < now)]
        if said.intent.value == Value.USUAL:
            evening.prefer(**{setting: getattr(Settings(), setting)})
            evening.say("set.as-usual")
            return
        if further:
            highest = up == (said.intent.value == Value.MOST)
            evening.prefer(**{setting: max(further) if highest else min(further)})
        evening.say(f"set.{said.intent.kind}" if further else "set.limit")

    return step


slower, faster = _stepper("speed", SPEEDS, up=False), _stepper("speed", SPEEDS, up=True)
quieter, louder = _stepper("volume", VOLUMES, up=False), _stepper("volume", VOLUMES, up=True)


def detail(evening: Evening, said: Said) -> None:
    details = list(Detail)
    place = details.index(evening.settings.detail) + (1 if said.intent.value == Value.MORE else -1)
    evening.prefer(detail=details[min(max(place, 0), len(details) - 1)])
    evening.say(f"set.{evening.settings.detail}")


def voice(evening: Evening, said: Said) -> None:
    def act() -> None:
        evening.prefer(voice=said.intent.value)
        evening.say("set.voice")

    evening.confirm(said, Say("ask.voice"), act)  # it may mean a download


def manners(evening: Evening, said: Said) -> None:
    level = Manners(said.intent.value or "")
    if not evening.match:
        _manners_in_set_up(evening, said, level)
        return
    if not evening.has(HouseRule.MANNERS):
        evening.say("set.no-manners")
        return
    seat = evening.whose(said) if said.intent.name or said.intent.own else None
    who = seat and evening.name(seat)
    # A level for the whole table lasts the evening; a player's own is remembered.
    own = {
        name: kept
        for name, kept in evening.settings.manners.items()
        if seat or name not in (evening.name(x).casefold() for x in evening.people)
    }
    evening.prefer(manners=own | ({who.casefold(): level} if who else {}))
    evening.say("set.manners", level=level, who=who or evening.wording.phrase("set.everyone"))
    advance.play(evening, m.SetManners(level, seat))


def _manners_in_set_up(evening: Evening, said: Said, level: Manners) -> None:
    """Nobody is seated yet, so the parser knows no names."""
    named = for_whom(said.text, evening.parser)
    if named is None:
        evening.choose(manners=level)
    elif named:
        evening.prefer(manners={**evening.settings.manners, **{name.casefold(): level for name in named}})
    else:
        raise CannotDo("set.whose-manners")
    evening.say("set.manners", level=level, who=join(named or [evening.wording.phrase("set.everyone")]))


def level(evening: Evening, said: Said) -> None:
    """A named level steps to the next. The matched one leans, since easy may be harder than it is."""
    game, value = evening.match and evening.game, said.intent.value
    step = {Value.LESS.value: -1, Value.MORE.value: 1}.get(value or "", 0)
    now = game.level if game else evening.plan.level or Level.NORMAL
    lean = game.lean + step if game and step else 0
    if game and not game.computers:
        evening.say("level.nobody")
        return
    if step and now != Level.MATCHED:
        place, lean = STRENGTHS.index(now) + step, 0
        wanted = STRENGTHS[place] if 0 <= place < len(STRENGTHS) else None
    else:
        wanted = None if abs(lean) > MOST_LEAN else now if step else Level(value or "")
    if not wanted:
        evening.say("set.limit")
        return
    evening.choose(level=wanted if wanted in STRENGTHS else None)
    leaning = "level.easier" if step < 0 else "level.harder" if step else "level.matched"
    evening.say("level.named" if wanted in STRENGTHS else leaning, level=wanted)
    if game:
        advance.play(evening, m.SetLevel(wanted, lean))


def memory(evening: Evening, said: Said) -> None:
    on = said.intent.value == Value.ON
    evening.prefer(memory_help=on, memory_help_alone=on)
    evening.say("set.memory", level=said.intent.value)


def grace(evening: Evening, said: Said) -> None:
    now = round(courtesy.grace(evening))
    seconds = (
        said.intent.numbers[0]
        if said.intent.numbers
        else now + (2 if said.intent.value == Value.MORE else -2)
    )
    evening.prefer(grace=min(max(seconds, 1), LONGEST_GRACE))
    evening.say("set.grace", count=evening.settings.grace)


def age(evening: Evening, said: Said) -> None:
    intent = said.intent
    unseated = capwords(without_is(intent.value)) if intent.value and could_be_name(intent.value) else None
    if not (evening.match or intent.name or unseated):
        raise CannotDo("age.whose")
    _take_age(evening, intent.name or unseated or evening.whose(said), intent.numbers[0] <= YOUNG)


def notice_ages(evening: Evening, heard: Heard) -> Heard:
    """They may come with the names."""
    if evening.moment is Moment.PLAYERS and evening.parser.parse(heard.text).kind is not Kind.AGE:
        for name, years in ages_in(heard.text).items():
            if could_be_name(name.lower()):
                _take_age(evening, capwords(name), years <= YOUNG)
    return heard


def _take_age(evening: Evening, seat: str, young: bool) -> None:
    name, settings = evening.name(seat).casefold(), evening.settings
    evening.prefer(unhurried=sorted({*settings.unhurried, name} if young else {*settings.unhurried} - {name}))
    manners = _manners_of(evening, seat)
    gentler = young and manners == Manners.STRICT
    evening.say("age.gentle" if gentler else "age.young" if young else "age.older", seat=seat)
    if young and evening.match:
        fair_turns.mention(evening, seat)
    if gentler:
        evening.prefer(manners={**settings.manners, name: Manners.GENTLE})
        if evening.match:
            advance.play(evening, m.SetManners(Manners.GENTLE, seat))
    elif not young and name in settings.unhurried:
        evening.prefer(manners={other: kept for other, kept in settings.manners.items() if other != name})
        if manners == Manners.GENTLE and evening.match:
            advance.play(evening, m.SetManners(evening.plan.manners or evening.game.usual_manners, seat))


def _manners_of(evening: Evening, seat: str) -> Manners | None:
    if not evening.match:
        plan = evening.plan
        return plan.manners or (plan.rules.usual_manners if plan.game else Manners.STRICT)
    return evening.asking.manners[seat] if evening.has(HouseRule.MANNERS) else None
