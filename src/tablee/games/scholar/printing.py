"""The printed sheet: what a test or a fight needs first, then powers and belongings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tablee.engine.documents import Document
from tablee.engine.play import find
from tablee.games.scholar.rules.catalogue import INVENTED, SKILLS, SPELLS, Carac, Family, Location, label
from tablee.games.scholar.rules.character.conditions import Severity, wound_threshold
from tablee.games.scholar.rules.character.profile import Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Belonging
from tablee.games.scholar.rules.settings import Rules
from tablee.games.scholar.rules.units import decimal, duration
from tablee.games.scholar.screens.shop import facts
from tablee.games.scholar.screens.view import about_gift
from tablee.locales import Message, Text, msg, number
from tablee.plugin.paper import (
    Beside,
    Blank,
    Block,
    Cell,
    Column,
    Figure,
    Figures,
    Paper,
    Stack,
    Table,
    Value,
    Writing,
    listed,
    reminder,
    table,
)

_BOXES = {Severity.SUPERFICIAL: 6, Severity.LIGHT: 6, Severity.SERIOUS: 3, Severity.GRAVE: 2, Severity.MORTAL: 1}
_FACES = {Location.ARM: "1–3", Location.LEG: "1–3", Location.ABDOMEN: "4", Location.CHEST: "5", Location.HEAD: "6"}
_WEAPON_COLUMNS = {"attack": 7, "damage": 7, "initiative": 6, "piercing": 7, "reach": 8, "rate": 8, "rounds": 9}


def _label(name: str) -> Message:
    return msg(f"scholar.field.{name}")


def _ours(name: str) -> Message:
    return msg(f"scholar.paper.{name}")


def _heading(sheet: Character, rules: Rules) -> list[Blank]:
    living = msg("scholar.qualified", what=label("living", str(min(sheet.living, 6))), detail=sheet.living)
    fields = [
        Blank(_label("concept"), sheet.concept, 5),
        Blank(_label("race"), sheet.people or label("race", sheet.race), 3),
        Blank(msg("scholar.screen.living"), living, 4),
    ]
    if rules.equipment_points:
        fields.append(Blank(_ours("purse"), decimal(sheet.cents / 100), 2))
    return fields


def _secondary(sheet: Character, rules: Rules) -> list[Figure]:
    if sheet.npc:
        figures = [Figure(_label("power"), sheet.power), Figure(_label("horror"), sheet.horror)]
    else:
        figures = [Figure(_label("willpower"), sheet.willpower), Figure(_label("destiny"), sheet.destiny)]
    figures += [
        Figure(_label("sanity"), sheet.sanity),
        Figure(_label("initiative"), sheet.initiative),
        Figure(msg("scholar.screen.speed"), f"{sheet.base_move}+d{sheet.speed_die}"),
        Figure(_label("scale"), sheet.size),
        Figure(_label("xp"), sheet.xp),
    ]
    if rules.total_xp:
        figures.append(Figure(_label("xp_total"), sheet.xp_total))
    if rules.load_rules:
        figures.append(Figure(_label("load"), f"{sheet.load} / {10 * sheet.secondary(Carac.FORCE)}"))
    return figures


def _skills(sheet: Character | None) -> Table:
    """The base skills are on every sheet, as the book prints them."""

    def row(known: Training) -> tuple[Cell | Value, ...]:
        name = Cell(known.label, known.speciality)
        carac = sheet.skill(known.ref).carac if sheet else SKILLS[known.skill].carac
        total = Cell(sheet.carac(carac) + known.level, strong=True) if sheet else ""
        return name, Cell(note=carac.label), known.level or "", total

    trained = [each for each in sheet.skills if each.skill not in SPELLS] if sheet else []
    base = [
        next((each for each in trained if each.skill == key), Training(skill=key, level=0))
        for key, skill in SKILLS.items()
        if skill.family is Family.BASE and key != INVENTED
    ]
    columns = [
        Column(_label("skill")),
        Column(_ours("carac"), 19),
        Column(_label("level"), 11),
        Column(_ours("total"), 11),
    ]
    rows = map(row, base + [each for each in trained if each not in base])
    return table(_label("skills"), columns, rows, least=21, spare=2)


def _wounds(sheet: Character | None) -> Table:
    def row(severity: Severity) -> tuple[Cell | Value, ...]:
        low = wound_threshold(severity, sheet.toughness if sheet else 0)
        band = f"{low}+" if severity is Severity.MORTAL else f"{low}–{low + 1}"
        taken = sum(wound.severity is severity for wound in sheet.wounds) if sheet else 0
        special = {Severity.SUPERFICIAL: "−1 / 2", Severity.MORTAL: "†"}
        return (
            severity.label,
            Cell(band, strong=True) if sheet else Cell(note=f"C+{low}"),
            special.get(severity, -severity.malus),
            Cell(boxes=max(_BOXES[severity], taken), ticked=taken),
        )

    columns = [
        Column(_ours("wound"), 27),
        Column(_label("damage"), 20),
        Column(_ours("malus"), 16),
        Column(_ours("taken")),
    ]
    return table(_label("wounds"), columns, map(row, Severity))


def _protection(sheet: Character | None) -> Table:
    rows = ((where.label, faces, (sheet and sheet.protection(where)) or "") for where, faces in _FACES.items())
    columns = [Column(_label("location")), Column("d6", 22), Column(_ours("protection"), 28)]
    return table(_ours("armour"), columns, rows)


def _state(sheet: Character | None, rules: Rules) -> Writing:
    told: list[Text] = []
    if sheet:
        if not sheet.up:
            told.append(sheet.vitality.label)
        if sheet.strain:
            told.append(msg("scholar.paper.strain", value=-sheet.strain))
        if sheet.fatigue.total:
            told.append(msg("scholar.screen.fatigue", **dict(sheet.fatigue)))
        told += (
            msg("scholar.qualified", what=each.label, detail=duration(each.left)) if each.left else each.label
            for each in sheet.effects
        )
        bulk = sheet.carac(Carac.FORCE) - sum(worn.bulk for worn in sheet.armours)
        hindrance = min(0, bulk) - sheet.overload
        if hindrance:
            told.append(msg("scholar.paper.hindrance", value=hindrance))
    return Writing(_ours("state_and_fatigue" if rules.exhaustion else "state"), listed(told), 4 if told else 6)


def _weapon(sheet: Character, arm: Arm) -> tuple[Cell | Value, ...]:
    stats, carried = arm.stats, arm.carried
    carac = Carac.AGILITE if stats.melee else Carac.DEXTERITE
    told: list[Text] = [label("skill", stats.skill)]
    told += (
        msg(f"scholar.fact.{name}", value=value)
        for name in ("area", "shards", "strength", "scale")
        if (value := getattr(stats, name))
    )
    told += (pick.label for pick in (*carried.traits, *carried.enchantments))
    rounds = sheet.rounds(arm)
    return (
        Cell(arm.label, listed(told), strong=True),
        Cell(number(sheet.carac(carac) + sheet.level(stats.skill) + stats.accuracy, signed=True), strong=True),
        number(stats.damage + sheet.carac(Carac.FORCE) * stats.adds_force, signed=True),
        number(stats.initiative, signed=True) if stats.initiative else "",
        stats.piercing or "",
        f"{stats.reach} m" if stats.reach else "",
        f"d{stats.cadence}" if stats.cadence else stats.shots or "",
        "" if rounds is None else f"{rounds} / {stats.capacity}",
    )


def _weapons(sheet: Character | None) -> Table:
    columns = [Column(_label("weapon")), *(Column(_ours(name), share) for name, share in _WEAPON_COLUMNS.items())]
    rows = [_weapon(sheet, arm) for arm in sheet.arsenal] if sheet else []
    return table(_label("weapons"), columns, rows, least=5, spare=1)


def _powers(sheet: Character | None) -> Iterator[Block]:
    gifts = (
        (
            Cell(gift.label, about_gift(gift, sheet.inventions), strong=True),
            gift.level,
            f"d{gift.die}" if gift.die else "",
        )
        for gift in (sheet.gimmicks if sheet else ())
        if sheet
    )
    columns = [Column(_ours("gimmick")), Column(_label("level"), 8), Column(_ours("die"), 8)]
    yield table(_label("gimmicks"), columns, gifts, least=4, spare=1)
    if sheet and (pools := [Figure(_label(name), points) for name, points in sheet.pools if points]):
        yield Figures(pools)
    if sheet is None or sheet.castable:
        columns = [Column(_label("spell")), Column(_label("level"), 8), Column(_ours("total"), 8)]
        yield table(Family.SPELLS.label, columns, _spells(sheet) if sheet else (), least=4, spare=1)


def _spells(sheet: Character) -> Iterator[tuple[Cell | Value, ...]]:
    for known in sheet.castable:
        about = msg(f"scholar.about.skill.{known.skill}"), msg(f"scholar.casting.{SPELLS[known.skill].time}")
        total = sheet.carac(Carac.POUVOIR) + known.level
        yield Cell(known.label, msg("table.words", items=about), strong=True), known.level, Cell(total, strong=True)


def _belongings(sheet: Character | None) -> Table:
    rows: list[tuple[Cell | Value, ...]] = []
    if sheet:
        things: tuple[Belonging, ...] = (*sheet.armours, *sheet.gear, *sheet.holdings)
        rows += ((Cell(thing.label, listed(facts(sheet, thing))),) for thing in things)
        traits = listed(each.label for each in sheet.mount_traits)
        if traits:
            rows.append((Cell(_label("mount_traits"), traits),))
        if sheet.savings:
            rows.append((Cell(_label("savings"), str(sheet.savings)),))
    return table(_label("gear"), [Column(_ours("belongings"))], rows, least=9, spare=2)


def paper(sheet: Character | None, known: Mapping[str, Document]) -> Paper:
    rules = find(known, Rules, "settings")
    model = sheet or Character(name="?")
    heading, secondary = _heading(model, rules), _secondary(model, rules)
    if sheet is None:
        heading = [replace(each, value="") for each in heading]
        secondary = [replace(each, value="") for each in secondary]
    caracs = [Figure(carac.label, sheet.carac(carac) if sheet else "") for carac in Carac]
    body = Stack([_wounds(sheet), _protection(sheet), _state(sheet, rules)], 4)
    has_magic = rules.with_gimmicks and (sheet is None or bool(sheet.castable))
    recalled = ["test", "critical", "will", "fight", "damage", "down", "horror"]
    if has_magic:
        recalled.append("spell")
    return Paper(
        "#0b6b75",
        rules.era.label,
        [heading],
        [
            Figures(caracs, strong=True),
            Figures(secondary),
            Beside([Stack([_skills(sheet)], 5), body]),
            _weapons(sheet),
            *(_powers(sheet) if rules.with_gimmicks or model.gimmicks else ()),
            _belongings(sheet),
            reminder("scholar.paper.rule", recalled, spell=rules.spell_success.value),
            Writing(_label("history"), model.history, 5),
        ],
    )
