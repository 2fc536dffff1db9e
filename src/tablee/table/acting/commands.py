"""Requests that act on the journal itself, rather than through a rule."""

from typing import Annotated

from pydantic import Field

from tablee.dice import Draw, die_name
from tablee.engine.actions import Faces, Request
from tablee.engine.documents import GM
from tablee.engine.model import Line
from tablee.engine.notes import Secrecy
from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tablee.table.acting import running
from tablee.table.seats.permissions import controls
from tablee.table.state.documents import Flow, Prompt, flow_id
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import notes_for

Seq = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Command(Request):
    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        raise TypeError(f"{type(self).__name__} does nothing")


def _waiting(ledger: Ledger, question: int) -> tuple[Flow, Prompt]:
    for flow in ledger.state.values():
        if isinstance(flow, Flow) and flow.prompt and flow.prompt.question == question:
            if controls(ledger.seat, flow.prompt.seat):
                return flow, flow.prompt
            if notes_for(ledger.thread(flow.root)[0], ledger.seat):
                raise Forbidden("table.error.not_your_question")
    raise Conflict("table.error.stale_answer")


class Answer(Command):
    """Answer a waiting question with a `choice`, an `amount` or real `dice`; without `dice`, the server rolls."""

    action = "answer"

    question: Seq
    choice: Line | None = None
    amount: int | None = None
    dice: Faces | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        flow, prompt = _waiting(ledger, self.question)
        if prompt.choices:
            choice = running.choice_named(prompt, None if self.dice else self.choice)
            return running.resume(ledger, flow, prompt, choice, draw)
        if asked := prompt.amount:
            if self.amount is None or not asked.low <= self.amount <= asked.high:
                raise BadInput("table.error.amount_expected", low=asked.low, high=asked.high)
            return running.resume(ledger, flow, prompt, self.amount, draw)
        if self.choice or self.amount is not None:
            raise BadInput("table.error.dice_expected", count=prompt.count, sides=die_name(prompt.sides))
        return running.resume(ledger, flow, prompt, self.dice, draw)


class Close(Command):
    """End a waiting action where it stands. What it has already done stays, and so does a gain it had begun."""

    action = "close"
    gm_only = True

    question: Seq

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        flow, prompt = _waiting(ledger, self.question)
        return running.close(ledger, flow, prompt, draw)


def may_reveal(thread: list[Entry], seat: str) -> bool:
    first = thread[0]
    if first.secrecy is Secrecy.OPEN or first.undone or any(entry.reveals for entry in thread):
        return False
    return seat == GM or (first.secrecy is Secrecy.SECRET and seat == first.sender)


class Reveal(Command):
    """Show a secret or blind entry to everyone. A blind roll's effects happen now."""

    action = "reveal"

    entry: Seq

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        thread = ledger.thread(self.entry)
        if not any(notes_for(entry, ledger.seat) for entry in thread):
            raise NotFound("table.error.no_entry")
        if not may_reveal(thread, GM):
            raise Conflict("table.error.nothing_to_reveal")
        if not may_reveal(thread, ledger.seat):
            raise Forbidden("table.error.gm_only")
        notes = [note for entry in thread for note in entry.notes]
        revisions = []
        flow = ledger.state.get(flow_id(thread[0].root))
        if isinstance(flow, Flow):
            if flow.prompt:
                raise Conflict("table.error.reveal_unfinished")
            notes, writes = running.release(ledger, flow, notes)
            revisions = ledger.revisions(writes)
        by_hand = any(entry.real_dice for entry in thread)
        return ledger.record(
            self.action,
            revisions,
            follows=thread[0],
            secrecy=Secrecy.OPEN,
            reveals=True,
            notes=notes,
            real_dice=by_hand,
        )
