"""A random table: rows that share out the faces of one die by weight, or that each name their own range."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from tablee.engine.documents import Document, SeatId
from tablee.engine.model import Line, Model, Name, Speech, derived
from tablee.engine.written import Written
from tablee.locales import Text

MAX_ROWS = 1_000
MAX_WEIGHT = 1_000

_RANGE = re.compile(r"(\d{1,6})(?:\s*(?:[-\u2010\u2011–—−/]|\.\.|à|a|to)\s*(\d{1,6}))?", re.IGNORECASE)


def _tidy_range(value: object) -> str:
    """As books print it: "3", "01–05", "4 à 6", or "96-00", where "00" is a percentile die's 100."""
    typed = "" if value is None else str(value).strip()
    if not typed:
        return ""
    found = _RANGE.fullmatch(typed)
    if found is None:
        raise ValueError(typed)
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    if low > high:
        raise ValueError(typed)
    return str(low) if low == high else f"{low}-{high}"


class Row(Model):
    text: Speech
    weight: Annotated[int, Field(ge=1, le=MAX_WEIGHT)] = 1
    faces: Annotated[str, BeforeValidator(_tidy_range)] = ""
    """The totals that draw it, such as "4-6", in place of a weight."""


Rows = Annotated[tuple[Row, ...], Field(max_length=MAX_ROWS)]


class RandomTable(Written):
    kind = "random_table"
    public_fields = ("rows",)

    name: Name
    rows: Rows = ()
    expression: Line = ""
    """The dice that the rows' `faces` are read on. Left out, it is one die as large as the highest of them."""
    shown: bool = False

    @property
    def title(self) -> Text:
        return self.name

    @property
    @derived
    def texts(self) -> dict[str, str]:
        return {f"rows.{index}": row.text for index, row in enumerate(self.rows)}

    def unplayed(self) -> Self:
        return self.edited(shown=False)

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return not self.shown

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        return self if self.shown else None
