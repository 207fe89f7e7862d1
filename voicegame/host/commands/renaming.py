"""Puts a player's name right, in set-up or in play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ...games import moves as m
from ...language.en.names import Correction, amended, correction, likeliest, name_list, nearest, play_names
from ...language.en.words import UNKNOWN, words
from ...language.intents import Intent, Kind
from ...language.parser import Parser
from ...understand import weights as w
from ...understand.attention import addressed
from ...understand.context import Context
from ...understand.heard import Guess, Heard
from ...understand.verdict import Candidate, Verdict
from ..dialogue import Question
from ..evening import CONFIRM_WITHIN, Evening
from ..moment import Moment
from ..said import Said
from ..setup import choices
from ..setup.players import alike_warnings
from ..table.plan import check_names
from . import seating

SPELT = 60  # times the usual weight


def seated(evening: Evening) -> list[str]:
    """Every person, teams and all."""
    if not evening.match:
        return [name for team in evening.plan.teams.values() for name in team]
    return [name for seat in evening.people for name in evening.game.sitting(seat)]


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    text, spoken = heard.text, not heard.typed
    if spoken:
        if not _signs(context.parser, heard.guesses, _early(evening)):
            return
        text = likeliest([text for text, _ in heard.sound.afresh or heard.guesses])
    if _amended(evening, text, spoken) or _correction(evening, text, spoken):
        yield Candidate(Verdict(text, Intent(Kind.RENAME), reworded=True), w.NAMES)


def _correction(evening: Evening, text: str, spoken: bool) -> Correction | None:
    """ "Not Ben, Kit" is none, if both are playing."""
    people, intent = seated(evening), evening.parser.parse(text)
    if not people or (intent.kind not in (Kind.NONE, Kind.RENAME) and not intent.stray):
        return None
    told = correction(text, people, evening.parser, spoken)
    return told if told and (told.plain or not evening.parser.parse(told.new).name) else None


def fresh_look(evening: Evening) -> Callable[[Sequence[Guess]], tuple[str, ...] | None]:
    """The game's phrase list has only the players' names, so a new one is listened for afresh."""
    people, early = [" ".join(words(name)) for name in seated(evening)], _early(evening)
    parser = evening.parser

    def look(guesses: Sequence[Guess]) -> tuple[str, ...] | None:
        if not (people and _signs(parser, guesses, early)):
            return None
        spelling = parser.holds("spelling-a-name", guesses[0][0])
        return name_list(*people, spelt=SPELT if spelling else 1)

    return look


def _early(evening: Evening) -> bool:
    """Names are mostly put right before the first card moves. Later, "not Tom" is said of much else."""
    return not evening.match or evening.playing.last(m.Ask, m.Lay) is None


def _signs(parser: Parser, guesses: Sequence[Guess], early: bool) -> bool:
    texts = [text for text, _ in guesses[:3]]
    if any(parser.holds("renaming", text) for text in texts):
        return True
    return any(parser.holds("correcting", text) for text in texts) and (early or addressed(guesses, parser))


def rename(evening: Evening, said: Said) -> None:
    if names := _amended(evening, said.text, said.spoken):
        _reseat(evening, names)
        return
    people, told = seated(evening), _correction(evening, said.text, said.spoken)
    if not told or UNKNOWN in said.text or not (new := told.new):
        if evening.match and said.intent.name and said.intent.name in evening.game.setup.bots:
            evening.say("names.computer", name=evening.name(said.intent.name))
        else:
            evening.say("names.how", names=play_names()[1:4])
        return
    unnamed = [name for name in people if told.own and name == play_names()[0]]
    if old := told.old or next(iter(unnamed or people * (len(people) == 1)), None):
        _change(evening, replace(said, confirm=False), old, new)
    elif told.own:
        _ask_who(evening, new)
    else:  # "No, I said Harper"
        _change(evening, replace(said, confirm=not _early(evening)), nearest(new, people), new)


def _amended(evening: Evening, text: str, spoken: bool) -> list[str] | None:
    """Once the cards are dealt, people come and go by commands of their own."""
    players = None if evening.match else evening.plan.players
    return amended(text, players, evening.parser, spoken) if players else None


def _reseat(evening: Evening, names: list[str]) -> None:
    replace(evening.plan, players=names).check()
    evening.choose(players=names)
    evening.say("names.read", count=len(names), seats=names)
    choices.ask_next(evening)


def _ask_who(evening: Evening, new: str) -> None:
    def answer(said: Said) -> bool:
        old = next((name for name in seated(evening) if set(words(name)) <= set(words(said.text))), None)
        if old and said.intent.kind in (Kind.NAME, Kind.NONE):
            _change(evening, replace(said, confirm=False), old, new)
        elif said.intent.kind is Kind.NO:
            evening.prompt_again()
        else:
            return False
        return True

    prompt, timer = evening.line("names.who", name=new), (CONFIRM_WITHIN, evening.prompt_again)
    evening.dialogue.interrupt(Question([prompt], Moment.NAME, answer, timer=timer))


def _change(evening: Evening, said: Said, old: str, new: str) -> None:
    others = [*seated(evening), *(evening.game.names.values() if evening.match else ())]
    check_names([*(name for name in dict.fromkeys(others) if name != old), new])

    def act() -> None:
        _rename(evening, old, new)
        evening.say("names.changed", first=old, second=new)
        if evening.match:
            evening.tell([x for x in alike_warnings(evening) if new in x.text])
        evening.prompt_again()

    evening.confirm(said, evening.line("names.change", first=old, second=new), act)


def _rename(evening: Evening, old: str, new: str) -> None:
    def swapped(seat: str) -> str:
        return "+".join(new if words(name) == words(old) else name for name in seat.split("+"))

    settings = evening.settings
    if evening.match:
        seating.rename(evening, old, new)
    else:
        evening.choose(earphones={swapped(seat): device for seat, device in evening.plan.earphones.items()})
    evening.choose(players=evening.plan.players and [*map(swapped, evening.plan.players)])
    was, now = old.casefold(), new.casefold()
    evening.prefer(
        manners={**({now: settings.manners[was]} if was in settings.manners else {}), **settings.manners},
        aliases=settings.also_called(new, *settings.called(old))
        if settings.called(old)
        else settings.aliases,
        unhurried=[*dict.fromkeys([*settings.unhurried, *[now] * (was in settings.unhurried)])],
    )
    if evening.match and (last := settings.last_table):
        evening.prefer(last_table=replace(last, players=[*map(swapped, last.players)]))
