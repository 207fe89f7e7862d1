"""Works out where cards must be, from what is known of each holder."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..cards import Card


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
    """Raises Clash, or gives the `holders` with all that follows, and the cards still `loose`.

    It is worked out afresh at every move, for up to 260 cards, so its rules go by whole sets at a time.
    """

    def __init__(self, holders: Mapping[str, Holder], in_play: Counter[Card]) -> None:
        self.holders = {name: holder.copy() for name, holder in holders.items()}
        self.loose = in_play.copy()
        for holder in holders.values():
            for card, count in holder.seen.items():
                self._take(card, count)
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
        wants: list[tuple[set[Card], int]] = []  # the cards that would do, and how many of them are needed
        families = self._families()
        for holder in self.holders.values():
            wants += [(families[family] - holder.lacks, 1) for family in holder.part]
            wants.append((self.loose.keys() - holder.lacks, (holder.room or 0) - len(holder.part)))
        counted = all(holder.size is not None for holder in self.holders.values())
        if counted and sum(count for _, count in wants) != self.loose.total():
            raise Clash
        free, given = set(self.loose), defaultdict[Card, list[int]](list)

        def give(want: int, tried: set[int]) -> bool:
            """A free card, or else one that another want can exchange."""
            tried.add(want)
            if spare := wants[want][0] & free:
                given[card := spare.pop()].append(want)
                if len(given[card]) == self.loose[card]:
                    free.remove(card)
                return True
            for card in wants[want][0]:
                for place, other in enumerate(given[card]):
                    if other not in tried and give(other, tried):
                        given[card][place] = want
                        return True
            return False

        fussiest_first = sorted(range(len(wants)), key=lambda want: len(wants[want][0]))
        if not all(give(want, set()) for want in fussiest_first for _ in range(wants[want][1])):
            raise Clash

    def _by_card(self) -> None:
        loose = set(self.loose)
        options = [loose - holder.lacks for holder in self.holders.values()]
        somewhere: set[Card] = set()
        twice: set[Card] = set()
        for cards in options:
            twice |= somewhere & cards
            somewhere |= cards
        if somewhere != loose:
            raise Clash
        for holder, cards in zip(self.holders.values(), options, strict=True):
            for card in cards - twice:
                self._place(holder, card)

    def _by_family(self) -> None:
        families = self._families()
        for family in {family for holder in self.holders.values() for family in holder.part}:
            cards = families[family]
            owed = [holder for holder in self.holders.values() if family in holder.part]
            if len(owed) >= len(cards) and len(owed) == self._copies(cards):
                for holder in self.holders.values():
                    if family not in holder.part:
                        self._rule_out(holder, cards)
            for holder in owed:
                if not (options := cards - holder.lacks):
                    raise Clash
                if len(options) == 1:
                    self._place(holder, card := options.pop())
                    cards = cards if card in self.loose else cards - {card}

    def _by_size(self) -> None:
        for holder in self.holders.values():
            room = holder.room
            if room == len(holder.part):
                others = {x for x in self.loose if x.family not in holder.part} if room else set(self.loose)
                self._rule_out(holder, others)
            options = self.loose.keys() - holder.lacks if room != 0 else set()
            if room is None:
                holder.size = None if options else holder.seen.total()
            elif room < len(holder.part) or (room >= len(options) and room > self._copies(options)):
                raise Clash
            elif room >= len(options) and room == self._copies(options):
                for card in [x for x in options for _ in range(self.loose[x])]:
                    self._place(holder, card)

    def _families(self) -> dict[str, set[Card]]:
        """The loose cards of each."""
        families = defaultdict(set)
        for card in self.loose:
            families[card.family].add(card)
        return families

    def _copies(self, cards: set[Card]) -> int:
        return sum(map(self.loose.__getitem__, cards))

    def _take(self, card: Card, count: int) -> None:
        if (left := self.loose.get(card, 0) - count) > 0:
            self.loose[card] = left
        else:
            self.loose.pop(card, None)

    def _place(self, holder: Holder, card: Card) -> None:
        self._take(card, 1)
        holder.seen[card] += 1
        holder.part.discard(card.family)
        self._news = True

    def _rule_out(self, holder: Holder, cards: set[Card]) -> None:
        self._news |= not holder.lacks >= cards
        holder.lacks |= cards
