"""NPCs and their models, as the library lists them."""

from tablee.engine.documents import Presence, Someone
from tablee.engine.maps.tokens import of_the_party
from tablee.plugin.things import Family, ThingKind


def _is_model(who: Someone) -> bool:
    return who.presence is Presence.MODEL


def _is_npc(who: Someone) -> bool:
    return not of_the_party(who)


def _is_seen(who: Someone) -> bool:
    return who.listed and who.witnesses != (who.holder,)


def npc_kinds(document: type[Someone], template: str | None, new: str | None) -> list[ThingKind]:
    return [
        ThingKind(document, "copy", template, family=Family.NPC, label="cast.model", holds=_is_model),
        ThingKind(
            document, "person", template, new, family=Family.NPC, label="cast.npc", holds=_is_npc, shown=_is_seen
        ),
    ]
