"""Real cards, spoken: the follower on written readings, with no sound."""

from dataclasses import replace
from itertools import cycle, pairwise

import pytest

from scripts.rigs import evenings
from scripts.rigs.evening_plans import Spec
from tests.overheard import GARBLED, lull, table, take, voice
from voicegame.follow.voices import Voices
from voicegame.host import understanding
from voicegame.host.umpire import spoken
from voicegame.understand.heard import Sound


def test_a_doubtful_card_is_held_and_later_talk_settles_it():
    t = table()
    assert t.hear(("ada please may i have mrs bung", 0.55), ("ada please may i have mrs bun", 0.45)) == ""
    assert t.say("here you are", "thank you") == ""
    assert t.hand("Leo") == []
    assert t.say("mum please may i have mr [unk]", "not at home") == "Not at home. Your turn, Mum."
    take(t, "leo", "mrs bun the baker's wife")
    assert (t.state, t.hand("Mum")) == (("Mum", "move"), ["mrs bun"])


def test_who_was_asked_is_worked_out_from_the_next_ask():
    t = table()
    assert t.say("please may i have mr dip", "not at home") == ""  # Ada or Mum: it does not guess aloud
    t.say("ada please may i have mr soot")
    assert t.state == ("Mum", "answer")


@pytest.mark.parametrize(
    "lost",
    [
        ["ada please may i have mr dip"],  # its miss
        ["not at home"],  # its ask
        [GARBLED, GARBLED],
        [],  # both
    ],
)
def test_it_is_back_in_step_within_two_asks_and_refuses_nothing(lost):
    t = table()
    take(t, "mum", "mr chip")
    before = len(t.transcript)
    t.say(
        *lost, "leo please may i have mr soot", "not at home", "mum please may i have mr tape", "not at home"
    )
    assert t.state == ("Mum", "move")
    said = [line for line in t.transcript[before:] if not line.startswith("~")]
    assert all(line.startswith("Not at home.") and "?" not in line for line in said)


def test_a_lost_answer_is_never_asked_for():
    t = table()
    t.say("ada please may i have mr dip")
    assert lull(t) == ""
    assert t.state == ("Ada", "move")
    t.say("here you are", "thank you")  # she was only slow to find it
    assert (t.state, t.hand("Leo")) == (("Leo", "move"), ["mr dip"])


def test_a_voice_is_learnt_from_sure_turns_and_is_only_a_lean():
    t = table(players="Leo,Ada,Mum,Kit")
    pitches = {"leo": 4.6, "ada": 5.0, "mum": 5.4, "kit": 5.8}
    for asker, target in zip(pitches, ["ada", "mum", "kit", "leo"], strict=True):
        t.hear((f"{target} please may i have mr dip", 1.0), sound=voice(pitches[asker]))
        t.hear(("not at home", 1.0), sound=voice(pitches[target], 1))
    t.hear(("please may i have mr soot", 1.0), sound=voice(pitches["leo"]))
    assert "Mum" in t.hear(("not at home", 1.0), sound=voice(pitches["mum"], 1))
    t.hear(("ada please may i have mr chip", 1.0), sound=voice(pitches["ada"]))  # Mum, sounding like Ada
    assert t.state == ("Mum", "answer")


def test_nothing_is_said_once_the_next_ask_has_begun():
    t = table()
    assert t.say("ada please may i have mr dip", "not at home mum please may i have mr soot") == ""
    assert t.state == ("Ada", "answer")
    t.say("not at home")
    assert t.reply.gives_way


@pytest.mark.parametrize(
    "line",
    [
        "i think ada has mrs bun",
        "please may i have some [unk]",
        "hang on",
        "who's got mrs bun",
        "i think ada has the bakers",
    ],
)
def test_talk_moves_no_turn_and_gets_no_reply(line):
    t = table()
    take(t, "ada", "mr chip")
    assert t.say(line) + lull(t) == ""
    assert (t.state, t.feed["sets"]["Ada"]) == (("Leo", "move"), [])


def test_commands_still_work_and_their_questions_lapse():
    t = table()
    assert t.say("whose turn is it") == "It's Leo's turn."
    assert "Finish the game here?" in t.say("finish the game")
    t.say("ada please may i have mr dip", "yes")
    assert t.state == ("Leo", "thanks")
    t.say("thank you", "finish the game", "yes")
    assert t.feed["over"]


def test_undo_and_repair_work_among_doubts():
    t = table()
    take(t, "ada", "mrs bun")
    t.say("no i said mrs bung the brewer's wife")
    assert (t.state, t.hand("Leo")) == (("Leo", "move"), ["mrs bung"])
    t.say("mum please may i have mr [unk]", "not at home")
    assert "didn't catch" in t.type("what just happened")
    t.type("undo")
    assert (t.state, t.hand("Leo")) == (("Leo", "move"), ["mrs bung"])
    assert "Mum" in t.say("it's mum's turn")
    t.type("Ada, please may I have Mr Dip", "Not at home")
    assert t.state == ("Ada", "move")


def test_in_animals_the_opener_and_the_draws_need_not_be_told():
    t = table("animals")
    t.say("leo may i have the dog's o", "no", "ada may i have the cat's t", "not at home")
    t.say("leo may i have the pig's p", "not at home", "i drew two")
    assert (t.state, t.feed["pile"]) == (("Mum", "move"), 6)
    assert not any("?" in line for line in t.transcript[1:])


def test_in_familou_talk_of_a_card_is_no_lay_and_a_mumbled_one_is_filled_in():
    t = table("familou")
    assert t.say("i play deer two", "i've got deer three") == ""
    assert (t.feed["rows"], t.state) == ({"deer": [2, 2]}, ("Ada", "move"))
    assert t.say("i play deer [unk]", "i play deer four") == ""
    assert (t.feed["rows"], t.state) == ({"deer": [2, 4]}, ("Leo", "move"))
    assert "Wolf card one" in t.say("i can't go")


@pytest.mark.parametrize(
    "spec",
    [
        Spec("happy-families", 2, "short", mess=0),
        Spec("happy-families", 5, "short", mess=0, seed=1),
        Spec("animals", 3, "short", mess=0, seed=2),
        Spec("familou", 3, "short", mess=0, seed=3),
        Spec("happy-families", 2, "short", mess=0, draw=True),
        Spec("happy-families", 4, "short", mess=0, upheaval="leave"),
        Spec("familou", 3, "short", mess=0, upheaval="lose"),
    ],
    ids=lambda spec: spec.name,
)
def test_a_whole_written_evening_ends_with_the_right_result(spec):
    truth = evenings.write(spec)
    t = table(spec.game, ",".join(truth["players"]), length="short", draw=spec.draw)
    for line in truth["lines"]:
        if line["text"]:
            t.hear((line["text"].lower(), 1.0), sound=voice(4.6 + 0.3 * truth["players"].index(line["who"])))
    lull(t)
    assert (t.feed["over"], t.feed["winners"]) == (True, truth["winners"])
    for key in truth.keys() & {"rows", "wolf"}:
        assert t.feed[key] == truth[key]
    assert {x: set(held) for x, held in t.feed.get("sets", {}).items()} == {
        x: set(held) for x, held in truth.get("sets", {}).items()
    }


def test_a_repair_keeps_the_other_doubts_and_starts_no_strict_timer():
    t = table()
    t.hear(("i have the soot family", 1.0), sound=voice(5.6))
    t.hear(("ada please may i have mr dip", 1.0), sound=voice(4.6))
    t.say("no i said mrs dip")
    assert lull(t) == ""
    for target, pitch in (("mum", 5.1), ("leo", 5.6), ("ada", 4.6)):
        t.hear((f"{target} please may i have mr dip", 1.0), sound=voice(pitch))
        t.say("not at home")
    assert t.feed["sets"]["Mum"] == ["soot"]
    t = table()
    t.say("ada give me mr dip", "i did say please")
    assert lull(t) == ""


def test_a_plain_one_word_command_is_not_taken_for_garbled_thanks():
    t = table()
    assert "paused" in t.say("ada please may i have mr dip", "here you are", "pause")


def test_a_card_that_turns_up_later_is_the_one_that_was_named():
    t = table()
    t.say("mum please may i have mr soot", "not at home", "ada please may i have mr chip", "not at home")
    t.say("i had mr soot after all", "yes")
    assert (t.state, t.hand("Mum")) == (("Ada", "move"), ["mr soot"])


def test_each_wolf_card_is_told_as_it_comes():
    t = table("familou")
    t.say("i play deer two")
    for number in ("one", "two", "three", "four", "five", "six"):
        assert f"Wolf card {number}" in t.say("i can't go")
    assert t.feed["over"]


def test_lines_that_run_together_are_taken_one_by_one():
    t = table()
    t.say("ada please may i have mr dip not at home mum please may i have mr soot here you are thank you")
    assert (t.state, t.hand("Ada")) == (("Ada", "move"), ["mr soot"])
    said = t.hear(("leo give me mr chip here you are [unk]", 1.0), sound=Sound(waited=0.4))
    assert said == "I heard no please, Ada."


def test_two_voices_that_were_swapped_early_on_are_put_right_by_the_names_that_are_said():
    pitches = {"leo": 4.6, "ada": 5.0, "mum": 5.4, "kit": 5.8}
    t, cards = table(players="Leo,Ada,Mum,Kit"), cycle(["mr dip", "mrs soot", "miss tape", "master chip"])
    t.type("it's Mum's turn")
    kept, voices = spoken.stand_by(t.evening), Voices()
    for seat, taken_for in [("leo", "Ada"), ("ada", "Leo"), ("mum", "Mum"), ("kit", "Kit")] * 8:
        voices = voices.learn(taken_for, voice(pitches[seat]))
    muddled = replace(kept.follower, accounts=(kept.follower.best.but(voices=voices),))
    t.evening.note(replace(kept, follower=muddled))
    order = ["mum", "ada", "leo", "ada", "mum", "leo", "kit"] * 2
    for asker, target in pairwise(order):
        t.hear((f"{target} please may i have {next(cards)}", 1.0), sound=voice(pitches[asker]))
        t.hear(("not at home", 1.0), sound=voice(pitches[target], 1))
    t.hear(("leo please may i have mr pots", 1.0), sound=voice(pitches["kit"]))
    t.hear(("not at home", 1.0), sound=voice(pitches["leo"], 1))
    said = t.hear(("ada may i have mrs pots", 1.0), sound=voice(pitches["leo"]))
    assert said == "I heard no please! Ada's turn."


@pytest.mark.parametrize("seats_out", [1, 2, 3])
def test_in_animals_names_show_that_every_voice_was_taken_for_a_neighbours(seats_out):
    seats = ["leo", "ada", "mum", "kit"]
    pitches = dict(zip(seats, (4.6, 5.0, 5.4, 5.8), strict=True))
    t, cards = table("animals", "Leo,Ada,Mum,Kit"), cycle(["the cat's c", "the dog's d", "the fox's x"])

    def miss(turn, named):
        asker, target = seats[turn % 4], seats[(turn + 1 + turn // 4 % 3) % 4]
        t.hear((f"{target * named} may i have {next(cards)}".strip(), 1.0), sound=voice(pitches[asker]))
        return t.hear(("not at home", 1.0), sound=voice(pitches[target], 1))

    # With nobody named, it learns all four voices in the wrong seats, and must keep quiet.
    assert not any(miss(turn, named=False) for turn in range(seats_out, seats_out + 12))
    for turn in range(seats_out + 12, seats_out + 20):
        said = miss(turn, named=True)
        assert not said or seats[(turn + 1) % 4] in said.lower()
    assert t.state[0].lower() == seats[seats_out]
    assert said


@pytest.mark.parametrize(
    ("line", "plays_on"), [("pause", True), ("host pause", False), ("let's pause", False)]
)
def test_a_pause_that_may_have_been_talk_ends_when_play_goes_on(line, plays_on):
    t = table()
    assert "paused" in t.say(line)
    t.say("i think ada has mr dip", "not at home")
    assert t.feed["awaits"] == "paused"
    t.say("ada please may i have mr dip")
    assert t.feed["awaits"] == ("answer" if plays_on else "paused")


def test_a_plain_answer_gets_no_fresh_look_to_garble_it():
    t = table()
    t.say("ada please may i have mr dip")
    look = understanding.fresh_look(t.evening, understanding.context(t.evening, t.host.expect))
    assert (look([("there you are", 1.0)]), look([("there [unk] gone", 1.0)])) == (None, ())


def test_a_curt_word_after_an_ask_is_its_answer_though_it_is_badly_read():
    t = table()
    t.say("ada please may i have mr dip")
    t.hear(("son nope", 0.67), ("son milk", 0.33), sound=Sound(0.3, pause=0.5))
    assert t.state == ("Ada", "move")


def test_a_closing_now_may_be_the_answer_no():
    t = table()
    t.hear(("ada may i have mr dip please now", 1.0), sound=Sound(2.5))
    assert spoken.following(t.evening).follower.chance(lambda x: x.game.turn == "Ada") > 0.1


def test_a_player_who_plainly_cannot_go_gets_no_fresh_look_to_make_cancel_of_it():
    t = table("familou")
    look = understanding.fresh_look(t.evening, understanding.context(t.evening, t.host.expect))
    assert (look([("can't go", 1.0)]), look([("can't [unk] go", 1.0)])) == (None, ())
