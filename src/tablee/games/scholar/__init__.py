"""Scholar System 1.2."""

from tablee.engine.game import Game
from tablee.engine.play import Play
from tablee.games.scholar.assets import Customise
from tablee.games.scholar.attacks import Attack
from tablee.games.scholar.changes import on_change
from tablee.games.scholar.chases import Drive, Ram, StartChase
from tablee.games.scholar.checks import REROLL_FAILURE, REROLL_SUCCESS, Check
from tablee.games.scholar.clock import KEEP_UP, Clock, EndEffect, EndScene, PassTime
from tablee.games.scholar.combat import DEFEND
from tablee.games.scholar.contests import GroupTest, Oppose, StartTask, Task, Work
from tablee.games.scholar.creation import Create, Draft, SaveDraft
from tablee.games.scholar.demo import demo
from tablee.games.scholar.effort import Effort
from tablee.games.scholar.experience import Award, NewScenario
from tablee.games.scholar.foes import AddFoes, Bestiary, Shelve
from tablee.games.scholar.gear import LightLamp, Refill, SetTrap, Smuggle, Wiretap
from tablee.games.scholar.gifts import CallFavour, Drain, Recognise, UseGimmick
from tablee.games.scholar.hazards import Hazard
from tablee.games.scholar.healing import Treat
from tablee.games.scholar.inventions import Workshop
from tablee.games.scholar.learning import Improve, Retrain
from tablee.games.scholar.magic import Cast
from tablee.games.scholar.manoeuvres import Aim, Disengage, Move, Reload, Repair
from tablee.games.scholar.mounts import CallMount
from tablee.games.scholar.occupations import CatchUp
from tablee.games.scholar.order import Fight
from tablee.games.scholar.paper import NewCharacter
from tablee.games.scholar.sales import Sell
from tablee.games.scholar.sanity import Horror
from tablee.games.scholar.settings import ApplyPreset, Rules
from tablee.games.scholar.sheet import Character
from tablee.games.scholar.shelves import SHELVES
from tablee.games.scholar.spells import Casting
from tablee.games.scholar.tactics import ScholarTactics
from tablee.games.scholar.trade import Buy, FinishOutfitting, FitShip, Pay
from tablee.games.scholar.turns import Arrange, Declare, EndFight, LeaveFight, NextTurn, StartFight, StepIn
from tablee.games.scholar.vehicles import AddVehicle, Vehicle
from tablee.games.scholar.volleys import Volley
from tablee.games.scholar.workshop import Invent, welcome
from tablee.games.scholar.wounds import STAY_CONSCIOUS

__all__ = ["GAME", "Attack", "Character", "Check", "NewCharacter", "Rules"]


def _set_up(play: Play) -> None:
    play.add(Clock())


GAME = Game(
    key="scholar",
    settings=Rules,
    documents=(Character, Draft, Clock, Fight, Task, Vehicle, Workshop, Bestiary, Casting),
    actions=(
        *(NewCharacter, SaveDraft, Create, AddFoes, Shelve, Invent, ApplyPreset),
        *(Check, Oppose, GroupTest, StartTask, Work),
        *(StartFight, NextTurn, StepIn, Declare, Arrange, LeaveFight, EndFight),
        *(Attack, Volley, Aim, Reload, Repair, Move, Disengage),
        *(AddVehicle, StartChase, Drive, Ram),
        *(Hazard, Effort, Treat, Horror, PassTime, CatchUp, EndScene, EndEffect),
        *(Cast, UseGimmick, Recognise, CallFavour, Drain, Customise),
        *(CallMount, SetTrap, LightLamp, Refill, Smuggle, Wiretap),
        *(Award, Improve, NewScenario, Retrain, Buy, Sell, FitShip, Pay, FinishOutfitting),
    ),
    topics=(REROLL_FAILURE, REROLL_SUCCESS, DEFEND, STAY_CONSCIOUS, KEEP_UP),
    shelves=SHELVES,
    tactics=ScholarTactics,
    set_up=_set_up,
    on_change=on_change,
    on_import=welcome,
    demo=demo,
)
