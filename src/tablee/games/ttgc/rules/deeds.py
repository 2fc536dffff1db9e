"""What the actions of one character have in common."""

from tablee.engine.actions import Action, Actor, Rolling
from tablee.engine.documents import GM_ONLY, Named
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.locales import Argument, msg


class Deed(Action, domain="ttgc"):
    """Something a character does, from a place of its own on screen."""

    in_menu = False

    character: Actor


class RolledDeed(Deed, Rolling):
    pass


def announce_lore(play: Play, sheet: Character, lore: Named, key: str, /, **args: Argument) -> None:
    """One that names some of the table's content, which the GM may be keeping hidden."""
    play.say(Note(msg(key, name=sheet.name, **args), Role.TITLE, audience=GM_ONLY if lore.hidden else sheet.witnesses))
