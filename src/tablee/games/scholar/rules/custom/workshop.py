"""Adding to the book's lists, and keeping the table in step when an invention changes or goes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from tablee.engine.actions import Action
from tablee.engine.documents import GM, Sheet
from tablee.engine.model import Line
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.rewrites import ValuesSeen, reconciled
from tablee.errors import BadInput, NotFound
from tablee.games.scholar.rules.catalogue import INVENTED
from tablee.games.scholar.rules.character.creation import Draft, Plan
from tablee.games.scholar.rules.character.foes import Bestiary
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import (
    MOST,
    Invention,
    Inventions,
    OwnGimmick,
    OwnRace,
    OwnSkill,
    OwnWeapon,
    Section,
    Workshop,
    named,
)
from tablee.games.scholar.rules.custom.on_sheets import (
    inventions_of,
    renamed_gimmicks,
    renamed_skills,
    supplied,
    unshelved,
    used_by,
    with_used_only,
)
from tablee.games.scholar.rules.rolls.contests import Task
from tablee.names import name_key


def _namesake(name: str, things: Iterable[Invention]) -> Invention | None:
    return next((thing for thing in things if name_key(thing.name) == name_key(name)), None)


def bearers(thing: Invention, section: Section, sheets: Iterable[Character]) -> tuple[str, ...]:
    """The names of those who have it."""
    return tuple(sheet.name for sheet in sheets if any(c.key == thing.key for c in used_by(sheet, section).values()))


def library_sheets(libraries: Iterable[Bestiary], inventions: Inventions) -> list[Character]:
    return [unshelved(sheet, inventions) for library in libraries for sheet in library.sheets]


def _new_names(before: Inventions, after: Inventions, section: Section) -> dict[str, str]:
    """Each former name's new one, which is blank for a thing removed."""
    now = {thing.key: thing.name for thing in after.of(section)}
    return {thing.name: now.get(thing.key, "") for thing in before.of(section)}


def _replanned(plan: Plan, before: Inventions, after: Inventions) -> Plan:
    """Nothing is bought yet, so a removed thing leaves the plan."""
    skills = renamed_skills(plan.skills, _new_names(before, after, Section.SKILLS))
    gimmicks = renamed_gimmicks(plan.gimmicks, _new_names(before, after, Section.GIMMICKS))
    return plan.edited(
        skills=tuple(each for each in skills if each.skill != INVENTED or each.subject),
        gimmicks=tuple(each for each in gimmicks if each.gimmick != INVENTED or each.choice),
        race=_new_names(before, after, Section.RACES).get(plan.race, plan.race) or "humain",
    )


def _retasked(task: Task, before: Inventions, after: Inventions) -> Task:
    key, _, name = (task.skill or "").partition(":")
    skill = named(name, before.skills) if key == INVENTED else None
    if skill is None:
        return task
    if new := _new_names(before, after, Section.SKILLS)[skill.name]:
        return task.edited(skill=f"{INVENTED}:{new}")
    return task.edited(carac=task.carac or skill.carac)


def _publish(play: Play, workshop: Workshop) -> None:
    """Make these the table's lists, on every sheet, draft and long action."""
    before, after = inventions_of(play), workshop.inventions
    play.add(workshop)
    for sheet in play.all(Character):
        if supplied(sheet, after) != sheet:
            play.change(sheet, lambda now: supplied(now, after))
    for library in play.all(Bestiary):
        sheets = tuple(with_used_only(supplied(sheet, after)) for sheet in library_sheets([library], before))
        if sheets != library.sheets:
            play.add(library.edited(sheets=sheets))
    for draft in play.all(Draft):
        plan = _replanned(draft.plan, before, after)
        if plan != draft.plan:
            play.add(draft.edited(plan=plan))
            tell(play, Role.CHANGE, "scholar.invent.draft_follows", to=(draft.seat,), draft=draft.title)
    for task in play.all(Task):
        if _retasked(task, before, after) != task:
            play.change(task, lambda now: _retasked(now, before, after))


def _workshop(play: Play) -> Workshop:
    return next(iter(play.all(Workshop)), Workshop())


def _holding(workshop: Workshop, section: Section, new: Invention) -> Workshop:
    """It takes the place of the thing that its `id` names or, with none, of its namesake."""
    things = workshop.inventions.of(section)
    namesake = _namesake(new.name, things)
    old = workshop.inventions.find(section, new.id) if new.id else namesake
    if new.id and old is None:
        raise NotFound("table.error.no_such_thing", name=new.id)
    if namesake and namesake != old:
        raise BadInput("scholar.invent.name_taken", name=namesake.name)
    if old:
        kept = new.edited(id=old.id if new.name == old.name else old.key)
        return workshop.listing(section, (kept if thing == old else thing for thing in things))
    if len(things) >= MOST:
        raise BadInput("scholar.too_many", limit=MOST)
    number = next(n for n in count(workshop.issued + 1) if all(thing.key != f"own-{n}" for thing in things))
    return workshop.listing(section, (*things, new.edited(id=f"own-{number}"))).edited(issued=number)


def stock(play: Play, added: Mapping[Section, Sequence[Invention]]) -> None:
    """Things from a pack, whose ids would mean nothing here, replace their namesakes."""
    workshop = _workshop(play)
    for section, things in added.items():
        for thing in things:
            workshop = _holding(workshop, section, thing.edited(id=""))
    _publish(play, workshop)


def welcome(play: Play, sheet: Sheet) -> None:
    """A character from a file brings the inventions that it uses. The table's own of the same name win."""
    newcomer, workshop = play.get(Character, sheet.id), _workshop(play)
    lists, brought = {}, []
    for section in Section:
        used = dict.fromkeys(used_by(newcomer, section).values())
        for copy in used:
            if not _namesake(copy.name, workshop.inventions.of(section)):
                workshop = _holding(workshop, section, copy.edited(id=""))
                brought.append(copy.name)
        lists[section.value] = tuple(_namesake(copy.name, workshop.inventions.of(section)) for copy in used)
    play.change(newcomer, lambda now: supplied(now.edited(inventions=lists), workshop.inventions))
    if brought:
        _publish(play, workshop)
        tell(play, Role.CHANGE, "scholar.invent.added", names=tuple(brought))


class Invent(Action):
    """Add a skill, weapon, race or gimmick, or replace the one of that name.

    With `id`, the id or present name of one, it is that one that changes, name included.
    `forget` removes one, by id or name; `section` says from which list, should two have that name.
    """

    action = "scholar.invent"
    gm_only = True
    in_menu = False

    own_skill: OwnSkill | None = None
    own_weapon: OwnWeapon | None = None
    own_race: OwnRace | None = None
    own_gimmick: OwnGimmick | None = None
    forget: Line = ""
    section: Section | None = None
    seen: ValuesSeen = None

    def _forgotten(self, inventions: Inventions) -> tuple[Section, Invention]:
        sections = [self.section] if self.section else list(Section)
        found = [(section, thing) for section in sections if (thing := inventions.find(section, self.forget))]
        if not found:
            raise NotFound("table.error.no_such_thing", name=self.forget)
        if len(found) > 1:
            raise BadInput("scholar.invent.which", name=self.forget, sections=tuple(each.label for each, _ in found))
        return found[0]

    def _tell_bearers(self, play: Play, key: str, thing: Invention, section: Section) -> None:
        sheets = [*play.all(Character), *library_sheets(play.all(Bestiary), inventions_of(play))]
        if names := bearers(thing, section, sheets):
            tell(play, Role.CHANGE, key, to=(GM,), names=names)

    def run(self, play: Play) -> None:
        before = workshop = _workshop(play)
        if self.forget:
            section, gone = self._forgotten(workshop.inventions)
            workshop = workshop.listing(section, (each for each in workshop.inventions.of(section) if each != gone))
            tell(play, Role.TITLE, "scholar.invent.removed", names=gone.name)
            self._tell_bearers(play, "scholar.invent.kept_by", gone, section)
        for section, field in zip(Section, ("own_skill", "own_weapon", "own_race", "own_gimmick"), strict=True):
            new: Invention | None = getattr(self, field)
            if new is None:
                continue
            things = workshop.inventions
            old = things.find(section, new.id) if new.id else _namesake(new.name, things.of(section))
            if old:
                new = reconciled(new, old, self.seen, f"{field}.")
            workshop = _holding(workshop, section, new)
            if old and old.name != new.name:
                tell(play, Role.TITLE, "scholar.invent.renamed", before=old.name, after=new.name)
            else:
                tell(play, Role.TITLE, "scholar.invent.changed" if old else "scholar.invent.added", names=(new.name,))
            if old:
                self._tell_bearers(play, "scholar.invent.applies_to", old, section)
        if workshop == before:
            raise BadInput("table.error.nothing_changed")
        _publish(play, workshop)
