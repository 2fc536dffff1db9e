"""Loot: the book's weapons, armour, gear and scrolls, the table's own, and PE."""

from collections.abc import Iterator
from functools import cache

from tablee.engine.documents import Document, Sheet
from tablee.engine.loot import LootRules, Ware
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.scholar.rules.catalogue import ARMOURS, GEAR, SKILLS, WEAPONS, Era, label
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.on_sheets import lent, supplied, used_by
from tablee.games.scholar.rules.custom.things import CARRIED, Thing, ids_behind
from tablee.games.scholar.rules.equipment.belongings import Carried, Item, Worn
from tablee.games.scholar.rules.equipment.trade import require_funds, require_room, shelf_of, shift_purse
from tablee.games.scholar.rules.settings import rules_of
from tablee.locales import Text, msg

_Found = Carried | Worn | Item


@cache
def _book() -> dict[str, tuple[_Found, Text, Era]]:
    """What has a price, by its key as a ware. A book or a scroll comes once for each subject."""
    found: dict[str, tuple[_Found, Text, Era]] = {}
    for key, weapon in WEAPONS.items():
        if weapon.price:
            found[f"weapon:{key}"] = Carried(weapon=key), label("about.weapon", key), weapon.era
    for key, armour in ARMOURS.items():
        if armour.price:
            found[f"armour:{key}"] = Worn(armour=key), label("about.armour", key), armour.era
    for key, gear in GEAR.items():
        if gear.about is None:
            found[f"item:{key}"] = Item(item=key), "", gear.era
        for topic in (topic for topic, skill in SKILLS.items() if skill.family is gear.about):
            found[f"item:{key}:{topic}"] = Item(item=key, topics=(topic,)), "", SKILLS[topic].era
    return found


def _like(play: Play, sheet: Character, key: str) -> list[_Found]:
    """Those of its belongings that are this ware."""
    owned: tuple[_Found, ...] = (*sheet.weapons, *sheet.armours, *sheet.gear)
    if key in _book():
        return [each for each in owned if each.label == _book()[key][0].label and not each.quality]
    thing = play.get(Thing, key)
    names = [name for name, copy in used_by(sheet, thing.section).items() if key in ids_behind(thing.section, copy.key)]
    return [each for each in owned if type(each) is type(lent(sheet, thing)[1]) and each.nickname in names]


class ScholarLoot(LootRules):
    kinds = CARRIED
    money = msg("scholar.loot.money")

    def about(self, item: Document) -> Text:
        return item.summary if isinstance(item, CARRIED) else ""

    def ware(self, table: Play | Overlay, key: str) -> Ware | None:
        return Ware(key, _book()[key][0].label, _book()[key][1]) if key in _book() else super().ware(table, key)

    def wares(self, table: Play | Overlay) -> Iterator[Ware]:
        yield from super().wares(table)
        rules = rules_of(table)
        yield from (Ware(key, row.label, about) for key, (row, about, era) in _book().items() if rules.offers(era))

    def give(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        def given(now: Character) -> Character:
            now, row = (now, _book()[key][0]) if key in _book() else lent(now, play.get(Thing, key))
            require_room(now, shelf_of(row), quantity)
            for _ in range(quantity):
                now = now.gaining(shelf_of(row), row)
            return supplied(now, play, now.owner)

        play.change(play.get(Character, who.id), given)

    def take_back(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        def relieved(now: Character) -> Character:
            held = _like(play, now, key)
            if len(held) < quantity:
                raise Conflict("table.loot.no_longer_has", name=who.name)
            for row in held[-quantity:]:
                now = now.losing(shelf_of(row), row)
            return supplied(now, play, now.owner)

        play.change(play.get(Character, who.id), relieved)

    def pay(self, play: Play, who: Sheet, amount: int) -> None:
        sheet = play.get(Character, who.id)
        require_funds(play, sheet, -100 * amount)
        shift_purse(play, sheet, 100 * amount)
