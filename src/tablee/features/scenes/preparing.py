"""Write a scene, and choose its cast."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tablee.engine.actions import Action, Copies
from tablee.engine.documents import GM_ONLY, Presence, Someone
from tablee.engine.maps.documents import Coordinate
from tablee.engine.model import ANYTHING, SOMEONE, Name, Prose, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.staging import LARGEST_CAST, MOST_LINKS, PreparedScene
from tablee.errors import BadInput
from tablee.features.cast.copying import copies_of, discard
from tablee.features.scenes.opening import SceneName
from tablee.locales import msg
from tablee.table.state.filing import Filer, FolderPath
from tablee.table.state.games import game_of

Who = Annotated[str, Reference(SOMEONE)]
People = Annotated[tuple[Who, ...], Field(max_length=LARGEST_CAST)]
Pages = Annotated[tuple[Annotated[str, Reference("handout")], ...], Field(max_length=MOST_LINKS)]
Scenes = Annotated[tuple[SceneName, ...], Field(max_length=MOST_LINKS)]


def _enlisted(play: Play, scene: PreparedScene, id: str, copies: int, cast: Iterable[str]) -> list[str]:
    """A person, or numbered copies of a model, which belong to the scene."""
    who = play.get(Someone, id)
    if who.presence is not Presence.MODEL:
        return [id]
    taken = {other.name for each in cast if (other := play.find(Someone, each))}
    return [copy.id for copy in copies_of(play, who, copies, taken, extra_of=scene.id)]


def _recast(play: Play, scene: PreparedScene, cast: Iterable[str], waiting: Iterable[str]) -> PreparedScene:
    """A copy that leaves the cast is thrown away, unless it has come into play or into another scene."""
    cast, waiting = tuple(dict.fromkeys(cast)), set(waiting)
    for id in set(scene.cast) - set(cast):
        who = play.find(Someone, id)
        if who and who.extra_of == scene.id:
            elsewhere = any(id in other.cast for other in play.all(PreparedScene) if other.id != scene.id)
            if who.listed or elsewhere:
                play.add(who.edited(extra_of=""))
            else:
                discard(play, who)
    return scene.edited(cast=cast, waiting=tuple(id for id in cast if id in waiting))


class Preparing(Action, domain="staging"):
    gm_only: ClassVar[bool] = True
    in_menu = False
    minds_the_game = True


class PrepareScene(Preparing):
    """Add a scene to the library or, with `scene`, rewrite one: what is left out stays as it is.

    A model in `cast` or `waiting` gives a numbered copy each time that it is named.
    """

    action = "prepare_scene"

    name: Name | None = None
    description: Prose | None = None
    notes: Prose | None = None
    cast: People | None = None
    waiting: People | None = None
    """Those who lie in wait. They need not be in `cast` too."""
    handouts: Pages | None = None
    map: Annotated[str, Reference("map")] | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    next: Scenes | None = None
    after: SceneName | None = None
    """A scene that leads to this one."""
    folder: FolderPath | None = None
    scene: SceneName | None = None

    def _scene(self, play: Play) -> PreparedScene:
        if self.scene:
            return play.get(PreparedScene, self.scene)
        if self.name is None:
            raise BadInput("table.input.missing", field=(msg("staging.field.name"),), value="", limit=0, choices=())
        scene = play.add(PreparedScene(name=self.name))
        if part := game_of(play).staging.part:
            play.add(part.of(play, scene.id))
        return scene

    def _cast(self, play: Play, scene: PreparedScene) -> PreparedScene:
        cast = list(scene.cast) if self.cast is None else []
        for id in self.cast or ():
            cast += _enlisted(play, scene, id, 1, cast)
        waiting = list(scene.waiting) if self.waiting is None else []
        for id in self.waiting or ():
            waiting += _enlisted(play, scene, id, 1, (*cast, *waiting))
        return _recast(play, scene, cast if self.waiting is None else (*cast, *waiting), waiting)

    def run(self, play: Play) -> None:
        scene = self._cast(play, self._scene(play))
        values: dict[str, Any] = {
            name: getattr(self, name) for name in ("name", "description", "notes", "map", "x", "y")
        }
        values |= {
            name: tuple(dict.fromkeys(ids)) for name in ("handouts", "next") if (ids := getattr(self, name)) is not None
        }
        scene = play.add(scene.edited(**{name: value for name, value in values.items() if value is not None}))
        if self.after:
            before = play.get(PreparedScene, self.after)
            play.add(before.edited(next=tuple(dict.fromkeys((*before.next, scene.id)))))
        if self.folder is not None:
            Filer(play).file(scene.id, self.folder)
        tell(play, Role.TITLE, "staging.prepared", name=scene.name, to=GM_ONLY)


class AddToScene(Preparing):
    """Add a `character` to a scene's cast, or `copies` of a model; a page to hand out; or a next scene."""

    action = "add_to_scene"

    scene: SceneName
    character: Who | None = None
    copies: Copies = 1
    in_wait: bool = False
    """For someone who is already in the cast, it only says whether they lie in wait."""
    handout: Annotated[str, Reference("handout")] | None = None
    leads_to: SceneName | None = None

    def run(self, play: Play) -> None:
        scene = play.get(PreparedScene, self.scene)
        if self.character:
            added = _enlisted(play, scene, self.character, self.copies, scene.cast)
            waiting = {*scene.waiting, *added} if self.in_wait else set(scene.waiting) - set(added)
            scene = _recast(play, scene, (*scene.cast, *added), waiting)
        if self.handout and self.handout not in scene.handouts:
            scene = scene.edited(handouts=(*scene.handouts, self.handout))
        if self.leads_to and self.leads_to not in scene.next:
            scene = scene.edited(next=(*scene.next, self.leads_to))
        play.add(scene)
        tell(play, Role.TITLE, "staging.prepared", name=scene.name, to=GM_ONLY)


class DropFromScene(Preparing):
    """Take a character, a page, the map or a next scene out of a scene."""

    action = "drop_from_scene"

    scene: SceneName
    document: Annotated[str, Reference(ANYTHING)]

    def run(self, play: Play) -> None:
        def without(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(id for id in ids if id != self.document)

        scene = play.get(PreparedScene, self.scene)
        scene = _recast(play, scene, without(scene.cast), scene.waiting)
        map = "" if scene.map == self.document else scene.map
        play.add(scene.edited(handouts=without(scene.handouts), next=without(scene.next), map=map))
        tell(play, Role.TITLE, "staging.prepared", name=scene.name, to=GM_ONLY)
