"""A request in the same line as another, or as a move, an answer or the players' names."""

from dataclasses import replace

import pytest

from scripts.rigs.table import Table
from voicegame.games import moves as m
from voicegame.host.news import Quit
from voicegame.understand.heard import WRITTEN

HF = "happy-families"
HANDS = ["mr dip, mr chip", "mrs dip, mrs chip"]
ASK = "Ben, please may I have Mrs Dip"
MISS = "Kit, please may I have Mrs Dip"
both_ways = pytest.mark.parametrize("how", [Table.type, Table.say])


@pytest.mark.parametrize("line", ["be gentle with Ann and Ben", "gentle manners for Ben and Ann, please"])
@both_ways
def test_a_request_may_name_two_players(line, how):
    t = Table(HF, "Ann,Ben,Kit")
    how(t, line)
    assert t.evening.game.manners == {"Ann": "gentle", "Ben": "gentle", "Kit": "strict"}


@pytest.mark.parametrize(
    "line",
    [
        "slower and louder",
        "slower but louder",
        "slower, then louder",
        "slower, louder",
        "slower & louder",
        "Slow down. Speak up!",
        "host slower louder",
        "you're going too quickly, turn the volume up a bit",
        "could you slow down a little and turn the volume up a bit",
    ],
)
@pytest.mark.parametrize("table", [(), (HF, "Ann,Ben,Kit")], ids=["set-up", "play"])
def test_both_of_two_requests_are_met(line, table):
    t = Table(*table)
    t.type(line)
    assert (t.evening.settings.speed, t.evening.settings.volume) == (0.8, 1.4)


def test_a_second_request_waits_for_the_question_about_the_first():
    t = Table(HF, "Ann,Ben,Kit")
    assert t.say("natural voice and louder") == "Change my voice?"
    t.say("yes")
    assert (t.evening.settings.voice, t.evening.settings.volume) == ("piper", 1.4)


@pytest.mark.parametrize("first", [[], ["Ben, please may I have Miss Dip"]], ids=["dealt", "begun"])
@pytest.mark.parametrize("lines", [["{}"], ["~{}", "~yes"]], ids=["typed", "spoken"])
def test_several_families_are_left_out_at_once(first, lines):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    for line in (*first, *lines):
        line = line.format("leave out the bakers, the butchers and the grocers")
        said = t.say(line[1:]) if line[0] == "~" else t.type(line)
    assert not {"bun", "bones", "grits"} & {family.name for family in t.evening.game.families}
    assert (len(t.evening.game.families), said.count("Happy Families")) == (8, not first)


@pytest.mark.parametrize(
    "line",
    [
        "be gentle with Ann & Ben",
        "be gentle with Ann, Ben",
        "Ann and Ben are both four",
        "Ann, Ben and Kit are four",
    ],
)
def test_a_list_of_names_may_be_typed_in_any_way(line):
    t = Table(HF, "Ann,Ben,Kit")
    t.type(line)
    assert [name for name, kept in t.evening.game.manners.items() if kept == "gentle"] == [
        name for name in ("Ann", "Ben", "Kit") if name in line
    ]


def test_two_players_are_renamed_at_once():
    t = Table(HF, "Ann,Ben,Kit")
    t.type("rename Ben to Rob and Kit to Simon")
    assert t.evening.everyone == ["Ann", "Rob", "Simon"]


@both_ways
@pytest.mark.parametrize(
    "line", [f"{ASK}, and speak up", f"speak up, and {ASK}", "Ben, may I have Mrs Dip, and speak up please"]
)
def test_a_request_goes_with_an_ask_and_its_please_counts(line, how):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    how(t, line)
    assert "mrs dip" in t.hand("Ann")
    assert t.evening.settings.volume == 1.4


@pytest.mark.parametrize(("how", "turn"), [(Table.type, "Ben"), (Table.say, "Ann")])
def test_a_please_may_have_been_misheard_as_a_request_but_not_mistyped(how, turn):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    how(t, "Ben, may I have Mrs Dip and speak up")
    assert t.evening.game.turn == turn


def test_noise_after_an_ask_is_no_request():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    ask = "ben please may i have mrs dip and"
    t.hear((f"{ask} pause", 0.36), (f"{ask} louder", 0.32), (f"{ask} repeat", 0.32))
    assert "mrs dip" in t.hand("Ann")
    assert (t.evening.dialogue.paused, t.evening.settings.volume) == (False, 1)


def test_me_is_still_the_asker_once_the_turn_has_passed():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    said = t.type(f"{MISS} and read my cards")
    assert said.index("Not at home") < said.index("Ann, you have")
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.type(f"{MISS} and let the computer play for me")
    assert set(t.evening.game.computers) == {"Ann"}


def test_an_undo_comes_before_the_ask_that_replaces_it():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.type(MISS, f"undo, {ASK}")
    assert "mrs dip" in t.hand("Ann")


def test_a_request_is_met_though_the_line_before_it_is_refused():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.type("here you are, and pause")
    assert t.evening.dialogue.paused


@both_ways
def test_a_pause_shuts_out_nothing_in_its_own_line(how):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    said = how(t, "pause and what's the score and louder")
    assert ("in the pool" in said, t.evening.settings.volume, t.evening.dialogue.paused) == (True, 1.4, True)
    how(t, "carry on and slower")
    assert (t.evening.settings.speed, t.evening.dialogue.paused) == (0.8, False)


@pytest.mark.parametrize("line", ["undo, take that back", "no, undo", "take that back, undo that"])
def test_one_request_in_two_wordings_is_met_once(line):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    t.type(MISS, "Ben, please may I have Mr Dip", "Ben, please may I have Miss Dip")
    asks = sum(isinstance(move, m.Ask) for move in t.evening.playing.moves)
    t.type(line, "yes")
    assert sum(isinstance(move, m.Ask) for move in t.evening.playing.moves) == asks - 1 > 0


@pytest.mark.parametrize(
    "line", ["Ben is leaving, Mum", "Mum, Ben is leaving", "Ben is leaving and be gentle with Mum"]
)
def test_only_the_player_who_is_said_to_be_leaving_goes(line):
    t = Table(HF, "Ann,Ben,Kit,Mum")
    t.type(line)
    assert [*t.evening.game.gone] == ["Ben"]


def test_a_lead_up_or_a_farewell_is_no_request():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    assert "in the pool" in t.type("hang on, what's the score?")
    assert not t.evening.dialogue.paused
    t.type("Kit is leaving, goodnight")
    assert Quit() not in t.reply.news


@both_ways
@pytest.mark.parametrize("line", ["Ann and Ben and slower please", "slower please, and Ann and Ben"])
def test_a_request_goes_with_the_names(line, how):
    t = Table()
    said = how(t, "happy families and louder")
    assert said.count("Who is playing?") == 1
    assert "Two players: Ann and Ben" in how(t, line)
    assert (t.evening.settings.speed, t.evening.settings.volume) == (0.8, 1.4)


@pytest.mark.parametrize("rest", [". Cy is five.", ", and be gentle with Cy", ", but go easy on Cy"])
def test_a_name_that_is_mentioned_after_the_list_is_one_player(rest):
    t = Table()
    t.type("happy families", f"Mum, Cy and Ella{rest}")
    assert t.evening.plan.players == ["Mum", "Cy", "Ella"]
    assert t.evening.settings.manners == {"cy": "gentle"}


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("manners off", ["off", "off", "off"]),
        ("be gentle with Ann and Kit", ["gentle", "strict", "gentle"]),
        ("be gentle with the baby", ["strict", "strict", "strict"]),
    ],
)
def test_manners_may_be_chosen_before_the_deal(line, levels):
    t = Table()
    t.type("happy families", line, "Ann, Ben and Kit", "real cards", "full and slower", "the same")
    assert t.evening.game.manners == dict(zip(["Ann", "Ben", "Kit"], levels, strict=True))
    assert t.evening.settings.speed == 0.8


@pytest.mark.parametrize("rest", ["in your hand", "and hang on", "and hurry up"])
def test_words_to_the_player_who_is_asked_are_no_request(rest):
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    said = t.say(f"{ASK} {rest}")
    assert ("you have" in said, t.evening.dialogue.paused, t.evening.settings.speed) == (False, False, 1)
    assert "Mrs Dip" in said


def test_a_plain_question_is_not_taken_for_a_new_name():
    t = Table(HF, "Ann,Ben,Kit", HANDS)
    sound = replace(WRITTEN, afresh=(("i mean dwight", 1.0),))
    assert "Dip" in t.hear(("what do i need", 0.9), ("what do i mean", 0.1), sound=sound)
    assert (t.evening.everyone, t.evening.dialogue.question) == (["Ann", "Ben", "Kit"], None)


@pytest.mark.parametrize(("request_", "volume"), [("host speak up", 1.4), ("speak up", 1)])
def test_with_real_cards_a_request_beside_an_ask_must_be_said_to_the_host(request_, volume):
    t = Table(HF, "Ann,Ben,Kit", real=True)
    t.type("Ann starts")
    t.say(f"{ASK} and {request_}")
    assert t.evening.game.asked.target == "Ben"
    assert t.evening.settings.volume == volume


@pytest.mark.parametrize(
    "part", ["my hand, score,", "be gentle with Ann and Ben and", "the butchers, the grocers,"]
)
def test_the_ways_to_cut_a_line_do_not_multiply(part):
    parser = Table(HF, "Ann,Ben,Kit").evening.parser
    before = parser.parse.cache_info().misses
    line = f"host leave out the bakers, {part} {part} {part} {part} {part} {part}".split()[:23]
    parser.parse(" ".join([*line, "rhubarb"]))
    assert parser.parse.cache_info().misses - before < 100


def test_each_piece_of_a_line_is_searched_for_key_words_only_a_few_times():
    t = Table(HF, "Ann,Ben,Kit")
    before = t.evening.parser.find.cache_info()
    t.type("rhubarb, custard, " * 6)
    after = t.evening.parser.find.cache_info()
    assert 0 < after.hits + after.misses - before.hits - before.misses < 100


def test_the_rest_of_a_line_may_name_a_family_that_it_has_just_left_out():
    t = Table(HF, "Ann,Ben,Kit")
    assert "in the pool" in t.type("leave out the bakers, and do I have Mr Bun, and what's the score")
    assert "bun" not in t.evening.game.pack


def test_the_voice_goes_back_to_normal():
    t = Table(HF, "Ann,Ben,Kit")
    t.type("as slowly as you can and max volume", "normal speed and normal volume")
    assert (t.evening.settings.speed, t.evening.settings.volume) == (1, 1)
