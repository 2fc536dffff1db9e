"""The table's own content as things of the library, one document each."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, ClassVar, Self

from tablee.engine.documents import GM, Document, Named, Readers, SeatId
from tablee.engine.model import GmOnly, derived
from tablee.engine.play import Finder
from tablee.games.scholar.rules.custom.inventions import (
    Invention,
    Inventions,
    OwnArmour,
    OwnGimmick,
    OwnItem,
    OwnRace,
    OwnSkill,
    OwnWeapon,
    Section,
)
from tablee.names import matching

_COPY = "own-"
PLAYERS: SeatId = ""
"""Stands for any seat but the GM's, to list what is on offer."""


class Thing(Named):
    """Unless it is `hidden`, the shop, creation and progress offer it. A sheet that has it keeps a copy."""

    read_by = Readers.EVERYONE
    section: ClassVar[Section]
    copied_as: ClassVar[type[Invention]]

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return self.hidden

    def unplayed(self) -> Self:
        return self.edited(hidden=True)

    @property
    @derived
    def on_sheet(self) -> Invention:
        fields = {name: getattr(self, name) for name in self.copied_as.model_fields}
        return self.copied_as.model_validate(fields | {"id": _COPY + self.id})


class SkillThing(OwnSkill, Thing):
    kind, section, copied_as = "own_skill", Section.SKILLS, OwnSkill


class WeaponThing(OwnWeapon, Thing):
    kind, section, copied_as = "own_weapon", Section.WEAPONS, OwnWeapon


class RaceThing(OwnRace, Thing):
    kind, section, copied_as = "own_race", Section.RACES, OwnRace


class GimmickThing(OwnGimmick, Thing):
    kind, section, copied_as = "own_gimmick", Section.GIMMICKS, OwnGimmick


class ArmourThing(OwnArmour, Thing):
    kind, section, copied_as = "own_armour", Section.ARMOURS, OwnArmour

    hidden: Annotated[bool, GmOnly()] = True


class ItemThing(OwnItem, Thing):
    kind, section, copied_as = "own_item", Section.ITEMS, OwnItem

    hidden: Annotated[bool, GmOnly()] = True


THINGS: dict[Section, type[Thing]] = {
    kind.section: kind for kind in (SkillThing, WeaponThing, ArmourThing, ItemThing, RaceThing, GimmickThing)
}
CARRIED = (WeaponThing, ArmourThing, ItemThing)


def as_thing(section: Section, invention: Invention, **fields: object) -> Thing:
    return THINGS[section].model_validate(dict(invention) | {"id": "", "hidden": False} | fields)


@lru_cache(maxsize=4_096)
def former_id(list_name: str, key: str) -> str:
    """The id of what the first release kept in a list, under that key. Its sheets still hold the key."""
    return sha256(f"{list_name}/{key}".encode()).hexdigest()[:10]


def ids_behind(section: Section, key: str) -> tuple[str, str]:
    """Those that the original of a copy may have."""
    return key.removeprefix(_COPY), former_id(section, key)


def original(table: Finder, section: Section, key: str) -> Thing | None:
    return next(filter(None, (table.find(THINGS[section], id) for id in ids_behind(section, key))), None)


def known_things(table: Finder, section: Section, seat: SeatId) -> list[Thing]:
    return [thing for thing in table.all(THINGS[section]) if seat == GM or not thing.hidden]


def thing_named(table: Finder, section: Section, typed: str, seat: SeatId) -> Thing | None:
    """By id, or else by name. Of namesakes, one that is on offer."""
    by_id = table.find(THINGS[section], typed.removeprefix(_COPY))
    if by_id and (seat == GM or not by_id.hidden):
        return by_id
    namesakes = matching(typed, known_things(table, section, seat), lambda thing: thing.name) if typed else []
    return min(namesakes, key=lambda thing: thing.hidden, default=None)


def inventions_of(table: Finder, seat: SeatId = GM) -> Inventions:
    """All that a seat may choose from. No sheet stores these lists whole, so they are not held to its limits."""
    lists = {section.value: tuple(each.on_sheet for each in known_things(table, section, seat)) for section in Section}
    return Inventions().model_copy(update=lists)
