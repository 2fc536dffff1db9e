"""Set any value by hand, and log it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from tablee.dice import Draw
from tablee.engine.documents import GM, Audience, Document, Named, Sheet
from tablee.engine.fields import Field, Shape, describe, differences, display, read, unknown_field
from tablee.engine.live import Live, NoHands
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role, change_note
from tablee.errors import BadInput, Overtaken, Refusal
from tablee.locales import Text, msg
from tablee.table.commands import Command
from tablee.table.documents import seats_in
from tablee.table.journal import Entry
from tablee.table.ledger import Ledger, new_id
from tablee.table.permissions import check_fields, resolved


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


def _apart(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The rows that went and those that came; all of them if only their order changed."""
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    return (tuple(gone.elements()), tuple(come.elements())) if gone or come else (old, new)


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
        for field, current, _ in differences(before, _with_values(before, self.seen or {})):
            raise Overtaken("table.error.edited_meanwhile", field=field.label, value=display(field, current))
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
        live = Live(ledger.state | {after.id: after}, NoHands(), seat=ledger.seat, new_id=new_id)
        following = live.run(lambda play: ledger.game.on_change(play, before, after))
        notes = self._log(ledger, before, after) + following.notes
        return ledger.record(self.action, ledger.revisions({after.id: after} | following.writes), notes=notes)

    def _log(self, ledger: Ledger, before: Document, after: Document) -> list[Note]:
        seats = seats_in(ledger.state)

        def shown(field: Field, value: Any) -> int | Text:
            return ledger.state[value].title if field.reference and value in ledger.state else display(field, value)

        audience: Audience = after.readers
        title = msg("table.edits", name=seats[ledger.seat].subject, what=after.title)
        notes = [Note(title, Role.TITLE)]
        for field, old, new in differences(before, after):
            gone, come = _apart(old, new) if field.many and field.members else (old, new)
            notes.append(change_note(field.label, shown(field, gone), shown(field, come)))
        notes = [replace(note, audience=audience) for note in notes]
        if isinstance(before, Named) and isinstance(after, Named) and before.hidden and not after.hidden:
            notes.insert(0, Note(msg("table.introduced", names=(after.name,), count=1), Role.TITLE))
        return notes
