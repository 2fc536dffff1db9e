"""Which totals draw which row, with what chance, and where a table's ranges leave gaps or overlap."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, groupby, pairwise

from tablee import dice
from tablee.engine.model import derived
from tablee.errors import BadInput
from tablee.features.random_tables.documents import RandomTable
from tablee.locales import Message, msg

MAX_TOTALS = 10_000


@dataclass(frozen=True)
class Layout:
    expression: str
    spans: tuple[range, ...]
    """Each row's totals. Where two overlap, the first is drawn."""
    chances: tuple[Fraction, ...]
    faults: tuple[Message, ...] = ()

    @property
    def chance_of_gap(self) -> Fraction:
        return 1 - sum(self.chances, Fraction())

    def row_at(self, total: int) -> int | None:
        return next((index for index, span in enumerate(self.spans) if total in span), None)


def span_text(span: range) -> str:
    return str(span[0]) if len(span) == 1 else f"{span[0]}–{span[-1]}"


def _runs(totals: list[int]) -> tuple[str, ...]:
    runs = ([total for _, total in run] for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]))
    return tuple(span_text(range(run[0], run[-1] + 1)) for run in runs)


def _by_weight(table: RandomTable) -> Layout:
    ends = [0, *accumulate(row.weight for row in table.rows)]
    spans = tuple(range(start + 1, end + 1) for start, end in pairwise(ends))
    return Layout(f"1d{ends[-1]}", spans, tuple(Fraction(len(span), ends[-1]) for span in spans))


def _span(faces: str) -> range:
    low, _, high = faces.partition("-")
    return range(int(low), int(high or low) + 1)


def _totals(expression: str) -> dict[int, Fraction]:
    odds = dice.odds(expression)
    totals = dict(odds.items())
    if odds.error or len(totals) > MAX_TOTALS:
        raise BadInput("table.draw.too_many_totals", expression=expression, limit=MAX_TOTALS)
    return totals


def _by_range(table: RandomTable) -> Layout:
    for number, row in enumerate(table.rows, 1):
        if not row.faces:
            raise BadInput("table.draw.no_faces", row=number)
    spans = tuple(_span(row.faces) for row in table.rows)
    expression = str(dice.parse(table.expression or f"1d{max(span[-1] for span in spans)}"))
    chances = [Fraction()] * len(spans)
    gaps, overlaps, reached = [], [], set[int]()
    for total, chance in sorted(_totals(expression).items()):
        rows = [index for index, span in enumerate(spans) if total in span]
        reached.update(rows)
        if rows:
            chances[rows[0]] += chance
        else:
            gaps.append(total)
        if len(rows) > 1:
            overlaps.append(total)
    unreached = [index + 1 for index in range(len(spans)) if index not in reached]
    found = (("gap", gaps), ("overlap", overlaps), ("out_of_reach", unreached))
    faults = (msg(f"table.draw.fault.{key}", which=_runs(which), count=len(which)) for key, which in found if which)
    return Layout(expression, spans, tuple(chances), tuple(faults))


@derived
def layout_of(table: RandomTable) -> Layout:
    """Refuses a table that no die could read: call it before storing one."""
    return _by_range(table) if any(row.faces for row in table.rows) else _by_weight(table)
