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
    """For a feature's rule, which is given no game: the one whose settings this table has."""
    from tablee.engine.documents import Settings  # `tablee roll` imports this module, and no engine.

    settings = type(table.all(Settings)[0])
    # The likeliest is tried first, since trying a game imports it.
    keys = sorted(GAMES, key=lambda key: key != settings.message_domain)
    return next(GAMES[key] for key in keys if GAMES[key].settings is settings)
