"""A class or a party: teams, a turn for each child, and a long list of words."""

import re

import pytest

from scripts.rigs.table import Table
from voicegame.errors import BadInput
from voicegame.host.setup import word_list
from voicegame.host.table.plan import Plan
from voicegame.host.table.settings import Detail, Settings
from voicegame.host.views import phone, window
from voicegame.host.views.captions import Captions
from voicegame.packs import decks

WORDS = (  # noqa: SIM905
    "said mud pond tent lamp desk milk frog drum belt nest sand wind jump crab flag gift hand kite leaf moon "
    "rain ship tree"
).split()
CHILDREN = "Ada Ben Cat Dev Eve Fay Gus Hal Ivy Jon Kim Lee Mo".split()  # noqa: SIM905


def spelling(players="Ada,Ben", words=WORDS, **choices):
    read = decks.reading_of("animals", "\n".join(words))
    own = {"pack": lambda _: read.pack, "own_pack": True, "spare": read.spare, "open_hands": True}
    return Table("animals", players, **own | {"refereed": False, "length": "short"} | choices)


def dealt(t):
    return [row.name for row in t.evening.game.pack.families]


def asked(t):
    return re.findall(r"(\w[\w ]*), can you spell (\w+)", t.public)[-1]


@pytest.mark.parametrize(
    ("line", "count", "title"),
    [("24 children", 24, "Child"), ("a class of thirty", 30, "Child"), ("there are 11 of us", 11, "Guest")],
)
def test_a_count_makes_teams(line, count, title):
    t = Table("animals")
    said = t.type(line, "you deal", "full")
    assert t.evening.everyone == [f"{title} {n + 1}" for n in range(count)]
    assert ("Count off from one" in said, t.evening.game.seats[0]) == (True, "Team Red")


def test_a_spoken_count_is_read_back_and_too_many_are_refused():
    t = Table("animals")
    assert "limit is 32" in t.type("forty children")
    assert t.say("twenty four children") == "Twenty-four of you. Is that right?"
    t.say("yes")
    assert len(t.evening.everyone) == 24


def test_a_counted_team_is_asked_by_its_colour_and_leaves_no_records():
    t = Table("happy-families")
    t.type("16 children", "you deal", "short")
    card = t.evening.game.pack.name(t.evening.game.choices("Team Red")[0].card)
    t.type(f"Blues, please may I have {card}")
    assert t.evening.playing.moves[0].target == "Team Blue"
    t.type("finish the game")
    assert not t.evening.book.records


@pytest.mark.parametrize("game", ["happy-families", "animals", "familou"])
@pytest.mark.parametrize("count", [12, 13])
def test_everyone_is_called_on_before_anyone_speaks_twice(game, count):
    plan = Plan(decks.built_in, game=game, players=CHILDREN[:count]).shared()
    t, called = Table(game, ",".join(plan.players), rounds=plan.rounds), []
    while len(called) < count:
        if t.feed["awaits"] == "move" and "or “pass”" not in t.public:
            found = re.findall(r"(\w+), for Team \w+\.|For Team \w+: (\w+)|Your go, (\w+)", t.public)
            called.append("".join(found[-1]) if found else t.feed["turn"])
        t.play_well("easy")
    assert sorted(called) == CHILDREN[:count]


def test_the_next_game_begins_with_those_who_were_not_called_on():
    t, called = Table("familou"), []
    t.type("32 children", "you deal", "full")
    for _ in range(4):
        for _ in range(8):
            called += re.findall(r"Child \d+", t.type("whose turn is it"))
            t.play_well("easy")
        t.type("play again")
    assert len(set(called)) == len(called) == 32


def test_settling_a_class_seats_nobody():
    t = Table("animals")
    t.type("Settle down everyone", "24 children", "you deal", "full")
    assert len(t.evening.everyone) == 24


def test_computer_players_can_still_overfill_the_table():
    with pytest.raises(BadInput, match="2 to 8 seats"):
        Plan(decks.built_in, game="animals", players=CHILDREN, bots=8).shared().check()


def test_a_long_list_is_covered_over_the_games_and_the_evenings():
    t, seen = spelling(), []
    for _ in range(3):
        seen += dealt(t)
        said = t.type("play again")
    assert [*seen, *dealt(t)] == WORDS
    assert "Our words this time are gift" not in said
    assert "Our words this time are kite, leaf" in said
    first = spelling()
    assert dealt(spelling(settings=first.evening.settings)) == WORDS[6:12]
    assert dealt(spelling(settings=first.evening.settings, seeded=True)) == WORDS[:6]


def test_a_word_that_is_left_out_never_comes_round():
    t = spelling(words=WORDS[:8])
    t.type("leave out mud")
    for _ in range(4):
        assert "mud" not in dealt(t)
        t.type("play again")


@pytest.mark.parametrize(
    "line", ["what did we spell wrong?", "who spelt anything wrong", "which ones couldn't we spell"]
)
def test_the_missed_words_are_asked_for_in_other_words(line):
    t = spelling()
    t.type("test us", "I don't know", "stop")
    assert "help with said" in t.type(line)


@pytest.mark.parametrize(
    "line",
    [
        "Ada spelled that beautifully",
        "that was spelled badly",
        "nicely spelt everyone",
        "it is spelt t e n t",
    ],
)
def test_talk_of_spelling_renames_nobody(line):
    t = spelling()
    t.type(line, "yes")
    assert t.evening.everyone == ["Ada", "Ben"]


@pytest.mark.parametrize("line", ["Ada is spelt Adah", "Ada is spelt A D A H", "it's spelt a d a h"])
def test_a_name_can_be_spelt_afresh_in_a_spelling_game(line):
    t = spelling()
    t.type(line)
    assert t.evening.everyone == ["Adah", "Ben"]


@pytest.mark.parametrize("line", ["who's speaking?", "who speaks next", "whose turn is it"])
def test_a_class_may_ask_which_child_is_to_speak(line):
    t = Table("animals")
    called = re.findall(r"Child \d+", t.type("24 children", "you deal", "full"))[-1]
    assert called in t.type(line)


def test_a_test_goes_round_the_table_and_missed_words_come_back_until_they_are_right():
    t = spelling()
    before = t.position
    t.type("test us")
    for name, word, answers in (
        ("Ada", "said", ["s e d", "a i d"]),
        ("Ben", "mud", ["m u d"]),
        ("Ada", "pond", ["I don't know"]),
    ):
        assert asked(t) == (name, word)
        t.type(*answers)
    assert "one right first time, out of three" in t.type("stop")
    assert t.position == before
    assert "said and pond" in t.type("which words did we get wrong?")
    assert word_list.as_text(t.evening.settings.words) == "pond: Ada\nsaid: Ada\n"
    t.type("play again")
    assert dealt(t) == ["said", "pond", *WORDS[6:10]]
    t.type("test us", "s a i d", "stop")
    assert window.page(t.evening, 0, None)["practice"] == "pond: Ada\nsaid: Ada (since spelt right)\n"
    t.type("forget the records")
    assert not t.evening.settings.words


def test_silence_is_not_marked_wrong_and_ends_a_test_the_second_time():
    t = spelling()
    t.say("test us")
    t.wait()
    assert "can you spell" not in t.wait()
    assert not word_list.as_text(t.evening.settings.words)


def test_a_test_does_not_open_with_the_word_that_was_just_spelt_out():
    t = spelling(words=WORDS[:4])
    t.type("test us")
    for _ in range(3):
        t.type(" ".join(asked(t)[1]))
    missed = asked(t)[1]
    assert "spell it together" in t.type("I don't know")
    t.type("test us")
    assert asked(t)[1] != missed


def test_a_word_is_not_spelt_out_or_shown_just_before_it_is_asked_for():
    hands = ["all animals, said picture, said s, said a, mud m", "said i, said d, mud u"]
    t = spelling(words=WORDS[:3], hands=hands, pile="", length=None, phones=True)
    captions = Captions(t.evening)
    assert "One more for the word said" in t.type("Ben, may I have the I in said")
    said = t.type("Ben, may I have the D in said")
    captions.note(t.reply)
    assert asked(t) == ("Ada", "said")
    assert "S, A" not in said
    pages = [
        phone.page(t.evening, "Ada", 0),
        window.page(t.evening, 0, "Ada"),
        captions.page(captions.scene()),
    ]
    assert "said" not in re.sub("'said':", "", str(pages)).lower()


def test_a_cue_word_is_given_once_unless_more_detail_is_wanted():
    hands = ["all animals, mud m, pond d, pond o", "mud d, said d"]
    for detail, times in ((Detail.NORMAL, 1), (Detail.MORE, 3)):
        t = spelling(words=WORDS[:3], hands=hands, pile="", length=None, settings=Settings(detail=detail))
        t.type("Ben, may I have the D in mud", "Ben, may I have the D in said")
        assert " ".join(t.transcript).count("D for door") == times
    assert "D for door" in spelling().type("spell mud", "spell mud")


def test_a_cue_word_in_a_secret_hand_is_still_given_to_the_table():
    t = spelling(
        words=WORDS[:3],
        hands=["all animals, mud d", "said d"],
        pile="",
        length=None,
        open_hands=False,
        refereed=True,
    )
    t.type("Ben, may I have the D in said")
    assert "D for door" in t.public


@pytest.mark.parametrize(
    ("t", "said", "unsaid"),
    [
        (lambda: Table("animals", "Ada,Ben"), "The lion counts as two", "please"),
        (lambda: Table("animals", "Ada,Ben", leave_out=["lion"]), "animal", "lion"),
        (spelling, "letter of its word", "animal"),
        (
            lambda: Table("happy-families", "Ada,Ben,Kit", length="part-one", manners="off"),
            "wins",
            "Part Two|please",
        ),
        (lambda: Table("happy-families", "Ada,Ben,Kit", rounds=True), "goes round", "turn is theirs"),
    ],
)
def test_the_rules_fit_the_game_in_play(t, said, unsaid):
    rules = t().type("explain the rules")
    assert said in rules
    assert not re.search(unsaid, rules)


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("what was the word", ("Ada", "said")),
        ("can you say it again", ("Ada", "said")),
        ("can you use it in a sentence", ("Ada", "said")),
        ("skip this one", ("Ben", "mud")),
        ("Ada is away today", ("Ben", "mud")),
        ("stop the test", None),
        ("that is enough", None),
    ],
)
def test_talk_during_a_test_is_no_mistake(line, then):
    t = spelling()
    t.type("test us")
    said = t.type(line)
    assert (asked(t) if "can you spell" in said else None) == then
    assert not word_list.as_text(t.evening.settings.words)


def test_a_child_who_says_aloud_that_she_is_stuck_is_helped_at_once():
    t = spelling()
    t.type("test us")
    assert "together" in t.say("i don't know")


def test_a_word_that_is_spelt_too_late_renames_nobody():
    t = spelling()
    t.type("test us", "stop", "b e l t")
    assert [*t.feed["hands"]] == ["Ada", "Ben"]


@pytest.mark.parametrize("line", ["what are the teams", "who is on which team", "who is on the red team"])
def test_the_teams_can_be_heard_again(line):
    t = Table("animals", refereed=False)
    t.type("24 children", "you deal", "short", "open hands")
    assert "Team Red is one to three" in t.type(line)


def test_a_list_that_is_shared_out_is_read_once():
    read = decks.reading_of("animals", "\n".join(WORDS))
    assert [len(read.account(shared_out)) for shared_out in (False, True)] == [2, 1]
    assert all(word in read.account(True)[0] for word in WORDS)


def test_skipping_neither_ends_a_round_nor_gives_the_word_away():
    t = spelling()
    t.type("test us")
    for _ in range(2):
        said = t.type("skip")
        assert "can you spell" in said
        assert "together" not in said


@pytest.mark.parametrize(
    "line",
    [
        *("well done Ada", "I'm not done", "don't stop, keep going", "stop talking at the back", "test us"),
        *("take your time", "excellent, next one", "oh I see", "are you ok", "I don't know if she heard"),
        *("shh", "be quiet", "stop it Jack", "that's enough, Ben"),
    ],
)
def test_what_a_teacher_says_to_the_class_is_neither_a_try_nor_a_command(line):
    t = spelling(words=WORDS[2:])
    t.type("test us", line, line)
    assert t.evening.settings.speed == Settings().speed
    assert "one right first time, out of one" in t.type("p o n d", "stop")
    assert not word_list.as_text(t.evening.settings.words)


def test_a_clue_is_the_next_letter_and_a_second_clue_is_the_word():
    t = spelling()
    assert "It begins S for sun. Can you finish it?" in t.type("test us", "can I have a clue")
    assert "Let's spell it together" in t.type("hint")


def test_a_word_that_the_host_has_just_spelt_is_not_tested_first():
    t = spelling()
    t.type("how do you spell said", "test us")
    assert asked(t) == ("Ada", "mud")
