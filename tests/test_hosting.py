"""The narrator, the prize-giving and the wolf's story."""

from collections import Counter
from random import Random

import pytest

from scripts.bench.hosting import played
from scripts.rigs.table import Table
from tests.positions import card
from voicegame.games import events as e
from voicegame.language import tables
from voicegame.language.telling import prizes, remarks
from voicegame.packs.decks import built_in

PACK = built_in("happy-families")


def hit(seat, giver, name):
    return e.Handed(giver, seat, card(name))


def miss(seat, target, name):
    return e.Missed(seat, target, card(name))


def noticed(*history):
    """Of the last event."""
    return {x.key.partition(".")[2]: dict(x.fields) for x in remarks.remarks(history, len(history) - 1, PACK)}


BUNS = [hit("Ada", "Leo", f"{member} bun") for member in ("mr", "mrs", "miss")]


@pytest.mark.parametrize(
    ("key", "history"),
    [
        ("run", BUNS),
        ("revenge", [BUNS[0], hit("Leo", "Ada", "mr bun")]),
        ("to-and-fro", [BUNS[0], hit("Leo", "Ada", "mr bun"), hit("Mum", "Leo", "mr bun")]),
        (
            "unlucky",
            [miss("Ada", "Leo", "mr bun"), hit("Leo", "Mum", "mr dip")] * 2 + [miss("Ada", "Mum", "mrs bun")],
        ),
        ("snatched", [*BUNS, e.Laid("Ada", "bun")]),
        (
            "comeback",
            [
                *(e.Laid("Leo", x) for x in ("bun", "dip")),
                *(e.Laid("Ada", x) for x in ("soot", "tape", "pots")),
            ],
        ),
        ("last-family", [e.Laid("Ada", family.name) for family in PACK.families[1:]]),
    ],
)
def test_the_narrator_notices_a_thing_when_it_happens_and_not_before(key, history):
    assert key in noticed(*history)
    assert key not in noticed(*history[:-1])


def test_a_lead_taken_from_one_behind_is_no_comeback():
    found = noticed(e.Laid("Leo", "bun"), e.Laid("Ada", "soot"), e.Laid("Ada", "tape"))
    assert (found["lead"]["seat"], "comeback" in found) == ("Ada", False)


def test_no_remark_names_a_card_with_a_player():
    """That would say where it is."""
    for key, variants in tables.lines("happy-families").items():
        for line in variants if key.startswith("colour.") else ():
            fields = tables.fields_of([line])
            assert not (fields & {"card", "family"} and fields & {"seat", "giver", "target"}), line


@pytest.mark.parametrize("game", ["happy-families", "animals", "familou"])
def test_colour_comes_between_the_verdict_and_the_prompt_and_never_twice(game):
    fullest = "more" if game == "familou" else "normal"
    _, coloured = played(game, "Alice,Ben,Kit", 5, fullest)
    t, bare = played(game, "Alice,Ben,Kit", 5, "less")
    assert not any(key.startswith(("colour.", "story.", "growl.", "prize.")) for key in t.evening.used)
    assert sum(len(x.text.split()) for lines in bare for x in lines) < 0.6 * sum(
        len(x.text.split()) for lines in coloured for x in lines
    )
    t, _ = played(game, "Alice,Ben,Kit", 5, fullest)
    remarks = {key: n for key, n in t.evening.used.items() if key.startswith(("colour.", "story.comes"))}
    assert sum(remarks.values()) > 3
    assert all(n <= len(tables.lines(game)[key]) for key, n in remarks.items())


def test_nothing_is_said_while_thanks_are_owed_and_the_turn_comes_last():
    t = Table("happy-families", "Alice,Ben,Kit", ["mr bun, mr dip", "mrs bun, miss bun, mrs dip, mr soot"])
    t.type("Ben, Mrs Bun please", "thanks", "Ben, Miss Bun please", "thanks", "Ben, Mrs Dip please")
    assert len([line for line in t.reply.lines if not line.to]) == 1
    t.type("thank you")
    *_, remark, prompt = t.reply.lines
    assert "three" in remark.text.lower()
    assert "Alice" in prompt.text


def test_a_seed_fixes_the_wording_and_another_changes_it():
    one, same, other = (
        Table("familou", "Jo,Sam", ["deer 1", "deer 2"], "", seed=n).opening for n in (1, 1, 2)
    )
    assert one == same != other


@pytest.mark.parametrize("game", ["happy-families", "animals", "familou"])
def test_every_player_has_a_prize(game):
    t, replies = played(game, "Alice,Ben,Kit", 7)
    lines = [line.text for line in replies[-1]]
    given = lines[lines.index("And now, the prizes.") + 1 :][:3]
    assert [seat in line for seat, line in zip(t.evening.game.seats, given, strict=True)] == [True] * 3


def test_a_prize_is_true():
    asks = [e.Asked(seat, "Mum", card("mr dip"), True) for seat in ("Ada", "Leo") * 2]
    history = [*asks, e.Rude("Leo", "Mum", card("mr dip")), *BUNS]
    won = {
        x.fields["seat"]: (x.key, x.fields["count"])
        for x in prizes.prizes(history, ["Ada", "Leo", "Mum"], ["Leo"])
    }
    assert won == {"Ada": ("prize.run", 3), "Leo": ("prize.giving", 3), "Mum": ("prize.company", 0)}


def growls(lines):
    return [line.text for line in lines if line.voice == "wolf"]


def test_the_wolf_is_heard_early_and_never_repeats_himself():
    games = [played("familou", "Jo,Sam", seed)[1] for seed in range(10)]
    said = [Counter(text for lines in game for text in growls(lines)) for game in games]
    assert all(growls(game[0]) and growls([*game[1], *game[2], *game[3]]) for game in games)
    assert all(max(game.values()) == 1 for game in said)
    assert len(set().union(*said)) >= 50


def stuck_table():
    t = Table("familou", "Jo,Sam", real=True)
    t.type(
        *(f"I play {name} one" for name in ("deer", "mouse", "rabbit", "fox", "owl", "hedgehog", "squirrel"))
    )
    t.host.listening = True
    assert t.type("I can't go").endswith("where are you, Mr Wolf?")
    return t


@pytest.mark.parametrize("shout", ["where are you mr wolf", "wear our you mister [unk]", None])
def test_the_wolf_answers_the_call_however_it_is_heard_or_if_nobody_shouts(shout):
    t = stuck_table()
    t.say(shout) if shout else t.wait()
    assert len(growls(t.reply.lines)) == 1
    assert t.feed["turn"] in t.reply.lines[-1].text


def test_a_table_that_plays_on_is_not_told_a_stale_turn():
    t = stuck_table()
    assert t.type("I play deer two").startswith("Deer, one to two.")
    assert "Mr Wolf" not in t.public


def test_a_certain_loss_is_a_chase():
    for seed in range(40):
        t, chance = Table("familou", "Jo,Sam", seed=seed, hand_size=2), Random(seed)
        while not t.feed["over"]:
            before = t.feed["wolf"]
            t.type(t.evening.teller.words_for(chance.choice(t.evening.game.choices(t.feed["turn"]))))
        if e.Doomed() in t.evening.game.history and before < 2:
            break
    assert "Over the gate" in t.public
    assert len(growls(t.reply.lines)) >= 3


def test_anyone_may_ask_who_has_a_card_in_familou():
    t = Table("familou", "Jo,Sam", ["deer 3, owl 1", "deer 4"], "")
    assert t.type("who has deer four?") == "Sam has deer four."
    assert "pile" in t.type("who's got fox six")
    assert "start at three" in t.type("I play deer three", "who has deer three")


def test_a_card_taken_back_for_want_of_thanks_is_not_praised():
    assert noticed(BUNS[0], e.TakenBack("Ada", "Leo", card("mr bun"))) == {}
