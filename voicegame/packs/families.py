"""Makes families of what a file was found to hold, and names every fault in it."""

import re
from collections import Counter
from dataclasses import replace

from ..errors import BadInput
from ..games.cards import WHOLE, Family, Pattern
from ..language.en import dictation, layouts
from ..language.en.words import words
from . import markup
from .findings import Entry, Findings, Omitted, quoted
from .headings import ALIASES, POINTS, SIZES, TRADE
from .sheets import tidy

FEWEST_LETTERS, MOST_LETTERS = 2, 12  # of a spelling word
MOST_CHARACTERS = 30  # of any other name
MOST_ALIASES = 5
MOST_POINTS = 9


def make(found: Findings, pattern: Pattern) -> list[tuple[Entry, Family]]:
    entries = _spellable(found, pattern) if pattern.spelt else [_named(x, pattern) for x in found.entries]
    entries = _gathered(entries, pattern, found)
    sizes = Counter(len(entry.members) for entry in entries if len(entry.members) in SIZES)
    size = max(sizes, key=sizes.__getitem__, default=SIZES[0])
    made: list[tuple[Entry, Family]] = []
    taken: dict[tuple[str, ...], int] = {}
    seen = set()
    for entry in entries:
        faults: list[str] = []
        family = _family(entry, pattern, size, faults)
        if pattern.spelt and family in seen:
            found.omit(Omitted.REPEATED, family.name)
            continue
        seen.add(family)
        for cause in [*faults, *_clashes(family, entry.row, taken)]:
            found.fault(entry.row, cause)
        made.append((entry, family))
    own = [family for entry, family in made if entry.members and family.members != pattern.members("")]
    if pattern.own_members and _are_things(own, found):
        return [(entry, replace(family, things=bool(entry.members))) for entry, family in made]
    return made


def _spellable(found: Findings, pattern: Pattern) -> list[Entry]:
    special = {card.family for card in pattern.extras}
    entries = []
    for entry in found.entries:
        name = tidy(entry.name)
        spelt = re.fullmatch(f"[a-z]{{{FEWEST_LETTERS},{MOST_LETTERS}}}", name) and name not in special
        if spelt or not name:  # a row with no name is refused later
            entries.append(replace(entry, name=name))
        else:
            found.omit(Omitted.UNSPELLABLE, entry.name)
            found.unspellable.append((entry.row, f"{quoted(name)} {_why_not(name, special)}"))
    return entries


def _why_not(word: str, special: set[str]) -> str:
    if word in special:
        return "is the name of a special card in this game. Choose another word."
    if re.fullmatch("[a-z]+", word):
        wrong = "short" if len(word) < FEWEST_LETTERS else "long"
        return f"is too {wrong}. Choose a word of {FEWEST_LETTERS} to {MOST_LETTERS} letters."
    return "cannot be spelt in cards. Use one word of the letters a to z."


def _named(entry: Entry, pattern: Pattern) -> Entry:
    """ "The Smith family" is Smith, and "Mrs Bun, the baker's wife" is a card of Bun the baker."""
    name, trade = entry.name.removeprefix("the ").removesuffix(" family"), entry.details.get(TRADE, "")
    members = entry.members
    if pattern.own_members and (title := layouts.BEFORE_SURNAME.match(name)) and len(members) < 2:
        name, members = name[title.end() :], members or [title[1].replace("dr", "mr")]
    surnames = {
        member[title.end() :] if (title := layouts.BEFORE_SURNAME.match(member)) else "" for member in members
    }
    if len(members) in SIZES and len(surnames) == 1 and all(surnames) and not name.startswith(min(surnames)):
        name, trade = min(surnames), trade or re.sub("'?s'?$", "", name)  # "The Bakers: Mr Bun, Mrs Bun..."
    if not trade or name.endswith(f" the {trade}"):
        name, _, trade = name.partition(" the ")
    trade = layouts.AROUND_TRADE.sub("", trade)
    entry = replace(entry, name=name.rstrip(","), details=entry.details | {TRADE: trade}, members=members)
    roles = [re.split(": | - ", member) for member in members]  # "Dad: Bill"
    if roles and all(len(role) == 2 and role[0] in markup.KIN for role in roles):
        entry.members, entry.kin = [member for _, member in roles], [markup.KIN[kin] for kin, _ in roles]
    return entry


def _gathered(entries: list[Entry], pattern: Pattern, found: Findings) -> list[Entry]:
    """Where there is a row for each card, one entry for each family."""
    gathered: list[Entry] = []
    begun: dict[str, Entry] = {}
    for entry in entries:
        card = len(entry.members) == 1
        name = entry.name or (gathered[-1].name if card and gathered else "")  # as under a merged cell
        if card and (family := begun.get(name)):
            family.members += entry.members
            for column, cell in entry.details.items():
                if cell and (first := family.details.get(column)) and cell != first and column == TRADE:
                    found.fault(entry.row, f'"{name}" has the trade "{first}" in row {family.row}. Keep one.')
                family.details[column] = family.details.get(column) or cell
        else:
            gathered.append(replace(entry, members=[*entry.members], kin=[] if card else entry.kin))
            begun |= {name: gathered[-1]} if card else {}
    usual = pattern.members("")
    for entry in gathered:  # Mr Bun stands for all the Buns
        titles = [member.removesuffix(f" {entry.name}") for member in entry.members]
        if pattern.own_members and len(titles) < 3 and all(x.split()[-1] in usual for x in titles):
            entry.members = []
    return gathered


def _family(entry: Entry, pattern: Pattern, size: int, faults: list[str]) -> Family:
    name, details = entry.name, entry.details
    aliases = tuple(dict.fromkeys(alias for alias in markup.items(details.get(ALIASES, "")) if alias != name))
    trade, plural = details.get(TRADE, "").removeprefix("the "), details.get("plural", "")
    if not name:
        faults.append("the family has no name. Fill it in, or delete the row.")
    if len(aliases) > MOST_ALIASES:
        faults.append(f'"{name}" has {len(aliases)} other names. Keep at most {MOST_ALIASES}.')
    faults += filter(None, map(_fault, filter(None, (name, trade, plural, *aliases))))
    members, points = pattern.members(name), 1
    try:
        members = _members(entry, pattern, size)
    except BadInput as error:
        faults.append(str(error))
    cell = details.get(POINTS, "1")
    whole = re.fullmatch(r"'?\+?0*([1-9][0-9]?)(?:[.,]0*)?(?:e\+?0+)?(?: points?| pts?)?", cell)
    if not whole or (points := int(whole[1])) > MOST_POINTS:
        faults.append(f"{quoted(cell)} will not do for points. Use a whole number, 1 to {MOST_POINTS}.")
    kin = tuple(entry.kin) if all(entry.kin) and members != pattern.members(name) else ()
    colour, emblem = details.get("colour", ""), details.get("emblem", "")
    return Family(name, members, trade, plural, aliases, points, colour, emblem, kin=kin)


def _members(entry: Entry, pattern: Pattern, size: int) -> tuple[str, ...]:
    name, usual = entry.name, pattern.members(entry.name)
    own = tuple(x.partition(f" {name} the ")[0].removesuffix(f" {name}").rstrip(".") for x in entry.members)
    if not pattern.own_members:
        if own and own != usual:
            raise BadInput("in this game a family cannot name its own members. Delete the members.")
        return usual
    if not own:
        return usual if size == len(usual) else dictation.SIX
    if len(own) != size:
        raise BadInput(
            f'"{name}" needs {size} members, not {len(own)}. Give every family four, or every family six.'
        )
    if WHOLE in own:
        raise BadInput(f'a member cannot be called "{WHOLE}". Choose another name.')
    if fault := next(filter(None, map(_fault, own)), None):
        raise BadInput(fault)
    said = [words(member) for member in own]
    if twice := next((member for n, member in enumerate(own) if said[n] in said[:n]), None):
        raise BadInput(f'"{name}" has two members called "{twice}". Give each a name of their own.')
    return own


def _are_things(families: list[Family], found: Findings) -> bool:
    """In doubt they are people: "Saw Tools" is clumsy, but "the Priya" is rude."""
    if not families or any(family.trade or family.kin for family in families):
        return False
    kinds = found.of_things or markup.kinds([family.name for family in families]) > 1 / 3
    return kinds and not markup.are_people([member for family in families for member in family.members])


def _clashes(family: Family, row: int, taken: dict[tuple[str, ...], int]) -> list[str]:
    """No two families may answer to the same words."""
    claims = [*(("name", name) for name in (family.name, *family.aliases)), (TRADE, family.trade)]
    keys = {(kind, *words(name)): (kind, name) for kind, name in claims if words(name)}
    clashes = [
        f'the {kind} "{name}" is already in row {taken[key]}. Change or delete one of them.'
        for key, (kind, name) in keys.items()
        if key in taken
    ]
    taken.update({key: row for key in keys if key not in taken})
    return clashes


def _fault(name: str) -> str | None:
    if "\n" in name:
        return f"{quoted(name)} runs over several lines. Put it on one, or close its quotation mark."
    if not any(c.isalpha() for c in name):
        return f"{quoted(name)} has no letters. Write it as it is said."
    if len(name) > MOST_CHARACTERS:
        return f"{quoted(name)} is too long. Shorten it to {MOST_CHARACTERS} characters."
    return None
