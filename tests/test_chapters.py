"""The wolf's five chapters, and how much is said in Familou."""

import re

import pytest

from scripts.rigs import simulated
from scripts.rigs.table import Table
from voicegame import bots
from voicegame.games import events as e
from voicegame.games import moves as m
from voicegame.host.evening import Evening
from voicegame.host.host import Host
from voicegame.host.table.settings import Detail, Settings
from voicegame.host.views import phone, screen
from voicegame.language.en.words import NUMBERS


def table(**choices):
    return Table("familou", "Max,Ella", **choices)


def won(**choices):
    t = table(length="short", **choices)
    while not t.feed["over"]:
        t.play_well()
    assert t.feed["winners"]
    return t


def next_evening(t, **choices):
    """With the settings and records that this one left."""
    later = Table(settings=t.evening.settings)
    later.evening = Evening(later.evening.plan, t.evening.settings, 2, book=t.evening.book)
    later.evening.choose(**choices)
    later.host = Host(later.evening)
    later.opening = later._note(later.host.start())
    return later


def wins(wolf, player):
    return sum(bool(simulated.play("familou", 3, player, n, wolf=wolf).game.winners) for n in range(20))


def test_the_first_chapter_forgives_and_the_last_needs_thought():
    assert wins(1, simulated.first) >= 14
    assert wins(5, simulated.first) <= 5
    assert wins(5, simulated.good) >= 10


@pytest.mark.parametrize(
    ("wolf", "hand", "start"), [(None, 6, 0), (1, 8, 0), (2, 6, 0), (3, 6, 3), (5, 7, 5)]
)
def test_each_chapter_has_its_own_start(wolf, hand, start):
    t = table(wolf=wolf)
    assert (len(t.hand("Max")), t.feed["wolf"], t.feed.get("chapter")) == (hand, start, wolf)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("wolf", [1, 5])
def test_the_smallest_pack_can_still_be_dealt(seats, wolf):
    out = ["deer", "mouse", "rabbit", "fox"]
    t = Table("familou", ",".join(simulated.NAMES[:seats]), wolf=wolf, leave_out=out)
    assert sum(map(len, t.feed["hands"].values())) + t.feed["pile"] == 18


@pytest.mark.parametrize(("seats", "hands"), [(2, [8, 6, 4, 4, 4]), (4, [6, 4, 3, 3, 4])])
def test_a_short_game_has_smaller_hands_in_the_later_chapters(seats, hands):
    tables = (
        Table("familou", ",".join(simulated.NAMES[:seats]), wolf=n, length="short") for n in range(1, 6)
    )
    assert [len(t.feed["hands"][t.feed["turn"]]) for t in tables] == hands


@pytest.mark.parametrize(
    ("line", "wolf"), [("can we do the one with the boots", 4), ("let's play the fog", 2)]
)
def test_a_chapter_may_be_asked_for_by_its_name(line, wolf):
    t = table()
    t.type(line)
    assert t.feed["chapter"] == wolf


def test_the_bell_sends_him_back_and_the_boots_bring_him_two_steps():
    t = table(wolf=3, real=True)
    assert "Turn up the first three wolf cards" in t.opening
    assert "card two" in t.type(*(f"I play deer {n}" for n in range(1, 7)))
    assert t.feed["wolf"] == 2
    t = table(wolf=4, hands=["deer 1, deer 2", "deer 6"], pile="", hand_size=1)
    t.type("I play deer one")
    assert t.feed["wolf"] == 2


def test_above_the_first_the_hand_is_read_but_nothing_shows_which_cards_go():
    hands = ["deer 1, fox 1", "deer 2, deer 5, owl 3"]
    t = table(wolf=2, hands=hands, pile="", hand_size=2)
    assert t.type("I play deer one").endswith("Ella. You have deer two and five. Owl three.")
    assert not any(card["fits"] for group in screen.open_hand(t.evening) for card in group["cards"])
    assert len(phone.page(t.evening, "Ella", 0)["lays"]) == 3
    assert "deer two" not in t.type("I play deer five").lower().partition("fit")[2].partition("ella")[2]
    assert t.type("what can I play?") == "Ella can lay deer two or owl three."


def test_above_the_first_a_run_is_told_but_a_lone_card_is_not_said_back():
    t = table(wolf=2, hands=["deer 1, fox 1", "deer 2, owl 3"], pile="", hand_size=2)
    assert t.type("I play deer one").strip() == "Ella. You have deer two. Owl three."
    assert t.type("I play deer two").endswith("Max. Deer three. Fox one.")
    assert t.reply.lines[0].text == "Deer, one to two."


@pytest.mark.parametrize("wolf", range(1, 6))
def test_each_chapter_opens_in_few_words(wolf):
    assert max(simulated.words_in(table(wolf=wolf, seed=n).reply.lines) for n in range(5)) <= 60


def test_a_family_is_enough_to_name_the_only_card_of_it_in_the_hand():
    t = table(hands=["deer 4, fox 1", "owl 2, owl 5"], pile="", hand_size=2)
    assert "Max lays deer four." in t.type("I play a deer")
    assert "Which of the owls?" in t.type("I play an owl")
    assert t.feed["rows"] == {"deer": [4, 4]}


@pytest.mark.parametrize(
    "line", ["don't tell us which card", "stop telling us what to play", "let us work it out"]
)
def test_the_table_may_ask_not_to_be_told(line):
    t = table(hands=["deer 1, fox 1", "deer 2, deer 5"], pile="", hand_size=2)
    t.type(line)
    assert t.type("I play deer one").endswith("You have deer two and five.")
    assert t.type("tell us which card").endswith("Deer two?")


def test_harder_and_easier_step_through_the_chapters_and_check_before_leaving_a_game():
    t = table()
    for line, chapter in (
        ("make it harder", 2),
        ("harder", 3),
        ("chapter five", 5),
        ("harder", 5),
        ("go back a level", 4),
        ("that's too hard for Ella", 3),
        ("harder", 4),
        ("harder", 5),
        ("easier", 4),
    ):
        t.type(line)
        assert t.feed["chapter"] == chapter
    t.play_well()
    assert "Leave this game" in t.type("easier")
    t.type("no")
    assert (t.feed["chapter"], len(t.feed["rows"])) == (4, 1)


def test_a_win_leads_on_to_the_next_chapter_which_is_remembered():
    t = Table("familou")
    t.type("Max and Ella", "you deal", "none", "short")
    while not t.feed["over"]:
        t.play_well()
    assert "chapter two, The Fog" in t.public
    second = next_evening(t)
    assert "Familou, chapter two, for Max and Ella?" in second.opening
    assert "Chapter two: The Fog" in second.type("yes")
    by_options = next_evening(t, game="familou", players=["Ella", "Max", "Gran"])
    assert ("reached chapter two" in by_options.opening, "chapter" in by_options.feed) == (True, False)
    assert "Chapter two: The Fog" in t.type("yes")


def test_the_last_chapter_ends_the_story_and_an_undone_win_is_forgotten():
    assert "end of the story" in won(wolf=5, seed=4).public
    t = won(wolf=2)
    assert t.evening.book.chapter(["Max"], "familou") == 3
    t.type("undo")
    assert t.evening.book.chapter(["Max"], "familou") is None


def test_the_lay_that_is_said_to_have_saved_them_could_have_been_made():
    lost = [
        x
        for n in range(8)
        if not (x := simulated.play("familou", 3, simulated.careless, n, wolf=4)).game.winners
    ]
    rescues = [(match, found) for match in lost if (found := bots.rescue(match))]
    assert len(rescues) > 2
    for match, found in rescues:
        then = match.until(match.moves.index(m.Lay(found.instead_of)))
        assert isinstance(then.play(m.Lay(found.card))[0], e.Played)


@pytest.mark.parametrize("real", [False, True])
def test_a_loss_ends_with_advice(real):
    t = table(wolf=5, real=real, seed=2)
    t.type(*(f"I play {x.name} one" for x in t.evening.game.families)) if real else None
    while not t.feed["over"]:
        t.type("I can't go") if real else t.play_well("easy")
    tip = "Next time" if real else "would have left a way home"
    assert tip in t.public
    assert tip in t.type("why did we lose?")


def test_a_lay_takes_few_words_and_fewer_when_the_cards_are_shown():
    by_ear, shown, full = (
        simulated.talk("Max,Ella,Mum", 1, **choices)
        for choices in ({}, {"screen": True}, {"screen": True, "settings": Settings(detail=Detail.MORE)})
    )
    assert by_ear[0] <= 55
    assert shown[1] <= 10 < by_ear[1] <= 20 < full[1]


@pytest.mark.parametrize("unseen", [{"earphones": {"Ella": "usb"}}, {"phones": True, "phoneless": True}])
def test_a_hand_is_still_read_if_anybody_cannot_see_it(unseen):
    assert "You have" not in table(wolf=2, screen=True).opening
    assert "You have" in table(wolf=2, screen=True, **unseen).opening


def test_by_ear_every_card_that_is_drawn_is_named_by_its_owners_next_turn():
    t = table(seed=4)
    while not t.feed["over"]:
        told = " ".join(t.transcript).lower()
        drawn = set(t.evening.game.table.hand(t.feed["turn"])) & set(t.evening.game.deal.pile)
        # As "rabbit four", or in a run such as "rabbit two or four".
        named = rf"{{0}} (?:(?:{'|'.join(NUMBERS[1:7])})(?:,| or) )*{{1}}".format
        unnamed = [x for x in drawn if not re.search(named(*t.evening.teller.card(x).split()), told)]
        assert not unnamed or "any card" in t.public.lower()
        t.play_well()


def test_a_table_that_has_played_before_is_not_introduced_again():
    t = Table("happy-families", "Max", length="short")
    assert all(words in t.opening for words in ("rascal", "stakes", "Mind your please", "“help”"))
    while not t.feed["over"]:
        t.play_well()
    for again in (next_evening(t, game="happy-families", players=["Max"]).opening, t.type("play again")):
        assert not any(words in again for words in ("rascal", "stakes", "Mind your please", "“help”"))
    assert "stakes" in next_evening(t, game="happy-families", players=["Max", "Jo", "Kit"]).opening


@pytest.mark.parametrize(
    "line", ["which chapter is this", "what level are we on", "what is new in this chapter"]
)
def test_the_host_says_which_chapter_it_is(line):
    assert table(wolf=4).type(line).startswith("Chapter four: The Boots. Whenever")
    assert "printed" in table().type(line)


@pytest.mark.parametrize(
    "line", ["try harder", "this is easier than snap", "think a bit harder Max", "that was easier"]
)
def test_talk_of_harder_and_easier_changes_no_chapter(line):
    t = table()
    t.type(line, "yes")
    assert not t.evening.game.setup.wolf


@pytest.mark.parametrize("praise", ["well done Max", "good girl", "nicely played"])
def test_praise_confirms_nothing(praise):
    t = table()
    t.play_well()
    t.type("harder", praise)
    assert not t.evening.game.setup.wolf
