"""Judges what the host said during an evening, by its words alone. All but the fit remarks are faults."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

RATE = 16_000
MOVES = ("ask", "lay")
WOLVES = ["one", "two", "three", "four", "five", "six"]
NO_PLEASE = r"no please|your please|say please|without (a )?please"
NO_THANKS = r"no thank|thank-you would|^(?!i heard \w+ say).*say thank"  # a witness may speak for a player
TURN = r"'s (turn|go)\b|your turn|over to you|lay another|has the all-animals card"
RESULT = r"\bwins?\b|every family is home\W*$|ends part one"
# Seconds past the next ask's end. It is that ask which shows that the thanks were forgotten.
NOTICED_WITHIN = {"please": 0.0, "lie": 0.0, "thanks": 3.0}
SETTLED_WITHIN = 20.0

Line = dict[str, Any]


def mentioned(words: Iterable[str], text: str) -> list[str]:
    """The players or families that the text names."""
    text = text.lower().replace("mice", "mouse")
    return [word for word in words if re.search(rf"\b{re.escape(word.lower())}(e?s)?\b", text)]


class Truth:
    """An evening's JSON with its times in seconds. A polite Part One needs only players, sets and lines."""

    def __init__(self, truth: dict[str, Any]) -> None:
        self.players: list[str] = truth["players"]
        self.owners = {family: seat for seat, held in truth.get("sets", {}).items() for family in held}
        self.families = [*self.owners, *truth.get("rows", ())]
        self.lines = [
            {"part": 1} | line | {"start": line["start"] / RATE, "end": line["end"] / RATE}
            for line in truth["lines"]
        ]
        self.moves = self.of(*MOVES)
        self.laid = {self.family(line): line["who"] for line in self.of("declare")}
        counts = Counter(self.laid.values())
        self.leaders = {seat for seat, count in counts.items() if count == max(counts.values())}
        self.winners = set(truth.get("winners", self.leaders))

    def of(self, *kinds: str, before: float = float("inf")) -> list[Line]:
        return [line for line in self.lines if line["kind"] in kinds and line["start"] <= before]

    def family(self, line: Line) -> str:
        return line.get("family") or mentioned(self.families, line["text"])[0]

    def next_move(self, at: float) -> Line:
        """The first to begin after that time, or one that never comes."""
        never = {"who": None, "part": None, "start": float("inf"), "end": float("inf")}
        return next((move for move in self.moves if move["start"] > at), never)

    def slip(self, kind: str, at: float, text: str = "", grace: float = 0.0) -> Line | None:
        """The slip that these words at this time could be about."""
        named = mentioned(self.players, text)
        for line in reversed(self.lines):
            if line.get("slip") == kind and (not named or line["who"] in named):
                until = self.next_move(line["start"])["end"] + NOTICED_WITHIN[kind] + grace
                if line["start"] <= at <= until:
                    return line
        return None


class Remark:
    """All that the host said at one time."""

    def __init__(self, truth: Truth, at: float, said: Iterable[str]) -> None:
        self._truth, self._at = truth, at
        self.text = " ".join(text for text in said if not text.startswith("Wolf: "))  # his growls are free
        self._sentences = re.split(r"(?<=[.!?])\s+", self.text.lower().replace("’", "'"))
        self._next = truth.next_move(at)
        self.caught: list[Line] = []
        self.told_off = False
        for kind, accusal in (("lie", "look again"), ("please", NO_PLEASE), ("thanks", NO_THANKS)):
            for sentence in self._matching(accusal):
                if slip := truth.slip(kind, at, sentence):
                    self.caught.append(slip)
                elif kind != "lie":
                    self.told_off = True

    def fault(self) -> str | None:
        """The first thing wrong with it."""
        if self.told_off:
            return "told off"
        if self._matching(RESULT):
            return "question" if "?" in self.text else self._result()
        return next(filter(None, map(self._judge, range(len(self._sentences)))), None)

    def _matching(self, pattern: str) -> list[str]:
        return [sentence for sentence in self._sentences if re.search(pattern, sentence)]

    def _result(self) -> str | None:
        truth = self._truth
        if self._matching("ends part one") and not self._matching(r"\bwins?\b"):
            early, winners = self._next["part"] == 1, truth.leaders
        else:
            early, winners = self._next["part"] is not None, truth.winners
        if self._matching("wolf wins"):
            named = set()
        elif self._matching("you all win|every family is home"):
            named = set(truth.players)
        else:
            claims = self._matching(r"\bwins?\b") or self._matching(r"has most|\btie\b")
            named = set(mentioned(truth.players, " ".join(claims)))
        return "early result" if early else "wrong result" if named != winners else None

    def _judge(self, place: int) -> str | None:
        truth, sentence = self._truth, self._sentences[place]
        names, slips = mentioned(truth.players, sentence), {slip["slip"] for slip in self.caught}

        def says(pattern: str) -> bool:
            return bool(re.search(pattern, sentence))

        if "lie" in slips and says("look again|have you got|misheard|earlier"):
            return None
        if says(r"like \w+ back|keeps|goes home") and truth.slip("thanks", self._at, grace=SETTLED_WITHIN):
            return None
        if "?" in sentence:
            return "question"
        if says(f"{NO_PLEASE}|{NO_THANKS}"):
            return None
        if says(r"^not at home\W*$"):  # it leads in to the turn
            answers = [line["kind"] for line in truth.of("hit", "miss", before=self._at)]
            return None if answers[-1:] == ["miss"] else "wrong answer"
        if names and says(TURN):
            # A true breach costs the turn by the rules, even if the table then lets it go.
            return None if "please" in slips else self._turn(names[0])
        if names and says(r"\blays\b|complete"):
            spelt = self._sentences[place - 1] if says("lays it") else sentence
            return self._family(mentioned(truth.families, spelt), names[0])
        if names and says(r"is out\b"):
            rest = truth.of("ask", "hit", "miss")
            part = next((x["part"] for x in reversed(rest) if x["start"] <= self._at), 1)
            later = [x["who"] for x in rest if x["start"] >= self._next["start"] and x["part"] == part]
            return "wrongly out" if names[0] in later else None
        if says("wolf card|can't go|one more, and he|nobody can lay|wolf comes"):
            return self._wolf(names)
        if says("safe at home|all indoors|door is shut|(is|are) home"):
            return self._family(mentioned(truth.families, sentence), None)
        spelling = says(r"^[a-z]([ ,-]+[a-z])+\W*$") or sentence.strip(".!") in truth.families
        return None if spelling or says(r"^(family|hooray)\W*$|^$") else "needless"

    def _turn(self, seat: str) -> str | None:
        truth, at = self._truth, self._at
        done = [move["who"] for move in truth.moves if move["end"] <= at]
        now = next((x for x in truth.lines if x["end"] > at and x["kind"] != "reply"), {})
        if seat not in (self._next["who"], now.get("turn", now.get("who"))):
            return "wrong turn"
        if any("whose turn" in x["text"].lower() for x in truth.of("talk", before=at)[-2:]):
            return None  # somebody asked
        passed = done[-1:] != [seat] or self._next["who"] != seat
        return None if passed or len(self._sentences) > 1 else "needless"

    def _family(self, families: list[str], owner: str | None) -> str | None:
        """The host may work a family out a moment before it is declared."""
        truth = self._truth
        down = {truth.family(x): x["who"] for x in truth.of("declare", "family", before=self._next["start"])}
        right = families and all(family in down and owner in (None, down[family]) for family in families)
        return None if right else "wrong family"

    def _wolf(self, names: list[str]) -> str | None:
        # After the last lay the host may see that the wolf must come.
        doomed = self._next["who"] is None
        stuck = self._truth.of("stuck", before=self._at)
        counts = range(len(stuck), len(self._truth.of("stuck") if doomed else stuck) + 1)
        told = [n + 1 for n, word in enumerate(WOLVES) if self._matching(f"wolf card {word}")]
        if (told and max(told) not in counts) or not set(names) <= {line["who"] for line in stuck[-3:]}:
            return "wrong wolf"
        return None if told or stuck or doomed else "wrong wolf"
