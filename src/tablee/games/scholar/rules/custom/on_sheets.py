"""How a sheet holds the table's inventions.

It has a copy of each that it uses, tied to the library's by id. Its lines name those copies, and follow a rename.
"""

from collections.abc import Iterable, Mapping
from itertools import count

from tablee.engine.documents import GM, SeatId
from tablee.engine.play import Finder
from tablee.games.scholar.rules.catalogue import INVENTED
from tablee.games.scholar.rules.character.profile import Gift, Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Invention, Inventions, OwnArmour, OwnItem, Section, named
from tablee.games.scholar.rules.custom.things import PLAYERS, Thing, ids_behind, known_things, original, thing_named
from tablee.games.scholar.rules.equipment.belongings import Carried, Item, Worn
from tablee.names import name_key


def names_on(sheet: Character, section: Section) -> list[str]:
    match section:
        case Section.SKILLS:
            return [each.subject for each in sheet.skills if each.skill == INVENTED]
        case Section.GIMMICKS:
            return [each.choice for each in sheet.gimmicks if each.gimmick == INVENTED]
        case Section.WEAPONS:
            return [each.nickname for each in (*sheet.weapons, sheet.lost_fetish) if each and each.weapon == INVENTED]
        case Section.ARMOURS:
            return [each.nickname for each in sheet.armours if each.armour == INVENTED]
        case Section.ITEMS:
            return [each.nickname for each in sheet.gear if each.item == INVENTED]
    return [sheet.people] if sheet.race == INVENTED else []


def used_by(sheet: Character, section: Section) -> dict[str, Invention]:
    """The copies that its lines name, by the name as written there."""
    copies = sheet.inventions.of(section)
    return {name: copy for name in names_on(sheet, section) if (copy := named(name, copies))}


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


def _tied(sheet: Character, section: Section, copies: Mapping[str, Invention]) -> Character:
    """With its lines naming these copies, which are listed by the name now on those lines."""
    names = {name: copy.name for name, copy in copies.items()}

    def tied(row: Worn | Item) -> Worn | Item:
        return row.edited(nickname=names.get(row.nickname, row.nickname), own=copies.get(row.nickname))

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
        case Section.ARMOURS:
            return sheet.edited(
                armours=tuple(tied(each) if each.armour == INVENTED else each for each in sheet.armours)
            )
        case Section.ITEMS:
            return sheet.edited(gear=tuple(tied(each) if each.item == INVENTED else each for each in sheet.gear))
    return sheet.edited(people=names.get(sheet.people, sheet.people))


def _free_name(name: str, others: Iterable[Invention]) -> str:
    taken = {name_key(other.name) for other in others}
    names = (f"{name[:74]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def supplied(sheet: Character, table: Finder, seat: SeatId = GM) -> Character:
    """With a copy of each thing that its lines name, as the library now has it, and of no other.

    It keeps its copy of a removed one. A line that has no copy yet is looked up among what `seat` knows of.
    """
    lists = {}
    for section in Section:
        live: dict[str, Invention] = {}
        removed: dict[str, Invention] = {}
        for name in (names := dict.fromkeys(names_on(sheet, section))):
            copy = named(name, sheet.inventions.of(section))
            if thing := original(table, section, copy.key) if copy else thing_named(table, section, name, seat):
                live[name] = thing.on_sheet
            elif copy:
                removed[name] = copy.edited(id=copy.key)
        by_key: dict[str, Invention] = {}
        for copy in (*live.values(), *removed.values()):
            if copy.key not in by_key:
                by_key[copy.key] = copy.edited(name=_free_name(copy.name, by_key.values()))
        lists[section.value] = tuple(by_key.values())
        if names:
            sheet = _tied(sheet, section, {name: by_key[copy.key] for name, copy in (live | removed).items()})
    return sheet.edited(inventions=Inventions.model_validate(lists))


def with_used_only(sheet: Character) -> Character:
    lists = {section.value: tuple(dict.fromkeys(used_by(sheet, section).values())) for section in Section}
    return sheet.edited(inventions=Inventions.model_validate(lists))


def without_own(sheet: Character) -> Character:
    """Its lines alone, which `supplied` ties to their copies again."""
    armours, gear = (tuple(row.edited(own=None) for row in rows) for rows in (sheet.armours, sheet.gear))
    return sheet.edited(armours=armours, gear=gear)


def _offered(sheet: Character, section: Section, copies: Iterable[Invention]) -> Character:
    listed = (*sheet.inventions.of(section), *copies)
    return sheet.edited(inventions=sheet.inventions.model_copy(update={section.value: listed}))


def with_offers(sheet: Character, table: Finder, seat: SeatId, *sections: Section) -> Character:
    """Also knowing of the things that it could learn. `supplied` drops those that it then does not use."""
    for section in sections:
        sheet = _offered(sheet, section, (thing.on_sheet for thing in known_things(table, section, seat)))
    return sheet


def ready_for(sheet: Character, table: Finder, skill: str | None) -> Character:
    """One can try a skill of the table's own without having it, and must then know its carac."""
    untrained = skill and skill.startswith(f"{INVENTED}:") and not sheet.training(skill)
    return with_offers(sheet, table, PLAYERS, Section.SKILLS) if untrained else sheet


def lent(sheet: Character, thing: Thing) -> tuple[Character, Carried | Worn | Item]:
    """With a copy of a weapon, armour or item, and the line that would give it one."""
    sheet = with_used_only(sheet)
    copies = sheet.inventions.of(thing.section)
    copy = next((each for each in copies if thing.id in ids_behind(thing.section, each.key)), None)
    if copy is None:
        copy = thing.on_sheet.edited(name=_free_name(thing.name, copies))
        sheet = _offered(sheet, thing.section, [copy])
    if isinstance(copy, OwnArmour):
        return sheet, Worn(armour=INVENTED, nickname=copy.name, own=copy)
    if isinstance(copy, OwnItem):
        return sheet, Item(item=INVENTED, nickname=copy.name, own=copy)
    return sheet, Carried(weapon=INVENTED, nickname=copy.name)
