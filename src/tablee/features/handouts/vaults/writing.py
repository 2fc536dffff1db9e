"""The GM's pages as files, in their folders, with links that name those files and the pictures that they show."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import BytesIO

from PIL import Image

from tablee.engine.asides import passages_in
from tablee.engine.documents import GM
from tablee.engine.indexed import Indexed
from tablee.engine.wikilinks import Link, with_links
from tablee.engine.written import PICTURE_ID
from tablee.features.handouts.vaults.file_names import file_name
from tablee.names import name_key, unused_name
from tablee.table.state.filing import folder_of, lineage
from tablee.table.state.handouts import Handout
from tablee.table.state.ledger import Ledger
from tablee.table.state.links import name_of, picture_behind, thing_behind

PICTURES = "images"
_STORED_PICTURE = re.compile(rf"\]\(picture:({PICTURE_ID})\)")


def _relinked(link: Link, target: str) -> str:
    """What readers were given of it stays its label, since a thing's present name may be a secret."""
    bar = "\\|" if "\\|" in link.typed else "|"
    heading = "".join(link.address.partition("#")[1:])
    label = link.label if link.embeds else link.label or link.words
    return f"{'!' * link.embeds}[[{target}{heading}{bar if label else ''}{label}]]"


class Export:
    """Where each page and picture goes."""

    def __init__(self, state: Indexed) -> None:
        self._state = state
        self.pages = [page for page in state.every(Handout) if page.owner == GM]
        self.paths: dict[str, str] = {}
        """By page."""
        self.pictures: dict[str, str] = {}
        """By path, for the texts that have been asked for."""
        taken: dict[str, set[str]] = {}
        for page in self.pages:
            folder = "".join(f"{file_name(each.name)}/" for each in lineage(state, folder_of(state, page.id)))
            beside = taken.setdefault(name_key(folder), set())
            name = unused_name(page.name, beside)
            beside.add(name_key(name))
            self.paths[page.id] = f"{folder}{file_name(name)}.md"
        self._bearers = Counter(posixpath.basename(path).casefold() for path in self.paths.values())

    def _embed(self, link: Link, picture: str) -> str:
        steps = [file_name(step) for step in link.target.split("/") if step.strip(". ")]
        path = "/".join(steps if len(steps) > 1 else [PICTURES, *steps])
        if self.pictures.setdefault(path, picture) == picture:
            return link.typed if "/".join(steps) == link.target else _relinked(link, path)
        self.pictures[f"{PICTURES}/{picture}.webp"] = picture
        return _relinked(link, f"{picture}.webp")

    def _link(self, page: Handout, link: Link) -> str:
        if link.dice is not None or not link.target:
            return link.typed
        if link.is_picture and (picture := picture_behind(self._state, link.key, page)):
            return self._embed(link, picture)
        thing = thing_behind(self._state, link.key, page)
        if thing is None:
            return link.typed
        path = self.paths.get(thing.id)
        if path is None:
            name = name_of(thing) or link.target
            return link.typed if f"/{link.key}".endswith(f"/{name_key(name)}") else _relinked(link, name)
        whole, typed = path.removesuffix(".md"), link.target.casefold()
        alone = self._bearers[posixpath.basename(path).casefold()] == 1
        beside = posixpath.join(posixpath.dirname(self.paths[page.id]).casefold(), typed)
        if whole.casefold() in (typed, beside) or (alone and f"/{whole.casefold()}".endswith(f"/{typed}")):
            return link.typed
        return _relinked(link, posixpath.basename(whole) if alone else whole)

    def as_it_comes_back(self, page: Handout) -> str:
        """Its text once written and read again."""
        return "".join(with_links(passage, partial(self._link, page)) for _, passage in passages_in(page.text))

    def text(self, page: Handout) -> str:
        def address(found: re.Match[str]) -> str:
            path = f"{PICTURES}/{found[1]}.webp"
            self.pictures[path] = found[1]
            return f"]({'../' * self.paths[page.id].count('/')}{path})"

        return _STORED_PICTURE.sub(address, self.as_it_comes_back(page))


def _as_its_name_says(path: str, stored: bytes) -> bytes:
    """A table keeps WebP alone."""
    format = Image.registered_extensions()[posixpath.splitext(path)[1].lower()]
    if format == "WEBP":
        return stored
    image, file = Image.open(BytesIO(stored), formats=("WEBP",)), BytesIO()
    (image.convert("RGB") if format == "JPEG" else image).save(file, format, quality=92)
    return file.getvalue()


def write_vault(ledger: Ledger) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content."""
    export, stored = Export(ledger.state), ledger.records.pictures(ledger.campaign.id)
    for page in export.pages:
        yield export.paths[page.id], f"{export.text(page)}\n".encode()
    for path, picture in export.pictures.items():
        # One that was erased to make room leaves its frame empty here too.
        if data := stored.get(picture):
            yield path, _as_its_name_says(path, data)
