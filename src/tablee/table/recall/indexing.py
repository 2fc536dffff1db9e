"""Keep the index a little behind the journal, and bring it up to date for a search."""

from tablee.engine.asides import without_asides
from tablee.engine.documents import GM
from tablee.engine.written import Written
from tablee.store.database import Database
from tablee.store.records import Records
from tablee.store.search import Progress
from tablee.table.recall.terms import terms_of_entry, terms_of_texts
from tablee.table.state.documents import kinds_of
from tablee.table.state.journal import entry_from
from tablee.table.state.ledger import Ledger

STRIDE = 16
"""One action in so many indexes those before it, which costs far less than each doing its own."""
ENTRIES_AT_ONCE = 200
DOCUMENTS_AT_ONCE = 40
_NO_EMPHASIS = str.maketrans("", "", "*~`")


def index_entries(records: Records, table: str, last: int, most: int = ENTRIES_AT_ONCE) -> Progress:
    """Some of those that are not indexed yet. `last` is the journal's end."""
    index = records.index(table)
    progress = index.progress()
    stored = records.entries_after(table, progress.entries, most)
    messages = set(progress.messages.split())
    # Not through the cache, which is for those on screen.
    entries = (entry for entry in map(entry_from.__wrapped__, stored) if entry.has_card and entry.notes)
    index.add_entries({entry.seq: terms_of_entry(table, entry, messages) for entry in entries})
    reached = stored[-1].seq if len(stored) == most else last
    index.advance(progress := progress._replace(entries=reached, messages=" ".join(sorted(messages))))
    return progress


def keep_pace(ledger: Ledger) -> None:
    """After an action."""
    if ledger.seq // STRIDE > ledger.campaign.seq // STRIDE:
        index_entries(ledger.records, ledger.campaign.id, ledger.seq, 2 * STRIDE)


def _texts(document: Written) -> set[str]:
    """As its holder reads them, and as the others do. Emphasis may stand inside a word."""
    texts = {each for text in document.texts.values() for each in (text, without_asides(text))}
    return {getattr(document, "name", ""), *texts, *(text.translate(_NO_EMPHASIS) for text in texts)}


def _index_documents(ledger: Ledger, progress: Progress) -> Progress:
    table, index = ledger.campaign.id, ledger.records.index(ledger.campaign.id)
    kinds = [name for name, kind in kinds_of(ledger.game).items() if issubclass(kind, Written)]
    behind = index.documents_behind(kinds, progress.documents, DOCUMENTS_AT_ONCE)
    written = {(id, seq): each for id, seq in behind if isinstance(each := ledger.state[id], Written)}
    index.put_documents({key: terms_of_texts(table, _texts(each)) for key, each in written.items()})
    if len(behind) < DOCUMENTS_AT_ONCE:
        index.advance(progress := progress._replace(documents=ledger.seq))
    return progress


def is_current(progress: Progress, last: int, *, documents: bool) -> bool:
    return progress.entries >= last and (progress.documents >= last or not documents)


def catch_up(database: Database, table: str, *, documents: bool) -> None:
    """In short writes, between which the table plays on."""

    def some_more(records: Records) -> bool:
        ledger = Ledger(records, table, GM)
        progress = index_entries(records, table, ledger.seq)
        if documents:
            progress = _index_documents(ledger, progress)
        return is_current(progress, ledger.seq, documents=documents)

    while not database.write(some_more, table):
        pass
