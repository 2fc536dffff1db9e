"""What a cell says, as people type it: numbers, yes and no, lists, and lists of things that have fields."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias

from tablee.engine.fields import Shape
from tablee.engine.model import Model
from tablee.errors import BadInput
from tablee.features.exchange.spreadsheets.columns import Column, Columns, columns_of
from tablee.features.exchange.spreadsheets.grids import Cell, Moment
from tablee.locales import LANGUAGES, Language, msg, translate
from tablee.names import fold

IdOf: TypeAlias = Callable[[str, str], str]
"""From a kind of document and a name."""

NOTHING = "—"
LONGEST_CELL = 100_000
_DASHES = ("-", "–", NOTHING)
_YES = ("oui", "o", "yes", "y", "vrai", "true", "1", "x", "✓", "✔")
_NO = ("non", "n", "no", "faux", "false", "0")
_NUMBER = re.compile(r"[+-]?(\d{1,3}(?:[ '’]\d{3})+|\d+)(?:[.,](\d+))?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,15})?[eE][+-]\d\d")
_PIECE = re.compile(r'"(?:[^"]|"")*+"|[()=,;\n]|[^"()=,;\n]+|"')
_SPECIAL = re.compile(r'["()=,;\n]')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def _number(text: str, *, decimal: bool) -> int | float:
    typed = " ".join(text.replace("−", "-").replace("–", "-").split())
    if _SCIENTIFIC.fullmatch(typed):
        typed = format(float(typed.replace(",", ".")), "f")
    found = _NUMBER.fullmatch(typed) if len(typed) < 40 else None
    if found is None:
        raise BadInput("exchange.cell.not_a_number", value=text[:40])
    whole, fraction = re.sub(r"\D", "", found[1]), found[2] or ""
    if len(fraction) == 3 and len(whole) <= 3 and int(whole):
        raise BadInput("exchange.cell.ambiguous_number", value=text, whole=whole + fraction)
    sign = -1 if typed.startswith("-") else 1
    if not fraction.strip("0"):
        return sign * int(whole)
    if not decimal:
        raise BadInput("exchange.cell.not_whole", value=text)
    return sign * float(f"{whole}.{fraction}")


def _flag(text: str) -> bool:
    if fold(text) not in (*_YES, *_NO):
        raise BadInput("exchange.cell.not_a_flag", value=text[:40])
    return fold(text) in _YES


def _parts(text: str, separators: str) -> list[str]:
    """Split, except within quotes and brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for piece in _PIECE.findall(text):
        depth += (piece == "(") - (piece == ")" and depth > 0)
        if len(piece) == 1 and piece in separators and not depth:
            parts.append([])
        else:
            parts[-1].append(piece)
    return [part for pieces in parts if (part := "".join(pieces).strip())]


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text


def _quoted(cell: Cell) -> str:
    text = str(cell)
    return '"{}"'.format(text.replace('"', '""')) if _SPECIAL.search(text) or text in ("", *_DASHES) else text


@cache
def _members(model: type[Model]) -> Columns:
    return Columns(sorted(columns_of(model), key=lambda column: not column.field.required))


def put(fields: dict[str, Any], column: Column, value: object) -> None:
    """None takes the value out, so that its default applies."""
    for group in column.fields[:-1]:
        if value is None and not fields.get(group.name):
            return
        inner = fields[group.name] = dict(fields.get(group.name) or {})
        fields = inner
    if value is None:
        fields.pop(column.field.name, None)
    else:
        fields[column.field.name] = value


def _group(text: str, model: type[Model], id_of: IdOf) -> dict[str, Any]:
    """`Épée, qualité=1`: a value with no name is that of the next field."""
    members = _members(model)
    fields: dict[str, Any] = {}
    for place, part in enumerate(_parts(text, ",")):
        *named, value = _parts(part, "=") or [""]
        meant = members.meant_by(named[0]) if named else members.all[place : place + 1]
        if len(meant) != 1 or len(named) > 1:
            known = tuple(member.field.label for member in members.all)
            raise BadInput("exchange.cell.no_member", value=part[:40], known=known)
        bracketed = meant[0].field.many and value.startswith("(") and value.endswith(")")
        put(fields, meant[0], value_of(value[1:-1] if bracketed else _unquoted(value), meant[0], id_of))
    return fields


def _single(text: str, column: Column, id_of: IdOf) -> object:
    field = column.field
    if field.members:
        return _group(text, column.inner, id_of)
    if field.reference:
        return id_of(field.reference.kind or "", text)
    if field.shape is Shape.FLAG:
        return _flag(text)
    if field.shape is Shape.NUMBER or float in column.types:
        return _number(text, decimal=float in column.types)
    return text


def value_of(text: str, column: Column, id_of: IdOf) -> object:
    """None for an empty cell."""
    field = column.field
    if isinstance(text, Moment):
        raise BadInput("exchange.cell.date", value=str(text))
    if len(text) > LONGEST_CELL:
        raise BadInput("exchange.cell.too_long", limit=LONGEST_CELL)
    if text in _DASHES and field.many:
        return []
    if not text or (text in _DASHES and (field.shape is not Shape.TEXT or float in column.types)):
        return None
    if not field.many:
        return _single(text, column, id_of)
    items = _parts(text, ";\n") if field.members else map(_unquoted, _parts(text, ",;\n"))
    return [_single(item, column, id_of) for item in items]


class Writer:
    """Cells that `value_of` reads back."""

    def __init__(self, names: Mapping[str, str], language: Language) -> None:
        self._names = names
        self._language = language

    def _pairs(self, thing: Model) -> Iterator[str]:
        members = _members(type(thing))
        for place, member in enumerate(members.all):
            value = member.value_in(thing)
            if place == 0 or member.field.required or value != member.field.default:
                cell = self.cell(value, member, "; ")
                text = f"({cell})" if member.field.many else _quoted(cell)
                header = members.header(member, self._language)
                yield f"{member.key if _SPECIAL.search(header) else header}={text}" if place else text

    def _choice(self, key: str, column: Column) -> str:
        label = translate(dict(column.field.choices)[key], self._language)
        return label if label in _plain_labels(column.field.choices) else str(key)

    def _single(self, value: Any, column: Column) -> Cell:
        field = column.field
        if field.members:
            return ", ".join(self._pairs(value))
        if field.reference:
            return self._names.get(value, "")
        if field.shape is Shape.FLAG:
            return translate(msg("table.yes" if value else "table.no"), self._language)
        if field.shape is Shape.CHOICE:
            return self._choice(value, column)
        if isinstance(value, float):
            # A fourth decimal keeps 1.125 from being read as a thousand and more.
            return f"{value}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", str(value)) else value
        return value if isinstance(value, int) else str(value)

    def cell(self, value: Any, column: Column, between_groups: str = "\n") -> Cell:
        if value is None:
            return ""
        if not column.field.many:
            return self._single(value, column)
        items = [cell for item in value if (cell := self._single(item, column)) != ""]
        if not items:
            return NOTHING if column.field.default else ""
        return between_groups.join(map(str, items)) if column.field.members else ", ".join(map(_quoted, items))


@cache
def _plain_labels(choices: tuple[tuple[str, Any], ...]) -> frozenset[str]:
    """Those that can stand for their choice, since no other is spelt alike."""
    spellings = [(key, spelt) for key, label in choices for spelt in (key, *(translate(label, to) for to in LANGUAGES))]
    owners: dict[str, set[str]] = {}
    for key, spelt in spellings:
        owners.setdefault(fold(spelt), set()).add(key)
    return frozenset(spelt for _, spelt in spellings if len(owners[fold(spelt)]) == 1 and spelt not in _DASHES)
