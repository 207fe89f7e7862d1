"""Real cards, spoken: the forgotten thanks that the host rules on, and those that it must let go."""

from dataclasses import replace

import pytest

from tests.overheard import GARBLED, lull, table, voice
from voicegame.understand.heard import Sound
from voicegame.understand.slips import no_room_for_thanks, no_room_for_thanks_too


def test_thanks_are_forgotten_only_in_a_silence_that_is_sure():
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    assert t.wait() + t.wait() == "I heard no thank-you from Leo. Ada, would you like him back? Ask nicely."
    t.say("please may i have it back", "thank you")
    assert (t.state, t.hand("Ada")) == (("Ada", "move"), ["mr dip"])
    for doubt in (lambda t: t.say(GARBLED), lambda t: t.deafen()):
        t = table()
        t.say("ada please may i have mr dip", "here you are")
        doubt(t)
        assert lull(t) == ""
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("here you are", 1.0), sound=Sound(clearness=25))
    assert lull(t) == ""


@pytest.mark.parametrize(
    ("between", "ruled"),
    [("i have", True), ("whose turn is it", True), ("can dips", False), (GARBLED, False)],
)
def test_only_words_that_could_hide_thanks_excuse_going_straight_on(between, ruled):
    t = table()
    t.say("ada please may i have mr dip", "yes")
    t.hear((between, 1.0), sound=Sound(0.6, pause=0.5))
    assert ("no thank-you" in t.say("mum please may i have mrs dip")) is ruled


@pytest.mark.parametrize(
    "garbled", [[("hand ada", 0.8), ("hints ada", 0.2)], [("say thank you", 0.6), ("thank you", 0.4)]]
)
def test_thanks_that_are_taken_for_a_command_are_not_punished(garbled):
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    t.hear(*garbled, sound=Sound(0.9))
    assert "no thank-you" not in t.say("mum please may i have mrs dip")


def test_thanks_in_the_same_breath_as_a_reworded_hand_over_are_not_punished():
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("here have you go thank you", 1.0), sound=Sound(1.2, afresh=[("here you go", 1.0)]))
    assert "no thank-you" not in t.say("mum please may i have mrs dip")


def test_the_offer_of_a_card_back_lapses_when_play_goes_on():
    t = table()
    assert "no thank-you" in t.say(
        "ada please may i have mr dip", "here you are", "mum please may i have mrs dip"
    )
    t.say("not at home")
    assert (t.state, t.hand("Leo")) == (("Mum", "move"), ["mr dip"])


def test_the_table_may_claim_a_card_back_unprompted():
    t = table()
    t.say("ada please may i have mr dip", "[unk]")
    t.wait()
    t.say("you didn't say thank you please may i have it back", "thank you")
    assert (t.state, t.hand("Ada")) == (("Ada", "move"), ["mr dip"])


def test_going_straight_on_is_caught_though_the_answer_covers_the_end_of_the_ask():
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    said = t.hear(("ada please may i have mrs dip", 1.0), sound=Sound(2.0, clipped=True))
    assert "no thank-you from Leo" in said


@pytest.mark.parametrize(
    ("answer", "seconds", "ruled"),
    [
        ([("us", 0.6), ("yes", 0.4)], 0.4, True),
        ([("us", 0.6), ("yes", 0.39), ("thanks", 0.01)], 0.4, False),
        ([("there you go uncle", 0.99), ("there you go hand cool", 0.01)], 2.4, False),
    ],
)
def test_a_curt_hand_over_hides_no_thanks_however_badly_it_is_read(answer, seconds, ruled):
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(*answer, sound=Sound(seconds))
    assert ("no thank-you" in t.say("mum please may i have mrs dip")) is ruled


@pytest.mark.parametrize(
    ("sound", "ruled"),
    [
        (Sound(2.0), True),
        (
            Sound(2.0, then="thank you", joined=[("have you got all mrs dip please ada thank you", 1.0)]),
            False,
        ),
        (Sound(5.1, waited=1.8, gaps=1.0), False),
    ],
)
def test_forgotten_thanks_are_not_brought_up_once_the_table_is_far_on(sound, ruled):
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    assert ("no thank-you" in t.hear(("have you got all mrs dip please ada", 1.0), sound=sound)) is ruled


@pytest.mark.parametrize(
    ("line", "sound"),
    [
        ("ada can i have mrs dip are chance ada", Sound(3.5)),
        ("ada have you got mrs dip somebody must have mrs soot", Sound(3.5, waited=0.8, then="yes you may")),
        ("ada can i have master i'm sure bung miss bun", Sound(3.5, waited=1.5, then="yes you may")),
        ("ada have you got mrs dip", Sound(3.0, waited=1.4, then="can i please have")),
    ],
)
def test_forgotten_thanks_are_let_go_once_the_table_is_past_the_next_ask(line, sound):
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    assert "thank" not in t.hear((line, 1.0), sound=sound)


def test_a_ruling_is_over_once_the_next_card_has_been_thanked_for():
    t = table()
    assert "no thank-you" in t.say(
        "ada please may i have mr dip", "here you are", "ada please may i have mrs dip"
    )
    assert t.say("here you are", "thank you", "you're cheating") == ""


def known_by_voice(**pitches):
    t = table()
    for seat, asked in (("leo", "ada"), ("ada", "mum"), ("mum", "leo")):
        t.hear((f"{asked} please may i have mr bones", 1.0), sound=voice(pitches[seat]))
        t.hear(("not at home", 1.0), sound=voice(pitches[asked], 1.0))
    return t


@pytest.mark.parametrize(
    ("talker", "pause", "ruled"), [(4.6, 1.5, True), (4.6, 0.5, False), (5.6, 1.5, False)]
)
def test_talk_excuses_missing_thanks_only_if_it_may_be_them_or_cover_them(talker, pause, ruled):
    t = known_by_voice(leo=5.6, ada=5.1, mum=4.6)
    t.hear(("ada please may i have mr dip", 1.0), sound=voice(5.6))
    t.hear(("here you are", 1.0), sound=voice(5.1, 0.8))
    t.hear(("the dog wants [unk] out", 1.0), sound=replace(voice(talker), pause=pause))
    assert ("no thank-you" in t.hear(("ada please may i have mrs dip", 1.0), sound=voice(5.6))) is ruled


@pytest.mark.parametrize(("ada", "named"), [(5.1, True), (5.58, False)])
def test_a_player_is_not_named_if_another_sounds_like_her(ada, named):
    t = known_by_voice(leo=5.6, ada=ada, mum=4.6)
    t.hear(("mum please may i have mr dip", 1.0), sound=voice(5.6))
    t.hear(("here you are", 1.0), sound=voice(4.6, 0.8))
    said = t.hear(("mum please may i have mrs dip", 1.0), sound=voice(5.6))
    assert "no thank-you" in said
    assert ("Leo" in said) is named
    for line in ("host did he say thank you", "that's not fair"):
        answer = t.say(line)
        assert "thank" in answer
        assert ("Leo" in answer) is named


@pytest.mark.parametrize(
    ("rival", "ruled"),
    [
        ("ada may i have let me thank mrs dip please", True),
        ("ada thanks i have let me think mrs dip please", False),
    ],
)
def test_thanks_may_hide_at_the_start_of_the_next_ask_but_not_inside_it(rival, ruled):
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    said = t.hear(("ada may i have let me think mrs dip please", 0.9), (rival, 0.1), sound=Sound(3.0))
    assert ("no thank-you" in said) is ruled


@pytest.mark.parametrize(("garbled", "seconds"), [("yes can get", 1.1), ("here you go don't you", 1.0)])
def test_thanks_that_overlap_a_hand_over_and_are_garbled_with_it_are_not_punished(garbled, seconds):
    t = table()
    t.say("ada please may i have mr dip")
    t.hear((garbled, 1.0), sound=Sound(seconds=seconds))
    assert "thank" not in t.say("ada please may i have mrs dip")


@pytest.mark.parametrize(("rival", "ruled"), [("here you go", True), ("at home", False), ("nope", False)])
def test_no_thanks_are_owed_for_what_may_have_been_a_refusal(rival, ruled):
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("here you are", 0.7), (rival, 0.3), sound=Sound(seconds=0.6))
    assert ("no thank-you" in t.hear(("ada please may i have mrs dip", 1.0), sound=Sound())) is ruled


@pytest.mark.parametrize(("gaps", "ruled"), [(0.1, True), (1.3, False)])
def test_garbled_thanks_that_run_on_into_the_next_ask_are_not_punished(gaps, ruled):
    t = table()
    t.say("ada please may i have mr dip", "here you are")
    line = "ada send me can i have mrs dip please"
    assert ("no thank-you" in t.hear((line, 1.0), sound=Sound(seconds=4.0, gaps=gaps))) is ruled


@pytest.mark.parametrize(("sound", "ruled"), [(Sound(2.1, gaps=0.5), False), (Sound(0.8), True)])
def test_a_hand_over_that_goes_on_after_a_gap_may_hold_thanks_that_were_not_read(sound, ruled):
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("yes here you are", 1.0), sound=sound)
    assert ("no thank-you" in t.say("mum please may i have mrs dip")) is ruled


@pytest.mark.parametrize(("end", "ruled"), [(" send player", False), ("", True)])
def test_garbled_words_after_an_ask_and_its_answer_may_be_thanks(end, ruled):
    guesses = [(f"can i have mr dip here you are{end}", 1.0)]
    assert no_room_for_thanks_too(guesses, Sound(3.0), table().evening.parser) is ruled


@pytest.mark.parametrize(("heard", "ruled"), [("the dips ada", False), ("i have the dips", True)])
def test_a_family_and_then_a_name_may_be_thanks_to_that_player(heard, ruled):
    assert no_room_for_thanks([(heard, 1.0)], Sound(1.1), table().evening.parser) is ruled
