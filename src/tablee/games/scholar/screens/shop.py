"""What things do and cost, as the equipment page lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tablee.engine.fields import read
from tablee.errors import TableeError
from tablee.games.scholar.rules import catalogue
from tablee.games.scholar.rules.catalogue import GEAR, INVENTED, label
from tablee.games.scholar.rules.character.foes import Bestiary
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom import inventions, workshop
from tablee.games.scholar.rules.equipment import belongings, trade
from tablee.games.scholar.rules.units import decimal, money
from tablee.games.scholar.screens.seen import all_in, own_lists, rules_in
from tablee.locales import Message, Text, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen

_STOCK: dict[str, Mapping[str, Any]] = {
    "weapon": catalogue.WEAPONS,
    "armour": catalogue.ARMOURS,
    "item": GEAR,
    "good": catalogue.GOODS,
}


def weapon_facts(stats: catalogue.Weapon) -> list[Message]:
    facts = [msg("scholar.fact.force_damage" if stats.adds_force else "scholar.fact.damage", value=stats.damage)]
    figures = (
        "accuracy",
        "initiative",
        "piercing",
        "reach",
        "capacity",
        "shots",
        "cadence",
        "area",
        "shards",
        "strength",
        "scale",
    )
    return facts + [msg(f"scholar.fact.{name}", value=value) for name in figures if (value := getattr(stats, name))]


def invention_facts(own: inventions.Invention) -> Sequence[Text]:
    match own:
        case inventions.OwnWeapon():
            return [label("skill", own.skill), *weapon_facts(own)]
        case inventions.OwnSkill():
            return [own.carac.label, own.family.label]
        case inventions.OwnRace():
            apart = (msg("table.words", items=(label("carac", key), score)) for key, score in own.caracs if score != 3)
            return [*apart, msg("scholar.fact.scale", value=own.scale)]
        case inventions.OwnGimmick():
            rolls = (("carac", own.carac), ("skill", own.on_skill), ("roll_kind", own.roll_kind))
            return [own.summary, *(label(kind, key) for kind, key in rolls if key)]
    return []


def bearers(sight: Sight, own: inventions.Invention, section: str) -> tuple[str, ...]:
    sheets = [*all_in(sight, Character), *workshop.library_sheets(all_in(sight, Bestiary), own_lists(sight))]
    return workshop.bearers(own, inventions.Section(section), sheets)


def blurb(thing: belongings.Belonging) -> Text:
    """A few words on what it is good for. Gear says that in its facts."""
    if isinstance(thing, belongings.Carried):
        return "" if thing.weapon == INVENTED else label("about.weapon", thing.weapon)
    if isinstance(thing, belongings.Worn):
        return label("about.armour", thing.armour)
    return label("about.good", thing.good) if isinstance(thing, belongings.Holding) else ""


def facts(sheet: Character, thing: belongings.Belonging) -> list[Text]:
    """What a belonging does, from its own figures."""
    quality = getattr(thing, "quality", 0)
    said: list[Text] = [msg("scholar.fact.quality", value=quality)] if quality else []
    if isinstance(thing, belongings.Carried):
        picks = (*thing.traits, *thing.enchantments)
        return [*weapon_facts(sheet.arm(thing).stats), *said, *(pick.label for pick in picks)]
    if isinstance(thing, belongings.Worn):
        armour = catalogue.ARMOURS[thing.armour]
        if armour.parry:
            return [msg("scholar.fact.parry", value=armour.parry)]
        return [
            msg(
                "scholar.fact.armour",
                value=armour.protection,
                covers=tuple(each.label for each in armour.covers),
                bulk=thing.bulk,
            ),
            *said,
        ]
    if isinstance(thing, belongings.Item):
        left = thing.quantity - (0 if thing.supply else thing.spent)
        return [
            msg(
                f"scholar.about.gear.{thing.item}",
                bonus=thing.bonus(interface=bool(sheet.gifted("interface"))),
                quantity=decimal(left),
                left=max(0, thing.supply - thing.spent),
            ),
            *said,
        ]
    good = catalogue.GOODS[thing.good]
    said = [msg("scholar.fact.living", value=thing.living)]
    if good.group == "home":
        said.append(msg("scholar.fact.rented" if thing.rented else "scholar.field.owned"))
        said += (msg(f"scholar.field.{name}") for name in ("grounds", "amenities") if getattr(thing, name))
    if thing.antigrav and good.group == "vehicle":
        said.append(msg("scholar.field.antigrav"))
    if thing.sharers > 1:
        said.append(msg("scholar.fact.sharers", value=thing.sharers))
    if good.crew:
        said.append(msg("scholar.fact.ship", crew=good.crew, room=decimal(thing.room_left)))
    return said + [label("fitting", key) for key in thing.fittings]


@dataclass(frozen=True)
class Ware:
    fields: dict[str, str | bool]
    label: Text
    blurb: Text
    facts: list[Text]
    price: Text


def wares(screen: Screen, sheet: Character, field: str, group: str = "") -> list[Ware]:
    """One counter of the shop, priced with the options now set on it."""
    rules = rules_in(screen.sight)
    stock = _STOCK[field]
    keys = [key for key, row in stock.items() if rules.offers(row.era) and (row.group == group if group else row.price)]
    if field == "weapon":
        keys += (own.name for own in own_lists(screen.sight).weapons)
    found = []
    for key in keys:
        fields: dict[str, str | bool] = {field: key}
        if group == "home" and stock[key].living == stock[key].owning:
            fields["owned"] = True
        options = screen.form(f"buy-{group or field}") | {"character": sheet.id} | fields
        try:
            thing = read(trade.Buy, options).choice(sheet)[1]
        except TableeError:
            if field != "item":
                continue
            thing = belongings.Item(item=key)
        cents = trade.cents_of(sheet, thing)
        price: Text = money(cents) if cents and rules.equipment_points else ""
        if isinstance(thing, belongings.Holding) and sheet.outfitting:
            price = msg("scholar.shop.slots", slots=decimal(thing.slots(sheet.living)))
        found.append(Ware(fields, thing.label, blurb(thing), facts(sheet, thing), price))
    return found
