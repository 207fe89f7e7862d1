"""The table's own pack: asks for its families, and remembers them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...games import blanks
from ...games.cards import Family, Pack
from ...games.catalogue import GAMES
from ...games.game import Game
from ...games.seats import Setup
from ...games.terms import HouseRule
from ...language.en import dictation
from ...language.en.words import NUMBERS, mentions, words
from ...language.intents import Intent, Kind
from ..dialogue import Question
from ..evening import Evening
from ..moment import Moment
from ..news import CannotDo, Say
from ..said import Said
from ..table.plan import LONGEST_NAME, check_size

FEWEST, MOST = 3, 20  # families, as in a pack that is read from a file
LETTERS = range(2, 13)  # of a word that is spelt in cards


def remember(evening: Evening, game: str, pack: Pack | None) -> None:
    """None for the host's own. A box of plain animals is kept as older releases can read it."""
    kept = {name: box for name, box in evening.settings.boxes.items() if name != game}
    if HouseRule.BOX in GAMES[game].house_rules and not (pack and blanks.unfinished(pack.families)):
        whole = [row.name for row in evening.plan.pack(game).families]
        names = [*(row.name for row in pack.families), *(evening.settings.box or whole)] if pack else whole
        evening.prefer(box=[*dict.fromkeys(names)][: len(whole)], boxes=kept)
    else:
        evening.prefer(boxes=kept | ({game: pack} if pack else {}))


def keep_for_next_time(evening: Evening, setup: Setup) -> None:
    """Any pack that is not ours goes with the last table, but for a real box, which is remembered anyway."""
    plan, last = evening.plan, evening.settings.last_table
    deck = plan.deck or (plan.pack(setup.game) if plan.own_pack else None)
    remembered = replace(plan, deck=None, own_pack=False).whole_pack(setup.game, setup.real, evening.settings)
    known = not plan.own_pack and deck and set(deck.families) <= set(remembered.families)
    if last and last.game == setup.game:
        evening.prefer(last_table=replace(last, deck=None if known else deck))


def may_come(setup: Setup) -> bool:
    """The host can do without the names if it need not deal, and every family is of one size."""
    return setup.real and not _spelt(setup)


def _spelt(setup: Setup) -> bool:
    members = GAMES[setup.game].pattern.members
    return members("a") != members("b")


def ask(evening: Evening, setup: Setup, then: Callable[[Pack], None]) -> None:
    """`setup` is the game as it would be with the pack as it is."""
    box = _Box(evening, setup, then, GAMES[setup.game].pattern.members(""))
    if box.fixed:
        box.put("set-up.box", families=[row.name for row in setup.pack.families], all=box.fixed)
    else:
        box.put("box.ask-or-play" if may_come(setup) else "box.ask")


@dataclass(frozen=True)
class _Box:
    evening: Evening
    setup: Setup
    then: Callable[[Pack], None]
    members: tuple[str, ...]  # of each family that does not name its own
    batches: tuple[tuple[Family, ...], ...] = ()  # what each line has added

    @property
    def rules(self) -> type[Game]:
        return GAMES[self.setup.game]

    @property
    def fixed(self) -> int:
        """How many families it must have, in a game whose every box has the same."""
        return len(self.setup.pack.families) if HouseRule.BOX in self.rules.house_rules else 0

    @property
    def pack(self) -> Pack:
        named = {family.name: family for batch in self.batches for family in batch}
        return replace(self.setup.pack, families=tuple(named.values()))

    def put(self, key: str, /, **fields: Any) -> None:
        phrases = () if self.rules.pattern.own_members else dictation.to_listen_for(lays=bool(self.fixed))
        prompt = Say(key, **fields)
        undo = partial(self.evening.dialogue.offer, Said(Kind.NO, Intent(Kind.NO)))
        self.evening.dialogue.ask(
            Question(prompt, Moment.BOX, otherwise=self.answer, phrases=phrases, undo=undo)
        )

    def answer(self, said: Said) -> bool:
        kind, text, holds = said.intent.kind, said.text, self.evening.parser.holds
        counted = [NUMBERS.index(word) for word in words(text) if word in NUMBERS]
        listed = replace(said, text=dictation.after_count(text))
        later = holds("as-they-come", text)
        if counted and not later and listed.text != text and len(self._families(listed)) > 1:
            sixes = holds("sixes", text) and self.rules.pattern.own_members
            replace(self, members=dictation.SIX if sixes else self.members)._add(listed)
        elif holds("our-own", text):
            remember(self.evening, self.setup.game, None)
            self.then(self.evening.plan.pack(self.setup.game))
        elif holds("nobody", text) or (kind is Kind.NO and not self.batches):
            self._as_it_was()
        elif not self.batches and (holds("unchanged", text) or (kind is Kind.YES and self.fixed)):
            self._as_it_was(agreed=True)
        elif holds("sixes", text) and self.rules.pattern.own_members:
            self._of_six(counted, now=later)
        elif later or (counted and (kind is Kind.NUMBER or holds("so-many", text)) and not self.fixed):
            self._as_they_come(self.fixed or (*counted, blanks.UNCOUNTED)[0])
        elif self.batches and (kind is Kind.NO or holds("striking", text)):
            self._strike(said)
        elif self.batches and (kind is Kind.YES or holds("that's-all", text, at_end=True)):
            rest = "" if kind is Kind.YES else dictation.CLOSING.sub("", text)
            self._add(replace(said, text=rest), last=True)
        else:
            return kind not in (Kind.ASK, Kind.LAY, Kind.YES) and not self._is_talk(text) and self._add(said)
        return True

    def _as_it_was(self, agreed: bool = False) -> None:
        """A game in hand goes on."""
        if agreed and self.fixed:
            remember(self.evening, self.setup.game, self.setup.pack)
        if self.evening.match:
            self.evening.never_mind()
        else:  # the whole of it, since it may be kept for next time
            self.then(self.evening.plan.whole_pack(self.setup.game, self.setup.real, self.evening.settings))

    def _strike(self, said: Said) -> None:
        """The family that is denied by name, or else the last line's: "No, not Hook, Cook"."""
        named = [x for x in self.pack.families if mentions(said.text, x.name)]
        wrong = named or self.batches[-1]
        kept = (tuple(x for x in batch if x not in wrong) for batch in self.batches)
        less = replace(self, batches=tuple(filter(None, kept)))
        denials = {*dictation.DENIALS, *words(" ".join(x.name for x in named))}
        rest = " ".join(word for word in words(said.text) if not denials & {word, word.removesuffix("s")})
        if not less._add(replace(said, text=rest)):
            less.put("box.struck")

    def _of_six(self, counted: list[int], now: bool) -> None:
        batches = tuple(tuple(replace(x, members=dictation.SIX) for x in batch) for batch in self.batches)
        six = replace(self, members=dictation.SIX, batches=batches)
        if now or (len(counted) > 1 and may_come(self.setup)):  # "seven families of six"
            six._as_they_come(counted[0] if len(counted) > 1 else blanks.UNCOUNTED)
        else:
            six.put("box.sixes")

    def _as_they_come(self, count: int) -> None:
        if not may_come(self.setup):
            raise CannotDo("box.need-names")
        self._check_count(count)
        sixes = any(len(family.members) > len(self.members) for family in self.pack.families)
        self._keep(blanks.padded(self.pack, count, dictation.SIX if sixes else self.members))

    def _add(self, said: Said, last: bool = False) -> bool:
        batch = tuple(self._families(said))
        more = replace(self, batches=(*self.batches, batch))
        names = [row.name for row in more.pack.families]
        self._check_count(max(len(names), FEWEST))
        if self.fixed and len(names) > len(self.evening.plan.pack(self.setup.game).families):
            raise CannotDo("set-up.box-count", count=len(names), all=self.fixed)
        for family in batch:
            more._check(family)
        if last or (not said.spoken and not self.fixed and not self.batches and len(batch) >= FEWEST):
            more._finish()
        elif not batch:
            return False
        elif not self.fixed:
            more.put("box.next", families=[self._read_back(family) for family in batch])
        elif len(names) < self.fixed:
            more.put("set-up.box-count", count=len(names), all=self.fixed)
        elif said.spoken:
            prompt = Say("set-up.box-right", families=names)
            again = partial(ask, self.evening, self.setup, self.then)
            self.evening.dialogue.ask(Question(prompt, yes=more._finish, no=again))
        else:
            more._finish()
        return True

    def _is_talk(self, text: str) -> bool:
        """A list has no player's name at its head, and none of the words that make a sentence."""
        first, *rest = words(text) or [""]
        to_a_player = bool(rest) and "," not in text and [first] in map(words, self.setup.seats)
        return to_a_player or self.evening.parser.holds("sentence", text)

    def _families(self, said: Said) -> list[Family]:
        talk, pattern, ours = self.evening.parser.tables.talk, self.rules.pattern, self.setup.pack
        slight = {
            *words(" ".join((*talk.slight, *talk.vetoes))),
            *dictation.CLOSING_WORDS,
            *dictation.FINISHED,
        }
        slight = (
            slight - set(dictation.animals())
            if said.spoken or "," not in said.text
            else dictation.CLOSING_WORDS
        )
        if pattern.own_members:
            return dictation.families_in(said.text, self.members, slight)
        names = dictation.names_in(said.text, slight)
        names = [name for name in names if name in dictation.animals() or not said.spoken]
        return [ours[name] if name in ours else Family(name, pattern.members(name)) for name in names]

    def _read_back(self, family: Family) -> str:
        own = family.members not in (self.members, self.rules.pattern.members(family.name))
        key = "box.with-cards" if own else "box.with-trade" if family.trade else "box.plain"
        return self.evening.wording.phrase(
            key, name=family.name.title(), trade=family.trade, members=family.members
        )

    def _check(self, family: Family) -> None:
        pattern, size = self.rules.pattern, len(self.pack.families[0].members)
        name, cards = family.name, len(set(family.members))
        unspellable = _spelt(self.setup) and not (name.isascii() and name.isalpha() and len(name) in LETTERS)
        if max(map(len, (name, family.trade, *family.members))) > LONGEST_NAME or unspellable:
            raise CannotDo("box.bad-name", name=name[:LONGEST_NAME])
        if pattern.own_members and (
            cards != size or size not in (len(pattern.members(name)), len(dictation.SIX))
        ):
            raise CannotDo("box.bad-size", name=name, count=cards)

    def _check_count(self, count: int) -> None:
        if not FEWEST <= count <= MOST:
            raise CannotDo("box.bad-count", low=FEWEST, high=MOST)

    def _finish(self) -> None:
        self._check_count(len(self.pack.families))
        self._keep(self.pack)

    def _keep(self, pack: Pack) -> None:
        played = replace(pack, families=pack.families[: self.fixed or None])
        check_size(replace(self.setup, pack=played))
        remember(self.evening, self.setup.game, pack)
        if not (self.fixed or blanks.among(pack.families)):
            self.evening.say("box.kept", families=[family.name.title() for family in pack.families])
        self.then(played)
