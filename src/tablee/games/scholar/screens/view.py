"""What Scholar's templates ask of the rules. They get only what the seat may see."""

from collections.abc import Iterable
from fractions import Fraction

from tablee.engine.documents import Glance
from tablee.errors import NotFound
from tablee.games.scholar.rules import catalogue, settings, staging
from tablee.games.scholar.rules.calendar import clock, occupations
from tablee.games.scholar.rules.calendar.time_effects import HEALING, bleeding, foretell, told
from tablee.games.scholar.rules.catalogue import INVENTED, SKILLS, Family, skill_label
from tablee.games.scholar.rules.character import conditions, creation, experience, foes, gimmick_actions, learning
from tablee.games.scholar.rules.character.bonuses import ticks_for, ticks_of
from tablee.games.scholar.rules.character.conditions import Severity, Vitality
from tablee.games.scholar.rules.character.profile import Gift
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom import inventions, workshop
from tablee.games.scholar.rules.equipment import belongings, sales, trade
from tablee.games.scholar.rules.fights import damage, hands, manoeuvres, order, situation
from tablee.games.scholar.rules.fights.order import Fight, Runner
from tablee.games.scholar.rules.health import effort, hazards
from tablee.games.scholar.rules.health.healing import kit_left
from tablee.games.scholar.rules.rolls import contests
from tablee.games.scholar.rules.travel import chases, vehicles
from tablee.games.scholar.rules.units import decimal, duration, money
from tablee.games.scholar.rules.witnesses import (
    in_view,
)
from tablee.games.scholar.screens import attacking, builder, library, meanings, odds, shop, skirmish, tokens
from tablee.games.scholar.screens.health import Health
from tablee.games.scholar.screens.seen import all_in, fight, living, own_lists, rules_in, table_of
from tablee.games.scholar.screens.starters import starters
from tablee.games.scholar.screens.turns import (
    bystanders,
    lineup,
    may_delay,
    may_step_in,
    order_of_play,
    playing,
    runner_of,
    turn_state,
    up_next,
)
from tablee.games.scholar.screens.typed import chosen, number, term, tested
from tablee.locales import Message, Text, msg
from tablee.table.seats.permissions import controls
from tablee.table.views.sight import Sight

# The rule modules and helpers that templates reach as `view.<name>`.
__all__ = [
    "HEALING",
    "Health",
    "attacking",
    "belongings",
    "bleeding",
    "builder",
    "bystanders",
    "catalogue",
    "chases",
    "chosen",
    "clock",
    "conditions",
    "contests",
    "creation",
    "damage",
    "decimal",
    "duration",
    "effort",
    "experience",
    "fight",
    "foes",
    "gimmick_actions",
    "hands",
    "hazards",
    "in_view",
    "inventions",
    "kit_left",
    "learning",
    "library",
    "lineup",
    "living",
    "manoeuvres",
    "may_delay",
    "may_step_in",
    "meanings",
    "money",
    "number",
    "occupations",
    "odds",
    "order",
    "order_of_play",
    "own_lists",
    "playing",
    "runner_of",
    "sales",
    "settings",
    "shop",
    "skirmish",
    "staging",
    "starters",
    "term",
    "tested",
    "ticks_for",
    "ticks_of",
    "tokens",
    "trade",
    "turn_state",
    "up_next",
    "vehicles",
    "workshop",
]

OFTEN_ASKED = ("vigilance", "remarquer", "furtivite", "acrobaties", "athletisme", "psychologie", "baratin", "credit")


def sheet_to_edit(sight: Sight, id: str | None) -> Character:
    sheet = sight.documents.get(id or "")
    if not isinstance(sheet, Character) or not controls(sight.seat, sheet.owner):
        raise NotFound("table.error.gone")
    return sheet


def effect_labels() -> list[tuple[str, Message]]:
    return [(key, catalogue.label("effect", key)) for key in catalogue.EFFECTS]


def _off_stage(sight: Sight) -> set[str]:
    return {each.id for each in sight.all(Character) if each.hidden}


def sides(sight: Sight, sheet: Character) -> tuple[list[Glance], list[Glance]]:
    """Likely targets, then all the others. The fallen are among both, so that nobody slides under a finger."""
    others = [each for each in sight.outlines("character") if each.id != sheet.id]
    under_way = fight(sight)

    def is_foe(who: Glance | Character) -> bool:
        fighter = under_way.fighter(who.id) if under_way else None
        return fighter.foe if fighter else who.npc and who.owner == "gm"

    off_stage = sight.result_of(_off_stage)
    opposed = [each for each in others if is_foe(each) != is_foe(sheet) and each.id not in off_stage]
    likely = {each.id for each in opposed if not each.down}
    return opposed, [each for each in others if each.id not in likely]


def standing(people: Iterable[Glance]) -> list[Glance]:
    return [who for who in people if not who.down]


def whereabouts(sight: Sight, sheet: Character, who: Glance) -> list[Text]:
    line = situation.line_to(table_of(sight), sheet, who.id, 3, fight(sight), situation.Conditions())
    said: list[Text] = []
    if line.distance is not None:
        said.append(msg("scholar.move.metres", metres=line.distance))
    if situation.walled_in(line, situation.Conditions()):
        said.append(msg("scholar.map.out_of_line"))
    elif line.cover.malus:
        said.append(msg("scholar.screen.covered", malus=line.cover.malus))
    if sheet.stance.aim and sheet.stance.target == who.id:
        said.append(msg("scholar.screen.aimed", bonus=2 * sheet.stance.aim))
    return said


def circumstances(arm: belongings.Arm, *, chase: bool) -> list[tuple[situation.Circumstance, int]]:
    """Those that can matter with this weapon, and what each adds to the roll."""
    kind, trait = situation.Circumstance, belongings.Trait
    extra = {
        kind.KNOCK_OUT: arm.stats.melee,
        kind.ONE_HAND: arm.stats.strength,
        kind.BUCKSHOT: arm.stats.buckshot,
        kind.AT_VEHICLE: chase,
        kind.DEMONIC: arm.has(trait.BLESSED),
        kind.HOLY: arm.has(trait.CURSED),
        kind.MACHINE: arm.carried.tech is belongings.Tech.ION,
    }
    listed = situation.MELEE if arm.stats.melee else situation.SHOOTING
    return [*listed.items(), *((each, 0) for each, applies in extra.items() if applies)]


def patients(sight: Sight, *, magic: bool = False) -> list[tuple[Glance, Severity]]:
    """Who could be treated, and for what. Of another's wounds a player knows only how bad they look."""
    found = []
    for who in (each for each in sight.outlines("character") if each.condition != Vitality.DEAD.label):
        sheet = sight.documents.get(who.id)
        if isinstance(sheet, Character):
            levels = [wound.severity for wound in sheet.wounds if magic or wound.needs_care]
        elif who.condition == msg("scholar.condition.unhurt"):
            levels = []
        else:
            levels = [Severity.SUPERFICIAL, Severity.LIGHT] if magic else []
            if who.condition != msg("scholar.condition.hurt"):
                levels += [Severity.SERIOUS, Severity.GRAVE]
        found += [(who, level) for level in dict.fromkeys(levels)]
    return sorted(found, key=lambda pair: pair[0].npc)


def skills_on_offer(sight: Sight, *, spells: bool = False) -> dict[Family, list[tuple[str, Text]]]:
    """By family: the era's skills, the table's own, and the subjects that sheets in view have."""
    rules = rules_in(sight)
    refs = {key: skill.family for key, skill in SKILLS.items() if rules.offers(skill.era) and key != INVENTED}
    refs |= {f"{INVENTED}:{own.name}": own.family for own in own_lists(sight).skills}
    refs |= {each.ref: sheet.skill(each.ref).family for sheet in all_in(sight, Character) for each in sheet.skills}
    families = (family for family in Family if spells or family is not Family.SPELLS)
    return {family: [(ref, skill_label(ref)) for ref in refs if refs[ref] is family] for family in families}


def untrained(sheet: Character) -> list[str]:
    return [key for key, skill in SKILLS.items() if skill.family is Family.BASE and not sheet.level(key)]


def about_gift(gift: Gift, lists: inventions.Inventions) -> Text:
    own = inventions.named(gift.choice, lists.gimmicks) if gift.gimmick == INVENTED else None
    return own.summary if own else msg(f"scholar.about.gimmick.{gift.gimmick}")


def pool_of(gift: Gift) -> str | None:
    """The reserve that a gimmick spends, if any."""
    rule = catalogue.GIMMICKS.get(gift.gimmick)
    if rule and rule.pool:
        return gift.gimmick
    if gift.gimmick == "points_de_magie":
        return "energy" if gift.choice == "energy" else "magic"
    return {"parasite": "stolen", "teigneux": "swarm"}.get(gift.gimmick)


def about_effect(sight: Sight, effect: conditions.Effect) -> Text:
    """What tells it from another of its kind."""
    if effect.source == "invocation":
        return next((each.name for each in sight.outlines("character") if each.id == effect.subject), "")
    if effect.source == "concentrating" and effect.subject in catalogue.SPELLS:
        return skill_label(effect.subject)
    return effect.subject_label


def forecast(sight: Sight, seconds: int, *, wild: bool = False) -> list[tuple[Message, bool]]:
    """What passing that time will do, as far as no die decides it; and whether each line is of someone in peril."""
    now, lines = next((each.seconds for each in all_in(sight, clock.Clock)), 0), []
    for sheet in living(sight):
        hunger = clock.hunger(sheet, now, seconds) if wild and not sheet.npc else 0
        passage = foretell(sheet, seconds, aggravation=rules_in(sight).aggravation, resting=not hunger)
        after, said = passage.character, told(passage)
        if hunger:
            said.append(msg("scholar.time.hungers", name=sheet.name, count=hunger))
        if sheet.under("burning"):
            said.append(msg("scholar.time.burns", name=sheet.name))
        points = clock.refreshed(after, now, seconds).willpower
        if points != sheet.willpower:
            what = msg("scholar.willpower_of", name=sheet.name)
            said.append(msg("table.changed", what=what, before=sheet.willpower, after=points))
        in_peril = after.destiny < sheet.destiny or after.vitality is Vitality.DEAD or bool(sheet.under("burning"))
        lines += [(line, in_peril) for line in said]
    return sorted(lines, key=lambda line: not line[1])


def track(sight: Sight, fight: Fight) -> list[tuple[Runner, str, float]]:
    """Each runner, their name, and how far along the drawn track they are, from 0 to 1."""
    names = {each.id: each.name for each in sight.outlines("character")}
    runners = sorted((each for each in fight.runners if each.character in names), key=lambda each: not each.fleeing)
    start = min((each.position for each in runners), default=0)
    ends = [each.position if each.fleeing else each.position + chases.ESCAPE_FACTOR * each.base for each in runners]
    length = max([1, *(end - start for end in ends)])
    return [(each, names[each.character], (each.position - start) / length) for each in runners]


def xp_of(sheet: Character) -> str:
    part = Fraction(sheet.xp_part)
    return f"{sheet.xp} + {part}" if part else str(sheet.xp)
