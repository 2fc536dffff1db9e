"""Raising skills, gimmicks and caracs, with XP or between two scenarios ("L'expérience", "L'entre-deux")."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablee.engine.actions import Action, Actor
from tablee.engine.model import Line
from tablee.engine.narration import confide
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict, NotFound
from tablee.games.scholar.rules.catalogue import (
    GIMMICKS,
    INVENTED,
    RACES,
    SKILLS,
    SPELLS,
    Carac,
    GimmickKey,
    Score,
    SkillRef,
    SpellKey,
    label,
    skill_ref,
    spelt,
)
from tablee.games.scholar.rules.character.gimmick_actions import gather_swarm
from tablee.games.scholar.rules.character.profile import HIGHEST_LEVEL, Gift, Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Section, named
from tablee.games.scholar.rules.custom.on_sheets import supplied, with_offers
from tablee.games.scholar.rules.equipment.belongings import replaced
from tablee.games.scholar.rules.rolls.checks import Unforeseen
from tablee.games.scholar.rules.settings import Lambdas, Rules, rules_of
from tablee.locales import Message, Text, msg
from tablee.names import name_key

INSCRIPTION_COST = 3
FARTHEST_FROM_BASE = 3


def line_of(sheet: Character, ref: str, subject: str = "") -> Training:
    """The sheet's own line for a skill, or else a new one at 0. A family is never taken for one of its members."""
    key, _, in_ref = ref.partition(":")
    subject = in_ref if key == INVENTED and in_ref else subject or in_ref
    if key == INVENTED and (own := named(subject, sheet.inventions.skills)):
        subject = own.name
    if key == "sens_special":
        subject = spelt(subject, ((each, label("effect", each)) for each in SPELLS[key].choices)) or ""
    wanted = name_key(skill_ref(key, subject))
    known = next((each for each in sheet.skills if name_key(each.ref) == wanted), None)
    has_subject = SKILLS[key].by_subject or key in ("equitation", "sens_special")
    return known or Training(skill=key, subject=subject if has_subject else "", level=0)


def trained(sheet: Character, line: Training, levels: int) -> Character:
    moved = [line.edited(level=line.level + levels)] if line.level + levels else []
    return sheet.edited(
        skills=replaced(sheet.skills, line, *moved) if line in sheet.skills else (*sheet.skills, *moved)
    )


def skill_faults(sheet: Character, line: Training, rules: Rules) -> Iterator[Message]:
    """What forbids opening a skill."""
    known = sheet.skill(line.ref)
    if not rules.offers(known.era):
        yield msg("scholar.fault.era", name=line.label)
    if (SKILLS[line.skill].by_subject or line.skill == "sens_special") and not line.subject:
        yield msg("scholar.fault.choice", name=line.label)
    if line.skill == "teigneux" and not sheet.gifted("teigneux"):
        yield msg("scholar.gift.lacks", name=sheet.name, what=label("gimmick", "teigneux"))


def gimmick_faults(sheet: Character, gift: Gift, rules: Rules) -> Iterator[Message]:
    if not rules.with_gimmicks:
        yield msg("scholar.option_off", option=msg("scholar.field.with_gimmicks"))
    if gift.gimmick in GIMMICKS and not rules.offers(GIMMICKS[gift.gimmick].era):
        yield msg("scholar.fault.era", name=gift.label)
    if gift.gimmick == "teigneux" and not (sheet.race in RACES and RACES[sheet.race].green):
        yield msg("scholar.fault.green")


def _racial_base(sheet: Character, carac: Carac, rules: Rules) -> int:
    own = named(sheet.people, sheet.inventions.races) if sheet.race == INVENTED else None
    shifts = RACES[sheet.race].shifts if sheet.race in RACES else {}
    base = own.caracs.of(carac) if own else 3 + shifts.get(carac, 0)
    return max(0, base - (rules.lambdas is not Lambdas.OFF))


def _raised(play: Play, sheet: Character, line: Training) -> Character:
    for fault in () if line.level else skill_faults(sheet, line, rules_of(play)):
        play.forbid(fault)
    return trained(sheet, line, 1)


def _refuse_new_faults(play: Play, before: Character, after: Character) -> None:
    known = set(before.faults())
    for fault in (fault for fault in after.faults() if fault not in known):
        play.forbid(fault)


@dataclass(frozen=True)
class _Step:
    """One level bought: the sheet with it, what it is noted as in `improved`, and its price."""

    after: Character
    key: str
    what: Text
    level: int
    cost: int


class Improve(Unforeseen):
    """Spend XP on one level of a skill, gimmick or carac, or to `inscribe` a known spell in one's grimoire."""

    action = "scholar.improve"

    character: Actor
    skill: SkillRef | None = None
    subject: Line = ""
    gimmick: GimmickKey | None = None
    choice: Line = ""
    carac: Carac | None = None
    inscribe: SpellKey | None = None
    level: Score | None = None
    """The level that the sender means to reach, and so the price that they saw."""

    def _skill(self, play: Play, sheet: Character, ref: str) -> _Step:
        line = line_of(sheet, ref, self.subject)
        return _Step(_raised(play, sheet, line), line.ref, line.label, line.level + 1, line.level + 1)

    def _gift(self, sheet: Character, gimmick: str) -> Gift:
        """The sheet's own line for it, or else a new one at 0."""
        new = Gift(gimmick=gimmick, choice=self.choice, level=0)
        if gimmick == INVENTED:
            own = named(self.choice, sheet.inventions.gimmicks)
            new = new.edited(choice=own.name) if own else new
        same = [each for each in sheet.gimmicks if each.gimmick == gimmick]
        if not new.choice and len(same) == 1:
            return same[0]
        known = next((each for each in same if name_key(each.choice) == name_key(new.choice)), None)
        if known is None and gimmick == INVENTED and not named(new.choice, sheet.inventions.gimmicks):
            raise NotFound("table.error.no_such_thing", name=self.choice)
        return known or new

    def _gimmick(self, play: Play, sheet: Character, gimmick: str) -> _Step:
        known = self._gift(sheet, gimmick)
        if known.level == HIGHEST_LEVEL:
            raise BadInput("scholar.skill_too_high", skill=known.label, limit=HIGHEST_LEVEL)
        for fault in () if known.level else gimmick_faults(sheet, known, rules_of(play)):
            play.forbid(fault)
        gift = known.edited(level=known.level + 1)
        gimmicks = replaced(sheet.gimmicks, known, gift) if known in sheet.gimmicks else (*sheet.gimmicks, gift)
        after = sheet.edited(gimmicks=gimmicks)
        if gimmick == "teigneux" and sheet.level("teigneux") < HIGHEST_LEVEL:
            after = trained(after, line_of(after, "teigneux"), 1)
        return _Step(after, f"gimmick {gift.ref}", gift.label, gift.level, 2 * gift.level)

    def _carac(self, play: Play, sheet: Character, carac: Carac) -> _Step:
        rules, level = rules_of(play), sheet.caracs.of(carac) + 1
        if not rules.carac_xp:
            play.forbid(msg("scholar.option_off", option=msg("scholar.field.carac_xp")))
        if level > _racial_base(sheet, carac, rules) + FARTHEST_FROM_BASE:
            play.forbid(msg("scholar.fault.carac", name=carac.label))
        after = sheet.edited(caracs=sheet.caracs.edited(**{carac.value: level}))
        return _Step(after, carac.value, carac.label, level, 3 * level)

    def _inscription(self, play: Play, sheet: Character, spell: str) -> _Step:
        books = [item for item in sheet.gear if item.item == "grimoire"]
        if not books or not sheet.level(spell) or any(spell in book.topics for book in books):
            raise BadInput("scholar.xp.cannot_inscribe")
        book = max(books, key=lambda each: each.quantity - len(each.topics))
        if len(book.topics) + 1 > book.quantity:
            play.forbid(msg("scholar.shop.full_book", limit=int(book.quantity)))
        after = sheet.edited(gear=replaced(sheet.gear, book, book.edited(topics=(*book.topics, spell))))
        return _Step(after, f"inscribe {spell}", label("gear", "grimoire"), len(book.topics) + 1, INSCRIPTION_COST)

    def _step(self, play: Play, sheet: Character) -> _Step:
        if sum(wish is not None for wish in (self.skill, self.gimmick, self.carac, self.inscribe)) != 1:
            raise BadInput("scholar.xp.one_thing")
        if self.skill:
            return self._skill(play, sheet, self.skill)
        if self.gimmick:
            return self._gimmick(play, sheet, self.gimmick)
        if self.carac:
            return self._carac(play, sheet, self.carac)
        return self._inscription(play, sheet, self.inscribe or "")

    def run(self, play: Play) -> None:
        sheet = with_offers(play.get(Character, self.character), play, play.seat, Section.SKILLS, Section.GIMMICKS)
        step = self._step(play, sheet)
        if self.level not in (None, step.level):
            raise Conflict("scholar.xp.already_at", name=step.what, level=step.level - 1)
        if step.key in sheet.improved:
            play.forbid(msg("scholar.xp.once", name=step.what))
        _refuse_new_faults(play, sheet, step.after)
        if step.cost > sheet.xp:
            play.forbid(msg("scholar.xp.too_dear", name=step.what, cost=step.cost, left=sheet.xp))
        paid = min(step.cost, sheet.xp)
        after = step.after.edited(xp=sheet.xp - paid, improved=(*sheet.improved, step.key))
        play.change(sheet, lambda _: supplied(after, play, play.seat))
        confide(play, sheet, Role.TITLE, "scholar.xp.buys", what=step.what, level=step.level, cost=paid)
        if self.skill in SPELLS and step.level == 1:
            confide(play, sheet, Role.REMINDER, "scholar.xp.needs_teacher")
        gather_swarm(play, sheet, self.gimmick == "teigneux")


class Retrain(Action):
    """One point of the entre-deux: a skill gains a level, and another loses one. `subject` is that of `gain`."""

    action = "scholar.retrain"
    in_menu = False

    character: Actor
    gain: SkillRef
    subject: Line = ""
    loss: SkillRef

    def run(self, play: Play) -> None:
        sheet = with_offers(play.get(Character, self.character), play, play.seat, Section.SKILLS)
        gain, loss = line_of(sheet, self.gain, self.subject), line_of(sheet, self.loss)
        if gain == loss or not loss.level:
            raise BadInput("scholar.scenario.two_skills")
        if not sheet.retrainings:
            play.forbid(msg("scholar.scenario.no_points"))
        for line in (gain, loss):
            if name_key(line.ref) in map(name_key, sheet.retrained):
                play.forbid(msg("scholar.scenario.once", name=line.label))
        after = trained(_raised(play, sheet, gain), loss, -1)
        _refuse_new_faults(play, sheet, after)
        left, moved = max(0, sheet.retrainings - 1), (*sheet.retrained, gain.ref, loss.ref)
        play.change(sheet, lambda _: supplied(after.edited(retrainings=left, retrained=moved), play, play.seat))
        confide(play, sheet, Role.TITLE, "scholar.scenario.retrains", gain=gain.label, loss=loss.label)
