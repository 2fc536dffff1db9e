"""What the import and export dialogs work out."""

from dataclasses import dataclass

from tablee.features.exchange.spreadsheets import grids
from tablee.features.exchange.spreadsheets.sections import sections_of
from tablee.locales import Message, msg
from tablee.names import name_key
from tablee.table.files.checks import MAX_CONTENT_FILE, MEGABYTE
from tablee.table.files.delivery import Fate, Line, Preview
from tablee.table.state.filing import Folder, path_of
from tablee.table.views.sight import Sight

MOST_MEGABYTES = MAX_CONTENT_FILE // MEGABYTE
FORMATS = [(extension, extension.upper()) for extension in grids.FORMATS]
LINES_SHOWN = 200
"""Of each fate."""


@dataclass(frozen=True)
class Group:
    fate: Fate
    count: int
    lines: list[Line]
    open: bool

    @property
    def more(self) -> int:
        return self.count - len(self.lines)


def groups(preview: Preview) -> list[Group]:
    """What is refused comes first, and alone is unfolded."""
    by_fate = ((fate, [line for line in preview.lines if line.fate is fate]) for fate in Fate)
    return [
        Group(fate, len(lines), lines[:LINES_SHOWN], fate is Fate.REFUSED if preview.blocked else fate is not Fate.SAME)
        for fate, lines in by_fate
        if lines
    ]


def whereabouts(line: Line) -> Message:
    return msg("exchange.preview.where", parts=tuple(part for part in (line.kind, line.place) if part))


def sections(sight: Sight) -> list[tuple[str, Message]]:
    return [(section.name, section.label) for section in sections_of(sight.game)]


def folders(sight: Sight) -> list[tuple[str, str]]:
    """Each one's id and path."""
    paths = ((folder.id, path_of(sight.documents, folder.id)) for folder in sight.all(Folder))
    return sorted(paths, key=lambda pair: name_key(pair[1]))
