"""Turns the slots that a template has filled into an intent, and says how good a match they are."""

from collections.abc import Iterable
from dataclasses import replace

from .en.words import MAYBE
from .grammar import ASIDE, Meaning
from .intents import Intent, Kind, Slot


def spoken_to(before: Meaning, move: Meaning, after: Meaning) -> str | None:
    """Of a move among talk. "Bob, since Cy hasn't got him, ..." does not show which of the two is asked."""
    names = {*values(before, Slot.TO), intent_of(move).name} - {None} or {*values(after, Slot.TO)}
    return names.pop() if len(names) == 1 else None


def cost_of(meaning: Meaning) -> tuple[int, ...]:
    skipped = len(values(meaning, ASIDE)) + len(values(meaning, Slot.WORD))
    odd = len(values(meaning, Slot.ODD))
    members, rare = len(values(meaning, Slot.MEMBER)), len(values(meaning, Slot.RARE))
    return skipped + odd, odd, members, rare, _interrupted(meaning)


def _interrupted(meaning: Meaning) -> bool:
    """Is a name taken to be said in passing, between another and the rest? "Mum, Ben is four" is of Ben."""
    order = [slot for slot, _ in meaning if slot in (Slot.NAME, Slot.TO, Slot.KIND)]
    return order[:3] == [Slot.NAME, Slot.TO, Slot.KIND]


def values(meaning: Iterable[tuple[str, str]], slot: str) -> tuple[str, ...]:
    return tuple(value for key, value in meaning if key == slot)


def _oddities(meaning: Meaning) -> int:
    miscued = Slot.CUED in dict(meaning) and len(set(values(meaning, Slot.MEMBER)[-2:])) > 1  # "L for orange"
    return miscued + len(
        values(meaning, Slot.FILLER)
        + values(meaning, Slot.HEDGE)
        + values(meaning, Slot.ODD)
        + values(meaning, Slot.TO)[1:]
    )


def _other(meaning: Meaning, slot: str) -> str | None:
    """What the last card named gave this slot at first, if its gloss then gave it something else."""
    said = [
        value if key == slot else None
        for key, value in meaning
        if slot == (value if key == Slot.GLOSS else key)
    ]
    return said[-3] if len(said) > 2 and said[-1] is None and said[-3] != said[-2] else None


def intent_of(meaning: Meaning) -> Intent:
    slots = dict(meaning)  # the last word on each slot stands: "Mr Bun, no, Mrs Bun"
    intent = Intent(
        kind=Kind(slots.get(Slot.KIND, Kind.NONE)),
        family=slots.get(Slot.FAMILY),
        member=slots.get(Slot.MEMBER),
        name=slots.get(Slot.NAME) or slots.get(Slot.TO),
        numbers=tuple(map(int, values(meaning, Slot.NUMBER))),
        value=slots.get(Slot.VALUE) or " ".join(values(meaning, Slot.WORD)) or None,
        please=Slot.PLEASE in slots,
        thanks=Slot.THANKS in slots,
        own=Slot.OWN in slots,
        stray=values(meaning, Slot.STRAY),
        oddities=_oddities(meaning),
        verb=Slot.VERB in slots,
        loose=(Slot.RARE in slots or Slot.WORD in slots) and Slot.HOST not in slots,
        other_family=_other(meaning, Slot.FAMILY),
        other_member=_other(meaning, Slot.MEMBER),
    )
    if Slot.HEDGE in slots and intent.kind is Kind.LAY:  # "maybe play deer three" is only advice
        return Intent(stray=(MAYBE,))
    # A card with a name or a please is an ask, where the game has asks: "Ben, Mrs Bun".
    if intent.kind is Kind.CARD and Slot.ADDRESSED in slots and (intent.name or intent.please):
        return replace(intent, kind=Kind(slots[Slot.ADDRESSED]))
    return intent
