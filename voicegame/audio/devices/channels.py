"""Several channels made into one."""

import numpy as np
from numpy.typing import NDArray

MEMORY = 5.0  # seconds; loud sound outweighs quiet, so a first word settles it at once
OPPOSED = -0.5  # a correlation; microphones that are merely far apart stay above it


class Mixer:
    """The mean of the channels, with any that is wired the wrong way round turned over first."""

    def __init__(self, channels: int, rate: int) -> None:
        self._rate = rate
        self._products = np.zeros((channels, channels))
        self._signs = np.ones(channels, np.float32)

    def mono(self, block: NDArray[np.float32]) -> NDArray[np.float32]:
        """`block` has a column for each channel."""
        if len(self._signs) > 1 and len(block):
            centred = block - block.mean(axis=0)
            self._products *= np.exp(-len(block) / self._rate / MEMORY)
            self._products += centred.T @ centred
            self._turn_over()
        return block @ self._signs / len(self._signs)

    def mono_bytes(self, data: bytes) -> bytes:
        """The same for 16-bit sound from a device."""
        block = np.frombuffer(data, np.int16).reshape(-1, len(self._signs))
        first = block[:, 0].tobytes()
        if all(channel.tobytes() == first for channel in block.T[1:]):  # most microphones are really mono
            return first
        return self.mono(block.astype(np.float32, order="F")).clip(-32768, 32767).astype(np.int16).tobytes()

    def _turn_over(self) -> None:
        """Signs change only on clear evidence, since each change upsets the echo canceller."""
        levels = np.sqrt(self._products.diagonal()) + 1e-12
        first = int(np.argmax(levels > levels.max() / 4))  # not a dead channel
        likeness = self._products[first] / (levels * levels[first]) * self._signs * self._signs[first]
        self._signs[likeness < OPPOSED] *= -1
