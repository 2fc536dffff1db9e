"""Keep sheets and content in step when one of them is edited, renamed or deleted."""

from collections.abc import Sequence

from tablee.engine.documents import GM, GM_ONLY, Document
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.blessings import follow_deity
from tablee.games.ttgc.rules.character.draft import Draft, require_sound_changes
from tablee.games.ttgc.rules.character.hero import Hero, lore_of
from tablee.games.ttgc.rules.character.lineage import retyped, tied, unknown_lineage
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Countdown, Routine
from tablee.games.ttgc.rules.character.table_content import (
    Affiliation,
    Calling,
    Gene,
    Lore,
    Race,
    Skill,
    Talent,
    designates,
    linked,
    only,
)
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.combat.board import line_up
from tablee.games.ttgc.rules.combat.fight import fight_of, forget_fighter
from tablee.games.ttgc.rules.content_checks import check_links, check_name, check_skill, links_of
from tablee.games.ttgc.rules.settings import Addon, Rules, rules_of
from tablee.games.ttgc.rules.sheet_changes import tell_change, update
from tablee.locales import Message, msg


def follow_links(play: Play, before: Document, after: Document | None) -> None:
    if isinstance(before, Lore) and isinstance(after, Lore):
        _content_edited(play, before, after)
    elif isinstance(before, Lore):
        _content_deleted(play, before)
    elif isinstance(before, Character) and isinstance(after, Character):
        _sheet_edited(play, before, after)
    elif isinstance(before, Character):
        forget_fighter(play, before.id)
        for draft in play.all(Draft):
            if draft.source and draft.source.id == before.id:
                play.remove(draft)
    elif isinstance(before, Draft) and isinstance(after, Draft) and play.seat != GM:
        require_sound_changes(play, before, after)
    elif isinstance(before, Rules) and isinstance(after, Rules):
        follow_rules(play, before, after)


def _tell_the_gm(play: Play, told: Message) -> None:
    play.say(Note(told, Role.REMINDER, audience=GM_ONLY))


def follow_rules(play: Play, before: Rules, after: Rules) -> None:
    fight = fight_of(play)
    if fight and not fight.before_maps and after.on(Addon.GRID) and not before.on(Addon.GRID):
        line_up(play, (each.character for each in fight.fighters if not each.left))
    # Without endurance nobody could rest, so whoever passed out from exhaustion comes to.
    if before.on(Addon.ENDURANCE) and not after.on(Addon.ENDURANCE):
        for sheet in play.every(Character):
            if sheet.collapsed or sheet.numbed:
                woken = update(play, sheet, fp=0, fm=0, minutes_dazed=0, routine=Routine())
                for gauge in ("fp", "fm"):
                    tell_change(play, sheet, woken, gauge)


def _sheet_edited(play: Play, before: Character, after: Character) -> None:
    if before.listed and not after.listed:
        forget_fighter(play, after.id)
    if before.fm != after.fm:
        update(play, after, minutes_dazed=0)
    if before.affiliation != after.affiliation and before.rank == after.rank:
        tell_change(play, after, update(play, after, rank=0), "rank")
    stale = [f"{name}_id" for name in ("race", "calling") if getattr(before, name) != getattr(after, name)]
    if stale:
        lore = lore_of(play)
        for fault in () if after.npc else unknown_lineage(*retyped(before, after), lore, play.seat):
            if play.seat == GM:
                _tell_the_gm(play, fault)
            else:
                play.forbid(fault)
        play.change(after, lambda now: tied(now.edited(**dict.fromkeys(stale, "")), lore))
    if after.approved_as and (stale or before.name != after.name):
        play.change(after, _approved_anew)


def _approved_anew(sheet: Character) -> Character:
    """Only the GM can have changed these, and they are fixed again."""
    return sheet.edited(approved_as=(sheet.name, sheet.race, sheet.calling)) if sheet.approved_as else sheet


def _content_edited(play: Play, before: Lore, after: Lore) -> None:
    shelf = play.all(type(after))
    # A loop that is already stored must not stand in the way of another change.
    if links_of(before) != links_of(after):
        check_links([after], shelf)
    check_skill(after)
    if isinstance(before, Skill) and isinstance(after, Skill):
        follow_deity(play, before, after)
    if before.name == after.name:
        return
    check_name(after, shelf)
    earlier = [before if each.id == before.id else each for each in lore_of(play)]
    if isinstance(before, Skill) and isinstance(after, Skill):
        relabel_skill(play, before, after)
    if isinstance(before, Race | Calling):
        _relabel_lineage(play, before, after, earlier)
    if isinstance(before, Race | Calling | Affiliation):
        for each in earlier:
            if field := _field_naming(each, before, earlier):
                _relabel(play, each, field, after.name)


def _relabel(play: Play, document: Document, field: str, name: str) -> None:
    play.change(document, lambda now: now.edited(**{field: name}))


def _relabel_lineage(play: Play, before: Lore, after: Lore, earlier: Sequence[Lore]) -> None:
    renamed = {after.kind: after.name, f"{after.kind}_id": after.id}
    for sheet in play.every(Character):
        if before in (sheet.race_in(earlier), sheet.calling_in(earlier)):
            play.change(sheet, lambda now: _approved_anew(now.edited(**renamed)))
    for draft in play.all(Draft):
        if linked(only(type(before), earlier), getattr(draft, after.kind)) == before:
            _relabel(play, draft, after.kind, after.name)


def _field_naming(content: Lore, target: Lore, lore: Sequence[Lore]) -> str | None:
    """Where a talent or a fixed skill is kept for this race, class or affiliation. Packs give these by name."""
    if isinstance(content, Talent) and isinstance(target, Race | Calling):
        field = f"for_{target.kind}"
        return field if linked(only(type(target), lore), getattr(content, field)) == target else None
    if isinstance(content, Skill) and content.group and designates(content.group, target.name, lore):
        groups = [each for each in lore if isinstance(each, Race | Calling | Affiliation)]
        return "group" if linked(groups, content.group) == target else None
    return None


def relabel_skill(play: Play, old: Technique, new: Technique, owner: str | None = None) -> None:
    """Its cooldowns, casts and effects take its new name. `owner` is the one sheet that has it, if its own."""

    def counted(countdown: Countdown) -> Countdown:
        return countdown.edited(id=new.key, name=new.name) if countdown.is_for(old) else countdown

    def edit(now: Character) -> Character:
        given = (each.edited(source=new.key, name=new.name) if old.gave(each) else each for each in now.bonuses)
        now = now.edited(bonuses=tuple(given))
        if owner not in (None, now.id):
            return now
        return now.edited(cooldowns=tuple(map(counted, now.cooldowns)), casting=now.casting and counted(now.casting))

    for sheet in play.every(Character):
        if edit(sheet) != sheet:
            play.change(sheet, edit)


def _has(hero: Hero, lore: Lore) -> bool:
    sheet = hero.sheet
    held = (hero.race, hero.calling, hero.affiliation, *hero.talents, *hero.techniques)
    mutated = any(mutation.gene == lore.id for mutation in sheet.mutations)
    return lore in held or lore.id in sheet.learnt or bool(hero.alleles(lore.id)) or mutated


def _needs(content: Lore, target: Lore, lore: Sequence[Lore]) -> bool:
    if isinstance(content, Gene):
        return target.id in content.parents
    if isinstance(content, Skill) and target.id in content.parents_needed:
        return True
    if isinstance(content, Talent) and content.for_affiliation == target.id:
        return True
    return _field_naming(content, target, lore) is not None


def _content_deleted(play: Play, gone: Lore) -> None:
    """Sheets keep their link to it, so that undoing the deletion gives everything back."""
    earlier, rules = (*lore_of(play), gone), rules_of(play)
    sheets = (*play.every(Character), *(draft.sheet for draft in play.all(Draft) if not draft.source))
    if losers := tuple(sheet.name for sheet in sheets if _has(Hero(sheet, rules, earlier), gone)):
        _tell_the_gm(play, msg("ttgc.deleted.sheets", what=gone.name, names=losers, count=len(losers)))
    if orphans := tuple(each.name for each in earlier if _needs(each, gone, earlier)):
        _tell_the_gm(play, msg("ttgc.deleted.content", what=gone.name, names=orphans))
