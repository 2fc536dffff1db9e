"""A table's own content as TOML that people can edit. Things refer to each other by name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

import tomli_w

from tablee.engine.documents import Named, Settings
from tablee.engine.fields import Field, describe, read
from tablee.engine.game import Game, Shelf
from tablee.engine.model import Model
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play, Rule, State
from tablee.errors import BadInput, TableeError
from tablee.locales import msg
from tablee.names import fold, matching, name_key, unused_name
from tablee.table.files.checks import FORMAT_VERSION, MOST_FIELDS, check_game, check_size, check_version
from tablee.table.files.toml_file import parts_of
from tablee.table.state.games import GAMES
from tablee.table.state.ledger import MAX_DOCUMENTS, ROOM_FOR_ROLLS, Ledger, new_id

M = TypeVar("M", bound=Model)

_OF_ONE_TABLE = {"id", "in_sight_of", "extra_of"}


def names_in(state: State) -> dict[str, str]:
    """By id. In a pack a name is all that tells things apart, so the second of two namesakes gets a number."""
    named = [each for each in state.values() if isinstance(each, Named)]
    taken: dict[str, set[str]] = defaultdict(set)
    names = {}
    for each in named:
        if name_key(each.name) not in taken[each.kind]:
            names[each.id] = each.name
            taken[each.kind].add(name_key(each.name))
    for each in named:
        if each.id not in names:
            names[each.id] = unused_name(each.name, taken[each.kind])
            taken[each.kind].add(name_key(names[each.id]))
    return names


def _with_names(data: dict[str, Any], fields: Iterable[Field], names: Mapping[str, str]) -> dict[str, Any]:
    """A reference that leads nowhere is left out."""
    result = dict(data)
    for field in fields:
        if field.name in data and (field.reference or field.members):
            items = data[field.name] if field.many else [data[field.name]]
            if field.reference:
                items = [names[id] for id in items if id in names]
            else:
                items = [_with_names(item, field.members, names) for item in items]
            if field.many or items:
                result[field.name] = items if field.many else items[0]
            else:
                del result[field.name]
    return result


def write_pack(ledger: Ledger) -> str:
    names = names_in(ledger.state)
    sections = [tomli_w.dumps({"game": ledger.game.key, "version": FORMAT_VERSION})]
    for shelf in ledger.game.shelves:
        for item in shelf.items(ledger.state):
            # Rules at their defaults must still replace another table's.
            brief = not isinstance(item, Settings)
            fields = item.model_dump(mode="json", exclude_defaults=brief, exclude_none=True, exclude=_OF_ONE_TABLE)
            if isinstance(item, Named):
                fields["name"] = names.get(item.id, item.name)
            thing = _with_names(fields, describe(shelf.model), names)
            text = tomli_w.dumps({shelf.name: thing}, multiline_strings=True)
            # A heading for each thing reads better than one long inline list.
            sections.append(f"[[{shelf.name}]]\n" + text.removeprefix(f"[{shelf.name}]\n"))
    return "\n".join(sections)


@contextmanager
def _at(section: str, number: int | None = None, name: object = "") -> Iterator[None]:
    try:
        yield
    except TableeError as error:
        place = f"[[{section}]] {number or ''}".strip() + (f", {name[:40]}" if isinstance(name, str) and name else "")
        raise BadInput("table.file.at", place=place, problem=error.message) from None


def _with_ids(thing: M, fields: Iterable[Field], id_of: Callable[[str, str], str]) -> M:
    changes = {}
    for field in fields:
        value = getattr(thing, field.name)
        if (field.reference or field.members) and value not in (None, field.default):
            items = tuple(
                id_of(field.reference.kind or "", item) if field.reference else _with_ids(item, field.members, id_of)
                for item in (value if field.many else [value])
            )
            changes[field.name] = items if field.many else items[0]
    return thing.model_copy(update=changes)


@dataclass(frozen=True)
class Pack:
    """Checked as far as can be without a table. Its references are still names."""

    sections: dict[str, list[Model]]
    exported: bool = False

    def _check(self, play: Play, shelf: Shelf, things: list[Model]) -> None:
        """What a table once held must come back whole, even if it could not be written today."""
        try:
            shelf.check(play, things)
        except BadInput as fault:
            if not self.exported:
                raise
            play.say(Note(msg("table.pack_kept_as_is", problem=fault.message), Role.REMINDER, audience=()))

    def _ids(self, state: State) -> dict[str, dict[str, str]]:
        """By kind, then by `name_key`: those of the table's own things, and new ones for the others."""
        ids: dict[str, dict[str, str]] = defaultdict(dict)
        for id, name in names_in(state).items():
            ids[state[id].kind][name_key(name)] = id
        for thing in chain.from_iterable(self.sections.values()):
            if isinstance(thing, Named):
                ids[thing.kind].setdefault(name_key(thing.name), new_id())
        return ids

    def arrival(self, ledger: Ledger) -> Rule[None]:
        """A thing replaces the table's own of the same name. One that is hidden stays so unless the pack says."""
        ids = self._ids(ledger.state)

        @cache
        def id_of(kind: str, name: str) -> str:
            key = name_key(name)
            found = [key] if key in ids[kind] else matching(key, ids[kind], str)
            if len(found) != 1:
                raise BadInput("table.error.no_such_thing", name=name[:80])
            return ids[kind][found[0]]

        def placed(section: str, number: int, thing: Model) -> Model:
            with _at(section, number, getattr(thing, "name", "")):
                linked = _with_ids(thing, describe(type(thing)), id_of)
            if not isinstance(thing, Named):
                return linked
            id = id_of(thing.kind, thing.name)
            before = ledger.state.get(id)
            stated = "hidden" in thing.model_fields_set or not isinstance(before, Named)
            return linked.model_copy(update={"id": id, "hidden": getattr(thing if stated else before, "hidden", False)})

        stock = {
            section: [placed(section, number, thing) for number, thing in enumerate(things, 1)]
            for section, things in self.sections.items()
        }

        def stock_shelves(play: Play) -> None:
            for shelf in ledger.game.shelves:
                if things := stock.get(shelf.name):
                    with _at(shelf.name):
                        self._check(play, shelf, things)
                        shelf.put(play, things)
            play.say(Note(msg("table.pack_added", count=sum(map(len, stock.values()))), Role.TITLE, audience=()))

        return stock_shelves


def _respelt(data: Any, fields: Iterable[Field]) -> Any:
    """One thing's fields under our spelling of their names. A lone value will do for a list."""
    if not isinstance(data, Mapping):
        return data
    if len(data) > MOST_FIELDS:
        raise BadInput("table.file.too_many_fields", limit=MOST_FIELDS)
    known, result = {fold(field.name): field for field in fields}, {}
    for key, value in data.items():
        field = known.get(fold(key))
        if field is None:
            result[key] = value
        elif field.name in result:
            raise BadInput("table.file.twice", name=key[:40])
        elif field.many or isinstance(value, list):
            items = value if isinstance(value, list) else [value]
            result[field.name] = [_respelt(item, field.members) for item in items]
        else:
            result[field.name] = _respelt(value, field.members)
    return result


def _rows(parts: Iterable[dict[str, Any]], game: Game) -> Iterator[tuple[Shelf, Any]]:
    shelves = {fold(shelf.name): shelf for shelf in game.shelves}
    for key, rows in (pair for part in parts for pair in part.items()):
        if shelf := shelves.get(fold(key)):
            # A heading with nothing under it is an empty row.
            yield from ((shelf, row) for row in (rows if isinstance(rows, list) else [rows]) if row != {})
        elif fold(key) not in ("game", "version"):
            raise BadInput("table.file.no_section", name=key[:40], known=tuple(shelf.name for shelf in game.shelves))


def _thing(shelf: Shelf, row: Any) -> Model:
    fields = _respelt(row, describe(shelf.model))
    if not isinstance(fields, dict) or "id" in fields:
        raise BadInput("table.file.invalid", place=shelf.name)
    return read(shelf.model, fields)


def _name_in(row: Any) -> object:
    pairs = islice(row.items(), MOST_FIELDS) if isinstance(row, dict) else ()
    return next((value for key, value in pairs if fold(key) == "name"), "")


def read_pack(data: bytes, game_key: str) -> Pack:
    """The slow part of an import. It needs no table, so another process can do it."""
    check_size(data)
    game, parts = GAMES[game_key], parts_of(data)
    top = next(parts)
    head = {fold(key): value for key, value in top.items()}
    check_game(str(head.get("game", "")), game)
    check_version(head.get("version"))
    sections: dict[str, list[Model]] = {}
    seen: set[tuple[str, str]] = set()
    for shelf, row in _rows(chain([top], parts), game):
        if len(seen) == MAX_DOCUMENTS + ROOM_FOR_ROLLS:
            raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
        things = sections.setdefault(shelf.name, [])
        with _at(shelf.name, len(things) + 1, _name_in(row)):
            things.append(_thing(shelf, row))
            name = getattr(things[-1], "name", shelf.name)
            if (shelf.name, name_key(name)) in seen:
                raise BadInput("table.file.twice", name=name)
        seen.add((shelf.name, name_key(name)))
    # An export has a version, and comes back even from a table that had nothing.
    if not sections and "version" not in head:
        raise BadInput("table.file.empty")
    return Pack(sections, exported="version" in head)
