"""What the templates read of the rules. Everything here starts from what the seat may see."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from tablee.engine.fields import Field, describe, read
from tablee.engine.model import Model
from tablee.engine.play import find
from tablee.errors import NotFound, TableeError
from tablee.games.ttgc.rules.character import skills
from tablee.games.ttgc.rules.character.adjustments import PLAYERS_GAUGES, Gauge
from tablee.games.ttgc.rules.character.creation import NewCharacter
from tablee.games.ttgc.rules.character.draft import Draft, Moves, unmet_limits
from tablee.games.ttgc.rules.character.elements import Element
from tablee.games.ttgc.rules.character.hero import Hero, money_slots, weariness
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.sheet import DOWN, Character
from tablee.games.ttgc.rules.character.states import Gear, Item, Posture, Potion
from tablee.games.ttgc.rules.character.stats import Stat, Stats, points_moved, stat_cap
from tablee.games.ttgc.rules.character.table_content import (
    BOOK_RACES,
    Affiliation,
    Calling,
    Gene,
    Limit,
    Lore,
    Point,
    Race,
    Skill,
    Talent,
    designates,
    linked,
    shelved,
)
from tablee.games.ttgc.rules.character.techniques import Sort, Technique
from tablee.games.ttgc.rules.combat import attack, surges
from tablee.games.ttgc.rules.combat.fight import Ties
from tablee.games.ttgc.rules.combat.grid import moves_left
from tablee.games.ttgc.rules.endurance.rest import HANGOVER
from tablee.games.ttgc.rules.equipment.inventory import held_in, item_facts
from tablee.games.ttgc.rules.equipment.library_items import LibraryItem
from tablee.games.ttgc.rules.genetics import genes, mutations
from tablee.games.ttgc.rules.rolls.piloting import Vehicle, stressed_die
from tablee.games.ttgc.rules.settings import Addon, Edition, Extension, IntuitionTie, Rules, SkillModel
from tablee.games.ttgc.rules.summaries import notices_among, perk_text, summary
from tablee.games.ttgc.screens import again, aiming, drafting, fighting, figures
from tablee.games.ttgc.screens.fighting import order_of_play
from tablee.games.ttgc.screens.trees import tree
from tablee.games.ttgc.screens.turn_order import fight_of, turns
from tablee.locales import Message, Text, msg
from tablee.table.views.sight import Sight

# Passed on to the templates as they are.
__all__ = [
    "DOWN",
    "PLAYERS_GAUGES",
    "Addon",
    "Character",
    "Edition",
    "Element",
    "Extension",
    "Gauge",
    "Gear",
    "IntuitionTie",
    "Item",
    "LibraryItem",
    "NewCharacter",
    "Point",
    "Posture",
    "Potion",
    "SkillModel",
    "Sort",
    "Stat",
    "Technique",
    "Ties",
    "Vehicle",
    "again",
    "aiming",
    "attack",
    "drafting",
    "fight_of",
    "fighting",
    "figures",
    "genes",
    "held_in",
    "item_facts",
    "money_slots",
    "mutations",
    "order_of_play",
    "points_moved",
    "skills",
    "stat_cap",
    "stressed_die",
    "summary",
    "surges",
    "tree",
    "turns",
    "unmet_limits",
    "weariness",
]

M = TypeVar("M", bound=Model)

KINDS: dict[str, type[Lore]] = {kind.kind: kind for kind in (Race, Calling, Talent, Affiliation, Gene, Skill)}


def hero(sight: Sight, sheet: Character) -> Hero:
    assert isinstance(sight.settings, Rules)
    return Hero(sheet, sight.settings, shelved(sight.all(Lore)))


def hero_named(sight: Sight, id: str | None) -> Hero:
    sheet = sight.documents.get(id or "")
    if not isinstance(sheet, Character):
        raise NotFound("table.error.gone")
    return hero(sight, sheet)


def lore_named(sight: Sight, id: str) -> Lore:
    lore = sight.documents.get(id)
    if not isinstance(lore, Lore):
        raise NotFound("table.error.gone")
    return lore


def item_named(sight: Sight, id: str) -> LibraryItem:
    return find(sight.documents, LibraryItem, id)


def shown_items(sight: Sight) -> list[LibraryItem]:
    return [item for item in sight.all(LibraryItem) if not item.hidden]


def facts_of(thing: LibraryItem | Lore, rules: Rules) -> list[Text]:
    if isinstance(thing, LibraryItem):
        return list(item_facts(thing.carried(), weighed=rules.on(Addon.INVENTORY)))
    return summary(thing, rules) if isinstance(thing, Skill) else list(benefits(thing, rules))


def moves_now(sight: Sight, hero: Hero) -> int:
    """The squares left in its turn or, between turns, its whole move."""
    fight = fight_of(sight)
    fighter = fight.fighter(hero.sheet.id) if fight and fight.playing(hero.sheet.id) else None
    return moves_left(hero, fighter) if fighter else hero.move


def fields(model: type[Model], names: str) -> list[Field]:
    described = {field.name: field for field in describe(model)}
    return [described[name] for name in names.split() if name in described]


def typed(model: type[M], values: Mapping[str, Any] | None, otherwise: M) -> M:
    """A half-filled form as a model, for a preview."""
    try:
        return read(model, values) if values else otherwise
    except TableeError:
        return otherwise


def rules_typed(rules: Rules, form: Mapping[str, Any]) -> Rules:
    return typed(Rules, {name: form[name] for name in ("edition", "extension") if name in form}, rules)


def nights(sight: Sight, form: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The day's form as it shows: it offers the lightest hangover, so that its forecast waits for no answer."""
    typed = {night.get("sleeper"): night for night in form.get("nights", []) if isinstance(night, dict)}
    party = (each.id for each in sight.all(Character) if not (each.npc or each.hidden))
    return [{"sleeper": id, "hangover": HANGOVER.low, **typed.get(id, {})} for id in party]


def moved(stats: Stats, form: Mapping[str, Any], otherwise: Moves | None = None) -> Stats:
    return typed(Moves, form.get("moves"), otherwise or Moves()).applied(stats)


def assigned(draft: Draft, hero: Hero, form: Mapping[str, Any]) -> Stats:
    """As typed, or else as saved, or else as suggested."""
    base = draft.source.stats if draft.source else Stats()
    start = draft.assigned or base.edited(
        **{stat.value: face for stat, face in drafting.suggested_stats(draft, hero.limits).items()}
    )
    chosen = typed(Stats, form.get("assigned"), start)
    return start.edited(**{stat.value: chosen.of(stat) for stat in draft.rolled_stats})


def die_indexes(draft: Draft, hero: Hero) -> dict[Stat, int]:
    """Which die each stat holds, equal dice told apart."""
    scores, left = assigned(draft, hero, {}), dict(enumerate(draft.stat_dice))
    held = {}
    for stat in draft.rolled_stats:
        held[stat] = next((index for index, face in left.items() if face == scores.of(stat)), next(iter(left)))
        del left[held[stat]]
    return held


def talents_listed(sight: Sight, held: Collection[str]) -> list[Talent]:
    """Natural talents and an affiliation's come by themselves, and are listed only if already held."""
    talents = sight.all(Talent)
    free = [talent for talent in talents if not (talent.natural or talent.for_affiliation)]
    return free + [talent for talent in talents if talent.id in held and talent not in free]


def benefits(lore: Lore, rules: Rules) -> Iterator[Message]:
    absent = rules.absent
    for perk in (perk for perk in lore.perks if perk.scope not in absent):
        yield msg("ttgc.perk.when", perk=perk_text(perk)) if perk.scope is Scope.SITUATION else perk_text(perk)
    for name in ("base_karma", "max_sanity", "racial_point", "has_aura", "astral_licence"):
        field = type(lore).model_fields.get(name)
        if field and name not in absent and (value := getattr(lore, name)) != field.default:
            yield msg(f"ttgc.brief.{name}", value=value.label if isinstance(value, Point) else value)


def demands(limits: Collection[Limit]) -> Iterator[Message]:
    """The strictest on each stat."""
    for stat in Stat:
        loose = Limit(on_stat=stat)
        asked = [loose, *(each for each in limits if each.on_stat is stat)]
        if (low := max(each.at_least for each in asked)) != loose.at_least:
            yield msg("ttgc.brief.at_least", stat=stat.label, value=low)
        if (high := min(each.at_most for each in asked)) != loose.at_most:
            yield msg("ttgc.brief.at_most", stat=stat.label, value=high)


def gifts(sight: Sight, lineage: Race | Calling) -> Iterator[Message]:
    """What choosing a race or a class gives, then what it asks."""
    assert isinstance(sight.settings, Rules)
    yield from benefits(lineage, sight.settings)
    for talent in sight.all(Talent):
        kept_for = getattr(talent, f"for_{lineage.kind}")
        if talent.natural and kept_for and designates(kept_for, lineage.name, sight.all(Lore)):
            yield msg("ttgc.brief.talent", name=talent.name, perks=tuple(benefits(talent, sight.settings)))
    yield from demands(lineage.limits)


def best_stats(hero: Hero) -> list[Stat]:
    return sorted(hero.stats, key=hero.score, reverse=True)[:2]


def book_races(sight: Sight) -> list[Race]:
    return [race for race in BOOK_RACES if not linked(sight.all(Race), race.name)]


def situations(hero: Hero, stats: Iterable[Stat] | None = None) -> dict[str, Message]:
    """Those that can bear on a test of these stats, or of any."""
    fitting = (each for each in hero.of(Scope.SITUATION) if each.stat in (None, *(Stat if stats is None else stats)))
    return {each.label: perk_text(each) for each in fitting if isinstance(each.label, str)}


def notices(hero: Hero, sight: Sight) -> Iterator[Message]:
    return notices_among(hero, sight.outlines("character"))
