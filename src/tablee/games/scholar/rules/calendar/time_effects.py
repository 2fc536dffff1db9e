"""What time does to one sheet, with no dice: healing, aggravation, rest and effects running out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablee.games.scholar.rules.catalogue import Location
from tablee.games.scholar.rules.character.conditions import Effect, Fatigue, Severity, Vitality, Wound
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.health.wounds import revived, wound_label, wounded
from tablee.games.scholar.rules.units import DAY, HOUR, MINUTE, TOUR, WEEK, duration
from tablee.locales import Message, msg

HEALING = {Severity.SUPERFICIAL: MINUTE, Severity.LIGHT: HOUR, Severity.SERIOUS: DAY, Severity.GRAVE: WEEK}
RECOVERY = {"winded": MINUTE, "tired": HOUR, "exhausted": DAY}
MOST_WINDED = 30
"""Past any Constitution, so that a withered chest with no end is not counted tour by tour for weeks."""


@dataclass
class Passage:
    character: Character
    elapsed: int = 0
    events: list[tuple[int, Message]] = field(default_factory=list)
    """Each with the time at which it happens."""
    struck: bool = False
    """It stopped early, for a point de Destin."""
    harmed: bool = False

    def note(self, key: str, **args: Message) -> None:
        self.events.append((self.elapsed, msg(key, name=self.character.name, **args)))


def bleeding(character: Character, *, aggravation: bool) -> bool:
    return aggravation and character.vitality is not Vitality.DEAD and any(wound.bleeds for wound in character.wounds)


def _wound_timers(character: Character, aggravation: bool) -> dict[int, int]:
    """The period of each wound whose clock runs. Nothing heals while bleeding; each level heals one at a time."""
    wounds = list(enumerate(character.wounds))
    if bleeding(character, aggravation=aggravation):
        return {index: HOUR for index, wound in wounds if wound.bleeds}
    first = {wound.severity: index for index, wound in reversed(wounds) if not wound.needs_care}
    return {index: HEALING[severity] for severity, index in first.items() if severity in HEALING}


def _recovering(character: Character, resting: bool) -> tuple[str, int] | None:
    """The lightest fatigue clears first."""
    boxes = ((name, period) for name, period in RECOVERY.items() if getattr(character.fatigue, name))
    return next(boxes, None) if resting and not character.under("necrosis_trunk") else None


def _winding(character: Character) -> bool:
    return bool(character.under("necrosis_trunk")) and character.fatigue.winded < MOST_WINDED


def _waits(character: Character, aggravation: bool, resting: bool) -> Iterator[int]:
    for index, period in _wound_timers(character, aggravation).items():
        yield period - character.wounds[index].age
    for effect in character.effects:
        if effect.delay or effect.left is not None:
            yield effect.delay or effect.left or 0
    if character.under("suffocating") or _winding(character):
        yield TOUR
    if box := _recovering(character, resting):
        yield box[1] - character.rested


def lessened(character: Character, severity: Severity, levels: int, *, after: int = 0) -> Character:
    """Turn one wound into a lesser one: an untreated one first, then the oldest. It starts to heal `after` seconds."""
    wounds = list(character.wounds)
    found = [wound for wound in wounds if wound.severity is severity]
    if found:
        wound = max(found, key=lambda wound: (wound.needs_care, wound.age))
        index, lower = wounds.index(wound), severity.lowered(levels)
        wounds[index : index + 1] = [wound.edited(severity=lower, age=-after)] if lower else []
    return character.edited(wounds=tuple(wounds))


def regenerations(character: Character, severity: Severity) -> list[Effect]:
    return [each for each in character.effects if each.source == "regeneration" and each.subject == severity]


def spare_wounds(character: Character, severity: Severity) -> int:
    """Those of that level on which no Régénération is at work."""
    return sum(wound.severity is severity for wound in character.wounds) - len(regenerations(character, severity))


def _drop_idle_regenerations(passage: Passage) -> None:
    """One whose wound has healed some other way does not wait for the next wound."""
    for severity in HEALING:
        while spare_wounds(passage.character, severity) < 0:
            idle = regenerations(passage.character, severity)[0]
            passage.character = passage.character.ending(idle)
            passage.note("scholar.effect_off", effect=idle.label)


def _age_effects(passage: Passage, step: int) -> None:
    kept: list[Effect] = []
    for effect in passage.character.effects:
        if effect.delay:
            kept.append(effect.edited(delay=max(0, effect.delay - step)))
        elif effect.left is None or effect.left > step:
            kept.append(effect if effect.left is None else effect.edited(left=effect.left - step))
        elif then := effect.rule.then:
            kept.append(Effect(source=then, left=None if then == "suffocating" else effect.intensity * HOUR))
            passage.note("scholar.effect_on", effect=kept[-1].label)
        elif effect.source != "occupied":
            passage.note("scholar.effect_off", effect=effect.label)
            if effect.source == "regeneration" and effect.subject in HEALING:
                passage.character = lessened(passage.character, Severity(effect.subject), 1)
    if passage.character.effects:
        passage.character = passage.character.edited(effects=tuple(kept))


def _age_wounds(passage: Passage, step: int, aggravation: bool) -> list[Wound]:
    """Gives the wounds that bleeding adds. Those never bleed themselves, or it would snowball."""
    character, kept, added = passage.character, [], []
    timers, bleeds = _wound_timers(character, aggravation), bleeding(character, aggravation=aggravation)
    for index, wound in enumerate(character.wounds):
        if index not in timers:
            kept.append(wound)
        elif wound.age + step < timers[index]:
            kept.append(wound.edited(age=wound.age + step))
        elif bleeds:
            kept.append(wound.edited(age=0))
            added.append(Wound(severity=wound.severity.lowered(1), location=wound.location, stable=True))
        else:
            passage.note("scholar.time.heals", wound=wound_label(wound))
    if timers:
        passage.character = character.edited(wounds=tuple(kept))
    return added


def _tick(passage: Passage, step: int, aggravation: bool, resting: bool) -> None:
    before = passage.character
    passage.elapsed += step
    added = _age_wounds(passage, step, aggravation)
    _age_effects(passage, step)
    if passage.character.under("regeneration"):
        _drop_idle_regenerations(passage)
    fatigue, rested = before.fatigue, 0
    if _winding(before):
        fatigue = fatigue.edited(winded=fatigue.winded + 1)
    elif box := _recovering(before, resting):
        rested = before.rested + step
        if rested >= box[1]:
            fatigue, rested = Fatigue(**dict(fatigue) | {box[0]: getattr(fatigue, box[0]) - 1}), 0
            passage.note("scholar.time.rests")
    if (fatigue, rested) != (before.fatigue, before.rested):
        passage.character = passage.character.edited(fatigue=fatigue, rested=rested)
    if before.under("suffocating"):
        added.append(Wound(severity=Severity.SUPERFICIAL, location=Location.CHEST))
    for wound in added:
        passage.harmed = True
        passage.character = wounded(passage.character, wound)
        passage.struck = passage.character.destiny < before.destiny
        if passage.struck:
            return
        if passage.character.vitality is Vitality.DEAD:
            passage.note("scholar.wound.dies")
            return
        passage.note("scholar.wound.takes", wounds=wound_label(wound))


def elapse(character: Character, seconds: int, *, aggravation: bool, resting: bool = True) -> Passage:
    """Nobody can pay Volonté tour after tour through a longer wait, so those past their limit faint."""
    passage = Passage(character)
    while passage.elapsed < seconds and passage.character.vitality is not Vitality.DEAD:
        now, left = passage.character, seconds - passage.elapsed
        if seconds > TOUR and now.up and now.strain > now.toughness:
            passage.character = now = now.edited(vitality=Vitality.UNCONSCIOUS)
            passage.note("scholar.wound.faints")
        waits = [max(TOUR, wait) for wait in _waits(now, aggravation, resting)]
        _tick(passage, min([left, *waits]), aggravation, resting)
        if passage.struck:
            break
        asleep, passage.character = not passage.character.up, revived(passage.character)
        if asleep and passage.character.up:
            passage.note("scholar.wound.wakes")
    return passage


def told(passage: Passage) -> list[Message]:
    """Events in order, with repeats counted."""
    first: dict[Message, int] = {}
    for at, event in passage.events:
        first.setdefault(event, at)
    counts = [event for _, event in passage.events].count
    lines = [
        msg(
            "scholar.time.event" if counts(event) == 1 else "scholar.time.events",
            time=duration(at),
            event=event,
            count=counts(event),
        )
        for event, at in first.items()
    ]
    if passage.struck:
        lost = msg("scholar.time.loses_destiny", name=passage.character.name)
        lines.append(msg("scholar.time.event", time=duration(passage.elapsed), event=lost))
    return lines


def foretell(character: Character, seconds: int, *, aggravation: bool, resting: bool = True) -> Passage:
    """`elapse` to the end, through each point de Destin, since bleeding goes on. A die will say when one wakes."""
    whole = Passage(character)
    while whole.elapsed < seconds:
        part = elapse(whole.character, seconds - whole.elapsed, aggravation=aggravation, resting=resting)
        whole.events += [(whole.elapsed + at, event) for at, event in part.events]
        whole.character, whole.elapsed = part.character, whole.elapsed + part.elapsed
        whole.harmed |= part.harmed
        if not part.struck:
            break
        whole.note("scholar.time.loses_destiny")
        whole.character = whole.character.affected(Effect(source="senseless"))
    return whole
