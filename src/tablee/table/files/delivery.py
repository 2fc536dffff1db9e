"""What a spreadsheet, a vault or an adventure would do to a table: seen first, then done in one entry."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tablee.engine.live import Live, Pausing, Run
from tablee.engine.model import Term
from tablee.engine.notes import Note, Role
from tablee.engine.play import Rule
from tablee.errors import BadInput
from tablee.locales import Message, Text, msg
from tablee.table.files.picture_store import keep_all
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.table.state.ledger import MAX_DOCUMENTS, Ledger, new_id

FAULTS_TOLD = 20


class Fate(Term, prefix="table.fate"):
    REFUSED = "refused"
    CHANGED = "changed"
    ADDED = "added"
    SKIPPED = "skipped"
    """Left out, with a reason, and no obstacle to the rest."""
    SAME = "same"


@dataclass(frozen=True)
class Remark:
    """Why something is refused or skipped, or what changes in it."""

    text: Text
    column: str = ""

    @property
    def told(self) -> Text:
        return msg("table.delivery.in_column", column=self.column, text=self.text) if self.column else self.text


@dataclass(frozen=True)
class Line:
    """One thing of a file."""

    fate: Fate
    name: str
    kind: Text = ""
    path: str = ""
    """Where it is in a vault or an adventure."""
    row: int | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def place(self) -> Text:
        return self.path if self.row is None else msg("table.delivery.row", row=self.row)

    @property
    def told(self) -> Message:
        where = tuple(part for part in (self.place, self.name) if part)
        remarks = tuple(remark.told for remark in self.remarks)
        return msg("table.delivery.line" if remarks else "table.delivery.bare_line", where=where, remarks=remarks)


@dataclass(frozen=True)
class Plan:
    """Making one writes nothing."""

    lines: Sequence[Line]
    rule: Rule[None]
    """It makes the changes, and need say nothing. It is not run if a line is refused."""
    pictures: Iterable[tuple[str, bytes]] = ()
    """As they are stored, by id. They are read only once the import is confirmed."""


class Delivery(Protocol):
    """A file that has been read, maybe by another process, so it can be pickled."""

    def plan(self, ledger: Ledger) -> Plan: ...


@dataclass(frozen=True)
class Preview:
    lines: Sequence[Line]

    @property
    def counts(self) -> dict[Fate, int]:
        counts = Counter(line.fate for line in self.lines)
        return {fate: counts[fate] for fate in Fate}

    @property
    def blocked(self) -> bool:
        return any(line.fate is Fate.REFUSED for line in self.lines)

    @property
    def idle(self) -> bool:
        return not any(line.fate in (Fate.ADDED, Fate.CHANGED) for line in self.lines)

    @property
    def summary(self) -> Message:
        parts = (msg(f"table.delivery.{fate}", count=count) for fate, count in self.counts.items() if count)
        return msg("table.list", items=tuple(parts) or (msg("table.delivery.nothing"),))

    def check(self) -> None:
        """All or nothing."""
        if faults := [line.told for line in self.lines if line.fate is Fate.REFUSED]:
            raise BadInput("table.delivery.faults", count=len(faults), faults=tuple(faults[:FAULTS_TOLD]))


def _run(ledger: Ledger, plan: Plan) -> Run[None]:
    run = Live(ledger.state, Pausing(), seat=ledger.seat, new_id=new_id).run(plan.rule)
    added = sum(id not in ledger.state for id, document in run.writes.items() if document)
    if added and len(ledger.state) + added > MAX_DOCUMENTS:
        raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
    return run


def preview(session: Session, delivery: Delivery) -> Preview:
    """The rule is tried too, so that what the preview accepts is not refused afterwards."""
    require_gm(session.seat)
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        plan = delivery.plan(ledger)
        seen = Preview(plan.lines)
        if not seen.blocked:
            _run(ledger, plan)
        return seen


def deliver(session: Session, delivery: Delivery, key: str | None = None) -> tuple[int | None, Preview]:
    """Gives its entry, which is one of preparation, or None if the table already had it all."""
    require_gm(session.seat)
    done, idle = Preview(()), False

    def apply(ledger: Ledger) -> None:
        nonlocal done, idle
        plan = delivery.plan(ledger)
        done = Preview(plan.lines)
        done.check()
        run = _run(ledger, plan)
        keep_all(ledger, plan.pictures)
        revisions = ledger.revisions(run.writes)
        idle = not revisions
        if revisions:
            title = Note(msg("table.delivery.done", summary=done.summary), Role.TITLE, audience=())
            ledger.record("import", revisions, notes=[title, *run.notes], undoable=True, preparing=True)

    seq = session.once(apply, key)
    return (None if idle else seq), done
