"""Journal entries, as stored."""

from functools import lru_cache

from tablee.engine.documents import SeatId
from tablee.engine.live import Throw
from tablee.engine.model import Model
from tablee.engine.notes import Note, Secrecy
from tablee.store.records import StoredEntry


class Entry(Model):
    """One step of an action. An action that waited for answers has several, sharing a `root`."""

    seq: int
    root: int
    at: str
    action: str
    sender: SeatId
    """Who started the action."""
    seat: SeatId
    """Who took this step."""
    secrecy: Secrecy = Secrecy.OPEN
    notes: tuple[Note, ...] = ()
    throws: tuple[Throw, ...] = ()
    real_dice: bool = False
    undoable: bool = True
    undoes: tuple[int, ...] = ()
    reveals: bool = False
    undone: bool = False

    def stored(self) -> StoredEntry:
        body = self.model_dump_json(exclude={"seq", "root", "undone"})
        return StoredEntry(self.seq, self.root, not self.notes and not self.undoable, self.undone, body)


def entry_json(stored: StoredEntry) -> str:
    columns = f'{{"seq":{stored.seq},"root":{stored.root},"undone":{str(stored.undone).lower()},'
    return columns + stored.body.removeprefix("{")


@lru_cache(maxsize=500)
def entry_from(stored: StoredEntry) -> Entry:
    return Entry.model_validate_json(entry_json(stored))
