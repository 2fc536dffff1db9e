"""Run a program that ends with the server, even if the server is killed.

A process in between starts it, and holds a pipe from the server. Every system closes that pipe when the server ends.
"""

import multiprocessing
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_GRACE_SECONDS = 2
_TICK = 0.2


def _mind(command: Sequence[str], environment: Mapping[str, str], is_cut: Callable[[float], bool]) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit())
    # Its log would quote the paths of failed requests, and links carry tokens.
    nothing = subprocess.DEVNULL
    try:
        child = subprocess.Popen(
            command, env=environment, stdin=nothing, stdout=nothing, stderr=nothing, creationflags=NO_CONSOLE
        )
    except OSError:
        return
    try:
        # Windows says that a pipe is closed by raising.
        with suppress(OSError):
            while child.poll() is None and not is_cut(_TICK):
                pass
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)
    finally:
        child.kill()
        child.wait()


class Minded:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        spawning = multiprocessing.get_context("spawn")
        theirs, self._lifeline = spawning.Pipe(duplex=False)
        self._minder = spawning.Process(target=_mind, args=(command, environment, theirs.poll), name="tablee-minder")
        with theirs:
            self._minder.start()

    @property
    def is_running(self) -> bool:
        return self._minder.is_alive()

    def close(self) -> None:
        """It does not wait. Python does, when it exits."""
        self._lifeline.close()
