"""The table's own content, as the library lists it."""

from tablee.games.ttgc.rules.character.table_content import KINDS
from tablee.games.ttgc.rules.equipment.library_items import LibraryItem
from tablee.plugin.things import Family, ThingKind

THINGS = (
    ThingKind(LibraryItem, "item", "ttgc/thing.html", "game/library_item", Family.ITEM, "ttgc.field.item"),
    *(
        ThingKind(
            kind, "book", "ttgc/thing.html", f"game/define?kind={kind.kind}", Family.RULE, f"ttgc.field.{kind.kind}"
        )
        for kind in KINDS
    ),
)
