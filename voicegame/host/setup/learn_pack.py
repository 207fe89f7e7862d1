"""A real pack that is named as it is played: the first move with a new family or card names a blank."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from ...games import blanks
from ...games import events as e
from ...games import moves as m
from ...games.cards import Family, Pack
from ...games.catalogue import GAMES
from ...games.game import Illegal
from ...games.relabelling import relabelled
from ...games.terms import Reason
from ...language.en import dictation
from ...language.en.own_cards import ELDERS
from ...language.en.words import PLEASE, UNKNOWN, words
from ...language.intents import Intent, Kind
from ...understand import new_names
from ...understand.heard import Guess, Heard, Sound
from .. import advance
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import Say
from ..said import FreshLook, Said
from ..table.naming import table_parser
from . import dictate_pack


def _due(evening: Evening) -> bool:
    playing = evening.match and not (evening.game.over or evening.dialogue.paused)
    return (
        bool(playing)
        and evening.moment.expect is not Moment.BOX.expect
        and blanks.unfinished(evening.game.families)
    )


def fresh_look(evening: Evening) -> FreshLook:
    """Only the open vocabulary can hear a new name."""
    learning = _due(evening)
    return lambda guesses: () if learning and len(Heard(guesses).text.split()) > 2 else None


def notice_names(evening: Evening, heard: Heard) -> Heard:
    """Names a blank after any new family or card in the line. Returns the line to go on with."""
    if not heard.typed:
        return replace(heard, guesses=_spoken(evening, heard.guesses, heard.sound))
    _begin_unlisted(evening, heard.text)
    if _due(evening) and (found := new_names.in_line(evening.parser, _families(evening), heard.text)):
        _learn(evening, found)
    return heard


def _spoken(evening: Evening, guesses: Sequence[Guess], sound: Sound) -> Sequence[Guess]:
    readings = sound.afresh or guesses
    _begin_unlisted(evening, readings[0][0] if readings else "")
    found = _due(evening) and new_names.in_readings(evening.parser, _families(evening), readings)
    if not found:
        return guesses
    listed = evening.parser.parse(guesses[0][0] if guesses else "")
    if known := sound.afresh and new_names.like(found, evening.game.families, listed):
        line = found.line.replace(found.name, known)
    else:
        line = found.line
        _learn(evening, found)
    intent = evening.parser.parse(line)
    if known and intent.family == listed.family:
        return guesses
    # The usual list hears the players better, and nobody is to lose a turn over so hard a line.
    extra = [*[listed.name or ""] * (not intent.name), PLEASE] if intent.kind is Kind.ASK else []
    return [(" ".join([*extra, line]).strip(), 1.0)]


def _families(evening: Evening) -> list[Family]:
    """Those that are not down come first."""
    game = evening.game
    return sorted(game.families, key=lambda family: family.cards[0] not in game.ledger.in_play)


def _begin_unlisted(evening: Evening, text: str) -> None:
    """A table that is asked for its families may simply start to play."""
    if evening.moment is not Moment.BOX:
        return
    setup = evening.game.rematch if evening.match else evening.plan.setup(evening.settings)
    if not dictate_pack.may_come(setup):
        return
    six = GAMES[setup.game].pattern.own_members and bool(ELDERS.intersection(words(text)))
    members = dictation.SIX if six else GAMES[setup.game].pattern.members("")
    blank = blanks.padded(replace(setup.pack, families=()), 1, members)
    parser = table_parser(setup.game, blank, dict.fromkeys(setup.seats, ()), evening.settings, None)
    found = new_names.in_line(parser, blank.families, text)
    listing = parser.holds("listing", text)  # "We have the Plods and the Bacons"
    if found and not listing:
        dealt = bool(evening.match)  # so they need not be told how to deal
        with evening.silently() if dealt else nullcontext():
            evening.dialogue.offer(Said(f"{dictation.SIXES * six} {dictation.AS_THEY_COME}", Intent()))
        if dealt:
            evening.say("box.as-they-come")


def _learn(evening: Evening, found: new_names.NewName) -> None:
    _relabel(evening, found.old, found.new)
    if found.new.name != found.old.name:
        evening.say("box.learnt", family=found.new.name)
        evening.draft.gives_way = evening.draft.heard is not None


def _relabel(evening: Evening, old: Family, new: Family) -> None:
    _remember(evening, _whole_pack(evening).swapped(old, new))
    evening.take_up(relabelled(evening.playing, old, new))


def _whole_pack(evening: Evening) -> Pack:
    """With the families that this game leaves out. A resumed game's pack may have been forgotten since."""
    pack, whole = evening.game.pack, evening.plan.whole_pack(evening.game.name, True, evening.settings)
    return whole if set(pack.families) <= set(whole.families) else pack


def _remember(evening: Evening, pack: Pack) -> None:
    evening.choose(deck=pack)
    dictate_pack.remember(
        evening, evening.game.name, pack.without(filter(blanks.is_blank, evening.game.lost))
    )


def misnamed(evening: Evening, said: Said) -> None:
    """A family that the host misheard is given its true name, or else is a blank again."""
    game, name = evening.game, said.intent.value
    old = game.pack[said.intent.family or ""]
    if old in evening.plan.pack(game.name).families or not dictate_pack.may_come(game.setup):
        raise Illegal(Reason.NOT_NOW)
    name = None if not name or UNKNOWN in name or name in game.pack else name
    spare = next(x for x in blanks.NAMES if x not in game.pack)
    members = (
        GAMES[game.name].pattern.members("")
        if old.things and len(old.members) < len(dictation.SIX)
        else old.members
    )
    new = replace(old, name=name, plural="") if name else Family(spare, members)

    def act() -> None:
        evening.say("box.renamed" if name else "box.forgotten", family=old.name, name=(name or "").title())
        _relabel(evening, old, new)

    evening.confirm(said, Say("box.misheard", family=old.name), act)


def ask_if_all(evening: Evening) -> None:
    """In a pack that nobody counted, each time that a family is laid and only blanks are left."""
    game, steps = evening.game, evening.playing.steps
    left = {card.family for card in game.ledger.in_play}
    only_blanks = blanks.uncounted(game.pack) and left and all(map(blanks.is_blank, left))
    laid = steps and any(isinstance(event, e.Laid) for event in steps[-1].events)
    if (
        only_blanks
        and laid
        and len(game.families) - len(left) >= dictate_pack.FEWEST
        and not evening.dialogue.question
    ):
        evening.dialogue.ask(
            Question(Say("box.every"), yes=lambda: no_more(evening), no=evening.prompt_again)
        )


def no_more(evening: Evening, said: Said | None = None) -> None:
    """The pack has no families but those that have been named."""
    game = evening.game
    if spare := blanks.among(x for x in game.families if x.cards[0] in game.ledger.in_play):
        advance.play(evening, m.Lose(spare[0]))
        _remember(evening, _whole_pack(evening))
    else:
        evening.prompt_again(not (said and said.spoken))
