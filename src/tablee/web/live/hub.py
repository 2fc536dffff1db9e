"""Redraw the screens of a table whose journal has moved, whichever process moved it."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from tablee.engine.documents import Audience
from tablee.errors import Unavailable
from tablee.table.host import Host
from tablee.table.views.projection import hears
from tablee.table.views.sight import Sight
from tablee.web.live.pushes import Push, Shown
from tablee.web.live.tabs import BROKEN, NO_SEAT, TRY_LATER, Tab
from tablee.web.ui.screen import CardCache

POLL_SECONDS = 0.25
POLLED_AT_ONCE = 32
"""A server's own writes are announced. Asking about every table at once would make them all stutter."""
PAINTERS = 3
"""Enough that a costly screen holds up no other table. More would only fight over the interpreter."""

_News: TypeAlias = Push | int | None
"""What to send, or the code to close with."""


@dataclass
class _Room:
    tabs: set[Tab] = field(default_factory=set)
    stale: set[Tab] = field(default_factory=set)
    seq: int | None = None
    painter: asyncio.Task[None] | None = None


def _news(tab: Tab, sight: Sight | None, card_cache: CardCache) -> _News:
    if sight is None:
        return NO_SEAT
    try:
        return tab.shown.update(sight, tab.viewpoint, tab.language, card_cache)
    except Unavailable:
        return TRY_LATER
    except Exception:
        # One screen's fault must not freeze the table's others.
        logging.getLogger("tablee").exception("A screen could not be drawn")
        return BROKEN


def _deliver(tab: Tab, news: _News) -> None:
    if isinstance(news, int):
        tab.dismiss(news)
    elif news:
        tab.push(news)


class Hub:
    """Used from the event loop only."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._rooms: dict[str, _Room] = {}
        self._poller: asyncio.Task[None] | None = None
        self._threads = ThreadPoolExecutor(PAINTERS, "tablee-painter")
        self.screens = 0
        self._for_gms: dict[str, str] = {}
        self._painters: set[asyncio.Task[None]] = set()
        """The loop holds its tasks weakly, and a room goes with its last tab."""

    def listen(self) -> None:
        loop = asyncio.get_running_loop()

        def heard(table: str, seq: int) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._moved, table, seq)

        self._host.database.listen(heard)

    def _moved(self, table: str, seq: int) -> None:
        # Not only forwards: a restore moves a journal back.
        if (room := self._rooms.get(table)) and seq != room.seq:
            room.seq = seq
            self.redraw(table, *room.tabs)

    def screens_of(self, table: str, seat: str) -> int:
        return sum(tab.seat == seat for tab in self._rooms[table].tabs) if table in self._rooms else 0

    def signal(self, table: str, signal: object, audience: Audience) -> None:
        """It reaches the screens of this process alone."""
        for tab in self._rooms[table].tabs if table in self._rooms else ():
            if hears(audience, tab.seat):
                tab.signal(signal)

    def own_screens(self, table: str) -> list[Tab]:
        """Those of this process that look through no borrowed eyes."""
        return [tab for tab in self._rooms[table].tabs if not tab.held.eyes] if table in self._rooms else []

    def tell_gms(self, subject: str, news: str) -> None:
        """At every table. It is a signal too, but screens that connect later also get the last on each subject."""
        self._for_gms[subject] = news
        for table in self._rooms:
            self.signal(table, {subject: news}, ())

    def start_over(self) -> None:
        """After a restore, an entry's number no longer says what a screen has."""
        for table, room in self._rooms.items():
            room.seq = None
            for tab in room.tabs:
                tab.shown = Shown()
            self.redraw(table, *room.tabs)

    @contextmanager
    def watching(self, table: str, tab: Tab) -> Iterator[None]:
        room = self._rooms.setdefault(table, _Room())
        room.tabs.add(tab)
        self.screens += 1
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        self.redraw(table, tab)
        if self._for_gms and hears((), tab.seat):
            tab.signal(dict(self._for_gms))
        try:
            yield
        finally:
            self.screens -= 1
            room.tabs.remove(tab)
            room.stale.discard(tab)
            if not room.tabs:
                del self._rooms[table]

    def redraw(self, table: str, *tabs: Tab) -> None:
        """A table has one painter, so a burst of actions or taps is drawn once, and takes one thread."""
        room = self._rooms[table]
        room.stale.update(tabs)
        if room.painter is None or room.painter.done():
            room.painter = asyncio.create_task(self._paint(table, room))
            self._painters.add(room.painter)
            room.painter.add_done_callback(self._painters.discard)

    async def _paint(self, table: str, room: _Room) -> None:
        while room.stale:
            tabs, room.stale = list(room.stale), set()
            try:
                seq, endings = await asyncio.wrap_future(self._threads.submit(self._draw, table, tabs))
            except Unavailable:
                # The poll starts it again once the database answers.
                room.seq = None
                for tab in tabs:
                    tab.shown = Shown()
                return
            if room.seq is None and len(tabs) == len(room.tabs):
                room.seq = seq
            for tab, ending in zip(tabs, endings, strict=True):
                _deliver(tab, ending)

    def _draw(self, table: str, tabs: list[Tab]) -> tuple[int, list[_News]]:
        """The newest entry, and each tab's news."""
        with self._host.sights(table, [tab.held for tab in tabs]) as (seq, sights):
            card_cache = CardCache()
            return seq, [_news(tab, sight, card_cache) for tab, sight in zip(tabs, sights, strict=True)]

    async def _poll(self) -> None:
        waiting: list[str] = []
        while self._rooms:
            await asyncio.sleep(POLL_SECONDS)
            waiting = waiting or list(self._rooms)
            known = {table: self._rooms[table].seq for table in waiting[:POLLED_AT_ONCE] if table in self._rooms}
            del waiting[:POLLED_AT_ONCE]
            with suppress(Unavailable):
                latest = await asyncio.wrap_future(self._threads.submit(self._host.latest, list(known)))
                for table, seq in latest.items():
                    # An action announced during the query is newer than its answer.
                    if (room := self._rooms.get(table)) and room.seq == known[table]:
                        self._moved(table, seq)
