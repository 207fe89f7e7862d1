"""Lists of families, with their trades, kin or cards, in the layouts that people give them."""

import pytest

from tests.saved_lists import FAMILIES, LISTS, LONG, names, told
from voicegame.errors import BadInput

TRADES = {"Loaf": "Baker", "Pipe": "Plumber", "Hook": "Angler"}


def each(line, head=""):
    return head + "".join(line.format(name, trade, n=n) for n, (name, trade) in enumerate(TRADES.items(), 1))


@pytest.mark.parametrize(
    "text",
    [
        *map(each, ("Mr {} the {}\n", "Mr. {}, the {}\n", "{n}. Mr {} the {}\n", "• {} the {}\n\n")),
        *map(each, ("{} ({})\n", "{} - {}\n", "{}: {}\n", "Mr and Mrs {} the {}\n", "The {} family - {}\n")),
        each(
            "Mr {0} the {1}\nMrs {0} the {1}'s Wife\nMaster {0}, the {1}'s son\n"
            "Miss {0} the {1}'s daughter\n\n"
        ),
        each("Mr {0} the {1}, Mrs {0}, Master {0}, Miss {0}\n"),
        each("Mr {} the {}, "),
        each("Mr {},{}\n") + "The End",
        each("The {1}'s family\nMr {0}\nMrs {0}\nMaster {0}\nMiss {0}\n\n"),
        each("Mr {} the {}\n", "Happy Families\n") + "\nPage 1 of 1",
        each("Mr {} the {}\n", "Our village, by Ada\n\n") + "Total: 3 families",
        each("{n}.,Mr {},the {},N/A\n", ",Name,Job,Nickname\n") + ",Total,3,",
        each("| {} | {} |\n", "# Pack\n\n| **Family** | **Trade** |\n| :-- | :-- |\n")
        + "\nMade by Ada, aged 7",
        each("{0},{1},Mr {0}\n{0},{1},Mrs {0}\n{0},,Master {0}\n,,Miss {0}\n", "Family,Trade,Card\n"),
        each(
            "{0},{1},Mr {0} the {1},Mrs {0},Master {0},Miss {0}\n",
            "Family,Trade,Father,Mother,Son,Daughter\n",
        ),
        each("{},{}\n", "Table 1\nfamily,trade\n") + "TOTAL,\nPrinted on 3/4/25,",
    ],
)
def test_families_with_trades(saved, text):
    found = [(f.name, f.trade, f.members) for f in saved(text, FAMILIES).pack.families]
    assert found == [(a.lower(), b.lower(), ("mr", "mrs", "master", "miss")) for a, b in TRADES.items()]


QUARTETS = {
    "Tools": ("saw", "drill", "hammer", "spanner"),
    "Trees": ("oak", "ash", "elm", "silver birch"),
    "Birds": ("wren", "crow", "swan", "gull"),
}
RELATIVES = {
    "Otter": ("Bill", "Jean", "Ned", "Flo"),
    "Heron": ("Hugh", "Ruth", "Max", "Ivy"),
    "Stoat": ("Rex", "Pam", "Joe", "Eve"),
}
OF_FOUR = [
    ("", "{0}: {1}, {2}, {3}, {4}\n"),
    ("Our pack\n\n", "1. {0} - {1}, {2}, {3} and {4}\n"),
    ("", "{0} ({1}, {2}, {3}, {4})\n"),
    ("", "{0},{1},{2},{3},{4}\n"),
    ("", "{0}\n{1}\n{2}\n{3}\n{4}\n\n"),
    ("Our pack\n\n", "{0}:\n{1}\n{2}\n{3}\n{4}\n"),
    ("", "{0}:\n{1}, {2}, {3}, {4}\n"),
    ("# Our pack\n\n", "## {0}\n\n- {1}\n- {2}\n- {3}\n- {4}\n\n"),
    ("", "{0}\n1. {1}\n2. {2}\n3. {3}\n4. {4}\n"),
    ("", "1. {0}\n\ta) {1}\n\tb) {2}\n\tc) {3}\n\td) {4}\n"),
    ("", "{0},{1}\n{0},{2}\n{0},{3}\n{0},{4}\n"),
    ("", "{0} {1}\n{0} {2}\n{0} {3}\n{0} {4}\n\n"),
    ("", "{0}: {1}\n{0}: {2}\n{0}: {3}\n{0}: {4}\n"),
    ("", "{1} {0}\n{2} {0}\n{3} {0}\n{4} {0}\n"),
    ("", "{1} ({0})\n{2} ({0})\n{3} ({0})\n{4} ({0})\n"),
    ("", "1A,{0},{1}\n1B,{0},{2}\n1C,{0},{3}\n1D,{0},{4}\n"),
    ("Family,Card\n", "{0},{1}\n,{2}\n,{3}\n,{4}\n"),
    ("Name,Family\n", "{1},{0}\n{2},{0}\n{3},{0}\n{4},{0}\n"),
    ("Category,Item\n", "{0},{1}\n{0},{2}\n{0},{3}\n{0},{4}\n"),
    ("Group,Name\n", "{0},{1}\n{0},{2}\n{0},{3}\n{0},{4}\n"),
    ("Surname,First name\n", "{0},{1}\n{0},{2}\n{0},{3}\n{0},{4}\n"),
    ("Set,Card,Name\n", "{0},1,{1}\n{0},2,{2}\n{0},3,{3}\n{0},4,{4}\n"),
    ("Quartet,Card 1,Card 2,Card 3,Card 4\n", "{0},{1},{2},{3},{4}\n"),
    ("Family,Members,,,\n", "{0},{1},{2},{3},{4}\n"),
    ("Family,1,2,3,4\n", "{0},{1},{2},{3},{4}\n"),
    ("Family,A,B,C,D\n", "{0},{1},{2},{3},{4}\n"),
    ("| Family | Cards |\n|---|---|\n", "| {0} | {1}, {2}, {3}, {4} |\n"),
]


@pytest.mark.parametrize("families", [QUARTETS, RELATIVES], ids=["things", "people"])
@pytest.mark.parametrize(("head", "each"), [*OF_FOUR, ("", "down the columns")])
def test_families_that_name_their_cards(saved, families, head, each):
    rows = [(name, *members) for name, members in families.items()]
    down = "\n".join(map("\t".join, zip(*rows, strict=True)))
    pack = saved(head + "".join(each.format(*row) for row in rows) if "{" in each else down, FAMILIES).pack
    assert [(f.name, *f.members) for f in pack.families] == [tuple(map(str.lower, row)) for row in rows]
    assert {family.things for family in pack.families} == {families is QUARTETS}


@pytest.mark.parametrize(
    ("headings", "members", "kin"),
    [
        ("Girl,Boy,Mummy,Daddy", "dcba", "father mother son daughter"),
        ("Dad's name,Mom's name,Child 1,Child 2", "abcd", "father mother child child"),
        ("Dad,Mum,Daughter,Daughter", "abcd", "father mother daughter daughter"),
        ("Grandad,Nan,Auntie,Baby", "abcd", "grandfather grandmother aunt baby"),
        (
            "Dad,Mum,Son,Daughter,Grandpa,Granny",
            "efabcd",
            "grandfather grandmother father mother son daughter",
        ),
        ("Member 1,Member 2,Member 3,Member 4,Member 5,Member 6", "abcdef", ""),
    ],
)
def test_kin_as_headings(saved, headings, members, kin):
    cells = ",".join(sorted(members))
    pack = saved(f"Family,{headings}\nLee,{cells}\nKay,{cells}\nDay", FAMILIES).pack
    assert (pack["lee"].members, pack["lee"].kin) == (tuple(members), tuple(kin.split()))
    assert pack["day"].members[0] == ("mr" if len(members) == 4 else "grandfather")


@pytest.mark.parametrize(
    "text",
    [
        "bear, frog, otter\npolar bear, red fox",
        "Woodland animals\n1. Bear\n2. Frog\n3. Otter\n4. Polar bear\n5. Red fox\nPage 1",
        "Woods: bear, frog, otter\nSnow: polar bear, red fox",
        "In the wood:\n- bear\n- frog\n- otter\n\nIn the snow:\n- polar bear\n- red fox",
        "animal,card\n"
        + "".join(f"{x},{n}\n" for x in ("bear", "frog", "otter", "polar bear", "red fox") for n in "123456"),
    ],
)
def test_animals_for_familou(saved, text):
    assert names(saved(text, "familou")) == ["bear", "frog", "otter", "polar bear", "red fox"]


@pytest.mark.parametrize(
    "text",
    [
        ",Dad,Mum,Son,Daughter\n" + "\n".join(",".join((name, *kin)) for name, kin in RELATIVES.items()),
        "Family,Otter,Heron,Stoat\nDad,Bill,Hugh,Rex\nMum,Jean,Ruth,Pam\nSon,Ned,Max,Joe\nGirl,Flo,Ivy,Eve",
        "".join("{}\nDad: {}\nMum: {}\nSon: {}\nGirl: {}\n\n".format(x, *RELATIVES[x]) for x in RELATIVES),
    ],
)
def test_kin_in_other_places(saved, text):
    otter, _, _ = saved(text, FAMILIES).pack.families
    assert (otter.name, *otter.members) == ("otter", "bill", "jean", "ned", "flo")
    assert otter.kin == ("father", "mother", "son", "daughter")


def test_headings_alone_are_no_pack(saved):
    with pytest.raises(BadInput, match="this has 0"):
        saved("family,trade,colour", FAMILIES)


def test_surnames_in_blocks_of_five_are_not_taken_for_three_families(saved):
    surnames = [word.title() for word in LONG[:15]]
    text = "\n\n".join("\n".join(surnames[n : n + 5]) for n in (0, 5, 10))
    assert names(saved(text, FAMILIES)) == LONG[:15]


def test_a_card_missing_from_a_row_for_each_is_named(saved):
    text = (LISTS / "card-a-row.txt").read_text().replace("tools drill\n", "")
    with pytest.raises(BadInput, match='Row 6: "tools" needs 4 members, not 3'):
        saved(text, FAMILIES)


@pytest.mark.parametrize(
    ("text", "footer"),
    [
        ("Mr Loaf the Baker\nMr Pipe the Plumber\nMr Hook the Fisherman\nHave fun", "Have fun"),
        ("Happy Families\n\nLoaf\nPipe\nHook\nBy Emily\nPage 1", "By Emily"),
    ],
)
def test_a_parting_word_or_a_credit_is_no_family(saved, text, footer):
    read = saved(text, FAMILIES)
    assert names(read) == ["loaf", "pipe", "hook"]
    assert footer.lower() in told(read).lower()
