"""A map as a whole: make a blank one, show it, put it away."""

from typing import Annotated, ClassVar

from tablee.engine.actions import Action
from tablee.engine.documents import GM_ONLY
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Map, Scale, Side, Token, Walls, walls_id
from tablee.engine.maps.tokens import parts_of, shown_maps
from tablee.engine.model import Name, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.table.state.filing import Filer, FolderPath

MapName = Annotated[str, Reference("map")]


def map_meant(play: Play, id: str | None) -> Map:
    """The one named, or else the one shown."""
    map = play.get(Map, id) if id else next(iter(shown_maps(play)), None)
    if map is None:
        raise Conflict("table.map.none_shown")
    return map


class MapAction(Action):
    """The GM's work on a map. It has its tools on the map's screen, and makes no card."""

    gm_only: ClassVar[bool] = True
    in_menu = False
    quiet = True

    map: MapName | None = None


class BlankMap(Action):
    """Add a blank grid to the library."""

    action = "blank_map"
    gm_only = True
    in_menu = False

    name: Name
    columns: Side = 24
    rows: Side = 16
    scale: Scale = 1.5
    folder: FolderPath = ""

    def run(self, play: Play) -> None:
        map = play.add(Map(name=self.name, columns=self.columns, rows=self.rows, scale=self.scale))
        play.add(Walls(id=walls_id(map.id), map=map.id))
        Filer(play).file(map.id, self.folder)
        tell(play, Role.TITLE, "table.map.brought", to=GM_ONLY, name=map.name)


class EditMap(MapAction):
    """Set a map's `scale`, in metres a square, or the size of a blank one."""

    action = "edit_map"

    scale: Scale | None = None
    columns: Side | None = None
    rows: Side | None = None

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        edited = map.edited(
            scale=self.scale or map.scale, columns=self.columns or map.columns, rows=self.rows or map.rows
        )
        if map.picture and (edited.columns, edited.rows) != (map.columns, map.rows):
            raise BadInput("table.map.sized_by_picture")
        if not all(edited.holds(token.square, token.size) for token in parts_of(play, Token, map.id)):
            raise BadInput("table.map.too_small")
        play.add(edited)
        tell(play, Role.TITLE, "table.map.edited", to=GM_ONLY, name=map.name)


class ShowMap(Action):
    """Put a map on every screen, in place of any other or, with `also`, beside it."""

    action = "show_map"
    gm_only = True
    in_menu = False

    map: MapName
    also: bool = False

    def run(self, play: Play) -> None:
        moving.show(play, play.get(Map, self.map), also=self.also)
        # Its name stays out of the journal, which players go on reading once it is put away or renamed.
        tell(play, Role.TITLE, "table.map.shown")


class HideMap(MapAction):
    """Put a map away. Its tokens, doors and memories stay as they are."""

    action = "hide_map"

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        if not map.shown:
            raise Conflict("table.map.not_shown", name=map.name)
        moving.put_away(play, map)
        tell(play, Role.TITLE, "table.map.put_away", to=GM_ONLY, name=map.name)
