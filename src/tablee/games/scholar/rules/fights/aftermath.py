"""What follows a shot or blow: ammunition, jams, blasts, knock-outs and enchantments."""

from dataclasses import replace
from functools import partial

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, rule_on, spotlight, tell_about
from tablee.engine.notes import Note, Role, Spot, change_note, shown
from tablee.engine.play import Option, Play, Question
from tablee.games.scholar.rules.catalogue import Location
from tablee.games.scholar.rules.character.conditions import Effect, Severity, Vitality, Wound, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Enchantment, Tech, Trait
from tablee.games.scholar.rules.fights.damage import Blow, Body, deal_damage, which_limb
from tablee.games.scholar.rules.health.wounds import batter, dazing, fatal, reel, suffer, wound_label
from tablee.games.scholar.rules.units import HOUR, TOUR, duration
from tablee.games.scholar.rules.witnesses import (
    heard_by,
    seen_by,
)
from tablee.locales import Message, msg

REPAIR_POINTS = 5
FIRE_VIRULENCE, FUSION_VIRULENCE = 3, 2
STANDING = Outcome("standing", msg("scholar.knock.standing"), 0, success=False)
FELLED = Outcome("felled", msg("scholar.knock.felled"), 1, success=True)


def one_die(play: Play, why: Message, who: Character, sides: int = 6) -> int:
    """One die, shown with its reason."""
    (face,) = play.roll(why, sides, by=who.owner)
    play.say(Note(msg("scholar.rolled", why=why, total=face), audience=who.audience, dice=shown(sides, (face,))))
    return face


def afflict(play: Play, target: Character, effect: Effect) -> None:
    play.change(target, lambda now: now.affected(effect))
    if effect.left is None:
        tell_about(play, target, Role.CHANGE, "scholar.effect_on", effect=effect.label)
    else:
        tell_about(play, target, Role.CHANGE, "scholar.effect_for", effect=effect.label, time=duration(effect.left))


def spend_rounds(play: Play, attacker: Character, arm: Arm, count: int) -> None:
    """Barillets intarissables finds a few more, once between two reloads."""
    capacity = arm.stats.capacity
    if not capacity:
        return
    before, after = play.change(
        attacker, lambda now: now.loaded(arm, spent=min(capacity, now.magazine(arm).spent + count))
    )
    what = msg("scholar.rounds_of", name=attacker.name)
    play.say(change_note(what, before.rounds(arm) or 0, after.rounds(arm) or 0, attacker.audience))
    gift = attacker.gift("barillets")
    if gift and not after.rounds(arm) and not after.magazine(arm).stretched:
        found = one_die(play, msg("table.bonus_die", source=gift.label), attacker, gift.die)
        play.change(attacker, lambda now: now.loaded(arm, spent=capacity - found, stretched=True))
        confide(play, attacker, Role.CHANGE, "scholar.shot.stretched", count=found)


def use_up(play: Play, attacker: Character, arm: Arm) -> None:
    """A grenade is gone once thrown. The last of its like goes, so that the one in hand stays there."""
    if arm.stats.area and not (arm.stats.capacity or arm.stats.firearm):
        alike = [each for each in attacker.weapons if each.edited(id=arm.carried.id) == arm.carried]
        for thrown in alike[-1:]:
            play.change(attacker, partial(Character.losing, shelf="weapons", thing=thrown))


def misfire(play: Play, attacker: Character, arm: Arm) -> None:
    if one_die(play, msg("scholar.die.jam"), attacker) <= 3 - arm.has(Trait.RELIABLE):
        play.change(attacker, lambda now: now.loaded(arm, jam=REPAIR_POINTS))
        said = msg("scholar.shot.jams", name=attacker.name, points=REPAIR_POINTS)
    else:
        said = msg("scholar.shot.misfires", name=attacker.name)
    spotlight(play, Spot.EFFECT, said, to=attacker.witnesses)


def stray_shot(play: Play, attacker: Character, target: Character, blow: Blow) -> None:
    """Only the GM knows who else is in the melee; with several, a die picks among them."""
    others = [sheet for sheet in play.all(Character) if sheet.id not in (attacker.id, target.id)]
    near = [sheet for sheet in others if sheet.up and seen_by(sheet, target.witnesses)]
    options: list[Option[tuple[str, ...]]] = [Option("none", msg("scholar.shot.nobody"), ())]
    options += [Option(sheet.id, msg("table.list", items=(sheet.name,)), (sheet.id,)) for sheet in near]
    if len(near) > 1:
        options.append(Option("random", msg("scholar.shot.at_random"), tuple(sheet.id for sheet in near)))
    if ids := play.ask(GM, Question(msg("scholar.shot.stray"), tuple(options), ())):
        index = one_die(play, msg("scholar.shot.at_random"), attacker, len(ids)) - 1 if len(ids) > 1 else 0
        victim = play.get(Character, ids[index])
        batter(heard_by(play, victim.witnesses), victim, blow)


def blast_at(distance: int, area: int, shards: int) -> tuple[int, int]:
    """Hits, and the damage lost: one of each for every started area past the first ("Explosions")."""
    rings = max(0, distance - 1) // max(1, area)
    return max(0, shards - rings), rings


def fading(blow: Blow, distance: int, area: int, shards: int) -> tuple[Blow, int]:
    """A blast's blow and hits at that distance."""
    hits, lost = blast_at(distance, area, shards)
    farther = (Modifier(msg("scholar.mod.range", metres=distance), -lost),) if lost else ()
    return replace(blow, bonuses=blow.bonuses + farther), hits


def caught_in(play: Play, target: Character, blow: Blow, distance: int, area: int, shards: int) -> tuple[Blow, int]:
    blow, hits = fading(blow, distance, area, shards)
    tell_about(play, target, Role.DETAIL, "scholar.blast.reaches", metres=distance, hits=hits)
    return blow, hits


def blast(play: Play, target: Character, blow: Blow, distance: int, area: int, shards: int) -> list[Wound]:
    blow, hits = caught_in(play, target, blow, distance, area, shards)
    return batter(play, target, blow, hits=hits)


def _stun(play: Play, attacker: Character, target: Character, blow: Blow) -> None:
    wound = deal_damage(play, blow, Body.of(target), 0)
    if wound is None:
        return
    wounds = dazing(wound)
    if wound.severity is Severity.MORTAL or fatal(target, wounds):
        options = Option("spare", msg("scholar.knock.spare"), False), Option("kill", msg("scholar.knock.kill"), True)
        if play.ask(attacker.owner, Question(msg("scholar.knock.prompt", name=target.name), options, False)):
            wounds = (wound.edited(severity=Severity.MORTAL),)
        else:
            needed = target.toughness + 1 + target.gifted("increvable") - wound_malus(target.wounds)
            wounds = (wound.edited(severity=Severity.LIGHT),) * max(0, needed)
    tell_about(play, target, Role.CHANGE, "scholar.wound.takes", wounds=tuple(map(wound_label, wounds)))
    if suffer(play, target, *wounds):
        reel(play, target, may_pay=False)


def knock_out(play: Play, attacker: Character, target: Character, blow: Blow) -> Outcome:
    """From "Assommer quelqu'un": no roll to hit, a blow to the head, and no Volonté to stay up."""
    _stun(play, attacker, target, replace(blow, at=Location.HEAD))
    outcome = STANDING if play.get(Character, target.id).up else FELLED
    rule_on(play, msg(f"scholar.knock.{outcome.key}"), good=outcome is FELLED)
    return outcome


def _part(play: Play, attacker: Character, location: Location) -> str:
    if location is Location.LIMB:
        location = which_limb(play, attacker.owner, attacker.audience)
    return "trunk" if location in (Location.CHEST, Location.ABDOMEN) else location.value


def enchant(play: Play, attacker: Character, arm: Arm, target: Character, location: Location) -> None:
    """From "Arme magique", and the fire of a fusion weapon. A burning location is an exposure of 1."""
    now = play.get(Character, target.id)
    if now.vitality is Vitality.DEAD:
        return
    # Destin ends a fire, and so the one that this very blow would start.
    burns = now.destiny == target.destiny
    if arm.carried.tech is Tech.FUSION and burns:
        afflict(play, target, Effect(source="burning", intensity=1 + FUSION_VIRULENCE))
    for kind in arm.carried.enchantments:
        if not arm.stats.melee and one_die(play, msg("scholar.die.enchantment", kind=kind.label), attacker) < 4:
            continue
        face = one_die(play, kind.label, attacker)
        match kind:
            case Enchantment.FIRE if face >= 4 and burns:
                afflict(play, target, Effect(source="burning", intensity=1 + FIRE_VIRULENCE))
            case Enchantment.WATER:
                afflict(play, target, Effect(source="soaked", left=face * HOUR))
            case Enchantment.AIR | Enchantment.LIFE:
                afflict(play, target, Effect(source="gusts" if kind is Enchantment.AIR else "hunted", left=face * TOUR))
            case Enchantment.DEATH:
                afflict(play, target, Effect(source=f"necrosis_{_part(play, attacker, location)}", left=face * TOUR))
            case Enchantment.EARTH:
                hours = one_die(play, msg("scholar.die.petrified"), attacker)
                stone = one_die(play, msg("scholar.die.matter"), attacker) <= 3
                source = f"petrifying_{_part(play, attacker, location)}"
                afflict(play, target, Effect(source=source, intensity=hours, left=face * HOUR))
                tell_about(play, target, Role.REMINDER, "scholar.earth.stone" if stone else "scholar.earth.wood")
