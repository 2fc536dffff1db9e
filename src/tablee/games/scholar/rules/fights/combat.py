"""The core of an attack: to hit, the defender's choice, then damage ("Le combat", "La défense")."""

from dataclasses import dataclass, replace

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.play import Option, Play, Question, Topic
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.damage import MARGIN_PER_STEP, Blow, Body, deal_damage
from tablee.games.scholar.rules.fights.defences import Cost, Defences, Guard, paid, usual_guard
from tablee.games.scholar.rules.health.wounds import announce_wound, outcome_of
from tablee.games.scholar.rules.rolls.checks import PASS_MARK, Attempt, Mark, bare_attempt, foresee, roll_test
from tablee.locales import msg

DEFEND = Topic("scholar.topic.defend")

MISS = Outcome("miss", msg("scholar.attack.miss"), 0, success=False)
HIT = Outcome("hit", msg("scholar.attack.hit"), 1, success=True)


@dataclass(frozen=True)
class Assault:
    """The numbers of a single attack, with nobody behind them, and so no Volonté."""

    to_hit: Attempt
    blow: Blow
    body: Body
    defences: Defences = ()

    @classmethod
    def bare(cls, bonus: int, defence: int | None, damage: int, constitution: int, armour: int) -> "Assault":
        guard = None if defence is None else bare_attempt(msg("scholar.die.defence"), defence)
        return cls(
            bare_attempt(msg("scholar.die.attack"), bonus),
            Blow((Modifier(msg("scholar.field.weapon"), damage),)),
            Body.evenly_armoured(constitution, armour),
            (Option("defend", guard.why, Guard(guard)),) if guard else (),
        )


def after_defence(hit: Mark, defence: Mark) -> Mark:
    """A successful defence takes its margin plus one off the attack; a critical attack still lands."""
    if not defence.succeeded:
        return hit
    reduced = hit.total - defence.margin - 1
    return replace(hit, total=max(reduced, PASS_MARK) if hit.critical > 0 else reduced)


def defend(play: Play, defences: Defences, target: Character | None, hit: Mark) -> Mark:
    def escapes(play: Play, guard: Guard | None) -> bool:
        return guard is not None and not after_defence(hit, foresee(play, guard.attempt)).succeeded

    if not defences:
        return hit
    best = usual_guard(defences)
    question: Question[Guard | None] = Question(
        msg("scholar.defence.prompt", name=target.name if target else "", total=hit.total),
        (Option("none", msg("scholar.defence.none"), None), *defences),
        default=best,
        always=best,
        topic=DEFEND,
        goes_well=escapes,
    )
    give_verdict(play, HIT.label)
    guard = play.ask(target.owner if target else GM, question)
    if guard is None:
        play.say(Note(msg("scholar.defence.takes_it", name=target.name) if target else msg("scholar.defence.declined")))
        return hit
    if target and (guard.cost is not Cost.FREE or target.stance.aim):
        play.change(target, lambda now: paid(now, guard.cost))
    defence = roll_test(play, guard.attempt, target)
    left = after_defence(hit, defence)
    key = "scholar.defence.reduces" if defence.succeeded else "scholar.defence.fails"
    tell(
        play,
        Role.DETAIL,
        key,
        why=guard.attempt.why,
        total=defence.total,
        cut=defence.margin + 1,
        hit=hit.total,
        left=left.total,
    )
    if hit.critical > 0 and defence.succeeded:
        tell(play, Role.DETAIL, "scholar.defence.critical")
    return left


def aim(play: Play, to_hit: Attempt, attacker: Character | None = None) -> Mark:
    hit = roll_test(play, to_hit, attacker)
    tell(play, Role.DETAIL, "scholar.attack.lands" if hit.succeeded else "scholar.attack.wide", total=hit.total)
    if hit.critical < 0:
        tell(play, Role.REMINDER, "scholar.reminder.mishap")
    return hit


def roll_to_hit(play: Play, to_hit: Attempt, defences: Defences) -> int | None:
    """The steps of margin left once the target has defended, or None for a miss."""
    hit = aim(play, to_hit)
    if hit.succeeded:
        hit = defend(play, defences, None, hit)
    return hit.margin // MARGIN_PER_STEP if hit.succeeded else None


def missed(play: Play, *, fumbled: bool = False) -> Outcome:
    if fumbled:
        give_verdict(play, msg("scholar.attack.fumbled"), Tone.AWFUL)
    else:
        give_verdict(play, MISS.label, Tone.BAD)
    return MISS


def attack(play: Play, assault: Assault) -> Outcome:
    steps = play.stage(roll_to_hit, assault.to_hit, assault.defences)
    if steps is None:
        return missed(play)
    wound = play.stage(deal_damage, assault.blow, assault.body, steps)
    announce_wound(play, wound)
    return outcome_of(wound)
