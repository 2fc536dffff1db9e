"""What a sheet adds to a roll by itself: gimmicks, gear, effects, encumbrance and wounds."""

from collections.abc import Iterable, Iterator

from tablee.engine.modifiers import Modifier
from tablee.games.scholar.rules.catalogue import GIMMICK_DICE, GIMMICKS, INVENTED, Carac, Family
from tablee.games.scholar.rules.character.profile import Gift
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import named
from tablee.locales import Text, msg
from tablee.names import name_key

SPECIALITY, OTHER_SPECIES, RECALL = "speciality", "other_species", "recall"


def tags_of(character: Character, carac: Carac, skill: str | None, ticked: Iterable[str]) -> frozenset[str]:
    tags = {"any", carac.value}
    if skill:
        key, known = skill.partition(":")[0], character.skill(skill)
        tags.add(key)
        if known.family is Family.LEARNING:
            tags.add("science" if known.science else "erudition")
        if key == "remarquer" and RECALL in ticked:
            tags.add(RECALL)
        elif key == "remarquer":
            tags.add("memory" if carac is Carac.INTELLIGENCE else "search")
    return frozenset(tags)


def _reach(character: Character, gift: Gift) -> tuple[frozenset[str], bool]:
    """The rolls that take a gimmick's die, and whether it must be ticked."""
    if gift.gimmick == INVENTED:
        own = named(gift.choice, character.inventions.gimmicks)
        return (own.tags, own.conditional) if own else (frozenset(), False)
    rule = GIMMICKS[gift.gimmick]
    return frozenset({gift.choice}) if gift.gimmick in ("ultra_precision", "renommee") else rule.tags, rule.conditional


def gimmick_dice(character: Character, tags: frozenset[str], ticked: Iterable[str] = ()) -> Iterator[Modifier]:
    for gift in character.gimmicks:
        reach, conditional = _reach(character, gift)
        # Ultra-précision helps to shoot, not to clear a jam with the same skill.
        if gift.gimmick == "ultra_precision" and Carac.DEXTERITE not in tags:
            continue
        if reach & tags and (not conditional or gift.ref in ticked or gift.gimmick in ticked):
            yield Modifier(gift.label, die=gift.die)


def effect_modifiers(character: Character, tags: frozenset[str]) -> Iterator[Modifier]:
    for effect in character.active:
        rule, level = effect.rule, effect.intensity
        if rule.tags & tags:
            die = GIMMICK_DICE[min(level, len(GIMMICK_DICE)) - 1] if rule.die else 0
            yield Modifier(effect.label, level if rule.per_level else rule.value, die)


def _gear(character: Character, tags: frozenset[str], ticked: Iterable[str]) -> Iterator[Modifier]:
    """Two of the same item help no more than one."""
    best: dict[str, Modifier] = {}
    for item in sorted(character.gear, key=lambda item: item.quality):
        gear = item.stats
        reach = frozenset(item.topics) if item.item == "livre" else gear.tags
        if reach & tags and (not gear.conditional or item.item in ticked):
            best[item.stem if item.own else item.item] = Modifier(
                item.label, item.bonus(interface=bool(character.gifted("interface")))
            )
    yield from best.values()


def modifiers_for(
    character: Character, skill: str | None, tags: frozenset[str], ticked: tuple[str, ...]
) -> Iterator[Modifier]:
    training = character.training(skill) if skill else None
    if training and training.speciality:
        inside = SPECIALITY in ticked
        key = "scholar.mod.speciality" if inside else "scholar.mod.off_speciality"
        yield Modifier(msg(key, name=training.speciality), 1 if inside else -1)
    if training and training.skill == "equitation" and training.level and OTHER_SPECIES in ticked:
        yield Modifier(msg("scholar.mod.other_species"), -1)
    if RECALL in tags:
        yield Modifier(msg("scholar.mod.recall"), -3)
    yield from gimmick_dice(character, tags, ticked)
    yield from _gear(character, tags, ticked)
    yield from effect_modifiers(character, tags)
    if Carac.AGILITE in tags:
        bulk = sum(worn.bulk for worn in character.armours)
        yield Modifier(msg("scholar.bulk"), min(0, character.carac(Carac.FORCE) - bulk))
        yield Modifier(msg("scholar.mod.load"), -character.overload)
    yield Modifier(msg("scholar.field.wounds"), -character.malus)
    yield Modifier(msg("scholar.field.fatigue"), -character.fatigue.total)


def ticks_of(character: Character) -> list[tuple[str, Text]]:
    """The conditions of the fiction that matter to this sheet."""
    ticks = [(gift.ref, gift.label) for gift in character.gimmicks if _reach(character, gift)[1]]
    ticks += {item.item: item.label for item in character.gear if item.stats.conditional}.items()
    if specialities := tuple(each.speciality for each in character.skills if each.speciality):
        ticks.append((SPECIALITY, msg("scholar.mod.speciality", name=specialities)))
    if any(each.skill == "equitation" and each.level for each in character.skills):
        ticks.append((OTHER_SPECIES, msg("scholar.mod.other_species")))
    if character.gifted("memoire"):
        ticks.append((RECALL, msg("scholar.mod.recall")))
    return ticks


def ticks_for(
    character: Character, skill: str | None, carac: Carac | None = None, tags: Iterable[str] = ()
) -> list[tuple[str, Text]]:
    """Those of `ticks_of` that would change this one roll."""
    rolled_with = carac or character.skill(skill or "").carac

    def modifiers(*ticked: str) -> list[Modifier]:
        every_tag = tags_of(character, rolled_with, skill, ticked) | frozenset(tags)
        return list(modifiers_for(character, skill, every_tag, ticked))

    ticks = {key: said for key, said in ticks_of(character) if modifiers(key) != modifiers()}
    if SPECIALITY in ticks and (training := character.training(skill or "")):
        ticks[SPECIALITY] = msg("scholar.mod.speciality", name=training.speciality)
    return list(ticks.items())


def own_ticks(character: Character, using: Iterable[str]) -> tuple[str, ...]:
    """When several people roll, `Ana@speciality` is hers alone, by name or id. A bare tick is everyone's."""
    ticks = (tick.rpartition("@") for tick in using)
    return tuple(
        tick for who, _, tick in ticks if who in ("", character.id) or name_key(who) == name_key(character.name)
    )
