"""Reads a game's phrases from hear/ and its wording from say/, and checks each file as it loads."""

import re
import tomllib
from dataclasses import fields
from enum import StrEnum
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

import msgspec

from ..games import events
from .intents import Expect, Kind, Slot

ENGLISH = files(__package__) / "en"
Templates = list[str]
Keys = dict[str, Templates]  # by the plain line that they stand for
# The rules that the parser adds from the table's names and pack.
OWN_RULES = {
    "*",
    "name",
    "name's",
    "number",
    "family",
    "family's",
    "families",
    "trade",
    "trade's",
    "pack-member",
}
MOODS = {"real", "less", "more", "spelling", "shown", "unlisted", "rounds"}
EVENT_TABLES = ("event", "brief", "announce", "recall", "evidence", "why")
# What Teller.line adds to a line that is given a card or a family.
DERIVED = {"card": {"him", "family", "one", "whole", "spelt"}, "family": {"one", "whole", "spelt"}}


class WordingError(Exception):
    """A file in hear/ or say/ is wrong, which is the fault of whoever edited it."""


class Mark(StrEnum):
    """How a key stands other words beside it, written <mark=>. With none, it stands only slight ones."""

    SURE = "sure"  # a few of any sort
    LEAD = "lead"  # the same, if it opens the line
    BARE = "bare"  # none


class Talk(msgspec.Struct, rename="kebab", forbid_unknown_fields=True):
    """hear/common.toml explains each of these."""

    titles: Templates = []
    rare_titles: Templates = []
    vetoes: list[str] = []
    hit_words: list[str] = []
    miss_words: list[str] = []
    may_stray: list[Kind] = []
    may_lead: list[Kind] = []
    sociable: list[Kind] = []
    needs_please: list[Kind] = []
    requests: list[Kind] = []
    with_requests: list[Kind] = []
    as_well: Templates = []
    pairs: list[tuple[Kind, Kind]] = []
    overheard: list[Expect] = []
    typed_only: list[str] = []
    usual: Templates = []
    heard: Templates = []
    words: list[str] = []
    endearments: list[str] = []
    slight: list[str] = []
    no_surnames: list[str] = []
    negations: list[str] = []


class Names(msgspec.Struct, rename="kebab", forbid_unknown_fields=True):
    """hear/names.toml explains each of these."""

    titles: list[str] = []
    kin: list[str] = []
    grandparents: list[str] = []
    alike: list[str] = []
    timeless: list[str] = []
    play_names: list[str] = []
    between: list[str] = []
    restating: list[str] = []
    verbs: list[str] = []
    carriers: list[str] = []


class Phrases(msgspec.Struct, rename="kebab", forbid_unknown_fields=True):
    talk: Talk = msgspec.field(default_factory=Talk)
    names: Names = msgspec.field(default_factory=Names)
    expected: dict[Expect, Templates] = {}
    asides: dict[Slot, Templates] = {}
    parts: dict[str, Templates] = {}
    kinds: dict[Kind, Templates] = {}
    rare_asides: dict[Slot, Templates] = {}
    rare_parts: dict[str, Templates] = {}
    rare_kinds: dict[Kind, Templates] = {}
    members: dict[str, dict[str, Templates]] = {}  # by rule, then by member
    keys: Keys = {}
    answers: dict[str, Keys] = {}  # by what is awaited, as the feed names it


@cache
def layers(folder: str, name: str) -> tuple[dict[str, Any], ...]:
    """The file `name` and all that it extends, the most general first."""
    tables = tomllib.loads((ENGLISH / folder / f"{name}.toml").read_text("utf-8"))
    bases = tables.pop("extends", [])
    bases = [bases] if isinstance(bases, str) else bases
    return (*(layer for base in bases for layer in layers(folder, base)), tables)


@cache
def phrases(name: str) -> Phrases:
    return read_phrases(name, *layers("hear", name))


def read_phrases(name: str, *files: dict[str, Any]) -> Phrases:
    """What players say. A game adds to the lists that it extends."""
    merged: dict[str, Any] = {}
    for tables in files:
        merged = _added(merged, tables)
    try:
        found = msgspec.convert(merged, Phrases)
    except msgspec.ValidationError as error:
        raise WordingError(f"hear/{name}.toml: {error}") from None
    text = " ".join(_strings(merged))
    rules = set(re.findall(r"\{~?(.*?)\}", text)) - {
        *OWN_RULES,
        *found.parts,
        *found.rare_parts,
        *found.members,
    }
    if unknown := rules | set(re.findall("<(.*?)=", text)) - {*Slot, *Mark}:
        raise WordingError(f"hear/{name}.toml: no rule or slot is called {', '.join(sorted(unknown))}")
    return found


def _added(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _added(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def _strings(value: Any) -> list[str]:
    inner = value.values() if isinstance(value, dict) else value
    return [value] if isinstance(value, str) else [text for part in inner for text in _strings(part)]


@cache
def lines(name: str) -> dict[str, list[str]]:
    return read_lines(name, *layers("say", name))


def read_lines(name: str, *files: dict[str, Any]) -> dict[str, list[str]]:
    """What the host says, as "table.key" and its variants. A game replaces the lines that it extends."""
    known = {field for tables in files for field in tables.get("fields", "").split()}
    titled = [{title: table for title, table in tables.items() if title != "fields"} for tables in files]
    try:
        found = {
            f"{title}.{key}": [line] if isinstance(line, str) else line
            for tables in msgspec.convert(titled, list[dict[str, dict[str, str | list[str]]]])
            for title, table in tables.items()
            for key, line in table.items()
        }
        for key, variants in found.items():
            _check_line(key, variants, known)
    except ValueError as error:
        raise WordingError(f"say/{name}.toml: {error}") from None
    return found


def fields_of(variants: list[str]) -> set[str]:
    return {field for line in variants for _, field, _, _ in Formatter().parse(line) if field is not None}


def _check_line(key: str, variants: list[str], known: set[str]) -> None:
    title, name, *moods = re.split("[.@]", key)
    if title in EVENT_TABLES and name[0].isupper():
        if not hasattr(events, name):
            raise ValueError(f"{key} is about no event")
        known = {
            x for field in fields(getattr(events, name)) for x in (field.name, *DERIVED.get(field.name, ()))
        }
    if unknown := set(moods) - MOODS | fields_of(variants) - known:
        raise ValueError(f"{key} has no field or mood called {', '.join(sorted(unknown))}")


@cache
def word_list(name: str) -> tuple[str, ...]:
    """The words of a file in lists/, without its comment lines."""
    text = (ENGLISH / "lists" / f"{name}.txt").read_text("utf-8")
    return tuple(word for line in text.splitlines() if not line.startswith("#") for word in line.split())
