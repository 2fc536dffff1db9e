"""What a vault that has been read does to a table: which pages it adds, and which it brought before."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from tablee.engine.documents import Document
from tablee.engine.play import Play
from tablee.features.handouts.vaults.writing import Export
from tablee.locales import Message, msg
from tablee.names import name_key
from tablee.table.files.delivery import Fate, Line, Plan, Remark
from tablee.table.state.filing import Filer, Folder, origins, path_of
from tablee.table.state.handouts import Handout
from tablee.table.state.ledger import Ledger, new_id
from tablee.table.state.links import links_for, links_of

_ORIGIN = "vault:"


@dataclass(frozen=True)
class VaultPage:
    path: str
    folder: str
    name: str
    text: str
    leads: Mapping[str, str]
    """The path of the page that each link names, by its key."""
    embeds: Mapping[str, str]
    """The id of each picture that it shows by name."""
    remarks: tuple[Message, ...]


def _under(folder: str, path: str) -> str:
    return "/".join(step for step in (folder.strip("/"), path) if step)


def _without_top(path: str) -> str:
    return path.partition("/")[2]


class _Matching:
    """Finds the table's page for each file, the surest way first, and no page twice."""

    def __init__(self, vault: "Vault", ledger: Ledger, export: Export, top: str) -> None:
        self._pages, self._top = vault.pages, top
        self._ours = {page.id: page for page in export.pages}
        self._at = {_under("", path): id for id, path in export.paths.items()}
        brought = origins(ledger.state).items()
        self._brought = {key.removeprefix(_ORIGIN): id for key, id in brought if key.startswith(_ORIGIN)}
        self.found: dict[str, Handout] = {}

    def _match(self, id_of: Callable[[VaultPage], str | None]) -> None:
        for page in self._pages:
            if page.path not in self.found and (ours := self._ours.pop(id_of(page) or "", None)):
                self.found[page.path] = ours

    def _by_path(
        self, ids: Mapping[str, str], path_of: Callable[[str], str] = str
    ) -> Callable[[VaultPage], str | None]:
        respelt = {name_key(path): id for path, id in ids.items()}

        def id_of(page: VaultPage) -> str | None:
            path = _under(self._top, path_of(page.path))
            return ids.get(path) or respelt.get(name_key(path))

        return id_of

    def _rewrapped(self) -> Iterator[Callable[[VaultPage], str | None]]:
        """A folder's zip holds that folder, so the same vault may come with one more at its top, or one less."""
        if len({page.path.partition("/")[0] for page in self._pages}) == 1:
            yield self._by_path(self._brought, _without_top)
        below = {path.removeprefix(self._top).lstrip("/"): id for path, id in self._brought.items()}
        yield self._by_path({_under(self._top, _without_top(path)): id for path, id in below.items()})

    def run(self) -> set[str]:
        """Gives the paths of the files that have moved."""
        self._match(self._by_path(self._at))
        self._match(self._by_path(self._brought))
        for id_of in () if self.found else self._rewrapped():
            if sum(id_of(page) in self._ours for page in self._pages) > max(1, len(self._pages) // 2):
                self._match(id_of)
        stayed = set(self.found)
        brought = set(self._brought.values())
        gone = {(page.name, page.text): id for id, page in self._ours.items() if id in brought and page.text}
        if stayed:
            self._match(lambda page: gone.get((page.name, page.text)))
        return self.found.keys() - stayed


@dataclass(frozen=True)
class _Step:
    """What one file does."""

    documents: tuple[Document, ...]
    page: str
    folder: str | None
    origin: str


def _carry_out(steps: list[_Step], play: Play) -> None:
    filer = Filer(play)
    for step in steps:
        for document in step.documents:
            play.add(document)
        filer.file(step.page, step.folder, step.origin)


@dataclass(frozen=True)
class Vault:
    folder: str
    pages: list[VaultPage]
    pictures: Mapping[str, bytes]
    others: list[Line]
    """The files that are refused or skipped."""

    def plan(self, ledger: Ledger) -> Plan:
        """A page that the GM has since renamed or moved keeps its name and its folder."""
        state, export = ledger.state, Export(ledger.state)
        top = path_of(state, self.folder) if isinstance(state.get(self.folder), Folder) else self.folder.strip("/")
        matching = _Matching(self, ledger, export, top)
        moved, found = matching.run(), matching.found
        ids = {page.path: found[page.path].id if page.path in found else new_id() for page in self.pages}
        lines, steps = [], []
        for page in self.pages:
            before, links = found.get(page.path), links_of(ids[page.path], state)
            remarks = list(page.remarks)
            after = before or Handout(id=ids[page.path], name=page.name)
            rewritten = not before or page.text not in (before.text, export.as_it_comes_back(before))
            if rewritten:
                after = after.edited(text=page.text)
            # A file that is as it went out names things as they are called now, which its page does not.
            leads = {key: ids[path] for key, path in page.leads.items() if path in ids and rewritten}
            embeds = {key: picture for key, picture in page.embeds.items() if key in after.targets}
            repainted = not embeds.items() <= links.picture_by_key.items()
            if before and before.shown and (rewritten or repainted):
                remarks.append(msg("pages.vault.already_shown"))
            if page.path in moved:
                remarks.append(msg("pages.vault.moved"))
            changed = rewritten or repainted or page.path in moved
            fate = Fate.ADDED if not before else Fate.CHANGED if changed else Fate.SAME
            lines.append(
                Line(fate, after.name, msg("table.kind.handout"), page.path, remarks=tuple(map(Remark, remarks)))
            )
            if changed:
                held = links_for(after, links.thing_by_key | leads, links.picture_by_key | embeds)
                folder = _under(top, page.folder) if not before or page.path in moved else None
                origin = _ORIGIN + _under(top, page.path)
                steps.append(_Step((after, held) if held else (after,), after.id, folder, origin))
        return Plan([*lines, *self.others], partial(_carry_out, steps), self.pictures.items())
