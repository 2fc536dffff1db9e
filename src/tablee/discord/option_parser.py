"""Read what a member types in a free-text option, and suggest what could follow."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tablee.engine.fields import Field, Shape, unknown_field
from tablee.errors import BadInput
from tablee.locales import LANGUAGES, Language, Text, msg, translate
from tablee.names import fold
from tablee.table.seats.permissions import may_set
from tablee.table.views.sight import Sight

LONGEST_OPTIONS = 6_000
"""Discord's own limit."""
MOST_OPTIONS = 100
_FLAGS = {"oui": True, "non": False, "vrai": True, "faux": False}


@dataclass(frozen=True)
class Pick:
    """Something to suggest. `value` is what an action's field takes."""

    value: str
    label: Text
    facts: tuple[int | Text, ...] = ()


def _spellings(value: str, label: Text) -> set[str]:
    return {fold(each) for each in (value, *(translate(label, language) for language in LANGUAGES)) if each}


def chosen(typed: str, picks: Iterable[Pick]) -> str:
    """The value meant. Discord sends a suggestion's whole label once it has been touched, and anything else as is."""
    picks = list(picks)
    if any(pick.value == typed for pick in picks):
        return typed
    for words in (typed, typed.partition(" · ")[0]):
        found = {pick.value for pick in picks if fold(words) in _spellings(pick.value, pick.label)}
        if len(found) == 1:
            return found.pop()
    return typed.strip()


def fitting(typed: str, picks: Iterable[Pick]) -> list[Pick]:
    """Those that hold what is typed, in either language; those that begin with it first."""
    wanted = fold(typed.partition(" · ")[0])
    spelt = [(pick, _spellings("", pick.label)) for pick in picks]
    found = [(pick, names) for pick, names in spelt if any(wanted in name for name in names)]
    return [pick for pick, names in sorted(found, key=lambda pair: not any(n.startswith(wanted) for n in pair[1]))]


def _named(typed: str, fields: Sequence[Field]) -> Field | None:
    by_key = (field for field in fields if fold(field.name) == fold(typed))
    by_label = (field for field in fields if fold(typed) in _spellings(field.name, field.label))
    return next(by_key, None) or next(by_label, None)


def field_path(path: str, fields: Sequence[Field]) -> tuple[list[Field], str]:
    """The fields that a dotted name goes through, and the key left over inside a mapping."""
    name, _, rest = path.partition(".")
    field = _named(name, fields)
    if field is None:
        raise unknown_field(name.strip(), tuple(fields))
    if not rest or field.shape is Shape.MAPPING:
        return [field], rest.strip()
    inner, key = field_path(rest, field.members)
    return [field, *inner], key


def _pairs(text: str, fields: Sequence[Field]) -> list[tuple[str, str]]:
    """A forgotten semicolon must not turn `secret=oui` into words said aloud."""

    def mend(word: re.Match[str]) -> str:
        return f";{word[0]}" if _named(word[1].partition(".")[0], fields) else word[0]

    pairs: list[tuple[str, str]] = []
    for piece in filter(str.strip, text.split(";")):
        name, equals, value = piece.partition("=")
        if equals and not value.lstrip().startswith(("[", "{")):
            value, _, others = re.sub(r"(?<!\s)\s+([\w.]+)\s*=", mend, value).partition(";")
            pairs += [(name, value), *_pairs(others, fields)]
        elif equals:
            pairs.append((name, value))
        elif (flag := _named(name, fields)) and flag.shape is Shape.FLAG:
            pairs.append((name, "true"))
        elif pairs:
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]};{piece}")
        else:
            raise BadInput("discord.error.pair", word=piece.strip()[:40])
    return pairs


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput("cli.error.json", word=text[:40]) from None


def _value(field: Field, text: str) -> object:
    if field.shape in (Shape.GROUP, Shape.MAPPING) or (field.many and text.startswith("[")):
        return _json(text)
    if field.name == "dice":
        return text
    items: list[object] = []
    for item in filter(None, map(str.strip, text.split(","))) if field.many else [text]:
        if field.shape is Shape.FLAG:
            items.append(_FLAGS.get(fold(item), item))
        else:
            items.append("".join(item.replace("−", "-").split()) if field.shape is Shape.NUMBER else item)
    return items if field.many else items[0]


def assemble(pairs: Iterable[tuple[str, str]], fields: Sequence[Field]) -> dict[str, Any]:
    """Named values as an action's fields. In a list of groups, naming a member again begins the next group."""
    values: dict[str, Any] = {}
    for name, text in pairs:
        path, key = field_path(name, fields)
        holder, text = values, text.strip()
        keys = [field.name for field in path]
        if key:
            keys.append(key)
        for field, following in zip(path, keys[1:], strict=False):
            inner = holder.setdefault(field.name, [{}] if field.many else {})
            if field.many and isinstance(inner, list) and inner and isinstance(inner[-1], dict):
                if following in inner[-1]:
                    inner.append({})
                inner = inner[-1]
            if not isinstance(inner, dict):
                raise BadInput("discord.error.twice", name=field.label)
            holder = inner
        if keys[-1] in holder:
            raise BadInput("discord.error.twice", name=key or path[-1].label)
        if key:
            holder[key] = _json(text) if text.startswith("[{") or text == "[]" else text
        else:
            holder[keys[-1]] = _value(path[-1], text)
    return values


def read_options(text: str, fields: Sequence[Field]) -> dict[str, Any]:
    """`name=value; name=value`, by key or by label in either language."""
    if len(text) > LONGEST_OPTIONS or text.count("=") + text.count(";") > 2 * MOST_OPTIONS:
        raise BadInput("discord.error.too_many_options", options=MOST_OPTIONS, characters=LONGEST_OPTIONS)
    return assemble(_pairs(text, fields), fields)


def _paths(fields: Sequence[Field], sight: Sight, language: Language) -> Iterator[Pick]:
    offered = (field for field in fields if may_set(field, sight.seat) and field.name not in sight.settings.absent)
    for field in sorted(offered, key=lambda field: (field.name in ("force", "dice", "real_dice"), not field.required)):
        label = translate(field.label, language)
        # A label that could not be read back gives way to the key.
        name = field.name if re.search("[.;=]", label) or _named(label, fields) is not field else label
        if field.shape is Shape.GROUP:
            yield from (
                Pick(f"{name}.{it.value}", f"{name}.{it.value}") for it in _paths(field.members, sight, language)
            )
        else:
            yield Pick(name, name)


def values_of(field: Field, sight: Sight) -> list[Pick]:
    if field.shape is Shape.FLAG:
        return [Pick("", msg("table.yes")), Pick("", msg("table.no"))]
    named = sight.choices(field.reference) if field.reference else field.choices
    return [Pick("", label) for key, label in named if key not in sight.settings.absent]


def completions(text: str, fields: Sequence[Field], sight: Sight, language: Language) -> list[str]:
    """The whole text, with its last name or value finished. Each reads back as it is shown."""
    before, semicolon, last = text.rpartition(";")
    start = f"{before}; " if semicolon else ""
    name, equals, value = last.partition("=")
    if not equals:
        given = {fold(piece.partition("=")[0]) for piece in before.split(";")}
        names = (pick.value for pick in fitting(name, _paths(fields, sight, language)))
        return [f"{start}{each}=" for each in names if fold(each) not in given or "." in each]
    field = field_path(name, fields)[0][-1]
    earlier, comma, value = value.rpartition(",") if field.many else ("", "", value)
    head = f"{start}{name.strip()}={earlier}{comma}"
    return [head + translate(pick.label, language) for pick in fitting(value, values_of(field, sight))] or [text]
