"""How fairly a spelling that is said aloud is marked. See docs/benchmarks.md."""

import random
from collections import Counter
from string import ascii_lowercase

import click

from scripts.rigs.acoustics import VOICES
from scripts.rigs.hearer import Hearer
from scripts.rigs.table import Table
from voicegame.packs import decks

WORDS = {
    "tune": "because friend school people water house light said again could every money father",
    "report": "answer island busy early heart minute often circle build group known whole eight",
}
# The voices would read a bare "A" as a word.
NAMED = (
    "eigh bee see dee ee ef gee aitch eye jay kay el em "
    "en oh pee cue are es tee you vee double-you ex why zed"
)
LETTERS = dict(zip(ascii_lowercase, NAMED.split(), strict=True))
PACES = {"in one breath": ", ", "letter by letter": " <0.6> "}
MARKS = ("right", "wrong", "once-more", "unmarked")
TALK = [
    "Well done.",
    "Take your time.",
    "Be quiet, please.",
    "Oh, I see.",
    "Are you OK?",
    "Sit down, Jack.",
    "Have a think.",
    "Who is that at the door?",
    "Good girl.",
    "Um, let me see.",
    "Hands on the table.",
    "It's a hard one.",
    "Is it my turn?",
]


def misspelt(word, chance):
    """As a child might: a vowel is wrong, a letter is left out, or two change places."""
    at = chance.randrange(1, len(word) - 1)
    vowel = chance.choice([n for n, letter in enumerate(word) if letter in "aeiou"])
    tries = [
        word[:vowel] + chance.choice("aeiou") + word[vowel + 1 :],
        word[:at] + word[at + 1 :],
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
    ]
    return chance.choice([x for x in tries if x != word])


def mark(hearer, word, line, voice):
    pack = decks.reading_of("animals", "\n".join([word, "mud", "pond", "tent"])).pack
    table = Table("animals", "Ada,Ben", pack=lambda _: pack, own_pack=True, refereed=False, open_hands=True)
    table.type("test us")
    hearer.say(table, line, voice)
    keys = {"right": "right", "hint": "wrong", "good-try": "wrong", "once-more": "once-more"}
    return next((keys[key] for key in keys if table.evening.used[f"spelling.{key}"]), "unmarked")


@click.command(help=__doc__)
@click.option("--split", type=click.Choice(list(VOICES)), default="report", help="Which voices and words.")
@click.option("--show", is_flag=True, help="List the failures.")
def main(split: str, show: bool) -> None:
    hearer, chance, words = Hearer(), random.Random(split), WORDS[split].split()
    trials = {"Talk": [*zip(words, TALK, strict=True)] * len(VOICES[split])}
    for title, pace in PACES.items():
        for truth, spell in (("Right", str), ("Wrong", lambda word: misspelt(word, chance))):
            trials[f"{truth}, {title}"] = [
                (word, pace.join(map(LETTERS.get, spell(word)))) for _ in VOICES[split] for word in words
            ]
    print(f"| Said | {' | '.join(MARKS)} |\n|---|{'---|' * len(MARKS)}")
    for title, lines in trials.items():
        marks = Counter()
        for n, (word, line) in enumerate(lines):
            marks[given := mark(hearer, word, line, VOICES[split][n // len(words)])] += 1
            if show and given != {"Talk": "unmarked"}.get(title, title.partition(",")[0].lower()):
                print(word, line, given, hearer.heard)
        print(f"| {title} | {' | '.join(str(marks[x]) for x in MARKS)} |", flush=True)


if __name__ == "__main__":
    main()
