"""What is said in the hearing benchmark. The two splits share few wordings and no names."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from voicegame.games.cards import WHOLE, Card, Pack
from voicegame.language.en.words import NUMBERS
from voicegame.language.parser import Parser
from voicegame.packs.decks import built_in

PLAYERS = {"tune": ["Alice", "Ben", "Kit", "Robin"], "report": ["Ada", "Leo", "Sam", "Martha"]}


@dataclass(frozen=True)
class Line:
    row: str
    game: str
    text: str
    kind: str = "none"
    card: Card | None = None
    name: str | None = None
    expect: str = "move"


# Wordings are parted by "|", and those of "tune" from those of "report" by "||".
POLITE = """
{n}, please may I have {c}? | {n}, could I please have {c} {t}? | Have you got {r}, please, {n}?
| {n}, is {c} at home, please? | {n}, {c} please | {n}, can I have {c}, please?
| Please can I have {c}, {n}? | {n}, please can I have <0.3> um <0.4> {c}?
| {n}, can I have {c}? <0.6> Please. | {n}, do you have {c}, please? | Please may I have {c}?
| {n}, please give me {c}
|| {n}, please may I have {c}? | {n}, may I please have {c} {t}? | {n}, could I have {r}, please?
| Is {c} at home please, {n}? | {c} please, {n} | {n}, have you got {c}, please?
| Please, {n}, may I have {c}? | {n}, please could I have <0.6> {c}? | {n}, may I have {c}? <0.8> Please.
| {n}, I would like {c}, please. | Can I have {c}, please? | {n}, please may I have {c} {t}?"""
RUDE = """{n}, give me {c} | {n}, I want {c} | Do you have {c}, {n}? | {n}, {c} | {n}, can I have {c} {t}?
|| {n}, give me {c} {t} | I want {c}, {n} | {n}, have you got {c}? | {n}, {c} | {n}, may I have <0.6> {c}?"""
CHANGED = """{n}, please may I have {o}, <{p}> no, {c} | {n}, can I have {o}, <{p}> no, {c}, please
|| {n}, please can I have {o}, <{p}> no, {c} | {n}, please may I have {o}, <{p}> sorry, I mean {c}"""
PART_TWO = """{n}, please may I have the {f} family? | {n}, can I have the {trade}s, please?
|| {n}, could I have the {f} family, please? | {n}, please may I have the {trade}s?"""
LETTERS = """
{n}, may I have the {l} of the {f}? | {n}, the {f}'s {l} | {n}, can I have the letter {l} from {f}?
| {n}, do you have the {l} in {f}? | {n}, {f}, {l} for {w}
|| {n}, please may I have the {l} of the {f}? | {n}, have you got the {f}'s {l}?
| {n}, the letter {l} from {f} | {n}, can I have the {l} in {f}, please?
| {n}, may I have {f}, {l} for {w}?"""
PICTURES = """
{n}, may I have the {f} picture?
|| {n}, the {f} picture, please | {n}, can I have the picture of the {f}?"""
LAYS = """I play the {f} {m} | Lay {f} {m} | I'll put down {f} number {m} | I play {r} {f}
|| I play {f} {m} | I lay the {f} {m} | I'll play {f} number {m} | I put down {r} {f}"""
THANKS = "Thank you | Thanks, {n} | Thank you very much || Thank you! | Thank you, {n} | Thanks"
CHATTER = {
    "happy-families": """
Please may I have some juice? | I think {n} has {c} | {c} looks funny | Can I have a bun?
| Don't ask for {c} | She said please may I have {c} | Pass the chips please, {n}
| {n}, have you got a tissue? | Who wants a cup of tea? | I gave {c} to {n} last time
| {n}, please sit down | The dog wants his bones | Is granny at home today? | I miss the summer
| {n}, can I have a go on your bike? | I bet you've got {c} | We need to call the doctor tomorrow
| Give me that, it's mine | {n} asked for {c} already | Where did I put my glasses?
|| Please may I have a biscuit? | I'm sure {n} has got {c} | {c} has a big nose
| {n}, could I have the sticky tape? | You should have asked for {c} | Why did you want {c}?
| May I have some more chips, please? | {n}, do you have the time? | Is there any cake left?
| I had {c} a minute ago | {n}, please stop kicking the table | Put the pots in the sink
| Mister Jones is coming on Tuesday | We went to the baker's this morning
| Can I go to the toilet, please? | Nobody has {c} | I want to go outside
| Have you got enough light over there? | {n} took {c} from me | It's raining again""",
    "animals": """
Can I have a dog for my birthday? | I think {n} has the lion picture | The cat is on the table
| How do you draw a horse? | {n}, may I have a drink?
|| We saw a fox in the garden | {n} has got the pig's G | Please can we feed the goat?
| {n}, have you got a pencil? | I like the picture of the cow""",
    "familou": """I've got the {f} {m} | Don't play the {f} {m} yet | If you do {f} {m}, I've got the two
| You could play the {f} {m} | I can play outside later || I have the {f} {m} | Should I play the {f} {m}?
| Who has the {f} {m}? | We need the {f} {m} first | Wait until {n} plays the {f} {m}""",
}
COMMANDS = """
hand: My cards | hand: {n}'s cards | hand: My bakers | have: Do I have {c}? | need: What do I need?
| options: What can I ask for? | turn: Whose turn is it? | score: What's the score?
| recap: What just happened? | recap: Last three moves | count: How many cards has {n}?
| table: Read the table | help: Help | phrases: What can I say? | teach: Teach us
| rules: Explain the rules | why: Why? | hint: Hint | undo: Undo | who-asked: Who asked for {c}?
| correct: No, I said {c} | found: I had it after all | set-turn: It's {n}'s turn | repeat: Repeat
| stop: Stop | slower: Slower | faster: Faster | louder: Louder | quieter: Quieter | detail: Less detail
| detail: More detail | spell: Spell it | pause: Pause | carry-on: Carry on | quit: Quit
| finish: Finish the game | again: Play again | hand-over: Let the computer play for {n}
| declare: I have the {f} family | hand-size: {n} is out of cards | appeal: I did say please"""
REPLIES = {
    "answer": "not-at-home: Not at home | here-you-are: Here you are | not-at-home: Sorry, not at home",
    "claim": "claim: Please may I have it back | waive: Keep it | no-thanks: You didn't say thank you",
    "yes-no": "yes: Yes | no: No | yes: Yes please | no: No thanks",
    "name": "name: {n}",
}
FAMILOU = "family: Family! | pass: Pass | stuck: I can't go | start: {n} starts | wolf: How's the wolf?"

TITLES = {"mr": "Mister", "mrs": "Missus", "master": "Master", "miss": "miss"}  # flite: Mississippi
KIN = {"mr": "", "mrs": "'s wife", "master": "'s son", "miss": "'s daughter"}
ROLES = ["grandfather", "grandmother", "father", "mother", "son", "daughter"]
CUES = """
alpha apple | charlie candle | delta dinner | echo egg | foxtrot finger | golf garden | hotel happy
| india island | lima lemon | november nose | oscar orange | papa pencil | romeo rabbit | sierra sugar
| tango tiger | whiskey water | x-ray"""


def _wordings(text: str, split: str) -> list[str]:
    halves = text.split("||")
    return [wording.strip() for wording in halves[0 if split == "tune" else -1].split("|")]


def _slots(game: str, card: Card, chance: random.Random) -> dict[str, str]:
    family, member = card
    if game == "familou":
        return {"f": family, "m": member, "r": ROLES[int(member) - 1]}
    if game == "animals":
        cues = next((cue.split() for cue in CUES.split("|") if cue.strip()[0] == member), [""])
        return {"f": family, "l": "eigh" if member == "a" else member.upper(), "w": chance.choice(cues)}
    trade = built_in(game)[family].trade
    other = chance.choice([title for key, title in TITLES.items() if key != member])
    return {
        "c": f"{TITLES[member]} {family}",
        "o": f"{other} {family}",
        "t": f"the {trade}{KIN[member]}",
        "r": f"the {trade}{KIN[member]}",
        "f": family,
        "trade": trade,
        "p": f"{chance.uniform(0.2, 0.8):.1f}",
    }


def lines(split: str) -> Iterator[Line]:
    chance = random.Random(split)

    def some(
        row: str, game: str, wordings: str, count: int, kind: str, expect: str = "move"
    ) -> Iterator[Line]:
        """`count` lines, going round both the pack and the wordings."""
        cards = list(dict.fromkeys(built_in(game).cards))
        cards = [card for card in cards if (card.member == "picture") == (wordings is PICTURES)] or cards
        chance.shuffle(cards)
        for _, card, wording in zip(range(count), cycle(cards), cycle(_wordings(wordings, split))):
            own_kind, _, wording = wording.rpartition(": ")
            name = chance.choice(PLAYERS[split])
            text = wording.format(n=name, **_slots(game, card, chance))
            meant = Card(card.family, WHOLE) if expect == "family" else card
            to = name if "{n}" in wording else None
            yield Line(
                row, game, text, own_kind or kind, meant if kind in ("ask", "lay") else None, to, expect
            )

    families = "happy-families"
    yield from some("polite", families, POLITE, 112, "ask")
    yield from some("rude", families, RUDE, 64, "ask")
    yield from some("changed", families, CHANGED, 28, "ask")
    yield from some("part two", families, PART_TWO, 22, "ask", "family")
    yield from some("animals", "animals", LETTERS, 49, "ask")
    yield from some("animals", "animals", PICTURES, 11, "ask")
    yield from some("lays", "familou", LAYS, 42, "lay")
    yield from some("thanks", families, THANKS, 30, "thanks", "thanks")
    yield from some("chatter", families, CHATTER[families], 60, "none")
    yield from some("other chatter", "animals", CHATTER["animals"], 15, "none")
    yield from some("other chatter", "familou", CHATTER["familou"], 15, "none")
    yield from some("commands", families, COMMANDS, 41, "")
    yield from some("commands", "familou", FAMILOU, 5, "")
    for expect, wordings in REPLIES.items():
        yield from some("replies", families, wordings, 6, "", expect)


def stock_phrases(parser: Parser) -> list[str]:
    """The list that anyone would write: each wording above, with each card and player."""
    chance, game = random.Random(0), parser.game
    moves = {
        "happy-families": [POLITE, RUDE, PART_TWO],
        "animals": [LETTERS, PICTURES],
        "familou": [LAYS, FAMILOU],
    }
    others = "|".join([THANKS, COMMANDS, *REPLIES.values()]) if game == "happy-families" else ""
    phrases = [
        re.sub(r"<.*?>|.*:|[,.?!]", " ", wording).format(n=name, **_slots(game, card, chance))
        for wording in "|".join([*moves[game], others]).split("|")
        for card in parser.pack.cards
        for name in parser.names
    ]
    spelt = {"eigh": "a", **{str(n): word for n, word in enumerate(NUMBERS)}}
    return sorted({" ".join(spelt.get(w, w) for w in phrase.lower().split()) for phrase in phrases} - {""})


def order_phrases(pack: Pack) -> list[str]:
    """The same for the real asks."""
    openings = ("can i get", "can i have", "may i have", "get me", "give me", "i want", "i'd like")
    return [f"{opening} a {pack.name(card)}" for opening in openings for card in pack.cards]
