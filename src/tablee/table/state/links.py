"""What the links of a text lead to. Each holds an id, so it survives a rename, though its text stays as typed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Document, Person, Readers
from tablee.engine.model import Model, derived
from tablee.engine.play import State
from tablee.engine.read_tracking import every_of
from tablee.engine.wikilinks import PICTURE_ENDINGS
from tablee.engine.written import PICTURE_ID, Written
from tablee.names import name_key
from tablee.table.state.handouts import Handout, is_known

_NO_THINGS = (Person.kind, "former_seat", "folder")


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


class Finder:
    """Finds what links name, in one state of the table. Its lists are made only if a link has no id yet."""

    def __init__(self, state: State) -> None:
        self._state = state

    @cached_property
    def _by_name(self) -> dict[str, list[Document]]:
        found = defaultdict(list)
        for document in self._state.values():
            if name := name_of(document):
                found[name_key(name)].append(document)
        return found

    @cached_property
    def _pictures(self) -> dict[tuple[str, str], str]:
        """By their page's holder, and their file's name."""
        sources = ((self._state.get(links.source), links) for links in every_of(self._state, Links))
        return {
            (source.holder, last_step(embed.key)): embed.picture
            for source, links in sources
            if source
            for embed in links.embeds
        }

    def _named(self, key: str, source: Document) -> Document | None:
        """Among what its author knows of. Of namesakes, a page comes first, then the oldest."""
        namesakes = self._by_name.get(key) or self._by_name.get(last_step(key), ())
        known = [each for each in namesakes if is_known(each, source.holder, self._state)]
        return min(known, key=lambda each: not isinstance(each, Handout), default=None)

    def thing(self, key: str, source: Document) -> Document | None:
        """What the link holds or, until it holds something that exists, whatever bears its name."""
        pinned = links_of(source.id, self._state).thing_by_key.get(key, "")
        return self._state.get(pinned) or self._named(key, source)

    def picture(self, key: str, source: Document) -> str | None:
        """A file's name is known to all the pages of whoever brought it."""
        if not key.endswith(PICTURE_ENDINGS):
            return None
        own = links_of(source.id, self._state).picture_by_key.get(key)
        return own or self._pictures.get((source.holder, last_step(key)))


def _copied_from(source: Written, before: State) -> Links:
    """A text that is copied whole, as a scene's is onto the stage, leads where its original does."""
    texts = {text for text in source.texts.values() if "[[" in text}
    for other in every_of(before, Written):
        if other.holder == source.holder and other.id != source.id and not texts.isdisjoint(other.texts.values()):
            return links_of(other.id, before)
    return _NONE


def _bound(source: Written, before: State, after: State, finder: Finder) -> Links | None:
    own = links_of(source.id, after)
    things, pictures = dict(own.thing_by_key), dict(own.picture_by_key)
    earlier = before.get(source.id)
    fresh = source.targets - things.keys() - pictures.keys()
    if isinstance(earlier, Written):
        fresh -= earlier.targets
    original = _copied_from(source, before) if fresh and links_id(source.id) not in after else _NONE
    for key in fresh:
        if picture := original.picture_by_key.get(key) or finder.picture(key, source):
            pictures[key] = picture
        elif thing := after.get(original.thing_by_key.get(key, "")) or finder.thing(key, source):
            things[key] = thing.id
    return links_for(
        source,
        {key: id for key, id in things.items() if key in source.targets},
        {key: id for key, id in pictures.items() if key in source.targets},
    )


def _held_through_renames(names: set[str], before: State, after: State) -> dict[str, Document | None]:
    """A link to something that was made after it takes its id now, while the name still tells which."""
    writes: dict[str, Document | None] = {}
    finder = Finder(before)
    for source in every_of(after, Written):
        keys = [key for key in source.targets if key in names or last_step(key) in names]
        found = {key: thing.id for key in keys if (thing := finder.thing(key, source))}
        own = links_of(source.id, after)
        if found := {key: id for key, id in found.items() if own.thing_by_key.get(key) not in after}:
            writes[links_id(source.id)] = links_for(source, own.thing_by_key | found, own.picture_by_key)
    return writes


def keep_links(changed: Iterable[str], before: State, after: State) -> dict[str, Document | None]:
    """The writes that keep links holding their ids, once these documents have changed."""
    changed = list(changed)
    pairs = ((name_of(before.get(id)), name_of(after.get(id))) for id in changed)
    renamed = {name_key(name) for old, new in pairs if old and new and old != new for name in (old, new)}
    writes = _held_through_renames(renamed, before, after) if renamed else {}
    finder = Finder(after)
    for id in changed:
        source = after.get(id)
        if isinstance(source, Written) and links_id(id) not in writes:
            writes[links_id(id)] = _bound(source, before, after, finder)
        elif source is None and links_id(id) in after:
            writes[links_id(id)] = None
    return {id: links for id, links in writes.items() if links != after.get(id)}
