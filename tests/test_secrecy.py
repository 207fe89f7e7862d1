"""No secret card reaches the table, or another player's phone."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.rigs.table import Table
from voicegame.games import events as e
from voicegame.games.catalogue import GAMES
from voicegame.games.table import Deal
from voicegame.host.commands import pausing
from voicegame.host.table import secrecy
from voicegame.host.views import phone, window
from voicegame.host.views.captions import Captions

HANDS = ["mr bun, mr dip", "mrs bun, miss dip, mrs soot"]
QUERIES = ["my cards", "Ben's cards", "Kit's cards", "hint", "what do I need", "what can I ask for", "why"]
QUERIES += ["repeat", "score", "read the table", "what just happened", "help", "spell it", "teach us"]
QUERIES += ["memory help on", "what do I know", "what did I lose", "what has Ben asked for", "spelling on"]


def play(game, deal, lines=None, chance=None):
    """Returns the lines typed, and after each: the public events, what the table has, and Alice's phone.

    The table has the public lines, /table, and the window while Alice tries to peek.
    """
    t = Table(game, "Alice,Ben,Kit", deal=lambda _: deal, refereed=False, phones=True, peek=True)
    typed, seen, captions = [], [], Captions(t.evening)
    for n in range(30):
        alice = (
            [line for line in t.reply.lines if line.to == "Alice"],
            phone.page(t.evening, "Alice", t.host.prompt),
        )
        public = [
            line for line in t.reply.lines if secrecy.aloud(line.to, t.evening.game.setup, t.evening.plan)
        ]
        captions.note(t.reply)
        public += [captions.page(captions.scene()), window.page(t.evening, t.host.prompt, "Alice")]
        refused = "won't do" in t.public  # that an ask was refused is itself a public event
        seen.append(((list(t.evening.game.history), refused, t.state, t.hand("Alice")), public, alice))
        typed.append(lines[n] if lines else "finish the game" if n == 28 else a_line(t, chance))
        t.type(typed[-1])
    return typed, seen


def a_line(t, chance):
    game = t.evening.game
    if chance.random() < 0.4 or game.over:
        return chance.choice(QUERIES)
    if game.awaits != "move":
        return {"thanks": "thank you"}.get(game.awaits, "yes")
    ask = chance.choice(game.choices(game.turn))
    ask = replace(ask, card=chance.choice(game.pack.cards)) if chance.random() < 0.2 else ask
    return t.evening.quiet_narrator.teller.words_for(ask)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(["happy-families", "animals"]), st.integers())
def test_deals_with_the_same_public_events_sound_and_look_the_same(game, seed):
    """The narrator and the prize-giving are among what is heard."""
    chance = random.Random(seed)
    deal = GAMES[game].shuffle(Table(game, "Alice,Ben,Kit").evening.game.setup, chance)
    ben, kit = list(deal.hands["Ben"]), list(deal.hands["Kit"])
    for n in chance.sample(range(len(kit)), 2):
        ben[n], kit[n] = kit[n], ben[n]
    other = Deal({**deal.hands, "Ben": tuple(ben), "Kit": tuple(kit)}, deal.pile)
    lines, first = play(game, deal, chance=chance)
    for one, two in zip(first, play(game, other, lines)[1], strict=True):
        if one[0] != two[0]:
            break
        assert one == two


def test_refusals_that_depend_on_a_hand_sound_alike():
    heard = set()
    for card, reason in (("Mr Bun", "yourself"), ("Mr Soot", "none of")):
        t = Table("happy-families", "Alice,Ben,Kit", HANDS)
        assert reason in t.type(f"Ben, please may I have {card}")
        heard.add(t.public)
        assert reason in t.type("why")
        assert reason not in t.public
    assert len(heard) == 1


def test_forfeits_that_depend_on_a_hand_sound_alike():
    heard = set()
    for card in ("the cat's C", "the pig's P"):
        t = Table("animals", "Alice,Ben,Kit", ["all animals, dog d", "cat c", "cow c"], "")
        t.type("Ben, may I have the cow's C", f"Kit, may I have {card}")
        assert e.Forfeited("Ben") in t.evening.game.history
        heard.add(t.public)
    assert len(heard) == 1


@pytest.mark.parametrize(
    ("game", "players", "choices", "aloud"),
    [
        ("happy-families", "Alice", {}, True),
        ("happy-families", "Alice+Ben", {}, True),
        ("happy-families", "Alice,Ben", {"open_hands": True}, True),
        ("familou", "Alice,Ben", {}, True),
        ("happy-families", "Alice,Ben", {"phones": True}, False),
        ("happy-families", "Alice", {"earphones": {"alice": "usb"}}, False),
    ],
)
def test_when_a_hand_may_reach_the_loudspeaker(game, players, choices, aloud):
    t = Table(game, players, refereed=False, **choices)
    t.type("my cards")
    assert secrecy.aloud(t.reply.lines[0].to, t.evening.game.setup, t.evening.plan) == aloud


def test_a_computer_players_hand_is_not_read_out():
    t = Table("happy-families", "Alice")
    for query in ("Robin's cards", "what does Robin need", "Robin, hint"):
        assert t.type(query) == "Robin keeps those cards hidden."


@pytest.mark.parametrize(
    ("answer", "seats"), [("open hands", 2), ("phones", 2), ("real cards", 2), ("one team", 3)]
)
def test_people_with_no_private_channel_are_offered_the_ways_that_work(answer, seats):
    t = Table("happy-families", "Alice,Ben", refereed=False)
    assert answer in t.opening
    assert not t.evening.match
    t.say(answer)
    assert len(t.feed["hands"]) == seats


def test_a_lost_earphone_is_waited_for():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS, earphones={"Ben": "usb"})
    t.host.react(lambda evening: pausing.earphone(evening, "Ben", working=False))
    t.say("Ben, please may I have the baker's wife")
    assert "mrs bun" in t.hand("Ben")
    t.host.react(lambda evening: pausing.earphone(evening, "Ben", working=True))
    t.say("Ben, please may I have the baker's wife")
    assert "mrs bun" in t.hand("Alice")


def test_a_phone_acts_for_its_own_seat_only():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS, phones=True)
    before = t.position
    for text in (
        "Kit, please may I have Miss Bun",
        "Alice's cards",
        "quit",
        "undo",
        "free Alice's seat",
        "finish the game",
    ):
        t.touch("Ben", text)
        assert [line.to for line in t.reply.lines] == ["Ben"]
        assert t.position == before
    t.touch("Alice", "Ben, please may I have Mrs Bun", prompt=t.host.prompt - 1)
    assert t.position == before
    assert "Alice asks Ben for Mrs Bun" in t.touch("Alice", "Ben, please may I have Mrs Bun")
    assert t.host.patience is None
    t.touch("Ben", "thank you")
    t.touch("Kit", "please may I have it back")
    assert t.state == ("Alice", "thanks")
    t.touch("Ben", "You didn't say thank you")
    t.touch("Ben", "Please may I have it back")
    assert t.state == ("Ben", "thanks")


def test_a_phone_cannot_ask_why_anothers_ask_was_refused():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS, phones=True)
    t.type("Ben, please may I have Mr Bun")
    assert "Bun" not in t.touch("Ben", "why")
    assert "Bun" in t.touch("Alice", "why")


def test_other_peoples_talk_does_not_start_the_clock_on_a_player_by_touch():
    t = Table("happy-families", "Alice,Ben,Kit", HANDS, phones=True)
    t.touch("Alice", "Ben, please may I have Mrs Bun")
    t.say("is there any more cake")
    assert t.host.patience is None
