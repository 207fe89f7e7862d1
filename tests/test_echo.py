"""The echo guard, with the host's real voice in a simulated room that rings, distorts, drifts and lags."""

from contextlib import closing

import numpy as np
import pytest

from scripts.rigs.laptop import HISS, RATE, Echo, pcm
from scripts.rigs.overtalk import Overtalk, player, rendered
from scripts.rigs.room import transcribe
from voicegame.audio.echo.guard import FRAME, EchoGuard
from voicegame.audio.output.voices import open_voice

PHRASES = ["not at home", "here you are", "thank you", "stop", "help"]
LINES = {
    "opening": ["Happy Families, for Alice, Ben and Kit.", "Each stakes three counters."],
    "hand-over": ["hit", "Here's Mrs Soot."],
    "bait": ["miss", "Not at home.", ("Thank you.", "bot 0"), "Say stop, or help."],
}


@pytest.fixture(scope="module")
def host():
    with closing(open_voice()) as voice:
        return {name: rendered(voice, *parts) for name, parts in LINES.items()}


def opened(host, decibels, lag=0.0):
    room = Overtalk(Echo(decibels, lag), lag)
    room.scene(words=player("ben, please may i have missus soot", "slt"), after=0.5)
    assert only_hiss(room.scene(host["opening"]))
    return room


def only_hiss(sound):
    return np.abs(sound).max() < 10 * HISS


@pytest.mark.parametrize(("decibels", "lag"), [(-10, 0), (0, 0.8), (10, 0)])
def test_it_hears_a_player_and_never_itself_and_knows_when_nobody_spoke(host, decibels, lag):
    room = opened(host, decibels, lag)
    assert not room.spoken_over
    assert room.half_deaf or not lag  # until the echo is found, it cannot tell
    assert only_hiss(room.scene(host["bait"]))
    room.scene(host["hand-over"])
    assert not room.half_deaf
    heard = room.scene(host["hand-over"], player("thank you", "rms"), at=0.5)
    assert room.spoken_over
    assert transcribe(heard, PHRASES) == "thank you"
    room.scene(host["hand-over"], player("thanks", "awb"), at=len(host["hand-over"]) / RATE + 0.2)
    assert room.spoken_over
    assert transcribe(room.scene(host["bait"], player("stop", "slt"), at=1.0), PHRASES) == "stop"


@pytest.mark.parametrize(("slip", "louder"), [(0.015, 1), (-0.1, 1), (0, 3)])
def test_a_stream_that_slips_or_a_turn_of_the_volume_is_not_a_player(host, slip, louder):
    room = opened(host, 0)
    room.slip(slip)
    room.echo.taps *= louder
    assert transcribe(room.scene(host["bait"]), PHRASES) == ""
    assert not room.spoken_over
    room.scene(host["hand-over"])
    assert not room.half_deaf


def test_with_no_echo_a_player_is_heard_whole_and_has_no_excuse(host):
    room = opened(host, -99)
    words = player("thank you", "awb", decibels=-15)
    heard = room.scene(host["hand-over"], words, at=0.3)
    assert np.linalg.norm(heard) == pytest.approx(np.linalg.norm(words), rel=0.1)
    assert not room.half_deaf


def test_another_loudspeaker_is_learnt_afresh(host):
    room = opened(host, 0)
    room.echo = Echo(0, seed=5)
    room.slip(0.5)
    room.scene(host["opening"])
    assert only_hiss(room.scene(host["bait"]))
    assert not room.spoken_over


def test_a_microphone_with_no_hiss_at_all_does_not_mislead_it(host):
    for lag in np.arange(
        0, 0.032, 0.002
    ):  # so that the echo's first faint sample is all that it has to go on
        room = Overtalk(Echo(0, lag), lag, hiss=0)
        assert only_hiss(room.scene(host["bait"][RATE // 2 : 2 * RATE], after=0.3))


@pytest.mark.parametrize("at", [0.1, 0.2, 0.3, 0.45])
@pytest.mark.parametrize("slip", [-0.03, 0.03])
def test_streams_that_slip_as_the_host_begins_are_not_a_player(host, at, slip):
    """A busy machine times its first blocks of sound badly."""
    guard, played = EchoGuard(), np.pad(host["opening"], (0, RATE))
    heard = Echo(0, 0.2)(played)
    heard += np.random.default_rng(0).normal(size=len(heard)) * HISS
    cut = round(at * RATE)
    believed = np.concatenate([played[:cut], played[cut + round(slip * RATE) :]])
    frames = (
        pcm(x[: (len(played) - RATE // 2) // FRAME * FRAME]).reshape(-1, FRAME) for x in (heard, believed)
    )
    assert only_hiss(np.concatenate([x for pair in zip(*frames, strict=True) for x in guard.process(*pair)]))
