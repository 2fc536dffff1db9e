"""Scholar System 1.2."""

from tablee.engine.asking import ASKING_KINDS, CloseCall
from tablee.engine.game import Game
from tablee.engine.play import Play
from tablee.games.scholar.rules.calendar.clock import KEEP_UP, Clock, EndEffect, EndScene, PassTime
from tablee.games.scholar.rules.calendar.occupations import CatchUp
from tablee.games.scholar.rules.character.creation import Create, Draft, SaveDraft
from tablee.games.scholar.rules.character.experience import Award, NewScenario
from tablee.games.scholar.rules.character.foes import AddFoes, Shelve
from tablee.games.scholar.rules.character.gimmick_actions import CallFavour, Drain, Recognise, UseGimmick
from tablee.games.scholar.rules.character.gimmick_gear import Customise
from tablee.games.scholar.rules.character.learning import Improve, Retrain
from tablee.games.scholar.rules.character.paper_sheet import NewCharacter
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.first_release import Bestiary, Workshop, is_outdated, spread_lists
from tablee.games.scholar.rules.custom.things import THINGS
from tablee.games.scholar.rules.custom.workshop import Invent, welcome
from tablee.games.scholar.rules.demo import demo
from tablee.games.scholar.rules.equipment.gear import LightLamp, Refill, SetTrap, Smuggle, Wiretap
from tablee.games.scholar.rules.equipment.loot import ScholarLoot
from tablee.games.scholar.rules.equipment.sales import Sell
from tablee.games.scholar.rules.equipment.trade import Buy, FinishOutfitting, FitShip, Pay
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.games.scholar.rules.fights.battle_map import Shelter
from tablee.games.scholar.rules.fights.combat import DEFEND
from tablee.games.scholar.rules.fights.manoeuvres import Aim, Disengage, Move, Reload, Repair
from tablee.games.scholar.rules.fights.on_map import ScholarOnMap, SetCover
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.fights.tactics import ScholarTactics
from tablee.games.scholar.rules.fights.turns import Arrange, Declare, EndFight, LeaveFight, NextTurn, StartFight, StepIn
from tablee.games.scholar.rules.fights.volleys import Volley
from tablee.games.scholar.rules.foe_rows import FOE_ROWS
from tablee.games.scholar.rules.health.effort import Effort
from tablee.games.scholar.rules.health.hazards import Hazard
from tablee.games.scholar.rules.health.healing import Treat
from tablee.games.scholar.rules.health.wounds import STAY_CONSCIOUS
from tablee.games.scholar.rules.occult.casting import Cast
from tablee.games.scholar.rules.occult.spells import Casting
from tablee.games.scholar.rules.on_change import on_change
from tablee.games.scholar.rules.pack import SHELVES
from tablee.games.scholar.rules.rolls.asked import AskedCheck, AskForCheck
from tablee.games.scholar.rules.rolls.checks import REROLL_FAILURE, REROLL_SUCCESS, Check
from tablee.games.scholar.rules.rolls.contests import GroupTest, Oppose, StartTask, Task, Work
from tablee.games.scholar.rules.rolls.sanity import Horror
from tablee.games.scholar.rules.settings import ApplyPreset, Rules
from tablee.games.scholar.rules.staging import ScenePlan, ScholarStaging
from tablee.games.scholar.rules.travel.chase_start import StartChase
from tablee.games.scholar.rules.travel.chases import Drive, Ram
from tablee.games.scholar.rules.travel.mounts import CallMount
from tablee.games.scholar.rules.travel.vehicles import AddVehicle, Vehicle

__all__ = ["GAME", "Attack", "Character", "Check", "NewCharacter", "Rules"]


def _set_up(play: Play) -> None:
    play.add(Clock())


GAME = Game(
    key="scholar",
    settings=Rules,
    documents=(
        *(Character, Draft, Clock, Fight, Task, Vehicle, Casting, Shelter, ScenePlan),
        *THINGS.values(),
        *ASKING_KINDS,
        *(Workshop, Bestiary),
    ),
    actions=(
        *(NewCharacter, SaveDraft, Create, AddFoes, Shelve, Invent, ApplyPreset),
        *(Check, Oppose, GroupTest, StartTask, Work, AskForCheck, AskedCheck, CloseCall),
        *(StartFight, NextTurn, StepIn, Declare, Arrange, LeaveFight, EndFight),
        *(Attack, Volley, Aim, Reload, Repair, Move, Disengage, SetCover),
        *(AddVehicle, StartChase, Drive, Ram),
        *(Hazard, Effort, Treat, Horror, PassTime, CatchUp, EndScene, EndEffect),
        *(Cast, UseGimmick, Recognise, CallFavour, Drain, Customise),
        *(CallMount, SetTrap, LightLamp, Refill, Smuggle, Wiretap),
        *(Award, Improve, NewScenario, Retrain, Buy, Sell, FitShip, Pay, FinishOutfitting),
    ),
    topics=(REROLL_FAILURE, REROLL_SUCCESS, DEFEND, STAY_CONSCIOUS, KEEP_UP),
    shelves=SHELVES,
    tactics=ScholarTactics,
    on_map=ScholarOnMap(),
    loot=ScholarLoot(),
    staging=ScholarStaging(),
    is_outdated=is_outdated,
    catch_up=spread_lists,
    set_up=_set_up,
    on_change=on_change,
    on_import=welcome,
    foe_rows=FOE_ROWS,
    demo=demo,
    asked_aloud=frozenset({"scholar.defence.prompt", "scholar.reroll.prompt", "scholar.wound.prompt"}),
)
