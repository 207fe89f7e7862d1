"""Text as a list of plain words, so that typed and heard lines compare alike."""

import re
import unicodedata
from collections.abc import Sequence

from anyascii import anyascii

_UNITS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBERS = [*_UNITS, *(ten if n == 0 else f"{ten} {_UNITS[n]}" for ten in _TENS for n in range(10))]
AND, PLEASE, THANKS, HOST, PLAYER, NOT, MAYBE = "and", "please", "thanks", "host", "player", "not", "maybe"
JOINERS = (AND, "then", "but")  # of two requests
UNKNOWN = "[unk]"  # the recogniser's word for anything outside its list


def words(text: str) -> list[str]:
    """Lower case, without accents, apostrophes or punctuation; "3" becomes "three"."""
    text = unicodedata.normalize("NFKD", re.sub("['’‘`´ʼ]", "", text)).casefold()  # noqa: RUF001
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    # Some Latin letters, such as ø, have no accent to take off.
    text = re.sub("[\u00e0-\u024f]", lambda letter: anyascii(letter[0]), text)
    text = re.sub(r"\bple+a+s+e+\b", "please", text)
    found: list[str] = []
    for word in re.findall(r"\[unk\]|[0-9]+|[^\W0-9_]+", text):
        found += number(int(word)).split() if re.fullmatch("[0-9]{1,2}", word) else [word]
    return found


def tidied(text: str) -> str:
    """Its `words`, as one line."""
    return " ".join(words(text))


def each_of(text: str) -> list[str]:
    """ "Ann and Ben are both four" as "Ann is four" and "Ben is four". Nothing for any other sort of line."""
    found = re.fullmatch(r"(.+(?: and |&).+?) (are|have) (?:both |all )?(.+)", text, re.IGNORECASE)
    if not found:
        return []
    verb = "is" if found[2].lower() == "are" else "has"
    return [f"{one} {verb} {found[3]}" for one in re.split(r",? and |[,&]", found[1], flags=re.IGNORECASE)]


def mentions(text: str, name: str) -> bool:
    """As it is, or as in "Ben's" or "the Hooks"."""
    return any(f" {tidied(name)}{ending} " in f" {tidied(text)} " for ending in ("", "s"))


def opens_with_thanks(text: str) -> bool:
    return "".join(words(text)[:1]).startswith("thank")


def may_be_please(word: str) -> bool:
    """Has it the opening or the vowel of one, so that it could be that, badly heard?"""
    return word == UNKNOWN or bool(re.search("^p|^[bf]l|e[ae]|ese|l[ie]s", word))


def join(items: Sequence[str], last: str = AND) -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, one: str, many: str = "") -> str:
    """As in "no cards" and "twenty-one cards". `many` is for an odd plural."""
    noun = one if count == 1 else many or f"{one}s"
    return f"{number(count).replace(' ', '-') if count else 'no'} {noun}"


def number(n: int) -> str:
    return NUMBERS[n] if 0 <= n < len(NUMBERS) else str(n)
