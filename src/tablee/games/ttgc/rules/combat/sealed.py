"""Simultaneous actions, sealed until the turn ends ("Règle de répartition de tour")."""

from dataclasses import replace

from tablee.engine.model import Name
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import Conflict, TableeError
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.combat.attack import break_off, obstacles, perform, technique_of
from tablee.games.ttgc.rules.combat.fight import Fight, Fighter, Intent, edit_fighter, fight_for, fight_of, sheets_named
from tablee.games.ttgc.rules.combat.grid import distance, put, square_name, vacant
from tablee.games.ttgc.rules.combat.impact import Clash
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.settings import Addon


def _speak_and_move(play: Play, fighter: Fighter) -> None:
    sheet, heading = play.get(Character, fighter.character), fighter.heading
    edit_fighter(play, sheet.id, lambda now: now.edited(heading=None, words=""))
    if fighter.words:
        tell_about(play, sheet, Role.CHANGE, "ttgc.sealed.words", words=fighter.words)
    if heading and (seen := fight_for(play, sheet)) and vacant(seen, heading):
        put(play, sheet, heading)
        edit_fighter(play, sheet.id, lambda now: now.edited(halted=True, moved=True))
        tell_about(play, sheet, Role.CHANGE, "ttgc.grid.placed", square=square_name(heading))
    elif heading:
        tell_about(play, sheet, Role.CHANGE, "ttgc.sealed.blocked", square=square_name(heading))


def _beyond_reach(hero: Hero, fight: Fight, fighter: Fighter, intent: Intent) -> tuple[str, ...]:
    reach, origin = technique_of(hero, intent).reach, fighter.aimed_from or fighter.square
    if reach is None or not hero.on(Addon.GRID):
        return ()
    others = (each for each in fight.fighters if each.character in intent.targets and each is not fighter)
    return tuple(each.character for each in others if distance(origin, each.square) > reach)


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
    perform(play, hero, present, None, replace(clash, beyond=_beyond_reach(hero, fight, fighter, present)))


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
            _speak_and_move(play, fighter)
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
