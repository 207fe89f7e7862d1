"""What is on each printed card. The top left corner tells a card from its fellows when a hand is fanned."""

import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files

from ..games.cards import Card, Family, Pack
from ..games.catalogue import GAMES
from ..games.terms import Faces
from .paints import paints
from .pen import MARGIN, MIDDLE, REGULAR, ROOM, WIDTH, Pen
from .pictures import at_work, crowd, drawn, emblem, portrait, wolf_coming
from .styles import MARKS, Look, drawing_of, figures, looks
from .words import capitals

Face = Callable[[Pen], None]
Looks = dict[str, Look]

CARDS = tomllib.loads(files(__package__).joinpath("cards.toml").read_text("utf-8"))
GREY, GOLD = paints("grey"), paints("yellow")
CORNER = MARGIN + 13  # the middle of the corner mark
BESIDE, BESIDE_ROOM = MIDDLE + 16, ROOM - 34  # the middle and width of what is left beside it
SMALL = 12  # points; only a long name is set smaller
SHORT_WORD = 9  # letters; three such fit across a card


def faces(game: str, pack: Pack) -> Iterator[Face]:
    yield from _FACES[GAMES[game].faces](pack, looks(game, pack))
    card = pack.families[1].cards[1]
    name = ("the " if pack[card.family].things else "") + _name(pack, card)
    example = {"card": name, "family": capitals(card.family), "member": card.member.upper()}
    for title, text in CARDS.get(game, {}).get("rules", {}).items():
        yield partial(_rules, title, text.format(**example))


def back(pen: Pen) -> None:
    """The same on every card, and well inside the cuts, since few printers match two sides exactly."""
    pen.draw(drawn("back", paints("navy")), MIDDLE, 0, WIDTH)


def _name(pack: Pack, card: Card) -> str:
    return capitals(card.member if pack[card.family].things else pack.name(card))


def _rules(title: str, text: str, pen: Pen) -> None:
    pen.frame(GREY)
    pen.text(title, MIDDLE, 32, 18)
    pen.rule(39)
    pen.passage(text, 41, 15, left=True)


def _to_draw(pen: Pen, top: float, foot: float) -> None:
    pen.blank(top, foot)
    pen.text(CARDS["draw"], MIDDLE, foot - 5, SMALL, font=REGULAR)


def _happy_families(pack: Pack, looks: Looks) -> Iterator[Face]:
    for family in pack.families:
        for card in family.cards:
            yield partial(_relative, pack, card, looks[family.name])


def _relative(pack: Pack, card: Card, look: Look, pen: Pen) -> None:
    family = pack[card.family]
    pen.frame(look.paints)
    pen.draw(emblem(look), CORNER, MARGIN - 2, 29)
    y, size = (37, 25) if family.things or family.trade else (44, 31)
    pen.heading(_name(pack, card), BESIDE, y, size, BESIDE_ROOM, after=len(card.member) + 1)
    if family.things:
        pen.text(capitals(family.name), BESIDE, 56, 15, BESIDE_ROOM, REGULAR)
    elif family.trade:
        role = CARDS["happy-families"]["roles"].get(card.member, "the {}’s family")
        pen.text(role.format(capitals(family.trade)), MIDDLE, 57, 14, font=REGULAR)
    picture = at_work(family, card.member, look)
    if not family.things:
        pen.panel(62, 176)
        pen.draw(picture, MIDDLE + 2, 58, 118)
    elif drawing_of(card.member):
        pen.panel(62, 176)
        pen.draw(picture, MIDDLE, 69, 100)
    else:
        _to_draw(pen, 62, 176)
        pen.draw(picture, CORNER + 3, 65, 26)
    _relatives(pack, card, look, pen)


def _relatives(pack: Pack, card: Card, look: Look, pen: Pen) -> None:
    """The rest of the family: side by side if there is room, and otherwise listed without their surname."""
    family = pack[card.family]
    others = [other for other in family.cards if other != card]
    names = [_name(pack, other).split() for other in others]
    if len(others) <= 3 and all(len(name) <= 2 and max(map(len, name)) <= SHORT_WORD for name in names):
        for place, (other, name) in enumerate(zip(others, names, strict=True)):
            x = MIDDLE + (place - (len(others) - 1) / 2) * 50
            pen.draw(at_work(family, other.member, look), x, 179, 34)
            for line, word in enumerate(name):
                pen.text(word, x, 225 + 11.5 * line, SMALL, 49, REGULAR)
        return
    columns = [others[first : first + 3] for first in range(0, len(others), 3)]
    lengths = [max(len(other.member) for other in column) + 4 for column in columns]
    x = MARGIN - 3.0
    for column, length in zip(columns, lengths, strict=True):
        width = (ROOM + 7) * length / sum(lengths)
        for row, other in enumerate(column):
            y = 178 + 20 * row
            pen.draw(portrait(family, other.member, look), x + 8, y, 19)
            pen.text(capitals(other.member), x + 17, y + 15, SMALL, width - 18, REGULAR, left=True)
        x += width


def _familou(pack: Pack, looks: Looks) -> Iterator[Face]:
    for family in pack.families:
        for member in family.members:
            yield partial(_numbered, family, member, looks[family.name])
    for number, caption in enumerate(CARDS["familou"]["wolves"], 1):
        yield partial(_wolf, number, caption)


def _numbered(family: Family, member: str, look: Look, pen: Pen) -> None:
    figure = figures(family)
    pen.frame(look.paints)
    pen.panel(62, 182)
    pen.text(member, CORNER, 46, 42)
    pen.draw(emblem(look), CORNER + 2, 66, 26)
    pen.heading(capitals(family.name), BESIDE, 37, 26, BESIDE_ROOM)
    pen.text(capitals(figure[member]), BESIDE, 55, 15, font=REGULAR)
    for pip in range(int(member)):
        pen.draw(drawn("pip", look.paints), CORNER + 2, 97 + 13.5 * pip, 12)
    size = 116 if look.animal else 108
    pen.draw(at_work(family, member, look), BESIDE, 182 - size, size)
    for place, other in enumerate(family.members):
        x, y = MARGIN + place // 3 * 84, 199 + place % 3 * 17
        if other == member:
            pen.box(x - 2, y - 12, 66 if place // 3 else 83, 16)
        pen.text(f"{other} {capitals(figure[other])}", x, y, SMALL, font=REGULAR, left=True)


def _wolf(number: int, caption: str, pen: Pen) -> None:
    pen.frame(GREY)
    pen.text(str(number), CORNER, 46, 42)
    pen.text("Wolf", MIDDLE, 40, 26)
    pen.draw(drawn("moon", GOLD), 147, 18, 28)
    pen.panel(52, 179)
    pen.draw(wolf_coming(number), MIDDLE, 55, 124)
    for paw in range(number):
        pen.draw(drawn("paw", GREY), MARGIN + 13 + 24 * paw, 183, 15)
    pen.passage(caption, 198, 15)


def _animals(pack: Pack, looks: Looks) -> Iterator[Face]:
    for family in pack.families:
        for place in range(len(family.members)):
            yield partial(_spelling, family, place, looks[family.name])
    yield partial(_all_animals, looks)


def _spelling(family: Family, place: int, look: Look, pen: Pen) -> None:
    """A set's first card is its picture, and the rest are its letters."""
    letter = family.members[place]
    pen.frame(look.paints)
    if place:
        pen.text(letter.upper(), CORNER, 40, 32)
        pen.draw(emblem(look), CORNER, 46, 26)
        pen.text(f"{letter.upper()}{letter}", BESIDE, 78, 76, BESIDE_ROOM - 8)
    else:
        pen.draw(emblem(look), CORNER, MARGIN, 26)
        pen.text("Picture", MIDDLE, 36, 18)
    top = 98 if place else 48
    if look.emblem in MARKS and not place:
        _to_draw(pen, top, 170)
    else:
        pen.panel(top, 170)
        pen.draw(emblem(look), MIDDLE, top + 4, 162 - top)
    worth = f" ({family.points} points)" if family.points > 1 else ""
    pen.text(capitals(family.name) + worth, MIDDLE, 193, 24)
    pen.rule(201)
    step = min(26, ROOM / len(family.members))
    for other, member in enumerate(family.members):
        x = MIDDLE + (other - (len(family.members) - 1) / 2) * step
        if other == place:
            pen.box(x - step / 2, 207, step, 27)
        if other:
            pen.text(member.upper(), x, 220.5 + step * 0.27, step * 0.85)
        else:
            pen.draw(emblem(look), x, 220.5 - step * 0.42, step * 0.84)


def _all_animals(looks: Looks, pen: Pen) -> None:
    pen.frame(GOLD)
    pen.text("All Animals", MIDDLE, 38, 26)
    pen.draw(crowd(looks.values()), MIDDLE, 46, ROOM)
    pen.passage(CARDS["animals"]["opener"], 190, 13)


_FACES = {Faces.PEOPLE: _happy_families, Faces.NUMBERS: _familou, Faces.LETTERS: _animals}
