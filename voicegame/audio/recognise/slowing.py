"""How much to slow a voice. The model has heard few children, and hears them best at an adult's pitch.

Pitch gives the first guess. After that, second looks try a little slower and a little quicker by turns, and
the speed moves toward whichever is read more plainly. It is forgotten when the program ends.
"""

import math

from .timbre import Timbre

ADULT = 190  # hertz
SLOWEST = 0.82  # by pitch alone
ANOTHER_ANGLE = 0.92  # a second look differs by this much, so that it makes other mistakes
STEP = 0.04  # for a second look that is wholly clear where the first was wholly lost
FURTHEST = 0.08  # from the first guess


class Slowing:
    def __init__(self) -> None:
        self._learnt = 0.0
        self._slower = True  # is the next second look?

    def speed(self, voice: Timbre | None) -> float:
        by_pitch = min(max((ADULT / math.exp(voice[0])) ** 0.65, SLOWEST), 1) if voice else 1
        return min(by_pitch + self._learnt, 1)

    def another(self, voice: Timbre | None) -> float:
        """For a second look. Speeding a voice up never helps."""
        speed = self.speed(voice)
        self._slower |= speed > ANOTHER_ANGLE
        return speed * ANOTHER_ANGLE if self._slower else speed / ANOTHER_ANGLE

    def learn(self, gain: float) -> None:
        """`gain` is how much plainer the second look was than the first."""
        moved = self._learnt + STEP * gain * (-1 if self._slower else 1)
        self._learnt, self._slower = min(max(moved, -FURTHEST), FURTHEST), not self._slower
