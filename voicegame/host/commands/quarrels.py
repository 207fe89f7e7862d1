"""Quarrels over manners. The evidence decides where it can, and the table is the court.

A protest is never a move.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...games import events as e
from ...games import moves as m
from ...games.game import Illegal
from ...games.match import Match
from ...games.terms import Awaits, Courtesy, Manners
from ...language.intents import Expect, Intent, Kind, Value
from ...understand import weights as w
from ...understand.context import Context
from ...understand.heard import Heard
from ...understand.verdict import SCRAPS, Candidate, Verdict
from .. import advance, courtesy, evidence
from ..dialogue import WAIT, Act, Question
from ..evening import Evening
from ..evidence import Ruling
from ..moment import Moment
from ..news import Say
from ..said import Said
from . import queries, witness

# What a line is first taken for, the words that make it something else, and what that is.
RETORTS = (((Kind.YES,), "insisting", Kind.APPEAL), ((Kind.NO,), "denying", Kind.PROTEST))
AFTER_A_RULING = (
    ((Kind.YES,), "scoffing", Kind.PROTEST),
    ((Kind.MANNERS,), "scolding", Kind.PROTEST),
    ((Kind.PLEASE, Kind.NONE, Kind.AGAIN, Kind.LEVEL, Kind.PROTEST), "begging", Kind.PARDON),
)
AFTER_A_CLAIM = (((Kind.WAIVE,), "sparing", Kind.PARDON),)
MISTAKEN_FOR = (*SCRAPS, Kind.YES, Kind.NO, Kind.HERE_YOU_ARE, Kind.NOT_AT_HOME, Kind.REPEAT)


class _Slip(NamedTuple):
    """A ruling as the game's history has it."""

    step: int
    mended: list[m.Move]  # the moves from there on, had the courtesy been heard


def read(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    if context.expect is Expect.OVERHEARD:
        yield from _retort(evening, heard)
    elif evening.match:
        yield from _dispute(evening, heard, context)


def _retort(evening: Evening, heard: Heard) -> Iterator[Candidate]:
    """Left as talk, "No, Ben never did" would be followed as the answer to an ask."""
    verdict = Verdict(heard.text, evening.parser.parse(heard.text))
    retort = as_protest(evening, Said.of(verdict)).intent != verdict.intent
    if retort and heard.guesses[0][1] > w.SURE_OVERHEARD:
        yield Candidate(verdict, w.QUARREL)


def _dispute(evening: Evening, heard: Heard, context: Context) -> Iterator[Candidate]:
    """A ruling is disputed in endless ways. The facts are a harmless answer to any of them."""
    parser, text = context.parser, Heard(heard.sound.afresh).text or heard.text
    find = parser.find(text, context.answers)
    meant = parser.parse(find.plain if find and find.sure and find.plain else text)
    if parser.holds("accusing", text) and meant.kind in (*SCRAPS, Kind.CLAIM, Kind.HAND, Kind.NO):
        yield Candidate(Verdict(text, Intent(Kind.PROTEST)), w.ACCUSATION, loose=True)
    if evening.moment is Moment.ANSWER and meant.kind in MISTAKEN_FOR and parser.holds("of-please", text):
        yield Candidate(Verdict(text, Intent(Kind.NO_PLEASE)), w.ACCUSATION, loose=True)
    if not evidence.ruling(evening):
        return
    if (find and find.sure) or any(parser.parse(x).kind not in SCRAPS for x in (text, heard.text)):
        return
    for rule, kind in (("pleading", Kind.APPEAL), ("quarrelling", Kind.PROTEST)):
        if parser.holds(rule, text):
            yield Candidate(Verdict(text, Intent(kind)), w.QUARREL, loose=True)


def as_protest(evening: Evening, said: Said) -> Said:
    """ "Yes I did" and "No he didn't" answer no ask, so they are protests."""
    if not evening.match:
        return said
    ruling = evidence.ruling(evening)
    claimed = ruling and ruling.courtesy is Courtesy.THANKS and evening.game.turn != ruling.seat
    retorts = RETORTS + (AFTER_A_RULING if ruling else ()) + (AFTER_A_CLAIM if claimed else ())
    for taken_for, rule, kind in retorts:
        if said.intent.kind in taken_for and evening.parser.holds(rule, said.words, at_end=True):
            return said.meaning(kind=kind)
    return said


def second_try(evening: Evening, said: Said) -> Said | None:
    """ "Sorry, please may I have Mrs Bun" is from whoever has just lost the turn, not whoever has it now."""
    ruling = evening.match and said.intent.kind is Kind.ASK and evidence.ruling(evening)
    if not ruling or ruling.courtesy is not Courtesy.PLEASE or ruling.seat == evening.game.turn:
        return said
    rude, again = evening.playing.steps[evening.playing.last(m.Ask) or 0].plain, said.intent
    same = isinstance(rude, m.Ask) and rude.card == again.card and again.name in (None, rude.target)
    if not (same and evening.parser.begins_with("apology", said.words)):
        return said
    _ask_for_pardon(evening, ruling)
    return None


def appeal(evening: Evening, said: Said) -> None:
    """ "I did say please!" """
    ruling, owed = evidence.ruling(evening), witness.in_question(evening, said)
    if not witness.is_wanted(evening, said):
        return
    if not ruling or ruling.courtesy is not owed:
        in_time = owed is Courtesy.THANKS and evening.game.awaits is Awaits.THANKS  # and has said it now
        courtesy.thank(evening) if in_time else evening.say("quarrel.no-ruling")
        return
    was_said = witness.was_said(evening, owed, ruling.seat)
    _hear_evidence(evening, ruling)

    def reverse() -> None:
        _lift(evening, ruling, Say("quarrel.my-mistake", seat=ruling.seat))

    others = _court(evening, ruling.seat)
    if was_said is False:
        evening.say("quarrel.stands" if others else "quarrel.stands-alone")
        evening.prompt_again()
    elif was_said or not others:
        reverse()
    else:
        named = evening.wording.phrase(f"quarrel.{owed}")
        _put_to_table(
            evening,
            Say("quarrel.table-heard", seat=evidence.called(evening, ruling.seat), courtesy=named),
            reverse,
            ruling.seat,
            heard_it=True,
        )


def protest(evening: Evening, said: Said) -> None:
    """ "That's not fair", "She's cheating", "No he didn't" and "It was my turn"."""
    ruling = evidence.ruling(evening)
    if not witness.is_wanted(evening, said):
        return
    if not ruling:
        if evening.playing.begun:
            evening.say("quarrel.no-foul")
            queries.recap(evening, said)
        else:
            evening.say("quarrel.not-begun")
        if not evening.game.over:
            evening.say("table.turn", seat=evening.game.turn)
        return
    unfair = said.intent.value == Value.UNFAIR or evening.parser.holds("too-young", said.words)
    if unfair:
        evening.say(_reason(evening.playing, ruling))
    _hear_evidence(evening, ruling)
    if unfair:
        _ask_for_pardon(evening, ruling)
    else:
        evening.prompt_again()


def _reason(match: Match, ruling: Ruling) -> str:
    """For the ruling itself, whatever has been played or refused since."""
    if ruling.courtesy is Courtesy.THANKS:
        return "why.Unthanked"
    slip = _find(match, ruling)
    return "why.ClaimFailed" if slip and isinstance(match.steps[slip.step].plain, m.Claim) else "why.Rude"


def pardon(evening: Evening, said: Said) -> None:
    """ "Let him off" and "Overruled"."""
    ruling = evidence.ruling(evening)
    if not witness.is_wanted(evening, said):
        return
    if not ruling:
        courtesy.waive(evening, said) if _spares_thanks(evening, said) else evening.say("quarrel.no-ruling")
    elif ruling.named and said.intent.name != ruling.seat and evening.parser.holds("pardoning", said.text):
        evening.say("quarrel.another", seat=ruling.seat)
    elif said.seat == ruling.seat and _court(evening, ruling.seat):
        evening.say("quarrel.not-your-own", to=said.seat)
    elif _court(evening, ruling.seat) and evening.parser.holds("own-pardon", said.words):
        _ask_for_pardon(evening, ruling)
    else:
        _pardon(evening, ruling)


def _spares_thanks(evening: Evening, said: Said) -> bool:
    """ "Let her off" may mean that the giver does not mind. It may also be too late for some other ruling."""
    parser, game = evening.parser, evening.game
    another = said.intent.name not in (None, game.turn) and parser.holds("pardoning", said.text)
    return game.awaits is Awaits.THANKS and not (another or parser.holds("overruling", said.words))


def call_please(evening: Evening, said: Said) -> None:
    """ "You didn't say please!", of an ask that the host let pass."""
    if not witness.is_wanted(evening, said) or witness.vouches(evening, said):
        return
    ask, index, ruling = evidence.last_ask(evening), evening.playing.last(m.Ask), evidence.ruling(evening)
    witness.bear_witness(evening, Courtesy.PLEASE, replay=not ruling)
    if not ask or ask.please or index is None or ruling:
        return
    step = evening.playing.steps[index]
    if isinstance(step.plain, m.Ask) and evening.asking.manners[step.seat] == Manners.STRICT:
        rude = replace(step.plain, please=False)
        move = replace(step.move, move=rude) if isinstance(step.move, m.Overheard) else rude
        _call(evening, Ruling(step.seat, Courtesy.PLEASE, index + 1), move)


def call_thanks(evening: Evening, said: Said) -> None:
    """ "You didn't say thank you!" If the host gave the benefit of the doubt, the table may take it away."""
    if witness.vouches(evening, said):
        return
    latest, steps, name = evening.playing.latest, evening.playing.steps, said.intent.name
    taker = next((x.seat for x in reversed(evidence.hand_overs(evening))), name)
    if name != taker and evening.parser.holds("accused", said.text):
        witness.bear_witness(evening, Courtesy.THANKS, name)
        return
    credited = latest and latest.by_person and any(isinstance(x, e.Thanked) for x in latest.events)
    if not (latest and credited):
        courtesy.no_thanks(evening, said)
        return
    witness.bear_witness(evening, Courtesy.THANKS)
    if not evidence.thanked(evening):
        index = max(n for n, step in enumerate(steps) if step is latest)
        _call(evening, Ruling(latest.seat, Courtesy.THANKS, index + 1), m.Lapse())


def _call(evening: Evening, ruling: Ruling, instead: m.Move) -> None:
    def rule() -> None:
        advance.amend(evening, ruling.steps - 1, [instead])
        evidence.set_ruling(evening, ruling)

    named = evening.wording.phrase(f"quarrel.{ruling.courtesy}")
    _put_to_table(evening, Say("quarrel.table-missed", seat=ruling.seat, courtesy=named), rule, ruling.seat)


def _hear_evidence(evening: Evening, ruling: Ruling) -> None:
    """The ask is played or quoted once, however many join in."""
    witness.bear_witness(
        evening, ruling.courtesy, ruling.seat, replay=not ruling.replayed, briefly=ruling.replayed
    )
    evidence.set_ruling(evening, replace(ruling, replayed=True))


def _court(evening: Evening, accused: str) -> list[str]:
    return [seat for seat in evening.people if seat != accused and seat not in evening.game.computers]


def _put_to_table(evening: Evening, prompt: Say, yes: Act, accused: str, heard_it: bool = False) -> None:
    """ "I did!" is a yes only if the question is whether they `heard_it`."""

    def agree(said: Said) -> bool:
        if agreed := heard_it or as_protest(evening, said).intent.kind is Kind.YES:
            yes()
        return agreed

    def no() -> None:
        evening.say("quarrel.as-it-was")
        evening.prompt_again()

    court = _court(evening, accused)
    evening.dialogue.ask(
        Question(prompt, on={Kind.YES: agree}, no=no, seat=court[0] if len(court) == 1 else None, wait=WAIT)
    )


def _ask_for_pardon(evening: Evening, ruling: Ruling) -> None:
    prompt = Say("quarrel.let-off", seat=evidence.called(evening, ruling.seat))
    _put_to_table(evening, prompt, lambda: _pardon(evening, ruling), ruling.seat)


def _pardon(evening: Evening, ruling: Ruling) -> None:
    slip = _find(evening.playing, ruling)
    if ruling.courtesy is Courtesy.THANKS and evening.game.awaits is Awaits.CLAIM:
        evidence.set_ruling(evening, None)
        advance.play(evening, m.Waive(), saying=Say("quarrel.pardoned"))
    elif ruling.courtesy is Courtesy.PLEASE and slip:
        evidence.set_ruling(evening, None)
        advance.amend(evening, slip.step, saying=Say("quarrel.once-more", seat=ruling.seat))
    else:
        _lift(evening, ruling, Say("quarrel.pardoned"))


def _lift(evening: Evening, ruling: Ruling, saying: Say) -> None:
    """Plays the game again from the ruling, as it would have gone had the courtesy been heard."""
    slip = _find(evening.playing, ruling)
    if not slip:  # a real table took no notice of it
        evening.tell(saying)
    elif ruling.courtesy is Courtesy.PLEASE:
        advance.amend(evening, slip.step, slip.mended, saying=saying)
    else:
        advance.amend(evening, slip.step, saying=saying)
        if courtesy.thank(evening) and slip.mended:  # the ask that was taken to have come instead of thanks
            with suppress(Illegal):
                advance.play(evening, slip.mended[0])
    evidence.set_ruling(evening, None)


def _find(match: Match, ruling: Ruling) -> _Slip | None:
    steps, asked = match.steps, match.last(m.Ask) or 0
    for n in reversed(range(asked, len(steps))):
        step, kinds = steps[n], {type(event) for event in steps[n].events}
        if ruling.courtesy is Courtesy.THANKS and e.Unthanked in kinds and step.by_person:
            return _Slip(n, [step.move] if isinstance(step.plain, m.Ask) else [])
        if ruling.courtesy is Courtesy.PLEASE and e.ClaimFailed in kinds:
            return _Slip(n, [_politely(step.move)])
        own = any(isinstance(x, e.Rude) and x.seat == ruling.seat for x in step.events)  # computers slip too
        if ruling.courtesy is Courtesy.PLEASE and own:  # it may have been held up for a claim
            between = [x.move for x in steps[asked + 1 : n + 1] if not isinstance(x.move, m.Standing)]
            return _Slip(asked, [_politely(steps[asked].move), *between])
    return None


def _politely(move: m.Move) -> m.Move:
    if isinstance(move, m.Overheard | m.Insist):
        return replace(move, move=_politely(move.move))
    return replace(move, please=True) if isinstance(move, m.Ask | m.Claim) else move
