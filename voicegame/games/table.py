"""Where the cards are. The rules ask "does Ben hold this?", and hear yes, no or None for unknown."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass

from . import events as e
from .cards import Card
from .knowledge.ledger import PILE, Ledger


@dataclass(frozen=True)
class Deal:
    hands: Mapping[str, tuple[Card, ...]]
    pile: tuple[Card, ...] = ()  # top first


class Table:
    """Real cards: all that is known of them is in the ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def note(self, event: e.Event) -> None:
        self.ledger.note(event)

    def copy(self) -> "Table":
        return Table(self.ledger.after(()))

    def deal_round(self, seat: str, shares: Mapping[str, tuple[Card, ...]]) -> None:
        """Real cards are dealt round by the players."""

    def sizes_without(self, family: str) -> dict[str, int]:
        """Of each hand and the pile, where that can be seen."""
        return {}

    def hand(self, seat: str) -> list[Card]:
        """The cards known for sure."""
        return self.ledger.hand(seat)

    def size(self, seat: str) -> int | None:
        return self.ledger.size(seat)

    def holds(self, seat: str, card: Card) -> bool | None:
        """Always unknown: the player's own word is awaited, even when it can be guessed."""
        return None

    def peek(self, sought: Card | None = None, count: int = 1) -> tuple[Card, ...]:
        """The pile's top cards, or those down to the one sought; none, if they cannot be seen."""
        return ()

    @property
    def pile(self) -> int:
        return self.ledger.size(PILE) or 0


class DealtTable(Table):
    """The host dealt, so it always knows."""

    def __init__(self, ledger: Ledger, deal: Deal) -> None:
        super().__init__(ledger)
        self._hands = {
            seat: [c for c in hand if c.family in ledger.pack] for seat, hand in deal.hands.items()
        }
        self._pile = deal.pile

    def note(self, event: e.Event) -> None:
        super().note(event)
        match event:
            case e.Handed(giver, seat, card):
                self._hands[giver].remove(card)
                self._hands[seat].append(card)
            case e.Laid(seat, family):
                self._hands[seat] = [card for card in self._hands[seat] if card.family != family]
            case e.Played(seat, card):
                self._hands[seat].remove(card)
            case e.Drew(seat, count):
                self._hands[seat] += self._pile[:count]
                self._pile = self._pile[count:]
            case e.Lost(family):
                self._hands = {x: [c for c in hand if c.family != family] for x, hand in self._hands.items()}
                self._pile = tuple(card for card in self._pile if card.family != family)

    def copy(self) -> "DealtTable":
        twin = copy(self)
        twin.ledger, twin._hands = self.ledger.after(()), {x: [*hand] for x, hand in self._hands.items()}
        return twin

    def deal_round(self, seat: str, shares: Mapping[str, tuple[Card, ...]]) -> None:
        self._hands[seat] = []
        for other, cards in shares.items():
            self._hands[other] += cards

    def sizes_without(self, family: str) -> dict[str, int]:
        holdings = self._hands | {PILE: list(self._pile)}
        return {name: sum(card.family != family for card in cards) for name, cards in holdings.items()}

    def hand(self, seat: str) -> list[Card]:
        return self.ledger.pack.sorted(self._hands[seat])

    def size(self, seat: str) -> int:
        return len(self._hands[seat])

    def holds(self, seat: str, card: Card) -> bool:
        return card in self._hands[seat]

    def peek(self, sought: Card | None = None, count: int = 1) -> tuple[Card, ...]:
        return self._pile[: self._pile.index(sought) + 1 if sought else count]
