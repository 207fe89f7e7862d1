"""Thanks, claims, the grace time and appeals."""

from contextlib import suppress
from dataclasses import replace

from ..games import events as e
from ..games import moves as m
from ..games.game import Illegal
from ..games.manners import Mannerly
from ..games.match import Step
from ..language.words import words
from . import turns
from .evening import Evening, Handler, Said

GRACE = 4.0
REAL_GRACE = 8.0  # a real card has to cross the table


def grace(evening: Evening) -> float:
    return evening.settings.grace or (REAL_GRACE if evening.match and evening.match.setup.real else GRACE)


def in_context(evening: Evening, said: Said) -> Said:
    """Whether "may I have Mrs Bun back" is a claim or an ask depends on what has just changed hands."""
    intent = said.intent
    if not evening.match or not isinstance(evening.game, Mannerly):
        return said
    debt = evening.game.debt
    at_stake = debt is not None and intent.card in (None, debt.card)
    if intent.kind == "claim" and intent.card and not at_stake:
        return said.meaning(kind="ask")
    if debt and debt.forgotten and at_stake and intent.kind in ("ask", "card", "please"):
        return said.meaning(kind="claim") if intent.kind != "card" or intent.please else said
    if debt and debt.forgotten and intent.kind == "here-you-are" and "have" in said.text.lower():
        return said.meaning(kind="waive")  # "you can have it"
    if debt and not debt.forgotten and (intent.kind, intent.value) == ("appeal", "thanks"):
        handed = next(event for event in reversed(evening.game.history) if isinstance(event, e.Handed))
        return said if isinstance(handed, e.TakenBack) else said.meaning(kind="thanks", thanks=True)
    return said


def thanks_first(said: Said) -> bool:
    """Does the line thank before it does anything else?"""
    kind = said.intent.kind
    if kind == "claim":
        return said.intent.thanks and words(said.text)[0].startswith("thank")
    return said.intent.thanks and kind not in ("no", "not-at-home", "no-thanks", "appeal", "waive")


def thank(evening: Evening) -> bool:
    """Settles any thanks owed. Returns whether the same player may go straight on."""
    game = evening.game
    if not isinstance(game, Mannerly) or game.over:
        return True
    seat, since, question = game.turn, len(game.history), evening.question
    evening.maybe_thanked = False
    if (game.awaits == "thanks" or game.to_remind) and game.turn not in game.computers:
        turns.play(evening, m.Thank())
    if game.plays_on(seat, since):
        evening.question = question
    return game.plays_on(seat, since)


def thanks(evening: Evening, said: Said) -> None:
    """The thanks have been credited already, whatever the line; this is for those that came too late."""
    if evening.game.awaits == "claim":
        raise Illegal("too-late")
    if said.seat:
        evening.out.insert(0, evening.line("announce.Thanked", seat=said.seat))


def lapse(evening: Evening) -> None:
    if evening.maybe_thanked and evening.game.awaits == "thanks":
        thank(evening)
    else:
        turns.play(evening, m.Lapse())


def claim(evening: Evening, said: Said) -> None:
    if _giver_is_a_person(evening):
        turns.play(evening, m.Claim(said.intent.please is not False, said.spoken))
    else:
        raise Illegal("no-claim")


def no_thanks(evening: Evening, said: Said) -> None:
    if not _giver_is_a_person(evening):
        raise Illegal("no-claim")
    if evening.game.awaits == "thanks":
        turns.play(evening, m.Lapse(said.spoken))
    evening.reprompt = not evening.out


def waive(evening: Evening, said: Said) -> None:
    if _giver_is_a_person(evening):
        turns.play(evening, m.Waive())
    elif not said.spoken:
        raise Illegal("no-claim")


def _giver_is_a_person(evening: Evening) -> bool:
    debt = evening.asking.debt
    return debt is not None and debt.giver not in evening.game.computers


def appeal(evening: Evening, said: Said) -> None:
    """Replays the game from the ruling, as it would have gone had the courtesy been heard."""
    match, courtesy = evening.playing, said.intent.value or "please"
    found = (_without_please if courtesy == "please" else _without_thanks)(
        match.steps, match.last(m.Ask) or 0
    )
    if not found:
        evening.say("repair.no-appeal")
        return
    index, seat, moves = found
    if seat in match.game.computers:
        evening.say("repair.no-appeal")
        return
    ruled_on = match.steps[index].plain
    # When the giver complained, it is the receiver's thanks that may have gone unheard.
    complaint = courtesy == "thanks" and not isinstance(ruled_on, m.Ask)
    if not (getattr(ruled_on, "spoken", False) or (complaint and said.spoken)):
        evening.say("repair.typed")
        return

    def reverse() -> None:
        turns.rewind(evening, index)
        evening.say("repair.believed", seat=seat)
        turns.play(evening, m.Appeal())
        with suppress(Illegal):
            if courtesy == "please" or thank(evening):
                for move in moves:
                    turns.play(evening, move)

    def uphold() -> None:
        evening.say("repair.upheld")
        evening.reprompt = True

    others = [other for other in evening.people if other != seat]
    if m.Appeal() in match.moves and others:
        prompt = evening.line("ask.appeal", seat=seat, courtesy=evening.wording.phrase(f"repair.{courtesy}"))
        evening.ask_yes_no([prompt], reverse, uphold, others[0] if len(others) == 1 else None)
        return
    reverse()


Ruling = tuple[int, str, list[m.Move]]  # the step, whom it went against, and the moves to play in its place


def _without_please(steps: list[Step], last_ask: int) -> Ruling | None:
    for n in reversed(range(last_ask, len(steps))):
        move = steps[n].plain
        for event in steps[n].events:
            if isinstance(event, e.ClaimFailed) and isinstance(move, m.Claim):
                return n, event.giver, [replace(move, please=True)]
            # The ask may have been held up, and ruled on only at a later step.
            if (
                isinstance(event, e.Rude)
                and isinstance(ask := steps[last_ask].plain, m.Ask)
                and event.seat == steps[last_ask].seat
            ):
                return (
                    last_ask,
                    event.seat,
                    [replace(ask, please=True), *(s.move for s in steps[last_ask + 1 : n + 1])],
                )
    return None


def _without_thanks(steps: list[Step], last_ask: int) -> Ruling | None:
    for n in reversed(range(last_ask, len(steps))):
        for event in steps[n].events:
            if isinstance(event, e.Unthanked) and steps[n].by_person:
                return n, event.seat, [steps[n].move] if isinstance(steps[n].plain, m.Ask) else []
    return None


HANDLERS: dict[str, Handler] = {
    "thanks": thanks,
    "claim": claim,
    "no-thanks": no_thanks,
    "waive": waive,
    "appeal": appeal,
}
