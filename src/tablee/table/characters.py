"""One character in a file, with its portrait and the table's own content that its sheet points to."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from tablee.engine.documents import GM, Document, Named, Sheet, load
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.locales import msg
from tablee.names import fold
from tablee.table.documents import kinds_of
from tablee.table.files import MAX_SMALL_FILE, check_game, envelope, invalid, unwrap
from tablee.table.illustrating import keep
from tablee.table.imaging import as_text, from_text
from tablee.table.ledger import Ledger, new_id
from tablee.table.props import Illustration, illustration_id


class _Packed(BaseModel):
    kind: str
    version: Annotated[int, Field(ge=1)]
    body: dict[str, Any]


class _File(BaseModel):
    game: str
    character: _Packed
    content: Annotated[list[_Packed], Field(max_length=2_000)]
    portrait: str | None = None


def _content_kinds(ledger: Ledger) -> tuple[type[Named], ...]:
    return tuple(
        shelf.model
        for shelf in ledger.game.shelves
        if issubclass(shelf.model, Named) and not issubclass(shelf.model, Sheet)
    )


def _packed(document: Document) -> dict[str, Any]:
    return {"kind": document.kind, "version": document.version, "body": document.model_dump(mode="json")}


def write_character(ledger: Ledger, sheet: Sheet) -> str:
    kinds = _content_kinds(ledger)
    shelved = [each for each in ledger.seen.documents.values() if isinstance(each, kinds)]
    implied = {each.id for each in sheet.content_in(ledger.state)}
    needed: list[Named] = [sheet, *(each for each in shelved if each.id in implied)]
    for document in needed:
        text = document.model_dump_json()
        needed += [each for each in shelved if f'"{each.id}"' in text and each not in needed]
    file = envelope("character", ledger.game.key) | {
        "character": _packed(sheet.edited(owner=GM)),
        "content": list(map(_packed, needed[1:])),
    }
    portrait = ledger.state.get(illustration_id(sheet.id))
    if isinstance(portrait, Illustration) and (
        data := ledger.records.pictures(ledger.campaign.id).get(portrait.picture)
    ):
        file["portrait"] = as_text(data)
    return json.dumps(file, ensure_ascii=False, indent=1) + "\n"


def _renamed(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, ids) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, ids) for item in value]
    return ids.get(value, value) if isinstance(value, str) else value


def _unpacked(packed: _Packed, place: str, allowed: tuple[type[Named], ...], ledger: Ledger) -> Named:
    kind = kinds_of(ledger.game).get(packed.kind)
    if kind is None or not issubclass(kind, allowed):
        raise BadInput("table.file.foreign_kind", place=place, kind=packed.kind[:40], game=ledger.game.title)
    try:
        document = load(kind, packed.version, json.dumps(packed.body))
    except ValidationError as error:
        raise invalid(place, error) from None
    if not (isinstance(document, Named) and document.id):
        raise BadInput("table.file.missing", place=f"{place} › id")
    return document


def read_character(data: bytes, ledger: Ledger) -> Callable[[Play], None]:
    """Check a file, and give the rule that adds its character. The table's own content wins over the file's."""
    file = unwrap(data, "character", _File, MAX_SMALL_FILE)
    check_game(file.game, ledger.game)
    sheet = _unpacked(file.character, "character", (Sheet,), ledger)
    content = [
        _unpacked(each, f"content › {n}", _content_kinds(ledger), ledger) for n, each in enumerate(file.content, 1)
    ]
    here = {(each.kind, fold(each.name)): each.id for each in ledger.state.values() if isinstance(each, Named)}
    ids = {each.id: here.get((each.kind, fold(each.name))) or new_id() for each in content} | {sheet.id: new_id()}
    portrait = file.portrait and keep(ledger, from_text(file.portrait, "portrait"))

    def bring_in(play: Play) -> None:
        for document in (*content, sheet.edited(owner=GM)):
            if ids[document.id] not in ledger.state:
                play.add(document.model_validate(_renamed(document.model_dump(mode="json"), ids)))
        if portrait:
            play.add(Illustration(id=illustration_id(ids[sheet.id]), of=ids[sheet.id], picture=portrait))
        arrival = msg("table.introduced", names=(sheet.name,), count=1)
        play.say(Note(arrival, Role.TITLE, audience=() if sheet.hidden else None))

    return bring_in
