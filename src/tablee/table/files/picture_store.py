"""A table's pictures, each kept once."""

from tablee.errors import Conflict
from tablee.table.files.checks import MAX_PICTURES, MEGABYTE
from tablee.table.files.imaging import picture_id
from tablee.table.state.ledger import Ledger


def keep(ledger: Ledger, prepared: bytes) -> str:
    """Store a picture, once however often it is brought, and give its id."""
    pictures, id = ledger.records.pictures(ledger.campaign.id), picture_id(prepared)
    sizes = pictures.sizes()
    if id not in sizes:
        if sum(sizes.values()) + len(prepared) > MAX_PICTURES:
            raise Conflict("table.picture.full", limit=MAX_PICTURES // MEGABYTE)
        pictures.add(id, prepared)
    return id
