"""Sixième Monde."""

from tablee.engine.asking import ASKING_KINDS
from tablee.engine.game import Game, Shelf
from tablee.games.sixieme.rules.character.artefacts import NewArtefact, PassArtefact
from tablee.games.sixieme.rules.character.creation import Create, NewCharacter, Place
from tablee.games.sixieme.rules.character.items import Item, NewItem, SixiemeLoot
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.character.sheet_actions import Amend, Erase, MoveAddon, Use, Write
from tablee.games.sixieme.rules.demo import ReadyMade, demo
from tablee.games.sixieme.rules.foe_rows import FOE_ROWS
from tablee.games.sixieme.rules.on_change import on_change
from tablee.games.sixieme.rules.outcomes.pouvoir import Give, Grant, NamePrice
from tablee.games.sixieme.rules.outcomes.spending import Buy, Spend
from tablee.games.sixieme.rules.outcomes.suffering import Suffer
from tablee.games.sixieme.rules.rolls.calls import AskRoll, Call, CloseRequest
from tablee.games.sixieme.rules.rolls.checks import REFUSE, Check
from tablee.games.sixieme.rules.rolls.pot import Pot, set_out_pot
from tablee.games.sixieme.rules.rolls.results import Commit, Forgo, Release, Result, Withdraw
from tablee.games.sixieme.rules.rolls.underway import Underway
from tablee.games.sixieme.rules.scene.floor import Activate, Arrive, NewEvening, TakeFloor, Voice, welcome
from tablee.games.sixieme.rules.scene.foes import FOES, Foe, Lift, NewFoe
from tablee.games.sixieme.rules.scene.gauges import FillGauge, Gauge, NewGauge
from tablee.games.sixieme.rules.scene.staging import PlanGauge, PlanRoll, SceneStakes, SetOut, SixiemeStaging
from tablee.games.sixieme.rules.settings import Rules

GAME = Game(
    key="sixieme",
    settings=Rules,
    documents=(Character, Pot, Foe, Gauge, Artefact, Call, Result, Underway, Voice, Item, SceneStakes, *ASKING_KINDS),
    actions=(
        *(NewCharacter, Create, Place, ReadyMade, Activate, Write, MoveAddon, Amend, Erase, Use),
        *(AskRoll, CloseRequest, Check, Commit, Release, Withdraw, Spend, Suffer, Buy, Forgo),
        *(Grant, Give, NamePrice, NewArtefact, PassArtefact),
        *(NewEvening, Arrive, TakeFloor, NewGauge, FillGauge, NewFoe, Lift),
        *(NewItem, PlanGauge, PlanRoll, SetOut),
    ),
    topics=(REFUSE,),
    shelves=(Shelf.of(Rules), FOES, Shelf.of(Item)),
    staging=SixiemeStaging(),
    loot=SixiemeLoot(),
    set_up=set_out_pot,
    on_arrival=welcome,
    on_change=on_change,
    foe_rows=FOE_ROWS,
    demo=demo,
    asked_aloud=frozenset(
        {"sixieme.refuse.prompt", "sixieme.draw.prompt", "sixieme.floor.prompt", "sixieme.floor.must_pass"}
    ),
)
