"""What the templates of random tables work out."""

from fractions import Fraction
from typing import NamedTuple

from tablee.features.random_tables.documents import MAX_ROWS, MAX_WEIGHT, RandomTable, Row
from tablee.features.random_tables.layout import layout_of, span_text
from tablee.table.views.sight import Sight
from tablee.table.views.wiki import plain_words

__all__ = ["MAX_ROWS", "MAX_WEIGHT", "layout_of", "lines_of", "plain_words", "shown_tables", "stored"]


class Line(NamedTuple):
    field: str
    row: Row
    faces: str
    chance: Fraction
    has_markup: bool


def lines_of(table: RandomTable) -> list[Line]:
    layout = layout_of(table)
    return [
        Line(field, row, span_text(span), chance, any(sign in row.text for sign in "[*_`%<"))
        for field, row, span, chance in zip(table.texts, table.rows, layout.spans, layout.chances, strict=True)
    ]


def stored(table: RandomTable) -> str:
    """What the editor starts from."""
    return table.model_dump_json(include={"rows", "expression"})


def _shown_tables(sight: Sight) -> list[tuple[str, str]]:
    return [(table.id, table.name) for table in sight.all(RandomTable) if table.shown]


def shown_tables(sight: Sight) -> list[tuple[str, str]]:
    return sight.result_of(_shown_tables)
