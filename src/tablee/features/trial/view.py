"""What the scene's editor needs of the trial."""

import zlib

from tablee.engine.documents import Document, Sheet
from tablee.engine.maps.documents import token_id, walls_id
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import derived
from tablee.engine.staging import PreparedScene, part_id
from tablee.table.views.sight import Sight


@derived
def _checksum(document: Document) -> int:
    return zlib.crc32(document.model_dump_json().encode())


def _edition(sight: Sight, id: str) -> int | None:
    scene = sight.documents.get(id)
    if not (sight.game.tactics and isinstance(scene, PreparedScene)):
        return None
    party = [sheet.id for sheet in sight.all(Sheet) if of_the_party(sheet)]
    if not (party and any(each in sight.documents for each in scene.cast)):
        return None
    fighters = (*party, *scene.cast)
    ground = (scene.map, walls_id(scene.map), *(token_id(scene.map, each) for each in fighters))
    read = (sight.documents.get(each) for each in ("settings", part_id(id), *fighters, *ground))
    return hash((scene.x, scene.y, *(_checksum(document) for document in read if document))) % 2**32


def edition(sight: Sight, scene: PreparedScene) -> int | None:
    """It changes with the fighters and their ground, so that the page asks again. None if there is no fight to try."""
    return sight.result_of(_edition, scene.id)
