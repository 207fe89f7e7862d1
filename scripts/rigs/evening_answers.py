"""An evening's sound made as the host hears it, so that the players can answer what it asks."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from scripts.rigs.evening_remarks import mentioned
from scripts.rigs.evening_sound import LEAD_OUT, Stage
from scripts.rigs.evenings import Evening, Line
from voicegame.audio.recognise.recogniser import RATE, Samples

BLOCK = RATE // 32
WORDS_A_SECOND = 2.8  # of the host, whom the players hear out
LIAR_WAITS = 2.5  # seconds in which a liar may still be made to own up
ROLL_CALL = "Please may I have some lucky cards?", "I play to beat the big bad wolf."
MOST_ANSWERS = 15  # between two lines, in case the host never stops asking


def answer(evening: Evening, said: str) -> tuple[str, str] | None:
    """Who answers the host and how, if it asked something that players would answer."""
    game, players = evening.game, evening.players
    question = " ".join(re.findall(r"[^.!?]*\?", said)).lower().replace("'s", "")
    named = mentioned(players, question)
    families = mentioned([family.name for family in game.pack.families], question)
    if called := re.search(r"(\w+), say: |(?:Now|And|you,) (\w+)\.$", said):
        evening.called = True
        return called[1] or called[2], ROLL_CALL[evening.spec.game == "familou"]
    if "paused" in said:
        return players[0], "Carry on."
    if "look again" in question and named:
        seat = named[0]
        cards = [card for card in game.table.hand(seat) if card.family in families]
        held = [x for x in cards if game.whole_families or re.search(rf"\b{x.member}\b", question)]
        if evening.denied and evening.denied[0] == seat and evening.denied[1] in held:
            evening.denied = None
            return seat, "Oh yes, here you are."
        return seat, "Yes, I have." if held else "No, I haven't."
    if re.search(r"like \w+ back", question) and named:
        return None if evening.claiming else (named[0], "No, keep it.")
    if "all-animals" in question:
        return game.left_of(game.opener), f"{game.opener} has."
    if "every family home" in question:
        return players[0], "Yes." if game.winners else "No."
    if "who has" in question and families and evening.spec.game != "familou":
        owner = next((seat for seat in players if families[0] in game.sets(seat)), None)
        return (game.left_of(owner), f"{owner} has.") if owner else (players[0], "Nobody yet.")
    return None


def perform(evening: Evening, stage: Stage, feed: Sequence[Line] | None) -> Iterator[Samples]:
    """`feed` grows as the host speaks. With none, the players take no notice of it."""
    track, read = stage.track, 0
    for line in chain(evening.lines(), [{"kind": "end", "gap": LEAD_OUT / RATE}]):
        if feed is not None and line["kind"] == "wait":
            line["gap"] = LIAR_WAITS
        most = len(stage.lines) + MOST_ANSWERS
        while track.taken < (start := stage.start_of(line)):
            yield track.take(min(start, track.taken + BLOCK))
            if feed is None or read == len(feed):
                continue
            said, read = " ".join(x["text"] for new in feed[read:] for x in new["said"]), len(feed)
            if len(stage.lines) < most and (reply := answer(evening, said)):
                heard_out = track.taken + int(len(said.split()) / WORDS_A_SECOND * RATE)
                stage.quiet_from = max(stage.quiet_from, heard_out)
                stage.speak({"who": reply[0], "text": reply[1], "kind": "reply", "gap": 0.4})
        if line["kind"] != "end":
            stage.speak(line)
