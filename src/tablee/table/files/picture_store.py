"""A table's pictures, each kept once."""

from collections.abc import Iterable

from tablee.errors import Conflict
from tablee.table.files.checks import MAX_PICTURES, MEGABYTE
from tablee.table.files.imaging import picture_id
from tablee.table.state.ledger import Ledger


def keep_all(ledger: Ledger, brought: Iterable[tuple[str, bytes]]) -> None:
    """Store pictures under their ids, except those that the table has."""
    pictures = ledger.records.pictures(ledger.campaign.id)
    sizes = pictures.sizes()
    room = MAX_PICTURES - sum(sizes.values())
    for id, data in brought:
        if id not in sizes:
            sizes[id] = len(data)
            room -= len(data)
            if room < 0:
                raise Conflict("table.picture.full", limit=MAX_PICTURES // MEGABYTE)
            pictures.add(id, data)


def keep(ledger: Ledger, prepared: bytes) -> str:
    """Store a picture, once however often it is brought, and give its id."""
    id = picture_id(prepared)
    keep_all(ledger, [(id, prepared)])
    return id
