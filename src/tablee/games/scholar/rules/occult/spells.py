"""A spell's cost, roll and effect, once its casting time has passed ("La magie", "Les sorts")."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Outcome, Target
from tablee.engine.documents import GM, Document
from tablee.engine.model import Bookkeeping, Line, Model
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, give_verdict, rule_on, tell, tell_about
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.scholar.rules.calendar.time_effects import lessened, spare_wounds
from tablee.games.scholar.rules.catalogue import EFFECTS, SPELLS, Carac, Score, SpellKey, label, spelt
from tablee.games.scholar.rules.character.conditions import Effect, Severity, Vitality
from tablee.games.scholar.rules.character.profile import HIGHEST_LEVEL
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Item
from tablee.games.scholar.rules.fights.aftermath import afflict, one_die
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.fights.order import crowding, fight_of
from tablee.games.scholar.rules.fights.situation import Conditions, line_modifiers, line_to, map_reading
from tablee.games.scholar.rules.health.wounds import announce_wound, batter, reassess, worst
from tablee.games.scholar.rules.occult.mana import can_pay, pay
from tablee.games.scholar.rules.rolls.checks import Attempt, Mark, Result, attempt_by, roll_test
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import DAY, HOUR, MINUTE, TOUR, decimal, duration
from tablee.games.scholar.rules.witnesses import (
    heard_by,
    seen_by,
)
from tablee.locales import Message, msg

PROJECTILE_REACH = 10
REGENERATION_TIMES = (DAY, DAY // 2, HOUR, 10 * MINUTE, MINUTE, TOUR)
MAGIC_SENSE_METRES = (5, 5, 5, 10, 20, 50, 100, 150, 300)
_FELT = ("projectile", "attaque_mentale")
_SENSES = {"heat_sight": 2, "deep_sight": 5, "wave_sense": 50}
BACKFIRES_ON = 7
"""A summoned creature turns on its caster at this total or under."""


class Disguise(Model, domain="scholar"):
    """What Change-visage alters, each step costing a level of the spell."""

    sex: bool = False
    years: Score = 0
    build: Score = 0
    beauty: Score = 0
    details: Score = 0
    someone: bool = False

    @property
    def levels(self) -> int:
        return sum(value for _, value in self)


def lifted_grams(margin: int) -> int:
    return 500 << (min(margin, 40) - 1) if margin else 0


class Incantation(Conditions):
    """One spell, as its caster means it."""

    character: Actor
    spell: SpellKey
    target: Target | None = None
    severity: Severity | None = None
    choice: Line = ""
    power: Annotated[int, Field(ge=1, le=10)] = 1
    creature: Line = ""
    load: Annotated[int, Field(ge=0, le=100_000)] = 0
    disguise: Disguise = Disguise()
    will_first: bool = False
    scroll: bool = False

    def _complexity(self, play: Play) -> int:
        match SPELLS[self.spell].tested:
            case "wound":
                return rules_of(play).guerison_factor * (self.severity or Severity.SUPERFICIAL).malus
            case "will" if self.target:
                return play.get(Character, self.target).carac(Carac.VOLONTE)
            case "power":
                return (
                    play.get(Character, self.target).power if self.target and self.spell != "invocation" else self.power
                )
        return 0

    def _scroll(self, caster: Character) -> Item | None:
        scrolls = (item for item in caster.gear if item.item == "parchemin" and self.spell in item.topics)
        return next(scrolls, None) if self.scroll else None

    def _scroll_bonus(self, caster: Character) -> tuple[Modifier, ...]:
        """From "Parchemin": it adds to the spell's skill, wherever that counts."""
        scroll = self._scroll(caster)
        return (Modifier(label("gear", scroll.item), scroll.bonus()),) if scroll else ()

    def _level(self, caster: Character) -> int:
        bonus = sum(each.value for each in self._scroll_bonus(caster))
        return min(HIGHEST_LEVEL, max(1, caster.level(self.spell) + bonus))

    def attempt(self, play: Play) -> Attempt:
        caster = play.get(Character, self.character)
        extra = [
            Modifier(msg("scholar.cast.complexity"), -self._complexity(play)),
            Modifier(msg("scholar.field.modifier"), self.modifier),
        ]
        if book := next((item for item in caster.gear if item.item == "grimoire" and self.spell in item.topics), None):
            extra.append(Modifier(label("gear", book.item), 1))
        extra += self._scroll_bonus(caster)
        if SPELLS[self.spell].time == "action" and fight_of(play, caster):
            extra.append(crowding(caster))
        attempt = attempt_by(caster, msg("scholar.die.spell"), Carac.POUVOIR, self.spell, *extra, ticked=self.using)
        # The complexité would give away a figure of the target's sheet.
        if SPELLS[self.spell].tested in ("will", "power") and self.target and play.get(Character, self.target).npc:
            return replace(attempt, audience=(GM,))
        return attempt

    def _source(self, caster: Character) -> str:
        """The effect that the spell leaves. A special sense is the one chosen when it was learnt."""
        choices = SPELLS[self.spell].choices
        if not choices:
            return self.spell
        learnt = caster.training(self.spell)
        typed = learnt.subject if learnt and learnt.subject and self.spell == "sens_special" else self.choice
        if key := spelt(typed or choices[0], ((key, label("effect", key)) for key in choices)):
            return key
        raise BadInput("table.error.not_an_option", options=choices)

    def _target(self, play: Play, caster: Character) -> Character:
        return play.get(Character, self.target) if self.target and self.spell != "regeneration" else caster

    def _obstacle(self, caster: Character, target: Character) -> Message | None:
        """What leaves the spell nothing to work on, or with."""
        if self.spell in ("guerison", "regeneration") and (
            target.vitality is Vitality.DEAD or not any(wound.severity is self.severity for wound in target.wounds)
        ):
            return msg("scholar.cast.no_wound", name=target.name)
        if self.spell == "regeneration" and self.severity and spare_wounds(caster, self.severity) <= 0:
            return msg("scholar.cast.regenerating")
        if self.scroll and not self._scroll(caster):
            return msg("scholar.cast.no_scroll")
        return None

    def _announce(self, play: Play, caster: Character, target: Character, role: Role) -> None:
        key = "scholar.cast.title" if target.id == caster.id else "scholar.cast.title_at"
        tell_about(
            heard_by(play, target.witnesses), caster, role, key, spell=label("skill", self.spell), target=target.name
        )
        if not seen_by(caster, target.witnesses) and self.spell in _FELT:
            tell(play, role, "scholar.map.from_nowhere", to=target.witnesses, target=target.name)

    def _pay(self, play: Play) -> Character:
        caster = play.get(Character, self.character)
        if can_pay(caster, self.spell):
            pay(play, caster, self.spell, will_first=self.will_first)
        return play.get(Character, caster.id)

    def _trial(self, play: Play) -> tuple[Outcome, Mark | None]:
        """The cost, then the roll if it has one."""
        caster = play.stage(self._pay)
        if not SPELLS[self.spell].tested:
            return Result.SUCCESS.outcome, None
        needed = max(int(rules_of(play).spell_success), BACKFIRES_ON + 1 if self.spell == "invocation" else 0)
        mark = roll_test(play, replace(play.stage(self.attempt), needs=needed), caster)
        return (Result.SUCCESS if not mark.critical and mark.total >= needed else mark.result).outcome, mark

    def _unleash(self, play: Play, caster: Character, target: Character, after: int = 0) -> tuple[Outcome, Mark | None]:
        """`after` is the casting time that the clock has yet to count."""
        play = heard_by(play, target.witnesses)
        outcome, mark = self._trial(play)
        # Only now, so that closing the question of a reroll does not cost the scroll.
        if scroll := self._scroll(caster):
            play.change(caster, lambda now: now.losing("gear", scroll))
            confide(play, caster, Role.CHANGE, "scholar.used_up", what=scroll.label)
        if mark is None:
            source, level = self._source(caster), self._level(caster)
            effect = Effect(source=source, intensity=level, for_scene=True) if source in EFFECTS else None
            self._activate(play, caster, effect, level)
            return outcome, mark
        verdict = msg("scholar.verdict.short", result=outcome.label, total=mark.total)
        rule_on(play, verdict, good=bool(outcome.success), to=caster.witnesses)
        if outcome.success:
            self._work(play, caster, target, mark, after)
        return outcome, mark

    def go_off(self, play: Play, caster: Character, *, forced: bool) -> None:
        """At the end of a long casting, when the table may have changed. A spell that cannot work costs nothing."""
        obstacle: Message | None
        if self.target and not any(
            sheet.id == self.target and sheet.known_to(caster.owner) for sheet in play.all(Character)
        ):
            target, obstacle = caster, msg("table.error.gone")
        else:
            target = self._target(play, caster)
            unpaid = None if forced or can_pay(caster, self.spell) else msg("scholar.cast.no_points")
            obstacle = self._obstacle(caster, target) or unpaid
        if obstacle:
            tell_about(play, caster, Role.CHANGE, "scholar.cast.fizzles", spell=label("skill", self.spell))
            play.say(Note(obstacle, audience=(caster.owner,)))
            return
        self._announce(play, caster, target, Role.CHANGE)
        self._unleash(play, caster, target)

    def _activate(self, play: Play, caster: Character, effect: Effect | None, level: int) -> None:
        reach = caster.carac(Carac.POUVOIR) + level
        give_verdict(play, effect.label if effect else label("skill", self.spell), Tone.GOOD, to=caster.witnesses)
        if effect is None:
            confide(play, caster, Role.REMINDER, "scholar.cast.magic_sense", metres=MAGIC_SENSE_METRES[min(8, reach)])
            return
        if self.spell == "regeneration":
            effect = effect.edited(for_scene=False, left=REGENERATION_TIMES[level - 1], subject=self.severity)
        other_forms = SPELLS[self.spell].choices if self.spell == "change_forme" else ()
        was, _ = play.change(caster, lambda now: now.without(*other_forms).affected(effect))
        if effect.source in _SENSES:
            confide(play, caster, Role.REMINDER, f"scholar.cast.{effect.source}", reach=reach * _SENSES[effect.source])
        elif effect.left:
            tell_about(play, caster, Role.CHANGE, "scholar.effect_for", effect=effect.label, time=duration(effect.left))
        else:
            tell_about(play, caster, Role.REMINDER, "scholar.cast.lasts", what=msg(f"scholar.about.skill.{self.spell}"))
        if self.spell == "change_forme":
            reassess(play, was)

    def _work(self, play: Play, caster: Character, target: Character, mark: Mark, after: int) -> None:
        margin, band = max(0, mark.margin), min(3, max(0, (mark.total - 7) // 3))
        match self.spell:
            case "guerison" if self.severity:
                severity, levels = self.severity, 1 + margin // 3
                play.change(target, lambda now: lessened(now, severity, levels, after=after))
                lower = severity.lowered(levels)
                tell_about(
                    play,
                    target,
                    Role.CHANGE,
                    "scholar.cast.healed",
                    before=severity.label,
                    after=lower.label if lower else msg("scholar.cast.gone"),
                )
                reassess(play, target)
            case "projectile":
                line = line_to(play, caster, target.id, target.size, fight_of(play, caster), self)
                for said in map_reading(line, self, PROJECTILE_REACH):
                    play.say(Note(said, audience=caster.witnesses))
                maluses = (
                    each
                    for each in line_modifiers(caster, line, self, rules_of(play), PROJECTILE_REACH)
                    if each.value < 0
                )
                own = (
                    Modifier(Carac.POUVOIR.label, caster.carac(Carac.POUVOIR)),
                    Modifier(label("skill", self.spell), caster.level(self.spell)),
                    *self._scroll_bonus(caster),
                )
                given = (None, None) if line.mapped else (self.distance, self.cover)
                play.change(caster, lambda now: now.edited(stance=now.stance.noting(target.id, *given)))
                blow = Blow((*own, *maluses), caster.owner, caster.audience)
                announce_wound(play, worst(batter(play, target, blow)), ours=not target.npc)
            case "attaque_mentale":
                blow = Blow((Modifier(msg("scholar.damage.margin"), margin),), caster.owner, caster.audience)
                announce_wound(play, worst(batter(play, target, blow, armoured=False)), ours=not target.npc)
            case "empathie":
                tell_about(play, caster, Role.REMINDER, f"scholar.cast.empathy_{max(1, band)}")
            case "domination_animale":
                hours = one_die(play, msg("scholar.die.obeys"), caster) if band == 2 else 0
                tell_about(play, caster, Role.REMINDER, f"scholar.cast.beast_{max(1, band)}", hours=hours)
                if band > 1 and target.id != caster.id:
                    master = caster.name if caster.known_to(target.owner) else ""
                    afflict(play, target, Effect(source="tamed", left=hours * HOUR or None, subject=master))
            case "telepathie":
                tell_about(
                    play,
                    caster,
                    Role.REMINDER,
                    "scholar.cast.telepathy" if margin else "scholar.cast.touch",
                    metres=10 ** max(0, margin - 1),
                )
            case "telekinesie":
                self._lift(play, caster, margin)

    def _lift(self, play: Play, caster: Character, margin: int) -> None:
        needed = next(step for step in range(41) if lifted_grams(step) >= self.load * 1_000)
        kilos = decimal(lifted_grams(margin) / 1_000)
        if margin < needed:
            tell_about(play, caster, Role.CHANGE, "scholar.cast.too_heavy", kilos=kilos)
            return
        metres = decimal(lifted_grams(margin - needed) / 1_000)
        tell_about(
            play,
            caster,
            Role.CHANGE,
            "scholar.cast.lifts" if margin > needed else "scholar.cast.barely_lifts",
            kilos=kilos,
            metres=metres,
        )
        afflict(play, caster, Effect(source="telekinesie", for_scene=True))


class Casting(Document, domain="scholar"):
    """The spell on which someone is concentrating."""

    kind = "casting"

    incantation: Annotated[Incantation, Bookkeeping()]
    forced: Annotated[bool, Bookkeeping()] = False
    """The GM overruled its refusals when it began."""

    @property
    def title(self) -> Message:
        return label("effect", "concentrating")


def drop_casting(play: Play, caster: Character) -> Casting | None:
    casting = next((each for each in play.all(Casting) if each.incantation.character == caster.id), None)
    if casting:
        play.remove(casting)
    return casting


def finish_casting(play: Play, caster: Character) -> None:
    casting = drop_casting(play, caster)
    if casting and caster.up:
        casting.incantation.go_off(play, caster, forced=casting.forced)
