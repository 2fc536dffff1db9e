"""What a game says about its maps."""

from typing import ClassVar

from tablee.engine.actions import Action
from tablee.engine.maps.documents import Map, Token
from tablee.engine.maps.geometry import Square
from tablee.engine.play import Finder
from tablee.locales import Text


class MapRules:
    """As it is, no rule reads the map. The screen calls these with only what a seat may see."""

    diagonals: ClassVar[bool] = True

    def move(self, table: Finder, character: str, to: Square) -> Action | None:
        """The game's own action, where it governs this move, as in a fight. None lets them walk freely."""
        return None

    def allowance(self, table: Finder, character: str) -> float | None:
        """How many squares they may still walk. None where nothing limits it."""
        return None

    def apart(self, one: Token, other: Token, map: Map) -> Text | None:
        """The distance as its rules count it. None is as the crow flies."""
        return None

    def column_name(self, x: int) -> str:
        """Where its journal names squares, what comes before the number of the row."""
        return ""

    def playing(self, table: Finder) -> frozenset[str]:
        """Whose turn it is."""
        return frozenset()

    def states(self, table: Finder, character: str) -> tuple[Text, ...]:
        """What a token shows besides its health, such as “stunned”."""
        return ()
