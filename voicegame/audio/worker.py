"""Both ends of a worker process.

Sound libraries hang, crash and chatter in ways that no thread can be saved from, so each stream and each
voice lives in a process that can be killed. A worker leaves when its input closes: it cannot outlive us.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

GONE = ("gone",)
LOOKS = 10
Message = tuple[Any, ...]


def _pump(source: IO[bytes], deliver: Callable[[Message], object]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), source:
        while True:
            deliver(pickle.load(source))


def _drain(outbox: SimpleQueue[Message], sink: IO[bytes]) -> None:
    with suppress(OSError), sink:
        while (message := outbox.get()) is not GONE:
            pickle.dump(message, sink)
            sink.flush()


def own_input() -> int:
    """A descriptor for standard input, on which a thread may wait.

    On Windows, loading some libraries looks at standard input, and would hang behind that thread. So they
    are left an empty one to look at.
    """
    own = os.dup(0)
    if sys.platform == "win32":
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
    return own


def background(job: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


class Worker:
    """Our end. No call waits without limit, whatever state the process is in."""

    def __init__(self, module: str, *arguments: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C is ours to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._outbox: SimpleQueue[Message] = SimpleQueue()
        background(_drain, self._outbox, self._process.stdin)
        background(self._listen, self._process.stdout)

    def _listen(self, source: IO[bytes]) -> None:
        _pump(source, self._inbox.put)
        self._inbox.put(GONE)

    def send(self, *message: object) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float) -> Message:
        """The next message, or GONE if the worker has died or says nothing in time."""
        for _ in range(LOOKS):  # counted, so that time in which we were held up ourselves is not its fault
            with suppress(Empty):
                return self._inbox.get(timeout=timeout / LOOKS)
        return GONE

    def close(self) -> None:
        self._outbox.put(GONE)
        try:
            self._process.wait(0.3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class Parent:
    """The worker's end. `send` never blocks, so a sound callback may use it."""

    def __init__(self, deliver: Callable[[Message], object]) -> None:
        self.tidy: Callable[[], object] = lambda: None
        self._outbox: SimpleQueue[Message] = SimpleQueue()
        background(_drain, self._outbox, os.fdopen(os.dup(1), "wb"))
        os.dup2(2, 1)  # libraries print
        background(self._listen, os.fdopen(own_input(), "rb"), deliver)

    def _listen(self, source: IO[bytes], deliver: Callable[[Message], object]) -> None:
        _pump(source, deliver)
        self.leave()

    def send(self, *message: object) -> None:
        self._outbox.put(message)

    def leave(self) -> None:
        try:
            self.tidy()
        finally:
            os._exit(0)  # sounddevice's exit handler hangs on a frozen device
