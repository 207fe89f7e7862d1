"""A newcomer's questions, and how few answers a first game takes."""

from dataclasses import replace

import pytest

from scripts.rigs.table import Table
from voicegame.host.news import OpenWindow
from voicegame.host.table.settings import Settings
from voicegame.host.views import phone, screen, window
from voicegame.host.views.captions import Captions

TO = {
    "game": [],
    "cards": ["happy families", "Ann, Ben and Kit"],
    "bots": ["happy families", "Ann, Ben and Kit", "you deal"],
    "length": ["happy families", "Ann, Ben and Kit", "you deal", "none"],
    "channel": ["happy families", "Ann, Ben and Kit", "you deal", "none", "short"],
}


def at(question, **choices):
    t = Table(refereed=False, **choices)
    for line in TO[question]:
        t.type(line)
    return t


@pytest.mark.parametrize(
    ("question", "line", "told"),
    [
        ("game", "What is Familou?", "before the wolf"),
        ("game", "what's happy families", "please and thank you"),
        ("game", "Tell me about the animals game", "spell"),
        ("game", "Is Familou hard?", "before the wolf"),
        ("game", "How do you play Animals?", "letters"),
        ("game", "can a four year old play animals", "learning to spell"),
        ("game", "who is the wolf game for", "from about five"),
        ("game", "which is best for a five year old?", "I'd choose Familou"),
        ("game", "What would suit a nine year old?", "I'd choose Happy Families"),
        ("game", "which one do you recommend", "easiest start"),
        ("game", "what's the difference?", "Name one of the games"),
        ("game", "do we need our own pack?", "need no pack"),
        ("game", "how many can play?", "Up to eight"),
        ("game", "how long does happy families take?", "ten minutes"),
        ("game", "do I have to say please?", "lose your turn"),
        ("cards", "what's the difference?", "if you have a pack"),
        ("channel", "will everyone hear my cards with open hands?", "nothing is secret"),
        ("cards", "what are real cards?", "your own pack"),
        ("cards", "What does you deal mean?", "need no pack"),
        ("cards", "do we need real cards?", "your own pack"),
        ("cards", "what families are there?", "Bun, Grits"),
        ("bots", "what is a computer player?", "never looks"),
        ("bots", "why would I want two?", "never look"),
        ("length", "what is a short game", "fewer families"),
        ("length", "How long is the full game?", "fewer families"),
        ("length", "what's part one?", "single cards"),
        ("channel", "What is open hands?", "nothing is secret"),
        ("channel", "how do phones work", "same Wi-Fi"),
        ("channel", "what do you mean by one team?", "shares one hand"),
        ("channel", "what does that mean?", "everyone hears it"),
    ],
)
def test_a_question_is_answered_and_never_taken_as_a_choice(question, line, told):
    t = at(question)
    plan, asked = t.evening.plan, t.evening.dialogue.question
    said = t.type(line)
    assert told in said
    assert (t.evening.plan, t.evening.dialogue.question) == (plan, asked)
    assert said.endswith(screen.scene(t.evening)["question"])


@pytest.mark.parametrize("line", ["how about Familou?", "what about the wolf game", "can we play Familou?"])
def test_a_choice_may_still_be_put_as_a_question(line):
    t = at("game")
    t.type(line)
    assert t.evening.plan.game == "familou"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("what are the counters for?", "three counters in a pool"),
        ("why do we have counters", "three counters in a pool"),
        ("how does part two work?", "whole families"),
        ("what happens in part two", "whole families"),
        ("what families are there?", "the Buns"),
        ("what is Familou?", "before the wolf"),
    ],
)
def test_questions_in_play(line, told):
    t = Table("happy-families", "Ann,Ben,Kit")
    before = t.position
    assert told in t.type(line)
    assert t.position == before


def test_two_ages_are_taken_in_set_up_and_in_play():
    for t in (at("game"), Table("familou"), at("cards"), Table("happy-families", "Ann,Ben,Kit")):
        said = t.type("Ann is only five and Ben is eight")
        assert ("Ann" in said, "Ben" in said, t.evening.settings.unhurried) == (True, True, ["ann"])


@pytest.mark.parametrize("line", ["Max is only five and Ella is eight", "Max is 5, Ella is 8"])
def test_ages_are_never_taken_for_a_new_list_of_players(line):
    t = at("cards")
    t.type(line)
    assert (t.evening.everyone, t.evening.settings.unhurried) == (["Ann", "Ben", "Kit"], ["max"])


def test_an_age_that_is_given_first_holds_for_the_game():
    t = at("game")
    t.type("Ann is five", *TO["channel"], "open hands")
    assert t.evening.game.manners == {"Ann": "gentle", "Ben": "strict", "Kit": "strict"}


def test_what_now_says_what_to_do_and_does_not_repeat_the_opening():
    said = Table("happy-families", "Ann,Ben,Kit").type("what now?")
    assert ("Name a player" in said, "counters" in said) == (True, False)


def test_a_line_that_is_not_understood_is_told_what_would_work():
    assert "Say “full” for the whole pack" in at("length").type("bananas")
    assert "Like this: " in Table("happy-families", "Ann,Ben,Kit", open_hands=True).type("bananas")


def test_only_a_first_game_is_offered_a_lesson():
    first = at("channel")
    assert "short lesson" in first.type("open hands")
    assert "short lesson" not in Table(settings=first.evening.settings).type("yes")


@pytest.mark.parametrize("game", ["happy families", "familou", "animals"])
@pytest.mark.parametrize("names", ["alice and ben", "alice ben and sarah"])
@pytest.mark.parametrize("cards", ["you deal", "real cards"])
def test_at_the_screen_a_first_game_takes_four_spoken_answers_and_the_next_evening_one(game, names, cards):
    t = Table(refereed=False, window=True, offer_voice=True)
    t.say(game, names, "yes", cards)
    assert t.evening.match
    again = Table(refereed=False, window=True, offer_voice=True, settings=t.evening.settings)
    again.say("yes")
    assert again.evening.playing.setup == t.evening.playing.setup


def test_nothing_is_opened_unasked_because_the_last_table_peeked():
    t = Table(refereed=False, window=True)
    t.type("happy families", "Ann, Ben and Kit", "look away")
    plain = Table(refereed=False, display=True, settings=replace(t.evening.settings, window_declined=True))
    assert "How shall we keep hands secret" in plain.type("yes")
    assert OpenWindow() not in plain.reply.news
    plain.type("look away")
    assert OpenWindow() in plain.reply.news


def test_the_screen_is_offered_where_there_is_a_display_until_it_is_declined():
    assert "this screen" not in Table().opening
    t = Table(display=True)
    assert "this screen" in t.opening
    assert "Which game" in t.type("yes")
    assert OpenWindow() in t.reply.news
    t = Table(display=True)
    t.type("no")
    assert "this screen" not in Table(display=True, settings=t.evening.settings).opening


@pytest.mark.parametrize("line", ["show the cards", "can we see the cards?", "are there any pictures"])
def test_the_screen_may_be_asked_for_at_any_time(line):
    for t in (at("game"), at("length"), Table("familou", "Ann,Ben")):
        t.type(line)
        assert OpenWindow() in t.reply.news


@pytest.mark.parametrize("question", TO)
def test_every_answer_in_set_up_has_a_picture_and_works(question):
    buttons = window.page(at(question, display=False).evening, 0, None)["buttons"]
    assert len(buttons) > 1
    for button in buttons:
        assert button["sign"] or button["picture"] or button["robots"] is not None
        t = at(question)
        asked = t.host.prompt
        t.type(button["text"])
        assert t.host.prompt != asked, button


def test_five_people_fill_all_four_seats_of_familou():
    t = Table("familou")
    t.type("Ann, Ben, Kit, Dot and Eve", "you deal", "short")
    assert [len(t.evening.game.sitting(seat)) for seat in t.evening.game.seats] == [2, 1, 1, 1]


def test_a_chosen_face_is_worn():
    t = Table("familou", "Ann,Ben", settings=Settings(faces={"ann": 5, "ben": 0}))
    assert screen.faces(t.evening) == {"Ann": "face-5", "Ben": "face-0"}


def shown(t, *lines):
    captions = Captions(t.evening)
    for line in lines:
        line() if callable(line) else t.type(line)
        captions.note(t.reply)
    return str(captions.page(captions.scene())).lower()


def test_undoing_a_refused_ask_does_not_name_its_card():
    t = Table(
        "animals", "Ada,Ben,Kit", ["all animals, cow c", "dog o", "cat c"], "", refereed=False, phones=True
    )
    assert "cow" not in shown(t, "Ben, may I have the cow's C", "undo")
    assert t.public.startswith("Taken back.")


def test_an_ask_that_is_being_checked_is_not_captioned():
    t = Table("happy-families", "Ada,Ben,Kit", ["mr dip", "mrs dip"], refereed=False, phones=True)
    doubtful = [("ben please may i have mr chip", 0.55), ("ben please may i have mr tape", 0.45)]
    page = shown(t, lambda: t.hear(*doubtful))
    assert t.evening.dialogue.question
    assert "checking what was said" in page
    assert "mr chip" not in page
    assert "carpenter" not in page


def test_a_caption_has_the_askers_own_words():
    t = Table("animals", "Ada,Ben,Kit", ["all animals, dog o", "dog d"], "", refereed=False, phones=True)
    assert "ben, may i have the dog's d?" in shown(t, "Ben, may I have the dog's D?")


def test_a_word_is_not_shown_while_it_is_being_spelt():
    hands = ["all animals, dog picture, dog o, dog g, cat c", "dog d, cat a"]
    t = Table("animals", "Ada,Ben", hands, "", spelling=True, refereed=False, open_hands=True)
    page = shown(t, "Ben, may I have the dog's D")
    assert t.feed["awaits"] == "spelling"
    assert "dog" not in page


def test_a_phone_can_undo_pause_and_finish_but_is_asked_first():
    t = Table("familou", "Ada,Ben", phones=True, refereed=False)
    more = [x["text"] for x in phone.page(t.evening, "Ben", t.host.prompt)["more"]]
    assert {"Undo", "Pause", "Finish the game"} <= {*more}
    t.touch("Ben", "Finish the game")
    assert not t.feed["over"]
    t.touch("Ben", "Yes")
    assert t.feed["over"]


def test_a_change_of_mind_in_set_up_takes_the_second_choice():
    t = at("game")
    t.type("Familou, no wait, happy families")
    assert "Three players: Leo, Ada and Mum." in t.type("Leo, Ada and Dad, no I mean Mum")
    t.type("you deal, no wait, real cards")
    assert (t.evening.plan.game, t.evening.plan.real) == ("happy-families", True)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "she's cheating",
            "overruled",
            "that's not fair",
            "Can Granny join in later?",
            "Does Dad have to play?",
        ),
        *("is it ok if Grandpa just watches", "can Mum and Dad share", "tell me how it works first"),
    ],
)
def test_a_protest_or_a_question_is_not_seated(line):
    t = at("game")
    assert t.type("happy families", line).endswith("Give the names in seating order.")


@pytest.mark.parametrize("line", ["Can Leo and Ada play?", "can we have Leo and Ada", "Will and Ada"])
def test_names_may_still_be_offered_in_a_question(line):
    assert "Two players" in at("game").type("happy families", line)
