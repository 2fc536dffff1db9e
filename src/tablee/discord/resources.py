"""What the server lends the bot."""

from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from tablee.locales import Message
from tablee.table.host import Host

T = TypeVar("T")


class Workers(Protocol):
    """Other processes, for costly odds."""

    def run(self, queue: str, job: Callable[[], T]) -> Coroutine[Any, Any, T]: ...


class Rate(Protocol):
    def spend(self, *key: Hashable) -> None:
        """Refuses a sender who goes too fast."""


@dataclass(frozen=True)
class Resources:
    host: Host
    workers: Workers
    rate: Rate
    report: Callable[[Message], None]
    """Tells the host what goes wrong."""
