"""How a game's NPCs are written in a spreadsheet: the fields of their sheet, or a few figures that stand for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import Someone
from tablee.engine.model import Model
from tablee.engine.play import Play


def _as_it_is(play: Play, foe: Any) -> Any:
    return foe


@dataclass(frozen=True)
class FoeRows:
    kind: type[Someone]
    figures: type[Model]
    sketch: Callable[[Play, str, Any], Someone]
    """An NPC from its name and its figures. A row's other cells are then written over it."""
    decides: Mapping[str, tuple[str, ...]]
    """The figures that a row may give, each with the fields of the sheet that follow from it."""
    usual: tuple[str, ...]
    """The columns of the template."""
    gauges: tuple[tuple[str, str], ...] = ()
    """Each with its maximum. A row that gives only one of the two means both."""
    more: type[Model] = Model
    """The fields of the sheet that no form shows, and that a row holds all the same."""
    fitted: Callable[[Play, Any], Someone] = _as_it_is
    """Ties it to the table's own content."""
