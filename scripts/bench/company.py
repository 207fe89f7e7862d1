"""How well comings and goings, and a table's own pack, are heard. Synthetic voices, close up, real cards.

Usage: .venv/bin/python -m scripts.bench company [tune|report] [company|listed|coming|own-cards|evenings]...
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator

from scripts.bench.evenings import play
from scripts.rigs.acoustics import VOICES
from scripts.rigs.evening_plans import Spec
from scripts.rigs.evening_score import score
from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from voicegame.games import blanks
from voicegame.games import moves as m
from voicegame.games.cards import Card, Family, Pack
from voicegame.language.en.dictation import SIX
from voicegame.language.en.sounds import likeness

SEATS = ["Alice", "Ben", "Tom", "Lucy"]
NEWCOMERS = {"tune": ["Ruth", "Oscar", "Granny"], "report": ["Ruth", "Isla", "Grandpa", "Noah", "Megan"]}
FAMILIES = {
    "tune": ["Plod the policeman", "Bacon the butcher", "Field the farmer", "Green the grocer"],
    "report": [
        "Stamp the postman",
        "Drill the dentist",
        "Rose the florist",
        "Hook the fisherman",
        "Chalk the teacher",
    ],
}
ANIMALS = {"tune": ["badger", "otter", "frog"], "report": ["beaver", "mole", "squirrel", "duck", "bear"]}
QUARTETS = {
    "tools": "saw hammer drill spanner",
    "fruit": "apple pear plum cherry",
    "birds": "robin owl crow swan",
}
Results = Iterator[tuple[str, bool]]


def table(game: str = "happy-families", **choices: object) -> Table:
    return Table(game, ",".join(SEATS), real=True, **choices)


def company(ear: Hearer, voice: str, split: str, chance: random.Random) -> Results:
    name, card = chance.choice(NEWCOMERS[split]), chance.choice(["Mr Dip", "Miss Soot", "Master Tape"])
    for title, line, done in (
        ("Leaving", "Tom is leaving.", lambda game: game.gone == ["Tom"]),
        ("Leaving", "Lucy has to go to bed.", lambda game: game.gone == ["Lucy"]),
        ("Joining", f"{name} is joining.", lambda game: (name,) in game.guests.values()),
        ("Joining", f"{name} is joining Tom.", lambda game: game.sitting("Tom") == ("Tom", name)),
        ("A lost card", f"We have lost {card}.", lambda game: game.lost == [card.split()[1].lower()]),
        ("A lost card", f"{card} is missing.", lambda game: game.lost == [card.split()[1].lower()]),
    ):
        t = table()
        t.type("Ben, please may I have Mr Bun", "not at home")
        if "Who is joining" in ear.say(t, line, voice):
            ear.say(t, name, voice)
        ear.say(t, "Yes.", voice)
        yield title, done(t.evening.game)


def listed(ear: Hearer, voice: str, split: str, chance: random.Random) -> Results:
    t = table()
    ear.say(t, "Our pack is different.", voice)
    yield '"Our pack is different"', t.feed["awaits"] == "box"
    t.type(*["our pack is different"] * (t.feed["awaits"] != "box") or ["repeat"])
    for line in (*FAMILIES[split], "That's all."):
        ear.say(t, line, voice)
    names = [family.name for family in t.evening.game.families]
    for line in FAMILIES[split]:
        surname = line.split()[0]
        yield "A listed family, exactly", surname.lower() in names
        nearest = max(names, key=lambda name: likeness(name, surname))
        t = table(deck=t.evening.game.pack)
        ear.say(t, f"Ben, please may I have Master {surname}?", voice)
        yield "Its card asked for afterwards", _asked(t) == Card(nearest, "master") and "bun" not in names


def coming(ear: Hearer, voice: str, split: str, chance: random.Random) -> Results:
    surnames = [line.split()[0] for line in FAMILIES[split]]
    t, first = table(), {}
    t.type("our pack is different", "as they come")
    for member in ("Mr", "Miss"):
        for surname in surnames:
            target = t.evening.game.left_of(t.feed["turn"])
            ear.say(t, f"{target}, please may I have {member} {surname}?", voice)
            family = (_asked(t) or Card("", "")).family
            if member == "Mr":
                yield "A family named by its first ask, exactly", family == surname.lower()
                yield "Exactly, or by a word like it", likeness(family, surname) > 0.6
            else:
                yield "The next ask for it goes to the same family", bool(family) and family == first[surname]
            first.setdefault(surname, family)
            t.say("not at home")
    named = len(t.evening.game.families) - len(blanks.among(t.evening.game.families))
    yield "A table left with no family too many", named <= len(surnames)
    t = table("familou")
    t.type("our box is different", "as they come")
    for animal in ANIMALS[split]:
        ear.say(t, f"I play {animal} three.", voice)
        yield "A Familou animal named by its first lay", t.feed["rows"].get(animal) == [3, 3]


def own_cards(ear: Hearer, voice: str, split: str, chance: random.Random) -> Results:
    things = tuple(Family(name, tuple(cards.split()), things=True) for name, cards in QUARTETS.items())
    sixes = tuple(Family(line.split()[0].lower(), SIX) for line in FAMILIES[split])
    for title, families, forms in (
        ("An ask among quartets", things, ["the {1}", "the {1} from the {0}"]),
        ("An ask among families of six", sixes, ["{1} {0}", "the {1} of the {0} family"]),
    ):
        pack = Pack(families, "{member} {family}")
        for form in forms * 2:
            t, card = table(deck=pack), chance.choice(pack.cards)
            ear.say(t, f"Ben, please may I have {form.format(*card)}?", voice)
            yield title, _asked(t) == card


def _asked(t: Table) -> Card | None:
    asks = [step.plain for step in t.evening.playing.steps[-1:]]
    return next((ask.card for ask in asks if isinstance(ask, m.Ask)), None)


PARTS = {"company": company, "listed": listed, "coming": coming, "own-cards": own_cards}


def evenings(split: str) -> None:
    """Whole short games, as scripts/bench/evenings.py plays them."""
    for spec in (
        Spec("happy-families", 2, "short", pace=0.6, split=split, draw=True),
        Spec("happy-families", 4, "short", pace=0.6, split=split, upheaval="leave"),
        Spec("familou", 3, "short", pace=0.6, split=split, upheaval="lose"),
    ):
        played = play(spec, "close", None, answering=False)
        found = score(played.truth, played.feed)
        figures = [f"{key} {found.hits[key]} of {found.tries[key]}" for key in ("turn", "winner")]
        print(f"| {spec.game}, {spec.upheaval or 'draw'} | {', '.join(figures)} |", flush=True)


def main(split: str = "report", *parts: str) -> None:
    ear = Hearer()
    for part in parts or (*PARTS, "evenings"):
        if part not in PARTS:
            evenings(split)
            continue
        right, tries = Counter[str](), Counter[str]()
        for voice in VOICES[split][::3]:
            for title, heard in PARTS[part](ear, voice, split, random.Random(voice)):
                right[title] += heard
                tries[title] += 1
        for title in tries:
            print(f"| {title} | {right[title]} of {tries[title]} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
