"""Icons: any of Lucide's by its name, and the table's own things by theirs."""

from functools import lru_cache
from xml.etree import ElementTree

from lucide import IconDoesNotExist
from lucide.jinja import lucide
from markupsafe import Markup

OUR_NAMES = {
    "aside": "panel-right",
    "back": "chevron-left",
    "bolt": "zap",
    "book": "book-open",
    "chevron": "chevron-right",
    "close": "x",
    "curtain": "theater",
    "dice-table": "table-properties",
    "die": "dices",
    "door": "door-closed",
    "edit": "pencil",
    "expand": "maximize",
    "fog": "cloud-fog",
    "item": "gem",
    "journal": "message-square-text",
    "library": "library-big",
    "more": "ellipsis",
    "move": "folder-input",
    "notes": "notebook-pen",
    "page": "file-text",
    "person": "user-round",
    "phone": "smartphone",
    "picture": "image",
    "pin": "map-pin",
    "redo": "redo-2",
    "scene": "drama",
    "select": "list-checks",
    "send": "arrow-up",
    "sheet": "scroll-text",
    "sliders": "sliders-horizontal",
    "split": "rows-2",
    "television": "tv-minimal",
    "trash": "trash-2",
    "undo": "undo-2",
    "widen": "move-horizontal",
}


@lru_cache(maxsize=512)
def icon_shapes(name: str) -> Markup:
    """The inside of an `<svg>` of 24 by 24. The bin stores names, so one that Lucide has dropped draws nothing."""
    try:
        drawing = ElementTree.fromstring(lucide(OUR_NAMES.get(name, name)))
    except IconDoesNotExist:
        return Markup()
    return Markup("".join(ElementTree.tostring(shape, encoding="unicode").strip() for shape in drawing))
