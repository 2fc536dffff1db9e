"""What an attack or a skill does to each target, once its test has succeeded."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM
from tablee.engine.narration import give_verdict, tell_about
from tablee.engine.notes import Role, Tone
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.perks import Bonus
from tablee.games.ttgc.rules.character.sheet import MOST_BONUSES, Character
from tablee.games.ttgc.rules.character.states import Cause
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Purpose, Technique
from tablee.games.ttgc.rules.combat.damage import amount_dealt
from tablee.games.ttgc.rules.combat.defence import Defending
from tablee.games.ttgc.rules.combat.fight import Intent, in_a_round
from tablee.games.ttgc.rules.combat.harm import Blow, sees, suffer
from tablee.games.ttgc.rules.combat.places import around, placed, push
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.games.ttgc.rules.unseen import known_as, out_of_sight
from tablee.locales import Message, msg

STOPPED = Outcome("stopped", msg("ttgc.attack.defended"), 0, success=False)


@dataclass(frozen=True)
class Clash:
    """The other fighters of a simultaneous turn, those of them who moved, and the targets left out of reach."""

    rivals: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()


def in_the_area(play: Play, hero: Hero, technique: Technique, targets: tuple[str, ...]) -> tuple[str, ...]:
    """The targets, then all who stand within the area of one of them. A hostile area spares its user."""
    if not (technique.area and hero.on(Addon.GRID)):
        return targets
    caught = around(play, targets, technique.area)
    return tuple(dict.fromkeys((*targets, *(id for id in caught if id != hero.sheet.id or not technique.hostile))))


def _affect(play: Play, hero: Hero, technique: Technique, target: Hero, blow: Blow | None) -> None:
    sheet = target.sheet
    hurt = blow and suffer(play, target, blow)
    if hurt and hero.stance is Point.DARK and sheet.id != hero.sheet.id and sees(play, sheet, hero.sheet.id):
        update(play, sheet, provoked_by=hero.sheet.id)
        tell_about(play, sheet, Role.CHANGE, "ttgc.surge.provoked", by=known_as(hero.sheet))
    if technique.psychic and technique.hostile and not blow:
        tire(play, target, msg("ttgc.field.psychic"), fm=2)
    if technique.perks:
        # The round under way is not counted, and a second use renews the first.
        rounds = technique.duration + in_a_round(play, sheet)
        given = tuple(
            Bonus(name=technique.name, source=technique.key, rounds=rounds, **dict(p)) for p in technique.perks
        )

        def edit(now: Character) -> Character:
            kept = tuple(bonus for bonus in now.bonuses if not technique.gave(bonus))
            return now.edited(bonuses=(kept + given)[:MOST_BONUSES])

        play.change(sheet, edit)
        tell_about(play, sheet, Role.CHANGE, "ttgc.skill.effect", skill=technique.name, rounds=technique.duration)


def _stopped(play: Play, attacker: Character, targets: tuple[str, ...], result: Result) -> Message:
    """The verdict names a riposte, since it is all of the card that a phone always shows."""
    for opening in (each for id in targets for each in play.get(Character, id).openings):
        if opening.against == attacker.id:
            return msg("ttgc.attack.answered", cause=opening.cause.label)
    return msg("ttgc.attack.stopped", result=result.label)


def _aimed(play: Play, technique: Technique, targets: tuple[str, ...], clash: Clash) -> Iterator[str]:
    for id in targets:
        if technique.hostile and id in clash.moved:
            tell_about(play, play.get(Character, id), Role.CHANGE, "ttgc.sealed.gone")
        elif id in clash.beyond:
            tell_about(play, play.get(Character, id), Role.CHANGE, "ttgc.sealed.beyond")
        else:
            yield id


def _as_seen(play: Play, sheets: list[Character]) -> Play:
    """What an area does to those whom players cannot see is told, rolled and answered out of their sight."""
    if any(not sheet.veiled or (play.seat != GM and sheet.known_to(play.seat)) for sheet in sheets):
        return play
    return out_of_sight(play, sheets[0].witnesses if len(sheets) == 1 else ())


def land(
    play: Play,
    hero: Hero,
    technique: Technique,
    intent: Intent,
    result: Result,
    cause: Cause | None,
    clash: Clash,
    defend: Defending,
) -> Outcome:
    """An attack is stopped if it strikes none of those it was aimed at."""
    sheet = hero.sheet
    struck = []
    aimed = tuple(_aimed(play, technique, intent.targets, clash))
    for id in in_the_area(play, hero, technique, aimed if intent.targets or technique.hostile else (sheet.id,)):
        open_to_it = not technique.hostile or id in clash.rivals
        target = hero_of(play, id)
        scene = play if id in aimed else _as_seen(play, [target.sheet])
        if open_to_it or not defend(scene, target, sheet.id, technique, result):
            struck.append(id)
            if id in aimed:
                play.conclude(result.outcome)
    stopped = technique.hostile and intent.targets and not set(struck) & set(aimed)
    outcome = STOPPED if stopped else result.outcome
    play.conclude(outcome)
    blow = None
    if struck and (technique.harmful or Purpose.HEALING in technique.purposes):
        scene = _as_seen(play, [play.get(Character, id) for id in struck]) if stopped else play
        # Players never read what a foe really loses, so their result shows what they dealt.
        announced = not sheet.npc and any(play.get(Character, id).npc for id in struck if id in aimed)
        amount = amount_dealt(scene, hero, technique, result, cause, announced=announced)
        piercing = cause is Cause.AFTER_DARK
        blow = Blow(amount, technique.elements, not technique.harmful, technique.psychic, piercing, sheet.id, announced)
    pushing = hero.on(Addon.GRID) and (technique.knockback or technique.recoil)
    me, first = (placed(play, id) if pushing else None for id in (sheet.id, next(iter(intent.targets), "")))
    for id in struck:
        _affect(play, hero, technique, hero_of(play, id), blow)
        if me:
            push(play, id, me, technique.knockback)
    if first:
        push(play, sheet.id, first, technique.recoil)
    if stopped:
        give_verdict(play, _stopped(play, sheet, intent.targets, result), to=sheet.witnesses)
    elif technique.hostile and sheet.npc and any(not play.get(Character, id).npc for id in struck if id in aimed):
        # Those who read it are on the other side, and the die that they see is their own defence.
        plain = result.tone is Tone.GOOD
        taken = msg("ttgc.attack.taken" if plain else "ttgc.attack.taken_badly", result=result.label)
        give_verdict(play, taken, Tone.BAD if plain else result.tone, to=sheet.witnesses)
    elif technique.hostile:
        give_verdict(play, msg("ttgc.attack.hits", result=result.label), result.tone, to=sheet.witnesses)
    elif not technique.stats:
        give_verdict(play, result.label, result.tone, to=sheet.witnesses)
    return outcome
