"""Type into any Markdown text, publish its draft, and reveal its secrets."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from tablee.dice import Draw
from tablee.engine.asides import passages_in, revealed
from tablee.engine.documents import GM, Document
from tablee.engine.model import ANYTHING, Line, Prose, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.written import PICTURE_IN_TEXT, Written
from tablee.errors import BadInput, Clash, Conflict, Forbidden, Overtaken
from tablee.locales import Text, msg
from tablee.table.acting.commands import Command
from tablee.table.seats.permissions import look_up
from tablee.table.state.documents import kinds_of
from tablee.table.state.drafts import Draft, draft_id, draft_of, holder_of_text
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.reader import digest_of


def check_pictures(ledger: Ledger, text: str, earlier: str) -> None:
    if added := set(PICTURE_IN_TEXT.findall(text)) - set(PICTURE_IN_TEXT.findall(earlier)):
        for missing in sorted(added - ledger.records.pictures(ledger.campaign.id).sizes().keys()):
            raise BadInput("table.handout.no_picture", id=missing)


def record_quietly(
    ledger: Ledger, action: str, writes: Mapping[str, Document | None], told: Text, *, preparing: bool
) -> Entry:
    """Told to the GM alone. The GM reads every note, so what a player does to their own page has none."""
    revisions = ledger.revisions(writes)
    if ledger.seat != GM or not revisions:
        return ledger.record(action, revisions, preparing=True, undoable=False)
    return ledger.record(action, revisions, notes=[Note(told, Role.TITLE, audience=())], preparing=preparing)


class _OnText(Command, domain="pages"):
    document: Line
    field: Line = "text"

    def _found(self, ledger: Ledger) -> tuple[Written, Text]:
        """The document that holds the text, and the name by which people know it."""
        thing = ledger.seen.documents.get(self.document)
        thing = ledger.state[thing.id if thing else look_up(self.document, Reference(ANYTHING), ledger)]
        source = holder_of_text(thing, self.field, ledger.state, kinds_of(ledger.game).values())
        if source is None:
            raise BadInput("table.text.no_such_field", name=thing.title, field=self.field)
        if source.holder != ledger.seat:
            raise Forbidden("table.text.not_yours", name=thing.title)
        return source, ledger.state.get(thing.part_of or "", thing).title if thing is source else thing.title


class WriteText(_OnText):
    """Replace a text, unless it is no longer as `seen`. If others are reading it, this is a draft until `publish`."""

    action = "write_text"

    text: Prose = ""
    seen: Prose | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        source, name = self._found(ledger)
        draft, stored = draft_of(source.id, self.field, ledger.state), source.texts[self.field]
        current = draft.text if draft else stored
        if self.seen is not None and current not in (self.seen, self.text):
            raise Overtaken("table.handout.changed_meanwhile", Clash("text", name, current), name=name)
        check_pictures(ledger, self.text, current)
        id = draft_id(source.id, self.field)
        writes: dict[str, Document | None] = {id: None}
        if not source.is_read(self.field, ledger.state):
            writes[source.id] = source.edited(**{self.field: self.text})
        elif self.text != stored:
            writes[id] = Draft(id=id, of=source.part_of or source.id, seat=ledger.seat, text=self.text)
        return record_quietly(ledger, self.action, writes, msg("table.handout.written", name=name), preparing=True)


class Publish(_OnText):
    """Give a text's readers its draft or, with `discard`, drop the draft."""

    action = "publish"

    discard: bool = False

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        source, name = self._found(ledger)
        draft = draft_of(source.id, self.field, ledger.state)
        if draft is None:
            raise Conflict("table.text.no_draft", name=name)
        writes: dict[str, Document | None] = {draft.id: None}
        if not self.discard:
            writes[source.id] = source.edited(**{self.field: draft.text})
        told = msg("table.text.discarded" if self.discard else "table.text.published", name=name)
        preparing = self.discard or not source.is_read(self.field, ledger.state)
        return record_quietly(ledger, self.action, writes, told, preparing=preparing)


class RevealSecret(_OnText):
    """Let a text's readers read one of its secret callouts, counted from 1."""

    action = "reveal_secret"

    number: Annotated[int, Field(ge=1)] = 1
    digest: int | None = None
    """Of the callout that the sender was looking at, so that a second tap does not reveal the next one."""

    def _secret(self, text: str) -> str:
        secrets = [passage for kind, passage in passages_in(text) if kind == "secret"]
        if self.digest is None:
            found = secrets[self.number - 1 : self.number]
        else:
            found = [secret for secret in secrets if digest_of(secret) == self.digest]
        if not found:
            raise Conflict("table.text.no_secret")
        return found[0]

    def _revealed_in(self, text: str, secret: str) -> str:
        pieces = list(passages_in(text))
        places = [at for at, (kind, _) in enumerate(pieces) if kind == "secret"]
        # It may have another place in a draft.
        for at in (*places[self.number - 1 : self.number], *places):
            if pieces[at][1] == secret:
                pieces[at] = (None, revealed(secret))
                break
        return "".join(passage for _, passage in pieces)

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        source, name = self._found(ledger)
        text = source.texts[self.field]
        secret = self._secret(text)
        writes: dict[str, Document | None] = {source.id: source.edited(**{self.field: self._revealed_in(text, secret)})}
        if draft := draft_of(source.id, self.field, ledger.state):
            writes[draft.id] = draft.edited(text=self._revealed_in(draft.text, secret))
        preparing = not source.is_read(self.field, ledger.state)
        return record_quietly(ledger, self.action, writes, msg("table.text.revealed", name=name), preparing=preparing)


TEXT_COMMANDS = (WriteText, Publish, RevealSecret)
