"""The bin. What goes there leaves the table whole, so that nothing else has to filter it out."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.dice import Draw
from tablee.engine.documents import GM, Document, Readers, SeatId, Sheet, Someone, dump, load
from tablee.engine.maps.documents import Map
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import Model, Name, Reference
from tablee.engine.notes import Note
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play, find
from tablee.engine.presence import open_scene_id
from tablee.errors import BadInput, Conflict
from tablee.features.library.arranging import check_depth, folders_in
from tablee.features.library.catalogue import name_of
from tablee.features.library.choosing import MOST_AT_ONCE, Things, Tidying, chosen, named, run_rule, with_belongings
from tablee.locales import Text, msg
from tablee.names import name_key, unused_name
from tablee.plugin.things import kind_of
from tablee.table.state.copies import unplayed
from tablee.table.state.documents import editable_kinds, kinds_of
from tablee.table.state.filing import Filer, Folder, FolderPath, folder_of, path_of
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger


class Stored(Model):
    """A document as the database holds it, so that it is upgraded like any other when it comes back."""

    kind: str
    version: int
    body: str


class Binned(Document):
    """A thing or a folder, with all that went with it."""

    kind = "binned"
    read_by = Readers.NOBODY

    called: Name
    """Not `name`, by which links and actions would find it."""
    icon: Annotated[str, Field(pattern="^[a-z-]*$")] = ""
    path: FolderPath = ""
    things: int = 0
    """How many a folder held."""
    picture_ids: tuple[str, ...] = ()
    documents: tuple[Stored, ...] = ()
    """The thing itself first."""

    @property
    def title(self) -> Text:
        return self.called

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset(self.picture_ids)

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        return self.model_copy(update={"documents": (), "picture_ids": ()}) if seat == GM else None


BinnedThings = Annotated[tuple[Annotated[str, Reference(Binned.kind)], ...], Field(max_length=MOST_AT_ONCE)]


def _check_free(ledger: Ledger, document: Document) -> None:
    if document.id == open_scene_id(Overlay(ledger.state)) or (isinstance(document, Map) and document.shown):
        raise Conflict("table.library.in_play", name=document.title)
    on_stage = isinstance(document, Someone) and document.listed
    if any(on_stage or f'"{document.id}"' in flow.fields for flow, _ in ledger.snapshot.waiting.values()):
        raise Conflict("table.library.awaited", name=document.title)


def _wrapped(ledger: Ledger, documents: list[Document]) -> Binned:
    thing, *others = documents
    kind = kind_of(thing, ledger.game)
    return Binned(
        called=name_of(thing),
        icon=kind.icon if kind else "folder",
        path=path_of(ledger.state, folder_of(ledger.state, thing.id)),
        things=sum(not each.part_of and kind_of(each, ledger.game) is not None for each in others),
        picture_ids=tuple(sorted({picture for each in documents for picture in each.pictures})),
        documents=tuple(Stored(kind=each.kind, version=each.version, body=dump(each)) for each in documents),
    )


class Bin(Tidying):
    """Put things or whole folders in the bin."""

    action = "bin"

    things: Things

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        things = chosen(ledger, self.things)
        lots = [with_belongings(ledger.state, thing) for thing in things]
        going = {document.id: document for lot in lots for document in lot}.values()
        for document in going:
            _check_free(ledger, document)

        def rule(play: Play) -> None:
            for lot in lots:
                play.add(_wrapped(ledger, lot))
            for document in going:
                play.remove(document)
                if isinstance(document, editable_kinds(ledger.game)):
                    ledger.game.on_change(play, document, None)
                if isinstance(document, Someone) and document.listed:
                    play.say(Note(msg("table.removed", name=document.name), audience=document.witnesses))

        run = run_rule(ledger, rule)
        return self.record(ledger, run.writes, msg("table.library.binned", what=named(things)), run.notes)


def unwrapped(ledger: Ledger, binned: Binned) -> list[Document]:
    """Its documents, as they come back."""
    kinds = kinds_of(ledger.game)
    try:
        thing, *others = (load(kinds[each.kind], each.version, each.body) for each in binned.documents)
    except (KeyError, ValueError):
        raise BadInput("table.library.unreadable", name=binned.called) from None
    return [_as_it_returns(ledger, each) for each in (thing, *others)]


def _as_it_returns(ledger: Ledger, document: Document) -> Document:
    """The party comes back to the table. Anything else waits until it is shown again."""
    if isinstance(document, Sheet) and document.owner not in ledger.state:
        document = document.edited(owner=GM)
    if isinstance(document, Someone) and (of_the_party(document) or not document.listed):
        return document
    return (kind_of(document, ledger.game) and unplayed(document)) or document


class Restore(Tidying):
    """Take things out of the bin, and put them back where they were."""

    action = "restore"

    things: Annotated[BinnedThings, Field(min_length=1)]

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        lots = [find(ledger.state, Binned, id) for id in dict.fromkeys(self.things)]

        def rule(play: Play) -> None:
            # Folders come back before what was taken out of them.
            for binned in sorted(lots, key=lambda each: len(each.path)):
                play.remove(binned)
                self._bring_back(play, ledger, binned)

        writes = run_rule(ledger, rule).writes
        return self.record(ledger, writes, msg("table.library.restored", what=named(lots)))

    @staticmethod
    def _bring_back(play: Play, ledger: Ledger, binned: Binned) -> None:
        filer, documents = Filer(play), unwrapped(ledger, binned)
        thing, parent, ids = documents[0], filer.folder(binned.path), {each.id for each in documents}
        if isinstance(thing, Folder):
            taken = {name_key(each.name) for each in play.every(Folder) if each.parent == parent}
            documents[0] = thing.edited(parent=parent, name=unused_name(thing.name, taken))
        for document in documents:
            orphan = document.part_of and document.part_of not in ids and not play.find(Document, document.part_of)
            if not orphan and play.find(Document, document.id) is None:
                play.add(document)
        if isinstance(thing, Folder):
            check_depth(folders_in(play), thing, documents)
        else:
            filer.file(thing.id, parent)


class EmptyBin(Tidying):
    """Delete these `things` from the bin or, without them, all that it holds."""

    action = "empty_bin"

    things: Annotated[BinnedThings, Field(min_length=1)] | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        lots = [each for each in ledger.state.every(Binned) if self.things is None or each.id in self.things]
        if not lots:
            raise Conflict("table.library.bin_is_empty")
        writes = dict.fromkeys(each.id for each in lots)
        return self.record(ledger, writes, msg("table.library.deleted", what=named(lots)))
