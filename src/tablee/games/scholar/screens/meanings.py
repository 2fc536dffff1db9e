"""What a sheet's figures mean, each with this character's arithmetic."""

from collections.abc import Iterator
from typing import NamedTuple

from tablee.engine.modifiers import Modifier
from tablee.games.scholar.rules.catalogue import SPELLS, Carac, Family
from tablee.games.scholar.rules.character.profile import Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm
from tablee.games.scholar.rules.fights.order import crowding
from tablee.games.scholar.rules.rolls.checks import attempt_by, unskilled
from tablee.games.scholar.screens.shop import weapon_facts
from tablee.locales import Message, Text, msg


class Figure(NamedTuple):
    key: str
    label: Message
    value: int | str
    title: Message
    """The label, spelt out."""
    meaning: Message


class Bonus(NamedTuple):
    """What a test adds to its 2d6, before its difficulty and options."""

    value: int
    meaning: Message


def figures(sheet: Character) -> Iterator[Figure]:
    def figure(key: str, value: int | str, **arithmetic: int) -> Figure:
        said = f"scholar.figure.{key}"
        return Figure(key, msg(f"{said}.label"), value, msg(f"{said}.title"), msg(f"{said}.meaning", **arithmetic))

    if sheet.npc:
        yield figure("power", sheet.power)
        yield figure("horror", sheet.horror)
    else:
        yield figure("willpower", sheet.willpower, carac=sheet.secondary(Carac.VOLONTE))
        yield figure("destiny", sheet.destiny, carac=sheet.secondary(Carac.POUVOIR))
        yield figure("sanity", sheet.sanity, carac=sheet.carac(Carac.VOLONTE))
    perception = sheet.secondary(Carac.PERCEPTION)
    yield figure("initiative", sheet.initiative, carac=perception, skill=sheet.initiative - perception)
    speed = {"base": sheet.base_move, "die": sheet.speed_die}
    agility = sheet.secondary(Carac.AGILITE)
    yield figure("speed", "{base}+d{die}".format(**speed), carac=agility, skill=sheet.level("athletisme"), **speed)
    yield figure("scale", sheet.size)


def _term(modifier: Modifier) -> Message:
    if modifier.die:
        return msg("scholar.means.die", what=modifier.label, die=modifier.die)
    return msg("scholar.means.part", what=modifier.label, value=modifier.value)


def bonus(sheet: Character, skill: str | None = None, carac: Carac | None = None) -> Bonus:
    """Of a skill, or of a carac alone."""
    carac = carac or sheet.skill(skill or "").carac
    extra = () if skill else unskilled(sheet, carac)
    modifiers = attempt_by(sheet, msg("scholar.die.test"), carac, skill, *extra).modifiers
    about = msg(f"scholar.about.skill.{skill.partition(':')[0]}" if skill else "scholar.screen.carac_hint")
    meaning = msg("scholar.means.test", about=about, parts=tuple(map(_term, modifiers)))
    return Bonus(sum(each.value for each in modifiers), meaning)


def best_skills(sheet: Character) -> list[Training]:
    """Weapons come last, since an attack rolls them. Wounds change nothing in this order."""

    def standing(training: Training) -> tuple[bool, int]:
        skill = sheet.skill(training.ref)
        arms = skill.family is Family.WEAPONS or training.skill == "corps_a_corps"
        return arms, -sheet.caracs.of(skill.carac) - training.level

    return sorted((each for each in sheet.skills if each.skill not in SPELLS), key=standing)


def weapon_line(sheet: Character, arm: Arm) -> Iterator[tuple[Message, Text]]:
    """Each of its figures, and what that does in these hands."""
    stats, force = arm.stats, sheet.carac(Carac.FORCE)
    for fact in weapon_facts(stats):
        key = f"scholar.means.weapon.{fact.key.rpartition('.')[2]}"
        yield fact, msg(key, **dict(fact.args), force=force, size=sheet.size, total=stats.damage + force)


def actions_left(sheet: Character) -> tuple[Message, Message]:
    """What is left of its tour, and why each roll has a malus or none."""
    stance = sheet.stance
    actions = max(0, stance.actions - stance.acted)
    defences = 0 if stance.charged else stance.defences - stance.defended
    left = msg(
        "scholar.tour.with_defences" if stance.defences else "scholar.tour.left", actions=actions, defences=defences
    )
    declared = {"actions": stance.actions, "defences": stance.defences}
    return left, msg("scholar.means.tour", malus=crowding(sheet).value, **declared)
