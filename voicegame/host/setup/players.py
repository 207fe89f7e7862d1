"""Asks who is playing, and reads the names back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...language.en.names import (
    COUNTS,
    ME,
    NO_MORE,
    SAME_AGAIN,
    YES_OR_NO,
    amended,
    correction,
    counted_off,
    is_a_question,
    is_known,
    likeliest,
    name_list,
    names_in,
    nearest,
    play_names,
    spelt_out,
)
from ...language.en.sounds import alike_names
from ...language.en.words import UNKNOWN, words
from ...language.intents import Intent, Kind
from ...language.joined import cuts
from ...language.parser import Parser
from ...understand import weights as w
from ...understand.context import Context
from ...understand.heard import Heard
from ...understand.verdict import Candidate, Verdict
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table.plan import check_names

Then = Callable[[list[str]], None]
ASKING = (Moment.PLAYERS, Moment.YES_NO, Moment.WORDS)
# These are listened for beside the names.
COMMANDS = (Kind.UNDO, Kind.QUIT, Kind.HELP, Kind.REPEAT, Kind.SLOWER, Kind.LOUDER, Kind.SHOW)
# "Max is five" is no request beside the names, but one of them.
NAMING = (Kind.AGE, Kind.JOIN, Kind.LEAVE, Kind.RENAME, Kind.NICKNAME, Kind.UNDO)
STRANGE_NAME = 0.5  # of the open vocabulary's weight, for a name that is in no list
COUNTED = 4  # times that each head count is listed
SPELT = 12  # times the usual weight, once a spelling has been invited


def ask_players(evening: Evening, then: Then) -> None:
    regulars = list(evening.plan.regulars)

    def answer(said: Said) -> bool:
        if regulars and (said.intent.kind is Kind.YES or evening.parser.holds("same-players", said.text)):
            then(regulars)
            return True
        if regulars and said.intent.kind is Kind.NO and not _listed(evening, said):
            evening.choose(regulars=())
            ask_players(evening, then)
            return True
        if counted := counted_off(said.text):
            check_names(counted)
            if said.spoken:
                prompt, no = Say("names.counted", count=len(counted)), partial(ask_players, evening, then)
                evening.dialogue.ask(Question(prompt, yes=lambda: then(counted), no=no))
            else:
                then(counted)
            return True
        names = _listed(evening, said)
        if names and said.spoken:
            _read_back(evening, names, then)
        elif names:
            evening.say("names.read", count=len(names), seats=names)
            then(names)
        elif said.spoken and UNKNOWN in said.text:
            _one_by_one(evening, [], then)
        elif said.intent.kind is Kind.NUMBER or (said.intent.kind is Kind.NONE and not said.spoken):
            raise CannotDo("names.none")
        return bool(names) or evening.dialogue.question is not None

    if regulars:
        prompt = Say("phones.same", seats="+".join(regulars).split("+"))
        _ask(evening, prompt, Moment.PLAYERS, answer, *SAME_AGAIN, choices=evening.labels("yes", "no"))
    else:
        _ask(evening, Say("set-up.players"), Moment.PLAYERS, answer)


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    """The words as heard, if names are awaited and they hold one. Noah would otherwise be a "no"."""
    question = evening.dialogue.question
    if evening.match or not (heard.text and question and question.phrases and question.moment in ASKING):
        return
    text = heard.text if heard.typed else likeliest([text for text, _ in heard.guesses])
    if both := _with_request(text, context.parser):
        yield Candidate(Verdict(text, both), w.NAMES)
    if heard.typed or both or context.parser.parse(text).kind in COMMANDS:
        return
    spelt = spelt_out(text)[1]
    other, weight = heard.sound.afresh[0] if heard.sound.afresh else ("", 0)
    unlisted = question.moment is Moment.WORDS and not (is_known(text) or spelt)
    if unlisted and weight > STRANGE_NAME and other.isalpha() and names_in(other, context.parser):
        yield Candidate(Verdict(other, Intent()), w.NAMES)
    elif spelt or any(map(is_known, words(text))) or counted_off(text):
        yield Candidate(Verdict(text, Intent()), w.NAMES)


def _with_request(text: str, parser: Parser) -> Intent | None:
    """Such as "Ann and Ben, and slower please"."""
    if parser.parse(text).kind is Kind.MANNERS:  # its names are its own
        return None
    for cut in cuts(text):
        for names, rest in ((cut.left, cut.right), (cut.right, cut.left)):
            request = parser.parse(rest)
            kinds = {x.kind for x in request.phrases if not x.stray} & {*parser.tables.talk.requests}
            plain = not request.loose or (cut.by_word and rest is cut.right) or request.kind is Kind.MANNERS
            only_names = parser.parse(names).kind is Kind.NONE and any(map(is_known, words(names)))
            if cut.marked and plain and only_names and request.kind in kinds.difference(NAMING):
                return Intent(words=names, then=replace(request, words=rest))
    return None


def _ask(
    evening: Evening,
    prompt: Say,
    moment: Moment,
    answer: Callable[[Said], bool],
    *usual: str,
    **more: Any,
) -> None:
    phrases = (*name_list(*usual, spelt=SPELT if moment is Moment.WORDS else 1), *evening.settings.aliases)
    phrases += COUNTS * COUNTED * (moment is Moment.PLAYERS)
    evening.dialogue.ask(Question(prompt, moment, otherwise=answer, phrases=phrases, **more))


def _listed(evening: Evening, said: Said) -> list[str]:
    """Everyone that a line names. A speaker who is only "me" gets a play name."""
    parser, text = evening.parser, said.text
    if said.intent.kind is not Kind.NONE and not any(map(is_known, words(text))):
        return []
    names = [] if is_a_question(text, parser) else names_in(text, parser)
    if said.spoken:
        rest, spelt = spelt_out(text)
        names = [x for x in dict.fromkeys([*names_in(rest, parser, spoken=True), spelt or ""]) if len(x) > 1]
    last = parser.holds("me-last", text, at_end=True)
    if names:
        unnamed = (last or parser.holds("me-too", text)) and not parser.holds("introduced", text)
    else:
        unnamed = parser.holds("alone", text) or said.intent.stray == ME
    if not unnamed:
        return names
    me = next(name for name in play_names() if name not in names)
    evening.say("names.me", name=me)
    return [*names, me] if last else [me, *names]


def _read_back(evening: Evening, names: list[str], then: Then) -> None:
    def answer(said: Said) -> bool:
        if said.intent.kind is Kind.YES:
            then(names)
        elif said.intent.kind in (Kind.CARDS, Kind.LENGTH):  # they have gone on to the next choice
            then(names)
            evening.dialogue.offer(said)
        elif mended := _mended(evening, said, names):
            _read_back(evening, mended, then)
        elif said.intent.kind is Kind.NO:
            _one_by_one(evening, [], then)
        else:
            return False
        return True

    prompt = Say("names.right", count=len(names), seats=names)
    _ask(evening, prompt, Moment.YES_NO, answer, *YES_OR_NO, undo=lambda: ask_players(evening, then))


def _mended(evening: Evening, said: Said, names: Sequence[str]) -> list[str] | None:
    """With one name put right, added or taken off, or all of them given again."""
    if whole := amended(said.text, names, evening.parser, said.spoken):
        return whole
    if told := correction(said.text, names, evening.parser, said.spoken):
        old, new = told.old or nearest(told.new, names), told.new
    elif len(again := _listed(evening, said)) == 1:
        old, new = nearest(again[0], names), again[0]
    else:
        return again
    return [*names] if new in names else [new if name == old else name for name in names]


def _one_by_one(evening: Evening, names: list[str], then: Then) -> None:
    def answer(said: Said) -> bool:
        if names and said.intent.kind is Kind.NO:
            _one_by_one(evening, names[:-1], then)
        elif names and evening.parser.holds("no-more-names", said.text):
            then(names)
        elif told := names and correction(said.text, names, evening.parser, said.spoken):
            # A name that is only spelt is the next one.
            amends = told.old or evening.parser.holds("correcting", said.text) or told.plain
            more = [x for x in names if x != (told.old or names[-1])] if amends else names
            go_on([*more, told.new] if not told.old else [told.new if x == told.old else x for x in names])
        elif given := _listed(evening, said):
            go_on([*names, *given])
        else:
            return False
        return True

    def go_on(more: list[str]) -> None:
        check_names(more)
        _one_by_one(evening, more, then)

    def undo() -> None:
        evening.tell(*(Say("names.struck", name=name) for name in names[-1:]))
        _one_by_one(evening, names[:-1], then) if names else ask_players(evening, then)

    prompt = Say("names.next", name=names[-1]) if names else Say("names.first", names=play_names()[1:4])
    _ask(evening, prompt, Moment.WORDS, answer, *NO_MORE, undo=undo)


def warn_of_alike(evening: Evening, name: str | None = None) -> None:
    """Of seats that sound alike, or like this one. Two computer players do not matter."""
    names, people = [*map(evening.name, evening.game.seats)], [*map(evening.name, evening.people)]
    spare = next(name for name in play_names()[1:] + play_names() if name not in names)
    pairs = [sorted(pair, key=lambda name: name in people) for pair in alike_names(names)]
    told = [(one, other) for one, other in pairs if other in people and name in (None, one, other)]
    evening.tell(*(Say("names.alike", first=one, second=other, name=spare) for one, other in told[:2]))
