"""Write a handout, show it, and take it back."""

from typing import Annotated, ClassVar

from pydantic import Field

from tablee.dice import Draw
from tablee.engine.documents import GM, GM_ONLY, SeatId
from tablee.engine.model import Name, Prose, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import find
from tablee.errors import BadInput, Clash, Conflict, Overtaken
from tablee.locales import Message, msg
from tablee.table.acting.commands import Command
from tablee.table.state.documents import seats_in
from tablee.table.state.handouts import Handout, Showing, pictures_in
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

HandoutName = Annotated[str, Reference("handout")]
# Never empty: a program that picked nobody must not show it to all.
Players = Annotated[tuple[Annotated[str, Reference("seat")], ...], Field(min_length=1, max_length=200)]


def _for_the_gm(text: Message) -> list[Note]:
    return [Note(text, Role.TITLE, audience=GM_ONLY)]


class WriteHandout(Command):
    """Add a private handout in Markdown, or rewrite one unless it is no longer as `seen` and `seen_name`."""

    action = "handout"
    gm_only = True

    name: Name
    text: Prose = ""
    handout: HandoutName | None = None
    seen: Prose | None = None
    seen_name: Name | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        before = find(ledger.state, Handout, self.handout) if self.handout else Handout(id=new_id(), name=self.name)
        # Whoever left the title alone does not bring back one that has been replaced meanwhile.
        after = before.edited(name=before.name if self.name == self.seen_name else self.name, text=self.text)
        if self.seen is not None:
            self._check_seen(before, after)
        if added := pictures_in([after]) - pictures_in([before]):
            for missing in sorted(added - ledger.records.pictures(ledger.campaign.id).sizes().keys()):
                raise BadInput("table.handout.no_picture", id=missing)
        notes = _for_the_gm(msg("table.handout.written", name=after.name))
        return ledger.record(self.action, ledger.revisions({after.id: after}), notes=notes)

    def _check_seen(self, before: Handout, after: Handout) -> None:
        if before.text not in (self.seen, after.text):
            clash = Clash("text", msg("table.field.text"), before.text)
        elif self.seen_name and before.name not in (self.seen_name, after.name):
            clash = Clash("name", msg("table.field.heading"), before.name)
        else:
            return
        raise Overtaken("table.handout.changed_meanwhile", clash, name=before.name)


class _Sharing(Command):
    gm_only: ClassVar[bool] = True

    handout: HandoutName
    to: Players | None = None

    def players(self) -> list[SeatId]:
        if GM in (self.to or ()):
            raise BadInput("table.handout.not_the_gm")
        return list(dict.fromkeys(self.to or ()))


class ShowHandout(_Sharing):
    """Put a handout on the screens of the players named in `to` or, without it, of everyone."""

    action = "show_handout"

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        handout, players, entry = find(ledger.state, Handout, self.handout), self.players(), ledger.seq + 1
        shown = [Showing(seat=None, entry=entry)]
        notes = [Note(msg("table.handout.shown", name=handout.name), Role.TITLE)]
        if players:
            seats = seats_in(ledger.state)
            shown = [each for each in handout.shown if each.seat not in players]
            shown += (Showing(seat=seat, entry=entry) for seat in players)
            notes = [
                Note(
                    msg("table.handout.shown_to", name=handout.name, to=seats[seat].name), Role.TITLE, audience=(seat,)
                )
                for seat in players
            ]
        return ledger.record(self.action, ledger.revisions({handout.id: handout.edited(shown=shown)}), notes=notes)


class HideHandout(_Sharing):
    """Take a handout back from the players named in `to` or, without it, from everyone."""

    action = "hide_handout"

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        handout, players, seats = find(ledger.state, Handout, self.handout), self.players(), seats_in(ledger.state)
        if not (any(map(handout.showing_to, players)) if players else handout.shown):
            raise Conflict("table.handout.not_shown", name=handout.name)
        others = [seat for seat in seats if seat not in (GM, *players)] if players else []
        shown = [showing.edited(seat=seat) for seat in others if (showing := handout.showing_to(seat))]
        key = "table.handout.hidden_from" if players else "table.handout.hidden"
        notes = _for_the_gm(msg(key, name=handout.name, to=tuple(seats[seat].name for seat in players)))
        return ledger.record(self.action, ledger.revisions({handout.id: handout.edited(shown=shown)}), notes=notes)


class RemoveHandout(Command):
    """Delete a handout."""

    action = "remove_handout"
    gm_only = True

    handout: HandoutName

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        notes = _for_the_gm(msg("table.handout.removed", name=ledger.state[self.handout].title))
        return ledger.record(self.action, ledger.revisions({self.handout: None}), notes=notes)


HANDOUT_COMMANDS = (WriteHandout, ShowHandout, HideHandout, RemoveHandout)
