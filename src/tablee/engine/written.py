"""Documents that hold Markdown: pages, the texts of scenes, notes on characters, the rows of random tables."""

import re
from collections.abc import Mapping
from typing import ClassVar, Self

from tablee.engine.documents import Document
from tablee.engine.model import derived
from tablee.engine.wikilinks import links_in

PICTURE_ID = "[0-9a-f]{20}"
PICTURE_IN_TEXT = re.compile(f"picture:({PICTURE_ID})")


class Written(Document):
    """Its texts are stored as typed. The table keeps beside it what their links lead to."""

    markdown_fields: ClassVar[tuple[str, ...]] = ()
    public_fields: ClassVar[tuple[str, ...]] = ()
    """Those that a seat reads if it sees the document at all. Its `excerpt` must leave out the others."""

    @property
    def texts(self) -> dict[str, str]:
        """By field. One of a list is named as in `rows.3`."""
        return {field: getattr(self, field) for field in self.markdown_fields}

    @property
    @derived
    def targets(self) -> frozenset[str]:
        """The `key` of each of its links."""
        return frozenset(link.key for text in self.texts.values() for link in links_in(text))

    @property
    def pictures(self) -> frozenset[str]:
        return self._pictures()

    @derived
    def _pictures(self) -> frozenset[str]:
        return frozenset(picture for text in self.texts.values() for picture in PICTURE_IN_TEXT.findall(text))

    def is_public(self, field: str) -> bool:
        return field.partition(".")[0] in self.public_fields

    def is_read(self, field: str, state: Mapping[str, Document]) -> bool:
        """Whether others may be reading this text now, so that what is typed into it waits as a draft."""
        return self.is_public(field) and not self.backstage(state)

    @classmethod
    def part_for(cls, thing: Document) -> Self | None:
        """A blank one, if this kind is a part of that thing which comes to be when it is first written in."""
        return None
