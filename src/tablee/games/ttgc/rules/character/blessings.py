"""A deity exists only as a name on the tree's skills, so its blessings follow them ("Fiche compétences")."""

from tablee.engine.documents import GM_ONLY
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.table_content import Skill
from tablee.locales import msg
from tablee.names import name_key


def follow_deity(play: Play, before: Skill, after: Skill) -> None:
    """A deity is renamed once no skill bears its old name. Until then, the GM is told which ones still do."""
    old = name_key(before.deity)
    if not (before.deity and after.deity) or before.deity == after.deity:
        return
    blessed = [sheet for sheet in play.every(Character) if old in map(name_key, sheet.blessings)]
    if not blessed:
        return
    names = tuple(sheet.name for sheet in blessed)
    left = tuple(skill.name for skill in play.all(Skill) if name_key(skill.deity) == old)
    if left and old != name_key(after.deity):
        told = msg("ttgc.deity.stays", old=before.deity, new=after.deity, names=names, skills=left[:20])
        play.say(Note(told, Role.REMINDER, audience=GM_ONLY))
        return

    def renamed(now: Character) -> Character:
        others = (deity for deity in now.blessings if name_key(deity) not in (old, name_key(after.deity)))
        return now.edited(blessings=(*others, after.deity))

    for sheet in blessed:
        play.change(sheet, renamed)
    told = msg("ttgc.deity.renamed", old=before.deity, new=after.deity, names=names)
    play.say(Note(told, Role.CHANGE, audience=GM_ONLY))
