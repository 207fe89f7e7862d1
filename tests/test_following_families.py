"""Real cards, spoken: who has which family, and the result."""

from itertools import cycle

import pytest

from tests.overheard import table, take, voice


def last_family_unheard():
    t = table(length="part-one", leave_out="bun grits bones dose block pots bung tape".split())  # noqa: SIM905
    t.say("ada has the sweeps")
    take(t, "mum", "mr chip")
    t.say("i have the chip family")
    assert t.wait() + t.wait() + t.wait() + t.wait() == "Who has the Dips?"
    return t


@pytest.mark.parametrize(
    ("line", "owner"), [("i have the soot family", "Leo"), ("mum has the sweeps", "Mum")]
)
def test_a_declared_family_is_believed_whatever_was_heard_of_it(line, owner):
    t = table()
    take(t, "ada", "mr soot")
    t.say("ada please may i have mrs soot", "not at home", "leo please may i have mr dip", "not at home")
    assert owner in t.say(line)
    assert t.feed["sets"][owner] == ["soot"]


def test_a_family_declared_at_the_deal_goes_to_the_voice_that_it_was():
    t = table()
    assert t.hear(("i have the soot family", 1.0), sound=voice(5.6)) == "The Soot family is down!"
    for target, pitch in (("ada", 4.6), ("mum", 5.1), ("leo", 5.6), ("ada", 4.6)):
        t.hear((f"{target} please may i have mr dip", 1.0), sound=voice(pitch))
        t.say("not at home")
    assert t.feed["sets"] == {"Leo": [], "Ada": [], "Mum": ["soot"]}


@pytest.mark.parametrize("answer", ["ruth has", "no", None])
def test_a_name_that_is_changed_during_the_last_question_is_kept(answer):
    t = last_family_unheard()
    t.type("rename Ada to Ruth")
    said = t.say(answer) if answer else t.wait()
    assert "Ada" not in said
    assert said.count("play again") <= 1
    assert "Ruth" in t.feed["sets"]


def test_at_the_end_it_asks_what_the_result_depends_on():
    t = last_family_unheard()
    assert "Ada wins" in t.say("ada has")
    assert t.feed["sets"]["Ada"] == ["soot", "dip"]
    t = last_family_unheard()
    assert "win" in t.wait()
    t = last_family_unheard()
    assert t.say("not yet") == ""
    assert not t.feed["over"]


def test_two_families_may_be_declared_in_one_breath():
    t = table()
    t.say("ada has the sweeps and the dips")
    assert t.feed["sets"]["Ada"] == ["soot", "dip"]


def test_me_answers_the_closing_question_by_its_voice():
    t = table(length="part-one", leave_out="bun grits bones dose block pots bung tape".split())  # noqa: SIM905
    t.say("ada has the sweeps")
    for target, pitch in (("ada", 4.6), ("mum", 5.1), ("leo", 5.6)):
        t.hear((f"{target} please may i have mr chip", 1.0), sound=voice(pitch))
        t.say("not at home")
    t.say("leo has the chips")
    assert t.wait() + t.wait() + t.wait() + t.wait() == "Who has the Dips?"
    assert "Ada wins" in t.hear(("me", 1.0), sound=voice(5.1, 1))


def test_the_end_of_a_recording_settles_a_game_that_is_over_and_no_other():
    t = table(length="part-one", leave_out="bun grits bones dose block pots bung tape".split())  # noqa: SIM905
    t.say("ada has the sweeps", "mum please may i have mr chip")
    assert not t.host.silence_fell().heeded
    assert t.evening.game.awaits == "answer"
    t.say("here you are", "thank you", "i have the chip family")
    said = " ".join(line.text for line in t.host.silence_fell().lines)
    assert (t.evening.game.over, "win" in said, "?" in said) == (True, True, False)


def test_a_line_with_a_please_lays_no_family():
    t = table("animals")
    t.say("ada please may i have the cow's c", "here you are", "thank you")
    t.hear(("i have the cow's have please mum", 0.97), ("i'll have the cow's o please mum", 0.03))
    assert t.state == ("Leo", "answer")


def test_talk_of_a_card_that_may_have_been_a_family_is_announced_neither_then_nor_long_after():
    t = table()
    take(t, "ada", "mr bones")
    said = [t.hear(("i had mr bones", 0.97), ("i have the bones family", 0.03))]
    cards = (
        f"{member} {family}" for member in ("mr", "mrs", "miss") for family in ("dip", "soot", "chip", "tape")
    )
    for name, card in zip(cycle(["ada", "mum", "leo"]), cards):
        said.append(t.say(f"{name} please may i have {card}", "not at home"))
    assert "Bones" not in " ".join(said)
