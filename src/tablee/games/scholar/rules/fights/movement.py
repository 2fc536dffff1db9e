"""Covering ground on foot, and the distances that it changes ("Le déplacement", "La charge")."""

from tablee.engine.modifiers import Modifier, applicable, settle
from tablee.engine.notes import Note, Part, Role, total
from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.fights.situation import Conditions, line_to
from tablee.locales import msg

CONTACT = 1
"""The metres between two people in melee."""


def run_dice(runner: Character, count: int) -> list[Modifier]:
    """Rapide adds its die to each speed die."""
    quick = [Modifier(gift.label, die=gift.die) for gift in runner.gimmicks if gift.gimmick == "rapide" and gift.level]
    return [Modifier(msg("scholar.die.speed"), die=runner.speed_die), *quick] * count


def walk(base: int, pace: Pace) -> float:
    """The ground covered without the speed dice."""
    return base * min(1, pace.degree / Pace.NORMAL.degree)


def cover_ground(play: Play, mover: Character, base: int, pace: Pace, dice: list[Modifier]) -> float:
    if not pace.dice:
        return walk(base, pace)
    parts, faces = settle(play, applicable(dice, ()), mover.owner)
    metres = base + max(0, total(parts))
    said = msg("scholar.move.metres", metres=metres)
    play.say(Note(said, audience=mover.audience, dice=faces, parts=(Part(msg("scholar.move.base"), base), *parts)))
    return metres


def run(play: Play, mover: Character, pace: Pace) -> float:
    return cover_ground(play, mover, mover.base_move, pace, run_dice(mover, pace.dice))


def at_most(character: Character, pace: Pace) -> Pace:
    """That pace, or the fastest that its legs allow."""
    return min((pace, *(effect.rule.fastest for effect in character.active)), key=lambda each: each.degree)


def may_move(character: Character, fight: Fight | None) -> bool:
    """Once a tour; in a chase, only by a roll of Contrôle."""
    return not (character.stance.moved or (fight and fight.carrier(character.id)))


def walk_left(character: Character, fight: Fight | None) -> float:
    """The ground that it can still cover this tour for free."""
    return walk(character.base_move, at_most(character, Pace.NORMAL)) if may_move(character, fight) else 0


def require_legs(play: Play, character: Character, pace: Pace) -> None:
    for effect in character.active:
        if pace.degree > effect.rule.fastest.degree:
            play.forbid(msg("scholar.move.hampered", name=character.name, effect=effect.label))


def distance_to(character: Character, other: str, fight: Fight | None) -> int | None:
    return line_to(character, other, character.size, fight, Conditions()).distance


def set_apart(play: Play, one: Character, other: Character, metres: int) -> None:
    """Both remember it, and nothing stands between two who are in contact. A sheet never names someone hidden."""
    cover = Cover.NONE if metres <= CONTACT else None

    def note(sheet: Character, seen: Character) -> None:
        if not seen.hidden:
            play.change(sheet, lambda now: now.edited(stance=now.stance.noting(seen.id, metres, cover)))

    note(one, other)
    note(other, one)


def step(play: Play, mover: Character, target: Character, fight: Fight | None, metres: int) -> None:
    """Towards the target, or away if negative. Those of its side who stood as far off stand with it."""
    start = distance_to(mover, target.id, fight)
    if start is None:
        return
    left = max(CONTACT, start - metres)
    group = [target]
    if fight and (them := fight.fighter(target.id)):
        side = {each.character for each in fight.fighters if each.foe == them.foe} - {mover.id, target.id}
        group += (
            each for each in play.all(Character) if each.id in side and distance_to(mover, each.id, fight) == start
        )
    for each in group:
        set_apart(play, mover, each, left)
    said = msg("scholar.move.now_at", name=mover.name, target=target.name, metres=left)
    play.say(Note(said, Role.CHANGE, audience=mover.witnesses or target.witnesses))
