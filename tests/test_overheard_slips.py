"""Real cards, spoken: the missing pleases and false denials that are ruled on, and those that are let go."""

import pytest

from tests.overheard import table, take
from voicegame.understand.heard import Sound


@pytest.mark.parametrize(("then", "turn"), [([], "Ada"), (["here you are", "thank you"], "Leo")])
def test_a_sure_breach_is_ruled_on_and_then_the_table_is_followed(then, turn):
    t = table()
    assert t.say("ada give me mr dip") == "I heard no please! Your turn, Ada."
    for line in then:
        t.say(line)
    assert t.state == (turn, "move")


@pytest.mark.parametrize(
    ("guesses", "sound"),
    [
        ([("ada may i have mr dip", 0.99), ("ada may i have mr dip please", 0.01)], Sound()),
        ([("ada [unk] may i have mr dip", 1.0)], Sound()),
        ([("ada may i have mr dip", 1.0)], Sound(clipped=True)),
        ([("ada may i have mr dip", 1.0)], Sound(waited=0.7)),
        ([("ada may i have mr dip", 1.0)], Sound(clearness=17)),
        ([("ada may i have mr dip", 1.0)], Sound(pause=0.4)),
        ([("ada may i have mr dip", 1.0)], Sound(waited=0.6, then="i'm sure mum took miss bun")),
    ],
)
def test_a_please_that_may_have_been_said_is_not_ruled_on(guesses, sound):
    t = table()
    assert t.hear(*guesses, sound=sound) == ""
    assert t.state == ("Leo", "answer")


@pytest.mark.parametrize(
    ("line", "sound", "ruled"),
    [
        ("ada while have mr dip", Sound(), True),
        ("ada can i get mr dip like", Sound(), False),
        ("ada have you got have mr dip", Sound(), True),
        ("can i get mr dip", Sound(waited=1.3, then="oh what a"), True),
        ("ada can i get mr dip somebody must be", Sound(), False),
        ("ada can i get mr dip twenty miss", Sound(), False),
        ("mr dip ada", Sound(pause=0.9), False),
        ("may i have mr dip", Sound(clearness=26, gaps=0.4), False),
        ("i have you are ada have mr dip thank you", Sound(), False),
        ("ada can i have er mr dip nah see much at miss chip", Sound(gaps=1.5), False),
        ("chip's ada", Sound(), False),
        ("ada i'll have mr dip", Sound(waited=1.3, clearness=20, then="less"), False),
    ],
)
def test_a_slurred_word_or_two_hide_no_please_but_talk_or_a_gap_may(line, sound, ruled):
    t = table()
    t.say("ada please may i have mrs dip", "here you are", "thank you")
    assert ("no please" in t.hear((line, 1.0), sound=sound)) is ruled


def test_an_ask_that_is_said_again_keeps_its_please():
    t = table()
    t.say("ada please may i have mr dip")
    assert "no please" not in t.hear(("ada may i have mr dip", 1.0), sound=Sound(pause=1.6))


def test_an_appeal_reverses_a_ruling_that_was_overheard():
    t = table()
    t.hear(("ada give me mr dip", 1.0), sound=Sound(clearness=22))
    assert "Did the table hear" in t.say("i did say please")
    assert "pardon" in t.say("yes")
    assert t.state == ("Leo", "answer")


@pytest.mark.parametrize(("clearness", "ruled"), [(27, False), (55, True)])
def test_in_a_noisy_room_a_quick_answer_may_cover_a_closing_please(clearness, ruled):
    sound = Sound(waited=0.3, clearness=clearness, then="nope")
    assert ("no please" in table().hear(("ada give me mr dip", 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(
    ("sound", "ruled"),
    [
        (Sound(waited=0.0, clipped=True, then="here you go"), True),
        (Sound(waited=0.0, clipped=True, then="here you go", missed=True), False),
        (Sound(waited=0.0, clipped=True, then="is son"), False),
        (Sound(waited=0.0, clipped=True, then="nope", clearness=27), False),
    ],
)
def test_an_answer_that_cuts_in_ends_an_ask_only_if_all_of_both_were_heard_well(sound, ruled):
    assert ("no please" in table().hear(("ada may i have mr dip", 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(("line", "ruled"), [("ada give me mr dip", False), ("mum give me mr chip", True)])
def test_a_please_covers_the_same_ask_said_again_but_not_the_next_after_an_unheard_answer(line, ruled):
    t = table()
    t.say("ada please may i have mr dip")
    assert ("no please" in t.hear((line, 1.0), sound=Sound(2.0, pause=2.0))) is ruled


def test_a_player_whose_turn_it_did_not_seem_to_be_is_not_named():
    t = table()
    t.say("ada please may i have mr dip", "not at home")
    said = t.hear(("ada give me mr chip", 1.0), sound=Sound(2.0))
    assert said == "I heard no please!"


def test_what_may_be_a_garbled_name_does_not_end_an_ask():
    assert table().hear(("give me mr dip", 1.0), sound=Sound(waited=0.4, then="an")) == ""
    assert "no please" in table().hear(("give me mr dip", 1.0), sound=Sound(waited=0.4, then="nope"))


def denied(first):
    t = table()
    t.hear(*first)
    t.say("here you are", "thank you", "mum please may i have mr chip", "not at home")
    return t, t.say("leo please may i have mr soot", "not at home")


@pytest.mark.parametrize(
    ("then", "state"),
    [
        (["ada please may i have mr dip"], ("Leo", "answer")),
        (["oh here you are"], ("Mum", "thanks")),
        (["no"], ("Leo", "move")),
    ],
)
def test_a_false_denial_is_queried_once_and_the_table_decides(then, state):
    t, said = denied([("ada please may i have mr soot", 1.0)])
    assert said.startswith("Leo, would you look again?")
    assert "?" not in t.say(*then)
    assert t.state == state


def test_a_denial_is_not_queried_if_the_hand_over_was_in_doubt():
    _, said = denied([("ada please may i have mr soot", 0.6), ("ada please may i have mrs soot", 0.4)])
    assert "?" not in said


def test_a_late_please_may_be_hidden_under_a_bare_no():
    assert "please" not in table().hear(("ada i want mr dip no", 1.0), sound=Sound(waited=0.3))


@pytest.mark.parametrize(
    ("heard", "sound", "ruled"),
    [
        ("ada have you got master bones i'm sure ada took mrs dose", Sound(gaps=0.1), False),
        ("ada have you got mr dip yes the dog wants his dinner", Sound(gaps=0.1), False),
        ("ada have you got mr dip", Sound(waited=0.1, then="no that's miss bun"), False),
        ("ada have you got mr dip yes the dog wants his dinner", Sound(gaps=0.9), True),
        ("ada have you got mr dip nope", Sound(gaps=0.1), True),
    ],
)
def test_talk_that_runs_on_from_an_ask_may_cover_its_please_though_it_has_a_yes_or_no(heard, sound, ruled):
    t = table()
    take(t, "mum", "mr chip")
    assert ("no please" in t.hear((heard, 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(
    ("heard", "ruled"),
    [
        ("ada i have mr dip", True),
        ("ada oh have mr dip", True),
        ("ada he's have mr dip", False),
        ("ada [unk] have mr dip", False),
    ],
)
def test_a_slurred_ask_is_ruled_on_unless_the_slur_may_be_a_please(heard, ruled):
    t = table()
    take(t, "mum", "mr chip")
    assert ("no please" in t.hear((heard, 1.0), sound=Sound(2.0))) == ruled


@pytest.mark.parametrize(
    ("then", "waited", "ruled"),
    [
        ("harry you are", 0.3, True),
        ("peas you are", 0.3, False),
        ("whose turn is it", 0.4, False),
        ("what's the score", 0.4, False),
        ("have you got enough light there", 0.5, False),
        ("the dog is not allowed on chairs", 0.5, False),
        ("can i have mrs dip", 0.5, False),
        ("can i have mrs dip", 1.3, True),
        ("whose turn is it", 1.3, True),
        ("i'm sure mum took miss bun", 1.3, True),
        ("police i'm sure mum took miss bun", 1.3, False),
    ],
)
def test_a_garbled_answer_or_later_talk_ends_an_ask_unless_it_may_be_or_cover_a_please(then, waited, ruled):
    sound = Sound(waited=waited, then=then)
    assert ("no please" in table().hear(("ada give me mr dip", 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(("um", "ruled"), [("home", True), ("him", True), ("peas", False), ("[unk]", False)])
def test_a_hesitation_that_is_read_as_a_word_hides_no_please(um, ruled):
    t = table()
    take(t, "mum", "mr chip")
    assert ("no please" in t.hear((f"ada can i have {um} mr dip", 1.0), sound=Sound(2.0))) is ruled


def test_an_ask_that_was_most_likely_no_words_at_all_is_not_ruled_on():
    assert table().hear(("", 0.6), ("ada give me mr dip", 0.4)) == ""


@pytest.mark.parametrize(
    ("line", "ruled"),
    [
        ("can i get mr dip ada", True),
        ("can i get mr dip ada i ada", False),
        ("have you got mr dip let's mrs ada doctor", False),
    ],
)
def test_a_second_name_or_card_in_an_ask_may_be_a_please_that_was_talked_over(line, ruled):
    t = table()
    t.say("ada please may i have mrs dip", "here you are", "thank you")
    assert ("no please" in t.hear((line, 1.0), sound=Sound())) is ruled


@pytest.mark.parametrize(
    ("line", "answered"),
    [("you're cheating leo", True), ("you're cheating mum", False), ("host mum's cheating", True)],
)
def test_accusing_somebody_else_is_no_dispute_of_a_ruling(line, answered):
    t = table()
    assert "no please" in t.say("ada give me mr dip")
    assert bool(t.say(line)) is answered


@pytest.mark.parametrize(("line", "ruled"), [("i want mrs dip", True), ("afraid i want mrs dip", False)])
def test_talk_that_names_nobody_and_is_read_as_an_ask_is_not_ruled_on(line, ruled):
    t = table()
    t.say("ada please may i have mr dip", "here you are", "thank you")
    assert ("no please" in t.hear((line, 1.0), sound=Sound())) is ruled


@pytest.mark.parametrize(
    ("line", "ruled"),
    [
        ("can i ask ada for mr soot", False),
        ("ada give mr soot back", False),
        ("give ada mr soot", False),
        ("ask ada for mr soot", False),
        ("ada can i ask you for mr soot", True),
    ],
)
def test_words_that_have_only_the_shape_of_an_ask_are_not_ruled_on(line, ruled):
    assert ("no please" in table().say(line)) is ruled


def test_a_refusal_that_the_fresh_look_takes_for_a_yes_is_put_right_by_the_next_ask():
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("nah", 0.6), ("nah [unk]", 0.4), sound=Sound(0.5, afresh=[("yeah", 1.0)]))
    t.say("mum please may i have mr chip")
    assert (t.state, t.hand("Leo")) == (("Ada", "answer"), [])


@pytest.mark.parametrize(
    ("line", "sound", "ruled"),
    [
        ("ada give me mr dip", Sound(waited=0.3, clearness=27, then="not at home"), True),
        ("ada give me mr dip", Sound(waited=0.3, clearness=22, then="there you are"), False),
        ("ada give me mr dip", Sound(waited=0.3, clearness=27, then="rules bother yes"), False),
        ("ada can i have mr dip not at home", Sound(waited=0.4, clearness=27, gaps=0.2), True),
        ("ada can i have mr dip no leaving have no", Sound(waited=0.4, clearness=27, gaps=0.2), False),
    ],
)
def test_in_noise_only_a_cleanly_read_answer_shows_that_it_covered_no_please(line, sound, ruled):
    assert ("no please" in table().hear((line, 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(("end", "ruled"), [("i'd really there ada", False), ("ada there you are", True)])
def test_talk_between_a_card_and_the_name_is_no_answer_and_may_cover_a_please(end, ruled):
    t = table()
    take(t, "ada", "mr soot")
    said = t.hear((f"may i have mrs soot the sweeps wife {end}", 1.0), sound=Sound(3.7, 1.2, 0.4, 55))
    assert ("no please" in said) is ruled


@pytest.mark.parametrize("sound", [Sound(3.0, waited=0.6, then="oh all right"), Sound(3.0)])
@pytest.mark.parametrize("ask", ["ada can i have mrs soot", "can i have mrs soot ada", "can i have mrs soot"])
@pytest.mark.parametrize("talk", ["", "last", "whose turn is it", "what's the score", "louder", "two", "mrs"])
def test_any_talk_between_a_card_and_its_answer_may_cover_a_please(ask, talk, sound):
    t = table()
    take(t, "ada", "mr soot")
    assert ("no please" in t.hear((f"{ask} {talk}".strip(), 1.0), sound=sound)) is (not talk)


@pytest.mark.parametrize(
    "ask", ["{} may i have mrs soot", "ada {} can i have mrs soot", "ada can i have {} mrs soot"]
)
@pytest.mark.parametrize(
    "talk", ["", "whose turn is it", "what's the score", "say that again", "not at home"]
)
def test_a_phrase_that_is_said_over_the_start_of_an_ask_may_cover_a_please(ask, talk):
    t = table()
    take(t, "ada", "mr soot")
    said = t.hear((" ".join(ask.format(talk).split()), 1.0), sound=Sound(3.0))
    assert ("no please" in said) is (not talk)
