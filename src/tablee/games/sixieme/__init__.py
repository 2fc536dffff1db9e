"""Sixième Monde."""

from tablee.engine.game import Game, Shelf
from tablee.games.sixieme.artefacts import NewArtefact, PassArtefact
from tablee.games.sixieme.calls import AskRoll, Call
from tablee.games.sixieme.checks import REFUSE, Check
from tablee.games.sixieme.creation import Create, NewCharacter, Place
from tablee.games.sixieme.demo import ReadyMade, demo
from tablee.games.sixieme.floor import Activate, Arrive, NewEvening, TakeFloor, Voice, welcome
from tablee.games.sixieme.foes import Foe, Lift, NewFoe
from tablee.games.sixieme.gauges import FillGauge, Gauge, NewGauge
from tablee.games.sixieme.links import on_change
from tablee.games.sixieme.pot import Pot, set_out_pot
from tablee.games.sixieme.pouvoir import Give, Grant, NamePrice
from tablee.games.sixieme.results import Commit, Forgo, Release, Result, Withdraw
from tablee.games.sixieme.settings import Rules
from tablee.games.sixieme.sheet import Artefact, Character
from tablee.games.sixieme.spending import Buy, Spend
from tablee.games.sixieme.suffering import Suffer
from tablee.games.sixieme.underway import Underway
from tablee.games.sixieme.upkeep import Amend, Erase, MoveAddon, Use, Write

GAME = Game(
    key="sixieme",
    settings=Rules,
    documents=(Character, Pot, Foe, Gauge, Artefact, Call, Result, Underway, Voice),
    actions=(
        *(NewCharacter, Create, Place, ReadyMade, Activate, Write, MoveAddon, Amend, Erase, Use),
        *(AskRoll, Check, Commit, Release, Withdraw, Spend, Suffer, Buy, Forgo),
        *(Grant, Give, NamePrice, NewArtefact, PassArtefact),
        *(NewEvening, Arrive, TakeFloor, NewGauge, FillGauge, NewFoe, Lift),
    ),
    topics=(REFUSE,),
    shelves=(Shelf.of(Rules), Shelf.of(Foe)),
    set_up=set_out_pot,
    on_arrival=welcome,
    on_change=on_change,
    demo=demo,
)
