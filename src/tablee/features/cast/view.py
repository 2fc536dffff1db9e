"""What the templates of the cast need worked out."""

from typing import Any

from tablee.engine.documents import Document, Glance, Presence, Sheet, Someone
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.engine.staging import PreparedScene
from tablee.features.cast.documents import Acquaintance, Description, GmNotes, description_id, notes_id
from tablee.locales import Message, msg
from tablee.names import fold
from tablee.table.state.filing import filing_id
from tablee.table.views.sight import Sight

__all__ = ["description_id", "of_the_party"]


def is_described(sight: Sight, id: str) -> bool:
    described = sight.documents.get(description_id(id))
    return isinstance(described, Description) and bool(described.public_description)


def has_notes(sight: Sight, id: str) -> bool:
    notes = sight.documents.get(notes_id(id))
    return isinstance(notes, GmNotes) and bool(notes.gm_notes)


def _unseen(sight: Sight, id: str) -> Message | None:
    who = sight.documents.get(id)
    if not (sight.is_gm and isinstance(who, Someone)) or who.hidden or who.in_sight_of is None:
        return None
    names = tuple(sight.seats[seat] for seat in who.in_sight_of if seat in sight.seats)
    return msg("cast.seen_only_by", names=names) if names else msg("cast.out_of_sight")


def unseen(sight: Sight, id: str) -> Message | None:
    """For the GM, if the fog keeps someone from some of the players."""
    return sight.result_of(_unseen, id)


def is_npc_on_stage(thing: Document) -> bool:
    return isinstance(thing, Someone) and thing.listed and not of_the_party(thing)


def _away(sight: Sight) -> list[tuple[Glance, Presence]]:
    unlisted = (sheet for sheet in sight.every(Sheet) if not sheet.listed and sheet.presence not in IN_THE_LIBRARY)
    return [(sheet.outline(), sheet.presence) for sheet in unlisted if of_the_party(sheet)]


def away(sight: Sight) -> list[tuple[Glance, Presence]]:
    """Those of the party who are dead, absent or retired, among the sheets that this seat reads."""
    return sight.result_of(_away)


def acquaintances(sight: Sight) -> list[Acquaintance]:
    gone = (each for each in sight.all(Acquaintance) if sight.outline(each.character) is None)
    return sorted(gone, key=lambda each: fold(each.called))


def _is_prepared(sight: Sight, id: str) -> bool:
    parts = (filing_id(id), notes_id(id), description_id(id))
    return any(part in sight.documents for part in parts) or any(id in scene.cast for scene in sight.all(PreparedScene))


def removal(sight: Sight, id: str) -> tuple[dict[str, Any], Message]:
    """What a form's button for removing sends, and its words. Clearing the stage never destroys what was prepared."""
    thing = sight.documents[id]
    if not (_is_prepared(sight, id) or (isinstance(thing, Someone) and not thing.listed)):
        return {"action": "remove", "document": id}, msg("table.action.remove")
    if is_npc_on_stage(thing):
        return {"action": "presence", "character": id, "presence": Presence.OFF_STAGE.value}, msg("cast.make.off_stage")
    if isinstance(thing, Someone) and thing.extra_of:
        return {"action": "drop_from_scene", "scene": thing.extra_of, "document": id}, msg("table.action.remove")
    return {"action": "bin", "things": [id]}, msg("table.action.bin")


def other_presences(who: Someone) -> list[Presence]:
    """What the GM can make of someone, besides bringing them on."""
    impossible = {Presence.ON_STAGE, who.presence, *(IN_THE_LIBRARY if of_the_party(who) else ())}
    return (
        [Presence.OFF_STAGE]
        if who.presence is Presence.MODEL
        else [each for each in Presence if each not in impossible]
    )
