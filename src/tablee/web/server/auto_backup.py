"""Back up and tidy while the server runs."""

import asyncio
import logging
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from tablee.errors import Unavailable
from tablee.table.host import Host

BACKUP_SECONDS = 3_600

_log = logging.getLogger("tablee")


def back_up(host: Host) -> None:
    """A backup that cannot be written is reported, and play goes on. A damaged database stops it."""
    try:
        host.keeper.sweep()
        host.database.back_up_if_changed()
    except Unavailable as error:
        if error.key != "table.error.backup":
            raise
        _log.warning("%s", error)


async def keep_backing_up(host: Host) -> None:
    # A search does it too, so one that fails here is only put off.
    with suppress(Unavailable):
        await run_in_threadpool(host.keeper.index)
    while True:
        await asyncio.sleep(BACKUP_SECONDS)
        try:
            await run_in_threadpool(back_up, host)
        except Unavailable as error:
            _log.error("%s", error)
