"""An evening at which anything may be said, by any means, at any time, with checks throughout."""

import json
import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from scripts.rigs.table import Table
from voicegame import bots
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.games.blanks import is_blank
from voicegame.games.terms import Awaits
from voicegame.host.evening import Evening
from voicegame.host.host import Host
from voicegame.host.moment import Moment
from voicegame.host.news import Quit
from voicegame.host.setup.choices import Saved
from voicegame.host.table import secrecy
from voicegame.host.views import phone
from voicegame.host.views.captions import Captions
from voicegame.host.views.feed import feed
from voicegame.language.en.words import words
from voicegame.language.grammar import expand
from voicegame.store.saves import Save

SHORT, THREE = {"length": "short"}, {"players": "Alice,Ben,Kit", "length": "short"}
TABLES = [
    {},
    {"game": "familou"},
    {"game": "happy-families", "players": "Alice", "level": "easy", **SHORT},
    {"game": "happy-families", "phones": True, **THREE},
    {"game": "happy-families", "refereed": True, **THREE},
    {"game": "happy-families", "real": True, **THREE},
    {"game": "happy-families", "players": "Alice,Ben", "draw": True, "open_hands": True, "minutes": 5},
    {
        "game": "happy-families",
        "players": "Alice+Jo,Ben",
        "bots": 1,
        "earphones": {"Team Alice": "a", "Ben": "b"},
        **SHORT,
    },
    {
        "game": "animals",
        "players": "Alice,Ben",
        "bots": 1,
        "manners": "strict",
        "phones": True,
        "spelling": True,
        **SHORT,
    },
    {"game": "animals", "real": True, **THREE, "players": "Alice+Jo,Ben,Kit"},
    {"game": "familou", "players": "Alice,Ben", **SHORT},
    {"game": "familou", "players": "Alice,Ben", "real": True, **SHORT},
    {"game": "happy-families", "rounds": True, "phones": True, **THREE, "players": "Alice+Jo,Ben,Kit"},
    {"game": "happy-families", "rounds": True, "real": True, **THREE},
    {"game": "animals", "rounds": True, "manners": "gentle", "open_hands": True, **THREE},
    {"game": "animals", "rounds": True, "real": True, **THREE},
    {"game": "familou", "players": "Alice,Ben", "wolf": 3, **SHORT},
    {"game": "familou", "wolf": 4, "real": True, **THREE},
]
NAMES = ["Alice", "Ben", "Kit", "Jo", "Ruth", "Robin", "Zoë"]
USUAL = [
    "yes",
    "no",
    "yes",
    "thank you",
    "not at home",
    "here you are",
    "Alice, Ben",
    "Ben",
    "one",
    "pass",
    "undo",
]
# The phrase tables have any word at all where these have a name.
COMPANY = [
    *("{} is joining", "{} is joining {}", "{} is leaving", "{} is leaving, let the computer play"),
    *("rename {} to {}", "call me {}", "{} is also called Dad", "{} is back", "we have two minutes"),
]
NOISE = [
    "tea?",
    "[unk]",
    "{card} <b>",
    "\x00\u202e",
    "٣ ß 🐺",
    "Plod, Bacon, Field, Green",
    "c a t",
    "it's Blog, not Plod",
]
LONGEST_GAME = 1500  # lines


def a_phrase(parser, chance, template=None):
    """Something drawn from the host's own phrase tables. Every kind of line is as likely as any other."""
    kinds = [*parser.tables.kinds.values(), *parser.tables.rare_kinds.values()]
    template = template or chance.choice(chance.choice(kinds))
    pieces = [piece for piece in chance.choice(expand(template)).split() if piece[0] != "<"]
    return " ".join(
        a_phrase(parser, chance, chance.choice(parser.grammar.templates.get(x.strip("{~}"), ["tea"])))
        if x[0] == "{"
        else x
        for x in pieces
    )


class Fuzzed(Table):
    def __init__(self, seed, **choices):
        self.chance, self.now, self.mentioned, self.captions = random.Random(seed), 0, set(), None
        super().__init__(seed=seed, **{"refereed": False} | choices)
        self.host.listening, self.captions = True, Captions(self.evening)

    def _note(self, reply):
        said = super()._note(reply)
        if self.captions:
            self.captions.note(reply)
        return said

    # What the players do.

    def a_line(self):
        evening, chance, roll = self.evening, self.chance, self.chance.random()
        if roll < 0.05:
            return chance.choice(NOISE)
        if roll < 0.15:
            return chance.choice(COMPANY).format(*chance.choices(NAMES, k=2))
        if roll < 0.35:
            return chance.choice(USUAL)
        if roll < 0.7 and evening.match and not evening.game.over:
            return self.a_good_line("easy") if evening.game.deal else self.a_real_line()
        return a_phrase(evening.parser, chance)

    def a_good_line(self, level):
        game = self.evening.game
        usual = {"thanks": "thank you", "claim": "please may I have it back", "draw": "yes"}
        move = None if game.awaits in usual else bots.choose(game.view(game.turn), level, self.chance)
        return self.words_for(move) if isinstance(move, m.Ask | m.Lay) else usual.get(game.awaits, "pass")

    def a_real_line(self):
        """A line in its place, though the cards that it tells of are wherever chance puts them."""
        game, chance = self.evening.game, self.chance
        card, seat = chance.choice(list(game.ledger.in_play) or game.pack.cards), chance.choice(game.seats)
        if game.awaits is Awaits.ANSWER:
            return chance.choice(["here you are", "not at home"])
        if game.awaits is Awaits.THANKS:
            return "thank you"
        if game.name == "familou":
            return self.words_for(m.Lay(card))
        return (
            self.declaration(seat, card.family)
            if chance.random() < 0.2
            else self.words_for(m.Ask(seat, card))
        )

    def words_for(self, move):
        return self.evening.teller.rehearsing().words_for(move)

    def declaration(self, seat, family):
        return f"{self.evening.name(seat)} has the {family} family"

    def an_input(self):
        """What is to be done to the table next: a method, and its arguments."""
        evening, line, how = self.evening, self.a_line(), self.chance.random()
        if how < 0.08 and self.host.patience is not None:
            return ("wait",)
        if how < 0.1:
            return ("pass_time",)
        if how < 0.2 and evening.match:
            seat = self.chance.choice(evening.people)
            buttons = [button["text"] for button in phone.page(evening, seat, 0)["buttons"]]
            return "touch_as", evening.name(seat), self.chance.choice([line, *buttons])
        if how < 0.35:
            return "hear", (line.lower(), 0.6), (self.a_line().lower(), 0.4)
        return ("say" if how < 0.55 else "type"), line

    def do(self, method, *arguments):
        self.mentioned |= set(words(json.dumps(arguments, ensure_ascii=False)))
        getattr(self, method)(*arguments)

    def wait(self):
        self.transcript.append("(timer)")
        return self._note(self.host.time_passed())

    def pass_time(self):
        self.now += 45
        self.transcript.append("(45 seconds)")
        if reply := self.host.clock_reads(self.now, may_speak=True):
            self._note(reply)

    def touch_as(self, name, text):
        self.transcript.append(f"{name} touches {text}")
        self.touch(self.evening.game.seat_called(name), text)

    def pages(self):
        """The table's screen, and each person's phone by name."""
        evening, people = self.evening, self.evening.people if self.evening.match else []
        phones = {evening.name(seat): phone.page(evening, seat, 0) for seat in people}
        return self.captions.page(self.captions.scene()), phones

    # What must hold.

    def check(self):
        screen, phones = self.pages()
        if self.evening.match:
            assert not self.evening.game.namesakes, "two players share a name"
            self.check_cards()
            self.check_secrets(screen, phones)

    def check_cards(self):
        game, told = self.evening.game, feed(self.evening, ())
        cleared_away = game.over and game.gone  # whoever leaves after the end has no cards to deal round
        if game.deal and told.get("part") != 2 and not cleared_away:
            held = Counter(card for hand in told["hands"].values() for card in hand)
            down = [
                card for names in told.get("sets", {}).values() for x in names for card in game.pack[x].cards
            ]
            down += [
                card
                for x, (low, high) in told.get("rows", {}).items()
                for card in game.pack[x].cards[low - 1 : high]
            ]
            seen, pack = held + Counter(map(game.pack.name, down)), game.pack.without(game.lost).cards
            assert seen <= Counter(map(game.pack.name, pack)), "a card is in two places"
            assert seen.total() + told.get("pile", 0) == len(pack), "a card is missing"
        if "pool" in told:
            assert told["pool"] + sum(told["counters"].values()) == 3 * len(self.evening.playing.setup.seats)

    def check_secrets(self, screen, phones):
        """A card in a hand is named to nobody else, unless the table has heard of it or its family."""
        evening, game = self.evening, self.evening.game
        self.mentioned |= {x.card.family for x in game.history if isinstance(x, e.Asked | e.Rude)}
        self.mentioned |= {x.family for x in game.history if isinstance(x, e.Laid)}
        # A computer player's ask is said aloud, even if a ruling on its thanks then cuts it short.
        asks = (step.plain for step in evening.playing.steps if not step.by_person)
        self.mentioned |= {x.card.family for x in asks if isinstance(x, m.Ask)}
        if not secrecy.has_secrets(game.setup) or game.whole_families:
            return
        teller = evening.teller.rehearsing()
        public = f"{self.public} {json.dumps(screen)}".casefold()
        for seat in game.seats:
            for card in game.table.hand(seat):
                family = game.pack[card.family]
                known = {family.name, f"{family.name}s", family.trade, f"{family.trade}s", family.plural}
                name = teller.card(card).casefold()
                assert self.mentioned & known or name not in public, f"{name} is told to the table"
            if page := phones.get(evening.name(seat)):
                own = sorted(teller.card(card).casefold() for card in game.table.hand(seat))
                shown = sorted(x.casefold() for group in page["hand"] for x in group["cards"])
                covered = evening.moment is Moment.SPELLING and not shown
                assert shown == own or covered, "a phone shows another hand"
        private = [line.to for line in self.reply.lines if line.to]
        assert secrecy.alone(game.setup) or not any(map(evening.aloud, private)), (
            "a private line is said aloud"
        )

    def check_resuming(self, save):
        """From the file that has been written after every reply."""
        if self.evening.match:
            match, earlier_winners = save.read()
            again = Evening(self.evening.plan.afresh(), self.evening.settings, 0)
            again.choose(refereed=True, open_hands=False, earphones={}, minutes=None)
            assert match.game.report() == self.evening.game.report(), "it does not resume as it was"
            assert match.game.names == self.evening.game.names
            assert (match.game.turn, match.game.awaits) == (self.evening.game.turn, self.evening.game.awaits)
            assert Host(again).start(Saved(match, earlier_winners, save.clock), resume=True).lines

    def play_out(self):
        """To the game's own end, with nobody saying "finish"."""
        evening = self.evening
        self.type("carry on", "no time limit")
        for _ in range(LONGEST_GAME):
            if not evening.match or evening.game.over:
                return
            self.do("type", self.a_closing_line())
        raise AssertionError("the game does not end")

    def a_closing_line(self):
        evening, game = self.evening, self.evening.game
        if evening.dialogue.question and self.chance.random() < 0.7:
            return self.chance.choice(["yes", "yes", "no", "here you are"])
        if game.deal:
            assert game.awaits is not Awaits.DECLARE, "the game does not end, though nobody is left to ask"
            return self.a_good_line("hard")
        if game.name == "familou":
            fits = [card for card in game.ledger.in_play if game.fits(card) and not is_blank(card.family)]
            return self.words_for(m.Lay(self.chance.choice(fits))) if fits else "I can't go"
        usual = {"answer": "here you are", "thanks": "thank you", "claim": "keep it", "draw": "no"}
        if game.awaits is Awaits.OPENER:
            return evening.name(game.turn)
        if game.awaits in usual:
            return usual[game.awaits]
        left = [card for card in game.ledger.in_play if card not in game.table.hand(game.turn)]
        card = self.chance.choice(left or list(game.ledger.in_play))
        # The table reads the name from its own cards, where the host has none yet.
        family = card.family.replace("unnamed", "plod") + "ton" if is_blank(card.family) else card.family
        if game.whole_families:
            target = evening.name(self.chance.choice(game.targets(game.turn) or game.seats))
            return f"{target}, please may I have the {family} family?"
        return self.declaration(self.chance.choice(game.seats), family)


def evening_of_anything(seed, lines=60):
    """Raises whatever goes wrong, with the evening's transcript as a note."""
    t = Fuzzed(seed, **TABLES[seed % len(TABLES)])
    with tempfile.TemporaryDirectory() as folder, closing(Save(Path(folder, "game.jsonl"))) as save:
        try:
            for count in range(1, lines + 1):
                t.do(*t.an_input())
                t.check()
                if t.evening.match:
                    save.write(t.evening.match, t.evening.earlier_winners, t.evening.clock)
                if count % 20 == 0:
                    t.check_resuming(save)
            t.play_out()
            t.check()
            t.type("quit")
            assert Quit() in t.reply.news, "it does not quit"
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed}:", *t.transcript]))
            raise
