"""Share a trial's fights among the idle workers, a short batch at a time, so that it can stop at any moment."""

import asyncio
import time
from collections.abc import AsyncGenerator
from functools import partial

from tablee.engine.trial import Bout, Tally, Trial
from tablee.web.server.workers import IDLE_WORKERS, Workers

MOST_SECONDS = 300
BATCH_SECONDS = 0.4


def _batch(trial: Trial, numbers: range) -> list[Bout]:
    end, bouts = time.monotonic() + BATCH_SECONDS, []
    for number in numbers:
        bouts.append(trial.fight(number))
        if time.monotonic() > end:
            break
    return bouts


async def tallies(workers: Workers, table: str, trial: Trial) -> AsyncGenerator[Tally, None]:
    """The same tally as it grows, until it is `over`. Trials of one table take turns, as do tables."""
    tally, deadline, told = Tally(trial), time.monotonic() + MOST_SECONDS, 0.0
    running: dict[asyncio.Task[list[Bout]], range] = {}

    def start(numbers: range) -> None:
        if numbers:
            lane = f"{table}/{numbers.start % IDLE_WORKERS}"
            running[asyncio.create_task(workers.run_idly(lane, partial(_batch, trial, numbers)))] = numbers

    try:
        for first in range(IDLE_WORKERS):
            start(range(first, trial.plan.fights, IDLE_WORKERS))
        while running:
            done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                numbers, bouts = running.pop(task), task.result()
                tally.add(bouts)
                if time.monotonic() < deadline:
                    start(numbers[len(bouts) :])
            tally.over = not running
            if tally.over or time.monotonic() > told + BATCH_SECONDS:
                told = time.monotonic()
                yield tally
    finally:
        for task in running:
            task.cancel()
