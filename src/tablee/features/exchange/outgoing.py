"""What the GM takes out of a table. Each comes with the name for its file."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablee.features.exchange.adventures.writing import write_adventure
from tablee.features.exchange.spreadsheets.grids import write_grid
from tablee.features.exchange.spreadsheets.sections import section_named
from tablee.features.handouts.vaults import write_vault
from tablee.locales import Language, translate
from tablee.table.files.bundles import Files
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.table.state.ledger import Ledger


@contextmanager
def _read(session: Session) -> Iterator[Ledger]:
    require_gm(session.seat)
    with session.database.read(patient=True) as records:
        yield Ledger(records, session.table, session.seat)


def spreadsheet(
    session: Session, section: str, extension: str, language: Language, *, template: bool = False
) -> tuple[str, bytes]:
    with _read(session) as ledger:
        chosen = section_named(section, ledger.game)
        rows = [chosen.template(language)] if template else chosen.export(ledger.state, language)
    label = translate(chosen.label, language)
    return label, write_grid(rows, chosen.tab(language), extension)


@contextmanager
def pages(session: Session) -> Iterator[tuple[str, Files]]:
    """The files are read from the table as they are asked for."""
    with _read(session) as ledger:
        yield ledger.campaign.name, write_vault(ledger)


@contextmanager
def adventure(session: Session, folder: str) -> Iterator[tuple[str, Files]]:
    with _read(session) as ledger:
        yield write_adventure(ledger, folder)
