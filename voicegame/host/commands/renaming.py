"""Puts a player's name right, in set-up or in play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...games import moves as m
from ...language.en.names import (
    Correction,
    amended,
    correction,
    likeliest,
    name_list,
    nearest,
    play_names,
    team_of,
)
from ...language.en.words import UNKNOWN, tidied, words
from ...language.intents import Intent, Kind
from ...language.parser import Parser
from ...understand import weights as w
from ...understand.attention import addressed
from ...understand.context import Context
from ...understand.heard import Guess, Heard
from ...understand.verdict import Candidate, Verdict
from .. import advance
from ..dialogue import WAIT, Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import FreshLook, Said
from ..setup import choices, word_list
from ..setup.players import warn_of_alike
from ..table.plan import check_names

SPELT = 60  # times the usual weight


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    text, spoken = heard.text, not heard.typed
    if spoken:
        if not _signs(context.parser, heard.guesses, _early(evening), evening.real):
            return
        text = likeliest([text for text, _ in heard.sound.afresh or heard.guesses])
    if _amended(evening, text, spoken) or _correction(evening, text, spoken):
        yield Candidate(Verdict(text, Intent(Kind.RENAME), reworded=True), w.NAMES)


def _correction(evening: Evening, text: str, spoken: bool) -> Correction | None:
    """ "Not Ben, Kit" is none, if both are playing."""
    people, intent = evening.everyone, evening.parser.parse(text)
    if not people or (intent.kind not in (Kind.NONE, Kind.RENAME) and not intent.stray):
        return None
    told = correction(text, people, evening.parser, spoken)
    if told and not (told.old or told.own) and evening.match and evening.game.pattern.spelt:
        listed = {row.name for row in word_list.whole_list(evening, evening.game.setup)}
        if told.new.lower() in listed or all(len(word) == 1 for word in words(text)):
            return None  # a word's spelling, and not a name's
    return told if told and (told.plain or not evening.parser.parse(told.new).name) else None


def fresh_look(evening: Evening) -> FreshLook:
    """The game's phrase list has only the players' names, so a new one is listened for afresh."""
    people, early = [tidied(name) for name in evening.everyone], _early(evening)
    parser, real = evening.parser, evening.real

    def look(guesses: Sequence[Guess]) -> tuple[str, ...] | None:
        if not (people and _signs(parser, guesses, early, real)):
            return None
        spelling = parser.holds("spelling-a-name", guesses[0][0])
        return name_list(*people, spelt=SPELT if spelling else 1)

    return look


def _early(evening: Evening) -> bool:
    """Names are mostly put right before the first card moves. Later, "not Tom" is said of much else."""
    return not evening.match or evening.playing.last(m.Ask, m.Lay) is None


def _signs(parser: Parser, guesses: Sequence[Guess], early: bool, real: bool) -> bool:
    """At a real table a garbled ask may sound like a new name, and its answer would then confirm that."""
    texts, for_host = [text for text, _ in guesses[:3]], early or addressed(guesses, parser)
    best = parser.parse(texts[0]) if texts else Intent()
    if best.kind in parser.tables.talk.requests and best.kind is not Kind.RENAME and not best.stray:
        texts = texts[:1]  # "what do I need" is seldom "what do I mean"
    if any(parser.holds("renaming", text) for text in texts):
        return for_host or not real
    return for_host and any(parser.holds("correcting", text) for text in texts)


def rename(evening: Evening, said: Said) -> None:
    if names := _amended(evening, said.text, said.spoken):
        _reseat(evening, names)
        return
    people, told = evening.everyone, _correction(evening, said.text, said.spoken)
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
    if not players or evening.parser.parse(text).kind in (Kind.AGE, Kind.MANNERS):
        return None
    return amended(text, players, evening.parser, spoken)


def _reseat(evening: Evening, names: list[str]) -> None:
    replace(evening.plan, players=names).check()
    evening.choose(players=names)
    evening.say("names.read", count=len(names), seats=names)
    choices.ask_next(evening)


def _ask_who(evening: Evening, new: str) -> None:
    def named(said: Said) -> bool:
        if old := next(
            (name for name in evening.everyone if set(words(name)) <= set(words(said.text))), None
        ):
            _change(evening, replace(said, confirm=False), old, new)
        return bool(old)

    on = {Kind.NAME: named, Kind.NONE: named}
    evening.dialogue.interrupt(
        Question(Say("names.who", name=new), Moment.NAME, on=on, no=evening.prompt_again, wait=WAIT)
    )


def _change(evening: Evening, said: Said, old: str, new: str) -> None:
    others = [*evening.everyone, *(evening.game.names.values() if evening.match else ())]
    check_names([*(name for name in dict.fromkeys(others) if name != old), new])

    def act() -> None:
        _rename(evening, old, new)
        evening.say("names.changed", first=old, second=new)
        if evening.match:
            warn_of_alike(evening, new)
        evening.prompt_again()

    evening.confirm(said, Say("names.change", first=old, second=new), act)


def _rename(evening: Evening, old: str, new: str) -> None:
    def swapped(seat: str) -> str:
        return "+".join(new if words(name) == words(old) else name for name in seat.split("+"))

    settings = evening.settings
    if evening.match:
        in_play(evening, old, new)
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


def in_play(evening: Evening, old: str, new: str) -> None:
    """A person, and any seat that is called after them."""
    changes = {old: new, team_of(old): team_of(new)}
    evening.earlier_winners = tuple(changes.get(name, name) for name in evening.earlier_winners)
    seat = next(seat for seat in evening.game.seats if old in evening.game.sitting(seat))
    advance.play(evening, m.Rename(seat, tuple(changes.items())))
