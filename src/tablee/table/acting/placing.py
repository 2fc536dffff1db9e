"""A game's rules know no library, so the table puts away what they make for it."""

from collections.abc import Sequence

from tablee.engine.actions import Filed, Introducing
from tablee.engine.documents import Document, Named, Someone
from tablee.engine.play import Play
from tablee.engine.staging import PreparedScene
from tablee.table.state.filing import Filer


def _cast(play: Play, scene: PreparedScene, newcomers: list[Someone], *, waiting: bool) -> None:
    ids = tuple(who.id for who in newcomers)
    play.add(scene.edited(cast=(*scene.cast, *ids), waiting=(*scene.waiting, *(ids if waiting else ()))))
    # Numbered ones are the scene's own, like the copies of a model.
    for who in newcomers if len(newcomers) > 1 else ():
        play.add(who.edited(extra_of=scene.id))


def place(play: Play, action: Filed, added: Sequence[Document]) -> None:
    if isinstance(action, Introducing):
        added = newcomers = [each for each in added if isinstance(each, Someone)]
        if action.for_scene:
            _cast(play, play.get(PreparedScene, action.for_scene), newcomers, waiting=getattr(action, "hidden", False))
    if action.folder:
        filer = Filer(play)
        for thing in (play.get(Named, each.id) for each in added if isinstance(each, Named)):
            if not thing.part_of:
                filer.file(thing.id, action.folder)
