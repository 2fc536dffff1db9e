"""What the templates read of loot."""

from dataclasses import dataclass
from itertools import islice

from tablee.engine.documents import Document, Glance, Sheet
from tablee.engine.loot import LootRules, Ware
from tablee.engine.overlay import Overlay
from tablee.engine.presence import open_scene_id
from tablee.features.loot import documents
from tablee.features.loot.actions import counted, ware_of
from tablee.features.loot.documents import MONEY, KeptLot, Lot
from tablee.locales import Language, Text, translate
from tablee.names import LONGEST_NAME, fold
from tablee.table.views.sight import Sight

__all__ = ["MONEY", "counted"]

MOST_FOUND = 8


@dataclass(frozen=True)
class Kept:
    lot: KeptLot
    what: Text | None
    """None if its item has gone to the bin."""
    laid_out: bool


def has_loot(sight: Sight) -> bool:
    return type(sight.game.loot) is not LootRules


def lots(sight: Sight) -> list[Lot]:
    """A player is only given those of the open scene."""
    return documents.laid_out(Overlay(sight.documents)) if sight.is_gm else list(sight.all(Lot))


def kept(sight: Sight, scene: str) -> list[Kept]:
    table = Overlay(sight.documents)
    waiting = documents.still_kept(table, scene)
    wares = ((lot, ware_of(table, sight.game.loot, lot.key)) for lot in documents.kept_in(table, scene))
    return [
        Kept(lot, counted(lot.key, ware.name, lot.quantity) if ware else None, lot not in waiting)
        for lot, ware in wares
    ]


def open_scene(sight: Sight) -> str:
    return open_scene_id(Overlay(sight.documents))


def party(sight: Sight) -> list[Glance]:
    return [who for who in sight.outlines(Sheet.kind) if not (who.npc or who.offered)]


def is_ware(sight: Sight, thing: Document) -> bool:
    return isinstance(thing, sight.game.loot.kinds)


def found(sight: Sight, typed: object, language: Language) -> list[Ware]:
    """The first few whose names hold what was typed. A game that takes any name offers that one too."""
    if not isinstance(typed, str) or not (words := fold(typed[:LONGEST_NAME])):
        return []
    table, rules = Overlay(sight.documents), sight.game.loot
    named = (ware for ware in rules.wares(table) if words in fold(translate(ware.name, language)))
    wares = list(islice(named, MOST_FOUND))
    as_typed = rules.ware(table, typed[:LONGEST_NAME].strip())
    listed = any(fold(translate(ware.name, language)) == words for ware in wares)
    return [*wares, as_typed] if as_typed and not listed else wares
