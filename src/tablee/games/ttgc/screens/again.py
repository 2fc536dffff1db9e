"""The button at the head of a character's actions: their last attack, once more."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tablee.engine.documents import Glance
from tablee.errors import TableeError
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import DOWN
from tablee.games.ttgc.rules.character.techniques import Sort, Technique
from tablee.games.ttgc.rules.combat import attack
from tablee.games.ttgc.rules.combat.fight import Intent
from tablee.games.ttgc.screens.aiming import barred, hindrance
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight

_REMEMBERED = TypeAdapter(dict[str, Intent])


@dataclass(frozen=True)
class Repeat:
    technique: Technique
    key: str
    targets: tuple[Glance, ...]
    payload: dict[str, Any]
    obstacle: Message | None
    """Why it cannot be used just now."""
    lost: Message | None
    """Why it needs another target. It never picks one by itself: a second tap would hit the wrong foe."""


def _lost(sight: Sight, hero: Hero, technique: Technique, id: str) -> Message | None:
    target = sight.outline(id)
    if target is None:
        return msg("ttgc.screen.target_gone")
    if technique.hostile and target.condition == DOWN:
        return msg("ttgc.whose", name=target.name, what=DOWN)
    far = barred(sight, hero, id, technique, technique.reach)
    return msg("ttgc.whose", name=target.name, what=far) if far else None


def last_attack(sight: Sight, hero: Hero, remembered: str) -> Repeat | None:
    """`remembered` is what `again.js` keeps in the tab: each character's last attack, as JSON."""
    try:
        intent = _REMEMBERED.validate_json(remembered or "{}").get(hero.sheet.id)
        if intent is None or intent.technique not in ("", *(each.key for each in hero.usable)):
            return None
        technique = attack.technique_of(hero, intent)
    except (ValidationError, TableeError):
        return None
    if technique.sort is Sort.FINAL:
        return None
    return Repeat(
        technique,
        intent.technique,
        tuple(filter(None, map(sight.outline, intent.targets))),
        {"action": "ttgc.use", "character": hero.sheet.id, **intent.model_dump(mode="json", exclude_defaults=True)},
        hindrance(sight, hero) or next(attack.obstacles(hero, technique), None),
        next(filter(None, (_lost(sight, hero, technique, id) for id in intent.targets)), None),
    )


def first_attack(hero: Hero) -> Technique:
    """What the button offers until there is something to repeat."""
    ready = (each for each in hero.usable if each.hostile and not any(attack.obstacles(hero, each)))
    return next((each for each in ready if each.sort is not Sort.FINAL), attack.PLAIN_ATTACK)
