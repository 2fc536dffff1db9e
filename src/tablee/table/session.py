"""One seat at one table: what every door holds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

from tablee.dice import Draw
from tablee.engine.actions import Action
from tablee.engine.documents import GM, SeatId, Sheet
from tablee.engine.model import Reference
from tablee.engine.play import find
from tablee.errors import BadInput, Unauthorized
from tablee.store.database import Database
from tablee.store.records import Records
from tablee.table.acting import running
from tablee.table.acting.commands import Command
from tablee.table.acting.requests import understand
from tablee.table.files.campaign_writing import write_campaign
from tablee.table.files.characters import CharacterFile, read_character, write_character
from tablee.table.files.packs import Pack, read_pack, write_pack
from tablee.table.recall import indexing
from tablee.table.recall.searching import Recall
from tablee.table.seats.permissions import look_up, require_gm
from tablee.table.state.ledger import Ledger
from tablee.table.views.sight import Sight

MAX_KEY_LENGTH = 255

Brought = Pack | CharacterFile


@dataclass(frozen=True)
class Session:
    database: Database
    draw: Draw
    table: str
    seat: SeatId
    borrowed: bool = False
    """Someone else is looking through this seat's eyes."""
    deputy: SeatId | None = None
    """The second GM who sits here. `seat` is then the GM's."""

    @property
    def own_seat(self) -> SeatId:
        """The one that its links and notes belong to."""
        return self.deputy or self.seat

    def act(self, payload: Mapping[str, Any], key: str | None = None) -> int:
        """Do an action and return its entry's number, once it is on disk. A repeated `key` acts once."""
        return self.database.write(lambda records: self.act_within(records, payload, key), self.table)

    def act_within(self, records: Records, payload: Mapping[str, Any], key: str | None) -> int:
        def apply(ledger: Ledger) -> None:
            request = understand(payload, ledger)
            if isinstance(request, Command):
                request.apply(ledger, self.draw)
            else:
                assert isinstance(request, Action)
                running.start(ledger, request, self.draw)

        return self._once_within(records, apply, key)

    def once(self, apply: Callable[[Ledger], None], key: str | None) -> int:
        return self.database.write(lambda records: self._once_within(records, apply, key), self.table)

    def _once_within(self, records: Records, apply: Callable[[Ledger], None], key: str | None) -> int:
        if key is not None and not (0 < len(key) <= MAX_KEY_LENGTH and key.isprintable()):
            raise BadInput("table.error.bad_key", limit=MAX_KEY_LENGTH)
        # First, since it is what makes a table's writers take turns.
        ledger = Ledger(records, self.table, self.own_seat)
        if self.own_seat not in ledger.state:
            raise Unauthorized("table.error.bad_token")
        if key and (seq := records.reply(self.table, self.own_seat, key)):
            return seq
        running.catch_up(ledger)
        apply(ledger)
        seq = ledger.seq
        if key:
            records.add_reply(self.table, self.own_seat, key, seq)
        # An undo may have brought back what an earlier release stored.
        running.catch_up(ledger)
        indexing.keep_pace(ledger)
        return seq

    @contextmanager
    def look(self) -> Iterator[Sight]:
        with self.database.read() as records:
            ledger = Ledger(records, self.table, self.own_seat)
            if not ledger.game.is_outdated(ledger.state):
                yield Sight(ledger, borrowed=self.borrowed)
                return
        self.database.write(lambda records: running.catch_up(Ledger(records, self.table, GM)), self.table)
        with self.database.read() as records:
            yield Sight(Ledger(records, self.table, self.own_seat), borrowed=self.borrowed)

    @contextmanager
    def recall(self, *, searching: bool = True, documents: bool = False) -> Iterator[Recall]:
        """A look at the whole journal. For `searching` it, or `documents` too, the index first catches up."""
        for may_be_behind in (searching, False):
            with self.database.read() as records:
                ledger = Ledger(records, self.table, self.own_seat)
                progress = records.index(self.table).progress()
                if not may_be_behind or indexing.is_current(progress, ledger.seq, documents=documents):
                    yield Recall(ledger, Sight(ledger, borrowed=self.borrowed))
                    return
            indexing.catch_up(self.database, self.table, documents=documents)

    def export_campaign(self, file: BinaryIO) -> str:
        """Write it as it is at one instant. Gives the table's name."""
        require_gm(self.seat)
        with self.database.read(patient=True) as records:
            campaign = Ledger(records, self.table, self.seat).campaign
            for text in write_campaign(records, campaign):
                file.write(text.encode())
            return campaign.name

    def export_pack(self) -> tuple[str, str]:
        require_gm(self.seat)
        with self.database.read() as records:
            ledger = Ledger(records, self.table, self.seat)
            return ledger.campaign.name, write_pack(ledger)

    def export_character(self, name: str) -> tuple[str, str]:
        with self.database.read() as records:
            ledger = Ledger(records, self.table, self.seat)
            sheet = find(ledger.state, Sheet, look_up(name, Reference("character", controlled=True), ledger))
            return sheet.name, write_character(ledger, sheet.id)

    def game_key(self) -> str:
        with self.look() as sight:
            return sight.game.key

    def take_in(self, brought: Brought, key: str | None = None) -> int:
        """The GM's alone, since a file can hold any value."""
        require_gm(self.seat)
        return self.once(lambda ledger: running.perform(ledger, "import", brought.arrival(ledger), undoable=True), key)

    def import_pack(self, data: bytes, key: str | None = None) -> int:
        require_gm(self.seat)
        return self.take_in(read_pack(data, self.game_key()), key)

    def import_character(self, data: bytes, key: str | None = None) -> int:
        require_gm(self.seat)
        return self.take_in(read_character(data, self.game_key()), key)
