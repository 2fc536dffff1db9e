"""The tabs that follow by HTTP, kept from one request to the next so that each gets only what changed."""

import asyncio
from collections.abc import Hashable
from contextlib import ExitStack
from dataclasses import dataclass

from tablee.web.live.hub import Hub
from tablee.web.live.tabs import HEARTBEAT_SECONDS, TRY_LATER, PolledTab

LAPSE_SECONDS = HEARTBEAT_SECONDS + 10
"""Since a tab's last request began."""


@dataclass
class _Kept:
    tab: PolledTab
    watch: ExitStack
    lapse: asyncio.TimerHandle


class Polls:
    """Used from the event loop only."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._kept: dict[Hashable, _Kept] = {}

    def _lapse(self, key: Hashable) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(LAPSE_SECONDS, self._forget, key)

    def _forget(self, key: Hashable) -> None:
        kept = self._kept.pop(key)
        kept.lapse.cancel()
        kept.watch.close()
        kept.tab.dismiss(TRY_LATER)

    def resume(self, key: Hashable, got: int) -> PolledTab | None:
        """None if the tab is unknown here, or has missed a push."""
        if (kept := self._kept.get(key)) is None:
            return None
        if kept.tab.sent != got:
            self._forget(key)
            return None
        kept.lapse.cancel()
        kept.lapse = self._lapse(key)
        return kept.tab

    def add(self, key: Hashable, table: str, tab: PolledTab) -> None:
        watch = ExitStack()
        watch.enter_context(self._hub.watching(table, tab))
        self._kept[key] = _Kept(tab, watch, self._lapse(key))

    def close(self) -> None:
        """Answer the waiting requests, which would hold up a server that stops."""
        for key in list(self._kept):
            self._forget(key)
