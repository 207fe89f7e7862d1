"""The TOML files and the code that uses them agree."""

import ast
import re
from pathlib import Path

import pytest

import voicegame
from voicegame.games.catalogue import GAMES
from voicegame.games.terms import Reason
from voicegame.host.moment import Moment
from voicegame.host.routes import ROUTES
from voicegame.language import tables
from voicegame.language.intents import Kind
from voicegame.packs.decks import built_in

PACKAGE = Path(voicegame.__file__).parent
NODES = {path: list(ast.walk(ast.parse(path.read_text("utf-8")))) for path in PACKAGE.rglob("*.py")}
EVERY = [node for nodes in NODES.values() for node in nodes]
LINES = {name: tables.lines(name) for name in (*GAMES, "set-up")}
KEYS = {key.partition("@")[0] for lines in LINES.values() for key in lines}
TITLES = {key.partition(".")[0] for key in KEYS}


def text(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def written_keys():
    """Those spelt out in full, rather than put together in an f-string."""
    pieces = {id(piece) for node in EVERY if isinstance(node, ast.JoinedStr) for piece in node.values}
    strings = {text(node) for node in EVERY if text(node) and id(node) not in pieces}
    return {x for x in strings if re.fullmatch(rf"({'|'.join(TITLES)})\.(?!toml$|html$)[\w-]+", x)}


def test_every_key_that_is_used_exists():
    assert len(written_keys()) > 150
    assert written_keys() | {f"refuse.{reason}" for reason in Reason} <= KEYS
    assert {f"help.{moment.key}" for moment in Moment} - KEYS == {"help.paused"}  # its prompt is its help


def test_every_key_that_exists_is_used():
    """A key that is put together must end in something that the code or a pack can supply."""
    names = {text(node) for node in EVERY} | {node.name for node in EVERY if isinstance(node, ast.ClassDef)}
    names |= {word for game in GAMES for card in built_in(game).cards for word in card} | set("0123456v")
    names |= {
        x
        for path in PACKAGE.rglob("hear/*.toml")
        for x in re.findall("<value=(.*?)>", path.read_text("utf-8"))
    }
    slot = "(?:" + "|".join(re.escape(x) for x in names if x and re.fullmatch(r"[\w-]+", x)) + ")"
    forms = [
        "".join(re.escape(text(piece)) if text(piece) else slot for piece in node.values)
        for node in EVERY
        if isinstance(node, ast.JoinedStr) and (text(node.values[0]) or "").partition(".")[0] in TITLES
    ]
    forms += [rf"({'|'.join(tables.EVENT_TABLES)})\.[A-Z]\w+", rf"name\.{slot}-({slot}|trade|thing)(-word)?"]
    pattern = re.compile("|".join(forms))
    assert sorted(key for key in KEYS - written_keys() if not pattern.fullmatch(key)) == []


def test_every_line_is_given_the_fields_that_it_names():
    """A shape's own teller need satisfy only its own games."""
    checked = 0
    for path, nodes in NODES.items():
        for call in (x for x in nodes if isinstance(x, ast.Call) and x.args and text(x.args[0]) in KEYS):
            given = {keyword.arg for keyword in call.keywords}
            for fields in (x for x in call.args if isinstance(x, ast.Dict)):  # a Remark's
                given |= set(map(text, fields.keys))
            given |= {None for x in call.args[2:] if isinstance(x, ast.Name | ast.BinOp)}
            given |= {field for name in given for field in tables.DERIVED.get(name, ())}
            key = text(call.args[0])
            met = [
                tables.fields_of(v) <= given
                for x in LINES.values()
                for k, v in x.items()
                if k.split("@")[0] == key
            ]
            assert None in given or (any if path.stem.endswith("_teller") else all)(met), ast.unparse(call)
            checked += 1
    assert checked > 100


def test_every_kind_can_be_said_and_is_routed_unless_it_only_answers():
    phrases = [tables.phrases(name) for name in LINES]
    assert set(Kind) - {kind for x in phrases for kind in (*x.kinds, *x.rare_kinds)} == {
        Kind.NONE,
        Kind.UNCLEAR,
    }
    in_play = {"none", "unclear", "member", "please", "present"}
    assert set(Kind) - set(ROUTES) == in_play | {"game", "cards", "length", "channel"}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"kinds": {"scoer": ["score"]}}, "scoer"),
        ({"kinds": {"score": "score"}}, "array"),
        ({"kinds": {"score": ["{tel} the score"]}}, "tel"),
        ({"parts": {"card": ["ace <membr=ace>"]}}, "membr"),
        ({"talk": {"vetos": []}}, "vetos"),
        ({"expected": {"mvoe": []}}, "mvoe"),
    ],
)
def test_a_mistake_in_the_phrases_is_named_on_loading(mistake, cause):
    with pytest.raises(tables.WordingError, match=f"hear/mine.toml.*{cause}"):
        tables.read_phrases("mine", *tables.layers("hear", "asking"), mistake)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"prompt": {"move": "{saet}'s turn."}}, "saet"),
        ({"prompt": {"move@rael": "Go."}}, "rael"),
        ({"prompt": {"move": 3}}, "int"),
        ({"prompt": {"move": "{seat's turn."}}, "}"),
        ({"event": {"Mised": "No."}}, "Mised"),
        ({"event": {"Out": "{card} is out."}}, "card"),
    ],
)
def test_a_mistake_in_the_wording_is_named_on_loading(mistake, cause):
    with pytest.raises(tables.WordingError, match=f"say/mine.toml.*{cause}"):
        tables.read_lines("mine", *tables.layers("say", "asking"), mistake)


@pytest.mark.parametrize("layer", ["games", "bots", "understand", "follow", "host"])
def test_nothing_is_compared_with_a_bare_string(layer):
    found = []
    for path, nodes in NODES.items():
        for node in nodes if path.is_relative_to(PACKAGE / layer) else ():
            sides = node.comparators if isinstance(node, ast.Compare) else []
            sides = [node.value] if isinstance(node, ast.MatchValue) else sides
            if any(text(item) for side in sides for item in getattr(side, "elts", [side])):
                found.append(f"{path.name}: {ast.unparse(node)}")
    assert found == []


def test_only_a_games_own_modules_name_it():
    names = {rules.__name__ for rules in GAMES.values()}
    own = {"catalogue.py", "familou_teller.py", "lays.py"}  # the last two are the laying shape's
    naming = {path.name for path, nodes in NODES.items() for x in nodes if getattr(x, "id", None) in names}
    assert naming <= own
