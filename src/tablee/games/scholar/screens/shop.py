"""What things do and cost, as the equipment page lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tablee.engine.fields import read
from tablee.errors import TableeError
from tablee.games.scholar.rules import catalogue
from tablee.games.scholar.rules.catalogue import GEAR, INVENTED, label
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom import inventions, workshop
from tablee.games.scholar.rules.custom.on_sheets import lent
from tablee.games.scholar.rules.custom.things import PLAYERS, Thing, known_things
from tablee.games.scholar.rules.equipment import belongings, trade
from tablee.games.scholar.rules.units import decimal, money
from tablee.games.scholar.screens.seen import rules_in, table_of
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


def _armour_facts(worn: belongings.Worn) -> list[Text]:
    armour = worn.stats
    if armour.parry:
        return [msg("scholar.fact.parry", value=armour.parry)]
    covers = tuple(each.label for each in armour.covers)
    return [msg("scholar.fact.armour", value=armour.protection, covers=covers, bulk=worn.bulk)]


def _item_facts(own: inventions.OwnItem, bonus: int) -> list[Text]:
    return [msg("scholar.fact.helps", skill=label("skill", own.skill), value=bonus)] if own.skill else []


def invention_facts(own: inventions.Invention) -> Sequence[Text]:
    match own:
        case inventions.OwnWeapon():
            return [own.summary, label("skill", own.skill), *weapon_facts(own)]
        case inventions.OwnArmour():
            return [own.summary, *_armour_facts(belongings.Worn(armour=INVENTED, own=own))]
        case inventions.OwnItem():
            return [own.summary, *_item_facts(own, own.bonus)]
        case inventions.OwnSkill():
            return [own.carac.label, own.family.label]
        case inventions.OwnRace():
            apart = (msg("table.words", items=(label("carac", key), score)) for key, score in own.caracs if score != 3)
            return [*apart, msg("scholar.fact.scale", value=own.scale)]
        case inventions.OwnGimmick():
            rolls = (("carac", own.carac), ("skill", own.on_skill), ("roll_kind", own.roll_kind))
            return [own.summary, *(label(kind, key) for kind, key in rolls if key)]
    return []


def bearers(sight: Sight, thing: Thing) -> tuple[str, ...]:
    return tuple(
        sheet.name for sheet in sight.documents.having(workshop.things_held, thing.id) if isinstance(sheet, Character)
    )


def on_offer(sight: Sight, section: str) -> list[Thing]:
    return known_things(table_of(sight), inventions.Section(section), PLAYERS)


def blurb(thing: belongings.Belonging) -> Text:
    """A few words on what it is good for. Gear says that in its facts."""
    if isinstance(thing, belongings.Carried):
        return "" if thing.weapon == INVENTED else label("about.weapon", thing.weapon)
    if isinstance(thing, belongings.Worn):
        return "" if thing.armour == INVENTED else label("about.armour", thing.armour)
    return label("about.good", thing.good) if isinstance(thing, belongings.Holding) else ""


def facts(sheet: Character, thing: belongings.Belonging) -> list[Text]:
    """What a belonging does, from its own figures."""
    quality = getattr(thing, "quality", 0)
    said: list[Text] = [msg("scholar.fact.quality", value=quality)] if quality else []
    if isinstance(thing, belongings.Carried):
        picks = (*thing.traits, *thing.enchantments)
        stats = sheet.arm(thing).stats
        summary = [stats.summary] if isinstance(stats, inventions.OwnWeapon) and stats.summary else []
        return [*summary, *weapon_facts(stats), *said, *(pick.label for pick in picks)]
    if isinstance(thing, belongings.Worn):
        summary = [thing.own.summary] if thing.own and thing.own.summary else []
        return [*summary, *_armour_facts(thing), *([] if thing.stats.parry else said)]
    if isinstance(thing, belongings.Item) and thing.item == INVENTED:
        own = [thing.own.summary, *_item_facts(thing.own, thing.bonus())] if thing.own else []
        return [*filter(None, own), *said]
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
    own = {thing.id: thing for thing in on_offer(screen.sight, f"{field}s")} if not group else {}
    found = []
    for key in (*keys, *own):
        fields: dict[str, str | bool] = {"invention" if key in own else field: key}
        buyer, line = lent(sheet, own[key]) if key in own else (sheet, None)
        if group == "home" and stock[key].living == stock[key].owning:
            fields["owned"] = True
        options = screen.form(f"buy-{group or field}") | {"character": sheet.id} | fields
        try:
            thing = read(trade.Buy, options).choice(buyer, line)[1]
        except TableeError:
            if field != "item" or line:
                continue
            thing = belongings.Item(item=key)
        cents = trade.cents_of(buyer, thing) if trade.has_price(buyer, thing) else 0
        price: Text = money(cents) if cents and rules.equipment_points else ""
        if isinstance(thing, belongings.Holding) and sheet.outfitting:
            price = msg("scholar.shop.slots", slots=decimal(thing.slots(sheet.living)))
        found.append(Ware(fields, thing.label, blurb(thing), facts(buyer, thing), price))
    return found
