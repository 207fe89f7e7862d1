"""Reads a set deal: {"hands": {"Alice": ["mr bun"]}, "pile": []}."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from ..errors import BadInput
from ..games.cards import Card
from ..games.catalogue import GAMES
from ..games.seats import Setup
from ..games.table import Deal
from ..language.en.words import join, tidied
from .sheets import decode

MOST_BYTES = 100_000
SHAPE = 'It should look like {"hands": {"Alice": ["mr bun"]}, "pile": []}.'


def read_deal(path: Path, setup: Setup) -> Deal:
    try:
        deal = _deal(_load(path), setup)
        check_deal(setup, deal)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    return deal


def check_deal(setup: Setup, deal: Deal) -> None:
    rules, pack = GAMES[setup.game], setup.pack
    dealt = Counter(card for cards in (*deal.hands.values(), deal.pile) for card in cards)
    whole = Counter((*pack.cards, *rules.pattern.extras))
    faults = [
        f"{what}: {join([pack.name(card) for card in cards][:8])}{' and more' * (len(cards) > 8)}."
        for what, cards in (("Missing from the deal", whole - dealt), ("Dealt twice", dealt - whole))
        if cards
    ]
    if faults:
        raise BadInput(" ".join([*faults, "A deal holds the whole pack, once."]))
    if extras := [pack.name(card) for card in rules.pattern.extras if card in deal.pile]:
        raise BadInput(f"The card {join(extras)} belongs in a hand, not the pile.")
    if deal.pile and not rules.has_pile(setup):
        raise BadInput("This game has no pile. Put every card in a hand, or use --draw.")


def _load(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise BadInput(f"A deal may have up to {MOST_BYTES // 1000} kB.")
        return json.loads(decode(data), object_pairs_hook=_keyed)
    except OSError as error:
        raise BadInput(f"It cannot be read ({error.strerror}).") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not JSON ({error}). {SHAPE}") from error


def _keyed(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [tidied(key) for key, _ in pairs]
    for key, count in Counter(keys).items():
        if count > 1:
            raise BadInput(f"It has {key} twice.")
    return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}


def _deal(stored: Any, setup: Setup) -> Deal:
    if not isinstance(stored, dict) or not isinstance(stored.get("hands"), dict):
        raise BadInput(f"It has no hands. {SHAPE}")
    known = {
        tidied(setup.pack.name(card)): card for card in (*setup.pack.cards, *GAMES[setup.game].pattern.extras)
    }

    def cards(names: Any) -> tuple[Card, ...]:
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise BadInput(f"A hand or pile is not a list of cards. {SHAPE}")
        for name in names:
            if tidied(name) not in known:
                example = setup.pack.name(setup.pack.cards[0])
                raise BadInput(f"There is no card called {name[:40]!r}. Write them like {example!r}.")
        return tuple(known[tidied(name)] for name in names)

    labels = {
        seat: f"bot {setup.bots.index(seat) + 1}" if seat in setup.bots else seat for seat in setup.seats
    }
    hands, wanted = stored["hands"], join(list(labels.values()))
    if strangers := hands.keys() - set(map(tidied, labels.values())):
        raise BadInput(f"It has a hand for {min(strangers)[:40]!r}, who has no seat. The seats are {wanted}.")
    for label in labels.values():
        if tidied(label) not in hands:
            raise BadInput(f"It has no hand for {label}. The seats are {wanted}.")
    return Deal(
        {seat: cards(hands[tidied(label)]) for seat, label in labels.items()}, cards(stored.get("pile") or [])
    )
