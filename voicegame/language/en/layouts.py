"""The English around the entries of a written list. lists/layouts.toml has the single words."""

import re

# Titles.
BARE_TITLES = ("words", "families", "animals", "spelling", "spellings")
TITLE = re.compile(r"^#|:|^(words|families|animals)$|^spellings?$|\bweek \d")
TITLE_WORDS = re.compile(r"\b(our|my|spellings?|words|families|animals|list|pack|deck|quartets)\b")

# A school's sheet: "This week's words are ...", and "Look, cover, write, check".
LEAD_IN = re.compile(r"\b(words|spellings)\b[\w ]{0,30} are(?= \w+,)", re.IGNORECASE)
DRILL = re.compile(r"\b(look|read)\b.{0,20}\b(cover|write)\b.{0,12}\b(write|check)\b", re.IGNORECASE)

# A note, a date, a total or a page number.
MARGIN = re.compile(
    r"^#|^//|:$|©|https?:|www\.|\w@\w|\.(com|org|uk)\b|^\W*(page|week|lesson|sheet|table|list|unit) ?\d"
    r"|^(grand |sub)?totals?\b\W*(\d|$|families|cards|words)|^\d+ (families|animals|words|cards|rows)\b"
    r"|^(printed|updated|last updated|created|made|exported|generated|sent) (on|by|from|with|at|\d)"
    r"|^(notes?|source|date|name|key|count)\s?:|^\W*\d[\d\W]*$|^the end$"
)

# Families.
FOUR = ("father", "mother", "son", "daughter")
MEMBER_FIRST = re.compile(r"(mr|mrs|master|miss)\b")
BEFORE_SURNAME = re.compile(r"(mr\.? (?:and|&) mrs|mr|mrs|master|miss|dr)(?:\. ?| )(?=\w)")
AROUND_TRADE = re.compile(r"^(the|an?) |'s? (wife|son|daughter)$")

# Headings.
NTH = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
NUMBERED = ("member", "card", "person", "item")
OF_THINGS = re.compile("card|item|thing|quartet|categor|theme")
OF_WORDS = re.compile("word|animal|spell")
TOTALS = ("total", "totals")
