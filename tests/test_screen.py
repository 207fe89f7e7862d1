"""The table's screen shows what the room knows, and nothing else."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.rigs.table import Table
from voicegame.games import events as e
from voicegame.games.catalogue import GAMES
from voicegame.games.table import Deal
from voicegame.host.views import phone, screen
from voicegame.host.views.captions import Captions

SEATS = "Alice,Ben,Kit"
HANDS = ["mr bun, mr dip", "mrs bun, miss dip, mrs soot"]
QUERIES = ["my cards", "Ben's cards", "hint", "what do I need", "why", "repeat", "score", "spell it", "undo"]
# Lines that tell of the speaker's hand.
TELLING = ["do I have {}", "I have {}", "I've got {}, shh", "what's the score, I only need {}", "{}"]


class Watched(Table):
    def _note(self, reply):
        self.captions = getattr(self, "captions", None) or Captions(self.evening)
        self.captions.note(reply)
        self.screen = self.captions.page(self.captions.scene())
        self.scene = self.screen["scene"]
        return super()._note(reply)

    @property
    def heard(self):
        return [caption["heard"] for caption in self.screen["captions"] if caption["heard"]]

    @property
    def sights(self):
        sights = self.scene["happened"]["sights"]
        return [(x["kind"], x["from"], x["to"], [card["name"] for card in x["cards"]]) for x in sights]

    def seat(self, name):
        return next(seat for seat in self.scene["seats"] if seat["name"] == name)


def a_line(t, chance):
    game, teller = t.evening.game, t.evening.quiet_narrator.teller
    if chance.random() < 0.2 or game.over:
        return chance.choice(QUERIES)
    if chance.random() < 0.25:
        return chance.choice(TELLING).format(teller.card(chance.choice(game.table.hand(game.turn))))
    if game.awaits != "move":
        return {"thanks": "thank you"}.get(game.awaits, "yes")
    ask = chance.choice(game.choices(game.turn))
    return teller.words_for(
        replace(ask, card=chance.choice(game.pack.cards)) if chance.random() < 0.3 else ask
    )


def evening(game, deal, seed, lines=None):
    """Yields the table after each line, which is typed, spoken or touched."""
    t = Watched(game, SEATS, deal=lambda _: deal, refereed=False, phones=True)
    words, ways = random.Random(seed), random.Random(seed)
    for n in range(25):
        line = lines[n] if lines else a_line(t, words)
        ways.choice([t.type, t.say, lambda text: t.touch(t.evening.game.turn, text)])(line)
        yield t, line


def shuffled(game, seed):
    return GAMES[game].shuffle(Table(game, SEATS).evening.game.setup, random.Random(seed))


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["happy-families", "animals"]), st.integers(), st.permutations(SEATS.split(",")))
def test_deals_with_the_same_public_events_look_the_same(game, seed, seats):
    deal, (first, second, third) = shuffled(game, seed), seats
    one, two = list(deal.hands[first]), list(deal.hands[second])
    for n in random.Random(seed).sample(range(min(len(one), len(two))), 2):
        one[n], two[n] = two[n], one[n]
    other = Deal({**deal.hands, first: tuple(one), second: tuple(two)}, deal.pile)

    def seen(t):
        public = list(t.evening.game.history), t.state, "won't do" in t.public, t.hand(third)
        return public, json.dumps([t.screen, phone.page(t.evening, third, t.host.prompt)])

    played = [(line, seen(t)) for t, line in evening(game, deal, seed)]
    again = evening(game, other, seed, [line for line, _ in played])
    for (_, (public, pages)), (t, _) in zip(played, again, strict=True):
        if seen(t)[0] != public:
            break
        assert seen(t)[1] == pages


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["happy-families", "animals"]), st.integers())
def test_no_card_is_pictured_or_captioned_as_heard_until_it_has_been_asked_for_openly(game, seed):
    known = set()
    for t, _ in evening(game, shuffled(game, seed), seed):
        painter, pack = screen.Painter(t.evening), t.evening.game.pack
        for event in t.evening.game.history:
            known |= set(pack[event.family].cards) if isinstance(event, e.Laid) else set()
            known |= {event.card} if isinstance(event, e.Asked | e.Rude) else set()
        shown = json.dumps([t.scene | {"question": ""}, t.screen["hand"], t.heard]).lower()
        for card in map(painter.card, set(pack.cards) - known):
            assert f'"{card["picture"]}"' not in shown
            assert not re.search(rf"\b{re.escape(card['name'].lower())}\b", shown)


def test_what_was_heard_is_captioned_unless_it_tells_of_a_hand():
    t = Watched("happy-families", SEATS, HANDS, phones=True)
    t.type("Ben, please may I have Mr Bun", "do I have Mr Dip", "what do I need of the bakers")
    t.say("i only want one more baker", "is there any more cake")
    assert t.heard == []
    t.say("ben please may i have the baker's wife")
    t.say("thank you ben")
    assert t.heard == ["Ben please may I have the baker's wife", "Thank you Ben"]
    assert t.screen["captions"][-1]["said"] == [t.public]


def test_a_real_table_s_words_are_captioned_though_the_host_says_nothing():
    t = Watched("happy-families", SEATS, real=True)
    t.say("ben please may i have missus bun")
    assert t.heard == ["Ben please may I have missus bun"]
    assert t.sights == [("ask", "Alice", "Ben", ["Mrs Bun"])]


def test_a_hand_read_aloud_to_a_lone_player_and_a_silent_hint_leave_no_trace():
    t = Watched("happy-families", "Alice", HANDS, phones=True)
    before = t.screen
    t.touch("Alice", "hint")
    assert t.screen == before
    t.type("my cards")
    assert "Mr Bun" in t.feed["said"][0]["text"]
    assert "Mr Bun" not in json.dumps(t.screen)


@pytest.mark.parametrize(
    ("game", "choices", "shown"),
    [
        ("familou", {}, True),
        ("familou", {"phones": True}, False),
        ("happy-families", {"open_hands": True}, True),
        ("happy-families", {}, False),
    ],
)
def test_a_hand_is_shown_only_where_it_is_no_secret_and_has_no_phone(game, choices, shown):
    t = Watched(game, SEATS, **choices)
    assert sum(len(group["cards"]) for group in t.screen["hand"]) == len(t.hand("Alice")) * shown


def test_part_two_shows_how_many_families_but_not_which_unless_memory_help_is_on():
    t = Watched("happy-families", SEATS, seed=2)
    while t.feed["part"] == 1:
        for seat, families in t.feed["sets"].items():
            assert [x["name"] for x in t.seat(seat)["families"]] == [
                f"The {x.title()} family" for x in families
            ]
        t.play_well()
    for seat, families in t.feed["sets"].items():
        assert t.seat(seat)["families"] == [screen.FACE_DOWN] * len(families)
        assert (t.seat(seat)["counters"] or 0) == t.feed["counters"][seat]
    t.type("memory help on")
    assert sum(bool(x["name"]) for seat in t.scene["seats"] for x in seat["families"]) == 11


def test_the_rows_and_the_wolf_follow_the_game_to_its_end():
    t = Watched("familou", "Alice,Ben", seed=4)
    while not t.feed["over"]:
        t.play_well("easy")
        runs = [
            [n + 1 for n, card in enumerate(row["cards"]) if not card["ghost"]] for row in t.scene["rows"]
        ]
        assert sorted([run[0], run[-1]] for run in runs if run) == sorted(t.feed["rows"].values())
        assert t.scene["wolf"]["at"] == t.feed["wolf"]
    assert t.scene["ending"]["heading"] == ("Everyone wins!" if t.feed["winners"] else "The wolf wins!")


def test_what_happens_is_shown_once_and_goes_with_an_undo():
    t = Watched("happy-families", SEATS, HANDS)
    t.type("Ben, please may I have Mrs Bun")
    happened = t.scene["happened"]
    assert t.sights == [("pass", "Ben", "Alice", ["Mrs Bun"])]
    t.type("thank you", "score")
    assert t.scene["happened"] == happened
    t.type("Ben, please may I have Miss Bun")
    assert t.sights == [("miss", "Alice", "Ben", ["Miss Bun"])]
    t.type("undo")
    assert t.sights == []


def test_the_heading_names_whoever_is_awaited():
    def headings():
        return [screen.heading(t.evening, seat) for seat in ("Alice", "Ben", None)]

    t = Table("happy-families", SEATS, HANDS)
    assert headings() == ["Your turn", "Alice's turn", "Alice's turn"]
    t.type("Ben, please may I have Mrs Bun", "you didn't say thank you")
    assert headings() == ["Ben to answer", "Your answer", "Ben to answer"]
    t.type("pause")
    assert set(headings()) == {"Paused"}
    t.type("carry on", "new game")
    assert set(headings()) == {"A new game"}
    t = Table("animals", SEATS, real=True)
    assert set(headings()) == {"Who begins?"}


def test_eight_players_have_eight_faces_and_keep_them_for_the_next_game():
    t = Table("happy-families", "Ada,Ben,Kit,Jo,Sam,Leo,Mum,Dad")
    faces = screen.faces(t.evening)
    t.type("play again")
    assert len(set(faces.values())) == 8
    assert screen.faces(t.evening) == faces
