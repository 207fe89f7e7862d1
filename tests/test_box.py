"""The table's own pack: told, or named as it is played; remembered; of six, or of things."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.rigs.command import feed
from scripts.rigs.table import Table
from tests.test_company import resumed, to_the_end
from voicegame.games.cards import Card, Family, Pack
from voicegame.language.en import dictation
from voicegame.store import settings_file
from voicegame.understand.heard import Sound

FOUR = ("mr", "mrs", "master", "miss")
SIXES = Pack(
    tuple(Family(name, dictation.SIX) for name in ("dupont", "martin", "petit")), "{member} {family}"
)
QUARTETS = Pack(
    tuple(
        Family(name, tuple(members.split(",")), things=True)
        for name, members in {
            "tools": "saw,hammer,drill,tape measure",
            "fruit": "apple,pear,orange,fig",
            "colours": "red,orange,green,blue",
        }.items()
    ),
    "{member} {family}",
)


def real(game="happy-families", **choices):
    return Table(game, "Leo,Ada,Mum", real=True, **choices)


def names(t):
    return [family.name for family in t.evening.game.families if not family.name.startswith("unnamed")]


def take(t, giver, *cards, way="type"):
    for card in cards:
        said = getattr(t, way)(f"{giver} please may I have {card}", "here you are", "thank you")
    return said


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "Plod the policeman, Mr. Bacon the butcher and the Joneses",
            ["plod/policeman", "bacon/butcher", "jones"],
        ),
        ("plod the policeman bacon the butcher field", ["plod/policeman", "bacon/butcher", "field"]),
        ("we have the greens the browns and the fox family", ["green", "brown", "fox"]),
        ("bakers, butchers, postmen, foxes, tailors", ["baker", "butcher", "postman", "fox", "tailor"]),
        ("Müller, O'Neill & Van Dyke.", ["müller", "o'neill", "van dyke"]),
    ],
)
def test_families_are_taken_from_a_list_as_it_is_said(text, found):
    assert [f"{x.name}/{x.trade}".strip("/") for x in dictation.families_in(text, FOUR, ())] == found


@pytest.mark.parametrize(
    ("game", "listed", "line"),
    [
        ("happy-families", "Plod the policeman, Bacon, Field", "Ada, please may I have the policeman's wife"),
        ("animals", "zebra, tiger, bear, seal", "Ada, please may I have the zebra's Z"),
        ("familou", "badger, otter, mole, toad, bat, bee, frog", "I play badger three"),
    ],
)
def test_a_pack_that_is_listed_is_played_and_remembered_for_real_cards_alone(game, listed, line):
    feed("play", game, "--players", "Leo,Ada", "--cards", "real", lines=["Our pack is different", listed])
    settings = settings_file.load()
    t = real(game, settings=settings)
    assert names(t) == [item.split()[0].lower() for item in listed.split(", ")]
    t.type(*["Leo starts"] * (game == "animals"), line)
    assert t.evening.playing.moves[-1].card.family == names(t)[0]
    assert names(Table(game, "Leo,Ada", settings=settings)) == names(real(game))
    t.type("our pack is different", "yes", "your pack")
    assert names(real(game, settings=t.evening.settings)) == names(real(game))


def test_by_voice_each_is_read_back_and_can_be_struck_out():
    t = real()
    assert "Plod the policeman and Bacon" in t.say("our pack is different", "plod the policeman bacon")
    t.say("feel the farmer", "no", "field a farmer", "the greens", "that so")
    assert names(t) == ["plod", "bacon", "field", "green"]


@pytest.mark.parametrize(
    ("game", "lines", "cause"),
    [
        ("happy-families", ["Plod", "that's all"], "three to twenty"),
        ("happy-families", ["tools: saw, drill, file"], "three cards for tools"),
        ("happy-families", ["we have forty families"], "three to twenty"),
        ("familou", ["bat, bee, cat, cow, dog, elk, hen, pig"], "eight animals"),
        ("animals", ["cat, dog, polar bear"], "polar bear"),
        ("animals", ["as they come"], "need the names"),
    ],
)
def test_a_pack_that_will_not_do_is_refused_and_the_question_stands(game, lines, cause):
    t = real(game)
    assert cause in t.type("our pack is different", *lines)
    assert (t.feed["awaits"], t.evening.settings.boxes) == ("box", {})


def test_in_set_up_it_is_asked_about_last():
    t = Table("happy-families")
    t.type("Leo, Ada and Mum", "our pack is different", "full", "Plod, Bacon, Field")
    assert (names(t), t.evening.game.setup.real) == (["plod", "bacon", "field"], True)


@pytest.mark.parametrize("way", ["type", "say"])
@pytest.mark.parametrize("count", [None, 3])
def test_a_whole_game_in_which_the_families_are_named_as_they_come(count, way):
    t = real(length="part-one")
    t.type("our pack is different", *[f"we have {count} families"] * bool(count))
    say = getattr(t, way)
    say("Mum has the Field family")
    take(t, "Ada", "Mr Plod the policeman", "Mrs Plod", way=way)
    say(
        "I have the Plod family",
        "Mum can I have the biscuits",
        "I've got the giggles" if way == "say" else "score",
    )
    take(t, "Ada", "Miss Bacon", way=way)
    assert resumed(t).position == t.position
    take(t, "Ada", "Master Bacon", way=way)
    said = say("I have the Bacon family")
    if not count:
        assert "Is that every family?" in said
        say("yes")
    while t.host.patience:
        t.wait()
    assert (t.feed["winners"], t.feed["sets"]["Leo"]) == (["Leo"], ["plod", "bacon"])
    assert "unnamed" not in " ".join(t.transcript).lower()
    kept = real(settings=t.evening.settings).evening.game.pack
    assert [(x.name, x.trade) for x in kept.families] == [("field", ""), ("plod", "policeman"), ("bacon", "")]


def test_familou_is_named_as_it_comes_and_the_next_evening_goes_on_learning():
    t = real("familou")
    t.type("our box is different", "I play badger three", "I play otters two", "I play badger four")
    assert t.feed["rows"] == {"badger": [3, 4], "otter": [2, 2]}
    assert "unnamed" not in t.type("what do I need")
    t.type("undo")
    assert t.feed["rows"] == {"badger": [3, 3], "otter": [2, 2]}
    t = real("familou", settings=t.evening.settings)
    t.say("i play mole one")
    assert (names(t), len(t.evening.game.families)) == (["badger", "otter", "mole"], 7)


def test_quartets_and_families_of_six_are_named_as_they_come():
    t = real()
    t.type("our pack is different")
    take(t, "Ada", "the saw of the tools", "the tape measure from the tools")
    assert t.hand("Leo") == ["saw tools", "tape measure tools"]
    t = real()
    t.type("our pack is different")
    take(t, "Ada", "Grandfather Dupont", "the son of the Martin family")
    assert t.hand("Leo") == ["grandfather dupont", "son martin"]


def test_the_open_vocabulary_names_a_family_once_however_it_hears_it_later():
    t = real()
    t.type("our pack is different", "as they come")
    for heard in ("mister plod", "misses plot"):
        fresh = Sound(2.0, afresh=[(f"ada may i have {heard}", 1.0)])
        t.hear(("ada please may i have mr [unk]", 1.0), sound=fresh)
        t.say("here you are", "thank you")
    assert (names(t), t.hand("Leo")) == (["plod"], ["mr plod", "mrs plod"])


@pytest.mark.parametrize(
    "line", ["I've got another family", "Ada has a whole family", "Ada, please may I have the other family"]
)
def test_a_word_that_only_counts_families_names_none(line):
    t = real()
    t.type("our pack is different", "as they come", line)
    assert names(t) == []


def test_a_name_that_was_misheard_is_put_right_or_forgotten():
    t = real()
    t.type("our pack is different")
    take(t, "Ada", "Mr Plot", "Mr Bake")
    t.type("it's Plod not Plot", "there is no Bake family")
    assert (names(t), t.hand("Leo")[0]) == (["plod"], "mr plod")
    assert names(real(settings=t.evening.settings)) == ["plod"]


@pytest.mark.parametrize(
    ("pack", "line", "card"),
    [
        (SIXES, "Ada, please may I have Grandpa Dupont", ("dupont", "grandfather")),
        (SIXES, "In the Martin family, I'd like the grandmother, Ada", ("martin", "grandmother")),
        (SIXES, "Ada, may I have the son of the Petit family", ("petit", "son")),
        (SIXES, "Ada, have you got Mrs Petit", ("petit", "mother")),
        (SIXES, "Ada, can I have the Dupont daughter", ("dupont", "daughter")),
        (SIXES, "Ada, can I have Father Martin", ("martin", "father")),
        (QUARTETS, "Ada, please may I have the saw", ("tools", "saw")),
        (QUARTETS, "Ada, have you got a tape measure", ("tools", "tape measure")),
        (QUARTETS, "Ada, may I have the orange, from the fruit", ("fruit", "orange")),
        (QUARTETS, "Ada, may I have the orange of the colours", ("colours", "orange")),
    ],
)
def test_each_way_of_asking(pack, line, card):
    intent = Table("happy-families", "Leo,Ada", deck=pack).evening.parser.parse(line)
    assert (intent.kind, intent.name, intent.card) == ("ask", "Ada", Card(*card))


@pytest.mark.parametrize("pack", [SIXES, QUARTETS], ids=["sixes", "quartets"])
@pytest.mark.parametrize("draw", [False, True])
def test_they_are_played_to_the_end_in_the_hosts_own_words(pack, draw):
    t = to_the_end(Table("happy-families", "Leo,Ada", bots=1, deck=pack, draw=draw))
    assert sorted(x for held in t.feed["sets"].values() for x in held) == sorted(
        x.name for x in pack.families
    )
    assert not re.search(r"Saw Tools|Toolses|\bMr\b", " ".join(t.transcript))


def test_kin_tell_which_of_a_family_with_names_of_its_own_is_meant():
    smiths = Family("smith", ("bob", "sue", "tim", "ann"), kin=("father", "mother", "son", "daughter"))
    pack = replace(SIXES, families=(smiths, Family("bun", FOUR), Family("dip", FOUR)))
    parser = Table("happy-families", "Leo,Ada", deck=pack).evening.parser
    assert parser.parse("may I have Mrs Smith").card == Card("smith", "sue")


@pytest.mark.parametrize("cards", ["dealt", "real"])
def test_same_as_last_time_keeps_the_tables_own_deck_even_when_its_file_has_gone(tmp_path, cards):
    (deck := tmp_path / "ours.csv").write_text("family\nPlod\nBacon\nField\n")
    feed(
        "play",
        "happy-families",
        "--players",
        "Leo,Ada,Mum",
        "--cards",
        cards,
        "--deck",
        deck,
        lines=["finish the game"],
    )
    deck.unlink()
    settings = settings_file.load()
    for _ in range(2):
        t = Table(settings=settings)
        assert "your own pack" in t.opening
        t.type("yes")
        assert names(t) == ["plod", "bacon", "field"]
        settings = t.evening.settings
    t.type("new game", "happy families", "Leo, Ada and Mum", "real cards", "full")
    assert "bun" in names(t)


def test_stored_packs_still_open(home):
    shutil.copy(Path(__file__).parent / "samples" / "settings-2-packs.json", home / "settings.json")
    t = Table(settings=settings_file.load())
    t.type("yes")
    assert (t.evening.game.pack, t.evening.game.setup.draw) == (QUARTETS, True)
    t = real(settings=t.evening.settings)
    assert (names(t), len(t.evening.game.families)) == (["plod"], 3)


@pytest.mark.parametrize(
    ("line", "size"),
    [("We have three families: Plod, Bacon and Field", 4), ("Families of six: Plod, Bacon, Field", 6)],
)
def test_a_list_may_follow_its_count(line, size):
    t = real()
    t.type("our pack is different", line)
    assert (names(t), len(t.evening.game.pack.cards)) == (["plod", "bacon", "field"], 3 * size)


@pytest.mark.parametrize("line", ["we have nine families and we'll name them as they come", "9"])
def test_a_count_alone_leaves_the_names_to_come(line):
    t = real()
    t.type("our pack is different", line)
    assert (names(t), len(t.evening.game.families)) == ([], 9)


@pytest.mark.parametrize("lines", [["no"], ["yes", "never mind"], ["yes", "Plod", "cancel"], ["yes", "undo"]])
def test_a_game_in_hand_is_not_left_unasked_nor_lost_by_thinking_better(lines):
    t = real()
    take(t, "Ada", "Mr Bun")
    before = t.position
    assert "Leave this game" in t.type("my cards are different")
    t.type(*lines)
    assert (t.position, t.evening.settings.boxes) == (before, {})


def test_talk_is_no_family_and_a_correction_mends_the_list():
    t = real()
    t.type("our pack is different", "Loaf the baker, Pipe the plumber", "the Hooks", "Leo stop that")
    t.type("where's the box", "no not Hook, Cook", "Seed", "undo", "Stamp", "that's all")
    assert names(t) == ["loaf", "pipe", "cook", "stamp"]


@pytest.mark.parametrize(
    "lines", [["use your pack"], ["we have the normal pack"], ["our pack is different", "the usual one"]]
)
def test_the_way_back_to_the_hosts_own_pack(lines):
    t = real()
    t.type("our pack is different", "Plod, Bacon, Field", *lines)
    assert (names(t), t.evening.settings.boxes) == (names(real()), {})
