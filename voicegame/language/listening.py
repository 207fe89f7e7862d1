"""The phrase list for the recogniser, drawn from the parser's own templates."""

import random
from collections.abc import Callable
from itertools import pairwise

from .grammar import expand
from .parser import Parser

MOVES = {"ask", "lay", "card"}


def phrase_list(parser: Parser, knows: Callable[[str], bool]) -> tuple[str, ...]:
    """Vosk learns only word pairs from its list, so keep just the sampled lines that bring a new pair."""
    chance = random.Random(0)
    templates = parser.grammar.templates

    def sample(template: str) -> list[str]:
        said = []
        for piece in chance.choice(expand(template)).split():
            if piece[0] == "{":
                said += sample(chance.choice(templates.get(piece.strip("{~}"), ["?"])))
            elif piece[0] != "<":
                said.append(piece)
        return said

    pairs: set[tuple[str, str]] = set()
    phrases = []
    for kind, forms in parser.tables["kinds"].items():
        for form in forms:
            for _ in range(300 if kind in MOVES else 3 * len(expand(form))):
                said = sample(form)
                if kind in MOVES:
                    for aside in ("please", "{name}"):
                        place = chance.choice([0, len(said), None])
                        if place is not None:
                            said[place:place] = sample(aside)
                new = set(pairwise(["", *said, ""]))
                if not new <= pairs and all(map(knows, said)):
                    pairs |= new
                    phrases.append(" ".join(said))
    return (*phrases, "[unk]")
