"""A text as one seat reads it: without others' asides, and with links only to what that seat knows of."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from tablee import dice
from tablee.engine.asides import passages_in, revealed, without_asides
from tablee.engine.documents import GM, Document, SeatId
from tablee.engine.indexed import Indexed
from tablee.engine.wikilinks import Link, escaped, links_in, with_links
from tablee.engine.written import Written
from tablee.errors import TableeError
from tablee.names import name_key
from tablee.table.acting.chatting import with_label_marked
from tablee.table.state.drafts import draft_of
from tablee.table.state.links import last_step, links_of, may_lead_to, name_of, picture_behind, thing_behind
from tablee.table.views.projection import Seen

ASIDE_MARK = "\x01{}\x02"
"""Where one of an author's asides stands. No stored text holds these signs."""


@dataclass(frozen=True)
class Passage:
    """An aside, for its author."""

    kind: str
    text: str
    number: int = 0
    """Which of the text's secret callouts it is, from 1. The others have none."""
    digest: int = 0
    """Tells a secret from one that has taken its place."""


@dataclass(frozen=True)
class Reading:
    """Plain Markdown, whose links lead to `thing:ID`, `roll:DICE`, `missing:NAME` and `picture:ID`."""

    text: str = ""
    asides: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class Mention:
    id: str
    kind: str
    name: str


def digest_of(secret: str) -> int:
    return zlib.crc32(secret.encode())


def _address(scheme: str, value: str, heading: str = "") -> str:
    return f"{scheme}:{quote(value, safe='')}" + (f"#{quote(heading, safe='')}" if heading else "")


def _roll(link: Link) -> str:
    try:
        notation = with_label_marked(link.dice or "")
    except (TableeError, ValueError):
        return escaped(link.words)
    return f"[{escaped(link.words.replace('#', ' '))}]({_address('roll', str(dice.parse(notation)))})"


class Reader:
    def __init__(self, state: Indexed, seat: SeatId, seen: Seen) -> None:
        self._state = state
        self._seat = seat
        self._seen = seen

    def _mention(self, thing: Document | None) -> Mention | None:
        if thing is None:
            return None
        if name := name_of(self._seen.documents.get(thing.id)):
            return Mention(thing.id, thing.kind, name)
        glance = self._seen.glances.get(thing.id)
        return Mention(thing.id, thing.kind, glance.name) if glance else None

    def _is_author(self, source: Document) -> bool:
        return self._seat in (GM, source.holder)

    def _texts(self, id: str) -> tuple[Written | None, dict[str, str]]:
        """The stored document, and those of its texts that this seat is given, as they were typed."""
        stored, given = self._state.get(id), self._seen.documents.get(id)
        if not (isinstance(stored, Written) and isinstance(given, Written)):
            return None, {}
        if self._is_author(stored):
            return stored, stored.texts
        typed = {field: text for field, text in stored.texts.items() if stored.is_public(field)}
        return stored, {
            field: typed[field] if field in typed and without_asides(typed[field]) == text else text
            for field, text in given.texts.items()
        }

    def _drawn(self, source: Written, link: Link) -> str:
        if link.dice is not None:
            return _roll(link)
        if not link.target:
            return f"[{escaped(link.words)}]({_address('thing', source.id, link.heading)})"
        if link.is_picture and (picture := picture_behind(self._state, link.key, source)):
            return f'![](picture:{picture} "{link.width}px")' if link.width else f"![](picture:{picture})"
        if found := self._mention(thing_behind(self._state, link.key, source)):
            # Until it is renamed, a name keeps the case that its sentence gave it.
            name = link.target.rpartition("/")[2] if last_step(link.key) == name_key(found.name) else found.name
            words = link.label or " › ".join(filter(None, (name, link.heading)))
            return f"[{escaped(words)}]({_address('thing', found.id, link.heading)})"
        if self._seat != source.holder:
            # An empty embed is cut like any aside, and leaves no trace.
            return "![[]]" if link.embeds else escaped(link.words)
        if link.embeds:
            return f"[{escaped(link.target)}](missing:)"
        return f"[{escaped(link.words)}]({_address('missing', link.target)})"

    def _for_its_author(self, source: Written, text: str) -> Reading:
        draw = partial(self._drawn, source)
        pieces: list[str] = []
        asides: list[Passage] = []
        secrets = 0
        for kind, passage in passages_in(text):
            if kind is None:
                pieces.append(with_links(passage, draw).replace("![[]]", ""))
                continue
            mark = ASIDE_MARK.format(len(asides))
            pieces.append(mark if kind == "comment" else f"\n\n{mark}\n\n")
            if kind == "secret":
                secrets += 1
                asides.append(Passage(kind, with_links(revealed(passage), draw), secrets, digest_of(passage)))
            else:
                asides.append(Passage(kind, with_links(passage, draw) if kind == "comment" else passage))
        return Reading("".join(pieces), tuple(asides))

    def _without_asides(self, source: Written, text: str) -> Reading:
        draw = partial(self._drawn, source)
        drawn = (passage if kind else with_links(passage, draw) for kind, passage in passages_in(text))
        return Reading(without_asides("".join(drawn)))

    def reading(self, id: str, field: str) -> Reading:
        """Empty if this seat is not given that text."""
        source, texts = self._texts(id)
        if source is None:
            return Reading()
        read = self._for_its_author if self._is_author(source) else self._without_asides
        return read(source, texts.get(field, ""))

    def draft(self, source: Written, field: str) -> Reading:
        draft = draft_of(source.id, field, self._seen.documents)
        return self._for_its_author(source, draft.text) if draft else self.reading(source.id, field)

    def _links(self, id: str) -> Iterator[tuple[Written, Link]]:
        source, texts = self._texts(id)
        if source:
            for text in texts.values():
                yield from ((source, link) for link in links_in(text, in_asides=self._is_author(source)))

    def links(self, id: str) -> tuple[Mention, ...]:
        """What a document's texts lead to, in their order."""
        things = (
            thing_behind(self._state, link.key, source) for source, link in self._links(id) if not link.is_picture
        )
        return tuple(dict.fromkeys(filter(None, map(self._mention, things))))

    def _leads_to(self, source: Written, thing: Mention) -> bool:
        """Only the links that could are followed: an index page has hundreds."""
        pins, name = links_of(source.id, self._state).thing_by_key, name_key(thing.name)
        keys = {key for key in source.targets if pins.get(key) == thing.id or name in (key, last_step(key))}
        if self._seat != source.holder:
            keys &= {link.key for _, link in self._links(source.id)}
        return any((found := thing_behind(self._state, key, source)) and found.id == thing.id for key in keys)

    def backlinks(self, id: str) -> tuple[Mention, ...]:
        """The things whose texts lead to this one, by name."""
        target = self._mention(self._state.get(id))
        if target is None:
            return ()
        likely = {source.id: source for source in may_lead_to(self._state, id, target.name)}.values()
        sources = (self._state.get(each.part_of or each.id) for each in likely if self._leads_to(each, target))
        found = {mention for source in sources if (mention := self._mention(source)) and mention.id != id}
        return tuple(sorted(found, key=lambda mention: (name_key(mention.name), mention.id)))

    def embeds(self, picture: str) -> bool:
        """Whether a text that this seat reads shows a picture by its file's name."""
        links = (each for given in self._seen.documents.every(Written) for each in self._links(given.id))
        return any(
            link.is_picture and picture_behind(self._state, link.key, source) == picture for source, link in links
        )

    def things(self) -> Iterator[Mention]:
        """All that this seat could link to."""
        named = (document for document in self._state.values() if name_of(document))
        return filter(None, map(self._mention, named))
