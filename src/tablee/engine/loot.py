"""What a game says about loot: what can be laid out, and how it gets into a character's hands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from tablee.engine.documents import Document, Sheet
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play
from tablee.locales import Message, Text


@dataclass(frozen=True)
class Ware:
    """Something that can be laid out. Players read its name and what it is `about` once it is."""

    key: str
    """The id of a library item, or a key of the game's own for one of the book's."""
    name: Text
    about: Text = ""


class LootRules:
    """As it is, the game has no loot. The table tells who took what, so these tell only what else follows."""

    kinds: ClassVar[tuple[type[Document], ...]] = ()
    """The library's things that a character can be handed."""
    money: ClassVar[Message | None] = None
    """The name of its unit, if money is shared out."""

    def about(self, item: Document) -> Text:
        """One line, with nothing of the GM's in it."""
        return ""

    def ware(self, table: Play | Overlay, key: str) -> Ware | None:
        item = table.find(Document, key)
        return Ware(key, item.title, self.about(item)) if item and isinstance(item, self.kinds) else None

    def wares(self, table: Play | Overlay) -> Iterable[Ware]:
        """All that the GM can choose from."""
        return (Ware(item.id, item.title, self.about(item)) for kind in self.kinds for item in table.every(kind))

    def give(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        """It may refuse, and neither rolls nor asks. It reads the whole table, even when a player takes."""
        raise NotImplementedError

    def take_back(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        """The reverse. It raises `Conflict("table.loot.no_longer_has", name=who.name)` if they have fewer."""
        raise NotImplementedError

    def pay(self, play: Play, who: Sheet, amount: int) -> None:
        """Add to their purse or, below zero, take from it."""
        raise NotImplementedError
