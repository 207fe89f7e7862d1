"""The points at which a feature joins a turn, in the order that a line meets them.

A feature that only answers a kind of line needs none of these: it has a row in routes.py.
"""

from collections.abc import Callable, Iterable, Sequence

from ..understand.context import Context
from ..understand.heard import Heard
from ..understand.verdict import Candidate
from . import courtesy, evidence
from .commands import pausing, preferences, quarrels, renaming, seating, story, time_limit
from .dialogue import Timer
from .evening import Evening
from .moves import doubts, step_by_step
from .said import FreshLook, Said
from .setup import learn_pack, newcomers_name, players
from .umpire import spoken, typed

# For the ear: other lists to read an utterance against.
FRESH_LOOKS: Sequence[Callable[[Evening], FreshLook]] = (
    renaming.fresh_look,
    newcomers_name.fresh_look,
    learn_pack.fresh_look,
)
# Each may change a line before it is understood.
BEFORE_UNDERSTANDING: Sequence[Callable[[Evening, Heard], Heard]] = (
    pausing.notice_play,
    preferences.notice_ages,
    learn_pack.notice_names,
)
# Each offers meanings to the arbiter, using what it knows of the evening.
READERS: Sequence[Callable[[Evening, Heard, Context], Iterable[Candidate]]] = (
    players.read,
    renaming.read,
    newcomers_name.read,
    step_by_step.read,
    quarrels.read,
)
# Each is given the rest of the routing, to call when it chooses. False skips the line's later phrases.
AROUND_ROUTING: Sequence[Callable[[Evening, Said, Callable[[Evening, Said], bool]], bool]] = (
    doubts.which_number,
    courtesy.with_thanks,
)
# Each may change a line that no question has taken, or deal with it and give None.
BEFORE_HANDLING: Sequence[Callable[[Evening, Said], Said | None]] = (
    seating.unless_gone,
    quarrels.as_protest,
    quarrels.second_try,
    preferences.in_context,
    courtesy.in_context,
    story.in_context,
    typed.play_on,
)
AFTER_LINE: Sequence[Callable[[Evening], None]] = (evidence.keep, time_limit.watch)
# After a line that changed the game, once the computer players have had their turns.
AFTER_MOVE: Sequence[Callable[[Evening], None]] = (learn_pack.ask_if_all,)
# While no question is pending, the first that has a timer says how long a silence may last.
TIMERS: Sequence[Callable[[Evening], Timer | None]] = (spoken.timer, typed.timer, courtesy.timer)
