"""What the links of a text lead to. Each holds an id, so it survives a rename, though its text stays as typed."""

from collections.abc import Collection, Hashable, Mapping
from functools import cache
from typing import Annotated

from pydantic import Field

from tablee.engine.asides import without_asides
from tablee.engine.documents import GM, Document, Person, Readers
from tablee.engine.indexed import Indexed
from tablee.engine.model import Model, derived
from tablee.engine.play import State
from tablee.engine.wikilinks import PICTURE_ENDINGS
from tablee.engine.written import PICTURE_ID, Written
from tablee.names import name_key
from tablee.table.state.filing import Folder, folder_of, path_of
from tablee.table.state.handouts import Handout, is_known

_NO_THINGS = (Person.kind, "former_seat", "deputy", Folder.kind)


class Pin(Model):
    key: str
    thing: str


class Embed(Model):
    key: str
    picture: Annotated[str, Field(pattern=f"^{PICTURE_ID}$")]


class Links(Document):
    """Those of one document. No seat reads it, so no reader learns an id from it."""

    kind = "links"
    read_by = Readers.NOBODY

    of: str
    """The thing that it goes with: that document, or what that is a part of."""
    pins: tuple[Pin, ...] = ()
    embeds: tuple[Embed, ...] = ()

    @property
    def part_of(self) -> str:
        return self.of

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset(self.picture_by_key.values())

    @property
    @derived
    def thing_by_key(self) -> dict[str, str]:
        return {pin.key: pin.thing for pin in self.pins}

    @property
    @derived
    def picture_by_key(self) -> dict[str, str]:
        return {embed.key: embed.picture for embed in self.embeds}

    @property
    def source(self) -> str:
        return self.id.removeprefix(links_id(""))

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True


_NONE = Links(of="")


def links_id(source: str) -> str:
    return f"links-{source}"


def links_of(source: str, state: State) -> Links:
    found = state.get(links_id(source))
    return found if isinstance(found, Links) else _NONE


def links_for(source: Document, things: Mapping[str, str], pictures: Mapping[str, str]) -> Links | None:
    if not (things or pictures):
        return None
    return Links(
        id=links_id(source.id),
        of=source.part_of or source.id,
        pins=tuple(Pin(key=key, thing=id) for key, id in sorted(things.items())),
        embeds=tuple(Embed(key=key, picture=id) for key, id in sorted(pictures.items())),
    )


@cache
def _has_a_name(kind: type[Document]) -> bool:
    return "name" in kind.model_fields and kind.kind not in _NO_THINGS


def name_of(document: Document | None) -> str | None:
    """The name by which a link can lead to it, if one can."""
    return str(document.title) if document and _has_a_name(type(document)) else None


def last_step(key: str) -> str:
    return key.rpartition("/")[2].strip()


def names_of(document: Document) -> frozenset[Hashable]:
    name = name_of(document)
    return frozenset([name_key(name), name_key(without_asides(name))] if name else ())


@derived
def _mentions(document: Document) -> frozenset[Hashable]:
    """What the indexes find a text's document by, and its `Links`."""
    if isinstance(document, Links):
        embeds = (("picture", last_step(key)) for key in document.picture_by_key)
        return frozenset([*embeds, *(("id", pin.thing) for pin in document.pins)])
    if isinstance(document, Written):
        names = (("name", name) for key in document.targets for name in (key, last_step(key)))
        return frozenset([*names, *(("text", text) for text in document.texts.values() if "[[" in text)])
    return frozenset()


def _sources(state: Indexed, *mention: str) -> list[Written]:
    found = (state.get(each.source) if isinstance(each, Links) else each for each in state.having(_mentions, mention))
    return [each for each in found if isinstance(each, Written)]


def may_lead_to(state: Indexed, id: str, name: str) -> list[Written]:
    """The documents with a link that holds this id, or bears this name."""
    return [*_sources(state, "id", id), *_sources(state, "name", name_key(name))]


def namesakes(state: Indexed, name: str) -> tuple[Document, ...]:
    return state.having(names_of, name_key(name))


def full_name(state: State, thing: Document) -> str:
    """After its folders, as a link tells it from its namesakes."""
    return f"{path_of(state, folder_of(state, thing.id))}/{name_of(thing)}"


def _named(state: Indexed, key: str, source: Document) -> Document | None:
    """Among what its author knows of. Of namesakes, that of the folder named or the same one; a page; the oldest."""
    found = namesakes(state, key) or namesakes(state, last_step(key))
    known = [each for each in found if is_known(each, source.holder, state)]
    if len(known) > 1 and source.holder == GM:
        wanted, home = f"/{key.lstrip('./')}", folder_of(state, source.part_of or source.id)
        paths = {each.id: f"/{name_key(full_name(state, each)).lstrip('/')}" for each in known}
        known = [each for each in known if "/" in key and paths[each.id] == wanted] or known
        known = [each for each in known if paths[each.id].endswith(wanted)] or known
        known = [each for each in known if folder_of(state, each.id) == home] or known
    return min(known, key=lambda each: not isinstance(each, Handout), default=None)


def thing_behind(state: Indexed, key: str, source: Document) -> Document | None:
    """What a link holds or, until it holds something that exists, whatever bears its name."""
    return state.get(links_of(source.id, state).thing_by_key.get(key, "")) or _named(state, key, source)


def picture_behind(state: Indexed, key: str, source: Document) -> str | None:
    """A file's name is known to all the texts of whoever brought it."""
    if own := links_of(source.id, state).picture_by_key.get(key):
        return own
    for other in _sources(state, "picture", last_step(key)) if key.endswith(PICTURE_ENDINGS) else ():
        if other.holder == source.holder:
            embeds = links_of(other.id, state).embeds
            return next(each.picture for each in embeds if last_step(each.key) == last_step(key))
    return None


def _original(source: Written, before: Indexed) -> Links:
    """A scene's text is copied whole onto the stage, and leads where its original does."""
    alike = (other for text in source.texts.values() for other in _sources(before, "text", text))
    others = (other for other in alike if other.holder == source.holder and other.id != source.id)
    return next((links_of(other.id, before) for other in others), _NONE)


def _bound(source: Written, before: Indexed, after: Indexed) -> Links | None:
    own = links_of(source.id, after)
    things = {key: id for key, id in own.thing_by_key.items() if key in source.targets}
    pictures = {key: id for key, id in own.picture_by_key.items() if key in source.targets}
    loose = source.targets - things.keys() - pictures.keys()
    original = _original(source, before) if loose and source.id == "scene" else _NONE
    for key in loose:
        if picture := original.picture_by_key.get(key) or picture_behind(after, key, source):
            pictures[key] = picture
        elif thing := after.get(original.thing_by_key.get(key, "")) or _named(after, key, source):
            things[key] = thing.id
    return links_for(source, things, pictures)


def _held_fast(source: Written, names: set[str], before: Indexed, after: Indexed) -> Links | None:
    """A link to something that was made after it takes that id while the name still tells which."""
    own = links_of(source.id, after)
    keys = (key for key in source.targets if not names.isdisjoint((key, last_step(key))))
    loose = (key for key in keys if own.thing_by_key.get(key) not in after)
    found = {key: thing.id for key in loose if (thing := thing_behind(before, key, source)) and thing.id in after}
    return links_for(source, own.thing_by_key | found, own.picture_by_key)


def keep_links(changed: Collection[str], before: Indexed, after: Indexed) -> dict[str, Document | None]:
    """The writes that keep links holding their ids, once these documents have changed."""
    pairs = ((name_of(before.get(id)), name_of(after.get(id))) for id in changed)
    names = {name_key(name) for old, new in pairs if new and old != new for name in (old, new) if name}
    naming = {source.id: source for name in sorted(names) for source in _sources(before, "name", name)}
    writes: dict[str, Document | None] = {
        links_id(id): _held_fast(source, names, before, after) for id, source in naming.items() if id in after
    }
    for id in changed:
        source = after.get(id)
        if isinstance(source, Written):
            writes[links_id(id)] = _bound(source, before, after)
        elif source is None and links_id(id) in after:
            writes[links_id(id)] = None
    return {id: links for id, links in writes.items() if links != after.get(id)}
