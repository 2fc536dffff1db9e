"""Write a page, show it, and take it back."""

from typing import Annotated

from pydantic import Field

from tablee.dice import Draw
from tablee.engine.documents import GM, GM_ONLY, SeatId
from tablee.engine.model import GmOnly, Name, Prose, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import find
from tablee.errors import BadInput, Clash, Conflict, Forbidden, Overtaken
from tablee.features.handouts.text_actions import check_pictures, record_quietly
from tablee.locales import msg
from tablee.table.acting.commands import Command
from tablee.table.state.documents import seats_in
from tablee.table.state.drafts import draft_id
from tablee.table.state.filing import FolderPath, filed, filing_id
from tablee.table.state.handouts import Handout, Showing
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

HandoutName = Annotated[str, Reference("handout", controlled=True)]
# Never empty: a program that picked nobody must not show it to all.
Players = Annotated[tuple[Annotated[str, Reference("seat")], ...], Field(min_length=1, max_length=200)]
MOST_PAGES_OF_A_PLAYER = 500


def _new_page(ledger: Ledger, name: str) -> Handout:
    pages = () if ledger.seat == GM else ledger.seen.documents.every(Handout)
    if sum(page.owner == ledger.seat for page in pages) >= MOST_PAGES_OF_A_PLAYER:
        raise BadInput("table.handout.too_many", limit=MOST_PAGES_OF_A_PLAYER)
    return Handout(id=new_id(), name=name, owner=ledger.seat)


class WriteHandout(Command):
    """Add a private page in Markdown, or rewrite one unless it is no longer as `seen` and `seen_name`."""

    action = "handout"

    name: Name
    text: Prose = ""
    handout: HandoutName | None = None
    seen: Prose | None = None
    seen_name: Name | None = None
    folder: Annotated[FolderPath | None, GmOnly()] = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        before = find(ledger.state, Handout, self.handout) if self.handout else _new_page(ledger, self.name)
        if before.owner != ledger.seat:
            raise Forbidden("table.text.not_yours", name=before.name)
        # Whoever left the title alone does not bring back one that has been replaced meanwhile.
        after = before.edited(name=before.name if self.name == self.seen_name else self.name, text=self.text)
        if self.seen is not None:
            self._check_seen(before, after)
        check_pictures(ledger, after.text, before.text)
        writes = {after.id: after} | filed(ledger.state, new_id, after.id, self.folder)
        told = msg("table.handout.written", name=after.name)
        return record_quietly(ledger, self.action, writes, told, preparing=not after.shown)

    def _check_seen(self, before: Handout, after: Handout) -> None:
        if before.text not in (self.seen, after.text):
            clash = Clash("text", msg("table.field.text"), before.text)
        elif self.seen_name and before.name not in (self.seen_name, after.name):
            clash = Clash("name", msg("table.field.heading"), before.name)
        else:
            return
        raise Overtaken("table.handout.changed_meanwhile", clash, name=before.name)


class _Sharing(Command):
    handout: HandoutName
    to: Players | None = None

    def players(self, page: Handout) -> list[SeatId]:
        if page.owner in (self.to or ()):
            raise BadInput("table.handout.not_the_gm" if page.owner == GM else "table.handout.not_its_author")
        return list(dict.fromkeys(self.to or ()))


class ShowHandout(_Sharing):
    """Put a page on the screens of the players named in `to` or, without it, of everyone."""

    action = "show_handout"

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        handout, seats, entry = find(ledger.state, Handout, self.handout), seats_in(ledger.state), ledger.seq + 1
        key, said = "table.handout.shown", {"name": handout.name}
        if ledger.seat != GM:
            key, said = "table.handout.shared", said | {"who": seats[ledger.seat].name}
        shown = [Showing(seat=None, entry=entry)]
        notes = [Note(msg(key, **said), Role.TITLE)]
        if players := self.players(handout):
            shown = [each for each in handout.shown if each.seat not in players]
            shown += (Showing(seat=seat, entry=entry) for seat in players)
            notes = [
                Note(msg(f"{key}_to", **said, to=seats[seat].title), Role.TITLE, audience=(seat, ledger.seat))
                for seat in players
            ]
        return ledger.record(self.action, ledger.revisions({handout.id: handout.edited(shown=shown)}), notes=notes)


class HideHandout(_Sharing):
    """Take a page back from the players named in `to` or, without it, from everyone."""

    action = "hide_handout"

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        handout, seats = find(ledger.state, Handout, self.handout), seats_in(ledger.state)
        players = self.players(handout)
        if not (any(map(handout.showing_to, players)) if players else handout.shown):
            raise Conflict("table.handout.not_shown", name=handout.name)
        others = [seat for seat in seats if seat not in (handout.owner, *players)] if players else []
        shown = [showing.edited(seat=seat) for seat in others if (showing := handout.showing_to(seat))]
        key = "table.handout.hidden_from" if players else "table.handout.hidden"
        told = msg(key, name=handout.name, to=tuple(seats[seat].title for seat in players))
        revisions = ledger.revisions({handout.id: handout.edited(shown=shown)})
        if ledger.seat != GM:
            return ledger.record(self.action, revisions, undoable=False)
        return ledger.record(self.action, revisions, notes=[Note(told, Role.TITLE, audience=GM_ONLY)])


class RemoveHandout(Command):
    """Delete a page."""

    action = "remove_handout"

    handout: HandoutName

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        page = find(ledger.state, Handout, self.handout)
        writes = dict.fromkeys((page.id, filing_id(page.id), draft_id(page.id, "text")))
        told = msg("table.handout.removed", name=page.name)
        return record_quietly(ledger, self.action, writes, told, preparing=not page.shown)


HANDOUT_COMMANDS = (WriteHandout, ShowHandout, HideHandout, RemoveHandout)
