"""The Tale of Great Cosmos, editions 3 and 4."""

from tablee.engine.game import Game
from tablee.engine.play import Play
from tablee.games.ttgc.attack import Use
from tablee.games.ttgc.aura import UseAura
from tablee.games.ttgc.checks import Check
from tablee.games.ttgc.concentration import Concentrate
from tablee.games.ttgc.creation import NewCharacter
from tablee.games.ttgc.days import Clock, NextDay, PassTime
from tablee.games.ttgc.defence import DEFEND
from tablee.games.ttgc.demo import demo
from tablee.games.ttgc.draft import Draft
from tablee.games.ttgc.drafting import Approve, FillDraft, RollDraft, StartDraft
from tablee.games.ttgc.fight import Fight
from tablee.games.ttgc.gauges import Adjust, Affiliate, Reset
from tablee.games.ttgc.genes import ActivateGene
from tablee.games.ttgc.grid import Arrange, Ground, Move, Sprint
from tablee.games.ttgc.harm import Harm
from tablee.games.ttgc.intuition import Intuit
from tablee.games.ttgc.inventory import GiveItem, Pay, SetContainer, SplitLoot, TakeItem
from tablee.games.ttgc.karma import ShiftKarma
from tablee.games.ttgc.levels import Advance, GrantLevel
from tablee.games.ttgc.links import follow_links
from tablee.games.ttgc.lore import KINDS, Affiliation, Calling, Gene, Race, Skill, Talent
from tablee.games.ttgc.luck import MeetDestiny, SetGoal, TemptLuck
from tablee.games.ttgc.mutations import Expose, Therapy
from tablee.games.ttgc.piloting import Crew, Pilot
from tablee.games.ttgc.potions import Drink
from tablee.games.ttgc.preparation import AddSample, Define, SetRules, shelf_of
from tablee.games.ttgc.rest import Recover
from tablee.games.ttgc.rounds import AddFoes, EndFight, LeaveFight, NextTurn, StartFight
from tablee.games.ttgc.rummage import Rummage
from tablee.games.ttgc.sealed import Declare
from tablee.games.ttgc.settings import Rules
from tablee.games.ttgc.sheet import Character
from tablee.games.ttgc.skills import Bless, Learn, WriteTechnique
from tablee.games.ttgc.surges import ChangePosture, SpendPoint
from tablee.games.ttgc.tactics import TtgcTactics


def _set_up(play: Play) -> None:
    play.add(Clock())
    play.add(Crew())


GAME = Game(
    key="ttgc",
    settings=Rules,
    documents=(Character, Draft, Fight, Ground, Clock, Crew, Race, Calling, Talent, Affiliation, Gene, Skill),
    actions=(
        *(SetRules, Define, AddSample),
        *(NewCharacter, StartDraft, RollDraft, FillDraft, Approve, GrantLevel, Advance),
        *(Check, ShiftKarma, Intuit, TemptLuck, SetGoal, MeetDestiny, Pilot, UseAura),
        *(StartFight, AddFoes, LeaveFight, NextTurn, EndFight, Declare, Move, Sprint, Arrange),
        *(Use, Harm, ChangePosture, SpendPoint, Concentrate),
        *(Recover, PassTime, NextDay, Adjust, Affiliate, Reset),
        *(TakeItem, GiveItem, Rummage, SetContainer, Drink, Pay, SplitLoot),
        *(WriteTechnique, Learn, Bless, ActivateGene, Expose, Therapy),
    ),
    demo=demo,
    topics=(DEFEND,),
    shelves=tuple(map(shelf_of, KINDS)),
    tactics=TtgcTactics,
    set_up=_set_up,
    on_change=follow_links,
)
