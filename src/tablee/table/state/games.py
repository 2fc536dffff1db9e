"""The games that this process can play, by key. `tablee.plugin.install` says which."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablee.engine.game import Game


class _Games(Mapping[str, "Game"]):
    """A game's rules are imported when it is first asked for."""

    def __init__(self) -> None:
        self.loaders: Mapping[str, Callable[[], Game]] = {}

    def __getitem__(self, key: str) -> "Game":
        return self.loaders[key]()

    def __iter__(self) -> Iterator[str]:
        return iter(self.loaders)

    def __len__(self) -> int:
        return len(self.loaders)


GAMES = _Games()
