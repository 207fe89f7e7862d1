"""Lists as people save them. The layouts are model-written, after those of real schools' lists."""

import csv

import pytest

from scripts.rigs.command import run
from scripts.rigs.table import Table
from tests.saved_lists import FAMILIES, LISTS, LONG, names, told
from voicegame.errors import BadInput
from voicegame.packs.decks import reading

CASES = list(csv.DictReader((LISTS / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize("case", [case for case in CASES if case["families"]], ids=lambda case: case["file"])
def test_the_saved_lists(case):
    read = reading(case["game"], LISTS / case["file"])
    assert names(read) == case["families"].split(",")
    assert case["cards"] in ["", *map(read.pack.name, read.pack.cards)]


@pytest.mark.parametrize("file", ["role-column.csv", "unnamed-quartets.txt"])
def test_cards_with_no_families_are_refused_with_the_cure(file):
    with pytest.raises(BadInput, match="name each row's family"):
        reading(FAMILIES, LISTS / file)


def test_a_short_list_of_notes_after_the_families_is_passed_over():
    assert '"Remember"' in told(reading(FAMILIES, LISTS / "notes-after.txt"))


@pytest.mark.parametrize(
    "line", ["leave out air and ear", "take out air and ear", "Leave out the words air and ear"]
)
def test_the_table_can_leave_out_words_that_were_misread(saved, line):
    pack = saved("stair\nair\nchair\near\npear\nshare").pack
    t = Table("animals", "Ann,Ben", pack=lambda _: pack, own_pack=True)
    t.type(line)
    assert [family.name for family in t.evening.game.pack.families] == ["stair", "chair", "pear", "share"]


def test_leaving_out_too_many_in_play_leaves_them_all_in(saved):
    pack = saved("stair\nair\nchair\near").pack
    t = Table("animals", "Ann,Ben", pack=lambda _: pack, own_pack=True, real=True)
    t.type("Ann starts", "Ben, may I have the stair's S?", "not at home")
    assert t.evening.playing.begun
    t.type("leave out air and ear and chair")
    assert t.evening.game.lost == []


SIX = ["garden", "window", "family", "pencil", "rabbit", "basket"]
# Each holds those six words in that order, and no other.
LAYOUTS = [
    *(
        "".join(
            line.format(n=n, word=word, Word=word.title(), a="abcdef"[n - 1]) for n, word in enumerate(SIX, 1)
        )
        for line in (
            *(
                "{n}. {word}\n",
                "{n}) {Word}\n",
                "({n}) {word}\n",
                "{n} {word}\n",
                "{n}.{word}\n",
                "{n},{word}\n",
            ),
            *("{n} - {word}\n", "{n}: {word}\n", "#{n} {word}\n", "{n}\t{word}\n", "  {n}.  {word}\n\n"),
            *("{a}) {word}\n", "{a}. {word}\n", "{a}.\t{word}\n", "{n}\\. {word}\n", "{n}.\n{word}\n"),
            *("{n}. •\t{word}\n", "- [ ] {word}\n", "{n}. **{word}**\n", '{n}. "{word}"\n', "{n}.0,{word}\n"),
            *("{word} n.\n", "{word} {n}\n", "Q{n}. {word}\n", "- [{word}](x.html)\n", "a + b = {word}\n"),
            *("•\t{word}\n", "\uf0b7\t{word}\n", "o\t{word}\n", "* {word}\n", "-{word}\n", "☐ {word}\n"),
            *("{n}. {word} ", "{n}. {word}, ", "{n}. {word} ________ ________\n", "{n}. {word}*\n"),
            *(
                "{n}. {word} (noun)\n",
                "{n}. {word} - a thing, of a kind\n",
                "{n}. {Word}: something to see\n",
            ),
            *("{n}. {word} The {word} is here.\n", "{n}\t{word}\tI like the {word}.\n", "| {n} | {word} |\n"),
            *(
                "{n}. {word} {word} {word}\n",
                "{n}. {word} ✅\n",
                "{n}. {word}.\n",
                "{n}. {Word}\tIt is big.\n",
            ),
            *("{word}: a thing to see\n", "{Word} – something nice\n", "{word}\tLook at the {word}.\n"),
            *("{word},I like the {word}\n", "{word} ________\n", "Week 1,{word}\n", "{word},noun\n"),
        )
    ),
    "garden window family pencil rabbit basket",
    "garden window family\npencil\nrabbit\nbasket",
    "Unit 2: short e 1. garden 2. window 3. family Unit 3: short i 1. pencil 2. rabbit 3. basket",
    "Hi all\nthis week's spellings are garden, window, family, pencil, rabbit and basket",
    "Week beg / Sun / Moon / Stars\n1. garden\n2. window\n3. family\n/\n1. pencil\n2. rabbit\n3. basket",
    "I. garden\nII. window\nIII. family\nIV. pencil\nV. rabbit\nVI. basket",
    "garden, window, family, pencil, rabbit and basket.",
    "Garden, window, family, pencil, rabbit, basket",
    "garden;window;family\npencil;rabbit;basket",
    "garden\twindow\nfamily\tpencil\nrabbit\tbasket",
    "garden window\nfamily pencil\nrabbit basket",
    "Garden Window Family\nPencil Rabbit Basket",
    "garden window family pencil\nrabbit basket",
    "garden     window\nfamily     pencil\nrabbit     basket",
    "garden / window / family\npencil / rabbit / basket",
    "garden - window - family - pencil - rabbit - basket",
    "garden • window • family • pencil • rabbit • basket",
    '["garden", "window", "family", "pencil", "rabbit", "basket"]',
    "garden\vwindow\vfamily\vpencil\frabbit\u2028basket",
    "1. garden\t4. window\n2. family\t5. pencil\n3. rabbit\t6. basket",
    "1 garden 4 window\n2 family 5 pencil\n3 rabbit 6 basket",
    "No,Word,No,Word\n1,garden,4,window\n2,family,5,pencil\n3,rabbit,6,basket",
    "Week 1: garden, window, family\nWeek 2: pencil, rabbit, basket",
    "Week 1 - garden window family\nWeek 2 - pencil rabbit basket",
    "Week 1,garden,window,family\nWeek 2,pencil,rabbit,basket",
    "Monday\tgarden, window, family\nRed group\tpencil, rabbit, basket",
    "en,ow,il\ngarden,window,family\npencil,rabbit,basket",
    "Sounds this time: ar, bb, sk\n\ngarden\nwindow\nfamily\npencil\nrabbit\nbasket",
    "Monday: garden, window\nTuesday: family, pencil\nFriday: rabbit, basket",
    'Week,Words\n1,"garden, window, family"\n2,"pencil, rabbit, basket"',
    "Week,Words\n1,garden,window,family\n2,pencil,rabbit,basket",
    "Week,Words\n1,garden window family\n2,pencil rabbit basket",
    "Week 1,Week 2\ngarden,window\nfamily,pencil\nrabbit,basket",
    "Red,Blue,Green\ngarden,window,family\npencil,rabbit,basket",
    "Red Group\tBlue Group\nGarden\tWindow\nFamily\tPencil\nRabbit\tBasket",
    "Spelling words,Challenge words\ngarden,window\nfamily,pencil\nrabbit,basket",
    "Words,,\ngarden,window,family\npencil,rabbit,basket",
    "Monday\ngarden\nwindow\nfamily\n\nTuesday\npencil\nrabbit\nbasket",
    "Week one\ngarden\nwindow\nfamily\nWeek two\npencil\nrabbit\nbasket",
    "Week beginning 9.1.23\ngarden\nwindow\nfamily\nw/c 16th January\npencil\nrabbit\nbasket\n12 March",
    "Around the house\ngarden\nwindow\nfamily\npencil\nChallenge words: rabbit, basket",
    "garden\nwindow\nfamily\npencil\nrabbit\nChallenge word: basket\nWords marked * are tricky",
    "garden\nwindow\nfamily\npencil\nBonus\nrabbit\nbasket\nTotal: 6\nGood luck!",
    "Garden\nWindow\nFamily\nPencil\n\nChallenge\nRabbit\nBasket\n\nTest On Friday",
    "OAK CLASS SPELLINGS\nGARDEN\nWINDOW\nFAMILY\nPENCIL\nRABBIT\nBASKET\nPAGE 1 OF 1",
    "Nouns\n1. garden\n2. window\n3. family\nReview\n4. pencil\n5. rabbit\nHard\n1. basket",
    "Nouns\n=====\ngarden\nwindow\nfamily\npencil\nrabbit\nbasket\n-----\n© Oak School\nwww.oak.example",
    "Homophones\ngarden\nwindow\nfamily\npencil\nrabbit\nbasket\nLook, say, cover, write, check",
    "Name: ________  Date: ______\nSpelling List #4\nPattern: ar, ow, en\n"
    "garden\nwindow\nfamily\npencil\nrabbit\nbasket\nScore ____ / 6\nParent signature ______",
    "Name,Ada\nClass,Oak\nDate,3/4/25\n\ngarden\nwindow\nfamily\npencil\nrabbit\nbasket\nTotal,6",
    "Name:,,Date:\nWord,Look,Say,Cover,Write,Check\ngarden,,,,,\nwindow\nfamily\npencil\nrabbit\nbasket",
    "Spellings,Monday,Tuesday\ngarden,,\nwindow,,\nfamily,,\npencil,,\nrabbit,,\nbasket,,",
    "Spelling,1st try,2nd try\ngarden,,\nwindow,,\nfamily,,\npencil,,\nrabbit,,\nbasket,,",
    "Spelling,Meaning\ngarden,yard\nwindow,pane\nfamily,kin\npencil,pen\nrabbit,bunny\nbasket,hamper",
    "Table 1\nWord,Grade\nWeek 1,\ngarden,2\nwindow,2\nfamily,2\nWord,Grade\npencil,2\nrabbit,2\nbasket,2",
    "word,points\ngarden,1\nwindow,2\nfamily,-\npencil,\nrabbit,1\nbasket,1\nTotal,5",
    "# Spellings\n\n| # | Word | Sentence |\n|--:|:--|---|\n| 1 | **garden** | Dig, then rest. |\n"
    "| 2 | window | |\n| 3 | family | |\n| 4 | pencil | |\n| 5 | rabbit | |\n| 6 | basket | |\n"
    "\nTest on Friday.",
    "## Week 3\n\n| garden | window | family |\n|---|---|---|\n| pencil | rabbit | basket |",
    "**Nouns**\n\n- garden\n- window\n- family\n\n### More\n\n- pencil\n- rabbit\n- basket",
    "Dear Parents,\n\nHere are the words for this week. Please practise them, every day, at home.\n\n"
    "garden, window, family, pencil, rabbit, basket\n\nMany thanks,\nMrs Green",
    "Unit 1, Lesson 11\nTest Date - Tuesday, September 2\n"
    "garden, window, family, pencil, rabbit\nTricky word: basket",
    "2nd Grade\nAugust 21-25\nHard and soft c\n1. garden\n2. window\n3. family\n4. pencil\n"
    "High Frequency Words\n"
    "1. rabbit\n2. basket\nDictation Sentences\n1. It has been cold all day.\n2. She ran, and fell.",
    "Year 3, Autumn 1\nWeek 1 5.09.16\nSpelling Pattern: ay, a-e\nGreen Group\ngarden\nwindow\n"
    "family\npencil\nrabbit\n"
    "Challenge word:\nbasket\nNo test on Friday.\nEnd of term\nassessment to assess\ntake place earlier\n",
    "Unit 3\n\ngarden window family\n\nUnit 4\n\npencil rabbit basket\n\nSent from my phone",
    "Week 1 - Words with Short a\nOn Level - garden, window, family\nBeyond Level - pencil, rabbit, basket",
    "Week 1: Homophones\ngarden\nwindow\nfamily\nWeek 2: silent letters\npencil\nrabbit\nbasket",
    "Words with the /k/ sound spelt 'ch'\ngarden\nwindow\nfamily\nAdding -ed, -ing, -er\n"
    "pencil\nrabbit\nbasket",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_spelling_list_in_any_layout(saved, text):
    assert names(saved(text)) == SIX


@pytest.mark.parametrize(
    "text",
    [
        "the of and to\nin is you that\nit he was for",
        "family, garden, window\npencil, rabbit, basket",
        "name\tgame\tsame\ncame\tflame\ttame",
        "snail, train, chain\nname, game, same\ncame, flame, tame",
        "brother, mother, other\nfamily, people, father\nson, daughter, sister",
        "friend\nfamily\nword\nname\nset\ntotal",
        "1. name\n2. words\n3. Challenge\n4. spelling",
        "week\nlesson\npage\nchallenge\n\nbonus\ntest\ndate\nnone",
        "Friday\nshelf\nMarch\nbench\nEgypt",
        "Bedroom\nHomework\nFootball\nReview\nSunday",
        "page cage rage\nlist mist fist\nweek seek cheek",
        "class, glass, grass\ntest, nest, best\nsound, round, found",
        "hop, skip, jump\nhopping, skipping, jumping",
        "there, their\nsound, round\nname, game",
    ],
)
def test_words_that_look_like_headings_are_still_words(saved, text):
    assert names(saved(text)) == [word for word in text.lower().replace(",", " ").split() if word.isalpha()]


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("April\n\ntest\n\npage\n", "april test page"),
        ("word,\nweek,1\npage,2\ntest,3", "week page test"),
        ("No.,Name\n1,class\n2,date\n3,family", "class date family"),
        ("animal,sound\ncow,moo\ndog,woof\npig,oink", "cow dog pig"),
        ("word,points\ncat,1\ndog,1\ntotal,1", "cat dog total"),
        ("Word\nWagon\nHedge\n\nBonus\nGravy", "wagon hedge bonus gravy"),
        ("game, uncle, family", "game uncle family"),
    ],
)
def test_lists_that_read_as_they_always_have(saved, text, listed):
    assert names(saved(text)) == listed.split()


@pytest.mark.parametrize("form", ["{}\n", "1. {}\n", "{}, ", "{},1\n"])
def test_what_cannot_be_spelt_is_left_out_and_told(saved, form):
    odd = ["won't", "ice cream", "well-known", "café", "all", "extraordinary", "-ing"]
    head = "word,points\n" * form.endswith("1\n")
    read = saved(head + "".join(map(form.format, [*SIX[:3], *odd, *SIX[3:], "garden"])))
    assert names(read) == SIX
    assert 'I left out "' + '", "'.join(odd[:-1]) + '" and "-ing"' in told(read)
    assert "I took garden only once" in told(read)


def test_whatever_is_passed_over_is_told(saved):
    account = told(saved("Oak Class\nword,sentence\ncat,It purrs.\ndog,\npig,\nPage 1,"))
    assert all(f'"{text}"' in account for text in ("Oak Class", "sentence", "Page 1"))
    assert 'I took "name" for a heading' in told(reading("animals", LISTS / "first-word-name.txt"))
    assert 'I took "Challenge" for a heading' in told(reading("animals", LISTS / "lesson-title.txt"))
    assert saved("cat\ndog\npig").account() == ["Your list has three words: cat, dog and pig."]


@pytest.mark.parametrize(
    ("text", "game", "taken"),
    [
        ("\n".join(LONG[:20]), "animals", LONG[:20]),
        ("\n".join(LONG), "animals", LONG[:11]),
        ("\n".join(LONG), "familou", LONG[:7]),
        ("\n".join(["Week 1", *LONG[:8], "Week 2", *LONG[8:]]), "animals", LONG[:8]),
        (f"Week 1: {', '.join(LONG[:8])}\nWeek 2: {', '.join(LONG[8:])}", "animals", LONG[:8]),
        (
            "Week 1,Week 2\n" + "\n".join(map(",".join, zip(LONG[:12], LONG[12:], strict=True))),
            "animals",
            LONG[:12],
        ),
        (
            "week,word\n" + "\n".join(f"{n // 8 + 1},{word}" for n, word in enumerate(LONG)),
            "animals",
            LONG[:8],
        ),
    ],
)
def test_a_long_list_gives_its_first_week_or_a_packful(saved, text, game, taken):
    read = saved(text, game)
    assert names(read) == taken
    assert all(word in told(read).lower() for word in LONG if word in text)


@pytest.mark.parametrize(("encoding", "end"), [("cp1252", "\r\n"), ("mac-roman", "\r")])
@pytest.mark.parametrize("name", ["Zoë", "O’Neill", "Müller", "MÜLLER", "Émile", "Núñez", "André", "Sjöberg"])
def test_windows_and_mac_text_are_told_apart(saved, encoding, end, name):
    assert names(saved(f"• Lee{end}• Kay{end}• {name}".encode(encoding), FAMILIES))[
        2
    ] == name.lower().replace("’", "'")


def test_the_opening_and_the_printing_tell_what_was_read(tmp_path):
    deck = ("animals", "--deck", LISTS / "contractions.txt")
    played = run("play", *deck, "--text", "--players", "Al", "--seed", 1, lines=["quit"])
    printed = run("print", *deck, "-o", tmp_path / "pack.pdf")
    for done in (played, printed):
        assert "four words: shelf, friday, bench and crust" in done.stdout
        assert 'left out "won\'t", "she\'s", "I" and "all"' in done.stdout


@pytest.mark.parametrize(
    ("game", "file", "said", "unsaid"),
    [("animals", "plural-words.txt", "the word boxes", "es's"), (FAMILIES, "milkman.csv", "men: ", "mans")],
)
def test_plurals_in_play(game, file, said, unsaid):
    table = ("--text", "--players", "Al", "--bots", 1, "--seed", 1)
    done = run("play", game, "--deck", LISTS / file, *table, lines=["my cards", "quit"])
    assert said in done.stdout
    assert unsaid not in done.stdout
