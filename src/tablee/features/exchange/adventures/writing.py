"""Write a folder of the library as an adventure. The same things give the same files, so git shows what changed."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from tablee.engine.documents import Document, dump
from tablee.engine.indexed import Indexed
from tablee.engine.play import State
from tablee.engine.read_tracking import every_of
from tablee.errors import BadInput, NotFound
from tablee.features.exchange.adventures.contents import RANDOM_ID, gathered, travels
from tablee.features.exchange.adventures.layout import ANNEX, MANIFEST, THINGS, picture_path
from tablee.names import fold, matching, name_key
from tablee.table.files.bundles import Files
from tablee.table.files.checks import envelope
from tablee.table.state.filing import SEPARATOR, Filing, Folder, contents_of, filing_id, folder_of, lineage, path_of
from tablee.table.state.handouts import pictures_in
from tablee.table.state.ledger import Ledger

_LIST_OF_NUMBERS = re.compile(r"\[\n[-+\d.e,\s]+\]")


def _folder_named(typed: str, state: State) -> Folder:
    folders = every_of(state, Folder)
    path = "/".join(name_key(name) for name in SEPARATOR.split(typed[:2_000]) if name.strip())
    found = (
        [each for each in folders if each.id == typed]
        or [each for each in folders if name_key(path_of(state, each.id)) == path]
        or matching(typed, folders, lambda each: each.name)
    )
    if not found:
        raise NotFound("exchange.adventure.no_folder", name=typed[:80])
    if len(found) > 1:
        known = tuple(path_of(state, each.id) for each in found[:10])
        raise BadInput("exchange.adventure.which_folder", name=typed[:80], known=known)
    return found[0]


def _json(value: object) -> bytes:
    """A wall stays on one line."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    return (_LIST_OF_NUMBERS.sub(lambda found: json.dumps(json.loads(found[0])), text) + "\n").encode()


def _packed(document: Document, stem: str, texts: dict[str, bytes]) -> dict[str, Any]:
    """A text of several lines goes to a Markdown file of its own, among `texts`."""
    body = json.loads(dump(document))
    for field, value in body.items():
        if isinstance(value, str) and "\n" in value:
            names = (f"{stem}.{field}{f'-{number}' if number > 1 else ''}.md" for number in count(1))
            name = next(name for name in names if name not in texts)
            texts[name], body[field] = f"{value}\n".encode(), {"file": name}
    return {"kind": document.kind, "version": document.version, "body": body}


def _thing_files(documents: Sequence[Document], folder: str, order: int) -> Iterator[tuple[str, bytes]]:
    thing, *parts = documents
    stem = "-".join([*re.findall("[a-z0-9]+", fold(str(thing.title))[:50]), thing.id])
    texts: dict[str, bytes] = {}
    content = {"folder": folder, "order": order, **_packed(thing, stem, texts)}
    content["parts"] = [_packed(part, stem, texts) for part in sorted(parts, key=lambda part: part.id)]
    files = {f"{stem}.json": _json({key: value for key, value in content.items() if value}), **texts}
    return ((f"{THINGS}/{thing.kind}/{name}", data) for name, data in files.items())


def _files(ledger: Ledger, root: Folder) -> Iterator[tuple[str, bytes]]:
    state, game = ledger.state, ledger.game
    assert isinstance(state, Indexed)
    held, depth = contents_of(state, [root.id]), len(lineage(state, root.id))

    def path_within(folder: str) -> str:
        return "/".join(each.name for each in lineage(state, folder)[depth:])

    folders = [{"path": path_within(each.id), "order": each.order} for each in held if isinstance(each, Folder)]
    folders.sort(key=lambda folder: str(folder["path"]))
    own = {each.id: each for each in held if travels(each, game)}
    things = gathered(list(own.values()), state, game)
    ids = {each.id for documents in things.values() for each in documents}
    sequence = [id for id in state if id in ids and RANDOM_ID.fullmatch(id)]
    yield (
        MANIFEST,
        _json(envelope("adventure", game.key) | {"name": root.name, "folders": folders, "sequence": sequence}),
    )
    for id, documents in things.items():
        filing = state.get(filing_id(id))
        order = filing.order if id in own and isinstance(filing, Filing) else 0
        yield from _thing_files(documents, path_within(folder_of(state, id)) if id in own else ANNEX, order)
    stored = ledger.records.pictures(ledger.campaign.id)
    for id in sorted(pictures_in(each for documents in things.values() for each in documents)):
        if data := stored.get(id):
            yield picture_path(id), data


def write_adventure(ledger: Ledger, folder: str) -> tuple[str, Files]:
    """Its name, and its files. `folder` is an id, a path or a name."""
    root = _folder_named(folder, ledger.state)
    return root.name, _files(ledger, root)
