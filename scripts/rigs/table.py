"""An evening with no sound: a deal, a few lines, and what the host answered."""

from dataclasses import replace

from voicegame import bots
from voicegame.games.catalogue import GAMES
from voicegame.games.table import Deal
from voicegame.host import courtesy
from voicegame.host.evening import Evening
from voicegame.host.host import Host
from voicegame.host.table.plan import Plan
from voicegame.host.table.settings import Settings
from voicegame.host.views.feed import feed
from voicegame.packs.decks import built_in
from voicegame.understand.heard import WRITTEN


def set_deal(hands, pile=None):
    """`hands` are card names, seat by seat. The rest go to the last seat, or under the pile."""

    def deal(setup):
        rest = [*setup.pack.cards, *GAMES[setup.game].pattern.extras]

        def take(names):
            named = [
                next(c for c in rest if setup.pack.name(c) == name) for name in names.split(", ") if name
            ]
            for card in named:
                rest.remove(card)
            return tuple(named)

        dealt = dict.fromkeys(setup.seats, ()) | dict(zip(setup.seats, map(take, hands), strict=False))
        if pile is not None:
            return Deal(dealt, (*take(pile), *rest))
        return Deal(dealt | {setup.seats[-1]: (*dealt[setup.seats[-1]], *rest)})

    return deal


class Table:
    def __init__(self, game=None, players=None, hands=None, pile=None, settings=None, seed=1, **choices):
        plan = Plan(built_in, game=game, players=players and players.split(","), refereed=True)
        plan = replace(plan, **{"deal": hands and set_deal(hands, pile)} | choices)
        self.evening = Evening(plan, settings or Settings(), seed)
        self.host = Host(self.evening)
        self.transcript = []
        self.opening = self._note(self.host.start())

    def _note(self, reply):
        self.reply, self.feed = reply, feed(self.evening, reply.lines)
        self.transcript += [f"[{x['to']}] {x['text']}" if x["to"] else x["text"] for x in self.feed["said"]]
        return " ".join(line["text"] for line in self.feed["said"])

    def type(self, *lines):
        """Returns the answer to the last."""
        for line in lines:
            self.transcript.append(f"> {line}")
            said = self._note(self.host.typed(line))
        return said

    def say(self, *lines):
        """Spoken, and heard without doubt."""
        for line in lines:
            said = self.hear((line.lower(), 1.0))
        return said

    def hear(self, *guesses, sound=WRITTEN):
        self.transcript.append(f"~ {guesses[0][0]}")
        return self._note(self.host.heard(guesses, sound))

    def touch(self, seat, text, prompt=None):
        return self._note(self.host.touched(seat, text, self.host.prompt if prompt is None else prompt))

    def deafen(self, spoke=True):
        """The microphone may have missed words. `spoke`: somebody surely said some."""
        courtesy.may_have_been_missed(self.evening, spoke)

    def wait(self):
        assert self.host.patience, "no timer is running"
        return self._note(self.host.time_passed())

    @property
    def state(self):
        return self.feed["turn"], self.feed["awaits"]

    @property
    def public(self):
        return " ".join(line["text"] for line in self.feed["said"] if line["to"] is None)

    @property
    def position(self):
        return {key: value for key, value in self.feed.items() if key != "said"}

    @property
    def people(self):
        return [*map(self.evening.name, self.evening.people)]

    def hand(self, seat):
        return self.feed["hands"][seat]

    def play_well(self, level="hard"):
        """Types one good line for whoever is awaited."""
        game = self.evening.game
        usual = {"thanks": "thank you", "claim": "please may I have it back", "draw": "yes"}
        move = (
            None if game.awaits in usual else bots.choose(game.view(game.turn), level, self.evening.chance())
        )
        if type(move).__name__ == "Pass":
            return self.type("pass")
        return self.type(self.evening.quiet_narrator.teller.words_for(move) if move else usual[game.awaits])
