"""Set any value by hand, and log it."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Annotated, Any

from pydantic_core import to_jsonable_python

from tablee.dice import Draw
from tablee.engine.documents import GM, Document, Named, Presence, Sheet, Someone
from tablee.engine.fields import Field, Shape, describe, read, unknown_field
from tablee.engine.live import Live, Pausing
from tablee.engine.maps.looking import look_around
from tablee.engine.model import Model, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.engine.presence import bring_on
from tablee.engine.rewrites import overtaken
from tablee.errors import BadInput, Refusal
from tablee.locales import msg
from tablee.table.acting.commands import Command
from tablee.table.acting.edit_log import edit_log
from tablee.table.seats.permissions import check_fields, resolved
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id


def _with_values(document: Document, values: Mapping[str, Any]) -> Document:
    data = document.model_dump()
    for path, value in values.items():
        fields, holder = describe(type(document)), data
        *groups, last = path.split(".")
        for name in groups:
            group = next((f for f in fields if f.name == name and f.shape is Shape.GROUP and not f.many), None)
            if group is None or holder[name] is None:
                raise unknown_field(path, fields)
            fields, holder = group.members, holder[name]
        field = next((field for field in fields if field.name == last), None)
        if field is None:
            raise unknown_field(path, fields)
        if isinstance(value, dict) and isinstance(holder[last], dict):
            value = holder[last] | value
        holder[last] = field.default if value is None else value
    return read(type(document), data)


def _changed(now: Model, then: Model, prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each field that differs, by its path."""
    for field in describe(type(now)):
        new, old = getattr(now, field.name), getattr(then, field.name)
        if isinstance(new, Model) and isinstance(old, Model):
            yield from _changed(new, old, f"{prefix}{field.name}.")
        elif new != old:
            yield prefix + field.name, field


def _check_seen(document: Document, values: Mapping[str, Any], seen: Mapping[str, Any]) -> None:
    """Two people who make the same change do not clash."""
    for path, field in _changed(document, _with_values(document, seen)):
        current = attrgetter(path)(document)
        if path not in values or current != attrgetter(path)(_with_values(document, values)):
            raise overtaken(path, field, current, to_jsonable_python(current))


def _entrance(play: Play, before: Document, after: Document) -> list[Note]:
    """Showing someone who is off stage brings them on. They are named only to those whom the fog lets see them."""
    if not (isinstance(before, Named) and isinstance(after, Named) and before.hidden and not after.hidden):
        return []
    audience = None
    if isinstance(after, Someone):
        if after.presence is Presence.MODEL:
            raise BadInput("staging.error.model_shown", name=after.name)
        if after.presence is Presence.OFF_STAGE:
            bring_on(play, after)
        look_around(play)
        audience = play.get(Someone, after.id).witnesses
    return [Note(msg("table.introduced", names=(after.name,), count=1), Role.TITLE, audience=audience)]


class Edit(Command):
    """Set values by path, as in `{"karma": 3, "stats.force": 55}`; null restores a default.

    `seen` gives the values that the sender was looking at, so that another change is not overwritten.
    """

    action = "edit"

    document: Annotated[str, Reference(None, controlled=True)]
    values: dict[str, Any]
    seen: dict[str, Any] | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        before = ledger.state[self.document]
        _check_seen(before, self.values, self.seen or {})
        after = _with_values(before, self.values)
        touched = [
            field for field in describe(type(after)) if getattr(before, field.name) != getattr(after, field.name)
        ]
        check_fields(touched, ledger.seat)
        after = resolved(after, touched, ledger)
        if after == before:
            raise BadInput("table.error.nothing_changed")
        if ledger.seat != GM and isinstance(before, Sheet) and isinstance(after, Sheet):
            for fault in (fault for fault in after.faults() if fault not in set(before.faults())):
                raise Refusal(fault.key, **dict(fault.args))
        live = Live(ledger.state.changed({after.id: after}), Pausing(), seat=ledger.seat, new_id=new_id)
        entrance = live.run(lambda play: _entrance(play, before, after)).result or []
        following = live.run(lambda play: ledger.game.on_change(play, before, after))
        notes = entrance + edit_log(ledger, before, after) + following.notes
        return ledger.record(self.action, ledger.revisions({after.id: after} | following.writes), notes=notes)
