"""What has passed at the table, for a player who cannot look. All of it was heard by everyone."""

from collections.abc import Callable
from itertools import groupby

from ...games import events as e
from ...games.cards import UNHEARD, WHOLE
from ...games.knowledge.ledger import PILE
from ..evening import Evening, Handler
from ..news import About, News, ReadOut, Say
from ..said import Said

MOST_FAMILIES = 4
MOST_ASKS = 6


def _help(lines: Callable[[Evening, Said], list[News]]) -> Handler:
    def handler(evening: Evening, said: Said) -> None:
        if not evening.game.secret_hands:  # there is nothing to remember
            card = said.intent.card
            evening.tell(ReadOut(lambda teller: teller.whereabouts(card) if card else teller.table()))
        elif evening.memory_help:
            evening.tell(*lines(evening, said))
        else:
            evening.say("help.memory-off")

    return handler


def lost(evening: Evening, said: Said) -> None:
    """The last cards to go, since they were all taken between two of the player's own asks."""
    seat = evening.whose(said)
    losses: list[e.Handed] = []
    for event in reversed(evening.game.history):
        if isinstance(event, e.Handed) and event.giver == seat:
            losses.insert(0, event)
        elif losses and isinstance(event, e.Asked) and event.seat == seat:
            break
    lines = [
        Say("memory.took", seat=taker, giver=seat, names=evening.teller.in_order(x.card for x in group))
        for taker, group in groupby(losses, key=lambda event: event.seat)
    ]
    evening.tell(*lines or [Say("memory.nothing-lost", seat=seat)])


def _who_asked(evening: Evening, said: Said) -> list[News]:
    card = said.intent.card
    assert card
    events = [
        event
        for event in evening.game.history
        if (
            isinstance(event, e.Handed | e.Missed)
            and event.card.family == card.family
            and (WHOLE in (card.member, event.card.member) or card == event.card)
        )
        or (isinstance(event, e.Laid) and event.family == card.family)
    ]
    return [About(event, "recall") for event in events[-3:]] or [Say("help.nobody-asked", card=card)]


def _asked_for(evening: Evening, said: Said) -> list[News]:
    game, seat = evening.game, evening.whose(said)
    asks = [x.card for x in game.history if isinstance(x, e.Asked) and x.seat == seat and x.card != UNHEARD]
    cards = list(dict.fromkeys(card for card in reversed(asks) if card in game.ledger.in_play))[:MOST_ASKS]
    key = "memory.asked-for" if cards else "memory.asked-for-none" if asks else "memory.never-asked"
    return [Say(key, seat=seat, cards=cards)]


def _know(evening: Evening, said: Said) -> list[News]:
    """Which families are told of depends on the hand, so it is all for that player alone."""
    game, teller, seat = evening.game, evening.teller, evening.whose(said)
    if seat in game.setup.bots:
        return [Say("hand.hidden", seat=seat)]
    others = [name for name in game.ledger.holders if name not in (seat, PILE)]
    if game.whole_families:
        held = {other: [*map(teller.family, evening.asking.sets(other))] for other in others}
        return [Say("memory.families", seat=x, families=names) for x, names in held.items() if names]
    own = [*(group[0].family for group in teller.groups(seat)), *sorted(game.ledger.holders[seat].part)]
    facts = {name: _facts(evening, seat, others, name) for name in own if said.intent.family in (None, name)}
    # A card whose place is known comes first.
    placed = {card.family for other in others for card in game.ledger.holders[other].seen}
    told = sorted(filter(facts.get, facts), key=lambda name: name not in placed)[:MOST_FAMILIES]
    lines = [line for name in told for line in facts[name]]
    return lines or [Say("memory.nothing-known", to=seat)]


def _facts(evening: Evening, seat: str, others: list[str], family: str) -> list[News]:
    game, lines = evening.game, list[News]()
    hand, holders = game.table.hand(seat), game.ledger.holders
    cards = list(dict.fromkeys(game.pack[family].cards))
    loose = [
        x for x in cards if game.ledger.in_play[x] > hand.count(x) + sum(holders[o].seen[x] for o in others)
    ]
    for other in others:
        if has := [card for card in cards if holders[other].seen[card]]:
            lines.append(Say("memory.has", to=seat, seat=other, cards=has))
        elif family in holders[other].part:
            lines.append(Say("memory.collects", to=seat, seat=other, family=family))
        if lacks := [evening.teller.card(card) for card in loose if card in holders[other].lacks]:
            lines.append(Say("memory.lacks", to=seat, seat=other, names=lacks))
    return lines


who_asked, asked_for, know = map(_help, (_who_asked, _asked_for, _know))
