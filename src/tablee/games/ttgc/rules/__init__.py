"""The Tale of Great Cosmos, editions 3 and 4."""

from tablee.engine.asking import ASKING_KINDS, CloseCall
from tablee.engine.game import Game, Shelf
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.adjustments import Adjust, Affiliate, Reset
from tablee.games.ttgc.rules.character.creation import NewCharacter
from tablee.games.ttgc.rules.character.draft import Draft
from tablee.games.ttgc.rules.character.drafting import Approve, FillDraft, RollDraft, StartDraft
from tablee.games.ttgc.rules.character.levels import Advance, GrantLevel
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.skills import Bless, Learn, WriteTechnique
from tablee.games.ttgc.rules.character.table_content import KINDS, Affiliation, Calling, Gene, Race, Skill, Talent
from tablee.games.ttgc.rules.combat.attack import Use
from tablee.games.ttgc.rules.combat.board import Arrange, Board
from tablee.games.ttgc.rules.combat.defence import DEFEND
from tablee.games.ttgc.rules.combat.fight import Fight
from tablee.games.ttgc.rules.combat.grid import Move, OnTheGrid, Sprint
from tablee.games.ttgc.rules.combat.harm import Harm
from tablee.games.ttgc.rules.combat.old_board import Ground, catch_up, is_outdated
from tablee.games.ttgc.rules.combat.rounds import AddFoes, EndFight, LeaveFight, NextTurn, StartFight
from tablee.games.ttgc.rules.combat.sealed import Declare
from tablee.games.ttgc.rules.combat.surges import ChangePosture, SpendPoint
from tablee.games.ttgc.rules.combat.tactics import TtgcTactics
from tablee.games.ttgc.rules.demo import demo
from tablee.games.ttgc.rules.endurance.concentration import Concentrate
from tablee.games.ttgc.rules.endurance.days import Clock, NextDay, PassTime
from tablee.games.ttgc.rules.endurance.potions import Drink
from tablee.games.ttgc.rules.endurance.rest import Recover
from tablee.games.ttgc.rules.equipment.inventory import GiveItem, Pay, SetContainer, SplitLoot, TakeItem
from tablee.games.ttgc.rules.equipment.library_items import LibraryItem, Loot
from tablee.games.ttgc.rules.equipment.rummage import Rummage
from tablee.games.ttgc.rules.foe_rows import FOE_ROWS
from tablee.games.ttgc.rules.genetics.genes import ActivateGene
from tablee.games.ttgc.rules.genetics.mutations import Expose, Therapy
from tablee.games.ttgc.rules.on_change import follow_links
from tablee.games.ttgc.rules.preparation import AddSample, Define, SetRules, shelf_of
from tablee.games.ttgc.rules.rolls.asked import AskedCheck, AskForCheck
from tablee.games.ttgc.rules.rolls.aura import UseAura
from tablee.games.ttgc.rules.rolls.checks import Check
from tablee.games.ttgc.rules.rolls.intuition import Intuit
from tablee.games.ttgc.rules.rolls.karma import ShiftKarma
from tablee.games.ttgc.rules.rolls.luck import MeetDestiny, SetGoal, TemptLuck
from tablee.games.ttgc.rules.rolls.piloting import Crew, Pilot
from tablee.games.ttgc.rules.scenes import Encounter, Encounters
from tablee.games.ttgc.rules.settings import Rules


def _set_up(play: Play) -> None:
    play.add(Clock())
    play.add(Crew())


GAME = Game(
    key="ttgc",
    settings=Rules,
    documents=(
        *(Character, Draft, Fight, Board, Ground, Encounter, Clock, Crew),
        *(Race, Calling, Talent, Affiliation, Gene, Skill, LibraryItem),
        *ASKING_KINDS,
    ),
    actions=(
        *(SetRules, Define, AddSample),
        *(NewCharacter, StartDraft, RollDraft, FillDraft, Approve, GrantLevel, Advance),
        *(Check, ShiftKarma, Intuit, TemptLuck, SetGoal, MeetDestiny, Pilot, UseAura),
        *(AskForCheck, AskedCheck, CloseCall),
        *(StartFight, AddFoes, LeaveFight, NextTurn, EndFight, Declare, Move, Sprint, Arrange),
        *(Use, Harm, ChangePosture, SpendPoint, Concentrate),
        *(Recover, PassTime, NextDay, Adjust, Affiliate, Reset),
        *(TakeItem, GiveItem, Rummage, SetContainer, Drink, Pay, SplitLoot),
        *(WriteTechnique, Learn, Bless, ActivateGene, Expose, Therapy),
    ),
    foe_rows=FOE_ROWS,
    demo=demo,
    topics=(DEFEND,),
    shelves=(*map(shelf_of, KINDS), Shelf.of(LibraryItem)),
    tactics=TtgcTactics,
    loot=Loot(),
    on_map=OnTheGrid(),
    staging=Encounters(),
    is_outdated=is_outdated,
    catch_up=catch_up,
    set_up=_set_up,
    on_change=follow_links,
    asked_aloud=frozenset({"ttgc.ask.defend"}),
)
