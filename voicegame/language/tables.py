"""Reads a game's wording from hear/ or say/."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Tables = dict[str, dict[str, Any]]


@cache
def layers(folder: str, name: str) -> tuple[Tables, ...]:
    """The file `name` and all that it extends, the most general first."""
    tables = tomllib.loads((files(__package__) / folder / f"{name}.toml").read_text("utf-8"))
    base = tables.pop("extends", None)
    return (*(layers(folder, base) if base else ()), tables)


@cache
def phrases(name: str) -> dict[str, dict[str, list[str]]]:
    """What players say. A game adds to the lists that it extends."""
    merged: dict[str, dict[str, list[str]]] = {}
    for layer in layers("hear", name):
        for title, table in layer.items():
            for key, entries in table.items():
                merged.setdefault(title, {}).setdefault(key, []).extend(entries)
    return merged


@cache
def lines(name: str) -> dict[str, list[str]]:
    """What the host says, as "table.key" and its variants. A game replaces the lines that it extends."""
    return {
        f"{title}.{key}": [line] if isinstance(line, str) else line
        for layer in layers("say", name)
        for title, table in layer.items()
        for key, line in table.items()
    }


@cache
def word_list(name: str) -> tuple[str, ...]:
    """The words of a file in lists/, without its comment lines."""
    text = (files(__package__) / "lists" / f"{name}.txt").read_text("utf-8")
    return tuple(word for line in text.splitlines() if not line.startswith("#") for word in line.split())
