"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from tablee.engine.documents import Document


def _documents() -> "list[type[Document]]":
    from tablee.engine.presence import Stage
    from tablee.engine.staging import PreparedScene

    return [PreparedScene, Stage]


SCENES = Feature(Path(__file__).parent, documents=_documents)
