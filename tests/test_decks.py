import csv
import io
import re
from pathlib import Path

import pytest

from voicegame.errors import BadInput
from voicegame.packs.decks import built_in, read
from voicegame.understand import soundalike

SAMPLES = Path(__file__).with_name("samples")
RELATIVES = (SAMPLES / "relatives-1.csv").read_text("utf-8").partition("\n")[2]
FAMILIES = "happy-families"


@pytest.fixture
def deck(tmp_path):
    def saved(content, game=FAMILIES):
        path = tmp_path / "deck.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(game, path)

    return saved


def rewritten(change=lambda row: row, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(change, csv.reader(io.StringIO(RELATIVES))))
    return text.getvalue()


@pytest.mark.parametrize(
    ("game", "count", "card"),
    [(FAMILIES, 44, "mrs bun"), ("familou", 42, "deer 2"), ("animals", 49, "ass a")],
)
def test_built_in_packs(game, count, card):
    pack = built_in(game)
    assert (len(pack.cards), pack.name(pack.cards[1])) == (count, card)


def test_format_one_is_still_read():
    smith, muller, _ = read(FAMILIES, SAMPLES / "relatives-1.csv").families
    assert (smith.trade, smith.colour, smith.emblem) == ("teacher", "red", "apple")
    assert smith.members == ("grandpa joe", "granny pat", "uncle bob", "zoë")
    assert (muller.name, muller.plural, muller.aliases) == ("müller", "millers", ("miller",))
    assert muller.members == ("mr", "mrs", "master", "miss")
    because = read("animals", SAMPLES / "spellings-1.csv")["because"]
    assert (because.members, because.points) == (("picture", *"because"), 2)
    assert read("familou", SAMPLES / "woodland-1.csv")["otter"].members == tuple("123456")


SAME_PACK = {
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "sep": "sep=;\r\n" + rewritten(delimiter=";"),
    "quoted": rewritten(quoting=csv.QUOTE_ALL),
    "cr": rewritten(lineterminator="\r"),
    "capitals": RELATIVES.upper(),
    "spaces": rewritten(lambda row: [f" {cell.replace(' ', '  ')}\xa0" for cell in row]),
    "reversed": rewritten(lambda row: row[::-1]),
    "empty columns": rewritten(lambda row: ["", *row, "", ""]),
    "notes": rewritten(lambda row: [*row, "notes"]),
    "empty rows": RELATIVES.replace("\n", "\n,,,\n\n"),
    "titles": "Family,,,\nChristmas; by Ada, aged 7\n\n" + RELATIVES,
    "synonyms": RELATIVES.replace("family,trade", "Surname,Job (optional)").replace("colour", "color"),
    "curly": RELATIVES.replace("'", "’"),
    "decomposed": RELATIVES.replace("ü", "u\u0308"),
    **{code: RELATIVES.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("form", SAME_PACK)
def test_how_it_was_saved_changes_nothing(deck, form):
    assert deck(SAME_PACK[form]) == read(FAMILIES, SAMPLES / "relatives-1.csv")


@pytest.mark.parametrize(
    "text",
    [
        "week\nlist\nname\n",
        "week, list, name",
        "Word\nweek\nlist\nname",
        "Spellings\nweek\nlist\nname",
        "Spellings, week 3\nword\nweek\nlist\nname",
        "Oak Class\n\nweek\nlist\nname",
        "1. week\n2. list\n3. name",
        "1;week;\n2;list;\n3;name;",
    ],
)
def test_a_bare_list_keeps_every_word_and_no_title(deck, text):
    assert [family.name for family in deck(text, "animals").families] == ["week", "list", "name"]


def test_names_as_people_write_them(deck):
    pack = deck("van der Berg\nThe Smith family\nBun the Baker")
    assert [(f.name, f.trade) for f in pack.families] == [
        ("van der berg", ""),
        ("smith", ""),
        ("bun", "baker"),
    ]


def test_members_in_four_columns(deck):
    pack = deck("family,member 2,member 1,member 3,member 4\nLee,Ann,Mr. Lee,Bo,Cy\nKay\nDay")
    assert pack["lee"].members == ("mr", "ann", "bo", "cy")


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        (FAMILIES, "family\nZoë\n\nLee\nZOE", 'Row 5: the name "zoe" is already in row 2'),
        (FAMILIES, "family,trade\nA,cook\nB,the cook", 'Row 3: the trade "cook" is already in row 2'),
        (FAMILIES, "family,also called\nLee,\nKay,lee", 'Row 3: the name "lee" is already in row 2'),
        (FAMILIES, "family,members\nLee,Al;Bo;Cy", "Row 2: .* needs 4 members, not 3"),
        (FAMILIES, "family,members\nLee,Al;Bo;Cy;al", 'Row 2: .* two members called "al"'),
        (FAMILIES, "family,trade\nLee,cook,red", 'Row 2: "red" is in a column with no heading'),
        (FAMILIES, "family,trade\n,cook", "Row 2: the family has no name"),
        (FAMILIES, "family\n???", "Row 2: .* has no letters"),
        (FAMILIES, "family\n" + "a" * 31, "Row 2: .* too long"),
        (FAMILIES, 'family\n"Lee\nKay\nDay', "Row 2: .* quotation mark"),
        (FAMILIES, "family,trdae\nLee,cook", 'Row 1: .* Change it to "trade"'),
        (FAMILIES, "family,surname\nLee,Kay", "Row 1: .* second family column"),
        (FAMILIES, "Lee,cook\nKay,vet\nDay,nurse", 'Row 1: .* none is headed "family"'),
        (FAMILIES, "Lee\nKay", "at least 3 families, and this has 2"),
        (FAMILIES, "", "this has 0"),
        (FAMILIES, "voicegame pack 2\nLee\nKay\nDay", "Row 1: .* format 2.* Update voicegame"),
        (FAMILIES, b"PK\x03\x04\x14\x00", "workbook.* Save As"),
        (FAMILIES, b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        pytest.param(FAMILIES, b"a\n" * 60_000, "over 100 kB", id="huge"),
        (FAMILIES, "Lee\nFamily\nKay\nDay", "Row 2: .* may be a heading or a family"),
        (FAMILIES, "<!DOCTYPE html><ul><li>Lee", "web page"),
        (FAMILIES, "family,members\nA,a;b;c;d;e;f\nB,a;b;c;d\nC,a;b;c;d;e;f", "Row 3: .* 6 members, not 4"),
        ("familou", "family,members\nowl,a;b;c;d;e;f", "Row 2: .* cannot name its own members"),
        ("animals", "cat\ndon't\ndog", "Row 2: .* letters a to z"),
        ("animals", "cat\nextraordinary", "Row 2: .* too long"),
        ("animals", "cat\nall\ndog", "Row 2: .* special card"),
        ("animals", "word,points\ncat,1.5", "Row 2: .* whole number"),
    ],
)
def test_a_mistake_is_named_with_its_row(deck, game, content, message):
    with pytest.raises(BadInput, match=f"deck.csv: .*{message}"):
        deck(content, game)


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(BadInput, match="cannot be read"):
            read(FAMILIES, path)


def alike(pack):
    return [f"{one.name}/{other.name}" for one, other in soundalike.alike(pack)]


def test_only_bun_and_bung_sound_alike_in_our_packs():
    assert [alike(built_in(game)) for game in (FAMILIES, "familou", "animals")] == [["bun/bung"], [], []]


@pytest.mark.parametrize(
    "pair",
    [
        *("bear/bare", "night/knight", "cat/cap", "eight/ate", "right/write", "flour/flower", "sea/see"),
        *("smith/smyth", "clark/clarke", "goat/coat", "chip/chips", "missed/mist", "two/too"),
    ],
)
def test_words_that_sound_alike(deck, pair):
    assert alike(deck(pair.replace("/", "\n") + "\nzebra")) == [pair]


def test_other_vowels_and_mere_rhymes_are_no_alarm(deck):
    assert alike(deck("cat,coat,kite,cut,rat,hat,hate,bear,beer,bar,baker,maker")) == []


def test_trades_and_aliases_can_sound_alike(deck):
    pack = deck("family,trade,also called\nLee,tailor,\nTaylor,cook,\nKay,,Reed\nReid,,")
    assert alike(pack) == ["lee/taylor", "kay/reid"]


def test_an_alias_is_the_way_round_an_unknown_word():
    pack = read(FAMILIES, SAMPLES / "relatives-1.csv")

    def knows(word):
        return word not in ("muller", "oneill", "zoe", "farmer")

    assert [family.name for family in soundalike.unknown_words(pack, knows)] == ["o'neill"]
    assert [name for _, name in soundalike.unknown_details(pack, knows)] == ["zoë", "farmer"]


def test_every_fault_is_named_at_once(deck):
    with pytest.raises(BadInput) as refusal:
        deck("family,trdae,points,members\nLee,,12,\nKay,,,Al;Bo\nLee,,12,\n,cook,1,")
    causes = ('1: .*"trade"', '2: "12" .* too in row 4', "3: .* not 2", "4: .* row 2", "5: .* no name")
    assert re.search(".*Row ".join(causes), str(refusal.value))
