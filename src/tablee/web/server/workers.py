"""Costly odds, trials, recaps and files are worked on in other processes, where they delay no table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from tablee.errors import Unavailable
from tablee.plugin import Program, install, installed

T = TypeVar("T")

WORKERS = 2
_CAN_YIELD = hasattr(os, "nice")
# Where priority cannot be lowered, a core is left to the tables instead.
IDLE_WORKERS = max(1, min(4, (os.cpu_count() or 1) - (not _CAN_YIELD)))
NICENESS = 10
FILES_NICENESS = 2
"""Someone waits for a file, and a busy computer would starve it at the priority of a trial."""
IDLE_LIFE = 300
"""Seconds without work, after which the idle workers give their memory back."""


def _follow_the_server(program: Program) -> None:
    def wait() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    install(program)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def follow_and_yield(program: Program, niceness: int = NICENESS) -> None:
    """Starts a worker that gives way to live tables, and ends with its parent."""
    if _CAN_YIELD:
        os.nice(niceness)
    _follow_the_server(program)


class _Pool:
    def __init__(self, size: int, start: Callable[[Program], None]) -> None:
        self._size = size
        self._start = start
        self._executor: ProcessPoolExecutor | None = None
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, queue: str, job: Callable[[], T]) -> T:
        async with self._turns.setdefault(queue, asyncio.Lock()):
            if self._executor is None:
                spawning = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(self._size, spawning, self._start, (installed(),))
            try:
                return await asyncio.wrap_future(self._executor.submit(job))
            except BrokenProcessPool as error:
                self.close()
                raise Unavailable("web.error.internal") from error

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = None


class _PassingPool(_Pool):
    """Its processes end once it has gone without work."""

    _dismissal: asyncio.TimerHandle | None = None

    async def run(self, queue: str, job: Callable[[], T]) -> T:
        if self._dismissal:
            self._dismissal.cancel()
        self._dismissal = asyncio.get_running_loop().call_later(IDLE_LIFE, self.close)
        return await super().run(queue, job)


class Workers:
    """Used from the event loop only. The processes start when first needed."""

    def __init__(self) -> None:
        self._prompt = _Pool(WORKERS, _follow_the_server)
        self._idle = _PassingPool(IDLE_WORKERS, follow_and_yield)
        self._files = _PassingPool(WORKERS, partial(follow_and_yield, niceness=FILES_NICENESS))

    async def run(self, queue: str, job: Callable[[], T]) -> T:
        """Jobs of one queue, such as a table, take turns, so that it never holds every worker."""
        return await self._prompt.run(queue, job)

    async def run_idly(self, queue: str, job: Callable[[], T]) -> T:
        """The same at low priority, in processes of their own, so that no odds wait behind it."""
        return await self._idle.run(queue, job)

    async def run_for_a_file(self, queue: str, job: Callable[[], T]) -> T:
        """Read or make a file, in processes of their own, behind neither odds nor trials."""
        return await self._files.run(queue, job)

    def close(self) -> None:
        self._prompt.close()
        self._idle.close()
        self._files.close()
