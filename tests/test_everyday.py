"""Everyday wordings: answers among other words, commands by key words, offers, and withdrawing an ask."""

import re
from pathlib import Path

import pytest

from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from scripts.rigs.wordings import ASK, outcome, read_cases, state, table_at
from voicegame.games.catalogue import GAMES
from voicegame.host.moment import Moment
from voicegame.host.news import Quit
from voicegame.language.parser import Parser
from voicegame.packs.decks import built_in
from voicegame.understand.heard import Sound

WORDINGS = Path(__file__).with_name("wordings")
ORDINARY = read_cases(WORDINGS / "ordinary.tsv")
VARIED = read_cases(WORDINGS / "varied.tsv")


@pytest.mark.parametrize("case", ORDINARY, ids=lambda case: case.said)
def test_ordinary_wordings(case):
    assert outcome(case, Table.type) in ("right", "offered")


@pytest.mark.parametrize("moment", dict.fromkeys(case.moment for case in VARIED))
def test_no_wording_changes_the_game_wrongly(moment):
    """Of the commands, only the talk that looks like one. scripts/bench/wordings.py can try them all."""
    cases = [
        x for x in VARIED if x.moment == moment and not (x.means and moment in ("move", "familou", "over"))
    ]
    assert [case.said for case in cases if outcome(case, Table.type) == "wrong"] == []


@pytest.mark.parametrize("game", [*GAMES, "set-up"])
def test_every_key_stands_for_a_line_that_is_understood(game):
    pack = built_in(game if game in GAMES else "animals")
    parser, card = Parser(game, pack, {"Ada": ()}), pack.cards[-1]
    fill = {
        "name": "Ada",
        "number": "two",
        "game": "familou",
        "topic": "part two",
        "card": pack.name(card),
        **card._asdict(),
    }
    tables = [parser.tables.keys, *parser.tables.answers.values()]
    plains = [re.sub(r"\{(.*?)\}", lambda x: fill[x[1]], plain) for keys in tables for plain in keys if plain]
    assert len(plains) > 30
    sayable = [plain for plain in plains if game in GAMES or fill["card"] not in plain]  # set-up has no cards
    assert [plain for plain in sayable if parser.parse(plain).kind == "none"] == []
    assert set(parser.tables.answers) <= {moment.in_feed for moment in Moment}


def test_a_likely_guess_is_offered():
    t = table_at("move")
    assert t.type("you talk too fast for the children") == "Shall I slow down?"
    assert t.evening.settings.speed == 1
    t.type("yes I think so")
    assert t.evening.settings.speed < 1


def test_an_offer_binds_nobody():
    t = table_at("move")
    t.type("Please may I have Miss Dip", "score", "Tom", "thanks", "you talk too fast for the children")
    t.type("my cards")
    assert t.state == ("Ada", "move")
    t.type("you talk too fast for the children", "Tom, please may I have Master Soot")
    assert "master soot" in t.hand("Ada")
    assert t.evening.settings.speed == 1


def test_nothing_is_offered_while_yes_has_a_meaning():
    t = table_at("answer")
    t.type("you talk too fast for the children")
    assert t.state == ("Ada", "answer")


def test_a_loosely_put_end_is_checked_even_when_typed():
    t = table_at("move")
    assert t.type("we've had enough of this game").endswith("?")
    t.type("no")
    assert t.state == ("Ada", "move")


@pytest.mark.parametrize("moment", ["move", "familou"])
@pytest.mark.parametrize("line", ["hang on a minute", "keep your voice down", "hold on", "you talk too much"])
def test_among_several_a_loose_command_needs_the_hosts_attention(moment, line):
    t = table_at(moment)
    before = state(t)
    assert t.say(line) == t.say(f"Tom {line}") == t.say(f"the host said {line}") == ""
    assert state(t) == before
    for words, sound in (
        (f"host {line}", Sound()),
        (f"{line} please host", Sound()),
        (line, Sound(over_host=True)),
    ):
        t = table_at(moment)
        t.hear((words, 1.0), sound=sound)
        assert state(t) != before


def test_alone_there_is_nobody_else_to_say_it_to():
    t = Table("happy-families", "Ada")
    t.say("hang on a minute")
    assert t.feed["awaits"] == "paused"
    t.say("right I'm ready")
    assert t.feed["awaits"] == "move"


@pytest.mark.parametrize("utter", [Table.type, Table.say])
@pytest.mark.parametrize("line", ["never mind", "cancel", "oh forget it", "no scratch that"])
def test_a_waiting_ask_is_withdrawn(utter, line):
    t = table_at("answer")
    assert "withdrawn" in utter(t, line)
    assert t.state == ("Ada", "move")
    assert t.evening.playing.moves == []


@pytest.mark.parametrize("utter", [Table.type, Table.say])
@pytest.mark.parametrize("real", [True, False])
def test_an_ask_that_ends_never_mind_is_not_played(utter, real):
    t = Table("happy-families", "Ada,Tom,Leo", real=real)
    utter(t, f"{ASK} oh never mind")
    assert t.evening.playing.moves == []


def test_never_mind_may_lead_to_another_card_or_still_mean_no():
    t = table_at("move")
    t.type("Tom, please may I have Miss Bun, never mind, Miss Dip")
    assert "miss dip" in t.hand("Ada")
    for moment, awaits in (("claim", "move"), ("yes-no", "move")):
        t = table_at(moment)
        t.type("never mind")
        assert t.feed["awaits"] == awaits
        assert "mrs bun" in t.hand("Ada")


@pytest.mark.parametrize("utter", [Table.type, Table.say])
def test_a_surname_with_another_familys_trade_is_asked_about(utter):
    t = table_at("move")
    said = utter(t, "Tom please may I have Mrs Soot the baker's wife")
    assert "sweep" in said.lower()
    assert "baker" in said
    utter(t, "I meant the sweep")
    assert "mrs soot" in t.hand("Ada")


def test_a_title_with_anothers_kin_is_asked_about():
    t = table_at("move")
    assert t.type("Tom, please may I have Master Soot the sweep's wife") == "Master or Mrs?"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "line", "awaits"),
    [
        ("move", "Host, hang on a minute", "paused"),
        ("move", "Hang on a minute", "move"),
        ("move", "Tom, please pick up Master Soot", "move"),
        ("yes-no", "I don't see why not", None),
        ("answer", "You can have her", "thanks"),
        ("cards", "We haven't got any cards", "number"),
    ],
)
def test_by_ear(hearer, moment, line, awaits):
    t = table_at(moment)
    hearer.say(t, line, "slt")
    assert hearer.heard
    assert t.feed["awaits"] == awaits


@pytest.fixture(scope="module")
def hearer():
    return Hearer()


def test_a_goodbye_to_one_player_does_not_end_the_evening():
    t = table_at("move")
    t.type("bye Tom")
    assert Quit() not in t.reply.news


@pytest.mark.parametrize("moment", ["answer", "yes-no"])
def test_why_is_still_answered_while_a_question_waits(moment):
    t = table_at(moment)
    t.type("why")
    assert not t.evening.used["refuse.nonsense"]


@pytest.mark.parametrize("line", ["I like Mrs Dip", "I love Mrs Dip", "I really like Mrs Dip, Ben"])
def test_liking_a_card_is_not_asking_for_it(line):
    t = Table("happy-families", "Alice,Ben", ["mr dip", "mrs dip"])
    before = t.position
    t.type(line)
    t.say(line)
    assert t.position == before
    t.type("I would really like Mrs Dip please")
    assert "mrs dip" in t.hand("Alice")


@pytest.mark.parametrize("line", ["slow down Kit", "speak up Kit", "Kit, too loud"])
def test_words_to_a_player_do_not_change_the_hosts_voice(line):
    t = Table("familou", "Zoe,Kit")
    before = t.evening.settings
    t.type(line)
    t.say(line.lower().replace(",", ""))
    assert t.evening.settings == before
