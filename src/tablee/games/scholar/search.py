"""What the search box finds in Scholar System."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from tablee.games.scholar.rules import catalogue
from tablee.games.scholar.rules.catalogue import (
    GIMMICKS,
    INVENTED,
    SKILLS,
    SPELLS,
    Carac,
    Era,
    Family,
    label,
    skill_label,
)
from tablee.games.scholar.rules.character.bonuses import ticks_of
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.equipment.belongings import (
    Belonging,
    Carried,
    Enchantment,
    Holding,
    Item,
    MountTrait,
    Tech,
    Trait,
    Worn,
)
from tablee.games.scholar.rules.equipment.trade import cents_of
from tablee.games.scholar.rules.units import money
from tablee.games.scholar.screens.seen import own_lists, rules_in
from tablee.games.scholar.screens.shop import blurb, facts, invention_facts, weapon_facts
from tablee.locales import Text, msg
from tablee.plugin.search_index import SCENE, SHEET, Article, Place, SearchIndex
from tablee.table.views.sight import Sight

_PAGES = {
    "create": "create",
    "foes": "foes",
    "workshop": "invent",
    "rules": "preset",
    "contest": "oppose",
    "group": "group_test task",
    "fight": "fight arrange leave end_fight",
    "volley": "volley",
    "chase": "chase vehicle",
    "hazards": "hazard effort",
    "horror": "horror",
    "time": "time end_scene",
    "magic": "cast",
    "traits": "customise",
    "rewards": "award scenario",
    "progress": "improve retrain",
    "shop": "buy sell fit pay mount trap ready light refill smuggle wiretap",
}
_ON_THE_SHEET = "test work shelve declare attack aim reload repair move disengage drive ram treat end_effect"
_PLACES: dict[str, Place | None] = {
    **{action: Place(page=page) for page, actions in _PAGES.items() for action in actions.split()},
    **dict.fromkeys((*_ON_THE_SHEET.split(), "gimmick", "renown", "favour", "drain"), SHEET),
    **dict.fromkeys(("draft", "step_in", "asked_test", "cover")),
    "ask": Place("game/ask"),
    "character": Place("game/character"),
    "next": SCENE,
}
_SHOP = Place(page="shop")


def _rolls(sight: Sight, sheet: Character) -> Iterator[tuple[Text, dict[str, Any]]]:
    own = [each.ref for each in sheet.skills if each.skill not in SPELLS]
    offered = (key for key, skill in SKILLS.items() if rules_in(sight).offers(skill.era) and not skill.by_subject)
    for ref in dict.fromkeys((*own, *(key for key in offered if key not in (*SPELLS, INVENTED, "teigneux")))):
        yield skill_label(ref), {"action": "scholar.test", "skill": ref}
    for carac in Carac:
        yield carac.label, {"action": "scholar.test", "carac": carac.value}


def _about(shelf: str, key: str, group: Text, *figures: Text) -> Article:
    return Article(f"{shelf}.{key}", label(shelf, key), group, label(f"about.{shelf}", key), figures)


def _learning() -> Iterator[tuple[Era, Article]]:
    for key, skill in SKILLS.items():
        if skill.family is Family.SPELLS:
            domains = tuple(label("choice", domain) for domain in SPELLS[key].domains if domain != "spirite")
            if "spirite" in SPELLS[key].domains:
                domains += (msg("scholar.index.spirit"),)
            figures = (msg("scholar.index.domains", names=domains), label("casting", SPELLS[key].time))
            yield skill.era, _about("skill", key, msg("scholar.index.spell"), *figures)
        elif key != INVENTED:
            yield skill.era, _about("skill", key, msg("scholar.index.skill"), skill.carac.label, skill.family.label)
    for key, gimmick in GIMMICKS.items():
        yield gimmick.era, _about("gimmick", key, msg("scholar.index.gimmick"))
    for key, race in catalogue.RACES.items():
        caracs = (msg("table.words", items=(carac.label, 3 + race.shifts.get(carac, 0))) for carac in Carac)
        scale = msg("scholar.fact.scale", value=race.scale)
        yield Era.MEDIEVAL, _about("race", key, msg("scholar.field.race"), *caracs, scale)
    for shelf, terms in (
        ("traits", Trait),
        ("enchantments", Enchantment),
        ("mount_traits", MountTrait),
        ("tech", Tech),
    ):
        for term in terms:
            about, group = label(f"about.{shelf}", term.value), msg(f"scholar.field.{shelf}")
            yield Era.CYBER if terms is Tech else Era.MEDIEVAL, Article(f"{shelf}.{term}", term.label, group, about)


def _wares() -> Iterator[tuple[Era, Article]]:
    """Their figures as the shop shows them, for an ordinary buyer."""
    buyer = Character(name="—")

    def ware(id: str, counter: str, thing: Belonging) -> Article:
        cents = cents_of(buyer, thing)
        price = (money(cents),) if cents else ()
        return Article(id, thing.label, label("counter", counter), blurb(thing), (*facts(buyer, thing), *price), _SHOP)

    for key, weapon in catalogue.WEAPONS.items():
        yield weapon.era, ware(f"weapon.{key}", "weapon", Carried(weapon=key))
    for key, armour in catalogue.ARMOURS.items():
        yield armour.era, ware(f"armour.{key}", "armour", Worn(armour=key))
    for key, gear in catalogue.GEAR.items():
        yield gear.era, ware(f"gear.{key}", "item", Item(item=key))
    for key, good in catalogue.GOODS.items():
        yield good.era, ware(f"good.{key}", good.group, Holding(good=key))


@cache
def _book() -> tuple[tuple[Era, Article], ...]:
    return (*_learning(), *_wares())


def _invented(own: Inventions) -> Iterator[tuple[str, str, Text, tuple[Text, ...]]]:
    for skill in own.skills:
        yield "skill", skill.name, "", (skill.carac.label, skill.family.label)
    for weapon in own.weapons:
        yield "weapon", weapon.name, weapon.summary, (*weapon_facts(weapon), money(100 * weapon.price))
    for armour in own.armours:
        yield "armour", armour.name, armour.summary, tuple(invention_facts(armour)[1:])
    for item in own.items:
        yield "item", item.name, item.summary, tuple(invention_facts(item)[1:])
    for race in own.races:
        yield "race", race.name, "", tuple(msg("table.words", items=(c.label, race.caracs.of(c))) for c in Carac)
    for gimmick in own.gimmicks:
        yield "gimmick", gimmick.name, gimmick.summary, ()


def _articles(sight: Sight) -> Iterator[Article]:
    yield from (article for era, article in _book() if rules_in(sight).offers(era))
    for shelf, name, description, figures in _invented(own_lists(sight)):
        yield Article(f"own.{shelf}.{name}", name, msg("scholar.page.workshop"), description, figures)


def _spelt(sheet: Character | None, field: str, key: str) -> Text:
    if field.endswith("skill"):
        return skill_label(key)
    if sheet is None:
        return key
    known = ((arm.key, arm.label) for arm in sheet.arsenal), ((gift.ref, gift.label) for gift in sheet.gimmicks)
    return dict((*ticks_of(sheet), *known[0], *known[1])).get(key, key)


_REPEATABLE = ("test", "attack", "oppose", "group_test", "work", "horror", "cast", "gimmick", "treat", "drive", "move")

INDEX = SearchIndex(_PLACES, _REPEATABLE, _rolls, _articles, _spelt)
