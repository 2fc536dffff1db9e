"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from tablee.engine.documents import Document
    from tablee.plugin.things import ThingKind


def _documents() -> "list[type[Document]]":
    from tablee.table.state.filing import Filing, Folder

    return [Folder, Filing]


def _things() -> "list[ThingKind]":
    from tablee.engine.documents import Sheet
    from tablee.plugin.things import Family, ThingKind

    return [
        ThingKind(Sheet, "person", None, family=Family.NPC, label="table.library.npc", holds=lambda sheet: sheet.npc),
        ThingKind(Sheet, "sheet", None, family=Family.PARTY),
    ]


LIBRARY = Feature(Path(__file__).parent, documents=_documents, things=_things)
