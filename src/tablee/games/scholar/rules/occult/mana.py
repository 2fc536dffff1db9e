"""Pools of points, and paying for a spell ("Points de Magie")."""

from tablee.engine.notes import change_note
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.scholar.rules.character.sheet import Character
from tablee.locales import msg


def shift_pool(play: Play, character: Character, pool: str, points: int) -> None:
    before, after = play.change(
        character, lambda now: now.edited(pools=now.pools.edited(**{pool: max(0, getattr(now.pools, pool) + points)}))
    )
    what = msg("scholar.value_of", what=msg(f"scholar.field.{pool}"), name=character.name)
    play.say(change_note(what, getattr(before.pools, pool), getattr(after.pools, pool), character.audience))


def pools_for(character: Character, spell: str) -> tuple[str, ...]:
    """Implants run on Énergie, which no other domain can use."""
    domain = character.domain_for(spell)
    return ("energy",) if domain and domain.gimmick == "implants" else ("magic", "stolen")


def can_pay(character: Character, spell: str) -> bool:
    """NPCs have no points to count."""
    return character.npc or bool(
        character.willpower or any(getattr(character.pools, pool) for pool in pools_for(character, spell))
    )


def paid(character: Character, spell: str, *, will_first: bool = False) -> Character:
    pool = next((pool for pool in pools_for(character, spell) if getattr(character.pools, pool)), None)
    if character.willpower and (will_first or pool is None):
        return character.edited(willpower=character.willpower - 1)
    if pool is None:
        raise Conflict("scholar.no_willpower")
    return character.edited(pools=character.pools.edited(**{pool: getattr(character.pools, pool) - 1}))


def pay(play: Play, character: Character, spell: str, *, will_first: bool = False) -> None:
    """Every spell in the book costs one point at a time."""
    if character.npc:
        return
    before, after = play.change(character, lambda now: paid(now, spell, will_first=will_first))
    was, now = ({"willpower": sheet.willpower, **dict(sheet.pools)} for sheet in (before, after))
    for pool in (pool for pool in was if was[pool] != now[pool]):
        what = msg("scholar.value_of", what=msg(f"scholar.field.{pool}"), name=character.name)
        play.say(change_note(what, was[pool], now[pool], character.audience))
