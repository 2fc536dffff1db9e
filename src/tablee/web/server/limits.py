"""How fast one seat, or one stranger's address, may send."""

import math
import threading
import time
from collections.abc import Callable, Hashable

from tablee.errors import TableeError

BURST = 300
PER_SECOND = 20
_REMEMBERED = 10_000


class TooFast(TableeError):
    def __init__(self, seconds: int) -> None:
        super().__init__("web.error.too_fast", seconds=seconds)
        self.seconds = seconds


class RateLimit:
    """A token bucket for each key."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def spend(self, *key: Hashable, cost: float = 1) -> None:
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(key, (BURST, now))
            left = min(BURST, left + (now - then) * PER_SECOND)
            self._buckets[key] = (left - cost if left >= cost else left, now)
            if len(self._buckets) > _REMEMBERED:
                del self._buckets[next(iter(self._buckets))]
        if left < cost:
            raise TooFast(math.ceil((cost - left) / PER_SECOND))
