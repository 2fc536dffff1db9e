"""Who is on stage: people come on, go off, and are copied from models."""

from collections.abc import Collection, Mapping
from itertools import count, islice
from typing import Self

from tablee.engine.documents import GM, GM_ONLY, Document, Presence, SeatId, Someone
from tablee.engine.notes import Note, Role
from tablee.engine.play import Finder, Play
from tablee.locales import msg

IN_THE_LIBRARY = (Presence.OFF_STAGE, Presence.MODEL)


class Stage(Document):
    """Which prepared scene is being played. A table that has opened none has no such document."""

    kind = "stage"

    id: str = "stage"
    scene: str = ""
    """Empty for an improvised one."""
    called: tuple[str, ...] = ()
    """The scene's cast, pages and map that have been brought on, so that opening it again brings only what is new."""
    edition: int = 0
    """That of the scene's name, text and picture when they were put on stage."""
    changes: int = 0
    """Counts the changes of scene. It is all that players read, so that their screens turn to the new one."""

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self:
        return type(self)(changes=self.changes)


def open_scene_id(table: Finder) -> str:
    stage = table.find(Stage, "stage")
    return stage.scene if stage else ""


def bring_on(play: Play, who: Someone, *, hidden: bool = False) -> Someone:
    """It tells nothing. On a map, `look_around` comes next, before they are named."""
    arrived = {"presence": Presence.ON_STAGE, "hidden": hidden, "in_sight_of": None}
    return play.change(who, lambda now: now.edited(**arrived))[1]


def take_off(play: Play, who: Someone, presence: Presence = Presence.OFF_STAGE) -> Someone:
    """The library is hidden, and so stays whoever the players did not know of."""
    hidden = presence in IN_THE_LIBRARY or who.veiled
    return play.change(who, lambda now: now.edited(presence=presence, hidden=hidden, in_sight_of=None))[1]


def numbered(name: str, copies: int, taken: Collection[str]) -> list[str]:
    names = (f"{name[:75]} {number}" for number in count(1))
    return list(islice((each for each in names if each not in taken), copies))


def names_on_stage(table: Finder, *, hidden_too: bool) -> set[str]:
    """Those whom players can see are numbered without the others: a gap in the numbers would give those away."""
    return {other.name for other in table.all(Someone) if hidden_too or not other.veiled}


def announce(play: Play, newcomers: Collection[Someone], role: Role = Role.TITLE) -> None:
    """Each is named to those who know that they are there."""
    for audience in dict.fromkeys(who.witnesses for who in newcomers):
        names = tuple(who.name for who in newcomers if who.witnesses == audience)
        key = "staging.unseen_entrance" if audience == (GM,) else "table.introduced"
        play.say(Note(msg(key, names=names, count=len(names)), role, audience=audience))


def introduce(play: Play, who: Someone, copies: int) -> list[Someone]:
    """Add one, or several with numbers."""
    names = [who.name]
    if copies > 1 and who.presence is not Presence.MODEL:
        names = numbered(who.name, copies, names_on_stage(play, hidden_too=who.hidden) if who.listed else ())
    added = [play.add(who.edited(name=name)) for name in names]
    if who.listed:
        announce(play, added)
    else:
        play.say(
            Note(msg("staging.in_the_library", names=tuple(names), count=len(names)), Role.TITLE, audience=GM_ONLY)
        )
    return added
