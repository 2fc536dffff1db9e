"""The starter adventure's first gunfight, under way."""

from tablee.engine.maps import moving
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import open_scene_id
from tablee.games.scholar.rules.calendar.clock import Clock
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fight, Fighter
from tablee.games.scholar.rules.rolls.contests import Task, Undertaking
from tablee.games.scholar.rules.staging import ScenePlan
from tablee.games.scholar.rules.travel.vehicles import Vehicle, garage
from tablee.games.scholar.rules.units import HOUR
from tablee.locales import Language, msg, translate

HERO_ROLLS, THUGS_ROLL = (17, 15, 9), 12
SQUARES = ((3, 5), (3, 6), (3, 4))
"""Where the party has got to."""


def demo(play: Play, language: Language) -> None:
    plan = ScenePlan.of(play, open_scene_id(play))
    heroes = [sheet for sheet in play.all(Character) if not sheet.npc]
    thugs = [sheet for sheet in play.all(Character) if sheet.npc and not sheet.hidden]
    for hero, square in zip(heroes, SQUARES, strict=True):
        moving.put(play, hero.id, shown_maps(play)[0], square)
    # Its origin makes it the one that the next scene's chase brings out.
    gaspard = heroes[1]
    holding, sample, car = next(garage(gaspard))
    name = translate(msg("scholar.demo.voiture"), language)
    play.add(Vehicle(name=name, origin=(gaspard.id, holding.id, sample), **dict(car)))
    play.add(Task(name=plan.task_name, **{name: getattr(plan, name) for name in Undertaking.model_fields}))
    play.change(Clock(), lambda clock: clock.edited(seconds=23 * HOUR))
    fighters = [Fighter(character=hero.id, roll=roll) for hero, roll in zip(heroes, HERO_ROLLS, strict=True)]
    fighters += (Fighter(character=thug.id, roll=THUGS_ROLL, foe=True, squad="thugs") for thug in thugs)
    play.add(Fight(fighters=tuple(fighters), current=heroes[0].id, distance=plan.distance, cover=plan.cover))
    tell(play, Role.TITLE, "scholar.turn.starts")
    give_verdict(play, msg("scholar.turn.of", name=heroes[0].name))
