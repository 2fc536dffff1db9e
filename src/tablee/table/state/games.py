"""The games that this process can play, by key. `tablee.plugin.install` says which."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablee.engine.game import Game
    from tablee.engine.play import Finder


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


def game_of(table: "Finder") -> "Game":
    """For a feature's rule. A game's settings are labelled in its own catalogue, whose name is its key."""
    from tablee.engine.documents import Settings  # `tablee roll` imports this module, and no engine.

    return GAMES[table.all(Settings)[0].message_domain]
