"""The ledger of a game that is overheard: the chance that each card is with each holder.

Nothing clashes with it. A fact that seems impossible was misheard, or an earlier one was, so each only
shifts the odds. Its arrays are replaced and never changed, which makes a copy cheap.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .. import events as e
from ..cards import Card, Odds
from .deduction import Holder
from .ledger import PILE, Ledger

Chances = NDArray[np.float64]

SURE = 0.93
ASTRAY = 0.002  # any card may be anywhere, having moved unheard
MISHEARD = 0.02  # the weight left to a place that has been ruled out


class CardOdds(Ledger):
    """Its matrices have a row for each card of the pack, and a column for each holder."""

    def __init__(self, ledger: Ledger, sought: Card | None) -> None:
        known = {name: x for name, x in ledger.known.holders.items() if name not in ledger.gone}
        pack = ledger.pack
        self.pack, self.in_play, self.denied, self._known = pack, ledger.in_play, ledger.denied, None
        self.column = {name: n for n, name in enumerate(known)}
        self.rows = {card: [n for n, x in enumerate(pack.cards) if x == card] for card in pack.cards}
        # For each family, which cards are its own.
        self.kin = np.array(
            [[card.family == row.name for card in pack.cards] for row in pack.families], float
        )
        self._live = np.array([card in self.in_play for card in pack.cards], float)
        self._where = np.array([[card not in x.lacks for x in known.values()] for card in pack.cards], float)
        # Each holder has at least one of the cards marked in a family, if any are.
        self._part = np.array([[card.family in x.part for x in known.values()] for card in pack.cards], float)
        self.sought = np.array([sought in (None, card) for card in pack.cards], float)  # in the latest ask
        self.sought /= self.sought.sum()
        self.idle = np.zeros(len(pack.families))  # how many asks each has been due since its last
        self._guess: Odds | None = None
        share = max(self.in_play.total() // len(known), 1)
        self.sizes = {name: share if x.size is None else x.size for name, x in known.items()}
        self.sizes[PILE] = ledger.size(PILE) or 0
        self._spread(self._where * [*self.sizes.values()])
        for name, holder in known.items():
            self._place(holder.seen.elements(), name)

    @cached_property
    def odds(self) -> Chances:
        """All that has been heard, with who holds part of a family and the hands' sizes worked in."""
        absent = np.log1p(-self._where) * self._part
        without_it = 1 - np.exp(self.kin.T @ (self.kin @ absent) - absent)
        odds = self._where / np.where(self._part, without_it + MISHEARD, 1)
        sizes = np.array([*self.sizes.values()]) + 0.2  # the count itself may be out
        for _ in range(2):
            odds /= odds.sum(axis=1, keepdims=True)
            odds *= sizes / (self._live @ odds + 0.2)
        found: Chances = odds / odds.sum(axis=1, keepdims=True) * self._live[:, None]
        return found

    @cached_property
    def wishes(self) -> Chances:
        """How likely each holder is to ask for each card: one that they lack, of a family that they have."""
        absent = np.log1p(-self.odds)
        kindred = 1 - np.exp(self.kin.T @ (self.kin @ absent) - absent)
        alone = (self.kin.sum(axis=1) @ self.kin == 1)[:, None]  # a family of one card has no part to hold
        found: Chances = (1 - self.odds) * np.where(alone, 1, kindred) * self._live[:, None]
        return found

    @cached_property
    def holders(self) -> dict[str, Holder]:  # type: ignore[override]
        """Only what is sure, for the lines that are typed."""
        return {name: Holder(None, Counter(self.hand(name))) for name in self.column}

    def hand(self, seat: str) -> list[Card]:
        return [self.pack.cards[n] for n in np.flatnonzero(self.odds[:, self.column[seat]] >= SURE)]

    def likely(self, seat: str) -> list[Card]:
        owners = (self.odds * [size > 0 for size in self.sizes.values()]).argmax(axis=1)
        return [self.pack.cards[n] for n in np.flatnonzero((owners == self.column[seat]) * self._live)]

    def size(self, seat: str) -> int:
        return self.sizes[seat]

    def after(self, events: Iterable[e.Event]) -> "CardOdds":
        trial = copy(self)
        for event in events:
            trial.note(event)
        return trial

    def allows(self, *events: e.Event) -> bool:
        sure = Ledger(self.pack, dict.fromkeys(self.column))
        sure.in_play, sure.holders = self.in_play, self.holders
        return sure.allows(*(event for event in events if not isinstance(event, e.Counted)))

    def note(self, event: e.Event) -> None:
        match event:
            case e.Guessed(odds):
                self._guess = odds
                return
            case e.Asked(seat, target, card, holds_part):
                self._seek(seat, target, ((card, 1),) if self._guess is None else self._guess, holds_part)
            case e.Missed(_, target):
                self._given(1 - self.odds[:, self.column[target]])
                self._rule_out(target)
            case e.Handed(giver, seat):
                self._given(self.odds[:, self.column[giver]])
                self._move(giver, seat)
            case e.Shown(seat, cards):
                self._place(cards, seat)
            case e.Laid(seat, family):
                self._count(self.in_play - Counter(self.pack[family].cards))
                self._resize(seat, -len(self.pack[family].cards))
            case e.Unlaid(seat, family):
                self._count(self.in_play + Counter(self.pack[family].cards))
                self._resize(seat, len(self.pack[family].cards))
            case e.Played(seat, card):
                self._count(self.in_play - Counter([card]))
                self._resize(seat, -1)
            case e.RunMended(family, low, high):
                cards = self.pack[family].cards
                self._count((self.in_play | Counter(cards)) - Counter(cards[low - 1 : high]))
                self._resize(PILE, min(self.unnamed, 0))
            case e.Drew(seat, count, sought):
                self._drew(seat, count, sought)
            case e.Opened(seat):
                self._resize(seat, -1)
            case e.Counted(seat, count):
                self._resize(seat, count - self.sizes[seat])
            case e.DealtRound(seat, seats):
                self._deal_round(seat, seats)
            case e.Inherited(seat, family):
                self._place(self.pack[family].cards, seat)
            case e.Lost(family, counted):
                self._lose(family, dict(counted))
            case e.Forgot(cards, sizes):
                self._forget(cards, sizes)
            case _:
                return
        self._known = None
        for cached in ("odds", "wishes", "holders"):
            vars(self).pop(cached, None)

    @property
    def unnamed(self) -> int:
        """How many cards have left the hands without being named."""
        return self.in_play.total() - sum(self.sizes.values())

    def _seek(self, seat: str, target: str, odds: Odds, holds_part: bool) -> None:
        column = self.column[seat]
        wishes = self.wishes[:, column] + 1e-9
        sought = wishes / wishes.sum() * max(1 - sum(chance for _, chance in odds), 1e-9)
        for card, chance in odds:  # of alike cards, the one that the target is likeliest to have
            sought[max(self.rows[card], key=lambda n: self.odds[n, self.column[target]])] += chance
        self.sought, self._guess, families = sought, None, self.kin @ sought
        self.idle = (self.idle + self.kin.sum(axis=1) / max(self._live.sum(), 1)) * (1 - families).clip(0)
        self._rule_out(seat)
        if holds_part and families.max() > 0.75:
            kin, self._part = self.kin[families.argmax()], self._part.copy()
            if not kin @ self._part[:, column]:
                self._part[:, column] += kin
            self._part[sought > 0.75, column] = 0

    def _given(self, chances: Chances) -> None:
        """An answer tells which card was sought, too."""
        sought = self.sought * (chances + 5 * MISHEARD)
        self.sought = sought / sought.sum()

    def _rule_out(self, seat: str) -> None:
        where = self._where.copy()
        where[:, self.column[seat]] *= MISHEARD
        self._spread(self._where + self.sought[:, None] * (_shares(where) - self._where))

    def _move(self, giver: str, seat: str) -> None:
        sought, where, column = self.sought, self._where.copy(), self.column[giver]
        where[:, column] = (where[:, column] - sought).clip(ASTRAY)
        where = _shares(where) * (1 - sought[:, None])
        where[:, self.column[seat]] += sought
        self._spread(where)
        self._part = self._part * (sought < 0.75)[:, None] * self._still_holds(column)
        self._resize(giver, -1)
        self._resize(seat, 1)

    def _still_holds(self, column: int) -> Chances:
        """A giver may have given the very card that showed them to hold part of its family."""
        kept = np.ones_like(self._part)
        kept[:, column] = self.kin.T @ (self.kin @ (self.sought * self._part[:, column])) < 0.25
        return kept

    def _drew(self, seat: str, count: int, sought: Card | None) -> None:
        if sought:
            self._move(PILE, seat)
        if unseen := count - bool(sought):
            where, pile = self._where.copy(), self.column[PILE]
            drawn = where[:, pile] * min(unseen / max(self.sizes[PILE], 1), 1)
            where[:, pile] -= drawn
            where[:, self.column[seat]] += drawn
            self._spread(where)
            self._resize(PILE, -unseen)
            self._resize(seat, unseen)

    def _deal_round(self, seat: str, seats: tuple[str, ...]) -> None:
        size, column = self.sizes[seat], self.column[seat]
        counts = {other: len(range(place, size, len(seats))) for place, other in enumerate(seats)}
        self.sizes = {name: n + counts.get(name, 0) for name, n in self.sizes.items() if name != seat}
        self.column = {name: n for n, name in enumerate(self.sizes)}
        shares = np.array([counts.get(name, 0) for name in self.sizes]) / max(size, 1)
        self._part = np.delete(self._part, column, axis=1)
        self._spread(np.delete(self._where, column, axis=1) + self._where[:, [column]] * shares)

    def _lose(self, family: str, sizes: Mapping[str, int]) -> None:
        """Each holder loses its likely share, but is not taken to be emptied: it may have had none."""
        shares = np.array([card.family == family for card in self.pack.cards]) @ self.odds
        taken = np.diff(shares.cumsum().round(), prepend=0)
        self.sizes = {x: max(n - int(taken[self.column[x]]), min(n, 1)) for x, n in self.sizes.items()}
        self.sizes |= sizes
        self._count(Counter({card: n for card, n in self.in_play.items() if card.family != family}))

    def _place(self, cards: Iterable[Card], seat: str) -> None:
        where = self._where.copy()
        for card, count in Counter(cards).items():
            taken = sorted(self.rows[card], key=lambda n: where[n].max() - where[n, self.column[seat]])
            where[taken[:count]] = np.eye(len(self.column))[self.column[seat]]
        self._spread(where)

    def _forget(self, cards: Iterable[Card], sizes: bool) -> None:
        if sizes:
            counts = self.odds.sum(axis=0)
            self.sizes = self.sizes | {
                x: max(round(counts[n]), 1) for x, n in self.column.items() if x != PILE
            }
        rows = [n for card in cards for n in self.rows.get(card, ())]
        where, self._part = self._where.copy(), self._part.copy()
        where[rows], self._part[rows] = [*self.sizes.values()], 0
        self._spread(where)

    def _spread(self, where: Chances) -> None:
        self._where = _shares(_shares(where + 1e-9).clip(ASTRAY))

    def _count(self, in_play: Counter[Card]) -> None:
        self.in_play = in_play
        self._live = np.array([card in in_play for card in self.pack.cards], float)

    def _resize(self, name: str, by: int) -> None:
        if name in self.sizes:  # or it has left
            self.sizes = self.sizes | {name: max(self.sizes[name] + by, 0)}


def _shares(weights: Chances) -> Chances:
    shares: Chances = weights / weights.sum(axis=1, keepdims=True)
    return shares
