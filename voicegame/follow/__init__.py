"""Follows a table that plays with real cards, as a bystander with imperfect ears.

`understand/cues.py` says what an utterance may have been, and `voices` whose it sounds like. `asks` and
`lays` say how each shape of game could have come to that line, and `follower` keeps the likeliest `accounts`
of the whole game. The numbers are rough chances, set on the tuning evenings of scripts/bench_evenings.py.
"""
