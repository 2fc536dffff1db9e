"""Edition 3's jet de chance and Destin."""

from tablee.engine.actions import Action, Outcome, Rolling
from tablee.engine.documents import GM
from tablee.engine.model import Line, Term
from tablee.engine.narration import give_verdict, tell, tell_about
from tablee.engine.notes import Note, Role, Spot, Tone, shown
from tablee.engine.play import Option, Play, Question
from tablee.games.ttgc.rules.character.hero import hero_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Cause, Omen, Opening
from tablee.games.ttgc.rules.combat.fight import fight_for, lose_action
from tablee.games.ttgc.rules.combat.places import swap
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.deeds import Deed, RolledDeed
from tablee.games.ttgc.rules.endurance.fitness import require_fit
from tablee.games.ttgc.rules.prompts import choose, throw
from tablee.games.ttgc.rules.rolls.karma import shift_karma
from tablee.games.ttgc.rules.settings import Addon, require, rules_of
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import msg

GOOD_DIE = (Omen.NOTHING, Omen.FREE, Omen.BOON, Omen.PLUS_10, Omen.PLUS_20, Omen.EXTRA)
BAD_DIE = (Omen.NOTHING, Omen.COSTLY, Omen.BANE, Omen.MINUS_10, Omen.MINUS_20, Omen.CANCELLED)
DOUBLES = (Omen.SWITCH, Omen.UNPARRYABLE, Omen.SWAP, Omen.REROLL, Omen.SAFE)


class LuckDie(Term, prefix="ttgc.luck_die"):
    GOOD = "good"
    BAD = "bad"


def _omens(play: Play, sheet: Character, good: int, bad: int) -> tuple[Omen, ...]:
    if good != bad:
        omens = (GOOD_DIE[good - 1], BAD_DIE[bad - 1])
        return (Omen.CANCELLED,) if Omen.CANCELLED in omens else tuple(o for o in omens if o is not Omen.NOTHING)
    if good <= len(DOUBLES):
        return (DOUBLES[good - 1],)
    double = choose(play, sheet.owner, msg("ttgc.ask.double"), DOUBLES)
    return double, choose(play, sheet.owner, msg("ttgc.ask.good_effect"), GOOD_DIE[1:])


def _swap_places(play: Play, sheet: Character) -> None:
    """Double 3. In a fight, the ally is one of the fighters."""
    fight = fight_for(play, sheet)
    side = (each for each in play.all(Character) if each.npc == sheet.npc and not each.veiled and each.id != sheet.id)
    options: list[Option[Character | None]] = [Option("none", msg("ttgc.luck.stay"), None)]
    options += (
        Option(each.id, msg("ttgc.plain", text=each.name), each) for each in side if not fight or fight.fighter(each.id)
    )
    ally = play.ask(sheet.owner, Question(msg("ttgc.luck.swap", name=sheet.name), tuple(options), None))
    if ally is None:
        return
    tell_about(play, sheet, Role.CHANGE, "ttgc.luck.swapped", ally=ally.name)
    swap(play, sheet.id, ally.id)


class TemptLuck(CombatDeed, Rolling):
    """Whoever asks for it, or imposes it, says which `die` the player rolls. The GM rolls the other."""

    action = "ttgc.luck"

    die: LuckDie = LuckDie.GOOD

    def on_close(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        update(play, sheet, tempted_luck=bool(sheet.omens))

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        if not hero.rules.v3:
            play.forbid(msg("ttgc.refused.edition_3_only"))
        require_fit(play, hero)
        if sheet.tempted_luck:
            play.forbid(msg("ttgc.refused.luck_waits"))
        tell_about(play, sheet, Role.TITLE, "ttgc.luck.asked" if play.seat == sheet.owner else "ttgc.luck.imposed")
        update(play, sheet, tempted_luck=True)
        faces: list[int] = []
        for die in LuckDie:
            faces += play.roll(die.label, 6, by=sheet.owner if die is self.die else GM)
            told = msg("ttgc.thrown", name=sheet.name, why=die.label, faces=faces[-1])
            play.say(Note(told, audience=sheet.audience, dice=shown(6, faces[-1:]), spot=Spot.THROW))
        good, bad = faces
        omens = _omens(play, sheet, good, bad)
        verdict = msg("ttgc.luck.verdict", omens=tuple(omen.label for omen in omens))
        give_verdict(play, verdict, Tone.GOOD if good >= bad else Tone.BAD, to=sheet.witnesses)
        shift_karma(play, hero, -1 if good >= bad else 1)
        if Omen.CANCELLED in omens:
            update(play, sheet, tempted_luck=False)
            lose_action(play, sheet)
        else:
            kept = tuple(omen for omen in omens if omen not in (Omen.EXTRA, Omen.SWAP))
            extra = (Opening(cause=Cause.LUCK),) if Omen.EXTRA in omens else ()
            play.change(sheet, lambda now: now.edited(omens=now.omens + kept, openings=now.openings + extra))
        if Omen.SWAP in omens:
            _swap_places(play, sheet)
        if good > bad:
            key, rank = "good", -1
        elif good == bad:
            key, rank = "double", 0
        else:
            key, rank = "bad", 1
        return Outcome(key, msg(f"ttgc.luck.outcome.{key}"), rank, good >= bad)


class SetGoal(Deed):
    """A player proposes a goal; the GM approves it by sending it too. An empty one drops it."""

    action = "ttgc.goal"

    goal: Line = ""

    def run(self, play: Play) -> None:
        require(play, rules_of(play), Addon.DESTINY)
        approved = play.seat == GM and bool(self.goal)
        sheet = update(play, play.get(Character, self.character), goal=self.goal, goal_approved=approved)
        if approved:
            key = "ttgc.goal.approved"
        elif self.goal:
            key = "ttgc.goal.proposed"
        else:
            key = "ttgc.goal.dropped"
        title = msg(key, name=sheet.name, goal=self.goal)
        play.say(Note(title, Role.TITLE, audience=(sheet.owner,)))


class MeetDestiny(RolledDeed):
    action = "ttgc.destiny"

    def awaits(self, other: Action) -> bool:
        return isinstance(other, MeetDestiny) and other.character == self.character

    def run(self, play: Play) -> Outcome:
        sheet = play.get(Character, self.character)
        require(play, rules_of(play), Addon.DESTINY)
        if not sheet.goal_approved:
            play.forbid(msg("ttgc.refused.no_goal"))
        tell_about(play, sheet, Role.TITLE, "ttgc.goal.reached", goal=sheet.goal)
        (face,) = throw(play, sheet, msg("ttgc.addon.destiny"), 10)
        update(play, sheet, goal="", goal_approved=False)
        key = "bonus" if face <= 5 else "malus"
        label = msg(f"ttgc.goal.{key}")
        give_verdict(play, label, Tone.GOOD if face <= 5 else Tone.BAD, to=sheet.witnesses)
        tell(play, Role.REMINDER, "ttgc.reminder.destiny", to=sheet.witnesses)
        return Outcome(key, label, face > 5, face <= 5)
