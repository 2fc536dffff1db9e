"""A sheet as a PDF. Users' text reaches typst as data, never as source."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablee.errors import Unavailable
from tablee.plugin import plugin_of
from tablee.table.state.games import GAMES

if TYPE_CHECKING:
    import typst

_HERE = Path(__file__).parent


def can_make_pdf() -> bool:
    return find_spec("typst") is not None


def require_pdf() -> None:
    if not can_make_pdf():
        raise Unavailable("web.print.no_extra")


@cache
def _fonts() -> "typst.Fonts":
    """typst's own, then the system's for what they lack, such as emoji."""
    import typst

    return typst.Fonts()


def pdf_of(sheet: dict[str, Any], portrait: bytes | None = None) -> bytes:
    require_pdf()
    import typst

    emblem = (plugin_of(GAMES[sheet["game"]]).folder / "screens" / "static" / "emblem.svg").read_text("utf-8")
    inputs = {"sheet": json.dumps(sheet), "emblem": emblem, "portrait": json.dumps(list(portrait or b""))}
    compiler = typst.Compiler(_HERE / "sheet.typ", font_paths=_fonts(), sys_inputs=inputs)
    made = compiler.compile(format="pdf")
    assert isinstance(made, bytes)
    return made
