"""Measures the hosting: a game alone, how much is said, and how varied it is."""

import statistics
import time
from random import Random

import click

from scripts.rigs.lone_player import HER, PLAYERS, alone, her_asks, vengeful, worst_sweep
from scripts.rigs.table import Table
from voicegame.games.cards import Family, Pack
from voicegame.games.catalogue import GAMES
from voicegame.host.table.settings import Detail, Settings

LONG_WORDS = """accommodate achievement appreciate competition conscience controversy convenience correspond
definitely determined dictionary disastrous embarrass environment exaggerate explanation government
immediately individual marvellous"""


def lone(games):
    for game in ("happy-families", "animals"):
        rows = [(name, player, {}) for name, player in PLAYERS.items()]
        rows += [
            (f"the second, after '{x}'", vengeful, {"lean": n}) for x, n in (("easier", -1), ("harder", 1))
        ]
        rows += [(f"{name}, short", player, {"short": True}) for name, player in PLAYERS.items()]
        for name, player, rules in rows:
            matches = [
                alone(game, player, 1000 + seed, manners=GAMES[game].usual_manners, **rules)
                for seed in range(games)
            ]
            first, second = zip(*map(her_asks, matches), strict=True)
            shares = {
                "wins": [HER in match.game.winners for match in matches],
                "asks 15 times or more": [count >= 15 for count in first],
                "asks three times in Part Two": [count >= 3 for count in second],
                "loses over three families at once": [worst_sweep(match) > 3 for match in matches],
            }
            told = ", ".join(f"{what} {statistics.mean(each):.0%}" for what, each in shares.items())
            print(f"{game}, {name}: {statistics.mean(first):.0f} asks, {told}", flush=True)


def played(game, players, seed, detail=Detail.NORMAL):
    """Each reply's lines. The people remember little, and the moves do not depend on the detail."""
    t, chance = Table(game, players, seed=seed, settings=Settings(detail=detail)), Random(seed)
    replies = [t.reply.lines]
    while not t.feed["over"]:
        now = t.evening.game
        if now.awaits == "move" and now.secret_hands:
            t.type(t.evening.teller.rehearsing().words_for(vengeful(now.view(now.turn), chance)))
        else:
            t.play_well("normal")
        replies.append(t.reply.lines)
    return t, replies


def words(games):
    for game in GAMES:
        for players in ("Alice", "Alice,Ben,Kit"):
            said, coloured, count = dict.fromkeys((Detail.LESS, Detail.NORMAL), 0), 0, 0
            for seed in range(games // 20 or 1):
                for detail in said:
                    t, replies = played(game, players, seed, detail)
                    said[detail] += sum(len(line.text.split()) for lines in replies for line in lines)
                remarks = (
                    "colour.",
                    "story.comes",
                    "story.first",
                    "story.one",
                    "growl.stirs",
                    "growl.mut",
                    "growl.dre",
                )
                coloured += sum(n for key, n in t.evening.used.items() if key.startswith(remarks))
                count += len(replies)
            less = said[Detail.LESS] / said[Detail.NORMAL]
            print(f"{game}, {players}: less detail {less:.0%}, remarks {coloured / count:.0%}")


def wolf(_):
    games = [played("familou", "Jo,Sam", seed)[1] for seed in range(10)]
    growls = [[line.text for lines in game for line in lines if line.voice == "wolf"] for game in games]
    repeats = sum(len(game) - len(set(game)) for game in growls)
    different = len(set().union(*growls))
    print(f"The wolf, in ten games: {different} different lines, {repeats} repeated within a game")


def biggest(_):
    """Twenty long words and seven hard computer players, who are then left to themselves."""
    members = GAMES["animals"].pattern.members
    pack = Pack(tuple(Family(word, members(word)) for word in LONG_WORDS.split()), "{family} {member}")
    for seed, level in enumerate(("hard", "hard", "normal", "easy")):
        t = Table("animals", "Alice", bots=7, level=level, seed=seed, pack=lambda _: pack)
        began = time.process_time()
        t.type("let the computer play for Alice")
        took, moves = time.process_time() - began, len(t.evening.playing.steps)
        print(f"The biggest game, {level}: {moves} moves in one reply, {took:.2f} s, over: {t.feed['over']}")


PARTS = {part.__name__: part for part in (lone, words, wolf, biggest)}


@click.command(help=__doc__)
@click.option("--games", default=200, type=click.IntRange(min=1), show_default=True, help="Games a row.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(games, parts):
    for part in parts or PARTS:
        PARTS[part](games)


if __name__ == "__main__":
    main()
