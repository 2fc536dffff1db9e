"""Who is in a state to act ("Règle de l'endurance")."""

from collections.abc import Iterable
from enum import Enum, auto

from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import BODILY, Hero, Weariness
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.locales import Message, msg


class Effort(Enum):
    BODY = auto()
    """Moving, standing, handling things."""
    MIND = auto()
    """Thinking, speaking, magic."""


def efforts_for(stats: Iterable[Stat]) -> tuple[Effort, ...]:
    """What a test of these stats takes. Chance takes neither."""
    return tuple(Effort.BODY if stat in BODILY else Effort.MIND for stat in stats if stat is not Stat.CHANCE)


def unfit(hero: Hero, *efforts: Effort) -> Message | None:
    """Why it cannot make these efforts. With none, it need only be conscious and free of Illumination's contre-coup."""
    if hero.senseless:
        return hero.senseless
    if Effort.BODY in efforts and hero.body is Weariness.EXHAUSTED:
        return msg("ttgc.refused.exhausted", name=hero.sheet.name)
    if Effort.MIND in efforts and hero.mind is Weariness.EXHAUSTED:
        return msg("ttgc.refused.mind_exhausted", name=hero.sheet.name)
    return None


def require_fit(play: Play, hero: Hero, *efforts: Effort) -> None:
    """For what a character chooses to do. A test that it undergoes needs no such check."""
    if reason := unfit(hero, *efforts):
        play.forbid(reason)
