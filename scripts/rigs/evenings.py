"""A seeded evening round a table with real cards, in writing. A dealt match is the truth.

Each line has `who`, `text`, `kind`, and `gap`: the seconds since all before it ended, or less than 0 for
talk over the top. A line with no text is done in silence. `turn` and `part` are as the line begins.
Where they apply it has `card`, `target`, `family`, `count`, `wolf`, `buried` (under laughter), and `slip`:
"please" (with `enforced`), "lie" or "thanks". `say` is the text with its pauses, if it has any.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from scripts.rigs.evening_memory import Memory
from scripts.rigs.evening_plans import NAMES, Spec
from scripts.rigs.evening_words import NUMBERS, Words
from voicegame import bots
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.cards import Card
from voicegame.games.catalogue import GAMES
from voicegame.games.match import Match
from voicegame.games.seats import Setup
from voicegame.packs.decks import built_in

Line = dict[str, Any]
Lines = Iterator[Line]
LAUGH = 10.0  # seconds
GAPS = {"ask": (1.5, 3.8), "lay": (2.5, 7.0), "stuck": (2.5, 6.0), "thanks": (0.5, 1.3), "drew": (3.0, 6.0)}
USUAL_GAP = (0.8, 2.1)
# At a careless table.
QUICK_ANSWER = (0.3, 1.6)
CARELESS = {"please": 0.2, "thanks": 0.5, "overlap": 0.1}
CURT = {"hit": ("Yes.", "Oh, all right.", "Yep.", "Fine."), "miss": ("No.", "Nope.", "Nah.")}


class Evening:
    def __init__(self, spec: Spec) -> None:
        self.spec, self.chance = spec, random.Random(f"{spec.split} {spec.name}")
        rules, pack = GAMES[spec.game], built_in(spec.game)
        if spec.length == "short":
            by_worth = sorted(pack.families, key=lambda family: -family.points)
            pack = pack.without(family.name for family in by_worth[rules.short_families :])
        self.players = self.chance.sample(NAMES[spec.split], spec.seats)
        part_one = spec.length == "part-one"
        setup = Setup(
            spec.game, pack, tuple(self.players), manners="strict", first_part_only=part_one, draw=spec.draw
        )
        self.match = Match(setup, rules.shuffle(setup, self.chance))
        self.game: Any = self.match.game
        self.words = Words(spec.split, spec.game, pack, spec.mess, self.chance)
        self.denied: tuple[str, Card] | None = None  # a lie just told; clear it to own up
        self.claiming = False  # a claim is about to be made
        self.called = False  # the host has begun its roll call
        self._memories = {seat: Memory(self.chance) for seat in self.players}
        self._handed: dict[Card, str] = {}
        self._turn, self._part = self.game.turn, 1

    def lines(self) -> Lines:
        """Written as they are taken, so that an answer to the host can change what follows."""
        for _ in range(3 * self.spec.roll_call):
            if not self.called:
                yield self.line(self.players[0], "talk", "Host, let's have a roll call.")
                yield self.line(self.players[0], "roll call", "", gap=12.0)
        yield from self._tell(self.match.opening)
        while not self.game.over:
            self._turn, self._part = self.game.turn, getattr(self.game, "part", 1)
            if self.game.awaits == "draw":
                yield from self._tell(self.match.play(m.Draw()))
                continue
            if self.spec.upheaval and not (self.game.gone or self.game.lost) and self._moves() >= 12:
                yield from self._upheave()
                continue
            while self.chance.random() < (0.3 if self.spec.game == "familou" else 0.13):
                yield self._talk(self.game.seats)
            yield from self._lay() if self.spec.game == "familou" else self._ask()

    def truth(self, lines: Sequence[Line]) -> dict[str, Any]:
        """Once all the lines have been taken."""
        spec, report = self.spec, self.game.report()
        return {
            "name": spec.name,
            "game": spec.game,
            "players": self.players,
            "options": spec.options,
            "winners": list(self.game.winners),
            **{key: report[key] for key in ("sets", "rows", "wolf") if key in report},
            "lines": list(lines),
        }

    def line(self, who: str, kind: str, say: str, **truth: Any) -> Line:
        gap = self.chance.uniform(*GAPS.get(kind, USUAL_GAP)) * self.spec.pace
        if self.spec.careless and kind in CURT:
            gap = self.chance.uniform(*QUICK_ANSWER)
            say = self.chance.choice(CURT[kind]) if say and self.chance.random() < 0.3 else say
        if (
            kind in ("hit", "miss", "thanks")
            and say
            and self._messy(CARELESS["overlap"] if self.spec.careless else 0.06)
        ):
            gap = -self.chance.uniform(0.05, 0.3)  # too eager to wait
        text = re.sub(r" <[\d.]+>", "", say)
        line = {"who": who, "text": text, "kind": kind, "gap": round(gap, 2)}
        return line | {"turn": self._turn, "part": self._part} | ({"say": say} if say != text else {}) | truth

    def _moves(self) -> int:
        return sum(isinstance(move, m.Ask | m.Lay) for move in self.match.moves)

    def _upheave(self) -> Lines:
        game, (speaker, leaver) = self.game, self.chance.sample(self.game.seats, 2)
        hand, card = game.table.hand(leaver), self.chance.choice(list(game.ledger.in_play))
        text, move = {
            "leave": (
                f"Host, {leaver} is leaving.",
                m.Leave(leaver, tuple(self.chance.sample(hand, len(hand)))),
            ),
            "lose": (f"Host, we have lost {game.pack.name(card)}.", m.Lose(card.family)),
        }[self.spec.upheaval]
        yield self.line(speaker, "talk", text, gap=5.0)
        yield self.line(speaker, "talk", "Yes.", gap=4.0)
        yield self.line(speaker, "wait", "", gap=15.0)
        yield from self._tell(self.match.play(move))

    def _messy(self, rate: float) -> bool:
        return self.chance.random() < rate * self.spec.mess

    def _slips(self, rate: float, kind: str = "") -> bool:
        if self.spec.careless:
            return self.chance.random() < CARELESS.get(kind, 0)
        return self.spec.slips and self.chance.random() < rate

    def _talk(self, talkers: Sequence[str], **truth: Any) -> Line:
        who = self.chance.choice(talkers)
        name = self.chance.choice([seat for seat in self.players if seat != who])
        hand = self.game.table.hand(who) if self.spec.game == "familou" else ()
        card = self.chance.choice(hand or self.game.pack.cards)
        return self.line(who, "talk", self.words.talk(card, name), **truth)

    def _amid_noise(self, line: Line) -> Lines:
        """A move, now and then buried in laughter or talked over."""
        others = [seat for seat in self.game.seats if seat != line["who"]]
        if line["text"] and self._messy(0.012):
            yield self.line(self.chance.choice(others), "laugh", self.words.pick("laugh"), gap=0.3)
            yield line | {"gap": round(self.chance.uniform(1, 3) - LAUGH, 2), "buried": True}
            return
        yield line
        if line["text"] and self._messy(0.05):
            yield self._talk(others, gap=-round(self.chance.uniform(0.5, 2.0), 2))

    def _ask(self) -> Lines:
        asker, spec, words = self.game.turn, self.spec, self.words
        ask = self._memories[asker].choose(self.game.choices(asker))
        about = {"card": self.game.pack.name(ask.card), "target": ask.target}
        rude = self._slips(0.05, "please")
        enforced = rude and not spec.careless and self.chance.random() < 0.6
        please = not rude and (spec.strict or self.chance.random() < 0.6)
        text = words.ask(ask.card, ask.target, please, len(self.game.targets(asker)) == 1)
        slip = {"slip": "please", "enforced": enforced} if rude else {}
        yield from self._amid_noise(self.line(asker, "ask", text, **about, **slip))
        if enforced:
            rebuke = words.pick("rebuke") if self.chance.random() < 0.6 else ""
            yield self.line(ask.target, "rebuke", rebuke, **about)
            yield from self._tell(self.match.play(replace(ask, please=False)))
            return
        has = self.game.table.holds(ask.target, ask.card)
        # Two asks in five are for a card that was handed over, so this is one ask in twenty.
        if has and not rude and self._handed.get(ask.card) == ask.target and self._slips(0.12):
            self.denied = ask.target, ask.card
            yield self.line(ask.target, "miss", words.pick("miss"), **about, slip="lie")
            yield self.line(ask.target, "wait", "", gap=1.2)  # the host's chance to catch it
            if self.denied:
                self.denied = None
                self._note(asker, ask, handed=False)
                # To the rules, a rude ask is the one that moves the turn and no card.
                yield from self._tell(self.match.play(replace(ask, please=False)))
                return
            silent = True  # owning up was the answer
        else:
            silent = self.chance.random() < 0.2 if has else self._messy(0.05)
        kind = "hit" if has else "miss"
        yield from self._amid_noise(self.line(ask.target, kind, "" if silent else words.pick(kind), **about))
        self._note(asker, ask, has)
        yield from self._tell(self.match.play(ask))
        if has:
            yield from self._thank(asker, ask, may_forget=not silent)

    def _note(self, asker: str, ask: m.Ask, handed: bool) -> None:
        if handed:
            self._handed[ask.card] = asker
        for seat, memory in self._memories.items():
            memory.note(asker, ask, handed, own=seat in (asker, ask.target))

    def _thank(self, taker: str, ask: m.Ask, may_forget: bool) -> Lines:
        giver, card = ask.target, self.game.pack.name(ask.card)
        if may_forget and self._slips(0.04, "thanks"):
            self.claiming = not self.spec.careless and self.chance.random() < 0.5
            yield self.line(taker, "thanks", "", card=card, target=giver, slip="thanks")
            self.match.play(m.Lapse())
            if not self.claiming:
                yield from self._tell(self.match.play(m.Waive()))
                return
            yield self.line(giver, "claim", self.words.pick("claim"), card=card, target=taker)
            self.claiming, self._turn = False, giver
            self.match.play(m.Claim())
            self._note(giver, m.Ask(taker, ask.card), handed=True)
            taker, giver = giver, taker
        excused = may_forget and not self.spec.strict and self.chance.random() < 0.3
        yield self.line(taker, "thanks", "" if excused else self.words.pick("thanks", name=giver), card=card)
        yield from self._tell(self.match.play(m.Thank()))

    def _lay(self) -> Lines:
        seat, words = self.game.turn, self.words
        move = bots.choose(self.game.view(seat), self.chance.choice(["easy", "easy", "normal"]), self.chance)
        if isinstance(move, m.Lay):
            text = "" if self._messy(0.04) else words.pick("lay", card=words.card(move.card))
            yield from self._amid_noise(self.line(seat, "lay", text, card=self.game.pack.name(move.card)))
        else:
            yield self.line(seat, "pass", words.pick("pass") if self.chance.random() < 0.5 else "")
        yield from self._tell(self.match.play(move))

    def _tell(self, events: Sequence[e.Event]) -> Lines:
        """What the table says, or does in silence, as these things happen."""

        def told(seat: str, kind: str, rate: float, family: str | None = None, **truth: Any) -> Line:
            count = NUMBERS[truth.get("count", 0)]
            text = self.words.pick(kind, family, count=count) if self.chance.random() < rate else ""
            return self.line(seat, kind, text, **truth, **({"family": family} if family else {}))

        for event in events:
            match event:
                case e.Opened(seat):
                    yield told(seat, "opener", 1 - 0.4 * self.spec.mess)
                case e.Laid(seat, family):
                    yield told(seat, "declare", 1 - self.spec.mess / 12, family)
                case e.Out(seat):
                    yield told(seat, "out", 0.6)
                case e.Drew(seat, count) if self.spec.game == "animals":
                    yield told(seat, "drew", 1 - 0.5 * self.spec.mess, count=count)
                case e.FamilyHome(family):
                    yield told(self._turn, "family", 0.9, family)
                case e.WolfCame(count):
                    # The stuck are always the next to the left who hold cards.
                    after = self.game.clockwise(self.game.left_of(self._turn))
                    self._turn = next(seat for seat in after if self.game.table.size(seat))
                    yield told(self._turn, "stuck", 1, wolf=count)


def write(spec: Spec) -> dict[str, Any]:
    """The whole evening, with players who never answer the host."""
    evening = Evening(spec)
    return evening.truth(list(evening.lines()))
