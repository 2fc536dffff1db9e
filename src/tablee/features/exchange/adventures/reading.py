"""Read an adventure's files, and check all that can be checked without a table."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tablee.engine.documents import Document, load
from tablee.engine.game import Game
from tablee.engine.maps.documents import Map
from tablee.engine.model import Model
from tablee.engine.written import Written
from tablee.errors import BadInput, TableeError
from tablee.features.exchange.adventures.arrival import Adventure, Thing
from tablee.features.exchange.adventures.contents import RANDOM_ID, as_prepared, is_played, travels
from tablee.features.exchange.adventures.layout import (
    MANIFEST,
    THINGS,
    Manifest,
    Packed,
    ThingFile,
    in_language,
    picture_path,
    root_of,
)
from tablee.features.random_tables.documents import RandomTable
from tablee.features.random_tables.layout import layout_of
from tablee.locales import LANGUAGES, Language, Message, msg, translate
from tablee.table.files.bundles import Bundle
from tablee.table.files.checks import MAX_CONTENT_FILE, MEGABYTE, check_game, invalid
from tablee.table.files.delivery import Fate, Line, Remark
from tablee.table.files.json_file import read_json, unwrap
from tablee.table.files.map_pictures import is_map_picture
from tablee.table.files.stored_pictures import check_stored_picture
from tablee.table.state.documents import kinds_of
from tablee.table.state.filing import Filing
from tablee.table.state.games import GAMES
from tablee.table.state.ledger import MAX_DOCUMENTS

MAX_THING = 20 * MEGABYTE
MAX_TEXT = MEGABYTE
_PART_ID = re.compile(r"[a-z0-9_-]{1,100}")


def _say_all(value: object) -> None:
    """Raises for a message that no screen could show."""
    if isinstance(value, Message):
        for language in LANGUAGES:
            translate(value, language)
    elif isinstance(value, Model | tuple):
        for item in value:
            _say_all(item)


class _Reading:
    def __init__(self, bundle: Bundle, root: str, game: Game, language: Language, *, checking_pictures: bool) -> None:
        self._bundle = bundle
        self._root = root
        self._game = game
        self._translated = partial(in_language, language=language)
        self._checking_pictures = checking_pictures
        self._ids: set[str] = set()
        self._room = MAX_CONTENT_FILE
        self.pictures: dict[str, str] = {}
        """The path of each, by its id."""

    def _read(self, path: str, most: int) -> bytes:
        if path not in self._bundle:
            raise BadInput("table.file.missing", place=path[-120:])
        data = self._bundle.read(path, most)
        self._room -= len(data)
        return data

    def _text(self, value: Any, beside: str) -> Any:
        if not (isinstance(value, dict) and value.keys() == {"file"}):
            return value
        path = f"{beside.rpartition('/')[0]}/{value['file']}"
        try:
            return self._read(path, MAX_TEXT).decode("utf-8-sig")
        except UnicodeDecodeError as error:
            problem = msg("table.file.encoding", line=error.object[: error.start].count(b"\n") + 1)
            raise BadInput("table.file.at", place=path[-120:], problem=problem) from None

    def _document(self, packed: Packed, place: str, path: str) -> Document:
        kind = kinds_of(self._game).get(packed.kind)
        if kind is None:
            raise BadInput("table.file.foreign_kind", place=place, kind=packed.kind[:40], game=self._game.title)
        body = json.dumps({field: self._text(value, path) for field, value in packed.body.items()})
        try:
            document = load(kind, packed.version, body)
            _say_all(document)
        except ValidationError as error:
            raise invalid(place, error) from None
        except (LookupError, TypeError, AttributeError, ValueError):
            # An upgrade counts on a body that an earlier release wrote, and a message on its key.
            raise BadInput("table.file.invalid", place=place) from None
        if document.id in self._ids:
            raise BadInput("table.file.twice", name=document.id[:80])
        self._ids.add(document.id)
        prepared = as_prepared(document, self._game)
        if prepared is None or isinstance(prepared, Filing) or is_played(prepared):
            raise BadInput("exchange.adventure.stays", place=place)
        if isinstance(prepared, RandomTable) and prepared.rows:
            layout_of(prepared)
        self._find_pictures(prepared, place)
        return prepared

    def _find_pictures(self, document: Document, place: str) -> None:
        """A text may name one that its table had lost."""
        for id in sorted(document.pictures):
            path = self._root + picture_path(id)
            if isinstance(document, Map) and not is_map_picture(id):
                raise BadInput("table.file.invalid", place=f"{place} › picture")
            if path not in self._bundle and not isinstance(document, Written):
                raise BadInput("table.file.missing", place=picture_path(id))
            if path in self._bundle and id not in self.pictures:
                if self._checking_pictures:
                    check_stored_picture(id, self._bundle.read(path, MAX_CONTENT_FILE), picture_path(id))
                self.pictures[id] = path

    def _parts(self, file: ThingFile, thing: Document, path: str) -> Iterator[Document]:
        """Each id is random or embeds that of its whole, so that none can stand for a document of the table's own."""
        places = [f"parts › {number}" for number in range(1, len(file.parts) + 1)]
        parts = [self._document(part, place, path) for part, place in zip(file.parts, places, strict=True)]
        wholes = {thing.id, *(part.id for part in parts if part.part_of == thing.id)}
        for part, place in zip(parts, places, strict=True):
            if part.part_of not in wholes or part.part_of == part.id:
                raise BadInput("exchange.adventure.stays", place=place)
            if not (_PART_ID.fullmatch(part.id) and (RANDOM_ID.fullmatch(part.id) or part.part_of in part.id)):
                raise BadInput("table.file.invalid", place=f"{place} › id")
            yield part

    def thing(self, path: str) -> Thing:
        file = read_json(self._read(path, MAX_THING), "adventure", ThingFile, self._translated)
        thing = self._document(file, "body", path)
        if not travels(thing, self._game):
            raise BadInput("exchange.adventure.stays", place=thing.title)
        if not RANDOM_ID.fullmatch(thing.id):
            raise BadInput("table.file.invalid", place="body › id")
        parts = tuple(self._parts(file, thing, path))
        return Thing(path.removeprefix(self._root), file.folder, file.order, thing, parts)

    def check_size(self) -> None:
        if len(self._ids) > MAX_DOCUMENTS:
            raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
        if self._room < 0:
            raise BadInput("table.bundle.too_large", limit=MAX_CONTENT_FILE // MEGABYTE)


def read_adventure(
    bundle: Bundle,
    source: Path,
    game_key: str,
    folder: str = "",
    language: Language = "fr",
    *,
    checking_pictures: bool = True,
) -> Adventure:
    """`source` is where the bundle is. Its pictures are checked now, and read from there again if it is confirmed.

    Checking them decodes them, which those that come with the program can do without.
    """
    game, root = GAMES[game_key], root_of(bundle)
    if root is None:
        raise BadInput("table.file.wrong_kind", kind=msg("table.file.adventure"))
    try:
        manifest = unwrap(
            bundle.read(root + MANIFEST, MAX_THING), "adventure", Manifest, partial(in_language, language=language)
        )
    except BadInput as error:
        raise BadInput("table.file.at", place=MANIFEST, problem=error.message) from None
    check_game(manifest.game, game)
    reading = _Reading(bundle, root, game, language, checking_pictures=checking_pictures)
    things, refused = [], []
    for path in (path for path in bundle.paths if path.startswith(f"{root}{THINGS}/") and path.endswith(".json")):
        try:
            things.append(reading.thing(path))
        except TableeError as error:
            refused.append(Line(Fate.REFUSED, "", path=path.removeprefix(root), remarks=(Remark(error.message),)))
        reading.check_size()
    return Adventure(manifest, things, refused, source, reading.pictures, folder)
