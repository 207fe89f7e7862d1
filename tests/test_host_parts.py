"""The host's own mechanisms: declared questions, notes, and news that is worded once."""

from dataclasses import dataclass

import pytest

from scripts.rigs.table import Table
from voicegame.host.dialogue import Question
from voicegame.host.evening import GameNote
from voicegame.host.moment import Moment
from voicegame.host.news import Moved, Say
from voicegame.host.views import phone
from voicegame.language import tables
from voicegame.language.intents import Kind

HANDS = ["mr bun, mr dip", "mrs bun, mrs dip"]


@pytest.fixture
def t():
    return Table("happy-families", "Ann,Ben,Kit", HANDS)


def asked(t, **declared):
    answers = []
    question = Question(
        Say("ask.who-leaves"),
        Moment.NAME,
        on={Kind.NAME: lambda said: answers.append(said.intent.name)},
        no=t.evening.never_mind,
        **declared,
    )
    t.host.react(lambda evening: evening.dialogue.ask(question))
    return answers


def test_a_question_is_asked_again_after_a_query_and_takes_only_its_answers(t):
    answers = asked(t)
    assert t.type("whose turn is it").endswith(t.evening.wording.sentence("ask.who-leaves"))
    t.type("three", "Kit", "Ben")
    assert answers == ["Kit"]


def test_silence_is_a_no_unless_the_question_says_otherwise(t):
    asked(t, wait=3)
    assert t.host.patience == 3
    assert t.wait().startswith("Very well.")
    asked(t, wait=3, silence=lambda: t.evening.say("evening.carry-on"))
    assert t.wait() == "On we go."


def test_a_question_carries_its_choices_and_its_explanation(t):
    answers = asked(t, choices=["Ben", "Kit"], explanation=Say("help.which"))
    assert [button["label"] for button in phone.page(t.evening, "Ann", 0)["buttons"]] == ["Ben", "Kit"]
    assert t.type("what can I say").startswith("Name the one you mean")
    t.touch("Ann", "Kit")
    assert answers == ["Kit"]


@dataclass(frozen=True)
class ForTheGame(GameNote):
    pass


@dataclass(frozen=True)
class ForTheEvening:
    pass


@pytest.mark.parametrize(("line", "kept"), [("score", True), ("undo", False), ("play again", False)])
def test_a_note_about_the_game_goes_with_the_game(t, line, kept):
    t.type("Ben, please may I have Miss Bun")
    for note in (ForTheGame(), ForTheEvening()):
        t.evening.note(note)
    t.type(line)
    assert (t.evening.recall(ForTheGame) is not None, t.evening.recall(ForTheEvening)) == (
        kept,
        ForTheEvening(),
    )


def test_a_withdrawn_reply_leaves_no_note(t):
    restore = t.host.checkpoint()
    for note in (ForTheGame(), ForTheEvening()):
        t.evening.note(note)
    restore()
    assert t.evening.recall(ForTheGame) is t.evening.recall(ForTheEvening) is None


def test_a_reply_says_what_happened_as_well_as_the_words(t):
    t.type("Ben, please may I have Miss Bun")
    [moved] = [news for news in t.reply.news if isinstance(news, Moved)]
    assert [type(event).__name__ for event in moved.step.events] == ["Asked", "Missed"]


@pytest.mark.parametrize("choice", [{}, {"screen": True}, {"phones": True}])
def test_a_line_may_be_shorter_where_the_cards_are_shown(monkeypatch, choice):
    monkeypatch.setitem(tables.lines("happy-families"), "event.Missed@shown", ["No."])
    t = Table("happy-families", "Ann,Ben,Kit", HANDS, **choice)
    assert t.type("Ben, please may I have Miss Bun").startswith("No." if choice else "Not at home.")


@pytest.mark.parametrize("line", ["what do I do", "what now?", "what do we do next"])
def test_a_player_who_asks_what_to_do_hears_the_next_step_and_no_list_of_commands(t, line):
    assert "Name a player and a card" in (answer := t.type(line))
    assert "undo" not in answer
    assert "undo" in t.type("what can I say")


@pytest.mark.parametrize("game", ["happy-families", "animals"])
def test_what_a_player_can_do_with_real_cards_is_answered_with_the_rule(game):
    assert "hold part of" in Table(game, "Ann,Ben,Kit", real=True).type("what can Ben do?")
