"""Works out where cards must be, from what is known of each holder."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from .cards import Card


class Clash(Exception):
    """The facts cannot all be true."""


@dataclass
class Holder:
    """What is known of one hand, or of the pile."""

    size: int | None
    seen: Counter[Card] = field(default_factory=Counter)
    lacks: set[Card] = field(default_factory=set)  # has no copy beyond those seen
    part: set[str] = field(default_factory=set)  # has an unseen card of each of these families

    def copy(self) -> "Holder":
        return Holder(self.size, self.seen.copy(), set(self.lacks), set(self.part))

    @property
    def room(self) -> int | None:
        """How many cards are unseen."""
        return None if self.size is None else self.size - self.seen.total()


class Deduction:
    """Raises Clash, or gives the `holders` with all that follows, and the cards still `loose`."""

    def __init__(self, holders: Mapping[str, Holder], in_play: Counter[Card]) -> None:
        self.holders = {name: holder.copy() for name, holder in holders.items()}
        self.loose = in_play - Counter(card for holder in holders.values() for card in holder.seen.elements())
        self._news = True
        while self._news:
            self._news = False
            self._by_card()
            self._by_family()
            self._by_size()

    def places(self, card: Card) -> list[str]:
        """Who may have an unseen copy."""
        return [
            name for name, holder in self.holders.items() if self.loose[card] and card not in holder.lacks
        ]

    def prove(self) -> None:
        """Raises Clash unless each unseen place in each hand can be given a card of its own."""
        cards = list(self.loose.elements())
        wants: list[list[int]] = []
        for holder in self.holders.values():
            open_to = [n for n, card in enumerate(cards) if card not in holder.lacks]
            wants += [[n for n in open_to if cards[n].family == family] for family in holder.part]
            wants += [open_to] * ((holder.room or 0) - len(holder.part))
        given: dict[int, int] = {}

        def give(place: int, tried: set[int]) -> bool:
            for n in sorted(wants[place], key=given.__contains__):
                if n not in tried:
                    tried.add(n)
                    if n not in given or give(given[n], tried):
                        given[n] = place
                        return True
            return False

        counted = all(holder.size is not None for holder in self.holders.values())
        if (counted and len(wants) != len(cards)) or not all(give(n, set()) for n in range(len(wants))):
            raise Clash

    def _by_card(self) -> None:
        for card in list(self.loose):
            places = self.places(card)
            if not places:
                raise Clash
            if len(places) == 1:
                self._place(self.holders[places[0]], card)

    def _by_family(self) -> None:
        for family in {family for holder in self.holders.values() for family in holder.part}:
            cards = [card for card in self.loose.elements() if card.family == family]
            if sum(family in holder.part for holder in self.holders.values()) == len(cards):
                for holder in self.holders.values():
                    if family not in holder.part:
                        self._rule_out(holder, cards)
            for holder in self.holders.values():
                if family in holder.part:
                    options = {card for card in cards if self.loose[card] and card not in holder.lacks}
                    if not options:
                        raise Clash
                    if len(options) == 1:
                        self._place(holder, options.pop())

    def _by_size(self) -> None:
        for holder in self.holders.values():
            room = holder.room
            if room == len(holder.part):
                self._rule_out(holder, [card for card in self.loose if card.family not in holder.part])
            options = (
                [card for card in self.loose.elements() if card not in holder.lacks] if room != 0 else []
            )
            if room is None:
                holder.size = None if options else holder.seen.total()
            elif not len(holder.part) <= room <= len(options):
                raise Clash
            elif room == len(options):
                for card in options:
                    self._place(holder, card)

    def _place(self, holder: Holder, card: Card) -> None:
        self.loose[card] -= 1
        if not self.loose[card]:
            del self.loose[card]
        holder.seen[card] += 1
        holder.part.discard(card.family)
        self._news = True

    def _rule_out(self, holder: Holder, cards: list[Card]) -> None:
        self._news |= not holder.lacks.issuperset(cards)
        holder.lacks.update(cards)
