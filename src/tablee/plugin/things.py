"""The kinds of thing that the library holds."""

from dataclasses import dataclass

from tablee.engine.documents import Document


@dataclass(frozen=True)
class ThingKind:
    document: type[Document]
    icon: str
    """Its name in `icons.svg`."""
    template: str
    """Draws one, which it gets as `thing`, beside the stage. It is live, like any region."""
    new: str | None = None
    """The dialog that makes one. It is opened with `folder` in its query."""
