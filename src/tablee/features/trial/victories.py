"""Each prepared fight's trial: played in the background, and kept in memory for as long as it would be the same."""

import asyncio

from tablee.engine.trial import Tally, Trial
from tablee.errors import Conflict
from tablee.features.trial.batches import tallies
from tablee.web.server.workers import Workers

FIGHTS = 400
"""Five points of margin either way, at worst."""
MOST_KEPT = 200


class _Running:
    def __init__(self, workers: Workers, table: str, trial: Trial) -> None:
        self.tally = Tally(trial)
        self.task = asyncio.create_task(self._play(workers, table))

    async def _play(self, workers: Workers, table: str) -> None:
        async for tally in tallies(workers, table, self.tally.trial):
            self.tally = tally

    @property
    def failed(self) -> bool:
        return self.task.done() and (self.task.cancelled() or self.task.exception() is not None)


_kept: dict[tuple[str, str | None], _Running] = {}
"""By table and scene, the least recently asked for first."""


def is_kept(table: str, trial: Trial) -> bool:
    kept = _kept.get((table, trial.plan.scene))
    return kept is not None and kept.tally.trial == trial and not kept.failed


async def tally_of(workers: Workers, table: str, trial: Trial, patience: float | None) -> Tally:
    """As it stands after `patience` seconds, if it is not over by then.

    It goes on when its asker leaves, and stops when the same scene is asked for with other fighters.
    """
    key, fits = (table, trial.plan.scene), is_kept(table, trial)
    kept = _kept.pop(key, None)
    if kept is None or not fits:
        if kept:
            kept.task.cancel()
        kept = _Running(workers, table, trial)
    _kept[key] = kept
    if len(_kept) > MOST_KEPT:
        _kept.pop(next(iter(_kept))).task.cancel()
    if not kept.task.done():
        await asyncio.wait([kept.task], timeout=patience)
    if kept.task.cancelled():
        raise Conflict("trial.error.changed")
    if kept.failed:
        kept.task.result()
    return kept.tally
