import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from voicegame.errors import BadInput
from voicegame.games.cards import UNHEARD, WHOLE, Card, Family, Pack
from voicegame.games.catalogue import GAMES
from voicegame.language.parser import Parser
from voicegame.packs.decks import MOST_FAMILIES, built_in, read
from voicegame.printing import svg
from voicegame.printing.drawings import DRAWINGS
from voicegame.printing.pages import print_pack
from voicegame.printing.pictures import at_work
from voicegame.printing.styles import EMBLEMS, MARKS, TRADES, figures, looks

SAMPLES = Path(__file__).with_name("samples")
FAMILIES = "happy-families"
POKER = (2.5 * 72, 3.5 * 72)
SIX = ("grandfather", "grandmother", "father", "mother", "son", "daughter")


def pack_of(game, *names, **details):
    pattern = GAMES[game].pattern
    return Pack(tuple(replace(Family(n, pattern.members(n)), **details) for n in names), pattern.label)


@pytest.fixture
def printed(tmp_path):
    def cards(game, pack=None, paper="a4", **options):
        """The lines of text on each card, read back from the PDF. Each must lie inside the card's frame."""
        print_pack(game, pack or built_in(game), tmp_path / "pack.pdf", paper, **options)
        found = defaultdict(list)

        def note(text, card, at, font, size):
            if text.strip() and not text.startswith("Page "):
                width = stringWidth(text.strip(), font["/BaseFont"].partition("+")[2], size)
                assert 10 < at[4] < at[4] + width < POKER[0] - 10, text
                assert 10 < -at[5] < POKER[1] - 10, text
                found[page.page_number, card[4], card[5]].append(text.strip())

        for page in PdfReader(tmp_path / "pack.pdf").pages:
            page.extract_text(visitor_text=note)
        return found

    return cards


def texts(cards):
    return [" ".join(lines) for lines in cards.values()]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_nine_poker_cards_in_the_middle_of_the_page(printed, tmp_path, paper, size):
    found = [(x, y) for page, x, y in printed(FAMILIES, pack_of(FAMILIES, *"abc"), paper) if page == 0]
    sheet = PdfReader(tmp_path / "pack.pdf").pages[0].mediabox
    assert (round(sheet.width), round(sheet.height)) == size
    left, top = (size[0] - 3 * POKER[0]) / 2, (size[1] + 3 * POKER[1]) / 2
    grid = [(left + n % 3 * POKER[0], top - n // 3 * POKER[1]) for n in range(9)]
    assert found == [pytest.approx(corner, abs=0.5) for corner in grid]


def test_each_happy_families_card_lists_its_relatives(printed):
    cards, pack = texts(printed(FAMILIES)), built_in(FAMILIES)
    assert cards[1] == "Mrs Bun the Baker’s Wife Mr Bun Master Bun Miss Bun"
    for card, text in zip(pack.cards, cards[:-4], strict=True):
        assert text.lower().startswith(pack.name(card))
        assert all(pack.name(other) in text.lower() for other in pack[card.family].cards)


def test_familou_has_its_families_and_six_wolves(printed):
    cards = texts(printed("familou"))
    for card, text in zip(built_in("familou").cards, cards[:42], strict=True):
        assert text.lower().startswith(f"{card.member} {card.family}")
        assert text.endswith("1 Grandfather 2 Grandmother 3 Father 4 Mother 5 Son 6 Daughter")
    assert [text[:6] for text in cards[42:-3]] == [f"{n} Wolf" for n in range(1, 7)]


def test_animals_has_pictures_letters_and_the_opener(printed):
    cards = texts(printed("animals"))
    for card, text in zip(built_in("animals").cards, cards[:49], strict=True):
        assert text.lower().split()[0] == card.member
        assert text.endswith(" ".join(card.family.upper()))
        assert ("2 points" in text) == (card.family == "lion")
    assert cards[49].startswith("All Animals")


@pytest.mark.parametrize(
    ("game", "sample"), [(FAMILIES, "relatives"), ("familou", "woodland"), ("animals", "spellings")]
)
def test_the_host_understands_the_things_to_say(printed, game, sample):
    pack = read(game, SAMPLES / f"{sample}-1.csv")
    title, *sayings = texts(printed(game, pack))[-1].split(" “")
    parser = Parser(game, pack, {"Ben": [], "Ada": []})
    assert title == "Things to say"
    assert parser.parse(sayings[0]).card == pack.families[1].cards[1]
    assert [line for line in sayings if parser.parse(line).kind == parser.parse("").kind] == []


def test_long_names_fit_and_text_stays_text(printed):
    names = ("w" * 30, "łucja siân o'neill", "<b>{card}) \\ &amp;")
    cards = texts(printed(FAMILIES, pack_of(FAMILIES, *names, trade="m" * 30)))
    assert cards[4].startswith("Mr Łucja Siân O'Neill")
    assert "<b>{card}) \\ &amp;" in cards[8]


def test_every_emblem_can_be_drawn(printed):
    assert len(printed(FAMILIES, pack_of(FAMILIES, *EMBLEMS, members=("mr", "al"), colour="gold"))) > len(
        EMBLEMS
    )


def outlines(drawing):
    """What is left of a drawing without its colours or words."""
    return tuple(re.findall(r' (?:d|transform)="([^"]*)"', drawing))


OWN_PACKS = [
    pack_of(FAMILIES, *("x" * n for n in range(1, MOST_FAMILIES)), "star"),
    pack_of(FAMILIES, "leek", "otter", "baker", members=SIX),
    pack_of(FAMILIES, "lee", "fox", "kay", members=("al", "bo", "cy", "di", "uncle ed", "uncle jo")),
    pack_of(FAMILIES, "trees", "metals", "rivers", members=("saw", "ash", "tin", "dee"), things=True),
    pack_of(FAMILIES, *TRADES),
]


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize("pack", [built_in(FAMILIES), *OWN_PACKS])
def test_cards_differ_without_colour_or_words(pack, small):
    assert len({outlines(svg.card(FAMILIES, pack, card, small)) for card in pack.cards}) == len(pack.cards)


def test_each_family_has_a_look_of_its_own():
    for game, pack in [(FAMILIES, OWN_PACKS[0]), *((game, built_in(game)) for game in GAMES)]:
        marks = [(x.paints["main"], x.emblem, x.traits["hat"]) for x in looks(game, pack).values()]
        assert [len(set(kind)) for kind in zip(*marks, strict=True)] == [len(pack.families)] * 3
    assert looks(FAMILIES, OWN_PACKS[0])["star"].emblem == "star"
    assert looks(FAMILIES, built_in(FAMILIES))["bones"].emblem == "butcher"


def test_every_member_holds_something_different_and_every_mr_has_his_own_face():
    pack = built_in(FAMILIES)
    look = looks(FAMILIES, pack)
    _, people, held, _ = zip(*(at_work(pack[f], member, look[f]) for f, member in pack.cards), strict=True)
    assert len({layer.names for layer in held}) == len(pack.cards)
    dress = {kind for x in look.values() for kind in (x.traits["hat"], x.traits["clothes"])}
    assert len({frozenset(mr.names) - dress for mr in people[::4]}) == len(pack.families)


def test_a_figure_suits_the_name_or_the_kin():
    drawn = figures(Family("lee", ("grandpa joe", "uncle al", "uncle bo", "grand-mère")))
    assert list(drawn.values()) == ["grandfather", "father", "scarf", "grandmother"]
    drawn = figures(Family("lee", ("flo", "bill"), kin=("aunt", "son")))
    assert drawn == {"flo": "mother", "bill": "son"}


@pytest.mark.parametrize("game", GAMES)
def test_leaving_a_family_out_keeps_the_looks_of_the_rest(game):
    pack = built_in(game)
    fewer = pack.without([pack.families[0].name])
    assert all(svg.card(game, fewer, card) == svg.card(game, pack, card) for card in fewer.cards)


def test_a_word_with_no_drawing_gets_a_frame_and_no_other_picture(printed):
    pack = pack_of("animals", "because", "snails", "cares", "eyes")
    look = looks("animals", pack)
    assert look["snails"].emblem == "snail"
    assert len({look[word].emblem for word in ("because", "cares", "eyes")} & set(MARKS)) == 3
    framed = [text.split()[4] for text in texts(printed("animals", pack)) if "Draw it here" in text]
    assert framed == ["Because", "Cares", "Eyes"]


def test_families_of_six_and_sets_of_things(printed):
    cards = texts(printed(FAMILIES, OWN_PACKS[1]))
    assert cards[5] == "Daughter Leek Grandfather Grandmother Father Mother Son"
    cards = texts(printed(FAMILIES, OWN_PACKS[3]))
    assert cards[0] == "Saw Trees Ash Tin Dee"
    assert cards[1] == "Ash Trees Draw it here Saw Tin Dee"
    assert "may I have the Ash?" in cards[-1]


def corners(page):
    """Where each card is put on a page, and how much it is enlarged."""
    found, depth = [], 0
    for numbers, operator in page.get_contents().operations:
        depth += (operator == b"q") - (operator == b"Q")
        if operator == b"cm" and depth == 1:
            found.append((numbers[4], numbers[5], numbers[0]))
    return found


@pytest.mark.parametrize("large_print", [False, True])
def test_every_card_has_a_back_behind_it(tmp_path, large_print):
    pack = pack_of("animals", "ox", "cat", "pig")
    print_pack("animals", pack, tmp_path / "pack.pdf", "letter", backs=True, large_print=large_print)
    pages = [corners(page) for page in PdfReader(tmp_path / "pack.pdf").pages]
    assert sum(map(len, pages)) == 2 * (len(pack.cards) + 4)
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        assert backs == [((3 - scale) * POKER[0] - x, y, scale) for x, y, scale in fronts]


@pytest.mark.parametrize("game", GAMES)
def test_large_print_is_four_to_a_page_in_eighteen_point(tmp_path, game):
    sizes = []

    def note(text, card, at, font, size):
        if text.strip() and not text.startswith("Page "):
            sizes.append(size * card[0])

    print_pack(game, built_in(game), tmp_path / "pack.pdf", "letter", large_print=True)
    pages = PdfReader(tmp_path / "pack.pdf").pages
    for page in pages:
        page.extract_text(visitor_text=note)
    assert len(corners(pages[0])) == 4
    assert min(sizes) >= 18


@pytest.mark.parametrize(("flag", "pages"), [("--backs", 2 * 3), ("--large-print", 6)])
def test_the_command_prints_a_file_of_sixes(tmp_path, flag, pages):
    rows = [f'{name},"{", ".join(SIX)}"' for name in ("Turnip", "Leek", "Radish")]
    (tmp_path / "six.csv").write_text("\n".join(["family,members", *rows]))
    command = [sys.executable, "-m", "voicegame", "print", FAMILIES, flag]
    subprocess.run([*command, "--deck", tmp_path / "six.csv", "-o", tmp_path / "pack.pdf"], check=True)
    assert len(PdfReader(tmp_path / "pack.pdf").pages) == pages


def test_the_manual_lists_every_emblem_and_trade():
    manual = (Path(__file__).parents[1] / "docs/printing.md").read_text("utf-8")
    assert {*EMBLEMS, *TRADES} <= set(re.findall(r"\w+", manual))


def test_svg_is_whole_in_itself():
    drawings = [svg.back(), svg.wolf(), svg.computer(0), *map(svg.drawing, DRAWINGS)]
    for game in GAMES:
        pack = built_in(game)
        cards = [*pack.cards, *GAMES[game].pattern.extras, Card(pack.families[0].name, WHOLE)]
        faces = [svg.card(game, pack, card, small) for card in cards for small in (False, True)]
        assert svg.back() not in faces
        drawings += faces
    for drawing in drawings:
        for element in ElementTree.fromstring(drawing).iter():
            assert element.tag.partition("}")[2] in {"svg", "g", "path", "rect", "text"}
            assert not {"style", "id", "href"} & set(element.attrib)


def test_svg_takes_any_pack_and_text_stays_text():
    names = ("<script>&amp;", '王\x07"', "w" * 30)
    pack = pack_of(FAMILIES, *names, colour='"><a', emblem="dragon")
    said = [list(ElementTree.fromstring(svg.card(FAMILIES, pack, Card(n, "mr"))).itertext()) for n in names]
    assert said == [["Mr", "<script>&amp;"], ["Mr", '王 "'], ["Mr", "W" + "w" * 29]]
    assert svg.card(FAMILIES, pack, UNHEARD) == svg.back()


def test_eight_seats_differ_in_shape():
    assert len({outlines(face) for face in [*map(svg.seat, range(8)), svg.computer(0)]}) == 9


def test_screens_do_without_the_pdf_library():
    script = "import sys, voicegame.printing.svg as svg; svg.back(); sys.exit('reportlab' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (pack_of(FAMILIES, "lee", "王"), "font has no .*738B"),
        (pack_of(FAMILIES, "lee", "kay", emblem="dragon"), '"lee".*"dragon".*star'),
        (pack_of(FAMILIES, "lee", "kay", emblem="star"), '"lee" and "kay" both'),
        (pack_of(FAMILIES, "lee", "kay", colour="sparkly"), '"lee".*"sparkly".*red'),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, pack, message):
    (old := tmp_path / "pack.pdf").write_text("old")
    with pytest.raises(BadInput, match=message):
        print_pack(FAMILIES, pack, old, "a4")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def fill(path, _):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (old := tmp_path / "pack.pdf").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(BadInput, match="No space"):
        print_pack(FAMILIES, pack_of(FAMILIES, *"abc"), old, "a4")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["nowhere/pack.pdf", "."])
def test_an_unwritable_path(tmp_path, name):
    with pytest.raises(BadInput, match="Choose"):
        print_pack(FAMILIES, pack_of(FAMILIES, *"abc"), tmp_path / name, "a4")
    assert not any(tmp_path.iterdir())
