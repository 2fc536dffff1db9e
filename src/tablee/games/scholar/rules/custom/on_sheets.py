"""How a sheet holds the table's inventions.

It has its own copy of each, tied to the Workshop's by id. Its lines name those copies, and follow when one is renamed.
"""

from collections.abc import Iterable, Mapping
from itertools import count

from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import INVENTED
from tablee.games.scholar.rules.character.profile import Gift, Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Invention, Inventions, Section, Workshop, named
from tablee.games.scholar.rules.equipment.belongings import Carried
from tablee.names import name_key


def inventions_of(play: Play) -> Inventions:
    return next((workshop.inventions for workshop in play.all(Workshop)), Inventions())


def _names_on(sheet: Character, section: Section) -> list[str]:
    match section:
        case Section.SKILLS:
            return [each.subject for each in sheet.skills if each.skill == INVENTED]
        case Section.GIMMICKS:
            return [each.choice for each in sheet.gimmicks if each.gimmick == INVENTED]
        case Section.WEAPONS:
            return [each.nickname for each in (*sheet.weapons, sheet.lost_fetish) if each and each.weapon == INVENTED]
    return [sheet.people] if sheet.race == INVENTED else []


def used_by(sheet: Character, section: Section) -> dict[str, Invention]:
    """The copies that its lines name, by the name as written there."""
    copies = sheet.inventions.of(section)
    return {name: copy for name in _names_on(sheet, section) if (copy := named(name, copies))}


def renamed_skills(skills: Iterable[Training], names: Mapping[str, str]) -> tuple[Training, ...]:
    return tuple(
        each.edited(subject=names.get(each.subject, each.subject)) if each.skill == INVENTED else each
        for each in skills
    )


def renamed_gimmicks(gimmicks: Iterable[Gift], names: Mapping[str, str]) -> tuple[Gift, ...]:
    return tuple(
        each.edited(choice=names.get(each.choice, each.choice)) if each.gimmick == INVENTED else each
        for each in gimmicks
    )


def _renamed(sheet: Character, section: Section, names: Mapping[str, str]) -> Character:
    def marks(marked: tuple[str, ...], prefix: str) -> tuple[str, ...]:
        now = {f"{prefix}{INVENTED}:{old}": f"{prefix}{INVENTED}:{new}" for old, new in names.items()}
        return tuple(now.get(mark, mark) for mark in marked)

    def weapon(carried: Carried) -> Carried:
        name = names.get(carried.nickname, carried.nickname)
        return carried.edited(nickname=name) if carried.weapon == INVENTED else carried

    match section:
        case Section.SKILLS:
            skills = renamed_skills(sheet.skills, names)
            return sheet.edited(skills=skills, improved=marks(sheet.improved, ""), retrained=marks(sheet.retrained, ""))
        case Section.GIMMICKS:
            gimmicks = renamed_gimmicks(sheet.gimmicks, names)
            return sheet.edited(gimmicks=gimmicks, improved=marks(sheet.improved, "gimmick "))
        case Section.WEAPONS:
            lost = sheet.lost_fetish and weapon(sheet.lost_fetish)
            return sheet.edited(weapons=tuple(map(weapon, sheet.weapons)), lost_fetish=lost)
    return sheet.edited(people=names.get(sheet.people, sheet.people))


def _free_name(name: str, others: Iterable[Invention]) -> str:
    taken = {name_key(other.name) for other in others}
    names = (f"{name[:74]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def supplied(sheet: Character, inventions: Inventions) -> Character:
    """With the Workshop's things as they are now. It keeps its copy of a removed one that it still uses."""
    lists = {}
    for section in Section:
        things, names = {thing.key: thing for thing in inventions.of(section)}, {}
        for name, copy in used_by(sheet, section).items():
            if copy.key not in things:
                things[copy.key] = copy.edited(id=copy.key, name=_free_name(copy.name, things.values()))
            names[name] = things[copy.key].name
        lists[section.value] = tuple(things.values())
        sheet = _renamed(sheet, section, names) if names else sheet
    return sheet.edited(inventions=Inventions.model_validate(lists))


def with_used_only(sheet: Character) -> Character:
    """For the library, where a copy of every list on every sheet would be dead weight."""
    lists = {section.value: tuple(dict.fromkeys(used_by(sheet, section).values())) for section in Section}
    return sheet.edited(inventions=Inventions.model_validate(lists))


def unshelved(sheet: Character, inventions: Inventions) -> Character:
    """A library sheet from a pack has no copies: it means the Workshop's things by their names."""
    lists = {section.value: (*sheet.inventions.of(section), *inventions.of(section)) for section in Section}
    return sheet.edited(inventions=Inventions.model_validate(lists))
