"""Simultaneous actions, sealed until the turn ends ("Règle de répartition de tour")."""

from dataclasses import replace

from tablee.engine.maps.geometry import Square
from tablee.engine.maps.paths import Ground, Route
from tablee.engine.maps.tokens import token_of
from tablee.engine.model import Name
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import Conflict, TableeError
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.combat.attack import break_off, obstacles, perform, technique_of
from tablee.games.ttgc.rules.combat.fight import Fight, Fighter, Intent, edit_fighter, fight_for, fight_of, sheets_named
from tablee.games.ttgc.rules.combat.grid import advance, moves_left
from tablee.games.ttgc.rules.combat.impact import Clash
from tablee.games.ttgc.rules.combat.places import distance, moved_to, placed, shielded, square_name, tell_where
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.settings import Addon


def _make_move(play: Play, hero: Hero, fighter: Fighter, heading: Square) -> None:
    """Since it was sealed, its square may have been taken, or a door closed on its way."""
    sheet = hero.sheet
    route = Ground(play, sheet.id, sheet.owner, diagonals=False).route(heading) if token_of(play, sheet.id) else None
    if route is None:
        tell_where(play, sheet.id, Role.CHANGE, "ttgc.sealed.blocked", square=square_name(heading))
        return
    allowed = max(moves_left(hero, fighter.edited(halted=False)), fighter.planned)
    if advance(play, sheet.id, Route(route.squares[: allowed + 1]), Role.CHANGE).steps:
        edit_fighter(play, sheet.id, lambda now: now.edited(halted=True, moved=True))


def _speak_and_move(play: Play, hero: Hero, fighter: Fighter) -> None:
    edit_fighter(play, hero.sheet.id, lambda now: now.edited(heading=None, words=""))
    if fighter.words:
        tell_about(play, hero.sheet, Role.CHANGE, "ttgc.sealed.words", words=fighter.words)
    if fighter.heading:
        _make_move(play, hero, fighter, fighter.heading)


def _beyond_reach(play: Play, hero: Hero, fighter: Fighter, intent: Intent) -> tuple[str, ...]:
    technique, token = technique_of(hero, intent), placed(play, fighter.character)
    if not (token and hero.on(Addon.GRID)) or (technique.reach is None and not technique.hostile):
        return ()
    origin = moved_to(token, fighter.aimed_from)
    others = filter(None, (placed(play, id) for id in intent.targets if id != fighter.character))
    return tuple(
        each.character
        for each in others
        if (technique.reach is not None and distance(origin, each) > technique.reach) or shielded(play, origin, each)
    )


def _strike(play: Play, fight: Fight, fighter: Fighter, intent: Intent, clash: Clash) -> None:
    """Since it was sealed, its skill may have been erased, its PM spent or its targets taken away."""
    hero = hero_of(play, fighter.character)
    gone = {each.character for each in fight.fighters if each.left}
    present = intent.edited(
        targets=tuple(each.id for each in sheets_named(play, intent.targets) if each.id not in gone)
    )
    try:
        obstacle = next(obstacles(hero, technique_of(hero, present)), None)
    except TableeError as unknown:
        obstacle = unknown.message
    if obstacle or (intent.targets and not present.targets):
        tell_about(play, hero.sheet, Role.CHANGE, "ttgc.sealed.dropped")
        if obstacle:
            confide(play, hero.sheet, Role.CHANGE, "ttgc.sealed.because", why=obstacle)
        return
    perform(play, hero, present, None, replace(clash, beyond=_beyond_reach(play, hero, fighter, present)))


def unseal(play: Play, seen: Fight) -> None:
    """Moves come first, so an attack on someone who moved misses. Nobody defends against a rival.

    Each attack stays sealed until it is over, so that closing one's question loses none of the others.
    """
    rivals = tuple(slot.character for slot in seen.now)
    for fighter in (each for each in seen.fighters if each.declared):
        hero = hero_of(play, fighter.character)
        if hero.helpless:
            edit_fighter(play, fighter.character, Fighter.unsealed)
            tell_about(play, hero.sheet, Role.CHANGE, "ttgc.sealed.dropped")
        else:
            _speak_and_move(play, hero, fighter)
    fight = play.get(Fight, "fight")
    clash = Clash(rivals, tuple(each.character for each in fight.fighters if each.moved))
    for fighter in fight.fighters:
        if fighter.intent and fighter.character in rivals:
            _strike(play, fight, fighter, fighter.intent, clash)
            edit_fighter(play, fighter.character, Fighter.unsealed)


def drop_sealed_attack(play: Play) -> None:
    """The one that was being resolved when its question was closed."""
    fight = fight_of(play)
    for fighter in fight.fighters if fight else ():
        if fighter.intent:
            edit_fighter(play, fighter.character, Fighter.unsealed)
            break_off(play, hero_of(play, fighter.character), fighter.intent)
            return


class Declare(CombatDeed):
    """In a simultaneous turn, seal an action that is neither an attack nor a move."""

    action = "ttgc.declare"

    words: Name

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        fight = fight_for(play, sheet)
        if not (fight and fight.simultaneous and fight.playing(sheet.id)):
            raise Conflict("ttgc.refused.not_turn", name=sheet.name)
        if hero.helpless:
            play.forbid(hero.helpless)
        edit_fighter(play, sheet.id, lambda now: now.edited(words=self.words))
        tell_about(play, sheet, Role.TITLE, "ttgc.sealed.title")
