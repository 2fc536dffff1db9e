"""What the pages know of the Discord bot, which is another door."""

from typing import Protocol


class Bot(Protocol):
    @property
    def state(self) -> str:
        """off, no_extra, connecting, connected, standby, bad_token, outage or certificate."""

    @property
    def name(self) -> str: ...

    @property
    def application(self) -> str:
        """Its id at Discord, once it has connected."""

    @property
    def by_environment(self) -> bool:
        """Its token is then not the screen's to change."""

    @property
    def has_token(self) -> bool: ...

    def use(self, pasted: str) -> None: ...

    def forget(self) -> None: ...
