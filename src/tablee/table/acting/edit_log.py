"""What the journal says of an edit."""

from collections import Counter
from dataclasses import replace
from typing import Any

from tablee.engine.asides import for_readers
from tablee.engine.documents import Audience, Document
from tablee.engine.fields import Field, Shape, differences, display
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.play import State
from tablee.locales import Argument, Message, Text, msg
from tablee.table.state.documents import seats_in
from tablee.table.state.ledger import Ledger
from tablee.table.views.taken_back import known_name


def _apart(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The rows that went and those that came; all of them if only their order changed."""
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    return (tuple(gone.elements()), tuple(come.elements())) if gone or come else (old, new)


def _ids_in(field: Field, value: Any) -> set[str]:
    if value is None:
        return set()
    items = value if field.many else (value,)
    if field.shape is Shape.GROUP:
        return {id for item in items for member in field.members for id in _ids_in(member, getattr(item, member.name))}
    return set(items) if field.reference else set()


def _name(id: str, state: State) -> Text:
    thing = state.get(id)
    if thing is None:
        return msg("table.no_longer_there")
    return known_name(thing.title) if thing.glance() or thing.readers is None else thing.title


def _shown(field: Field, value: Any, state: State) -> int | Text:
    """With a name for each id, in lists and rows too."""
    ids = _ids_in(field, value)

    def named(part: int | Text) -> int | Text:
        if isinstance(part, Message):
            return Message(part.key, tuple((key, each_named(argument)) for key, argument in part.args))
        return _name(part, state) if isinstance(part, str) and part in ids else part

    def each_named(argument: Argument) -> Argument:
        return tuple(map(named, argument)) if isinstance(argument, tuple) else named(argument)

    return named(display(field, value))


def _both(first: Audience, second: Audience) -> Audience:
    if first is None or second is None:
        return second if first is None else first
    return tuple(seat for seat in first if seat in second)


def edit_log(ledger: Ledger, before: Document, after: Document) -> list[Note]:
    """A change is told to those who could read both the old value and the new."""
    editor = seats_in(ledger.state)[ledger.seat].subject
    notes = [Note(msg("table.edits", name=editor, what=after.title), Role.TITLE, audience=after.readers)]
    for field, old, new in differences(before, after):
        gone, come = _apart(old, new) if field.many and field.members else (old, new)
        change = change_note(field.label, _shown(field, gone, ledger.state), _shown(field, come, ledger.state))
        notes.append(replace(change, audience=_both(before.readers, after.readers)))
    if for_readers(before) == for_readers(after):
        # Only asides have changed.
        return [replace(note, audience=(ledger.seat,)) for note in notes]
    return notes
