"""Conversations on the sound's own clock: the real loop, Vosk, echo guard and pyttsx3, and synthetic players.

Everyone speaks from a metre away, with the laptop's echo on, and says each line once. How often harder lines
are misheard is for the benchmarks to say.
"""

import re

import numpy as np
import pytest

from scripts.rigs.command import write_deal
from scripts.rigs.speech import RATE, speech
from scripts.rigs.stepped_room import SteppedRoom
from tests.likeness import likeness
from voicegame.audio.output.voices import sentences
from voicegame.host.table.settings import Settings
from voicegame.store import settings_file

pytestmark = pytest.mark.slow
QUICK = ("--speed", "1.75", "--detail", "less")
HF = ("play", "happy-families")
HANDS = {"Alice": ["mr soot", "mr dip", "mr tape"], "Ben": ["mrs soot", "miss dip", "mrs tape"], "Kit": []}


@pytest.fixture
def room():
    with SteppedRoom(echo=0) as room:
        yield room


@pytest.fixture
def families(room, tmp_path):
    deal = write_deal(tmp_path / "deal.json", "happy-families", HANDS)
    room.start(*HF, "--players", "Alice,Ben,Kit", "--open-hands", "--deal", deal, "--detail", "less")
    cut_short(room)


def cut_short(room):
    """Stops the opening, once the host has heard enough of itself to measure the echo."""
    room.wait(3)
    room.type("stop")
    room.wait_quiet()


def talk(room, line, answer, voice="slt"):
    """Speaks when the host has finished. Returns when the speech ended."""
    room.wait_quiet()
    ended = room.say(line, voice)
    room.expect(answer, within=3)
    return ended


def overheard(room, line, voice="slt"):
    """A move with real cards gets no answer."""
    room.wait_quiet()
    evening = room.loop.host.evening
    before = evening.playing.moves
    room.say(line, voice)
    room.until(lambda: evening.playing.moves != before, 3, f"{line!r} to be followed")


def came_out(room, since, sentence, **manner):
    room.wait_quiet()
    return likeness(room.sound(since), sentence, **manner) > 0.8


def test_happy_families_with_both_slips_of_manners(room, families):
    hit = talk(room, "ben, please may i have missus soot", "Mrs Soot")
    talk(room, "thank you", "Again")
    assert came_out(room, hit, "Mrs Soot.")
    assert not came_out(room, hit, "Not at home.")
    assert came_out(room, talk(room, "ben, master soot please", "Not at home"), "Not at home.")
    rude = talk(room, "alice, give me mister dip", "no please", "rms")
    assert came_out(room, rude, "I heard no please, so Ben loses the turn.")
    talk(room, "ben, can i have the dyer's daughter please", "Miss Dip")
    room.expect("no thank-you.*would you like her back")
    claim = talk(room, "please may i have her back", "^Miss Dip", "rms")
    talk(room, "thank you", "Ben", "rms")
    assert came_out(room, claim, "Miss Dip.")


@pytest.mark.parametrize("busy", [False, True], ids=["idle", "busy"])
def test_familou_through_a_wolf_turn(room, tmp_path, busy):
    deal = write_deal(tmp_path / "deal.json", "familou", {"Jo": ["deer 3", "deer 4"], "Sam": ["deer 6"]}, [])
    room.start("play", "familou", "--players", "Jo,Sam", "--deal", deal, "--hand-size", 2, "--speed", 1.2)
    cut_short(room)
    passes = room.stall if busy else room.wait  # a busy host comes to both lines at once
    passes(room.begin_to_say("i've got the deer four", "awb") + 2 - room.now)
    ended = room.begin_to_say("i play deer three")
    passes(ended + 1 - room.now)
    room.expect("Sam can't go. Wolf card one.*")
    growl = sentences(room.expect("^Wolf: ", within=20).removeprefix("Wolf: "))[0]
    assert came_out(room, ended, growl, voice="wolf", speed=1.2)
    assert not came_out(room, ended, growl, voice="host", speed=1.2)


def test_a_busy_host_times_nobody_out_until_it_has_listened(room, families):
    talk(room, "ben, please may i have missus soot", "Mrs Soot")
    room.wait_quiet()
    room.stall(1.5)
    room.begin_to_say("thank you")
    room.stall(20)
    room.expect("Again")
    assert "thank-you" not in "".join(room.lines[1:])


def test_a_reply_is_withdrawn_if_the_speaker_goes_on(room, families):
    room.say("ben, give me missus soot")
    room.wait(0.9)
    room.say("please")
    room.expect("Mrs Soot")
    assert "no please" not in "".join(room.lines)


def test_animals_with_an_interruption(room, tmp_path):
    hands = {"Alice": ["all animals", "dog d", "dog o", "dog picture", "cat c"], "bot 1": ["dog g", "pig p"]}
    deal = write_deal(tmp_path / "deal.json", "animals", hands, [])
    room.start("play", "animals", "--players", "Alice", "--bots", 1, "--deal", deal, *QUICK)
    cut_short(room)
    talk(room, "robin, may i have the dog's gee for golf", "D, O, G. Dog!", "rms")
    talk(room, "explain the rules", "Each set", "rms")
    room.wait(1)
    stopped = room.say("stop", "awb")
    room.wait_quiet()
    assert np.count_nonzero(np.abs(room.sound(stopped)) > 200) < 2 * RATE  # the rules take far longer


def test_an_evening_by_voice_alone_and_its_resuming(room):
    settings_file.update(Settings(), Settings(speed=2.1))  # to keep the test short
    room.start()
    room.expect("natural voice")
    talk(room, "no thank you", "Which game")
    talk(room, "the wolf game", "Who is playing")
    talk(room, "lucy and peter", "Lucy and Peter. Is that right")
    talk(room, "yes", "Real cards")
    talk(room, "real cards", "A full game")
    talk(room, "a full game", "seven animals")
    talk(room, "the same", "Lucy, say: I play to beat")
    talk(room, "i play to beat the big bad wolf", "Peter")
    talk(room, "i play to beat the big bad wolf", "Lucy's turn", "rms")
    overheard(room, "i play fox three")
    overheard(room, "i play rabbit five", "rms")
    talk(room, "read the table", "(?=.*foxes start at three).*rabbits start at five")
    talk(room, "whose turn is it", "Lucy's turn", "rms")
    talk(room, "undo", "Take back", "rms")
    talk(room, "yes", "taken back Peter's move")
    talk(room, "take a break", "paused", "rms")
    talk(room, "carry on", "On we go")
    talk(room, "goodbye", "stop for now", "rms")
    talk(room, "yes", "saved")
    assert not room.loop.running
    room.start()
    room.expect("carry on with Familou")
    talk(room, "yes", "Welcome back.*Peter")
    room.type("read the table")
    assert "rabbits" not in room.expect("foxes start at three")


def test_three_voices_with_real_cards_and_chatter(room):
    room.start(*HF, "--players", "Alice,Ben,Sarah", "--cards", "real", *QUICK)
    cut_short(room)
    for line, voice in (
        ("ben, please may i have master tape", "slt"),
        ("there you go", "rms"),
        ("thank you very much", "awb"),
        ("please may i have some juice", "awb"),
        ("sarah, please may i have master dip", "slt"),
    ):
        room.say(line, voice)
        room.wait(1.4)
    assert len(room.lines) == 1, room.lines
    talk(room, "not at home", "Not at home. Sarah", "awb")
    for line, voice in (
        ("i think ben has mister chip", "rms"),
        ("alice, please may i have master tape the tailor's son", "awb"),
    ):
        room.wait_quiet(1.4)
        room.say(line, voice)
    room.wait(0.7)
    talk(
        room,
        "not at home",
        "Alice, would you look again. I may have misheard, but I think Master Tape went to you",
    )


def test_a_hand_is_heard_in_its_owners_earphone_only(room):
    ears = ("--earphone", "Alice=alice", "--earphone", "Ben=ben")
    room.start(*HF, "--players", "Alice,Ben", "--bots", 1, "--short", "--seed", 3, *ears, "--detail", "less")
    room.wait(3)
    cut_short(room)
    asked = talk(room, "my cards", "That is for Alice alone")
    room.wait_quiet()
    cards = ["mr", "mrs", "master", "miss", "you have eight cards", "that is for alice alone"]
    assert "cards" in room.heard(asked, cards, "alice")
    assert not re.search("mr|master|miss|cards", room.heard(asked, cards))
    assert not room.sound(asked, "ben").any()
    assert not re.search("Mr|Master|Miss", "".join(room.lines))


def test_push_to_talk_listens_only_after_enter(room, tmp_path):
    hands = {"Jo": ["deer 3", "fox 2", "deer 4"], "Sam": ["fox 5", "deer 2", "owl 2"]}
    dealt = "--players", "Jo,Sam", "--deal", write_deal(tmp_path / "deal.json", "familou", hands, [])
    room.start("play", "familou", *dealt, "--hand-size", 3, "--push-to-talk", "--no-voice")
    room.say("i play deer three")
    room.wait(1.5)
    room.type("")
    talk(room, "i play fox two", "Sam, you have")
    room.type("read the table")
    assert "deer" not in room.expect("foxes start at two").lower()


@pytest.mark.parametrize("echo", [0, 10])
def test_a_quarrel_is_settled_by_an_action_replay_which_is_not_taken_for_a_player(echo):
    with SteppedRoom(echo=echo) as room:
        room.start(*HF, "--players", "Alice,Ben,Sarah", "--cards", "real", *QUICK)
        cut_short(room)
        talk(room, "ben, can i have master tape", "no please")
        moves = room.loop.host.evening.playing.moves
        disputed = talk(room, "i did say please", "No please that I can hear")
        room.wait_quiet(2)
        assert room.loop.host.evening.playing.moves == moves
        played = room.sound(disputed).astype(float)
        own, other = (
            np.abs(np.fft.irfft(np.fft.rfft(played) * np.fft.rfft(speech(x), len(played)).conj())).max()
            for x in ("ben, can i have master tape", "sarah, do you have mister dip")
        )
        assert own > 2 * other  # that very sound came out
        talk(room, "oh, let her off", "Once more, Alice", "rms")
        overheard(room, "ben, please may i have master tape")
