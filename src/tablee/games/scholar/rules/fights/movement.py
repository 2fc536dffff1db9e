"""Covering ground on foot, and the distances that it changes ("Le déplacement", "La charge")."""

from tablee.engine.maps import moving
from tablee.engine.maps.documents import Map
from tablee.engine.maps.paths import Route
from tablee.engine.modifiers import Modifier, applicable, settle
from tablee.engine.notes import Note, Part, Role, Spot, total
from tablee.engine.play import Finder, Play
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.battle_map import CONTACT, WHOLLY, Footing, apart, in_metres, on_battle_map
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.fights.situation import Conditions, line_to
from tablee.games.scholar.rules.units import decimal
from tablee.games.scholar.rules.witnesses import seeing_all
from tablee.locales import msg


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
    play.say(
        Note(
            said,
            audience=mover.audience,
            dice=faces,
            parts=(Part(msg("scholar.move.base"), base), *parts),
            spot=Spot.THROW if faces else None,
        )
    )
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


def field_of(table: Finder, character: Character, fight: Fight | None) -> Map | None:
    """The map on which their moves are made. In a chase it is the track that counts."""
    placed = None if fight and fight.carrier(character.id) else on_battle_map(table, character.id)
    return placed[1] if placed else None


def ground_left(character: Character, map: Map, pace: Pace = Pace.NORMAL) -> float:
    """The metres left to them this tour. A walk, however slow, gets to the next square."""
    base = walk(character.base_move, at_most(character, pace))
    whole = (base and max(base, map.scale)) + character.stance.gained
    return max(0, round(whole - character.stance.covered, 3))


def speed_up(play: Play, mover: Character, pace: Pace, fight: Fight | None) -> float:
    """Roll a move, and give the ground that it can cover. On a map, the dice add to what is left of the tour's."""
    metres, map = run(play, mover, pace), field_of(play, mover, fight)
    if not (fight and map):
        return metres
    if pace.dice:
        mover = play.change(mover, lambda now: now.posed(gained=now.stance.gained + int(metres) - now.base_move))[1]
    return ground_left(mover, map, pace)


def follow_route(play: Play, mover: Character, map: Map, route: Route, metres: float, fight: Fight | None) -> Route:
    """As far as those metres go. Only those who see both ends are told, so nobody learns where it came from or went."""
    squares = route.squares
    while in_metres(Route(squares).length, map) > metres + 0.001:
        squares = squares[:-1]
    if len(squares) == 1:
        return Route(squares)
    before = play.get(Character, mover.id)
    walked = moving.walk(play, mover.id, Route(squares))
    gone = in_metres(walked.length, map)
    if fight:
        play.change(mover, lambda now: now.posed(covered=now.stance.covered + gone))
    said = msg("scholar.map.walks", name=mover.name, metres=decimal(gone))
    play.say(Note(said, Role.CHANGE, audience=seeing_all(before, play.get(Character, mover.id))))
    return walked


def locked_with(table: Finder, character: Character, fight: Fight | None) -> list[str]:
    """From "Quitter le combat": those of the other side who stand on the next squares, with no wall between."""
    me = fight.fighter(character.id) if fight else None
    if not (fight and me) or character.stance.disengaged:
        return []
    others = (
        (each.character, apart(table, character.id, each.character)) for each in fight.fighters if each.foe != me.foe
    )
    return [id for id, between in others if between and not between.to_contact and between.screened < WHOLLY]


def melee_foes(table: Finder, character: Character, fight: Fight | None) -> list[Character]:
    """Those of them who are up, and in sight."""
    foes = (table.find(Character, id) for id in locked_with(table, character, fight))
    return [foe for foe in foes if foe and foe.up and foe.known_to(character.owner)]


def require_room_to_move(play: Play, character: Character, fight: Fight | None) -> None:
    if foes := melee_foes(play, character, fight):
        play.forbid(msg("scholar.map.in_melee", name=character.name, foes=tuple(foe.name for foe in foes)))


def require_legs(play: Play, character: Character, pace: Pace) -> None:
    for effect in character.active:
        if pace.degree > effect.rule.fastest.degree:
            play.forbid(msg("scholar.move.hampered", name=character.name, effect=effect.label))


def distance_to(table: Finder, character: Character, other: str, fight: Fight | None) -> int | None:
    return line_to(table, character, other, character.size, fight, Conditions()).distance


def set_apart(play: Play, one: Character, other: Character, metres: int) -> None:
    """Both remember it, and nothing stands between two who are in contact. A sheet never names someone unseen."""
    cover = Cover.NONE if metres <= CONTACT else None

    def note(sheet: Character, seen: Character) -> None:
        if seen.known_to(sheet.owner):
            play.change(sheet, lambda now: now.edited(stance=now.stance.noting(seen.id, metres, cover)))

    note(one, other)
    note(other, one)


def step(play: Play, mover: Character, target: Character, fight: Fight | None, metres: float) -> None:
    """Towards the target, or away if negative. Off a map, those of its side who stood as far off stand with it."""
    line, map = line_to(play, mover, target.id, mover.size, fight, Conditions()), field_of(play, mover, fight)
    if line.mapped and map:
        footing = Footing(play, mover.id, play.seat)
        if route := footing.away_from(target.id, -metres) if metres < 0 else footing.into_contact(target.id):
            follow_route(play, mover, map, route, abs(metres), fight)
        return
    start = line.distance
    if start is None:
        return
    left = max(CONTACT, start - int(metres))
    group = [target]
    if fight and (them := fight.fighter(target.id)):
        side = {each.character for each in fight.fighters if each.foe == them.foe} - {mover.id, target.id}
        allies = (each for each in play.all(Character) if each.id in side)
        group += (each for each in allies if distance_to(play, mover, each.id, fight) == start)
    for each in group:
        set_apart(play, mover, each, left)
    said = msg("scholar.move.now_at", name=mover.name, target=target.name, metres=left)
    play.say(Note(said, Role.CHANGE, audience=seeing_all(mover, target)))
