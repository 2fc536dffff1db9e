"""Each prepared fight's trial: played in the background, and kept in memory for as long as it would be the same."""

import asyncio
from typing import NamedTuple

from tablee.engine.trial import Tally, Trial
from tablee.errors import Conflict
from tablee.features.trial.batches import tallies
from tablee.web.server.workers import Workers

FIGHTS = 400
"""Five points of margin either way, at worst."""
MOST_KEPT = 200


class _Kept(NamedTuple):
    trial: Trial
    task: asyncio.Task[Tally]


_kept: dict[tuple[str, str | None], _Kept] = {}
"""By table and scene, the least recently asked for first."""


async def _played(workers: Workers, table: str, trial: Trial) -> Tally:
    return [tally async for tally in tallies(workers, table, trial)][-1]


def is_kept(table: str, trial: Trial) -> bool:
    kept = _kept.get((table, trial.plan.scene))
    if kept is None or kept.trial != trial:
        return False
    return not kept.task.done() or not (kept.task.cancelled() or kept.task.exception())


async def tally_of(workers: Workers, table: str, trial: Trial) -> Tally:
    """It goes on when its asker leaves, and stops when the same scene is asked for with other fighters."""
    key, fits = (table, trial.plan.scene), is_kept(table, trial)
    kept = _kept.pop(key, None)
    if kept is None or not fits:
        if kept:
            kept.task.cancel()
        kept = _Kept(trial, asyncio.create_task(_played(workers, table, trial)))
    _kept[key] = kept
    if len(_kept) > MOST_KEPT:
        _kept.pop(next(iter(_kept))).task.cancel()
    if not kept.task.done():
        await asyncio.wait([kept.task])
    if kept.task.cancelled():
        raise Conflict("trial.error.changed")
    return kept.task.result()
