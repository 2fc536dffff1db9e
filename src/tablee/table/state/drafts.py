"""What is typed into a text that others are reading waits here until it is published."""

from collections.abc import Iterable, Mapping

from tablee.engine.documents import Document, Readers, SeatId
from tablee.engine.model import Prose
from tablee.engine.play import State
from tablee.engine.written import PICTURE_IN_TEXT, Written


class Draft(Document):
    kind = "text_draft"
    read_by = Readers.HOLDER_ALONE

    of: str
    """The thing that it goes with."""
    seat: SeatId
    text: Prose = ""

    @property
    def holder(self) -> SeatId:
        return self.seat

    @property
    def part_of(self) -> str:
        return self.of

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset(PICTURE_IN_TEXT.findall(self.text))

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True

    def unplayed(self) -> None:
        """A copy takes the text that was published."""


def draft_id(document: str, field: str) -> str:
    return f"text-draft-{document}-{field}"


def draft_of(document: str, field: str, state: State) -> Draft | None:
    found = state.get(draft_id(document, field))
    return found if isinstance(found, Draft) else None


def holder_of_text(thing: Document, field: str, state: State, kinds: Iterable[type[Document]]) -> Written | None:
    """The document in which a thing has this field: itself, or one of its parts, which may not exist yet."""
    if isinstance(thing, Written) and field in thing.markdown_fields:
        return thing
    for kind in kinds:
        if issubclass(kind, Written) and field in kind.markdown_fields and (blank := kind.part_for(thing)):
            stored = state.get(blank.id)
            return stored if isinstance(stored, Written) else blank
    return None
