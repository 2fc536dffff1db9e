"""What the templates of the cast need worked out."""

from tablee.engine.documents import Glance, Presence, Sheet, Someone
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.features.cast.documents import Acquaintance, Description, GmNotes, description_id, notes_id
from tablee.locales import Message, msg
from tablee.names import fold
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


def _away(sight: Sight) -> list[tuple[Glance, Presence]]:
    unlisted = (sheet for sheet in sight.every(Sheet) if not sheet.listed and sheet.presence not in IN_THE_LIBRARY)
    return [(sheet.outline(), sheet.presence) for sheet in unlisted if of_the_party(sheet)]


def away(sight: Sight) -> list[tuple[Glance, Presence]]:
    """Those of the party who are dead, absent or retired, among the sheets that this seat reads."""
    return sight.result_of(_away)


def acquaintances(sight: Sight) -> list[Acquaintance]:
    gone = (each for each in sight.all(Acquaintance) if sight.outline(each.character) is None)
    return sorted(gone, key=lambda each: fold(each.called))


def other_presences(who: Someone) -> list[Presence]:
    """What the GM can make of someone, besides bringing them on."""
    impossible = {Presence.ON_STAGE, who.presence, *(IN_THE_LIBRARY if of_the_party(who) else ())}
    return (
        [Presence.OFF_STAGE]
        if who.presence is Presence.MODEL
        else [each for each in Presence if each not in impossible]
    )
