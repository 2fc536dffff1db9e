"""The sending side of an open page: its socket, or the requests that stand in for one."""

import asyncio
import gzip
import time
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from tablee.locales import Language
from tablee.table.seats.view_as import Pass
from tablee.web.live.pushes import Push, Shown
from tablee.web.ui.screen import Viewpoint

HEARTBEAT_SECONDS = 20
UNREADABLE, BROKEN, TRY_LATER, NO_SEAT, TOO_MANY_SCREENS = 1003, 1011, 1013, 4401, 4429
MOST_SIGNALS = 10


@dataclass(frozen=True)
class Signals:
    """What only matters now, such as a ping. It is stored nowhere, so a page that misses it never gets it."""

    signals: tuple[object, ...]


class Tab(ABC):
    """A new one has been shown nothing, so it gets everything: that is how a page catches up."""

    def __init__(self, seat: str, held: Pass, language: Language, viewpoint: Viewpoint) -> None:
        self.seat = seat
        self.held = held
        self.language = language
        self.viewpoint = viewpoint
        self.shown = Shown()
        self._unsent: Push | None = None
        self._signals: deque[object] = deque(maxlen=MOST_SIGNALS)
        self._closing: int | None = None

    def push(self, news: Push) -> None:
        self._unsent = news.after(self._unsent) if self._unsent else news
        self._wake()

    def signal(self, signal: object) -> None:
        self._signals.append(signal)
        self._wake()

    @property
    def _has_news(self) -> bool:
        return bool(self._unsent or self._signals or self._closing)

    def _take(self) -> Push | Signals | None:
        if self._unsent or not self._signals:
            news, self._unsent = self._unsent, None
            return news
        signals = Signals(tuple(self._signals))
        self._signals.clear()
        return signals

    def dismiss(self, code: int) -> None:
        self._closing = code
        self._wake()

    @abstractmethod
    def _wake(self) -> None: ...


class PolledTab(Tab):
    def __init__(self, seat: str, held: Pass, language: Language, viewpoint: Viewpoint) -> None:
        super().__init__(seat, held, language, viewpoint)
        self.sent = 0
        self._request = asyncio.Event()

    def _wake(self) -> None:
        self._request.set()

    async def news(self) -> Push | Signals | int | None:
        """The next push, or the code that it was dismissed with. None after a silence, or once asked anew."""
        self._wake()
        request = self._request = asyncio.Event()
        if not self._has_news:
            with suppress(TimeoutError):
                await asyncio.wait_for(request.wait(), HEARTBEAT_SECONDS)
        if self._closing or request is not self._request:
            return self._closing
        news = self._take()
        self.sent += isinstance(news, Push)
        return news


class SocketTab(Tab):
    def __init__(self, socket: WebSocket, seat: str, held: Pass, language: Language, viewpoint: Viewpoint) -> None:
        super().__init__(seat, held, language, viewpoint)
        self._socket = socket
        self._packs_next = "gzip" in socket.query_params
        self._sender: asyncio.Task[None] | None = None
        self._sent_at = time.monotonic()
        self._heart = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def close(self) -> None:
        self._heart.cancel()
        if self._sender:
            self._sender.cancel()

    def _beat(self) -> None:
        due = self._sent_at + HEARTBEAT_SECONDS - time.monotonic()
        self._heart = asyncio.get_running_loop().call_later(due if due > 1 else HEARTBEAT_SECONDS, self._beat)
        if due <= 1:
            self._wake()

    def _wake(self) -> None:
        self._sender = self._sender or asyncio.create_task(self._send())

    async def _write(self, message: bytes) -> None:
        """Only the first message, which holds the whole page, is packed: a compressor for each socket costs memory."""
        if self._packs_next:
            self._packs_next = False
            await self._socket.send_bytes(gzip.compress(message, compresslevel=5))
        else:
            await self._socket.send_text(message.decode())

    async def _send(self) -> None:
        """With no news, an empty message says that the connection lives."""
        with suppress(RuntimeError, WebSocketDisconnect):
            while self._closing is None:
                news, self._sent_at = self._take(), time.monotonic()
                await self._write(to_json(news or {}))
                if not self._has_news:
                    self._sender = None
                    return
            await self._socket.close(self._closing)
