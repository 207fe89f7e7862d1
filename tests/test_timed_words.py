"""Words with their times, utterances parted where the voice changes, and each seat's slowing."""

import math

import numpy as np
import pytest

from scripts.rigs.speech import speech
from voicegame.audio.models import find_model
from voicegame.audio.recognise.ear import RATE, Ear
from voicegame.audio.recognise.recogniser import Recogniser
from voicegame.audio.recognise.slowing import FURTHEST, Slowing
from voicegame.language.intents import Expect
from voicegame.language.parser import Parser
from voicegame.loop.listening import listening
from voicegame.packs.decks import built_in
from voicegame.understand.context import Context
from voicegame.understand.speaker_change import partings, two_lines

PARSER = Parser("happy-families", built_in("happy-families"), {"Alice": [], "Robin": [], "Martha": []})
ASK = "Alice please may I have Mister Chip"
MAN, WOMAN = "rms", "slt"


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(find_model(download=False))


def quiet(seconds):
    return np.zeros(int(seconds * RATE), np.int16)


def said(text, voice):
    sound = speech(text, voice)
    loud = np.flatnonzero(abs(sound) > 300)
    return sound[loud[0] : loud[-1]]


def utterances(recogniser, expect, *sounds):
    ear, found = Ear(recogniser), []
    ear.listen_for(listening(Context(PARSER, expect), recogniser))
    sound = np.concatenate([quiet(1), *sounds, quiet(3)])
    for block in np.array_split(sound, len(sound) // 400):
        found += [x for x in ear.feed(block) if ear.commit(x)]
    return found


def text(words):
    return " ".join(word.text for word in words)


@pytest.mark.slow
def test_each_word_has_its_time(recogniser):
    name, rest = said("Alice", MAN), said("please may I have Mister Chip", MAN)
    [heard] = utterances(recogniser, Expect.MOVE, name, quiet(0.8), rest)
    resumes = 1 + len(name) / RATE + 0.8
    assert [word.text for word in heard.words[:2]] == ["alice", "please"]
    assert [word.start for word in heard.words[:2]] == pytest.approx([1, resumes], abs=0.15)
    assert heard.words[-1].end == pytest.approx(resumes + len(rest) / RATE, abs=0.2)


@pytest.mark.slow
@pytest.mark.parametrize(("asker", "other"), [(MAN, WOMAN), (WOMAN, MAN)])
def test_an_answer_on_the_heels_of_an_ask_is_another_utterance(recogniser, asker, other):
    sounds = said(ASK, asker), quiet(0.1), said("Sorry, not at home", other)
    ask, answer = utterances(recogniser, Expect.OVERHEARD, *sounds)
    assert text(ask.words).endswith("chip")
    assert text(ask.then).endswith("not at home")
    assert answer.guesses[0][0].endswith("not at home")
    assert abs(ask.voice[0] - answer.voice[0]) > math.log(1.3)


@pytest.mark.slow
def test_an_ask_is_given_out_while_another_voice_talks_on(recogniser):
    ask, talk = (
        said(ASK, MAN),
        said("we went to the seaside and it rained and rained all week long " * 2, WOMAN),
    )
    first, *_ = utterances(recogniser, Expect.MOVE, ask, quiet(0.05), talk)
    assert PARSER.parse(first.guesses[0][0]).card == ("chip", "mr")
    assert first.at < 1 + (len(ask) + len(talk) / 2) / RATE


@pytest.mark.slow
def test_one_voice_is_not_parted(recogniser):
    [heard] = utterances(recogniser, Expect.MOVE, said(f"{ASK} is what I said last time", MAN))
    assert not heard.then


@pytest.mark.parametrize(
    ("expect", "line", "second"),
    [
        (Expect.OVERHEARD, "alice give me mr chip not at home", ["not at home"]),
        (Expect.OVERHEARD, "not at home alice give me mr dip", ["alice give me mr dip"]),
        (Expect.MOVE, "alice please may i have mr chip it is raining again", ["it is raining again"]),
        (Expect.MOVE, "she said alice please may i have mr chip", []),
        (Expect.MOVE, "alice may i have mr chip if you please", []),
        (Expect.MOVE, "alice please may i have mr chip no mrs chip", []),
        (Expect.YES_NO, "alice give me mr chip not at home", []),
    ],
)
def test_where_the_words_allow_a_change_of_speaker(expect, line, second):
    assert [" ".join(line.split()[n:]) for n, _ in partings(line, Context(PARSER, expect))] == second


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["Nope", "Yes", "Oh, all right", "Here you are"])
def test_an_answer_in_the_askers_own_voice_is_read_apart_after_a_pause(recogniser, answer):
    sounds = said("Alice give me Mister Chip", MAN), quiet(0.6), said(answer, MAN)
    ask, reply = utterances(recogniser, Expect.OVERHEARD, *sounds)
    assert text(ask.words) == "alice give me mr chip"
    assert text(ask.then) == text(reply.words)
    assert ask.at < reply.ended + 0.5


@pytest.mark.slow
@pytest.mark.parametrize("rest", [["please"], ["Alice", "please"]])
def test_a_please_after_a_pause_stays_with_its_ask(recogniser, rest):
    late = [x for word in rest for x in (quiet(0.8), said(word, MAN))]
    [heard] = utterances(recogniser, Expect.OVERHEARD, said("give me Mister Chip", MAN), *late)
    assert text(heard.words).endswith(" ".join(rest).lower())


@pytest.mark.parametrize(
    ("first", "second", "two"),
    [
        ("alice give me mr chip", "nope", True),
        ("alice give me mr chip", "the dog wants to go out", True),
        ("alice give me mr chip", "please", False),
        ("alice give me mr chip", "plays", None),
        ("alice give me mr chip", "mrs chip", None),
        ("give me mr chip", "an", False),
        ("give me mr chip", "not in", None),
        ("alice i'd like them", "master block", False),
        ("alice can i have let me see", "mr chip please", False),
        ("please alice", "give me mr chip", False),
        ("here you are", "robin may i have mr dip", True),
        ("thanks", "alice", False),
    ],
)
def test_which_words_after_a_pause_are_another_line(first, second, two):
    assert two_lines([(first, 1.0)], [(second, 1.0)], 0.5, Context(PARSER, Expect.OVERHEARD)) is two


@pytest.mark.parametrize(
    ("first", "second", "two"),
    [
        ("somebody must have miss bones", "alice", True),
        ("say thanks robin", "alice have you got master dip", True),
        ("give me mr chip", "oh what a", True),
        ("alice give me mr chip", "like", True),
        ("alice give me mr chip", "please", False),
        ("give me mr chip", "alice", False),
        ("alice can i have", "mr chip", False),
        ("alice can i have a", "in mr chip", False),
        ("play", "give me mr chip", False),
        ("well then alice please", "give me mr chip", False),
    ],
)
def test_a_long_pause_parts_all_but_the_halves_of_an_ask(first, second, two):
    assert two_lines([(first, 1.0)], [(second, 1.0)], 1.1, Context(PARSER, Expect.OVERHEARD)) is two


@pytest.mark.parametrize("off", [-0.06, 0.06, -0.3])
def test_the_slowing_moves_toward_the_speed_at_which_a_voice_is_read_best(off):
    slowing, voice = Slowing(), (math.log(240),)
    by_pitch = slowing.speed(voice)
    for _ in range(40):
        first, second = (
            math.exp(-(((x - by_pitch - off) / 0.25) ** 2))
            for x in (slowing.speed(voice), slowing.another(voice))
        )
        slowing.learn(second - first)
    assert slowing.speed(voice) - by_pitch == pytest.approx(max(off, -FURTHEST), abs=0.03)


def test_no_voice_is_ever_speeded_up():
    slowing, man = Slowing(), (math.log(110),)
    for _ in range(5):
        assert slowing.another(man) < 1
        slowing.learn(-1)
    assert slowing.speed(man) == 1
