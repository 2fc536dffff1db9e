"""Write a whole campaign to one file: its journal, every revision of every document, its pictures. No credential."""

import json
from collections.abc import Iterator

from tablee.store.records import Campaign, Records, Revision, StoredEntry
from tablee.table.files.checks import envelope
from tablee.table.files.imaging import as_text
from tablee.table.state.journal import entry_json


def _write(revision: Revision) -> str:
    facts = {"id": revision.id, "kind": revision.kind, "version": revision.version, "position": revision.position}
    return f'{json.dumps(facts, ensure_ascii=False)[:-1]}, "body": {revision.body or "null"}}}'


def _step(entry: StoredEntry, revisions: list[Revision]) -> str:
    return f'{{"entry": {entry_json(entry)}, "writes": [{", ".join(map(_write, revisions))}]}}'


def write_campaign(records: Records, campaign: Campaign) -> Iterator[str]:
    """JSON, an entry a line, so that an error's line number means something. What is stored is copied unparsed."""
    head = envelope("campaign", campaign.game) | {"name": campaign.name, "entries": campaign.seq}
    yield json.dumps(head, ensure_ascii=False)[:-1] + ', "journal": ['
    for entry, revisions in records.history(campaign.id):
        yield ("\n" if entry.seq == 1 else ",\n") + _step(entry, revisions)
    yield '\n], "pictures": {'
    for index, (id, data) in enumerate(records.pictures(campaign.id)):
        yield f'{"," if index else ""}\n"{id}": "{as_text(data)}"'
    yield "}}\n"
