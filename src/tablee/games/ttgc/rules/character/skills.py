"""The three kinds of skill sheet ("Fiche compétences")."""

from collections.abc import Iterator

from tablee.engine.documents import GM
from tablee.engine.model import Line, Name
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.engine.rewrites import ValuesSeen, reconciled
from tablee.errors import BadInput, Conflict, NotFound
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.table_content import Alignment, Skill, SkillId
from tablee.games.ttgc.rules.character.techniques import Sort, Technique
from tablee.games.ttgc.rules.combat.surges import FINAL_SKILL_LEVEL
from tablee.games.ttgc.rules.deeds import Deed, announce_lore
from tablee.games.ttgc.rules.on_change import relabel_skill
from tablee.games.ttgc.rules.prompts import confirm, throw
from tablee.games.ttgc.rules.row_ids import short_key
from tablee.games.ttgc.rules.settings import SkillModel
from tablee.games.ttgc.rules.sheet_changes import shift, update
from tablee.locales import Message, msg
from tablee.names import matching, name_key

NEW_ACTIVES = (3, 2, 3, 1, 0, 0, 3, 2, 3, 1)
"""By level, from 1 to 10. Past that the GM decides."""
COSTLY_LEVELS, COSTLY_PM = (4, 10), 100
MOST_TECHNIQUES = 60


def actives_allowed(level: int) -> int:
    return sum(NEW_ACTIVES[:level])


def passives_allowed(level: int) -> int:
    return 5 if level <= 6 else 8


def _standard_faults(hero: Hero, techniques: tuple[Technique, ...], sort: Sort) -> Iterator[Message]:
    level, alike = hero.sheet.level, [each for each in techniques if each.sort is sort]
    if sort is Sort.FINAL:
        if level < FINAL_SKILL_LEVEL or len(alike) > 1:
            yield msg("ttgc.refused.final_level" if len(alike) == 1 else "ttgc.refused.one_final")
    elif sort is Sort.ATTACK:
        return
    elif hero.rules.skills is not SkillModel.STANDARD:
        yield msg("ttgc.refused.not_standard")
    elif len(alike) > (allowed := actives_allowed(level) if sort is Sort.ACTIVE else passives_allowed(level)):
        yield msg("ttgc.refused.quota", sort=sort.label, allowed=allowed, level=level)
    elif sort is Sort.ACTIVE:
        reserved = sum(level >= costly for costly in COSTLY_LEVELS)
        if sum(each.pm_cost != COSTLY_PM for each in alike) > allowed - reserved:
            yield msg("ttgc.refused.costly_skill")


def _fresh_key(hero: Hero, name: str) -> str:
    """Neither another character's skill of that name, nor one of its own that once bore it."""
    key = short_key(hero.sheet.id + name)
    while any(each.key == key for each in hero.techniques):
        key = short_key(key)
    return key


class WriteTechnique(Deed):
    """Add a character's own attack or skill, in place of the one that it `replaces`, if any."""

    action = "ttgc.technique"

    written: Technique | None = None
    replaces: Line = ""
    seen: ValuesSeen = None

    def _replaced(self, hero: Hero) -> Technique:
        own = hero.sheet.techniques
        found = [each for each in own if each.key == self.replaces] or matching(self.replaces, own, lambda t: t.name)
        if not found:
            raise NotFound("ttgc.refused.no_technique", name=hero.sheet.name, skill=self.replaces)
        return found[0]

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        old = self._replaced(hero) if self.replaces or not self.written else None
        if self.written:
            written = reconciled(self.written, old, self.seen, "written.") if old else self.written
            written = written.edited(id=old.key if old else _fresh_key(hero, written.name))
            _write(play, hero, written, old)
            told = msg("ttgc.skill.written", name=sheet.name, skill=written.name)
        else:
            assert old
            casting = None if sheet.casting and sheet.casting.is_for(old) else sheet.casting
            update(play, sheet, techniques=tuple(each for each in sheet.techniques if each != old), casting=casting)
            told = msg("ttgc.skill.erased", name=sheet.name, skill=old.name)
        play.say(Note(told, Role.TITLE, audience=sheet.audience))


def _write(play: Play, hero: Hero, written: Technique, old: Technique | None) -> None:
    sheet = hero.sheet
    renamed = old is not None and old.name != written.name
    others = (each for each in hero.techniques if each != old)
    if (renamed or not old) and any(name_key(each.name) == name_key(written.name) for each in others):
        raise BadInput("ttgc.refused.name_taken", name=written.name)
    techniques = tuple(written if each == old else each for each in sheet.techniques) + (() if old else (written,))
    if len(techniques) > MOST_TECHNIQUES:
        raise BadInput("ttgc.refused.too_many", limit=MOST_TECHNIQUES)
    for fault in () if sheet.npc else _standard_faults(hero, techniques, written.sort):
        play.forbid(fault)
    if written.sort is Sort.FINAL and not (written.punchline or hero.rules.v3):
        play.forbid(msg("ttgc.refused.punchline_needed"))
    update(play, sheet, techniques=techniques)
    if old and renamed:
        relabel_skill(play, old, written, sheet.id)


def starting_points(play: Play, hero: Hero) -> None:
    """A d6, and one for each 100 PM. The bonus d6 replaces the lowest, if it is better."""
    if hero.rules.skills is SkillModel.PROGRESSIVE:
        faces = throw(play, hero.sheet, msg("ttgc.field.skill_points"), 6, min(100, 1 + hero.sheet.max_pm // 100))
        (bonus,) = throw(play, hero.sheet, msg("ttgc.skill.bonus_die"), 6)
        shift(play, hero.sheet, "skill_points", sum(faces) + max(0, bonus - min(faces)))


def points_for_level(play: Play, hero: Hero, level: int) -> None:
    sheet = refreshed(play, hero).sheet
    if hero.rules.skills is SkillModel.PROGRESSIVE:
        (face,) = throw(play, sheet, msg("ttgc.skill.level_die"), 4)
        points = face - 1 + 2 * sheet.last_level_paid_nothing
        shift(play, update(play, sheet, last_level_paid_nothing=not points), "skill_points", points)
        if not points:
            confide(play, sheet, Role.REMINDER, "ttgc.skill.no_points")
    elif hero.rules.skills is SkillModel.STANDARD and (count := actives_allowed(level) - actives_allowed(level - 1)):
        confide(play, sheet, Role.REMINDER, "ttgc.skill.new_actives", count=count)


def _opposed(hero: Hero, alignment: Alignment) -> bool:
    owned = (skill.alignment for skill in hero.known(Skill) if skill.divine and skill.id in hero.sheet.learnt)
    return any({alignment, held} == {Alignment.ORDER, Alignment.CHAOS} for held in (hero.sheet.belief, *owned))


def locks(hero: Hero, skill: Skill) -> Iterator[Message]:
    sheet = hero.sheet
    missing = tuple(
        each.name for each in hero.known(Skill) if each.id in skill.parents_needed and each.id not in sheet.learnt
    )
    if missing:
        yield msg("ttgc.refused.parents", names=missing)
    level = max(skill.from_level, FINAL_SKILL_LEVEL if skill.sort is Sort.FINAL else 0)
    if sheet.level < level:
        yield msg("ttgc.refused.from_level", level=level)
    if skill.divine and name_key(skill.deity) not in map(name_key, sheet.blessings):
        yield msg("ttgc.refused.unblessed", deity=skill.deity)
    if skill.divine and _opposed(hero, skill.alignment):
        yield msg("ttgc.refused.opposed", alignment=skill.alignment.label)
    if skill.price > sheet.skill_points:
        yield msg("ttgc.refused.price", price=skill.price, points=sheet.skill_points)


class Learn(Deed):
    """Unlock a skill of the tree, for good. The GM is asked about a prerequisite written in words."""

    action = "ttgc.learn"

    skill: SkillId

    def run(self, play: Play) -> None:
        hero, skill = hero_of(play, self.character), play.get(Skill, self.skill)
        sheet = hero.sheet
        if hero.rules.skills is not SkillModel.PROGRESSIVE or skill.group:
            raise Conflict("ttgc.refused.not_in_tree", skill=skill.name)
        announce_lore(play, sheet, skill, "ttgc.skill.unlocks", skill=skill.name)
        self._check(play, hero, skill)
        if skill.prerequisite and play.seat != GM:
            if not confirm(play, GM, msg("ttgc.ask.prerequisite", name=sheet.name, what=skill.prerequisite)):
                confide(play, sheet, Role.REMINDER, "ttgc.skill.denied")
                return
            self._check(play, refreshed(play, hero), skill)
        play.change(sheet, lambda now: now.edited(learnt=(*now.learnt, skill.id)))
        shift(play, sheet, "skill_points", -skill.price)

    @staticmethod
    def _check(play: Play, hero: Hero, skill: Skill) -> None:
        if skill.id in hero.sheet.learnt:
            raise Conflict("ttgc.refused.learnt", skill=skill.name)
        for lock in locks(hero, skill):
            play.forbid(lock)


class Bless(Deed):
    action = "ttgc.bless"
    gm_only = True

    deity: Name

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        skills = matching(self.deity, (skill for skill in hero.known(Skill) if skill.divine), lambda skill: skill.deity)
        if not skills:
            raise NotFound("ttgc.refused.no_deity", deity=self.deity)
        if _opposed(hero, skills[0].alignment):
            play.forbid(msg("ttgc.refused.opposed", alignment=skills[0].alignment.label))
        update(play, hero.sheet, blessings=tuple(dict.fromkeys((*hero.sheet.blessings, skills[0].deity))))
        tell_about(play, hero.sheet, Role.TITLE, "ttgc.skill.blessed", deity=skills[0].deity)
