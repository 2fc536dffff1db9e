"""An adventure comes to a table. Its things keep their ids, which is how a second import finds them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tablee.engine.documents import Document, Someone
from tablee.engine.game import Game
from tablee.engine.live import Live, Pausing
from tablee.engine.play import Play, State
from tablee.features.exchange.adventures.contents import as_prepared, is_content, is_played, is_ready_made, travels
from tablee.features.exchange.adventures.layout import Manifest
from tablee.features.exchange.adventures.updating import Updater
from tablee.locales import Message, msg
from tablee.names import name_key
from tablee.plugin.things import kind_of
from tablee.table.files.bundles import open_bundle
from tablee.table.files.checks import MAX_CONTENT_FILE
from tablee.table.files.delivery import Fate, Line, Plan, Remark
from tablee.table.state.copies import remapped
from tablee.table.state.filing import SEPARATOR, Filer, Filing, Folder, filing_id, folder_of, lineage
from tablee.table.state.ledger import Ledger
from tablee.table.state.links import Links


@dataclass(frozen=True)
class Thing:
    path: str
    """Of its file."""
    folder: str
    order: int
    document: Document
    parts: tuple[Document, ...]

    @property
    def documents(self) -> tuple[Document, ...]:
        return (self.document, *self.parts)

    def line(self, fate: Fate, game: Game, *remarks: Message) -> Line:
        kind = kind_of(self.document, game)
        label = msg(kind.label_key) if kind else ""
        place = self.path if fate is Fate.REFUSED else self.folder
        return Line(fate, str(self.document.title), label, place, remarks=tuple(map(Remark, remarks)))


def _namesakes(things: Sequence[Thing], state: State, game: Game) -> dict[str, str]:
    """For each race, weapon and the like that the table has of its own under that name, the id of the table's."""
    brought = {thing.document.id: thing.document for thing in things}
    own = (each for each in state.values() if is_content(each, game) and each.id not in brought)
    ids = {(each.kind, name_key(str(each.title))): each.id for each in own}
    new = ((id, (each.kind, name_key(str(each.title)))) for id, each in brought.items() if id not in state)
    return {id: ids[key] for id, key in new if key in ids}


def _fitted(things: Sequence[Thing], ids: Mapping[str, str], state: State, game: Game) -> Iterator[Thing]:
    """As they are with the table's own content in place of the adventure's."""
    play = Live(state, Pausing())
    for thing in things:
        if is_content(thing.document, game):
            play.add(thing.document)

    def fit(document: Document) -> Document:
        moved = remapped(document, ids) if ids else document
        return game.foe_rows.fitted(play, moved) if ids and game.foe_rows and isinstance(moved, Someone) else moved

    return (replace(thing, document=fit(thing.document), parts=tuple(map(fit, thing.parts))) for thing in things)


def _takes_another_s_id(thing: Thing, state: State, game: Game) -> bool:
    pairs = ((each, state[each.id]) for each in thing.documents if each.id in state)
    return any(
        own.kind != each.kind or own.part_of != each.part_of or not (own.part_of or travels(own, game))
        for each, own in pairs
    )


@dataclass(frozen=True)
class Adventure:
    manifest: Manifest
    things: list[Thing]
    refused: list[Line]
    source: Path
    pictures: dict[str, str]
    """Where each is in `source`, by id."""
    folder: str
    """Where in the library its own folder goes."""

    def read_pictures(self) -> Iterator[tuple[str, bytes]]:
        with open_bundle(self.source) as bundle:
            yield from ((id, bundle.read(path, MAX_CONTENT_FILE)) for id, path in self.pictures.items())

    def _own_kept(self, ids: Mapping[str, str], state: State, game: Game) -> Iterator[Line]:
        for thing in self.things:
            if own := state.get(ids.get(thing.document.id, "")):
                same = remapped(thing.document, ids).edited(name=own.title) == as_prepared(own, game)
                yield (
                    thing.line(Fate.SAME, game)
                    if same
                    else thing.line(Fate.SKIPPED, game, msg("exchange.adventure.own_kept"))
                )

    def plan(self, ledger: Ledger) -> Plan:
        return self.plan_for(ledger.state, ledger.game)

    def plan_for(self, state: State, game: Game) -> Plan:
        ids = _namesakes(self.things, state, game)
        things = list(_fitted([each for each in self.things if each.document.id not in ids], ids, state, game))
        updater = Updater(state, game, {*ids.values(), *(each.id for thing in things for each in thing.documents)})
        lines = [*self.refused, *self._own_kept(ids, state, game)]
        writes: dict[str, Document | None] = {}
        for thing in things:
            own = state.get(thing.document.id)
            if own and is_played(own) and is_ready_made(thing.document):
                lines.append(thing.line(Fate.SKIPPED, game, msg("exchange.adventure.taken")))
                continue
            if _takes_another_s_id(thing, state, game):
                lines.append(thing.line(Fate.REFUSED, game, msg("exchange.adventure.id_taken")))
                continue
            changes = updater.writes(thing.documents)
            # The table rewrites links by itself, so they alone are no change.
            if own and all(isinstance(each, Links) for each in changes.values()):
                lines.append(thing.line(Fate.SAME, game))
                continue
            writes |= changes
            seen = [msg("exchange.adventure.seen")] if own and not own.backstage(state) else []
            lines.append(thing.line(Fate.CHANGED if own else Fate.ADDED, game, *seen))
        lines.sort(key=lambda line: (name_key(line.path), name_key(line.name)))
        return Plan(lines, partial(self._bring, things, writes, state, game), self.read_pictures() if writes else ())

    def _home(self, things: Sequence[Thing], state: State) -> str | None:
        """The folder of an earlier import, wherever the GM has moved it since."""
        for thing in things:
            steps = [name_key(name) for name in SEPARATOR.split(thing.folder) if name]
            above = lineage(state, folder_of(state, thing.document.id))
            if len(above) > len(steps) and [name_key(each.name) for each in above[len(above) - len(steps) :]] == steps:
                return above[-len(steps) - 1].id
        return None

    def _file(self, things: Sequence[Thing], state: State, play: Play) -> None:
        filer = Filer(play)
        home = self._home(things, state) or filer.folder(self.manifest.name, filer.folder(self.folder))
        for listed in self.manifest.folders:
            folder = play.get(Folder, filer.folder(listed.path, home))
            if folder.id not in state:
                play.add(folder.edited(order=listed.order))
        for thing in things:
            if (id := thing.document.id) not in state:
                folder_id = filer.folder(thing.folder, home)
                play.add(Filing(id=filing_id(id), thing=id, folder=folder_id, order=thing.order))

    def _bring(
        self, things: Sequence[Thing], writes: Mapping[str, Document | None], state: State, game: Game, play: Play
    ) -> None:
        ranks = {id: rank for rank, id in enumerate(self.manifest.sequence)}
        for id in sorted(writes, key=lambda id: ranks.get(id, len(ranks))):
            if document := writes[id]:
                play.add(document)
            else:
                play.remove(state[id])
        for id, document in writes.items():
            before = state.get(id)
            if before and (is_content(before, game) or (isinstance(before, Someone) and before.listed)):
                game.on_change(play, before, document)
        if any(thing.document.id not in state for thing in things):
            self._file(things, state, play)
