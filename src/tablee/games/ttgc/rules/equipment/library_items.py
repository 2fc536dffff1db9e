"""The weapons, armour, potions and objects that the GM prepares, and how loot reaches a bag."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.asides import without_asides
from tablee.engine.documents import Document, Named, Readers, Sheet
from tablee.engine.loot import LootRules
from tablee.engine.model import GmOnly
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.ttgc.rules.character.elements import Element
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.states import Count, Gear, Item, Potion, Slots
from tablee.games.ttgc.rules.character.stats import Reserve, Small, StatList
from tablee.games.ttgc.rules.character.table_content import Talent
from tablee.games.ttgc.rules.character.techniques import Blurb, Formula, Technique
from tablee.games.ttgc.rules.equipment.inventory import earn, item_facts, repack, with_item, without
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.games.ttgc.rules.summaries import perk_text
from tablee.locales import Text, msg


class LibraryItem(Named, domain="ttgc"):
    """With an `amount` or `stats` it is a weapon, and whoever carries it has its attack."""

    kind = "item"
    read_by = Readers.EVERYONE

    hidden: Annotated[bool, GmOnly()] = True
    description: Blurb = ""
    slots: Slots = 1
    stack: Count = 1
    gear: Gear = Gear.THING
    protection: Reserve = 0
    potion: Potion | None = None
    restores_pv: Reserve = 0
    restores_pm: Reserve = 0
    amount: Formula = ""
    stats: StatList = ()
    reach: Small = 1
    elements: Annotated[tuple[Element, ...], Field(max_length=2)] = ()

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return self.hidden

    def unplayed(self) -> Self:
        return self.edited(hidden=True)

    def carried(self, count: int = 1) -> Item:
        """A bag holds a copy, which later changes in the library leave alone."""
        figures = {"amount": self.amount, "stats": self.stats, "reach": self.reach, "elements": self.elements}
        attack = Technique.model_validate({"name": self.name, **figures}) if self.amount or self.stats else None
        shared = {name: value for name, value in self if name in Item.model_fields}
        description = without_asides(self.description).strip()
        return Item.model_validate(shared | {"count": count, "attack": attack, "description": description})


def _held(hero: Hero, item: Item) -> list[Item]:
    """It may have been stowed anywhere, and changed in the library since."""
    alike = [each for each in hero.sheet.items if each.key == item.key]
    return alike or [each for each in hero.sheet.items if each.name == item.name]


class Loot(LootRules):
    kinds = (LibraryItem, Talent)
    money = msg("ttgc.loot.gold")

    def about(self, item: Document) -> Text:
        if isinstance(item, Talent):
            return msg("ttgc.loot.facts", facts=(msg("ttgc.field.talent"), *map(perk_text, item.perks)))
        assert isinstance(item, LibraryItem)
        return msg("ttgc.loot.facts", facts=item_facts(item.carried(), weighed=False))

    def give(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        hero, talent = hero_of(play, who.id), play.find(Talent, key)
        if talent is None:
            repack(play, hero, items=with_item(hero.sheet.items, play.get(LibraryItem, key).carried(quantity)))
            return
        if talent in hero.talents or quantity > 1:
            raise Conflict("ttgc.loot.talent_once", talent=talent.name)
        update(play, hero.sheet, talents=(*hero.sheet.talents, key))
        if talent.hidden:
            play.change(talent, lambda now: now.edited(hidden=False))

    def take_back(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        hero, item = hero_of(play, who.id), play.find(LibraryItem, key)
        if key in hero.sheet.talents:
            update(play, hero.sheet, talents=tuple(id for id in hero.sheet.talents if id != key))
            return
        items = hero.sheet.items
        for held in _held(hero, item.carried()) if item else ():
            count = min(quantity, held.count)
            items, quantity = without(items, held, count), quantity - count
        if quantity:
            raise Conflict("table.loot.no_longer_has", name=who.name)
        repack(play, hero, items=items)

    def pay(self, play: Play, who: Sheet, amount: int) -> None:
        hero = hero_of(play, who.id)
        if hero.sheet.money + amount < 0:
            raise Conflict("table.loot.no_longer_has", name=who.name)
        earn(play, hero, amount)
