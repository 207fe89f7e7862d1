"""Plays one whole game by voice against the installed program, in the virtual room with echo on.

Usage: .venv/bin/python -m scripts.play_in_room [GAME [SEED [OPTION...]]]

The players know their cards from the saved game, and choose as normal computer players would.
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path

from scripts.rigs.room import Room
from scripts.rigs.speech import VOICES
from voicegame import bots
from voicegame.games import moves as m
from voicegame.games.match import Match
from voicegame.host.narrator import Narrator
from voicegame.host.table.settings import Detail
from voicegame.language.wording import Wording
from voicegame.store.saves import parse

PLAYERS = ["Alice", "Ben"]
PLAIN = {m.Thank: "Thank you", m.Claim: "Please may I have it back", m.Draw: "Yes", m.Pass: "Pass"}


def saved(room):
    (path,) = Path(room.env["VOICEGAME_HOME"]).glob("games/*.jsonl")
    head, moves, _ = parse(path.read_bytes())
    return Match(head.setup, head.deal, moves)


def answer(question, move, teller):
    """What a player says to the host's question about their move."""
    if "From whom" in question:
        return move.target
    if "Did you" in question:
        return "yes" if teller.card(move.card) in question else "no"
    family = teller.game.pack[move.card.family]
    if family.name in question.lower() or (family.trade and family.trade in question.lower()):
        return teller.member(move.card.member) if "Which" in question else family.trade or family.name
    return teller.member(move.card.member)


def main(game="happy-families", seed="1", *more):
    chance, counts, shown = random.Random(seed), Counter(), 0
    with Room(hiss=True) as room:
        options = f"--players {','.join(PLAYERS)} --bots 1 --open-hands --seed {seed} --speed 1.45".split()
        program = room.start("play", game, *options, *more)
        room.first_sound_after(room.mark(), timeout=30)

        def say(text, seat):
            """Returns the host's answer."""
            nonlocal shown
            room.wait_quiet(0.6)
            print(*program.lines[shown:], f"{seat}> {text}", sep="\n", flush=True)
            shown = len(program.lines)
            ended = room.say(
                text.replace("Mrs", "missus").replace("'s A?", "'s eigh?"), VOICES[PLAYERS.index(seat)]
            )
            while len(program.lines) == shown and time.monotonic() < ended + 3:
                time.sleep(0.05)
            time.sleep(0.3)
            return " ".join(program.lines[shown:])

        while not (match := saved(room)).game.over:
            seat, made = match.game.awaited, len(match.steps)
            move = bots.choose(match.game.view(seat), "normal", chance)
            teller = Narrator(match, Wording(game), Detail.NORMAL).teller
            reply = say(PLAIN.get(type(move)) or teller.words_for(move), seat)
            counts["lines"] += 1
            for _ in range(3):
                if (
                    len(saved(room).steps) == made
                    and reply.endswith("?")
                    and hasattr(move, "card")
                    and "more" not in reply
                ):
                    counts["questions"] += 1
                    reply = say(answer(reply, move, teller), seat)
            played = saved(room).moves[made : made + 1]
            counts["repeated"] += not played
            if played and vars(played[0]) | {"spoken": 0} != vars(move) | {"spoken": 0}:
                counts["wrong"] += 1
                print(f"WRONG: {move} was taken for {played[0]}")
        room.wait_quiet()
        print(*program.lines[shown:], f"Winners: {match.game.winners}. {dict(counts)}", sep="\n")
    return counts["wrong"]


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
