"""Which automatic backups to let go."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

KEPT_LATEST = 12
KEPT_HOURS = 12
KEPT_DAYS = 30
ROOM_IN_DATABASES = 4
"""Together they take at most this many times the database's size, or `LEAST_ROOM` bytes if that is more."""
LEAST_ROOM = 50_000_000

_DAY, _HOUR = len("2026-01-31"), len("2026-01-31_23")


def outdated(backups: Sequence[Path], database_size: int) -> set[Path]:
    """`backups` come newest first, each with a name that starts with its time."""
    # An hour's first stands for it, so that a burst of restarts cannot push out the backup from before them.
    first_of_hour = {file.name[:_HOUR]: file for file in backups}
    last_of_day = {file.name[:_DAY]: file for file in reversed(backups)}
    kept = {
        *backups[:KEPT_LATEST],
        *list(first_of_hour.values())[:KEPT_HOURS],
        *list(last_of_day.values())[-KEPT_DAYS:],
    }
    # Those of earlier releases are not gzipped. They go by age alone, or an upgrade would drop most of them.
    sizes = {file: file.stat().st_size for file in backups if file in kept and file.suffix == ".gz"}
    while len(sizes) > ROOM_IN_DATABASES and sum(sizes.values()) > max(LEAST_ROOM, ROOM_IN_DATABASES * database_size):
        file = _least_missed(list(sizes))
        kept.remove(file)
        del sizes[file]
    return set(backups) - kept


def _least_missed(backups: Sequence[Path]) -> Path:
    """The one whose neighbours are closest for their age, so that the rest stay dense lately and sparse long ago."""
    times = [datetime.strptime(file.name[:_HOUR], "%Y-%m-%d_%H") for file in backups]
    ages = [times[0] - time + timedelta(hours=1) for time in times]
    return backups[min(range(1, len(backups) - 1), key=lambda index: ages[index + 1] / ages[index - 1])]
