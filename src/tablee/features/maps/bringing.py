"""Put a map that was read into a table's library."""

from collections.abc import Iterator

from tablee.engine.documents import Document
from tablee.engine.fields import read
from tablee.engine.maps.documents import Door, DoorState, Fog, Lights, Map, Token, Walls, lights_id, walls_id
from tablee.engine.maps.tokens import parts_of
from tablee.engine.model import Model, Name, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.features.maps.map_files import BroughtMap
from tablee.table.acting import running
from tablee.table.files.map_pictures import new_map_picture_id
from tablee.table.files.picture_store import keep_all
from tablee.table.seats.permissions import look_up, require_gm
from tablee.table.session import Session
from tablee.table.state.filing import Filer, FolderPath
from tablee.table.state.ledger import Ledger


class Naming(Model):
    name: Name
    folder: FolderPath


def _parts(brought: BroughtMap, map: str) -> Iterator[Document]:
    if brought.lights:
        yield Lights(id=lights_id(map), map=map, lights=brought.lights)
    for line, closed in brought.doors:
        yield Door(map=map, line=line, state=DoorState.CLOSED if closed else DoorState.OPEN)


def _add(play: Play, brought: BroughtMap, naming: Naming, picture: str) -> None:
    fog = Fog.SIGHT if brought.walls or brought.doors else Fog.OFF
    size = {"columns": brought.columns, "rows": brought.rows}
    map = play.add(Map(name=naming.name, **size, fog=fog, picture=picture, pixels=brought.pixels))
    play.add(Walls(id=walls_id(map.id), map=map.id, segments=brought.walls))
    for part in _parts(brought, map.id):
        play.add(part)
    Filer(play).file(map.id, naming.folder)
    tell(play, Role.TITLE, "table.map.brought", to=(), name=map.name)


def _repaint(play: Play, brought: BroughtMap, id: str, picture: str) -> None:
    map = play.get(Map, id)
    map = map.edited(columns=brought.columns, rows=brought.rows, picture=picture, pixels=brought.pixels)
    if not all(map.holds(token.square, token.size) for token in parts_of(play, Token, id)):
        raise BadInput("table.map.too_small")
    play.add(map.edited(edition=map.edition + 1))
    tell(play, Role.TITLE, "table.map.repainted", to=(), name=map.name)


def bring_map(
    session: Session, brought: BroughtMap, name: str, *, folder: str = "", replacing: str = "", key: str | None = None
) -> tuple[str, int]:
    """Gives the map's id and the entry's number. A map that it is `replacing` takes its picture, and keeps the rest."""
    require_gm(session.seat)

    def apply(ledger: Ledger) -> None:
        picture = new_map_picture_id()
        keep_all(ledger, [(picture, brought.picture)])
        if replacing:
            id = look_up(replacing, Reference(Map.kind), ledger)
            running.perform(ledger, "map", lambda play: _repaint(play, brought, id, picture), undoable=True)
        else:
            naming = read(Naming, {"name": name, "folder": folder})
            running.perform(ledger, "map", lambda play: _add(play, brought, naming, picture), undoable=True)

    seq = session.once(apply, key)
    with session.database.read() as records:
        written = (change.after for change in records.changes(session.table, [seq]))
        return next(each.id for each in written if each.kind == Map.kind), seq
