"""One character in a file, with its portrait and the table's own content that its sheet uses."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from tablee.engine.documents import GM, Document, Named, Sheet, load
from tablee.engine.fields import describe
from tablee.engine.game import Game
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play, Rule, State
from tablee.errors import BadInput
from tablee.locales import msg
from tablee.names import name_key, unused_name
from tablee.table.files.checks import check_game, envelope, invalid
from tablee.table.files.imaging import as_text, check_prepared, from_text
from tablee.table.files.json_file import unwrap
from tablee.table.files.picture_store import keep
from tablee.table.state.documents import kinds_of
from tablee.table.state.games import GAMES
from tablee.table.state.handouts import Illustration, illustration_id
from tablee.table.state.ledger import MAX_DOCUMENTS, Ledger, new_id

N = TypeVar("N", bound=Named)

_OF_ONE_TABLE = ("presence", "in_sight_of", "extra_of")
"""Where someone stands in a campaign, and which of its seats see them."""


class _Packed(BaseModel):
    kind: str
    version: Annotated[int, Field(ge=1)]
    body: dict[str, Any]


class _File(BaseModel):
    game: str
    character: _Packed
    content: Annotated[list[_Packed], Field(max_length=MAX_DOCUMENTS, fail_fast=True)]
    portrait: str | None = None


def _is_content(kind: type[Document]) -> bool:
    return issubclass(kind, Named) and not issubclass(kind, Sheet)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_ids(item, ids) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item, ids) for item in value]
    return ids.get(value, value) if isinstance(value, str) else value


def _body(document: Document) -> dict[str, Any]:
    """Seats belong to one table, so what was a player's is the GM's."""
    fields = describe(type(document))
    seats = (field.name for field in fields if field.reference and field.reference.kind == "seat" and not field.many)
    return document.model_dump(mode="json") | dict.fromkeys(seats, GM)


def _packed(document: Document) -> dict[str, Any]:
    body = {name: value for name, value in _body(document).items() if name not in _OF_ONE_TABLE}
    return {"kind": document.kind, "version": document.version, "body": body}


def write_character(ledger: Ledger, id: str) -> str:
    """It holds only what its seat may read."""
    known = ledger.seen.documents
    sheet = known[id]
    assert isinstance(sheet, Sheet)
    left = {each.id: each for each in known.values() if _is_content(type(each))}
    packed = [_packed(sheet), *(_packed(left.pop(each.id)) for each in sheet.content_in(known) if each.id in left)]
    for each in packed:
        packed += (_packed(left.pop(text)) for text in _strings(each["body"]) if text in left)
    file = envelope("character", ledger.game.key) | {"character": packed[0], "content": packed[1:]}
    portrait = ledger.state.get(illustration_id(sheet.id))
    if isinstance(portrait, Illustration):
        data = ledger.records.pictures(ledger.campaign.id).get(portrait.picture)
        if data:
            file["portrait"] = as_text(data)
    return json.dumps(file, ensure_ascii=False, indent=1) + "\n"


def _moved(document: N, ids: Mapping[str, str]) -> N:
    try:
        return document.model_validate(_with_ids(_body(document), ids))
    except ValidationError as error:
        raise invalid(document.name, error) from None


def _under_a_free_name(document: N, state: State) -> N:
    taken = {name_key(each.name) for each in state.values() if isinstance(each, Named) and each.kind == document.kind}
    return document.edited(name=unused_name(document.name, taken))


@dataclass(frozen=True)
class CharacterFile:
    sheet: Sheet
    shared: list[Named]
    """What any character could use, such as a talent."""
    belongings: list[Named]
    """What names this character, such as an artefact that it carries."""
    portrait: bytes | None

    def _ids(self, state: State) -> dict[str, str]:
        """What is shared is the table's own of the same name, if it has one. The rest is new."""
        namesakes: dict[tuple[str, str], list[str]] = {}
        for each in state.values():
            if isinstance(each, Named):
                namesakes.setdefault((each.kind, name_key(each.name)), []).append(each.id)
        ids = {each.id: new_id() for each in (self.sheet, *self.shared, *self.belongings)}
        # Those that came from this very table choose first.
        for each in sorted(self.shared, key=lambda each: each.id not in state):
            if free := namesakes.get((each.kind, name_key(each.name))):
                ids[each.id] = free.pop(free.index(each.id) if each.id in free else 0)
        return ids

    def arrival(self, ledger: Ledger) -> Rule[None]:
        state, ids = ledger.state, self._ids(ledger.state)
        sheet = _under_a_free_name(_moved(self.sheet, ids), state)
        shared = [_moved(each, ids) for each in self.shared]
        belongings = [_under_a_free_name(_moved(each, ids), state) for each in self.belongings]
        picture = self.portrait and keep(ledger, self.portrait)
        arrives = msg("table.introduced", names=(sheet.name,), count=1)
        notes = [Note(arrives, Role.TITLE, audience=() if sheet.hidden else None)]
        if sheet.name != self.sheet.name:
            renamed = msg("table.file.renamed", name=self.sheet.name, copy=sheet.name)
            notes.append(Note(renamed, Role.REMINDER, audience=()))
        if names := tuple(each.name for each in shared if each.id in state and _differs(each, state[each.id])):
            notes.append(Note(msg("table.file.own_kept", names=names), Role.REMINDER, audience=()))

        def bring_in(play: Play) -> None:
            for document in (*shared, *belongings, sheet):
                if document.id not in state:
                    play.add(document)
            if picture:
                play.add(Illustration(id=illustration_id(sheet.id), of=sheet.id, picture=picture))
            for note in notes:
                play.say(note)
            ledger.game.on_import(play, sheet)

        return bring_in


def _differs(brought: Document, own: Document) -> bool:
    return brought.model_dump(exclude={"name", "hidden"}) != own.model_dump(exclude={"name", "hidden"})


def _unpacked(packed: _Packed, place: str, game: Game, *, content: bool) -> Named:
    kind = kinds_of(game).get(packed.kind)
    if kind is None or not (_is_content(kind) if content else issubclass(kind, Sheet)):
        raise BadInput("table.file.foreign_kind", place=place, kind=packed.kind[:40], game=game.title)
    try:
        body = {name: value for name, value in packed.body.items() if name not in _OF_ONE_TABLE}
        document = load(kind, packed.version, json.dumps(body))
    except ValidationError as error:
        raise invalid(place, error) from None
    except (LookupError, TypeError, AttributeError, ValueError):
        # An upgrade counts on a body that an earlier release wrote.
        raise BadInput("table.file.invalid", place=place) from None
    if not (isinstance(document, Named) and document.id):
        raise BadInput("table.file.missing", place=f"{place} › id")
    return document


def read_character(data: bytes, game_key: str) -> CharacterFile:
    """The slow part of an import. It needs no table, so another process can do it."""
    game, file = GAMES[game_key], unwrap(data, "character", _File)
    check_game(file.game, game)
    sheet = _unpacked(file.character, "character", game, content=False)
    assert isinstance(sheet, Sheet)
    shared: list[Named] = []
    belongings: list[Named] = []
    ids = {sheet.id}
    for number, packed in enumerate(file.content, 1):
        document = _unpacked(packed, f"content › {number}", game, content=True)
        if document.id in ids:
            raise BadInput("table.file.twice", name=document.name)
        ids.add(document.id)
        (belongings if sheet.id in _strings(packed.body) else shared).append(document)
    portrait = from_text(file.portrait, "portrait") if file.portrait else None
    if portrait is not None:
        check_prepared(portrait, "portrait")
    return CharacterFile(sheet, shared, belongings, portrait)
