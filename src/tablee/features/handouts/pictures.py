"""Pictures in and out of a table, for one seat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tablee.engine.documents import Named
from tablee.errors import NotFound
from tablee.features.handouts.picture_actions import illustrate, subject_named, unused_pictures
from tablee.table.files import imaging
from tablee.table.files.picture_store import keep
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.table.state.handouts import Handout, Illustration, illustration_id, pictures_in
from tablee.table.state.ledger import Ledger


def picture(session: Session, id: str) -> bytes:
    """As WebP. One that this seat may not see is refused in the same words as one that does not exist."""
    with session.look() as sight:
        allowed = sight.is_gm or id in pictures_in(sight.documents.values()) or sight.reader.embeds(id)
    if allowed and id.isalnum():
        with session.database.read() as records:
            if data := records.pictures(session.table).get(id):
                return data
    raise NotFound("table.picture.not_found")


def portrait(session: Session, sheet: str) -> bytes | None:
    """The portrait of the character with this id, as WebP, if it has one that this seat may see."""
    with session.look() as sight:
        found = sight.documents.get(illustration_id(sheet))
    if not isinstance(found, Illustration):
        return None
    with session.database.read() as records:
        return records.pictures(session.table).get(found.picture)


def _require_a_page(session: Session, page: str | None) -> None:
    """A player brings pictures only for a page of their own."""
    with session.look() as sight:
        found = sight.documents.get(page or "")
    if not (isinstance(found, Handout) and found.owner == session.seat):
        require_gm(session.seat)


def preparation(session: Session, subject: str | None, page: str | None = None) -> Callable[[bytes], bytes]:
    """The slow part of an upload, which another process can do, provided this seat may make it."""
    if subject is None:
        _require_a_page(session, page)
        return imaging.prepare
    with session.database.read() as records:
        is_portrait = isinstance(subject_named(subject, Ledger(records, session.table, session.seat)), Named)
    return partial(imaging.prepare, side=imaging.PORTRAIT_SIDE if is_portrait else imaging.LONGEST_SIDE)


def add_picture(session: Session, prepared: bytes, page: str | None = None) -> str:
    """Keep a picture for a text, and give its id. Until one shows it, no player sees it."""
    _require_a_page(session, page)
    return session.database.write(lambda records: keep(Ledger(records, session.table, session.own_seat), prepared))


def set_picture(
    session: Session, subject: str, prepared: bytes, key: str | None = None, *, namesakes: bool = False
) -> int:
    return session.once(lambda ledger: illustrate(ledger, subject, prepared, with_namesakes=namesakes), key)


@dataclass(frozen=True)
class Usage:
    """In bytes."""

    kept: int
    unused: int


def usage(session: Session) -> Usage:
    require_gm(session.seat)
    with session.database.read() as records:
        unused = unused_pictures(Ledger(records, session.table, session.seat))
        return Usage(sum(records.pictures(session.table).sizes().values()), sum(unused.values()))
