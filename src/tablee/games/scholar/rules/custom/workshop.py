"""Adding to the book's lists, and keeping the table in step when an invention changes or goes."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from tablee.engine.actions import Filed
from tablee.engine.documents import GM, GM_ONLY, Document, Sheet
from tablee.engine.model import Line
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.rewrites import ValuesSeen, reconciled
from tablee.errors import BadInput, NotFound
from tablee.games.scholar.rules.catalogue import INVENTED
from tablee.games.scholar.rules.character.creation import Draft, Plan
from tablee.games.scholar.rules.character.foes import remove_with_parts
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import (
    Invention,
    OwnArmour,
    OwnGimmick,
    OwnItem,
    OwnRace,
    OwnSkill,
    OwnWeapon,
    Section,
)
from tablee.games.scholar.rules.custom.on_sheets import names_on, renamed_gimmicks, renamed_skills, supplied, used_by
from tablee.games.scholar.rules.custom.things import (
    THINGS,
    SkillThing,
    Thing,
    as_thing,
    former_id,
    ids_behind,
    thing_named,
)
from tablee.games.scholar.rules.rolls.contests import Task
from tablee.names import name_key

Change = tuple[Thing | None, Thing | None]
"""A thing before and after: None where it is new, or gone."""


def things_held(document: Document) -> frozenset[Hashable]:
    """The ids that the originals of a sheet's copies may have."""
    if not isinstance(document, Character):
        return frozenset()
    copies = ((section, copy) for section in Section for copy in used_by(document, section).values())
    return frozenset(id for section, copy in copies for id in ids_behind(section, copy.key))


def _namesake(play: Play, section: Section, name: str) -> Thing | None:
    return next((thing for thing in play.all(THINGS[section]) if name_key(thing.name) == name_key(name)), None)


def _new_names(changes: Iterable[Change], section: Section) -> dict[str, str]:
    """Each former name's new one, which is blank for a thing that is no longer on offer."""
    offered = ((before, after) for before, after in changes if before and not before.hidden)
    return {
        before.name: after.name if after and not after.hidden else ""
        for before, after in offered
        if before.section is section
    }


def _replanned(plan: Plan, changes: Sequence[Change]) -> Plan:
    """Nothing is bought yet, so a removed thing leaves the plan."""
    skills = renamed_skills(plan.skills, _new_names(changes, Section.SKILLS))
    gimmicks = renamed_gimmicks(plan.gimmicks, _new_names(changes, Section.GIMMICKS))
    return plan.edited(
        skills=tuple(each for each in skills if each.skill != INVENTED or each.subject),
        gimmicks=tuple(each for each in gimmicks if each.gimmick != INVENTED or each.choice),
        race=_new_names(changes, Section.RACES).get(plan.race, plan.race) or "humain",
    )


def _retasked(task: Task, changes: Sequence[Change]) -> Task:
    key, _, name = (task.skill or "").partition(":")
    for before, after in changes:
        if key == INVENTED and isinstance(before, SkillThing) and name_key(before.name) == name_key(name):
            on_offer = after and not after.hidden
            return task.edited(
                skill=f"{INVENTED}:{after.name if after and on_offer else name}",
                carac=task.carac or (None if on_offer else before.carac),
            )
    return task


def follow_things(play: Play, changes: Sequence[Change]) -> None:
    """Bring in step the sheets that have these things or name them, in the library too, then drafts and tasks."""
    things = [thing for change in changes for thing in change if thing]
    ids, names = {thing.id for thing in things}, {(thing.section, name_key(thing.name)) for thing in things}
    for sheet in play.every(Character):
        named = ((section, name_key(name)) for section in Section for name in names_on(sheet, section))
        if not (names.isdisjoint(named) and ids.isdisjoint(things_held(sheet))):
            play.change(sheet, lambda now: supplied(now, play, now.owner))
    for draft in play.all(Draft):
        plan = _replanned(draft.plan, changes)
        if plan != draft.plan:
            play.add(draft.edited(plan=plan))
            tell(play, Role.CHANGE, "scholar.invent.draft_follows", to=(draft.seat,), draft=draft.title)
    for task in play.all(Task):
        if _retasked(task, changes) != task:
            play.change(task, lambda now: _retasked(now, changes))


def stock(play: Play, things: Sequence[Thing]) -> None:
    """Things from a file. Those that replace the table's own have its ids already."""
    follow_things(play, [(play.find(Thing, thing.id), play.add(thing)) for thing in things])


def welcome(play: Play, sheet: Sheet) -> None:
    """A character from a file brings the inventions that it uses. The table's own of the same name win."""
    newcomer = play.get(Character, sheet.id)
    lists: dict[str, list[Invention]] = {section.value: [] for section in Section}
    brought = []
    for section in Section:
        for copy in dict.fromkeys(used_by(newcomer, section).values()):
            thing = _namesake(play, section, copy.name)
            if thing is None:
                brought.append(thing := play.add(as_thing(section, copy, hidden=newcomer.npc or newcomer.hidden)))
            lists[section].append(thing.on_sheet)
    play.change(newcomer, lambda now: supplied(now.edited(inventions=lists), play))
    if brought:
        names, audience = tuple(thing.name for thing in brought), GM_ONLY if brought[0].hidden else None
        tell(play, Role.CHANGE, "scholar.invent.added", to=audience, names=names)


class Invent(Filed):
    """Add a skill, weapon, armour, item, race or gimmick, or replace the one of that name.

    With `id`, the id or present name of one, it is that one that changes, name included.
    `forget` removes one, by id or name; `section` says from which list, should two have that name.
    A new thing is on offer to the players, unless `hidden`.
    """

    action = "scholar.invent"
    gm_only = True
    in_menu = False

    own_skill: OwnSkill | None = None
    own_weapon: OwnWeapon | None = None
    own_armour: OwnArmour | None = None
    own_item: OwnItem | None = None
    own_race: OwnRace | None = None
    own_gimmick: OwnGimmick | None = None
    hidden: bool | None = None
    forget: Line = ""
    section: Section | None = None
    seen: ValuesSeen = None

    @staticmethod
    def _meant(play: Play, section: Section, typed: str) -> Thing | None:
        return thing_named(play, section, typed, GM) or play.find(THINGS[section], former_id(section, typed))

    @staticmethod
    def _tell_bearers(play: Play, key: str, thing: Thing) -> None:
        if names := tuple(sheet.name for sheet in play.every(Character) if thing.id in things_held(sheet)):
            tell(play, Role.CHANGE, key, to=GM_ONLY, names=names)

    def _forget(self, play: Play) -> Change:
        sections = [self.section] if self.section else list(Section)
        found = [thing for section in sections if (thing := self._meant(play, section, self.forget))]
        if not found:
            raise NotFound("table.error.no_such_thing", name=self.forget)
        if len(found) > 1:
            labels = tuple(each.section.label for each in found)
            raise BadInput("scholar.invent.which", name=self.forget, sections=labels)
        tell(play, Role.TITLE, "scholar.invent.removed", to=found[0].readers, names=found[0].name)
        self._tell_bearers(play, "scholar.invent.kept_by", found[0])
        remove_with_parts(play, found[0])
        return found[0], None

    def _write(self, play: Play, section: Section, new: Invention) -> Change:
        old = self._meant(play, section, new.id) if new.id else _namesake(play, section, new.name)
        if new.id and old is None:
            raise NotFound("table.error.no_such_thing", name=new.id)
        if old:
            new = reconciled(new, old.on_sheet, self.seen, f"{old.kind}.")
        if old and name_key(old.name) != name_key(new.name) and (other := _namesake(play, section, new.name)):
            raise BadInput("scholar.invent.name_taken", name=other.name)
        hidden = bool(old and old.hidden) if self.hidden is None else self.hidden
        thing = play.add(as_thing(section, new, id=old.id if old else "", hidden=hidden))
        if old is None or (old.hidden and not hidden):
            key = "scholar.invent.kept_back" if hidden else "scholar.invent.added"
            tell(play, Role.TITLE, key, to=thing.readers, names=(thing.name,))
        elif old.name == thing.name:
            tell(play, Role.TITLE, "scholar.invent.changed", to=thing.readers, names=(thing.name,))
        else:
            tell(play, Role.TITLE, "scholar.invent.renamed", to=thing.readers, before=old.name, after=thing.name)
        if old:
            self._tell_bearers(play, "scholar.invent.applies_to", old)
        return old, thing

    def run(self, play: Play) -> None:
        sent: Mapping[Section, Invention | None] = {each: getattr(self, THINGS[each].kind) for each in Section}
        changes = [self._forget(play)] if self.forget else []
        changes += (self._write(play, section, new) for section, new in sent.items() if new)
        if all(before == after for before, after in changes):
            raise BadInput("table.error.nothing_changed")
        follow_things(play, changes)
