"""The book's lists are whole, and no entry is inert or unexplained."""

from collections import Counter
from pathlib import Path

import pytest

from tablee.games.scholar import rules as scholar
from tablee.games.scholar.rules.catalogue import (
    ARMOURS,
    EFFECTS,
    GEAR,
    GIMMICKS,
    GOODS,
    RACES,
    SKILLS,
    SPELLS,
    WEAPONS,
    Era,
)
from tablee.games.scholar.rules.equipment.belongings import Enchantment, MountTrait, Tech, Trait
from tablee.games.scholar.rules.travel.vehicles import RIDES
from tablee.locales import LANGUAGES, is_known
from tablee.web.ui.screen import Viewpoint, render
from tests.games.scholar.kit import Scene, foe, hero

PAGES = sorted(path.stem for path in (Path(scholar.__file__).parents[1] / "screens/pages").iterdir())
RULES = "".join(path.read_text("utf-8") for path in Path(scholar.__file__).parent.rglob("*.py") if path.stem != "demo")
# The book gives these no figure that a roll could use, so their description is their whole effect.
REMINDERS = {"dons_artistiques", "faithful"}


def test_the_lists_have_the_book_s_lengths():
    assert [len(each) for each in (RACES, GIMMICKS, WEAPONS, SPELLS, Trait, MountTrait, Enchantment, Tech)] == [
        8,
        40,
        26,
        22,
        12,
        5,
        6,
        5,
    ]
    assert Counter(skill.family for skill in SKILLS.values()) == {
        "base": 12,
        "travel": 14,
        "weapons": 11,
        "technique": 9,
        "learning": 15,
        "other": 3,
        "spells": 22,
    }
    assert Counter(good.group for good in GOODS.values()) == {
        "home": 6,
        "fortune": 6,
        "staff": 2,
        "vehicle": 10,
        "ship": 6,
    }
    # Seven armours, a helmet and three shields; fifteen pieces of gear, the mount being four.
    assert (len(ARMOURS), len(GEAR)) == (11, 18)


def test_each_race_totals_thirty():
    assert {sum(race.shifts.values()) for race in RACES.values()} == {0}


def test_every_vehicle_and_ship_has_figures_for_a_chase():
    rides = [good.rides for good in GOODS.values() if good.group in ("vehicle", "ship")]
    assert [keys for keys in rides if not keys or set(keys) - set(RIDES)] == []


def test_every_entry_is_described():
    lists = {
        "race": RACES,
        "skill": SKILLS,
        "gimmick": GIMMICKS,
        "gear": GEAR,
        "weapon": WEAPONS,
        "armour": ARMOURS,
        "good": GOODS,
        "traits": Trait,
        "enchantments": Enchantment,
        "mount_traits": MountTrait,
        "tech": Tech,
    }
    assert [key for name, keys in lists.items() for key in keys if not is_known(f"scholar.about.{name}.{key}")] == []


def test_every_entry_has_an_effect_or_is_a_known_reminder():
    inert = {
        key
        for key, rule in GIMMICKS.items()
        if not (rule.tags or rule.tests or rule.pool or rule.domain or f'"{key}"' in RULES)
    }
    inert |= {key for key, gear in GEAR.items() if not (gear.tags or gear.mount or f'"{key}"' in RULES)}
    inert |= {
        each.value
        for kind in (Trait, MountTrait, Enchantment, Tech)
        for each in kind
        if f"{kind.__name__}.{each.name}" not in RULES
    }
    inert |= {key for key, armour in ARMOURS.items() if not (armour.protection or armour.parry)}
    assert inert == REMINDERS


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_wounds(weapon):
    scene = Scene(hero(weapons=[weapon], caracs={"force": 6}), foe(vitality="unconscious"))
    scene.do("attack", [4, 4, 6, 4, *[1, 1] * max(0, WEAPONS[weapon].shards - 1) * (weapon == "grenade")], target="z")
    assert scene.wounds("z")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_shows_on_every_page(party, language):
    table = party("scholar", era=Era.SPACE, occult=True, exhaustion=True, load_rules=True, carac_xp=True)
    gifts = [{"gimmick": key, "choice": (*rule.choices, "x" * rule.named)[0]} for key, rule in GIMMICKS.items()]
    belongings = {
        "weapons": [{"weapon": key} for key in WEAPONS],
        "gear": [{"item": key} for key in GEAR],
        "armours": [{"armour": key} for key in list(ARMOURS)[1:]],
    }
    table.gm.act(
        "character", name="All", force=True, skills=[{"skill": key} for key in SKILLS], gimmicks=gifts, **belongings
    )
    table.gm.act("foes", name="Rat")
    table.gm.act("buy", character="All", good="corvette", price=0)
    table.gm.act(
        "edit",
        document="All",
        values={"effects": [{"source": key} for key in EFFECTS], "wounds": [{"severity": "serious"}]},
    )
    with table.gm.session.look() as sight:
        pages = {
            page: render(sight, Viewpoint(picks={"page": page}), language).regions["sheet"] for page in ("", *PAGES)
        }
    assert [page for page, html in pages.items() if html.count("<button") < 2] == ["volley"]
    assert pages["magic"].count('id="spell-') == 2 * len(SPELLS)
