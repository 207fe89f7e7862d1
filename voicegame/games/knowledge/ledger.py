"""What the whole table knows, built from public events alone.

The ledger keeps only what it was told. What follows is worked out afresh, so that forgetting a misheard
fact also forgets all that was deduced from it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy

from .. import events as e
from ..cards import Card, Pack
from .deduction import Clash, Deduction, Holder

PILE = ""  # the pile or pool holds cards as a seat does; no seat can have this name


class Ledger:
    def __init__(self, pack: Pack, sizes: Mapping[str, int | None]) -> None:
        self.pack = pack
        self.in_play = Counter(pack.cards)
        self.holders = {name: Holder(size) for name, size in sizes.items()}
        # Lacks known with no reasoning at all, as the Animals pool rule wants them.
        self.denied: dict[str, frozenset[Card]] = dict.fromkeys(sizes, frozenset())
        self.gone: frozenset[str] = frozenset()  # their hands stay empty, whatever is forgotten
        self._pile = sizes.get(PILE) or 0  # the most that it can hold, even when its holder has no size
        self._known: Deduction | None = None

    @property
    def known(self) -> Deduction:
        self._known = self._known or Deduction(self.holders, self.in_play)
        return self._known

    def hand(self, seat: str) -> list[Card]:
        """The cards known for sure."""
        return self.pack.sorted(self.known.holders[seat].seen.elements())

    def likely(self, seat: str) -> list[Card]:
        """The best guess at a hand whose cards have all been seen."""
        return self.hand(seat)

    def size(self, seat: str) -> int | None:
        told = self._pile if seat == PILE else self.holders[seat].size
        return self.known.holders[seat].size if told is None else told

    def after(self, events: Iterable[e.Event]) -> "Ledger":
        """A copy that has also heard these."""
        trial = copy(self)
        trial.in_play, trial.denied = self.in_play.copy(), dict(self.denied)
        trial.holders = {name: holder.copy() for name, holder in self.holders.items()}
        for event in events:
            trial.note(event)
        return trial

    def allows(self, *events: e.Event) -> bool:
        try:
            self.after(events).known.prove()
        except Clash:
            return False
        return True

    def note(self, event: e.Event) -> None:
        match event:
            case e.Asked(seat, _, card, holds_part):
                self._asked(seat, card, holds_part)
            case e.Missed(_, target, card):
                self._deny(target, [card])
            case e.Stuck(seat, wanted):
                self._deny(seat, wanted)
            case e.Shown(seat, cards):
                self._show(seat, cards)
            case e.Handed(giver, seat, card):
                self._take(giver, [card])
                self._give(seat, card)
            case e.Laid(seat, family):
                self._lay(seat, self.pack[family].cards)
            case e.Played(seat, card):
                self._lay(seat, [card])
            case e.Drew(seat, count, sought):
                self._drew(seat, count, sought)
            case e.Opened(seat):
                self._resize(seat, -1)
            case e.Counted(seat, count):
                self._set_size(seat, count)
            case e.Unlaid(seat, family):
                self.in_play.update(self.pack[family].cards)
                self._resize(seat, len(self.pack[family].cards))
            case e.RunMended(family, low, high):
                self._mend_run(self.pack[family].cards, low, high)
            case e.DealtRound(seat, seats):
                self._deal_round(seat, seats)
            case e.Inherited(seat, family):
                self._show(seat, self.pack[family].cards)
            case e.Lost(family, counted):
                self._lose(family, dict(counted))
            case e.Forgot(cards, sizes):
                self._forget(cards, sizes)
            case _:
                return
        self._known = None

    def _asked(self, seat: str, card: Card, holds_part: bool) -> None:
        holder, copies = self.holders[seat], self.in_play[card]
        if holder.seen[card] >= copies:
            raise Clash
        if copies == 1:
            self._deny(seat, [card])
        elif holder.seen[card] == copies - 1:
            holder.lacks.add(card)
        if holds_part and not any(seen.family == card.family for seen in holder.seen):
            holder.part.add(card.family)

    def _deny(self, seat: str, cards: Iterable[Card]) -> None:
        if any(self.holders[seat].seen[card] for card in cards):
            raise Clash
        self.holders[seat].lacks.update(cards)
        self.denied[seat] |= set(cards)

    def _show(self, seat: str, cards: Iterable[Card]) -> None:
        holder = self.holders[seat]
        for card in (Counter(cards) - holder.seen).elements():
            if card in holder.lacks or sum(h.seen[card] for h in self.holders.values()) >= self.in_play[card]:
                raise Clash
            holder.seen[card] += 1
            holder.part.discard(card.family)

    def _take(self, seat: str, cards: Iterable[Card]) -> None:
        self._show(seat, cards)
        self.holders[seat].seen -= Counter(cards)
        self._resize(seat, -len(list(cards)))

    def _give(self, seat: str, card: Card) -> None:
        self.holders[seat].seen[card] += 1
        self.denied[seat] -= {card}
        self._resize(seat, 1)

    def _lay(self, seat: str, cards: Iterable[Card]) -> None:
        self._take(seat, cards)
        self.in_play -= Counter(cards)

    def _drew(self, seat: str, count: int, sought: Card | None) -> None:
        if sought:
            self._take(PILE, [sought])
            self._give(seat, sought)
        if unseen := count - bool(sought):
            self._resize(PILE, -unseen)
            self._resize(seat, unseen)
            self.holders[seat].lacks &= self.holders[PILE].lacks
            self.denied[seat] = frozenset()

    def _deal_round(self, seat: str, seats: tuple[str, ...]) -> None:
        size, leaver = self.size(seat), self.holders[seat]
        never_held = leaver.lacks - set(leaver.seen)
        for place, other in enumerate(seats[:size]):
            holder = self.holders[other]
            holder.lacks &= never_held
            self.denied[other] &= self.denied[seat]
            if size is None:
                holder.size = None
            else:
                self._resize(other, len(range(place, size, len(seats))))
        self.holders[seat], self.gone = Holder(0), self.gone | {seat}

    def _lose(self, family: str, sizes: Mapping[str, int]) -> None:
        """Nobody knows which real hand was a card short, so none that holds anything is counted any more."""
        cards = [card for card in self.in_play if card.family == family]
        self.in_play = Counter({card: n for card, n in self.in_play.items() if card not in cards})
        self._forget(cards, sizes=False)
        for name, holder in self.holders.items():
            if name in sizes:
                self._set_size(name, sizes[name])
            elif cards and holder.size:
                holder.size = None

    def _set_size(self, name: str, size: int) -> None:
        self.holders[name].size = size
        self._pile = size if name == PILE else self._pile

    def _resize(self, name: str, by: int) -> None:
        holder = self.holders[name]
        if name == PILE:
            self._pile += by
            if holder.size is not None or not self._pile:
                holder.size = self._pile
        elif holder.size is not None and name not in self.gone:
            holder.size += by

    def _mend_run(self, cards: tuple[Card, ...], low: int, high: int) -> None:
        """Whoever laid a card unheard also drew one, while the pile lasted."""
        before, pile = self.in_play.total(), self._pile
        self.in_play = (self.in_play | Counter(cards)) - Counter(cards[low - 1 : high])
        left = pile - (before - self.in_play.total())
        self._forget(self.pack.cards, sizes=not pile or left < 0)
        self._resize(PILE, max(left, 0) - pile if pile else 0)

    def _forget(self, cards: Iterable[Card], sizes: bool) -> None:
        for name, holder in self.holders.items():
            for card in cards:
                holder.seen.pop(card, None)
                holder.lacks.discard(card)
                holder.part.discard(card.family)
            self.denied[name] -= set(cards)
            if sizes and name not in (PILE, *self.gone):
                holder.size = None
