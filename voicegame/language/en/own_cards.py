"""Phrases for cards that are not Mr, Mrs, Master and Miss: a family of six, or the things of a quartet."""

from collections.abc import Callable
from dataclasses import replace

from ...games.cards import WHOLE, Pack
from ..intents import Intent, Kind, Slot
from .words import tidied

# Each is asked for by either name.
SAME = {"mr": "father", "mrs": "mother", "master": "son", "miss": "daughter"}
ELDERS = {"grandfather", "grandmother"}


def add_phrases(add: Callable[..., None], pack: Pack) -> list[str]:
    """Gives the grammar's `add` this pack's own phrases, which use the templates in hear/company.toml.

    Returns those that replace the usual names for a card, if nobody will say Mr or the baker's wife.
    """
    forms = []
    for family in pack.families:
        name = tidied(family.name)
        for member in family.members if family.things else ():
            thing, meaning = tidied(member), ((Slot.MEMBER, member), (Slot.FAMILY, family.name))
            alone = sum(card.member == member for card in pack.cards) == 1
            add("thing", f"{{a-thing}} {thing} {{of-the}} {name} [family|set]", *meaning)
            add("thing", f"{{a-thing}} {thing}" if alone else f"the {name} {thing}", *meaning)
    if any(family.things for family in pack.families):
        forms.append("{thing}")
        add("card", "{a-thing} {member} {of-the} {family} [family|set]", listed=False)
        add("whole", "[the] set of {families} <member=family>")
    if any(ELDERS.intersection((*family.members, *family.kin)) for family in pack.families):
        forms.append("{relative-card}")
        add("member", "{elder}", listed=False)
        add("line", "(in|from|of) the {family} family {asking} the {member}", (Slot.KIND, Kind.ASK))
    for form in forms:
        add("card", form)
    return forms if all(family.members != tuple(SAME) for family in pack.families) else []


def as_in(pack: Pack, intent: Intent) -> Intent:
    """With the member that this pack has: "Mr Dupont" is the father, and "the Smiths' son" may be Bob."""
    member = intent.member
    if not intent.family or member in (None, WHOLE) or member in (family := pack[intent.family]).members:
        return intent
    kin = family.kin or family.members
    own = (x for x, role in zip(family.members, kin, strict=True) if role == SAME.get(member or "", member))
    return replace(intent, member=next(own, member))
