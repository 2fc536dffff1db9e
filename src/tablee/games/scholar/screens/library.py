"""What Scholar adds to the library."""

from tablee.engine.documents import Presence
from tablee.engine.fields import Field, describe
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import OwnWeapon
from tablee.games.scholar.rules.custom.things import CARRIED, THINGS, Thing
from tablee.names import name_key
from tablee.plugin.things import Family, ThingKind
from tablee.table.views.sight import Sight

MOST_LISTED = 30
"""On the Workshop's and the NPCs' pages. The library lists the others."""

_OF_ANY_WEAPON = ("summary", "skill", "damage", "reach", "capacity", "price", "melee", "adds_force", "firearm")

THING_KINDS = [
    ThingKind(
        kind,
        "item" if kind in CARRIED else "star",
        "scholar/thing.html",
        new=f"game/invention?kind={kind.kind}",
        family=Family.ITEM if kind in CARRIED else Family.RULE,
    )
    for kind in THINGS.values()
]


def models(sight: Sight) -> list[Character]:
    return sorted(
        (sheet for sheet in sight.every(Character) if sheet.presence is Presence.MODEL),
        key=lambda sheet: name_key(sheet.name),
    )


def kind_named(name: str | None) -> type[Thing]:
    return next((kind for kind in THINGS.values() if kind.kind == name), CARRIED[0])


def figures(kind: type[Thing]) -> tuple[list[Field], list[Field]]:
    """The fields of its form, but for its name and with the words first; then those that fold away."""
    fields = [field for field in describe(kind.copied_as) if field.name != "name"]
    fields.sort(key=lambda field: field.name != "summary")
    rare = [field for field in fields if kind.copied_as is OwnWeapon and field.name not in _OF_ANY_WEAPON]
    return [field for field in fields if field not in rare], rare
