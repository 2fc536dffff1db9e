"""Create tables, read them, and run any of their actions."""

import json as json_text
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from tablee.cli.output import Lang, Whole, emit, real_dice, say, show_odds
from tablee.errors import BadInput
from tablee.locales import Language, msg, percent, translate
from tablee.table.state.games import GAMES

if TYPE_CHECKING:
    from tablee.engine.fields import Field
    from tablee.table.host import Host, Links
    from tablee.table.session import Session

As = Annotated[str, Parameter(name="--as")]


def open_host(data: Path | None, database: str | None) -> "Host":
    from tablee.table.host import Host, Location

    return Host(Location.of(data, database))


@contextmanager
def seated(table: str, seat: str, data: Path | None, database: str | None) -> Iterator["Session"]:
    with open_host(data, database) as host:
        yield host.session(table, seat)


def _fields(words: Iterable[str]) -> dict[str, Any]:
    """Read `name=value` words. A dotted name nests; a value in brackets or braces is JSON."""
    fields: dict[str, Any] = {}
    for word in words:
        path, equals, value = word.partition("=")
        *groups, name = path.strip().split(".")
        holder = fields
        for group in groups:
            holder = holder.setdefault(group, {}) if isinstance(holder, dict) else holder
        if not equals or not isinstance(holder, dict) or name in holder:
            raise BadInput("cli.error.field", word=word[:40])
        holder[name] = value
    return fields


def _shaped(values: dict[str, Any], fields: Iterable["Field"]) -> dict[str, Any]:
    """Only fields that hold several values are split or read as JSON: users' text stays text."""
    for field in fields:
        value = values.get(field.name)
        if isinstance(value, str) and field.name != "dice":
            if field.shape in ("group", "mapping") or (field.many and value.lstrip().startswith("[")):
                values[field.name] = _json(value)
            elif field.many:
                values[field.name] = [item.strip() for item in value.split(",") if item.strip()]
        elif isinstance(value, dict) and field.shape == "group":
            _shaped(value, field.members)
        elif isinstance(value, dict) and field.shape == "mapping":
            values[field.name] = {
                name: _json(item) if (isinstance(item, str) and item.startswith("[{")) or item == "[]" else item
                for name, item in value.items()
            }
    return values


def _json(text: str) -> object:
    try:
        return json_text.loads(text)
    except (ValueError, RecursionError):
        raise BadInput("cli.error.json", word=text[:40]) from None


def announce(links: "Links", lang: Language, *, as_json: bool, key: str = "cli.created") -> None:
    if as_json:
        emit(vars(links) | {"gm_path": links.gm_path, "invite_path": links.invite_path})
    else:
        say(lang, key, table=links.table, gm_path=links.gm_path, invite_path=links.invite_path)


def new(
    name: str,
    /,
    *settings: str,
    game: str,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.engine.fields import describe
    from tablee.table.host import game_named

    chosen = game_named(game)
    rules = _shaped(_fields(settings), describe(chosen.settings))
    with open_host(data, database) as host:
        announce(host.create(name, chosen, rules), lang, as_json=json)


def demo(*, game: str, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang) -> None:
    from tablee.table.host import game_named

    chosen = game_named(game)
    with open_host(data, database) as host:
        announce(host.demo(chosen, lang), lang, as_json=json)


def tables(
    *, bin: bool = False, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang
) -> None:
    with open_host(data, database) as host:
        found = host.keeper.bin() if bin else host.tables()
    if json:
        emit({"tables": [{"table": table.id, "name": table.name, "game": table.game} for table in found]})
    elif found:
        print("\n".join(f"{table.id}  {table.game:8} {table.name}" for table in found))
    else:
        say(lang, "cli.empty_bin" if bin else "cli.no_tables", game=next(iter(GAMES)))


def _print_question(question: dict[str, Any], lang: Language) -> None:
    from fractions import Fraction

    print(f"? {question['text']}")
    start = f"  answer question={question['question']}"
    if question["dice"]:
        print(f"{start} dice=…")
    if question["amount"]:
        print(f"{start} amount=…")
    for choice in question["choices"]:
        chance = choice["unavailable"] or (choice["chance"] and percent(float(Fraction(choice["chance"])), lang))
        print(f"{start} choice={choice['choice']}  # {choice['label']}" + (f" ({chance})" if chance else ""))


def show(
    table: str,
    /,
    *,
    seat: As = "gm",
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.engine.fields import describe, display
    from tablee.locales import msg
    from tablee.table.views import as_json

    with seated(table, seat, data, database) as session, session.look() as sight:
        view = as_json.view(sight, lang)
        if json:
            emit(view)
            return
        print(f"{sight.name} · {translate(sight.game.title, lang)}")
        for document in sight.in_play:
            print(f"\n{translate(document.title, lang)}")
            for field in describe(type(document)):
                value = getattr(document, field.name)
                if value not in (None, "", ()) and value is not False:
                    shown = sight.seats.get(value, value) if field.reference else display(field, value)
                    print("  " + translate(msg("table.labelled", label=field.label, value=shown), lang))
    for glance in view["glances"]:
        print(f"\n{glance['name']}" + (f"\n  {glance['condition']}" if glance["condition"] else ""))
    for question in view["questions"]:
        _print_question(question, lang)


def _told(entry: dict[str, Any], lang: Language) -> str:
    text: str = entry["text"]
    return translate(msg("cli.entry_real_dice", text=text), lang) if entry["real_dice"] else text


def journal(
    table: str,
    /,
    *,
    after: Whole = 0,
    seat: As = "gm",
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.views import as_json

    with seated(table, seat, data, database) as session:
        entries = list(as_json.whole_journal(session, after, lang))
    if json:
        emit({"entries": entries})
        return
    for entry in entries:
        text = _told(entry, lang).replace("\n", "\n      ")
        say(lang, "cli.entry_undone" if entry["undone"] else "cli.entry", seq=f"{entry['seq']:>4}", text=text)


def actions(
    table: str,
    /,
    *,
    seat: As = "gm",
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.views import as_json

    with seated(table, seat, data, database) as session, session.look() as sight:
        listed = as_json.actions(sight, lang)
    if json:
        emit({"actions": listed})
        return
    for action in listed:
        names = (f"{field['name']}=…" if field["required"] else f"[{field['name']}]" for field in action["fields"])
        print(f"{action['action']:20} {action['label']}\n{'':20} {' '.join(names)}")


def act(
    table: str,
    action: str,
    /,
    *fields: str,
    seat: As = "gm",
    dice: str | None = None,
    odds: bool = False,
    key: str | None = None,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.engine.fields import describe
    from tablee.table.acting.requests import request_named
    from tablee.table.views import as_json

    faces = real_dice(dice, odds=odds)
    with seated(table, seat, data, database) as session:
        with session.look() as sight:
            described = describe(request_named(action, sight.game, sight.seat))
            payload = _shaped(_fields(fields), described) | {"action": action}
            if odds:
                show_odds(sight.odds(payload), lang, as_json=json)
                return
        seq = session.act(payload if faces is None else payload | {"dice": faces}, key)
        with session.look() as sight:
            result = as_json.outcome(sight, seq, lang)
    if json:
        emit(result)
        return
    if result["text"]:
        print(_told(result, lang))
    if result["question"]:
        _print_question(result["question"], lang)
